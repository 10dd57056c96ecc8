"""The likelihood of one observation or sample: its distribution, its density at the data, and the kernel of that."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.censoring import chance_within, open_and_closed
from grader.bayes.functions import likelihood_kernel
from grader.bayes.inference import Inference
from grader.bayes.kernel import Kernel
from grader.bayes.member import FamilyMember, recognise
from grader.bayes.model import Bounds, Draws, Observation, Summary, Variable
from grader.bayes.ranges import LINE, Range
from grader.bayes.symbolic import Expr, NoFamily, support_at, to_sympy, to_tree
from grader.bayes.working.heads import event_of, held_for
from grader.bayes.working.lesson import Lesson, Steps
from grader.bayes.working.rules import bell, density_at, fresh, multiplied, total
from grader.bayes.working.samples import MOST_TERMS, Columns, columns_of, for_each_member, has_members, size_of
from grader.bayes.working.squares import Squares
from grader.bayes.working.stating import (
    causes_of,
    converting,
    defining,
    formula_of_family,
    member_of,
    observing,
    stated_law,
)
from grader.bayes.writing import WorkedStep, chain, plain, written
from grader.expr.indices import bind
from grader.expr.shapes import folded
from grader.expr.tree import Density, Dist, Integral, Node, Product, Sum, Sym, is_op, joined, op


@dataclass(frozen=True)
class Likelihood:
    inference: Inference
    seen: Observation
    unknowns: tuple[Expr, ...]

    @property
    def variable(self) -> Variable:
        return self.inference.model[self.seen.name]

    @cached_property
    def kernel(self) -> Kernel:
        return likelihood_kernel(self.inference, [self.seen], self.unknowns)

    @cached_property
    def as_a_normal(self) -> FamilyMember | None:
        """Where it has that shape in the unknown."""
        law = recognise(self.kernel, self.unknowns, LINE) if self.kernel else None
        return law if law and law.family.name == "Normal" and law.is_proper else None

    @property
    def size(self) -> Expr:
        return size_of(self.inference, self.seen)

    @property
    def is_a_sample(self) -> bool:
        return has_members(self.inference, self.variable)

    @property
    def is_a_normal_mean(self) -> bool:
        """Whether the unknown is itself the mean of Normal data whose variance is known."""
        if self.variable.family.name != "Normal" or isinstance(self.seen, Bounds) or not self.as_a_normal:
            return False
        if isinstance(self.seen, Summary) and self.seen.whole:
            return False  # a derivation in symbols shows that the mean is enough, and cannot assume it
        mean = self.inference.args(self.variable)[0]
        return bool(mean == self.unknowns[0]) and not self.inference.model.covariates_of(self.variable)

    @property
    def is_a_sum_of_squares(self) -> bool:
        """Whether it is of a Normal sample whose mean is a line in the unknown, with one variance for all."""
        if self.variable.family.name != "Normal" or not (self.is_a_sample and self.as_a_normal):
            return False
        return not self.inference.args(self.variable)[1].has(*map(sympy.Symbol, self.columns))

    @property
    def given(self) -> tuple[Node, ...]:
        return *causes_of(self.inference, self.variable), *held_for(self.inference, self.variable)

    @property
    def head(self) -> Density:
        seen, name = self.seen, Sym(self.seen.name)
        if isinstance(seen, Bounds):
            return Density("P", (event_of(self.inference, seen),), self.given)
        is_one_count = self.variable.family.discrete and not (self.is_a_sample or self.variable.family.size)
        value = plain(self.inference.expr(seen.formulas[0])) if is_one_count else name
        head, what = ("p", name) if value == name else ("P", op("=", name, value))
        return Density(head, (what,), self.given)

    @cached_property
    def shown(self) -> Node:
        if self.is_a_normal_mean and self.as_a_normal:
            return bell(self.unknowns[0], *self.as_a_normal.args)
        try:
            return multiplied(self.kernel)
        except NoFamily:  # the probability of its bounds has no formula
            return self.head

    @property
    def columns(self) -> Columns:
        return columns_of(self.inference, self.variable, self.seen)


def _density(likelihood: Likelihood, at: Sequence[Node]) -> Node:
    density = density_at(stated_law(likelihood.inference, likelihood.variable), at)
    # In these, arithmetic such as p^1*(1 - p)^0 or 1/(t - 0) would only be in the way.
    return folded(density) if likelihood.variable.family.name in ("Bernoulli", "Uniform", "Density") else density


def _square_multiplied_out(likelihood: Likelihood, value: Expr) -> Node | None:
    """Of a Normal observation whose mean is a line in the unknown."""
    if likelihood.variable.family.name != "Normal" or likelihood.is_a_normal_mean or not likelihood.as_a_normal:
        return None
    mean, variance = likelihood.inference.args(likelihood.variable)
    return written("exp(-top/width)", top=to_tree(sympy.expand((value - mean) ** 2)), width=plain(2 * variance))


def _over_the_range(likelihood: Likelihood, ends: Range) -> Node:
    """The sum of the probabilities, or the integral of the density, above the first end and up to the second."""
    variable, name = likelihood.variable, Sym(likelihood.seen.name)
    least, most = support_at(variable.family, likelihood.inference.args(variable))
    low, high = sympy.Max(ends[0] + int(variable.family.discrete), least), sympy.Min(ends[1], most)
    if not variable.family.discrete:
        return Integral(_density(likelihood, [name]), name, plain(low), plain(high))
    if (high - low).is_Integer and high - low < MOST_TERMS // 2:
        return joined("+", [_density(likelihood, [plain(low + step)]) for step in range(high - low + 1)])
    return Sum(_density(likelihood, [name]), name, plain(low), plain(high))


def _of_bounds(likelihood: Likelihood, seen: Bounds) -> Steps:
    inference, variable = likelihood.inference, likelihood.variable
    low, high = (end.xreplace(inference.row) for end in open_and_closed(seen, discrete=variable.family.discrete))
    chance = chance_within(variable.family, (low, high), inference.args(variable))
    formula = None if getattr(chance, "written", chance) is None else to_tree(chance)
    terms = {"event": likelihood.head.of[0]}
    yield WorkedStep("bounds", likelihood.head, "=", chain(_over_the_range(likelihood, (low, high)), formula), terms)


def _of_one_draw(likelihood: Likelihood, seen: Draws) -> Steps:
    inference, name = likelihood.inference, Sym(seen.name)
    values = [plain(inference.expr(value)) for value in seen.values]
    density = _density(likelihood, values)
    observed = values[0] if len(values) == 1 else op("[]", *values)
    terms: dict[str, Node] = {
        "name": name,
        "value": observed,
        "unknown": joined("()", causes_of(inference, likelihood.variable)),
    }
    stage = "own-likelihood" if likelihood.variable.family.is_free_form else "likelihood-of-one"
    expanded = _square_multiplied_out(likelihood, inference.expr(seen.values[0]))
    right = density if density == likelihood.shown else op("∝", density, likelihood.shown)
    right = op("∝", op("∝", density, expanded), likelihood.shown) if expanded else right
    yield WorkedStep(stage, likelihood.head, "=", right, terms)


def _of_a_normal_mean(likelihood: Likelihood, law: FamilyMember) -> Steps:
    inference, seen, unknown = likelihood.inference, likelihood.seen, to_tree(likelihood.unknowns[0])
    centre, size = Sym(f"{seen.name}_bar"), plain(likelihood.size)
    noise = plain(inference.args(likelihood.variable)[1])
    terms: dict[str, Node] = {
        "name": member_of(inference, likelihood.variable),
        "law": stated_law(inference, likelihood.variable),
    }
    spread = Dist("Normal", (unknown, op("/", noise, size)))
    of_the_mean = chain(spread, Dist("Normal", (unknown, plain(law.args[1]))))
    terms |= {"unknown": unknown, "centre": centre, "size": size}
    yield WorkedStep("sample-mean", Density("", (centre,), likelihood.given), "~", of_the_mean, terms)
    values = likelihood.columns[f"{seen.name}_i"]
    if 0 < len(values) <= MOST_TERMS:
        yield WorkedStep("statistics", centre, "=", chain(op("/", total(values), size), plain(law.args[0])))
    filled = written("exp(-(x - m)^2/(2*v))", x=plain(law.args[0]), m=unknown, v=plain(law.args[1]))
    terms = {"seen": op("=", centre, plain(law.args[0]))}
    yield WorkedStep("likelihood-of-the-mean", likelihood.head, "∝", chain(filled, likelihood.shown), terms)


def _written_out(each: Node, columns: Columns) -> Node | None:
    """A sum over the sample, term by term."""
    terms = for_each_member(op("()", each) if is_op(each, "+") else each, columns)
    return joined("+", terms) if terms else None


def _by_its_sums(likelihood: Likelihood, size: Sym) -> tuple[Kernel, list[tuple[Node, Node]]] | None:
    """The sample's kernel in sums such as that of y_i, and what each of them comes to."""
    family, args = likelihood.variable.family, likelihood.inference.args(likelihood.variable)
    members = tuple(map(sympy.Symbol, likelihood.columns))
    log = kernels.log_density(family, args, members[-1:], set(likelihood.unknowns))
    kernel, sums = {}, {}
    for statistic, coefficient in kernels.split(log, likelihood.unknowns)[0].items():
        if statistic.has(*members):
            return None
        scale, each = sympy.factor_terms(coefficient).as_independent(*members, as_Add=False)
        name = size if each == 1 else bind(Sum, to_tree(each))
        kernel[statistic] = scale * to_sympy(name)
        value = likelihood.kernel.get(statistic, sympy.S.Zero) / scale
        if value.is_number:
            sums[name] = chain(None if each == 1 else _written_out(to_tree(each), likelihood.columns), plain(value))
    return kernel, list(sums.items())


