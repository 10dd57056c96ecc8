"""The one number that a query is about, so that the query can be answered under another law for it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

import sympy

from grader.bayes.events import Condition, Event, event_from
from grader.bayes.formulas import law_of, unknowns_in
from grader.bayes.inference import Inference
from grader.bayes.law import Law, complement
from grader.bayes.member import FamilyMember
from grader.bayes.query import INTERVALS, Query
from grader.bayes.symbolic import Expr, NoAnswer, NoFamily, tidy, to_sympy, to_tree
from grader.bayes.textbook_names import as_written
from grader.bayes.transformed import transformed
from grader.bayes.usual_forms import result_tree
from grader.expr.tree import Node, is_op, symbols
from grader.language import tr

_OF_ONE_LAW = ("posterior", "density", "mean", "mode", "median", "var", "sd", "quantile", *INTERVALS, "P", "odds")
_COMBINED = sympy.Symbol("#formula")


@dataclass(frozen=True, eq=False)
class Subject:
    """It is `v` in `interval(sqrt(v), 0.9)`, and `m1 - m2` in `P(m1 > m2 + 3)`."""

    inference: Inference
    query: Query
    formula: Expr  # one variable, or a formula in several
    event: Event = ()  # of a probability or odds, in terms of `unknown`

    @property
    def unknown(self) -> Expr:
        """The name that its law goes by."""
        return self.formula if self.formula.is_Symbol else _COMBINED

    @cached_property
    def law(self) -> Law:
        return law_of(self.inference, self.formula, self.unknown)

    def member_of(self, *families: str) -> FamilyMember | None:
        """Its law, if that is of one of these families."""
        named = self.law.named
        return named if named and named.family.name in families else None

    def _asked(self, law: Law) -> Law:
        if self.query.formula is None or not self.formula.is_Symbol:
            return law
        return transformed(
            law, self.inference.expr(self.query.formula), sympy.Symbol(self.query.letter or _COMBINED.name)
        )

    def answer_under(self, law: Law) -> Node:
        """`law` is of `unknown`."""
        return answer_from(self._asked(law), self.inference, self.query, self.event)


def _parameter(law: Law, name: str) -> Expr:
    if (named := law.named) and (own := named.family.synonyms.get(name, (name,))[0]) in named.family.parameters:
        return named.args[named.family.parameters.index(own)]
    raise NoAnswer(tr("this law has no parameter '{name}'.", name=name))


def _value(law: Law, query: Query, argument: Expr) -> Expr:
    if query.parameter:
        return _parameter(law, query.parameter)
    if query.kind in INTERVALS:
        return sympy.Tuple(*(law.interval if query.kind == "interval" else law.hpd)(argument))
    if query.kind in ("var", "sd"):
        return tidy(law.variance()) ** (1 if query.kind == "var" else sympy.S.Half)
    if query.kind == "density":
        return law.normalised().xreplace({law.unknown: sympy.Symbol(query.letter) if argument is None else argument})
    if query.kind == "quantile" and argument != sympy.S.Half:
        return law.quantile(argument)
    return {"mean": law.mean, "mode": law.mode}.get(query.kind, law.median)()


def _opposite(law: Law, event: Event, chance: Expr) -> Expr:
    """A small tail is worked out by itself, to keep its digits."""
    if complement(chance) is None and len(event) == 1 and ">" in event[0].relation:
        return law.chance((Condition(-event[0].margin, ">" if event[0].relation == ">=" else ">="),))
    return 1 - chance


def answer_from(law: Law, inference: Inference, query: Query, event: Event = ()) -> Node:
    """`law` is of just what the query asks about."""
    if event:
        chance = law.chance(event)
        return as_written(result_tree(chance if query.kind == "P" else chance / _opposite(law, event, chance)))
    if query.is_about_a_function and query.kind != "density":
        try:
            return as_written(law.tree())
        except NoFamily:
            return as_written(to_tree(law.formula()))
    value = _value(law, query, query.argument and inference.expr(query.argument))
    return as_written(to_tree(value) if query.is_about_a_function else result_tree(value))


@lru_cache(maxsize=1024)
def _in_one_formula(event: Event, unknowns: frozenset[Expr]) -> tuple[Expr, Event] | None:
    """The formula that each of the conditions bounds, if there is one."""
    if len(unknowns) == 1:
        return next(iter(unknowns)), event
    formula, conditions = event[0].margin.as_independent(*unknowns, as_Add=True)[1], []
    for condition in event:
        constant, varying = condition.margin.as_independent(*unknowns, as_Add=True)
        if (slope := sympy.cancel(varying / formula)).has(*unknowns):
            return None
        conditions.append(condition.at({condition.margin: constant + slope * _COMBINED}))
    return formula, tuple(conditions)


def subject_of(inference: Inference, query: Query) -> Subject | None:
    """Of a query that has been conditioned. None if it is about a vector, or about more than one law."""
    known: dict[Query, Subject | None] = vars(inference).setdefault("subjects", {})  # each mistake asks for it
    if query not in known:
        known[query] = _subject_of(inference, query)
    return known[query]


def _subject_of(inference: Inference, query: Query) -> Subject | None:
    if query.kind not in _OF_ONE_LAW or query.given or is_op(query.subject, "[]"):
        return None
    if query.name == (variable := inference.model[query.name]).name and variable.family.size:
        return None
    event: Event = ()
    if query.kind in ("P", "odds") and query.argument:
        event = tuple(condition.at(inference.row) for condition in event_from(query.argument))
    formulas = [condition.margin for condition in event] or [to_sympy(query.subject).xreplace(inference.row)]
    names = unknowns_in(inference, {name.name for formula in formulas for name in formula.free_symbols})
    if not names:
        return None
    if not event:
        return Subject(inference, query, sympy.Symbol(names[0]) if len(names) == 1 else formulas[0])
    found = _in_one_formula(event, frozenset(map(sympy.Symbol, names)))
    return Subject(inference, query, *found) if found else None


def unknowns_asked(inference: Inference, query: Query) -> list[str]:
    """The unknowns and future observations that a query mentions, in the model's order."""
    mentioned = {query.name, *(one.name for one in query.parts)}.union(*map(symbols, query.trees))
    unobserved = (variable for variable in inference.model.variables if variable.name not in inference.model.observed)
    return [variable.name for variable in unobserved if mentioned & {variable.name, *variable.components}]


def linear_terms(inference: Inference, formula: Expr) -> dict[str, Expr]:
    """The coefficient of each unknown; there are none if the formula is not linear in them."""
    names = unknowns_in(inference, set(map(str, formula.free_symbols)))
    slopes = {name: formula.diff(sympy.Symbol(name)) for name in names}
    return {} if any(slope.has(*map(sympy.Symbol, names)) for slope in slopes.values()) else slopes
