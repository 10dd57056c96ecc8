"""Mark a short answer: read it, compare each value that it offers, and name a known mistake."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from grader.bayes.families import FAMILIES
from grader.expr.arithmetic import Undefined, Unknown
from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue, TooLarge, Unreadable
from grader.expr.printer import to_text
from grader.expr.tree import Dist, Node, Num, children, decimals, op, readings, symbols
from grader.marking.certainty import doubt_of_zero, is_in_another_unit, may_be_right
from grader.marking.compare import compare
from grader.marking.conventions import as_table, in_family, standard
from grader.marking.dates import fractions_behind_date
from grader.marking.facts import constant
from grader.marking.faults import fault_of
from grader.marking.intervals import digits_to_part
from grader.marking.key import Key
from grader.marking.lookalikes import Mistakes, lookalike
from grader.marking.numbers import DEFAULT, NEGLIGIBLE, Match, Tolerance
from grader.marking.offer import Offer
from grader.marking.offers import offers_in
from grader.marking.scalars import is_right_rounding
from grader.marking.verdict import BLANK, HALF, Deduction, Verdict, review
from grader.reading.answer import is_blank

_NEAR_MISSES = {Match.TOO_FEW_DIGITS: "too-few-digits", Match.ROUNDED_EARLY: "rounded-early"}
_NOT_UNDERSTOOD = frozenset({"other-form", "unreadable", "hedged"})


@dataclass(frozen=True)
class _Reading:
    """One way to read an answer, compared with one target."""

    match: Match
    offer: Offer
    values: list[Node]
    best: Node
    doubt: str = "undecided"

    @property
    def text(self) -> str:
        shown = (standard(value) or value if isinstance(value, Dist) else value for value in self.values)
        values = {to_text(value): value for value in shown}
        if "several-answers" in (self.doubt, self.offer.doubt):
            return "; ".join(values)
        links = (f" {_sign_between(*pair)} {to_text(pair[1])}" for pair in pairwise(values.values()))
        return "".join([*list(values)[:1], *links])


def _sign_between(first: Node, second: Node) -> str:
    """`3/7 = 0.43` would put a false equation in the student's mouth."""
    is_the_same = constant(first) is not None and constant(first) == constant(second)
    both = op("[]", first, second)
    return "≈" if decimals(both) and not symbols(both) and not is_the_same else "="


def _is_all_but(value: Node, key: Key) -> bool:
    """Whether it is 0 or 1, and the key is a probability that is negligibly far from that."""
    if not isinstance(value, Num) or value.value not in (0, 1) or key.value is None:
        return False
    return 0 <= key.value <= 1 and abs(key.value - value.value) < NEGLIGIBLE


def _match(value: Node, offer: Offer, target: Node, key: Key, tolerance: Tolerance) -> Match:
    """`≈ 0` is right for a negligible probability. A bare 0 may mean that, or that the event is impossible."""
    match = compare(value, target, key, tolerance)
    if match == Match.RIGHT or target is not key.tree or not (tolerance.allows_tables and _is_all_but(value, key)):
        return match
    is_rounded = offer.is_approximate or bool(decimals(value))
    if key.is_chance:
        return Match.RIGHT if is_rounded else max(match, Match.UNDECIDED)
    return max(match, Match.UNDECIDED) if is_rounded and key.query is None else match  # it may be a probability


def _compared(offer: Offer, target: Node, key: Key, tolerance: Tolerance) -> _Reading:
    """In a chain the best member counts, provided that each other one is right or a right rounding."""
    chosen = []
    for value in offer.values:
        options = [(_match(option, offer, target, key, tolerance), option) for option in readings(value)]
        chosen.append(max(options, key=lambda option: option[0]))
    match, best = max(chosen, key=lambda option: option[0])
    trees = [tree for _, tree in chosen]
    for other, tree in chosen:
        if match > Match.WRONG and other not in (match, Match.TOO_FEW_DIGITS) and not _rounds(tree, target, key):
            return _Reading(Match.UNDECIDED, offer, trees, best, "several-answers")
    return _Reading(match, offer, trees, best)


def _rounds(tree: Node, target: Node, key: Key) -> bool:
    return is_right_rounding(tree, target) or compare(tree, target, key, DEFAULT) >= Match.TOO_FEW_DIGITS


def _best(offers: list[Offer], target: Node, key: Key, tolerance: Tolerance) -> _Reading:
    first = _compared(offers[0], target, key, tolerance)
    others = [_compared(offer, target, key, tolerance) for offer in offers[1:] if first.match < Match.RIGHT]
    return max(
        [first, *(other for other in others if other.match > Match.UNDECIDED)], key=lambda reading: reading.match
    )


