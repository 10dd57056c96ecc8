"""What may be asked of a model."""

import re
from dataclasses import dataclass
from functools import lru_cache, partial

from grader.bayes.model import Model, read_authored
from grader.bayes.names import check_indices, check_reductions
from grader.errors import GraderError, at, suggestion
from grader.expr.tree import LISTS, ORDERINGS, Node, Num, Op, Sym, symbols, uses

SUMMARIES = ("mean", "mode", "median", "var", "sd", "mle")
INTERVALS = ("interval", "hpd")
KINDS = ("posterior", *SUMMARIES, "P", *INTERVALS, "evidence", "derive")
_DEFAULT_LEVEL = read_authored("0.95")


@dataclass(frozen=True)
class Query:
    kind: str
    name: str = ""  # the variable, or one component of it
    argument: Node | None = None  # the event of `P`, an interval's level, or a function of the variable
    parameter: str = ""  # `alpha` in `posterior(p).alpha`
    proof: bool = False  # `derive(...)` around the query


def _variable_in(node: Node, model: Model) -> str:
    names = [name for v in model.variables for name in (v.name, *v.components) if name in symbols(node)]
    name = names[-1] if names else min(symbols(node), default="")
    usable = (model.free_symbols | model.causes | model.labels) - {name}  # these have a value, or stay as symbols
    for one in (name, *names):
        if model[one].name in model.observed and one not in usable:
            raise GraderError(f"'{one}' is observed. Ask about a parameter, or declare a new variable to predict.")
    return name


def _query(tree: Node, model: Model) -> Query:
    variable_in = partial(_variable_in, model=model)
    match tree:
        case Sym("evidence"):
            return Query("evidence")
        case Op("derive", (Sym(name),)):
            return Query("posterior", variable_in(Sym(name)), proof=True)
        case Op("derive", (Op("mode", (Sym(name),)),)):
            return Query("mode", variable_in(Sym(name)), proof=True)
        case Op("P", events) if all(isinstance(e, Op) and e.name in {*ORDERINGS, "=", "!=", "and"} for e in events):
            links = tuple(link for e in events for link in (e.args if isinstance(e, Op) and e.name == "and" else [e]))
            event = links[0] if len(links) == 1 else Op("and", links)
            if uses(event, *LISTS):
                raise GraderError("an event is about single numbers. Ask about one component, such as y[1].")
            return Query("P", variable_in(event), event)
        case Op(kind, (Sym(name),)) if kind in ("posterior", *SUMMARIES):
            return Query(kind, variable_in(Sym(name)))
        case Op("mean" | "var" | "sd" as kind, (function,)) if not uses(function, *KINDS):
            return Query(kind, variable_in(function), function)
        case Op(kind, (Sym(name), *level)) if kind in INTERVALS and len(level) <= 1:
            if level and isinstance(level[0], Num) and not 0 < level[0].value < 1:
                raise GraderError("give the level as a number between 0 and 1, such as 0.95.")
            return Query(kind, variable_in(Sym(name)), level[0] if level else _DEFAULT_LEVEL)
    raise GraderError("write a query such as mean(p), P(p > 0.5), interval(p, 0.95), evidence or derive(p).")


def _check_members(tree: Node, model: Model) -> None:
    """A member of a sample or vector must not pass for a free symbol."""
    for name in sorted(symbols(tree) - model.variable_names - model.free_symbols - model.labels):
        stem, _, index = name.rpartition("_")
        if stem in model.names and (index == "i" or (index.isdigit() and model[stem].family.size)):
            raise GraderError(f"the model has no variable '{name}'. {suggestion(name, sorted(model.variable_names))}")


@lru_cache(maxsize=1024)
def read_query(text: str, model: Model) -> Query:
    with at(f"query '{text}'"):
        head = re.match(r"\s*([A-Za-z]*)", text)
        if head and head[1] not in KINDS:
            raise GraderError(f"there is no such query. {suggestion(head[1], KINDS)}")
        if one := re.fullmatch(r"\s*(posterior\(.*\))\.(\w+)\s*", text):
            return Query("posterior", read_query(one[1], model).name, parameter=one[2])
        if text.count("|") % 2:
            raise GraderError("a query is already given the data. Leave out the |, and put what is known in the data.")
        if re.search(r"\b(or|not)\b", text):
            raise GraderError("an event may join conditions with `and` only. Ask for each case, or for the opposite.")
        check_indices(text)
        spaced = text.replace("!=", " != ")  # or `k!=0` would be about k factorial
        tree = read_authored(re.sub(r"\s+and\s+|\s*&+\s*", ", ", spaced), frozenset(KINDS))
        check_reductions(tree, model)
        _check_members(tree, model)
        return _query(tree, model)


def default_query(model: Model) -> str:
    if not model.parameters:
        raise GraderError(
            "every variable is observed, so there is nothing to infer. Leave the parameter out of the data."
        )
    return f"posterior({model.parameters[0].name})"
