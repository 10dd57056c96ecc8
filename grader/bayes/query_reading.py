"""From the text of a query to a `Query`."""

import re
from dataclasses import replace
from functools import lru_cache

from grader.bayes.model import Draws, Model
from grader.bayes.names import check_indices, check_reductions
from grader.bayes.notation import read_authored
from grader.bayes.query import EVENTS, INTERVALS, KINDS, LAWS, SUMMARIES, Query, part
from grader.errors import GraderError, at, suggestion
from grader.expr.printer import to_text
from grader.expr.tree import LISTS, ORDERINGS, TWO, Node, Num, Op, Sym, children, is_op, op, rewrite, symbols, uses
from grader.language import to_translate, tr

_CALLS = frozenset({*KINDS, "derive"})
_DEFAULT_LEVEL = read_authored("0.95")
_BAR = Sym("conditionalBar")  # stands among a query's arguments for its bar
_RELATIONS = (*ORDERINGS, "=", "!=", "and")
_LETTERS = ("x", "z", "u", "w", "phi", "psi")
_HOW = to_translate("write a query such as mean(p), P(p > 0.5), interval(p, 0.95), evidence or derive(p).")


def _with_the_bar_named(text: str) -> str:
    """A bar that comes after a value and closes no `|x|` says "given"."""
    pieces: list[str] = []
    is_open = [False]  # at each depth of brackets: whether a `|x|` is
    for place, character in enumerate(text):
        if character in "([{":
            is_open.append(False)
        elif character in ")]}" and len(is_open) > 1:
            is_open.pop()
        elif character == "|" and not is_open[-1] and re.search(r"[\w)\]|!%']\s*$", text[:place]):
            character = f", {_BAR.name}, "
        elif character == "|":
            is_open[-1] = not is_open[-1]
        pieces.append(character)
    return "".join(pieces)


def _variable_in(node: Node, model: Model) -> str:
    names = [name for v in model.variables for name in (v.name, *v.components) if name in symbols(node)]
    unknown = [name for name in names if model[name].name not in model.observed]
    name = (unknown or names)[-1] if names else min(symbols(node), default="")
    usable = (model.free_symbols | model.causes | model.labels) - {name}  # these have a value, or stay as symbols
    for one in (name, *names):
        if model[one].name in model.observed and one not in usable:
            raise GraderError(
                tr("'{name}' is observed. Ask about a parameter, or declare a new variable to predict.", name=one)
            )
    return name


def _about(kind: str, subject: Node, model: Model) -> Query:
    if uses(subject, *_CALLS, *_RELATIONS):
        raise GraderError(tr("{query}() takes a variable or a formula, such as {query}(p).", query=kind))
    query = Query(kind, _variable_in(subject, model), formula=None if isinstance(subject, Sym) else subject)
    if kind not in (*LAWS, "density") or (kind in LAWS and (query.formula is None or is_op(subject, "[]"))):
        return query
    if subject == op("sqrt", Sym(query.name)) and query.name.endswith("^2"):
        return replace(query, letter=query.name.removesuffix("^2"))
    taken = model.free_symbols | (symbols(subject) - model.variable_names)
    return replace(query, letter=next(letter for letter in _LETTERS if letter not in taken))


def _of_an_event(kind: str, events: tuple[Node, ...], model: Model) -> Query:
    links = tuple(link for event in events for link in (children(event) if is_op(event, "and") else [event]))
    event = links[0] if len(links) == 1 else Op("and", links)
    if uses(event, *LISTS):
        raise GraderError(tr("an event is about single numbers. Ask about one component, such as y[1]."))
    return Query(kind, _variable_in(event, model), event)


def _with_a_share(kind: str, subject: Node, share: Node, model: Model) -> Query:
    if isinstance(share, Num) and not 0 < share.value < 1:
        raise GraderError(tr("give the level as a number between 0 and 1, such as 0.95."))
    return replace(_about(kind, subject, model), argument=share)


def _plain(kind: str, args: tuple[Node, ...], model: Model) -> Query:
    match args:
        case (_, *_) if kind in EVENTS and all(is_op(arg, *_RELATIONS) for arg in args):
            return _of_an_event(kind, args, model)
        case (subject,) if kind in INTERVALS:
            return _with_a_share(kind, subject, _DEFAULT_LEVEL, model)
        case (subject, share) if kind in (*INTERVALS, "quantile"):
            return _with_a_share(kind, subject, share, model)
        case (Sym() as subject,) if kind in ("likelihood", "fisher"):
            return _about(kind, subject, model)
        case (subject,) if kind in (*LAWS, "density", *SUMMARIES) and not uses(subject, *LISTS):
            return _about(kind, subject, model)
        case (subject, value) if kind == "density" and not symbols(value) & model.variable_names:
            return replace(_about(kind, subject, model), argument=value)
        case (_, _) if kind == "cov":
            return _about(kind, op("[]", *args), model)
        case (_, _, *_) if kind in (*LAWS, "likelihood") and all(isinstance(arg, Sym) for arg in args):
            if len(set(args)) == len(args) and symbols(op("[]", *args)) <= model.variable_names:
                return _about(kind, op("[]", *args), model)
    raise GraderError(tr(_HOW))


def _is_in_the_data(condition: Node, model: Model) -> bool:
    """Every query is given the data, so to say so changes nothing."""
    match condition:
        case Sym(name):
            return name in model.observed or any(name == covariate.name for covariate in model.covariates)
        case Op("=", (Sym(name), value)):
            return Draws(name, (value,)) in model.data
    return False


