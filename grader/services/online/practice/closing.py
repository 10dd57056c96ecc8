"""Why a problem that the instructor opened cannot be practised just now."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypeVar

from grader.bank.kinship import constant_parts
from grader.course.online.class_list import Member
from grader.errors import some_of
from grader.language import tr
from grader.services.online.classroom import Classroom, Offer
from grader.services.online.practice.exercises import Exercise
from grader.services.online.practice.sheets import Kin, is_open_as_homework

Result = TypeVar("Result")
_constant: dict[str, frozenset[int]] = {}  # by an exercise's digest


class Run(Protocol):
    """Does work that solves or marks: in a worker for a student, and on the spot at the desk."""

    def __call__(self, work: Callable[[], Result], /) -> Result: ...


def constant_parts_of(exercise: Exercise, run: Run) -> frozenset[int]:
    if exercise.digest not in _constant:
        _constant[exercise.digest] = run(partial(constant_parts, exercise.problem))
    return _constant[exercise.digest]


@dataclass(frozen=True)
class Closed:
    offers: tuple[Offer, ...] = ()  # in which it is open as homework
    unreadable: tuple[str, ...] = ()

    def for_the_student(self, member: Member) -> str:
        """Only their own online homework is named: any other assignment may be an exam that is still to come."""
        if self.unreadable:
            return tr("Practice is paused until your instructor mends a fault in the course.")
        if own := [
            offer.issued.title for offer in self.offers if offer.settings.online and offer.name in member.sheets
        ]:
            return tr(
                "A question of this is in “{title}”, and other numbers would not change its answer. "
                "It opens once that homework is over.",
                title=own[0],
            )
        return tr("This has an answer that other numbers would not change, so it is kept back for now.")

    @property
    def for_the_instructor(self) -> str:
        if self.unreadable:
            return tr(
                "All practice is paused, since the sheets of {names} cannot be read. Mend that first.",
                names=some_of(self.unreadable),
            )
        return tr(
            "An answer does not change with the numbers, and can still earn marks in {names}. "
            "It opens once the solutions are released and every deadline has passed.",
            names=some_of([offer.issued.title for offer in self.offers]),
        )


def why_closed(room: Classroom, exercise: Exercise, kin: Iterable[Kin], run: Run) -> Closed | None:
    """One constant part closes the whole problem, since the other parts' solutions may lean on it."""
    if room.unreadable:
        return Closed(unreadable=room.unreadable)
    in_play = (one for one in kin if one.shared_parts and is_open_as_homework(one.offer))
    offers = dict.fromkeys(one.offer for one in in_play if one.shared_parts & constant_parts_of(exercise, run))
    return Closed(tuple(offers)) if offers else None
