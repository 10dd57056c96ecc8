"""What practice must keep clear of: the numbers of every sheet, and the answers of those that can still earn marks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from weakref import WeakKeyDictionary

from grader.bank.instance import Variant
from grader.bank.kinship import Traits, givens
from grader.bank.problem import Problem
from grader.course.dating import When
from grader.course.online.class_list import Member
from grader.errors import GraderError
from grader.services.online.classroom import Classroom, Offer
from grader.services.online.practice.exercises import Exercise

_traits: WeakKeyDictionary[Offer, list[Traits]] = WeakKeyDictionary()


def is_open_as_homework(offer: Offer) -> bool:
    """Whether anyone can still earn marks in it. Late work can, until the release or until its penalty is all."""
    try:
        standing = offer.standing()
    except GraderError:
        return True
    deadlines, now, penalty = standing.deadlines, When(datetime.now(UTC)), offer.settings.late_penalty
    days_late = min((deadlines.days_late(student.id, now) or 0 for student in offer.issued.enrolled), default=0)
    if standing.log.released:
        return bool(deadlines.usual) and not days_late
    # An exam may be sat again later, and its papers bear no time.
    return offer.issued.on_paper or penalty.after(days_late) < 1


@dataclass(frozen=True)
class Kin:
    """An issued problem that is the same as an exercise, or has its model."""

    offer: Offer
    number: int
    shared_parts: set[int]  # of the exercise


def kin_of(room: Classroom, exercise: Exercise) -> list[Kin]:
    found = []
    for offer in room.offers.values():
        if offer not in _traits:
            _traits[offer] = [Traits.of(question.problem) for question in offer.issued.questions]
        for number, traits in enumerate(_traits[offer]):
            if exercise.traits.is_akin_to(traits):
                found.append(Kin(offer, number, exercise.traits.parts_also_in(traits)))
    return found


def _keys(problem: Problem, variant: Variant) -> dict[int, str]:
    """A choice's letter says nothing of another sheet's."""
    parts = zip(problem.parts, variant.keys, strict=False)
    return {place: key for place, (part, key) in enumerate(parts) if key and not part.choices}


class Taken:
    """For one student and one exercise. It is only text, so asking it solves nothing."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._numbers: dict[tuple[str, ...], set[tuple[str, ...]]] = defaultdict(set)  # by the names compared
        self._givens: set[str] = set()
        self._forbidden_keys: set[str] = set()
        self._whole_answers: set[tuple[str, ...]] = set()
        self._classmates_keys: set[tuple[int, str]] = set()

    @cached_property
    def _names(self) -> list[str]:
        return self._problem.parameters.names

    @cached_property
    def _fixed_givens(self) -> frozenset[str]:
        return givens(self._problem, {})

    def _add_numbers(self, other: Problem, values: Mapping[str, str], *, is_a_copy: bool) -> None:
        """A copy may have gained or lost a parameter, renamed them all, or have its numbers written in."""
        shared = tuple(name for name in self._names if name in values)
        if not values:
            self._givens |= givens(other, values)
        elif shared and len(shared) == (min if is_a_copy else max)(len(self._names), len(values)):
            self._numbers[shared].add(tuple(values[name] for name in shared))
        elif len(values) == len(self._names):
            self._numbers[tuple(self._names)].add(tuple(values.values()))

    def add(
        self, other: Problem, variants: Iterable[Variant], own: Variant | None, *, is_open: bool, is_a_copy: bool
    ) -> None:
        for variant in variants:
            self._add_numbers(other, variant.values, is_a_copy=is_a_copy)
            if is_open:
                keys = _keys(other, variant)
                self._whole_answers.add(tuple(keys.values()))
                self._classmates_keys.update(keys.items())
                self._forbidden_keys.update(key for place, key in keys.items() if other.parts[place].is_proof)
        if own and is_open:
            self._givens |= givens(other, own.values)
            self._forbidden_keys.update(_keys(other, own).values())

    def has_the_numbers(self, values: Mapping[str, str]) -> bool:
        """A problem or a model with no parameters has no numbers to avoid."""
        is_issued = any(tuple(values[name] for name in names) in taken for names, taken in self._numbers.items())
        return is_issued or bool(self._givens and self._givens & givens(self._problem, values) - self._fixed_givens)

    def forbids(self, variant: Variant, constant_parts: frozenset[int]) -> bool:
        """Any sheet's numbers. Of an open sheet: a derivation, all its answers, or any one if it is their own.

        No choice of numbers changes the constant parts, so they have a rule of their own.
        """
        keys = _keys(self._problem, variant)
        varying = {key for place, key in keys.items() if place not in constant_parts}
        is_answered = bool(varying) and tuple(keys.values()) in self._whole_answers
        return is_answered or bool(varying & self._forbidden_keys) or self.has_the_numbers(variant.values)

    def coincidences(self, variant: Variant, constant_parts: frozenset[int]) -> int:
        """The parts whose answer is some classmate's. In a large class every small number is."""
        keys = _keys(self._problem, variant).items()
        return sum(place not in constant_parts and (place, key) in self._classmates_keys for place, key in keys)


def taken(kin: Iterable[Kin], exercise: Exercise, member: Member | None) -> Taken:
    """Every variant that was drawn counts: versions, quiz pools, the textbook's, and those of students who left."""
    found = Taken(exercise.problem)
    for one in kin:
        question = one.offer.issued.questions[one.number]
        student = member.sheets.get(one.offer.name) if member else None
        own = question.variants[student.variants[one.number]] if student else None
        is_a_copy = len(one.shared_parts) in (len(exercise.problem.parts), len(question.problem.parts))
        is_open = is_open_as_homework(one.offer)
        found.add(question.problem, question.variants.values(), own, is_open=is_open, is_a_copy=is_a_copy)
    return found
