"""Refuse data that no sample could be, that the model cannot produce, or that says too little."""

from collections.abc import Iterator, Set

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.law import Row
from grader.bayes.likelihood import check_chances
from grader.bayes.member import check_arguments
from grader.bayes.model import Bounds, Draws, Observation, Summary, Variable
from grader.bayes.symbolic import Expr, NoAnswer, filled, to_sympy
from grader.expr.tree import Node
from grader.language import tr


def check_observation(
    variable: Variable, seen: Observation, args: tuple[Expr, ...], values: Row, unknowns: Set[Expr]
) -> None:
    """What still holds a symbol is taken to be in order."""

    def value(node: Node | None) -> Expr:
        return node and to_sympy(node).xreplace(values)

    if variable.labels:
        check_chances(variable, args)
        drawn = set() if isinstance(seen, Bounds) else set(map(value, seen.formulas))
        if any(
            all(arg == 0 for label, arg in zip(variable.labels, args, strict=True) if value(label) == one)
            for one in drawn & set(map(value, variable.labels))
        ):
            raise NoAnswer(
                tr(
                    "the data is impossible under this model: {name} has a value whose probability is 0. "
                    "Check the data.",
                    name=seen.name,
                )
            )
        return
    check_arguments(variable.family, args)
    if any(number.is_number and not number.is_real for number in map(value, seen.formulas)):
        raise NoAnswer(tr("the data for {name} must be finite real numbers. Correct it.", name=seen.name))
    if isinstance(seen, Draws):
        _check_draws(variable, args, [value(node) for node in seen.values])
    elif isinstance(seen, Bounds):
        _check_bounds(variable, args, value(seen.low), value(seen.high))
    elif not seen.whole:
        _check_sufficient(variable, seen, args, unknowns)
        size, total, squares, smallest, largest = map(
            value, (seen.size, seen.total, seen.squares, seen.smallest, seen.largest)
        )
        if size.is_number and (size < 1 or not size.is_Integer):
            raise NoAnswer(
                tr("the size of the sample {name} must be a whole number, at least 1. Correct its n.", name=seen.name)
            )
        _check_whole(variable, [one for one in (total, squares, smallest, largest) if one is not None])
        _check_ends(variable, args, [one for one in (total and total / size, smallest, largest) if one is not None])
        if any(margin.is_negative for margin in _slack(variable, args, size, total, squares, (smallest, largest))):
            raise NoAnswer(
                tr(
                    "no sample of {name} has these totals, so the data is impossible under this model. "
                    "Check them against each other and against the likelihood's range.",
                    name=seen.name,
                )
            )


def _check_draws(variable: Variable, args: tuple[Expr, ...], drawn: list[Expr]) -> None:
    _check_whole(variable, drawn)
    if not variable.family.size:
        _check_ends(variable, args, list(set(drawn)))
    elif not variable.family.discrete:
        if (sympy.Add(*drawn) - 1).is_zero is False or any(share.is_nonpositive for share in drawn):
            raise NoAnswer(
                tr(
                    "the data is impossible under this model: the shares of {name} must be positive, and add up "
                    "to 1. Correct them.",
                    name=variable.name,
                )
            )
    elif (sum(drawn) - args[0]).is_zero is False:
        raise NoAnswer(
            tr(
                "the data is impossible under this model: the counts of {name} must add up to {total}. Correct them.",
                name=variable.name,
                total=args[0],
            )
        )
    elif any(chance == 0 and count.is_positive for chance, count in zip(args[1:], drawn, strict=True)):
        raise NoAnswer(
            tr(
                "the data is impossible under this model: {name} has a count whose probability is 0. Check the data.",
                name=variable.name,
            )
        )


def _check_bounds(variable: Variable, args: tuple[Expr, ...], low: Expr, high: Expr) -> None:
    """An end that was not given is None."""
    ends = [end for end in (low, high) if end is not None]
    if variable.family.discrete and any(end.is_number and not end.is_Integer for end in ends):
        raise NoAnswer(tr("{name} counts whole numbers, so give its bounds as whole numbers too.", name=variable.name))
    if len(ends) == 2 and ((high - low).is_negative or (high == low and not variable.family.discrete)):
        raise NoAnswer(
            tr(
                "the data is impossible under this model: no value of {name} lies between its bounds. Correct them.",
                name=variable.name,
            )
        )
    least, most = (filled(variable.family, text, args) for text in variable.family.support)
    if any((end - least).is_extended_negative or (most - end).is_extended_negative for end in ends):
        raise NoAnswer(
            tr(
                "a bound on {name} lies outside its range, {least} to {most}. Correct it.",
                name=variable.name,
                least=least,
                most=most,
            )
        )


