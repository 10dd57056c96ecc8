"""A model proof as a tutor would give it. The proof's own lines are the key, and nothing here changes a mark."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from grader.bayes.inference import Inference
from grader.bayes.proofs.planning import proof_of, task_for, with_numbers
from grader.bayes.proofs.task import Topic, topic_of
from grader.bayes.query import Query
from grader.bayes.working.lesson import Lesson, Steps
from grader.bayes.working.proving import calculus, laws
from grader.bayes.working.proving.integrals import with_integrals_worked
from grader.bayes.working.proving.passage import LeadingUp, Passage, worded
from grader.bayes.writing import WorkedStep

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
    bare = map(worded, lines)
    return lesson.attempt(_WAYS[topic.kind](Passage(lesson, topic, lines, leading_up)), bare) if topic else bare


def _without_repeats(steps: list[WorkedStep]) -> Steps:
    """Two passages may each reach the same probability. The sentence of a line that goes is kept for the next."""
    reached, stage = set(), ""
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        if step.stage in ("proof-normalise", "") and step.left in reached and following and following.left:
            stage = step.stage or stage
            continue
        reached |= {step.left} if step.stage == "case-normalise" or (reached and not step.stage) else set()
        yield step if step.stage else replace(step, stage=stage)
        stage = ""


def proof_lesson(
    lesson: Lesson, inference: Inference, query: Query, leading_up: LeadingUp | None = None
) -> list[WorkedStep]:
    """Raises `NoAnswer` where there is no proof."""
    asked = with_numbers(inference, query)
    lines = proof_of(task_for(inference, asked), asked).steps
    steps = [step for topic, own in groupby(lines, topic_of) for step in _passage(lesson, leading_up, topic, list(own))]
    return list(with_integrals_worked(lesson, inference, list(_without_repeats(steps))))
