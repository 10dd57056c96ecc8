"""Bayes' rule for several unknowns: each prior and each likelihood by itself, and then their product."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import sympy

from grader.bayes.inference import Inference
from grader.bayes.joint_posterior import JointPosterior
from grader.bayes.model import Bounds, Observation, Variable
from grader.bayes.symbolic import Expr, to_tree
from grader.bayes.working.heads import given
from grader.bayes.working.lesson import Lesson, Steps
from grader.bayes.working.likelihoods import Likelihood, likelihood_steps
from grader.bayes.working.priors import kernel_shown, prior_kernel, prior_of
from grader.bayes.working.rules import density_at
from grader.bayes.working.squares import Squares
from grader.bayes.working.stating import causes_of, converting, defining, formula_of_family, stated_law
from grader.bayes.writing import WorkedStep, plain, varying_part
from grader.expr.tree import ONE, Density, Node, Sym, joined, op


@dataclass(frozen=True)
class Factor:
    variable: Variable
    head: Density
    kernel: Node
    steps: Iterable[WorkedStep]  # worked out only if they are shown
    squares: Squares | None = None  # if it is Normal


@dataclass(frozen=True)
class Product:
    """Of the factors of a posterior whose unknowns are all continuous or countable."""

    lesson: Lesson
    inference: Inference
    source: JointPosterior

    @property
    def unknowns(self) -> tuple[Expr, ...]:
        return tuple(sympy.Symbol(variable.name) for variable in self.source.unknowns)

    @cached_property
    def known(self) -> tuple[Node, ...]:
        return given(self.inference)

    def head(self, *unknowns: Expr, letter: str = "p") -> Density:
        return Density(letter, tuple(map(to_tree, unknowns)), self.known)

    def _normal(self, variable: Variable) -> Factor | None:
        if variable.family.name != "Normal":
            return None
        squares = Squares(self.inference, variable, self.unknowns)
        members = [sympy.Symbol(one.member) for one in self.inference.model.covariates_of(variable)]
        slopes = (squares.mean.diff(unknown) for unknown in self.unknowns)
        if any(slope.has(*self.unknowns) for slope in slopes) or squares.variance.has(*members):
            return None
        steps = chain(converting(self.inference, variable) if squares.seen else (), squares.steps())
        return Factor(variable, squares.head, squares.kernel, steps, squares)

    def _prior(self, variable: Variable) -> Factor:
        inference, name = self.inference, Sym(variable.name)
        head = Density("p", (name,), causes_of(inference, variable))
        if normal := self._normal(variable):
            return normal
        if not head.given:
            law = prior_of(inference, variable)
            steps = list(prior_kernel(inference, variable, law, head))
            if variable.is_jeffreys or not law.kernel:
                stage = "joint-reference" if law.kernel else "joint-flat"
                steps = [WorkedStep(stage, head, "∝", kernel_shown(law), {"name": name})]
            return Factor(variable, head, kernel_shown(law), steps)
        law_given = stated_law(inference, variable)
        density = density_at(law_given, [name])
        kernel = varying_part(density, set(map(str, self.unknowns)))
        step = WorkedStep("joint-prior", head, "=", op("∝", density, kernel), {"name": name, "law": law_given})
        return Factor(variable, head, kernel, [step])

    def _likelihood(self, seen: Observation) -> Factor:
        variable = self.inference.model[seen.name]
        if not isinstance(seen, Bounds) and (normal := self._normal(variable)):
            return normal
        args = self.inference.args(variable)
        own = Likelihood(self.inference, seen, tuple(one for one in self.unknowns if any(arg.has(one) for arg in args)))
        return Factor(variable, own.head, own.shown, likelihood_steps(self.lesson, own))

    @cached_property
    def priors(self) -> list[Factor]:
        return list(map(self._prior, self.source.unknowns))

    @cached_property
    def likelihoods(self) -> list[Factor]:
        model = self.inference.model
        data = (seen for seen in model.data if set(model.parents(model[seen.name])) & set(self.source.unknowns))
        return list(map(self._likelihood, data))

    @property
    def factors(self) -> list[Factor]:
        return [*self.likelihoods, *self.priors]

    def steps(self) -> Steps:
        for factor in (*self.priors, *self.likelihoods):
            yield from defining(self.lesson, self.inference, factor.variable)
            yield from formula_of_family(self.lesson, self.inference, factor.variable) if factor.squares else ()
            yield from factor.steps
        names = op("*", *(factor.head for factor in self.factors))
        kernels = joined("*", [factor.kernel for factor in self.factors if factor.kernel != ONE])
        stage = "joint-bayes" if self.likelihoods else "joint-of-priors"
        yield WorkedStep(stage, self.head(*self.unknowns), "∝", op("∝", names, kernels))
        yield from self._ranges()

    def _ranges(self) -> Steps:
        """Those that the data or another unknown has narrowed."""
        stage, ranges = "joint-range", self.source.branches[0].joint.ranges
        for variable, unknown in zip(self.source.unknowns, self.unknowns, strict=True):
            low, high = ranges[unknown]
            if (low, high) != prior_of(self.inference, variable).support or low.has(*ranges) or high.has(*ranges):
                yield WorkedStep(stage, Sym(variable.name), "in", op("[]", plain(low), plain(high)))
                stage = ""
