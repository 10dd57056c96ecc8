"""The class report, and the tables beside it in results/."""

from pathlib import Path

from flask import Blueprint, Response, abort, render_template

from grader import files
from grader.course.course_folder import name_of
from grader.course.folder import Folder
from grader.services.kept_open import ensure_results
from grader.web import replies
from grader.web.access import actor

blueprint = Blueprint("report", __name__, url_prefix="/assignments/<assignment:root>/report")


def _current(root: Path, name: str) -> Path:
    ensure_results(root, actor())
    return replies.in_the_course(Folder(root).results / name)


@blueprint.get("")
def show(root: Path) -> str:
    ensure_results(root, actor())  # now, so that its progress or its fault shows outside the frame
    return render_template("desk/report.html", root=root)


@blueprint.get("/page")
def page(root: Path) -> Response:
    return replies.inert_page(files.read_bytes(_current(root, "report.html")))


@blueprint.get("/feedback/<name>")
def feedback(root: Path, name: str) -> Response:
    """Where the report's links to students lead."""
    ensure_results(root, actor())
    pages = {path.name: path for path in Folder(root).feedback.glob("*.html")}
    return replies.inert_page(files.read_bytes(replies.in_the_course(pages.get(name) or abort(404))))


@blueprint.get("/<any('report.html', 'grades.csv', 'answers.csv'):name>")
def download(root: Path, name: str) -> Response:
    return replies.download(_current(root, name), f"{name_of(root)}-{name}")
