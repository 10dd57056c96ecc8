"""Credit for a wrong answer that follows rightly from the student's own earlier parts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from grader.bank.instance import Instance
from grader.bank.label_words import label_words
from grader.bayes.follow_through import depends, without_data, workings
from grader.bayes.follow_through.answers import Answers, Asked
from grader.bayes.follow_through.priors import asked_by_key, asked_by_query
from grader.bayes.inference import Inference
from grader.bayes.notation import as_distribution, read_authored
from grader.bayes.sameness import is_same_answer
from grader.expr.tree import decimals
from grader.marking.asides import is_near
from grader.marking.numbers import Tolerance
from grader.marking.short import mark_short
from grader.marking.verdict import HALF, Deduction, Verdict, status_of

_REASON = "follow-through"


@dataclass(frozen=True)
class _Source:
    """An earlier part that this one may be worked from."""

    place: int
    asked: Asked
    verdict: Verdict

    @property
    def is_unread(self) -> bool:
        """What only a person could read may be what this was worked from, unless they found it right."""
        verdict = self.verdict
        return verdict.score is None or (verdict.status == "review" and verdict.value is None and verdict.score != 1)

    @property
    def is_exactly_right(self) -> bool:
        """What is worked from it is then the key."""
        verdict = self.verdict
        return verdict.status == "correct" and not verdict.reason and not (verdict.value and decimals(verdict.value))

    @property
    def is_grounded(self) -> bool:
        """Whether it is right, nearly right or a known mistake, as against invented or following from what was."""
        verdict = self.verdict
        return verdict.score == 1 if verdict.reason == _REASON else bool(verdict.score or verdict.mistaken)


_Halving = tuple[str, list[_Source]]  # a reason, and the earlier parts that it is about


def _sources(instance: Instance, place: int, before: Sequence[Verdict]) -> list[_Source]:
    problem = instance.problem
    part = problem.parts[place]
    if not problem.follow_through or not part.ask:
        return []
    found = []
    for earlier, (other, verdict) in enumerate(zip(problem.parts, before, strict=False)):
        if other.ask:
            found.append(_Source(earlier, asked_by_query(problem.model_of(other), problem.query_of(other)), verdict))
        elif other.key:
            stated = as_distribution(read_authored(other.key))
            found += [_Source(earlier, asked, verdict) for asked in asked_by_key(problem.model_of(part), stated)]
    return [source for source in found if depends(instance.inference(place), problem.query_of(part), source.asked)]


def _answers(sources: Sequence[_Source]) -> Answers:
    return [(source.asked, source.verdict.value) for source in sources if source.verdict.value is not None]


def _ignores_data(instance: Instance, source: _Source, own: Answers) -> bool:
    """Whether a wrong answer only repeats what the prior gives, be that the true prior or the student's own."""
    if source.verdict.score or (value := source.verdict.value) is None:
        return False
    inference = Inference(source.asked.model, instance.values)
    return any(is_near(value, unmoved) for unmoved in without_data(inference, source.asked.query, own))


def _why_halved(instance: Instance, sources: Sequence[_Source], own: Answers) -> _Halving | None:
    """Neither invented numbers nor a copy of the prior should pay. `sources` are those that were worked from."""
    most_data = max(len(source.asked.model.data) for source in sources)
    latest = [source for source in sources if len(source.asked.model.data) == most_data]
    if not any(source.is_grounded for source in latest):
        return "follows-unsupported", latest
    copies = [source for source in sources if _ignores_data(instance, source, own)]
    return ("follows-the-prior", copies) if copies else None


def _places(sources: Sequence[_Source]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(source.place for source in sources))


def _followed_through(verdict: Verdict, score: Fraction, used: Sequence[_Source], halving: _Halving | None) -> Verdict:
    """`verdict` and `score` are against the student's own value."""
    deductions = verdict.deductions
    if halving:
        reason, at_fault = halving
        score *= HALF
        deductions += (Deduction(reason, score, parts=_places(at_fault)),)
    return replace(
        verdict, status=status_of(score), score=score, reason=_REASON, itemised=deductions, follows_from=_places(used)
    )


def _following(
    instance: Instance, place: int, sources: Sequence[_Source], mark: Callable[..., Verdict]
) -> Iterator[Verdict]:
    """The verdict under each way of working from the earlier answers that earns something."""
    own = _answers(sources)
    if all(source.is_exactly_right for source in sources):
        return
    query, right = instance.problem.query_of(instance.problem.parts[place]), instance.key(place).tree
    words = label_words(instance, query.name) if instance.key(place).table else {}
    for working in workings(instance.inference(place), query, own):
        if is_same_answer(working.target, right, query):
            continue
        key = instance.key_for(place, working.target)
        is_rounded = key.approximate or any(decimals(value) for _, value in working.used)
        verdict = mark(replace(key, approximate=is_rounded, table_values=working.table_values, label_words=words))
        if verdict.score:
            used = [source for source in sources if (source.asked, source.verdict.value) in working.used]
            yield _followed_through(verdict, verdict.score, used, _why_halved(instance, used, own))


def after_earlier(
    instance: Instance, place: int, answer: str, tolerance: Tolerance, verdict: Verdict, before: Sequence[Verdict]
) -> Verdict:
    """The verdict on an answer that did not earn full marks, in the light of those on the parts before it."""
    sources = _sources(instance, place, before)
    # A known mistake must not get back in through the tolerance around the student's own value.
    mistakes = partial(instance.mistaken_values, place) if verdict.mistaken else None
    mark = partial(mark_short, answer, tolerance=tolerance, mistakes=mistakes)
    for through in _following(instance, place, sources, mark):
        verdict = through if (through.score or 0) > (verdict.score or 0) else verdict
        if verdict.score == 1:
            break
    if verdict.score != 1 and any(source.is_unread for source in sources):
        return replace(verdict, status="review", score=None, reason="waits")
    return verdict
