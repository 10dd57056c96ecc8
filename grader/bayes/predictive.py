"""A future observation: its distribution, averaged over the posterior."""

from collections.abc import Callable
from functools import cached_property

import sympy

from grader.bayes.families import FAMILIES
from grader.bayes.family import Cases, Family, formula
from grader.bayes.hypotheses import Hypothesis, HypothesisTable
from grader.bayes.law import Law, Row, complement
from grader.bayes.member import FamilyMember, density, discrete_mode, in_scipy, is_large
from grader.bayes.ranges import Range, goes_negative, margins_of
from grader.bayes.symbolic import Expr, NoAnswer, applicable, as_float, fails, filled, tidy, to_sympy
from grader.expr.tree import Dist

_MAX_EXACT_TERMS = 40


class Predictive(Law):
    def __init__(self, posterior: Law, family: Family, args: tuple[Expr, ...], unknown: Expr) -> None:
        self.posterior, self.family, self.args, self.unknown = posterior, family, args, unknown
        self.discrete = family.discrete

    def _args_at(self, row: Row) -> tuple[Expr, ...]:
        return tuple(arg.xreplace(row) for arg in self.args)

    @cached_property
    def _parameter(self) -> Law:
        """The posterior of the one unknown that the arguments hold."""
        law = self.posterior
        if isinstance(law, FamilyMember):
            return law.component(next((u for u in law.unknowns if any(a.has(u) for a in self.args)), law.unknown))
        return law

    def _holds_throughout(self, condition: str) -> bool:
        """For every value of a continuous parameter, as far as numbers tell."""
        law, margins = self._parameter, margins_of(self.family, condition.split(";"), self.args)
        return not any(goes_negative(margin, law.unknown, law.support) for margin in margins)

    def _moment(self, cases: Cases, row: Row) -> Expr:
        if not row:
            cases = {condition: text for condition, text in cases.items() if self._holds_throughout(condition)}
        text = applicable(self.family, cases, self._args_at(row))
        if text is None:
            raise NoAnswer(f"this moment of {self.unknown} does not exist: the integral diverges.")
        return filled(self.family, text, self._args_at(row))

    @cached_property
    def support(self) -> Range:  # type: ignore[override]
        """As far as any value of the parameter takes it. An end that moves is taken to move one way."""
        ends = [filled(self.family, end, self.args) for end in self.family.support]
        law = self._parameter
        if isinstance(law, HypothesisTable):
            rows = [h.row for h in law.hypotheses if h.prior * h.likelihood != 0]
        else:
            rows = [{law.unknown: end} for end in law.support]
        lows, highs = (
            {end.xreplace(row).xreplace({sympy.zoo: sympy.oo}) for row in rows} - {sympy.nan} for end in ends
        )
        return sympy.Min(*lows), sympy.Max(*highs)

    def expect(self, function: Callable[[Row], Expr]) -> Expr:
        raise NoAnswer(f"ask for the mean or variance of {self.unknown} itself, not of a function of it.")

    def mean(self, of: Expr | None = None) -> Expr:
        if of is not None:
            return super().mean(of)
        if not isinstance(self.posterior, HypothesisTable) and self._may_spread_without_bound():
            # A centre is a mean only if the spread has one too; otherwise this raises, as for a Cauchy.
            self.posterior.expect(lambda row: sympy.sqrt(self._moment(self.family.variance, row)))
        return self.posterior.expect(lambda row: self._moment(self.family.mean, row))

    def _may_spread_without_bound(self) -> bool:
        """Whether its tails could cancel in a mean that seems to exist."""
        if self.discrete or self.family.support[0] in ("0", "minimum"):
            return False
        unknowns = set(getattr(self.posterior, "unknowns", [self.posterior.unknown]))
        centre, spread = (self._moment(cases, {}).free_symbols for cases in (self.family.mean, self.family.variance))
        return bool(spread & unknowns) and (not centre & unknowns or spread <= unknowns)

    def variance(self, of: Expr | None = None) -> Expr:
        if of is not None:
            return super().variance(of)
        centre = self.mean()
        noise = self.posterior.expect(lambda row: self._moment(self.family.variance, row))
        return noise + self.posterior.expect(lambda row: (self._moment(self.family.mean, row) - centre) ** 2)

    def _density(self, value: Expr) -> Expr:
        return self.posterior.expect(lambda row: density(self.family, self._args_at(row), (value,)))

    def mass(self, value: Expr) -> Expr:
        if not self.discrete or (value.is_number and not value.is_Integer):
            return sympy.S.Zero
        if self._is_numeric:
            return sympy.Float(self._averaged("pdf", as_float(value)))
        return self._density(value)

    @property
    def _is_numeric(self) -> bool:
        law = self.posterior
        return law.log_scale is not None if isinstance(law, HypothesisTable) else not isinstance(law, FamilyMember)

    @cached_property
    def known(self) -> FamilyMember | None:
        """A family with these moments, if its density agrees too."""
        for family in FAMILIES.values():
            if family.from_moments and (family.discrete, family.support) == (self.discrete, self.family.support):
                try:
                    moments = {sympy.Symbol("mean"): self.mean(), sympy.Symbol("variance"): self.variance()}
                except NoAnswer:
                    return None
                args = tuple(tidy(to_sympy(formula(text)).xreplace(moments)) for text in family.from_moments)
                if any(arg.is_Float or fails(family, c, args) for arg in args for c in family.requires):
                    continue
                candidate = FamilyMember(family, args, (self.unknown,))
                if all(self._agrees(candidate, sympy.Integer(value)) for value in (1, 0, 3)):
                    return candidate
        return None

    def _agrees(self, candidate: FamilyMember, value: Expr) -> bool:
        try:
            ours, theirs = self._density(value), candidate.density(value)
        except NoAnswer:  # such as a density that is infinite there
            return False
        names = sorted(ours.free_symbols | theirs.free_symbols, key=str)
        point = {name: sympy.Rational(7 + 3 * n, 5) for n, name in enumerate(names)}
        ours, theirs = ours.xreplace(point).evalf(30), theirs.xreplace(point).evalf(30)
        return bool(abs(ours - theirs) <= 1e-18 * abs(theirs))

    def tree(self) -> Dist:
        if self.known:
            return self.known.tree()
        low, high = (filled(self.family, end, self.args) for end in self.family.support)
        if not (self.discrete and high.is_Integer and high - low <= _MAX_EXACT_TERMS):
            return super().tree()
        values = map(sympy.Integer, range(low, high + 1))
        return HypothesisTable(tuple(Hypothesis({self.unknown: v}, self.mass(v)) for v in values), self.unknown).tree()

    def _averaged(self, method: str, value: float) -> float:
        from grader.bayes.quadrature import Numeric

        law = self._parameter.numeric if isinstance(self._parameter, FamilyMember) else self._parameter
        if isinstance(law, Numeric):
            curves = [law.axis.along(arg) for arg in self.args]
            return law.average(lambda u: in_scipy(self.family, method, value, tuple(curve(u) for curve in curves)))
        return as_float(
            law.expect(
                lambda row: float(in_scipy(self.family, method, value, tuple(map(as_float, self._args_at(row)))))
            )
        )

    def _exactly_below(self, value: Expr) -> Expr | None:
        low, high = self.support
        if (value < low) is sympy.true or (value >= high) is sympy.true:
            return sympy.S.Zero if (value < low) is sympy.true else sympy.S.One
        if self._is_numeric:
            return None
        if self.discrete and (value - low <= _MAX_EXACT_TERMS) is sympy.true and not is_large(*self.args):
            masses = []
            for count in range(low, int(value) + 1):
                masses.append(self.mass(sympy.Integer(count)))
                if masses[-1].is_Float and not masses[-1].is_zero and self._has_only_numbers:
                    return None  # one integral is quicker than many
            return sympy.Add(*masses)
        return self.known.below(value) if self.known else None

    @property
    def _has_only_numbers(self) -> bool:
        return all(arg.free_symbols <= {self._parameter.unknown} for arg in self.args)

    def below(self, value: Expr) -> Expr:
        exact = self._exactly_below(value)
        return sympy.Float(self._averaged("cdf", as_float(value))) if exact is None else exact

    def above(self, value: Expr) -> Expr:
        if not self.discrete and self.known:
            return self.known.above(value)
        exact = self._exactly_below(value)
        if exact is not None and (rest := complement(exact)) is not None:
            return rest
        return self.known.above(value) if self.known else sympy.Float(self._averaged("sf", as_float(value)))

    def height(self, value: float) -> float:
        if self.known:
            return self.known.height(value)
        is_quick = self.discrete and value <= _MAX_EXACT_TERMS
        return as_float(self.mass(sympy.Integer(value))) if is_quick else self._averaged("pdf", value)

    def median(self) -> Expr:
        return self.known.median() if self.known else super().median()

    def quantile(self, share: Expr) -> Expr:
        from bisect import bisect_left

        from scipy.optimize import brentq

        if self.known:
            return self.known.quantile(share)
        if share in (0, 1):
            return self.support[int(share)]

        def excess(value: float) -> float:
            return as_float(self.below(sympy.Integer(value) if self.discrete else sympy.Float(value)) - share)

        if not self.discrete and (self.support[0] < 0) is sympy.true and abs(excess(0)) < 1e-10:
            return sympy.S.Zero  # and not the noise that a search would leave
        low, high = -1, 1
        while excess(low) >= 0:
            low *= 4
        while excess(high) < 0:
            high *= 4
        if self.discrete:
            return sympy.Integer(low + bisect_left(range(low, high + 1), 0.0, key=excess))
        return sympy.Float(brentq(excess, low, high, xtol=1e-30, rtol=1e-10))

    def mode(self) -> Expr:
        if self.discrete:
            return discrete_mode(self)
        if self.known:
            return self.known.mode()
        # If every member of the mixture peaks at one place, so does the mixture.
        peak = None
        for condition, text in self.family.mode.items():
            if not fails(self.family, condition, self.args):
                is_settled = all(
                    not margin.free_symbols for margin in margins_of(self.family, condition.split(";"), self.args)
                )
                peak = filled(self.family, text, self.args) if is_settled else None
                break
        if peak is None or peak.free_symbols:
            raise NoAnswer("the mode of this predictive distribution is beyond the engine. Ask for its mean or median.")
        return peak
