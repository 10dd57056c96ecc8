"""A model with numbers: which unknowns must be inferred together, and the law of each variable after the data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache

import sympy

from grader.bayes.conditionals import conditioned_model
from grader.bayes.data_checks import check_observation
from grader.bayes.families import FAMILIES
from grader.bayes.hypotheses import Hypothesis, HypothesisTable, chances, enumerate_hypotheses, is_finite
from grader.bayes.joint_posterior import JointPosterior
from grader.bayes.law import Law, Row
from grader.bayes.likelihood import arguments
from grader.bayes.member import FamilyMember, check_arguments
from grader.bayes.model import Draws, Model, Variable
from grader.bayes.predictive import Predictive
from grader.bayes.query import Query
from grader.bayes.symbolic import Expr, NoAnswer, filled, to_sympy
from grader.bayes.update import Update, derive_update
from grader.bayes.validity import check_throughout
from grader.expr.tree import Node, number
from grader.language import tr

Source = Update | HypothesisTable | JointPosterior  # one unknown, finite ones, or several


@lru_cache(maxsize=1024)
def entangled(model: Model, name: str) -> tuple[Variable, ...]:
    """The unknowns that a variable's posterior depends on: itself or its causes, and all tied to them."""
    own, limited = model[name], {limit.name for limit in model.limits}
    found = {v.name for v in model.unknowns_behind(own.name)}
    if own in model.parameters or own.name in limited or not found:
        found.add(own.name)
    groups = [{v.name for v in model.unknowns_behind(seen)} | ({seen} & limited) for seen in model.observed | limited]
    for _ in groups:
        found = found.union(*(group for group in groups if group & found))
    return tuple(variable for variable in model.variables if variable.name in found)


