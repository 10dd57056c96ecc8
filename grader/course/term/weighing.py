"""From one person's scores to their percent and letter."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from grader.course.term.scores import Person, Score, Scored, State


@dataclass(frozen=True)
class Group:
    """A category, with what is in it. A term with no categories is one group with no name."""

    name: str
    members: Sequence[Scored]
    weight: Fraction = Fraction(1)
    drops: int = 0
    is_an_average: bool = False  # of percents; otherwise points are added up


@dataclass(frozen=True)
class Subtotal:
    group: Group
    scores: dict[Scored, Score]

    @property
    def pending(self) -> int:
        return sum(score.pending for score in self.scores.values())

    @cached_property
    def _amounts(self) -> dict[Scored, tuple[Fraction, Fraction]]:
        """What each score that counts adds above the line of the fraction, and below it."""
        return {
            scored: (score.points / score.out_of, Fraction(1))
            if self.group.is_an_average
            else (score.points, score.out_of)
            for scored, score in self.scores.items()
            if score.counts
        }

    def _share_of(self, kept: Sequence[Scored]) -> Fraction:
        earned, possible = zip(*(self._amounts[scored] for scored in kept), strict=True)
        return Fraction(sum(earned), sum(possible))

    @cached_property
    def kept(self) -> list[Scored]:
        """Those that leave the best share, and always one. With unequal maxima the lowest percent may not be worst.

        The best choice for a trial share is whatever stands furthest above it. That choice gives a better trial share,
        until none is better (Dinkelbach's method).
        """
        amounts = self._amounts
        count = max(len(amounts) - self.group.drops, 1)
        if self.pending or count >= len(amounts):
            return list(amounts)
        trial = Fraction(0)
        while True:
            gains = {scored: earned - trial * possible for scored, (earned, possible) in amounts.items()}
            best = sorted(gains, key=gains.__getitem__)[-count:]
            if self._share_of(best) == trial:
                return [scored for scored in amounts if scored in best]
            trial = self._share_of(best)

    @property
    def dropped(self) -> list[Scored]:
        return [scored for scored in self._amounts if scored not in self.kept]

    @property
    def points(self) -> Fraction:
        return sum((self.scores[scored].points for scored in self.kept), Fraction(0))

    @property
    def out_of(self) -> Fraction:
        return sum((self.scores[scored].out_of for scored in self.kept), Fraction(0))

    @cached_property
    def share(self) -> Fraction | None:
        return self._share_of(self.kept) if self.kept and not self.pending else None

    @property
    def was_never_set(self) -> bool:
        return bool(self.scores) and all(score.state is State.NOT_ON_ROSTER for score in self.scores.values())


def _to_hundredths(percent: Fraction) -> Fraction:
    """A half goes up, as it does in a spreadsheet."""
    return Fraction(math.floor(100 * percent + Fraction(1, 2)), 100)


@dataclass(frozen=True)
class Standing:
    person: Person
    subtotals: list[Subtotal]
    letters: Mapping[str, Fraction]  # the highest first
    is_listed_as_left: bool = False
    left_before: Scored | None = None  # the first roster that lacks them, where no later one has them
    is_graded_anyway: bool = False
    is_waiting_on_the_course: bool = False  # something is in no category yet

    @property
    def is_weighted(self) -> bool:
        return bool(self.subtotals[0].group.name)

    @property
    def weighed(self) -> list[Subtotal]:
        return [subtotal for subtotal in self.subtotals if subtotal.group.weight]

    @property
    def pending(self) -> int:
        return sum(subtotal.pending for subtotal in self.weighed)

    @property
    def has_left(self) -> bool:
        return self.is_listed_as_left or (self.left_before is not None and not self.is_graded_anyway)

    @property
    def weight_in_use(self) -> Fraction:
        """A category in which nothing counts passes its weight to the others, in proportion."""
        return sum((subtotal.group.weight for subtotal in self.subtotals if subtotal.kept), Fraction(0))

    def adds(self, subtotal: Subtotal) -> Fraction | None:
        """To the percent."""
        if subtotal.share is None or not self.weight_in_use:
            return None
        return 100 * subtotal.share * subtotal.group.weight / self.weight_in_use

    @cached_property
    def exact(self) -> Fraction | None:
        has_no_grade = self.is_listed_as_left or (self.has_left and self.is_weighted)
        if self.pending or has_no_grade or not self.weight_in_use:
            return None
        return sum((self.adds(subtotal) or Fraction(0) for subtotal in self.subtotals), Fraction(0))

    @property
    def percent(self) -> Fraction | None:
        """The only rounding. The letter is read from this number, so the two always agree."""
        if self.exact is None:
            return None
        return _to_hundredths(self.exact) if self.is_weighted else round(self.exact, 2)

    @property
    def never_set(self) -> list[Group]:
        """Whether so much may be passed over is for the instructor to say."""
        return [] if self.is_graded_anyway else [one.group for one in self.weighed if one.was_never_set]

    @property
    def to_come(self) -> list[str]:
        """The assignments, and empty categories, that may yet change the percent."""
        scores = (pair for subtotal in self.weighed for pair in subtotal.scores.items())
        empty = [subtotal.group.name for subtotal in self.weighed if not subtotal.scores]
        return [scored.name for scored, score in scores if score.is_still_to_come] + empty

    @property
    def is_final(self) -> bool:
        is_unsettled = self.has_left or self.to_come or self.never_set or self.is_waiting_on_the_course
        return self.percent is not None and not is_unsettled

    @property
    def letter_so_far(self) -> str:
        if self.percent is None or self.has_left:
            return ""
        return next((letter for letter, bound in self.letters.items() if self.percent >= bound), "")

    @property
    def letter(self) -> str:
        return self.letter_so_far if self.is_final else ""
