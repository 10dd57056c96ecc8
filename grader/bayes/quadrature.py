"""A one-parameter posterior with no closed form, integrated in log space."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np
import sympy
from scipy import optimize

from grader.bayes.arrays import Array, Curve, curve, log_size_curve
from grader.bayes.axis import GRID
from grader.bayes.landscape import Landscape, peaks
from grader.bayes.law import Law, Row
from grader.bayes.panels import refined, smooth_area
from grader.bayes.ranges import Range, is_not_real
from grader.bayes.scanning import breaks
from grader.bayes.symbolic import Expr, NoAnswer, as_float
from grader.bayes.unnamed import IMPROPER_ADVICE
from grader.language import to_translate, tr

_NEGLIGIBLE = 1e-9
_SPENT = 1e-7  # the share of an integral that its integrand may still be at the end of the grid
_NO_POSTERIOR = to_translate(
    "the posterior is improper and cannot be normalised, or is beyond the engine: the integral does not converge. "
    "Give more data, or choose another prior."
)
_NO_EXPECTATION = to_translate(
    "this expectation does not exist, or is beyond the engine: the integral does not converge. "
    "Ask for the median or a probability."
)


def fails_to_fall(log_weight: Curve, ends: Array) -> bool:
    """Whether a curve is level or rising at a far end. Its area is then infinite, however low it is there."""
    far = ends[np.abs(ends) > 25]
    outer, inner = log_weight(far), log_weight(0.8 * far)
    is_legible = np.isfinite(outer) & np.isfinite(inner) & (np.abs(outer) < 1e9)
    return bool(np.any(outer[is_legible] > inner[is_legible] - 1e-4))


class Numeric(Law):
    def __init__(self, log_kernel: Expr, unknown: Expr, support: Range) -> None:
        self.unknown, self.support = unknown, support
        self._landscape = Landscape(log_kernel, unknown, support)
        self.axis = self._landscape.axis
        if poles := self._landscape.inner_poles():
            raise NoAnswer(
                tr(
                    "the posterior is infinite at {unknown} = {value:.6g}, inside its range, and may have no finite "
                    "area. Check the data, or choose a prior that stops there.",
                    unknown=unknown,
                    value=poles[0],
                )
            )
        summits = peaks(self._log_weight)
        if not summits:
            raise NoAnswer(tr("the data is impossible under this model. Check the data and the prior's range."))
        self._top = float(self._log_weight(summits[0]))
        self._outermost = GRID[np.isfinite(self._log_weight(GRID))][[0, -1]]
        if fails_to_fall(self._log_weight, self._outermost):
            raise NoAnswer(tr(IMPROPER_ADVICE))
        edges = np.union1d(self._panel_edges(summits), [self.axis.place(value) for value in self._landscape.breaks])
        self._edges, self._masses = self._integral(self._weight, edges, _NO_POSTERIOR)
        self._total = float(self._masses.sum())

    def _log_weight(self, u: Array) -> Array:
        return self._landscape.height(u) + self.axis.log_stretch(u)

    def _weight(self, u: Array) -> Array:
        return np.exp(self._log_weight(u) - self._top)

    def _panel_edges(self, summits: list[float]) -> Array:
        """Panels that widen away from each peak, so that none is too narrow to be seen."""
        steps = 2.0 ** np.arange(-41, 9)
        edges = [GRID[0], GRID[-1]]
        for peak in summits:
            if self._weight(peak) > 0:
                for side in (peak - steps, peak + steps):
                    fallen = np.flatnonzero(self._log_weight(side) < self._log_weight(peak) - 0.3)
                    edges += [peak, *side[fallen[0] if len(fallen) else 0 :]]
        return np.unique(np.clip(edges, GRID[0], GRID[-1]))

    def _integral(self, function: Curve, edges: Array, refusal: str) -> tuple[Array, Array]:
        """Panels, and the area over each."""
        found = refined(function, edges)
        if found is None or not np.all(np.abs(function(self._outermost)) <= np.abs(found[1]).sum() * _SPENT):
            raise NoAnswer(tr(refusal))
        return found

    @cached_property
    def log_area(self) -> float:
        return self._landscape.base + self._top + float(np.log(self._total))

    def average(self, function: Curve, corners: Iterable[float] = ()) -> float:
        """Of a function of the place on the axis."""

        places = [self.axis.place(corner) for corner in corners]

        def weighted(u: Array) -> Array:
            weights = self._weight(u)
            for place in places:  # the function may be infinite at the very place, which has no area
                weights[np.abs(u - place) < 1e-14 * max(1, abs(place))] = 0
            counts = weights > 0
            with np.errstate(all="ignore"):
                values = function(u[counts])
                # Where there is next to no weight, a ratio may be of two numbers that are too large for floats.
                weights[counts] *= np.where(~np.isfinite(values) & (weights[counts] < 1e-40), 0, values)
            return weights

        parts = self._integral(weighted, np.union1d(self._edges, places), _NO_EXPECTATION)[1]
        return 0.0 if abs(parts.sum()) < np.abs(parts).sum() * _NEGLIGIBLE else float(parts.sum() / self._total)

    def expect(self, function: Callable[[Row], Expr]) -> Expr:
        expr = function({})
        if not expr.has(self.unknown):
            return expr
        values = self.axis.along(expr)
        corners = breaks(expr, self.unknown, self.support)
        self._check_exists(expr, corners)
        return sympy.Float(self.average(values, corners))

    def _check_exists(self, expr: Expr, corners: list[float]) -> None:
        """Also where the posterior is too thin for the integral to notice, as at 0 for 1/t under Normal(100, 1)."""
        if is_not_real(expr, self.unknown, self.support):
            raise NoAnswer(
                tr(
                    "this expectation does not exist: the formula is not a real number for some values of {unknown}. "
                    "Correct the formula or the prior's range.",
                    unknown=self.unknown,
                )
            )
        function = curve(expr, self.unknown)
        for corner in corners:
            near, nearer = (corner + gap * (abs(corner) or 1) for gap in (1e-8, 1e-11))
            thinning = np.exp(self._landscape.at_value(nearer) - self._landscape.at_value(near))
            if abs(function(nearer)) * thinning > 900 * abs(function(near)):  # it grows as fast as 1/gap
                raise NoAnswer(
                    tr(
                        "this expectation does not exist: the integral diverges at {unknown} = {corner:.6g}. "
                        "Ask for the median or a probability.",
                        unknown=self.unknown,
                        corner=corner,
                    )
                )
        along = self.axis.along(expr, log_size_curve)
        if fails_to_fall(lambda u: self._log_weight(u) + along(u), self._outermost):
            raise NoAnswer(
                tr(
                    "this expectation does not exist: the integral diverges at an end of the range. "
                    "Ask for the median or a probability."
                )
            )
        log_size = log_size_curve(expr, self.unknown)
        usual = np.nanmax([0, *log_size(self.axis.value(self._edges[self._masses.argmax() :][:2]))])
        for end, u in zip(self.support, self._outermost, strict=True):
            at_the_end = self._log_weight(u) + log_size(self.axis.value(u))
            if not end.is_finite and at_the_end > self._top + usual + np.log(_SPENT):
                raise NoAnswer(
                    tr(
                        "this expectation does not exist: the integral diverges in the tail. "
                        "Ask for the median or a probability."
                    )
                )

    def _tail(self, value: Expr, side: int) -> Expr:
        """Integrated by itself, so that a small one keeps its digits."""
        start = as_float(value)
        if not self.axis.low < start < self.axis.high:
            return sympy.S.One if (start <= self.axis.low) == (side > 0) else sympy.S.Zero
        u = self.axis.place(start)
        found = refined(self._weight, np.union1d(self._edges[side * (self._edges - u) > 0], [u]))
        if found is None:
            raise NoAnswer(tr("this tail is beyond the engine: its integral does not settle. Ask about a nearer one."))
        return sympy.Float(min(found[1].sum() / self._total, 1.0))

    def below(self, value: Expr) -> Expr:
        return self._tail(value, -1)

    def above(self, value: Expr) -> Expr:
        return self._tail(value, 1)

    def quantile(self, share: Expr) -> Expr:
        if share in (0, 1):
            return self.support[int(share)]
        side = 1 if share <= 0.5 else -1  # counted from the nearer end
        edges, masses = self._edges[::side], self._masses[::side]
        goal = float(share if side > 0 else 1 - share) * self._total
        panel = int(np.searchsorted(np.cumsum(masses), goal))
        start, stop, wanted = edges[panel], edges[panel + 1], goal - masses[:panel].sum()

        def excess(u: float) -> float:
            return float(side * smooth_area(self._weight, start, u) - wanted)

        u = optimize.brentq(excess, start, stop, xtol=1e-14) if excess(stop) > 0 > excess(start) else stop
        is_zero = self.axis.low < 0 < self.axis.high and abs(self._share_below_zero - float(share)) < 1e-11
        return sympy.S.Zero if is_zero else sympy.Float(float(self.axis.value(u)))

    @cached_property
    def _share_below_zero(self) -> float:
        """So that a quantile which is exactly zero is not given as rounding noise."""
        return float(self.below(sympy.S.Zero))

    def mode(self) -> Expr:
        return self._landscape.highest(tr("mode"))

    def hpd(self, level: Expr) -> tuple[Expr, Expr]:
        low, high = super().hpd(level)
        cut = max(self.height(float(end)) for end in (low, high) if end not in self.support)
        places = np.union1d(GRID, [*self._edges, *peaks(self._landscape.height)])
        values, heights = self.axis.value(places), self._landscape.height(places)
        rise = heights + self._landscape.base - self.log_area - np.log(cut)
        inside, outside = (values > float(low)) & (values < float(high)), (values < float(low)) | (values > float(high))
        if np.any(rise[outside] > 1e-5) or np.any(rise[inside & np.isfinite(heights)] < -1e-5):
            raise NoAnswer(tr("the highest-density region is not one interval. Ask for interval() instead."))
        return low, high

    def height(self, value: float) -> float:
        if not self.axis.low <= value <= self.axis.high:
            return 0.0
        return float(np.exp(self._landscape.height(self.axis.place(value)) + self._landscape.base - self.log_area))
