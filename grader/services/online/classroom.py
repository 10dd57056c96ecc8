"""The course as its students meet it. It is kept in memory, and read again only where a file has changed."""

import logging
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from grader.course import log_files
from grader.course.cache import Cache
from grader.course.course_folder import CourseFolder
from grader.course.course_settings import CourseSettings, load_course_settings
from grader.course.dating import Deadlines
from grader.course.folder import Folder
from grader.course.issued import Issued, load_issued
from grader.course.log import Log
from grader.course.online.class_list import ClassList, Member
from grader.course.online.window import Windows
from grader.course.publication import Publication
from grader.course.settings import Settings, load_settings
from grader.course.students import Student
from grader.errors import GraderError
from grader.files import stamp

_log = logging.getLogger("grader")


class Offer:
    """An assignment that has been issued. Students see it only if `settings.online`."""

    def __init__(self, name: str, folder: Folder, follower: log_files.Follower) -> None:
        self.name, self.folder, self.follower = name, folder, follower
        self.settings: Settings = load_settings(folder)
        self.issued: Issued = load_issued(folder).retitled(self.settings.title)
        self.typeset: dict[str, dict[str, Any]] = {}  # by student, the sheets that have been asked for
        self._times = Cache(None)
        self._standing = self._with(follower.log())  # which raises if an extension names nobody

    def _with(self, log: Log) -> Windows:
        return Windows(self.issued, self.settings, log, Deadlines(self.issued, self.settings, log, self._times))

    def standing(self) -> Windows:
        """With the log as it is now."""
        log, known = self.follower.log(), self._standing
        if known.log is not log:
            known = self._standing = self._with(log)
        return known

    def is_published_to(self, student: Student) -> bool:
        """Their marks, feedback and solutions: once released, and once they can no longer hand in."""
        standing = self.standing()
        return Publication(self.issued, self.settings, standing.log, standing.deadlines).reaches(student)


@dataclass(frozen=True)
class Classroom:
    course: CourseFolder
    settings: CourseSettings
    offers: dict[str, Offer]  # by name
    members: ClassList
    unreadable: tuple[str, ...] = ()  # the issued assignments that have not been read, because of a fault

    def sheets_of(self, member: Member) -> list[tuple[Offer, Student]]:
        """Those that are online."""
        return [(self.offers[name], own) for name, own in member.sheets.items() if self.offers[name].settings.online]


class _Watched:
    """A file that comes to have a fault counts as it last stood, so that a typing slip shuts nobody out."""

    def __init__(self, root: Path) -> None:
        self._course = CourseFolder(root)
        self._turn = Lock()
        self._room = Classroom(self._course, CourseSettings(), {}, ClassList({}))
        self._stamps: dict[str, object] = {}

    def _watched_files(self) -> dict[str, object]:
        """The stamps of course.yaml, and of the two files that make each folder an issued assignment."""
        found: dict[str, object] = {"": stamp(self._course.settings)}
        with os.scandir(self._course.root) as entries:
            places = [str(self._course.root), *(entry.path for entry in entries if entry.is_dir())]
        for place in places:
            found[place] = stamp(f"{place}{os.sep}issued.json"), stamp(f"{place}{os.sep}assignment.yaml")
        return found

    def _settings(self) -> CourseSettings:
        try:
            return load_course_settings(self._course)
        except GraderError as error:
            _log.warning(error)
            return self._room.settings

    def _offer(self, name: str, root: Path, stamps: dict[str, object]) -> Offer | None:
        known = self._room.offers.get(name)
        if known and stamps.get(str(root)) == self._stamps.get(str(root)):
            return known
        try:
            return Offer(
                name, Folder(root), known.follower if known else log_files.Follower(Folder(root), skips_damage=True)
            )
        except GraderError as error:
            _log.warning(error)
            return known

    def now(self) -> Classroom:
        if (stamps := self._watched_files()) == self._stamps:
            return self._room
        with self._turn:
            if stamps != self._stamps:
                issued = {
                    name: root for name, root in self._course.assignments().items() if Folder(root).issued.exists()
                }
                offers = {name: offer for name, root in issued.items() if (offer := self._offer(name, root, stamps))}
                members = ClassList({name: offer.issued for name, offer in offers.items()})
                unreadable = tuple(name for name in issued if name not in offers)
                self._room = Classroom(self._course, self._settings(), offers, members, unreadable)
                self._stamps = stamps
            return self._room


_watched = cache(_Watched)


def classroom(course: CourseFolder) -> Classroom:
    """It is shared between threads, so do not change it."""
    return _watched(course.root).now()
