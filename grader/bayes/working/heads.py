"""How a worked step names what it is about: `p(mu | v, y)`, `E[p1 - p2 | y]`."""

from collections.abc import Iterable

from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.inference import Inference
from grader.bayes.model import Bounds, Draws, Observation, Variable
from grader.bayes.query import EVENTS, Query, part
from grader.bayes.symbolic import to_sympy
from grader.bayes.writing import plain, short
from grader.expr.tree import Density, Expectation, Node, Sym, children, is_op, op, substitute, symbols

_SUMMARIES = {"mean": "E", "var": "Var", "sd": "SD", "mode": "mode", "median": "median", "mle": "MLE"}
_EVENTS = dict(zip(EVENTS, ("P", "odds", "BF"), strict=True))


def in_numbers(inference: Inference, tree: Node) -> Node:
    """With 0.8 for 4/5, unless the author wrote the fraction."""
    numbers = {name: plain(to_sympy(value)) for name, value in inference.trees.items()}
    filled = substitute(tree, numbers)
    return plain(to_sympy(filled)) if symbols(tree) and not symbols(filled) and not is_op(tree, "[]") else filled


def event_of(inference: Inference, seen: Bounds) -> Node:
    """`y > 3`, and not `3 < y`."""
    if seen.low is None or seen.high is not None:
        return in_numbers(inference, seen.event)
    return op(">=" if seen.includes_low else ">", Sym(seen.name), in_numbers(inference, seen.low))


def _named(inference: Inference, seen: Observation, *, with_value: bool) -> Node:
    if isinstance(seen, Bounds):
        return event_of(inference, seen)
    name = Sym(seen.name)
    value = (
        short(inference.expr(seen.values[0]))
        if with_value and isinstance(seen, Draws) and len(seen.values) == 1
        else name
    )
    return name if value == name else op("=", name, value)


def given(inference: Inference, *, with_values: bool = False) -> tuple[Node, ...]:
    """What a conditional holds, and then the data."""
    model = inference.model
    data = sorted(model.data, key=lambda seen: seen.name not in model.held)
    known = (_named(inference, seen, with_value=with_values or seen.name in model.held) for seen in data)
    return (*(in_numbers(inference, limit.event) for limit in model.limits), *known)


def held_for(inference: Inference, variable: Variable) -> tuple[Node, ...]:
    """What a conditional holds, of that which the variable depends on."""
    model = inference.model
    held = (seen for seen in model.data if seen.name in model.held and seen.name in variable.mentions)
    return tuple(_named(inference, seen, with_value=True) for seen in held)


def evidence_head(inference: Inference) -> Density:
    model = inference.model
    is_a_chance = all(model[seen.name].family.discrete or isinstance(seen, Bounds) for seen in model.data)
    return Density("P" if is_a_chance else "p", given(inference, with_values=True))


def given_for(inference: Inference, query: Query) -> tuple[Node, ...]:
    """With each single observation's value, for a table of hypotheses."""
    is_a_table = bool(query.name) and isinstance(inference.source(query.name), HypothesisTable)
    return (*(in_numbers(inference, event) for event in query.given), *given(inference, with_values=is_a_table))


def law_of(subjects: Iterable[Node], known: tuple[Node, ...]) -> Density:
    """What stands before a `~`."""
    return Density("", tuple(subjects), known)


def subjects_of(inference: Inference, query: Query) -> tuple[Node, ...]:
    subject = in_numbers(inference, query.subject)
    return children(subject) if is_op(subject, "[]") else (subject,)


def head_of(inference: Inference, query: Query) -> Node:
    """The name of a query's value."""
    inference, query = inference.conditioned(query)
    if query.kind == "arithmetic":
        heads = {part(place).name: head_of(inference, one) for place, one in enumerate(query.parts)}
        return substitute(in_numbers(inference, query.subject), heads)
    if query.parameter or query.kind == "evidence":
        return Sym(query.parameter) if query.parameter else evidence_head(inference)
    subjects, argument = subjects_of(inference, query), query.argument and in_numbers(inference, query.argument)
    if query.kind == "fisher":
        return Density("I", subjects)
    known = given_for(inference, query)
    if query.kind in _EVENTS and argument:
        return Density(_EVENTS[query.kind], (argument,), () if query.kind == "bayes_factor" else known)
    if query.kind == "density" and argument:
        return Density("p", (op("=", subjects[0], argument),), known)
    if query.kind in ("cov", "quantile"):
        return Density("Cov" if query.kind == "cov" else "quantile", (*subjects, *filter(None, [argument])), known)
    return Expectation(_SUMMARIES[query.kind], subjects[0], known)
