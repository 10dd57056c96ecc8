"""A quantile that is found by search, for a law that can only say how much lies below a value."""

from bisect import bisect_left

import sympy

from grader.bayes.law import Law
from grader.bayes.symbolic import Expr, NoAnswer, as_float
from grader.language import tr

_MAX_WIDENINGS = 200


def searched_quantile(law: Law, share: Expr, near: tuple[float, float]) -> Expr:
    """`near` is a range to start from."""
    from scipy.optimize import brentq

    if share in (0, 1):
        return law.support[int(share)]
    known: dict[float, float] = {}

    def excess(value: float) -> float:
        if value not in known:
            at = sympy.Integer(int(value)) if law.discrete else sympy.Float(value)
            is_low = law.discrete or share <= 0.5  # from the nearer tail, to keep a small one's digits
            known[value] = as_float(law.below(at) - share if is_low else 1 - share - law.above(at))
        return known[value]

    low, high = near
    step = (high - low) or abs(low) or 1
    for _ in range(_MAX_WIDENINGS):
        if excess(low) < 0 <= excess(high):
            break
        low, high = (low - step, low) if excess(low) >= 0 else (high, high + step)
        step *= 3
    else:
        raise NoAnswer(tr("this quantile is too far in a tail to work out. Ask about a nearer one."))
    if law.discrete:
        return sympy.Integer(int(low) + bisect_left(range(int(low), int(high) + 1), 0.0, key=excess))
    if low < 0 <= high and abs(excess(0)) < 1e-10 and (law.support[0] < 0) is sympy.true:
        return sympy.S.Zero  # and not the noise that a search would leave
    return sympy.Float(brentq(excess, low, high, xtol=1e-30, rtol=1e-10))
