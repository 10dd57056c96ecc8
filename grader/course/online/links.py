"""Personal links: a row for each student and assistant. The token is kept, so that the same link can be given again."""

import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import UTC, datetime

from grader.course.course_folder import CourseFolder
from grader.course.online import sign_ins
from grader.course.online.database import Tables
from grader.course.online.sign_ins import Role
from grader.course.students import Student

_TABLES = Tables(
    """CREATE TABLE IF NOT EXISTS links (
        id TEXT PRIMARY KEY, role TEXT NOT NULL, holder TEXT NOT NULL, token TEXT UNIQUE, last_used TEXT
    );
    CREATE TABLE IF NOT EXISTS public_address (only_row INTEGER PRIMARY KEY, url TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS instructors (name TEXT PRIMARY KEY)"""
)


@dataclass(frozen=True)
class Link:
    id: str  # no secret. It stays when the link is renewed
    role: Role
    holder: Student  # as the roster had them. An assistant has only a name
    token: str | None  # None once it is revoked
    last_used: str | None

    @property
    def way_in(self) -> str:
        return f"link:{self.id}"

    def url(self, address: str) -> str:
        return url_of(address, self.token) if self.token else ""


def url_of(address: str, token: str) -> str:
    return f"{address}/in/{token}"


def _new_token() -> str:
    """Without - and _, which mail programs cut off the end of an address."""
    return secrets.token_hex(16)


def _as_kept(holder: Student) -> str:
    return holder.model_dump_json(include={"id", "name", "email", "login", "canvas"})


def _link(row: sqlite3.Row) -> Link:
    holder = Student.model_validate_json(row["holder"])
    return Link(row["id"], Role(row["role"]), holder, row["token"], row["last_used"])


def changing(course: CourseFolder) -> AbstractContextManager[sqlite3.Connection]:
    """What is read inside it still holds when it is acted on, whatever other programs do."""
    return _TABLES.changing(course)


def of_role(course: CourseFolder, role: Role) -> list[Link]:
    """The oldest first."""
    return list(map(_link, _TABLES.rows(course, "SELECT * FROM links WHERE role = ? ORDER BY rowid", [role])))


def with_token(course: CourseFolder, token: str) -> Link | None:
    return next(map(_link, _TABLES.rows(course, "SELECT * FROM links WHERE token = ?", [token])), None)


def add(course: CourseFolder, role: Role, holder: Student) -> Link:
    link = Link(secrets.token_hex(8), role, holder, _new_token(), None)
    with changing(course) as database:
        database.execute("INSERT INTO links VALUES (?, ?, ?, ?, NULL)", [link.id, role, _as_kept(holder), link.token])
    return link


def follow(course: CourseFolder, link: Link, holder: Student) -> None:
    """Keeps up with the roster, so that one correction after another does not add up to a stranger."""
    if _as_kept(holder) != _as_kept(link.holder):
        with changing(course) as database:
            database.execute("UPDATE links SET holder = ? WHERE id = ?", [_as_kept(holder), link.id])


def note_use(course: CourseFolder, link: Link) -> None:
    with changing(course) as database:
        database.execute("UPDATE links SET last_used = ? WHERE id = ?", [datetime.now(UTC).isoformat(), link.id])


def revoke(course: CourseFolder, links: Iterable[Link]) -> None:
    """The row stays, so that no new link is given unasked."""
    with changing(course) as database:
        for link in links:
            database.execute("UPDATE links SET token = NULL WHERE id = ?", [link.id])
            sign_ins.end_all_through(course, link.way_in)


def renew(course: CourseFolder, link: Link) -> Link:
    renewed = Link(link.id, link.role, link.holder, _new_token(), None)
    with changing(course) as database:
        database.execute("UPDATE links SET token = ?, last_used = NULL WHERE id = ?", [renewed.token, link.id])
        sign_ins.end_all_through(course, link.way_in)
    return renewed


def kept_address(course: CourseFolder) -> str:
    """Empty if none was ever given."""
    return next((str(row["url"]) for row in _TABLES.rows(course, "SELECT url FROM public_address")), "")


def keep_address(course: CourseFolder, address: str) -> None:
    with changing(course) as database:
        database.execute("INSERT OR REPLACE INTO public_address VALUES (1, ?)", [address])


def instructors(course: CourseFolder) -> list[str]:
    """The names under which the course has been served."""
    return [row["name"] for row in _TABLES.rows(course, "SELECT name FROM instructors")]


def keep_instructor(course: CourseFolder, name: str) -> None:
    with changing(course) as database:
        database.execute("INSERT OR IGNORE INTO instructors VALUES (?)", [name])
