"""A future observation: its distribution, averaged over the posterior."""

from collections.abc import Callable
from functools import cached_property

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.families import FAMILIES
from grader.bayes.family import Cases, Family, formula
from grader.bayes.hypotheses import Hypothesis, HypothesisTable
from grader.bayes.integrand import Integrand
from grader.bayes.joint import Joint
from grader.bayes.kernel import Kernel
from grader.bayes.law import Law, Row, complement
from grader.bayes.member import FamilyMember, density, discrete_mode, in_scipy, is_large, recognise
from grader.bayes.mixture import mixed
from grader.bayes.ranges import Range, goes_negative, margins_of
from grader.bayes.searching import searched_quantile
from grader.bayes.symbolic import (
    Expr,
    NoAnswer,
    NoFamily,
    applicable,
    as_float,
    fails,
    filled,
    support_at,
    tidy,
    to_sympy,
)
from grader.bayes.unnamed import Unnamed, formula_of
from grader.expr.tree import Dist
from grader.language import tr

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
            raise NoAnswer(
                tr(
                    "this moment of {unknown} does not exist: the integral diverges. "
                    "Ask for the median or a probability.",
                    unknown=self.unknown,
                )
            )
        return filled(self.family, text, self._args_at(row))

    @cached_property
    def support(self) -> Range:  # type: ignore[override]
        """As far as any value of the parameter takes it. An end that moves is taken to move one way."""
        ends = support_at(self.family, self.args)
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
        raise NoAnswer(
            tr("ask for the mean or variance of {unknown} itself, not of a function of it.", unknown=self.unknown)
        )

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
        if isinstance(law, Unnamed):
            return law.area is None
        if isinstance(law, FamilyMember) and law.discrete:
            return not any(arg.free_symbols for arg in law.args)
        return law.log_scale is not None if isinstance(law, HypothesisTable) else not isinstance(law, FamilyMember)

    @cached_property
    def _kernel(self) -> Kernel | None:
        """With the parameter integrated out of the joint density, where that has a closed form."""
        law, ends = self._parameter, self._own_range
        if not isinstance(law, FamilyMember | Unnamed) or law.discrete or any(end.has(law.unknown) for end in ends):
            return None
        if any(arg.free_symbols & self._causes - {law.unknown} for arg in self.args):
            return None
        ranges = {self.unknown: ends, law.unknown: law.support}
        own = kernels.split(kernels.log_density(self.family, self.args, (self.unknown,), set(ranges)), tuple(ranges))[0]
        joint = Joint.of(Integrand(kernels.combined(law.kernel, own), sympy.S.Zero, ranges), {}).marginal(
            {self.unknown}
        )
        return joint.kernel if joint.unknowns == (self.unknown,) else None

    @cached_property
    def named(self) -> FamilyMember | None:
        if not any(arg.free_symbols & self._causes for arg in self.args):
            return FamilyMember(self.family, self.args, (self.unknown,))
        if self.discrete:
            is_slow = isinstance(self.posterior, Unnamed) and self.family.name != "Bernoulli"
            return None if is_slow else self._by_moments()
        found = None if self._kernel is None else recognise(self._kernel, (self.unknown,), self._own_range)
        return found if found and found.is_proper else None

    @property
    def _causes(self) -> set[Expr]:
        law = self.posterior
        return set(
            law.hypotheses[0].row if isinstance(law, HypothesisTable) else getattr(law, "unknowns", [law.unknown])
        )

    @property
    def _own_range(self) -> Range:
        return support_at(self.family, self.args)

    def _by_moments(self) -> FamilyMember | None:
        """A family of counts with these moments, if its probabilities agree too."""
        for family in FAMILIES.values():
            if family.counts and isinstance(self.posterior, HypothesisTable):
                continue  # a short table may happen to be a BetaBinomial, which nobody would call it
            if family.from_moments and (family.discrete, family.support) == (self.discrete, self.family.support):
                try:
                    moments = {"mean": self.mean(), "variance": self.variance(), "n": self._own_range[1]}
                except NoAnswer:
                    return None
                values = {sympy.Symbol(name): value for name, value in moments.items()}
                args = tuple(tidy(to_sympy(formula(text)).xreplace(values)) for text in family.from_moments)
                is_unfit = any(arg.has(sympy.Float, sympy.zoo, sympy.nan, *self._causes) for arg in args)
                if is_unfit or any(fails(family, condition, args) for condition in family.requires):
                    continue
                candidate = FamilyMember(family, args, (self.unknown,))
                if all(self._agrees(candidate, sympy.Integer(value)) for value in (1, 0, 3)):
                    return candidate
        return None

    def normalised(self) -> Expr:
        if self.named:
            return self.named.normalised()
        if self._kernel is None or self.discrete:
            return super().normalised() if self._is_numeric or self._kernel is None else self._density(self.unknown)
        return Unnamed(self._kernel, self.unknown, self._own_range).normalised()

    def formula(self) -> Expr:
        return super().formula() if self._kernel is None else formula_of(self._kernel, {self.unknown: self._own_range})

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
        if self.named:
            return self.named.tree()
        low, high = self._own_range
        if not (self.discrete and high.is_Integer and high - low <= _MAX_EXACT_TERMS):
            return self._as_a_mixture().tree()
        values = map(sympy.Integer, range(low, high + 1))
        return HypothesisTable(tuple(Hypothesis({self.unknown: v}, self.mass(v)) for v in values), self.unknown).tree()

    def _as_a_mixture(self) -> Law:
        """Over finite hypotheses."""
        table = self.posterior
        if not isinstance(table, HypothesisTable) or table.log_scale is not None:
            raise NoFamily(
                tr("this distribution is of no named family. Ask for its mean, an interval or a probability.")
            )
        members = [
            (h.prior * h.likelihood / table.evidence, FamilyMember(self.family, self._args_at(h.row), (self.unknown,)))
            for h in table.hypotheses
            if h.prior * h.likelihood != 0
        ]
        return mixed(members, self.unknown)

    def _averaged(self, method: str, value: float) -> float:
        from grader.bayes.quadrature import Numeric

        law = self._parameter.numeric if isinstance(self._parameter, FamilyMember | Unnamed) else self._parameter
        if isinstance(law, Numeric):
            curves = [law.axis.along(arg) for arg in self.args]
            return law.average(lambda u: in_scipy(self.family, method, value, tuple(curve(u) for curve in curves)))
        return as_float(
            law.expect(
                lambda row: float(in_scipy(self.family, method, value, tuple(map(as_float, self._args_at(row)))))
            )
        )

    @property
    def _most_exact_terms(self) -> int:
        """Each is slow under a posterior that has no name."""
        return 2 if isinstance(self.posterior, Unnamed) and self._has_only_numbers else _MAX_EXACT_TERMS

    def _exactly_below(self, value: Expr) -> Expr | None:
        low, high = self.support
        if (value < low) is sympy.true or (value >= high) is sympy.true:
            return sympy.S.Zero if (value < low) is sympy.true else sympy.S.One
        if self._is_numeric:
            return None
        if self.family.above and not self.family.has_a_bound and not value.is_Float and not self.named:
            above = filled(self.family, self.family.above, self.args, {sympy.Symbol("x"): value})
            if (exact := self.posterior.exact_mean(above)) is not None:
                return 1 - exact
        if self.discrete and (value - low <= self._most_exact_terms) is sympy.true and not is_large(*self.args):
            masses = []
            for count in range(low, int(value) + 1):
                masses.append(self.mass(sympy.Integer(count)))
                if masses[-1].is_Float and not masses[-1].is_zero and self._has_only_numbers:
                    return None  # one integral is quicker than many
            return sympy.Add(*masses)
        return self.named.below(value) if self.named else None

    @property
    def _has_only_numbers(self) -> bool:
        return all(arg.free_symbols <= {self._parameter.unknown} for arg in self.args)

    def below(self, value: Expr) -> Expr:
        exact = self._exactly_below(value)
        return sympy.Float(self._averaged("cdf", as_float(value))) if exact is None else exact

    def above(self, value: Expr) -> Expr:
        if not self.discrete and self.named:
            return self.named.above(value)
        exact = self._exactly_below(value)
        if exact is not None and (rest := complement(exact)) is not None:
            return rest
        return self.named.above(value) if self.named else sympy.Float(self._averaged("sf", as_float(value)))

    def height(self, value: float) -> float:
        if self.named:
            return self.named.height(value)
        is_quick = self.discrete and value <= self._most_exact_terms
        return as_float(self.mass(sympy.Integer(value))) if is_quick else self._averaged("pdf", value)

    def median(self) -> Expr:
        return self.named.median() if self.named else super().median()

    def quantile(self, share: Expr) -> Expr:
        return self.named.quantile(share) if self.named else searched_quantile(self, share, (-1, 1))

    def hpd(self, level: Expr) -> tuple[Expr, Expr]:
        return self._curve.hpd(level) if self._curve else super().hpd(level)

    @cached_property
    def _curve(self) -> Law | None:
        """The same law by its formula, which is what peaks are found on."""
        if self.discrete or self.named or self._kernel is None:
            return None if self.discrete else self.named
        return Unnamed(self._kernel, self.unknown, self._own_range)

    def mode(self) -> Expr:
        if self.discrete:
            return discrete_mode(self)
        if self._curve:
            return self._curve.mode()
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
            raise NoAnswer(
                tr("the mode of this predictive distribution is beyond the engine. Ask for its mean or median.")
            )
        return peak
