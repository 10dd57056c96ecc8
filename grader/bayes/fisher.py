"""Fisher information: the expected curvature of the log likelihood."""

from dataclasses import replace

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.likelihood import arguments, over_the_sample
from grader.bayes.member import FamilyMember
from grader.bayes.model import Bounds, Draws, Model, Observation, Variable
from grader.bayes.symbolic import Expr, NoAnswer, filled, to_sympy
from grader.bayes.unnamed import Unnamed
from grader.language import tr


def _by_category(chances: tuple[Expr, ...], unknown: Expr) -> Expr:
    return sympy.Add(*(chance.diff(unknown) ** 2 / chance for chance in chances if chance.has(unknown)))


def _by_curvature(law: FamilyMember, unknown: Expr) -> Expr | None:
    curvature = -kernels.log_density(law.family, law.args, law.unknowns, {unknown}).diff(unknown, 2)
    if law.family.is_free_form:
        return Unnamed(law.kernel, law.unknown, law.support).exact_mean(curvature)
    return law.exact_mean(curvature)


def information_in_one(variable: Variable, args: tuple[Expr, ...], unknown: Expr) -> Expr:
    """In one observation of the variable."""
    family = variable.family
    if variable.labels:
        return _by_category(args, unknown)
    if any(filled(family, end, args).has(unknown) for end in family.support):
        raise NoAnswer(
            tr(
                "the range of {name} depends on {unknown}, so there is no Fisher information about it. "
                "For a prior, write it out, as in Density(1/{unknown}, 0, oo).",
                name=variable.name,
                unknown=unknown,
            )
        )
    if family.size and family.discrete:
        return args[0] * _by_category(args[1:], unknown)
    moved = {name: arg.diff(unknown) for name, arg in zip(family.parameters, args, strict=True) if arg.has(unknown)}
    if family.information and moved.keys() <= family.information.keys():
        return sympy.Add(*(filled(family, family.information[name], args) * slope**2 for name, slope in moved.items()))
    found = None if family.size else _by_curvature(FamilyMember(family, args, (sympy.Dummy(),)), unknown)
    if found is None or found.has(sympy.polygamma, sympy.Derivative, sympy.Integral):
        raise NoAnswer(
            tr(
                "the Fisher information about {unknown} has no closed form here. For a prior, write a Density.",
                unknown=unknown,
            )
        )
    return sympy.factor(sympy.together(found))


def _information_in(model: Model, seen: Observation, unknown: Expr) -> Expr:
    variable = model[seen.name]
    if isinstance(seen, Bounds):
        raise NoAnswer(
            tr("the Fisher information in the bounds on {name} is beyond the engine. Give its value.", name=seen.name)
        )
    one = information_in_one(variable, arguments(model, variable), unknown)
    if isinstance(seen, Draws):
        return one * (1 if variable.family.size else len(seen.values))
    members = tuple(sympy.Symbol(covariate.member) for covariate in model.covariates_of(variable))
    return over_the_sample(one, members, seen, allowed=one.free_symbols) if members else one * to_sympy(seen.size)


def information(model: Model, name: str) -> Expr:
    """In all the data. Any other unknown is held fixed."""
    unknown, own = sympy.Symbol(name), [seen for seen in model.data if seen.name == name]
    model = replace(model, data=tuple(seen for seen in model.data if seen not in own)).written_out  # it may be held
    data = [seen for seen in model.data if name in model[seen.name].mentions and seen.name not in model.held]
    if not data or model[name].family.discrete or model[name].family.size:
        raise NoAnswer(
            tr(
                "Fisher information needs data that depends on {name}, which must be one continuous number. "
                "Ask about such a parameter.",
                name=name,
            )
        )
    return sympy.factor(sympy.Add(*(_information_in(model, seen, unknown) for seen in data)))
