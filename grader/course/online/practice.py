"""Practice as it is stored: for each student and problem, the counts so far and the attempt in hand."""

import sqlite3
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from enum import StrEnum

from pydantic import BaseModel

from grader.bank.instance import Variant
from grader.course.course_folder import CourseFolder
from grader.course.online.class_list import ClassList, Member
from grader.course.online.database import Tables
from grader.course.online.sign_ins import Role, Visitor

NUMBERS_REMEMBERED = 50
_TABLES = Tables(
    """CREATE TABLE IF NOT EXISTS practice (
        student TEXT NOT NULL, name TEXT NOT NULL, source TEXT NOT NULL, tally TEXT NOT NULL, work TEXT NOT NULL,
        PRIMARY KEY (student, name, source)
    )""",
    outlasts_a_power_cut=False,
)


class Solved(StrEnum):
    """From best to worst."""

    ALONE = "alone"
    WITH_HINTS = "with-hints"
    AFTER_THE_SOLUTION = "after-the-solution"


class Tally(BaseModel):
    """Of one student's attempts at one problem."""

    attempts: int = 0  # in which something was checked, or help was asked for
    solved: Counter[Solved] = Counter()
    mistakes: Counter[str] = Counter()  # by code, the attempts in which each was made

    @property
    def best(self) -> Solved | None:
        return next((how for how in Solved if self.solved[how]), None)


class Attempt(BaseModel):
    token: str  # names it to the browser, and says nothing of its numbers
    problem: str  # the digest of the problem as it then stood
    variant: Variant
    answers: dict[int, str] = {}  # by part, as are the next two
    checked: dict[int, str] = {}  # the answers as they were last marked
    hints: dict[int, list[str]] = {}  # the names of those given, in order
    saw_the_solution: bool = False
    is_counted: bool = False
    solved: Solved | None = None
    mistakes: list[str] = []


class Work(BaseModel):
    attempt: Attempt | None = None
    earlier: list[dict[str, str]] = []  # the numbers that they have had, oldest first


def _member(members: ClassList, row: sqlite3.Row) -> Member | None:
    return members.member_who_is(Visitor(Role.STUDENT, row["student"], row["name"]))


class Notebook:
    """One student's practice. It stays theirs when their id or name is corrected."""

    def __init__(self, course: CourseFolder, members: ClassList, member: Member) -> None:
        self._course, self._members, self._member = course, members, member

    def _rows(self, columns: str, source: str | None = None) -> list[sqlite3.Row]:
        known_by = sorted(self._member.known_by)
        query = (
            f"SELECT student, name, source, {columns} FROM practice "
            f"WHERE student IN ({','.join('?' * len(known_by))}) AND source = coalesce(?, source)"
        )
        rows = _TABLES.rows(self._course, query, [*known_by, source])
        return [row for row in rows if _member(self._members, row) is self._member]

    def tallies(self) -> dict[str, Tally]:
        """By the problem's source."""
        return {row["source"]: Tally.model_validate_json(row["tally"]) for row in self._rows("tally")}

    def work_on(self, source: str) -> Work:
        return next((Work.model_validate_json(row["work"]) for row in self._rows("work", source)), Work())

    @contextmanager
    def changing(self, source: str) -> Iterator[tuple[Tally, Work]]:
        with _TABLES.changing(self._course) as database:
            owner, tally, work = (self._member.key, self._member.student.name), Tally(), Work()
            for row in self._rows("tally, work", source)[:1]:
                owner = row["student"], row["name"]
                tally, work = Tally.model_validate_json(row["tally"]), Work.model_validate_json(row["work"])
            yield tally, work
            stored = [*owner, source, tally.model_dump_json(), work.model_dump_json()]
            database.execute("INSERT OR REPLACE INTO practice VALUES (?, ?, ?, ?, ?)", stored)


def class_tallies(course: CourseFolder, members: ClassList, sources: Collection[str]) -> dict[Member, dict[str, Tally]]:
    """Of everyone on a roster, by the problem's source."""
    found: dict[Member, dict[str, Tally]] = {member: {} for member in members}
    for row in _TABLES.rows(course, "SELECT student, name, source, tally FROM practice"):
        if row["source"] in sources and (member := _member(members, row)):
            found[member][row["source"]] = Tally.model_validate_json(row["tally"])
    return found
