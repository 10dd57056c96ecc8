"""The model notation: `p ~ Beta(2, 2); k ~ Binomial(10, p)` with data `k = 7`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from grader.bayes.families import FAMILIES, SPELLINGS
from grader.bayes.family import Family
from grader.bayes.names import check_covariates, check_indices, check_names
from grader.errors import GraderError, at, suggestion
from grader.expr.indices import bind
from grader.expr.limits import Unreadable
from grader.expr.printer import to_text
from grader.expr.tree import (
    CONSTANTS,
    LISTS,
    TWO,
    Dist,
    Node,
    Op,
    Sum,
    Sym,
    op,
    rewrite,
    substitute,
    symbols,
    uses,
    walk,
)
from grader.reading.scope import Scope
from grader.reading.segments import read_formula

MAX_VARIABLES = 30
MAX_VECTOR = 20
_SUMMARY_KEYS = ("n", "sum", "mean", "sumsq", "max", "min")
_LOOK_ALIKES = {"B": "Beta", "exp": "Exponential", "binomial": "Binomial"}
_FULL_NAMES = {name.lower(): name for name in FAMILIES} | {"n": "Normal"}


@dataclass(frozen=True)
class Variable:
    name: str
    family: Family
    args: tuple[Node, ...]
    labels: tuple[Node, ...] = ()  # of a Discrete variable, whose args are their probabilities
    indexed: bool = False  # declared as `y[i]`

    @property
    def components(self) -> tuple[str, ...]:
        return tuple(f"{self.name}_{k + 1}" for k in range(self.family.size)) or (self.name,)

    @cached_property
    def mentions(self) -> frozenset[str]:
        return frozenset(name for arg in self.args for name in symbols(arg))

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


Observation = Draws | Summary


@dataclass(frozen=True)
class Model:
    variables: tuple[Variable, ...]
    data: tuple[Observation, ...] = ()

    def __getitem__(self, name: str) -> Variable:
        """The variable of this name, or the vector that has this component."""
        for variable in self.variables:
            if name == variable.name or name in variable.components:
                return variable
        raise GraderError(f"the model has no variable '{name}'. {suggestion(name, self.names)}")

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.variables, self.data))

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
            if isinstance(seen, Summary) or (len(seen.values) > 1 and not self[seen.name].family.size)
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
        unknown = {name for v in self.variables if v.name not in self.observed for name in v.components}
        return frozenset(found) - unknown - self.labels

    def given(self, values: Mapping[str, Node]) -> Model:
        """The same model with numbers for some of its symbols."""

        def filled(nodes: tuple[Node, ...]) -> tuple[Node, ...]:
            return tuple(substitute(node, values) for node in nodes)

        return Model(
            tuple(replace(v, args=filled(v.args), labels=filled(v.labels)) for v in self.variables),
            tuple(
                replace(seen, values=filled(seen.values))
                if isinstance(seen, Draws)
                else replace(seen, **{key: substitute(node, values) for key, node in _stated(seen).items()})  # type: ignore[arg-type]
                for seen in self.data
            ),
        )


def _stated(summary: Summary) -> dict[str, Node]:
    return {key: node for key, node in vars(summary).items() if isinstance(node, Node)}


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
        if family.support[0] in ("0", "1"):
            found |= {variable.name, *variable.components}
            for seen in model.data:
                if seen.name == variable.name:
                    trees = seen.values if isinstance(seen, Draws) else (seen.total or seen.size,)
                    found.update(*map(symbols, trees))
    found.update(*(symbols(seen.size) for seen in model.data if not isinstance(seen, Draws)))
    return frozenset(found)


def as_distribution(node: Node) -> Node:
    """`B(9, 5)` and `Exp(2)` are functions, except where a distribution is expected."""
    if isinstance(node, Op) and node.name in _LOOK_ALIKES:
        return Dist(_LOOK_ALIKES[node.name], node.args)
    return node


def read_authored(text: str, calls: frozenset[str] = frozenset()) -> Node:
    """A formula from an author. An error points at the place."""
    try:
        return read_formula(text, Scope(families=_FULL_NAMES, authored=True, calls=calls))
    except Unreadable as error:
        if error.reason == "too-large":
            raise GraderError("this is too long or too deeply nested to read. Give large data as totals.") from None
        shown = text[max(0, error.position - 60) : error.position + 20]
        caret = " " * min(error.position, 60) + "^"
        raise GraderError(f"cannot read this. Check the brackets and operators.\n  {shown}\n  {caret}") from None


def _statements(text: str) -> Iterator[str]:
    """Split at each `;` or line break outside brackets."""
    depth = start = 0
    for mark in re.finditer(r"[][(){};\n]", text + "\n"):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if (mark[0] in ";\n" and depth <= 0) or mark.start() == len(text):
            if statement := text[start : mark.start()].strip():
                yield statement
            start = mark.end()


def _flattened(arg: Node, earlier: list[Variable]) -> tuple[Node, ...]:
    """A vector argument as its components."""
    match arg:
        case Op("[]" | "()", items):
            return items
        case Sym(name):
            return tuple(map(Sym, next((v.components for v in earlier if v.name == name), (name,))))
        case Op("pick", (chooser, *pairs)):
            rows = [(pair.args[0], _flattened(pair.args[1], earlier)) for pair in pairs if isinstance(pair, Op)]
            size = min(len(row) for _, row in rows)
            return tuple(op("pick", chooser, *(op(":", label, row[k]) for label, row in rows)) for k in range(size))
    return (arg,)


def _declared(statement: str) -> tuple[str, Node]:
    """The two sides of the `~`."""
    check_indices(statement)
    match read_authored(statement):
        case Op("~", (Sym(name), _)) if name in CONSTANTS:
            meaning = {"pi": "the number 3.14159...", "e": "the number 2.71828...", "oo": "infinity"}[name]
            raise GraderError(f"'{name}' is a constant, {meaning}, so it cannot name a variable. Use a name such as p.")
        case Op("~", (Sym(name), right)):
            return name, as_distribution(right)
        case Op("~", (left, _)):
            raise GraderError(
                f"'{to_text(left)}' is a formula, and only a plain name can stand before the ~. Give it a name of its "
                "own, such as v for sigma^2, and use that throughout."
            )
    raise GraderError("write each statement as name ~ Family(arguments), such as p ~ Beta(2, 2).")


def _variable(statement: str, earlier: list[Variable]) -> Variable:
    written = re.search(r"~\s*(\w+)", statement)
    if written and written[1].lower() not in {*_FULL_NAMES, "exp"}:
        known = SPELLINGS.get(written[1].lower(), written[1])
        raise GraderError(f"there is no family '{written[1]}'. {suggestion(known, FAMILIES)}")
    name, law = _declared(statement)
    if not isinstance(law, Dist):
        raise GraderError("give the family all its arguments in brackets, such as Beta(2, 2).")
    family, args = FAMILIES[law.family], law.args
    if not family.density and not family.sized:
        pairs = [arg.args for arg in args if isinstance(arg, Op) and arg.name == ":"]
        if len(pairs) != len(args) or len({label for label, _ in pairs}) != len(args):
            raise GraderError("give each label once, with its probability: Discrete(sick: 0.01, well: 0.99).")
        labels, args = zip(*pairs, strict=True)
        return Variable(name.removesuffix("_i"), family, args, labels, name.endswith("_i"))
    if family.sized:
        args = tuple(part for arg in args for part in _flattened(arg, earlier))
        if not 2 <= len(args) - len(family.counts) <= MAX_VECTOR:
            raise GraderError(f"{family.name} needs a vector of 2 to {MAX_VECTOR} components.")
        family = family.sized(len(args))
    try:
        args = positional(family, args)
    except ValueError:
        raise GraderError(f"write {family.name}({', '.join(family.parameters)}).") from None
    return Variable(name.removesuffix("_i"), family, args, indexed=name.endswith("_i"))


def positional(family: Family, args: tuple[Node, ...]) -> tuple[Node, ...]:
    """Arguments in the family's order and convention, whatever their names. Raises ValueError."""
    found: dict[str, Node] = {}
    unnamed = []
    for arg in args:
        match arg:
            case Op("=" | ":" | "≈", (label, value)):
                name = parameter_name(label)
                parameter, conversion = family.synonyms.get(name, (name, "x"))
                if parameter not in family.parameters or parameter in found:
                    raise ValueError(name)
                found[parameter] = substitute(read_authored(conversion), {"x": value})
            case _:
                unnamed.append(arg)
    found |= zip([name for name in family.parameters if name not in found], unnamed, strict=True)
    return tuple(found[name] for name in family.parameters)


