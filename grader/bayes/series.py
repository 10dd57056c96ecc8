"""Countable hypotheses, or too many to sum exactly: a sum in floating point until the tail is spent."""

import numpy as np
import sympy

from grader.bayes.arrays import Array, log_curve
from grader.bayes.hypotheses import Hypothesis, HypothesisTable
from grader.bayes.kernel import exp_of
from grader.bayes.ranges import Range
from grader.bayes.symbolic import Expr, NoAnswer, as_float
from grader.language import tr

MAX_TERMS = 200_000
_TAIL_TERMS = 150
_SPENT = -45.0  # the log of a weight that no longer counts


def _terms(log_kernel: Expr, unknown: Expr, support: Range) -> tuple[Array, Array, float]:
    """The first values, the log of the weight of each, and the greatest value that there is."""
    low, high = np.ceil(as_float(support[0])), np.floor(as_float(support[1]))
    values = np.arange(low, min(high + 1, low + MAX_TERMS))
    logs = np.nan_to_num(log_curve(log_kernel, unknown)(values), nan=-np.inf, posinf=-np.inf, neginf=-np.inf)
    if not np.isfinite(logs).any():
        raise NoAnswer(tr("the data is impossible under this model. Check the data and the prior's range."))
    return values, logs, high


def heaviest(log_kernel: Expr, unknown: Expr, support: Range) -> Expr:
    """The value with the greatest weight. The weights need not have a finite sum."""
    values, logs, high = _terms(log_kernel, unknown, support)
    best = values[logs >= logs.max() - 1e-11 * max(1, abs(logs.max()))]
    if values[-1] < high and (best[-1] == values[-1] or logs[-1] > logs[len(logs) // 2] + 1e-6):
        raise NoAnswer(
            tr(
                "there is no MLE: the likelihood is still rising at {unknown} = {value:.0f}. "
                "Change the data, or ask for the mode.",
                unknown=unknown,
                value=values[-1],
            )
        )
    if len(best) > 1:
        raise NoAnswer(
            tr(
                "there is no unique MLE: {first:.0f} and {second:.0f} are equally likely. Change the data.",
                first=best[0],
                second=best[1],
            )
        )
    return sympy.Integer(int(best[0]))


def summed(log_kernel: Expr, unknown: Expr, support: Range) -> HypothesisTable:
    values, logs, high = _terms(log_kernel, unknown, support)
    top = float(logs.max())
    if values[-1] < high and logs[-1] - top > _SPENT:
        raise NoAnswer(
            tr(
                "the sum over {unknown} needs more than {max_terms} terms. Narrow the prior.",
                unknown=unknown,
                max_terms=MAX_TERMS,
            )
        )
    # Some more terms are kept on each side, so that a small tail has its digits too.
    first, last = np.flatnonzero(logs - top > _SPENT)[[0, -1]]
    places = np.arange(len(values))
    kept = (places >= first - _TAIL_TERMS) & (places <= last + _TAIL_TERMS) & np.isfinite(logs)
    hypotheses = (
        Hypothesis({unknown: sympy.Integer(int(value))}, sympy.exp(sympy.Float(log)) if log else sympy.Float(1))
        for value, log in zip(values[kept], logs[kept] - top, strict=True)
    )
    possible = values[np.isfinite(logs)]
    gaps = (
        (possible[0], values[kept][0] - 1),
        (values[kept][-1] + 1, high if possible[-1] == values[-1] else possible[-1]),
    )
    left_out = tuple((float(start), float(stop)) for start, stop in gaps if start <= stop)
    return HypothesisTable(tuple(hypotheses), unknown, log_scale=top, left_out=left_out, shape=exp_of(log_kernel))
