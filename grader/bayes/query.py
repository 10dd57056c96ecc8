"""What may be asked of a model."""

from __future__ import annotations

from dataclasses import dataclass

from grader.expr.tree import Node, Sym

SUMMARIES = ("mean", "mode", "median", "var", "sd", "mle")
INTERVALS = ("interval", "hpd")
ON_THE_AXIS = ("mean", "mode", "median", "mle", "quantile", *INTERVALS)  # whose answers are values of the variable
EVENTS = ("P", "odds", "bayes_factor")
LAWS = ("posterior", "prior")
KINDS = (*LAWS, "likelihood", "density", *SUMMARIES, "quantile", *EVENTS, *INTERVALS, "cov", "fisher", "evidence")


@dataclass(frozen=True)
class Query:
    kind: str  # one of `KINDS`, or "arithmetic"
    name: str = ""  # the variable, or one component of it; of several, the last that was declared
    argument: Node | None = None  # an event, an interval's level, a quantile's share, or where a density is taken
    parameter: str = ""  # `alpha` in `posterior(p).alpha`
    proof: bool = False  # `derive(...)` around the query
    formula: Node | None = None  # what it is about, if not the plain variable: `p1 - p2`, or the list `[a, b]`
    given: tuple[Node, ...] = ()  # what follows the bar: variables, their values, or events
    form: Node | None = None  # the right side of `derive(Q = FORMULA)`
    parts: tuple[Query, ...] = ()  # of arithmetic, whose formula has `part(k)` for the answer to each
    letter: str = ""  # that the density of a formula is written in

    @property
    def subject(self) -> Node:
        return self.formula or Sym(self.name)

    @property
    def is_about_a_function(self) -> bool:
        """Whether its answer is a distribution or a density, and not a value."""
        return self.kind in (*LAWS, "likelihood", "density") and not self.parameter and self.argument is None

    @property
    def trees(self) -> list[Node]:
        """All the formulas that the author wrote in it."""
        own = (self.argument, None if self.parts else self.formula, self.form, *self.given)
        return [*filter(None, own), *(tree for one in self.parts for tree in one.trees)]


def part(place: int) -> Sym:
    return Sym(f"#{place}")
