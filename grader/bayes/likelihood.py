"""The likelihood of one observation or sample, for SymPy: as a logarithm, or as its value under one hypothesis."""

from collections import Counter, defaultdict
from collections.abc import Set

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.censoring import chance_within, open_and_closed
from grader.bayes.law import Row
from grader.bayes.member import check_arguments, density, floated, is_large
from grader.bayes.model import Bounds, Draws, Model, Observation, Summary, Variable
from grader.bayes.symbolic import Expr, NoAnswer, support_at, to_sympy, to_tree
from grader.expr.indices import bind
from grader.expr.tree import Sum
from grader.language import tr


def arguments(model: Model, variable: Variable) -> tuple[Expr, ...]:
    """A variable's arguments, with the value of any observed variable that they mention."""
    seen = {
        sympy.Symbol(draws.name): to_sympy(draws.values[0])
        for draws in model.data
        if isinstance(draws, Draws) and draws.name in variable.mentions
    }
    args = tuple(to_sympy(arg).xreplace(seen) for arg in variable.args)
    return tuple(map(floated, args)) if variable.is_approximate else args


def support_margins(variable: Variable, seen: Observation, args: tuple[Expr, ...]) -> list[Expr]:
    """What must not be negative for the data to lie in the support."""
    if variable.labels:
        return []
    low, high = support_at(variable.family, args)
    if isinstance(seen, Bounds):
        start, stop = open_and_closed(seen, discrete=variable.family.discrete)
        smallest, largest = [stop], [start + int(variable.family.discrete)]
    elif isinstance(seen, Draws):
        smallest = largest = list(dict.fromkeys(map(to_sympy, seen.values)))
    else:
        mean = [to_sympy(seen.total) / to_sympy(seen.size)] if seen.total and not seen.whole else []
        extremes = [to_sympy(end) for end in (seen.smallest, seen.largest) if end]
        # Where one extreme is not stated, the other and the mean still say how far the sample reaches.
        smallest, largest = ([to_sympy(end)] if end else mean + extremes for end in (seen.smallest, seen.largest))
    margins = [value - low for value in smallest] + [high - value for value in largest]
    return [margin for margin in margins if not margin.has(sympy.oo, sympy.nan)]


def _draws(variable: Variable, seen: Draws, values: Row) -> dict[tuple[Expr, ...], int]:
    """Each distinct value, with how often it was seen."""
    drawn = tuple(to_sympy(value).xreplace(values) for value in seen.values)
    return {drawn: 1} if variable.family.size else Counter((value,) for value in drawn)


def _label_chances(variable: Variable, seen: Observation, args: tuple[Expr, ...], values: Row) -> list[Expr]:
    """The probability of each label that was drawn."""
    chances: dict[Expr, Expr] = defaultdict(int)
    for label, chance in zip(variable.labels, args, strict=True):
        chances[to_sympy(label).xreplace(values)] += chance  # two labels may turn out to be one number
    if isinstance(seen, Bounds) and all(label.is_number for label in chances):
        event = to_sympy(seen.event).xreplace(values)
        return [sympy.Add(*(chance for x, chance in chances.items() if event.xreplace({sympy.Symbol(seen.name): x})))]
    drawn = [to_sympy(value).xreplace(values) for value in seen.values] if isinstance(seen, Draws) else [None]
    if not set(drawn) <= chances.keys():
        raise NoAnswer(
            tr(
                "the data is impossible under this model: give {name} as a list of its values, {labels}.",
                name=seen.name,
                labels=", ".join(map(str, chances)),
            )
        )
    return [chances[value] for value in drawn]


def _summed(statistic: Expr, members: tuple[Expr, ...], summary: Summary, allowed: Set[Expr]) -> Expr:
    """A sum is one opaque number, so no unknown may stand in it."""
    one = sympy.Symbol(f"{summary.name}_i")
    stated = {one: summary.total, one**2: summary.squares}.get(statistic)
    if stated is not None:
        return to_sympy(stated)
    if summary.whole and statistic.free_symbols <= {*members, *allowed}:
        return to_sympy(bind(Sum, to_tree(statistic)))
    if statistic == one:
        remedy = tr("Add its sum in the data.")
    elif statistic == one**2:
        remedy = tr("Add sumsq, its sum of squares, in the data.")
    else:
        remedy = tr("Give it as a list in the data.")
    raise NoAnswer(
        tr("these totals do not tell enough about the sample {name}. {remedy}", name=summary.name, remedy=remedy)
    )


