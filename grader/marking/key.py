"""A key: the right answer to a short question, with what is needed to read answers to it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from grader.bayes.families import SPELLINGS
from grader.bayes.model import Model, positive_symbols
from grader.bayes.query import EVENTS, INTERVALS, Query
from grader.expr.limits import NoValue
from grader.expr.printer import to_text
from grader.expr.tree import LISTS, Dist, Node, Op, children, decimals, indexed, is_op, substitute, symbols
from grader.marking.axes import Axis, axis_of
from grader.marking.conventions import chances_in
from grader.marking.equality import equal
from grader.marking.events import Event, event_of
from grader.marking.facts import Facts, constant
from grader.reading.scope import Scope

if TYPE_CHECKING:
    from grader.bayes.inference import Inference

MOST_LISTED = 8  # of the labels of a table, in the note beside its question
_NAMES_OF_QUERIES = {
    "var": "variance", "P": "probability", "cov": "covariance", "bayes_factor": "bayes factor", "fisher": "information",
}  # fmt: skip


def name_of(query: Query) -> str:
    """What an answer would call the quantity."""
    return query.parameter or _NAMES_OF_QUERIES.get(query.kind, query.kind)


@dataclass(frozen=True)
class Key:
    tree: Node
    approximate: bool = False  # it has no closed form, so no exact form can be asked for
    positive: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()  # other symbols and labels of the problem
    query: Query | None = None  # what is asked for, where that is known
    probability: bool = False
    updated: bool = False  # it follows from data, so a value called the prior's is not meant for it
    hypotheses: frozenset[str] = frozenset()  # the labels of discrete variables
    facts: Facts | None = field(default=None, compare=False)  # to check what an answer says in passing
    table_values: Callable[[], list[Node]] = field(default=list, compare=False)  # as right as the key itself
    label_words: Mapping[str, str] = field(default_factory=dict, compare=False)  # an author's words -> their label
    curve: str = ""  # "kernel" if it is a formula that counts up to a constant factor, and "density" if normalised

    @cached_property
    def kind(self) -> str:
        if self.curve:
            return self.curve
        if isinstance(self.tree, Dist):
            return "distribution"
        if isinstance(self.tree, Op) and self.tree.name in LISTS:
            return "interval" if len(self.tree.args) == 2 else "vector"
        return "expression" if self.symbols else "number"

    @cached_property
    def value(self) -> Fraction | None:
        """Of a key that is one number."""
        return constant(self.tree) if self.kind == "number" else None

    @property
    def is_curve(self) -> bool:
        return bool(self.curve)

    @cached_property
    def axis(self) -> Axis:
        """Of the variable that the key is a function of."""
        return axis_of(self.tree, self.facts.model if self.facts else None, self.query)

    @property
    def family(self) -> str:
        return self.tree.family if isinstance(self.tree, Dist) else ""

    @property
    def table(self) -> dict[Node, Node] | None:
        """Of a key that gives each hypothesis its probability."""
        return chances_in(self.tree) if isinstance(self.tree, Dist) else None

    @property
    def stage(self) -> str:
        """Whether it is of the prior, the likelihood or the posterior."""
        return self.query.kind if self.query and self.query.kind in ("prior", "likelihood") else "posterior"

    @property
    def is_odds(self) -> bool:
        """Whether it compares two chances, so that `3 to 2` is a way to write it."""
        if self.query and self.query.kind == "arithmetic":
            return is_op(self.query.formula, "/") and all(part.kind == "P" for part in self.query.parts)
        return self.query is not None and self.query.kind in ("odds", "bayes_factor")

    @property
    def has_two_hypotheses(self) -> bool:
        return bool(self.facts and self.query) and len(self.facts.model[self.query.name].labels) == 2  # type: ignore[union-attr]

    @property
    def joint_names(self) -> list[str]:
        """The variables of a joint distribution, in order."""
        return list(map(to_text, children(self.query.subject))) if self.query else []

    @property
    def is_list(self) -> bool:
        return self.kind in ("interval", "vector")

    @property
    def is_interval(self) -> bool:
        """As against another list of two, such as the mean of a vector."""
        return self.kind == "interval" and (self.query is None or self.query.kind in INTERVALS)

    @property
    def is_chance(self) -> bool:
        """Whether it is the probability of an event, or of data that can be counted."""
        if self.query and self.query.kind == "evidence" and self.facts:
            model = self.facts.inference.model
            return all(model[name].family.discrete for name in model.observed)
        return self.query is not None and self.query.kind == "P"

    @property
    def is_a_share(self) -> bool:
        """Whether a percentage is a natural way to give it, as it is not for the mean of a count or a rate."""
        if not (self.probability and self.query and self.facts) or self.query.kind in ("P", "evidence"):
            return self.probability
        family = self.facts.model[self.query.name].family
        return family.support[1] not in ("oo", "n") or not family.density

    @property
    def asked(self) -> str:
        """The name of the quantity, such as "mean" or "alpha"."""
        return name_of(self.query) if self.query else ""

    @cached_property
    def event(self) -> Event | None:
        query = self.query
        return event_of(query.argument) if query and query.kind in EVENTS and query.argument else None

    def has_level(self, level: Node | None) -> bool:
        """Whether an interval or quantile that states this level, or none, may be the one asked for."""
        asked = self.query.argument if self.query and self.query.kind in (*INTERVALS, "quantile") else None
        return level is None or asked is None or constant(asked) in (None, constant(level))

    @cached_property
    def is_the_models_answer(self) -> bool:
        """It is not in follow-through, where the student's own earlier results stand in for the model's."""
        if self.facts is None:
            return False
        is_single = not (self.is_list or self.family)
        ours, theirs = ((tree,) if is_single else children(tree) for tree in (self.tree, self.facts.answer))
        return len(ours) == len(theirs) and all(map(_is_same, ours, theirs))

    @cached_property
    def symbols(self) -> frozenset[str]:
        return frozenset(symbols(self.tree))

    @cached_property
    def samples(self) -> frozenset[str]:
        """The names that it sums over."""
        return frozenset(indexed(self.tree))

    @cached_property
    def scope(self) -> Scope:
        members = {f"{name}_{mark}" for name in self.samples for mark in ("i", "bar")} if self.symbols else set()
        # A hypothesis is a word like any other, unless the answer itself is made of hypotheses.
        names = self.names if self.symbols & self.hypotheses else self.names - self.hypotheses
        if self.is_curve:
            return scope_with(self.symbols | names | members | self.axis.letters, self.axis.letters, self.family or "?")
        return scope_with(self.symbols | names | members, family=self.family)


def _is_same(ours: Node, theirs: Node) -> bool:
    """A key that was frozen as text may have lost its last digits."""
    first, second = constant(ours), constant(theirs)
    if first is None or second is None:
        return ours == theirs or _have_same_parts(ours, theirs)
    return abs(first - second) * 10**9 <= abs(second)


def _have_same_parts(ours: Node, theirs: Node) -> bool:
    if isinstance(ours, Dist) or is_op(ours, ":", *LISTS):
        own, other = children(ours), children(theirs)
        return len(own) == len(other) and all(map(_is_same, own, other))
    try:
        return bool(equal(ours, theirs))
    except NoValue:
        return False


@lru_cache(maxsize=512)
def scope_with(names: frozenset[str], variables: frozenset[str] = frozenset(), family: str = "") -> Scope:
    """`family` is that of the key, where a distribution may be the answer."""
    expected = ("StudentT",) if family in ("StudentT", "Cauchy") else ()
    return Scope(names, SPELLINGS, variables, expected=expected, wants_law=bool(family))


def _curve(tree: Node, query: Query) -> str:
    if isinstance(tree, Dist) or not query.is_about_a_function:
        return ""
    return "density" if query.kind == "density" else "kernel"


def derived_key(
    tree: Node, model: Model, query: Query, fixed: frozenset[str] = frozenset(), inference: Inference | None = None
) -> Key:
    """The key for a query's result. `fixed` names the symbols that have been given numbers."""
    if inference and query.argument:
        query = replace(query, argument=substitute(query.argument, inference.trees))
    if inference and query.formula:
        query = replace(query, formula=substitute(query.formula, inference.trees))
    facts = Facts(inference, query) if inference else None
    return Key(
        tree,
        approximate=bool(decimals(tree)),
        positive=positive_symbols(model),
        names=(model.free_symbols - fixed) | model.labels,
        updated=bool(model.data),
        hypotheses=model.labels,
        query=query,
        facts=facts,
        table_values=lambda: facts.table_values if facts else [],
        probability=query.kind in ("P", "evidence", "mean", "mode", "mle", "median", "quantile"),
        curve=_curve(tree, query),
    )
