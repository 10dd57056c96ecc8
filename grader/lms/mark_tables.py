"""A table of a person's marks: a row for each student, and a column of points for each item."""

import re
from dataclasses import dataclass, field

from grader.course.columns import Columns, read_table
from grader.course.issued import Issued
from grader.course.students import Student
from grader.course.tables import Table, heading, row_name
from grader.errors import GraderError, naming
from grader.language import tr
from grader.lms.forms import item_columns

_NOTHING = ("", "-", "–", "—", "n/a")
_UNIT = re.compile(r"\s*(점|pts?\.?|points?)$", re.IGNORECASE)
_SUMS = ("total", "max", "pending")  # as grades.csv has them


@dataclass(frozen=True)
class MarkRow:
    place: str  # for messages
    student: Student
    points: dict[str, str]  # by item, without the blank cells
    total: str
    pending: str


@dataclass
class MarkTable:
    is_ours: bool  # the product wrote it, so its totals say how the marks stood then
    is_grades_csv: bool
    rows: list[MarkRow] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def _whose(written: Student, issued: Issued) -> Student:
    student = issued.directory.find(*written.claims)
    if student is None:
        if not written.id:
            raise GraderError(tr("this row has points, but no student id. Add the id, or delete the row."))
        raise GraderError(tr("no student has the id '{id}'. Correct it, or delete the row.", id=written.id[:60]))
    namesakes = [one.id for one in issued.directory.namesakes(written.name)]
    if others := set(issued.directory.ids_of([written.id, written.email])) - {student.id}:
        namesakes = list(others)
    if namesakes and student.id not in namesakes:
        raise GraderError(
            tr(
                "the id is that of {student}, but the name or email is that of {other}. "
                "One column may have been sorted alone; check the rows.",
                student=student.id,
                other=namesakes[0],
            )
        )
    return student


def _passed_over(table: Table, used: set[int | None]) -> list[str]:
    """The headers of other columns that hold numbers, and so may have been meant as marks."""
    return [
        header[:40] or str(place + 1)
        for place, header in enumerate(table.header)
        if place not in used
        and heading(header) not in _SUMS
        and any(row[place].strip()[:1].isdecimal() for _, row in table.rows)
    ]


def _table_in(name: str, data: bytes, issued: Issued) -> tuple[Table, dict[str, int]]:
    table = read_table(name, data)
    if table is None:
        raise GraderError(tr("no column holds student ids. Head it `student_id`."))
    if not (places := item_columns(table, issued)):
        raise GraderError(
            tr("no column is headed with an item. Head the points {items}.", items=", ".join(issued.items))
        )
    return table, places


def read_marks(name: str, data: bytes, issued: Issued) -> MarkTable:
    """A fault in a row is listed and the row left out, so that all can be named at once."""
    table, places = _table_in(name, data, issued)
    total, most, pending = map(table.column, _SUMS)
    found = MarkTable(is_ours=None not in (total, pending), is_grades_csv=None not in (total, most, pending))
    columns, first_rows = Columns(table), dict[str, str]()
    for number, row in table.rows:
        cells = {label: row[place].strip() for label, place in places.items()}
        points = {
            label: _UNIT.sub("", text[:60]) or text for label, text in cells.items() if text.lower() not in _NOTHING
        }
        if not points or (written := columns.student(number, row)) is None:
            continue
        try:
            student = _whose(written, issued)
            if (first := first_rows.setdefault(student.id, number)) != number:
                raise GraderError(
                    tr("{student} is in {row} too. Give each student one row.", student=student.id, row=row_name(first))
                )
        except GraderError as error:
            found.faults.append(f"{row_name(number)}: {error}")
        else:
            sums = ("" if place is None else row[place] for place in (total, pending))
            found.rows.append(MarkRow(row_name(number), student, points, *sums))
    if not (found.rows or found.faults):
        raise GraderError(tr("this table has no points in it. Fill it in, and save it."))
    others = _passed_over(table, {*places.values(), *vars(columns).values()})
    found.notices = naming(tr("These columns are not headed with an item, and were not read"), others)
    return found
