"""Mark every part of one student's variant, with follow-through from their own earlier answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from grader.bank.following import after_earlier
from grader.bank.instance import Instance
from grader.bank.label_words import label_words
from grader.errors import GraderError
from grader.expr.tree import Node, Sym, symbols
from grader.marking.choice import LETTERS, Choice, mark_choice
from grader.marking.numbers import Tolerance
from grader.marking.proof import mark_proof
from grader.marking.short import mark_short
from grader.marking.verdict import BLANK, Verdict, or_review, review
from grader.reading.answer import is_blank

Wordings = Callable[[Instance, int], tuple[tuple[str, ...], ...]]  # of a part's choices, as shown


def has_a_misread_key(instance: Instance, place: int, key: Node) -> bool:
    """Format 1 took a covariate for one fixed number, and froze a wrong key."""
    part = instance.problem.parts[place]
    covariates = instance.problem.model_of(part).covariates if part.ask else ()
    return any(covariate.member in symbols(key) for covariate in covariates)


def mark_part(instance: Instance, place: int, answer: str, tolerance: Tolerance, wordings: Wordings) -> Verdict:
    part = instance.problem.parts[place]
    if is_blank(answer):
        return BLANK
    if part.manual:
        return review("manual")
    if part.choices:
        return mark_choice(answer, Choice(wordings(instance, place), LETTERS.index(instance.variant.keys[place])))
    if part.is_proof:
        return mark_proof(answer, instance.proof(place))
    key = instance.key(place)
    if has_a_misread_key(instance, place, key.tree):
        return review("key-refused")
    if (
        part.ask
        and (key.table or isinstance(key.tree, Sym))
        and (words := label_words(instance, instance.problem.query_of(part).name))
    ):
        key = replace(key, label_words=words)
        answer = words.get(answer.strip(), answer) if isinstance(key.tree, Sym) else answer  # a mode is one label
    verdict = mark_short(answer, key, tolerance, partial(instance.mistaken_values, place))
    if part.ask and verdict.status == "incorrect":
        instance.solve(place)  # raises if the question turns out to have no answer
    return verdict


def _unless_refused(mark: Callable[[], Verdict]) -> Verdict:
    """An earlier version may have issued a model that the engine now refuses, with a key that cannot be trusted."""
    try:
        return or_review(mark)
    except GraderError:
        return review("key-refused")


def mark_problem(
    instance: Instance,
    answers: Sequence[str | Verdict],
    tolerances: Sequence[Tolerance],
    wordings: Wordings,
    settled: Mapping[int, Fraction] | None = None,
) -> list[Verdict]:
    """An answer that only a person can read comes as its verdict. `settled` holds the scores that people gave."""
    settled = settled or {}
    verdicts: list[Verdict] = []
    for place, answer in enumerate(answers):
        if isinstance(answer, Verdict):
            verdicts.append(answer)
            continue
        tolerance = tolerances[place].with_digits(instance.variant.digits.get(place))
        verdict = _unless_refused(partial(mark_part, instance, place, answer, tolerance, wordings))
        if verdict.status in ("partial", "incorrect"):
            before = [replace(own, score=settled.get(n, own.score)) for n, own in enumerate(verdicts)]
            verdict = _unless_refused(partial(after_earlier, instance, place, answer, tolerance, verdict, before))
        verdicts.append(verdict)
    return verdicts
