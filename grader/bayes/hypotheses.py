"""Finite hypotheses: an exact sum over every combination of the discrete unknowns."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

import sympy

from grader.bayes.events import Event
from grader.bayes.law import Law, Row
from grader.bayes.likelihood import arguments, check_chances, likelihood
from grader.bayes.member import check_arguments, density
from grader.bayes.model import Model, Variable
from grader.bayes.symbolic import Expr, NoAnswer, as_float, support_at, to_sympy, to_tree
from grader.bayes.usual_forms import result_tree
from grader.expr.tree import Dist, Node, Num, Op, op, walk
from grader.language import tr

MAX_ROWS = 5_000
_MAX_LISTED = 50


@dataclass(frozen=True)
class Hypothesis:
    row: Row
    prior: Expr
    likelihood: Expr = sympy.S.One


@dataclass(frozen=True)
class HypothesisTable(Law):
    hypotheses: tuple[Hypothesis, ...]
    unknown: Expr
    assumed_evidence: Expr | None = None  # a student's own, for follow-through
    log_scale: float | None = None  # of the weights, where this is a long sum cut short
    left_out: tuple[tuple[float, float], ...] = ()  # the ranges of values whose weights were too small to count
    shape: Expr | None = None  # the weights of such a sum as a formula, up to a constant factor
    discrete = True

    @cached_property
    def evidence(self) -> Expr:
        total = sympy.Add(*(h.prior * h.likelihood for h in self.hypotheses))
        if total == 0 or total.is_zero:
            raise NoAnswer(
                tr("the data is impossible under this model: every hypothesis gives it probability 0. Check the data.")
            )
        return total if self.assumed_evidence is None else self.assumed_evidence

    @property
    def support(self) -> tuple[Expr, Expr]:  # type: ignore[override]
        ends = [*self._numbers(), *(sympy.S(end) for gap in self.left_out for end in gap)]
        return min(ends), max(ends)

    def about(self, unknown: Expr) -> HypothesisTable:
        return self if unknown == self.unknown else replace(self, unknown=unknown)

    def expect(self, function: Callable[[Row], Expr]) -> Expr:
        weights = ((h.row, h.prior * h.likelihood) for h in self.hypotheses)
        terms = [weight * function(row) for row, weight in weights if weight != 0]
        total = sympy.Add(*terms)
        for start, stop in self.left_out if total.is_number else ():
            is_upper = bool(start > self.hypotheses[-1].row[self.unknown])
            beyond = {self.unknown: sympy.Integer(int(min(2 * start + 100, stop) if is_upper else start))}
            if abs(terms[-1 if is_upper else 0]) > 1e-9 * abs(total) or (total == 0 and function(beyond) != 0):
                raise NoAnswer(
                    tr(
                        "this depends on the far tail of a long sum, which may not converge. "
                        "Narrow the prior, or ask for a probability."
                    )
                )
        return total / self.evidence

    @cached_property
    def weights(self) -> dict[Expr, Expr]:
        """Prior times likelihood, for each value of the unknown."""
        terms = defaultdict(list)
        for hypothesis in self.hypotheses:
            terms[hypothesis.row[self.unknown]].append(hypothesis.prior * hypothesis.likelihood)
        return {value: sympy.Add(*parts) for value, parts in terms.items()}

    def _numbers(self) -> list[Expr]:
        if not all(value.is_number for value in self.weights):
            raise NoAnswer(
                tr(
                    "the values of {unknown} are labels, not numbers. Ask for a probability or the mode.",
                    unknown=self.unknown,
                )
            )
        return sorted(self.weights)

    def mean(self, of: Expr | None = None) -> Expr:
        if of is None:
            return sympy.Add(*(value * self.weights[value] for value in self._numbers())) / self.evidence
        return super().mean(of)

    def variance(self, of: Expr | None = None) -> Expr:
        centre = self.mean(of)
        return (
            self.mean((self.unknown if of is None else of) ** 2) - centre**2
            if not centre.is_Float
            else super().variance(of)
        )

    def holds(self, event: Node, row: Row) -> bool:
        if isinstance(event, Op) and event.name == "and":
            return all(self.holds(link, row) for link in event.args)
        if isinstance(event, Op) and event.name in ("=", "!="):
            left, right = (to_sympy(side).xreplace(row) for side in event.args)
            for label in {left, right} - self._values:
                if not label.is_number:
                    raise NoAnswer(
                        tr(
                            "'{label}' is not one of the labels: {labels}.",
                            label=label,
                            labels=", ".join(sorted(map(str, self.weights))),
                        )
                    )
            return bool(left == right) == (event.name == "=")
        truth = to_sympy(event).xreplace(row)
        if truth not in (sympy.true, sympy.false):
            raise NoAnswer(tr("labels have no order. Write the event with = or !=."))
        return bool(truth)

    @cached_property
    def _values(self) -> set[Expr]:
        return {value for hypothesis in self.hypotheses for value in hypothesis.row.values()}

    def probability(self, event: Node) -> Expr:
        chance = self.expect(lambda row: int(self.holds(event, row)))
        if chance == 0 and any(self.holds(event, {self.unknown: value}) for value in self._uncounted_near(event)):
            raise NoAnswer(tr("this probability is too far in a tail to work out. Ask about a nearer one."))
        return chance

    def chance(self, event: Event) -> Expr:
        return self.expect(lambda row: int(all(condition.at(row).is_met for condition in event)))

    def _uncounted_near(self, event: Node) -> list[Expr]:
        """Values that a long sum left out: those at the ends of the gaps, and next to the event's own numbers."""
        marks = [int(node.value) + step for node in walk(event) if isinstance(node, Num) for step in (-1, 0, 1)]
        return [
            sympy.Integer(int(value))
            for low, high in self.left_out
            for value in (low, min(high, 1e15), *marks)
            if low <= value <= high
        ]

    def above(self, value: Expr) -> Expr:
        return sympy.Add(*(self.weights[x] for x in self._numbers() if x > value)) / self.evidence

    def below(self, value: Expr) -> Expr:
        return sympy.Add(*(self.weights[x] for x in self._numbers() if x <= value)) / self.evidence

    def quantile(self, share: Expr) -> Expr:
        values, goal = self._numbers(), share * self.evidence
        as_float(goal)
        running = accumulate(self.weights[value] for value in values)
        return next((value for value, total in zip(values, running, strict=True) if total >= goal), values[-1])

    def mode(self) -> Expr:
        shares = {value: as_float(weight / self.evidence) for value, weight in self.weights.items()}
        top = max(shares.values())
        best = [value for value, share in shares.items() if share >= top * (1 - 1e-11)]
        if len(best) > 1:
            raise NoAnswer(
                tr(
                    "there is no unique mode: {first} and {second} are equally likely. "
                    "Change the numbers, or ask for a probability.",
                    first=best[0],
                    second=best[1],
                )
            )
        return best[0]

    def height(self, value: float) -> float:
        return as_float(self.weights.get(sympy.Rational(value), sympy.S.Zero) / self.evidence)

    def tree(self) -> Dist:
        if len(self.weights) > _MAX_LISTED or self.log_scale is not None:
            return super().tree()
        shares = ((value, weight / self.evidence) for value, weight in self.weights.items())
        return Dist("Discrete", tuple(op(":", to_tree(value), result_tree(share)) for value, share in shares))

    def formula(self) -> Expr:
        return super().formula() if self.shape is None else self.shape

    def mass(self, value: Expr) -> Expr:
        return self.weights.get(value, sympy.S.Zero) / self.evidence

    def mapped(self, formula: Expr, unknown: Expr) -> HypothesisTable:
        """The table of a formula in its unknowns."""
        rows = (replace(h, row={**h.row, unknown: formula.xreplace(h.row)}) for h in self.hypotheses)
        return replace(self, hypotheses=tuple(rows), unknown=unknown, left_out=(), shape=None)

    def flat(self) -> HypothesisTable:
        """With every hypothesis equally likely beforehand."""
        share = sympy.Rational(1, len(self.hypotheses))
        return replace(self, hypotheses=tuple(replace(hypothesis, prior=share) for hypothesis in self.hypotheses))


