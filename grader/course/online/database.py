""".online/online.sqlite. Each module declares its own `Tables`, which are made when they are first written."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import RLock, get_ident

from grader.course import stored
from grader.course.course_folder import CourseFolder
from grader.errors import GraderError
from grader.language import tr

_WAIT_SECONDS = 30  # for another program, such as `grader links`


class _Database:
    """Writers share one connection, and queue on a lock, which is quicker than SQLite's sleeping and retrying.

    Readers each borrow another, and wait for nobody.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._turn = RLock()
        self._writer: sqlite3.Connection | None = None
        self._writing_thread: int | None = None
        self._spare_readers: SimpleQueue[sqlite3.Connection] = SimpleQueue()
        self._waits: bool | None = None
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

    def _fault(self, error: sqlite3.Error) -> GraderError:
        return GraderError(
            tr(
                "{path}: cannot be used ({cause}). If the disk is full, make room; if the file is damaged, "
                "restore it from a backup.",
                path=self.path,
                cause=error,
            )
        )

    @contextmanager
    def writer(self, schema: str) -> Iterator[sqlite3.Connection]:
        with self._turn:
            outer, self._writing_thread = self._writing_thread, get_ident()
            try:
                self._writer = self._writer or self._connect()
                if schema not in self._made:
                    for statement in schema.split(";"):  # executescript would end an open transaction
                        self._writer.execute(statement)
                    if not self._writer.in_transaction:
                        self._made.add(schema)
                yield self._writer
            except sqlite3.Error as error:
                raise self._fault(error) from None
            finally:
                self._writing_thread = outer

    def wait_for_the_disk(self, waits: bool) -> None:
        """Inside `writer`, and outside any transaction."""
        if self._writer and waits != self._waits:
            self._writer.execute(f"PRAGMA synchronous = {'FULL' if waits else 'NORMAL'}")
            self._waits = waits

    def rows(self, schema: str, query: str, values: Sequence[object]) -> list[sqlite3.Row]:
        """A thread that is making a change sees that change."""
        if self._writing_thread == get_ident() or schema not in self._made:
            with self.writer(schema) as connection:
                return connection.execute(query, values).fetchall()
        try:
            try:
                connection = self._spare_readers.get_nowait()
            except Empty:
                connection = self._connect()
            found = connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self._fault(error) from None
        self._spare_readers.put(connection)
        return found

    @property
    def exists(self) -> bool:
        return self._writer is not None or self.path.is_file()


_database = cache(_Database)


@dataclass(frozen=True)
class Tables:
    schema: str  # CREATE ... IF NOT EXISTS statements, with semicolons between them
    outlasts_a_power_cut: bool = True  # False spares a wait for the disk. A killed program loses nothing either way

    def rows(self, course: CourseFolder, query: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        """Reading leaves no file in a course that was never online."""
        database = _database(course.database)
        return database.rows(self.schema, query, values) if database.exists else []

    def change(self, course: CourseFolder, statement: str, values: Sequence[object]) -> None:
        """One statement alone, which keeps other changes waiting for less time than a transaction does."""
        with (database := _database(course.database)).writer(self.schema) as connection:
            database.wait_for_the_disk(self.outlasts_a_power_cut)
            connection.execute(statement, values)

    @contextmanager
    def changing(self, course: CourseFolder) -> Iterator[sqlite3.Connection]:
        """All or nothing. Every other change waits meanwhile, so do no slow work inside. It may be nested."""
        with (database := _database(course.database)).writer(self.schema) as connection:
            if connection.in_transaction:
                yield connection
                return
            database.wait_for_the_disk(self.outlasts_a_power_cut)
            connection.execute("BEGIN IMMEDIATE")
            with connection:
                yield connection
