"""The law of a formula in several unknowns: exact or numeric in one of them, and averaged over the rest."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import sympy
from scipy import optimize

from grader.bayes.arrays import Array, Point
from grader.bayes.events import Condition, Event
from grader.bayes.law import SMALLEST, Law, Row
from grader.bayes.ranges import Range
from grader.bayes.searching import searched_quantile
from grader.bayes.slices import Slices, as_columns
from grader.bayes.spaces import Line, Space
from grader.bayes.symbolic import Expr, NoAnswer, as_float
from grader.language import tr

_LEVEL = sympy.Symbol("#level")
_SMALLEST = 1e-12  # below this, what the panels leave out would show
_SCANNED = 41


@dataclass(frozen=True)
class Sliced:
    """A joint law, as that of some unknowns and the slices of one more at their values."""

    outer: Space
    slices: Callable[[Point], Slices]

    def average(self, ask: Callable[[Slices], Array]) -> float:
        def values(point: Point) -> Array:
            columns, shape = as_columns(point)
            return ask(self.slices(columns)).reshape(shape)

        return self.outer.average(values)

    def share(self, event: Event, also: Point | None = None) -> float:
        return min(self.average(lambda slices: slices.share(event, also or {})), 1.0)

    def chance(self, event: Event) -> Expr:
        """One integral of a family's own tail keeps the digits of a small one."""
        return trusted(self.share(event), SMALLEST if isinstance(self.outer, Line) else _SMALLEST)


def trusted(chance: float, smallest: float = _SMALLEST) -> Expr:
    if chance < smallest:
        raise NoAnswer(
            tr(
                "this probability is 0, or under {smallest} and too small to work out. Ask about a nearer tail.",
                smallest=smallest,
            )
        )
    return sympy.Float(chance)


class Averaged(Law):
    def __init__(
        self, sliced: Sliced, function: Expr, unknown: Expr, support: Range, mean_of: Callable[[Expr], Expr]
    ) -> None:
        self.sliced, self.function, self.unknown, self.support, self._mean_of = (
            sliced,
            function,
            unknown,
            support,
            mean_of,
        )

    def expect(self, function: Callable[[Row], Expr]) -> Expr:
        return self._mean_of(function({}).xreplace({self.unknown: self.function}))

    def chance(self, event: Event) -> Expr:
        if any(condition.relation == "=" for condition in event):
            return sympy.S.Zero
        return self.sliced.chance(tuple(condition.at({self.unknown: self.function}) for condition in event))

    def below(self, value: Expr) -> Expr:
        return sympy.Float(self.sliced.share((Condition(_LEVEL - self.function),), {_LEVEL: as_float(value)}))

    def above(self, value: Expr) -> Expr:
        return sympy.Float(self.sliced.share((Condition(self.function - _LEVEL),), {_LEVEL: as_float(value)}))

    def height(self, value: float) -> float:
        return self.sliced.average(lambda slices: slices.density(self.function - _LEVEL, {_LEVEL: value}))

    @cached_property
    def _near(self) -> tuple[float, float]:
        slices = self.sliced.slices(as_columns(self.sliced.outer.centre)[0])
        low, high = np.nanquantile(slices.of(self.function, slices.grid), [0.35, 0.65])
        return float(low), float(high)

    def quantile(self, share: Expr) -> Expr:
        return searched_quantile(self, share, self._near)

    @cached_property
    def _outline(self) -> tuple[Array, Array]:
        """Values across nearly all of it, and the heights there."""
        low, high = map(float, self.interval(sympy.Rational(999, 1000)))
        values = np.linspace(low, high, _SCANNED)
        return values, np.array(list(map(self.height, values)))

    def mode(self) -> Expr:
        values, heights = self._outline
        best = int(heights.argmax())
        rises = np.diff(heights) > 0
        if best in (0, _SCANNED - 1) or not (rises[:best].all() and not rises[best:].any()):
            raise NoAnswer(
                tr(
                    "this law has several peaks, or peaks near an end, so its mode is beyond the engine. "
                    "Ask for its mean or median."
                )
            )
        step = (values[1] - values[0]) * 2e-3
        peak = optimize.brentq(
            lambda x: self.height(x + step) - self.height(x - step), values[best - 1], values[best + 1]
        )
        return sympy.Float(peak) if abs(peak) > step * 1e-3 else sympy.S.Zero

    def hpd(self, level: Expr) -> tuple[Expr, Expr]:
        top = self.height(float(self.mode()))

        def misses(ends: Array) -> list[float]:
            low, high = map(sympy.Float, ends)
            outside = float(self.below(low) + self.above(high))
            return [outside - float(1 - level), (self.height(ends[0]) - self.height(ends[1])) / top]

        found = optimize.root(misses, list(map(float, self.interval(level))), method="hybr", options={"eps": 1e-10})
        if np.abs(found.fun).max() > 1e-7:
            raise NoAnswer(tr("this highest-density interval is beyond the engine. Ask for interval() instead."))
        return sympy.Float(found.x[0]), sympy.Float(found.x[1])
