"""Every route, as a stranger, a student, another student, an assistant and the instructor.

A new route is the instructor's alone until it is listed here.
"""

import re

import pytest

from tests.classes import Guest
from tests.desks import ORIGIN
from tests.online.sheets import OnlineSheet, configure, hours_from_now, photo
from tests.support import ROSTER, A, B, Homework, run, snapshot

ANYONES = {"static", "frame.shared", "personal_link.enter", "lti.keys", "lti.to_the_desk"}
FROM_THE_LMS = {"lti.login", "lti.launch"}
ASSISTANTS = {
    "course.home", "course.standing", "frame.progress", "frame.choose_language", "staff.sign_out",
    "marking.start", "marking.case", "marking.upcoming", "marking.still_here", "marking.leave", "marking.ahead",
    "marking.mark", "marking.read_back", "marking.type_in", "marking.take_back", "marking.note_as_seen",
    "marking.undo", "marking.comment", "grid.show", "grid.save",
    "students.listing", "students.show", "students.feedback_page", "students.sheet", "students.override",
    "viewer.contents", "viewer.page", "viewer.original", "work.glimpse",
}  # fmt: skip
SECRETIVE = """id: secretive
params: {k: 1000..9000}
text: Take {{ k }}.
parts:
  - {key: 1000003*k, text: Multiply it., solution: The hidden working.}
  - {key: 7000003*k, text: Do so again.}
"""
SEED, TYPED = "a-seed-to-keep", "what-the-first-student-typed"


def routes(app, **values):
    for rule in app.url_map.iter_rules():
        address = re.sub(r"<any\('?([\w.-]+)[^>]*>", r"\1", rule.rule).replace("<assignment:root>", "hw")
        address = re.sub(r"<(?:\w+:)?(\w+)>", lambda blank: values.get(blank[1], "1"), address)
        yield from ((rule.endpoint, method, address) for method in sorted(rule.methods))


def ask(guest, method, address, origin=ORIGIN, **options):
    headers = {"Origin": origin} | guest.headers
    return guest.client.open(address, method=method, base_url=ORIGIN, headers=headers, buffered=True, **options)


def roles_for(endpoint, address):
    if endpoint in ANYONES | FROM_THE_LMS:
        return {"stranger", "student", "assistant", "instructor"}
    if address == "/me" or address.startswith("/me/"):
        return {"student"}
    return {"assistant", "instructor"} if endpoint in ASSISTANTS else {"instructor"}


@pytest.fixture
def guarded(small, open_class):
    """Whoever gets past the guard is answered with 204, and no view runs."""
    served = open_class(small.beside)
    served.app.before_request(lambda: ("", 204))
    served.desk.site.allowances.spend = lambda rate, who: None
    instructor = served.stranger()
    instructor.get(f"/?key={served.desk.secret}", 204)
    guests = {"stranger": served.stranger(), "student": served.student(A), "assistant": served.assistant()}
    return served, guests | {"instructor": instructor}


def test_each_route_admits_only_those_whom_it_is_for(guarded):
    served, guests = guarded
    assert set(served.app.view_functions) >= ANYONES | FROM_THE_LMS | ASSISTANTS
    for endpoint, method, address in routes(served.app):
        statuses = {role: ask(guest, method, address).status_code for role, guest in guests.items()}
        assert statuses == {role: 204 if role in roles_for(endpoint, address) else 403 for role in guests}, address


def test_no_change_is_taken_from_another_site_but_what_the_lms_signs(guarded):
    served, guests = guarded
    for endpoint, method, address in routes(served.app):
        if method == "POST" and endpoint not in FROM_THE_LMS:
            assert {ask(guest, method, address, "https://example.com").status_code for guest in guests.values()} == {
                403
            }


def test_a_cookie_is_good_only_for_its_own_role(guarded):
    served, guests = guarded
    ((students, own), (staffs, theirs)) = (
        (cookie.key, cookie.value)
        for role in ("student", "assistant")
        for cookie in guests[role].client._cookies.values()
    )
    swapped = Guest(served.app, A)
    swapped.client.set_cookie(students, theirs, domain="127.0.0.1")
    swapped.client.set_cookie(staffs, own, domain="127.0.0.1")
    assert [ask(swapped, "GET", address).status_code for address in ("/me", "/")] == [403, 403]


def test_a_tab_that_was_left_open_cannot_write_as_the_next_student(guarded):
    served, _ = guarded
    next_student = served.student(B)
    next_student.headers = served.student(A).headers
    changes = [address for _, method, address in routes(served.app) if method == "POST" and address.startswith("/me")]
    assert len(changes) > 10
    assert {ask(next_student, "POST", address).status_code for address in changes} == {403}


@pytest.mark.parametrize("is_past_the_deadline", [False, True])
def test_no_key_seed_or_classmates_work_reaches_a_browser(tmp_path, open_class, is_past_the_deadline):
    """The views run here. Solutions are released at the deadline, but the classmate's is extended."""
    hw = Homework(tmp_path / "hw")
    hw.root.mkdir()
    (hw.root / "own.yaml").write_text(SECRETIVE)
    (hw.root / "assignment.yaml").write_text(f"seed: {SEED}\nproblems: [own.yaml]\n")
    (tmp_path / "course.yaml").write_text("practice: [hw/own.yaml]\n")
    hw.enrol(ROSTER)
    configure(hw, online=True, due=hours_from_now(1))
    served = open_class(tmp_path)
    served.desk.site.allowances.spend = lambda rate, who: None
    first = OnlineSheet(served.student(A))
    first.attach(f"{TYPED}.jpg", photo())
    first.hand_in({"1a": TYPED})
    if is_past_the_deadline:
        configure(hw, due=hours_from_now(-1), extensions={B: hours_from_now(1)})
        run("release", hw.root)
    run("grade", hw.root)

    keys = {student: list(own.values()) for student, own in hw.key.items()}
    nobodys = [SEED, served.desk.secret, *keys[B], str(tmp_path)]
    the_firsts = [TYPED, "Sample Student 1", f"Take {int(keys[A][0]) // 1000003}."]
    early = [*keys[A], "The hidden working"]
    visits = [
        (served.stranger, [*nobodys, *the_firsts, *early]),
        (lambda: served.student(B), [*nobodys, *the_firsts, *early]),
        (lambda: served.student(A), [*nobodys, "Sample Student 2", *([] if is_past_the_deadline else early)]),
    ]
    about_the_first = {"student": A, "sheet": first.sheet, "item": "1a", "text": "1", "problem": "hw/own.yaml"}
    before = snapshot(hw.root / "submissions")
    for guest, secrets in visits:
        for _, method, address in routes(served.app, name="hw", digest=first.state["files"][0]):
            body = {"json": about_the_first} if method == "POST" and guest is not visits[-1][0] else {}
            reply = ask(guest(), method, address, query_string=about_the_first, **body)
            assert reply.status_code < 500, address
            assert [secret for secret in secrets if secret.encode() in reply.data] == [], address
    assert snapshot(hw.root / "submissions") == before
    assert OnlineSheet(served.student(A)).texts == {"1a": TYPED}
