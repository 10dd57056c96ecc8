"""For the instructor: how an assignment's online work stands, and settling a draft that was never handed in."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.course.course_folder import name_of
from grader.course.folder import Folder
from grader.course.log_files import Follower
from grader.course.online.unsent import Unsent, courses_with_drafts, unsent_draft
from grader.course.online.window import Windows
from grader.errors import GraderError
from grader.language import tr
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.marked import Marked
from grader.services.online.classroom import Offer, classroom
from grader.services.online.handing_in import intake_of
from grader.services.online.homework import Homework


@dataclass(frozen=True)
class OnlineWork:
    offer: Offer
    windows: Windows
    unsent: list[Unsent]

    @property
    def left_behind(self) -> list[Unsent]:
        return [one for one in self.unsent if one.awaits_the_instructor]

    @property
    def plainly_forgotten(self) -> list[Unsent]:
        """Typed in time by a student with no other work, so that accepting it replaces nothing."""
        with_work = self.windows.hand_ins.keys() | self.windows.with_other_work
        return [one for one in self.left_behind if not one.is_late and one.student.id not in with_work]

    def of(self, students: Sequence[str]) -> list[Unsent]:
        every = {one.student.id: one for one in self.unsent}
        ids = list(dict.fromkeys(self.offer.issued.directory[key].id for key in students))
        if lacking := [student for student in ids if student not in every]:
            raise GraderError(tr("{student} has no draft that is not handed in.", student=lacking[0]))
        return [every[student] for student in ids]


def online_work(root: Path) -> OnlineWork:
    """It takes the assignment from the server's memory, where that has it."""
    folder, courses = Folder(root.resolve()), courses_with_drafts(root)
    known = (offer for course in courses for offer in classroom(course).offers.values())
    offer = next((offer for offer in known if offer.folder.root == folder.root), None)
    offer = offer or Offer(name_of(folder.root), folder, Follower(folder))
    windows = offer.standing()
    drafts = (unsent_draft(courses, windows, student) for student in offer.issued.enrolled)
    return OnlineWork(offer, windows, list(filter(None, drafts)))


def left_behind(root: Path) -> list[Unsent]:
    return online_work(root).left_behind if courses_with_drafts(root) else []


def accept(
    root: Path, actor: Actor, students: Sequence[str], *, with_late_typing: bool = False, dry_run: bool = False
) -> Marked:
    """Each draft counts as handed in when it was last saved. It is taken as it stood at the deadline, if it can be."""
    with Assignment.locked(root) as assignment:
        work, intakes = online_work(root), []
        chosen = work.of(students)
        for unsent in chosen:
            draft = unsent.draft if with_late_typing or not unsent.in_time else unsent.in_time
            homework = Homework(unsent.drafts.course, work.offer, unsent.student, draft.saved)
            intakes.append(intake_of(homework, draft, store=not dry_run))
        event = assignment.event(actor, intakes)
        book = assignment.book(event)
        if dry_run:
            return Marked.of(assignment.folder, book)
        marked = assignment.record(event, book)
    for unsent in (one for one in chosen if one.is_late and one.in_time and not with_late_typing):
        unsent.drafts.decline(unsent.draft)
    marked.notices += filter(None, (book.handed_in.on_late_answers.get(one.student.id) for one in chosen))
    return marked


def decline(root: Path, students: Sequence[str]) -> None:
    """Their grades then go out without these drafts, which can still be accepted."""
    for unsent in online_work(root).of(students):
        unsent.drafts.decline(unsent.draft)
