"""What a short answer puts forward, apart from its labels, its working and what it says in passing."""

from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from grader.expr.limits import Unreadable
from grader.expr.tree import ORDERINGS, Density, Dist, Expectation, Node, contains, op
from grader.marking.asides import Weight, weigh
from grader.marking.described_laws import with_described_joint, with_described_mixture
from grader.marking.key import Key
from grader.marking.reservations import doubt, objection
from grader.marking.stated_curves import is_a_curve, with_range
from grader.marking.stated_laws import explained, with_described_law
from grader.marking.stated_lists import with_lists, with_side_intervals
from grader.marking.stated_odds import other_meanings, with_odds_oriented
from grader.marking.statements import Assertion, as_value, read_statements
from grader.marking.subjects import Topic
from grader.reading.claims import concludes, is_noun, roles_of
from grader.reading.hedges import LIMITS, hedges
from grader.reading.segments import Segment

_EQUATING = frozenset({"", "=", "≈", "~", ":=", "in"})


@dataclass(frozen=True)
class Offer:
    values: list[Node]  # they should all be the key
    others: list[Node] = field(default_factory=list)  # the values that stand in it for something else
    objection: str = ""  # why a person must look before it earns anything
    doubt: str = ""  # why a person must look before it earns nothing
    has_unit: bool = False
    is_approximate: bool = False  # it says so, with `≈` or "about"


def _rank(statement: Assertion, key: Key) -> tuple[bool, ...]:
    """The higher, the likelier that this is the answer itself."""
    claim = statement.claim
    is_of_kind = (statement.is_law, statement.is_list) == (key.kind == "distribution", key.is_list)
    if key.is_curve:
        is_of_kind = is_a_curve(statement, key)
    return (
        is_of_kind,
        not statement.is_bound or (statement.topic == Topic.ASKED and not claim.is_reason),
        statement.topic != Topic.OTHER,
        not statement.is_general,
        not statement.is_bound,
        statement.topic == Topic.ASKED and "since" not in roles_of(claim.lead),
        not claim.is_reason,
        not claim.is_count,
        concludes(claim.before),
        statement.subject.label is None,
    )


def refuse_unless_stated(main: Assertion, key: Key) -> None:
    claim = main.claim
    relations = {claim.opening, *takewhile(lambda relation: relation not in ORDERINGS, claim.relations)}
    equates = relations <= (_EQUATING | {"∝"} if main.is_law or key.is_curve else _EQUATING)
    if main.is_bound or roles_of(claim.lead) & LIMITS or not equates:
        raise Unreadable(claim.start, "hedged")
    if any(contains(value, Density, Expectation) for value in main.values):
        raise Unreadable(claim.start, "other-form")


def choices_among(found: list[Assertion]) -> set[Assertion]:
    """The statements on each side of an "or"."""
    places = (place for place, one in enumerate(found) if place and "or" in roles_of(one.claim.before))
    return {one for place in places for one in found[place - 1 : place + 1]}


def _refuse_range(offered: list[Assertion]) -> None:
    """`0.6 to 0.643` is not 0.643, though 0.6 is a rounding of it."""
    for low, high in pairwise(offered):
        joint = [word.role for word in low.claim.trail + high.claim.before]
        if joint == ["to"]:
            raise Unreadable(high.claim.start, "hedged")


def unhedged(segments: list[Segment], key: Key) -> list[Assertion]:
    """The statements. Raises `Unreadable` if a word may change their meaning."""
    found = read_statements(segments, key)
    if hedge := next(hedges([one.claim for one in found]), None):
        raise Unreadable(hedge.start, "hedged")
    return found


def statements_in(segments: list[Segment], key: Key) -> list[Assertion]:
    """With one in place of the pieces of a value of the key's kind. Raises `Unreadable`."""
    found = unhedged(segments, key)
    if key.is_curve:
        return with_range(found, key)
    if key.family == "MultivariateNormal":
        return with_described_joint(found, key)
    if key.kind == "distribution":
        return with_described_law(with_described_mixture(found, key) if key.family == "Mixture" else found, key)
    if key.is_odds:
        return with_odds_oriented(found, key)
    return with_lists(found, key) if key.is_list else with_side_intervals(found, key)


def _is_bare_value(segment: Segment, key: Key) -> bool:
    """Most answers are one formula and nothing else, and need no sorting out."""
    is_plain = all(token.kind != "NAMED" and token.role != "ratio" for token in segment.tokens)
    is_law = key.kind == "distribution" and isinstance(segment.tree, Dist)
    return is_plain and (is_law or key.kind in ("number", "expression"))


def _behind_bullet(segment: Segment) -> list[Node]:
    """The value of `- 0.6`, should the dash be no sign."""
    first, *rest = segment.tokens
    is_dash = (first.kind, first.text) == ("SIGN", "-") and not first.role
    return [op("neg", segment.tree)] if is_dash and rest[0].spaced else []


def _other_meanings(main: Assertion, key: Key) -> list[Node]:
    return _behind_bullet(main.claim.members[0]) + (other_meanings(main, key) if key.is_odds else [])


def _is_approximate(statement: Assertion) -> bool:
    claim = statement.claim
    return bool({"≈", "~"} & {claim.opening, *claim.relations}) or "about" in roles_of(claim.lead + claim.trail)


def main_of(found: list[Assertion], key: Key) -> Assertion:
    return max(reversed(found), key=lambda one: _rank(one, key))


def offer_in(segments: list[Segment], key: Key) -> Offer:
    """Raises `Unreadable` where the answer commits itself to no value."""
    if len(segments) == 1 and _is_bare_value(segments[0], key):
        return Offer([as_value(segments[0].tree, key)], _behind_bullet(segments[0]))
    return offer_among(statements_in(segments, key), key)


def offer_among(found: list[Assertion], key: Key) -> Offer:
    main = main_of(found, key)
    refuse_unless_stated(main, key)
    values, others = explained(main, [one for one in found if one is not main])
    choices = choices_among(found)
    weights = {one: Weight.OFFERED if one in choices else weigh(one, main, key) for one in others}
    offered = [one for one in found if one is main or weights.get(one) == Weight.OFFERED]
    for one in offered:
        refuse_unless_stated(one, key)
    _refuse_range(offered)
    return Offer(
        [value for one in offered for value in (values if one is main else one.values)],
        [value for one in found for value in one.values] + _other_meanings(main, key),
        objection(main, found, weights, key),
        doubt(main, weights, key),
        has_unit=any(map(is_noun, main.claim.trail[:1])),
        is_approximate=any(map(_is_approximate, offered)),
    )
