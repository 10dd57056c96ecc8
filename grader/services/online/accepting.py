"""For the instructor: how each student's online work stands, and accepting a draft that was never handed in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.course.course_folder import CourseFolder, name_of
from grader.course.folder import Folder
from grader.course.log_files import Follower
from grader.course.online.drafts import Draft
from grader.errors import GraderError
from grader.language import tr
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.marked import Marked
from grader.services.online.classroom import Offer, classroom
from grader.services.online.handing_in import intake_of
from grader.services.online.homework import Homework, Window


@dataclass(frozen=True)
class OnlineWork:
    homework: Homework
    draft: Draft

    @cached_property
    def is_unsent(self) -> bool:
        """It was never handed in, or has been changed since."""
        return not (self.draft.is_empty or self.homework.is_handed_in(self.draft))

    @property
    def was_left_behind(self) -> bool:
        return self.is_unsent and self.homework.window is not Window.OPEN


def _courses_with_drafts(root: Path) -> list[CourseFolder]:
    """Drafts are kept in the folder that was served: the assignment's own, or the one around it."""
    own = root.resolve()
    return [course for course in map(CourseFolder, (own, own.parent)) if course.database.is_file()]


def _offer_at(root: Path) -> Offer:
    """The server's, if it has one that is sound. Otherwise loading it says what is wrong."""
    folder, courses = Folder(root.resolve()), _courses_with_drafts(root)
    known = (offer for course in courses for offer in classroom(course).offers.values())
    own = next((offer for offer in known if offer.folder.root == folder.root), None)
    return own or Offer(name_of(folder.root), folder, Follower(folder))


def _latest(works: list[OnlineWork]) -> OnlineWork:
    return max(works, key=lambda work: work.draft.saved.timestamp() if work.draft.saved else 0)


def online_work(root: Path) -> list[OnlineWork]:
    """Of everyone on the roster."""
    offer, courses = _offer_at(root), _courses_with_drafts(root) or [CourseFolder(root)]
    homeworks = ([Homework(course, offer, student) for course in courses] for student in offer.issued.enrolled)
    return [_latest([OnlineWork(one, one.drafts.current()) for one in own]) for own in homeworks]


def left_behind(root: Path) -> list[OnlineWork]:
    """The drafts whose students can no longer hand them in on time."""
    return [work for work in online_work(root) if work.was_left_behind] if _courses_with_drafts(root) else []


def accept(root: Path, actor: Actor, students: Sequence[str], *, dry_run: bool = False) -> Marked:
    """Each draft counts as handed in when it was last saved."""
    with Assignment.locked(root) as assignment:
        every = {work.homework.student.id: work for work in online_work(root)}
        intakes = []
        for student in dict.fromkeys(assignment.issued.directory[key].id for key in students):
            work = every.get(student)
            if not (work and work.is_unsent and work.draft.saved):
                raise GraderError(tr("{student} has no draft that is not handed in.", student=student))
            earlier = (one.time for one in work.homework.hand_ins)  # a file's removal has no time of its own
            intakes.append(intake_of(work.homework, work.draft, max([work.draft.saved, *earlier]), store=not dry_run))
        event = assignment.event(actor, intakes)
        return Marked.of(assignment.folder, assignment.book(event)) if dry_run else assignment.record(event)
