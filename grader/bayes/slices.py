"""The law of one continuous unknown at each of many values of the others, all worked at once as rows of arrays."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property, lru_cache

import numpy as np
import sympy

from grader.bayes.arrays import Array, Point, Surface, surface
from grader.bayes.axis import Stretch
from grader.bayes.events import Event, switches
from grader.bayes.family import Family
from grader.bayes.member import in_scipy
from grader.bayes.panels import GAUSS
from grader.bayes.ranges import Range
from grader.bayes.row_panels import panel_edges
from grader.bayes.symbolic import Expr, NoAnswer
from grader.bayes.transformed import inverses
from grader.language import tr

_MAX_CROSSINGS = 6
_HALVINGS = 52
_MAX_RISE = 100
_SHARES = np.concatenate(
    [10.0 ** np.arange(-14, -1.5), np.linspace(0.04, 0.96, 24), 1 - 10.0 ** np.arange(-2, -15, -1)]
)
# The two highest Legendre coefficients of a panel's values. They are small if the panel is fine enough.
_ROUGHNESS = np.polynomial.legendre.legvander(GAUSS[0], 11)[:, -2:] * GAUSS[1][:, None] * np.array([10.5, 11.5])


@lru_cache(maxsize=1024)
def _compiled(expr: Expr, of_sizes: bool = False) -> Surface:
    return surface(expr, expr.free_symbols, of_sizes=of_sizes)


@lru_cache(maxsize=1024)
def _coefficients(switch: Expr, unknown: Expr) -> list[Expr] | None:
    """Those of a line or a parabola in the unknown, the highest first."""
    polynomial = switch.as_poly(unknown)
    return polynomial.all_coeffs() if polynomial is not None and 0 < polynomial.degree() <= 2 else None


@lru_cache(maxsize=1024)
def _solutions(switch: Expr, unknown: Expr) -> list[Expr]:
    """There are none where it holds a power, whose real root may not be the one that undoing it gives."""
    has_a_power = any(power.has(unknown) and power.exp != -1 for power in switch.atoms(sympy.Pow))
    return [] if has_a_power else inverses(switch, unknown, sympy.S.Zero)


def _roots(*coefficients: Array) -> list[Array]:
    if len(coefficients) == 2:
        return [-coefficients[1] / coefficients[0]]
    square, linear, constant = coefficients
    half = -(linear + np.where(linear < 0, -1, 1) * np.sqrt(linear**2 - 4 * square * constant)) / 2
    return [half / square, constant / half]


def _middles(edges: Array) -> Array:
    lows, highs = edges[:, :-1], edges[:, 1:]
    from_high = np.where(np.isfinite(highs), highs - 1 - np.abs(highs), 0.37)
    from_low = np.where(np.isfinite(highs), lows + (highs - lows) * 0.41, lows + 1 + np.abs(lows))
    return np.where(np.isfinite(lows), from_low, from_high)


class Slices(ABC):
    """`point` holds a column of values for each of the other unknowns."""

    def __init__(self, unknown: Expr, support: Range, point: Point) -> None:
        self.unknown, self.point = unknown, point
        self.low, high = (self.of(end) for end in support)
        self.high = np.maximum(self.low, high)

    def of(self, expr: Expr, values: Array = None, also: Point | None = None) -> Array:
        """A formula in each row, at these values of the unknown."""
        own = np.zeros((1, 1)) if values is None else values
        return _compiled(expr)({**self.point, **(also or {}), self.unknown: own})

    @property
    @abstractmethod
    def grid(self) -> Array:
        """Rising values that cover each row's probability."""

    @abstractmethod
    def tails(self, values: Array) -> tuple[Array, Array]:
        """The probability below each value, and that above it."""

    @abstractmethod
    def heights(self, values: Array) -> Array: ...

    def _scanned_zeros(self, switch: Expr, also: Point) -> list[Array]:
        signs = np.sign(self.of(switch, self.grid, also))
        changes, rows = (signs[:, 1:] * signs[:, :-1] < 0) | (signs[:, 1:] == 0), np.arange(len(signs))
        if (count := changes.sum(axis=1).max()) > _MAX_CROSSINGS:
            raise NoAnswer(tr("this event changes too often to follow. Ask about a simpler formula."))
        found = [self.grid[:, :1], self.grid[:, -1:]]  # nothing is known of the signs beyond these
        for _ in range(count):
            cell, is_there = changes.argmax(axis=1), changes.any(axis=1)
            changes[rows, cell] = False
            low, high, sign = (
                self.grid[rows, cell][:, None],
                self.grid[rows, cell + 1][:, None],
                signs[rows, cell][:, None],
            )
            for _ in range(_HALVINGS):
                middle = (low + high) / 2
                is_before = np.sign(self.of(switch, middle, also)) == sign
                low, high = np.where(is_before, middle, low), np.where(is_before, high, middle)
            found.append(np.where(is_there[:, None], high, np.nan))
        return found

    def zeros(self, margin: Expr, also: Point) -> list[Array]:
        """Columns that hold every place where the margin changes its sign. A row without one has NaN."""
        found = []
        for switch in switches(margin, self.unknown):
            if coefficients := _coefficients(switch, self.unknown):
                found += _roots(*(self.of(coefficient, None, also) for coefficient in coefficients))
            elif solutions := _solutions(switch, self.unknown):
                found += [self.of(solution, None, also) for solution in solutions]
            else:
                found += self._scanned_zeros(switch, also)
        return found

    @np.errstate(all="ignore")
    def share(self, event: Event, also: Point) -> Array:
        """Its probability in each row. `also` gives values for further symbols in it."""
        cuts = (cut for condition in event for cut in self.zeros(condition.margin, also))
        inner = (np.clip(np.where(np.isnan(cut), self.high, cut), self.low, self.high) for cut in cuts)
        edges = np.sort(np.hstack(np.broadcast_arrays(self.low, *inner, self.high)), axis=1)
        below, above = self.tails(edges[:, 1:-1])
        none = np.zeros((len(below), 1))
        below, above = np.hstack([none, below, none + 1]), np.hstack([none + 1, above, none])
        between = np.where(below[:, :-1] < 0.5, np.diff(below), -np.diff(above))  # from the nearer tail
        middles = _middles(edges)
        holds = np.all([one.holds_for(self.of(one.margin, middles, also)) for one in event], axis=0)
        return np.nan_to_num(between * holds).sum(axis=1)

    @np.errstate(all="ignore")
    def density(self, margin: Expr, also: Point) -> Array:
        """That of the margin at zero, in each row."""
        real = {name: sympy.Dummy(real=True) for name in margin.free_symbols}
        slope = margin.xreplace(real).diff(real[self.unknown]).xreplace({dummy: name for name, dummy in real.items()})
        total = np.zeros_like(self.low)
        for zero in self.zeros(margin, also):
            steepness = np.abs(self.of(slope, zero, also))
            is_a_zero = np.abs(self.of(margin, zero, also)) <= 1e-9 * steepness * (np.abs(zero) + 1e-6)
            counts = is_a_zero & (self.low < zero) & (zero < self.high)
            total = total + np.where(counts, np.nan_to_num(self.heights(zero) / steepness), 0)
        return total[:, 0]