def parameter_name(label: Node) -> str:
    """`alpha'`, `alpha_n` and `alpha_post` all name alpha."""

    def stem(node: Node) -> Node | None:
        plain = isinstance(node, Sym) and node.name != "x_m"
        return Sym(node.name.partition("_")[0].rstrip("'")) if plain and isinstance(node, Sym) else None

    name = to_text(rewrite(label, stem))
    return "variance" if name == "var" else name


def _check_picks(variable: Variable, earlier: list[Variable]) -> None:
    for node in (below for arg in variable.args for below in walk(arg)):
        if isinstance(node, Op) and node.name == "pick":
            chooser = next((other for other in earlier if Sym(other.name) == node.args[0]), None)
            if chooser is None or not chooser.family.discrete:
                raise GraderError(f"'{to_text(node.args[0])}' must be a discrete variable declared earlier.")
            listed = {pair.args[0] for pair in node.args[1:] if isinstance(pair, Op)}
            if len(listed) < len(node.args) - 1:
                raise GraderError(f"give one value for each label of {chooser.name}.")
            if missing := [to_text(label) for label in chooser.labels if label not in listed]:
                raise GraderError(f"give a value for {chooser.name} = {missing[0]} too.")


def _summary(name: str, pairs: tuple[Node, ...]) -> Summary:
    stated = {to_text(pair.args[0]): pair.args[1] for pair in pairs if isinstance(pair, Op) and pair.name == ":"}
    for key in stated.keys() - set(_SUMMARY_KEYS):
        raise GraderError(f"a sample has no '{key}'. {suggestion(key, _SUMMARY_KEYS)}")
    if len(stated) < len(pairs):
        raise GraderError("give each total once, with its name: {n: 12, sum: 7}.")
    if "n" not in stated or len(stated) < 2 or {"sum", "mean"} <= stated.keys():
        raise GraderError("give the sample's size and one of its sum and mean: {n: 12, sum: 7}.")
    total = op("*", stated["n"], stated["mean"]) if "mean" in stated else stated.get("sum")
    return Summary(name, stated["n"], total, stated.get("sumsq"), stated.get("max"), stated.get("min"))