def over_the_sample(
    each: Expr,
    members: tuple[Expr, ...],
    seen: Summary,
    keep: Set[Expr] | None = None,
    allowed: Set[Expr] = frozenset(),
) -> Expr:
    """The sum of a formula in the members. With `keep`, only its terms that involve those symbols."""
    kernel, constant = kernels.split(each, members)
    total = to_sympy(seen.size) * constant
    for statistic, coefficient in kernel.items():
        if keep is None or (coefficient * statistic).free_symbols & keep:
            total += coefficient * _summed(statistic, members, seen, allowed)
    return total


def log_likelihood(model: Model, seen: Observation, keep: set[Expr] | None, args: tuple[Expr, ...] = ()) -> Expr:
    """With `keep`, only the terms that involve those symbols. `args` stand in for the variable's own."""
    variable = model[seen.name]
    args = args or arguments(model, variable)
    if variable.labels:
        return sympy.Add(*map(kernels.log_of, _label_chances(variable, seen, args, {})))
    if isinstance(seen, Bounds):
        return kernels.log_of(
            chance_within(variable.family, open_and_closed(seen, discrete=variable.family.discrete), args)
        )
    if isinstance(seen, Draws):
        draws = list(_draws(variable, seen, {}).items())
        if keep is None and variable.family.discrete and any(is_large(*at) for at, _ in draws):
            # So that no large factorial is worked out in full.
            args, draws = tuple(map(floated, args)), [(tuple(map(floated, at)), times) for at, times in draws]
        return sympy.Add(*(times * kernels.log_density(variable.family, args, at, keep) for at, times in draws))
    members = tuple(map(sympy.Symbol, (f"{seen.name}_i", *(one.member for one in model.covariates_of(variable)))))
    each = kernels.log_density(variable.family, args, members[:1], keep)
    return over_the_sample(each, members, seen, keep, set(map(sympy.Symbol, model.free_symbols)))


def likelihood(model: Model, seen: Observation, args: tuple[Expr, ...], values: Row, *, whole: bool) -> Expr:
    """At arguments that may make it zero. Without `whole`, it may lack a factor that every hypothesis shares."""
    variable = model[seen.name]
    if variable.labels:
        check_chances(variable, args)
        return sympy.Mul(*_label_chances(variable, seen, args, values))
    if any(margin.xreplace(values).is_negative for margin in support_margins(variable, seen, args)):
        return sympy.S.Zero
    check_arguments(variable.family, args)
    if isinstance(seen, Draws):
        draws = _draws(variable, seen, values).items()
        return sympy.Mul(*(density(variable.family, args, at) ** times for at, times in draws))
    if isinstance(seen, Bounds):
        low, high = (end.xreplace(values) for end in open_and_closed(seen, discrete=variable.family.discrete))
        return chance_within(variable.family, (low, high), args)
    if variable.family.is_free_form or model.covariates_of(variable):
        return kernels.exp_of(sympy.expand_mul(log_likelihood(model, seen, None, args))).xreplace(values)
    # In stand-ins first, since a hypothesis such as p = 0 has no logarithm.
    stand_ins = tuple(sympy.Dummy() for _ in args)
    written = zip(stand_ins, variable.args, strict=True)
    varying = {stand_in for stand_in, arg in written if to_sympy(arg).xreplace(values).free_symbols}
    log = log_likelihood(model, seen, None if whole else varying, stand_ins)
    numbers = map(floated, args) if is_large(to_sympy(seen.size).xreplace(values)) else args
    return kernels.exp_of(sympy.expand_mul(log)).xreplace({**values, **dict(zip(stand_ins, numbers, strict=True))})


def check_chances(variable: Variable, args: tuple[Expr, ...]) -> None:
    """Raises `NoAnswer` unless these can be the probabilities of the variable's labels."""
    if any(arg.is_negative for arg in args) or (sympy.Add(*args) - 1).is_zero is False:
        raise NoAnswer(
            tr(
                "the probabilities of {name} add up to {total}. Make them positive, with sum 1.",
                name=variable.name,
                total=sum(args),
            )
        )
