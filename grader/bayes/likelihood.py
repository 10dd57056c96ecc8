"""The likelihood of one observation or sample, for SymPy: as a logarithm, or as its value under one hypothesis."""

from collections import Counter, defaultdict

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.law import Row
from grader.bayes.member import check_arguments, density, floated, is_large
from grader.bayes.model import Draws, Observation, Summary, Variable
from grader.bayes.symbolic import Expr, NoAnswer, filled, to_sympy, to_tree
from grader.expr.indices import bind
from grader.expr.tree import Sum

IMPOSSIBLE = "the data is impossible under this model"


def support_margins(variable: Variable, seen: Observation, args: tuple[Expr, ...]) -> list[Expr]:
    """What must not be negative for the data to lie in the support."""
    if variable.labels:
        return []
    low, high = (filled(variable.family, end, args) for end in variable.family.support)
    if isinstance(seen, Draws):
        smallest = largest = list(dict.fromkeys(map(to_sympy, seen.values)))
    else:
        mean = [to_sympy(seen.total) / to_sympy(seen.size)] if seen.total and not seen.whole else []
        extremes = [to_sympy(end) for end in (seen.smallest, seen.largest) if end]
        # Where one extreme is not stated, the other and the mean still say how far the sample reaches.
        smallest, largest = ([to_sympy(end)] if end else mean + extremes for end in (seen.smallest, seen.largest))
    margins = [value - low for value in smallest] + [high - value for value in largest]
    return [margin for margin in margins if not margin.has(sympy.oo)]


def _draws(variable: Variable, seen: Draws, values: Row) -> dict[tuple[Expr, ...], int]:
    """Each distinct value, with how often it was seen."""
    drawn = tuple(to_sympy(value).xreplace(values) for value in seen.values)
    return {drawn: 1} if variable.family.size else Counter((value,) for value in drawn)


def _label_chances(variable: Variable, seen: Observation, args: tuple[Expr, ...], values: Row) -> list[Expr]:
    """The probability of each label that was drawn."""
    chances: dict[Expr, Expr] = defaultdict(int)
    for label, chance in zip(variable.labels, args, strict=True):
        chances[to_sympy(label).xreplace(values)] += chance  # two labels may turn out to be one number
    drawn = [to_sympy(value).xreplace(values) for value in seen.values] if isinstance(seen, Draws) else [None]
    if not set(drawn) <= chances.keys():
        raise NoAnswer(f"{IMPOSSIBLE}: give {seen.name} as a list of its values, {', '.join(map(str, chances))}.")
    return [chances[value] for value in drawn]


def _summed(statistic: Expr, one: Expr, summary: Summary) -> Expr:
    stated = {one: summary.total, one**2: summary.squares}.get(statistic)
    if stated is not None:
        return to_sympy(stated)
    if summary.whole and statistic.free_symbols == {one}:
        return to_sympy(bind(Sum, to_tree(statistic)))
    remedy = {one: "Add its sum", one**2: "Add sumsq, its sum of squares,"}.get(statistic, "Give it as a list")
    raise NoAnswer(f"these totals do not tell enough about the sample {summary.name}. {remedy} in the data.")


def log_likelihood(variable: Variable, seen: Observation, args: tuple[Expr, ...], keep: set[Expr] | None) -> Expr:
    """With `keep`, only the terms that involve those symbols."""
    if variable.labels:
        return sympy.Add(*map(kernels.log_of, _label_chances(variable, seen, args, {})))
    if isinstance(seen, Draws):
        draws = _draws(variable, seen, {}).items()
        return sympy.Add(*(times * kernels.log_density(variable.family, args, at, keep) for at, times in draws))
    one = sympy.Symbol(f"{seen.name}_i")
    kernel, constant = kernels.split(kernels.log_density(variable.family, args, (one,), keep), (one,))
    total = to_sympy(seen.size) * constant
    for statistic, coefficient in kernel.items():
        if keep is None or (coefficient * statistic).free_symbols & keep:
            total += coefficient * _summed(statistic, one, seen)
    return total


def likelihood(variable: Variable, seen: Observation, args: tuple[Expr, ...], values: Row, *, whole: bool) -> Expr:
    """At arguments that may make it zero. Without `whole`, it may lack a factor that every hypothesis shares."""
    if variable.labels:
        check_chances(variable, args)
        return sympy.Mul(*_label_chances(variable, seen, args, values))
    if any(margin.xreplace(values).is_negative for margin in support_margins(variable, seen, args)):
        return sympy.S.Zero
    check_arguments(variable.family, args)
    if isinstance(seen, Draws):
        draws = _draws(variable, seen, values).items()
        return sympy.Mul(*(density(variable.family, args, at) ** times for at, times in draws))
    # In stand-ins first, since a hypothesis such as p = 0 has no logarithm.
    stand_ins = tuple(sympy.Dummy() for _ in args)
    written = zip(stand_ins, variable.args, strict=True)
    varying = {stand_in for stand_in, arg in written if to_sympy(arg).xreplace(values).free_symbols}
    log = log_likelihood(variable, seen, stand_ins, None if whole else varying)
    numbers = map(floated, args) if is_large(to_sympy(seen.size).xreplace(values)) else args
    return kernels.exp_of(sympy.expand_mul(log)).xreplace({**values, **dict(zip(stand_ins, numbers, strict=True))})


def check_chances(variable: Variable, args: tuple[Expr, ...]) -> None:
    """Raises `NoAnswer` unless these can be the probabilities of the variable's labels."""
    if any(arg.is_negative for arg in args) or (sympy.Add(*args) - 1).is_zero is False:
        raise NoAnswer(f"the probabilities of {variable.name} add up to {sum(args)}. Make them positive, with sum 1.")
