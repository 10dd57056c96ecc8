"""A range stretched over the whole line, where tails and poles both decay. A place on that line is called `u`."""

from collections.abc import Callable

import numpy as np
from scipy import special

from grader.bayes.arrays import Array, Curve, curve
from grader.bayes.ranges import Range
from grader.bayes.symbolic import Expr, as_float

GRID = np.concatenate([np.linspace(-300, -20.5, 560), np.linspace(-20, 20, 8001), np.linspace(20.5, 300, 560)])
_NEAR_AN_END = 10


class Axis:
    def __init__(self, unknown: Expr, support: Range) -> None:
        self.unknown, self.support = unknown, support
        self.low, self.high = map(as_float, support)
        self._is_bounded = bool(np.isfinite(self.high - self.low))

    def _gap(self, u: Array) -> Array:
        """The distance from a finite lower end. That from a finite upper end is the gap at -u."""
        return (self.high - self.low) * special.expit(u) if self._is_bounded else np.exp(u)

    def value(self, u: Array) -> Array:
        if self._is_bounded:
            return np.where(u < 0, self.low + self._gap(u), self.high - self._gap(-u))
        if np.isfinite(self.low):
            return self.low + self._gap(u)
        return self.high - self._gap(-u) if np.isfinite(self.high) else np.sinh(u)

    def place(self, value: float) -> float:
        """The inverse of `value`, for a value inside the range."""
        gaps = ((1, value - self.low), (-1, self.high - value))
        with np.errstate(divide="ignore"):
            logs = [sign * np.log(gap) for sign, gap in gaps if np.isfinite(gap)]
        return float(np.clip(sum(logs) if logs else np.arcsinh(value), GRID[0], GRID[-1]))

    def log_stretch(self, u: Array) -> Array:
        if self._is_bounded:
            return np.log(self.high - self.low) + special.log_expit(u) + special.log_expit(-u)
        if np.isfinite(self.low) or np.isfinite(self.high):
            return u if np.isfinite(self.low) else -u
        return np.logaddexp(u, -u) - np.log(2)

    def along(self, expr: Expr, as_curve: Callable[[Expr, Expr], Curve] = curve) -> Curve:
        """A formula as a function of `u`. Near an end it is worked from the gap, since 1 - 1e-20 is not a float."""
        plain = as_curve(expr, self.unknown)
        near = [
            (side, as_curve(expr.xreplace({self.unknown: end - side * self.unknown}), self.unknown))
            for side, end in zip((-1, 1), self.support, strict=True)
            if end.is_finite and end != 0
        ]

        def values(u: Array) -> Array:
            found = plain(self.value(u))
            for side, from_the_gap in near:
                if np.any(is_near := side * u > _NEAR_AN_END):
                    found = np.where(is_near, from_the_gap(self._gap(-side * u)), found)
            return found

        return values
