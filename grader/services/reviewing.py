"""`grader review`: one case at a time."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.course import awards, log_files, queue, undoing
from grader.course.awards import Award
from grader.course.events import Change, Event, Transcription
from grader.course.gradebook import Gradebook, under_current_ids
from grader.course.log import Log
from grader.course.queue import Case
from grader.course.rubric import Comment
from grader.errors import GraderError
from grader.language import tr
from grader.services import deciding
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.marked import Marked
from grader.services.showing import step_in_words


class Stopped(Exception):
    """The reviewer has had enough for now."""


class AskAgain(Exception):
    """An answer was typed in or a step taken back, so the case may be another now."""


@dataclass(frozen=True)
class _Step:
    event: Event
    number: int  # of the case that it was taken at
    settled: int  # answers


class _Sitting:
    """Each step is stored as it is taken. The folder is locked only then, so others can work meanwhile."""

    def __init__(self, root: Path, actor: Actor) -> None:
        self.assignment, self.actor = Assignment.load(root), actor
        self.number = 1
        self.steps: list[_Step] = []

    def read_again(self) -> None:
        self.assignment.log = log_files.load_log(self.assignment.folder)

    def store(self, changes: Sequence[Change], settled: int = 0) -> None:
        """It follows only what the person had seen, so a colleague's other mark meanwhile is a dispute."""
        with self.assignment.folder.locked():
            event = self.assignment.event(self.actor, changes)
            self.assignment.append(event)
        self.steps.append(_Step(event, self.number, settled))

    def undo(self) -> str:
        if not self.steps:
            raise GraderError(tr("There is nothing to take back in this review. `grader undo` reaches earlier steps."))
        step, assignment = self.steps.pop(), self.assignment
        with assignment.folder.locked():
            self.read_again()
            log = under_current_ids(assignment.issued, assignment.log)
            change = undoing.undoing(log, step.event.name)
            assignment.append(assignment.event(self.actor, [change]))
        self.number = step.number
        return "; ".join(step_in_words(assignment.issued, log, change))


@dataclass(frozen=True)
class Waiting:
    """A case before a person, and what they can do besides giving it a mark."""

    root: Path
    book: Gradebook
    case: Case
    number: int
    cases: int
    _sitting: _Sitting

    @property
    def log(self) -> Log:
        return self._sitting.assignment.log

    @property
    def rubric(self) -> list[Comment]:
        return awards.rubric_of(self.log, self.case.mark.item.label)

    def add_comment(self, text: str, points: str) -> None:
        self._sitting.store([awards.adding_comment(self.log, self.case.mark.item, text, points)])

    @property
    def first(self) -> deciding.Found:
        """The student whose answer can be typed in."""
        return deciding.Found(self.book, *self.case.marks[0])

    def as_typed_in(self, typing: Transcription) -> deciding.Found:
        return self.first.as_typed_in(self._sitting.assignment, self._sitting.actor, typing)

    def type_in(self, typing: Transcription) -> None:
        self._sitting.store([typing], int(self.as_typed_in(typing).mark.points is not None))

    def undo(self) -> str:
        """The latest step of this review. Returns what it was."""
        return self._sitting.undo()


@dataclass(frozen=True)
class Reviewed:
    cases: int
    settled: int  # answers
    marked: Marked | None  # unless nothing was done
    was_stopped: bool  # before the last case


Judge = Callable[[Waiting], Award | None]  # None skips the case


def cases_of(book: Gradebook, label: str | None) -> list[Case]:
    wanted = label and book.issued.item(label).label
    return [case for case in queue.cases(book) if wanted in (None, case.mark.item.label)]


def _ask(sitting: _Sitting, judge: Judge, cases: list[Case]) -> None:
    sitting.read_again()
    listed, assignment = cases[sitting.number - 1], sitting.assignment
    book = assignment.book(students=[record.student for record, _ in listed.marks])
    # An earlier mark, or a colleague, may have settled it since the list was made.
    for case in cases_of(book, listed.mark.item.label):
        if given := judge(Waiting(assignment.folder.root, book, case, sitting.number, len(cases), sitting)):
            sitting.store(case.decisions(given), len(case.marks))
    sitting.number += 1


def review(root: Path, actor: Actor, judge: Judge, label: str | None = None) -> Reviewed:
    sitting = _Sitting(root, actor)
    cases = cases_of(sitting.assignment.book(), label)
    with suppress(Stopped):
        while sitting.number <= len(cases):
            with suppress(AskAgain):
                _ask(sitting, judge, cases)
    marked = deciding.decide(root, actor, lambda _: []) if sitting.steps else None
    return Reviewed(len(cases), sum(step.settled for step in sitting.steps), marked, sitting.number <= len(cases))
