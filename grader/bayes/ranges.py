"""Where a formula in one unknown is positive, and where it is zero."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import sympy

from grader.bayes.arrays import Array, curve
from grader.bayes.family import Family, formula
from grader.bayes.law import linear_bound
from grader.bayes.symbolic import Expr, to_sympy
from grader.expr.tree import Op

Range = tuple[Expr, Expr]
LINE = (-sympy.oo, sympy.oo)
_ROUNDING = 1e-13
_SHARES = np.unique(np.concatenate([np.linspace(0, 1, 2001)[1:-1], np.logspace(-12, -3), 1 - np.logspace(-12, -3)]))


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


def places_in(support: Range, *, whole: bool = False) -> Array:
    """Rising values from one end of a range to the other. An end that is a symbol gives none."""
    if any(end.free_symbols for end in support):
        return np.array([])
    low, high = map(float, support)
    if np.isfinite(low) and np.isfinite(high):
        places = low + (high - low) * _SHARES
    elif np.isfinite(low) or np.isfinite(high):
        odds = _SHARES / (1 - _SHARES)
        places = low + odds if np.isfinite(low) else high - odds[::-1]
    else:
        places = np.tan(np.pi * (_SHARES - 0.5))
    return np.unique(np.clip(np.round(places), np.ceil(low), np.floor(high))) if whole else places


@lru_cache(maxsize=4096)
def goes_negative(margin: Expr, unknown: Expr, support: Range, *, whole: bool = False) -> bool:
    """Whether it is known to, somewhere in the range. A margin with other symbols in it is taken not to."""
    if margin.free_symbols != {unknown}:
        return False
    if not whole and (linear := linear_bound(margin, unknown)):
        bound, rises = linear
        return bool((support[0] - bound if rises else bound - support[1]).is_extended_negative)
    return bool(np.any(curve(margin, unknown)(places_in(support, whole=whole)) < -_ROUNDING))


def is_not_real(expr: Expr, unknown: Expr, support: Range, *, whole: bool = False) -> bool:
    """Whether it takes a root or a logarithm of a negative number, somewhere in the range."""
    roots = (power.base for power in expr.atoms(sympy.Pow) if not power.exp.is_Integer and not whole)
    logs = (log.args[0] for log in expr.atoms(sympy.log))
    return any(goes_negative(inner, unknown, support, whole=whole) for inner in (*roots, *logs))


def breaks(expr: Expr, unknown: Expr, support: Range) -> list[float]:
    """The places inside the range at which a formula may be infinite or have a corner."""
    inners = {power.base for power in expr.atoms(sympy.Pow) if not power.exp.is_positive}
    inners |= {function.args[0] for function in expr.atoms(sympy.log, sympy.Abs)}
    inners |= {sympy.cos(function.args[0]) for function in expr.atoms(sympy.tan)}
    low, high = map(float, support)
    zeros = {zero for inner in inners if inner.has(unknown) for zero in _zeros(inner, unknown, support)}
    return sorted(zero for zero in zeros if low < zero < high)


@lru_cache(maxsize=1024)
def _zeros(expr: Expr, unknown: Expr, support: Range) -> tuple[float, ...]:
    from scipy.optimize import brentq

    polynomial = expr.as_poly(unknown)
    if polynomial is not None and polynomial.domain in (sympy.ZZ, sympy.QQ):
        return tuple(float(root) for root in polynomial.real_roots())
    function, places = curve(expr, unknown), places_in(support)
    values = function(places)
    kept = np.isfinite(values) & (values != 0)
    places, signs = places[kept], np.sign(values[kept])
    crossings = np.flatnonzero(signs[1:] != signs[:-1])
    return tuple(brentq(function, places[n], places[n + 1], xtol=1e-15, disp=False) for n in crossings)
