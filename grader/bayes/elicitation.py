"""A family's member from its summaries: `Beta(mean=0.6, sd=0.2)`."""

from collections.abc import Mapping
from functools import cache

import sympy

from grader.bayes.family import Family, formula
from grader.bayes.member import check_arguments
from grader.bayes.symbolic import Expr, NoAnswer, to_sympy, to_tree
from grader.errors import GraderError
from grader.expr.tree import Node
from grader.language import tr

_USUAL_MEMBER = (sympy.Rational(53, 10), sympy.Rational(71, 10), sympy.Rational(19, 10))  # which has every summary


def _meaning(family: Family, name: str) -> Expr:
    """A summary or parameter, as a formula in the parameters."""
    cases = {"mean": family.mean, "variance": family.variance, "mode": family.mode, "median": family.median}.get(name)
    if cases is None and (own := family.synonyms.get(name, (name, "x"))) and own[0] in family.parameters:
        given = sympy.Symbol("x")
        return sympy.solve(to_sympy(formula(own[1])) - sympy.Symbol(own[0]), given)[-1]
    if not cases or (name == "median" and "" not in cases):
        raise GraderError(
            tr(
                "a {family} cannot be found from its {name}. Give its mean, mode, var or sd.",
                family=family.name,
                name=name,
            )
        )
    return to_sympy(formula(next(iter(cases.values()))))


@cache
def _solutions(family: Family, names: tuple[str, ...]) -> tuple[tuple[Expr, ...], list[tuple[Expr, ...]]]:
    """Stand-ins for the summaries, and each way to get the parameters from them. The usual way comes first."""
    parameters, stand_ins = tuple(map(sympy.Symbol, family.parameters)), tuple(sympy.Dummy() for _ in names)
    meanings = [_meaning(family, name) for name in names]
    equations = [sympy.numer(sympy.together(one - value)) for one, value in zip(meanings, stand_ins, strict=True)]
    if not all(equation.is_polynomial(*parameters) for equation in equations):
        return stand_ins, []
    basis = sympy.groebner(equations, *parameters, order="lex")
    if max(sympy.degree(factor, parameters[-1]) for factor, _ in sympy.factor_list(basis[-1])[1]) > 2:
        return stand_ins, []  # the roots of a cubic are of no use as formulas
    member = dict(zip(parameters, _USUAL_MEMBER, strict=False))
    summaries = {stand_in: one.xreplace(member) for stand_in, one in zip(stand_ins, meanings, strict=True)}
    found = [
        tuple(sympy.factor(solution[name]) for name in parameters)
        for solution in sympy.solve(equations, parameters, dict=True)
        if solution.keys() == set(parameters)
    ]
    right = (
        args
        for args in found
        if all(abs(a.xreplace(summaries) - member[p]) < 1e-9 for a, p in zip(args, parameters, strict=True))
    )
    return stand_ins, list(right)


def _by_search(family: Family, stated: Mapping[str, Expr]) -> tuple[Expr, ...]:
    import numpy as np
    from scipy.optimize import least_squares

    from grader.bayes.arrays import Array, surface

    parameters = list(map(sympy.Symbol, family.parameters))
    gaps = [surface(_meaning(family, name) / value - 1, parameters) for name, value in stated.items()]

    def misses(logs: Array) -> list[float]:
        return [float(gap(dict(zip(parameters, 1 + np.exp(logs), strict=True)))) for gap in gaps]

    fit = least_squares(misses, np.ones(len(parameters)), xtol=1e-15, ftol=1e-15, gtol=1e-15)
    if np.abs(fit.fun).max() > 1e-11:
        raise NoAnswer(tr("no {family} has these summaries. Check them against each other.", family=family.name))
    return tuple(map(sympy.Float, 1 + np.exp(fit.x)))


def from_summaries(family: Family, written: Mapping[str, Node]) -> tuple[Node, ...]:
    """The arguments of the one member that has them."""
    stated = {name: to_sympy(value) for name, value in written.items()}
    if "sd" in stated:
        stated["variance"] = stated.pop("sd") ** 2
    stand_ins, solutions = _solutions(family, tuple(stated)) if len(stated) == len(written) else ((), [])
    if solutions:
        args = tuple(arg.xreplace(dict(zip(stand_ins, stated.values(), strict=True))) for arg in solutions[0])
    elif stated.keys() == {"mode", "variance"}:
        args = _by_search(family, stated)
    else:
        raise GraderError(
            tr("these summaries do not settle a {family}. Give its mean with its var, sd or mode.", family=family.name)
        )
    if any(arg.has(sympy.nan) for arg in args):
        raise NoAnswer(
            tr("many a {family} has these summaries. Give its var or sd in place of one.", family=family.name)
        )
    try:
        check_arguments(family, args)
    except NoAnswer:
        raise NoAnswer(
            tr("no {family} has these summaries. Check them against each other.", family=family.name)
        ) from None
    return tuple(map(to_tree, args))
