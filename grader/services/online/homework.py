"""One student's homework online: whether it is open, their draft, and what they have handed in."""

from collections.abc import Mapping
from datetime import UTC, datetime

from grader.course.course_folder import CourseFolder
from grader.course.online.drafts import Draft, Drafts, Edit
from grader.course.online.hand_ins import OnlineHandIn, is_handed_in
from grader.course.online.window import Window
from grader.course.students import Student
from grader.expr.limits import MAX_PROOF_LENGTH
from grader.language import tr
from grader.services.online.classroom import Offer
from grader.services.online.refusal import Refusal

MOST_CHARACTERS = MAX_PROOF_LENGTH  # of one answer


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

    @property
    def penalty(self) -> float:
        return self._standing.penalty(self.student.id, self.now)

    @property
    def window(self) -> Window:
        return self._standing.of(self.student.id, self.now)

    @property
    def takes_typing(self) -> bool:
        """What a lost connection kept back is taken after the deadline too, for the instructor to see."""
        return self.window is not Window.CLOSED or bool(self.deadline and not self._standing.was_released)

    @property
    def has_a_reply(self) -> bool:
        """To a question about a mark."""
        return any(student == self.student.id for student, _ in self._standing.log.replies)

    def is_handed_in(self, draft: Draft) -> bool:
        return is_handed_in(draft, self.hand_ins)

    def refuse_if_closed(self) -> None:
        if self.window is Window.CLOSED:
            raise Refusal(tr("This homework is closed, so nothing more can be handed in."))

    def refuse_unless_its_sheet(self, code: str) -> None:
        if code != self.sheet:
            raise Refusal(tr("This homework has been issued again with other numbers. Reload the page."))

    def save(self, edits: Mapping[str, Edit]) -> Draft:
        """Returns the draft as it then stands, in which the page can see whether each edit was taken."""
        if edits.keys() - self.offer.issued.items.keys():
            raise Refusal(tr("This page is out of date. Reload it, and try again."))
        too_long = [label for label, edit in edits.items() if len(edit.text) > MOST_CHARACTERS]
        if edits and self.takes_typing:
            fitting = {label: edit for label, edit in edits.items() if label not in too_long}
            self.drafts.save(fitting, self.now, is_late=self.window is not Window.OPEN)
        if too_long:
            sentence = tr(
                "Your answer to {item} is over the limit of {most} characters, so it cannot be saved. Shorten it.",
                item=too_long[0],
                most=MOST_CHARACTERS,
            )
            raise Refusal(sentence)
        return self.drafts.current()
