"""What students have typed or attached online. None of it counts until it is handed in."""

import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from grader.course.course_folder import CourseFolder
from grader.course.identity import sheet_code
from grader.course.issued import Issued
from grader.course.online.database import Tables
from grader.course.students import Student

_TABLES = Tables(
    """CREATE TABLE IF NOT EXISTS draft_answers (
        sheet TEXT NOT NULL, student TEXT NOT NULL, item TEXT NOT NULL,
        text TEXT NOT NULL, version TEXT NOT NULL, saved TEXT NOT NULL, PRIMARY KEY (sheet, student, item)
    );
    CREATE TABLE IF NOT EXISTS draft_files (
        sheet TEXT NOT NULL, student TEXT NOT NULL, digest TEXT NOT NULL, name TEXT NOT NULL,
        size INTEGER NOT NULL, pages INTEGER NOT NULL, saved TEXT NOT NULL, PRIMARY KEY (sheet, student, digest)
    )""",
    outlasts_a_power_cut=False,  # it is written many times a second
)


@dataclass(frozen=True)
class Typed:
    text: str
    version: str  # random, and chosen by the page that wrote it


@dataclass(frozen=True)
class Edit(Typed):
    follows: Sequence[str] = ()  # the version that the page last had, and those that it has sent since


@dataclass(frozen=True)
class Attached:
    digest: str
    name: str
    size: int
    pages: int


@dataclass(frozen=True)
class Draft:
    answers: dict[str, Typed] = field(default_factory=dict)  # by item
    files: list[Attached] = field(default_factory=list)
    saved: datetime | None = None

    @property
    def written(self) -> dict[str, str]:
        return {item: typed.text for item, typed in self.answers.items() if typed.text.strip()}

    @property
    def is_empty(self) -> bool:
        return not (self.written or self.files)


def kept_at(course: CourseFolder, digest: str) -> Path:
    return course.online / "attachments" / digest


def _now() -> str:
    return datetime.now(UTC).isoformat()


class Drafts:
    """Those of one student's sheet. A sheet with other numbers starts empty."""

    def __init__(self, course: CourseFolder, issued: Issued, student: Student) -> None:
        self._course, self.sheet = course, sheet_code(issued, student)
        self._student = student.id
        self._former = [old for old in student.former if issued.directory.find(old) is student]

    def _rows(self, table: str) -> list[sqlite3.Row]:
        ids = [self._student, *self._former]
        query = f"SELECT * FROM {table} WHERE sheet = ? AND student IN ({', '.join('?' * len(ids))}) ORDER BY saved"
        return _TABLES.rows(self._course, query, [self.sheet, *ids])

    def current(self) -> Draft:
        answers, files = self._rows("draft_answers"), self._rows("draft_files")
        saved = max((row["saved"] for row in (*answers, *files)), default=None)
        return Draft(
            {row["item"]: Typed(row["text"], row["version"]) for row in answers},
            [Attached(row["digest"], row["name"], row["size"], row["pages"]) for row in files],
            datetime.fromisoformat(saved) if saved else None,
        )

    def save(self, edits: Mapping[str, Edit]) -> None:
        """An edit that was made without sight of the answer as it stands is left out."""
        with _TABLES.changing(self._course) as database:
            stored = {row["item"]: row["version"] for row in self._rows("draft_answers")}
            for item, edit in edits.items():
                if item not in stored or stored[item] in edit.follows:
                    row = [self.sheet, self._student, item, edit.text, edit.version, _now()]
                    database.execute("INSERT OR REPLACE INTO draft_answers VALUES (?, ?, ?, ?, ?, ?)", row)

    def attach(self, file: Attached) -> None:
        """Its bytes are at `kept_at` already."""
        with _TABLES.changing(self._course) as database:
            if file.digest not in (one.digest for one in self.current().files):
                row = [self.sheet, self._student, file.digest, file.name, file.size, file.pages, _now()]
                database.execute("INSERT INTO draft_files VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def detach(self, digest: str) -> bool:
        """True if it was the last draft to have these bytes."""
        with _TABLES.changing(self._course) as database:
            rows = [[self.sheet, student, digest] for student in (self._student, *self._former)]
            gone = database.executemany("DELETE FROM draft_files WHERE sheet = ? AND student = ? AND digest = ?", rows)
            is_in_use = database.execute("SELECT 1 FROM draft_files WHERE digest = ?", [digest]).fetchone()
            return bool(gone.rowcount) and not is_in_use
