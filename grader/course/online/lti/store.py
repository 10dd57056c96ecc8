"""Where those records lie in the course's database."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel

from grader.course.course_folder import CourseFolder
from grader.course.online.database import Tables

Record = TypeVar("Record", bound=BaseModel)

_TABLES = Tables(
    """CREATE TABLE IF NOT EXISTS lti_records (
        kind TEXT NOT NULL, key TEXT NOT NULL, record TEXT NOT NULL, PRIMARY KEY (kind, key)
    );
    CREATE TABLE IF NOT EXISTS lti_used (token TEXT PRIMARY KEY, until REAL NOT NULL);
    CREATE TABLE IF NOT EXISTS lti_key (pem TEXT NOT NULL)"""
)


@dataclass(frozen=True)
class Records(Generic[Record]):
    """All of one kind, by key, in the order in which they were first stored."""

    kind: str
    model: type[Record]

    def all(self, course: CourseFolder) -> dict[str, Record]:
        rows = _TABLES.rows(course, "SELECT key, record FROM lti_records WHERE kind = ? ORDER BY rowid", [self.kind])
        return {key: self.model.model_validate_json(record) for key, record in rows}

    def get(self, course: CourseFolder, key: str = "") -> Record | None:
        rows = _TABLES.rows(course, "SELECT record FROM lti_records WHERE kind = ? AND key = ?", [self.kind, key])
        return self.model.model_validate_json(rows[0]["record"]) if rows else None

    def put(self, course: CourseFolder, key: str, record: Record) -> None:
        with _TABLES.changing(course) as database:
            database.execute(
                "INSERT INTO lti_records VALUES (?, ?, ?) ON CONFLICT (kind, key) "
                "DO UPDATE SET record = excluded.record WHERE record != excluded.record",
                [self.kind, key, record.model_dump_json()],
            )

    def drop(self, course: CourseFolder, key: str) -> None:
        with _TABLES.changing(course) as database:
            database.execute("DELETE FROM lti_records WHERE kind = ? AND key = ?", [self.kind, key])


def at_once(course: CourseFolder) -> AbstractContextManager[object]:
    """For reading records and storing them changed, with no other thread in between."""
    return _TABLES.changing(course)


def forget_records(course: CourseFolder) -> None:
    """The tool's own key stays, since the administrator has pasted it."""
    with _TABLES.changing(course) as database:
        database.execute("DELETE FROM lti_records")


def is_first_use(course: CourseFolder, token: str, until: float) -> bool:
    """It is remembered `until` a time after which it would be refused as too old anyway."""
    with _TABLES.changing(course) as database:
        database.execute("DELETE FROM lti_used WHERE until < ?", [time.time()])
        return database.execute("INSERT OR IGNORE INTO lti_used VALUES (?, ?)", [token, until]).rowcount == 1


def private_key(course: CourseFolder, make: Callable[[], str]) -> str:
    """As PEM. It is made when it is first asked for."""
    if not _TABLES.rows(course, "SELECT 1 FROM lti_key"):
        made = make()
        with _TABLES.changing(course) as database:
            database.execute("INSERT INTO lti_key SELECT ? WHERE NOT EXISTS (SELECT 1 FROM lti_key)", [made])
    return str(_TABLES.rows(course, "SELECT pem FROM lti_key")[0]["pem"])
