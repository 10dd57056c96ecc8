"""While a server runs, results/ catches up with the marks whenever the marker, or a class that is handing in, pauses.

That takes seconds for a large class. So another process does it, which locks the folder only to put each file in
place, and gives way as soon as the next mark comes.
"""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Event, Thread

from grader import language, parallel
from grader.course.course_folder import CourseFolder
from grader.errors import GraderError
from grader.files import stamp
from grader.services.actor import Actor
from grader.services.assignment import history_of
from grader.services.kept_open import OpenAssignment, ensure_results, kept_open, marked_at
from grader.services.online.classroom import classroom
from grader.services.results_folder import write_results

PAUSE_SECONDS = 3.0
_RETRY_SECONDS = 30.0  # as when a table is open in Excel
_LOOK_SECONDS = 0.25
_log = logging.getLogger("grader")


class _Overtaken(Exception):
    """The folder has changed, so the files being made are out of date already."""


@contextmanager
def _unless_overtaken(opened: OpenAssignment) -> Iterator[None]:
    with opened.folder.locked(sweeps=False):
        if opened.has_changed():
            raise _Overtaken
        yield


def _note_the_marks(opened: OpenAssignment) -> None:
    """What a student does is logged before it is marked. The next person to act must not be told that they did it."""
    log = opened.book.log
    if opened.book.changes and (log.appeals or any(intake.receipt for _, intake in log.intakes)):
        with _unless_overtaken(opened):
            opened.assignment.append(opened.assignment.event(Actor(""), history_of(opened.book)))


def write_between_changes(root: Path, reader: language.Reader) -> bool:
    """False if it had to give way."""
    opened = kept_open(root)
    with language.speaking_to(reader), suppress(_Overtaken):
        opened.refresh()
        _note_the_marks(opened)
        book = opened.refresh()
        if not opened.has_current_results:
            turn = partial(_unless_overtaken, opened)
            for notice in write_results(opened.folder, book, opened.assignment.source_of(book), turn):
                _log.warning(notice)
        return True
    return False


class _Watcher:
    def __init__(self, course: CourseFolder, *, has_a_class: bool) -> None:
        self._course, self._reader, self._has_a_class = course, language.reader(), has_a_class
        self._logs: dict[Path, tuple[object, float]] = {}  # each one's stamp, and when that was first seen
        self._worker = parallel.new_workers(1, give_way=True)  # it starts when it is first needed
        self._ended = Event()
        self._thread = Thread(target=self._watch, daemon=True)
        self._thread.start()

    def marked(self) -> dict[Path, float]:
        """The assignments in which marks were given, each with the time of the last."""
        with suppress(OSError):  # the course's page says what is wrong
            roots = self._course.assignments().values()
            return {root: marked_at[root] for root in roots if root in marked_at}
        return {}

    def _handed_in(self) -> dict[Path, float]:
        """The assignments that are online, each with the time at which its log last changed."""
        with suppress(OSError):
            for offer in classroom(self._course).offers.values() if self._has_a_class else ():
                now, root = stamp(offer.folder.log), offer.folder.root
                if offer.settings.online and now and now != self._logs.get(root, (None,))[0]:
                    self._logs[root] = now, time.monotonic()
        return {root: seen_at for root, (_, seen_at) in self._logs.items()}

    def _write(self, root: Path) -> bool:
        try:
            return self._worker.submit(write_between_changes, root, self._reader).result()
        except BrokenExecutor:
            self._worker = parallel.new_workers(1, give_way=True)
        except (GraderError, OSError) as error:
            _log.warning(error)
        except Exception:
            _log.exception("The results could not be written.")
        except KeyboardInterrupt:  # Ctrl+C reaches the worker too
            pass
        self._ended.wait(_RETRY_SECONDS)
        return False

    def _watch(self) -> None:
        written: dict[Path, float] = {}
        while not self._ended.wait(_LOOK_SECONDS):
            for root, changed_at in (self.marked() | self._handed_in()).items():
                is_due = written.get(root) != changed_at and time.monotonic() - changed_at >= PAUSE_SECONDS
                if is_due and self._write(root):
                    written[root] = changed_at

    def end(self) -> None:
        self._ended.set()
        self._thread.join()
        self._worker.shutdown()


@contextmanager
def results_kept_current(course: CourseFolder, actor: Actor, *, has_a_class: bool = False) -> Iterator[None]:
    """At the end, whatever is still behind a person's marks is written at once."""
    watcher = _Watcher(course, has_a_class=has_a_class)
    try:
        yield
    finally:
        watcher.end()
        for root in watcher.marked():
            try:
                ensure_results(root, actor)
            except GraderError as error:
                _log.warning(error)
