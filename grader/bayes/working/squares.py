"""A Normal variable's factor in a joint density: its squared distance from its mean, summed over a sample."""

from dataclasses import dataclass
from functools import cached_property

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.inference import Inference
from grader.bayes.model import Observation, Summary, Variable
from grader.bayes.symbolic import Expr, NoAnswer, tidy, to_sympy, to_tree
from grader.bayes.working.lesson import Steps
from grader.bayes.working.polynomials import CONSTANT, added, falling, polynomial, power, usual_place
from grader.bayes.working.rules import distance, times
from grader.bayes.working.samples import Columns, columns_of, for_each_member, has_members, size_of
from grader.bayes.working.stating import causes_of, member_of, stated_law
from grader.bayes.writing import WorkedStep, chain, plain, written
from grader.expr.indices import bind
from grader.expr.tree import TWO, Density, Node, Product, Sum, Sym, children, is_op, joined, minus, op
from grader.language import tr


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
        return has_members(self.inference, self.variable)

    @property
    def count(self) -> Expr:
        return size_of(self.inference, self.seen) if self.seen else sympy.S.One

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

    @property
    def _summed(self) -> Node:
        return bind(Sum, self._each, "i")

    @cached_property
    def _columns(self) -> Columns:
        return columns_of(self.inference, self.variable, self.seen)

    def _total(self, statistic: Expr) -> Expr:
        """Its sum over the sample. One that the data leave open is a symbol."""
        seen, columns = self.seen, self._columns
        if statistic == 1:
            return self.count
        if isinstance(seen, Summary) or not all(columns.values()):
            stated = {self._value: seen.total, self._value**2: seen.squares} if isinstance(seen, Summary) else {}
            return self.inference.expr(stated.get(statistic) or bind(Sum, to_tree(statistic)))
        rows = (dict(zip(map(sympy.Symbol, columns), row, strict=True)) for row in zip(*columns.values(), strict=True))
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
        terms, constant = kernels.collected((self._value - self.mean) ** 2, tuple(map(sympy.Symbol, self._columns)))
        if any(statistic.has(*self.unknowns) for statistic in terms):
            raise NoAnswer(tr("the mean is not linear in the unknowns."))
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

    def _term_by_term(self, each: Node) -> Node | None:
        terms = for_each_member(each, self._columns)
        return joined("+", terms) if terms else None

    def _about_the_mean(self) -> Steps:
        centre, deviations = self._mean_and_deviations
        member, size = to_tree(self._value), plain(self.count)
        between = times(size, op("^", minus(plain(self.mean), self._centre), TWO))
        yield WorkedStep("joint-split", self._summed, "=", op("+", self._deviations, between), {"centre": self._centre})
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

    def expansion(self) -> WorkedStep:
        """The sum of squares, multiplied out."""
        terms = []
        for statistic, size in self._statistics.items():
            name = plain(self.count) if statistic == 1 else bind(Sum, to_tree(statistic))
            for term in sympy.Add.make_args(sympy.expand(size)) if size != 0 else ():
                scale, monomial = term.as_coeff_Mul()
                own = [to_tree(one) for one in monomial.as_ordered_factors() if one != 1]
                terms.append((monomial, scale, joined("*", [name, *own] if statistic == 1 else [*own, name])))
        terms.sort(key=lambda term: usual_place(term[0], self.unknowns))
        return WorkedStep("joint-multiply-out", self._summed, "=", added([term[1:] for term in terms]))

    def _by_its_sums(self) -> Steps:
        yield self.expansion()
        needed = (one for one, size in self._statistics.items() if self.scale != 1 or size.has(*self.unknowns))
        sums = [statistic for statistic in needed if statistic != 1 and self._total(statistic).is_number]
        for place, statistic in enumerate(sums):
            value = chain(self._term_by_term(to_tree(statistic)), plain(self._total(statistic)))
            yield WorkedStep("" if place else "joint-data", bind(Sum, to_tree(statistic)), "=", value)

    def density(self) -> WorkedStep:
        """From the Normal density to a kernel. A sample's still has its sum of squares."""
        inference, variable = self.inference, self.variable
        density = written("(1/sqrt(2*pi*v))*exp(-s/(2*v))", s=self._each, v=plain(self.variance))
        terms: dict[str, Node] = {"name": member_of(inference, variable), "law": stated_law(inference, variable)}
        if not self.is_a_sample:
            stage = "joint-likelihood" if self.seen else "joint-prior"
            return WorkedStep(stage, self.head, "=", op("∝", density, self.kernel), terms)
        forms = op("∝", bind(Product, density, "i"), self._kernel(self._summed))
        terms |= {"size": plain(self.count), "unknown": joined("()", self.head.given)}
        return WorkedStep("joint-sample", self.head, "=", forms, terms)

    def steps(self) -> Steps:
        yield self.density()
        if self.is_a_sample:
            yield from self._by_its_sums() if self.has_covariates else self._about_the_mean()
            yield WorkedStep("joint-put-in", self.head, "∝", self.kernel)
