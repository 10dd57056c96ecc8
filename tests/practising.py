"""A small course with practice, and a student who uses its pages without a browser."""

from urllib.parse import quote

from lxml import html

from grader.course.course_folder import CourseFolder
from grader.course.online.practice import Notebook
from grader.services.online.classroom import classroom
from tests.support import ROSTER, Homework


def text_of(fragment):
    return " ".join(html.fromstring(f"<div>{fragment}</div>").text_content().split())


class PracticeCourse:
    def __init__(self, root):
        self.root = root
        root.mkdir(exist_ok=True)

    def write(self, name, text):
        (self.root / name).parent.mkdir(exist_ok=True)
        (self.root / name).write_text(text, "utf-8")

    def open(self, *entries):
        self.write("course.yaml", f"practice: [{', '.join(entries)}]\n")

    def issue(self, name, problems, settings="online: true", roster=ROSTER):
        self.write(
            f"{name}/assignment.yaml", f"title: Title of {name}\nseed: {name}\nproblems: [{problems}]\n{settings}\n"
        )
        homework = Homework(self.root / name)
        homework.enrol(roster)
        return homework


class Practising:
    """One student at one problem."""

    def __init__(self, served, student, source):
        self.guest, self.source, self.token = served.student(student), source, ""
        self._course, self._student = CourseFolder(served.course.root), student

    def send(self, step, status=200, **content):
        address = f"/me/practice/{step}?problem={quote(self.source)}"
        return self.guest.send(address, {"attempt": self.token} | content, status)

    def begin(self):
        """With new numbers, if it has begun before."""
        reply = self.send("begin")
        self.token = reply["attempt"]
        return reply

    def reload(self):
        return self.send("begin", attempt="")

    @property
    def variant(self):
        """As the server has it."""
        members = classroom(self._course).members
        return Notebook(self._course, members, members.find(self._student)).work_on(self.source).attempt.variant

    @property
    def right_answers(self):
        keys = self.variant.keys
        return dict(zip(["1"] if len(keys) == 1 else [f"1{letter}" for letter in "abcdef"], keys, strict=False))

    def check(self, answers):
        return self.send("check", answers=answers)

    def lines(self, text, writing=None):
        """The state of each."""
        fragment = self.send("lines", item="1", text=text, writing=writing)["html"]
        return html.fromstring(f"<div>{fragment}</div>").xpath("//li/@class")

    def hint(self, item, answer=""):
        """The newest."""
        fragment = self.send("hint", item=item, answers={item: answer})["html"]
        return text_of(html.fromstring(f"<ol>{fragment}</ol>")[-1].text_content())
