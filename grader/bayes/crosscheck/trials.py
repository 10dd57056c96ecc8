"""Numbers for a model's symbols, so that a symbolic key can be tried."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random

from grader.bayes.inference import Inference
from grader.bayes.model import Draws, Model, Summary, Variable, positive_symbols
from grader.bayes.query import INTERVALS, Query
from grader.bayes.symbolic import NoAnswer
from grader.expr.arithmetic import Value, rational
from grader.expr.evaluate import SAMPLE_SIZE, Sample, evaluate
from grader.expr.limits import NoValue
from grader.expr.tree import Node, Sym, children, is_op, number, symbols
from grader.language import tr

_ATTEMPTS = 60
_MAX_MEMBERS = 500


@dataclass(frozen=True)
class Trial:
    model: Model  # with each symbolic sample and covariate written out
    values: Mapping[str, int | Fraction]
    samples: Mapping[str, Sequence[Fraction]] = field(default_factory=dict)
    drawn: Set[str] = frozenset()  # the symbols whose numbers were made up

    def of(self, model: Model) -> Trial:
        """The same numbers in a model that still has its symbols."""
        listed = {name: tuple(map(number, members)) for name, members in self.samples.items()}
        data = (Draws(seen.name, listed[seen.name]) if seen.name in listed else seen for seen in model.data)
        covariates = (replace(one, values=listed.get(one.name, one.values)) for one in model.covariates)
        # An unknown that one part of a query holds fixed is still unknown in another.
        unknown = {name for name in model.variable_names if model[name].name not in model.observed}
        values = {name: value for name, value in self.values.items() if name not in unknown}
        return replace(self, model=replace(model, data=tuple(data), covariates=tuple(covariates)), values=values)

    @property
    def point(self) -> dict[str, Value]:
        """To evaluate a key at."""
        numbers = {name: int(value) if value.denominator == 1 else value for name, value in self.values.items()}
        return numbers | {name: Sample.of(members) for name, members in self.samples.items()}

    @property
    def description(self) -> str:
        """The numbers that were drawn, as `a = 2, y = [1, 3]`."""
        numbers = [f"{name} = {float(value):g}" for name, value in self.values.items() if name in self.drawn]
        lists = [f"{name} = [{', '.join(f'{float(x):g}' for x in xs)}]" for name, xs in self.samples.items()]
        return ", ".join(numbers + lists) if self.drawn else ""


def _with_all_held(inference: Inference, query: Query) -> Model:
    """With what follows each bar in the query among the data."""
    models = [inference.conditioned(one)[0].model for one in (query, *query.parts)]
    return replace(models[0], data=tuple(dict.fromkeys(seen for model in models for seen in model.data)))


def open_symbols(inference: Inference, query: Query) -> set[str]:
    """The names that a key may hold."""
    model = _with_all_held(inference, query)
    asked = set().union(*(symbols(tree) for tree in query.trees if tree != query.form))
    return set(model.free_symbols | (asked - model.variable_names - model.labels)) - inference.values.keys()


def trials(inference: Inference, query: Query) -> Iterator[Trial]:
    """The same on every run. Some may not fit the model. A model in numbers is its own one trial."""
    names = open_symbols(inference, query)
    if not names:
        yield Trial(inference.model, inference.values)
        return
    dice = _Dice(_with_all_held(inference, query), query, Random(str(sorted(inference.values.items()))))
    for attempt in range(_ATTEMPTS):
        with suppress(NoAnswer, NoValue):
            yield dice.trial(inference.values, names, attempt)


class _Dice:
    """Draws for each name the kind of number that its place in the model calls for."""

    def __init__(self, model: Model, query: Query, random: Random) -> None:
        self.model, self.random = model, random
        self.positive = positive_symbols(model)
        self.sizes = {name for seen in model.data if isinstance(seen, Summary) for name in symbols(seen.size)}
        self.counts: set[str] = set()  # the values of a count that a query names
        self.shares: dict[str, int] = {}  # with the number of shares that must fit into 1
        for variable in model.variables:
            parameters = variable.family.parameters or ("p",) * len(variable.args)
            for parameter, arg in zip(parameters, variable.args, strict=True):
                self.sizes |= symbols(arg) if parameter in variable.family.counts else set()
                if parameter.partition("_")[0] == "p":
                    self.shares |= dict.fromkeys(symbols(arg), len(variable.labels) or variable.family.size or 1)
            if variable.written and variable.family.name == "Beta":  # a mean is a share, and a spread a small one
                for label, summary in (children(arg) for arg in variable.written.args if is_op(arg, "=")):
                    self.shares |= dict.fromkeys(symbols(summary), 1 if label in (Sym("mean"), Sym("mode")) else 10)
        for one in (query, *query.parts):
            if one.argument and one.kind in ("quantile", *INTERVALS):
                self.shares |= dict.fromkeys(symbols(one.argument), 1)
            elif one.argument and model[one.name].family.discrete:
                self.counts |= symbols(one.argument)
        self.data = {name: model[seen.name] for seen in model.data for one in seen.formulas for name in symbols(one)}

    def _real(self, attempt: int, *, signed: bool) -> Fraction:
        """At first above 2, where means and modes exist. Later attempts range more widely."""
        size = Fraction(self.random.randint(211, 689), 100)
        size *= self.random.choice((Fraction(1, 7), 1, 1, 8)) if attempt > 3 else 1
        return -size if signed and attempt and self.random.random() < 0.4 else size

    def _observed(self, variable: Variable, attempt: int, *, is_total: bool = False) -> Fraction:
        low, high = variable.family.support
        if high == "1" and not is_total:
            return Fraction(self.random.randint(0, 1) if variable.family.discrete else self._real(0, signed=False) / 7)
        if variable.family.discrete:
            return Fraction(self.random.randint(1, 4 + 5 * attempt % 30 * is_total))
        return self._real(attempt, signed=low == "-oo")

    def _draw(self, name: str, attempt: int) -> Fraction:
        if name in self.sizes:
            return Fraction(self.random.randint(5, 14))
        if variable := self.data.get(name):
            is_total = any(seen.name == variable.name and isinstance(seen, Summary) for seen in self.model.data)
            return self._observed(variable, attempt, is_total=is_total)
        if name in self.counts:
            return Fraction(self.random.randint(1, 4))
        if name in self.shares and attempt % 4 != 3:
            return Fraction(self.random.randint(11, 89), 100 * self.shares[name])
        return self._real(attempt, signed=name not in self.positive)

    def _balance(self, values: dict[str, int | Fraction], names: set[str]) -> None:
        """Make probabilities add up to 1, and counts to their total, through the last one that is free."""
        totals: list[tuple[Node, tuple[Node, ...]]] = []
        for variable in self.model.variables:
            if variable.labels or (variable.family.size and variable.family.discrete):
                totals.append((number(1), variable.args[bool(variable.family.size) :]))
        for seen in self.model.data:
            if self.model[seen.name].family.size and self.model[seen.name].family.discrete:
                totals.append((self.model[seen.name].args[0], seen.formulas))
        for total, parts in totals:
            free = [node for node in (*parts, total) if isinstance(node, Sym) and node.name in names]
            if free and all(symbols(part) <= values.keys() for part in parts):
                excess = rational(sum(evaluate(part, values) for part in parts) - evaluate(total, values))
                values[free[-1].name] += excess if free[-1] == total else -excess
                if values[free[-1].name] < 0:
                    raise NoAnswer(tr("the others add up to too much."))

    def trial(self, given: Mapping[str, int | Fraction], names: set[str], attempt: int) -> Trial:
        model = self.model
        covariates = [covariate.name for covariate in model.covariates if covariate.values is None]
        sampled = {name for sample in (*model.symbolic_samples, *covariates) for name in (sample, f"{sample}_i")}
        values = {**given, **{name: self._draw(name, attempt) for name in sorted(names - sampled)}}
        self._balance(values, names)
        size = int(values.get(SAMPLE_SIZE, 5))
        if sampled and size > _MAX_MEMBERS:
            raise NoAnswer(tr("the sample is too large to write out."))
        samples = {name: [self._observed(model[name], attempt) for _ in range(size)] for name in model.symbolic_samples}
        samples |= {name: [self._covariate(name, attempt) for _ in range(size)] for name in covariates}
        return Trial(model, values, samples, names)

    def _covariate(self, name: str, attempt: int) -> Fraction:
        if f"{name}_i" in self.sizes:
            return Fraction(self.random.randint(5, 14))
        return self._real(attempt, signed=name not in self.positive) / (7 if f"{name}_i" in self.shares else 1)
