"""When each piece of work was handed in, and how late that is."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from grader.course.cache import Cache, key_of
from grader.course.events import Intake
from grader.course.issued import Issued
from grader.course.log import Log
from grader.course.owners import Owned
from grader.course.settings import Settings
from grader.course.times import Written, parse, read_times
from grader.course.worksheets import Worksheets
from grader.errors import at
from grader.language import remedy, tr


@dataclass(frozen=True)
class When:
    moment: datetime | None = None
    is_recorded: bool = False  # by an LMS or a form, and not given on the command line
    unreadable: str = ""  # a recorded time, as it was written
    flagged_late: bool | None = None  # where the LMS says which, without a time

    @property
    def is_blank(self) -> bool:
        return self == When()


def _cached_parse(cache: Cache, text: str) -> Written | None:
    return cache.remembered(key_of("time", text), partial(parse, text))


class Deadlines:
    """Each student's is the latest of the class's, an extension in the settings, and one granted in Moodle."""

    def __init__(self, issued: Issued, settings: Settings, log: Log, cache: Cache) -> None:
        self.usual = settings.deadline
        self.notices: list[str] = []
        self._extended: dict[str, datetime] = {}
        with at("assignment.yaml: extensions"):
            for key, moment in settings.extended.items():
                self._extend(issued.directory[key].id, moment)
        for participant in Worksheets(log).latest if self.usual else ():
            if participant.extension and (student := issued.directory.find(*participant.claims)):
                self._grant(student.id, participant.extension, cache)

    def _extend(self, student: str, moment: datetime) -> None:
        if moment > (self.of(student) or moment):
            self._extended[student] = moment

    def _grant(self, student: str, written: str, cache: Cache) -> None:
        (moment,) = read_times([written], self.usual, partial(_cached_parse, cache)).moments
        if moment:
            self._extend(student, moment.replace(second=59))
        elif student not in self._extended:
            self.notices.append(
                remedy(
                    command=tr(
                        "{student}: cannot read Moodle's extension, '{written}'. Add it to assignment.yaml.",
                        student=student,
                        written=written,
                    ),
                    page=tr(
                        "{student}: cannot read Moodle's extension, '{written}'. "
                        "Give it on their page, under Students.",
                        student=student,
                        written=written,
                    ),
                )
            )

    def of(self, student: str) -> datetime | None:
        return self._extended.get(student, self.usual)

    def is_open(self, student: str, now: datetime) -> bool:
        return now < (self.of(student) or now)

    def days_late(self, student: str, when: When) -> int | None:
        """None if that cannot be known."""
        due = self.of(student)
        if due is None:
            return 0
        if when.moment:
            return max(math.ceil((when.moment - due) / timedelta(days=1)), 0)
        return None if when.unreadable else int(bool(when.flagged_late) and student not in self._extended)


class Calendar:
    """Reads the times of each file together, since they share an order of day and month."""

    def __init__(self, due: datetime | None, worksheets: Worksheets, cache: Cache) -> None:
        self._due, self._worksheets, self._cache = due, worksheets, cache
        self._moments: dict[str, dict[str, datetime | None]] = {}  # by a file's digest, then by what it wrote
        self.notices: list[str] = []

    def _read(self, text: str, file: Intake) -> datetime | None:
        if text not in self._moments.get(file.digest, {}):
            texts = [*(work.time for work in file.works), *(one.time for one in file.participants.values())]
            times = read_times(texts, self._due, partial(_cached_parse, self._cache))
            self._moments[file.digest] = dict(zip(texts, times.moments, strict=True))
            if times.is_guessed:
                written, moment = next(pair for pair in self._moments[file.digest].items() if pair[1])
                self.notices.append(
                    tr(
                        "{name}: its dates could have the day or the month first. '{written}' was read as "
                        "{moment:%Y-%m-%d}. If that is wrong, withdraw the file and "
                        "write its dates with the year first.",
                        name=file.name,
                        written=written,
                        moment=moment,
                    )
                )
        return self._moments[file.digest][text]

    def when(self, owned: Owned) -> When:
        """The first time that the work was given. A time on the command line stands in where none is recorded."""
        intake, work = owned.intake, owned.work
        if intake.receipt:
            return When(datetime.fromisoformat(work.time), is_recorded=True)
        given = datetime.fromisoformat(intake.submitted) if intake.submitted else None
        written, file = work.time, intake
        listing = self._worksheets.dating(owned.run, work.account)
        if not written and listing and not (given and listing.run > owned.run):
            written, file = listing.participant.time, listing.worksheet
        if intake.overrules:
            return When(given)
        if written and (moment := self._read(written, file)):
            return When(moment, is_recorded=True)
        if given and work.late is not False:
            return When(given, flagged_late=work.late)
        return When(unreadable=written, flagged_late=work.late)
