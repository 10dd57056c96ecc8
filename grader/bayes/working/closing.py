"""From the posterior to what was asked."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from grader.bayes.query import INTERVALS, SUMMARIES, part
from grader.bayes.symbolic import NoFamily
from grader.bayes.working import chances, evidence, functions, moments, odds, peaks, spreads, tails
from grader.bayes.working.heads import in_numbers, subjects_of
from grader.bayes.working.laws import law_steps
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.priors import informing
from grader.bayes.writing import WorkedStep
from grader.expr.tree import Density, Dist, Sym, substitute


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
    "var": _summary(spreads.variance),
    "sd": spreads.standard_deviation,
    "cov": spreads.covariance,
    "mode": peaks.mode,
    "mle": peaks.mle,
    "P": chances.probability,
    "odds": odds.odds,
    "bayes_factor": odds.bayes_factor,
    "fisher": lambda asked: informing(asked.lesson, asked.inference, asked.query.name),
    "likelihood": functions.likelihood,
    "density": functions.density,
    "evidence": evidence.evidence,
    "arithmetic": _arithmetic,
    **dict.fromkeys(("median", "quantile"), tails.quantile),
    **dict.fromkeys(INTERVALS, tails.interval),
    **dict.fromkeys(("posterior", "prior"), functions.distribution),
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
        return functions.parameter
    is_a_summary = query.kind in (*SUMMARIES, "quantile", *INTERVALS) and query.formula is None
    if is_a_summary and model[query.name].family.size and (query.name in model.names or query.kind == "mode"):
        return _of_a_vector
    return _WAYS[query.kind]


def closing(asked: Asked) -> Steps:
    """Where there is no working to show, the answer is still given."""
    steps = asked.lesson.attempt(_way(asked)(asked))
    with suppress(NoFamily):
        yield from [just_the_answer(asked)] if steps is None else steps
