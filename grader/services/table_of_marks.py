"""`grader override --table`: a person's marks from a spreadsheet. Only a cell that was edited becomes an override."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

from grader import files
from grader.course.awards import number_in
from grader.course.events import WAITING, Change, MarksChanged
from grader.course.gradebook import Gradebook, Mark, Record, points_text
from grader.course.spreadsheets import as_xlsx
from grader.errors import GraderError, at, some_of
from grader.language import remedy, tr
from grader.lms.mark_tables import MarkRow, MarkTable, read_marks
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.deciding import decide, refuse_if_dropped
from grader.services.grid import all_or_nothing, cell_override, is_unmarked, says, shown_points
from grader.services.marked import Marked

States = dict[str, dict[str, str]]  # by student and item, as `Mark.state` gives them


def as_workbook(book: Gradebook) -> bytes:
    """To fill in and give back."""
    rows: list[list[str | float]] = [["student_id", "name", *book.issued.items, "total", "pending"]]
    for record in book.records:
        numbers = [*(shown_points(record, mark) for mark in record.marks.values()), points_text(record.total)]
        cells = [float(text) if text else "" for text in numbers]
        rows.append([record.student.id, record.student.name, *cells, record.pending])
    return as_xlsx({"marks": rows}, [14, 22, *[8] * (len(rows[0]) - 2)])


def _value(state: str) -> Fraction | None:
    return None if state == WAITING else Fraction(state or 0)


def _changes_of_marks(book: Gradebook) -> Iterable[States]:
    """Oldest first, up to how they stand now."""
    return [*(changed.marks for changed in book.log.changes(MarksChanged)), book.changes]


def _fit(row: MarkRow, states: dict[str, str]) -> tuple[int, int]:
    """Whether the row has these marks' total, and how many of its other cells agree with them."""
    values = {label: _value(state) for label, state in states.items()}
    cells = sum(says(text, values.get(label, Fraction(0))) for label, text in row.points.items())
    waiting = Fraction(list(states.values()).count(WAITING))
    return says(row.total, sum(filter(None, values.values()), Fraction(0))), cells + says(row.pending, waiting)


def _when_written(book: Gradebook, table: MarkTable) -> States:
    """The marks as they stood when we wrote this table: at the last time that it fits best.

    Its totals count first, since nobody is meant to edit them. The other cells tell apart times with equal totals.
    """
    rows = {row.student.id: row for row in table.rows}
    states: States = {student: {} for student in rows}
    fits = {student: _fit(row, {}) for student, row in rows.items()}
    best, best_fit = dict(states), [0, 0]
    for changed in [{}, *_changes_of_marks(book)]:
        for student in changed.keys() & rows.keys():
            states[student] = states[student] | changed[student]
            fits[student] = _fit(rows[student], states[student])
        if (fit := list(map(sum, zip(*fits.values(), strict=True)))) >= best_fit:
            best, best_fit = dict(states), fit
    return best


class _Comparison:
    """A table beside today's marks."""

    def __init__(self, book: Gradebook, table: MarkTable, note: str) -> None:
        self.table, self.note = table, note
        self.records = {record.student.id: record for record in book.records}
        self.then = _when_written(book, table) if table.is_ours else None
        self.is_on_paper = not any(record.handed_in for record in book.records)
        self.changes: list[Change] = []
        self.faults = list(table.faults)
        self.outdated: list[str] = []
        for row in table.rows:
            self._compare(row)

    def _gives_zeros(self, row: MarkRow) -> bool:
        """Whether a 0 for work that we do not hold is a person's mark. grades.csv has one wherever work is missing."""
        return not self.table.is_grades_csv and (self.is_on_paper or any(map(number_in, row.points.values())))

    def _cell(self, row: MarkRow, record: Record, mark: Mark) -> Iterator[Change]:
        text = row.points[mark.item.label]
        if says(text, mark.points):
            if is_unmarked(record, mark) and self._gives_zeros(row):
                yield cell_override(record, mark, text, self.note)
            return
        before = mark.points if self.then is None else _value(self.then[row.student.id].get(mark.item.label, ""))
        if says(text, before):
            self.outdated.append(f"{row.student.id} ({mark.item.label})")
        elif before != mark.points:
            raise GraderError(
                tr(
                    "the marks have changed since this table was made: this one is now {mark}. "
                    "Clear the cell, or start from a new table.",
                    mark=points_text(mark.points) or "–",
                )
            )
        else:
            yield cell_override(record, mark, text, self.note)

    def _compare(self, row: MarkRow) -> None:
        place = row.place
        try:
            refuse_if_dropped(row.student)
        except GraderError as error:
            self.faults.append(f"{place}: {error}")
            return
        record = self.records[row.student.id]
        for label in row.points:
            try:
                self.changes += self._cell(row, record, record.marks[label])
            except GraderError as error:
                self.faults.append(tr("{row}, column {item}: {fault}", row=place, item=label, fault=error))

    def notices(self) -> list[str]:
        rows = [(row, self.records[row.student.id]) for row in self.table.rows]
        zeros = [
            row.student.id for row, record in rows if record.missing and not any(map(number_in, row.points.values()))
        ]
        excused = [row.student.id for row, record in rows if record.excused]
        found = list(self.table.notices)
        if self.outdated:
            said = tr(
                "These marks have changed since the table was made, and stay as they now are: {cells}.",
                cells=some_of(self.outdated, 10),
            )
            found.append(said)
        if zeros and not (self.table.is_grades_csv or self.is_on_paper):
            missing = tr("A row of zeros leaves a student's work missing: {students}.", students=some_of(zeros, 10))
            how = remedy(
                command=tr("To give 0, use `grader override` with the student's id."),
                page=tr("To give 0, type it in the grid."),
            )
            found.append(f"{missing} {how}")
        if excused:
            found.append(tr("Excused, so their marks do not count: {students}.", students=some_of(excused, 10)))
        return found


def override_table(root: Path, actor: Actor, path: Path, note: str = "", *, dry_run: bool = False) -> Marked:
    """All or nothing. A blank cell is left alone, and so is one that nobody edited in a table that we wrote."""
    data, notices = files.read_bytes(path), []

    def changes_for(assignment: Assignment) -> list[Change]:
        with at(path):
            table = read_marks(path.name, data, assignment.issued)
        compared = _Comparison(assignment.book(), table, note)
        all_or_nothing([f"{path}, {fault}" for fault in compared.faults])
        notices.extend(compared.notices())
        return compared.changes

    marked = decide(root, actor, changes_for, dry_run=dry_run)
    marked.notices += notices
    return marked
