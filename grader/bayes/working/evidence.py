"""The evidence: the probability, or density, of the data."""

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.inference import about
from grader.bayes.symbolic import to_tree
from grader.bayes.update import Update, full_log_likelihood
from grader.bayes.working.areas import as_kernels, by_the_area_rule, integral
from grader.bayes.working.heads import evidence_head
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.likelihoods import likelihoods
from grader.bayes.working.rules import density_at, quotient
from grader.bayes.working.several import evidence_of_a_normal_model
from grader.bayes.working.weights import weighing
from grader.bayes.writing import WorkedStep, plain
from grader.expr.shapes import factors
from grader.expr.tree import Density, Dist, op


def _normal_evidence(asked: Asked, update: Update) -> WorkedStep | None:
    """Of one observation of a Normal mean."""
    inference, prior = asked.inference, update.prior
    one, *others = likelihoods(inference, inference.model[str(prior.unknown)])
    if others or prior.family.name != "Normal" or not one.is_a_normal_mean or one.is_a_sample or not one.as_a_normal:
        return None
    value, noise = map(plain, one.as_a_normal.args)
    law = Dist("Normal", (plain(prior.args[0]), op("+", plain(prior.args[1]), noise)))
    return asked.result("normal-evidence", density_at(law, [value]), law=law)


def _evidence_of_one_unknown(asked: Asked, update: Update) -> Steps:
    inference, prior = asked.inference, update.prior
    name, data = to_tree(prior.unknown), evidence_head(inference)
    product = op("*", Density(data.head, data.of, (name,)), Density("p", (name,)))
    whole = integral(product, prior.unknown, update.support)
    top, bottom = (
        as_kernels(inference, sympy.S.One, kernel, prior.unknown, support)
        for kernel, support in ((update.kernel, update.support), (update.prior_kernel, prior.support))
    )
    if not top or not bottom:
        yield _normal_evidence(asked, update) or asked.result("evidence-integral", whole)
        return
    log = full_log_likelihood(about(inference.model, (inference.model[str(prior.unknown)],))).xreplace(inference.row)
    constant = plain(kernels.exp_of(kernels.split(log, prior.unknowns)[1]))
    outside = quotient([(constant, True), *factors(bottom.area(), up=False)])
    terms = {"constant": constant, "area": bottom.area()}
    yield from top.stating(asked.lesson)
    yield WorkedStep("evidence-constants", asked.head, "=", op("=", whole, op("*", outside, top.integral)), terms)
    yield from by_the_area_rule(asked, top, op("*", outside, top.area()))


def evidence(asked: Asked) -> Steps:
    model = asked.inference.model
    source = asked.inference.source(model.parameters[0].name)
    is_all_the_data = all(model.unknowns_behind(seen.name) for seen in model.data)
    is_one_number = isinstance(source, Update) and not (source.prior.discrete or source.prior.family.size)
    if isinstance(source, Update) and is_one_number and len(model.parameters) == 1 and is_all_the_data:
        yield from _evidence_of_one_unknown(asked, source)
    elif steps := evidence_of_a_normal_model(asked):
        yield from steps
    else:
        for parameter in model.parameters:
            yield from weighing(asked.lesson, asked.inference, asked.inference.source(parameter.name), [])
        yield asked.result("evidence-sum" if isinstance(source, HypothesisTable) else "evidence-integral")