def _of_a_sample(likelihood: Likelihood) -> Steps:
    inference, variable = likelihood.inference, likelihood.variable
    member, law = Sym(f"{variable.name}_i"), stated_law(inference, variable)
    product: Node = bind(Product, _density(likelihood, [member]), "i")
    size = fresh(inference, "n") if likelihood.size.is_number else Sym(str(likelihood.size))
    kernel, sums = _by_its_sums(likelihood, size) or ({}, [])
    stage = "own-sample" if variable.family.is_free_form else "likelihood-of-a-sample"
    terms: dict[str, Node] = {
        "name": member,
        "law": law,
        "unknown": joined("()", causes_of(inference, likelihood.variable)),
        "size": size,
    }
    if likelihood.is_a_sum_of_squares:
        squares = Squares(inference, variable, likelihood.unknowns)
        yield from (squares.density(), squares.expansion())
        yield WorkedStep("sample-with-squares", likelihood.head, "∝", multiplied(kernel or likelihood.kernel), terms)
    else:
        yield WorkedStep(stage, likelihood.head, "=", op("∝", product, multiplied(kernel or likelihood.kernel)), terms)
    for place, (name, value) in enumerate(sums):
        yield WorkedStep("" if place else "statistics", name, "=", value)
    if sums:
        yield WorkedStep("put-in-the-data", likelihood.head, "∝", likelihood.shown)


