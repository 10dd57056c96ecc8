"""What may be worked out for a student: only what a pocket calculator does.

The marker credits such a formula as it stands, so its decimal earns nothing more, and it shows up a missing bracket.
An integral, a density's value or a step of algebra may be the very exercise. Even to say whether two such things are
equal would give that away, a guess at a time.
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations

from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue, TooLarge
from grader.expr.tree import Dist, Node, Num, Op, Sym, children, walk
from grader.marking.asides import are_alike
from grader.marking.facts import constant
from grader.marking.unkeyed.remarks import About

_MOST_COMPARED = 8  # values, each with each
_KEYS = frozenset({"+", "neg", "*", "/", "^", "sqrt", "exp", "log", "abs", "factorial", "binomial"})


def _is_on_a_calculator(node: Node) -> bool:
    return isinstance(node, Num) or node in (Sym("e"), Sym("pi")) or (isinstance(node, Op) and node.name in _KEYS)


def calculated(tree: Node) -> Fraction | None:
    return constant(tree) if all(map(_is_on_a_calculator, walk(tree))) else None


def fault_in(tree: Node) -> About | None:
    """Why arithmetic has no value, as `1/0` and `9^9^9` have none."""
    try:
        if all(map(_is_on_a_calculator, walk(tree))):
            evaluate(tree, {})
    except NoValue as error:
        return About.TOO_LARGE if isinstance(error, TooLarge) else About.UNDEFINED
    return None


def is_arithmetic(tree: Node) -> bool:
    """Whether a calculator gives it, or each number in it if it is a list or a distribution."""
    match tree:
        case Op("=" | ":", (Sym(), value)):
            return is_arithmetic(value)
        case Dist(_, parts, None) | Op("[]" | "()" | ":" | "±" | "either", parts):
            return all(map(is_arithmetic, parts))
    return _is_on_a_calculator(tree) and all(map(is_arithmetic, children(tree)))


def differ(values: Iterable[Node]) -> bool:
    """Arithmetic, by more than rounding. Anything else, in how it is written."""
    pairs = combinations(list(dict.fromkeys(values))[:_MOST_COMPARED], 2)
    return not all(all(map(is_arithmetic, pair)) and are_alike(*pair) for pair in pairs)
