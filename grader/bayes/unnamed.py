"""A law that is known by its kernel: recognised if it can be, exact where its integrals are, and otherwise numeric."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.integrals import Area, area_under, stretched_peak
from grader.bayes.kernel import Kernel
from grader.bayes.law import Law, Row, linear_bound, typical
from grader.bayes.member import recognise
from grader.bayes.ranges import Range, goes_negative
from grader.bayes.steadying import steady, steady_log
from grader.bayes.symbolic import Expr, NoAnswer, NoFamily
from grader.bayes.usual_forms import usual
from grader.language import to_translate, tr

if TYPE_CHECKING:
    from grader.bayes.quadrature import Numeric

IMPROPER_ADVICE = to_translate(
    "the posterior is improper: it cannot be normalised, since its integral diverges. "
    "Give more data, or choose another prior."
)
_MAX_TERMS = 12


def _positive(base: Expr, inside: Row) -> Expr:
    """A kernel's logarithms are of sizes, so one may have come to hold `p - 1` for `1 - p`."""
    value = base.xreplace(inside)
    return -base if value.xreplace(dict.fromkeys(value.free_symbols, sympy.S.One)).is_negative else base


def formula_of(kernel: Kernel, ranges: dict[Expr, Range]) -> Expr:
    """The kernel as a product of powers and one exponential, with no constant factor."""
    return product_of(kernel, ranges).as_independent(*ranges, as_Add=False)[1]


def _bases(inner: Expr, unknowns: tuple[Expr, ...]) -> list[tuple[Expr, Expr]]:
    """Those of a logarithm's argument, each with its power."""
    if getattr(inner, "written", inner) is None:
        raise NoFamily(tr("this has no formula. Ask for its mean, mode, an interval or a probability."))
    inner = getattr(inner, "written", inner)
    is_nested = (
        inner.is_rational_function(*unknowns) and not inner.is_polynomial(*unknowns) and len(inner.free_symbols) < 9
    )
    if not is_nested:
        return [(sympy.factor_terms(inner), 1)]
    return [factor.as_base_exp() for factor in sympy.Mul.make_args(sympy.factor(inner))]


def _term(size: Expr, statistic: Expr) -> Expr:
    """`-(b + n)*t`, and not `(-b - n)*t`."""
    size = usual(size)
    is_negative = size.is_Add and all(term.could_extract_minus_sign() for term in size.args)
    return sympy.Mul(-1, -size, statistic) if is_negative else size * statistic


def product_of(kernel: Kernel, ranges: dict[Expr, Range]) -> Expr:
    inside, unknowns = {unknown: typical(support) for unknown, support in ranges.items()}, tuple(ranges)
    factors, exponent = [], sympy.S.Zero
    for statistic, size in kernel.items():
        if isinstance(statistic, sympy.log):
            for base, power in _bases(statistic.args[0], unknowns):
                base = _positive(base, inside)
                changes_sign = not (power * size).is_even and any(goes_negative(base, *pair) for pair in ranges.items())
                factors.append((abs(base) if changes_sign else base) ** usual(power * size))
        elif all(term.has(sympy.log) for term in sympy.Add.make_args(size)):
            factors.append(kernels.exp_of(size) ** statistic)
        else:
            exponent += _term(size, statistic)
    return sympy.Mul(*factors, sympy.exp(steady(exponent, unknowns, monic=False)))


