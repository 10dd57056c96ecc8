"""One student's marks, worked out in a worker. It keeps the assignment loaded, and never marks anyone else."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from grader.course import adding_up, log_files
from grader.course.cache import Cache
from grader.course.concerned import students_concerned
from grader.course.folder import Folder
from grader.course.gradebook import Gradebook
from grader.course.issued import load_issued
from grader.course.log import Log
from grader.course.settings import Settings
from grader.files import stamp
from grader.render.statement import wordings

_MOST_KEPT = 3  # assignments, in each worker


class _Loaded:
    def __init__(self, root: Path, _stamp_of_issued: object) -> None:
        self._folder = Folder(root)
        self._issued = load_issued(self._folder)
        self._follower = log_files.Follower(self._folder)
        self._log: Log | None = None
        self._last: Gradebook | None = None  # of whoever asked last. It has what the whole class handed in

    def _whole_log(self) -> Log:
        log = self._follower.log()
        if log is not self._log and log_files.missing_from(self._folder, log):
            log = log_files.load_log(self._folder)  # which refuses, unless an event was only just being added
        self._log = log
        return log

    def _has_the_same_work(self, last: Gradebook, log: Log, settings: Settings) -> bool:
        if settings != last.settings or not log.by_name.keys() >= last.log.by_name.keys():
            return False
        new = (log.by_name[name] for name in log.by_name.keys() - last.log.by_name.keys())
        return students_concerned(last, log, [change for event in new for change in event.changes]) is not None

    def book_of(self, student: str, settings: Settings) -> Gradebook:
        log, last = self._whole_log(), self._last
        if last and self._has_the_same_work(last, log, settings):
            issued, cache, work = last.issued, last.cache, last.handed_in
        else:
            issued, cache, work = self._issued.retitled(settings.title), Cache(self._folder.cache), None
        students = [issued.directory[student]]
        self._last = adding_up.build(issued, settings, log, wordings, cache, students, work, root=self._folder.root)
        return self._last


_loaded = lru_cache(maxsize=_MOST_KEPT)(_Loaded)


@dataclass(frozen=True)
class Whose:
    """What a worker is sent."""

    root: Path
    settings: Settings  # as the server last read them without a fault
    student: str

    def book(self) -> Gradebook:
        """With one record."""
        return _loaded(self.root, stamp(Folder(self.root).issued)).book_of(self.student, self.settings)
