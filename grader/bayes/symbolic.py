"""Between syntax trees and SymPy. Nothing here passes text to SymPy's own parsers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sympy

from grader.bayes.family import VALUE, Cases, Family, formula
from grader.errors import GraderError
from grader.expr import tree
from grader.expr.arithmetic import Undefined, Unknown
from grader.expr.evaluate import evaluate
from grader.expr.limits import TooLarge
from grader.expr.printer import to_text
from grader.expr.tree import Index, Integral, Node, Num, Op, Product, Sum, Sym, joined, op
from grader.language import tr

Expr = Any  # SymPy ships no types
DIGITS = 12  # of a number that has no closed form
_MAX_EXPONENT = 100


class NoAnswer(GraderError):
    """The query has no answer under this model, or the model is beyond the engine."""


class NoFamily(NoAnswer):
    """The distribution exists, but has no name to write it by."""


# A student's or a mistaken law need not be a distribution, and SymPy and SciPy have their own ways to refuse one.
LEADS_NOWHERE = (GraderError, ArithmeticError, TypeError, ValueError)


class Pick(sympy.Function):  # type: ignore[misc]
    """`Pick(H, label, value, label, value, ...)`: the value at H's label, once H has one."""

    @classmethod
    def eval(cls, chooser: Expr, *table: Expr) -> Expr:
        matches = {value for label, value in zip(table[::2], table[1::2], strict=True) if label == chooser}
        if len(matches) > 1:
            raise NoAnswer(
                tr("the model gives two values for the label {chooser}. Make the labels differ.", chooser=chooser)
            )
        found = next(iter(matches), None)
        if found is None and chooser.is_Number and all(label.is_Number for label in table[::2]):
            raise NoAnswer(
                tr("the model gives no value for the label {chooser}. Add it to the table in braces.", chooser=chooser)
            )
        return found


class Phi(sympy.Function):  # type: ignore[misc]
    """The standard Normal's distribution function."""

    @classmethod
    def eval(cls, z: Expr) -> Expr:
        return {-sympy.oo: sympy.S.Zero, sympy.S.Zero: sympy.S.Half, sympy.oo: sympy.S.One}.get(z)

    def fdiff(self, argindex: int = 1) -> Expr:
        return sympy.exp(-(self.args[0] ** 2) / 2) / sympy.sqrt(2 * sympy.pi)

    def _eval_evalf(self, prec: int) -> Expr:
        return (sympy.erfc(-self.args[0] / sympy.sqrt(2)) / 2)._eval_evalf(prec) if self.is_number else None


class LogSum(sympy.Function):  # type: ignore[misc]
    """The logarithm of a sum, from those of its terms, any of which may be too small for a float."""


class Integrated(sympy.Integral):  # type: ignore[misc]
    """The area under a positive curve that has no closed form."""

    def _eval_evalf(self, prec: int) -> Expr:
        from grader.bayes.kernel import log_of
        from grader.bayes.quadrature import Numeric

        ((unknown, *support),) = self.limits
        if self.free_symbols:
            return None
        return sympy.exp(sympy.Float(Numeric(log_of(self.function), unknown, tuple(support)).log_area))


ANY_VALUE = sympy.Symbol(VALUE.name)
_CONSTANTS = {"e": sympy.E, "pi": sympy.pi, "oo": sympy.oo}
_UNARY = {
    "exp": sympy.exp, "log": sympy.log, "abs": sympy.Abs, "gamma": sympy.gamma, "factorial": sympy.factorial,
    "floor": sympy.floor, "sin": sympy.sin, "cos": sympy.cos, "tan": sympy.tan, "Phi": Phi,
}  # fmt: skip
_FUNCTIONS = {**_UNARY, "binomial": sympy.binomial, "B": sympy.beta, "max": sympy.Max, "min": sympy.Min}
_OPERATORS: dict[str, Callable[..., Expr]] = {
    **_FUNCTIONS,
    "+": sympy.Add,
    "*": sympy.Mul,
    "/": lambda top, bottom: top / bottom,
    "^": sympy.Pow,
    "neg": lambda operand: -operand,
    "sqrt": sympy.sqrt,
    "[]": sympy.Tuple,
    "<": sympy.Lt, ">": sympy.Gt, "<=": sympy.Le, ">=": sympy.Ge, "=": sympy.Eq, "!=": sympy.Ne, "and": sympy.And,
}  # fmt: skip
_NAMES = {function: name for name, function in _FUNCTIONS.items()}


