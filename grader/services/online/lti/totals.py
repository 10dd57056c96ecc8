"""Each student's total and comment, or why there is none to send. A worker process works them out."""

from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

from grader.course.course_folder import CourseFolder
from grader.course.gradebook import Gradebook, Record
from grader.lms.lti.client import Score
from grader.render.feedback_text import lines_for_student
from grader.services.kept_open import current_book
from grader.services.online.classroom import classroom

MOST_COMMENT_CHARACTERS = 20_000


class Why(StrEnum):
    """There is no grade to send."""

    NOT_RELEASED = "not released"
    STILL_OPEN = "still open"
    IN_REVIEW = "in review"
    HELD_WORK = "held work"
    DRAFT = "draft"
    HALF_ENTERED = "half entered"
    NO_WORK = "no work"
    EXCUSED = "excused"
    NO_POINTS = "no points"
    NO_ACCOUNT = "no account"
    NO_COLUMN = "no column"
    WORKING = "working"  # the totals are being worked out


@dataclass(frozen=True)
class Total:
    score: Score | None = None  # one with no points takes an earlier grade away; None leaves it
    why: Why | None = None


@dataclass(frozen=True)
class Totals:
    by_student: dict[str, Total]  # by their id in this assignment
    good_until: datetime | None = None  # the next deadline

    @property
    def is_current(self) -> bool:
        return self.good_until is None or datetime.now(UTC) < self.good_until


def _comment(book: Gradebook, record: Record) -> str:
    text = "\n".join(lines_for_student(book, record))
    return text if len(text) <= MOST_COMMENT_CHARACTERS else f"{text[: MOST_COMMENT_CHARACTERS - 1]}…"


def _total(book: Gradebook, record: Record, missing_is_zero: bool) -> Total:
    if record.pending:
        return Total(why=Why.IN_REVIEW)
    if book.may_have_held_work(record) or book.may_have_nameless_work(record):
        return Total(why=Why.HELD_WORK)
    if book.has_a_draft_to_settle(record):
        return Total(why=Why.DRAFT)
    if book.is_unfinished(record):
        return Total(why=Why.HALF_ENTERED if book.yet_to_enter(record) else Why.IN_REVIEW)
    out_of = float(record.out_of)
    if record.excused:
        return Total(Score(None, out_of or 1, _comment(book, record)), Why.EXCUSED)
    if record.missing and not (missing_is_zero and book.has_work):
        return Total(Score(None, out_of or 1), Why.NO_WORK)
    if not out_of:
        return Total(Score(None, 1), Why.NO_POINTS)
    return Total(Score(float(round(record.total, 4)), out_of, _comment(book, record)))


def work_out(course: CourseFolder, name: str, missing_is_zero: bool) -> Totals:
    offer, began = classroom(course).offers[name], datetime.now(UTC)
    students, standing = offer.issued.enrolled, offer.standing()
    deadlines = (standing.deadlines.of(student.id) for student in students)
    good_until = min((moment for moment in deadlines if moment and moment > began), default=None)
    found = {one.id: Total(why=Why.STILL_OPEN if standing.log.released else Why.NOT_RELEASED) for one in students}
    if published := {student.id for student in students if offer.is_published_to(student)}:
        book = current_book(offer.folder.root)
        records = (record for record in book.records if record.student.id in published)
        found |= {record.student.id: _total(book, record, missing_is_zero) for record in records}
    return Totals(found, good_until)
