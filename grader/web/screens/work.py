"""Dropping in work, what was taken in, and saying whose a stray file is."""

from functools import partial
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request

from grader.course.students import Student
from grader.errors import GraderError, naming
from grader.language import tr, tr_n
from grader.services import deciding, grading, viewing
from grader.services.kept_open import current_book
from grader.services.receipts import receipts, strays
from grader.web import replies, uploads
from grader.web.access import actor, for_assistants
from grader.web.changing import asking_first
from grader.web.turns import out_of_turn

blueprint = Blueprint("work", __name__, url_prefix="/assignments/<assignment:root>/work")


@blueprint.get("")
def show(root: Path) -> str:
    book = current_book(root)
    return render_template("desk/work.html", root=root, book=book, receipts=receipts(book), strays=strays(book))


@blueprint.post("")
def take_in(root: Path) -> Response:
    if not (given := uploads.saved("files")):
        raise GraderError(tr("No file came. Drop the files on the box, or click it to choose them."))
    asked = grading.Grading(given, request.form.get("submitted", ""), were_uploaded=True)
    marked = grading.grade(root, actor(), asked)
    first = {change.student for change in marked.changes if change.is_a_first_mark}
    changed = [
        f"{change.name or change.student} {change.item}: {change.before} → {change.after or '–'}"
        for change in marked.changes
        if not change.is_a_first_mark
    ]
    done = tr_n("New work was marked for {count} student.", "New work was marked for {count} students.", len(first))
    standing = current_book(root).handed_in.notices  # the page shows these itself
    notes = [*naming(tr("Earlier marks changed"), changed), *(one for one in marked.notices if one not in standing)]
    return replies.go(
        done=done if first else tr("Done. No answer was marked for the first time."), notes=notes, faults=marked.refused
    )


def _student_meant(root: Path, typed: str) -> Student:
    """A name will do if it is one student's, since their id is shown before anything changes."""
    directory = current_book(root).issued.directory
    fitting = [student] if (student := directory.find(typed)) else directory.namesakes(typed)
    if len(fitting) != 1:
        raise GraderError(tr("Type the student's name or id, and pick them from the list."))
    return fitting[0]


@blueprint.post("/assign")
def assign(root: Path) -> Response:
    typed = "" if "nobody" in request.form else request.form.get("student", "").strip()
    if not typed and "nobody" not in request.form:
        raise GraderError(tr("Type the student's name or id, and pick them from the list."))
    student = _student_meant(root, typed) if typed else None
    title = tr("Count it for {name} {id}", name=student.name, id=student.id) if student else tr("Count it for nobody")
    change = partial(deciding.assign, root, actor(), request.form["code"], student.id if student else None)
    return asking_first(change, title=title, button=tr("Apply"), done=tr("It is settled whose that work is."))


@blueprint.post("/withdraw")
def withdraw(root: Path) -> Response:
    return asking_first(
        partial(grading.withdraw_intake, root, actor(), request.form["intake"]),
        title=tr("Withdraw this file"),
        what=tr("It is kept, but counts no more. To count it again, drop it in alone."),
        button=tr("Withdraw"),
        done=tr("The file was withdrawn."),
    )


@blueprint.get("/glimpse")
@for_assistants
@out_of_turn
def glimpse(root: Path) -> Response:
    """The start of a file, which is often enough to tell whose it is."""
    path = request.args["path"]
    return replies.show(render_template("desk/glimpse.html", root=root, path=path, file=viewing.preview(root, path)))


@blueprint.get("/original/<identity>")
def original(root: Path, identity: str) -> Response:
    found = (intake for _, intake in current_book(root).log.intakes if intake.identity == identity and intake.path)
    intake = next(found, None) or abort(404)
    return replies.download(root / intake.path, intake.name.rpartition("/")[2])
