"""What follows a query's bar, made part of the model: a value becomes data, and a range a limit."""

from dataclasses import replace
from functools import lru_cache

from grader.bayes.events import links_of
from grader.bayes.model import Bounds, Draws, Model
from grader.bayes.observations import bounds_in
from grader.bayes.query import EVENTS, Query
from grader.bayes.symbolic import NoAnswer
from grader.expr.printer import to_text
from grader.expr.tree import Node, Op, Sym, symbols
from grader.language import tr


def _as_data(condition: Node, model: Model) -> Draws | None:
    match condition:
        case Sym(name):
            variable, value = model[name], condition
        case Op("=", (Sym(name), value)) if name in model.variable_names and not symbols(value) & model.variable_names:
            variable = model[name]
        case _:
            return None
    if variable.family.size or variable.indexed:
        raise NoAnswer(
            tr(
                "after the |, give single numbers, and {name} is several. Put it in the data instead.",
                name=variable.name,
            )
        )
    return Draws(name, (value,))


def _role(condition: Node, model: Model, query: Query) -> Draws | Bounds | Node:
    """A value to hold, a range to keep to, or an event to divide by."""
    seen, is_of_an_event = _as_data(condition, model), query.kind in EVENTS
    is_asked_too = seen is not None and is_of_an_event and query.argument and seen.name in symbols(query.argument)
    if seen and not (is_asked_too and model[seen.name].family.discrete):
        return seen
    if is_of_an_event:
        return condition
    bounds = bounds_in(condition, model)
    if bounds is None or model[bounds.name].family.size or model[bounds.name].indexed:
        raise NoAnswer(
            tr(
                "'{formula}' cannot be given here. Give a variable's value, or one variable's range.",
                formula=to_text(condition),
            )
        )
    return bounds


@lru_cache(maxsize=256)
def conditioned_model(model: Model, query: Query) -> tuple[Model, Query]:
    """The query keeps the conditions that are events, if it asks for the probability of another."""
    roles = [_role(condition, model, query) for condition in query.given]
    held = [role for role in roles if isinstance(role, Draws)]
    names = frozenset(seen.name for seen in held)
    if len(names) < len(held):
        raise NoAnswer(tr("a variable has two values after the |. Give it once."))
    limits = (role for role in roles if isinstance(role, Bounds))
    events = (link for role in roles if not isinstance(role, Draws | Bounds) for link in links_of(role))
    changed = replace(model, data=(*model.data, *held), held=model.held | names, limits=(*model.limits, *limits))
    mentioned = symbols(query.argument if query.kind in EVENTS and query.argument else query.subject)
    unknown = [name for name in model.names if name in mentioned - changed.observed]
    if query.name in names and not unknown and query.kind != "fisher":
        raise NoAnswer(tr("all that this asks about is given after the |. Ask about another variable."))
    name = unknown[-1] if query.name in names and unknown else query.name
    return changed, replace(query, name=name, given=tuple(events))