@lru_cache(maxsize=1024)
def about(model: Model, unknowns: tuple[Variable, ...]) -> Model:
    """Written out, with only the data that bears on these unknowns."""
    related = (seen for seen in model.data if set(model.unknowns_behind(seen.name)) & set(unknowns))
    return replace(model, data=tuple(related)).written_out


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
        vars(changed).update(row=self.row, _sources=self._sources)
        return changed

    @cached_property
    def _sources(self) -> dict[tuple[tuple[str, ...], bool], Source]:
        return {}

    @cached_property
    def _relatives(self) -> dict[Model, Inference]:
        return {}

    def under(self, model: Model) -> Inference:
        """Another model with the same numbers."""
        if model != self.model and model not in self._relatives:
            self._relatives[model] = Inference(model, self.values)
        return self._relatives.get(model, self)

    def conditioned(self, query: Query) -> tuple[Inference, Query]:
        """With what follows the query's bar made part of the model. The event of a `P(A | B)` stays in the query."""
        if not query.given:
            return self, query
        model, query = conditioned_model(self.model, query)
        if self.assumed is not None and model.limits:
            raise NoAnswer(tr("an assumed posterior cannot be kept to a range."))
        return self.under(model) if self.assumed is None else self.under(model).assuming(self.assumed), query

    @property
    def before_the_data(self) -> Inference:
        """What a conditional holds, and what no unknown lies behind, is still known."""
        model = self.model
        kept = (seen for seen in model.data if seen.name in model.held or not model.unknowns_behind(seen.name))
        earlier = self.under(replace(model, data=tuple(kept)))
        return earlier if earlier.assumed is None else replace(earlier, assumed=None)

    def unexplained(self, *, whole: bool) -> Expr:
        """The likelihood of the data that depends on no unknown."""
        alone = replace(self.model, data=tuple(s for s in self.model.data if not self.model.unknowns_behind(s.name)))
        if not alone.data:
            return sympy.S.One
        (constant,) = enumerate_hypotheses(alone.written_out, [], self.row, whole=whole)
        return constant.likelihood

    def check_data(self) -> None:
        model = self.model.written_out
        unknowns = set(map(sympy.Symbol, model.variable_names - model.observed))
        for seen in model.data:
            check_observation(model[seen.name], seen, self.args(model[seen.name]), self.row, unknowns)
        if self.unexplained(whole=False) == 0:
            raise NoAnswer(
                tr("the data is impossible under this model. Check the data against the likelihood's range.")
            )

    def _update(self, parameter: Variable) -> Update:
        update, model = derive_update(self.model, parameter.name).at(self.row), about(self.model, (parameter,))
        # A countable hypothesis that the data rules out need not make sense, just as a finite one need not.
        support = update.support if update.prior.discrete else update.prior.support
        for seen in model.data:
            check_throughout(model[seen.name], self.args(model[seen.name]), update.prior, support)
        return update

    def _are_finite(self, unknowns: tuple[Variable, ...]) -> bool:
        """Their ranges may depend on each other, but cannot be listed while they hold another symbol."""
        own = {sympy.Symbol(variable.name) for variable in unknowns}
        ends = (
            filled(one.family, end, self.args(one)) for one in unknowns if not one.labels for end in one.family.support
        )
        return all(is_finite(one, self.args(one)) for one in unknowns) and all(end.free_symbols <= own for end in ends)

    def _source_of(self, unknowns: tuple[Variable, ...], *, jointly: bool = False) -> Source:
        key = tuple(variable.name for variable in unknowns), jointly and len(unknowns) == 1
        if key not in self._sources:
            if not self._sources:
                self.check_data()
            if not jointly and self._are_finite(unknowns):
                hypotheses = enumerate_hypotheses(about(self.model, unknowns), list(unknowns), self.row)
                self._sources[key] = HypothesisTable(hypotheses, sympy.Symbol(unknowns[0].name))
            elif not jointly and len(unknowns) == 1:
                self._sources[key] = self._update(unknowns[0])
            else:
                self._sources[key] = JointPosterior(about(self.model, unknowns), unknowns, self.row)
        return self._sources[key]

    def source(self, name: str) -> Source:
        """What the posterior behind a variable comes from."""
        return self._source_of(entangled(self.model, name))

    def together(self, names: Iterable[str]) -> HypothesisTable | JointPosterior:
        """The joint posterior of these variables, future observations included."""
        if self.assumed is not None:
            raise NoAnswer(tr("this involves other unknowns than the one whose posterior was assumed."))
        wanted = {variable for name in names for variable in (self.model[name], *entangled(self.model, name))}
        unknowns = tuple(variable for variable in self.model.variables if variable in wanted)
        found = self._source_of(unknowns, jointly=not self._are_finite(unknowns))
        assert not isinstance(found, Update)
        return found

    def is_future(self, name: str) -> bool:
        """Whether it is known only through its causes."""
        return self.model[name] not in entangled(self.model, name)

    def posterior(self, name: str) -> Law:
        """Of the parameter behind a variable. Of several, it is the variable's own, or else the last one's."""
        if self.assumed is not None:
            return self.assumed
        source = self.source(name)
        if isinstance(source, JointPosterior):
            return self.law(source.unknowns[-1].name if self.is_future(name) else name)
        return source if isinstance(source, HypothesisTable) else source.posterior

    def own_law(self, name: str) -> FamilyMember | None:
        """That of a count which has no unknown cause, and which nothing is known about."""
        variable, model = self.model[name], self.model
        is_a_count = variable.family.discrete and variable.family.scipy and not model.limits and self.assumed is None
        if not is_a_count or model.unknowns_behind(name) or variable in model.unknowns_behind(*model.observed):
            return None
        self.check_data()
        check_arguments(variable.family, self.args(variable))
        return FamilyMember(variable.family, self.args(variable), (sympy.Symbol(name),))

    def law(self, name: str) -> Law:
        """Of a parameter, one of its components, or a future observation."""
        if (own := self.own_law(name)) and any(arg.free_symbols for arg in own.args):
            return own  # in numbers, a table of its values is exact in more ways
        source, unknown = self.source(name), sympy.Symbol(name)
        if isinstance(source, JointPosterior) or (self.is_future(name) and self.model[name].family.is_free_form):
            return self._law_among_several(name)
        if self.is_future(name):
            return self._predictive(name)
        posterior = self.posterior(name)
        if isinstance(posterior, FamilyMember) and name != self.model[name].name:
            return posterior.component(unknown)
        return posterior.about(unknown) if isinstance(posterior, HypothesisTable) else posterior

    def _law_among_several(self, name: str) -> Law:
        variable, unknown, source = self.model[name], sympy.Symbol(name), self.source(name)
        if self.assumed is not None and self.assumed.unknown == unknown:
            return self.assumed
        is_plain = self.is_future(name) and variable.family.scipy is not None
        causes = {sympy.Symbol(parent.name) for parent in self.model.parents(variable)} - self.row.keys()
        if is_plain and self.assumed is not None and causes == {self.assumed.unknown}:
            return Predictive(self.assumed, variable.family, self.args(variable), unknown)
        if (
            is_plain
            and self.assumed is None
            and isinstance(source, JointPosterior)
            and (law := source.predictive(variable))
        ):
            return law
        joint = self.together([name])
        return joint.about(unknown) if isinstance(joint, HypothesisTable) else joint.law_of(unknown, unknown)

    def _predictive(self, name: str) -> Law:
        """Of a future observation whose causes are one unknown, or finite."""
        variable, unknown, posterior = self.model[name], sympy.Symbol(name), self.posterior(name)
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
            raise NoAnswer(tr("ask about one component of {name}, such as {name}[1].", name=name))
        return Predictive(posterior, family, args, unknown)

    def value(self, query: Query) -> Expr:
        """The answer to any query but one for a whole distribution."""
        from grader.bayes.answers import value_of  # which asks this class for its laws

        return value_of(self, query)

    def answer(self, query: Query) -> Node:
        """A decimal in the result means that it has no closed form."""
        from grader.bayes.answers import answer_to

        return answer_to(self, query)
