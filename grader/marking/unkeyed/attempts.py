"""A short answer, taken through the marker's own steps with one stand-in key, up to where it would be compared."""

from dataclasses import dataclass

from grader.bayes.textbook_names import PI, own_names
from grader.expr.limits import Unreadable
from grader.expr.tree import LISTS, Integral, Node, contains, is_op
from grader.marking.key import Key
from grader.marking.offer import (
    Offer,
    choices_among,
    main_of,
    offer_among,
    refuse_unless_stated,
    statements_in,
    unhedged,
)
from grader.marking.offers import wanted_for, with_pi_named
from grader.marking.stated_curves import in_the_keys_letter
from grader.marking.stated_laws import explained
from grader.marking.statements import Assertion
from grader.marking.subjects import Topic
from grader.marking.unkeyed.arithmetic import differ, is_arithmetic
from grader.reading.answer import read_answer
from grader.reading.segments import Segment

Chain = tuple[Node, ...]  # values that are said to be equal


@dataclass(frozen=True)
class Attempt:
    chains: tuple[Chain, ...] = ()  # all that it states, in order
    chain: Chain = ()  # the main one
    start: int = 0  # of that
    names: frozenset[str] = frozenset()  # that its words give to that, such as "mean"
    has_rivals: bool = False  # other values that may be meant as the answer
    choice: int | None = None  # the place of an "or" between values
    is_gathered: bool = False  # its list is put together from single values
    is_a_ratio: bool = False  # it is written as `3:2` is
    objection: str = ""
    refusal: Unreadable | None = None

    @property
    def value(self) -> Node | None:
        return self.chain[-1] if self.chain else None

    @property
    def is_settled(self) -> bool:
        return self.refusal is None and not self.has_rivals


def _is_worth_showing(statement: Assertion, main: Assertion) -> bool:
    """As against a count in a sentence, a general formula, or the limit of an event."""
    is_in_passing = statement.claim.is_count and not main.claim.is_count
    return statement is main or not (statement.is_general or statement.is_bound or is_in_passing)


def _is_a_rival(statement: Assertion, main: Assertion) -> bool:
    is_of_its_kind = (statement.is_law, statement.is_list) == (main.is_law, main.is_list)
    return is_of_its_kind and statement.topic != Topic.OTHER and statement.subject.label is None


def _would_check_working(found: list[Assertion]) -> bool:
    """Whether the marker's next steps would test one formula against another, or work out an integral."""
    unworked = [one for one in found if not all(map(is_arithmetic, one.values)) and not one.is_general]
    is_a_law_explained = any(one.is_law for one in unworked) and not all(one.is_law for one in unworked)
    has_a_chain = any(len(one.values) > 1 and not one.is_bound for one in unworked)
    return has_a_chain or is_a_law_explained or any(contains(value, Integral) for one in found for value in one.values)


def _attempt(segments: list[Segment], key: Key) -> Attempt:
    found = unhedged(segments, key)
    may_compare = not _would_check_working(found)
    found = statements_in(segments, key) if may_compare else found
    main = main_of(found, key)
    refuse_unless_stated(main, key)
    values, others, offer = main.values, [one for one in found if one is not main], Offer([])
    if may_compare:
        values, others = explained(main, others)
        offer = offer_among(found, key)
    shown = [one for one in found if (one is main or one in others) and _is_worth_showing(one, main)]
    choices = choices_among(found)
    rivals = [one.values[-1] for one in shown if one is not main and (one in choices or _is_a_rival(one, main))]
    rivals += [value for value in offer.values if value not in values and is_arithmetic(value)]
    trees = [segment.tree for segment in segments if segment.kind == "MATHS"]
    return Attempt(
        tuple(dict.fromkeys(tuple(values if one is main else one.values) for one in shown)),
        tuple(values),
        main.claim.start,
        main.subject.names,
        differ([values[-1], *rivals]),
        next((word.start for one in found if one in choices for word in one.claim.before if word.role == "or"), None),
        main.is_list and len(trees) > 1 and not any(is_op(tree, "±", *LISTS) for tree in trees),
        any(token.role == "ratio" for token in main.claim.members[-1].tokens),
        offer.objection,
    )


def _as_marked(segments: list[Segment], key: Key, *, pi_is_a_letter: bool) -> list[Segment]:
    if pi_is_a_letter:
        segments = [one.with_tree(own_names(one.tree, {PI})) if one.kind == "MATHS" else one for one in segments]
    segments = with_pi_named(segments, key)
    return next(in_the_keys_letter(segments, key)) if key.is_curve else segments


def attempts_with(text: str, key: Key, *, pi_is_a_letter: bool) -> list[Attempt]:
    """One for each reading of the text, the likeliest first. There is always one."""
    try:
        readings = read_answer(text, key.scope, wanted_for(key))
    except Unreadable as error:
        return [Attempt(refusal=error)]
    found = []
    for segments in readings:
        try:
            found.append(_attempt(_as_marked(segments, key, pi_is_a_letter=pi_is_a_letter), key))
        except Unreadable as error:
            found.append(Attempt(refusal=error))
    return found
