"""Drafts that were never handed in, or were changed afterwards. Each holds back its student's grade."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from grader.course.course_folder import CourseFolder
from grader.course.online.drafts import Draft, Drafts
from grader.course.online.hand_ins import is_handed_in
from grader.course.online.window import Window, Windows
from grader.course.students import Student


@dataclass(frozen=True)
class Unsent:
    student: Student
    drafts: Drafts
    draft: Draft
    in_time: Draft | None  # as it stood at their deadline, if that was not handed in either
    is_late: bool  # it was changed after their deadline
    window: Window
    is_declined: bool

    @property
    def awaits_the_instructor(self) -> bool:
        return self.window is not Window.OPEN and not self.is_declined


def courses_with_drafts(root: Path) -> list[CourseFolder]:
    """Drafts are kept in the folder that was served: the assignment's own, or the one around it."""
    own = root.resolve()
    return [course for course in map(CourseFolder, (own, own.parent)) if course.database.is_file()]


def unsent_draft(courses: list[CourseFolder], windows: Windows, student: Student) -> Unsent | None:
    places = (Drafts(course, windows.issued, student) for course in courses)
    found = [(draft.saved, draft, drafts) for drafts in places if (draft := drafts.current()).saved]
    if not found:
        return None
    saved, draft, drafts = max(found, key=lambda one: one[0])
    hand_ins, deadline = windows.hand_ins.get(student.id, []), windows.deadlines.of(student.id)
    is_late = bool(deadline and saved > deadline)
    in_time = drafts.current(by=deadline) if is_late else draft
    is_in_time_unsent = not (in_time.is_empty or is_handed_in(in_time, hand_ins))
    if is_handed_in(draft, hand_ins) or (draft.is_empty and not is_in_time_unsent):
        return None
    window = windows.of(student.id, datetime.now(UTC))
    return Unsent(
        student, drafts, draft, in_time if is_in_time_unsent else None, is_late, window, drafts.is_declined(draft)
    )
