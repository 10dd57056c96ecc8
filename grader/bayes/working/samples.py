"""A sample as a solution shows it: its size, its listed values, and a sum over it term by term."""

import sympy

from grader.bayes.inference import Inference
from grader.bayes.model import Draws, Observation, Summary, Variable
from grader.bayes.symbolic import Expr
from grader.bayes.writing import plain
from grader.expr.tree import Node, substitute

MOST_TERMS = 8  # of a sum that is written out
Columns = dict[str, list[Expr]]


def has_members(inference: Inference, variable: Variable) -> bool:
    """Whether it is a sample, and not one observation or unknown."""
    return variable.name in inference.model.samples or bool(inference.model.covariates_of(variable))


def size_of(inference: Inference, seen: Observation) -> Expr:
    return inference.expr(seen.size) if isinstance(seen, Summary) else sympy.Integer(len(seen.formulas))


def columns_of(inference: Inference, variable: Variable, seen: Observation | None) -> Columns:
    """The listed values of the covariates and then of the sample, by the name of a member."""
    listed = {one.member: one.values for one in inference.model.covariates_of(variable)}
    listed[f"{variable.name}_i"] = seen.values if isinstance(seen, Draws) else None
    return {name: list(map(inference.expr, values or ())) for name, values in listed.items()}


def for_each_member(each: Node, columns: Columns) -> list[Node]:
    """A formula at each row of the sample. Nothing if the rows are too many, or are not listed."""
    if not all(0 < len(values) <= MOST_TERMS for values in columns.values()):
        return []
    rows = (dict(zip(columns, map(plain, row), strict=True)) for row in zip(*columns.values(), strict=True))
    return [substitute(each, row) for row in rows]
