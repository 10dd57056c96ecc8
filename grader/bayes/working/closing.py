"""From the posterior to what was asked."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.inference import about
from grader.bayes.query import INTERVALS, SUMMARIES, part
from grader.bayes.symbolic import NoAnswer, NoFamily, to_tree
from grader.bayes.update import Update, full_log_likelihood
from grader.bayes.working import chances, moments, peaks, tails
from grader.bayes.working.areas import as_kernels, integral
from grader.bayes.working.cases import listed_cases, normalising
from grader.bayes.working.heads import given, in_numbers, subjects_of
from grader.bayes.working.laws import changing, law_steps
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.likelihoods import likelihood_steps, likelihoods
from grader.bayes.working.priors import informing
from grader.bayes.working.rules import Rule, density_at, law_tree, quotient
from grader.bayes.writing import WorkedStep, plain
from grader.expr.shapes import factors
from grader.expr.tree import Density, Dist, Sym, is_op, op, substitute


def _likelihood(asked: Asked) -> Steps:
    subjects, inference = subjects_of(asked.inference, asked.query), asked.inference
    data = likelihoods(inference, inference.model[asked.query.name]) if len(subjects) == 1 else []
    data = [one for one in data if one.seen.name not in inference.model.held]
    for likelihood in data:
        yield from likelihood_steps(asked.lesson, likelihood)
    stage = "likelihood-product" if len(data) > 1 else "likelihood-function"
    yield WorkedStep(stage, Density("L", subjects), "∝", data[0].shown if len(data) == 1 else asked.answer)


def _density(asked: Asked) -> Steps:
    letter = Sym(asked.query.letter)
    if steps := list(changing(asked, letter)):
        yield from steps
    else:
        yield from law_steps(asked)
    law = None if steps else asked.law.named
    at = in_numbers(asked.inference, asked.query.argument) if asked.query.argument else letter
    stage = "simplify" if steps else "density-of-family" if law else "density-normalised"
    head = Density("p", (at,), asked.known) if asked.query.argument is None else asked.head
    filled = law and density_at(law_tree(law), [at])
    right = op("=", filled, asked.answer) if filled and filled != asked.answer else asked.answer
    yield WorkedStep(stage, head, "=", right, {"law": law_tree(law)} if law else {})


def _distribution(asked: Asked) -> Steps:
    if asked.query.kind == "prior":
        asked = asked.other(asked.query, asked.inference.before_the_data)
    subjects, is_joint = subjects_of(asked.inference, asked.query), is_op(asked.query.formula, "[]")
    is_a_vector = (
        bool(asked.inference.model[asked.query.name].family.size) and asked.query.name in asked.inference.model.names
    )
    if not (is_joint or is_a_vector):
        cases = listed_cases(asked) if isinstance(asked.answer, Dist) and not asked.is_about_the_future else []
        yield from normalising(asked, cases) if cases else law_steps(asked)
    if not isinstance(asked.answer, Dist):
        if asked.query.letter:
            yield from changing(asked, Sym(asked.query.letter))
        head = Density("p", (Sym(asked.query.letter),) if asked.query.letter else subjects, asked.known)
        yield WorkedStep("up-to-a-constant", head, "∝", asked.answer)
        return
    named = None if is_joint or asked.answer.family in ("Discrete", "Mixture") else asked.law.named
    yield WorkedStep("so", asked.law_head, "~", law_tree(named) if named else asked.answer)


def _parameter(asked: Asked) -> Steps:
    yield from law_steps(asked)
    law = asked.law.named
    assert law is not None
    rule, name = Rule.of(asked.inference, law.family), asked.query.parameter
    letter = rule.letters[law.family.parameters.index(law.family.synonyms.get(name, (name,))[0])]
    yield WorkedStep("read-off", letter, "=", asked.answer, {"rule": rule.law, "law": law_tree(law)})


def _evidence_of_one_unknown(asked: Asked, update: Update) -> Steps:
    inference, prior = asked.inference, update.prior
    name, data = to_tree(prior.unknown), given(inference)
    product = op("*", Density("p", data, (name,)), Density("p", (name,)))
    whole = integral(product, prior.unknown, update.support)
    top, bottom = (
        as_kernels(inference, sympy.S.One, kernel, prior.unknown, support)
        for kernel, support in ((update.kernel, update.support), (update.prior_kernel, prior.support))
    )
    if not top or not bottom:
        yield asked.result("evidence-integral", whole)
        return
    log = full_log_likelihood(about(inference.model, (inference.model[str(prior.unknown)],))).xreplace(inference.row)
    constant = plain(kernels.exp_of(kernels.split(log, prior.unknowns)[1]))
    outside = quotient([(constant, True), *factors(bottom.area, up=False)])
    terms = {"constant": constant, "area": bottom.area}
    yield WorkedStep("evidence-constants", asked.head, "=", op("=", whole, op("*", outside, top.integral)), terms)
    yield from top.stating(asked.lesson)
    yield asked.result("use-area-rule", op("*", outside, top.area), rule=top.rule.law)


def _evidence(asked: Asked) -> Steps:
    model = asked.inference.model
    source = asked.inference.source(model.parameters[0].name)
    is_all_the_data = all(model.unknowns_behind(seen.name) for seen in model.data)
    is_one_number = isinstance(source, Update) and not (source.prior.discrete or source.prior.family.size)
    if isinstance(source, Update) and is_one_number and len(model.parameters) == 1 and is_all_the_data:
        yield from _evidence_of_one_unknown(asked, source)
    else:
        yield asked.result("evidence-sum" if isinstance(source, HypothesisTable) else "evidence-integral")


def _arithmetic(asked: Asked) -> Steps:
    parts = [asked.other(one) for one in asked.query.parts]
    for one in parts:
        yield from one.working()
    values = {part(place).name: one.answer for place, one in enumerate(parts)}
    yield asked.result("arithmetic", substitute(in_numbers(asked.inference, asked.query.subject), values))


def _of_a_vector(asked: Asked) -> Steps:
    """Each component by itself, but for the mode, which is that of the whole."""
    if asked.query.kind == "mode":
        law = asked.inference.posterior(asked.query.name).named
        step = law and asked.query.name in asked.inference.model.names and moments.by_its_family(asked, law)
        yield step or asked.result("mode-in-general")
        return
    for name in asked.inference.model[asked.query.name].components:
        yield from asked.other(replace(asked.query, name=name)).working()
    yield just_the_answer(asked)


def _summary(way: Callable[[Asked], Steps]) -> Callable[[Asked], Steps]:
    """A component of a vector first gets a law of its own."""

    def steps(asked: Asked) -> Steps:
        if asked.subject.is_Symbol and not asked.is_about_the_future:
            yield from law_steps(asked)
        yield from way(asked)

    return steps


_WAYS: dict[str, Callable[[Asked], Steps]] = {
    "mean": _summary(moments.mean),
    "var": _summary(moments.variance),
    "sd": moments.standard_deviation,
    "cov": moments.covariance,
    "mode": peaks.mode,
    "mle": peaks.mle,
    "P": chances.probability,
    "odds": chances.odds,
    "bayes_factor": chances.bayes_factor,
    "fisher": lambda asked: informing(asked.inference, asked.query.name),
    "likelihood": _likelihood,
    "density": _density,
    "evidence": _evidence,
    "arithmetic": _arithmetic,
    **dict.fromkeys(("median", "quantile"), tails.quantile),
    **dict.fromkeys(INTERVALS, tails.interval),
    **dict.fromkeys(("posterior", "prior"), _distribution),
}


def just_the_answer(asked: Asked, stage: str = "so") -> WorkedStep:
    query = asked.query
    if query.kind in INTERVALS:
        return WorkedStep(stage, subjects_of(asked.inference, query)[0], "in", asked.answer)
    if not query.is_about_a_function:
        return asked.result(stage)
    if isinstance(asked.answer, Dist):
        return WorkedStep(stage, asked.law_head, "~", asked.answer)
    head = Density(
        "L" if query.kind == "likelihood" else "p", (Sym(query.letter),) if query.letter else asked.law_head.of
    )
    return WorkedStep(stage, head, "=" if query.kind == "density" else "∝", asked.answer)


def _way(asked: Asked) -> Callable[[Asked], Steps]:
    query, model = asked.query, asked.inference.model
    if query.parameter:
        return _parameter
    is_a_summary = query.kind in (*SUMMARIES, "quantile", *INTERVALS) and query.formula is None
    if is_a_summary and model[query.name].family.size and (query.name in model.names or query.kind == "mode"):
        return _of_a_vector
    return _WAYS[query.kind]


def closing(asked: Asked) -> Steps:
    """A side result may not exist where the answer does, as with a mean that diverges. The answer is still given."""
    shown = dict(asked.lesson.shown)
    try:
        yield from list(_way(asked)(asked))
    except NoAnswer:
        asked.lesson.shown = shown
        with suppress(NoFamily):
            yield just_the_answer(asked)
