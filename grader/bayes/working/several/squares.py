"""A Normal variable's factor in a joint density: its squared distance from its mean, summed over a sample."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.inference import Inference
from grader.bayes.model import Draws, Observation, Summary, Variable
from grader.bayes.symbolic import Expr, NoAnswer, as_fraction, tidy, to_sympy, to_tree
from grader.bayes.working.lesson import Steps
from grader.bayes.working.rules import distance, times
from grader.bayes.working.stating import causes_of, member_of, stated_law
from grader.bayes.writing import WorkedStep, chain, is_negative, plain, written
from grader.expr.indices import bind
from grader.expr.shapes import folded
from grader.expr.tree import ONE, TWO, Density, Node, Product, Sum, Sym, children, is_op, joined, minus, op, substitute

CONSTANT = Sym("const")
_MOST_TERMS = 8  # of a sum that is written out


def added(terms: Sequence[tuple[Expr, Node]]) -> Node:
    """Formulas with their coefficients. One whose coefficient is 0 is left out, and 1 stands for a plain number."""
    shown = []
    for size, term in (pair for pair in terms if pair[0] != 0):
        parts = (plain(-size if is_negative(size) else size), *(children(term) if is_op(term, "*") else (term,)))
        product = joined("*", [part for part in parts if part != ONE])
        shown.append(op("neg", product) if is_negative(size) else product)
    return joined("+", shown)


def _place(monomial: Expr, unknowns: Sequence[Expr]) -> tuple[object, ...]:
    """Squares, then products, then the unknowns alone, and then what has none."""
    absent = [not monomial.has(name) for name in unknowns]
    return all(absent), monomial.is_Symbol, monomial.is_Mul, absent


def polynomial(value: Expr, unknowns: tuple[Expr, ...], *, with_constant: bool) -> Node:
    terms, constant = kernels.collected(value, unknowns)
    last = (tidy(constant), ONE) if with_constant else (sympy.S(int(constant != 0)), CONSTANT)
    return added(
        [*((tidy(terms[one]), to_tree(one)) for one in sorted(terms, key=partial(_place, unknowns=unknowns))), last]
    )


def falling(squares: Node, variance: Expr) -> Node:
    """exp(-squares/(2*variance)), in which a precision stands above the line."""
    top, bottom = sympy.fraction(1 / (2 * variance))
    if variance.is_number:
        top, bottom = sympy.S.One, 2 * variance
    above = times(plain(top), squares)
    return op("exp", op("neg", above if bottom == 1 else op("/", above, plain(bottom))))


def power(base: Expr, exponent: Expr) -> Node:
    root, own = base.as_base_exp()
    return folded(op("^", to_tree(root), as_fraction(tidy(own * exponent))))


@dataclass(frozen=True)
class Squares:
    inference: Inference
    variable: Variable
    unknowns: tuple[Expr, ...]

    @property
    def seen(self) -> Observation | None:
        return next((seen for seen in self.inference.model.data if seen.name == self.variable.name), None)

    @cached_property
    def mean(self) -> Expr:
        return self.inference.args(self.variable)[0]

    @cached_property
    def variance(self) -> Expr:
        return self.inference.args(self.variable)[1]

    @property
    def scale(self) -> Expr:
        """The factor of the variance that is unknown."""
        return self.variance.as_independent(*self.unknowns, as_Add=False)[1]

    @property
    def has_covariates(self) -> bool:
        return bool(self.inference.model.covariates_of(self.variable))

    @property
    def is_a_sample(self) -> bool:
        return self.variable.name in self.inference.model.samples or self.has_covariates

    @property
    def count(self) -> Expr:
        seen = self.seen
        return (
            self.inference.expr(seen.size)
            if isinstance(seen, Summary)
            else sympy.Integer(len(seen.formulas) if seen else 1)
        )

    @property
    def _value(self) -> Expr:
        """Of one observation, of an unknown, or of any one member of a sample."""
        if self.is_a_sample:
            return sympy.Symbol(f"{self.variable.name}_i")
        return self.inference.expr(self.seen.formulas[0] if self.seen else Sym(self.variable.name))

    @property
    def _each(self) -> Node:
        gap = (
            minus(plain(self._value), plain(self.mean)) if self.mean.is_Add else distance(plain(self._value), self.mean)
        )
        return op("^", gap, TWO)

    @cached_property
    def _columns(self) -> dict[Expr, list[Expr]]:
        """The members of the sample and of its covariates, with their values if those are listed."""
        listed = {one.member: one.values for one in self.inference.model.covariates_of(self.variable)}
        listed[str(self._value)] = self.seen.values if isinstance(self.seen, Draws) else None
        return {sympy.Symbol(name): list(map(self.inference.expr, own or ())) for name, own in listed.items()}

    def _total(self, statistic: Expr) -> Expr:
        """Its sum over the sample. One that the data leave open is a symbol."""
        seen, columns = self.seen, self._columns
        if statistic == 1:
            return self.count
        if isinstance(seen, Summary) or not all(columns.values()):
            stated = {self._value: seen.total, self._value**2: seen.squares} if isinstance(seen, Summary) else {}
            return self.inference.expr(stated.get(statistic) or bind(Sum, to_tree(statistic)))
        rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
        return sympy.Add(*map(statistic.xreplace, rows))

    @property
    def _centre(self) -> Sym:
        return Sym(f"{self.variable.name}_bar")

    @property
    def _deviations(self) -> Node:
        return bind(Sum, op("^", minus(to_tree(self._value), self._centre), TWO))

    @cached_property
    def _mean_and_deviations(self) -> tuple[Expr, Expr]:
        if isinstance(self.seen, Summary) and self.seen.whole:
            return to_sympy(self._centre), to_sympy(self._deviations)
        total, squares = self._total(self._value), self._total(self._value**2)
        is_stated = not isinstance(self.seen, Summary) or self.seen.squares
        return tidy(total / self.count), tidy(squares - total**2 / self.count) if is_stated else to_sympy(
            self._deviations
        )

    @cached_property
    def _statistics(self) -> dict[Expr, Expr]:
        """Of one member's square multiplied out: each function of the data, with its coefficient."""
        terms, constant = kernels.collected((self._value - self.mean) ** 2, tuple(self._columns))
        if any(statistic.has(*self.unknowns) for statistic in terms):
            raise NoAnswer("the mean is not linear in the unknowns.")
        return {**terms, sympy.S.One: constant}

    @cached_property
    def value(self) -> Expr:
        if self.has_covariates:
            return sympy.Add(*(size * self._total(statistic) for statistic, size in self._statistics.items()))
        if not self.is_a_sample:
            return (self._value - self.mean) ** 2
        centre, deviations = self._mean_and_deviations
        return deviations + self.count * (centre - self.mean) ** 2

    @cached_property
    def shown(self) -> Node:
        """With the data put in. Where the variance is known, a term with no unknown in it does not matter."""
        if self.has_covariates:
            return polynomial(self.value, self.unknowns, with_constant=self.scale != 1)
        if not self.is_a_sample:
            return self._each
        centre, deviations = self._mean_and_deviations
        between = times(plain(self.count), op("^", distance(plain(self.mean), centre), TWO))
        return op("+", plain(deviations) if self.scale != 1 else CONSTANT, between)

    @property
    def multiplied_out(self) -> Node:
        with_constant = self.scale != 1
        if self.has_covariates or not self.is_a_sample:
            return polynomial(self.value, self.unknowns, with_constant=with_constant)
        centre, deviations = self._mean_and_deviations
        between = times(
            plain(self.count), polynomial((self.mean - centre) ** 2, self.unknowns, with_constant=with_constant)
        )
        return op("+", plain(deviations) if with_constant else CONSTANT, between)

    def _kernel(self, squares: Node) -> Node:
        height = falling(squares, self.variance)
        return height if self.scale == 1 else op("*", power(self.scale, -self.count / 2), height)

    @property
    def kernel(self) -> Node:
        terms = children(self.shown) if is_op(self.shown, "+") else (self.shown,)
        return self._kernel(joined("+", [term for term in terms if term != CONSTANT]))

    @property
    def head(self) -> Density:
        return Density("p", (Sym(self.variable.name),), causes_of(self.inference, self.variable))

    def _term_by_term(self, each: Node, **known: Node) -> Node | None:
        columns = self._columns
        if not all(0 < len(values) <= _MOST_TERMS for values in columns.values()):
            return None
        rows = (
            dict(zip(map(str, columns), map(plain, row), strict=True)) for row in zip(*columns.values(), strict=True)
        )
        return joined("+", [substitute(each, row | known) for row in rows])

    def _about_the_mean(self, total: Node) -> Steps:
        centre, deviations = self._mean_and_deviations
        member, size = to_tree(self._value), plain(self.count)
        between = times(size, op("^", minus(plain(self.mean), self._centre), TWO))
        yield WorkedStep("joint-split", total, "=", op("+", self._deviations, between), {"centre": self._centre})
        if centre == to_sympy(self._centre):
            return
        listed = self._term_by_term(member)
        yield WorkedStep("joint-data", self._centre, "=", chain(listed and op("/", listed, size), plain(centre)))
        if self.scale != 1 and isinstance(self.seen, Summary) and self.count != 1:
            variance = plain(tidy(deviations / (self.count - 1)))
            forms = chain(written("(n - 1)*s", n=size, s=variance), plain(deviations))
            yield WorkedStep("joint-sample-variance", self._deviations, "=", forms, {"variance": variance})
        elif self.scale != 1:
            listed = self._term_by_term(op("^", distance(member, centre), TWO))
            yield WorkedStep("", self._deviations, "=", chain(listed, plain(deviations)))

    def _by_its_sums(self, total: Node) -> Steps:
        terms, sums = [], {}
        for statistic, size in self._statistics.items():
            name = plain(self.count) if statistic == 1 else bind(Sum, to_tree(statistic))
            for term in sympy.Add.make_args(sympy.expand(size)) if size != 0 else ():
                scale, monomial = term.as_coeff_Mul()
                pair = (name, to_tree(monomial)) if statistic == 1 else (to_tree(monomial), name)
                terms.append((monomial, scale, joined("*", [one for one in pair if one != ONE])))
            if statistic != 1 and (self.scale != 1 or size.has(*self.unknowns)) and self._total(statistic).is_number:
                sums[name] = chain(self._term_by_term(to_tree(statistic)), plain(self._total(statistic)))
        terms.sort(key=lambda term: _place(term[0], self.unknowns))
        yield WorkedStep("joint-multiply-out", total, "=", added([term[1:] for term in terms]))
        for place, (name, value) in enumerate(sums.items()):
            yield WorkedStep("" if place else "joint-data", name, "=", value)

    def steps(self) -> Steps:
        """From the Normal density to the kernel."""
        inference, variable = self.inference, self.variable
        density = written("exp(-s/(2*v))/sqrt(2*pi*v)", s=self._each, v=plain(self.variance))
        terms = {"name": member_of(inference, variable), "law": stated_law(inference, variable)}
        if not self.is_a_sample:
            stage = "joint-likelihood" if self.seen else "joint-prior"
            yield WorkedStep(stage, self.head, "=", op("∝", density, self.kernel), terms)
            return
        total, terms["size"] = bind(Sum, self._each, "i"), plain(self.count)
        yield WorkedStep(
            "joint-sample", self.head, "=", op("∝", bind(Product, density, "i"), self._kernel(total)), terms
        )
        yield from self._by_its_sums(total) if self.has_covariates else self._about_the_mean(total)
        yield WorkedStep("joint-put-in", self.head, "∝", self.kernel)
