"""An assignment that stays in memory, for a server. It reads only what is new, and marks only whom that concerns."""

import gc
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from grader.course import adding_up, gradebook, log_files
from grader.course.concerned import students_concerned
from grader.course.dating import Deadlines
from grader.course.events import Change, Event
from grader.course.folder import Folder
from grader.course.gradebook import Gradebook
from grader.course.log import Log
from grader.language import Reader, reader
from grader.render.statement import wordings
from grader.services.actor import Actor
from grader.services.assignment import Assignment, history_of
from grader.services.one_at_a_time import ENGINE
from grader.services.results_folder import are_current

_NEVER = datetime.max.replace(tzinfo=UTC)
marked_at: dict[Path, float] = {}  # when this process last stored a mark in each, on the monotonic clock


def _set_up(folder: Folder) -> object:
    """Changes with issued.json and assignment.yaml."""
    try:
        issued = folder.issued.stat()
        return issued.st_ino, issued.st_mtime_ns, issued.st_size, folder.settings.read_bytes()
    except OSError:
        return object()  # equal to nothing, so that loading says what is wrong


def _next_deadline(assignment: Assignment, began: datetime) -> datetime:
    """When someone may next come to see the solutions, though no file changes."""
    deadlines = Deadlines(assignment.issued, assignment.settings, assignment.log, assignment.cache)
    moments = (deadlines.of(student.id) for student in assignment.issued.enrolled)
    return min((moment for moment in moments if moment and moment > began), default=_NEVER)


class OpenAssignment:
    """Call `refresh` before using `assignment` or `book`."""

    assignment: Assignment
    book: Gradebook

    def __init__(self, root: Path) -> None:
        self.folder = Folder(root)
        self._set_up = object()
        self._file_names: set[str] = set()
        self._good_until = _NEVER
        self._is_frozen = False

    def _load(self) -> None:
        """What it watches is noted first, so that a change made while it loads is noticed next time."""
        gc.unfreeze()
        self._is_frozen = False
        set_up, names, began = _set_up(self.folder), log_files.file_names(self.folder), datetime.now(UTC)
        assignment = Assignment.load(self.folder.root)
        book, good_until = assignment.book(), _next_deadline(assignment, began)
        assignment.cache.save()
        self.assignment, self.book = assignment, book
        self._set_up, self._file_names, self._good_until = set_up, names, good_until

    def _marked_again(self, log: Log, ids: set[str] | None) -> Gradebook:
        """Of these students alone, or of everyone."""
        issued, settings, cache = self.assignment.issued, self.assignment.settings, self.assignment.cache
        if ids is None:
            return adding_up.build(issued, settings, log, wordings, cache, root=self.folder.root)
        students = [student for student in issued.enrolled if ids & {student.id, *student.former}]
        work = self.book.handed_in
        return adding_up.build(issued, settings, log, wordings, cache, students, work, root=self.folder.root)

    def _keep(self, log: Log, marked_again: Gradebook) -> None:
        fresh = {record.student.id: record for record in marked_again.records}
        records = [fresh.get(record.student.id, record) for record in self.book.records]
        self.book = replace(marked_again, records=records, log=gradebook.under_current_ids(self.book.issued, log))
        self.assignment.log = log

    def _catch_up(self, names: set[str]) -> None:
        known = {event.name: event for event in self.assignment.log.events}
        new = log_files.events_in(self.folder, names - self._file_names)
        log = Log((new | known).values())
        ids = students_concerned(self.book, log, [change for event in new.values() for change in event.changes])
        if ids is None or log_files.missing_from(self.folder, log):
            self._load()  # with the verdicts that the other run has cached
        else:
            self._keep(log, self._marked_again(log, ids))
            self._file_names = names

    def _is_outdated(self, names: set[str]) -> bool:
        """In a way that reading new events cannot mend."""
        return (
            _set_up(self.folder) != self._set_up
            or not names >= self._file_names
            or datetime.now(UTC) >= self._good_until
        )

    def has_changed(self) -> bool:
        """On the disk, since it was last refreshed."""
        names = log_files.file_names(self.folder)
        return self._is_outdated(names) or names != self._file_names

    def refresh(self) -> Gradebook:
        names = log_files.file_names(self.folder)
        if self._is_outdated(names):
            self._load()
        elif names != self._file_names:
            self._catch_up(names)
        elif log_files.missing_from(self.folder, self.assignment.log):
            self._load()
        return self.book

    @contextmanager
    def locked(self) -> Iterator[Gradebook]:
        with self.folder.locked(sweeps=False):
            yield self.refresh()

    def book_after(self, event: Event) -> Gradebook:
        """Of the students whom it concerns. Nothing is stored."""
        log = self.assignment.log.after(event)
        return self._marked_again(log, students_concerned(self.book, log, event.changes))

    def _hide_from_the_collector(self) -> None:
        """Until the next load. It would go through the whole class every ten marks, for over a tenth of a second."""
        if not self._is_frozen:
            gc.freeze()
            self._is_frozen = True

    def store(self, actor: Actor, changes: Sequence[Change]) -> Event:
        """Inside `locked`, with at least one change. It is on the disk when this returns; results/ is left."""
        event = self.assignment.event(actor, changes)
        marked_again = self.book_after(event)
        event.changes += history_of(marked_again)
        self.assignment.append(event)
        self._keep(self.assignment.log, marked_again)
        self._file_names.add(log_files.file_name(event))
        marked_at[self.folder.root] = time.monotonic()
        self._hide_from_the_collector()
        return event

    @property
    def has_current_results(self) -> bool:
        return are_current(self.folder, self.book, self.assignment.source_of(self.book))


@cache
def _kept_for(root: Path, _: Reader) -> OpenAssignment:
    return OpenAssignment(root)


def kept_open(root: Path) -> OpenAssignment:
    """One for each reader, since a book's notices are in their language."""
    return _kept_for(root, reader())


def current_book(root: Path) -> Gradebook:
    """Everyone's marks as they stand. It is shared, so do not change it."""
    with ENGINE:
        return kept_open(root).refresh()


def ensure_results(root: Path, actor: Actor) -> Gradebook:
    """As `current_book`, and results/ is up to date. It takes the folder's lock if there is anything to write."""
    with ENGINE:
        opened = kept_open(root)
        opened.refresh()
        if not opened.has_current_results:
            with opened.locked() as book:
                opened.assignment.record(opened.assignment.event(actor), book)
        return opened.refresh()
