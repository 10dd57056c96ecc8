"""The term's grades, one student's arithmetic, and the course's settings."""

from collections import Counter
from fractions import Fraction
from functools import partial
from pathlib import Path

from flask import Blueprint, Response, render_template, request

from grader import files
from grader.course.course_folder import name_of
from grader.course.course_settings import load_course_settings
from grader.course.gradebook import points_text
from grader.course.term.outside import ScoreTable
from grader.course.term.rules import SCALES
from grader.errors import GraderError, at
from grader.language import tr
from grader.render import term_words
from grader.render.term_workbook import as_workbook
from grader.services import course_setup, term
from grader.services.course_setup import TypedCategory, TypedColumn
from grader.web import replies, uploads
from grader.web.desk import desk
from grader.web.templating import assignment_title
from grader.web.turns import LANGUAGE_COOKIE

blueprint = Blueprint("term", __name__, url_prefix="/term")


def _as_typed(number: Fraction) -> str:
    """Exactly, so that saving a form again leaves a third a third."""
    return points_text(number) if (number * 10_000).denominator == 1 else str(number)


def _titles() -> dict[str, str]:
    """By folder's name, where no other assignment has the same title. A folder keeps its name when a title changes."""
    titles = {name: assignment_title(root) for name, root in desk().course.assignments().items()}
    uses = Counter(titles.values())
    return {name: title for name, title in titles.items() if uses[title] == 1}


def _page(name: str, /, **context: object) -> str:
    return render_template(f"desk/term/{name}.html", said=term_words, as_typed=_as_typed, titles=_titles(), **context)


def _saved() -> Response:
    return replies.go(done=tr("Saved."))


@blueprint.get("")
def show() -> str:
    try:
        return _page("grades", term=term.of_a_course(desk().course), fault="")
    except GraderError as error:
        return _page("grades", term=None, fault=str(error))


@blueprint.get("/download")
def download() -> Response:
    course = desk().course
    return replies.download(as_workbook(term.of_a_course(course)), f"{name_of(course.root)}-term.xlsx")


@blueprint.get("/student")
def student() -> str:
    key = request.args["student"]
    return _page("student", key=key, standing=term.of_a_course(desk().course).standing_of(key))


@blueprint.post("/student")
def set_status() -> Response:
    course_setup.set_status(desk().course, request.form["student"], request.form["status"])
    return _saved()


@blueprint.get("/settings")
def settings() -> str:
    course = desk().course
    versions = {part: course_setup.version_of(course, part) for part in course_setup.PARTS}
    written = load_course_settings(course)
    listed = [name for category in written.categories.values() for name in category.assignments]
    names = dict.fromkeys([*term.assignments_of(course), *written.outside, *listed, *written.not_counted])
    return _page("settings", settings=written, versions=versions, names=names)


@blueprint.post("/about")
def set_about() -> Response:
    course_setup.set_about(desk().course, request.form["version"], request.form["title"], request.form["language"])
    response = _saved()
    if request.form["language"]:
        response.delete_cookie(LANGUAGE_COOKIE)  # an earlier choice in this browser would hide the change
    return response


@blueprint.post("/categories")
def set_categories() -> Response:
    form = request.form
    typed = [
        TypedCategory(
            form[f"name-{row}"].strip(),
            form[f"weight-{row}"],
            form.getlist(f"in-{row}"),
            form[f"drop-{row}"],
            form[f"combine-{row}"],
        )
        for row in form.getlist("row")
    ]
    course_setup.set_categories(desk().course, form["version"], typed, form.getlist("not_counted"))
    return _saved()


@blueprint.post("/letters")
def set_letters() -> Response:
    typed = zip(request.form.getlist("letter"), request.form.getlist("bound"), strict=False)
    course_setup.set_letters(desk().course, request.form["version"], list(typed))
    return _saved()


@blueprint.post("/scale")
def offer_a_scale() -> Response:
    return replies.show(_page("letters", letters=SCALES.get(request.form["scale"], {})))


@blueprint.post("/outside/rules")
def set_outside_rules() -> Response:
    form = request.form
    rules = {
        name: {
            "max": form[f"max-{row}"].strip(),
            "blank": "zero" if form[f"blank-{row}"] == "zero" else None,
            "extra_credit": f"extra-{row}" in form or None,
        }
        for row, name in enumerate(form.getlist("name"))
    }
    course_setup.set_outside_rules(desk().course, form["version"], rules)
    return _saved()


@blueprint.post("/outside/remove")
def remove_outside() -> Response:
    name = request.form["remove"]
    question = _page("removing", name=name)
    if not replies.was_confirmed(question):
        return replies.ask(tr("Remove these outside scores?"), question, tr("Remove"))
    course_setup.remove_outside(desk().course, name)
    return _saved()


def _dropped_table() -> Path:
    found = [path for path in uploads.saved("table") if path.is_file()]
    if not found:
        raise GraderError(tr("Drop in a table of scores first: a CSV or Excel file."))
    return found[0]


@blueprint.post("/outside/columns")
def offer_columns() -> Response:
    path = _dropped_table()
    data = files.read_bytes(path)
    with at(path):
        table = ScoreTable(path.name, data)
        if not table.columns:
            raise GraderError(tr("no column holds scores. Check that this is the right table."))
    course = desk().course
    in_use = course_setup.scores_from(course, path, table.columns)
    return replies.show(_page("columns", table=table, in_use=in_use, settings=load_course_settings(course)))


@blueprint.post("/outside")
def add_outside() -> Response:
    form, path, course = request.form, _dropped_table(), desk().course
    columns = [
        TypedColumn(
            form[f"column-{row}"], form[f"name-{row}"].strip(), form[f"max-{row}"], form.get(f"category-{row}", "")
        )
        for row in form.getlist("use")
    ]
    add, names = partial(course_setup.add_outside, course, path, columns), [one.name for one in columns]
    replaced = [name for name in names if name in load_course_settings(course).outside]
    question = _page("adding", term=add(dry_run=True), names=names, replaced=replaced)
    if not replies.was_confirmed(question):
        return replies.ask(tr("Use these outside scores?"), question, tr("Use these scores"))
    add()
    return _saved()
