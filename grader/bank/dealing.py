"""Draw variants from a seed. Hashes do the drawing, so every machine and Python version agrees."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import count, cycle, islice

from grader import problem_sections
from grader.bank import screening
from grader.bank.instance import TEXTBOOK, Instance, Variant
from grader.bank.parameters import Values, exact, formula_in
from grader.bank.problem import Problem
from grader.bank.screening import Unfit
from grader.errors import GraderError, at
from grader.language import tr
from grader.marking.numbers import Match, Tolerance, read_tolerance

MAX_SETTINGS = 200_000  # that are gone through one by one
_PATIENCE = 60  # fruitless draws in a row, before going through every setting
_MAX_REJECTED = 400  # before concluding that no variant is fit
_PROBES = 10

Mapper = Callable[[Callable[[Variant], Variant | Unfit], list[Variant]], Iterable[Variant | Unfit]]


def digest(*parts: object) -> int:
    return int.from_bytes(hashlib.sha256("\x1f".join(map(str, parts)).encode()).digest()[:12])


def _signature(values: Values) -> str:
    return ",".join(f"{name}={value}" for name, value in values.items())


def settings(problem: Problem, seed: str) -> Iterator[Values]:
    """Every allowed setting of the parameters once, in an order that the seed decides."""
    seen: set[str] = set()
    fruitless, place = 0, tr("problem '{problem}'", problem=problem.id)
    for draw in count():
        with at(place):
            values = problem.parameters.draw(lambda name, size: digest(seed, problem.id, draw, name) % size)  # noqa: B023
        fruitless = fruitless + 1 if values is None or _signature(values) in seen else 0
        if values is not None and not fruitless:
            seen.add(_signature(values))
            yield values
        if fruitless > _PATIENCE:
            break
    rest = {_signature(v): v for v in islice(problem.parameters.every(), MAX_SETTINGS) if v is not None}
    for signature in sorted(rest.keys() - seen, key=lambda signature: digest(seed, signature)):
        yield rest[signature]


def dressed(problem: Problem, values: Values, seed: str, repeat: int = 0) -> Variant:
    """The numbers, with a story, an order for the choices and a code. It has no keys yet."""
    draw = partial(digest, seed, problem.id, _signature(values), repeat)
    orders = {
        place: sorted(range(len(part.choices)), key=partial(draw, place))
        for place, part in enumerate(problem.parts)
        if part.choices
    }
    story = draw("story") % max(len(problem.stories), 1)
    return Variant(f"{draw('code'):024x}"[:10], {name: str(value) for name, value in values.items()}, story, orders)


def _rules(problem: Problem, tolerances: Sequence[Tolerance]) -> Sequence[Tolerance]:
    """The assignment's tolerances, or with no assignment the problem's own."""
    return tolerances or [read_tolerance(part.tolerance) for part in problem.parts]


def textbook(problem: Problem, tolerances: Sequence[Tolerance] = ()) -> Variant:
    """Its numbers are fixed, so a mistake that is close to a key is met with more digits."""
    with at(tr("problem '{problem}', textbook", problem=problem.id)):
        values = problem.parameters.completed(
            {name: exact(formula_in(text, []), {}) for name, text in problem.textbook.items()}
        )
    orders = {place: list(range(len(part.choices))) for place, part in enumerate(problem.parts) if part.choices}
    instance = Instance(problem, Variant(TEXTBOOK, {name: str(value) for name, value in values.items()}, 0, orders))
    if fault := screening.equal_options(instance):
        raise GraderError(tr("problem '{problem}', textbook: {fault}", problem=problem.id, fault=fault.message))
    return replace(instance.with_keys(), digits=screening.digits_to_ask(instance, _rules(problem, tolerances)))


@lru_cache(maxsize=64)
def _survey(problem: Problem) -> screening.Survey:
    probes = islice(settings(problem, "probe"), _PROBES)
    return screening.survey(Instance(problem, dressed(problem, values, "")) for values in probes)


def finished(problem: Problem, tolerances: Sequence[Tolerance], variant: Variant) -> Variant | Unfit:
    """The variant with its keys and digits, or why it is not fit to issue.

    Where most numbers keep the known mistakes well away from the keys, the others are passed over, so that classmates
    are asked for the same digits. Otherwise it is enough that the digits asked for tell each mistake from the key.
    """
    instance, rules, survey = Instance(problem, variant), _rules(problem, tolerances), _survey(problem)
    try:
        if fault := screening.equal_options(instance):
            return fault
        if not survey.is_crowded and (fault := screening.lucky_mistake(instance, rules, Match.UNDECIDED, survey)):
            return fault
        digits = screening.digits_to_ask(instance, rules)
        asked = [rule.with_digits(digits.get(place)) for place, rule in enumerate(rules)]
        if survey.is_crowded and (fault := screening.lucky_mistake(instance, asked, Match.RIGHT, survey)):
            return fault
        return replace(instance.with_keys(), digits=digits)
    except GraderError as error:
        return Unfit(str(error))


def _no_fit_variant(problem: Problem, example: Unfit) -> GraderError:
    return GraderError(
        tr(
            "problem '{problem}' has no variant that can be issued. For example, {example}",
            problem=problem.id,
            example=example.message,
        )
    )


def _repeats(
    problem: Problem, seed: str, pool: list[Variant], used: Collection[Variant], tolerances: Sequence[Tolerance]
) -> Iterator[Variant]:
    """The numbers of the pool over again, with other stories and orders."""
    codes = {variant.code for variant in used}
    # A variant of an earlier run may have been dealt under another tolerance.
    digits = {variant.code: variant.digits for variant in pool if variant.code not in codes}
    refused = 0
    for repeat, earlier in enumerate(cycle(pool), len(used) + 1):
        again = Instance(problem, dressed(problem, Instance(problem, earlier).values, seed, repeat))
        fault = screening.equal_options(again)
        refused = refused + 1 if fault else 0
        if fault and refused > _MAX_REJECTED + len(pool):
            raise _no_fit_variant(problem, fault)
        if not fault and again.variant.code not in codes:
            if earlier.code not in digits:
                digits[earlier.code] = screening.digits_to_ask(again, _rules(problem, tolerances))
            yield replace(again.with_keys(), digits=digits[earlier.code])


def deal(
    problem: Problem,
    seed: str,
    wanted: int,
    used: Collection[Variant] = (),
    tolerances: Sequence[Tolerance] = (),
    mapper: Mapper = map,
) -> list[Variant]:
    """Fit variants, with no numbers repeated while fresh ones last."""
    taken = {tuple(variant.values.items()) for variant in used}
    fresh = (
        v
        for values in settings(problem, seed)
        if tuple((v := dressed(problem, values, seed)).values.items()) not in taken
    )
    dealt: list[Variant] = []
    reasons: list[Unfit] = []
    while len(dealt) < wanted and (dealt or used or len(reasons) < _MAX_REJECTED):
        batch = list(islice(fresh, max(wanted - len(dealt), min(len(reasons), 50) * (not dealt))))
        if not batch:
            break
        for result in mapper(partial(finished, problem, tolerances), batch):
            (reasons if isinstance(result, Unfit) else dealt).append(result)  # type: ignore[arg-type]
    pool = list({tuple(v.values.items()): v for v in (*sorted(used, key=lambda v: v.code), *dealt)}.values())
    if wanted and not pool:
        if reasons:
            raise _no_fit_variant(problem, reasons[0])
        raise GraderError(
            tr(
                "problem '{problem}' has no variant that can be issued. "
                "No numbers meet the conditions under {where}. Loosen them.",
                problem=problem.id,
                where=problem_sections.where(),
            )
        )
    dealt += islice(_repeats(problem, seed, pool, used, tolerances), max(wanted - len(dealt), 0))
    return dealt[:wanted]
