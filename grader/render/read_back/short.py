"""A short answer: what it was read as, in each way that it may be, and then any remarks."""

from collections.abc import Iterator

from markupsafe import Markup

from grader.expr.limits import MAX_ANSWER_LENGTH
from grader.expr.tree import Dist, Node, children, contains, op, readings, uses
from grader.language import to_translate
from grader.marking.unkeyed.asked import Asked
from grader.marking.unkeyed.remarks import open_to_choice
from grader.marking.unkeyed.short import Reading, Understood
from grader.render.read_back.remarks import either_way, line, remarked
from grader.render.read_back.values import said, worded

_MOST_WHOLE = 4  # readings that are each shown in full; beyond that, the pieces that differ are
_MOST_VALUES = 8


def _tree(reading: Reading) -> Node:
    return op("[]", *(op("[]", *chain) for chain in reading))


def _spelt_out(found: list[Reading]) -> list[Reading]:
    """With the readings that each tree holds, if they are few."""
    every = [tuple(map(children, children(tree))) for reading in found for tree in readings(_tree(reading))]
    return every if len(every) <= _MOST_WHOLE else found


def _values(reading: Reading, text: str, asked: Asked) -> Markup:
    shown = [said(chain, asked.labels, text) for chain in reading[:_MOST_VALUES]]
    return Markup("; ").join([*shown, *["…"] * (len(reading) > _MOST_VALUES)])


def _advice(found: list[Reading], asked: Asked) -> str:
    trees = list(map(_tree, found))
    if asked.form == "odds" and len(trees) > 1:
        return to_translate("This can be read in more than one way. Give one number or a:b, in the question's order.")
    if any(contains(tree, Dist) for tree in trees) and not any(uses(tree, "B", "exp") for tree in trees):
        return to_translate(
            "This can be read in more than one way. Name each parameter, and use brackets, to make it plain."
        )
    if len(trees) > 1:
        return to_translate(
            "This can be read in more than one way. To make it plain, write names in full, decimals with a point, "
            "and an interval as [a, b]."
        )
    return to_translate("This can be read in more than one way. Brackets make it plain.")


def lines_of(understood: Understood, text: str, asked: Asked) -> Iterator[Markup]:
    found = _spelt_out(understood.readings)
    shown = list(dict.fromkeys(_values(reading, text, asked) for reading in found))
    for place, values in enumerate(shown):
        lead = to_translate("or as") if place else to_translate("Read as")
        yield line("reading", Markup("<small>{}</small> {}").format(worded(lead), values))
    if len(shown) > 1:
        yield line("aside", worded(_advice(understood.readings, asked)))
    for reading in found[:1]:
        yield from dict.fromkeys(map(either_way, open_to_choice(_tree(reading))[:_MOST_VALUES]))
    for remark in understood.remarks:
        yield remarked(remark, text, MAX_ANSWER_LENGTH)
