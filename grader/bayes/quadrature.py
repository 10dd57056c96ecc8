"""A one-parameter posterior with no closed form, integrated in log space."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

import numpy as np
import sympy
from scipy import integrate, optimize, special

from grader.bayes.arrays import Array, Curve, curve
from grader.bayes.law import Law, Row
from grader.bayes.symbolic import Expr, NoAnswer, as_float

# The support is stretched over the whole line, where tails and poles both decay.
_GRID = np.concatenate([np.linspace(-300, -20.5, 560), np.linspace(-20, 20, 8001), np.linspace(20.5, 300, 560)])
_NEGLIGIBLE = 1e-9
_MAX_PEAKS = 12


def _summit(height: Curve, low: float, high: float) -> float:
    """Zoom in on a maximum. It needs no derivative, so a kink or a very narrow peak is found too."""
    for _ in range(14):
        grid = np.linspace(low, high, 33)
        best = int(np.argmax(height(grid)))
        low, high = grid[max(best - 1, 0)], grid[min(best + 1, 32)]
    return (low + high) / 2


def _peaks(height: Curve) -> list[float]:
    """The local maxima, highest first."""
    values = np.concatenate([[-np.inf], height(_GRID), [-np.inf]])
    found = np.flatnonzero((values[1:-1] > values[:-2]) & (values[1:-1] >= values[2:]))
    best = sorted(map(int, found), key=lambda n: -values[n + 1])[:_MAX_PEAKS]
    summits = [_summit(height, _GRID[max(n - 1, 0)], _GRID[min(n + 1, len(_GRID) - 1)]) for n in best]
    return sorted(summits, key=lambda u: -float(height(u)))


class Numeric(Law):
    def __init__(self, log_kernel: Expr, unknown: Expr, support: tuple[Expr, Expr]) -> None:
        self.unknown, self.support = unknown, support
        self._log_kernel = curve(log_kernel, unknown)
        self._low, self._high = map(as_float, support)
        peaks = _peaks(self._log_weight)
        if not peaks:
            raise NoAnswer("the data is impossible under this model. Check the data and the prior's range.")
        self._top = float(self._log_weight(peaks[0]))
        self._centre = peaks[0]
        self._edges = self._panel_edges(peaks)
        self._masses = np.array([self._integral(self._weight, *panel) for panel in pairwise(self._edges)])
        self._total = float(self._masses.sum())
        self._check_tails(self._weight, self._total, "the posterior cannot be normalised")

    def _value(self, u: Array) -> Array:
        if np.isfinite(self._low) and np.isfinite(self._high):
            return self._low + (self._high - self._low) * special.expit(u)
        if np.isfinite(self._low) or np.isfinite(self._high):
            return self._low + np.exp(u) if np.isfinite(self._low) else self._high - np.exp(-u)
        return np.sinh(u)

    def _log_stretch(self, u: Array) -> Array:
        if np.isfinite(self._low) and np.isfinite(self._high):
            return np.log(self._high - self._low) + special.log_expit(u) + special.log_expit(-u)
        if np.isfinite(self._low) or np.isfinite(self._high):
            return u if np.isfinite(self._low) else -u
        return np.logaddexp(u, -u) - np.log(2)

    def _log_height(self, u: Array) -> Array:
        values = self._log_kernel(self._value(u))
        return np.where(np.isfinite(values), values, -np.inf)

    def _log_weight(self, u: Array) -> Array:
        return self._log_height(u) + self._log_stretch(u)

    def _weight(self, u: Array) -> Array:
        return np.exp(self._log_weight(u) - self._top)

    def _panel_edges(self, peaks: list[float]) -> Array:
        """Panels that widen away from each peak, so that none is too narrow to be seen."""
        steps = 3.0 ** np.arange(-26, 6)
        edges = [_GRID[0], _GRID[-1]]
        for peak in peaks:
            if self._weight(peak) > 1e-30:
                for side in (peak - steps, peak + steps):
                    fallen = np.flatnonzero(self._log_weight(side) < self._log_weight(peak) - 0.3)
                    edges += [peak, *side[fallen[0] if len(fallen) else 0 :]]
        return np.unique(np.clip(edges, _GRID[0], _GRID[-1]))

    def _integral(self, function: Curve, low: float, high: float) -> float:
        if not np.any(function(np.linspace(low, high, 9))):
            return 0.0
        return float(integrate.quad(function, low, high, epsabs=0, epsrel=1e-9, limit=60, full_output=True)[0])

    def _check_tails(self, function: Curve, size: float, problem: str) -> None:
        reached = _GRID[np.isfinite(self._log_weight(_GRID))]
        if not np.isfinite(size) or np.any(
            np.abs(function(reached[[0, -1]] if len(reached) else 0.0)) > size * _NEGLIGIBLE * 100
        ):
            raise NoAnswer(f"{problem}: the integral does not converge.")

    @cached_property
    def log_area(self) -> float:
        return self._top + float(np.log(self._total))

    def average(self, function: Curve) -> float:
        def weighted(u: Array) -> Array:
            weight = self._weight(u)
            with np.errstate(all="ignore"):
                return np.where(weight > 0, weight * function(self._value(u)), 0.0)

        parts = [self._integral(weighted, *panel) for panel in pairwise(self._edges)]
        size = sum(map(abs, parts))
        self._check_tails(weighted, size, "this expectation does not exist")
        return 0.0 if abs(sum(parts)) < size * _NEGLIGIBLE else sum(parts) / self._total

    @cached_property
    def _rules(self) -> list[tuple[Array, Array]]:
        """A coarse and a fine set of places, with their shares of the posterior."""
        nodes, weights = np.polynomial.legendre.leggauss(8)
        rules = []
        for pieces in (11, 24):
            edges = np.unique(np.linspace(self._edges[:-1], self._edges[1:], pieces))
            halves = np.diff(edges)[:, None] / 2
            places = (edges[:-1, None] + halves * (nodes + 1)).ravel()
            shares = self._weight(places) * (halves * weights).ravel() / self._total
            rules.append((self._value(places[shares > 0]), shares[shares > 0]))
        return rules

    def quick_average(self, bounded: Curve) -> float:
        """All at once where two fixed rules agree, since a search for a quantile needs many."""
        with np.errstate(all="ignore"):
            coarse, fine = (float(shares @ bounded(places)) for places, shares in self._rules)
        return fine if abs(coarse - fine) <= _NEGLIGIBLE * abs(fine) else self.average(bounded)

    def expect(self, function: Callable[[Row], Expr]) -> Expr:
        return sympy.Float(self.average(curve(function({}), self.unknown)))

    def _tails(self, u: float) -> tuple[float, float]:
        panel = min(int(np.searchsorted(self._edges, u, side="right")) - 1, len(self._masses) - 1)
        left = self._masses[:panel].sum() + self._integral(self._weight, self._edges[panel], u)
        right = self._masses[panel + 1 :].sum() + self._integral(self._weight, u, self._edges[panel + 1])
        return left / self._total, right / self._total

    def _place(self, value: Expr) -> float:
        target = float(np.clip(as_float(value), *self._value(_GRID[[0, -1]])))
        return float(optimize.brentq(lambda u: self._value(u) - target, _GRID[0], _GRID[-1], xtol=1e-15, maxiter=500))

    def below(self, value: Expr) -> Expr:
        return sympy.Float(self._tails(self._place(value))[0]) if value > self._low else sympy.S.Zero

    def above(self, value: Expr) -> Expr:
        return sympy.Float(self._tails(self._place(value))[1]) if value < self._high else sympy.S.Zero

    def quantile(self, share: Expr) -> Expr:
        if share in (0, 1):
            return self.support[int(share)]
        panel = min(int(np.searchsorted(np.cumsum(self._masses), float(share) * self._total)), len(self._masses) - 1)
        low, high = self._edges[max(panel - 1, 0)], self._edges[min(panel + 2, len(self._masses))]
        return self._settled(optimize.brentq(lambda u: self._tails(u)[0] - float(share), low, high, xtol=1e-14))

    def _settled(self, u: float) -> Expr:
        """A value, without the noise that is left of an exact zero or boundary."""
        value = float(self._value(u))
        near = self._edges[np.argsort(np.abs(self._edges - self._centre))[:3]]
        noise = float(np.ptp(self._value(near))) * 1e-7
        exact = [end for end in (*self.support, sympy.S.Zero) if abs(value - float(end)) < noise]
        return exact[0] if exact else sympy.Float(value)

    def mode(self) -> Expr:
        best, *others = _peaks(self._log_height)
        top, value = float(self._log_height(best)), float(self._value(best))
        level = _GRID[self._log_height(_GRID) > top - _NEGLIGIBLE]
        rivals = [*level, *(u for u in others if self._log_height(u) > top - _NEGLIGIBLE)]
        spread = float(self.quantile(sympy.Float(0.75)) - self.quantile(sympy.Float(0.25)))
        if any(abs(self._value(u) - value) > spread / 100 for u in rivals):
            raise NoAnswer("there is no unique mode: the density is equally high at several places.")
        flat_ends = [end for end, u in zip(self.support, (-30, 30), strict=True) if u in rivals]
        return flat_ends[0] if flat_ends else self._polished(best, spread)

    def _polished(self, u: float, spread: float) -> Expr:
        """A smooth peak is too flat to place by its height alone, so balance the slopes on either side."""
        value, step = float(self._value(u)), spread * 1e-4
        left, middle, right, far_left, far_right = self._log_kernel(value + step * np.array([-1, 0, 1, -2, 2]))
        bend = left + right - 2 * middle
        if np.isfinite(bend) and bend < 0 and abs((far_left + far_right - 2 * middle) / bend - 4) < 0.01:
            value += step * (left - right) / (2 * bend)
            return sympy.Float(float(f"{value:.8g}")) if abs(value) > step * 1e-3 else sympy.S.Zero
        return self._settled(u)

    def hpd(self, level: Expr) -> tuple[Expr, Expr]:
        low, high = super().hpd(level)
        cut = min(self.height(float(end)) for end in (low, high) if end not in self.support)
        values = self._value(_GRID)
        higher = self._log_height(_GRID) - self.log_area > np.log(cut)
        inside = (values > float(low)) & (values < float(high))
        if (
            np.count_nonzero(np.diff(np.concatenate([[False], higher, [False]]))) > 2
            or np.count_nonzero(inside & ~higher) > 2
        ):
            raise NoAnswer("the highest-density region is not one interval. Ask for interval() instead.")
        return low, high

    def height(self, value: float) -> float:
        inside = self._low <= value <= self._high
        return float(np.exp(self._log_kernel(value) - self.log_area)) if inside else 0.0
