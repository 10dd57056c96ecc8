"""The joint law of several continuous or countable unknowns: its marginals, conditionals and expectations.

What is conjugate is integrated exactly. Up to two unknowns that are left are integrated numerically.
"""

from __future__ import annotations

from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

import sympy
from sympy.core.function import AppliedUndef

from grader.bayes import kernel as kernels
from grader.bayes.events import Event
from grader.bayes.hypotheses import Hypothesis, HypothesisTable
from grader.bayes.integrals import Area
from grader.bayes.integrand import Integrand, part_in
from grader.bayes.kernel import Kernel
from grader.bayes.law import Law, Row, typical
from grader.bayes.member import FamilyMember, floated, is_large, recognise
from grader.bayes.ranges import LINE, Range
from grader.bayes.steadying import steady, steady_log
from grader.bayes.symbolic import Expr, NoAnswer, NoFamily, tidy
from grader.bayes.transformed import transformed
from grader.bayes.unnamed import IMPROPER_ADVICE, formula_of, law_with
from grader.language import tr

if TYPE_CHECKING:
    from grader.bayes.arrays import Surface
    from grader.bayes.averaged import Sliced
    from grader.bayes.spaces import Space

_MAX_TO_TIDY = 150  # operations
_MAX_TABLED = 50_000


