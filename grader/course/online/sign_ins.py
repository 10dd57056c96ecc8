"""Who is signed in. A browser holds a random token, and only its digest is kept."""

import hashlib
import secrets
import time
from dataclasses import dataclass
from enum import StrEnum

from grader.course.course_folder import CourseFolder
from grader.course.online.database import Tables

LASTS_SECONDS = 14 * 24 * 3600
_MOST_FOR_ONE_WAY_IN = 20
_TABLES = Tables(
    """CREATE TABLE IF NOT EXISTS sign_ins (
        digest TEXT PRIMARY KEY, role TEXT NOT NULL, id TEXT NOT NULL, name TEXT NOT NULL,
        way_in TEXT NOT NULL, began REAL NOT NULL
    );
    CREATE INDEX IF NOT EXISTS sign_ins_by_way_in ON sign_ins (way_in)"""
)


class Role(StrEnum):
    INSTRUCTOR = "instructor"
    ASSISTANT = "assistant"
    STUDENT = "student"


@dataclass(frozen=True)
class Visitor:
    role: Role
    id: str  # for a student, the `key` of a member of the class
    name: str


@dataclass(frozen=True)
class SignIn:
    visitor: Visitor
    began: float


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()


def begin(course: CourseFolder, visitor: Visitor, way_in: str) -> str:
    """Returns the token. `way_in` names the link or LMS account, so that revoking that can end this."""
    token, now = secrets.token_urlsafe(32), time.time()
    with _TABLES.changing(course) as database:
        row = [_digest(token), visitor.role, visitor.id, visitor.name, way_in, now]
        database.execute("INSERT INTO sign_ins VALUES (?, ?, ?, ?, ?, ?)", row)
        database.execute(
            "DELETE FROM sign_ins WHERE digest IN "
            "(SELECT digest FROM sign_ins WHERE way_in = ? ORDER BY began DESC LIMIT -1 OFFSET ?)",
            [way_in, _MOST_FOR_ONE_WAY_IN],
        )
    return token


def find(course: CourseFolder, token: str) -> SignIn | None:
    query = "SELECT * FROM sign_ins WHERE digest = ? AND began > ?"
    for row in _TABLES.rows(course, query, [_digest(token), time.time() - LASTS_SECONDS]):
        return SignIn(Visitor(Role(row["role"]), row["id"], row["name"]), row["began"])
    return None


def end(course: CourseFolder, token: str) -> None:
    with _TABLES.changing(course) as database:
        database.execute("DELETE FROM sign_ins WHERE digest = ?", [_digest(token)])


def end_all_through(course: CourseFolder, way_in: str) -> None:
    with _TABLES.changing(course) as database:
        database.execute("DELETE FROM sign_ins WHERE way_in = ?", [way_in])