def _working(lesson: Lesson, likelihood: Likelihood) -> Steps:
    seen, variable = likelihood.seen, likelihood.variable
    if variable.labels or (variable.family.size and likelihood.is_a_sample):
        yield WorkedStep("likelihood-of-labels", likelihood.head, "∝", likelihood.shown)
        return
    if likelihood.is_a_sum_of_squares:  # whose own steps name its distribution
        yield from converting(likelihood.inference, variable)
        yield from () if likelihood.is_a_normal_mean else formula_of_family(lesson, likelihood.inference, variable)
    else:
        yield from observing(lesson, likelihood.inference, variable)
    if isinstance(seen, Bounds):
        yield from _of_bounds(likelihood, seen)
    elif isinstance(seen, Draws) and not likelihood.is_a_sample:
        yield from _of_one_draw(likelihood, seen)
    elif likelihood.is_a_normal_mean and likelihood.as_a_normal:
        yield from _of_a_normal_mean(likelihood, likelihood.as_a_normal)
    else:
        yield from _of_a_sample(likelihood)


def likelihoods(inference: Inference, parameter: Variable) -> list[Likelihood]:
    """Of the data that depends on the parameter directly."""
    model, unknowns = inference.model, kernels.symbols_of(parameter)
    data = (seen for seen in model.data if parameter in model.parents(model[seen.name]))
    return [Likelihood(inference, seen, unknowns) for seen in data]


def likelihood_steps(lesson: Lesson, likelihood: Likelihood) -> Steps:
    inference, variable = likelihood.inference, likelihood.variable
    yield from defining(lesson, inference, variable)
    key = (likelihood.seen, variable.family, inference.args(variable), likelihood.unknowns)
    yield from lesson.once(key, _working(lesson, likelihood))
