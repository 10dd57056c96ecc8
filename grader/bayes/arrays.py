"""A formula as a NumPy function of one unknown, for quadrature and long sums. No code is generated."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
import sympy
from scipy import special

from grader.bayes.symbolic import Expr, NoAnswer, as_float, to_tree
from grader.expr.printer import to_text
from grader.expr.tree import Node, Num, Op, Sym, op, rewrite

Array = Any
Curve = Callable[[Array], Array]


def _product(*factors: Array) -> Array:
    """Zero times anything is zero, as in 0 * log(0)."""
    return reduce(lambda left, right: np.where((left == 0) | (right == 0), 0.0, left * right), factors)


_LOGS: dict[str, Callable[..., Array]] = {
    "gamma": special.gammaln,
    "factorial": lambda n: special.gammaln(n + 1),
    "binomial": lambda n, k: special.gammaln(n + 1) - special.gammaln(k + 1) - special.gammaln(n - k + 1),
    "B": special.betaln,
}
_FUNCTIONS: dict[str, Callable[..., Array]] = {
    "+": lambda *terms: sum(terms), "*": _product, "/": np.divide, "^": np.power, "neg": np.negative,
    "exp": np.exp, "log": np.log, "sqrt": np.sqrt, "abs": np.abs, "floor": np.floor,
    "sin": np.sin, "cos": np.cos, "tan": np.tan, "gamma": special.gamma, "binomial": special.binom,
    "B": special.beta, "factorial": lambda n: special.gamma(n + 1),
    "max": lambda *values: reduce(np.maximum, values), "min": lambda *values: reduce(np.minimum, values),
}  # fmt: skip


def _value(node: Node, unknown: Array) -> Array:
    match node:
        case Num(value):
            return np.float64(value)
        case Sym(name):
            return {"e": np.e, "pi": np.pi, "oo": np.inf}.get(name, unknown)
        case Op("log", (Op(name, args),)) if name in _LOGS:
            return _LOGS[name](*(_value(arg, unknown) for arg in args))
        case Op(name, args) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(_value(arg, unknown) for arg in args))
    raise NoAnswer(f"'{to_text(node)}' cannot be worked out numerically. Simplify the model.")


def curve(expr: Expr, unknown: Expr) -> Curve:
    return _curve(_tree(expr, unknown))


def log_curve(log_kernel: Expr, unknown: Expr) -> Curve:
    """A kernel holds log(t^2) as 2*log(t), so each logarithm in it is of a size, whatever the sign."""

    def of_size(node: Node) -> Node | None:
        match node:
            case Op("log", (inner,)) if not (isinstance(inner, Op) and inner.name in _LOGS):
                return op("log", op("abs", rewrite(inner, of_size)))
        return None

    return _curve(rewrite(_tree(log_kernel, unknown), of_size))


def log_size_curve(expr: Expr, unknown: Expr) -> Curve:
    """Roughly log|expr|, also where the value itself is too large for a float."""
    if isinstance(expr, sympy.exp):
        return curve(expr.exp, unknown)
    if expr.is_Pow:
        power, base = curve(expr.exp, unknown), log_size_curve(expr.base, unknown)
        return lambda at: _product(power(at), base(at))
    if expr.is_Add or expr.is_Mul:
        parts = [log_size_curve(part, unknown) for part in expr.args]
        return lambda at: reduce(np.maximum if expr.is_Add else np.add, (part(at) for part in parts))
    return _curve(op("log", op("abs", _tree(expr, unknown))))


def _tree(expr: Expr, unknown: Expr) -> Node:
    for other in expr.free_symbols - {unknown}:
        as_float(other)
    return to_tree(expr)


def _curve(tree: Node) -> Curve:
    def values(at: Array) -> Array:
        with np.errstate(all="ignore"):
            return _value(tree, np.asarray(at, dtype=float)) + np.zeros(np.shape(at))

    return values
