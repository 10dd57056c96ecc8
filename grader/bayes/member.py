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
from grader.bayes.ranges import LINE, goes_negative
from grader.bayes.symbolic import ANY_VALUE, Expr, NoAnswer, applicable, as_float, fails, filled, support_at, tidy
from grader.bayes.usual_forms import result_tree
from grader.expr.printer import to_text
from grader.expr.tree import Dist
from grader.language import to_translate, tr

if TYPE_CHECKING:
    from grader.bayes.quadrature import Numeric

_NO_MEAN = to_translate("{law} has no mean: the integral diverges. Ask for the median.")
_NO_VARIANCE = to_translate("{law} has no variance: the integral diverges. Ask for an interval.")
_NO_MODE = to_translate("{law} has no unique mode. Ask for the mean or median.")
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
        raise NoAnswer(tr("ask about one component of the {family} vector, such as theta[1].", family=family.name))
    name, converted = family.scipy(*args)
    method = "pmf" if method == "pdf" and family.discrete else method
    if name == "betabinom" and method.endswith("sf"):  # SciPy's is 1 - cdf, which loses a small tail; so count failures
        trials, alpha, beta = converted
        method, at, converted = method.replace("sf", "cdf"), trials - 1 - np.floor(at), (trials, beta, alpha)
    with np.errstate(all="ignore"):  # such as the logarithm of a probability of 0
        return getattr(getattr(stats, name), method)(at, *converted)


@lru_cache(maxsize=1024)
def t_quantile(share: float, df: float) -> float:
    return float(in_scipy(FAMILIES["StudentT"], "ppf", share, (df, 0, 1)))


def _written(family: Family, args: tuple[Expr, ...]) -> str:
    return f"{family.name}({', '.join(map(str, args))})"