@lru_cache(maxsize=4096)
def to_sympy(node: Node) -> Expr:
    match node:
        case Num(value):
            return sympy.Rational(value.numerator, value.denominator)
        case Sym(name):
            return _CONSTANTS.get(name) or sympy.Symbol(name)
        case Op("either", (likeliest, *_)):
            raise GraderError(
                tr(
                    "'{formula}' is one of several readings. Add brackets or a * to settle it.",
                    formula=to_text(likeliest),
                )
            )
        case Sum() | Product() | Index() | Op("max" | "min", (_,)):
            return sympy.Symbol(to_text(node))  # a statistic of a sample is one opaque quantity
        case Integral(body, Sym("#bound") as bound, low, high) if low and high:  # the engine's own
            return Integrated(to_sympy(body), tuple(map(to_sympy, (bound, low, high))))
        case Op("pick", (chooser, *pairs)):
            return Pick(to_sympy(chooser), *(to_sympy(part) for p in pairs if isinstance(p, Op) for part in p.args))
        case Op(name, args) if name in _OPERATORS:
            _refuse_if_huge(node)
            return _OPERATORS[name](*map(to_sympy, args))
    raise GraderError(tr("'{formula}' cannot be used here. Write a number or a formula.", formula=to_text(node)))


def _refuse_if_huge(node: Op) -> None:
    """SymPy would work a huge power out in full."""
    if node.name in ("^", "exp", "factorial", "gamma", "binomial", "B"):
        try:
            if node.name == "^" and tree.symbols(node.args[0]) and abs(evaluate(node.args[1], {})) > _MAX_EXPONENT:
                raise TooLarge
            evaluate(node, {})
        except TooLarge:
            raise GraderError(
                tr("'{formula}' is too large to work with. Use smaller numbers.", formula=to_text(node))
            ) from None
        except (Unknown, Undefined):
            pass


def _is_negative(term: Expr) -> bool:
    return bool(term.as_coeff_Mul()[0].is_negative)


@lru_cache(maxsize=8192)
def to_tree(expr: Expr) -> Node:
    if expr.is_Rational:
        return tree.number(Fraction(int(expr.p), int(expr.q)))
    if expr.is_Float:
        text = str(sympy.Float(abs(expr), DIGITS))
        mantissa, e, exponent = text.partition("e")
        text = mantissa.rstrip("0") + "0" * mantissa.rstrip("0").endswith(".") + e + exponent
        return op("neg", Num(Fraction(text), text)) if expr < 0 else Num(Fraction(text), text)
    if expr.is_Symbol:
        return formula(expr.name) if "(" in expr.name else Sym(expr.name)
    if expr in (sympy.E, sympy.pi, sympy.oo):
        return Sym(next(name for name, constant in _CONSTANTS.items() if constant == expr))
    if expr.is_Add:
        terms = sorted(expr.as_ordered_terms(), key=lambda term: (_is_negative(term), term.is_Number))
        return joined("+", [to_tree(term) for term in terms])
    if expr == -sympy.oo or (expr.is_Mul and _is_negative(expr)):
        return op("neg", to_tree(-expr))
    if expr.is_Mul or (expr.is_Pow and expr.exp.is_Rational and expr.exp < 0):
        return _quotient(expr)
    if expr.is_Pow:
        return op("sqrt", to_tree(expr.base)) if expr.exp == sympy.S.Half else op("^", *map(to_tree, expr.args))
    return _call(expr)


def _call(expr: Expr) -> Node:
    if isinstance(expr, Integrated):
        return Integral(to_tree(expr.function), *map(to_tree, expr.limits[0]))
    if hasattr(expr, "written"):
        if expr.written is None:
            raise NoFamily(tr("this has no formula. Ask for its mean, mode, an interval or a probability."))
        return to_tree(expr.written)
    if expr.func in _NAMES or isinstance(expr, sympy.Tuple):
        return op(_NAMES.get(expr.func, "[]"), *map(to_tree, expr.args))
    if isinstance(expr, Pick):
        chooser, *table = map(to_tree, expr.args)
        return op("pick", chooser, *(op(":", *pair) for pair in zip(table[::2], table[1::2], strict=True)))
    raise NoAnswer(tr("the result is not a real number. Check the model's arguments."))


