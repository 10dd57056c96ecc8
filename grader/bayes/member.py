"""A member of a named family, and recognising one from its kernel."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.families import FAMILIES
from grader.bayes.family import Cases, Family
from grader.bayes.kernel import Kernel
from grader.bayes.law import Law, Row, complement
from grader.bayes.symbolic import Expr, NoAnswer, applicable, as_float, as_fraction, fails, filled, tidy
from grader.expr.printer import to_text
from grader.expr.tree import Dist

if TYPE_CHECKING:
    from grader.bayes.quadrature import Numeric

LARGE = 2_000  # past this, factorials and powers are worked in floating point
_MAX_EXACT_DEGREE = 40


def floated(expr: Expr) -> Expr:
    return sympy.Float(expr, 40) if expr.is_Rational else expr


def is_large(*values: Expr) -> bool:
    return any(abs(number) > LARGE for value in values for number in value.atoms(sympy.Rational))


def in_scipy(family: Family, method: str, at: Any, args: tuple[Any, ...]) -> Any:
    import numpy as np
    from scipy import stats

    if family.scipy is None:
        raise NoAnswer(f"ask about one component of the {family.name} vector, such as theta[1].")
    name, converted = family.scipy(*args)
    method = "pmf" if method == "pdf" and family.discrete else method
    with np.errstate(divide="ignore"):  # the logarithm of a probability of 0
        return getattr(getattr(stats, name), method)(at, *converted)


@lru_cache(maxsize=4096)
def check_arguments(family: Family, args: tuple[Expr, ...]) -> None:
    broken = [condition for condition in family.requires if fails(family, condition, args)]
    for name, arg in zip(family.parameters, args, strict=True):
        if arg.is_number and (not arg.is_real or (name in family.counts and not (arg - round(arg)).is_zero)):
            broken.append(f"{name} to be a {'whole' if name in family.counts else 'real'} number")
    if family.size and family.discrete and (sympy.Add(*args[1:]) - 1).is_zero is False:
        broken.append("probabilities that add up to 1")
    if broken:
        raise NoAnswer(f"{family.name}({', '.join(map(str, args))}) needs {broken[0]}. Correct its arguments.")


@dataclass(frozen=True)
class FamilyMember(Law):
    family: Family
    args: tuple[Expr, ...]
    unknowns: tuple[Expr, ...]

    @property
    def unknown(self) -> Expr:
        return self.unknowns[0]

    @property
    def discrete(self) -> bool:  # type: ignore[override]
        return self.family.discrete

    @property
    def support(self) -> tuple[Expr, Expr]:  # type: ignore[override]
        low, high = (filled(self.family, end, self.args) for end in self.family.support)
        return low, high

    @property
    def is_proper(self) -> bool:
        return not any(fails(self.family, condition, self.args) for condition in self.family.requires)

    @cached_property
    def kernel(self) -> Kernel:
        return kernels.split(
            kernels.log_density(self.family, self.args, self.unknowns, set(self.unknowns)), self.unknowns
        )[0]

    def log_constant(self, *, in_floats: bool = False) -> Expr:
        args = tuple(map(floated, self.args)) if in_floats else self.args
        return kernels.split(kernels.log_density(self.family, args, self.unknowns), self.unknowns)[1]

    def tree(self) -> Dist:
        return Dist(self.family.name, tuple(as_fraction(tidy(arg)) for arg in self.args))

    def component(self, unknown: Expr) -> FamilyMember:
        if self.family.component is None:
            return self
        name, formulas = self.family.component(self.unknowns.index(unknown) + 1)
        return FamilyMember(
            FAMILIES[name], tuple(filled(self.family, text, self.args) for text in formulas), (unknown,)
        )

    def _stated(self, cases: Cases, missing: str) -> Expr:
        text = applicable(self.family, cases, self.args)
        if text is None:
            raise NoAnswer(f"{to_text(self.tree())} has {missing}.")
        return filled(self.family, text, self.args)

    def mean(self, of: Expr | None = None) -> Expr:
        return self._stated(self.family.mean, "no mean: the integral diverges") if of is None else super().mean(of)

    def variance(self, of: Expr | None = None) -> Expr:
        if of is None:
            return self._stated(self.family.variance, "no variance: the integral diverges")
        square, centre = self.mean(of**2), self.mean(of)
        if (square + centre).has(sympy.Float) and not self.family.size and not is_large(*self.args):
            return self.numeric.variance(of)  # about the centre, since a difference of floats loses digits
        return square - centre**2

    def mode(self) -> Expr:
        if self.discrete:
            return discrete_mode(self)
        return self._stated(self.family.mode, "no unique mode")

    def median(self) -> Expr:
        for condition, text in self.family.median.items():
            if not condition or filled(self.family, condition, self.args) is sympy.true:
                return filled(self.family, text, self.args)
        return super().median()

    def _scipy(self, method: str, at: float) -> Expr:
        value = float(in_scipy(self.family, method, at, tuple(map(as_float, self.args))))
        if math.isnan(value):
            raise NoAnswer(f"{to_text(self.tree())} is not a proper distribution.")
        return sympy.Integer(value) if self.discrete and method == "ppf" else sympy.Float(value)

    def _exactly_below(self, value: Expr) -> Expr | None:
        low, high = self.support
        if (value < low) is sympy.true or (value >= high) is sympy.true:
            return sympy.S.Zero if value < low else sympy.S.One
        if self.discrete:
            few = value.is_Integer and value - low <= _MAX_EXACT_DEGREE and not is_large(*self.args)
            return sympy.Add(*(self.mass(sympy.Integer(k)) for k in range(low, value + 1))) if few else None
        powers = self.kernel.values()
        if all(isinstance(s, sympy.log) for s in self.kernel) and all(p.is_Integer for p in powers):
            few = sum(map(abs, powers)) <= _MAX_EXACT_DEGREE
            if few and (len(powers) == 1 or all(p > 0 for p in powers)) and -1 not in powers:
                terms = sympy.Add.make_args(sympy.expand(tidy(self.density(self.unknown))))
                area: Expr = sum(
                    c * self.unknown ** (k + 1) / (k + 1) for c, k in (t.as_coeff_exponent(self.unknown) for t in terms)
                )
                return area.xreplace({self.unknown: value}) - area.xreplace({self.unknown: low})
        return None

    def below(self, value: Expr) -> Expr:
        exact = self._exactly_below(value)
        return self._scipy("cdf", as_float(value)) if exact is None else exact

    def above(self, value: Expr) -> Expr:
        exact = self._exactly_below(value)
        rest = None if exact is None else complement(exact)
        return self._scipy("sf", as_float(value)) if rest is None else rest

    def quantile(self, share: Expr) -> Expr:
        return self.support[int(share)] if share in (0, 1) else self._scipy("ppf", as_float(share))

    def height(self, value: float) -> float:
        return float(self._scipy("pdf", value))

    def heights(self, values: Any) -> Any:
        return in_scipy(self.family, "pdf", values, tuple(map(as_float, self.args)))

    def density(self, *at: Expr) -> Expr:
        return density(self.family, self.args, at)

    def mass(self, value: Expr) -> Expr:
        return self.density(value) if self.discrete else sympy.S.Zero

    @cached_property
    def numeric(self) -> Numeric:
        from grader.bayes.quadrature import Numeric

        if self.family.size:
            raise NoAnswer(f"this has no closed form under a {self.family.name} posterior. Ask about one component.")
        return Numeric(kernels.as_log(self.kernel), self.unknown, self.support)

    def expect(self, function: Callable[[Row], Expr]) -> Expr:
        expr = function({})
        if not expr.has(*self.unknowns):
            return expr
        if len(held := expr.free_symbols & set(self.unknowns)) == 1 and self.family.size:
            return self.component(*held).expect(function)
        powers, constant = kernels.split(expr, self.unknowns) if not expr.has(sympy.log) else ({expr: 1}, 0)
        if powers.keys() <= {self.unknown, self.unknown**2}:
            square = self.variance() + self.mean() ** 2 if self.unknown**2 in powers else 0
            return constant + powers.get(self.unknown, 0) * self.mean() + powers.get(self.unknown**2, 0) * square
        if (whole := self._tilted(expr)) is not None:
            return whole
        terms: list[Expr] = [self._tilted(statistic) for statistic in powers]
        if all(term is not None for term in terms):
            return constant + sum(c * term for c, term in zip(powers.values(), terms, strict=True))
        return self.numeric.expect(function)

    def _tilted(self, factor: Expr) -> Expr | None:
        """E[factor], as a ratio of normalising constants, where factor times density stays in the family."""
        scale, varying = factor.as_independent(*self.unknowns, as_Add=False)
        extra, constant = kernels.split(kernels.log_of(varying), self.unknowns)
        tilted = recognise(kernels.combined(self.kernel, extra), self.unknowns, self.support)
        if tilted is None:
            return None
        if not tilted.is_proper:
            raise NoAnswer("this expectation does not exist: the integral diverges.")
        large = is_large(*self.args, *tilted.args)
        ratio = self.log_constant(in_floats=large) - tilted.log_constant(in_floats=large)
        return scale * tidy(kernels.exp_of(constant + ratio))


def density(family: Family, args: tuple[Expr, ...], at: tuple[Expr, ...]) -> Expr:
    """Zero outside the support."""
    low, high = (filled(family, end, args) for end in family.support)
    for value in at:
        outside = (value < low) is sympy.true or (value > high) is sympy.true
        if outside or (family.discrete and value.is_Number and not value.is_Integer):
            return sympy.S.Zero
    if family.size and family.discrete and (sum(at) - high).is_zero is False:
        return sympy.S.Zero
    if is_large(*at) or (family.discrete and is_large(*args)):
        args = tuple(map(floated, args))
    return filled(family, family.density, args, dict(zip(kernels.points(family), at, strict=True)))


def discrete_mode(law: Law) -> Expr:
    # No value can be the mode in a tail that holds less, in all, than some other value does.
    tail = max(law.height(int(law.quantile(sympy.Float(share)))) for share in (0.01, 0.5, 0.9)) * 0.99
    low, high = (int(law.quantile(sympy.Float(share))) for share in (min(tail, 0.5), max(1 - tail, 0.5)))
    if high - low > LARGE:
        raise NoAnswer("this distribution is too wide to search for its mode. Ask for the mean or median.")
    heights = {value: law.height(value) for value in range(low, high + 1)}
    top = max(heights.values())
    best = [value for value, height in heights.items() if height > top * (1 - 1e-8)]
    if len(best) > 1:
        raise NoAnswer(f"there is no unique mode: {best[0]} and {best[1]} are equally likely.")
    return sympy.Integer(best[0])


def recognise(kernel: Kernel, unknowns: tuple[Expr, ...], support: tuple[Expr, Expr]) -> FamilyMember | None:
    """The family with these statistics on this support; one whose parameters are valid, if there is a choice."""
    found = []
    for family in FAMILIES.values():
        if bool(family.sized) == (len(unknowns) > 1) and not family.discrete:
            family = family.sized(len(unknowns)) if family.sized else family
            if (args := kernels.match(family, kernel, unknowns, support)) is not None:
                found.append(FamilyMember(family, args, unknowns))
    if len(found) > 1:
        found.sort(key=lambda law: not law.is_proper)
    return found[0] if found else None
