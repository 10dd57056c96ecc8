"""What a solution has shown so far, and one question in it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from grader.bayes.formulas import unknowns_in
from grader.bayes.functions import law_asked
from grader.bayes.inference import Inference, Source
from grader.bayes.law import Law
from grader.bayes.member import FamilyMember
from grader.bayes.model import Variable
from grader.bayes.query import INTERVALS, Query
from grader.bayes.symbolic import Expr, to_tree
from grader.bayes.working.heads import given_for, head_of, in_numbers, law_of, subjects_of
from grader.bayes.writing import WorkedStep, chain, plain
from grader.errors import GraderError
from grader.expr.tree import Density, Node, op, symbols

Steps = Iterator[WorkedStep]
# The engine's, and SymPy's, ways to give up.
_GIVING_UP = (GraderError, ArithmeticError, NotImplementedError, TypeError, ValueError)


@dataclass
class Lesson:
    """It runs through all the parts of a problem, so that a later one builds on those before."""

    shown: dict[object, int] = field(default_factory=dict)  # each passage's key, with the part that showed it
    part: int = 0

    def once(self, key: object, steps: Iterable[WorkedStep]) -> list[WorkedStep]:
        if key in self.shown:
            return []
        if found := list(steps):
            self.shown[key] = self.part
        return found

    def attempt(self, steps: Iterable[WorkedStep]) -> list[WorkedStep] | None:
        """None where they cannot be worked out. A side result may not exist although the answer does."""
        before = dict(self.shown)
        try:
            return list(steps)
        except _GIVING_UP:
            self.shown = before
            return None

    def earlier_round(self, inference: Inference, unknowns: tuple[Variable, ...]) -> Inference | None:
        """The same model with only the first of the data, if an earlier part has reached its posterior."""
        model = inference.model
        shorter = (replace(model, data=model.data[:count]) for count in range(len(model.data) - 1, 0, -1))
        found = next((one for one in shorter if self.showed_earlier((one, unknowns)) and not model.held), None)
        return None if found is None else inference.under(found)

    def showed_earlier(self, key: object) -> bool:
        return self.shown.get(key, self.part) < self.part


@dataclass(frozen=True)
class Asked:
    """A query whose inference has been conditioned: a part's own, or one that leads up to it."""

    lesson: Lesson
    inference: Inference
    query: Query

    def other(self, query: Query, inference: Inference | None = None) -> Asked:
        return Asked(self.lesson, *(inference or self.inference).conditioned(query))

    def with_kind(self, kind: str) -> Asked:
        return self.other(replace(self.query, kind=kind, parameter=""))

    def about(self, kind: str, *formulas: Expr) -> Asked:
        """Another question of the same model: the mean of a formula, or the covariance of two."""
        names = unknowns_in(self.inference, {str(name) for formula in formulas for name in formula.free_symbols})
        trees = list(map(to_tree, formulas))
        subject = op("[]", *trees) if len(trees) > 1 else None if formulas[0].is_Symbol else trees[0]
        return self.other(Query(kind, names[-1], formula=subject))

    @cached_property
    def subject(self) -> Expr:
        return self.inference.expr(self.query.subject)

    @property
    def event(self) -> Node:
        assert self.query.argument is not None
        return in_numbers(self.inference, self.query.argument)

    @cached_property
    def unknowns(self) -> list[str]:
        """Those that it mentions, new observations included."""
        names = set().union(*map(symbols, self.query.trees)) | {self.query.name}
        return unknowns_in(self.inference, names)

    @property
    def is_about_the_future(self) -> bool:
        return any(map(self.inference.is_future, self.unknowns))

    @property
    def source(self) -> Source:
        return self.inference.source(self.query.name)

    @property
    def stated_law(self) -> FamilyMember | None:
        """Of a new observation whose causes are all held, so that the model itself says how it falls."""
        model, variable = self.inference.model, self.inference.model[self.query.name]
        is_settled = model.held and not model.unknowns_behind(variable.name) and variable.name not in model.causes
        if not is_settled or self.query.formula or self.query.given or len(self.unknowns) > 1:
            return None
        has_a_formula = variable.family.scipy is not None and not variable.family.size
        return FamilyMember(variable.family, self.inference.args(variable), (self.subject,)) if has_a_formula else None

    @cached_property
    def law(self) -> Law:
        return law_asked(self.inference, self.query)

    @cached_property
    def value(self) -> Expr:
        return self.inference.value(self.query)

    @cached_property
    def answer(self) -> Node:
        is_a_number = not self.query.is_about_a_function and not self.value.free_symbols
        is_a_surd = is_a_number and self.query.kind == "sd" and self.value.is_irrational
        if is_a_surd and (self.value**2).is_Rational:
            return op("sqrt", plain(self.value**2))  # as it was found, and not as SymPy would tidy it
        return plain(self.value) if is_a_number else self.inference.answer(self.query)

    @cached_property
    def head(self) -> Node:
        return head_of(self.inference, self.query)

    @cached_property
    def known(self) -> tuple[Node, ...]:
        return given_for(self.inference, self.query)

    @property
    def law_head(self) -> Density:
        return law_of(subjects_of(self.inference, self.query), self.known)

    @property
    def key(self) -> object:
        """The same for two ways of writing one question."""
        query = self.query
        has_a_name = not query.is_about_a_function and query.kind not in INTERVALS and not query.parameter
        return self.inference.model, self.head if has_a_name else query

    def result(self, stage: str, *forms: Node | None, **terms: Node) -> WorkedStep:
        """The line that runs from the name of what was asked, through these forms, to its value."""
        return WorkedStep(stage, self.head, "=", chain(*forms, self.answer), terms)

    def from_parts(self, stage: str, parts: Sequence[Asked], formula: Callable[..., Node]) -> Steps:
        """The rule that makes it a formula in other quantities, then each of those, and then their numbers put in."""
        names, numbers = formula(*(part.head for part in parts)), formula(*(part.answer for part in parts))
        if steps := [step for part in parts for step in part.working()]:
            yield from (WorkedStep(stage, self.head, "=", names), *steps, self.result("put-back", numbers))
        else:
            yield self.result(stage, names, numbers)

    def working(self) -> list[WorkedStep]:
        """Its steps, unless the solution has shown them."""
        from grader.bayes.working.closing import closing  # whose steps ask further questions

        return self.lesson.once(self.key, closing(self))
