"""Complete the variables that an author wrote as `Density`, `Jeffreys` or an improper limit."""

from dataclasses import replace

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.events import Condition
from grader.bayes.fisher import information, information_in_one
from grader.bayes.integrals import area_under
from grader.bayes.law import linear_bound, typical
from grader.bayes.likelihood import arguments
from grader.bayes.member import check_arguments
from grader.bayes.model import Bounds, Model, Variable
from grader.bayes.ranges import Range, where_positive
from grader.bayes.symbolic import ANY_VALUE, Expr, Integrated, NoAnswer, to_sympy, to_tree
from grader.bayes.usual_forms import usual
from grader.bayes.validity import argument_margins
from grader.language import tr

_BOUND = sympy.Symbol("#bound")


def _valid_range(model: Model, children: list[Variable], unknown: Expr) -> Range:
    """Where the arguments make sense. What is squared or inverted there, as a standard deviation is, is positive."""
    margins = [margin for child in children for margin in argument_margins(child, arguments(model, child))]
    powers = (margin.as_independent(unknown, as_Add=False)[1].as_base_exp() for margin in margins)
    roots = (base for base, power in powers if power != 1 and linear_bound(base, unknown))
    support = where_positive([*margins, *roots], unknown)
    curved = tuple(Condition(m) for m in margins if m.free_symbols == {unknown} and not linear_bound(m, unknown))
    if not curved or any(end.free_symbols for end in support):
        return support
    from grader.bayes.scanning import holds_at, pieces  # NumPy is slow to load, and most models do without

    valid = [piece for piece in pieces(curved, unknown, support) if holds_at(curved, unknown, typical(piece))]
    return (valid[0][0], valid[-1][1]) if valid else support


def _jeffreys(model: Model, variable: Variable) -> Variable:
    unknown = sympy.Symbol(variable.name)
    children = [other for other in model.variables if variable.name in other.mentions]
    # A censored observation leaves the prior as it would be for an exact one.
    exact = replace(model, data=tuple(seen for seen in model.data if not isinstance(seen, Bounds)))
    if observed := [child for child in children if child.name in exact.observed]:
        found, children = information(exact, variable.name), observed
    elif children := [child for child in children if child.name not in model.causes]:
        found = information_in_one(children[0], arguments(model, children[0]), unknown)
    else:
        raise NoAnswer(
            tr(
                "Jeffreys() needs a likelihood. Add a statement for the data that depends on {name}.",
                name=variable.name,
            )
        )
    shape = found.as_independent(unknown, as_Add=False)[1]
    if others := {str(name) for name in shape.free_symbols} & (model.variable_names - model.observed - {variable.name}):
        raise NoAnswer(
            tr(
                "the Jeffreys prior of {name} would depend on {other}. Write it as a Density instead.",
                name=variable.name,
                other=min(others),
            )
        )
    low, high = _valid_range(model, children, unknown)
    factors = (_positive(base, unknown, (low, high)) ** (power / 2) for base, power in shape.as_powers_dict().items())
    height = sympy.Mul(*factors).xreplace({unknown: ANY_VALUE})
    return replace(variable, args=tuple(map(to_tree, (height, low, high))))


def _positive(base: Expr, unknown: Expr, support: Range) -> Expr:
    """`1 - p`, where factoring gave `p - 1`."""
    return -base if base.xreplace({unknown: typical(support)}).is_negative else base


def _area(height: Expr, support: Range) -> Expr | None:
    """None if it is infinite."""
    kernel, constant = kernels.split(kernels.log_of(height), (ANY_VALUE,))
    if area := area_under(kernel, ANY_VALUE, support):
        return None if area.diverges else usual(area.value * kernels.exp_of(constant))
    whole = Integrated(height.xreplace({ANY_VALUE: _BOUND}), (_BOUND, *support))
    try:
        whole.evalf()
    except NoAnswer:
        return None
    return whole


def _normalised(variable: Variable) -> Variable:
    height, low, high = map(to_sympy, variable.args)
    check_arguments(variable.family, (height, low, high))
    if (area := _area(height, (low, high))) is None:
        return replace(variable, is_improper=True)
    return replace(variable, args=(to_tree(height / area), *variable.args[1:]))


def completed(model: Model) -> Model:
    """Each height is normalised, unless its area is infinite."""
    # A Jeffreys prior needs its likelihood to be normalised first.
    for variable in sorted(model.variables, key=lambda one: one.is_jeffreys):
        place = model.variables.index(variable)
        if variable.is_jeffreys:
            variable = _jeffreys(model, variable)
        if variable.family.is_free_form:
            is_flat = variable.family.name == "Flat"
            variable = replace(variable, is_improper=True) if is_flat else _normalised(variable)
        if variable.is_improper and variable.name in model.observed:
            raise NoAnswer(
                tr(
                    "the density of {name} has no finite area, so it cannot be the law of data. "
                    "Correct its formula or its range.",
                    name=variable.name,
                )
            )
        model = replace(model, variables=(*model.variables[:place], variable, *model.variables[place + 1 :]))
    return model
