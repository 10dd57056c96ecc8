"""What must hold of a key that is a number or an interval."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

import numpy as np

from grader.bayes.crosscheck.brute_force import BruteForce
from grader.bayes.crosscheck.claim import Claim
from grader.bayes.crosscheck.comparison import Comparison
from grader.bayes.crosscheck.floats import Beyond
from grader.bayes.crosscheck.information import information, somewhere
from grader.bayes.crosscheck.summaries import Summaries, exactly, links_in
from grader.expr.tree import Node, Op, children, minus, op
from grader.language import tr

Comparisons = Iterator[Comparison]

_RARE = 1e-6
_NEARBY = (-3e-2, -1e-3, 1e-3, 3e-2)  # in spreads, from a claimed peak


def mean(claim: Claim) -> Comparisons:
    posterior, subject = claim.posterior, claim.query.subject
    size = max(abs(claim.number()), posterior.mean(subject, 0, np.abs) / 10)
    yield Comparison(tr("the mean"), claim.number(), partial(posterior.mean, subject), size)


def spread(claim: Claim) -> Comparisons:
    posterior, query = claim.posterior, claim.query
    subjects = children(query.subject) if query.kind == "cov" else (query.subject, query.subject)

    def deviations(level: int) -> Node:
        means = {one: exactly(posterior.mean(one, level)) for one in set(subjects)}
        return op("*", *(minus(one, means[one]) for one in subjects))

    def found(level: int) -> float:
        covariance = posterior.mean(deviations(level), level)
        return float(np.sqrt(covariance)) if query.kind == "sd" else covariance

    least = (
        posterior.mean(deviations(0), 0, np.abs) / 10 if query.kind == "cov" else 1e-14 * posterior.spread(subjects[0])
    )
    what = {"var": tr("the variance"), "sd": tr("the standard deviation"), "cov": tr("the covariance")}[query.kind]
    yield Comparison(what, claim.number(), found, max(abs(claim.number()), least))


def _odds(posterior: Summaries, event: list[Op], given: list[Op], level: int) -> float:
    """The opposite is summed by itself where it can be, since 1 less a probability near 1 has few digits."""
    opposites = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
    against = sum(
        posterior.chance([*event[:k], Op(opposites[link.name], link.args), *given], level)
        for k, link in enumerate(event)
    )
    return float(np.divide(posterior.chance([*event, *given], level), against))


def of_an_event(claim: Claim) -> Comparisons:
    posterior, query = claim.posterior, claim.query
    assert query.argument is not None
    event, given = links_in(query.argument), links_in(*query.given)

    @cache
    def found(level: int) -> float:
        if query.kind == "P":
            whole = posterior.chance(given, level) if given else 1
            return float(np.divide(posterior.chance([*event, *given], level), whole))
        before = _odds(claim.before_the_data.posterior, event, given, level) if query.kind == "bayes_factor" else 1
        return float(np.divide(_odds(posterior, event, given, level), before))

    key = claim.number()
    is_far_out = 0 < key < _RARE or key > 1 / _RARE
    if is_far_out and not abs(np.divide(found(1), found(2)) - 1) < 0.01:  # the event is past the ends of a grid
        raise Beyond
    yield Comparison(tr("the probability") if query.kind == "P" else tr("the ratio"), key, found, key)


def _tail(claim: Claim, relation: str, end: float, way: int, level: int) -> float:
    """The probability beyond an end, which is moved one way by all that it may have been rounded."""
    moved = exactly(end + way * claim.rounding * abs(end))
    return claim.posterior.chance([op(relation, claim.query.subject, moved)], level)


def _quantile(claim: Claim, end: float, share: float) -> Comparison:
    """The share lies between the probabilities without the end and with it. The smaller tail keeps its digits."""
    relation, way, tail = ("<", 1, share) if share <= 0.5 else (">", -1, 1 - share)

    def found(level: int) -> float:
        if (without := _tail(claim, relation, end, -way, level)) > tail:
            return without
        return min(_tail(claim, f"{relation}=", end, way, level), tail)

    what = tr("the probability below {end:.7g}", end=end) if way > 0 else tr("the probability above {end:.7g}", end=end)
    return Comparison(what, tail, found, tail)


def _level(claim: Claim) -> float:
    return claim.number(claim.query.argument) if claim.query.argument else 0.5


def quantile(claim: Claim) -> Comparisons:
    yield _quantile(claim, claim.number(), _level(claim))


def interval(claim: Claim) -> Comparisons:
    for end, way in zip(children(claim.key), (-1, 1), strict=True):
        yield _quantile(claim, claim.number(end), (1 + way * _level(claim)) / 2)


def hpd(claim: Claim) -> Comparisons:
    """It holds its share, and its ends are equally high unless one is an end of the range."""
    posterior, subject = claim.posterior, claim.query.subject
    (low, high), outside = map(claim.number, children(claim.key)), 1 - _level(claim)
    if posterior.is_discrete(subject):
        raise Beyond

    def left_out(level: int) -> float:
        least, most = (_tail(claim, "<", low, -way, level) + _tail(claim, ">", high, way, level) for way in (1, -1))
        return float(np.clip(outside, least, most))

    def rise(level: int) -> float:
        first, last = (posterior.log_density([subject], [end], level) for end in (low + inward, high - inward))
        return last - first if is_open[last > first] else 0.0

    inward = (high - low) * 1e-12
    is_open = _tail(claim, "<", low, -1, 1) > 1e-9, _tail(claim, ">", high, 1, 1) > 1e-9
    yield Comparison(tr("the probability outside"), outside, left_out, outside)
    slack = 10 + 1e7 * claim.rounding * max(abs(low), abs(high)) / (high - low)
    yield Comparison(tr("the log ratio of the densities at the ends"), 0, rise, slack)


def _peak(claim: Claim, height: Callable[[float, int], float]) -> Comparisons:
    """No place is higher than the key: neither one beside it, nor one where the posterior has its mass."""
    posterior, subject, key = claim.posterior, claim.query.subject, claim.number()
    width = posterior.spread(subject)
    places = [x for (x,) in posterior.typical([subject], [0.02, 0.25, 0.5, 0.75, 0.98])]
    if posterior.is_discrete(subject):
        labels = claim.model[claim.query.name].labels if claim.query.formula is None else ()
        own, places = [key], [*places, key - 1, key + 1, *map(claim.number, labels)]
    else:
        blur = claim.rounding * abs(key) + 1e-12 * width  # the key may also be an open end
        own, places = [key - blur, key, key + blur], [*places, *(key + width * step for step in _NEARBY)]

    def shortfall(level: int) -> float:
        highest = max(height(place, level) for place in places)
        return min(max(highest - max(height(place, level) for place in own), 0), 1)

    yield Comparison(tr("how far the log density at {key:.7g} is below its peak", key=key), 0, shortfall, 0.01)


def _profile(whole: BruteForce, name: str) -> Callable[[float, int], float]:
    """The greatest height with one unknown at each place."""
    heights: dict[float, float] = {}

    def height(place: float, _: int) -> float:
        if place not in heights:
            heights[place] = whole.fixing({name: np.float64(place)}).log_peak()
        return heights[place]

    return height


def mode(claim: Claim) -> Comparisons:
    posterior, query = claim.posterior, claim.query
    if query.formula is None and claim.model[query.name].family.size:  # that of the whole vector
        return _peak(claim, _profile(posterior.over([query.name]), query.name))
    return _peak(claim, lambda place, level: posterior.log_density([query.subject], [place], level))


def mle(claim: Claim) -> Comparisons:
    product = claim.posterior.over([claim.query.name]).product
    return _peak(claim, _profile(BruteForce(replace(product, has_priors=False)), claim.query.name))


def evidence(claim: Claim) -> Comparisons:
    whole = claim.posterior.over(claim.model.observed)
    yield Comparison(tr("the log of the evidence"), claim.log_key({}), whole.log_area, 1)


def fisher(claim: Claim) -> Comparisons:
    for point in somewhere(claim.posterior.over(claim.model.observed), 2):
        at = {name: float(x) for name, x in point.items() if name in claim.model.variable_names}
        key = replace(claim, at=at).number()
        yield Comparison(tr("the information"), key, partial(information, claim.model, claim.query.name, point), key)
