"""The shape of a tree: its factors, its terms, and the same formula without the arithmetic left in it."""

from collections.abc import Sequence

from grader.expr.arithmetic import is_exact
from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue
from grader.expr.tree import ONE, ZERO, Node, Num, Op, joined, number, op, walk

_ARITHMETIC = ("+", "*", "/", "^", "neg")


def factors(node: Node, *, up: bool = True) -> list[tuple[Node, bool]]:
    """Each factor of a product or quotient, with whether it stands above the line."""
    match node:
        case Op("*", parts):
            return [found for part in parts for found in factors(part, up=up)]
        case Op("/", (top, bottom)):
            return factors(top, up=up) + factors(bottom, up=not up)
    return [(node, up)]


def product_of(parts: Sequence[tuple[Node, bool]]) -> Node:
    """The reverse of `factors`."""
    above, below = (joined("*", [part for part, is_up in parts if is_up == side]) for side in (True, False))
    return above if below == ONE else op("/", above, below)


def _is_number(node: Node) -> bool:
    return all(isinstance(below, Num) or (isinstance(below, Op) and below.name in _ARITHMETIC) for below in walk(node))


def _negated(node: Node) -> Node:
    if node == ZERO:
        return node
    return node.args[0] if isinstance(node, Op) and node.name == "neg" else op("neg", node)


def folded(node: Node) -> Node:
    """Work out whole-number arithmetic, and drop each `* 1`, `+ 0` and `^1`."""
    if not isinstance(node, Op):
        return node
    args = [folded(arg) for arg in node.args]
    node = Op(node.name, tuple(args))
    if _is_number(node):
        try:
            if is_exact(value := evaluate(node, {})):
                return number(value)
        except NoValue:
            pass
    match node:
        case Op("+", _):
            terms = [term for arg in args for term in (arg.args if isinstance(arg, Op) and arg.name == "+" else [arg])]
            numbers = [term for term in terms if _is_number(term)]
            total = [folded(Op("+", tuple(numbers)))] if 1 < len(numbers) < len(terms) else numbers
            ordered = terms if total == numbers else [*(term for term in terms if term not in numbers), *total]
            return joined("+", [term for term in ordered if term != ZERO])
        case Op("*", _):
            return ZERO if ZERO in args else joined("*", [arg for arg in args if arg != ONE])
        case Op("neg", (operand,)):
            return _negated(operand)
        case Op("/", (top, Op("/", (Num() as above, Num() as below)))):
            return (
                folded(op("/", op("*", below, top), above))
                if not _is_negated(top)
                else _negated(folded(op("/", _negated(top), args[1])))
            )
        case Op("/" | "^", (first, second)) if second == ONE:
            return first
        case Op("^", (_, exponent)) | Op("exp", (exponent,)) if exponent == ZERO:
            return ONE
    return node


def _is_negated(node: Node) -> bool:
    return isinstance(node, Op) and node.name == "neg"
