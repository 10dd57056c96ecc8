"""An event as conditions on formulas, and the places at which such a condition may change."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from operator import eq, ge, gt, ne
from typing import Any

import sympy

from grader.bayes.symbolic import Expr, NoAnswer, to_sympy
from grader.expr.tree import Node, Op, children, is_op, op
from grader.language import tr

_TESTS = {">": gt, ">=": ge, "=": eq, "!=": ne}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}


@dataclass(frozen=True)
class Condition:
    """`margin relation 0`, where the relation is >, >=, = or !=."""

    margin: Expr
    relation: str = ">"

    def at(self, values: Any) -> "Condition":
        return Condition(self.margin.xreplace(values), self.relation)

    def holds_for(self, margin: Any) -> Any:
        """For a value of the margin, or an array of them."""
        return _TESTS[self.relation](margin, 0)

    @property
    def is_met(self) -> bool:
        """Once no unknown is left in it. Two labels are equal only if they are the same."""
        if not self.margin.is_number and ">" in self.relation:
            raise NoAnswer(
                tr("this event compares labels or symbols, which have no order. Use = or !=, or give numbers.")
            )
        return bool(self.holds_for(self.margin))


Event = tuple[Condition, ...]  # all of them hold


def links_of(event: Node) -> list[Op]:
    return [link for link in (children(event) if is_op(event, "and") else [event]) if isinstance(link, Op)]


def event_from(event: Node) -> Event:
    found = []
    for link in links_of(event):
        left, right = map(to_sympy, link.args)
        found.append(Condition(right - left if "<" in link.name else left - right, link.name.replace("<", ">")))
    return tuple(found)


def both(*events: Node) -> Node:
    links = [link for event in events for link in links_of(event)]
    return links[0] if len(links) == 1 else op("and", *links)


def ways_to_fail(event: Node) -> list[Node]:
    """Events that exclude each other, and together are its opposite."""
    links = links_of(event)
    return [both(*links[:place], Op(_OPPOSITES[link.name], link.args)) for place, link in enumerate(links)]


def _branches(margin: Expr, unknown: Expr) -> Iterator[Expr]:
    """The formula with each way that an absolute value, a maximum or a minimum may turn out."""
    choice = next((one for one in margin.atoms(sympy.Abs, sympy.Max, sympy.Min) if one.has(unknown)), None)
    if choice is None:
        yield margin
        return
    for option in (choice.args[0], -choice.args[0]) if isinstance(choice, sympy.Abs) else choice.args:
        yield from _branches(margin.xreplace({choice: option}), unknown)


@lru_cache(maxsize=1024)
def switches(margin: Expr, unknown: Expr) -> tuple[Expr, ...]:
    """Formulas among whose zeros are all the places where the margin changes its sign."""
    parts = (part for branch in _branches(margin, unknown) for part in sympy.together(branch).as_numer_denom())
    return tuple(sorted({part for part in parts if part.has(unknown)}, key=str))