def is_finite(variable: Variable, args: tuple[Expr, ...]) -> bool:
    if variable.labels or not variable.family.discrete or variable.family.size:
        return bool(variable.labels)
    low, high = support_at(variable.family, args)
    return high != sympy.oo and (high - low < MAX_ROWS) is not sympy.false


def chances(variable: Variable, args: tuple[Expr, ...], values: Row) -> Iterator[tuple[Expr, Expr]]:
    """Each value of a finite variable, with its probability."""
    if variable.labels:
        check_chances(variable, args)
        yield from zip((to_sympy(label).xreplace(values) for label in variable.labels), args, strict=True)
        return
    check_arguments(variable.family, args)
    low, high = (int(as_float(end)) for end in support_at(variable.family, args))
    for value in map(sympy.Integer, range(low, high + 1)):
        yield value, density(variable.family, args, (value,))


def enumerate_hypotheses(
    model: Model, unknowns: list[Variable], values: Row, *, whole: bool = False
) -> tuple[Hypothesis, ...]:
    """With `whole`, likelihoods keep the constants that cancel in a posterior."""

    def args_at(variable: Variable, row: Row) -> tuple[Expr, ...]:
        return tuple(arg.xreplace(values).xreplace(row) for arg in arguments(model, variable))

    hypotheses = [Hypothesis({}, sympy.S.One)]
    for variable in unknowns:
        longer = []
        for earlier in hypotheses:
            for value, chance in chances(variable, args_at(variable, earlier.row), values):
                longer.append(Hypothesis({**earlier.row, sympy.Symbol(variable.name): value}, earlier.prior * chance))
            if len(longer) > MAX_ROWS:
                raise NoAnswer(
                    tr("the unknowns have over {max_rows} combinations of values. Use fewer.", max_rows=MAX_ROWS)
                )
        hypotheses = longer
    limits = [to_sympy(limit.event).xreplace(values) for limit in model.limits if model[limit.name] in unknowns]
    hypotheses = [h for h in hypotheses if all(limit.xreplace(h.row) for limit in limits)]
    # An improper prior has no density to give the value that a conditional holds it at.
    data = [(model[seen.name], seen) for seen in model.data if unknowns or not model[seen.name].is_improper]
    return tuple(
        replace(
            h,
            likelihood=sympy.Mul(
                *(likelihood(model, seen, args_at(v, h.row), values, whole=whole) for v, seen in data)
            ),
        )
        for h in hypotheses
    )
