import time

import jwt
import pytest
from lxml import html

from grader.course.online import database
from grader.lms.lti import key_sets
from grader.services.online.lti import launching, registration
from tests.desks import ORIGIN
from tests.lti.platform import CLIENT, DEEP, DEPLOYMENT, LTI, private_key


def refused(lti, guest, token, state):
    reply = lti.finish(guest, token, state)
    assert reply.status_code == 403 and "This launch was refused" in reply.text
    guest.get("/me", status=403)
    return reply.text


def test_a_student_lands_on_what_the_link_opens(lti):
    def landing(custom):
        return lti.launch("u1", custom=custom)[1].location

    assert landing({"assignment": "hw"}) == "/me/homework/hw"
    assert landing({"page": "practice"}) == "/me/practice"
    assert landing({}) == landing({"assignment": "../gone"}) == "/me"
    assert lti.who("u2") == "Sample Student 2"


def test_only_a_frame_gets_a_partitioned_cookie(lti):
    framed, alone = (lti.launch("u1", place)[1].headers["Set-Cookie"] for place in ("iframe", "document"))
    assert all(part in framed for part in ("Partitioned", "Secure", "HttpOnly", "SameSite=None"))
    assert "SameSite=Lax" in alone and "Partitioned" not in alone


def test_each_claim_is_checked(lti):
    now = int(time.time())
    faults = [
        ({"iss": "https://other.example"}, "issuer or client ID"),
        ({"aud": "another"}, "issuer or client ID"),
        ({"aud": [CLIENT, "another"]}, "issuer or client ID"),
        ({"azp": "another"}, "issuer or client ID"),
        ({"exp": now - 120}, "out of date"),
        ({"iat": now + 600}, "out of date"),
        ({"iat": now - 3600}, "out of date"),
        ({"exp": None}, "not a token"),
        ({"nonce": "another"}, "not begun in this browser"),
        ({"nonce": None}, "nonce"),
        ({"sub": None}, "sub"),
        ({f"{LTI}deployment_id": "8"}, "deployment ID"),
        ({f"{LTI}version": "1.1"}, "version"),
        ({f"{LTI}message_type": "LtiSubmissionReviewRequest"}, "message_type"),
        ({f"{LTI}message_type": "LtiDeepLinkingRequest"}, "deep_linking_settings"),
        ({f"{LTI}target_link_uri": f"{ORIGIN}.example/lti/launch"}, "another address"),
        ({f"{LTI}target_link_uri": None}, "another address"),
        ({f"{LTI}resource_link": None}, "resource_link"),
        ({f"{LTI}context": None}, "context"),
        ({f"{LTI}roles": "Learner"}, "roles"),
    ]
    for change, words in faults:
        guest, claims, state = lti.begin("u1")
        changed = {name: value for name, value in (claims | change).items() if value is not None}
        assert words in refused(lti, guest, lti.lms.signed(changed), state), change
    guest, claims, state = lti.begin("u1")
    assert lti.finish(guest, lti.lms.signed(claims | {"aud": [CLIENT, "x"], "azp": CLIENT}), state).status_code == 303


@pytest.mark.filterwarnings("ignore:The RSA key")
def test_only_the_platforms_own_signature_counts(lti, monkeypatch):
    monkeypatch.setattr(key_sets, "BETWEEN_ASKING_SECONDS", 0)
    lti.lms.keys["short"] = private_key("short", 1024)
    guest, claims, state = lti.begin("u1")
    forged = [
        lti.lms.signed(claims, key=private_key("another")),
        lti.lms.signed(claims, "short"),
        lti.lms.signed(claims, key="a shared secret of some length, for HMAC", algorithm="HS256"),
        jwt.encode(claims, None, "none", {"kid": "first"}),
        "a.b.c",
        "한글",
    ]
    for token in forged:
        assert "not a token" in refused(lti, guest, token, state)
    assert "did not say" in refused(lti, guest, "", state)


def test_a_launch_works_once_even_after_a_restart(lti, open_class):
    guest, claims, state = lti.begin("u1")
    token = lti.lms.signed(claims)
    registration._connection.cache_clear()
    assert lti.finish(guest, token, state).status_code == 303
    database._database.cache_clear()
    registration._connection.cache_clear()
    again = open_class(lti.course.root).stranger()
    again.client.set_cookie("grader-lti", guest.client.get_cookie("grader-lti", "127.0.0.1").value, domain="127.0.0.1")
    assert "used already" in refused(lti, again, token, state)
    assert "used already" in refused(lti, again, lti.lms.signed(claims | {"sub": "u2"}), state)


def test_a_launch_is_bound_to_its_browser_and_state(lti, monkeypatch):
    guest, claims, state = lti.begin("u1")
    token, (other, _, others_state) = lti.lms.signed(claims), lti.begin("u2")
    for browser, given in ((lti.served.stranger(), state), (other, state), (other, others_state)):
        assert "not begun in this browser" in refused(lti, browser, token, given)
    assert "not begun in this browser" in refused(lti, guest, token, lti.begin("u1", guest)[2])
    with monkeypatch.context() as patch:
        patch.setattr(launching, "LAUNCH_SECONDS", -1)
        assert "too long" in refused(lti, guest, token, state)
    assert lti.finish(guest, token, state).status_code == 303


def test_strangers_logins_store_nothing_and_shut_out_nobody(lti):
    guest, claims, state = lti.begin("u1")
    before = {path: path.read_bytes() for path in lti.course.online.iterdir() if path.suffix != ".sqlite-shm"}
    for _ in range(100):
        lti.begin("u2")
    assert before == {path: path.read_bytes() for path in before}
    assert lti.finish(guest, lti.lms.signed(claims), state).status_code == 303


