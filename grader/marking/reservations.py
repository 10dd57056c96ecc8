"""The reasons for a person to look at an answer whose main value was read."""

from fractions import Fraction

from grader.bayes.textbook_names import squared_name
from grader.expr.tree import Density, Dist, Num, Op, Sym, contains, decimals, op
from grader.marking.asides import Weight, are_alike, is_named_rightly
from grader.marking.conventions import adds_up_to_one
from grader.marking.events import Event, event_of
from grader.marking.facts import constant
from grader.marking.key import Key
from grader.marking.misnaming import names_something_else
from grader.marking.numbers import typed_digits
from grader.marking.stated_laws import is_support
from grader.marking.statements import Assertion
from grader.marking.subjects import Topic, said_of
from grader.reading.claims import roles_of
from grader.reading.hedges import bound_words
from grader.reading.pointers import may_point_elsewhere, points_elsewhere

_NEAR_RATIO = Fraction(1, 30)


def _described_event(statement: Assertion) -> Event | None:
    """The event of "the chance that p exceeds 0.5"."""
    claim = statement.claim
    if len(claim.members) == 2:
        return event_of(op(claim.relations[0], *(member.tree for member in claim.members)))
    directions = roles_of(bound_words(claim)) & {"above", "below"}
    return Event("", directions.pop(), statement.values[0]) if len(directions) == 1 else None


def _is_misnamed(main: Assertion, found: list[Assertion], key: Key) -> bool:
    if key.query is None:
        return False  # nobody said what is asked
    if names_something_else(main, found, key):
        return True
    if main.topic == Topic.OTHER:
        return not (key.facts and not main.subject.hypotheses and is_named_rightly(main, key.facts))
    place = found.index(main)
    in_clause = found[place - 1 : place] if not main.claim.opens_clause else []
    in_clause += [one for one in found[place + 1 : place + 2] if not one.claim.opens_clause]
    events = (_described_event(one) for one in in_clause if one.is_bound)
    return any(event and key.event and event.differs_from(key.event) for event in events)


def _is_law_of_a_formula(main: Assertion, key: Key) -> bool:
    """As `sqrt(v) ~ ...` is, where the distribution of `v` is asked for. `σ²` may be the student's name for `v`."""
    about = said_of(main.subject.label)
    if not main.is_law or key.query is None or key.query.formula or not isinstance(about, Op):
        return False
    is_a_name = squared_name(about) and not (key.is_curve and about != key.axis.variable)
    return about.name in ("+", "/", "^", "log", "exp", "sqrt") and not is_a_name and not contains(about, Density)


def _may_be_of_precision(main: Assertion, key: Key) -> bool:
    """A Gamma for a letter of the student's own, where a variance's distribution is asked for."""
    about, value = said_of(main.subject.label), main.values[-1]
    is_own_letter = isinstance(about, Sym) and key.query is not None and about.name != key.query.name
    return is_own_letter and key.family == "InverseGamma" and isinstance(value, Dist) and value.family == "Gamma"


def _is_ratio(main: Assertion) -> bool:
    return any(token.role == "ratio" for token in main.claim.members[-1].tokens)


def _is_a_share_for_odds(main: Assertion, key: Key) -> bool:
    """Odds of "1 in 10" may be 1:10 or 1:9."""
    return key.asked == "odds" and main.claim.members[-1].tokens[0].role == "count"


def _may_be_a_fair_ratio(main: Assertion, key: Key) -> bool:
    """Where odds are asked for, only one in whole numbers that is near them, as `3:2` is to 1.53."""
    if not (_is_ratio(main) and key.is_odds):
        return _is_ratio(main)
    value = main.values[-1]
    ours = None if decimals(value) else constant(value)
    return ours is not None and key.value is not None and abs(ours - key.value) < _NEAR_RATIO * key.value


def _is_left_unnormalised(main: Assertion, key: Key) -> bool:
    """Whether it is only said to be proportional to what was asked for."""
    claim = main.claim
    is_proportional = "∝" in (claim.opening, *claim.relations[-1:]) or "up to" in roles_of(claim.lead + claim.trail)
    value = main.values[-1]
    if key.kind == "distribution" and isinstance(value, Dist) and value.family == key.family == "Mixture":
        return is_proportional or not adds_up_to_one(value)
    return is_proportional and key.kind == "density"


def _is_rough(statement: Assertion) -> bool:
    """One digit, with nothing to say that it is a rounding: the 0.6 of "0.591 or 0.6" may be another answer."""
    value, claim = statement.values[-1], statement.claim
    is_rounded = bool(claim.relations) or claim.opening == "≈" or "about" in roles_of(claim.lead + claim.trail)
    return isinstance(value, Num) and typed_digits(value.decimal) == 1 and not is_rounded


def objection(main: Assertion, found: list[Assertion], weights: dict[Assertion, Weight], key: Key) -> str:
    """Why the main statement may not earn marks even if its value is right; empty if it may."""
    if _is_misnamed(main, found, key) or _is_law_of_a_formula(main, key) or Weight.FALSE in weights.values():
        return "other-quantity"
    if key.kind != "number" and not all(is_support(one, main.values[-1]) for one in weights if one.is_inequality):
        return "hedged"
    offered = [main, *(one for one, weight in weights.items() if weight == Weight.OFFERED)]
    if any(map(_is_rough, offered)) and len({constant(one.values[-1]) for one in offered}) > 1:
        return "several-answers"
    is_open = (key.probability and _is_ratio(main)) or _is_a_share_for_odds(main, key) or points_elsewhere(main.claim)
    return "other-form" if is_open else ""


def _is_unsettled(statement: Assertion, weight: Weight, main: Assertion) -> bool:
    """Whether it is mathematics that was neither read as the main value nor set apart from it."""
    if weight == Weight.OFFERED:
        return not are_alike(statement.values[-1], main.values[-1])
    if statement.claim.is_reason or statement.topic == Topic.OTHER:
        return False
    return weight != Weight.HARMLESS or statement.claim.is_count or statement.is_general


def doubt(main: Assertion, weights: dict[Assertion, Weight], key: Key) -> str:
    """Why the main statement may not be given a zero even if its value is wrong; empty if it may."""
    if any(_is_unsettled(one, weight, main) for one, weight in weights.items()):
        return "several-answers"
    if (main.topic == Topic.OTHER and weights) or _is_law_of_a_formula(main, key) or _may_be_of_precision(main, key):
        return "other-quantity"
    is_reference = may_point_elsewhere(main.claim, is_named=bool(main.subject.names or main.subject.stage))
    is_open = is_reference or _may_be_a_fair_ratio(main, key) or _is_left_unnormalised(main, key)
    return "other-form" if is_open or _is_a_share_for_odds(main, key) else ""