@dataclass(frozen=True, eq=False)
class Joint:
    integrand: Integrand
    values: dict[Expr, Expr]  # the problem's numbers, and each abbreviation once it has been worked out
    inside: Row  # a value in the range of each unknown, those that were integrated out too
    _known: dict[object, object] = field(default_factory=dict)

    @classmethod
    def of(cls, integrand: Integrand, values: Row) -> Joint:
        inside: dict[Expr, Expr] = {}
        for unknown, (low, high) in integrand.ranges.items():
            inside[unknown] = typical((low.xreplace(values).xreplace(inside), high.xreplace(values).xreplace(inside)))
        return cls(integrand, dict(values), inside)

    def _filled(self, expr: Expr) -> Expr:
        for name in (expr.atoms(sympy.Dummy, AppliedUndef) - self.values.keys()) & self.integrand.definitions.keys():
            value = self._filled(self.integrand.definitions[name])
            if name.args and value.free_symbols <= set(name.args):
                value = steady(value, name.args)
            elif value.free_symbols and sympy.count_ops(value) < _MAX_TO_TIDY:
                value = tidy(value)
            self.values[name] = value
        return expr.xreplace(self.values)

    def _with(self, integrand: Integrand) -> Joint:
        """Raises `NoAnswer` if an integral that led to it diverges at these numbers."""
        if integrand is not self.integrand and integrand not in self._known:
            joint = Joint(integrand, self.values, self.inside)
            for margin in (
                joint._filled(one).xreplace(self.inside) for one in integrand.margins[len(self.integrand.margins) :]
            ):
                if margin.is_nonpositive or margin.has(sympy.zoo, sympy.nan):
                    raise NoAnswer(tr(IMPROPER_ADVICE))
            self._known[integrand] = joint
        found = self._known.get(integrand, self)
        assert isinstance(found, Joint)
        return found

    @property
    def unknowns(self) -> tuple[Expr, ...]:
        return self.integrand.unknowns

    @cached_property
    def kernel(self) -> Kernel:
        terms = self.integrand.kernel.items()
        return kernels.combined(*({self._filled(statistic): self._filled(size)} for statistic, size in terms))

    @cached_property
    def ranges(self) -> dict[Expr, Range]:
        return {name: (self._filled(low), self._filled(high)) for name, (low, high) in self.integrand.ranges.items()}

    def _mentioned_in(self, formulas: Iterable[Expr]) -> frozenset[Expr]:
        return frozenset(name for formula in formulas for name in formula.free_symbols if name in self.integrand.ranges)

    def about(self, unknowns: Set[Expr]) -> Joint:
        """Without the unknowns that are independent of these."""
        return self._with(self.integrand.about(frozenset(unknowns)))

    def marginal(self, keep: Set[Expr]) -> Joint:
        """Of these unknowns, and of any others that could not be integrated out exactly."""
        keep = frozenset(keep)
        reduced = self._with(self.integrand.about(keep).reduced(keep))
        return reduced.about(keep)

    def conditional(self, unknown: Expr) -> FamilyMember | None:
        """Given all the others, if it has a name."""
        if self.integrand.without(unknown) is None:
            return None
        return recognise(part_in(self.kernel, unknown), (unknown,), self.ranges[unknown])

    def without(self, unknown: Expr) -> Joint:
        return self._with(self.integrand.without(unknown) or self.integrand)

    def check_proper(self) -> None:
        """As far as exact integrals show. A numeric one checks itself."""
        self._with(self.integrand.reduced(frozenset()))

    @cached_property
    def area(self) -> Area:
        rest = self._with(self.integrand.reduced(frozenset()))
        constant = rest.integrand.constant
        numbers = {name: rest._filled(name) for name in constant.free_symbols}
        in_gammas = (arg.xreplace(numbers) for call in constant.atoms(sympy.Function) for arg in call.args)
        powers = (term.as_independent(sympy.log)[0].xreplace(numbers) for term in sympy.Add.make_args(constant))
        if any(size.is_number and is_large(sympy.floor(size)) for size in (*in_gammas, *powers)):
            numbers = {name: floated(value) for name, value in numbers.items()}
        log = constant.xreplace(numbers)
        for group in rest.integrand.groups:
            log += sympy.Float(rest.about(group)._space().log_area)
        return Area(log.xreplace({sympy.I: 0}))  # each logarithm is of a size

    def formula(self, unknowns: Set[Expr]) -> Expr:
        """Their joint density, up to a constant factor."""
        joint = self.marginal(unknowns)
        if len(joint.unknowns) > len(unknowns):
            raise NoFamily(tr("this joint density has no closed form. Ask for a mean, a covariance or a probability."))
        return formula_of(joint.kernel, joint.ranges)

    @cached_property
    def _law(self) -> Law:
        """Once one unknown is left."""
        (unknown,) = self.unknowns
        return law_with(self.kernel, (unknown,), self.ranges[unknown], discrete=unknown in self.integrand.counts)

    def _space(self, inner: frozenset[Expr] = frozenset()) -> Space:
        from grader.bayes.spaces import Space, space_of

        key = ("space", inner if len(self.unknowns) > 1 else None)
        if key not in self._known:
            self._known[key] = space_of(
                steady_log(self.kernel, self.unknowns), self.ranges, self.integrand.counts, inner
            )
        found = self._known[key]
        assert isinstance(found, Space)
        return found

    def expect(self, formula: Expr) -> Expr:
        if not (mentioned := self._mentioned_in([formula])):
            return formula
        terms, constant = kernels.collected(formula, self.unknowns)
        is_polynomial = len(mentioned) > 1 and all(term.is_polynomial(*mentioned) for term in terms)
        if is_polynomial and formula not in terms:  # term by term, so that each is known to exist
            return constant + sympy.Add(*(size * self.expect(term) for term, size in terms.items()))
        # Normal unknowns are simplest given all the rest, so a product of them keeps the rest for now.
        joint = (
            self.about(mentioned)
            if is_polynomial and all(map(self.integrand.is_normal_in, mentioned))
            else self.marginal(mentioned)
        )
        if len(joint.unknowns) == 1:
            return joint._law.mean(None if formula.is_Symbol else steady(formula, joint.unknowns))
        for unknown in joint.integrand.in_order(mentioned):
            law = joint.conditional(unknown)
            if law and (given_the_rest := law.exact_mean(formula)) is not None:
                return joint.without(unknown).expect(given_the_rest)
        from grader.bayes.arrays import surface

        return joint.average(surface(steady(formula, joint.unknowns), joint.unknowns))

    def average(self, function: Surface) -> Expr:
        """By numeric integration over all its unknowns."""
        return sympy.Float(self._space().average(function))

    def _sliced(self, mentioned: frozenset[Expr]) -> Sliced:
        """In an unknown whose conditional has a name, if one of these has."""
        from grader.bayes.averaged import Sliced
        from grader.bayes.slices import NamedSlices
        from grader.bayes.spaces import Plane

        for unknown in self.integrand.in_order(mentioned):
            if law := self.conditional(unknown):
                rest = self.without(unknown)
                rest = rest.marginal(rest._mentioned_in([*law.args, *mentioned]) or set(rest.unknowns[:1]))
                args = tuple(steady(arg, rest.unknowns) for arg in law.args)
                return Sliced(rest._space(), partial(NamedSlices, law.family, args, unknown, law.support))
        plane = self._space(mentioned)
        assert isinstance(plane, Plane)
        return Sliced(plane.outer, plane.slices)

    def _table(self, formula: Expr, unknown: Expr) -> HypothesisTable:
        """Of a formula in whole unknowns alone."""
        import numpy as np

        from grader.bayes.arrays import surface
        from grader.bayes.spaces import Counts

        counts = getattr(self._space(), "outer", self._space())
        assert isinstance(counts, Counts)
        values, places = np.unique(np.round(surface(formula, counts.point)(counts.point), 12), return_inverse=True)
        if len(values) > _MAX_TABLED or not np.isfinite(values).all():
            raise NoAnswer(tr("this formula has too many values, or infinite ones. Ask for a probability instead."))
        rows = (
            Hypothesis(
                {unknown: sympy.Integer(int(value)) if value % 1 == 0 else sympy.Float(value)}, sympy.Float(weight)
            )
            for value, weight in zip(values, np.bincount(places, counts.weights), strict=True)
        )
        return HypothesisTable(tuple(rows), unknown, log_scale=0.0)

    def _law_of_a_sum(self, formula: Expr, unknown: Expr) -> Law | None:
        """A linear formula in Normal unknowns is one more such unknown."""
        mentioned = self._mentioned_in([formula])
        if any(self._mentioned_in([formula.diff(name)]) for name in mentioned):
            return None
        joint = self.about(mentioned)
        normal = next(
            (name for name in joint.integrand.in_order(mentioned) if joint.integrand.is_normal_in(name)), None
        )
        if normal is None or joint.integrand.bounds_another(normal):
            return None
        changed = joint._with(joint.integrand.with_a_sum_for(normal, formula, unknown))
        changed = Joint(changed.integrand, self.values, {**self.inside, unknown: typical(LINE)}).marginal({unknown})
        return changed.law_of(unknown, unknown) if len(changed.unknowns) <= 2 else None

    def law_of(self, formula: Expr, unknown: Expr) -> Law:
        """`unknown` is the name that the formula is to go by."""
        if not (mentioned := self._mentioned_in([formula])):
            return HypothesisTable((Hypothesis({unknown: formula}, sympy.S.One),), unknown)
        if len(mentioned) > 1 and (law := self._law_of_a_sum(formula, unknown)):
            return law
        joint = self.marginal(mentioned)
        if len(joint.unknowns) == 1:
            return joint._law if formula == unknown else transformed(joint._law, formula, unknown)
        if mentioned <= joint.integrand.counts:
            return joint._table(formula, unknown)
        from grader.bayes.averaged import Averaged

        support = self.ranges.get(formula, LINE)
        support = LINE if self._mentioned_in(support) else support
        return Averaged(joint._sliced(mentioned), formula, unknown, support, joint.expect)

    def _polynomial_chance(self, event: Event) -> Expr | None:
        """P(p1 > p2) is exact, where the first has a polynomial for its density and both have one range."""
        larger, smaller = (
            next((n for n in self.unknowns if event[0].margin.diff(n) == sign), None) for sign in (1, -1)
        )
        if len(event) > 1 or larger is None or smaller is None or event[0].margin != larger - smaller:
            return None
        law = self.conditional(larger) if self.ranges[larger] == self.ranges[smaller] else None
        below = law and law.polynomial_below(smaller)
        return None if below is None else 1 - self.without(larger).expect(sympy.expand(below))

    def chance(self, event: Event) -> Expr:
        if not all(one.is_met for one in event if not self._mentioned_in([one.margin])):
            return sympy.S.Zero
        event = tuple(one for one in event if self._mentioned_in([one.margin]))
        if not (mentioned := self._mentioned_in(one.margin for one in event)):
            return sympy.S.One
        joint = self.marginal(mentioned)
        if len(joint.unknowns) == 1:
            return joint._law.chance(event)
        if any(one.relation == "=" and self._mentioned_in([one.margin]) - joint.integrand.counts for one in event):
            return sympy.S.Zero
        name = sympy.Symbol("#margin")
        if len(event) == 1 and (law := self._law_of_a_sum(event[0].margin, name)):
            return law.chance((event[0].at({event[0].margin: name}),))
        exact = joint._polynomial_chance(event) if ">" in event[0].relation else None
        return joint._numeric_chance(event, mentioned) if exact is None else exact

    def _numeric_chance(self, event: Event, mentioned: frozenset[Expr]) -> Expr:
        import numpy as np

        from grader.bayes.arrays import surface
        from grader.bayes.averaged import trusted

        margins = [surface(one.margin, self.unknowns) for one in event]  # which needs numbers
        if not mentioned <= self.integrand.counts:
            return self._sliced(mentioned).chance(event)
        counts = getattr(self._space(), "outer", self._space())
        tests = list(zip(event, margins, strict=True))
        return trusted(
            counts.average(lambda at: np.all([one.holds_for(np.round(f(at), 12)) for one, f in tests], axis=0))
        )
