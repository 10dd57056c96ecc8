"""Scan a formula in one unknown along its range, for changes of sign."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
import sympy

from grader.bayes.arrays import Array, curve
from grader.bayes.events import Event, switches
from grader.bayes.law import linear_bound
from grader.bayes.ranges import Range
from grader.bayes.symbolic import Expr, NoAnswer, as_float
from grader.language import tr

_ROUNDING = 1e-13
_SHARES = np.unique(np.concatenate([np.linspace(0, 1, 2001)[1:-1], np.logspace(-12, -3), 1 - np.logspace(-12, -3)]))


def _places_in(support: Range, *, whole: bool = False) -> Array:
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


def dips_below_zero(expr: Expr, unknown: Expr, support: Range, *, whole: bool) -> bool:
    """With `whole`, only whole numbers are tried."""
    return bool(np.any(curve(expr, unknown)(_places_in(support, whole=whole)) < -_ROUNDING))


def breaks(expr: Expr, unknown: Expr, support: Range) -> list[float]:
    """The places inside the range at which a formula may be infinite or have a corner."""
    inners = {power.base for power in expr.atoms(sympy.Pow) if not power.exp.is_positive}
    inners |= {function.args[0] for function in expr.atoms(sympy.log, sympy.Abs)}
    inners |= {sympy.cos(function.args[0]) for function in expr.atoms(sympy.tan)}
    low, high = map(float, support)
    zeros = {zero for inner in inners if inner.free_symbols == {unknown} for zero in _zeros(inner, unknown, support)}
    return sorted(zero for zero in zeros if low < zero < high)


def _exact_zeros(expr: Expr, unknown: Expr, support: Range) -> list[Expr]:
    if bound := linear_bound(expr, unknown):
        return [bound[0]]
    polynomial = expr.as_poly(unknown)
    if polynomial is not None and polynomial.domain in (sympy.ZZ, sympy.QQ):
        return [root if root.is_Rational else root.evalf(20) for root in polynomial.real_roots()]
    return list(map(sympy.Float, _zeros(expr, unknown, support)))


def pieces(event: Event, unknown: Expr, support: Range) -> list[Range]:
    """The range, cut at each place where a condition may change."""
    low, high = map(as_float, support)
    changes = (switch for condition in event for switch in switches(condition.margin, unknown))
    cuts = {zero for switch in changes for zero in _exact_zeros(switch, unknown, support)}
    return list(pairwise([support[0], *sorted(cut for cut in cuts if low < as_float(cut) < high), support[1]]))


def holds_at(event: Event, unknown: Expr, value: Expr) -> bool:
    margins = [condition.margin.xreplace({unknown: value}) for condition in event]
    if any(margin.is_extended_real is False for margin in margins):
        raise NoAnswer(
            tr(
                "this event is not about real numbers at {unknown} = {value}. Correct its formula.",
                unknown=unknown,
                value=value.evalf(4),
            )
        )
    return all(condition.at({unknown: value}).is_met for condition in event)


@lru_cache(maxsize=1024)
def _zeros(expr: Expr, unknown: Expr, support: Range) -> tuple[float, ...]:
    from scipy.optimize import brentq

    polynomial = expr.as_poly(unknown)
    if polynomial is not None and polynomial.domain in (sympy.ZZ, sympy.QQ):
        return tuple(float(root) for root in polynomial.real_roots())
    function, places = curve(expr, unknown), _places_in(support)
    values = function(places)
    kept = np.isfinite(values) & (values != 0)
    places, signs = places[kept], np.sign(values[kept])
    crossings = np.flatnonzero(signs[1:] != signs[:-1])
    return tuple(brentq(function, places[n], places[n + 1], xtol=1e-15, disp=False) for n in crossings)
