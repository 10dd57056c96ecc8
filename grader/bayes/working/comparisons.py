"""The probability that a formula in several unknowns lies in a range, where that formula has no named law."""

from itertools import permutations

import sympy

from grader.bayes.families import FAMILIES
from grader.bayes.member import FamilyMember
from grader.bayes.ranges import Range
from grader.bayes.symbolic import Expr, to_tree
from grader.bayes.working.areas import integral
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.moments import are_independent
from grader.bayes.working.rules import distance
from grader.bayes.working.tails import difference, in_decimals
from grader.bayes.writing import WorkedStep, chain, plain
from grader.expr.tree import Density, Node, op

_CLOSE_ENOUGH = 0.02  # an approximation that is further off would only mislead


def _over_a_triangle(asked: Asked, subject: Expr, ends: Range) -> Node | None:
    """The double integral for one unknown above another, if they are independent and share a range."""
    gap = {(0, sympy.oo): subject, (-sympy.oo, 0): -subject}.get(ends)
    pairs = permutations(map(sympy.Symbol, asked.unknowns), 2)
    pair = next(((larger, smaller) for larger, smaller in pairs if gap == larger - smaller), None)
    if pair is None or not are_independent(asked, asked.unknowns):
        return None
    outer, inner = (asked.inference.law(str(unknown)) for unknown in pair)
    if outer.support != inner.support or outer.discrete or inner.discrete:
        return None
    densities = op("*", *(Density("p", (to_tree(unknown),), asked.known) for unknown in pair))
    larger, smaller = pair
    return integral(integral(densities, smaller, (outer.support[0], larger)), larger, outer.support)


def _by_a_normal_curve(asked: Asked, subject: Expr, ends: Range) -> Steps:
    """A check that needs no software. Its mean and spread come from earlier parts, so it adds only one line."""
    mean, spread = asked.about("mean", subject), asked.about("sd", subject)
    if not all(one.key in asked.lesson.shown for one in (mean, spread)) or not asked.value.is_number:
        return
    low, high = ((end - mean.value) / spread.value for end in ends)
    standard = FamilyMember(FAMILIES["Normal"], (sympy.S.Zero, sympy.S.One), (sympy.Dummy(),))
    area = standard.below(high.evalf(20)) - standard.below(low.evalf(20))
    if abs(area - asked.value) > _CLOSE_ENOUGH:
        return
    centre, size = mean.value.evalf(20), in_decimals(spread.value)
    filled_in = (None if end.is_infinite else op("Phi", op("/", distance(plain(end), centre), size)) for end in ends)
    worked = (None if score.is_infinite else op("Phi", in_decimals(score)) for score in (low, high))
    line = chain(difference(*filled_in), difference(*worked), plain(area))
    terms = {"formula": to_tree(subject), "mean": plain(centre), "sd": size}
    yield WorkedStep("normal-approximation", None, "", line, terms)


def over_a_region(asked: Asked, found: tuple[Expr, Range] | None) -> Steps:
    """`found` is the event as one formula between two ends, if it is of that kind."""
    if found:
        yield from asked.lesson.attempt(_by_a_normal_curve(asked, *found)) or []
    yield asked.result("chance-as-volume", _over_a_triangle(asked, *found) if found else None)
