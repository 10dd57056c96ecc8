"""A formula as a NumPy function of its unknowns, for quadrature and long sums. No code is generated."""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import Any

import numpy as np
import sympy
from scipy import special

from grader.bayes.censoring import Chance
from grader.bayes.kernel import log_of
from grader.bayes.symbolic import Expr, Integrated, LogSum, NoAnswer, Phi, as_float
from grader.language import tr

Array = Any
Curve = Callable[[Array], Array]
Point = Mapping[Expr, Array]  # values for each unknown, in arrays that broadcast together
Surface = Callable[[Point], Array]


def _product(*factors: Array) -> Array:
    """Zero times anything is zero, as in 0 * log(0)."""
    product = reduce(np.multiply, factors)
    if not np.isnan(product).any():
        return product
    return np.where(reduce(np.logical_or, (factor == 0 for factor in factors)), 0.0, product)


_LOGS: dict[type, Callable[..., Array]] = {
    sympy.gamma: special.gammaln,
    sympy.factorial: lambda n: special.gammaln(n + 1),
    sympy.binomial: lambda n, k: special.gammaln(n + 1) - special.gammaln(k + 1) - special.gammaln(n - k + 1),
    sympy.beta: special.betaln,
    Phi: special.log_ndtr,
}
_FUNCTIONS: dict[type, Callable[..., Array]] = {
    sympy.Add: lambda *terms: reduce(np.add, terms), sympy.Mul: _product, sympy.Pow: np.power,
    sympy.exp: np.exp, sympy.log: np.log, sympy.Abs: np.abs, sympy.floor: np.floor, sympy.sign: np.sign,
    sympy.sin: np.sin, sympy.cos: np.cos, sympy.tan: np.tan, sympy.gamma: special.gamma, Phi: special.ndtr,
    sympy.binomial: special.binom, sympy.beta: special.beta, sympy.factorial: lambda n: special.gamma(n + 1),
    sympy.Max: lambda *values: reduce(np.maximum, values), sympy.Min: lambda *values: reduce(np.minimum, values),
    LogSum: lambda *logs: reduce(np.logaddexp, logs),
}  # fmt: skip


def _applied(function: Callable[..., Array], args: Iterable[Expr], *, of_sizes: bool) -> Surface:
    parts = [_compiled(arg, of_sizes=of_sizes) for arg in args]
    return lambda point: function(*(part(point) for part in parts))


def _logarithm(inner: Expr, *, of_sizes: bool) -> Surface:
    """Worked out directly where the value itself may be too large or small for a float."""
    if inner.func in _LOGS:
        return _applied(_LOGS[inner.func], inner.args, of_sizes=of_sizes)
    if isinstance(inner, Chance):
        return _applied(inner.logs, inner.args, of_sizes=of_sizes)
    if isinstance(inner, Integrated):
        from grader.bayes.slices import log_areas

        return log_areas(log_of(inner.function), *inner.limits[0])
    if inner.is_Add and all(isinstance(term, sympy.exp) or (term.is_number and term > 0) for term in inner.args):
        return _applied(_FUNCTIONS[LogSum], map(log_of, inner.args), of_sizes=of_sizes)
    return _applied((lambda size: np.log(np.abs(size))) if of_sizes else np.log, [inner], of_sizes=of_sizes)


def _compiled(expr: Expr, *, of_sizes: bool) -> Surface:
    if expr.is_Symbol:
        return lambda point: point[expr]
    if not expr.free_symbols:
        number = np.float64(float(expr) if expr.is_extended_real is not False else "nan")
        return lambda _: number
    if isinstance(expr, sympy.log):
        return _logarithm(expr.args[0], of_sizes=of_sizes)
    if isinstance(expr, Chance | Integrated):
        logs = _logarithm(expr, of_sizes=of_sizes)
        return lambda point: np.exp(logs(point))
    if expr.func not in _FUNCTIONS:
        raise NoAnswer(tr("'{formula}' cannot be worked out numerically. Simplify the model.", formula=expr))
    return _applied(_FUNCTIONS[expr.func], expr.args, of_sizes=of_sizes)


def surface(expr: Expr, unknowns: Iterable[Expr], *, of_sizes: bool = False) -> Surface:
    """With `of_sizes`, each logarithm is of a size, whatever the sign, since a kernel holds log(t^2) as 2*log(t)."""
    as_float(sympy.Add(*(expr.free_symbols - set(unknowns))))  # raises if any other symbol is left
    compiled = _compiled(expr, of_sizes=of_sizes)

    def values(point: Point) -> Array:
        with np.errstate(all="ignore"):
            return compiled(point) + np.zeros(np.broadcast_shapes(*map(np.shape, point.values())))

    return values


def curve(expr: Expr, unknown: Expr, *, of_sizes: bool = False) -> Curve:
    values = surface(expr, [unknown], of_sizes=of_sizes)
    return lambda at: values({unknown: np.asarray(at, dtype=float)})


def log_curve(log_kernel: Expr, unknown: Expr) -> Curve:
    return curve(log_kernel, unknown, of_sizes=True)


def log_size_curve(expr: Expr, unknown: Expr) -> Curve:
    """Roughly log|expr|, also where the value itself is too large for a float."""
    if isinstance(expr, sympy.exp):
        return curve(expr.exp, unknown)
    if expr.is_Pow:
        power, base = curve(expr.exp, unknown), log_size_curve(expr.base, unknown)
        return np.errstate(all="ignore")(lambda at: _product(power(at), base(at)))
    if expr.is_Add or expr.is_Mul:
        parts = [log_size_curve(part, unknown) for part in expr.args]
        return lambda at: reduce(np.maximum if expr.is_Add else np.add, (part(at) for part in parts))
    return log_curve(sympy.log(expr if expr.free_symbols else abs(expr), evaluate=False), unknown)
