"""A model: its variables, each with a law that may depend on earlier ones, and what is known of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from grader.bayes.family import VALUE, Family
from grader.bayes.textbook_names import own_names
from grader.errors import GraderError, suggestion
from grader.expr.tree import ZERO, Dist, Node, Sym, op, substitute, symbols
from grader.language import tr


@dataclass(frozen=True)
class Variable:
    name: str
    family: Family
    args: tuple[Node, ...]
    labels: tuple[Node, ...] = ()  # of a Discrete variable, whose args are their probabilities
    indexed: bool = False  # declared as `y[i]`
    written: Dist | None = None  # the author's own law, such as `Jeffreys()`, where it was turned into another
    is_improper: bool = False
    is_approximate: bool = False  # its arguments were found by a numeric search

    @property
    def is_jeffreys(self) -> bool:
        return self.written is not None and self.written.family == "Jeffreys"

    @property
    def components(self) -> tuple[str, ...]:
        return tuple(f"{self.name}_{k + 1}" for k in range(self.family.size)) or (self.name,)

    @cached_property
    def mentions(self) -> frozenset[str]:
        return frozenset(name for arg in self.args for name in symbols(arg)) - {VALUE.name}

    @property
    def law(self) -> Dist:
        pairs = tuple(op(":", *pair) for pair in zip(self.labels, self.args, strict=False))
        return Dist(self.family.name, pairs or self.args)


@dataclass(frozen=True)
class Draws:
    """Independent observations. A vector's components are one draw."""

    name: str
    values: tuple[Node, ...]

    @property
    def formulas(self) -> tuple[Node, ...]:
        return self.values


@dataclass(frozen=True)
class Summary:
    """A sample known through its size and totals; `whole` if it is the symbolic y_1 ... y_n."""

    name: str
    size: Node
    total: Node | None
    squares: Node | None = None
    largest: Node | None = None
    smallest: Node | None = None
    whole: bool = False

    @property
    def formulas(self) -> tuple[Node, ...]:
        return tuple(_stated(self).values())


@dataclass(frozen=True)
class Bounds:
    """One observation that is known only to lie between its ends. An end that is None is not limited."""

    name: str
    low: Node | None = None
    high: Node | None = None
    includes_low: bool = False
    includes_high: bool = False

    @property
    def formulas(self) -> tuple[Node, ...]:
        return tuple(_stated(self).values())

    @property
    def event(self) -> Node:
        above = [op("<=" if self.includes_low else "<", self.low, Sym(self.name))] if self.low else []
        below = [op("<=" if self.includes_high else "<", Sym(self.name), self.high)] if self.high else []
        return op("and", *above, *below) if above and below else (above or below)[0]


Observation = Draws | Summary | Bounds


@dataclass(frozen=True)
class Covariate:
    """A known number for each member of a sample. It stands as `x_i` in the sample's arguments."""

    name: str
    values: tuple[Node, ...] | None = None  # None where it stays symbolic

    @property
    def member(self) -> str:
        return f"{self.name}_i"


