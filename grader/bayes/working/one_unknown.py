"""Bayes' rule for one continuous or countable unknown: the prior, the likelihood, their product, and its name."""

import sympy

from grader.bayes.inference import Inference
from grader.bayes.kernel import Kernel
from grader.bayes.law import linear_bound
from grader.bayes.member import FamilyMember
from grader.bayes.symbolic import NoFamily, to_tree
from grader.bayes.update import Update
from grader.bayes.working.heads import given, held_for
from grader.bayes.working.lesson import Lesson, Steps
from grader.bayes.working.likelihoods import Likelihood, likelihood_steps, likelihoods
from grader.bayes.working.matching import Quadratic, completing_the_square, matching
from grader.bayes.working.priors import kernel_shown, prior_kernel
from grader.bayes.working.rules import law_tree, multiplied
from grader.bayes.working.stating import defining
from grader.bayes.writing import WorkedStep, chain, plain
from grader.expr.tree import ONE, Density, Node, Sym, joined, op

_MOST_ENDS = 8  # that are listed


def _narrowing(update: Update) -> Steps:
    """Where the unknown sets the range of the data, as in Uniform(0, theta)."""
    name = to_tree(update.prior.unknown)
    bounds = [found for margin in update.possible if (found := linear_bound(margin, update.prior.unknown))]
    for place, (relation, extreme) in enumerate(((">=", "max"), ("<=", "min"))):
        ends = [end for end, rises in bounds if rises == (place == 0)]
        own, end = update.prior.support[place], update.support[place]
        if not ends or not end.is_number or len(ends) > _MOST_ENDS:
            yield from [WorkedStep("support", name, relation, plain(end))] if end != own and end.is_number else []
            continue
        by_the_data = plain((sympy.Max if place == 0 else sympy.Min)(*ends))
        listed = op(extreme, *map(plain, ends)) if len(ends) > 1 else None
        yield WorkedStep("support", name, relation, chain(listed, by_the_data))
        if own.is_finite and own != 0:
            both = chain(op(extreme, by_the_data, plain(own)), plain(end))
            yield WorkedStep("both-ranges", name, relation, both, {"range": op(relation, name, plain(own))})


def _bayes_rule(head: Density, data: list[Likelihood], prior_head: Density, prior: Node, stage: str) -> WorkedStep:
    in_names = op("*", *(likelihood.head for likelihood in data), prior_head)
    shown = (*(likelihood.shown for likelihood in data), prior)
    in_numbers = joined("*", [factor for factor in shown if factor != ONE])
    return WorkedStep(stage, head, "∝", op("∝", in_names, in_numbers))


def _collecting(factors: list[Kernel], whole: Kernel) -> Steps:
    try:
        if any(sum(statistic in factor for factor in factors) > 1 for statistic in set().union(*factors)):
            yield WorkedStep("add-exponents", None, "=", chain(multiplied(*factors), multiplied(whole)))
    except NoFamily:  # a factor has no formula
        return


def _without_a_name(update: Update) -> WorkedStep:
    low, high = map(plain, update.support)
    return WorkedStep("no-family", terms={"unknown": to_tree(update.prior.unknown), "low": low, "high": high})


def _naming(inference: Inference, update: Update, data: list[Likelihood], prior: FamilyMember) -> Steps:
    bells = [(one.kernel, one.is_a_normal_mean) for one in data] + [(prior.kernel, prior.family.name == "Normal")]
    bells, law = [pair for pair in bells if pair[0]], update.posterior.named
    if law is None or law.family.name != "Normal":
        if len(bells) > 1 and any(is_a_bell for _, is_a_bell in bells):
            yield WorkedStep("multiply-out", None, "∝", multiplied(update.kernel), {"unknown": to_tree(prior.unknown)})
        else:
            yield from _collecting([kernel for kernel, _ in bells], update.kernel)
        yield from matching(inference, law) if law else [_without_a_name(update)]
    elif len(bells) > 1 or not bells[0][1]:
        factors = [Quadratic(kernel, law.unknown, is_a_bell) for kernel, is_a_bell in bells]
        yield from completing_the_square(inference, law, factors)


def updating(lesson: Lesson, inference: Inference, update: Update) -> Steps:
    model = inference.model
    parameter = model[str(update.prior.unknown)]
    name, prior, data = Sym(parameter.name), update.prior, likelihoods(inference, parameter)
    has_other_data = len(data) < len(model.data)
    earlier = lesson.earlier_round(inference, (parameter,))
    earlier = earlier if earlier and earlier.posterior(parameter.name).named else None
    if earlier and (so_far := earlier.posterior(parameter.name).named):
        prior, data = so_far, [likelihood for likelihood in data if likelihood.seen not in earlier.model.data]
        yield WorkedStep("posterior-as-prior", terms={"law": law_tree(prior)})
    yield from [WorkedStep("hold", terms={"unknown": name})] if model.held else []
    head = Density("p", (name,), given(earlier) if earlier else held_for(inference, parameter))
    if data or prior.family.is_free_form:
        yield from lesson.once(("kernel", prior), prior_kernel(inference, parameter, prior, head))
    for likelihood in data:
        yield from likelihood_steps(lesson, likelihood)
    yield from _narrowing(update)
    if data:
        for seen in model.data:  # the head of the posterior shows them all
            yield from defining(lesson, inference, model[seen.name])
        yield from [WorkedStep("other-data", terms={"unknown": name})] if has_other_data and not model.held else []
        posterior = Density("p", (name,), given(inference))
        yield _bayes_rule(posterior, data, head, kernel_shown(prior), "bayes" if len(data) == 1 else "bayes-several")
    if data or prior.family.is_free_form:
        yield from _naming(inference, update, data, prior)
    if law := update.posterior.named:
        stage = "so-the-conditional" if model.held else "so-the-posterior" if data else "no-data"
        yield WorkedStep(stage, Density("", (name,), given(inference)), "~", law_tree(law))
