"""The grid of students by items. Only a cell that changes becomes an override."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from grader.course import queue, undoing
from grader.course.awards import Award, number_in, read_points
from grader.course.events import Change
from grader.course.gradebook import Gradebook, Mark, Record, points_text
from grader.errors import GraderError
from grader.language import tr
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.deciding import decide, refuse_if_dropped, refuse_if_void
from grader.services.marked import Marked


@dataclass(frozen=True)
class Cell:
    student: str
    item: str
    points: str  # empty takes back a person's mark
    seen: str  # the stamp of the mark that the person was looking at


def stamp(mark: Mark) -> str:
    """It changes with the mark, with who gave it, and with the answer."""
    facts = (mark.state, mark.item.points, mark.decided and mark.decided.event.name, mark.answer, mark.variant)
    return hashlib.sha256(ascii((facts, mark.points_in_question)).encode()).hexdigest()[:8]


def is_unmarked(record: Record, mark: Mark) -> bool:
    """Its 0 is only for want of work, as in a paper exam that nobody has entered yet."""
    return not (record.handed_in or mark.decided or mark.voided)


def shown_points(record: Record, mark: Mark) -> str:
    is_empty = record.excused or mark.voided == "void" or is_unmarked(record, mark)
    return "" if is_empty else points_text(mark.points)


def says(text: str, points: Fraction | None) -> bool:
    number = number_in(text)
    return number is not None and points is not None and round(number, 4) == round(points, 4)


def cell_override(record: Record, mark: Mark, text: str, note: str) -> Change:
    refuse_if_void(mark)
    if "/" in text and mark.item.points != 1:
        raise GraderError(tr("'{text}' may be a fraction, or points out of a total. Give one number.", text=text[:60]))
    return queue.decision(record, mark, Award(read_points(text, mark.item.points), note), final=True)


def all_or_nothing(faults: list[str]) -> None:
    if faults:
        raise GraderError("\n".join([*faults, tr("No mark was saved.")]))


def _edit(book: Gradebook, record: Record, cell: Cell, note: str) -> Iterator[Change]:
    mark = record.marks[book.issued.item(cell.item).label]
    is_as_it_stands = says(cell.points, mark.points) and not is_unmarked(record, mark)
    if is_as_it_stands:
        return
    if stamp(mark) != cell.seen:
        raise GraderError(
            tr("this mark or its answer has changed since you opened the page. Reload it; your other changes are kept.")
        )
    if cell.points.strip():
        yield cell_override(record, mark, cell.points, note)
    else:
        yield undoing.taking_back_a_mark(book.log, record.student.id, mark)


def save_cells(root: Path, actor: Actor, cells: Sequence[Cell], note: str = "", *, dry_run: bool = False) -> Marked:
    """All or nothing."""

    def changes_for(assignment: Assignment) -> list[Change]:
        directory = assignment.issued.directory
        book = assignment.book(students=list({(one := directory[cell.student]).id: one for cell in cells}.values()))
        records = {record.student.id: record for record in book.records}
        changes: list[Change] = []
        faults = []
        for cell in cells:
            student = directory[cell.student]
            try:
                refuse_if_dropped(student)
                changes += _edit(book, records[student.id], cell, note)
            except GraderError as error:
                faults.append(f"{student.name} {student.id}, {cell.item}: {error}".strip())
        all_or_nothing(faults)
        return changes

    return decide(root, actor, changes_for, dry_run=dry_run)
