"""A model and what is given, with the questions that a model proof puts to the engine."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile

import sympy

from grader.bayes.families import FAMILIES
from grader.bayes.inference import Inference
from grader.bayes.member import FamilyMember
from grader.bayes.model import Bounds, Draws, Model, Variable
from grader.bayes.query import Query
from grader.bayes.symbolic import NoAnswer, to_sympy
from grader.bayes.writing import WorkedStep
from grader.expr.arithmetic import is_exact
from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue
from grader.expr.tree import Density, Dist, Expectation, Node, Num, Sym, children, decimals, is_op, op, symbols
from grader.language import tr

MAX_CASES = 12  # that a proof goes through one by one


@dataclass(frozen=True)
class Proof:
    steps: list[WorkedStep]
    result: Node  # the engine's answer
    target: Node | None = None  # its name, as the steps write it
    ways: tuple[tuple[Node, ...], ...] = ()  # each holds named quantities from which the result follows at once
    laws: Mapping[str, Dist] = field(default_factory=dict)  # the named posteriors that it finds
    detours: tuple[tuple[Node, ...], ...] = ()  # each is a quantity as good as the result, and then its parts


@dataclass(frozen=True)
class NamedLaw(FamilyMember):
    written: Dist  # in the engine's usual form

    def tree(self) -> Dist:
        return self.written


def exactly(answer: Node) -> Node:
    """Raises `NoAnswer` if the engine could find it only numerically."""
    if decimals(answer):
        raise NoAnswer(tr("this has no closed form, so there is nothing to derive. Ask for it without derive()."))
    return answer


@dataclass(frozen=True)
class Task:
    inference: Inference
    given: tuple[Node, ...] = ()  # as after a query's bar
    answers: dict[Query, Node] = field(default_factory=dict, compare=False)  # so far

    @cached_property
    def model(self) -> Model:
        """With its numbers put in."""
        return self.inference.model.given(self.inference.trees)

    @cached_property
    def fixed(self) -> dict[str, Node]:
        pairs = (children(one) for one in self.given if is_op(one, "="))
        return {name.name: value for name, value in pairs if isinstance(name, Sym)}

    @cached_property
    def held(self) -> frozenset[str]:
        return frozenset({*self.fixed, *(one.name for one in self.given if isinstance(one, Sym))})

    @property
    def has_an_event_given(self) -> bool:
        return len(self.held) < len(self.given)

    def also_given(self, *more: Node) -> Task:
        return Task(self.inference, (*self.given, *more), self.answers)

    def before_the_data(self, kept: Iterable[str] = ()) -> Task:
        """`kept` holds observed variables that stay, as ones still to be seen."""
        model, gone = self.inference.model, self.model.observed - set(kept)
        variables = tuple(own for own in model.variables if own.name not in gone or own.name in model.causes)
        used = {name for own in variables for name in own.mentions}
        covariates = tuple(own for own in model.covariates if own.member in used)
        earlier = replace(model, variables=variables, data=(), covariates=covariates)
        return Task(Inference(earlier, self.inference.values), self.given)

    def answer(self, query: Query) -> Node:
        """In the model's own names. Raises `NoAnswer`."""
        asked = replace(query, given=self.given, proof=False, form=None)
        if asked not in self.answers:
            self.answers[asked] = self.model.in_own_names(self.inference.answer(asked))
        return self.answers[asked]

    def summary(self, kind: str, subject: Node) -> Node:
        mentioned = [name for own in self.model.variables for name in own.components if name in symbols(subject)]
        unknown = [name for name in mentioned if self.model[name].name not in self.model.observed | self.held]
        if not unknown:
            return subject if kind == "mean" else Num(0)
        return exactly(self.answer(Query(kind, unknown[-1], formula=None if isinstance(subject, Sym) else subject)))

    def law(self, name: str) -> Dist | None:
        """The variable's posterior, if that has a name and exact parameters."""
        try:
            found = self.answer(Query("posterior", name))
        except NoAnswer:
            return None
        return found if isinstance(found, Dist) and not decimals(found) else None

    def member(self, name: str) -> FamilyMember | None:
        """The same, if it is one member of a family."""
        law = self.law(name)
        family = law and FAMILIES[law.family]
        family = family.sized(len(law.args)) if law and family and family.sized else family
        if not (law and family and family.density):
            return None
        unknowns = self.model[name].components if family.size else (name,)
        return NamedLaw(family, tuple(map(to_sympy, law.args)), tuple(map(sympy.Symbol, unknowns)), law)

    def laws(self, *names: str) -> dict[str, Dist]:
        found = {name: self.law(name) for name in names}
        return {name: law for name, law in found.items() if law and law.family != "Discrete"}

    def tied_to(self, *names: str) -> tuple[list[Variable], list[Variable]]:
        """The other unknowns that must be integrated out to find these, and the variables whose factors hold any."""
        model, known = self.model, self.model.observed | self.held
        roots = {*names, *known}
        needed = [own for own in model.variables if own.name in roots or own in model.unknowns_behind(*roots)]
        groups = {own.name: {own.name, *(parent.name for parent in model.parents(own))} - known for own in needed}
        found = set(names)
        for _ in groups:
            found = found.union(*(group for group in groups.values() if group & found))
        return [own for own in needed if own.name in found - set(names)], [
            own for own in needed if groups[own.name] & found
        ]

    def cases(self, variable: Variable) -> list[Node]:
        """Its values, if it has only a few."""
        if variable.labels or not variable.family.discrete or variable.family.size:
            return list(variable.labels)
        try:
            low, high = (evaluate(variable.family.formula(end, variable.args), {}) for end in variable.family.support)
        except NoValue:
            return []
        return list(map(Num, range(int(low), int(high) + 1))) if is_exact(high) and high - low < MAX_CASES else []

    @cached_property
    def data(self) -> tuple[Node, ...]:
        """As they stand after a bar. Among hypotheses, a single observation stands with its value."""
        shows_values = any(self.cases(own) for own in self.model.parameters)
        found: list[Node] = []
        for seen in self.model.data:
            is_one = isinstance(seen, Draws) and len(seen.values) == 1 and seen.values[0] != Sym(seen.name)
            if isinstance(seen, Bounds):
                is_only_above = seen.low and not seen.high
                found.append(
                    op(">=" if seen.includes_low else ">", Sym(seen.name), *seen.formulas)
                    if is_only_above
                    else seen.event
                )
            else:
                found.append(op("=", Sym(seen.name), seen.formulas[0]) if is_one and shows_values else Sym(seen.name))
        return tuple(dict.fromkeys(found))

    @property
    def conditions(self) -> tuple[Node, ...]:
        return (*self.given, *self.data)

    def density(self, *names: str, head: str = "p") -> Density:
        return Density(head, tuple(map(Sym, names)), self.conditions)

    def chance(self, *events: Node) -> Density:
        return Density("P", events, self.conditions)

    def expected(self, kind: str, subject: Node) -> Expectation:
        return Expectation(kind, subject, self.conditions)


@dataclass(frozen=True, eq=False)
class Topic:
    """What some lines of a proof do, so that a worked solution can say it at more length. Marking never reads it."""

    kind: str
    task: Task
    names: tuple[str, ...]  # of the variables that they are about


@dataclass(frozen=True)
class Line(WorkedStep):
    topic: Topic | None = field(default=None, compare=False)


def on_topic(kind: str, task: Task, names: Iterable[str], steps: Iterable[WorkedStep]) -> list[WorkedStep]:
    topic = Topic(kind, task, tuple(names))
    return [Line(step.stage, step.left, step.relation, step.right, topic=topic) for step in steps]


def topic_of(step: WorkedStep) -> Topic | None:
    return step.topic if isinstance(step, Line) else None


def merged(first: list[WorkedStep], second: list[WorkedStep]) -> list[WorkedStep]:
    """One proof after another, without the lines that both start with."""
    same = takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))
    return [*first, *second[len(list(same)) :]]
