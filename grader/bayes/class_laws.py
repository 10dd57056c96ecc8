"""A marginal that is derived once for a class, in the problem's symbols, and then only given each student's numbers.

This skips the checks that a key needs, so it serves for mistaken models alone.
"""

from dataclasses import replace
from functools import lru_cache

import sympy

from grader.bayes.inference import Inference, entangled
from grader.bayes.member import FamilyMember
from grader.bayes.model import Model
from grader.bayes.symbolic import Expr, NoAnswer, to_tree
from grader.errors import GraderError
from grader.expr.arithmetic import is_exact
from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue
from grader.language import tr


@lru_cache(maxsize=256)
def is_one_of_a_pair(model: Model, name: str) -> bool:
    """Whether two continuous unknowns lie behind a continuous variable. With more, its formulas grow long.

    So they do with a covariate, each of whose values may be a symbol.
    """
    unknowns = entangled(model, name)
    is_continuous = not any(one.labels or one.family.discrete for one in (*unknowns, model[name]))
    return len(unknowns) == 2 and is_continuous and not (model.limits or model.covariates)


@lru_cache(maxsize=256)
def _in_symbols(model: Model, name: str) -> FamilyMember | None:
    try:
        return Inference(model).law(name).named
    except GraderError:
        return None


def _at(formula: Expr, inference: Inference) -> Expr:
    """A root becomes a decimal, since SymPy would search it for square factors."""
    try:
        value = evaluate(to_tree(formula), inference.values)
    except NoValue:  # a symbol is left in it
        return formula.xreplace(inference.row)
    return sympy.Rational(value.numerator, value.denominator) if is_exact(value) else sympy.Float(float(value))


def class_law(inference: Inference, name: str) -> FamilyMember | None:
    """None where it has no name while its numbers are symbols."""
    if (general := _in_symbols(inference.model, name)) is None:
        return None
    law = replace(general, args=tuple(_at(arg, inference) for arg in general.args))
    if not law.is_proper:
        raise NoAnswer(tr("the posterior of {name} is improper.", name=name))
    return law