class Unnamed(Law):
    """Of a continuous unknown."""

    def __init__(self, kernel: Kernel, unknown: Expr, support: Range) -> None:
        self.kernel, self.unknown, self.support = kernel, unknown, support

    @cached_property
    def area(self) -> Area | None:
        return area_under(self.kernel, self.unknown, self.support)

    @cached_property
    def numeric(self) -> Numeric:
        from grader.bayes.quadrature import Numeric

        return Numeric(steady_log(self.kernel, (self.unknown,)), self.unknown, self.support)

    @property
    def whole_area(self) -> Area:
        return self.area or Area(sympy.Float(self.numeric.log_area))

    def formula(self) -> Expr:
        return formula_of(self.kernel, {self.unknown: self.support})

    def normalised(self) -> Expr:
        return product_of(self.kernel, {self.unknown: self.support}) * usual(Area().over(self.whole_area))

    def _tilted(self, factor: Expr) -> Expr | None:
        """The mean of one product, as a ratio of areas. Its logarithm must be that of a size."""
        assert self.area is not None
        if any(
            goes_negative(part.as_base_exp()[0], self.unknown, self.support) for part in sympy.Mul.make_args(factor)
        ):
            return None
        extra, constant = kernels.split(kernels.log_of(factor), (self.unknown,))
        tilted = area_under(kernels.combined(self.kernel, extra), self.unknown, self.support)
        if tilted and tilted.diverges:
            raise NoAnswer(
                tr("this expectation does not exist: the integral diverges. Ask for the median or a probability.")
            )
        return tilted and kernels.exp_of(constant) * tilted.over(self.area)

    def exact_mean(self, expr: Expr) -> Expr | None:
        terms, total = kernels.collected(expr, (self.unknown,))
        if terms and (self.area is None or len(terms) > _MAX_TERMS):
            return None
        for factor, size in terms.items():
            if (mean := self._tilted(factor)) is None:
                return None
            total += size * mean
        return total

    def expect(self, function: Callable[[Row], Expr]) -> Expr:
        exact = self.exact_mean(function({}))
        return self.numeric.expect(function) if exact is None or exact.has(sympy.Float) else exact

    def exact_share(self, part: Range) -> Expr | None:
        low, high = self.support
        if self.area is None or any((end < low) is sympy.true or (end > high) is sympy.true for end in part):
            return None
        area = area_under(self.kernel, self.unknown, part)
        share = area and not area.diverges and area.over(self.area)
        return share if isinstance(share, sympy.Expr) and not share.has(sympy.Float, sympy.nan, sympy.zoo) else None

    def below(self, value: Expr) -> Expr:
        exact = None if value.is_Float else self.exact_share((self.support[0], value))
        return self.numeric.below(value) if exact is None else exact

    def above(self, value: Expr) -> Expr:
        exact = None if value.is_Float else self.exact_share((value, self.support[1]))
        return self.numeric.above(value) if exact is None else exact

    def quantile(self, share: Expr) -> Expr:
        return self.numeric.quantile(share)

    def mode(self) -> Expr:
        peak = stretched_peak(self.kernel, self.unknown, self.support)
        return self._as_a_fraction(self.numeric.mode()) if peak is None else peak

    def _as_a_fraction(self, peak: Expr) -> Expr:
        """Exact, where it is at the corner of an absolute value or the slope's numerator is a line, as in a lasso."""
        log, near = kernels.as_log(self.kernel), {self.unknown: peak}
        sizes = log.atoms(sympy.Abs)
        opened = log.xreplace({size: size.args[0] * sympy.sign(size.args[0].xreplace(near)) for size in sizes})
        slope = opened.diff(self.unknown)
        is_simple = len(self.kernel) <= _MAX_TERMS and slope.is_rational_function(self.unknown)
        lines = [*(size.args[0] for size in sizes), *([sympy.numer(sympy.together(slope))] if is_simple else [])]
        ends = (found[0] for line in lines if (found := linear_bound(line, self.unknown)))
        return next((end for end in ends if end.is_Rational and abs(end - peak) < 1e-7 * (1 + abs(peak))), peak)

    def hpd(self, level: Expr) -> tuple[Expr, Expr]:
        return self.numeric.hpd(level)

    def height(self, value: float) -> float:
        return self.numeric.height(value)


def law_with(kernel: Kernel, unknowns: tuple[Expr, ...], support: Range, *, discrete: bool = False) -> Law:
    """Of one unknown, or one vector. Raises `NoAnswer` if the kernel is known to have no finite area."""
    if not discrete and (named := recognise(kernel, unknowns, support)):
        if not named.is_proper:
            raise NoAnswer(tr(IMPROPER_ADVICE))
        return named
    if len(unknowns) > 1:
        raise NoAnswer(tr("a vector parameter needs a conjugate likelihood, such as a Multinomial."))
    if discrete:
        from grader.bayes.series import summed

        return summed(kernels.as_log(kernel), unknowns[0], support)
    law = Unnamed(kernel, unknowns[0], support)
    is_in_numbers = not (kernels.as_log(kernel) + sum(end for end in support if not end.is_infinite)).free_symbols - {
        *unknowns
    }
    if (law.whole_area if is_in_numbers else law.area or Area()).diverges:
        raise NoAnswer(tr(IMPROPER_ADVICE))
    return law