@lru_cache(maxsize=4096)
def check_arguments(family: Family, args: tuple[Expr, ...]) -> None:
    if family.name == "Density" and goes_negative(args[0], ANY_VALUE, (args[1], args[2])):
        raise NoAnswer(
            tr("the formula of a Density is negative somewhere in its range. Correct the formula or the range.")
        )
    for condition in (condition for condition in family.requires if fails(family, condition, args)):
        raise NoAnswer(
            tr("{law} needs {condition}. Correct its arguments.", law=_written(family, args), condition=condition)
        )
    for name, arg in zip(family.parameters, args, strict=True):
        if family.is_free_form and arg.is_infinite and arg.is_extended_real:
            continue
        if arg.is_number and (not arg.is_real or (name in family.counts and not (arg - round(arg)).is_zero)):
            if name in family.counts:
                raise NoAnswer(
                    tr(
                        "{law} needs {name} to be a whole number. Correct its arguments.",
                        law=_written(family, args),
                        name=name,
                    )
                )
            raise NoAnswer(
                tr(
                    "{law} needs {name} to be a real number. Correct its arguments.",
                    law=_written(family, args),
                    name=name,
                )
            )
    if family.size and family.discrete and (sympy.Add(*args[1:]) - 1).is_zero is False:
        raise NoAnswer(
            tr("{law} needs probabilities that add up to 1. Correct its arguments.", law=_written(family, args))
        )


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
        return support_at(self.family, self.args)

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
        return Dist(self.family.name, tuple(map(result_tree, self.args)))

    @property
    def named(self) -> FamilyMember:
        return self

    def normalised(self) -> Expr:
        if self.discrete or not is_large(*self.args):
            return self.density(*self.unknowns)
        return sympy.exp(self.log_constant(in_floats=True).evalf(30)) * self.formula()

    def formula(self) -> Expr:
        return kernels.exp_of(kernels.as_log(self.kernel))

    def component(self, unknown: Expr) -> FamilyMember:
        if self.family.component is None:
            return self
        name, formulas = self.family.component(self.unknowns.index(unknown) + 1)
        return FamilyMember(
            FAMILIES[name], tuple(filled(self.family, text, self.args) for text in formulas), (unknown,)
        )

    def _stated(self, cases: Cases, refusal: str) -> Expr:
        text = applicable(self.family, cases, self.args)
        if text is None:
            raise NoAnswer(tr(refusal, law=to_text(self.tree())))
        return filled(self.family, text, self.args)

    def mean(self, of: Expr | None = None) -> Expr:
        return self._stated(self.family.mean, _NO_MEAN) if of is None else super().mean(of)

    def variance(self, of: Expr | None = None) -> Expr:
        if of is None:
            return self._stated(self.family.variance, _NO_VARIANCE)
        square, centre = self.mean(of**2), self.mean(of)
        if (square + centre).has(sympy.Float) and not self.family.size and not is_large(*self.args):
            return self.numeric.variance(of)  # about the centre, since a difference of floats loses digits
        return square - centre**2

    def mode(self) -> Expr:
        if self.discrete:
            return discrete_mode(self)
        return self._stated(self.family.mode, _NO_MODE)

    def median(self) -> Expr:
        for condition, text in self.family.median.items():
            if not condition or filled(self.family, condition, self.args) is sympy.true:
                return filled(self.family, text, self.args)
        return super().median()

    def _scipy(self, method: str, at: float) -> Expr:
        value = float(in_scipy(self.family, method, at, tuple(map(as_float, self.args))))
        if math.isnan(value):
            raise NoAnswer(
                tr(
                    "{law} is not a proper distribution. Give more data, or choose another prior.",
                    law=to_text(self.tree()),
                )
            )
        return sympy.Integer(value) if self.discrete and method == "ppf" else sympy.Float(value)

    def _exactly_below(self, value: Expr) -> Expr | None:
        low, high = self.support
        if (value < low) is sympy.true or (value >= high) is sympy.true:
            return sympy.S.Zero if value < low else sympy.S.One
        if self.family.above and any(part.free_symbols for part in (value, *self.args)):
            return 1 - filled(self.family, self.family.above, self.args, {sympy.Symbol("x"): value})
        if self.discrete:
            few = value.is_Integer and value - low <= _MAX_EXACT_DEGREE and not is_large(*self.args)
            return sympy.Add(*(self.mass(sympy.Integer(k)) for k in range(low, value + 1))) if few else None
        exact = self.polynomial_below(value)
        if exact is None and any(part.free_symbols for part in (value, *self.args)):
            from grader.bayes.unnamed import Unnamed  # which recognises members

            return Unnamed(self.kernel, self.unknown, self.support).exact_share((low, value))
        return exact

    def polynomial_below(self, value: Expr) -> Expr | None:
        """P(unknown <= value) inside the support, where the density is a short sum of powers."""
        powers = self.kernel.values()
        if not all(isinstance(s, sympy.log) for s in self.kernel) or not all(p.is_Integer for p in powers):
            return None
        few = sum(map(abs, powers)) <= _MAX_EXACT_DEGREE and not self.support[0].is_infinite
        if not few or not (len(powers) == 1 or all(p > 0 for p in powers)) or -1 in powers:
            return None
        terms = sympy.Add.make_args(sympy.expand(tidy(self.density(self.unknown))))
        area: Expr = sum(
            c * self.unknown ** (k + 1) / (k + 1) for c, k in (t.as_coeff_exponent(self.unknown) for t in terms)
        )
        return area.xreplace({self.unknown: value}) - area.xreplace({self.unknown: self.support[0]})

    def below(self, value: Expr) -> Expr:
        exact = self._exactly_below(value)
        return self._scipy("cdf", as_float(value)) if exact is None else exact

    def above(self, value: Expr) -> Expr:
        exact = self._exactly_below(value)
        rest = None if exact is None else complement(exact)
        return self._scipy("sf", as_float(value)) if rest is None else rest

    def quantile(self, share: Expr) -> Expr:
        if self.family.name == "StudentT" and share not in (0, 1):  # a class shares a few of these, and SciPy is slow
            df, location, scale = map(as_float, self.args)
            if df > 0 and scale > 0:
                return sympy.Float(location + scale * t_quantile(as_float(share), df))
        return self.support[int(share)] if share in (0, 1) else self._scipy("ppf", as_float(share))

    def exact_quantile(self, share: Expr) -> Expr:
        for condition, text in self.family.quantile.items():
            if not condition or filled(self.family, condition, self.args) is sympy.true:
                return filled(self.family, text, self.args, {sympy.Symbol("x"): share})
        return self.quantile(share)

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
            raise NoAnswer(
                tr(
                    "this has no closed form under a {family} posterior. Ask about one component.",
                    family=self.family.name,
                )
            )
        if self.discrete:
            from grader.bayes.series import summed

            return summed(kernels.as_log(self.kernel), self.unknown, self.support)  # type: ignore[return-value]
        return Numeric(kernels.as_log(self.kernel), self.unknown, self.support)

    def expect(self, function: Callable[[Row], Expr]) -> Expr:
        expr = function({})
        if len(held := expr.free_symbols & set(self.unknowns)) == 1 and self.family.size:
            return self.component(*held).expect(function)
        exact = self.exact_mean(expr)
        return self.numeric.expect(function) if exact is None else exact

    def exact_mean(self, expr: Expr) -> Expr | None:
        if not expr.has(*self.unknowns):
            return expr
        powers, constant = kernels.collected(expr, self.unknowns)
        if powers.keys() <= {self.unknown, self.unknown**2} and not self.family.size:
            square = self.variance() + self.mean() ** 2 if self.unknown**2 in powers else 0
            return constant + powers.get(self.unknown, 0) * self.mean() + powers.get(self.unknown**2, 0) * square
        if self.discrete:
            return None
        if self.family.name == "Normal" and expr.is_polynomial(self.unknown):
            return self._by_normal_moments(expr)
        if (whole := self._tilted(expr)) is not None:
            return whole
        terms: list[Expr] = [self._tilted(statistic) for statistic in powers]
        if all(term is not None for term in terms):
            return constant + sum(c * term for c, term in zip(powers.values(), terms, strict=True))
        return None

    def _by_normal_moments(self, polynomial: Expr) -> Expr:
        mean, variance = self.args
        coefficients = sympy.Poly(polynomial, self.unknown).all_coeffs()[::-1]
        moments = [sympy.S.One, mean]
        while len(moments) < len(coefficients):
            moments.append(mean * moments[-1] + (len(moments) - 1) * variance * moments[-2])
        return sympy.expand(sympy.Add(*(size * moment for size, moment in zip(coefficients, moments, strict=False))))

    def _tilted(self, factor: Expr) -> Expr | None:
        """E[factor], as a ratio of normalising constants, where factor times density stays in the family."""
        scale, varying = factor.as_independent(*self.unknowns, as_Add=False)
        extra, constant = kernels.split(kernels.log_of(varying), self.unknowns)
        tilted = recognise(kernels.combined(self.kernel, extra), self.unknowns, self.support)
        if tilted is None or "StudentT" in (tilted.family.name, self.family.name):  # whose constants are no ratio
            return None
        if not tilted.is_proper:
            raise NoAnswer(
                tr("this expectation does not exist: the integral diverges. Ask for the median or a probability.")
            )
        large = is_large(*self.args, *tilted.args)
        ratio = self.log_constant(in_floats=large) - tilted.log_constant(in_floats=large)
        return scale * tidy(kernels.exp_of(constant + ratio))


