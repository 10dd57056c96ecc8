"""A probability for each hypothesis: in a table, a list or a sentence."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from grader.expr.limits import NoValue, Unreadable
from grader.expr.tree import ONE, Dist, Node, children, decimals, joined, minus, op, readings
from grader.marking.asides import are_alike
from grader.marking.compare import compare
from grader.marking.facts import constant
from grader.marking.key import Key
from grader.marking.labels import Labels
from grader.marking.matrices import is_list, multiplied_out
from grader.marking.numbers import DEFAULT, Match
from grader.marking.offer import Offer, refuse_unless_stated, unhedged
from grader.marking.pairing import Entry
from grader.marking.statements import Assertion
from grader.marking.table_entries import Table, table_in
from grader.marking.table_text import TableText, table_text
from grader.reading.answer import Wanted, read_answer
from grader.reading.claims import roles_of
from grader.reading.segments import Segment, read_formula


def _match(value: Node, chance: Node, key: Key) -> Match:
    try:
        return compare(value, chance, key, DEFAULT)
    except NoValue:
        return Match.WRONG


def _best(entry: Entry, chance: Node, key: Key) -> Node:
    """Of a chain such as `0.1/0.3 = 1/3 ≈ 0.33`, the member that does the student most good."""
    options = (option for value in entry.values for option in readings(value))
    return max(options, key=lambda option: (_match(option, chance, key), not decimals(option)))


def _law(table: dict[str, Entry], labels: Labels, key: Key) -> Dist:
    """With the second of two labels implied, if it is left out."""
    assert key.table is not None
    chances = {name: _best(entry, key.table[labels.by_stand_in[name]], key) for name, entry in table.items()}
    if len(labels.labels) == 2:
        chances = dict.fromkeys(labels.by_stand_in, minus(ONE, joined("+", list(chances.values())))) | chances
    pairs = (op(":", label, chances[name]) for name, label in labels.by_stand_in.items() if name in chances)
    return Dist("Discrete", tuple(pairs))


def _reordered(law: Dist, key: Key) -> list[Node]:
    """The values of a list, put in the order that fits the key best. The sheet may list the labels otherwise."""
    assert key.table is not None
    values = sorted((children(pair)[1] for pair in law.args), key=lambda value: constant(value) or 0)
    ranked = sorted(key.table.items(), key=lambda pair: constant(pair[1]) or 0)
    return [Dist("Discrete", tuple(op(":", label, value) for (label, _), value in zip(ranked, values, strict=True)))]


def _left_aside(found: list[Assertion], table: Table, text: TableText, cell_key: Key) -> list[Node]:
    own = [entry.statement for entry in table.entries.values()]
    values = [one.values[-1] for one in found if one not in own]
    for cell in text.other_cells:
        with suppress(Unreadable):
            values.append(read_formula(cell, cell_key.scope))
    return [item for value in values for item in (children(value) if is_list(value) else [value])]


def _holds_the_key(values: list[Node], cell_key: Key, key: Key) -> bool:
    assert key.table is not None
    chances = [chance for chance in key.table.values() if constant(chance) != 0]
    return len(values) >= len(chances) and all(
        any(_match(value, chance, cell_key) > Match.UNDECIDED for value in values) for chance in chances
    )


def _offer(segments: list[Segment], text: TableText, labels: Labels, cell_key: Key, key: Key) -> Offer:
    found = [replace(one, values=list(map(multiplied_out, one.values))) for one in unhedged(segments, cell_key)]
    if any("or" in roles_of(one.claim.before) for one in found):
        raise Unreadable(found[0].claim.start, "hedged")
    table = table_in(found, segments, labels, key)
    for entry in table.entries.values():
        refuse_unless_stated(entry.statement, cell_key)
    agrees = all(are_alike(*pair) for entry in table.entries.values() for pair in pairwise(entry.values))
    objection = "" if agrees and table.is_alone else "several-answers"
    has_bare_label = not table.entries.keys() >= set(labels.among(segment.text for segment in segments))
    is_open = text.is_doubtful or table.is_inferred or has_bare_label
    is_open = is_open or _holds_the_key(_left_aside(found, table, text, cell_key), cell_key, key)
    law = _law(table.entries, labels, key)
    return Offer(
        [law], [] if table.is_labelled else _reordered(law, key), objection, objection or "other-form" * is_open
    )


def table_offers(answer: str, key: Key) -> list[Offer]:
    """One for each reading that gives a table. Raises `Unreadable` if none does."""
    assert key.table is not None
    observed = key.facts.inference.model.observed if key.facts else frozenset()
    labels = Labels(tuple(key.table), key.query.name if key.query else "", observed, key.label_words)
    text = table_text(answer, labels, key)
    chances = joined("+", list(key.table.values()))
    cell_key = Key(chances, names=key.names - key.hypotheses, hypotheses=frozenset(labels.by_stand_in))
    offers, errors = [], []
    try:
        for segments in read_answer(text.sentence.text, cell_key.scope, Wanted("table", bool(cell_key.scope.names))):
            try:
                offers.append(_offer(segments, text, labels, cell_key, key))
            except Unreadable as error:
                errors.append(error)
    except Unreadable as error:
        errors.append(error)
    if not offers:
        raise Unreadable(text.sentence.origin[errors[-1].position], errors[-1].reason)
    return offers
