"""Bayes' rule for one continuous or countable parameter: prior kernel times likelihood kernel."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.censoring import open_and_closed
from grader.bayes.kernel import Kernel
from grader.bayes.law import Law, Row, linear_bound
from grader.bayes.likelihood import arguments, log_likelihood, support_margins
from grader.bayes.member import FamilyMember, check_arguments, recognise
from grader.bayes.model import Model, Variable
from grader.bayes.ranges import Range, overlap, where_positive
from grader.bayes.symbolic import Expr, NoAnswer
from grader.bayes.unnamed import law_with
from grader.bayes.validity import argument_margins
from grader.language import tr


def full_log_likelihood(model: Model) -> Expr:
    return sympy.Add(*(log_likelihood(model, seen, None) for seen in model.data))


def limit_margins(model: Model, variable: Variable) -> list[Expr]:
    """What must not be negative for the variable to lie in the ranges that a conditional keeps it to."""
    unknown, discrete = sympy.Symbol(variable.name), variable.family.discrete
    ends = [open_and_closed(limit, discrete=discrete) for limit in model.limits if limit.name == variable.name]
    margins = (margin for low, high in ends for margin in (unknown - low - int(discrete), high - unknown))
    return [margin for margin in margins if not margin.has(sympy.oo)]


@dataclass(frozen=True)
class Update:
    prior: FamilyMember
    prior_kernel: Kernel
    likelihood: Kernel
    valid: tuple[Expr, ...]  # none is negative where the likelihood's arguments make sense
    possible: tuple[Expr, ...]  # none is negative where the data could arise
    is_a_limit: bool = False  # the prior is a vector family's improper limit

    def at(self, values: Row) -> Update:
        """Put numbers for symbols, and check what could not be checked before."""
        update = Update(
            replace(self.prior, args=tuple(arg.xreplace(values) for arg in self.prior.args)),
            kernels.kernel_at(self.prior_kernel, values),
            kernels.kernel_at(self.likelihood, values),
            tuple(margin.xreplace(values) for margin in self.valid),
            tuple(margin.xreplace(values) for margin in self.possible),
            self.is_a_limit,
        )
        update.check()
        return update

    def check(self) -> None:
        args = (
            tuple(sympy.S.One if arg == 0 else arg for arg in self.prior.args) if self.is_a_limit else self.prior.args
        )
        check_arguments(self.prior.family, args)
        low, high = self.support
        empty = (high - low).is_extended_negative or (high == low and not self.prior.discrete)
        if empty or any(margin.is_number and margin < 0 for margin in self.possible):
            raise NoAnswer(
                tr("the data is impossible under this model. Check the data against the likelihood's range.")
            )

    @cached_property
    def support(self) -> Range:
        binding = [margin for margin in self.possible if margin.has(self.prior.unknown)]
        if self.prior.family.size and any(margin.has(*self.prior.unknowns) for margin in self.possible):
            raise NoAnswer(tr("a vector parameter needs a conjugate likelihood, such as a Multinomial."))
        if any(linear_bound(margin, self.prior.unknown) is None for margin in binding):
            raise NoAnswer(
                tr(
                    "a support must be linear in {unknown}. Restate the model in that bound.",
                    unknown=self.prior.unknown,
                )
            )
        return (
            overlap(self.prior.support, where_positive(binding, self.prior.unknown)) if binding else self.prior.support
        )

    @property
    def kernel(self) -> Kernel:
        return kernels.combined(self.prior_kernel, self.likelihood)

    @cached_property
    def posterior(self) -> Law:
        is_named = not (self.prior.family.is_free_form or self.is_a_limit)
        if not self.likelihood and self.support == self.prior.support and is_named:
            return self.prior
        return law_with(self.kernel, self.prior.unknowns, self.support, discrete=self.prior.discrete)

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
            raise NoAnswer(
                tr(
                    "the likelihood is flat, or there is no data, so it has no unique maximum. "
                    "Give data that depends on the parameter."
                )
            )
        kernel, unknowns, support = self.likelihood, self.prior.unknowns, self.likelihood_range
        named = None if self.prior.discrete else recognise(kernel, unknowns, support)
        return named or law_with(kernel, unknowns, support, discrete=self.prior.discrete)


@lru_cache(maxsize=256)
def derive_update(model: Model, name: str) -> Update:
    """Done once for a problem, with its parameters as symbols."""
    model = model.written_out
    parameter = model[name]
    unknowns = kernels.symbols_of(parameter)
    prior = FamilyMember(parameter.family, arguments(model, parameter), unknowns)
    data = [seen for seen in model.data if parameter in model.parents(model[seen.name])]
    terms = [kernels.split(log_likelihood(model, seen, set(unknowns)), unknowns)[0] for seen in data]
    valid, possible = [], limit_margins(model, parameter)
    for seen in data:
        variable = model[seen.name]
        args = arguments(model, variable)
        valid += argument_margins(variable, args)
        possible += support_margins(variable, seen, args)
    is_a_limit = parameter.is_improper and bool(parameter.family.size)
    return Update(prior, prior.kernel, kernels.combined(*terms), tuple(valid), tuple(possible), is_a_limit)
