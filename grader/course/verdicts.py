"""The marker's verdicts on a class's answers. Each is cached by its variant, its answers and the marker's version."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from grader import parallel
from grader.bank.grading import Wordings, mark_problem
from grader.bank.instance import Instance, Variant
from grader.course.cache import Cache, key_of
from grader.course.events import Answer
from grader.course.issued import Issued, Item, Question
from grader.language import tr
from grader.marking.verdict import MARKER_ERROR, Verdict, or_review, review


@dataclass(frozen=True)
class Job:
    """One student's answers to one variant of a problem."""

    question: int
    variant: Variant
    answers: list[Answer | None]
    settled: dict[int, Fraction]  # the shares that people gave


def _doubted(verdict: Verdict, answer: Answer | None) -> Verdict:
    if answer and answer.doubt and verdict.score != 1:
        return replace(
            verdict, status="review", score=None, reason=answer.doubt, details={**verdict.details, "path": answer.path}
        )
    return verdict


def for_the_marker(answer: Answer | None) -> str | Verdict:
    """What only a person can read comes as its verdict."""
    if answer is None:
        return ""
    return review(answer.held, path=answer.path) if answer.held else answer.text


def _mark(questions: list[Question], wordings: Wordings, jobs: list[Job]) -> list[list[Verdict]]:
    found = []
    for job in jobs:
        question = questions[job.question]
        answers = list(map(for_the_marker, job.answers))
        verdicts = mark_problem(Instance(question.problem, job.variant), answers, question.rules, wordings, job.settled)
        found.append(list(map(_doubted, verdicts, job.answers)))
    return found


def beside_classmates(issued: Issued, item: Item, variant: str, answer: str, verdict: Verdict) -> Verdict:
    if not verdict.wrong_kernels or item.label not in issued.classmates:
        return verdict
    own = issued.questions[item.question].variants[variant]
    return or_review(partial(issued.classmates[item.label].reviewed, own, answer, verdict))


class Verdicts:
    def __init__(self, issued: Issued, wordings: Wordings, cache: Cache) -> None:
        self._issued, self._wordings, self._cache = issued, wordings, cache
        self._class = key_of([student.variants for student in issued.students], [one.pool for one in issued.questions])

    def _key(self, job: Job) -> str:
        return key_of(self._issued.questions[job.question].digest, job)

    def _cached(self, key: str) -> list[Verdict] | None:
        try:
            verdicts: list[Verdict] = self._cache[key]
        except KeyError:
            return None
        return verdicts

    def _keep(self, key: str, verdicts: list[Verdict]) -> None:
        """A failure is tried again each time, so that its traceback shows."""
        if all(verdict.reason != MARKER_ERROR for verdict in verdicts):
            self._cache[key] = verdicts

    def _in_the_class(self, job: Job, key: str, verdicts: list[Verdict]) -> list[Verdict]:
        """Cached apart, so that a student who joins late does not have every derivation marked again."""
        if not any(verdict.wrong_kernels for verdict in verdicts):
            return verdicts
        key = key_of(key, self._class)
        if (found := self._cached(key)) is None:
            items, texts = self._issued.items_of(job.question), [one.text if one else "" for one in job.answers]
            found = [
                beside_classmates(self._issued, item, job.variant.code, text, verdict)
                for item, text, verdict in zip(items, texts, verdicts, strict=True)
            ]
            self._keep(key, found)
        return found

    def on(self, students: Sequence[list[Job]]) -> Iterator[list[list[Verdict]]]:
        """For each student's jobs."""
        keyed = [{self._key(job): job for job in jobs} for jobs in students]
        known = {key: verdicts for own in keyed for key in own if (verdicts := self._cached(key))}
        unknown = [left for own in keyed if (left := {key: job for key, job in own.items() if key not in known})]
        bare = [question.model_copy(update={"variants": {}, "pool": []}) for question in self._issued.questions]
        marked = parallel.each(
            partial(_mark, bare, self._wordings), [list(own.values()) for own in unknown], tr("Marking")
        )
        for own, results in zip(unknown, marked, strict=True):
            for key, verdicts in zip(own, results, strict=True):
                known[key] = verdicts
                self._keep(key, verdicts)
        for own in keyed:
            yield [self._in_the_class(job, key, known[key]) for key, job in own.items()]
