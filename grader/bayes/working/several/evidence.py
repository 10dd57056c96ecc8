"""The evidence of a Normal model, from its completed square and the constants that its kernels left out."""

import sympy

from grader.bayes.symbolic import as_fraction
from grader.bayes.working.areas import KernelSum, integral
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.polynomials import falling
from grader.bayes.working.priors import prior_of
from grader.bayes.working.rules import Rule, multiplied, quotient
from grader.bayes.working.several.normal import NormalModel
from grader.bayes.writing import WorkedStep, plain, written
from grader.expr.shapes import factors, folded
from grader.expr.tree import Node, op


def _left_out(model: NormalModel) -> list[Node]:
    """The constant of each Normal density, and that of the spread's prior."""
    inference = model.product.inference
    found = [
        written("(2*pi*v)^k", v=plain(part.variance / model.scale), k=as_fraction(-part.count / 2))
        for part in model.exponent.parts
    ]
    if model.spread is not None:
        prior = prior_of(inference, inference.model[str(model.spread)])
        rule = Rule.of(inference, prior.family)
        found.append(quotient(factors(rule.filled(rule.area, prior.args), up=False)))
    return found


def evidence_steps(asked: Asked, model: NormalModel) -> Steps:
    exponent, constant = model.exponent, model.exponent.letter("K")
    if (
        model.spread is not None
        and prior_of(asked.inference, asked.inference.model[str(model.spread)]).family.is_free_form
    ):
        return
    yield WorkedStep("joint-constants", constant, "=", op("*", *_left_out(model)))
    count = as_fraction(sympy.Rational(len(exponent.unknowns), 2))
    volume = folded(written("(2*pi)^k/sqrt(d)", k=count, d=plain(exponent.precision.det())))
    terms = {"least": op("=", exponent.letter("Q"), plain(exponent.least)), "volume": volume, "constant": constant}
    if model.spread is None:
        yield asked.result(
            "joint-evidence", op("*", constant, volume, falling(plain(exponent.least), model.scale)), **terms
        )
        return
    law = model.law_of_the_spread
    rest = integral(multiplied(law.kernel), model.spread, law.support)
    yield WorkedStep(
        "joint-evidence-so-far",
        asked.head,
        "=",
        op("*", constant, volume, rest),
        terms | {"spread": plain(model.spread)},
    )
    area = KernelSum([(sympy.S.One, law)], Rule.of(asked.inference, law.family))
    yield from area.stating(asked.lesson)
    yield asked.result("use-area-rule", op("*", constant, volume, area.area()), rule=area.rule.law)
