"""Refuse a model whose arguments make no sense at some value that the unknown can take."""

import sympy

from grader.bayes.member import FamilyMember
from grader.bayes.model import Variable
from grader.bayes.ranges import Range, goes_negative, is_not_real, margins_of
from grader.bayes.symbolic import Expr, NoAnswer


def argument_margins(variable: Variable, args: tuple[Expr, ...]) -> list[Expr]:
    """What must not be negative for the arguments to be valid."""
    return list(args) if variable.labels else margins_of(variable.family, variable.family.requires, args)


def check_throughout(variable: Variable, args: tuple[Expr, ...], prior: FamilyMember, support: Range) -> None:
    """For a continuous or countable unknown. Finite hypotheses are checked one by one."""
    unknown = prior.unknown
    margins = argument_margins(variable, args)
    if prior.family.size:
        is_invalid = any(_is_negative_for_some_shares(margin, prior.unknowns) for margin in margins)
    else:
        is_invalid = any(goes_negative(margin, unknown, support, whole=prior.discrete) for margin in margins) or any(
            is_not_real(arg, unknown, support, whole=prior.discrete) for arg in args
        )
    if is_invalid:
        raise NoAnswer(
            f"the prior allows values of {unknown} at which the arguments of {variable.name} make no sense. "
            "Choose a prior on the right range."
        )
    _check_counts(variable, args, prior)
    if variable.labels or (variable.family.size and variable.family.discrete):
        _check_total(variable, args if variable.labels else args[1:], prior)


def _is_negative_for_some_shares(margin: Expr, shares: tuple[Expr, ...]) -> bool:
    """Tried at the centre and near each corner."""
    if not margin.free_symbols or not margin.free_symbols <= set(shares):
        return False
    little = sympy.Rational(1, 10**6)
    rows = [{**dict.fromkeys(shares, little), share: 1 - little * (len(shares) - 1)} for share in shares]
    rows.append(dict.fromkeys(shares, sympy.Rational(1, len(shares))))
    return any(margin.xreplace(row).is_negative for row in rows)


def _check_counts(variable: Variable, args: tuple[Expr, ...], prior: FamilyMember) -> None:
    for name, arg in zip(variable.family.parameters, args, strict=False):
        if name in variable.family.counts and arg.has(*prior.unknowns):
            if prior.discrete:
                tried = (arg.xreplace({prior.unknown: prior.support[0] + step}) for step in range(12))
                is_whole = all(value.is_integer is not False for value in tried)
            else:
                is_whole = isinstance(arg, sympy.floor)
            if not is_whole:
                raise NoAnswer(
                    f"{variable.family.name} needs {name} to be a whole number, and {arg} need not be one. "
                    "Give it a prior on whole numbers, such as a Poisson."
                )


def _check_total(variable: Variable, chances: tuple[Expr, ...], prior: FamilyMember) -> None:
    total = sympy.Add(*chances)
    if prior.family.size:
        total = total.xreplace({prior.unknown: 1 - sum(prior.unknowns[1:])})
    if not total.has(*prior.unknowns) or total.free_symbols - set(prior.unknowns):
        is_wrong = (total - 1).is_zero is False
    else:
        rows = ({name: sympy.Rational(3 + k, scale) for k, name in enumerate(prior.unknowns)} for scale in (2, 101))
        is_wrong = any(not abs((total - 1).xreplace(row).evalf(30)) < 1e-20 for row in rows)
    if is_wrong:
        raise NoAnswer(f"the probabilities of {variable.name} add up to {sympy.Add(*chances)}. Make their sum 1.")