def _check_whole(variable: Variable, numbers: list[Expr]) -> None:
    if variable.family.discrete and any(number.is_number and not number.is_Integer for number in numbers):
        raise NoAnswer(
            tr(
                "the data is impossible under this model: {name} counts whole numbers. Correct the data.",
                name=variable.name,
            )
        )


def _check_ends(variable: Variable, args: tuple[Expr, ...], drawn: list[Expr]) -> None:
    """The kernel drops a factor that is free of the unknown, even one that is 0 or infinite."""
    family = variable.family
    if family.discrete or family.has_a_bound:
        return
    for end in {filled(family, text, args) for text in family.support} & set(drawn):
        point = sympy.Dummy()
        if kernels.log_density(family, args, (point,)).xreplace({point: end}).has(sympy.zoo, sympy.nan):
            raise NoAnswer(
                tr(
                    "the data is impossible under this model: a {family} value is never exactly {end}. "
                    "Check the data for {name}.",
                    family=family.name,
                    end=end,
                    name=variable.name,
                )
            )


def _check_sufficient(variable: Variable, seen: Summary, args: tuple[Expr, ...], unknowns: Set[Expr]) -> None:
    for end, stated, word in zip(variable.family.support, (seen.smallest, seen.largest), ("min", "max"), strict=True):
        if stated is None and (moved_by := filled(variable.family, end, args).free_symbols & unknowns):
            raise NoAnswer(
                tr(
                    "the range of {name} depends on {unknown}. Add the sample's {end} to the data.",
                    name=seen.name,
                    unknown=min(map(str, moved_by)),
                    end=word,
                )
            )


def _slack(
    variable: Variable, args: tuple[Expr, ...], size: Expr, total: Expr, squares: Expr, extremes: tuple[Expr, Expr]
) -> Iterator[Expr]:
    """What must not be negative for some sample to have these totals. A total that was not given is None."""
    ends = (filled(variable.family, text, args) for text in variable.family.support)
    low, high = (end if stated is None else stated for end, stated in zip(ends, extremes, strict=True))
    if low.is_finite is not False and high.is_finite is not False:
        yield high - low
    # The stated extremes are members of the sample. Take them out, and see what is left for the rest.
    members = {extreme for extreme in extremes if extreme is not None}
    if any(member.free_symbols for member in members):
        members = set()
    rest = size - len(members)
    yield rest
    total = None if total is None else total - sum(members)
    squares = None if squares is None else squares - sum(member**2 for member in members)
    if total is not None:
        yield from (margin for margin in (total - rest * low, rest * high - total) if not margin.has(sympy.nan))
        if rest == 0:
            yield -abs(total)
    if squares is not None:
        yield from _slack_in_squares(rest, total, squares, (low, high), whole=variable.family.discrete)


def _slack_in_squares(
    size: Expr, total: Expr, squares: Expr, ends: tuple[Expr, Expr], *, whole: bool
) -> Iterator[Expr]:
    low, high = ends
    yield squares
    if size == 0:
        yield -squares
    elif total is None:
        if low.is_real and high.is_real:
            yield size * max(low**2, high**2) - squares
        yield from (squares - size * end**2 for end, sign in ((low, 1), (high, -1)) if end.is_real and sign * end > 0)
    else:
        mean = total / size
        yield squares - total * mean
        if size == 1:
            yield total**2 - squares
        # The spread is greatest with all the values but one at an end.
        yield from ((size - 1) * end**2 + (total - (size - 1) * end) ** 2 - squares for end in ends if end.is_real)
        if low.is_real and high.is_real:
            yield (low + high) * total - size * low * high - squares
        if whole and mean.is_Rational and squares.is_Integer:
            below = sympy.floor(mean)  # the spread is least with every value next to the mean
            yield squares - (2 * below + 1) * total + size * below * (below + 1)
            yield -((squares - total) % 2)  # a whole number is odd just when its square is
