"""Numbers for one attempt: drawn and screened as a sheet's are, from a seed that is used once and forgotten."""

import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from grader.bank import dealing
from grader.bank.instance import Instance, Variant
from grader.bank.problem import Problem
from grader.errors import GraderError
from grader.services.online.practice.sheets import Taken

_MOST_TRIED = 200
_A_SAMPLE = 20
_MOST_COMPARED = 30  # in search of numbers with no answer in common with any classmate
_COMPARING_SECONDS = 1
_MOST_SECONDS = 15


def _untaken(problem: Problem, taken: Taken, seed: str) -> Iterator[Variant]:
    dressed = (dealing.dressed(problem, values, seed) for values in dealing.settings(problem, seed))
    return (variant for variant in dressed if not taken.has_the_numbers(variant.values))


def sets_left(problem: Problem, taken: Taken, most: int) -> int:
    """Of numbers that no sheet has, before they are screened."""
    return len(list(islice(_untaken(problem, taken, "probe"), most)))


def _newest_last(variants: Iterator[Variant], earlier: Sequence[dict[str, str]]) -> Iterator[Variant]:
    """The student's own earlier numbers come again only when there are no others."""
    again = []
    for variant in variants:
        if variant.values in earlier:
            again.append(variant)
        else:
            yield variant
    yield from sorted(again, key=lambda variant: earlier.index(variant.values))


def _allowed(
    problem: Problem, taken: Taken, constant: frozenset[int], variants: Iterator[Variant]
) -> Iterator[Variant]:
    give_up = time.monotonic() + _MOST_SECONDS
    for variant in islice(variants, _MOST_TRIED):
        with suppress(GraderError):
            if not taken.forbids(keyed := Instance(problem, variant).with_keys(), constant):
                yield keyed
        if time.monotonic() > give_up:
            return


def has_answers_to_spare(problem: Problem, taken: Taken, constant: frozenset[int]) -> bool:
    """Judged from a sample. Many sets of numbers may share a few answers, and open sheets may hold them all."""
    return any(_allowed(problem, taken, constant, islice(_untaken(problem, taken, "probe"), _A_SAMPLE)))


def fresh_variant(
    problem: Problem, taken: Taken, constant: frozenset[int], earlier: Sequence[dict[str, str]]
) -> Variant | None:
    """None if the numbers have run out."""
    allowed = _allowed(problem, taken, constant, _newest_last(_untaken(problem, taken, secrets.token_hex()), earlier))
    settle_by, second_best = time.monotonic() + _COMPARING_SECONDS, list[Variant]()
    for variant in allowed:
        if second_best and variant.values in earlier:
            break
        if isinstance(fit := dealing.finished(problem, (), variant), Variant):
            if not taken.coincidences(fit, constant):
                return fit
            second_best.append(fit)
        if second_best and (len(second_best) == _MOST_COMPARED or time.monotonic() > settle_by):
            break
    return min(second_best, key=lambda variant: taken.coincidences(variant, constant), default=None)
