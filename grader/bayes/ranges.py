"""Where a formula in one unknown is positive."""

from collections.abc import Iterable
from functools import lru_cache

import sympy

from grader.bayes.family import Family, formula
from grader.bayes.law import linear_bound
from grader.bayes.symbolic import Expr, to_sympy
from grader.expr.tree import Op

Range = tuple[Expr, Expr]
LINE = (-sympy.oo, sympy.oo)


def overlap(*ranges: Range) -> Range:
    lows = {low for low, _ in ranges} - {-sympy.oo} or {-sympy.oo}
    highs = {high for _, high in ranges} - {sympy.oo} or {sympy.oo}
    return lows.pop() if len(lows) == 1 else sympy.Max(*lows), highs.pop() if len(highs) == 1 else sympy.Min(*highs)


def where_positive(differences: Iterable[Expr], unknown: Expr) -> Range:
    """Only the differences that are linear in the unknown count."""
    bounds = [linear_bound(difference, unknown) for difference in differences]
    return overlap(LINE, *((bound, sympy.oo) if rises else (-sympy.oo, bound) for bound, rises in filter(None, bounds)))


def margins_of(family: Family, conditions: Iterable[str], args: tuple[Expr, ...]) -> list[Expr]:
    """What must not be negative for a family's inequalities to hold at these arguments."""
    values = dict(zip(map(sympy.Symbol, family.parameters), args, strict=True))
    return [
        ((to_sympy(rule.args[0]) - to_sympy(rule.args[1])) * (1 if ">" in rule.name else -1)).xreplace(values)
        for rule in (formula(text) for text in conditions if text)
        if isinstance(rule, Op)
    ]


@lru_cache(maxsize=4096)
def goes_negative(margin: Expr, unknown: Expr, support: Range, *, whole: bool = False) -> bool:
    """Whether it is known to, somewhere in the range. A margin with other symbols in it is taken not to."""
    if margin.free_symbols != {unknown}:
        return False
    if not whole and (linear := linear_bound(margin, unknown)):
        bound, rises = linear
        return bool((support[0] - bound if rises else bound - support[1]).is_extended_negative)
    from grader.bayes.scanning import dips_below_zero  # NumPy is slow to load, and most models do without

    return dips_below_zero(margin, unknown, support, whole=whole)


def is_not_real(expr: Expr, unknown: Expr, support: Range, *, whole: bool = False) -> bool:
    """Whether it takes a root or a logarithm of a negative number, somewhere in the range."""
    roots = (power.base for power in expr.atoms(sympy.Pow) if not power.exp.is_Integer and not whole)
    logs = (log.args[0] for log in expr.atoms(sympy.log))
    return any(goes_negative(inner, unknown, support, whole=whole) for inner in (*roots, *logs))
