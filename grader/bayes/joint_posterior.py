"""The posterior of several unknowns: a weight and a `Joint` for each combination of the finite ones."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import sympy

from grader.bayes.events import Event
from grader.bayes.factoring import Choice, check_priors, choices, integrand_of, margins_of_the_data, symbol_of
from grader.bayes.future_counts import FutureCount
from grader.bayes.integrals import Area
from grader.bayes.integrand import Integrand
from grader.bayes.joint import Joint
from grader.bayes.law import Law, Row
from grader.bayes.likelihood import arguments
from grader.bayes.member import FamilyMember
from grader.bayes.mixture import mixed
from grader.bayes.model import Model, Variable
from grader.bayes.predictive import Predictive
from grader.bayes.symbolic import Expr, NoAnswer, Pick, to_tree
from grader.bayes.validity import check_jointly
from grader.language import tr


@dataclass(frozen=True)
class Branch:
    row: Row  # the values of the finite unknowns
    joint: Joint  # of the others


def _is_unsettled(integrand: Integrand, *signs: object) -> bool:
    parts = (integrand.constant, *integrand.kernel, *integrand.kernel.values(), *integrand.definitions.values())
    return any(part.has(*signs) for part in parts)


@dataclass(frozen=True, eq=False)
class JointPosterior:
    model: Model  # written out, with only the data that bears on the unknowns
    unknowns: tuple[Variable, ...]
    values: Row

    def _integrand(self, choice: Choice, *, whole: bool) -> Integrand | None:
        """None if the choice makes the data impossible."""
        integrand = integrand_of(self.model, self.unknowns, choice, whole=whole)
        if choice and _is_unsettled(
            integrand, Pick, sympy.zoo, sympy.nan
        ):  # such as 0 * log(0), which needs the numbers
            model = self.model.given({str(name): to_tree(value) for name, value in self.values.items()})
            integrand = integrand_of(model, tuple(model[one.name] for one in self.unknowns), choice, whole=whole)
        return None if choice and _is_unsettled(integrand, sympy.zoo, sympy.nan) else integrand

    def _branches(self, *, whole: bool) -> Iterator[Branch]:
        for choice in choices(self.model, self.unknowns, self.values):
            row = {**self.values, **dict(choice)}
            check_priors(self.model, self.unknowns, row)
            if any(margin.xreplace(row).is_negative for margin in margins_of_the_data(self.model)):
                continue
            if integrand := self._integrand(choice, whole=whole):
                joint = Joint.of(integrand, self.values)
                if not any((high - low).is_extended_negative for low, high in joint.ranges.values()):
                    check_jointly(self.model, self.unknowns, row, joint.ranges, integrand.counts)
                    joint.check_proper()
                    yield Branch(dict(choice), joint)

    @cached_property
    def branches(self) -> list[Branch]:
        if not (found := list(self._branches(whole=False))):
            raise NoAnswer(
                tr("the data is impossible under this model. Check the data against the likelihood's range.")
            )
        return found

    @cached_property
    def weights(self) -> list[Expr]:
        if len(self.branches) == 1:
            return [sympy.S.One]
        areas = [branch.joint.area for branch in self.branches]
        unit = areas[0] if all(area.log.is_number for area in areas) else Area()
        ratios = [area.over(unit) for area in areas]
        if all(ratio.is_number for ratio in ratios) and not all(ratio.is_Rational for ratio in ratios):
            ratios = [ratio.evalf(30) for ratio in ratios] if len(ratios) > 2 else ratios
        total = sympy.Add(*ratios)
        return [ratio / total for ratio in ratios]

    def joint_chances(self) -> list[tuple[Branch, Expr]]:
        """The probability, or density, of each branch together with the data."""
        return [(branch, branch.joint.area.over(Area())) for branch in self._branches(whole=True)]

    @property
    def evidence(self) -> Expr:
        return sympy.Add(*(chance for _, chance in self.joint_chances()))

    @cached_property
    def _plain_weights(self) -> list[Expr]:
        """One that holds roots and exponentials is of more use as a decimal, unless it is the answer itself."""
        return [weight.evalf(30) if weight.is_number and not weight.is_Rational else weight for weight in self.weights]

    def _weighted(self, ask: Callable[[Branch], Expr]) -> Expr:
        values = list(map(ask, self.branches))
        weights = self.weights if set(values) <= {0, 1} else self._plain_weights
        total = values[0] if len(set(values)) == 1 else sympy.Add(*map(sympy.Mul, weights, values))
        return total.evalf(20) if total.is_number and total.has(sympy.Float) else total

    def expect(self, formula: Expr) -> Expr:
        return self._weighted(lambda branch: branch.joint.expect(formula.xreplace(branch.row)))

    def chance(self, event: Event) -> Expr:
        return self._weighted(lambda branch: branch.joint.chance(tuple(one.at(branch.row) for one in event)))

    def _mixed(self, laws: list[Law], unknown: Expr) -> Law:
        return laws[0] if len(laws) == 1 else mixed(list(zip(self._plain_weights, laws, strict=True)), unknown)

    def law_of(self, formula: Expr, unknown: Expr) -> Law:
        """`unknown` is the name that the formula is to go by."""
        return self._mixed([one.joint.law_of(formula.xreplace(one.row), unknown) for one in self.branches], unknown)

    def _predictive_in(self, branch: Branch, future: Variable) -> Law | None:
        row, joint, unknown = {**self.values, **branch.row}, branch.joint, symbol_of(future)
        args = tuple(arg.xreplace(row) for arg in arguments(self.model, future))
        check_jointly(self.model, (future,), row, joint.ranges, joint.integrand.counts, data=False)
        if not (causes := {name for name in joint.unknowns if any(arg.has(name) for arg in args)}):
            return FamilyMember(future.family, args, (unknown,))
        marginal = joint.marginal(causes)
        if len(marginal.unknowns) == 1:
            (cause,) = causes
            return Predictive(joint.law_of(cause, cause), future.family, args, unknown)
        is_numeric = not any(map(marginal.conditional, causes))
        return FutureCount(marginal, future.family, args, unknown) if future.family.discrete and is_numeric else None

    def predictive(self, future: Variable) -> Law | None:
        """Of a future observation; None where it had better be one more unknown."""
        laws = [law for branch in self.branches if (law := self._predictive_in(branch, future))]
        return self._mixed(laws, symbol_of(future)) if len(laws) == len(self.branches) else None
