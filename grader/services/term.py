"""One spreadsheet of a term's assignments."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from grader import files
from grader.course.gradebook import Gradebook, Record
from grader.course.spreadsheets import as_xlsx
from grader.course.students import Student, bare, is_a_row_number, name_key, names_differ
from grader.errors import GraderError
from grader.services.assignment import Assignment

Row = list[str | float]


@dataclass(frozen=True)
class Term:
    students: int
    assignments: int
    waiting: list[str]  # students with no total yet


@dataclass
class _Person:
    student: Student  # as the latest assignment has them
    records: dict[int, Record] = field(default_factory=dict)  # by assignment
    held: int = 0  # assignments in which work that may be theirs is held


def _keys(student: Student) -> list[str]:
    """The most telling first. An id may be only a row's number on one roster."""
    known = [student.email, student.login, *student.former_accounts, student.id, *student.former]
    if is_a_row_number(student.id) and not student.email:
        known.append(" ".join(name_key(student.name)))
    return [bare(key) for key in known if key]


def _is_someone_else(one: Student, other: Student) -> bool:
    """Though they share an id or login."""
    has_same_email = bool(one.email) and one.email.casefold() == other.email.casefold()
    if has_same_email or not names_differ(one, other):
        return False
    return is_a_row_number(one.id.lstrip("0")) or not one.has_own_id


def _people(books: list[Gradebook]) -> list[_Person]:
    """One person, however each assignment's roster wrote their id."""
    people: list[_Person] = []
    by_key: dict[str, _Person] = {}
    for place, book in enumerate(books):
        for record in book.records:
            student = record.student
            matches = (by_key[key] for key in _keys(student) if key in by_key)
            person = next(
                (one for one in matches if place not in one.records and not _is_someone_else(one.student, student)),
                None,
            )
            if person is None:
                people.append(person := _Person(student))
            person.records[place] = record
            person.held += book.may_have_held_work(record)
            if student.has_own_id and student.id != person.student.id.lstrip("0"):
                person.student = student
            by_key |= dict.fromkeys(_keys(student), person)
    return people


def _cell(record: Record | None) -> str | float:
    if record is None or record.missing:
        return ""
    return "excused" if record.excused else "waiting" if record.pending else float(record.total)


def _row(person: _Person, assignments: int) -> Row:
    """Missing work counts as 0; excused work, and an assignment from before a student joined, count for nothing."""
    counting = [record for record in person.records.values() if not record.excused]
    total = sum((record.total for record in counting if not record.missing), Fraction(0))
    out_of = sum((record.out_of for record in counting), Fraction(0))
    pending = person.held + sum(record.pending for record in counting)
    percent = "" if pending or not out_of else float(round(100 * total / out_of, 2))
    cells = [_cell(person.records.get(place)) for place in range(assignments)]
    return [
        person.student.id,
        person.student.name,
        *cells,
        "" if pending else float(total),
        float(out_of),
        percent,
        pending,
    ]


def term(roots: Sequence[Path], out: Path) -> Term:
    if out.suffix.lower() != ".xlsx":
        raise GraderError(f"{out}: end the name in .xlsx.")
    roots = list({root.resolve(): root for root in roots}.values())
    books = [Assignment.load(root).book() for root in roots]
    names = [root.resolve().name for root in roots]
    header: Row = ["student_id", "name", *names, "total", "max", "percent", "pending"]
    rows = [_row(person, len(books)) for person in _people(books)]
    about: list[Row] = [["assignment", "title", "max"]]
    about += [
        [name, book.issued.title, float(max((r.out_of for r in book.records), default=0))]
        for name, book in zip(names, books, strict=True)
    ]
    files.write(out, as_xlsx({"term": [header, *rows], "assignments": about}))
    return Term(len(rows), len(books), [str(row[0]) for row in rows if row[-1]])
