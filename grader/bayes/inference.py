"""Answer a query: choose how the posterior is held, then ask it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.data_checks import check_observation
from grader.bayes.families import FAMILIES
from grader.bayes.hypotheses import Hypothesis, HypothesisTable, chances, enumerate_hypotheses, is_finite
from grader.bayes.law import Law, Row
from grader.bayes.likelihood import IMPOSSIBLE
from grader.bayes.member import FamilyMember, check_arguments, floated, is_large
from grader.bayes.mle import likeliest_hypothesis, likeliest_value
from grader.bayes.model import Draws, Model, Variable, positive_symbols
from grader.bayes.predictive import Predictive
from grader.bayes.query import INTERVALS, Query
from grader.bayes.symbolic import Expr, NoAnswer, as_fraction, filled, tidy, to_sympy, to_tree
from grader.bayes.update import Update, arguments, derive_update, full_log_likelihood
from grader.bayes.validity import argument_margins, check_throughout
from grader.errors import suggestion
from grader.expr.printer import to_text
from grader.expr.tree import Node, number, op, substitute, symbols

_MAX_EXACT_BITS = 600


@lru_cache(maxsize=1024)
def _entangled(model: Model, name: str) -> list[Variable]:
    """The unknowns that a variable's posterior depends on: itself or its causes, and all tied to them by data."""
    own = model[name]
    found = {v.name for v in model.unknowns_behind(own.name)}
    if own in model.parameters or not found:
        found.add(own.name)
    groups = [{v.name for v in model.unknowns_behind(seen)} for seen in model.observed]
    for _ in groups:
        found = found.union(*(group for group in groups if group & found))
    return [variable for variable in model.variables if variable.name in found]


