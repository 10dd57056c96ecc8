"""Group one item's wrong answers by their relation to the key, wherever more of them share one than chance explains."""

from collections import Counter
from collections.abc import Sequence
from math import lgamma, log
from statistics import fmean, geometric_mean

from grader.course.relations import Relation, WrongAnswer, fit, relations_of

_BAR = log(0.02)  # random answers may make a group on about one item in fifty
_SIEVE = log(5)
_USUAL_TRIED = 20  # about how many of the usual relations one item is searched for
_GIVENS_TRIED = 300  # and how many with a number of the sheet
_FREE_TRIED = 10  # and how many kinds of constant
_NEARBY = 5  # grains on either side
_OTHER_SHEETS = 12


def _log_chance(count: int, trials: int, rate: float) -> float:
    """Of so many fits by accident. Far out in a binomial's tail, the first term is most of it."""
    if count <= trials * rate:
        return 0.0
    ways = lgamma(trials + 1) - lgamma(count + 1) - lgamma(trials - count + 1)
    return ways + count * log(rate) + (trials - count) * log(1 - rate)


def _log_false_alarms(relation: Relation, count: int, trials: int, rate: float) -> float:
    """How many groups like this one chance would make, given all that were looked for."""
    if relation.is_usual:
        return log(_USUAL_TRIED) + _log_chance(count, trials, rate)
    if relation.name and relation.kind != "same":
        return log(_GIVENS_TRIED) + _log_chance(count, trials, rate)
    # Any one answer sets the constant, so only the others are evidence.
    kinds = _FREE_TRIED / 2 if relation.kind == "same" else _FREE_TRIED
    return log(kinds * trials / count) + _log_chance(count - 1, trials - 1, rate)


def _rate(coincidences: int, tries: int) -> float:
    """A single coincidence says too little, and in a small class would hide a real group."""
    return (coincidences - 1) / tries if coincidences else 0.0


def _rate_nearby(relation: Relation, answers: list[WrongAnswer]) -> float:
    """Where many answers just miss a relation, some will hit it. The busier side counts, in case they end just here."""
    misses = [one.distance for answer in answers if not (one := fit(relation, answer)).holds]
    busier = max(sum(0 < side * distance <= _NEARBY + 0.5 for distance in misses) for side in (-1, 1))
    return _rate(busier, _NEARBY * len(answers))


def _rate_with_other_constants(relation: Relation, answers: list[WrongAnswer]) -> float:
    """Being 3 too high is no pattern where as many are 2, 4 or 5 too high."""
    if relation.kind not in ("plus", "minus", "times", "over") or relation.constant % 1:
        return 0.0
    steps = range(1, _NEARBY + 1)
    sides = ([relation._replace(constant=relation.constant + side * step) for step in steps] for side in (-1, 1))
    outside = [answer for answer in answers if not fit(relation, answer).holds]
    busier = max(sum(fit(other, answer).holds for other in others for answer in outside) for others in sides)
    return _rate(busier, _NEARBY * len(answers))


def _rate_on_other_sheets(relation: Relation, answers: list[WrongAnswer]) -> float:
    """How often an answer has this relation to a classmate's key, which it knows nothing of."""
    if relation.kind == "same":
        return 0.0
    shifts = range(1, min(len(answers), _OTHER_SHEETS + 1))
    pairs = ((answer, answers[place - shift]) for place, answer in enumerate(answers) for shift in shifts)
    fits = [fit(relation, one.on_the_sheet_of(other)).holds for one, other in pairs if one.key != other.key]
    return _rate(sum(fits), len(fits))


def _strongest(answers: dict[int, WrongAnswer], candidates: list[Relation]) -> tuple[Relation, list[int]] | None:
    hopeful, keys_differ = [], len({answer.key for answer in answers.values()}) > 1
    for relation in candidates:
        able = {place: answer for place, answer in answers.items() if relation.aspect in answer.aspects}
        fits = {place: fit(relation, answer) for place, answer in able.items()}
        members = [place for place, one in fits.items() if one.holds]
        if not relation.is_usual and len({able[place].key for place in members}) == 1 and keys_differ:
            continue  # one key and one answer fit any constant, so they show none
        luck = min(geometric_mean(fits[place].luck for place in members), fmean(one.luck for one in fits.values()))
        alarms = _log_false_alarms(relation, len(members), len(able), luck)
        hopeful.append((alarms, relation, members, luck, list(able.values())))
    for alarms, relation, members, luck, pool in sorted(hopeful, key=lambda one: one[:2]):
        if alarms > _BAR:
            break
        rates = (rate(relation, pool) for rate in (_rate_with_other_constants, _rate_nearby, _rate_on_other_sheets))
        if all(_log_false_alarms(relation, len(members), len(pool), max(luck, rate)) <= _BAR for rate in rates):
            return relation, members
    return None


def _worth_testing(answers: dict[int, WrongAnswer], own: list[list[Relation]]) -> list[Relation]:
    """A quick sieve, so that a large class does not have every answer tried against every other's constants."""
    counts = Counter(relation for place in answers for relation in own[place])
    trials = Counter(aspect for answer in answers.values() for aspect in answer.aspects)
    least_luck: dict[Relation, float] = {}
    for place, answer in answers.items():
        for relation in (relation for relation in own[place] if counts[relation] > 1):
            least_luck[relation] = min(least_luck.get(relation, 1), fit(relation, answer).luck)
    return [
        relation
        for relation, luck in least_luck.items()
        if _log_false_alarms(relation, counts[relation], trials[relation.aspect], luck) < _SIEVE
    ]


def patterns(answers: Sequence[WrongAnswer]) -> list[tuple[Relation, list[int]]]:
    """Each relation with the places of its answers. No answer is in two groups."""
    own, left = list(map(relations_of, answers)), dict(enumerate(answers))
    found: dict[Relation, list[int]] = {}
    while group := _strongest(left, _worth_testing(left, own)):
        relation, members = group
        twin = relation._replace(is_rough=not relation.is_rough)  # "about twice" belongs with "twice"
        found.setdefault(twin if twin in found else relation, []).extend(members)
        for place in members:
            del left[place]
    return list(found.items())
