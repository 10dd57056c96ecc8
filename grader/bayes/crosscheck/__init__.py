"""A second opinion on a key, by brute force. A symbolic key is tried with numbers for its symbols."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from grader.bayes.crosscheck import laws, values
from grader.bayes.crosscheck.claim import Claim
from grader.bayes.crosscheck.comparison import Comparison, Disagreement
from grader.bayes.crosscheck.floats import Beyond
from grader.bayes.crosscheck.premises import premises
from grader.bayes.crosscheck.summaries import Summaries
from grader.bayes.crosscheck.trials import Trial, open_symbols, trials
from grader.bayes.families import FAMILIES
from grader.bayes.inference import Inference
from grader.bayes.query import EVENTS, LAWS, Query, part
from grader.bayes.symbolic import NoAnswer
from grader.expr.limits import NoValue
from grader.expr.tree import Dist, Node, children, decimals, substitute, symbols
from grader.language import tr

_TRIALS = 2  # that a symbolic key must pass
_MAX_UNSETTLED = 8
_TOLERANCES = (2e-6, 2e-6, 2e-6, 2e-5, 1e-4)  # by the number of continuous unknowns
_COSTS = (1, 1, 5, 14, 40)
_WAYS: dict[str, Callable[[Claim], Iterator[Comparison]]] = {
    "mean": values.mean, "mode": values.mode, "mle": values.mle, "interval": values.interval, "hpd": values.hpd,
    "evidence": values.evidence, "fisher": values.fisher, "likelihood": laws.likelihood,
    **dict.fromkeys(("var", "sd", "cov"), values.spread),
    **dict.fromkeys(("median", "quantile"), values.quantile),
    **dict.fromkeys(EVENTS, values.of_an_event),
    **dict.fromkeys((*LAWS, "density"), laws.law),
}  # fmt: skip
# A symbolic key of these kinds is for the usual case: the peak is not at an end, and a bound is inside the range.
_WITH_UNUSUAL_CASES = ("mode", "mle", "density", *EVENTS)


@dataclass(frozen=True)
class Opinion:
    fault: str | None = None
    is_missing: bool = False  # the key is exact, and brute force could not tell whether it is right


def effort(inference: Inference, query: Query) -> int:
    """Roughly how long a second opinion takes, where 1 is for one unknown and numbers."""
    model = inference.model
    asked = set().union({query.name}, *map(symbols, query.trees)) & model.variable_names
    unknowns = model.unknowns_behind(*model.observed, *asked) + [model[name] for name in asked - model.observed]
    size = sum(len(one.components) - bool(one.family.size) for one in set(unknowns) if not one.family.discrete)
    needs_heights = query.formula is not None and query.kind in (*LAWS, "density", "mode", "hpd")
    is_slow = needs_heights or open_symbols(inference, query)
    return _COSTS[min(size, len(_COSTS) - 1)] * (8 if is_slow else 1)


@lru_cache(maxsize=4)
def _check_premises(posterior: Summaries) -> None:
    for comparison in premises(posterior):
        comparison.settle(_TOLERANCES[1])


def _check_directly(claim: Claim) -> None:
    query, posterior = claim.query, claim.posterior
    _check_premises(posterior)
    names = posterior.unknowns_in(query.subject, *query.trees) if query.name else claim.model.observed
    tolerance = _TOLERANCES[min(posterior.over(names).dimensions, len(_TOLERANCES) - 1)]
    way = laws.density_at if query.kind == "density" and query.argument else _WAYS[query.kind]
    for comparison in way(claim):
        comparison.settle(tolerance)


def _check_equal(claim: Claim, formula: Node, what: str) -> None:
    """Of two trees from the engine, one of which has been checked."""
    if unknowns := claim.posterior.unknowns_in(claim.model.in_own_names(formula)):
        claim = replace(claim, at=dict.fromkeys(unknowns, 0.37))
    found = claim.number(formula)
    terms = [abs(claim.number(number)) for number in decimals(formula)]
    Comparison(what, claim.number(), lambda _: found, max([abs(found), *terms])).settle(_TOLERANCES[0])


def _check_unusual(claim: Claim, disagreement: Disagreement) -> None:
    """Raises `Beyond` if the numbers tried are no case for the symbolic key, and the disagreement if they are."""
    own = Inference(claim.model, claim.trial.values).answer(claim.query)  # raises if the numbers do not fit
    if claim.query.kind in _WITH_UNUSUAL_CASES:
        _check_directly(replace(claim, key=own))
        raise _Unusual(*disagreement.args)
    raise disagreement


class _Unusual(Disagreement):
    """The engine is right when it is given these numbers, so they may be a case that the formula is not for."""


def _parameter(law: Node, name: str) -> Node:
    if not isinstance(law, Dist):
        raise Beyond
    family = FAMILIES[law.family]
    return law.args[family.parameters.index(family.synonyms.get(name, (name,))[0])]


def _check(inference: Inference, query: Query, key: Node, trial: Trial) -> None:
    """A key that is made of others is checked through them. Raises `Disagreement` or `Beyond`."""
    given, plain = inference.conditioned(query)
    claim = Claim(plain, key, trial.of(given.model))

    def checked(other: Query) -> Node:
        _check(inference, other, answer := inference.answer(other), trial)
        return answer

    if query.parts:
        answers = {part(place).name: checked(one) for place, one in enumerate(query.parts)}
        _check_equal(claim, substitute(query.subject, answers), tr("the formula"))
    elif query.parameter:
        _check_equal(claim, _parameter(checked(replace(query, parameter="")), query.parameter), query.parameter)
    elif query.kind == "mle" and query.formula:
        names = claim.posterior.unknowns_in(query.formula)
        answers = {name: checked(replace(query, name=name, formula=None)) for name in names}
        _check_equal(claim, substitute(query.formula, answers), tr("the formula at the MLE"))
    elif _is_for_each_component(claim):
        for name, own in zip(claim.model[query.name].components, children(key), strict=True):
            _check(inference, replace(query, name=name), own, trial)
    else:
        try:
            _check_directly(claim)
        except Disagreement as disagreement:
            if not trial.drawn:
                raise
            _check_unusual(claim, disagreement)


def _is_for_each_component(claim: Claim) -> bool:
    query = claim.query
    is_plain = bool(query.name) and query.formula is None and not query.is_about_a_function and query.kind not in EVENTS
    return is_plain and claim.model[query.name].components != (query.name,) and query.name in claim.model.names


def second_opinion(inference: Inference, query: Query) -> Opinion:
    key, passed, unsettled = inference.answer(query), 0, 0
    doubts: list[str] = []
    for trial in trials(inference, query):
        with np.errstate(all="ignore"), suppress(NoValue, NoAnswer, OverflowError):
            try:
                _check(inference, query, key, trial)
                passed += 1
            except _Unusual as doubt:
                doubts.append(doubt.described(trial.description))
            except Disagreement as fault:
                return Opinion(fault.described(trial.description))
            except Beyond:
                unsettled += 1
        if passed == _TRIALS or unsettled == _MAX_UNSETTLED:
            break
    if doubts and not passed:
        return Opinion(doubts[0])
    return Opinion(is_missing=not passed and not decimals(key))
