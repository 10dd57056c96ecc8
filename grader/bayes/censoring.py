"""The likelihood of an observation that is known only by its bounds."""

from __future__ import annotations

from functools import cache
from typing import Any

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.family import Family
from grader.bayes.integrals import area_under
from grader.bayes.member import density, in_scipy
from grader.bayes.model import Bounds
from grader.bayes.ranges import Range, overlap
from grader.bayes.symbolic import Expr, NoAnswer, Phi, filled, support_at, to_sympy
from grader.language import tr

_MAX_TERMS = 40


class Chance(sympy.Function):  # type: ignore[misc]
    """`Chance(low, high, *arguments)` is P(low < y <= high). SciPy keeps digits that its formula would lose."""

    family: Family

    @classmethod
    def eval(cls, low: Expr, high: Expr, *args: Expr) -> Expr:
        written = _written(cls.family, (low, high), args)
        if cls.family.scipy is None:
            if written is None:
                raise NoAnswer(tr("bounds need a density whose integral has a closed form. Use a named family."))
            return written
        if all(arg.is_number for arg in (low, high, *args)) and (written is None or written.has(Phi)):
            return sympy.exp(sympy.Float(float(cls.logs(*map(float, (low, high, *args))))))
        is_one_product = written is not None and not written.is_Add and not written.has(Phi)
        return written if is_one_product or (written is not None and written.is_number) else None

    @property
    def written(self) -> Expr | None:
        return _written(self.family, self.args[:2], self.args[2:])

    @classmethod
    def logs(cls, low: Any, high: Any, *args: Any) -> Any:
        """Its logarithm, from the nearer tail."""
        import numpy as np

        with np.errstate(all="ignore"):
            below_low, below_high = (in_scipy(cls.family, "logcdf", end, args) for end in (low, high))
            above_low, above_high = (in_scipy(cls.family, "logsf", end, args) for end in (low, high))
            is_upper = above_low < below_high
            more, less = np.where(is_upper, above_low, below_high), np.where(is_upper, above_high, below_low)
            return np.where(np.isneginf(more), -np.inf, more + np.log(-np.expm1(less - more)))


def _masses(family: Family, first: Expr, last: Expr, args: tuple[Expr, ...]) -> Expr | None:
    if not ((last - first).is_Integer and last - first < _MAX_TERMS):
        return None
    return sympy.Add(*(density(family, args, (first + step,)) for step in range(last - first + 1)))


def _written(family: Family, ends: Range, args: tuple[Expr, ...]) -> Expr | None:
    """The closed form, if there is one."""
    (low, high), (least, most) = ends, support_at(family, args)
    is_unplaced = (low != -sympy.oo and not least.is_number) or (high != sympy.oo and not most.is_number)
    if is_unplaced and not family.discrete:
        return None  # which side of an end a bound lies on is not known
    if family.above:
        point = sympy.Symbol("x")
        starts_below = low == -sympy.oo or (low <= least - int(family.discrete)) is sympy.true
        more = sympy.S.One if starts_below else filled(family, family.above, args, {point: low})
        less = sympy.S.Zero if high == sympy.oo else filled(family, family.above, args, {point: high})
        return Phi(-less.args[0]) if starts_below and isinstance(less, Phi) else more - less
    if family.discrete:
        first = least if low == -sympy.oo else low + 1
        inside = _masses(family, first, most if high == sympy.oo else high, args)
        outside = _masses(family, least, low, args) if inside is None and high == sympy.oo else None
        return inside if outside is None else 1 - outside
    value = sympy.Dummy()
    kernel, constant = kernels.split(kernels.log_density(family, args, (value,)), (value,))
    area = area_under(kernel, value, overlap(ends, (least, most)))
    return area and area.value * kernels.exp_of(constant)


@cache
def _chance_under(family: Family) -> Any:
    return type(f"{family.name}Chance", (Chance,), {"family": family})


def open_and_closed(seen: Bounds, *, discrete: bool) -> Range:
    """The ends, as low < y <= high."""
    low = -sympy.oo if seen.low is None else to_sympy(seen.low) - int(discrete and seen.includes_low)
    high = sympy.oo if seen.high is None else to_sympy(seen.high) - int(discrete and not seen.includes_high)
    return low, high


def chance_within(family: Family, ends: Range, args: tuple[Expr, ...]) -> Expr:
    return _chance_under(family)(*ends, *args)
