"""Averages over the one or two unknowns that could not be integrated out exactly. The same on every run."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Set
from functools import lru_cache

import numpy as np
import sympy

from grader.bayes.arrays import Array, Curve, Point, Surface, surface
from grader.bayes.axis import Axis
from grader.bayes.panels import refined, rough_area
from grader.bayes.quadrature import Numeric, fails_to_fall
from grader.bayes.ranges import Range
from grader.bayes.row_panels import panel_edges
from grader.bayes.slices import NumericSlices, as_columns
from grader.bayes.symbolic import Expr, NoAnswer, as_float
from grader.bayes.unnamed import IMPROPER_ADVICE
from grader.language import to_translate, tr

MAX_DIMENSIONS = 2
_FINENESS = (1, 2, 4, 8)
_ROUGH = 3e-4  # of the highest Legendre coefficients; the integral's own error is far smaller
_NEGLIGIBLE = 1e-9
_SPENT = 60
_MAX_KEPT = 40
_MAX_COUNTS = 4_000_000
_MAX_COSTLY_COUNTS = 8_192
_UNSETTLED = to_translate(
    "the integral does not settle: the posterior is improper, or this is beyond the engine. "
    "Give more data, or choose narrower priors."
)


class Space(ABC):
    log_area: float
    centre: Point  # a likely place

    @abstractmethod
    def average(self, function: Surface) -> float: ...


class Line(Space):
    def __init__(self, law: Numeric) -> None:
        self.law, self.log_area = law, law.log_area
        self.centre = {law.unknown: np.array(float(law.quantile(sympy.S.Half)))}

    def average(self, function: Surface) -> float:
        return self.law.average(lambda u: function({self.law.unknown: self.law.axis.value(u)}) if u.size else u)


class CostlyLine(Space):
    """One whose heights are themselves integrals, so that few can be afforded."""

    def __init__(self, log_height: Surface, unknown: Expr, support: Range) -> None:
        self._log_height, self._unknown, self._axis = log_height, unknown, Axis(unknown, support)
        with np.errstate(all="ignore"):
            edges, top, unspent = panel_edges(self._log_weight, rows=1, fineness=1)
        self._top = float(top[0, 0])
        if not np.isfinite(self._top):
            raise NoAnswer(tr("the data is impossible under this model. Check the data and the priors' ranges."))
        with np.errstate(all="ignore"):
            if fails_to_fall(self._log_weight, np.array([-60.0, 60.0])):
                raise NoAnswer(tr(IMPROPER_ADVICE))
        found = refined(self._weight, np.unique(edges[0]), is_costly=True)
        if found is None or unspent[0] > 1e-7 * found[1].sum():
            raise NoAnswer(tr(_UNSETTLED))
        self._edges, self._total = found[0], float(found[1].sum())
        self.log_area = self._top + float(np.log(self._total))
        self.centre = {unknown: self._axis.value(np.array(self._edges[found[1].argmax()]))}

    def _point(self, u: Array) -> Point:
        return {self._unknown: self._axis.value(u)}

    def _log_weight(self, u: Array) -> Array:
        return self._log_height(self._point(u)) + self._axis.log_stretch(u)

    def _weight(self, u: Array) -> Array:
        return np.exp(self._log_weight(u) - self._top)

    def _weighted(self, function: Surface) -> Curve:
        return lambda u: np.where((weights := self._weight(u)) > 0, weights * function(self._point(u)), 0)

    def average(self, function: Surface) -> float:
        weighted, floor = self._weighted(function), self._total * 1e-12
        found = refined(weighted, self._edges, is_costly=True, floor=floor)
        with np.errstate(all="ignore"):
            outermost = np.abs(weighted(self._edges[[0, -1]])).sum()
        if found is None or not outermost <= 1e-7 * max(np.abs(found[1]).sum(), floor):
            raise NoAnswer(
                tr(
                    "this expectation does not exist, or the integral does not settle: the posterior is improper, or "
                    "this is beyond the engine. Ask for a probability, or choose narrower priors."
                )
            )
        parts = found[1]
        return 0.0 if abs(parts.sum()) < np.abs(parts).sum() * _NEGLIGIBLE else float(parts.sum() / self._total)

    def rough_average(self, function: Surface) -> float:
        """Of what need not be smooth, to a digit or so."""
        return rough_area(self._weighted(function), self._edges) / self._total


class Counts(Space):
    """Whole numbers, summed until the tail is spent."""

    def __init__(self, log_height: Surface, ranges: Mapping[Expr, Range], most: int = _MAX_COUNTS) -> None:
        lows = {name: np.ceil(_furthest(low, -1)) for name, (low, _) in ranges.items()}
        room = {name: np.floor(_furthest(high, 1)) - lows[name] + 1 for name, (_, high) in ranges.items()}
        sizes = {name: min(64, room[name]) for name in ranges}
        while True:
            if not all(map(np.isfinite, lows.values())) or np.prod(list(sizes.values())) > most:
                raise NoAnswer(
                    tr(
                        "the sum over {names} needs too many terms. Narrow the priors.",
                        names=", ".join(map(str, ranges)),
                    )
                )
            axes = np.meshgrid(*(lows[name] + np.arange(sizes[name]) for name in ranges), indexing="ij")
            point = dict(zip(ranges, axes, strict=True))
            logs = _inside(log_height(point), point, ranges)
            top = logs.max(initial=-np.inf)
            is_unspent = (not logs.take(-1, axis).max(initial=-np.inf) < top - _SPENT for axis in range(len(ranges)))
            if not (short := [n for n, more in zip(ranges, is_unspent, strict=True) if more and sizes[n] < room[n]]):
                break
            sizes |= {name: min(2 * sizes[name], room[name]) for name in short}
        if not np.isfinite(top):
            raise NoAnswer(tr("the data is impossible under this model. Check the data and the priors' ranges."))
        kept = logs > top - _SPENT
        self.point = {name: values[kept] for name, values in point.items()}
        weights = np.exp(logs[kept] - top)
        self.weights, self.log_area = weights / weights.sum(), float(top + np.log(weights.sum()))
        self.centre = {name: values[weights.argmax()] for name, values in self.point.items()}

    def average(self, function: Surface) -> float:
        terms = self.weights * function(self.point)
        faint = np.abs(terms[self.weights < self.weights.max() * np.exp(5 - _SPENT)]).sum()
        if not faint <= 1e-7 * np.abs(terms).sum() + 1e-18:
            raise NoAnswer(
                tr(
                    "this depends on the far tail of a long sum, which may not converge. "
                    "Narrow the prior, or ask for a probability."
                )
            )
        return float(terms.sum())

    rough_average = average


def _furthest(end: Expr, side: int) -> float:
    """As far as an end may lie, where it depends on another unknown."""
    options = end.args if isinstance(end, sympy.Max | sympy.Min) else (end,)
    fixed = [as_float(option) for option in options if not option.free_symbols]
    return side * min((side * value for value in fixed), default=np.inf)


def _inside(logs: Array, point: Point, ranges: Mapping[Expr, Range]) -> Array:
    is_inside = np.isfinite(logs)
    for name, ends in ranges.items():
        low, high = (surface(end, point)(point) for end in ends)
        is_inside &= (low <= point[name]) & (point[name] <= high)
    return np.where(is_inside, logs, -np.inf)


class Plane(Space):
    """An outer unknown, continuous or whole, and an inner one that is integrated at each of its values."""

    def __init__(self, log_kernel: Expr, ranges: Mapping[Expr, Range], *, is_outer_whole: bool) -> None:
        self._log_kernel, self._ranges, self._is_outer_whole = log_kernel, ranges, is_outer_whole
        self._outer_name, self._inner_name = ranges
        self._known: dict[bytes, NumericSlices] = {}
        self._fineness = 0
        self._refine()
        self.average(lambda point: np.ones(np.broadcast_shapes(*map(np.shape, point.values()))))

    def _refine(self) -> None:
        finer = [fineness for fineness in _FINENESS if fineness > self._fineness]
        if not finer:
            raise NoAnswer(tr(_UNSETTLED))
        self._fineness, self._known = finer[0], {}
        name, log_height = self._outer_name, self.across(lambda slices: slices.log_areas)
        self.outer = (
            Counts(log_height, {name: self._ranges[name]}, _MAX_COSTLY_COUNTS)
            if self._is_outer_whole
            else CostlyLine(log_height, name, self._ranges[name])
        )
        self.log_area = self.outer.log_area
        grid = self.slices(as_columns(self.outer.centre)[0]).grid
        self.centre = {**self.outer.centre, self._inner_name: grid[0, grid.shape[1] // 2]}

    def slices(self, columns: Point) -> NumericSlices:
        key = columns[self._outer_name].tobytes()
        if key not in self._known:
            if len(self._known) > _MAX_KEPT:
                del self._known[next(reversed(self._known))]
            support = self._ranges[self._inner_name]
            self._known[key] = NumericSlices(self._log_kernel, self._inner_name, support, columns, self._fineness)
        return self._known[key]

    def across(self, ask: Callable[[NumericSlices], Array]) -> Surface:
        """What the slices say, as a function of the outer unknown."""

        def values(point: Point) -> Array:
            columns, shape = as_columns(point)
            return ask(self.slices(columns)).reshape(shape)

        return values

    def _settled_average(self, function: Surface) -> float | None:
        averages = lru_cache(maxsize=1)(lambda slices: slices.average(function))
        size, error = (self.outer.rough_average(self.across(lambda one, k=k: averages(one)[k])) for k in (1, 2))  # type: ignore[misc]
        return self.outer.average(self.across(lambda one: averages(one)[0])) if error <= _ROUGH * size else None

    def average(self, function: Surface) -> float:
        while (found := self._settled_average(function)) is None:
            self._refine()
        return found


def space_of(
    log_kernel: Expr, ranges: Mapping[Expr, Range], counts: Set[Expr], inner: Set[Expr] = frozenset()
) -> Space:
    """`inner` holds the unknowns that had better be the inner one of two."""
    if len(ranges) > MAX_DIMENSIONS:
        raise NoAnswer(
            tr(
                "{names} would all have to be integrated numerically, and the engine does that for {max_dimensions} "
                "unknowns at most. Give one a fixed value, or a conjugate prior.",
                names=", ".join(map(str, ranges)),
                max_dimensions=MAX_DIMENSIONS,
            )
        )
    if ranges.keys() <= counts:
        return Counts(surface(log_kernel, ranges, of_sizes=True), ranges)
    if len(ranges) == 1:
        ((unknown, support),) = ranges.items()
        return Line(Numeric(log_kernel, unknown, support))
    surface(
        log_kernel + sum(end for ends in ranges.values() for end in ends if not end.is_infinite), ranges
    )  # needs numbers
    moves = {name: any(end.free_symbols for end in ends) for name, ends in ranges.items()}
    outer, last = sorted(ranges, key=lambda name: (name not in counts, moves[name], name in inner))
    if moves[outer]:
        raise NoAnswer(
            tr(
                "the ranges of {outer} and {last} depend on each other in a way that is beyond the engine. "
                "Give one a fixed value.",
                outer=outer,
                last=last,
            )
        )
    return Plane(log_kernel, {outer: ranges[outer], last: ranges[last]}, is_outer_whole=outer in counts)
