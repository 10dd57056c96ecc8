"""A target as an author states it, with its givens and milestones."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from grader.bayes.families import SPELLINGS
from grader.bayes.model import Model
from grader.bayes.writing import WorkedStep
from grader.errors import GraderError, at
from grader.expr.limits import Unreadable
from grader.expr.shapes import folded
from grader.expr.tree import Node, Op, op, readings, substitute
from grader.language import tr
from grader.reading.scope import Scope
from grader.reading.segments import read_formula


@dataclass(frozen=True)
class StatedMilestone:
    name: str
    line: str  # a relation, whose right side a proof must reach
    also: Sequence[str] = ()  # other forms that show the same
    weight: Fraction = Fraction(1)

    @property
    def carries_on(self) -> bool:
        return self.line.lstrip().startswith(("=", "∝"))


@dataclass(frozen=True)
class StatedTarget:
    """About a vector `parameter`, or an `event` and the cells of a `partition`, or else an identity."""

    milestones: Sequence[StatedMilestone]  # the last is the target
    givens: Sequence[str] = ()
    parameter: str = ""
    partition: str = ""
    event: str = ""
    values: Mapping[str, Node] = field(default_factory=dict)
    model: Model | None = None  # that an identity holds under
    assumptions: Sequence[str] = ()
    whole: Sequence[str] = ()  # the symbols that are whole numbers
    variable: str = ""  # that the constant of a ∝ is free of

    @property
    def scope(self) -> Scope:
        members = (f"{self.parameter}_{index}" for index in "ijk" if self.parameter)
        names = frozenset(filter(None, (self.parameter, *members, *self.values)))
        variables = frozenset(filter(None, (self.parameter, self.partition, self.event, "y")))
        return Scope(names, SPELLINGS, variables, purpose="derivations", expected=("Normal", "Laplace"))

    def read(self, text: str, scope: Scope | None = None) -> Node:
        try:
            return folded(substitute(readings(read_formula(text, scope or self.scope))[0], self.values))
        except Unreadable:
            raise GraderError(tr("cannot read '{text}'. Write one relation, as a student would.", text=text)) from None

    def relations(self, scope: Scope | None = None) -> list[Op]:
        """The milestones' lines. One that starts with its relation has the right side of the one before as its left."""
        found: list[Op] = []
        for milestone in self.milestones:
            carries_on = milestone.carries_on and bool(found)
            with at(tr("milestone '{name}'", name=milestone.name)):
                line = self.read(f"{'0 ' * carries_on}{milestone.line}", scope)
                if not isinstance(line, Op) or line.name not in ("=", "∝", "~"):
                    raise GraderError(tr("write its line as one relation, with = or ∝."))
            found.append(op(line.name, found[-1].args[1], line.args[1]) if carries_on else line)
        return found

    def first_side(self, scope: Scope) -> Node:
        """The left side of the target, which is where the last chain of lines starts."""
        start = max(place for place, milestone in enumerate(self.milestones) if not milestone.carries_on)
        return self.relations(scope)[start].args[0]

    def premises(self, scope: Scope) -> list[Node]:
        """The assumptions and definitions. A given that only declares a name says nothing."""
        return [self.read(text, scope) for text in (*self.assumptions, *(own for own in self.givens if "=" in own))]

    def steps(self, scope: Scope) -> list[WorkedStep]:
        """Its lines, with no words."""
        pairs = zip(self.milestones, self.relations(scope), strict=True)
        return [
            WorkedStep("", None if own.carries_on else line.args[0], line.name, line.args[1]) for own, line in pairs
        ]
