"""A model proof as a tutor would give it. The proof's own lines are the key, and nothing here changes a mark."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby, takewhile

from grader.bayes.inference import Inference
from grader.bayes.proofs.forms import with_data
from grader.bayes.proofs.planning import proof_of, task_for, with_numbers
from grader.bayes.proofs.task import Topic, topic_of
from grader.bayes.query import Query
from grader.bayes.working.lesson import Lesson, Steps
from grader.bayes.working.proving import calculus, laws
from grader.bayes.working.proving.integrals import with_integrals_worked
from grader.bayes.working.proving.passage import LeadingUp, Passage, forms_of, worded
from grader.bayes.writing import WorkedStep, chain
from grader.expr.tree import Density

_WAYS: dict[str, Callable[[Passage], Steps]] = {
    "posterior": laws.posterior,
    "weighing": laws.weighing,
    "likelihood": laws.likelihood,
    "factors": laws.factors_apart,
    "density": laws.old_density,
    "summary": laws.summary,
    "name": laws.naming,
    "bending": calculus.bending,
    "information": calculus.information,
    "peak": calculus.peak,
    "form": calculus.rearranging,
}


def _passage(lesson: Lesson, leading_up: LeadingUp | None, topic: Topic | None, lines: list[WorkedStep]) -> Steps:
    """The proof's own lines will do where they cannot be explained at more length."""
    steps = topic and lesson.attempt(_WAYS[topic.kind](Passage(lesson, topic, lines, leading_up)))
    yield from steps or map(worded, lines)


def _is_normalised_again(step: WorkedStep, before: list[WorkedStep]) -> bool:
    """A mixture's working has found each case's probability already."""
    if step.stage not in ("proof-normalise", "") or not isinstance(step.left, Density):
        return False
    cases = takewhile(lambda own: own.stage != "case-total-evidence", reversed(before))
    is_a_mixture = any(own.stage == "case-normalise" for own in before)
    return is_a_mixture and any(isinstance(own.left, Density) and own.left.of == step.left.of for own in cases)


def _without_repeats(steps: list[WorkedStep]) -> list[WorkedStep]:
    """A line with no words of its own, or with nothing new in it, joins the chain that it carries on."""
    kept: list[WorkedStep] = []
    for step in steps:
        before = (
            forms_of(kept[-1].right) if kept and not step.left and step.relation == kept[-1].relation == "=" else []
        )
        if before and (not step.stage or step.right in before):
            kept[-1] = replace(kept[-1], right=chain(*before, *forms_of(step.right)))
        elif not _is_normalised_again(step, kept):
            kept.append(step)
    return kept


def proof_lesson(
    lesson: Lesson, inference: Inference, query: Query, leading_up: LeadingUp | None = None
) -> list[WorkedStep]:
    """Raises `NoAnswer` where there is no proof."""
    asked = with_numbers(inference, query)
    task = task_for(inference, asked)
    lines = proof_of(task, asked).steps
    steps = [step for topic, own in groupby(lines, topic_of) for step in _passage(lesson, leading_up, topic, list(own))]
    steps += calculus.as_asked(with_data(asked.form, task.model), steps[-1]) if asked.form else []
    return _without_repeats(with_integrals_worked(lesson, inference, steps))
