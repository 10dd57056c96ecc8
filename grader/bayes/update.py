"""Bayes' rule for one continuous or countable parameter: prior kernel times likelihood kernel."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.kernel import Kernel
from grader.bayes.law import Law, Row, linear_bound
from grader.bayes.likelihood import IMPOSSIBLE, log_likelihood, support_margins
from grader.bayes.member import FamilyMember, check_arguments, recognise
from grader.bayes.model import Draws, Model, Observation, Variable
from grader.bayes.ranges import Range, overlap, where_positive
from grader.bayes.symbolic import Expr, NoAnswer, to_sympy
from grader.bayes.validity import argument_margins


def arguments(model: Model, variable: Variable) -> tuple[Expr, ...]:
    """A variable's arguments, with the value of any observed variable that they mention."""
    seen = {
        sympy.Symbol(draws.name): to_sympy(draws.values[0])
        for draws in model.data
        if isinstance(draws, Draws) and draws.name in variable.mentions
    }
    return tuple(to_sympy(arg).xreplace(seen) for arg in variable.args)


def _log_likelihood(model: Model, seen: Observation, keep: set[Expr] | None) -> Expr:
    return log_likelihood(model[seen.name], seen, arguments(model, model[seen.name]), keep)


def full_log_likelihood(model: Model) -> Expr:
    return sympy.Add(*(_log_likelihood(model, seen, None) for seen in model.data))


@dataclass(frozen=True)
class Update:
    prior: FamilyMember
    prior_kernel: Kernel
    likelihood: Kernel
    valid: tuple[Expr, ...]  # none is negative where the likelihood's arguments make sense
    possible: tuple[Expr, ...]  # none is negative where the data could arise

    def at(self, values: Row) -> Update:
        """Put numbers for symbols, and check what could not be checked before."""

        def kernel_at(kernel: Kernel) -> Kernel:
            return kernels.combined(*({s.xreplace(values): c.xreplace(values)} for s, c in kernel.items()))

        update = Update(
            replace(self.prior, args=tuple(arg.xreplace(values) for arg in self.prior.args)),
            kernel_at(self.prior_kernel),
            kernel_at(self.likelihood),
            *(tuple(margin.xreplace(values) for margin in margins) for margins in (self.valid, self.possible)),
        )
        update.check()
        return update

    def check(self) -> None:
        check_arguments(self.prior.family, self.prior.args)
        low, high = self.support
        empty = (high - low).is_extended_negative or (high == low and not self.prior.discrete)
        if empty or any(margin.is_number and margin < 0 for margin in self.possible):
            raise NoAnswer(f"{IMPOSSIBLE}. Check the data against the likelihood's range.")

    @cached_property
    def support(self) -> Range:
        binding = [margin for margin in self.possible if margin.has(self.prior.unknown)]
        if self.prior.family.size and any(margin.has(*self.prior.unknowns) for margin in self.possible):
            raise NoAnswer("a vector parameter needs a conjugate likelihood, such as a Multinomial.")
        if any(linear_bound(margin, self.prior.unknown) is None for margin in binding):
            raise NoAnswer(f"a support must be linear in {self.prior.unknown}. Restate the model in that bound.")
        return (
            overlap(self.prior.support, where_positive(binding, self.prior.unknown)) if binding else self.prior.support
        )

    @property
    def kernel(self) -> Kernel:
        return kernels.combined(self.prior_kernel, self.likelihood)

    def _law(self, kernel: Kernel, support: Range) -> Law:
        if not self.prior.discrete and (known := recognise(kernel, self.prior.unknowns, support)):
            return known
        if self.prior.family.size:
            raise NoAnswer("a vector parameter needs a conjugate likelihood, such as a Multinomial.")
        if self.prior.discrete:
            from grader.bayes.series import summed

            return summed(kernels.as_log(kernel), self.prior.unknown, support)
        from grader.bayes.quadrature import Numeric

        return Numeric(kernels.as_log(kernel), self.prior.unknown, support)

    @cached_property
    def posterior(self) -> Law:
        if not self.likelihood and self.support == self.prior.support and not self.prior.discrete:
            return self.prior
        law = self._law(self.kernel, self.support)
        if isinstance(law, FamilyMember) and not law.is_proper:
            raise NoAnswer(
                "the posterior cannot be normalised: its integral diverges. Check the data, or choose another prior."
            )
        return law

    @cached_property
    def likelihood_range(self) -> Range:
        """Every value that makes sense for the likelihood, or the posterior's range where that cannot be told."""
        unknown = self.prior.unknown
        nonlinear = any(margin.has(unknown) and not linear_bound(margin, unknown) for margin in self.valid)
        if nonlinear or self.prior.family.size or self.prior.discrete:
            return self.support
        low, high = where_positive([*self.valid, *self.possible], unknown)
        if low.func == sympy.Max:  # a symbolic observation that bounds a positive unknown is itself positive
            low = sympy.Max(*(bound for bound in low.args if bound != 0))
        return low, high

    @cached_property
    def without_prior(self) -> Law:
        """The likelihood alone, as a distribution that need not be proper."""
        if not self.likelihood:
            raise NoAnswer("the likelihood is flat, so it has no unique maximum. Give some data.")
        return self._law(self.likelihood, self.likelihood_range)


@lru_cache(maxsize=256)
def derive_update(model: Model, name: str) -> Update:
    """Done once for a problem, with its parameters as symbols."""
    parameter = model[name]
    unknowns = kernels.symbols_of(parameter)
    prior = FamilyMember(parameter.family, arguments(model, parameter), unknowns)
    data = [seen for seen in model.data if parameter in model.parents(model[seen.name])]
    terms = [kernels.split(_log_likelihood(model, seen, set(unknowns)), unknowns)[0] for seen in data]
    valid, possible = [], []
    for seen in data:
        variable = model[seen.name]
        args = arguments(model, variable)
        valid += argument_margins(variable, args)
        possible += support_margins(variable, seen, args)
    return Update(prior, prior.kernel, kernels.combined(*terms), tuple(valid), tuple(possible))
