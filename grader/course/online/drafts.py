"""What students have typed or attached online. None of it counts until it is handed in."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from grader.course.course_folder import CourseFolder
from grader.course.identity import sheet_code
from grader.course.issued import Issued
from grader.course.online.database import Tables
from grader.course.students import Student

_PAGES_REMEMBERED = 10
_TABLES = Tables(
    """CREATE TABLE IF NOT EXISTS draft_answers (
        sheet TEXT NOT NULL, student TEXT NOT NULL, item TEXT NOT NULL, is_late INTEGER NOT NULL,
        text TEXT NOT NULL, versions TEXT NOT NULL, revision INTEGER NOT NULL, saved TEXT NOT NULL,
        PRIMARY KEY (sheet, student, item, is_late)
    );
    CREATE TABLE IF NOT EXISTS draft_files (
        sheet TEXT NOT NULL, student TEXT NOT NULL, digest TEXT NOT NULL, name TEXT NOT NULL,
        size INTEGER NOT NULL, pages INTEGER NOT NULL, saved TEXT NOT NULL, PRIMARY KEY (sheet, student, digest)
    );
    CREATE TABLE IF NOT EXISTS drafts_declined (sheet TEXT NOT NULL, student TEXT NOT NULL, saved TEXT NOT NULL)""",
    outlasts_a_power_cut=False,  # it is written many times a second
)
_UNLESS_OVERTAKEN = """INSERT OR REPLACE INTO draft_answers SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 WHERE NOT EXISTS (
    SELECT 1 FROM draft_answers WHERE sheet = ?1 AND student = ?2 AND item = ?3 AND revision >= ?7
)"""


@dataclass(frozen=True)
class Edit:
    text: str
    version: str  # the name of the page that wrote it, a dot, and a random part
    follows: Sequence[str]  # the version that the page last had, and those that it has sent since


@dataclass(frozen=True)
class Typed:
    text: str
    version: str
    earlier: list[str]  # the last version from each of the other pages that wrote it, so that they know theirs came
    revision: int  # counts up, so that a page can tell if the server has gone back

    def after(self, edit: Edit) -> "Typed":
        page = edit.version.partition(".")[0]
        earlier = [one for one in (self.version, *self.earlier) if one and one.partition(".")[0] != page]
        return Typed(edit.text, edit.version, earlier[:_PAGES_REMEMBERED], self.revision + 1)


_NOTHING = Typed("", "", [], 0)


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
        return {item: typed.text.strip() for item, typed in self.answers.items() if typed.text.strip()}

    @property
    def is_empty(self) -> bool:
        return not (self.written or self.files)


def kept_at(course: CourseFolder, digest: str) -> Path:
    return course.online / "attachments" / digest


def count_of_declines(course: CourseFolder) -> int:
    """It grows with each, for whoever must notice one."""
    return len(_TABLES.rows(course, "SELECT 1 FROM drafts_declined"))


def _typed(row: sqlite3.Row) -> Typed:
    version, *earlier = json.loads(row["versions"])
    return Typed(row["text"], version, earlier, row["revision"])


class Drafts:
    """Those of one student's sheet. A sheet with other numbers starts empty."""

    def __init__(self, course: CourseFolder, issued: Issued, student: Student) -> None:
        self.course, self.sheet = course, sheet_code(issued, student)
        self._student = student.id
        self._former = [old for old in student.former if issued.directory.find(old) is student]

    def _rows(self, table: str, order: str = "saved") -> list[sqlite3.Row]:
        ids = [self._student, *self._former]
        query = f"SELECT * FROM {table} WHERE sheet = ? AND student IN ({', '.join('?' * len(ids))}) ORDER BY {order}"
        return _TABLES.rows(self.course, query, [self.sheet, *ids])

    def current(self, by: datetime | None = None) -> Draft:
        """`by` is the student's deadline, for the draft as it stood then."""
        answers, files = (
            [row for row in rows if by is None or datetime.fromisoformat(row["saved"]) <= by]
            for rows in (self._rows("draft_answers", "revision"), self._rows("draft_files"))
        )
        saved = max((row["saved"] for row in (*answers, *files)), default=None)
        return Draft(
            {row["item"]: _typed(row) for row in answers},
            [Attached(row["digest"], row["name"], row["size"], row["pages"]) for row in files],
            datetime.fromisoformat(saved) if saved else None,
        )

    def save(self, edits: Mapping[str, Edit], moment: datetime, *, is_late: bool) -> None:
        """An edit that was made without sight of the answer as it stands is left out.

        One that is late is kept beside what was typed in time.
        """
        stored = {row["item"]: _typed(row) for row in self._rows("draft_answers", "revision")}
        for item, edit in edits.items():
            if item not in stored or stored[item].version in edit.follows:
                new = stored.get(item, _NOTHING).after(edit)
                versions = json.dumps([new.version, *new.earlier])
                row = [self.sheet, self._student, item, is_late, new.text, versions, new.revision, moment.isoformat()]
                _TABLES.change(self.course, _UNLESS_OVERTAKEN, row)

    def attach(self, file: Attached, moment: datetime) -> None:
        """Its bytes are at `kept_at` already."""
        with _TABLES.changing(self.course) as database:
            if file.digest not in (one.digest for one in self.current().files):
                row = [self.sheet, self._student, file.digest, file.name, file.size, file.pages, moment.isoformat()]
                database.execute("INSERT INTO draft_files VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def detach(self, digest: str) -> bool:
        """True if it was the last draft to have these bytes."""
        with _TABLES.changing(self.course) as database:
            rows = [[self.sheet, student, digest] for student in (self._student, *self._former)]
            gone = database.executemany("DELETE FROM draft_files WHERE sheet = ? AND student = ? AND digest = ?", rows)
            is_in_use = database.execute("SELECT 1 FROM draft_files WHERE digest = ?", [digest]).fetchone()
            return bool(gone.rowcount) and not is_in_use

    def decline(self, draft: Draft) -> None:
        """Until it is changed again."""
        with _TABLES.changing(self.course) as database:
            database.execute(
                "INSERT INTO drafts_declined VALUES (?, ?, ?)", [self.sheet, self._student, str(draft.saved)]
            )

    def is_declined(self, draft: Draft) -> bool:
        return any(row["saved"] == str(draft.saved) for row in self._rows("drafts_declined"))
