"""Everyone's marks, and whose total is final. `adding_up` makes it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from grader.bank.instance import Instance
from grader.course.appeals import Appealed
from grader.course.cache import Cache
from grader.course.course_folder import CourseFolder
from grader.course.dating import Deadlines
from grader.course.events import WAITING
from grader.course.handed_in import Entry, HandedIn
from grader.course.issued import Issued, Item
from grader.course.log import Decided, Log
from grader.course.online.unsent import courses_with_drafts, unsent_draft
from grader.course.online.window import Window, Windows
from grader.course.settings import Settings
from grader.course.students import Student
from grader.course.typed_in import TypedEntry
from grader.marking.verdict import Verdict, status_of


def points_text(points: Fraction | None) -> str:
    return "" if points is None else f"{float(round(points, 4)):.12g}"


@dataclass(frozen=True)
class Mark:
    item: Item
    variant: str
    entry: Entry | None
    verdict: Verdict  # the marker's own
    points: Fraction | None  # None while it waits for a person
    out_of: Fraction
    decided: Decided | None = None
    penalty: Fraction = Fraction(0)
    voided: str = ""
    has_a_late_rival: bool = False  # another answer came after the deadline, and does not count
    likeness: str = ""  # from `equal_answers`, for an answer that needs a person or has had one
    appeal: Appealed | None = None
    points_in_question: Fraction | None = None  # what `points` would be, but for a question that has no reply

    @property
    def is_questioned(self) -> bool:
        return self.appeal is not None and self.appeal.reply is None and not self.voided

    @property
    def standing(self) -> Mark:
        """With the points that it keeps, unless a person changes them."""
        if self.points_in_question is None:
            return self
        return replace(self, points=self.points_in_question, points_in_question=None)

    @property
    def share(self) -> Fraction | None:
        """Of the item's points, before any late penalty. None if neither the marker nor a person has given one."""
        if self.decided:
            return self.decided.decision.share
        return self.verdict.score

    @property
    def is_overridden(self) -> bool:
        return self.decided is not None and self.decided.decision.final

    @property
    def answer(self) -> str:
        return self.entry.answer.text if self.entry else ""

    @property
    def path(self) -> str:
        """Of the file or files that a person must open, if there are any."""
        return self.entry.answer.path if self.entry else ""

    @property
    def typed_in(self) -> TypedEntry | None:
        """If a person typed in the answer."""
        return self.entry if isinstance(self.entry, TypedEntry) else None

    @property
    def files(self) -> list[str]:
        return [path for path in self.path.split("; ") if path.startswith("submissions/")]

    @property
    def status(self) -> str:
        if self.voided:
            return "void"
        if self.points_in_question is not None:
            return "review"
        if self.decided:
            return status_of(self.decided.decision.share)
        return self.verdict.status

    @property
    def state(self) -> str:
        """As the log keeps it; empty for nothing written and nothing given."""
        return WAITING if self.points is None else "" if self.status == "blank" else points_text(self.points)


@dataclass(frozen=True)
class Record:
    student: Student
    marks: dict[str, Mark]
    excused: bool = False
    handed_in: bool = False
    sees_solutions: bool = False
    files: list[str] = field(default_factory=list)  # every document and photo, newest first
    unseen: list[str] = field(default_factory=list)  # those that came after answers which stand, until a person looks

    @property
    def total(self) -> Fraction:
        return sum((mark.points or Fraction(0) for mark in self.marks.values()), Fraction(0))

    @property
    def out_of(self) -> Fraction:
        return sum((mark.out_of for mark in self.marks.values()), Fraction(0))

    @property
    def pending(self) -> int:
        """The answers that wait for a person, and one more for a later file."""
        return 0 if self.excused else sum(mark.points is None for mark in self.marks.values()) + bool(self.unseen)

    @property
    def missing(self) -> bool:
        return not (self.handed_in or self.excused or any(mark.decided for mark in self.marks.values()))


@dataclass(frozen=True)
class Gradebook:
    issued: Issued
    log: Log
    records: list[Record]
    handed_in: HandedIn
    cache: Cache
    settings: Settings
    root: Path  # of the assignment, by which its online drafts are found

    @cached_property
    def deadlines(self) -> Deadlines:
        return Deadlines(self.issued, self.settings, self.log, self.cache)

    @cached_property
    def has_work(self) -> bool:
        """Of anyone. Until then, work that is missing has only not been taken in yet.

        Work that students handed in online shows nothing of the kind, until the instructor releases the solutions.
        """
        with_work = {record.student.id for record in self.records if not (record.missing or record.excused)}
        if self.windows.hand_ins and not self.windows.was_released:
            with_work &= self.windows.with_other_work
        return bool(with_work)

    @cached_property
    def windows(self) -> Windows:
        return Windows(self.issued, self.settings, self.log, self.deadlines)

    @cached_property
    def _courses_with_drafts(self) -> list[CourseFolder]:
        return courses_with_drafts(self.root)

    def may_hand_in_online(self, record: Record) -> bool:
        return not record.excused and self.windows.of(record.student.id, datetime.now(UTC)) is not Window.CLOSED

    def has_a_draft_to_settle(self, record: Record) -> bool:
        unsent = None if record.excused else unsent_draft(self._courses_with_drafts, self.windows, record.student)
        return bool(unsent and unsent.awaits_the_instructor)

    @cached_property
    def _has_files(self) -> bool:
        return any(not intake.receipt for _, intake in self.log.intakes)

    def may_have_held_work(self, record: Record) -> bool:
        """Then their total is not final."""
        return not record.excused and any(record.student.id in held.students for held in self.handed_in.held)

    def may_have_nameless_work(self, record: Record) -> bool:
        """They have nothing in, and something is held that names nobody."""
        return record.missing and not record.excused and any(not held.students for held in self.handed_in.held)

    def yet_to_enter(self, record: Record) -> list[str]:
        """For work on paper alone: the items with no mark, once some of this student's have one."""
        if self._has_files or record.student.id in self.windows.hand_ins or record.missing or record.excused:
            return []
        to_mark = (mark for mark in record.marks.values() if mark.out_of and not mark.voided)
        return [mark.item.label for mark in to_mark if not (mark.entry or mark.decided)]

    def is_unfinished(self, record: Record) -> bool:
        """Then their total goes to nobody."""
        needs_a_person = record.pending or self.may_have_held_work(record) or self.yet_to_enter(record)
        return bool(needs_a_person) or self.may_hand_in_online(record) or self.has_a_draft_to_settle(record)

    def instance(self, mark: Mark) -> Instance:
        return self.issued.questions[mark.item.question].instance(mark.variant)

    def key(self, mark: Mark) -> str:
        return self.issued.questions[mark.item.question].variants[mark.variant].keys[mark.item.place]

    @cached_property
    def changes(self) -> dict[str, dict[str, str]]:
        """The marks that differ from those that the last run left."""
        found = {
            record.student.id: {
                label: mark.state
                for label, mark in record.marks.items()
                if mark.state != self.log.marks.get((record.student.id, label), "")
            }
            for record in self.records
        }
        return {student: own for student, own in found.items() if own}


def under_current_ids(issued: Issued, log: Log) -> Log:
    current = {student.id for student in issued.students}
    return log.renamed({old: student.id for student in issued.students for old in student.former if old not in current})
