"""From typed text to what it puts forward, in each way that it can be read for this kind of key."""

from contextlib import suppress

from grader.bayes.textbook_names import PI, own_names
from grader.expr.limits import MAX_ANSWER_LENGTH, Unreadable
from grader.expr.tree import Dist, Sym, walk
from grader.marking.key import Key
from grader.marking.offer import Offer, offer_in
from grader.marking.stated_curves import in_the_keys_letter
from grader.marking.stated_tables import table_offers
from grader.reading.answer import Wanted, read_answer
from grader.reading.segments import Segment


def wanted_for(key: Key) -> Wanted:
    return Wanted(key.kind, bool(key.scope.names), "odds" if key.is_odds else key.family or key.asked)


def with_pi_named(segments: list[Segment], key: Key) -> list[Segment]:
    """Books call a proportion π. Alone beside other values it is that, unless the key holds the number."""
    formulas = [segment for segment in segments if segment.kind == "MATHS"]
    is_declared = key.facts is not None and PI in key.facts.inference.model.variable_names
    named = [one for one in formulas if one.tree == Sym("pi") or is_declared] if len(formulas) > 1 else []
    if not named or Sym("pi") in walk(key.tree):
        return segments
    return [one.with_tree(own_names(one.tree, {PI})) if one in named else one for one in segments]


def _in_sentences(answer: str, key: Key) -> list[Offer]:
    readings = read_answer(answer, key.scope, wanted_for(key))
    if "π" in answer or "pi" in answer:
        readings = [with_pi_named(segments, key) for segments in readings]
    if key.is_curve or (key.asked == "information" and key.axis.letter in key.symbols):
        readings = [renamed for segments in readings for renamed in in_the_keys_letter(segments, key)]
    offers = [offer_in(readings[0], key)]
    for segments in readings[1:]:
        with suppress(Unreadable):
            offers.append(offer_in(segments, key))
    return offers


def _as_a_table(answer: str, key: Key) -> list[Offer]:
    """A table may have a name of its own, as that of 0 and 1 has in `Bernoulli(0.6)`."""
    if len(answer) > MAX_ANSWER_LENGTH:
        raise Unreadable(MAX_ANSWER_LENGTH, "too-large")
    try:
        return table_offers(answer, key)
    except Unreadable:
        with suppress(Unreadable):
            offers = _in_sentences(answer, key)
            if all(isinstance(value, Dist) for value in offers[0].values):
                return offers
        raise


def offers_in(answer: str, key: Key) -> list[Offer]:
    """That of the likeliest reading, and of each other one that makes an offer. Raises `Unreadable`."""
    if key.table:
        return _as_a_table(answer, key)
    named = [label for label in key.hypotheses if label.casefold() == answer.strip(" .").casefold()]
    return _in_sentences(named[0] if len(named) == 1 else answer, key)
