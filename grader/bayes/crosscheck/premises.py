"""Brute force starts from the model as the engine read it. This checks that against what the author wrote."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from grader.bayes.crosscheck import densities
from grader.bayes.crosscheck.comparison import Comparison
from grader.bayes.crosscheck.floats import Beyond, Point, log_size, value
from grader.bayes.crosscheck.information import alone, information, information_in_one, somewhere
from grader.bayes.crosscheck.summaries import Summaries
from grader.bayes.families import FAMILIES
from grader.bayes.model import Model, Variable
from grader.bayes.notation import parameter_name, positional
from grader.expr.tree import Dist, children, is_op
from grader.language import tr

Comparisons = Iterator[Comparison]

_IN_SCIPY = {"mean": "mean", "variance": "var", "sd": "std", "median": "median"}


def _summary(variable: Variable, name: str, stated: float, point: Point) -> float | None:
    """None for a name that is only another word for a parameter."""
    family, args = variable.family, densities.arguments(variable, point)
    if name == "mode":
        low, high = densities.in_scipy(family, args, "ppf", [1e-9, 1 - 1e-9])
        for _ in range(5):
            places = np.linspace(low, high, 101)
            best = int(np.argmax(densities.in_scipy(family, args, "logpdf", places)))
            low, high = places[max(best - 1, 0)], places[min(best + 1, 100)]
        return stated if stated == 0 and best == 0 else float(places[best])
    if name == "precision":
        return None if family.name != "Normal" else 1 / float(densities.in_scipy(family, args, "var"))
    is_of_the_logarithm = family.name == "LogNormal"
    if name in _IN_SCIPY and not is_of_the_logarithm:
        return float(densities.in_scipy(family, args, _IN_SCIPY[name]))
    return None


def _summaries(variable: Variable, written: Dist, point: Point) -> Comparisons:
    for label, formula in (children(arg) for arg in written.args if is_op(arg, "=", ":")):
        name, stated = parameter_name(label), float(value(formula, point))
        if (found := _summary(variable, name, stated, point)) is not None:
            size = abs(stated) or 1
            what = tr("the {name} of {variable}", name=name, variable=variable.name)
            yield Comparison(what, stated, lambda _, found=found: found, size)  # type: ignore[misc]


def _log_jeffreys(model: Model, name: str, point: Point, level: int) -> float:
    found = information(model, name, point, level)
    if not found:  # with no data, it comes from one future observation
        child = next(one for one in model.variables if name in one.mentions and one.name not in model.causes)
        found = information_in_one(child, name, point, level)
    return float(np.log(found) / 2)


def _log_written(model: Model, variable: Variable, written: Dist) -> Callable[[Point, int], float]:
    """The height that the author meant, up to a constant."""
    if variable.is_jeffreys:
        return partial(_log_jeffreys, model, variable.name)
    if written.family == "Density":
        return lambda point, _: float(log_size(written.args[0], {**point, f"{variable.name}_i": point[variable.name]}))
    family = FAMILIES[written.family]  # an improper limit, such as Beta(0, 0)

    def near_the_limit(point: Point, _: int) -> float:
        args = [value(arg, point) or 1e-30 for arg in positional(family, written.args)]
        return float(densities.in_scipy(family, args, "logpdf", point[variable.name]))

    return near_the_limit


def _own_density(model: Model, variable: Variable, written: Dist, point: Point) -> Comparisons:
    own, log_written = alone(variable, point), _log_written(model, variable, written)
    if not variable.is_improper:
        yield Comparison(tr("the log of the area under the density of {name}", name=variable.name), 0, own.log_area, 1)
    first, *others = somewhere(own, 3)

    def rise(other: Point, level: int) -> float:
        return log_written(other, level) - log_written(first, level)

    for other in others:
        taken = float(own.product.log(other) - own.product.log(first))
        yield Comparison(
            tr("the log ratio of two heights of the density of {name}", name=variable.name),
            taken,
            partial(rise, other),
            1,
        )


def premises(posterior: Summaries) -> Comparisons:
    model = posterior.model
    for variable in model.variables:
        if (written := variable.written) is None or written.family == "Flat":
            continue
        children_too = [one.name for one in model.variables if variable.is_jeffreys and variable.name in one.mentions]
        (point,) = somewhere(posterior.over([variable.name, *children_too]), 1)
        for covariate in model.covariates_of(variable):
            if not point[covariate.name].values:
                raise Beyond
            point = {**point, covariate.member: np.float64(point[covariate.name].values[0])}
        if variable.family.is_free_form:
            yield from _own_density(model, variable, written, point)
        else:
            yield from _summaries(variable, written, point)
