"""What several unknowns need of the data: its sums, or the probability of its bounds."""

from collections.abc import Iterator

import sympy

from grader.bayes.censoring import chance_within, open_and_closed
from grader.bayes.inference import Inference
from grader.bayes.model import Bounds, Draws, Observation, Summary
from grader.bayes.symbolic import Expr, to_tree
from grader.bayes.working.heads import in_numbers
from grader.bayes.writing import WorkedStep, short
from grader.expr.indices import bind
from grader.expr.tree import TWO, Density, Node, Sum, Sym, minus, op


def _chance_of_bounds(inference: Inference, seen: Bounds) -> Iterator[WorkedStep]:
    variable = inference.model[seen.name]
    low, high = (end.xreplace(inference.row) for end in open_and_closed(seen, discrete=variable.family.discrete))
    chance = None if variable.labels else chance_within(variable.family, (low, high), inference.args(variable))
    if chance is not None and getattr(chance, "written", chance) is not None:
        causes = tuple(Sym(parent.name) for parent in inference.model.parents(variable))
        yield WorkedStep(
            "known-by-bounds", Density("P", (in_numbers(inference, seen.event),), causes), "=", to_tree(chance)
        )


def _sums_with_covariates(inference: Inference, seen: Draws) -> Iterator[tuple[Node, Expr]]:
    variable = inference.model[seen.name]
    listed = {one.name: one.values or () for one in inference.model.covariates_of(variable)} | {seen.name: seen.values}
    columns = [(Sym(f"{name}_i"), list(map(inference.expr, values))) for name, values in listed.items()]
    yield from ((bind(Sum, member), sum(values)) for member, values in columns)
    for place, (member, values) in enumerate(columns[:-1] if variable.family.name == "Normal" else ()):
        for other, others in columns[place:]:
            product = op("^", member, TWO) if other == member else op("*", member, other)
            yield bind(Sum, product), sum(a * b for a, b in zip(values, others, strict=True))


def _mean_and_squares(inference: Inference, seen: Draws | Summary) -> Iterator[tuple[Node, Expr]]:
    if isinstance(seen, Draws):
        values = list(map(inference.expr, seen.values))
        size, total, squares = sympy.Integer(len(values)), sum(values), sum(value**2 for value in values)
    elif seen.total and seen.squares:
        size, total, squares = map(inference.expr, (seen.size, seen.total, seen.squares))
    else:
        return
    centre = Sym(f"{seen.name}_bar")
    yield centre, total / size
    yield bind(Sum, op("^", minus(Sym(f"{seen.name}_i"), centre), TWO)), squares - total**2 / size


def data_steps(inference: Inference, seen: Observation, *, with_squares: bool = False) -> Iterator[WorkedStep]:
    """The sums that the likelihood needs, where they are more than a total."""
    model = inference.model
    if isinstance(seen, Bounds):
        yield from _chance_of_bounds(inference, seen)
        return
    if isinstance(seen, Draws) and model.covariates_of(model[seen.name]):
        sums = list(_sums_with_covariates(inference, seen))
    else:
        is_a_normal_sample = seen.name in model.samples and model[seen.name].family.name == "Normal"
        sums = list(_mean_and_squares(inference, seen)) if with_squares and is_a_normal_sample else []
    for place, (name, value) in enumerate(sums if all(value.is_number for _, value in sums) else ()):
        yield WorkedStep("" if place else "statistics", name, "=", short(value))
