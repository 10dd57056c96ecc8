"""What a family of distributions states about itself, in the project's own notation."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from grader.expr.tree import Node, Sym, substitute
from grader.reading.scope import Scope
from grader.reading.segments import read_formula

VALUE = Sym("#value")  # in the height of a `Density`: the value that it is the density of

Cases = Mapping[str, str]  # condition -> formula; the first that holds applies, and "" always holds


@dataclass(frozen=True, eq=False)
class Family:
    """Formulas are in the parameters and the value `x`, or `x_1`, `x_2`, ... for a vector."""

    name: str
    spellings: tuple[str, ...]
    parameters: tuple[str, ...]
    density: str = ""
    letters: tuple[str, ...] = ()  # for the parameters in a sheet's conventions and a solution's rules, if they differ
    support: tuple[str, str] = ("-oo", "oo")
    requires: tuple[str, ...] = ()
    discrete: bool = False
    counts: tuple[str, ...] = ()  # parameters that are whole numbers
    statistics: tuple[str, ...] = ()  # sufficient ones, by which a posterior is recognised
    mean: Cases = field(default_factory=dict)
    variance: Cases = field(default_factory=dict)
    mode: Cases = field(default_factory=dict)
    median: Cases = field(default_factory=dict)
    quantile: Cases = field(default_factory=dict)  # at the share `x`, where it has a closed form
    from_moments: tuple[str, ...] = ()  # a count's parameters, from `mean`, `variance` and its greatest value `n`
    above: str = ""  # the probability of a value over `x`, inside the support
    limit: str = ""  # the improper prior that is left where a parameter is 0
    information: Mapping[str, str] = field(default_factory=dict)  # Fisher's, where it is no sum of moments
    is_free_form: bool = False  # the author gives its range, and perhaps its height; it is never an answer
    to_declare: str = ""  # for a family that is only a result: how a model says the same, for `tr`
    # Other names that students give a parameter: name -> (parameter, its value from the given `x`).
    synonyms: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    scipy: Callable[..., tuple[str, tuple[Any, ...]]] | None = None  # its name and arguments there, for arrays too
    size: int = 0  # of a vector
    sized: Callable[[int], Family] | None = None  # a vector family, for vectors of one size
    # The law of one component of a vector: its family's name and its parameters.
    component: Callable[[int], tuple[str, tuple[str, ...]]] | None = None

    @property
    def is_only_a_result(self) -> bool:
        return bool(self.to_declare)

    @property
    def has_a_bound(self) -> bool:
        """Whether a parameter is an end of its support, as a Pareto's minimum is."""
        return not set(self.support).isdisjoint(self.parameters)

    def formula(self, text: str, args: Sequence[Node], at: Node | None = None) -> Node:
        values = dict(zip(self.parameters, args, strict=True))
        if at is None:
            return substitute(formula(text), values)
        return substitute(substitute(formula(text), {**values, "x": at}), {VALUE.name: at})


@cache
def formula(text: str) -> Node:
    return read_formula(text, Scope(authored=True, calls=frozenset({"gamma", "Phi"})))
