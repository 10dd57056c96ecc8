"""Normal data whose mean is linear in Normal or flat unknowns. Its variance is known, or has a conjugate prior."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.member import FamilyMember, recognise
from grader.bayes.ranges import LINE
from grader.bayes.symbolic import Expr, as_fraction, tidy, to_tree
from grader.bayes.working.areas import integral
from grader.bayes.working.lesson import Steps
from grader.bayes.working.matching import matching
from grader.bayes.working.polynomials import falling, power
from grader.bayes.working.priors import prior_of
from grader.bayes.working.rules import law_tree, multiplied
from grader.bayes.working.several.exponent import Exponent, inverted
from grader.bayes.working.several.factors import Factor, Product
from grader.bayes.writing import WorkedStep, chain, plain, written
from grader.expr.shapes import folded
from grader.expr.tree import Density, Dist, Node, joined, op

_POSITIVE = (sympy.S.Zero, sympy.oo)
_MOST_IN_SYMBOLS = 2  # unknowns whose matrix is inverted while it holds symbols


def _is_conjugate(product: Product, factor: Factor, scale: Expr) -> bool:
    """Whether a factor that is not Normal is a flat prior, or that of the scale."""
    if factor not in product.priors or factor.head.given:
        return False
    prior = prior_of(product.inference, factor.variable)
    if not scale.has(prior.unknown):
        return not prior.kernel and prior.support == LINE
    return prior.support == _POSITIVE and prior.kernel.keys() <= {sympy.log(prior.unknown), 1 / scale}


@dataclass(frozen=True)
class NormalModel:
    product: Product
    exponent: Exponent

    @classmethod
    def of(cls, product: Product) -> NormalModel | None:
        parts = tuple(factor.squares for factor in product.factors if factor.squares)
        scales = {part.scale for part in parts}
        if len(scales) != 1 or product.inference.model.limits:
            return None
        (scale,) = scales
        linear = tuple(unknown for unknown in product.unknowns if not scale.has(unknown))
        is_plain = scale == 1 or scale in product.unknowns or 1 / scale in product.unknowns
        others = [factor for factor in product.factors if not factor.squares]
        if not (is_plain and linear and all(_is_conjugate(product, factor, scale) for factor in others)):
            return None
        exponent = Exponent(product.inference, parts, linear, scale)
        is_too_long = exponent.precision.free_symbols and len(linear) > _MOST_IN_SYMBOLS
        return None if is_too_long or exponent.value.free_symbols & scale.free_symbols else cls(product, exponent)

    @property
    def scale(self) -> Expr:
        """The unknown variance, or 1 over the unknown precision, or else 1."""
        return self.exponent.scale

    @property
    def spread(self) -> Expr | None:
        """That unknown."""
        return next(iter(self.scale.free_symbols), None)

    @cached_property
    def _outside(self) -> list[kernels.Kernel]:
        """The kernels in the spread alone: each Normal factor's power of it, and its own prior."""
        sign = self.scale.as_base_exp()[1]
        powers = [{sympy.log(self.spread): -sign * part.count / 2} for part in self.exponent.parts]
        return [*powers, prior_of(self.product.inference, self.product.inference.model[str(self.spread)]).kernel]

    def _jointly_normal(self) -> Steps:
        exponent = self.exponent
        centre, covariance = exponent.letter("theta_hat"), inverted(exponent.letter("A"))
        rows = (op("[]", *map(plain, row)) for row in exponent.inverse.tolist())
        law = Dist("MultivariateNormal", (op("[]", *map(plain, exponent.centre)), op("[]", *rows)))
        terms = {"kernel": falling(exponent.square, sympy.S.One), "mean": centre, "covariance": covariance}
        head = self.product.head(*exponent.unknowns, letter="")
        yield WorkedStep("joint-is-normal", head, "~", law, terms | {"precision": exponent.letter("A")})

    def joining(self) -> Steps:
        """From the product of the factors to a completed square."""
        exponent, head = self.exponent, self.product.head(*self.product.unknowns)
        name = exponent.letter("Q")
        height = falling(name, self.scale)
        if self.spread is None:
            yield WorkedStep("joint-one-exponent", head, "∝", height, {"q": name})
        else:
            forms = (op("*", multiplied(*own), height) for own in (self._outside, [kernels.combined(*self._outside)]))
            yield WorkedStep("joint-powers", head, "∝", chain(*forms), {"q": name, "spread": to_tree(self.spread)})
        yield WorkedStep("", name, "=", exponent.shown)
        yield from exponent.completing()
        yield from self._jointly_normal() if self.spread is None else ()

    @property
    def _after_integrating(self) -> list[kernels.Kernel]:
        count, sign = len(self.exponent.unknowns), self.scale.as_base_exp()[1]
        area = {sympy.log(self.spread): sympy.Rational(sign * count, 2)}
        return [kernels.combined(*self._outside), kernels.combined({1 / self.scale: -self.exponent.least / 2}), area]

    @cached_property
    def law_of_the_spread(self) -> FamilyMember:
        law = recognise(kernels.combined(*self._after_integrating), (self.spread,), _POSITIVE)
        assert law is not None
        return FamilyMember(law.family, tuple(map(tidy, law.args)), law.unknowns)

    def _area(self) -> tuple[Node, Node, WorkedStep]:
        """The integral over the unknowns in the mean, its value, and the step that says why."""
        exponent, scale = self.exponent, plain(self.scale)
        inside: Node = falling(exponent.square, self.scale)
        for unknown in exponent.unknowns:
            inside = integral(inside, unknown, LINE)
        if len(exponent.unknowns) == 1:
            variance = plain(self.scale / exponent.precision[0])
            area = written("sqrt(2*pi*v)", v=variance)
            return inside, area, WorkedStep("joint-normal-area", inside, "=", area, {"variance": variance})
        count, determinant = sympy.Integer(len(exponent.unknowns)), op("det", exponent.letter("A"))
        area = folded(written("(2*pi*v)^k/sqrt(d)", v=scale, k=as_fraction(count / 2), d=determinant))
        terms = {"covariance": op("*", scale, inverted(exponent.letter("A"))), "count": plain(count)}
        return inside, area, WorkedStep("joint-normal-volume", inside, "=", area, terms | {"root": op("sqrt", scale)})

    def to_the_spread(self) -> Steps:
        """Its marginal posterior."""
        product, exponent, law = self.product, self.exponent, self.law_of_the_spread
        head, whole = product.head(self.spread), product.head(*product.unknowns)
        marginal: Node = whole
        for unknown in exponent.unknowns:
            marginal = integral(marginal, unknown, LINE)
        inside, _, rule = self._area()
        outside = op("*", multiplied(kernels.combined(*self._outside)), falling(plain(exponent.least), self.scale))
        terms = {"kept": to_tree(self.spread), "others": joined("()", list(map(to_tree, exponent.unknowns)))}
        yield WorkedStep("joint-marginal", head, "=", op("∝", marginal, op("*", outside, inside)), terms)
        yield rule
        area = power(self.scale, sympy.Rational(len(exponent.unknowns), 2))
        forms = chain(op("*", outside, area), multiplied(*self._after_integrating), multiplied(law.kernel))
        yield WorkedStep("joint-put-back", head, "∝", forms)
        yield from matching(product.inference, law)
        yield WorkedStep("joint-so", product.head(self.spread, letter=""), "~", law_tree(law))

    def moments(self, formula: Expr) -> tuple[Expr, Expr]:
        """Of a linear formula, given the spread: its mean, and its variance over the scale."""
        exponent = self.exponent
        slopes = sympy.Matrix([formula.diff(unknown) for unknown in exponent.unknowns])
        mean = formula.xreplace(dict(zip(exponent.unknowns, exponent.centre, strict=True)))
        return tidy(mean), tidy(slopes.dot(exponent.inverse * slopes))

    def given_the_spread(self, subject: Node) -> Density:
        return Density("", (subject,), (to_tree(self.spread), *self.product.known))

    def one_of_them(self, unknown: Expr) -> WorkedStep:
        """The Normal law of an unknown in the mean, given the spread if there is one."""
        exponent, (mean, size) = self.exponent, self.moments(unknown)
        law, name = Dist("Normal", (plain(mean), plain(size * self.scale))), to_tree(unknown)
        if self.spread is None:
            return WorkedStep("joint-component", self.product.head(unknown, letter=""), "~", law, {"name": name})
        stage = "joint-given-spread" if len(exponent.unknowns) == 1 else "joint-component-given-spread"
        terms = {
            "name": name,
            "spread": to_tree(self.spread),
            "kernel": falling(exponent.square, self.scale),
            "mean": exponent.letter("theta_hat"),
            "covariance": op("*", plain(self.scale), inverted(exponent.letter("A"))),
        }
        return WorkedStep(stage, self.given_the_spread(name), "~", law, terms)
