"""Refuse a model whose arguments make no sense at some value that the unknown can take."""

from collections.abc import Mapping, Set
from functools import lru_cache
from itertools import product

import sympy

from grader.bayes.integrals import area_under
from grader.bayes.kernel import log_of, split
from grader.bayes.law import Row
from grader.bayes.likelihood import arguments
from grader.bayes.member import FamilyMember, check_arguments
from grader.bayes.model import Model, Variable
from grader.bayes.ranges import Range, goes_negative, is_not_real, margins_of
from grader.bayes.symbolic import ANY_VALUE, Expr, NoAnswer
from grader.language import tr


def argument_margins(variable: Variable, args: tuple[Expr, ...]) -> list[Expr]:
    """What must not be negative for the arguments to be valid."""
    if variable.family.name == "Density" and not variable.is_improper:
        return list(_margins_of_a_height(*args))
    return list(args) if variable.labels else margins_of(variable.family, variable.family.requires, args)


@lru_cache(maxsize=1024)
def _margins_of_a_height(height: Expr, low: Expr, high: Expr) -> tuple[Expr, ...]:
    """Its range is not empty, and its area is finite."""
    area = area_under(split(log_of(height), (ANY_VALUE,))[0], ANY_VALUE, (low, high))
    return (*([] if (high - low).has(sympy.oo) else [high - low]), *(area.margins if area else ()))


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
            tr(
                "the prior allows values of {unknown} at which the arguments of {name} make no sense. "
                "Choose a prior on the right range.",
                unknown=unknown,
                name=variable.name,
            )
        )
    _check_counts(variable, args, prior)
    if variable.labels or (variable.family.size and variable.family.discrete):
        _check_total(variable, args if variable.labels else args[1:], prior)


def _places(support: Range, *, whole: bool) -> list[Expr]:
    """Near each end of a range, and between them."""
    low, high = support
    little, far = sympy.S.Zero if whole else sympy.Rational(1, 10**6), sympy.Integer(10**4)
    start = -far if low.is_infinite else low + little
    stop = abs(start) + far if high.is_infinite else high - little
    return [start, stop, *([] if whole else [(2 * start + stop) / 3])]


@lru_cache(maxsize=4096)
def _is_invalid_somewhere(arg: Expr, ranges: tuple[tuple[Expr, Range], ...], counts: frozenset[Expr]) -> bool:
    """Whether a margin is known to be negative, or not real."""
    if len(ranges) == 1:
        ((unknown, support),), whole = ranges, bool(counts)
        return goes_negative(arg, unknown, support, whole=whole) or is_not_real(arg, unknown, support, whole=whole)
    names = [name for name, _ in ranges]
    corners = product(*(_places(support, whole=name in counts) for name, support in ranges))
    values = (arg.evalf(15, subs=dict(zip(names, corner, strict=True))) for corner in corners)
    return any(value.is_negative or value.is_extended_real is False for value in values)


def check_jointly(
    model: Model,
    unknowns: tuple[Variable, ...],
    row: Row,
    ranges: Mapping[Expr, Range],
    counts: Set[Expr],
    *,
    data: bool = True,
) -> None:
    """The arguments of these variables, and of the data, wherever several unknowns may lie."""
    for variable in (*unknowns, *(model[seen.name] for seen in model.data if data)):
        args = tuple(arg.xreplace(row) for arg in arguments(model, variable))
        if not variable.labels:
            check_arguments(variable.family, args)
        for name, arg in zip(variable.family.parameters, args, strict=False):
            if name in variable.family.counts and (moving := (arg.free_symbols & ranges.keys()) - counts):
                raise NoAnswer(
                    tr(
                        "{family} needs {name} to be a whole number, and {value} need not be one. "
                        "Give it a prior on whole numbers, such as a Poisson.",
                        family=variable.family.name,
                        name=name,
                        value=moving.pop(),
                    )
                )
        for margin in argument_margins(variable, args):
            own = {name: ends for name, ends in ranges.items() if margin.has(name)}
            is_in_numbers = (
                own
                and margin.free_symbols <= own.keys()
                and not any(end.free_symbols for ends in own.values() for end in ends)
            )
            if is_in_numbers and _is_invalid_somewhere(margin, tuple(own.items()), frozenset(counts & own.keys())):
                raise NoAnswer(
                    tr(
                        "the priors allow values of {names} at which the arguments of {name} make no sense. "
                        "Choose priors on the right ranges.",
                        names=", ".join(map(str, own)),
                        name=variable.name,
                    )
                )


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
                    tr(
                        "{family} needs {name} to be a whole number, and {value} need not be one. "
                        "Give it a prior on whole numbers, such as a Poisson.",
                        family=variable.family.name,
                        name=name,
                        value=arg,
                    )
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
        raise NoAnswer(
            tr(
                "the probabilities of {name} add up to {total}. Make their sum 1.",
                name=variable.name,
                total=sympy.Add(*chances),
            )
        )
