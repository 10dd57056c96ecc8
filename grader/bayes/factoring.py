"""A model as the product of its factors: one integrand for each combination of its finite unknowns."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.hypotheses import chances
from grader.bayes.integrand import Integrand
from grader.bayes.law import Row, linear_bound
from grader.bayes.likelihood import arguments, log_likelihood, support_margins
from grader.bayes.member import check_arguments, density
from grader.bayes.model import Model, Variable
from grader.bayes.ranges import Range, overlap, where_positive
from grader.bayes.symbolic import Expr, NoAnswer, support_at, to_sympy
from grader.bayes.update import limit_margins
from grader.language import tr

MAX_BRANCHES = 200
_MAX_ENUMERATED = 40  # the values of one unknown; more are summed in floating point

Choice = tuple[tuple[Expr, Expr], ...]  # a value for each finite unknown


def symbol_of(variable: Variable) -> Expr:
    return sympy.Symbol(variable.name)


def support_of(model: Model, variable: Variable) -> Range:
    return support_at(variable.family, arguments(model, variable))


def _is_enumerated(model: Model, variable: Variable, row: Row) -> bool:
    if variable.labels or not variable.family.discrete:
        return bool(variable.labels)
    low, high = (end.xreplace(row) for end in support_of(model, variable))
    return bool((high - low).is_Integer and high - low <= _MAX_ENUMERATED)


def choices(model: Model, unknowns: tuple[Variable, ...], values: Row) -> list[Choice]:
    """Those that the priors allow."""
    found: list[Choice] = [()]
    for variable in unknowns:
        if all(_is_enumerated(model, variable, {**values, **dict(choice)}) for choice in found):
            found = [
                (*choice, pair) for choice in found for pair in _options(model, variable, {**values, **dict(choice)})
            ]
        if len(found) > MAX_BRANCHES:
            raise NoAnswer(
                tr(
                    "beside a continuous unknown, the finite ones may have {max_branches} combinations at most. "
                    "Use fewer labels.",
                    max_branches=MAX_BRANCHES,
                )
            )
    return found


def _options(model: Model, variable: Variable, row: Row) -> Iterator[tuple[Expr, Expr]]:
    limits = [to_sympy(limit.event).xreplace(row) for limit in model.limits if limit.name == variable.name]
    args, unknown = tuple(arg.xreplace(row) for arg in arguments(model, variable)), symbol_of(variable)
    possible = dict.fromkeys(value for value, chance in chances(variable, args, row) if chance != 0)
    return ((unknown, value) for value in possible if all(limit.xreplace({unknown: value}) for limit in limits))


def _log_chance(model: Model, variable: Variable, row: Row) -> Expr:
    args, value = tuple(arg.xreplace(row) for arg in arguments(model, variable)), row[symbol_of(variable)]
    if not variable.labels:
        return kernels.log_of(density(variable.family, args, (value,)))
    own = (arg for label, arg in zip(variable.labels, args, strict=True) if to_sympy(label) == value)
    return kernels.log_of(sympy.Add(*own))


@lru_cache(maxsize=256)
def _log_likelihood(model: Model, keep: frozenset[Expr] | None) -> Expr:
    return sympy.Add(*(log_likelihood(model, seen, None if keep is None else set(keep)) for seen in model.data))


def margins_of_the_data(model: Model) -> list[Expr]:
    return [
        m for seen in model.data for m in support_margins(model[seen.name], seen, arguments(model, model[seen.name]))
    ]


def _narrowed(ranges: dict[Expr, Range], margins: list[Expr]) -> frozenset[Expr]:
    """Each margin bounds the last unknown in it. Gives those whose ranges may then be empty."""
    squeezed = set()
    for margin in margins:
        if unknown := next((name for name in reversed(ranges) if margin.has(name)), None):
            if linear_bound(margin, unknown) is None:
                raise NoAnswer(
                    tr("a support must be linear in {unknown}. Restate the model in that bound.", unknown=unknown)
                )
            ranges[unknown] = overlap(ranges[unknown], where_positive([margin], unknown))
            if any(end.free_symbols & ranges.keys() for end in ranges[unknown]):
                squeezed.add(unknown)
    return frozenset(squeezed)


@lru_cache(maxsize=1024)
def integrand_of(model: Model, unknowns: tuple[Variable, ...], choice: Choice, *, whole: bool = False) -> Integrand:
    """Without `whole`, it may lack a factor that every choice shares."""
    row, keep = dict(choice), None if whole else frozenset(map(symbol_of, unknowns))
    left = [variable for variable in unknowns if symbol_of(variable) not in row]
    for vector in (variable for variable in left if variable.family.size):
        raise NoAnswer(
            tr("the vector {name} cannot be inferred together with another unknown. Fix that one.", name=vector.name)
        )
    terms = [_log_likelihood(model, keep)]
    for variable in left:
        at = (symbol_of(variable),)
        terms.append(
            kernels.log_density(variable.family, arguments(model, variable), at, None if keep is None else set(keep))
        )
    chosen = (_log_chance(model, variable, row) for variable in unknowns if variable not in left)
    ranges = {}
    for variable in left:
        low, high = (end.xreplace(row) for end in support_of(model, variable))
        ranges[symbol_of(variable)] = low, high
    margins = [*margins_of_the_data(model), *(margin for variable in left for margin in limit_margins(model, variable))]
    squeezed = _narrowed(ranges, [margin.xreplace(row) for margin in margins])
    log = sympy.Add(*terms).xreplace(row) + sympy.Add(*chosen)
    kernel, constant = kernels.split(log, tuple(ranges)) if ranges else ({}, log)
    counts = frozenset(symbol_of(variable) for variable in left if variable.family.discrete)
    return Integrand(kernel, constant, ranges, counts, squeezed).abbreviated()


def check_priors(model: Model, unknowns: tuple[Variable, ...], row: Row) -> None:
    for variable in (variable for variable in unknowns if not variable.labels):
        check_arguments(variable.family, tuple(arg.xreplace(row) for arg in arguments(model, variable)))
