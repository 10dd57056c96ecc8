"""A future count that depends on two unknowns. It is averaged over them, and so takes no dimension of its own."""

from collections.abc import Callable

import sympy

from grader.bayes.family import Family
from grader.bayes.joint import Joint
from grader.bayes.law import Law, Row
from grader.bayes.member import FamilyMember, discrete_mode, in_scipy
from grader.bayes.searching import searched_quantile
from grader.bayes.symbolic import Expr, NoAnswer, as_float
from grader.language import tr


class FutureCount(Law):
    discrete = True

    def __init__(self, causes: Joint, family: Family, args: tuple[Expr, ...], unknown: Expr) -> None:
        self.causes, self.unknown = causes, unknown
        self._given_its_causes = FamilyMember(family, args, (unknown,))
        low, high = self._given_its_causes.support
        self.support = (low if low.is_number else -sympy.oo, high if high.is_number else sympy.oo)

    def expect(self, function: Callable[[Row], Expr]) -> Expr:
        if (given := self._given_its_causes.exact_mean(function({}))) is None:
            raise NoAnswer(tr("ask for the mean or variance of {unknown}, or for a probability.", unknown=self.unknown))
        return self.causes.expect(given)

    def _averaged(self, method: str, value: float) -> Expr:
        from grader.bayes.arrays import surface  # NumPy is slow to load, and a mean may do without

        law = self._given_its_causes
        args = [surface(arg, self.causes.unknowns) for arg in law.args]
        return self.causes.average(lambda at: in_scipy(law.family, method, value, tuple(arg(at) for arg in args)))

    def below(self, value: Expr) -> Expr:
        return self._averaged("cdf", as_float(value))

    def above(self, value: Expr) -> Expr:
        return self._averaged("sf", as_float(value))

    def mass(self, value: Expr) -> Expr:
        return self._averaged("pdf", as_float(value))

    def height(self, value: float) -> float:
        return float(self._averaged("pdf", value))

    def quantile(self, share: Expr) -> Expr:
        return searched_quantile(self, share, (-1, 8))

    def mode(self) -> Expr:
        return discrete_mode(self)
