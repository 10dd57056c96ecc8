"""A weighted sum of laws, one for each value of the finite unknowns."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import sympy

from grader.bayes.events import Event
from grader.bayes.families import FAMILIES
from grader.bayes.hypotheses import Hypothesis, HypothesisTable
from grader.bayes.kernel import log_of
from grader.bayes.law import Law, Row
from grader.bayes.member import FamilyMember, discrete_mode
from grader.bayes.searching import searched_quantile
from grader.bayes.symbolic import Expr, LogSum, NoFamily, as_float
from grader.bayes.usual_forms import result_tree, usual
from grader.expr.tree import Dist, op
from grader.language import tr

if TYPE_CHECKING:
    from grader.bayes.quadrature import Numeric

_MAX_LISTED = 12


class Mixture(Law):
    def __init__(self, components: Sequence[tuple[Expr, Law]], unknown: Expr) -> None:
        self.components, self.unknown = components, unknown
        self.discrete = all(law.discrete for _, law in components)

    @cached_property
    def support(self) -> tuple[Expr, Expr]:  # type: ignore[override]
        lows, highs = zip(*(law.support for _, law in self.components), strict=True)
        return sympy.Min(*lows), sympy.Max(*highs)

    def _weighted(self, ask: Callable[[Law], Expr]) -> Expr:
        total = sympy.Add(*(weight * ask(law) for weight, law in self.components))
        return total.evalf(20) if total.is_number and total.has(sympy.Float) else total

    def expect(self, function: Callable[[Row], Expr]) -> Expr:
        return self._weighted(lambda law: law.expect(function))

    def mean(self, of: Expr | None = None) -> Expr:
        return self._weighted(lambda law: law.mean(of))

    def variance(self, of: Expr | None = None) -> Expr:
        centre = self.mean(of)
        return self._weighted(lambda law: law.variance(of) + (law.mean(of) - centre) ** 2)

    def chance(self, event: Event) -> Expr:
        return self._weighted(lambda law: law.chance(event))

    def below(self, value: Expr) -> Expr:
        return self._weighted(lambda law: law.below(sympy.floor(value) if _counts(law) else value))

    def above(self, value: Expr) -> Expr:
        return self._weighted(lambda law: law.above(sympy.floor(value) if _counts(law) else value))

    def mass(self, value: Expr) -> Expr:
        return self._weighted(lambda law: law.mass(value))

    def height(self, value: float) -> float:
        return sum(as_float(weight) * law.height(value) for weight, law in self.components)

    def quantile(self, share: Expr) -> Expr:
        own = [law.quantile(share) for _, law in self.components]
        # A value that has a probability of its own is a step, which a search would only come near.
        for step in (value for value, (_, law) in zip(own, self.components, strict=True) if law.discrete):
            if self.below(step) - self.mass(step) < share <= self.below(step):
                return step
        return searched_quantile(self, share, (as_float(min(own)), as_float(max(own))))

    def normalised(self) -> Expr:
        if len({(law.support, law.discrete) for _, law in self.components}) > 1:
            raise NoFamily(
                tr("the parts of this mixture have different ranges. Ask for its mean, median or a probability.")
            )
        return sympy.Add(*(usual(weight) * law.normalised() for weight, law in self.components))

    @cached_property
    def _curve(self) -> Numeric:
        """The same law by its formula, which is what peaks are found on."""
        from grader.bayes.quadrature import Numeric

        self.normalised()  # raises if it has none
        logs = (sympy.log(weight).evalf(20) + log_of(law.normalised()) for weight, law in self.components)
        return Numeric(LogSum(*logs), self.unknown, self.support)

    def mode(self) -> Expr:
        return discrete_mode(self) if self.discrete else self._curve.mode()

    def hpd(self, level: Expr) -> tuple[Expr, Expr]:
        return super().hpd(level) if self.discrete else self._curve.hpd(level)

    def tree(self) -> Dist:
        if len(self.components) > _MAX_LISTED or not all(law.named for _, law in self.components):
            return super().tree()
        return Dist("Mixture", tuple(op(":", result_tree(weight), law.tree()) for weight, law in self.components))


def _counts(law: Law) -> bool:
    return law.discrete and not isinstance(law, HypothesisTable)


def _is_a_trial(law: Law) -> bool:
    return isinstance(law, FamilyMember) and law.discrete and law.support == (0, 1)


def mixed(components: Sequence[tuple[Expr, Law]], unknown: Expr) -> Law:
    """Equal components are one, tables are one table, and single trials are one trial."""
    tables = [(weight, law) for weight, law in components if isinstance(law, HypothesisTable)]
    if len(tables) == len(components):
        rows = (
            Hypothesis({unknown: value}, weight * own / table.evidence)
            for weight, table in tables
            for value, own in table.weights.items()
        )
        is_cut_short = any(table.log_scale is not None for _, table in tables)
        return HypothesisTable(tuple(rows), unknown, log_scale=0.0 if is_cut_short else None)
    weights: dict[Law, Expr] = defaultdict(int)
    for weight, law in components:
        if not isinstance(law, HypothesisTable):
            weights[law.named or law] += weight
    merged = [*tables, *((weight, law) for law, weight in weights.items())]
    if len(merged) > 1 and all(_is_a_trial(law) for _, law in merged):
        chance = sympy.Add(*(weight * law.mean() for weight, law in merged))
        return FamilyMember(FAMILIES["Bernoulli"], (chance,), (unknown,))
    return merged[0][1] if len(merged) == 1 else Mixture(merged, unknown)
