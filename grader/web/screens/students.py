"""Finding a student, their work and its history, and the decisions that concern them alone."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request

from grader import files
from grader.course.folder import Folder
from grader.course.gradebook import Gradebook, Record
from grader.course.students import Student
from grader.errors import GraderError
from grader.language import reader, tr
from grader.render import feedback
from grader.render.keys import key_text
from grader.render.marked_item import MarkedItem, PageExplainer
from grader.render.markup import inline
from grader.render.sheet import Content
from grader.services import configuring, deciding, showing
from grader.services.kept_open import current_book
from grader.web import replies
from grader.web.access import actor, for_assistants
from grader.web.changing import asking_first

blueprint = Blueprint("students", __name__, url_prefix="/assignments/<assignment:root>")


def _student(root: Path) -> Student:
    return current_book(root).issued.directory[request.args["student"]]


def _shown(root: Path) -> showing.Shown:
    """Someone who has left the roster is in no gradebook, but their work is kept."""
    book, student = current_book(root), _student(root)
    record = next((record for record in book.records if record.student.id == student.id), None)
    return showing.Shown(book, record) if record else showing.show(root, student.id)


@dataclass(frozen=True)
class ShownPart:
    wording: Content
    marked: MarkedItem
    key: str


def _parts(book: Gradebook, record: Record, problem: feedback.Problem) -> list[ShownPart]:
    parts = []
    for mark, wording in zip(problem.marks, problem.content["parts"], strict=True):
        explainer = PageExplainer(reader().language, mark.item.part, problem.labels)
        key = "" if mark.item.part.is_long else key_text(book, mark)
        parts.append(ShownPart(wording, MarkedItem(mark, explainer, record.excused, may_typeset=True), key))
    return parts


@blueprint.get("/students")
@for_assistants
def listing(root: Path) -> str:
    return render_template("desk/students.html", root=root, book=current_book(root))


@blueprint.get("/student")
@for_assistants
def show(root: Path) -> str:
    shown = _shown(root)
    book, record = shown.book, shown.record
    (page,) = feedback.prepare(book, [record])
    return render_template(
        "desk/student.html",
        root=root,
        shown=shown,
        book=book,
        record=record,
        problems=[(problem.content, _parts(book, record, problem)) for problem in page.problems],
        sheets=[form for form in ("pdf", "html") if Folder(root).sheet(record.student.id, form).is_file()],
        inline=inline,
    )


@blueprint.get("/student/feedback")
@for_assistants
def feedback_page(root: Path) -> Response:
    shown = _shown(root)
    (page,) = feedback.prepare(shown.book, [shown.record])
    html = feedback.as_html(page).encode("utf-8", "replace")
    if "download" in request.args:
        return replies.download(html, f"{files.safe_name(shown.record.student.id)}-feedback.html")
    return replies.inert_page(html)


@blueprint.get("/student/sheet.<any(pdf, html):form>")
@for_assistants
def sheet(root: Path, form: str) -> Response:
    path = Folder(root).sheet(_student(root).id, form)
    return replies.download(path, path.name)


@blueprint.post("/student/override")
@for_assistants
def override(root: Path) -> Response:
    record, label, form = _shown(root).record, request.form["item"], request.form
    mark = record.marks.get(label) or abort(400)
    if form["answer"].split() != mark.answer.split():
        raise GraderError(tr("This answer has changed since the page was opened. Reload the page, and read it first."))
    whose = (root, actor(), record.student.id, label)
    if "take-back" in form:
        change, title = partial(deciding.take_back_mark, *whose), tr("Take back this mark")
    else:
        given = (form["points"], form["note"].strip())
        change = partial(deciding.override, *whose, *given, saw_the_question="questioned" in form)
        title = tr("Override")
    return asking_first(change, title=title, button=tr("Apply"), done=tr("The mark for {item} is saved.", item=label))


@blueprint.post("/student/extend")
def extend(root: Path) -> Response:
    until = None if "take-back" in request.form else request.form["until"]
    is_after_release = bool(until) and current_book(root).windows.was_released
    return asking_first(
        partial(configuring.extend, root, actor(), _student(root).id, until),
        title=tr("Give an extension") if until else tr("Take back the extension"),
        what=tr("The solutions have been released, so this student may have seen them.") if is_after_release else "",
        button=tr("Apply"),
        done=tr("This student's deadline is saved."),
    )


@blueprint.post("/student/excuse")
def excuse(root: Path) -> Response:
    excused = "take-back" not in request.form
    left_out = tr("They get no grade for this assignment, and it is left out of their term's total.")
    return asking_first(
        partial(configuring.excuse, root, actor(), _student(root).id, excused=excused),
        title=tr("Excuse this student") if excused else tr("Count this assignment again"),
        what=left_out if excused else tr("Their marks count again, and so does any work that is missing."),
        button=tr("Apply"),
        done=tr("This student is excused.") if excused else tr("This assignment counts for them again."),
    )
