"""Everyone's marks, students by items, edited like a spreadsheet."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request
from pydantic import TypeAdapter, ValidationError

from grader.course.course_folder import name_of
from grader.course.gradebook import Mark, Record
from grader.errors import GraderError
from grader.language import tr
from grader.services import grid, table_of_marks
from grader.services.kept_open import current_book
from grader.services.marked import Marked
from grader.web import replies, uploads
from grader.web.access import actor, for_assistants
from grader.web.changing import asking_first

blueprint = Blueprint("grid", __name__, url_prefix="/assignments/<assignment:root>/grid")
_CELLS = TypeAdapter(list[grid.Cell])


@dataclass(frozen=True)
class ShownCell:
    text: str
    state: str  # a class of grid.css
    stamp: str
    hint: str


def _state(record: Record, mark: Mark) -> str:
    if record.excused or mark.voided:
        return "fixed"
    if mark.points is None:
        return "waiting"
    return "person" if mark.decided else "blank" if mark.status == "blank" else "marker"


def _hint(record: Record, mark: Mark) -> str:
    if record.excused or mark.voided:
        return tr("Excused") if record.excused else tr("This item is void.")
    said = [tr("The student has questioned this mark. Reply on the Marking tab.")] if mark.is_questioned else []
    if mark.decided:
        said += [tr("Marked by {person}.", person=mark.decided.event.by), mark.decided.decision.note]
        said += [f"[{comment.text}]" for comment in mark.decided.comments]
    if mark.penalty:
        said.append(tr("The late penalty has been taken off."))
    return " ".join(said)


def _shown(record: Record, mark: Mark) -> ShownCell:
    state = _state(record, mark) + " late" * bool(mark.penalty)
    return ShownCell(grid.shown_points(record, mark), state, grid.stamp(mark), _hint(record, mark))


@blueprint.get("")
@for_assistants
def show(root: Path) -> str:
    book = current_book(root)
    rows = [(record, [_shown(record, mark) for mark in record.marks.values()]) for record in book.records]
    return render_template("desk/grid.html", root=root, issued=book.issued, rows=rows)


def _saved_once_agreed(save: Callable[..., Marked]) -> Response:
    return asking_first(
        save, title=tr("Save these marks?"), button=tr("Save the marks"), done=tr("The marks are saved.")
    )


@blueprint.post("")
@for_assistants
def save(root: Path) -> Response:
    try:
        cells = _CELLS.validate_json(request.form["cells"])
    except ValidationError:
        abort(400)
    return _saved_once_agreed(partial(grid.save_cells, root, actor(), cells, request.form.get("note", "")))


@blueprint.get("/table")
def download(root: Path) -> Response:
    return replies.download(table_of_marks.as_workbook(current_book(root)), f"{name_of(root)}-marks.xlsx")


@blueprint.post("/table")
def take_table(root: Path) -> Response:
    dropped = uploads.saved("table")
    if len(dropped) != 1 or not dropped[0].is_file():
        raise GraderError(tr("Choose one table, as an Excel or CSV file."))
    note = request.form.get("note", "")
    return _saved_once_agreed(partial(table_of_marks.override_table, root, actor(), dropped[0], note))