def _condition(condition: Node, model: Model) -> Node:
    match condition:
        case Op("sqrt", (Sym(name) as square,)) if name.endswith("^2"):
            return square
        case Op("=", (Op("sqrt", (Sym(name) as square,)), value)) if name.endswith("^2"):
            return op("=", square, op("^", value, TWO))
    if not (isinstance(condition, Sym) or is_op(condition, *_RELATIONS)):
        raise GraderError(
            tr("after the |, '{formula}' must be a variable, its value or an event.", formula=to_text(condition))
        )
    _variable_in(condition, model)
    return condition


def _call(kind: str, args: tuple[Node, ...], model: Model) -> Query:
    if kind == "prior" and isinstance(args[0], Sym) and args[0].name in model.observed:  # its prior predictive
        model = replace(model, data=tuple(seen for seen in model.data if seen.name != args[0].name))
    if _BAR not in args:
        return _plain(kind, args, model)
    own, given = args[: args.index(_BAR)], args[args.index(_BAR) + 1 :]
    if kind in (*INTERVALS, "quantile", "density") and len(own) == 1 and not symbols(given[-1]) & model.variable_names:
        own, given = (*own, given[-1]), given[:-1]  # `interval(mu | v = 4, 0.9)`
    conditions = tuple(_condition(one, model) for one in given if not _is_in_the_data(one, model))
    query = replace(_plain(kind, own, model), given=conditions)
    held = {one if isinstance(one, Sym) else children(one)[0] for one in conditions if not uses(one, *ORDERINGS, "!=")}
    if Sym(query.name) in held and kind not in (*EVENTS, "fisher") and query.formula is None:
        raise GraderError(tr("'{name}' stands on both sides of the |. Ask about another variable.", name=query.name))
    return query


def _arithmetic(tree: Node, model: Model) -> Query:
    parts: list[Query] = []

    def numbered(node: Node) -> Node | None:
        if node != Sym("evidence") and not is_op(node, *_CALLS):
            return None
        query = _query(node, model)
        if query.proof or query.is_about_a_function or query.kind in INTERVALS:
            raise GraderError(
                tr(
                    "arithmetic takes queries that give one number, and {query}() does not. Ask for it by itself.",
                    query=query.kind,
                )
            )
        parts.append(query)
        return part(len(parts) - 1)

    formula = rewrite(tree, numbered)
    if not parts or uses(formula, *_RELATIONS, *LISTS):
        raise GraderError(tr(_HOW))
    for name in sorted(symbols(formula) & (model.variable_names - model.observed)):
        raise GraderError(tr("'{name}' is unknown, so it must stand inside a query, as in mean({name}).", name=name))
    return Query("arithmetic", next((one.name for one in parts if one.name), ""), formula=formula, parts=tuple(parts))


def _proof(args: tuple[Node, ...], model: Model) -> Query:
    match args:
        case (Op("=", (asked, form)),) if not uses(form, *_CALLS):
            query = replace(_query(asked, model), form=form)
        case (asked,) if uses(asked, *_CALLS) or Sym("evidence") in (asked, *children(asked)):
            query = _query(asked, model)
        case _:
            query = _call("posterior", args, model)
    if query.proof:
        raise GraderError(tr(_HOW))
    return replace(query, proof=True)


def _query(tree: Node, model: Model) -> Query:
    match tree:
        case Sym("evidence"):
            return Query("evidence")
        case Op("derive", args):
            return _proof(args, model)
        case Op(kind, args) if kind in KINDS:
            return _call(kind, args, model)
    return _arithmetic(tree, model)


def _check_formulas(query: Query, model: Model) -> None:
    """A member of a sample or vector must not pass for a free symbol."""
    for tree in (tree for tree in query.trees if tree != query.form):
        check_reductions(tree, model)
        for name in sorted(symbols(tree) - model.variable_names - model.free_symbols - model.labels):
            stem, _, index = name.rpartition("_")
            is_member = stem in model.names and (index == "i" or (index.isdigit() and model[stem].family.size))
            if is_member or any(name == covariate.member for covariate in model.covariates):
                known = sorted(model.variable_names)
                raise GraderError(
                    tr(
                        "the model has no variable '{name}'. {suggestion}",
                        name=name,
                        suggestion=suggestion(name, known),
                    )
                )


@lru_cache(maxsize=1024)
def read_query(text: str, model: Model) -> Query:
    with at(tr("query '{text}'", text=text)):
        if not _CALLS & set(words := re.findall(r"[A-Za-z_]+", text)):
            raise GraderError(
                tr(
                    "there is no such query. {suggestion}",
                    suggestion=suggestion(words[0] if words else "", sorted(_CALLS)),
                )
            )
        if one := re.fullmatch(r"\s*((?:posterior|prior)\(.*\))\.(\w+)\s*", text):
            return replace(read_query(one[1], model), parameter=one[2])
        if re.search(r"\b(or|not)\b", text):
            raise GraderError(
                tr("an event may join conditions with `and` only. Ask for each case, or for the opposite.")
            )
        check_indices(text)
        spaced = _with_the_bar_named(text).replace("!=", " != ")  # or `k!=0` would be about k factorial
        tree = read_authored(re.sub(r"\s+and\s+|\s*&+\s*", ", ", spaced), _CALLS)
        query = _query(model.in_own_names(tree), model)
        _check_formulas(query, model)
        return query


def default_query(model: Model) -> str:
    if not model.parameters:
        raise GraderError(
            tr("every variable is observed, so there is nothing to infer. Leave the parameter out of the data.")
        )
    return f"posterior({model.parameters[0].name})"
