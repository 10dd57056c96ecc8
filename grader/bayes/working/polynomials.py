"""Polynomials in the unknowns, and the exponentials and powers that hold them, as a tutor writes them."""

from collections.abc import Sequence
from functools import partial

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.symbolic import Expr, as_fraction, tidy, to_tree
from grader.bayes.working.rules import times
from grader.bayes.writing import is_negative, plain
from grader.expr.shapes import folded
from grader.expr.tree import ONE, Node, Sym, children, is_op, joined, op

CONSTANT = Sym("const")
_MOST_ABOVE_THE_LINE = 2  # terms of a sum, since a fraction cannot be broken on a phone


def added(terms: Sequence[tuple[Expr, Node]]) -> Node:
    """Formulas with their coefficients. One whose coefficient is 0 is left out, and 1 stands for a plain number."""
    shown = []
    for size, term in (pair for pair in terms if pair[0] != 0):
        parts = (plain(-size if is_negative(size) else size), *(children(term) if is_op(term, "*") else (term,)))
        product = joined("*", [part for part in parts if part != ONE])
        shown.append(op("neg", product) if is_negative(size) else product)
    return joined("+", shown)


def usual_place(monomial: Expr, unknowns: Sequence[Expr]) -> tuple[object, ...]:
    """Squares, then products, then the unknowns alone, and then what has none."""
    absent = [not monomial.has(name) for name in unknowns]
    return all(absent), monomial.is_Symbol, monomial.is_Mul, absent


def polynomial(value: Expr, unknowns: tuple[Expr, ...], *, with_constant: bool) -> Node:
    terms, constant = kernels.collected(value, unknowns)
    last = (tidy(constant), ONE) if with_constant else (sympy.S(int(constant != 0)), CONSTANT)
    return added(
        [
            *((tidy(terms[one]), to_tree(one)) for one in sorted(terms, key=partial(usual_place, unknowns=unknowns))),
            last,
        ]
    )


def falling(squares: Node, variance: Expr) -> Node:
    """exp(-squares/(2*variance)), in which a precision stands above the line."""
    top, bottom = sympy.fraction(1 / (2 * variance))
    if variance.is_number:
        top, bottom = sympy.S.One, 2 * variance
    if is_op(squares, "+") and len(children(squares)) > _MOST_ABOVE_THE_LINE and bottom != 1:
        return op("exp", op("neg", op("*", op("/", plain(top), plain(bottom)), squares)))
    above = times(plain(top), squares)
    return op("exp", op("neg", above if bottom == 1 else op("/", above, plain(bottom))))


def power(base: Expr, exponent: Expr) -> Node:
    root, own = base.as_base_exp()
    return folded(op("^", to_tree(root), as_fraction(tidy(own * exponent))))
