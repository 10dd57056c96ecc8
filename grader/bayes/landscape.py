"""The peaks and poles of a density or likelihood that has no closed form. It need not have a finite area."""

import numpy as np
import sympy
from scipy import optimize

from grader.bayes.arrays import Array, Curve, log_curve
from grader.bayes.axis import GRID, Axis
from grader.bayes.ranges import Range
from grader.bayes.scanning import breaks
from grader.bayes.symbolic import Expr, NoAnswer, as_float
from grader.language import tr

_MAX_PEAKS = 12
_STEPS = 2.0 ** np.arange(-45, 11)
_FLAT = 0.02  # a top this wide, as a share of the peak's width, is a plateau


def _summit(height: Curve, low: float, high: float) -> float:
    """Zoom in on a maximum. It needs no derivative, so a kink or a very narrow peak is found too."""
    for _ in range(14):
        grid = np.linspace(low, high, 33)
        best = int(np.argmax(height(grid)))
        low, high = grid[max(best - 1, 0)], grid[min(best + 1, 32)]
    return (low + high) / 2


def peaks(height: Curve) -> list[float]:
    """The local maxima, highest first."""
    values = np.concatenate([[-np.inf], height(GRID), [-np.inf]])
    found = np.flatnonzero((values[1:-1] > values[:-2]) & (values[1:-1] >= values[2:]))
    best = sorted(map(int, found), key=lambda n: -values[n + 1])[:_MAX_PEAKS]
    summits = [_summit(height, GRID[max(n - 1, 0)], GRID[min(n + 1, len(GRID) - 1)]) for n in best]
    return sorted(summits, key=lambda u: -float(height(u)))


def _with_the_square_completed(log_kernel: Expr, unknown: Expr) -> Expr:
    """Far from zero, a*t^2 and b*t are both large, and their sum would lose its digits."""
    square, linear = log_kernel.coeff(unknown, 2), log_kernel.coeff(unknown, 1)
    if not (square.is_Rational and linear.is_Rational and square and linear):
        return log_kernel
    rest = log_kernel - square * unknown**2 - linear * unknown
    return rest + square * (unknown + linear / (2 * square)) ** 2 - linear**2 / (4 * square)


class Landscape:
    """Heights are logarithms, less the constant `base`."""

    def __init__(self, log_kernel: Expr, unknown: Expr, support: Range) -> None:
        self.axis = Axis(unknown, support)
        base, varying = _with_the_square_completed(log_kernel, unknown).as_independent(unknown, as_Add=True)
        self.at_value = log_curve(varying, unknown)
        self._at_place = self.axis.along(varying, log_curve)
        # Gamma functions of a huge unknown cancel each other, and leave only their rounding.
        huge = [term for term in sympy.Add.make_args(varying) if term.has(sympy.gamma, sympy.beta)]
        self._sizes = [self.axis.along(term, log_curve) for term in huge]
        self.base = as_float(base)
        self.breaks = breaks(varying, unknown, support)

    def height(self, u: Array) -> Array:
        values = self._at_place(u)
        rounding = sum(np.abs(size(u)) for size in self._sizes) * 1e-16
        return np.where(np.isfinite(values) & (rounding <= 1e-6 * np.maximum(np.abs(values), 1)), values, -np.inf)

    def inner_poles(self) -> list[float]:
        def rises_at(value: float) -> bool:
            near, nearer = (self.at_value(value + np.array([-gap, gap]) * (abs(value) or 1)) for gap in (1e-11, 1e-14))
            return bool(np.any(nearer > near + 0.05))

        return list(filter(rises_at, self.breaks))

    def _outermost(self) -> list[tuple[Expr, float]]:
        """Each end of the range, with the nearest place to it that has a height."""
        reached = GRID[np.isfinite(self.height(GRID))]
        if not len(reached):
            raise NoAnswer(tr("the data is impossible under this model. Check the data and the prior's range."))
        return list(zip(self.axis.support, reached[[0, -1]], strict=True))

    def poles(self) -> list[Expr]:
        """The values at which the height is infinite."""
        near = ((end, u) for end, u in self._outermost() if end.is_finite and abs(u) > 25)
        at_ends = [end for end, u in near if self.height(u) > self.height(0.8 * u) + 1e-3]
        return at_ends + [_as_number(value) for value in self.inner_poles()]

    def highest(self, what: str) -> Expr:
        """The one place where it is highest, or infinite. `what` is the reader's word for that, for a message."""
        ends, poles = self._outermost(), self.poles()
        if len(poles) > 1:
            raise NoAnswer(
                tr(
                    "there is no unique {what}: the curve is infinite at both {first} and {second}. "
                    "Ask for the mean or median.",
                    what=what,
                    first=poles[0],
                    second=poles[1],
                )
            )
        if poles:
            return poles[0]
        best, *others = peaks(self.height)
        top = float(self.height(best))
        noise = 1e-11 * max(1, abs(top))
        level_ends = [end for end, u in ends if self.height(u) >= top - (1e-5 if self._sizes else noise)]
        if not all(end.is_finite for end in level_ends):
            raise NoAnswer(
                tr(
                    "there is no {what}: the curve goes on rising as {unknown} grows in size. "
                    "Change the data, or ask for the median.",
                    what=what,
                    unknown=self.axis.unknown,
                )
            )
        left, right = self._span(best, noise)
        wide_left, wide_right = self._span(best, 0.5)
        width = min(wide_right - wide_left, 10 * max(1, abs(left)))
        corners = [value for value in self.breaks if self.at_value(value) >= top - noise]
        rivals = [float(self.axis.value(u)) for u in others if self.height(u) >= top - 100 * noise]
        if len(corners) + len(level_ends) > 1 or np.ptp([left, right, *rivals]) > _FLAT * width:
            raise NoAnswer(
                tr(
                    "there is no unique {what}: the curve is equally high at several places. "
                    "Ask for the mean or median.",
                    what=what,
                )
            )
        if level_ends or corners:
            return level_ends[0] if level_ends else _as_number(corners[0])
        # A smooth peak is too flat to place by its height alone, so take the middle of its top.
        middle = (left + right) / 2
        return _as_number(0 if abs(middle) < 1e-7 * width else float(f"{middle:.9g}"))

    def _span(self, peak: float, drop: float) -> tuple[float, float]:
        """The values on either side of a peak at which the height has fallen by so much, or the range has ended."""
        level = float(self.height(peak)) - drop

        def reach(side: int) -> float:
            places = np.clip(np.append(peak, peak + side * _STEPS), GRID[0], GRID[-1])
            fallen = np.flatnonzero(self.height(places) < level)
            if not len(fallen):
                return float(places[-1])
            return float(optimize.bisect(lambda u: self.height(u) - level, *places[fallen[0] - 1 :][:2], xtol=1e-14))

        return float(self.axis.value(reach(-1))), float(self.axis.value(reach(1)))


def _as_number(value: float) -> Expr:
    return sympy.Float(value) if value else sympy.S.Zero
