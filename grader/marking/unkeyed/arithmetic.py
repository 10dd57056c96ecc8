"""What may be worked out for a student: only what a pocket calculator does.

The marker credits such a formula as it stands, so its decimal earns nothing more, and it shows up a missing bracket.
To find an integral, a sum or a density's value may be the very exercise.
"""

from fractions import Fraction

from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue, TooLarge
from grader.expr.tree import Dist, Node, Num, Op, Reduction, Sym, symbols, walk
from grader.marking.facts import constant
from grader.marking.unkeyed.remarks import About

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


def must_stay_unworked(tree: Node) -> bool:
    """Even to say whether it equals a number would give its value away, a guess at a time."""
    parts = (part for part in walk(tree) if isinstance(part, Reduction) or (isinstance(part, Dist) and part.at))
    return any(not symbols(part) for part in parts)
