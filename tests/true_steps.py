"""Checks a worked solution's arithmetic and algebra, by evaluating each side of each `=` and `∝` that has a value."""

from fractions import Fraction
from itertools import pairwise

from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue
from grader.expr.printer import to_text
from grader.expr.tree import (
    Density,
    Derivative,
    Dist,
    Expectation,
    Integral,
    Op,
    Product,
    Sum,
    Sym,
    contains,
    op,
    symbols,
)

PLACES = (Fraction(3, 11), Fraction(5, 13), Fraction(2, 7))


def links(line):
    if not (isinstance(line, Op) and line.name in ("=", "∝", "~", "in", "⇒")):
        return [("", line)]
    first, *rest = links(line.args[1])
    return [*links(line.args[0]), (line.name, first[1]), *rest]


def value_at(form, point):
    if contains(form, Density, Expectation, Dist, Derivative, Sum, Product):
        return None
    try:
        return float(evaluate(form, point))
    except (NoValue, TypeError, OverflowError):
        return None


def holds(left, sign, right, unknowns):
    """None where it cannot be told, as for an equation that defines one of its letters."""
    names = symbols(left) | symbols(right)
    is_a_definition = symbols(left) != symbols(right) and (sign == "=" or not names <= unknowns)
    if is_a_definition or "const" in names or (names and contains(op("=", left, right), Integral)):
        return None
    ratios = []
    for shift in PLACES:
        point = {name: (shift if name in unknowns else 2) + Fraction(k, 17) for k, name in enumerate(sorted(names))}
        sides = [value_at(side, point) for side in (left, right)]
        if None in sides or (names and 0 in sides):
            return None
        ratios.append(sides[0] / sides[1] if sides[1] else 1 + sides[0])
    return all(abs(ratio / (1 if sign == "=" else ratios[0]) - 1) < 1e-5 for ratio in ratios)


def checked_links(steps, unknowns):
    """Each link that could be checked, as text, with whether it holds."""
    last = Sym("nothing")
    for step in (step for step in steps if step.right is not None):
        forms = links(op(step.relation or "~", step.left or last, step.right))
        for (_, left), (sign, right) in pairwise(forms):
            if sign in ("=", "∝") and (is_true := holds(left, sign, right, set(unknowns))) is not None:
                yield f"{to_text(left)} {sign} {to_text(right)}", is_true
        last = forms[-1][1]