def _mistake(offers: list[Offer], near: Match, key: Key, tolerance: Tolerance, mistakes: Mistakes) -> str | None:
    """The known mistake that the answer matches. A near miss yields only to a full match, in the digits asked for."""
    known = [(code, value) for code, value in mistakes() if value != key.tree]
    if key.is_a_share and key.kind == "number" and 0 < evaluate(key.tree, {}) < 1:
        known.append(("percent-missing", op("*", Num(100), key.tree)))
    rule = tolerance if near > Match.WRONG and tolerance.size > DEFAULT.size else DEFAULT
    found: dict[Match, str] = {}
    for code, value in known:
        try:
            found.setdefault(_best(offers, value, replace(key, approximate=True), rule).match, code)
        except NoValue:
            continue
    return found.get(Match.RIGHT) or (found.get(Match.TOO_FEW_DIGITS) if near == Match.WRONG else None)


def _digits_wanted(key: Key, tolerance: Tolerance) -> int:
    low, high = map(constant, children(key.tree)) if key.is_interval else (None, None)
    return int(tolerance.size) if low is None or high is None else digits_to_part(low, high, int(tolerance.size))


def _what_is_wrong(value: Node, key: Key, tolerance: Tolerance) -> str | None:
    """Where it is no known mistake."""
    if key.kind == "density" and may_be_right(value, replace(key, curve="kernel"), tolerance):
        return "wrong-constant"
    if not isinstance(value, Dist) or not key.family or value.family == key.family:
        return None
    return None if in_family(standard(value) or value, key.family) else "wrong-family"


def _wrong(reading: _Reading, value: Node | None, key: Key, tolerance: Tolerance) -> Verdict:
    reason = _what_is_wrong(reading.best, key, tolerance)
    fault, details = (reason, {}) if reason else fault_of(value, key, tolerance)
    itemised = (Deduction(fault, Fraction(1), details),)
    return Verdict("incorrect", Fraction(0), reason, reading.text, value=value, itemised=itemised)


def _verdict(offers: list[Offer], key: Key, tolerance: Tolerance, mistakes: Mistakes | None) -> Verdict:
    reading = _best(offers, key.tree, key, tolerance)
    value = standard(reading.best) if isinstance(reading.best, Dist) else reading.best
    if reading.match == Match.UNDECIDED:
        return review(reading.doubt, reading.text)
    if reading.match > Match.WRONG and reading.offer.objection:
        return review(reading.offer.objection)
    if reading.match == Match.WRONG and (doubt := doubt_of_zero(reading.values, reading.best, offers, key, tolerance)):
        return review(doubt, reading.text if len(reading.offer.others) <= len(reading.values) else "")
    code = None
    if reading.match < Match.RIGHT:
        code = _mistake(offers, reading.match, key, tolerance, mistakes or tuple)
    elif mistakes and not _is_all_but(reading.best, key):
        code = lookalike(reading.best, key, tolerance, mistakes)
    if code:
        return Verdict("incorrect", Fraction(0), code, reading.text, value=value, mistaken=True)
    if reading.match == Match.RIGHT:
        return Verdict("correct", Fraction(1), None, reading.text, value=value)
    if reading.match in _NEAR_MISSES:
        digits = {"digits": str(_digits_wanted(key, tolerance))}
        return Verdict("partial", HALF, _NEAR_MISSES[reading.match], reading.text, digits, value=value)
    if is_in_another_unit(reading.best, reading.offer, key):
        return review("other-form")
    return _wrong(reading, value, key, tolerance)


def _marked(answer: str, key: Key, tolerance: Tolerance, mistakes: Mistakes | None) -> Verdict:
    try:
        return _verdict(offers_in(answer, key), key, tolerance, mistakes)
    except Unreadable as error:
        return review(error.reason, position=None if error.reason == "too-large" else error.position)
    except TooLarge:
        return review("too-large")
    except (Unknown, Undefined):
        return review("other-form")


def _other_forms(key: Key) -> Iterator[tuple[Key, bool]]:
    """A named distribution as a table or a formula, and whether that form is as good as the name.

    If it is not, a right answer in it earns its marks, and a wrong one is left to a person.
    """
    if not isinstance(key.tree, Dist) or key.table or key.family == "MultivariateNormal":
        return
    if table := as_table(key.tree):
        yield replace(key, tree=table), False
    if key.family == "Mixture" or key.stage != "posterior":
        yield replace(key, curve="kernel"), True
    elif FAMILIES[key.family].density:
        yield replace(key, curve="density"), key.asked == "density"


def mark_short(answer: str, key: Key, tolerance: Tolerance = DEFAULT, mistakes: Mistakes | None = None) -> Verdict:
    if is_blank(answer):
        return BLANK
    if fractions := fractions_behind_date(answer, key):
        return review("spreadsheet-date", fraction=" | ".join(fractions))
    verdict = _marked(answer, key, tolerance, mistakes)
    for other, is_as_good in _other_forms(key) if verdict.reason in _NOT_UNDERSTOOD else ():
        second = _marked(answer, other, tolerance, mistakes if is_as_good else None)
        if second.score:
            return replace(second, value=key.tree)
        if is_as_good and second.status == "incorrect" and not isinstance(second.value, Dist):
            return second
    return verdict
