"""What an assistant may do at the desk, and how several people share the marking screen."""

import json
import re
from urllib.parse import urlencode, urlsplit

import pytest

from grader.course import log_files
from grader.course.events import Undoable, Undoing
from grader.course.folder import Folder
from grader.services import claims
from grader.services.kept_open import current_book
from tests.desks import ORIGIN
from tests.support import ROSTER, A, B, C, D, run
from tests.web.test_marking import DOUBT, SCREEN, Marker, picture
from tests.web.test_results import chain  # noqa: F401

HW = "/assignments/hw"
FIRST, SECOND = "First Assistant", "Second Assistant"


@pytest.fixture
def served(small, open_class):
    """Four cases wait, one for each student."""
    small.grade({student: {"1a": DOUBT} for student in (A, B, C, D)})
    return open_class(small.beside)


@pytest.fixture
def sit(served, small):
    return lambda name, **query: Marker(served.assistant(name) if name else served.instructor(), small, **query)


@pytest.fixture
def wait(monkeypatch):
    """Moves the claims' clock on."""
    now = [0]
    monkeypatch.setattr(claims, "monotonic", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


def _offered(page):
    """Each method and address."""
    yield from (("GET", address) for address in page.xpath("//a/@href | //@data-load") if address.startswith("/"))
    yield from (("POST", form.action) for form in page.xpath("//form[@method='post']"))


def _is_refused(served, method, address):
    guest = served.assistant()
    reply = guest.client.open(address, method=method, base_url=ORIGIN, headers={"Origin": ORIGIN}, buffered=True)
    return reply.status_code == 403


def test_an_assistants_pages_offer_nothing_that_is_refused(served, small):
    small.settle("due: 2020-03-01 12:00\ntimezone: UTC")
    small.inbox({f"{A}.png": picture()})
    run("init", small.beside / "draft", "--problems", "10.1")
    assistant, marker = served.assistant(), Marker(served.assistant(), small)
    pages = [assistant.page(one) for one in ("/", SCREEN, f"{HW}/students", f"{HW}/student?student={A}", f"{HW}/grid")]
    pages.append(marker.page)
    while marker.at:
        marker.do("mark", points="0") if marker.at[1] else marker.do("seen")
    offered = {pair for page in (*pages, marker.page) for pair in _offered(page)}
    assert not [pair for pair in offered if _is_refused(served, *pair)]
    assert {"/sign-out", SCREEN, f"{HW}/grid", f"{HW}/student/override"} <= {urlsplit(one).path for _, one in offered}
    assert "draft" not in pages[0].text_content()
    assert "a-test-seed" not in "".join(page.text_content() for page in pages)


@pytest.mark.parametrize("broken", ["hw/assignment.yaml", "course.yaml"])
def test_an_assistant_is_offered_no_repair(served, small, broken):
    with (small.beside / broken).open("a") as file:
        file.write("\nno_such_setting: 1\n")
    for address in ("/", SCREEN):
        reply = served.assistant().client.get(address, base_url=ORIGIN)
        assert "Sign out" in reply.text
        assert not re.search("/mend|/setup|accept-loss", reply.text)


def test_the_bar_names_them_and_signing_out_frees_their_case(served, sit):
    first = sit(FIRST)
    assert FIRST in first.visitor.page("/").find_class("bar")[0].text_content()
    assert "Sign out" not in served.instructor().text("/")
    first.visitor.post("/sign-out")
    first.visitor.get("/", 403)
    assert sit(SECOND).at == (A, "1a")


def test_an_assistant_on_the_roster_cannot_open_that_assignment_unless_excused(served, small):
    assistant = served.assistant(ROSTER[0][1])
    for address in (SCREEN, f"{HW}/grid", f"{HW}/student/feedback?student={A}", f"{HW}/file?path=x", f"{HW}/standing"):
        assert "roster" in assistant.get(address, 403).text
    assistant.post(f"{HW}/student/override?student={A}", {"item": "1a", "points": "1"}, 403)
    assert not [address for _, address in _offered(assistant.page("/")) if address.startswith(HW)]
    small.settle(f"excused: ['{A}']")
    assistant.get(SCREEN)


def test_every_route_records_and_shows_who_it_was(served, sit, small):
    marker = sit(FIRST)
    assistant = marker.visitor
    marker.do("comment", text="No working.", worth="0.5")
    marker.do("undo", step=marker.do("mark", points="0", stay="")["step"])
    marker.do("mark", **marker.chosen(0))
    marker.do("type-in", answer="7")
    fields = {"item": "1a", "answer": DOUBT, "points": "1", "note": ""}
    assistant.confirm(f"{HW}/student/override?student={C}", fields)
    stamp = assistant.page(f"{HW}/grid").xpath(f"//tr[@data-student='{D}']/td/@data-stamp")[0]
    assistant.confirm(f"{HW}/grid", {"cells": json.dumps([{"student": D, "item": "1a", "points": "1", "seen": stamp}])})
    events = log_files.load_log(Folder(small.root)).events
    assert [one.by for one in events if isinstance(one.changes[0], Undoable | Undoing)] == [FIRST] * 7
    instructor = served.instructor()
    for student in (A, C, D):
        assert f"Marked by {FIRST}" in instructor.text(f"{HW}/student?student={student}")
        assert f"Marked by {FIRST}" in sit("", student=student, item="1a").text("marks")
        assert f"{FIRST} gave" in run("show", small.root, student).stdout
    assert f"Typed in by {FIRST}" in sit("", student=B, item="1a").text("work")


def test_undo_takes_back_only_ones_own_step(sit, small):
    step = sit(FIRST).do("mark", points="1")["step"]
    assert "only your own" in sit(SECOND, student=A, item="1a").do("undo", 422, step=step)["error"]
    assert current_book(small.root.resolve()).records[0].marks["1a"].points == 1


def test_opening_the_screen_and_going_on_never_hand_two_people_one_case(sit):
    first, instructor = sit(FIRST), sit("")
    assert (first.at, instructor.at) == ((A, "1a"), (C, "1a")), "what is fetched ahead for someone is left to them"
    second = sit(SECOND, item="1a")
    assert second.at == (B, "1a"), "until nothing else is free"
    first.do("mark", points="1")
    assert first.at == (D, "1a")
    second.do("mark", points="1")
    assert "All that is left is with others 2 cases still wait." in second.text("end")
    assert f"{FIRST}, sample marker" in second.text("end")
    assert sit(SECOND).at == ()


def test_a_case_that_was_taken_meanwhile_is_neither_fetched_ahead_nor_gone_on_to(sit):
    first = sit(FIRST)
    ahead = f"{SCREEN}/upcoming?{urlencode(first.view['way'] | first.view['ahead'][0]['stop'])}"
    assert first.visitor.get(ahead).json["view"]["stop"]["student"] == B
    assert not sit(SECOND, student=B, item="1a").view["holder"], "fetching ahead claims nothing"
    assert first.visitor.get(ahead).json["view"] is None
    first.go(first.view["next"])
    assert first.at == (C, "1a")


def test_someone_who_goes_to_a_claimed_case_is_told_who_has_it(sit):
    first, second = sit(FIRST), sit(SECOND, student=A, item="1a")
    assert second.at == first.at
    assert FIRST in second.view["holder"]
    assert not first.do("still-here")["holder"]
    first.do("leave")
    assert not second.do("still-here")["holder"]


def test_a_claim_lapses_in_silence_and_its_holder_is_told_on_coming_back(wait, sit):
    first = sit(FIRST)
    wait(60)
    first.do("still-here")
    wait(60)
    assert sit(SECOND).at != first.at
    wait(claims.LAPSES_AFTER_SECONDS)
    assert sit(SECOND).at == first.at
    assert SECOND in first.do("still-here")["holder"]


def test_two_tabs_are_one_person_and_closing_one_leaves_the_others_claim(sit):
    one, other = sit(FIRST), sit(FIRST)
    assert one.at == other.at
    assert not other.view["holder"]
    one.do("leave")
    assert sit(SECOND).at != other.at


@pytest.mark.parametrize("way", [{}, {"by": "student", "show": "all"}])
def test_equal_answers_are_claimed_together(chain, open_class, way):  # noqa: F811
    chain.grade({student: {"1a": "0.6 or 0.7"} for student in (A, B)})
    served = open_class(chain.beside)
    Marker(served.assistant(FIRST), chain, student=B, item="1a")
    assert Marker(served.assistant(SECOND), chain, **way).at == ((A, "1b") if way else ())
    assert FIRST in Marker(served.assistant(SECOND), chain, student=A, item="1a", **way).view["holder"]
