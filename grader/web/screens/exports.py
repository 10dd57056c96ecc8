"""Each export, with the steps to take in the LMS."""

from dataclasses import dataclass
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request

from grader.course.course_folder import name_of
from grader.course.folder import Folder
from grader.errors import GraderError
from grader.language import to_translate, tr
from grader.lms.quiz import DEFAULT_VARIANTS, MAX_VARIANTS
from grader.services.exporting import export
from grader.services.kept_open import current_book
from grader.web import replies
from grader.web.access import actor

blueprint = Blueprint("exports", __name__, url_prefix="/assignments/<assignment:root>/export")


@dataclass(frozen=True)
class Offer:
    system: str
    ending: str
    title: str
    about: str


GRADES = {
    "moodle-worksheet": Offer(
        "Moodle",
        "csv",
        to_translate("Grading worksheet"),
        to_translate("Grades and comments for an assignment. Needs its worksheet, dropped on the Work tab."),
    ),
    "moodle-feedback": Offer(
        "Moodle",
        "zip",
        to_translate("Feedback files"),
        to_translate("Each student's feedback page, for an assignment. Needs its worksheet too."),
    ),
    "moodle-grades": Offer(
        "Moodle", "csv", to_translate("Gradebook import"), to_translate("Totals, for any column of the gradebook.")
    ),
    "canvas-grades": Offer(
        "Canvas", "csv", to_translate("Gradebook import"), to_translate("Totals, for the assignment of the same title.")
    ),
}
SHEETS = {
    "moodle-sheets": Offer(
        "Moodle",
        "zip",
        to_translate("Personal sheets"),
        to_translate("Each student sees their own sheet in an assignment. Needs its worksheet."),
    ),
    "gradescope": Offer(
        "Gradescope",
        "zip",
        to_translate("Autograder"),
        to_translate("Marks the answer files that students upload there."),
    ),
}
QUIZZES = {
    "moodle": Offer(
        "Moodle",
        "xml",
        to_translate("Quiz"),
        to_translate("Students type their answers in Moodle, and they are marked here."),
    ),
    "moodle-practice": Offer(
        "Moodle",
        "xml",
        to_translate("Practice quiz"),
        to_translate("Moodle marks it and shows the key, so use an assignment that gives no grade."),
    ),
    "canvas": Offer(
        "Canvas", "zip", to_translate("Quiz"), to_translate("A Classic Quiz, whose report is marked here.")
    ),
    "qti21": Offer(
        "QTI 2.1", "zip", to_translate("Quiz"), to_translate("For other systems, which mark it themselves.")
    ),
}
OFFERS = GRADES | SHEETS | QUIZZES


def _place(root: Path, target: str) -> Path:
    offer = OFFERS.get(target) or abort(404)
    return Folder(root).exports / f"{target}.{offer.ending}"


def _variants() -> int | None:
    if "variants" not in request.form:
        return None
    if (count := request.form.get("variants", 0, type=int)) not in range(1, MAX_VARIANTS + 1):
        raise GraderError(tr("Give a number of variants from 1 to {most}.", most=MAX_VARIANTS))
    return count


@blueprint.get("")
def show(root: Path) -> str:
    book = current_book(root)
    return render_template(
        "desk/exports.html",
        root=root,
        unfinished=sum(map(book.is_unfinished, book.records)),
        grades=GRADES,
        sheets=SHEETS,
        quizzes=QUIZZES,
        variants=DEFAULT_VARIANTS,
        most_variants=MAX_VARIANTS,
    )


@blueprint.post("")
def make(root: Path) -> Response:
    target, zero = request.form["target"], "missing-is-zero" in request.form
    made = export(root, actor(), target, _place(root, target), variants=_variants(), missing_is_zero=zero)
    return replies.show(render_template("desk/exported.html", root=root, target=target, made=made))


@blueprint.get("/<target>")
def download(root: Path, target: str) -> Response:
    place = _place(root, target)
    return replies.download(place, f"{name_of(root)}-{place.name}")
