"""A model's densities as a person writes them: with numbers worked in, and with no indicator."""

from collections.abc import Iterable, Mapping, Sequence

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.factors import chance_between, density_of, is_sample, support_of
from grader.bayes.member import FamilyMember
from grader.bayes.model import Bounds, Draws, Variable
from grader.bayes.proofs.task import Task
from grader.bayes.symbolic import Expr, NoAnswer, as_fraction, tidy, to_sympy
from grader.bayes.writing import collected, kernel_of, varying_part
from grader.expr.indices import bind
from grader.expr.shapes import factors, folded
from grader.expr.tree import (
    ONE,
    Dist,
    Indicator,
    Integral,
    Node,
    Num,
    Op,
    Product,
    Reduction,
    Sum,
    Sym,
    children,
    decimals,
    is_op,
    joined,
    minus,
    op,
    rewrite,
    substitute,
    symbols,
    walk,
)
from grader.language import tr

Row = Mapping[str, Node]  # values of some variables

_MAX_LISTED = 4  # observations whose factors are written one by one


def tidied(tree: Node) -> Node:
    return as_fraction(tidy(to_sympy(tree)))


def in_row(tree: Node, row: Row) -> Node:
    """With these values put in, and the picks that they settle."""

    def chosen(node: Node) -> Node | None:
        match node:
            case Op("pick", (Sym(name), *pairs)) if name in row:
                return next((in_row(own, row) for label, own in map(children, pairs) if label == row[name]), None)
        return None

    return substitute(rewrite(tree, chosen), row)


def times(*parts: Node) -> Node:
    return joined("*", [part for part in parts if part != ONE])


def chain(*sides: Node) -> Node:
    """Of equalities, with no side said twice."""
    first, *rest = dict.fromkeys(sides)
    return op("=", first, chain(*rest)) if rest else first


def _neater(node: Node) -> Node | None:
    match node:
        case Op("^", (Op("sqrt", (square,)), Num(2))):
            return rewrite(square, _neater)
        case Op("/", (Op("neg", (Op("/", (top, first)),)), second)):
            return op("/", op("neg", rewrite(top, _neater)), op("*", first, second))
        case Sum(body, Sym(name), Num(first), Num(last)) if last - first < _MAX_LISTED:
            return joined("+", [substitute(body, {name: Num(count)}) for count in range(int(first), int(last) + 1)])
    return None


def _is_a_high_power(node: Node) -> bool:
    match node:
        case Op("^", (base, Num(exponent))):
            return exponent > _MAX_LISTED and not symbols(base) and folded(base) != ONE
    return False


def neat(tree: Node) -> Node:
    """Whole-number arithmetic is done, but a decimal stays as the author wrote it, and a high power as a power."""
    kept = [*decimals(tree), *filter(_is_a_high_power, walk(tree))]
    hidden: dict[Node, Node] = {number: Sym(f"#{place}") for place, number in enumerate(kept)}
    shown = {name: number for number, name in hidden.items()}
    return rewrite(folded(rewrite(rewrite(tree, _neater), hidden.get)), shown.get)


def _product_of(parts: Iterable[tuple[Node, bool]]) -> Node:
    kept = list(parts)
    top, bottom = ([part for part, is_up in kept if is_up == side] for side in (True, False))
    return neat(op("/", joined("*", top), joined("*", bottom)))


def plain_density(law: Dist, at: Sequence[Node]) -> Node:
    return _product_of(part for part in factors(density_of(law, at)) if not isinstance(part[0], Indicator))


def logarithm(density: Node) -> Expr:
    """Of a product, factor by factor, so that no large power is worked out."""
    terms = []
    for part, is_up in factors(density):
        base, exponent = children(part) if is_op(part, "^") else (part, ONE)
        terms.append(to_sympy(exponent) * kernels.log_of(to_sympy(base)) * (1 if is_up else -1))
    return sympy.Add(*terms)


def constant_part(integrand: Node, name: str) -> Node:
    """What is left of a product of powers and exponentials when its terms in this name are collected."""

    def left_of(part: Node) -> Node:
        if isinstance(part, Product) and name in symbols(part):
            return ONE if (each := constant_part(part.body, name)) == ONE else bind(Product, each, "i")
        if name not in symbols(part):
            return part
        return as_fraction(kernels.exp_of(kernels.split(logarithm(part), (sympy.Symbol(name),))[1]))

    return _product_of((left_of(part), is_up) for part, is_up in factors(integrand))


def law_in(variable: Variable, row: Row) -> Dist:
    return Dist(variable.family.name, tuple(in_row(arg, row) for arg in variable.args))


def _at(variable: Variable, row: Row, values: Sequence[Node]) -> Node:
    if variable.labels:
        if values[0] not in variable.labels:
            raise NoAnswer(tr("a proof needs the value of {name}. Give it in the data.", name=variable.name))
        return in_row(variable.args[variable.labels.index(values[0])], row)
    return plain_density(law_in(variable, row), values)


def factor(task: Task, variable: Variable, row: Row | None = None, about: set[str] | None = None) -> Node:
    """One variable's density given its parents. With `about`, only the part that holds those names."""
    row = {**task.fixed, **(row or {})}
    seen = next((seen for seen in task.model.data if seen.name == variable.name), None)

    def kept(density: Node) -> Node:
        return density if about is None else varying_part(density, about)

    if isinstance(seen, Bounds):
        return neat(chance_between(law_in(variable, row), seen))
    if seen is None or not is_sample(variable, seen):
        values = seen.formulas if seen else [row.get(name, Sym(name)) for name in variable.components]
        return kept(_at(variable, row, values))
    is_short = isinstance(seen, Draws) and len(seen.values) <= _MAX_LISTED and not task.model.covariates_of(variable)
    if variable.labels or is_short:
        return times(*(kept(_at(variable, row, [value])) for value in seen.formulas))
    return bind(Product, kept(_at(variable, row, [Sym(f"{variable.name}_i")])), "i")


def product(task: Task, variables: Sequence[Variable], row: Row | None = None, about: set[str] | None = None) -> Node:
    """A hypothesis's prior comes first, then the data's factors, then the other priors."""
    ordered = [own for own in variables if own.name in task.model.observed]
    ordered = [own for own in variables if own.labels and own not in ordered] + ordered
    ordered += [own for own in reversed(variables) if own not in ordered]
    return times(*(factor(task, own, row, about) for own in ordered))


def kernel(law: FamilyMember) -> Node:
    """In the form from which its parameters can be read."""
    is_collected = law.family.name in ("Beta", "Gamma", "Pareto")
    return collected(law.kernel) if is_collected or law.family.size else neat(kernel_of(law))


def area_of_kernel(law: FamilyMember) -> Node:
    whole = plain_density(law.tree(), [Sym(str(own)) for own in law.unknowns])
    return _product_of((part, not is_up) for part, is_up in factors(whole) if str(law.unknown) not in symbols(part))


def simplest_product(*parts: Node) -> Node:
    whole = sympy.Mul(*map(to_sympy, parts))
    return as_fraction(min([whole, sympy.powsimp(whole), tidy(whole)], key=sympy.count_ops))


def over(variable: Variable, body: Node, law: Dist | None = None) -> Reduction:
    """The integral or sum over a variable's support, or over that of this law."""
    if variable.family.size:
        return Integral(body, Sym(variable.name))
    low, high = map(folded, support_of(law or variable.law))
    return (Sum if variable.family.discrete else Integral)(body, Sym(variable.name), low, high)


def odds(chance: Node) -> Node:
    return op("/", chance, minus(ONE, chance))
