from functools import cache
from urllib.parse import parse_qsl, urlsplit

import pytest

from grader.services.online.lti import registration, sending
from tests.classes import InThisProcess
from tests.desks import ORIGIN
from tests.lti.platform import CLIENT, DEPLOYMENT, Platform
from tests.support import ROSTER

_made_once = cache(registration.new_private_key)


class Connected:
    """A served course, registered with a platform on which its four students are u1 to u4."""

    def __init__(self, served, lms, hw):
        self.served, self.lms, self.hw, self.course = served, lms, hw, served.course
        self.desk = served.instructor()
        lms.tool_url = ORIGIN
        lms.tool_key = self.desk.page("/lms").xpath("//textarea")[0].text
        self.registration = {"system": "moodle", "addresses": lms.url, "client_id": CLIENT, "deployments": DEPLOYMENT}
        self.desk.post("/lms/settings", self.registration)
        lms.enrol("teacher", "Sample Teacher", role="Instructor")
        for place, (number, name, email) in enumerate(ROSTER, 1):
            lms.enrol(f"u{place}", name, number, email)

    def begin(self, user, guest=None, **launch):
        """Logs in. Returns the browser, and the claims and state that the platform would send it back with."""
        guest = guest or self.served.stranger()
        reply = guest.client.post("/lti/login", base_url=ORIGIN, data=self.lms.login_fields(user, **launch))
        if reply.location.startswith("/"):
            reply = guest.client.get(reply.location, base_url=ORIGIN)
        assert reply.location.startswith(f"{self.lms.url}/mod/lti/auth.php?")
        asked = dict(parse_qsl(urlsplit(reply.location).query))
        return guest, self.lms.claims(asked), asked["state"]

    def finish(self, guest, token, state, place="iframe"):
        headers = {"Origin": self.lms.url, "Sec-Fetch-Dest": place}
        return guest.client.post(
            "/lti/launch", base_url=ORIGIN, data={"id_token": token, "state": state}, headers=headers
        )

    def launch(self, user, place="iframe", guest=None, **launch):
        guest, claims, state = self.begin(user, guest, **launch)
        return guest, self.finish(guest, self.lms.signed(claims), state, place)

    def who(self, user, **launch):
        """The name of the student that a launch signs in as, or None."""
        guest, reply = self.launch(user, **launch)
        if reply.status_code == 303:
            return guest.page("/me").find_class("who")[0].text
        guest.get("/me", status=403)
        return None

    def approve(self, context="stats"):
        self.launch("teacher", context=context)
        self.desk.confirm("/lms/courses", {"course": f"{DEPLOYMENT} {context}", "approve": ""})
        return self

    def decide(self, user, choice, student=""):
        return self.desk.confirm("/lms/people", {"account": user, "is": choice, "student": student})[0]

    def held(self):
        rows = self.desk.page("/lms").xpath("//*[@id='held']//*[@data-account]")
        return {row.get("data-account"): " ".join(row[1].text_content().split()) for row in rows}

    def send(self):
        """One round of the sender. Returns the scores that the platform accepted in it."""
        before = len(self.lms.posted)
        sending.sender(self.course).one_round(lambda work: InThisProcess().run("", work))
        return {score["userId"]: score.get("scoreGiven") for score in self.lms.posted[before:]}

    def status(self, student):
        (row,) = self.desk.page("/lms/grades/hw").xpath(f"//tr[@data-student='{student}']")
        return " ".join(row.text_content().split())


@pytest.fixture
def start_platform():
    started = []
    yield lambda: started.append(Platform()) or started[-1]
    for platform in started:
        platform.stop()


@pytest.fixture
def registered(small, open_class, start_platform, monkeypatch):
    monkeypatch.setattr(registration, "new_private_key", _made_once)
    small.settle("online: true")
    return Connected(open_class(small.beside), start_platform(), small)


@pytest.fixture
def lti(registered):
    return registered.approve()
