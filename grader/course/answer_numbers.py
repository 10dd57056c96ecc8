"""An answer or a key as the numbers in it, each with the rounding that it may have had."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from grader.bayes.families import FAMILIES
from grader.expr.arithmetic import is_exact, rational
from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue
from grader.expr.printer import to_text
from grader.expr.tree import CONSTANTS, LISTS, Dist, Node, Num, children, decimals, is_op, symbols
from grader.marking.numbers import typed_digits

NUMBER, FORMULA, INTERVAL = "number", "formula", "[](number, number)"
_FINEST_GRAIN = 1e-4  # of a value; no answer is taken to be less likely than this
_FLOAT_ERROR = 1e-9  # of a value; a numeric key has twelve digits
_SIZES = (1e-100, 1e100)  # beyond these, products and squares would leave the range of a float


@dataclass(frozen=True)
class Number:
    value: float
    slack: float  # how far rounding may have moved it
    grain: float  # how far off the next number is that is written like it: 1 for a whole number
    text: str = ""
    is_formula: bool = False

    def is_near(self, value: float) -> bool:
        return abs(self.value - value) <= self.slack


@dataclass(frozen=True)
class Numbers:
    shape: str  # all but the numbers, such as "Beta(number, number)"
    members: tuple[Number, ...]
    names: tuple[str, ...] = ()  # of a distribution's parameters

    @property
    def values(self) -> tuple[float, ...]:
        return tuple(member.value for member in self.members)


def last_place(value: float, digits: int) -> float:
    """One unit of the last of so many significant digits."""
    return 10.0 ** (math.floor(math.log10(abs(value))) - digits + 1) if value else 0.0


def _relative_slack(literal: Num) -> float:
    """Three digits or more may have been cut off. Two were rounded, and one stands for at least three."""
    value, digits = abs(float(literal.value)), typed_digits(literal.decimal)
    slack = last_place(value, digits) if digits > 2 else last_place(value, 2 if digits == 2 else 3) / 2
    return slack / value if value else 0.0


def _number(tree: Node) -> Number:
    """A formula counts as its value at one unremarkable point, which only an exact relation can match."""
    letters = sorted(symbols(tree) - CONSTANTS)
    result = evaluate(tree, {letter: Fraction(3719, 10007 + 1013 * n) for n, letter in enumerate(letters)})
    exact = rational(result)
    value = float(exact)
    if value and not _SIZES[0] < abs(value) < _SIZES[1]:
        raise OverflowError
    literals = [] if letters else list(decimals(tree))
    slack = abs(value) * (sum(map(_relative_slack, literals)) + _FLOAT_ERROR)
    if literals:
        grain = last_place(value, max(2, min(typed_digits(literal.decimal) for literal in literals)))
    else:
        grain = 1 / exact.denominator**2 if is_exact(result) else 0.0
        if exact.denominator == 1:  # 45 may stand for 45.0
            slack = max(slack, min(last_place(value, 3), 1) / 2)
    return Number(value, slack, max(grain, 2 * slack, abs(value) * _FINEST_GRAIN) or 1, to_text(tree), bool(letters))


def _is_compound(tree: Node) -> bool:
    return isinstance(tree, Dist) or is_op(tree, ":", *LISTS)


def _parts(tree: Node) -> tuple[Node, ...]:
    return tree.args if isinstance(tree, Dist) else tuple(children(tree))


def _leaves(tree: Node) -> Iterator[Node]:
    if not _is_compound(tree):
        yield tree
    else:
        for part in _parts(tree):
            yield from _leaves(part)


def _shape(tree: Node) -> str:
    if not _is_compound(tree):
        return FORMULA if symbols(tree) - CONSTANTS else NUMBER
    return f"{tree.family if isinstance(tree, Dist) else '[]'}({', '.join(map(_shape, _parts(tree)))})"


def _table(tree: Dist) -> Numbers:
    """Its probabilities under their labels, in whatever order they were typed."""
    rows = dict(sorted(((to_text(children(row)[0]), children(row)[-1]) for row in tree.args), key=lambda row: row[0]))
    return Numbers(f"table({', '.join(rows)})", tuple(map(_number, rows.values())), tuple(f"P({x})" for x in rows))


def numbers_in(tree: Node) -> Numbers:
    """What has no value is all shape, so that it still equals itself."""
    try:
        if isinstance(tree, Dist) and tree.family == "Discrete" and all(is_op(row, ":") for row in tree.args):
            return _table(tree)
        members = tuple(map(_number, _leaves(tree)))
    except (NoValue, ArithmeticError):
        return Numbers(to_text(tree), ())
    names = tuple(FAMILIES[tree.family].parameters) if isinstance(tree, Dist) and tree.family in FAMILIES else ()
    return Numbers(_shape(tree), members, names if len(names) == len(members) else ())