def density(family: Family, args: tuple[Expr, ...], at: tuple[Expr, ...]) -> Expr:
    """Zero outside the support."""
    low, high = support_at(family, args)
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
        raise NoAnswer(tr("this distribution is too wide to search for its mode. Ask for the mean or median."))
    heights = {value: law.height(value) for value in range(low, high + 1)}
    top = max(heights.values())
    best = [value for value, height in heights.items() if height > top * (1 - 1e-8)]
    if len(best) > 1:
        raise NoAnswer(
            tr(
                "there is no unique mode: {first} and {second} are equally likely. "
                "Change the numbers, or ask for a probability.",
                first=best[0],
                second=best[1],
            )
        )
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
    if found or len(unknowns) > 1:
        return found[0] if found else None
    if not kernel and not any(end.is_infinite for end in support):
        return FamilyMember(FAMILIES["Uniform"], support, unknowns)
    return _student_t(kernel, unknowns[0]) if support == LINE else None


def _student_t(kernel: Kernel, unknown: Expr) -> FamilyMember | None:
    """A power of a quadratic. It has no sufficient statistics to be matched by."""
    if len(kernel) != 1 or not isinstance(statistic := next(iter(kernel)), sympy.log):
        return None
    powers, constant = kernels.collected(statistic.args[0], (unknown,))
    if not {unknown**2} <= powers.keys() <= {unknown, unknown**2}:
        return None
    df, square = -2 * kernel[statistic] - 1, powers[unknown**2]
    location = -powers.get(unknown, sympy.S.Zero) / (2 * square)
    spread = constant / square - location**2
    if df.is_nonpositive or spread.is_nonpositive:
        return FamilyMember(FAMILIES["StudentT"], (df, location, sympy.S.Zero), (unknown,))  # which is not proper
    return FamilyMember(FAMILIES["StudentT"], (df, location, sympy.sqrt(spread / df)), (unknown,))
