"""The law of a formula in one continuous unknown, by a change of variable."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.events import Condition
from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.kernel import Kernel
from grader.bayes.law import Law, Row, typical
from grader.bayes.member import FamilyMember, recognise
from grader.bayes.ranges import Range, is_not_real
from grader.bayes.searching import searched_quantile
from grader.bayes.symbolic import Expr, NoAnswer, NoFamily, as_float
from grader.bayes.unnamed import Unnamed, formula_of, product_of
from grader.bayes.usual_forms import usual
from grader.expr.tree import Dist
from grader.language import tr


def inverses(formula: Expr, unknown: Expr, value: Expr) -> list[Expr]:
    """Each solution of formula = value, by undoing one step after another. There are none if that cannot be done."""
    if formula == unknown:
        return [value]
    top, bottom = (part.as_poly(unknown) for part in sympy.together(formula).as_numer_denom())
    if top is not None and bottom is not None and max(top.degree(), bottom.degree()) == 1:
        return [sympy.cancel((value * bottom.nth(0) - top.nth(0)) / (top.nth(1) - value * bottom.nth(1)))]
    if len(inner := [arg for arg in formula.args if arg.has(unknown)]) != 1:
        combined = sympy.logcombine(formula, force=True)
        return inverses(combined, unknown, value) if combined != formula else []
    return [found for undone in _undone(formula, inner[0], value) for found in inverses(inner[0], unknown, undone)]


def _undone(formula: Expr, inner: Expr, value: Expr) -> list[Expr]:
    """What the one argument that varies must be."""
    if formula.is_Add or formula.is_Mul:
        rest = formula.func(*(arg for arg in formula.args if arg != inner))
        return [value - rest if formula.is_Add else value / rest]
    if formula.is_Pow and inner == formula.base:
        root = sympy.powdenest(value ** (1 / formula.exp), force=True)
        return [root, -root] if formula.exp.is_even else [root]
    if formula.is_Pow:
        return [sympy.log(value) / sympy.log(formula.base)]
    opposites = {sympy.exp: [sympy.log(value)], sympy.log: [sympy.exp(value)], sympy.Abs: [value, -value]}
    return opposites.get(formula.func, [])


def _in_numbers(expr: Expr) -> Expr:
    """Symbols are taken to be positive, and in their usual order."""
    names = sorted(expr.free_symbols, key=str)
    return expr.xreplace({name: sympy.Rational(13 + 6 * place, 10) for place, name in enumerate(names)})


@lru_cache(maxsize=512)
def _limit(formula: Expr, unknown: Expr, end: Expr, side: str) -> Expr:
    positive = {name: sympy.Dummy(positive=True) for name in (formula + end).free_symbols - {unknown}}
    found = sympy.limit(formula.xreplace(positive), unknown, end.xreplace(positive), side)
    return found.xreplace({dummy: name for name, dummy in positive.items()})


class Transformed(Law):
    """Of a function of a continuous law."""

    def __init__(self, base: Law, function: Expr, unknown: Expr) -> None:
        if is_not_real(function, base.unknown, base.support):
            raise NoAnswer(
                tr(
                    "the formula is not a real number for some values of {unknown}. "
                    "Correct the formula or the prior's range.",
                    unknown=base.unknown,
                )
            )
        self.base, self.function, self.unknown = base, function, unknown

    @cached_property
    def _pieces(self) -> list[Range]:
        """The ranges of the base on each of which the function only rises or only falls."""
        source, support = self.base.unknown, self.base.support
        if self.function.free_symbols != {source} or any(end.free_symbols for end in support):
            return [support]  # as is usual for symbols
        from grader.bayes.scanning import pieces

        real = sympy.Dummy(real=True)
        slope = self.function.xreplace({source: real}).diff(real).xreplace({real: source})
        corners = (power.base for power in self.function.atoms(sympy.Pow) if power.exp.is_negative)
        turns = (slope.replace(sympy.sign, lambda inner: inner), *corners)
        return pieces(tuple(map(Condition, turns)), source, support)

    def _image(self, piece: Range) -> tuple[Expr, Expr]:
        """The function's values at the start and the end of a piece."""
        start, stop = (_limit(self.function, self.base.unknown, *pair) for pair in zip(piece, "+-", strict=True))
        return start, stop

    def _rises(self, piece: Range) -> bool:
        start, stop = self._image(piece)
        return bool(_in_numbers(stop - start) > 0)

    @cached_property
    def _images(self) -> list[Range]:
        return [self._image(piece) if self._rises(piece) else self._image(piece)[::-1] for piece in self._pieces]

    @cached_property
    def support(self) -> Range:  # type: ignore[override]
        return sympy.Min(*(low for low, _ in self._images)), sympy.Max(*(high for _, high in self._images))

    def _inverse_on(self, piece: Range) -> Expr:
        source, inside = self.base.unknown, typical(piece)
        image = self.function.xreplace({source: inside})
        for inverse in inverses(self.function, source, self.unknown):
            if abs(_in_numbers(inverse.xreplace({self.unknown: image}) - inside).evalf(30)) < 1e-15:
                return inverse
        raise NoFamily(tr("this formula has no inverse in closed form. Ask for a mean, an interval or a probability."))

    @property
    def inverse(self) -> Expr | None:
        """The base's unknown in terms of this one, if there is just one."""
        return self._inverse_on(self._pieces[0]) if len(self._pieces) == 1 else None

    def _log_density_from(self, piece: Range, density: Expr) -> Expr:
        inverse = self._inverse_on(piece)
        slope = sympy.factor(inverse.diff(self.unknown))
        jacobian = slope if self._rises(piece) else -slope
        return kernels.log_of(density).xreplace({self.base.unknown: inverse}) + kernels.log_of(jacobian)

    def _kernel_from(self, density: Expr) -> tuple[Kernel, Expr]:
        """The kernel and the constant, from the base's density or a multiple of it."""
        if len(set(self._images)) > 1:
            raise NoFamily(
                tr("this density has different formulas on different ranges. Ask for a mean or a probability.")
            )
        logs = [self._log_density_from(piece, density) for piece in self._pieces]
        parts = [kernels.split(log, (self.unknown,)) for log in logs]
        if all(part == parts[0] for part in parts):
            return parts[0][0], parts[0][1] + sympy.log(len(parts))
        whole = sympy.Add(*(kernels.exp_of(kernels.as_log(kernel) + constant) for kernel, constant in parts))
        return {sympy.log(whole): sympy.S.One}, sympy.S.Zero

    @cached_property
    def _kernel(self) -> Kernel:
        return self._kernel_from(self.base.formula())[0]

    @cached_property
    def named(self) -> FamilyMember | None:
        try:
            return recognise(self._kernel, (self.unknown,), self.support)
        except NoFamily:
            return None

    def tree(self) -> Dist:
        return self.named.tree() if self.named else super().tree()

    def formula(self) -> Expr:
        return formula_of(self._kernel, {self.unknown: self.support})

    def normalised(self) -> Expr:
        kernel, constant = self._kernel_from(self.base.normalised())
        scale = kernels.exp_of(constant)
        return usual(abs(scale) if scale.is_number else scale) * product_of(kernel, {self.unknown: self.support})

    def expect(self, function: Callable[[Row], Expr]) -> Expr:
        return self.base.expect(function({}).xreplace({self.unknown: self.function}).xreplace)

    def below(self, value: Expr) -> Expr:
        return self.base.chance((Condition(value - self.function),))

    def above(self, value: Expr) -> Expr:
        return self.base.chance((Condition(self.function - value),))

    def median(self) -> Expr:
        return (
            super().median()
            if len(self._pieces) > 1
            else self.function.xreplace({self.base.unknown: self.base.median()})
        )

    def quantile(self, share: Expr) -> Expr:
        if share in (0, 1):
            return self.support[int(share)]
        if len(self._pieces) == 1:
            own = self.base.quantile(share if self._rises(self._pieces[0]) else 1 - share)
            return self.function.xreplace({self.base.unknown: own})
        near = sorted(as_float(self.function.xreplace({self.base.unknown: end})) for end in self.base.interval(share))
        return searched_quantile(self, share, (near[0], near[1]))

    @cached_property
    def _curve(self) -> Law:
        return self.named or Unnamed(self._kernel, self.unknown, self.support)

    def mode(self) -> Expr:
        return self._curve.mode()

    def hpd(self, level: Expr) -> tuple[Expr, Expr]:
        return self._curve.hpd(level)

    def height(self, value: float) -> float:
        return self._curve.height(value)


def transformed(base: Law, function: Expr, unknown: Expr) -> Law:
    """The law of a function of the base's unknown, under a name of its own."""
    if isinstance(base, HypothesisTable):
        return base.mapped(function, unknown)
    return Transformed(base, function, unknown)