@dataclass(frozen=True)
class Model:
    variables: tuple[Variable, ...]
    data: tuple[Observation, ...] = ()
    covariates: tuple[Covariate, ...] = ()
    held: frozenset[str] = frozenset()  # the unknowns that a conditional has put among the data
    limits: tuple[Bounds, ...] = ()  # the ranges to which a conditional keeps other unknowns

    def __getitem__(self, name: str) -> Variable:
        """The variable of this name, or the vector that has this component."""
        for variable in self.variables:
            if name == variable.name or name in variable.components:
                return variable
        raise GraderError(
            tr("the model has no variable '{name}'. {suggestion}", name=name, suggestion=suggestion(name, self.names))
        )

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.variables, self.data, self.covariates, self.limits))

    @property
    def names(self) -> list[str]:
        return [variable.name for variable in self.variables]

    @cached_property
    def observed(self) -> frozenset[str]:
        return frozenset(observation.name for observation in self.data)

    @cached_property
    def variable_names(self) -> frozenset[str]:
        """With the components of each vector."""
        return frozenset(name for variable in self.variables for name in (variable.name, *variable.components))

    @cached_property
    def causes(self) -> frozenset[str]:
        """The variables that others depend on."""
        return self.variable_names & {name for variable in self.variables for name in variable.mentions}

    @cached_property
    def samples(self) -> frozenset[str]:
        """The variables that are observed as several draws, or by their totals."""
        return frozenset(
            seen.name
            for seen in self.data
            if isinstance(seen, Summary)
            or (isinstance(seen, Draws) and len(seen.values) > 1 and not self[seen.name].family.size)
        )

    @property
    def symbolic_samples(self) -> list[str]:
        return [seen.name for seen in self.data if isinstance(seen, Summary) and seen.whole]

    def parents(self, variable: Variable) -> list[Variable]:
        return [other for other in self.variables if variable.mentions & set(other.components)]

    def unknowns_behind(self, *names: str) -> list[Variable]:
        """The unobserved variables that the named ones depend on, in the model's order."""
        found: set[str] = set()
        for variable in reversed(self.variables):
            if variable.name in names or variable.name in found:
                found |= {parent.name for parent in self.parents(variable)} - self.observed
        return [variable for variable in self.variables if variable.name in found]

    @cached_property
    def parameters(self) -> list[Variable]:
        behind_data = self.unknowns_behind(*self.observed)
        unobserved = [variable for variable in self.variables if variable.name not in self.observed]
        return behind_data or [variable for variable in unobserved if not self.parents(variable)]

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset(name for variable in self.variables for label in variable.labels for name in symbols(label))

    @cached_property
    def free_symbols(self) -> frozenset[str]:
        """The names that stand for unspecified numbers, symbolic data included."""
        found = {name for variable in self.variables for name in variable.mentions}
        found -= {name for variable in self.variables for name in variable.components}
        for seen in self.data:
            found.update(*map(symbols, seen.formulas))
        for covariate in self.covariates:
            found.discard(covariate.member)
            found.update(*map(symbols, covariate.values or (Sym(covariate.name),)))
        found.update(*(symbols(end) for limit in self.limits for end in limit.formulas))
        unknown = {name for v in self.variables if v.name not in self.observed for name in v.components}
        return frozenset(found) - unknown - self.labels

    def covariates_of(self, variable: Variable) -> list[Covariate]:
        return [covariate for covariate in self.covariates if covariate.member in variable.mentions]

    def in_own_names(self, tree: Node) -> Node:
        """A formula as people write it, with the model's names for `sigma^2` and `pi`."""
        return own_names(tree, self.variable_names | {name for v in self.variables for name in v.mentions})

    def given(self, values: Mapping[str, Node]) -> Model:
        """The same model with numbers for some of its symbols."""

        def filled(nodes: Iterable[Node]) -> tuple[Node, ...]:
            return tuple(substitute(node, values) for node in nodes)

        def with_numbers(variable: Variable) -> Variable:
            written = variable.written and replace(variable.written, args=filled(variable.written.args))
            return replace(variable, args=filled(variable.args), labels=filled(variable.labels), written=written)

        return replace(
            self,
            variables=tuple(map(with_numbers, self.variables)),
            data=tuple(
                replace(seen, values=filled(seen.values)) if isinstance(seen, Draws) else _filled(seen, values)
                for seen in self.data
            ),
            covariates=tuple(replace(one, values=one.values and filled(one.values)) for one in self.covariates),
            limits=tuple(_filled(limit, values) for limit in self.limits),
        )

    @cached_property
    def written_out(self) -> Model:
        """With a variable of its own for each member of a sample whose covariates are listed."""
        if not any(covariate.values for covariate in self.covariates):
            return self
        variables, data = [], {seen.name: seen for seen in self.data}
        for variable in self.variables:
            columns = {one.member: one.values for one in self.covariates_of(variable) if one.values}
            if not columns or not isinstance(seen := data.get(variable.name), Draws):
                variables.append(variable)
                continue
            del data[variable.name]
            for place, value in enumerate(seen.values):
                row = {name: column[place] for name, column in columns.items()}
                name, args = f"{variable.name}[{place + 1}]", tuple(substitute(arg, row) for arg in variable.args)
                variables.append(replace(variable, name=name, args=args, indexed=False))
                data[name] = Draws(name, (value,))
        symbolic = tuple(covariate for covariate in self.covariates if not covariate.values)
        return replace(self, variables=tuple(variables), data=tuple(data.values()), covariates=symbolic)


_Stated = TypeVar("_Stated", bound=Summary | Bounds)


def _stated(seen: Summary | Bounds) -> dict[str, Node]:
    return {key: node for key, node in vars(seen).items() if isinstance(node, Node)}


def _filled(seen: _Stated, values: Mapping[str, Node]) -> _Stated:
    return replace(seen, **{key: substitute(node, values) for key, node in _stated(seen).items()})  # type: ignore[arg-type]


def positive_symbols(model: Model) -> frozenset[str]:
    """The symbols that the families keep from being negative."""
    found: set[str] = set()
    for variable in model.variables:
        family = variable.family
        bounded = {condition.split()[0] for condition in family.requires if condition.endswith(" 0")}
        for name, arg in zip(family.parameters, variable.args, strict=False):
            found |= symbols(arg) if name in bounded else set()
        if variable.labels:
            found |= variable.mentions
        if variable.name.endswith("^2"):
            found |= {variable.name, variable.name.removesuffix("^2")}
        if family.support[0] in ("0", "1") or (family.is_free_form and variable.args[-2] == ZERO):
            found |= {variable.name, *variable.components}
            for seen in model.data:
                if seen.name == variable.name:
                    trees = (seen.total or seen.size,) if isinstance(seen, Summary) else seen.formulas
                    found.update(*map(symbols, trees))
    found.update(*(symbols(seen.size) for seen in model.data if isinstance(seen, Summary)))
    found |= {covariate.name for covariate in model.covariates if covariate.member in found}
    return frozenset(found) - {VALUE.name}