def test_a_login_must_name_the_platform_and_the_tool(lti):
    changes = (
        {"iss": "x"},
        {"client_id": "x"},
        {"target_link_uri": "x"},
        {"login_hint": ""},
        {"login_hint": "x" * 9000},
    )
    for change in changes:
        reply = lti.served.stranger().client.post(
            "/lti/login", base_url=ORIGIN, data=lti.lms.login_fields("u1") | change
        )
        assert reply.status_code == 403 and "Set-Cookie" not in reply.headers


def test_keys_are_cached_and_asked_for_again_at_a_bounded_rate(lti, monkeypatch):
    def with_key(name):
        guest, claims, state = lti.begin("u1")
        return lti.finish(guest, lti.lms.signed(claims, name, private_key("another")), state).status_code

    lti.lms.keys["new"] = private_key("another")
    monkeypatch.setattr(key_sets, "BETWEEN_ASKING_SECONDS", 3600)
    assert lti.who("u1") and {with_key(f"unknown {n}") for n in range(5)} == {403}
    assert lti.lms.asked.count("/mod/lti/certs.php") == 1
    monkeypatch.setattr(key_sets, "BETWEEN_ASKING_SECONDS", 0)
    assert with_key("new") == 303
    monkeypatch.setattr(key_sets, "FRESH_SECONDS", -1)
    lti.lms.is_down = True
    assert with_key("new") == 303 and "public keys could not be fetched" in lti.desk.text("/lms")
    lti.lms.is_down = False
    del lti.lms.keys["new"]
    assert with_key("new") == 403


def test_a_course_counts_only_while_it_is_approved(registered):
    assert "has not been approved" in registered.launch("u1")[1].text
    assert "Sample course stats" in registered.desk.text("/lms") and "/members" not in registered.lms.asked
    registered.approve()
    assert registered.who("u1", context="elsewhere") is None
    guest, _ = registered.launch("u1")
    guest.get("/me")
    registered.desk.confirm("/lms/courses", {"course": f"{DEPLOYMENT} stats", "dismiss": ""})
    guest.get("/me", status=403)
    assert registered.who("u1") is None


def test_courses_that_wait_are_bounded(lti, monkeypatch):
    monkeypatch.setattr(launching, "MOST_WAITING_COURSES", 2)
    for number in range(4):
        lti.launch("teacher", context=f"c{number}")
    keys = lti.desk.page("/lms").xpath("//input[@name='course']/@value")
    assert keys == ["7 stats", "7 c2", "7 c3"]


def test_staff_are_whom_the_instructor_says_until_that_is_taken_back(lti):
    guest, reply = lti.launch("teacher", "document")
    assert "needs to confirm" in reply.text and "A role there gives none" in lti.held()["teacher"]
    guest.get("/lms", status=403)
    lti.decide("teacher", "instructor")
    guest, _ = lti.launch("teacher", "document")
    guest.get("/lms")
    lti.decide("teacher", "assistant")
    guest.get("/lms", status=403)
    guest, _ = lti.launch("teacher", "document")
    assert "Only the instructor" in guest.get("/lms", status=403).text
    lti.decide("teacher", "dismissed")
    assert "not signed in" in guest.get("/lms", status=403).text
    assert "no access" in lti.launch("teacher")[1].text


def test_in_a_frame_staff_get_a_ticket_for_one_window(lti):
    def ticket():
        guest, reply = lti.launch("teacher")
        guest.get("/lms", status=403)
        return reply.text.split('name="ticket" value="')[1].split('"')[0]

    def status_with(ticket, origin=ORIGIN):
        client = lti.served.stranger().client
        return client.post(
            "/lti/desk", base_url=ORIGIN, data={"ticket": ticket}, headers={"Origin": origin}
        ).status_code

    lti.decide("teacher", "instructor")
    first, second = ticket(), ticket()
    assert status_with(first, lti.lms.url) == status_with(first.replace("teacher", "u1")) == status_with("") == 403
    assert [status_with(first), status_with(first)] == [303, 403]
    lti.decide("teacher", "dismissed")
    assert status_with(second) == 403


def test_the_instructor_links_homework_practice_or_the_home_page(lti):
    assert lti.launch("teacher", deep=True)[1].status_code == 403
    lti.decide("teacher", "assistant")
    for user in ("teacher", "u1"):
        assert "Only the instructor can add links" in lti.launch(user, deep=True)[1].text
    lti.decide("teacher", "instructor")
    page = html.fromstring(lti.launch("teacher", deep=True)[1].text)
    homework, practice, home = (lti.lms.take_link(form.fields["JWT"]) for form in page.forms)
    assert {form.action for form in page.forms} == {f"{lti.lms.url}/linked"}
    assert homework["lineItem"] == {"label": homework["title"], "scoreMaximum": 2, "resourceId": "hw"}
    assert "lineItem" not in practice | home
    landings = [lti.launch("u1", custom=link["custom"])[1].location for link in (homework, practice, home)]
    assert landings == ["/me/homework/hw", "/me/practice", "/me"]


def test_a_deep_link_goes_back_only_to_the_platform(lti):
    lti.decide("teacher", "instructor")
    guest, claims, state = lti.begin("teacher", deep=True)
    claims[f"{DEEP}deep_linking_settings"]["deep_link_return_url"] = "javascript:alert(1)"
    assert "deep_linking_settings" in refused(lti, guest, lti.lms.signed(claims), state)
