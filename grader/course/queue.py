"""The answers that wait for a person. The same answer to the same key is one case."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from grader import files
from grader.course.events import Decision
from grader.course.gradebook import Gradebook, Mark, Record, points_text
from grader.course.table_files import read_sheets
from grader.course.tables import find_table
from grader.errors import GraderError, at

# What is to be decided here depends on the rest of one student's work.
_PERSONAL = frozenset(
    {
        "waits",
        "answer-changed",
        "manual",
        "attachment",
        "unlabelled",
        "marks-differ",
        "unknown-time",
        "error-cell",
        "damaged-file",
    }
)


@dataclass(frozen=True)
class Case:
    id: str
    marks: list[tuple[Record, Mark]]

    @property
    def mark(self) -> Mark:
        return self.marks[0][1]

    def decisions(self, points: Fraction, note: str) -> list[Decision]:
        return [decision(record, mark, points, note) for record, mark in self.marks]


def decision(record: Record, mark: Mark, points: Fraction, note: str, *, final: bool = False) -> Decision:
    return Decision(
        student=record.student.id,
        item=mark.item.label,
        points=points,
        out_of=mark.item.points,
        answer=mark.answer,
        variant=mark.variant,
        note=note,
        final=final,
    )


def read_points(text: str, out_of: Fraction) -> Fraction:
    try:
        points = Fraction(text.strip().replace(",", ".")) if len(text) < 30 and "e" not in text.lower() else None
    except (ValueError, ZeroDivisionError):
        points = None
    if points is None or not 0 <= points <= out_of:
        raise GraderError(f"'{text}' is not a mark from 0 to {points_text(out_of)}. Give a number in that range.")
    return points


def _case_id(book: Gradebook, mark: Mark, owner: str) -> str:
    same = "\x1f".join([book.issued.id, mark.item.label, book.key(mark), " ".join(mark.answer.split()), owner])
    return "c" + hashlib.sha256(same.encode("utf-8", "replace")).hexdigest()[:9]


def cases(book: Gradebook, *, settled_too: bool = False) -> list[Case]:
    """Item by item; then the files that a person must open, student by student."""
    found: dict[str, Case] = {}
    marks = [(record, record.marks[label]) for label in book.issued.items for record in book.records]
    marks.sort(key=lambda pair: pair[0].student.id if pair[1].path else "")
    for record, mark in marks:
        owners = []
        if mark.points is None and not record.excused:
            owners = [record.student.id if mark.verdict.reason in _PERSONAL else ""]
        elif settled_too and mark.decided:
            owners = [record.student.id, ""]  # why it waited may have changed since
        for name in (_case_id(book, mark, owner) for owner in owners):
            found.setdefault(name, Case(name, [])).marks.append((record, mark))
    return list(found.values())


def filled_rows(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """The rows of a review sheet that have points, each with its place."""
    data = files.read_bytes(path)
    with at(path):
        table = find_table(read_sheets(path.name, data), ["case"])
        places = {
            name: table.column(name.replace("_", "")) if table else None
            for name in ("case", "points", "note", "student_id", "item")
        }
        if table is None or places["points"] is None:
            raise GraderError(
                "this has no `case` and `points` columns. Make review sheets with `grader review --split`."
            )
    for number, row in table.rows:
        cells = {name: "" if place is None else row[place].strip() for name, place in places.items()}
        if cells["points"]:
            yield f"{path}, row {number}", cells
