"""One student's homework online: whether it is open, their draft, and what they have handed in."""

from collections.abc import Mapping
from datetime import UTC, datetime
from enum import StrEnum

from grader.course.course_folder import CourseFolder
from grader.course.dating import When
from grader.course.online.drafts import Draft, Drafts, Edit
from grader.course.online.hand_ins import OnlineHandIn
from grader.course.students import Student
from grader.language import tr
from grader.lms.upload import folder_for
from grader.services.online.classroom import Offer
from grader.services.online.refusal import Refusal

MOST_CHARACTERS = 12_000  # of one answer; the marker reads no longer proof


class Window(StrEnum):
    OPEN = "open"
    LATE = "late"  # there is a late penalty, and nothing of theirs is in: they may hand in once
    CLOSED = "closed"


class Homework:
    """As of one moment, which is also the time of anything that is handed in."""

    def __init__(self, course: CourseFolder, offer: Offer, student: Student, now: datetime | None = None) -> None:
        self.course, self.offer, self.student, self.now = course, offer, student, now or datetime.now(UTC)
        self.drafts = Drafts(course, offer.issued, student)
        self._standing = offer.standing()

    def refreshed(self) -> "Homework":
        """At the same moment, but with whatever the log has gained."""
        return Homework(self.course, self.offer, self.student, self.now)

    @property
    def sheet(self) -> str:
        return self.drafts.sheet

    @property
    def deadline(self) -> datetime | None:
        return self._standing.deadlines.of(self.student.id)

    @property
    def hand_ins(self) -> list[OnlineHandIn]:
        return self._standing.hand_ins.get(self.student.id, [])

    def penalty_at(self, moment: datetime) -> float:
        days = self._standing.deadlines.days_late(self.student.id, When(moment))
        return float(self.offer.settings.late_penalty.after(days or 0))

    @property
    def window(self) -> Window:
        is_released = self._standing.log.released
        if self.deadline is None:
            return Window.CLOSED if is_released else Window.OPEN
        if self.now <= self.deadline:
            return Window.OPEN
        takes_late_work = 0 < self.penalty_at(self.now) < 1 and not (is_released or self.hand_ins)
        return Window.LATE if takes_late_work else Window.CLOSED

    def is_handed_in(self, draft: Draft) -> bool:
        """Whether the latest hand-in is this very draft."""
        if not self.hand_ins:
            return False
        latest = self.hand_ins[-1]
        folders = {path.rpartition("/")[0] for path in latest.files}
        return latest.answers == draft.written and folders == {folder_for(file.digest) for file in draft.files}

    def refuse_if_closed(self) -> None:
        if self.window is Window.CLOSED:
            raise Refusal(tr("This homework is closed, so nothing more can be saved or handed in."))

    def refuse_unless_its_sheet(self, code: str) -> None:
        if code != self.sheet:
            raise Refusal(tr("This homework has been issued again with other numbers. Reload the page."))

    def save(self, edits: Mapping[str, Edit]) -> Draft:
        """Returns the draft as it then stands, in which the page can see whether each edit was taken."""
        if edits.keys() - self.offer.issued.items.keys():
            raise Refusal(tr("This page is out of date. Reload it, and try again."))
        too_long = [label for label, edit in edits.items() if len(edit.text) > MOST_CHARACTERS]
        if edits and self.window is not Window.CLOSED:
            self.drafts.save({label: edit for label, edit in edits.items() if label not in too_long})
        if too_long:
            sentence = tr(
                "Your answer to {item} is over the limit of {most} characters, so it cannot be saved. Shorten it.",
                item=too_long[0],
                most=MOST_CHARACTERS,
            )
            raise Refusal(sentence)
        return self.drafts.current()
