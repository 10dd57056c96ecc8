"""Bayes' rule for one continuous or countable unknown: the prior, the likelihood, their product, and its name."""

from dataclasses import replace

from grader.bayes.inference import Inference
from grader.bayes.kernel import Kernel
from grader.bayes.law import Law
from grader.bayes.member import FamilyMember
from grader.bayes.model import Variable
from grader.bayes.symbolic import NoFamily, to_tree
from grader.bayes.unnamed import Unnamed
from grader.bayes.update import Update
from grader.bayes.working.heads import given
from grader.bayes.working.lesson import Lesson, Steps
from grader.bayes.working.likelihoods import Likelihood, likelihood_steps, likelihoods
from grader.bayes.working.matching import Quadratic, completing_the_square, matching
from grader.bayes.working.priors import kernel_shown, prior_kernel
from grader.bayes.working.rules import law_tree, multiplied
from grader.bayes.writing import WorkedStep, chain, plain
from grader.expr.tree import ONE, Density, Node, Sym, joined, op


def how_it_is_integrated(law: Law) -> WorkedStep:
    """Of a law that has no name."""
    is_exact = isinstance(law, Unnamed) and law.area is not None
    return WorkedStep("series" if law.discrete else "exact-area" if is_exact else "quadrature")


def _earlier_round(lesson: Lesson, inference: Inference, parameter: Variable) -> Inference | None:
    """The same model with only the first of the data, if an earlier part has named its posterior."""
    model = inference.model
    for count in range(len(model.data) - 1, 0, -1):
        earlier = inference.under(replace(model, data=model.data[:count]))
        is_shown = lesson.showed_earlier((earlier.model, (parameter,))) and not model.held
        if is_shown and earlier.posterior(parameter.name).named:
            return earlier
    return None


def _narrowing(update: Update) -> Steps:
    for relation, end, before in zip((">=", "<="), update.support, update.prior.support, strict=True):
        if end != before and end.is_number:
            yield WorkedStep("support", to_tree(update.prior.unknown), relation, plain(end))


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


def _naming(inference: Inference, update: Update, data: list[Likelihood], prior: FamilyMember) -> Steps:
    bells = [(one.kernel, one.is_a_normal_mean) for one in data] + [(prior.kernel, prior.family.name == "Normal")]
    bells, law = [pair for pair in bells if pair[0]], update.posterior.named
    if law is None or law.family.name != "Normal":
        yield from _collecting([kernel for kernel, _ in bells], update.kernel)
        yield from matching(inference, law) if law else [WorkedStep("no-family")]
    elif len(bells) > 1 or not bells[0][1]:
        factors = [Quadratic(kernel, law.unknown, is_a_bell) for kernel, is_a_bell in bells]
        yield from completing_the_square(inference, law, factors)


def updating(lesson: Lesson, inference: Inference, update: Update) -> Steps:
    model = inference.model
    parameter = model[str(update.prior.unknown)]
    name, prior, data = Sym(parameter.name), update.prior, likelihoods(inference, parameter)
    has_other_data = len(data) < len(model.data)
    earlier = _earlier_round(lesson, inference, parameter)
    if earlier and (so_far := earlier.posterior(parameter.name).named):
        prior, data = so_far, [likelihood for likelihood in data if likelihood.seen not in earlier.model.data]
        yield WorkedStep("posterior-as-prior", terms={"law": law_tree(prior)})
    yield from [WorkedStep("hold", terms={"unknown": name})] if model.held else []
    head = Density("p", (name,), given(earlier) if earlier else ())
    if data or prior.family.is_free_form:
        yield from lesson.once(("kernel", prior), prior_kernel(inference, parameter, prior, head))
    for likelihood in data:
        yield from likelihood_steps(lesson, likelihood)
    yield from _narrowing(update)
    if data:
        yield from [WorkedStep("other-data", terms={"unknown": name})] if has_other_data and not model.held else []
        posterior = Density("p", (name,), given(inference))
        yield _bayes_rule(posterior, data, head, kernel_shown(prior), "bayes" if len(data) == 1 else "bayes-several")
    if data or prior.family.is_free_form:
        yield from _naming(inference, update, data, prior)
    if law := update.posterior.named:
        stage = "so-the-posterior" if data else "no-data"
        yield WorkedStep(stage, Density("", (name,), given(inference)), "~", law_tree(law))
