"""A posterior with other probabilities for one finite unknown, and all else as it was given that unknown."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import sympy

from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.inference import Inference, Source
from grader.bayes.joint_posterior import JointPosterior
from grader.bayes.model import Variable
from grader.bayes.symbolic import Expr, NoAnswer
from grader.language import tr


def chances_of(inference: Inference, name: str) -> dict[Expr, Expr]:
    """The probability of each value of a finite unknown."""
    table = inference.law(name)
    if not isinstance(table, HypothesisTable):
        raise NoAnswer(tr("{name} has no table of probabilities.", name=name))
    return {value: table.mass(value) for value in table.weights}


@dataclass(frozen=True)
class _Reweighted(Inference):
    original: Inference | None = None
    name: str = ""
    factors: Mapping[Expr, Expr] = field(default_factory=dict)  # by which each value's probability is multiplied

    def _source_of(self, unknowns: tuple[Variable, ...], *, jointly: bool = False) -> Source:
        assert self.original is not None
        source, unknown = self.original._source_of(unknowns, jointly=jointly), sympy.Symbol(self.name)
        if isinstance(source, HypothesisTable) and unknown in source.hypotheses[0].row:
            rows = (replace(h, prior=h.prior * self.factors.get(h.row[unknown], 0)) for h in source.hypotheses)
            return replace(source, hypotheses=tuple(rows))
        if not isinstance(source, JointPosterior) or unknown not in source.branches[0].row:
            return source
        pairs = zip(source.weights, source.branches, strict=True)
        weights = [weight * self.factors[branch.row[unknown]] for weight, branch in pairs]
        changed = replace(source)
        vars(changed).update(branches=source.branches, weights=weights)
        return changed


def reweighted(inference: Inference, name: str, chances: Mapping[Expr, Expr]) -> Inference:
    """The inference has been conditioned. The chances add up to 1."""
    true = chances_of(inference, name)
    if any(chance != 0 and true.get(value, 0) == 0 for value, chance in chances.items()):
        raise NoAnswer(tr("the data rules out one of these values of {name}.", name=name))
    factors = {value: chances.get(value, sympy.S.Zero) / chance for value, chance in true.items() if chance != 0}
    return _Reweighted(inference.model, inference.values, None, inference, name, factors)
