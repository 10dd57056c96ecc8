"""Fixtures that open a course's desk: `open_desk` without a browser, and `serve` for one."""

import io
from contextlib import ExitStack
from pathlib import Path

import pytest
from lxml import html

from grader.course.course_folder import CourseFolder
from grader.services.actor import Actor
from grader.web.app import application
from grader.web.desk import Desk
from grader.web.serving import serving

ORIGIN = "http://127.0.0.1:8765"


def _as_sent(value):
    if isinstance(value, list):
        return list(map(_as_sent, value))
    if isinstance(value, Path):
        value = (value.name, value.read_bytes())
    return (io.BytesIO(value[1]), value[0]) if isinstance(value, tuple) else value


class Browserless:
    """Uses the pages through `client`."""

    headers = {}

    def get(self, address, status=200):
        response = self.client.get(address, base_url=ORIGIN, follow_redirects=True, buffered=True)
        assert response.status_code == status, response.text
        return response

    def page(self, address):
        return html.fromstring(self.get(address).text)

    def text(self, address):
        return " ".join(self.page(address).text_content().split())

    def post(self, address, fields=None, status=200):
        """The reply's JSON. A file is a Path, or a pair of its name and bytes."""
        data = {name: _as_sent(value) for name, value in (fields or {}).items()}
        headers = {"Origin": ORIGIN, "Accept": "application/json"} | self.headers
        response = self.client.post(address, base_url=ORIGIN, data=data, headers=headers)
        assert response.status_code == status, response.text
        return response.json

    def refusal(self, address, fields=None):
        return self.post(address, fields, status=422)["error"]

    def confirm(self, address, fields=None):
        """Say yes to what the form asks. Returns the question's HTML and the reply."""
        question = self.post(address, fields)
        return question["ask"], self.post(address, (fields or {}) | {"confirmed": question["confirmed"]})


class Visitor(Browserless):
    """The instructor, who has come by the printed address."""

    def __init__(self, course, language="en"):
        self.desk = Desk(CourseFolder(course), Actor("sample marker"))
        self.app = application(self.desk)
        self.client = self.app.test_client()
        self.client.set_cookie("grader-language", language, domain="127.0.0.1")
        self.get(f"/?key={self.desk.secret}")


@pytest.fixture
def open_desk():
    return Visitor


@pytest.fixture
def serve():
    """Gives the address of a course's running desk."""
    with ExitStack() as stack:
        yield lambda course: stack.enter_context(serving(Desk(CourseFolder(course), Actor("sample marker")))).address
