"""The small pieces of the model notation: statements, formulas, and a family's arguments."""

import re
from collections.abc import Iterator

from grader.bayes.families import FAMILIES
from grader.bayes.family import Family
from grader.errors import GraderError
from grader.expr.limits import Unreadable
from grader.expr.printer import to_text
from grader.expr.tree import Dist, Node, Op, Sym, rewrite, substitute
from grader.language import tr
from grader.reading.scope import Scope
from grader.reading.segments import read_formula

_LOOK_ALIKES = {"B": "Beta", "exp": "Exponential", "binomial": "Binomial"}
FULL_NAMES = {name.lower(): name for name in FAMILIES} | {"n": "Normal"}


def as_distribution(node: Node) -> Node:
    """`B(9, 5)` and `Exp(2)` are functions, except where a distribution is expected."""
    if isinstance(node, Op) and node.name in _LOOK_ALIKES:
        return Dist(_LOOK_ALIKES[node.name], node.args)
    return node


def read_authored(text: str, calls: frozenset[str] = frozenset()) -> Node:
    """A formula from an author. An error points at the place."""
    families = {spelling: name for spelling, name in FULL_NAMES.items() if spelling not in calls}
    try:
        return read_formula(text, Scope(families=families, authored=True, calls=calls | {"Phi"}))
    except Unreadable as error:
        if error.reason == "too-large":
            raise GraderError(tr("this is too long or too deeply nested to read. Give large data as totals.")) from None
        shown = text[max(0, error.position - 60) : error.position + 20]
        caret = " " * min(error.position, 60) + "^"
        message = tr("cannot read this. Check the brackets and operators.")
        raise GraderError(f"{message}\n  {shown}\n  {caret}") from None


def statements_in(text: str) -> Iterator[str]:
    """Split at each `;` or line break outside brackets."""
    depth = start = 0
    for mark in re.finditer(r"[][(){};\n]", text + "\n"):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if (mark[0] in ";\n" and depth <= 0) or mark.start() == len(text):
            if statement := text[start : mark.start()].strip():
                yield statement
            start = mark.end()


def positional(family: Family, args: tuple[Node, ...]) -> tuple[Node, ...]:
    """Arguments in the family's order and convention, whatever their names. Raises ValueError."""
    found: dict[str, Node] = {}
    unnamed = []
    for arg in args:
        match arg:
            case Op("=" | ":" | "≈", (label, value)):
                name = parameter_name(label)
                parameter, conversion = family.synonyms.get(name, (name, "x"))
                if parameter not in family.parameters or parameter in found:
                    raise ValueError(name)
                found[parameter] = substitute(read_authored(conversion), {"x": value})
            case _:
                unnamed.append(arg)
    found |= zip([name for name in family.parameters if name not in found], unnamed, strict=True)
    return tuple(found[name] for name in family.parameters)


def parameter_name(label: Node) -> str:
    """`alpha'`, `alpha_n` and `alpha_post` all name alpha."""

    def stem(node: Node) -> Node | None:
        plain = isinstance(node, Sym) and node.name != "x_m"
        return Sym(node.name.partition("_")[0].rstrip("'")) if plain and isinstance(node, Sym) else None

    name = to_text(rewrite(label, stem))
    return "variance" if name == "var" else name