@dataclass(frozen=True)
class Inference:
    """A model with numbers for some of its symbols."""

    model: Model
    values: Mapping[str, int | Fraction] = field(default_factory=dict)
    assumed: Law | None = None  # stands in for the posterior: a mistaken one, or the student's own

    @cached_property
    def trees(self) -> dict[str, Node]:
        return {name: number(value) for name, value in self.values.items()}

    @cached_property
    def row(self) -> Row:
        """The given numbers, and the value of each observed variable that another depends on."""
        row = {sympy.Symbol(name): sympy.Rational(v.numerator, v.denominator) for name, v in self.values.items()}
        causes = {name for variable in self.model.variables for name in variable.mentions}
        known = (seen for seen in self.model.data if isinstance(seen, Draws) and seen.name in causes)
        return row | {sympy.Symbol(seen.name): to_sympy(seen.values[0]).xreplace(row) for seen in known}

    def expr(self, node: Node) -> Expr:
        return to_sympy(node).xreplace(self.row)

    def args(self, variable: Variable) -> tuple[Expr, ...]:
        return tuple(arg.xreplace(self.row) for arg in arguments(self.model, variable))

    def assuming(self, law: Law) -> Inference:
        changed = replace(self, assumed=law)
        vars(changed).update(row=self.row, _laws=self._laws)
        return changed

    @cached_property
    def _laws(self) -> dict[tuple[str, ...], Update | HypothesisTable]:
        return {}

    def _unexplained(self, *, whole: bool) -> Expr:
        """The likelihood of the data that depends on no unknown."""
        alone = replace(self.model, data=tuple(s for s in self.model.data if not self.model.unknowns_behind(s.name)))
        (constant,) = enumerate_hypotheses(alone, [], self.row, whole=whole)
        return constant.likelihood

    def _check_data(self) -> None:
        unknowns = set(map(sympy.Symbol, self.model.variable_names - self.model.observed))
        for seen in self.model.data:
            variable = self.model[seen.name]
            check_observation(variable, seen, self.args(variable), self.row, unknowns)
        if self._unexplained(whole=False) == 0:
            raise NoAnswer(f"{IMPOSSIBLE}. Check the data against the likelihood's range.")

    def _update(self, parameter: Variable) -> Update:
        update = derive_update(self.model, parameter.name).at(self.row)
        # A countable hypothesis that the data rules out need not make sense, just as a finite one need not.
        support = update.support if update.prior.discrete else update.prior.support
        for seen in self._about([parameter]).data:
            variable = self.model[seen.name]
            check_throughout(variable, self.args(variable), update.prior, support)
        return update

    def source(self, name: str) -> Update | HypothesisTable:
        """What the posterior behind a variable comes from."""
        unknowns = _entangled(self.model, name)
        key = tuple(variable.name for variable in unknowns)
        if key not in self._laws:
            self._check_data()
            if all(is_finite(variable, self.args(variable)) for variable in unknowns):
                hypotheses = enumerate_hypotheses(self._about(unknowns), unknowns, self.row)
                self._laws[key] = HypothesisTable(hypotheses, sympy.Symbol(key[0]))
            elif len(unknowns) == 1:
                self._laws[key] = self._update(unknowns[0])
            else:
                raise NoAnswer(
                    f"{' and '.join(key)} would have to be inferred together. That is possible only when each has "
                    "finitely many values. Give one of them a fixed value."
                )
        return self._laws[key]

    def _about(self, unknowns: list[Variable]) -> Model:
        related = (seen for seen in self.model.data if set(self.model.unknowns_behind(seen.name)) & set(unknowns))
        return replace(self.model, data=tuple(related))

    def posterior(self, name: str) -> Law:
        """Of the parameter behind a variable."""
        if self.assumed is not None:
            return self.assumed
        source = self.source(name)
        return source if isinstance(source, HypothesisTable) else source.posterior

    def law(self, name: str) -> Law:
        """Of a parameter, one of its components, or a future observation."""
        variable, unknown = self.model[name], sympy.Symbol(name)
        posterior = self.posterior(name)
        if variable in _entangled(self.model, name):
            if isinstance(posterior, FamilyMember) and name != variable.name:
                return posterior.component(unknown)
            return posterior.about(unknown) if isinstance(posterior, HypothesisTable) else posterior
        family, args = variable.family, self.args(variable)
        if isinstance(source := self.source(name), Update):
            check_throughout(variable, args, source.prior, source.support)
        if variable.labels:
            labels = [self.expr(label) for label in variable.labels]
            if isinstance(posterior, HypothesisTable):
                for hypothesis in posterior.hypotheses:
                    list(chances(variable, tuple(arg.xreplace(hypothesis.row) for arg in args), self.row))
            shares = (posterior.expect(arg.xreplace) for arg in args)
            return HypothesisTable(
                tuple(Hypothesis({unknown: x}, share) for x, share in zip(labels, shares, strict=True)), unknown
            )
        check_arguments(family, args)
        if isinstance(source, HypothesisTable):
            for hypothesis in (h for h in source.hypotheses if h.prior * h.likelihood != 0):
                check_arguments(family, tuple(arg.xreplace(hypothesis.row) for arg in args))
        if family.component and name != variable.name:
            component, formulas = family.component(variable.components.index(name) + 1)
            family, args = FAMILIES[component], tuple(filled(family, text, args) for text in formulas)
        elif family.size:
            raise NoAnswer(f"ask about one component of {name}, such as {name}[1].")
        return Predictive(posterior, family, args, unknown)

    def evidence(self) -> Expr:
        """The probability, or density, of the data."""
        groups = {
            tuple(_entangled(self.model, variable.name))
            for variable in self.model.unknowns_behind(*self.model.observed)
        }
        if not groups:
            raise NoAnswer("the evidence needs data that depends on a parameter. Give some data.")
        return sympy.Mul(self._unexplained(whole=True), *(self._evidence(list(group)) for group in groups))

    def _evidence(self, unknowns: list[Variable]) -> Expr:
        source, model = self.source(unknowns[0].name), self._about(unknowns)
        if isinstance(source, HypothesisTable):
            return HypothesisTable(enumerate_hypotheses(model, unknowns, self.row, whole=True), source.unknown).evidence
        posterior = source.posterior
        large = (
            is_large(*source.kernel.values(), *source.prior.args) and not self.model.free_symbols - self.values.keys()
        )
        row = self.row
        if large:  # so that no factorial is worked out in full
            with sympy.evaluate(False):
                log = full_log_likelihood(model)
            log = log.xreplace(
                {
                    **{n: floated(n) for n in log.atoms(sympy.Integer) if abs(n) > 2},
                    **{s: floated(v) for s, v in row.items()},
                }
            )
        else:
            log = full_log_likelihood(model).xreplace(row)
        constant = kernels.split(log, source.prior.unknowns)[1] + source.prior.log_constant(in_floats=large)
        if isinstance(posterior, FamilyMember):
            constant -= posterior.log_constant(in_floats=large)
            return sympy.exp(constant.evalf(30)) if large else kernels.exp_of(constant)
        if isinstance(posterior, HypothesisTable):
            return sympy.exp((constant + posterior.log_scale).evalf(30)) * posterior.evidence
        return sympy.exp((constant + posterior.log_area).evalf(30))  # type: ignore[attr-defined]

    def _mle(self, name: str) -> Expr:
        if self.model[name] not in _entangled(self.model, name):
            raise NoAnswer(f"{name} is a future observation, so it has no MLE. Ask about the parameter.")
        source = self.source(name)
        if isinstance(source, HypothesisTable):
            return likeliest_hypothesis(source, sympy.Symbol(name))
        return self._component(name, likeliest_value(source))

    def _component(self, name: str, whole: Expr) -> Expr:
        variable = self.model[name]
        return whole if name == variable.name else whole[variable.components.index(name)]

    def _law_for(self, query: Query) -> Law:
        """The law over all that the query's formula or event mentions."""
        variable, law = self.model[query.name], self.law(query.name)
        mentioned = symbols(query.argument) & self.model.variable_names if query.argument else set()
        others = {self.model[name].name for name in mentioned} - self.model.observed
        if not others <= {variable.name} and not (
            isinstance(law, HypothesisTable) and others <= set(map(str, law.hypotheses[0].row))
        ):
            raise NoAnswer("this involves several unknowns at once, which is beyond the engine. Ask about one.")
        if len(mentioned & set(variable.components)) > 1:
            if query.kind == "P" or isinstance(law, Predictive):
                raise NoAnswer("this is about several components, which is beyond the engine. Ask about one.")
            return self.posterior(query.name)
        return law

    def _of_a_vector(self, query: Query) -> Expr:
        variable = self.model[query.name]
        if query.kind == "mode":  # of the vector, which is not the mode of each component alone
            if variable not in _entangled(self.model, query.name):
                raise NoAnswer("the mode of a future vector is beyond the engine. Ask for a mean or a probability.")
            return self._component(query.name, self.posterior(query.name).mode())
        return sympy.Tuple(*(tidy(self.value(replace(query, name=name))) for name in variable.components))

    def value(self, query: Query) -> Expr:
        """The answer to any query but a whole distribution."""
        if query.kind in ("evidence", "mle"):
            return self.evidence() if query.kind == "evidence" else self._mle(query.name)
        variable = self.model[query.name]
        if variable.family.size and query.argument and variable.name in symbols(query.argument):
            raise NoAnswer(f"a formula takes one component of {variable.name}, such as {variable.name}[1].")
        if variable.family.size and query.kind != "posterior" and (query.kind == "mode" or query.name == variable.name):
            return self._of_a_vector(query)
        law = self._law_for(query)
        if query.kind == "P" and query.argument:
            return law.probability(substitute(query.argument, self._known_trees))
        of: Expr = query.argument and self.expr(query.argument)
        if query.kind in INTERVALS:
            if of.is_number and not (of.is_real and 0 < of < 1):
                raise NoAnswer("give the level as a number between 0 and 1, such as 0.95.")
            return sympy.Tuple(*(law.interval(of) if query.kind == "interval" else law.hpd(of)))
        if query.kind in ("var", "sd"):
            variance = tidy(law.variance(of))
            return variance if query.kind == "var" else self._root(variance)
        if query.kind == "posterior":
            return _parameter(law, query.parameter)
        return law.mean(of) if query.kind == "mean" else law.mode() if query.kind == "mode" else law.median()

    @cached_property
    def _known_trees(self) -> dict[str, Node]:
        return {str(name): to_tree(value) for name, value in self.row.items()}

    def _root(self, variance: Expr) -> Expr:
        """The root of c^2 is c only where the model makes c positive, and of (a - b)^2 is b - a for Uniform(a, b)."""
        if not variance.free_symbols:
            return sympy.powdenest(sympy.sqrt(variance), force=True)
        positive = positive_symbols(self.model)
        signed = {
            name: sympy.Dummy(positive=True) if str(name) in positive else sympy.Dummy(real=True)
            for name in variance.free_symbols
        }
        root = sympy.sqrt(variance.xreplace(signed))
        for variable in self.model.variables:
            for margin in argument_margins(variable, self.args(variable)):
                if margin.is_Add and margin.free_symbols <= signed.keys():
                    root = root.xreplace({abs(margin.xreplace(signed)): margin.xreplace(signed)})
        return root.xreplace({dummy: name for name, dummy in signed.items()})

    def answer(self, query: Query) -> Node:
        """A decimal in the result means that it has no closed form."""
        if query.kind == "posterior" and not query.parameter:
            return self.law(query.name).tree()
        return result_tree(self.value(query))


def _parameter(law: Law, name: str) -> Expr:
    known = law.known if isinstance(law, Predictive) else law
    if not isinstance(known, FamilyMember):
        raise NoAnswer(
            "this posterior is of no named family, so it has no parameters. Ask for its mean or a probability."
        )
    family = known.family
    parameter, conversion = family.synonyms.get(name, (name, "x"))
    if parameter not in family.parameters or conversion != "x":
        raise NoAnswer(f"{to_text(known.tree())} has no parameter '{name}'. {suggestion(name, family.parameters)}")
    return known.args[family.parameters.index(parameter)]


def result_tree(value: Expr) -> Node:
    if isinstance(value, sympy.Tuple):
        return op("[]", *map(result_tree, value))
    if value.is_Rational and max(abs(value.p), value.q).bit_length() <= _MAX_EXACT_BITS:
        return as_fraction(value)
    value = tidy(value)
    long = any(max(abs(part.p), part.q).bit_length() > _MAX_EXACT_BITS for part in value.atoms(sympy.Rational))
    if value.is_number and (long or value.has(sympy.Float) or sympy.count_ops(value) > 60):
        value = value.evalf(20)
    return as_fraction(value)
