"""A frozen key as an instructor reads it."""

from grader.errors import GraderError
from grader.expr.printer import to_text
from grader.expr.tree import Dist, is_op
from grader.bank.problem import Part
from grader.marking.key_text import read_frozen_key
from grader.render.decimals import with_decimal

_MOST_PLAIN = 9  # characters of an exact key that can be judged at a glance, such as 2367/970


def key_text(part: Part, key: str) -> str:
    """With its decimal, if it is not one. It is still an answer that earns full marks."""
    if part.is_proof or not (part.ask or part.key):
        return key
    try:
        tree = read_frozen_key(key)
    except GraderError:
        return key
    near = with_decimal(tree, 5)
    return f"{key} {near.name} {to_text(near.args[1])}" if is_op(near, "=", "≈") and near.args[0] == tree else key