def _observation(statement: str, model: Model) -> Observation:
    check_indices(statement)
    match read_authored(statement):
        case Sym(name) if name != model[name].name:
            raise GraderError(f"give the whole of {model[name].name}, not one component.")
        case Sym(name) if model[name].indexed:
            if model[name].family.size:
                raise GraderError(f"a sample of vectors is beyond the engine. Give their total as one vector, {name}.")
            one = Sym(f"{name}_i")
            sums = (bind(Sum, one), bind(Sum, op("^", one, TWO)))
            return Summary(name, Sym("n"), *sums, op("max", one), op("min", one), whole=True)
        case Sym(name):
            return Draws(name, tuple(map(Sym, model[name].components)))
        case Op("=", (Sym(name), Op("{}", pairs))) if not model[name].family.size:
            return _summary(name, pairs)
        case Op("=", (Sym(name), value)):
            values = value.args if isinstance(value, Op) and value.name in ("[]", "()") else (value,)
            variable = model[name]
            if variable.family.size not in (0, len(values)) or name != variable.name:
                raise GraderError(f"give {variable.name} as a list of {variable.family.size} counts.")
            if any(uses(one, *LISTS) for one in values):
                raise GraderError(f"give {name} as one list of numbers, with no list inside it.")
            return Draws(name, values)
    raise GraderError("write data as k = 7, x, y = [3, 5, 2] or y = {n: 12, sum: 7}.")


@lru_cache(maxsize=256)
def read_model(text: str, data: str = "") -> Model:
    variables: list[Variable] = []
    for statement in _statements(text):
        with at(f"model, in '{statement[:80]}'"):
            variable = _variable(statement, variables)
            if any(variable.name == other.name for other in variables):
                raise GraderError(f"'{variable.name}' is declared twice. Rename one.")
            if any(set(variable.components) & other.mentions for other in (*variables, variable)):
                raise GraderError(f"'{variable.name}' is used before it is declared. Put the prior first.")
            if variable.name in CONSTANTS:
                raise GraderError(f"'{variable.name}' is a constant. Choose another name.")
            if any(uses(arg, *LISTS) for arg in variable.args):
                raise GraderError("a list cannot stand for one number. Give each observation its own statement.")
            _check_picks(variable, variables)
            variables.append(variable)
    if not 0 < len(variables) <= MAX_VARIABLES:
        raise GraderError(f"model: give 1 to {MAX_VARIABLES} statements, such as p ~ Beta(2, 2); k ~ Binomial(10, p).")
    model = Model(tuple(variables))
    with at("model"):
        check_covariates(model)  # before the data, which may give values for one
    observations = []
    for statement in _statements(data):
        with at(f"data, in '{statement[:80]}'"):
            observations.append(_observation(statement, model))
    model = replace(model, data=tuple(observations))
    with at("model"):
        check_names(model)
    return model