def _quotient(expr: Expr) -> Node:
    top: list[Node] = []
    bottom: list[Node] = []
    for factor in expr.as_ordered_factors():
        if factor.is_Rational:
            top += [Num(int(factor.p))] * (factor.p != 1)
            bottom += [Num(int(factor.q))] * (factor.q != 1)
        elif factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
            bottom.append(to_tree(factor.base**-factor.exp))
        else:
            top.append(to_tree(factor))
    return op("/", joined("*", top), joined("*", bottom)) if bottom else joined("*", top)


@lru_cache(maxsize=4096)
def tidy(expr: Expr) -> Expr:
    """One fraction in lowest terms, where that is shorter. It is bounded work, unlike `simplify`."""
    if expr.is_Atom or isinstance(expr, sympy.Tuple):
        return expr
    # SymPy writes B(a, a + 1) with a Catalan number, which the notation does not have.
    expr = expr.replace(sympy.catalan, lambda n: sympy.gamma(2 * n + 1) / (sympy.gamma(n + 1) * sympy.gamma(n + 2)))
    if not expr.free_symbols:
        return expr.replace(sympy.beta, lambda a, b: sympy.gamma(a) * sympy.gamma(b) / sympy.gamma(a + b))
    if _is_linear(expr) or not expr.is_rational_function():
        return expr
    return min([sympy.cancel(expr), sympy.factor(expr)], key=sympy.count_ops)


def _is_linear(expr: Expr) -> bool:
    return all(term.as_coeff_Mul()[1].is_Atom for term in sympy.Add.make_args(expr))


@lru_cache(maxsize=8192)
def as_fraction(expr: Expr) -> Node:
    """`(4*x + 2)/5`, where SymPy holds `4*x/5 + 2/5`."""
    if expr.is_Add and expr.free_symbols:
        top, bottom = expr.as_numer_denom()
        if bottom.is_Integer and bottom != 1:
            return op("/", to_tree(top), to_tree(bottom))
    return to_tree(expr)


def filled(family: Family, text: str, args: tuple[Expr, ...], at: Mapping[Expr, Expr] | None = None) -> Expr:
    """One of a family's formulas, with these arguments."""
    expr, used = _template(family, text)
    found = _filled(expr, (*((symbol, args[place]) for place, symbol in used), *(at or {}).items()))
    return found.xreplace({ANY_VALUE: next(iter(at.values()))}) if at and family.is_free_form else found


def support_at(family: Family, args: tuple[Expr, ...]) -> tuple[Expr, Expr]:
    """The ends of a family's range, with these arguments."""
    low, high = (filled(family, end, args) for end in family.support)
    return low, high


@lru_cache(maxsize=4096)
def _template(family: Family, text: str) -> tuple[Expr, list[tuple[int, Expr]]]:
    """A formula, and the parameters that it holds, with their places."""
    expr = to_sympy(formula(text))
    return expr, [pair for pair in enumerate(map(sympy.Symbol, family.parameters)) if expr.has(pair[1])]


@lru_cache(maxsize=16384)
def _filled(expr: Expr, values: tuple[tuple[Expr, Expr], ...]) -> Expr:
    return expr.xreplace(dict(values))


def fails(family: Family, condition: str, args: tuple[Expr, ...]) -> bool:
    """Whether a condition is known to be false. One that still holds symbols is taken to be true."""
    try:
        return any(filled(family, part, args) is sympy.false for part in condition.split(";") if part)
    except TypeError:  # SymPy's refusal to order what is not real
        return True


def applicable(family: Family, cases: Cases, args: tuple[Expr, ...]) -> str | None:
    return next((text for condition, text in cases.items() if not fails(family, condition, args)), None)


def as_float(expr: Expr) -> float:
    if expr.free_symbols:
        names = ", ".join(sorted(map(str, expr.free_symbols)))
        raise NoAnswer(tr("this has no closed form, so it needs numbers. Give a value for {names}.", names=names))
    return float(expr)
