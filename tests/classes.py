"""Fixtures that serve a course to its class: `open_class` without a browser, and `serve_class` for one."""

import pickle
from contextlib import ExitStack, nullcontext
from urllib.parse import quote

import pytest

from grader.course.course_folder import CourseFolder
from grader.course.online import sign_ins
from grader.course.online.sign_ins import Role, Visitor
from grader.services.actor import Actor
from grader.services.one_at_a_time import ENGINE
from grader.services.online.classroom import classroom
from grader.web import cookies, serving
from grader.web.app import application
from grader.web.desk import Desk
from grader.web.site import Site
from tests.desks import ORIGIN, Browserless


class InThisProcess:
    """In place of workers, which are slow to start. What a worker could not be sent fails here too."""

    def run(self, who, work):
        with ENGINE:
            return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(work))()))


class Guest(Browserless):
    def __init__(self, app, student=""):
        self.client = app.test_client()
        self.headers = {"X-Grader-Student": quote(student)}

    def send(self, address, content, status=200):
        """As a student's page does. Returns the reply's JSON."""
        headers = {"Origin": ORIGIN, "Accept": "application/json"} | self.headers
        response = self.client.post(address, base_url=ORIGIN, json=content, headers=headers)
        assert response.status_code == status, response.text
        return response.json


def cookie_for(app, visitor):
    """The name and value that a way in would have set."""
    with app.test_request_context():
        course = app.extensions["desk"].course
        return cookies._name(visitor.role, in_a_frame=False), sign_ins.begin(course, visitor, f"test:{visitor.id}")


class Class:
    def __init__(self, course):
        self.course = CourseFolder(course)
        self.desk = Desk(self.course, Actor("sample marker"), site=Site(ORIGIN, InThisProcess(), InThisProcess()))
        self.app = application(self.desk)

    def stranger(self):
        return Guest(self.app)

    def _signed_in(self, visitor):
        guest = Guest(self.app, visitor.id)
        guest.client.set_cookie(*cookie_for(self.app, visitor), domain="127.0.0.1")
        return guest

    def student(self, key):
        return self._signed_in(classroom(self.course).members.find(key).as_visitor)

    def assistant(self, name="Sample Assistant"):
        return self._signed_in(Visitor(Role.ASSISTANT, name, name))

    def instructor(self):
        guest = self.stranger()
        guest.get(f"/?key={self.desk.secret}")
        return guest


class ServedClass:
    def __init__(self, desk, running):
        self.desk, self.url, self.instructors_address = desk, desk.site.url, running.address

    def sign_in(self, driver, key):
        """Gives a Selenium driver a student's cookie."""
        name, value = cookie_for(application(self.desk), classroom(self.desk.course).members.find(key).as_visitor)
        driver.get(f"{self.url}/me")
        driver.add_cookie({"name": name, "value": value})


@pytest.fixture
def open_class():
    return Class


@pytest.fixture
def serve_class(monkeypatch):
    """Runs a course on 127.0.0.1, with no worker processes unless it is asked for them."""
    with ExitStack() as stack:

        def serve(course, *, workers=False):
            if not workers:
                monkeypatch.setattr(serving.parallel, "in_the_background", nullcontext)
                monkeypatch.setattr(serving.workers, "lanes", lambda: nullcontext((InThisProcess(), InThisProcess())))
            desk = Desk(CourseFolder(course), Actor("sample marker"))
            return ServedClass(desk, stack.enter_context(serving.serving_a_class(desk, serving.Listening())))

        yield serve
