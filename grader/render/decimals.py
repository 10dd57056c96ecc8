"""Numbers as a reader wants them: a decimal beside each fraction, and no more digits than are of use."""

from fractions import Fraction
from functools import partial

from grader.expr.arithmetic import is_exact, rational
from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue
from grader.expr.printer import significant
from grader.expr.tree import Dist, Integral, Node, Num, Op, children, contains, decimals, is_op, op, rewrite, uses, walk

_SHOWN_DIGITS = 7  # of a numeric answer by itself
_MOST_DIGITS = 8  # of a decimal in the working; an exact one has no more
_MOST_IN_A_FRACTION = 6


def _decimal(value: Fraction, digits: int) -> Node:
    text = significant(abs(value), digits)
    size = Num(Fraction(text), text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text)
    return op("neg", size) if value < 0 else size


def _length(number: Num) -> int:
    """In significant digits."""
    return len((number.decimal or str(number.value)).partition("e")[0].replace(".", "").strip("0"))


def _shortened(digits: int, node: Node) -> Node | None:
    is_long = isinstance(node, Num) and node.decimal and _length(node) > max(digits, _MOST_DIGITS)
    if not isinstance(node, Num) or not (is_long or "e" in node.decimal):  # 0.000099 reads better than 9.9e-5
        return None
    return _decimal(Fraction(node.value), digits if is_long else _length(node))


def _is_a_numeral(node: Node) -> bool:
    return isinstance(children(node)[0] if is_op(node, "neg") else node, Num)


def _value(node: Node) -> Fraction | None:
    if contains(node, Integral) or uses(node, "B"):  # a later step works it out
        return None
    try:
        return rational(evaluate(node, {}))
    except (NoValue, OverflowError, ValueError):
        return None


def _as_decimals(tree: Node, digits: int) -> tuple[str, Node] | None:
    """With a decimal for a number, or for each in a distribution or a list, and whether that is `=` or `≈`."""
    relations = []

    def as_decimal(node: Node) -> Node | None:
        if isinstance(node, Dist) or is_op(node, "[]", ":"):
            return None
        if _is_a_numeral(node) or (value := _value(node)) is None:
            return node
        is_rational = is_exact(evaluate(node, {}))
        if is_rational and value.denominator == 1:
            return node
        relations.append("=" if is_rational and Fraction(significant(value, digits)) == value else "≈")
        return _decimal(value, digits)

    near = rewrite(tree, as_decimal)
    return ("≈" if "≈" in relations else "=", near) if relations else None


def with_decimal(tree: Node, digits: int = 3) -> Node:
    """An answer by itself: `9/14 ≈ 0.6429`, with one digit more than was asked for, and a long decimal cut short."""
    if decimals(tree):
        return rewrite(tree, partial(_shortened, max(_SHOWN_DIGITS, digits + 1)))
    near = _as_decimals(tree, digits + 1)
    return op(near[0], tree, near[1]) if near else tree


def _without_long_fractions(digits: int, node: Node) -> Node | None:
    is_long = is_op(node, "/") and all(isinstance(side, Num) and not side.decimal for side in children(node))
    is_long = is_long and any(isinstance(side, Num) and _length(side) > _MOST_IN_A_FRACTION for side in walk(node))
    value = _value(node) if is_long else None
    return _shortened(digits, node) if value is None else _decimal(value, digits)


def rounded(tree: Node, digits: int) -> Node:
    """With each number that is too long to read cut short."""
    return rewrite(tree, partial(_without_long_fractions, digits + 2))


def _numerals(tree: Node) -> list[int | Fraction]:
    return [node.value for node in walk(tree) if isinstance(node, Num)]


def _links(line: Node) -> list[tuple[str, Node]]:
    """`a = b ∝ c` as each form with the sign before it."""
    if not (isinstance(line, Op) and line.name in ("=", "≈", "∝", "~", "in", "⇒")):
        return [("", line)]
    left, (first, *rest) = _links(line.args[0]), _links(line.args[1])
    return [*left, (line.name, first[1]), *rest]


def readable(line: Node, digits: int) -> Node:
    """A line of working, ending in decimals, and with `≈` wherever a number was rounded."""
    links = _links(line)
    shown, was_rounded = rounded(links[0][1], digits), False
    for sign, form in links[1:]:
        near = rounded(form, digits)
        is_rounded = _numerals(near) != _numerals(form)
        shown = op("≈" if sign == "=" and (is_rounded or was_rounded) else sign, shown, near)
        was_rounded = is_rounded
    last = links[-1][1]
    if links[-1][0] != "∝" and (ending := _as_decimals(rounded(last, digits), digits + 1)):
        shown = op("≈" if was_rounded else ending[0], shown, ending[1])
    return shown