class NamedSlices(Slices):
    """Each row is a member of one family."""

    def __init__(self, family: Family, args: tuple[Expr, ...], unknown: Expr, support: Range, point: Point) -> None:
        super().__init__(unknown, support, point)
        self.family, self.args = family, tuple(self.of(arg) for arg in args)

    @cached_property
    def grid(self) -> Array:
        return in_scipy(self.family, "ppf", _SHARES[None, :], self.args)

    def tails(self, values: Array) -> tuple[Array, Array]:
        return in_scipy(self.family, "cdf", values, self.args), in_scipy(self.family, "sf", values, self.args)

    def heights(self, values: Array) -> Array:
        return in_scipy(self.family, "pdf", values, self.args)


class NumericSlices(Slices):
    """Each row is integrated over panels that widen away from its own peak."""

    @np.errstate(all="ignore")
    def __init__(self, log_kernel: Expr, unknown: Expr, support: Range, point: Point, fineness: int = 1) -> None:
        super().__init__(unknown, support, point)
        self._log_kernel, self._stretch = _compiled(log_kernel, True), Stretch(self.low, self.high)
        kinks = (corner.args[0] for corner in log_kernel.atoms(sympy.Abs) if _coefficients(corner.args[0], unknown))
        corners = [self._stretch.places(zero) for kink in kinks for zero in self.zeros(kink, {})]
        self._edges, self._top, self._unspent = panel_edges(self._log_weight, len(self.low), fineness, corners)
        halves = np.diff(self._edges)[:, :, None] / 2
        self._places = (self._edges[:, :-1, None] + halves * (GAUSS[0] + 1)).reshape(len(halves), -1)
        self._parts = self._weight(self._places).reshape(*halves.shape[:2], -1) * halves
        self._panels = self._parts @ GAUSS[1]
        self._totals = self._panels.sum(axis=1, keepdims=True)
        self.log_areas = np.nan_to_num((self._top + np.log(self._totals))[:, 0], nan=-np.inf, neginf=-np.inf)

    def _log_height(self, values: Array) -> Array:
        return self._log_kernel({**self.point, self.unknown: values})

    def _log_weight(self, places: Array) -> Array:
        logs = self._log_height(self._stretch.value(places)) + self._stretch.log_stretch(places)
        return np.where(np.isfinite(logs), logs, -np.inf)

    def _weight(self, places: Array) -> Array:
        # Far in the outer tails the logarithms are so large that their rounding alone may pass the peak.
        return np.nan_to_num(np.exp(np.minimum(self._log_weight(places) - self._top, _MAX_RISE)))

    @cached_property
    def grid(self) -> Array:
        return self._stretch.value(self._places)

    @np.errstate(all="ignore")
    def average(self, function: Surface) -> tuple[Array, Array, Array]:
        """In each row: the function's mean, the mean of its size, and a bound on the error."""
        values = function({**self.point, self.unknown: self.grid}).reshape(self._parts.shape)
        parts = (
            np.where(self._parts > 0, self._parts * values, 0) / np.where(self._totals > 0, self._totals, 1)[:, :, None]
        )
        outermost = np.abs(parts[:, 0, 0]) + np.abs(parts[:, -1, -1])
        errors = np.abs(parts @ _ROUGHNESS).sum(axis=(1, 2)) + 1e3 * outermost
        return (parts @ GAUSS[1]).sum(axis=1), (np.abs(parts) @ GAUSS[1]).sum(axis=1), errors + self._unspent

    @np.errstate(all="ignore")
    def tails(self, values: Array) -> tuple[Array, Array]:
        places = np.clip(self._stretch.places(values), self._edges[:, :1], self._edges[:, -1:])
        panel = np.minimum((places[:, :, None] >= self._edges[:, None, 1:]).sum(axis=2), self._panels.shape[1] - 1)
        before = np.cumsum(self._panels, axis=1) - self._panels
        after = np.cumsum(self._panels[:, ::-1], axis=1)[:, ::-1] - self._panels
        tails = []
        for whole, edge in ((before, panel), (after, panel + 1)):
            halves = (np.take_along_axis(self._edges, edge, axis=1) - places)[:, :, None] / 2
            nodes = (places[:, :, None] + halves * (GAUSS[0] + 1)).reshape(len(places), -1)
            part = (self._weight(nodes).reshape(*places.shape, len(GAUSS[0])) * np.abs(halves)) @ GAUSS[1]
            tails.append(np.nan_to_num((np.take_along_axis(whole, panel, axis=1) + part) / self._totals))
        return tails[0], tails[1]

    def heights(self, values: Array) -> Array:
        return np.exp(self._log_height(values) - self.log_areas[:, None])


def as_columns(point: Point) -> tuple[Point, tuple[int, ...]]:
    """With the shape that the results are to be given."""
    arrays = np.broadcast_arrays(*point.values())
    return {name: array.reshape(-1, 1) for name, array in zip(point, arrays, strict=True)}, np.shape(
        arrays[0]
    ) if arrays else ()


def log_areas(log_kernel: Expr, unknown: Expr, *support: Expr) -> Surface:
    """The logarithm of an integral, as a function of the other unknowns in it."""

    def values(point: Point) -> Array:
        columns, shape = as_columns(point)
        slices = NumericSlices(log_kernel, unknown, (support[0], support[1]), columns, fineness=2)
        return slices.log_areas.reshape(shape)

    return values
