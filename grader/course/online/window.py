"""Whether a student can still hand in online."""

from datetime import datetime
from enum import StrEnum
from functools import cached_property

from grader.course.dating import Deadlines, When
from grader.course.events import Decision, Release, Transcription
from grader.course.issued import Issued
from grader.course.log import Log
from grader.course.online.hand_ins import online_hand_ins
from grader.course.owners import Owners
from grader.course.settings import Settings
from grader.course.worksheets import Worksheets


class Window(StrEnum):
    OPEN = "open"
    LATE = "late"  # there is a late penalty, and nothing of theirs is in: they may hand in once
    CLOSED = "closed"


class Windows:
    def __init__(self, issued: Issued, settings: Settings, log: Log, deadlines: Deadlines) -> None:
        self.issued, self.settings, self.log, self.deadlines = issued, settings, log, deadlines
        self.hand_ins = online_hand_ins(issued, log)
        # Withholding the solutions again does not make anyone forget them.
        self.was_released = any(release.released for release in log.changes(Release))

    @cached_property
    def with_other_work(self) -> set[str]:
        """The students who have work in a file or on paper."""
        owned = Owners(self.issued, self.log, Worksheets(self.log)).owned
        given = [made.change.student for made in self.log.standing(Decision)]
        typed_in = [made.change.student for made in self.log.standing(Transcription)]
        marked = set(self.issued.directory.ids_of({*given, *typed_in}))
        return {one.student.id for one in owned if not one.intake.receipt} | (marked - self.hand_ins.keys())

    def penalty(self, student: str, moment: datetime) -> float:
        return float(self.settings.late_penalty.after(self.deadlines.days_late(student, When(moment)) or 0))

    def of(self, student: str, now: datetime) -> Window:
        """Only a deadline that is still to come opens an exam on paper, or homework whose solutions have been out."""
        deadline = self.deadlines.of(student)
        if self.settings.online and deadline and now <= deadline:
            return Window.OPEN
        if not self.settings.online or self.was_released or self.issued.on_paper:
            return Window.CLOSED
        if deadline is None:
            return Window.OPEN
        is_worth_marks = 0 < self.penalty(student, now) < 1
        takes_late_work = is_worth_marks and student not in self.hand_ins and student not in self.with_other_work
        return Window.LATE if takes_late_work else Window.CLOSED
