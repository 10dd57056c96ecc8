"""A worked step, and the forms in which one writes a density or a number."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce

import sympy

from grader.bayes.factors import density_of
from grader.bayes.family import formula
from grader.bayes.kernel import Kernel
from grader.bayes.member import FamilyMember, recognise
from grader.bayes.symbolic import Expr, as_fraction, tidy, to_tree
from grader.bayes.usual_forms import result_tree
from grader.expr.printer import to_text
from grader.expr.shapes import factors, folded
from grader.expr.tree import Indicator, Node, joined, op, substitute, symbols

_MOST_CHARACTERS = 30


@dataclass(frozen=True)
class WorkedStep:
    """`stage` says what was done; the line is `left relation right`, continuing the last line if `left` is None.

    With no relation either, it is `right` alone.
    """

    stage: str
    left: Node | None = None
    relation: str = "="
    right: Node | None = None
    terms: Mapping[str, Node] = field(default_factory=dict, hash=False)  # the formulas in the stage's sentence


def chain(*forms: Node | None) -> Node:
    """`a = b = c`, leaving out any form that is missing or only repeats an earlier one."""
    distinct = {to_text(form): form for form in forms if form is not None}
    return reduce(lambda left, right: op("=", left, right), distinct.values())


def written(text: str, **values: Node) -> Node:
    """A formula with these trees put in, and nothing worked out."""
    return substitute(formula(text), values)


def varying_part(density: Node, names: set[str]) -> Node:
    """A density as its family states it, without its range and the factors that are free of the parameter."""
    kept = [(part, up) for part, up in factors(density) if symbols(part) & names and not isinstance(part, Indicator)]
    top, bottom = ([part for part, up in kept if up == side] for side in (True, False))
    return folded(op("/", joined("*", top), joined("*", bottom)))


def kernel_of(law: FamilyMember) -> Node:
    return varying_part(density_of(law.tree(), (to_tree(law.unknown),)), {str(law.unknown)})


def is_negative(coefficient: Expr) -> bool:
    return all(term.could_extract_minus_sign() for term in sympy.Add.make_args(sympy.fraction(coefficient)[0]))


def collected(kernel: Kernel) -> Node:
    """Powers first, then one exponential."""
    powers, terms = [], []
    for statistic in sorted(kernel, key=lambda s: (not s.is_Pow, s.count_ops(), str(s))):
        coefficient = tidy(kernel[statistic])
        if isinstance(statistic, sympy.log):
            powers.append(op("^", to_tree(statistic.args[0]), as_fraction(coefficient)))
        else:
            negative = is_negative(coefficient)
            top, bottom = sympy.fraction(statistic)
            size = as_fraction(tidy(-coefficient) if negative else coefficient)
            term = op("/", op("*", size, to_tree(top)), to_tree(bottom))
            terms.append(op("neg", term) if negative else term)
    return folded(joined("*", powers + [op("exp", joined("+", terms))] * bool(terms)))


def squared(kernel: Kernel, unknowns: tuple[Expr, ...]) -> Node | None:
    """A quadratic exponent, with its square completed."""
    law = recognise(kernel, unknowns, (-sympy.oo, sympy.oo))
    return kernel_of(law) if law else None


def short(value: Expr) -> Node:
    """0.0099 reads better than 99/10000."""
    ends = value.is_Rational and 10**8 % value.q == 0 and value.q != 1
    return to_tree(sympy.Float(value, 20)) if ends else result_tree(value)


def plain(value: Expr) -> Node:
    """As a tutor would write it: 66.4 and 0.0625, but 1/3 and 5/128. A long closed form becomes a decimal."""
    ends_soon = value.is_Rational and 10**6 % value.q == 0
    tree = short(value) if ends_soon else result_tree(value)
    is_unwieldy = value.is_number and not value.is_Rational and len(to_text(tree)) > _MOST_CHARACTERS
    return to_tree(value.evalf(20)) if is_unwieldy else tree
