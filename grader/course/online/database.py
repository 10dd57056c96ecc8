""".online/online.sqlite. Each module declares its own `Tables`, which are made when they are first written."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import RLock

from grader.course import stored
from grader.course.course_folder import CourseFolder
from grader.errors import GraderError
from grader.language import tr

_WAIT_SECONDS = 30  # for another program, such as `grader links`


class _Database:
    """Threads share one connection. They queue on a lock, which is quicker than SQLite's sleeping and retrying."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._turn = RLock()
        self._connection: sqlite3.Connection | None = None
        self._made: set[str] = set()

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, exist_ok=True)  # it holds everyone's way in
        connection = sqlite3.connect(self.path, _WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        (found,) = connection.execute("PRAGMA user_version").fetchone()
        stored.refuse_if_newer(self.path, found)
        connection.execute("PRAGMA journal_mode = WAL")
        if found != stored.FORMAT:
            connection.execute(f"PRAGMA user_version = {stored.FORMAT}")
        return connection

    @contextmanager
    def using(self, schema: str) -> Iterator[sqlite3.Connection]:
        with self._turn:
            try:
                self._connection = self._connection or self._connect()
                if schema not in self._made:
                    for statement in schema.split(";"):  # executescript would end an open transaction
                        self._connection.execute(statement)
                    if not self._connection.in_transaction:
                        self._made.add(schema)
                yield self._connection
            except sqlite3.Error as error:
                raise GraderError(
                    tr(
                        "{path}: cannot be used ({cause}). If the disk is full, make room; if the file is damaged, "
                        "restore it from a backup.",
                        path=self.path,
                        cause=error,
                    )
                ) from None

    @property
    def exists(self) -> bool:
        return self._connection is not None or self.path.is_file()


_database = cache(_Database)


@dataclass(frozen=True)
class Tables:
    schema: str  # CREATE ... IF NOT EXISTS statements, with semicolons between them
    outlasts_a_power_cut: bool = True  # False spares a wait for the disk. A killed program loses nothing either way

    def rows(self, course: CourseFolder, query: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        """Reading leaves no file in a course that was never online."""
        if not (database := _database(course.database)).exists:
            return []
        with database.using(self.schema) as connection:
            return connection.execute(query, values).fetchall()

    @contextmanager
    def changing(self, course: CourseFolder) -> Iterator[sqlite3.Connection]:
        """All or nothing. Every other request waits meanwhile, so do no slow work inside. It may be nested."""
        with _database(course.database).using(self.schema) as connection:
            if connection.in_transaction:
                yield connection
                return
            connection.execute(f"PRAGMA synchronous = {'FULL' if self.outlasts_a_power_cut else 'NORMAL'}")
            connection.execute("BEGIN IMMEDIATE")
            with connection:
                yield connection
