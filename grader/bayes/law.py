"""What every distribution can be asked, however it is held."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

import sympy

from grader.bayes.events import Condition, Event, event_from
from grader.bayes.symbolic import Expr, NoAnswer, NoFamily
from grader.expr.tree import Dist, Node
from grader.language import tr

if TYPE_CHECKING:
    from grader.bayes.member import FamilyMember

Row = Mapping[Expr, Expr]  # values for the unknowns; empty where they stay symbolic
SMALLEST = 1e-280


@lru_cache(maxsize=4096)
def linear_bound(difference: Expr, unknown: Expr) -> tuple[Expr, bool] | None:
    """Where a linear function of the unknown is zero, and whether it rises."""
    slope = difference.diff(unknown)
    if slope.has(unknown) or slope == 0:
        return None
    return -difference.xreplace({unknown: sympy.S.Zero}) / slope, not slope.could_extract_minus_sign()


def typical(support: tuple[Expr, Expr]) -> Expr:
    """A value inside a range, with nothing special about it."""
    (low, high), share = support, sympy.Rational(37, 89)
    if low == -sympy.oo:
        return share if high == sympy.oo else high - share
    return low + share if high == sympy.oo else low + (high - low) * share


def complement(chance: Expr) -> Expr | None:
    """1 - chance, or None where too few of its digits would be left."""
    rest = 1 - chance
    if not rest.is_number or chance.is_Rational:
        return rest
    return rest if rest.evalf(20) > (1e-3 if chance.has(sympy.Float) else 1e-15) else None


class Law(ABC):
    """The distribution of `unknown`. A result with no closed form is a SymPy Float."""

    unknown: Expr
    support: tuple[Expr, Expr]
    discrete = False

    @abstractmethod
    def expect(self, function: Callable[[Row], Expr]) -> Expr: ...

    @abstractmethod
    def below(self, value: Expr) -> Expr:
        """P(unknown <= value)."""

    @abstractmethod
    def quantile(self, share: Expr) -> Expr: ...

    @abstractmethod
    def mode(self) -> Expr: ...

    @abstractmethod
    def height(self, value: float) -> float:
        """The density, or the mass of a discrete law."""

    @property
    def named(self) -> FamilyMember | None:
        """The same law as a member of a family, if it is one."""
        return None

    def tree(self) -> Dist:
        raise NoFamily(
            tr("this distribution is of no named family. Ask for its mean, mode, an interval or a probability.")
        )

    def normalised(self) -> Expr:
        """Its density as a formula in the unknown."""
        raise NoFamily(tr("this density has no closed form. Ask for its mean, mode, an interval or a probability."))

    def formula(self) -> Expr:
        """The same, up to a constant factor."""
        return self.normalised().as_independent(self.unknown, as_Add=False)[1]

    @abstractmethod
    def above(self, value: Expr) -> Expr:
        """P(unknown > value), which is not worked out as 1 - P(unknown <= value) where that loses digits."""

    def mass(self, value: Expr) -> Expr:
        return sympy.S.Zero

    def exact_mean(self, expr: Expr) -> Expr | None:
        """Of a formula in the unknown; None where no closed form is known."""
        return None

    def mean(self, of: Expr | None = None) -> Expr:
        return self.expect((self.unknown if of is None else of).xreplace)

    def variance(self, of: Expr | None = None) -> Expr:
        of = self.unknown if of is None else of
        return self.expect(((of - self.mean(of)) ** 2).xreplace)

    def median(self) -> Expr:
        return self.quantile(sympy.S.Half)

    def exact_quantile(self, share: Expr) -> Expr:
        """In closed form if it has one, which is of no use for an interval's ends or in a search."""
        return self.quantile(share)

    def reaches(self, low: Expr, high: Expr) -> bool:
        """Whether it is known to give some probability to low < unknown <= high."""
        least, most = self.support
        return (high > least - int(self.discrete)) is sympy.true and (low < most) is sympy.true

    def probability(self, event: Node) -> Expr:
        return self.chance(event_from(event))

    def chance(self, event: Event) -> Expr:
        """Of an event in the unknown alone."""
        if not all(condition.is_met for condition in event if not condition.margin.has(self.unknown)):
            return sympy.S.Zero
        event = tuple(condition for condition in event if condition.margin.has(self.unknown))
        bounds = [linear_bound(condition.margin, self.unknown) for condition in event]
        if None in bounds or (len(event) > 1 and any(">" not in condition.relation for condition in event)):
            return self._by_pieces(event)
        low, high = -sympy.oo, sympy.oo
        for condition, (bound, rises) in zip(event, filter(None, bounds), strict=True):
            if ">" not in condition.relation:
                return self._at(bound) if condition.relation == "=" else self._apart_from(bound)
            if self.discrete:  # to the form low < unknown <= high
                bound = sympy.floor(bound) if rises == (condition.relation == ">") else sympy.ceiling(bound) - 1
            low, high = (sympy.Max(low, bound), high) if rises else (low, sympy.Min(high, bound))
        if not event or (low >= high) is sympy.true:
            return sympy.S.Zero if event else sympy.S.One
        return self._between(low, high)

    def _by_pieces(self, event: Event) -> Expr:
        """Between the places at which a condition may change, the event holds throughout or not at all."""
        from grader.bayes.scanning import holds_at, pieces

        ranges = pieces(event, self.unknown, self.support)
        ends = dict.fromkeys(end for piece in ranges for end in piece if end.is_finite and self.discrete)
        inside = (
            self.chance(
                tuple(Condition(gap) for gap in (self.unknown - low, high - self.unknown) if not gap.has(sympy.oo))
            )
            for low, high in ranges
            if holds_at(event, self.unknown, typical((low, high)))
        )
        return sympy.Add(*inside, *(self.mass(end) for end in ends if holds_at(event, self.unknown, end)))

    def _at(self, value: Expr) -> Expr:
        chance = self.mass(value)
        return self._unless_too_small(chance, value - 1, value) if chance.is_Float else chance

    def _apart_from(self, value: Expr) -> Expr:
        rest = complement(self.mass(value))
        return self.below(value - 1) + self.above(value) if rest is None else rest

    def _between(self, low: Expr, high: Expr) -> Expr:
        if low == -sympy.oo:
            more, less = self.below(high), sympy.S.Zero
        elif high == sympy.oo:
            more, less = self.above(low), sympy.S.Zero
        elif ((left := self.below(low)) > 0.5) is sympy.true:  # from the nearer tail, to keep a small one's digits
            more, less = self.above(low), self.above(high)
        else:
            more, less = self.below(high), left
        if not (more.is_Float or less.is_Float):
            return more - less
        if more - less < 1e-9 * more:
            raise NoAnswer(tr("this probability is too small beside its tail to work out. Ask about a wider range."))
        return self._unless_too_small((more - less).evalf(20), low, high)

    def _unless_too_small(self, chance: Expr, low: Expr, high: Expr) -> Expr:
        """Past the range of floats, a tail comes out as 0 or with wrong digits."""
        if chance < SMALLEST and self.reaches(low, high):
            raise NoAnswer(
                tr(
                    "this probability is under {smallest}, too small to work out. Ask about a nearer tail.",
                    smallest=SMALLEST,
                )
            )
        return chance

    def interval(self, level: Expr) -> tuple[Expr, Expr]:
        return self.quantile((1 - level) / 2), self.quantile((1 + level) / 2)

    def hpd(self, level: Expr) -> tuple[Expr, Expr]:
        """The shortest interval, which for one peak has equal heights at its ends or stops at a boundary."""
        from scipy.optimize import brentq

        if self.discrete:
            raise NoAnswer(tr("a discrete variable has no highest-density interval. Ask for interval() instead."))
        self.mode()
        spare = float(1 - level)

        def ends(left: float) -> tuple[Expr, Expr]:
            right = sympy.S.One if left == spare else sympy.Float(left) + level
            return self.quantile(sympy.Float(left) if left else sympy.S.Zero), self.quantile(right)

        def imbalance(left: float) -> float:
            low, high = ends(left)
            return self.height(float(low)) - self.height(float(high))

        nearly = spare * 1e-9
        if imbalance(nearly) >= 0:
            return ends(0)
        if imbalance(spare - nearly) <= 0:
            return ends(spare)
        return ends(brentq(imbalance, nearly, spare - nearly, xtol=1e-13))
