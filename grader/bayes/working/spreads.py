"""Variances, standard deviations and covariances."""

from itertools import combinations

import sympy

from grader.bayes.subject import linear_terms
from grader.bayes.symbolic import Expr, NoAnswer
from grader.bayes.working.cases import has_cases
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.moments import are_independent, from_a_named_law, given_its_causes, if_known, varies
from grader.bayes.working.rules import signed_sum
from grader.bayes.working.several import covariance_over_the_spread
from grader.bayes.writing import plain, written
from grader.expr.tree import Dist, Node, children, joined, op


def _total_variance(asked: Asked, centre: Expr, noise: Expr) -> Steps:
    yield from if_known(asked, "E", centre)
    yield from if_known(asked, "Var", noise)
    parts = [asked.about(kind, one) for kind, one in (("mean", noise), ("var", centre)) if varies(asked, one)]
    known = [] if varies(asked, noise) else [plain(noise)]
    yield from asked.from_parts("total-variance", parts, lambda *found: joined("+", [*known, *found]))


def _linear_variance(asked: Asked, slopes: dict[str, Expr]) -> Steps:
    sizes = {sympy.Symbol(name): slope for name, slope in slopes.items()}
    is_independent = are_independent(asked, list(slopes))
    parts = [(size**2, asked.about("var", name)) for name, size in sizes.items()]
    pairs = () if is_independent else combinations(sizes, 2)
    parts += [(2 * sizes[one] * sizes[other], asked.about("cov", one, other)) for one, other in pairs]
    stage = "scaled-variance" if len(sizes) == 1 else "independent-variances" if is_independent else "linear-variance"

    def weighted(*spreads: Node) -> Node:
        return signed_sum([(size, spread) for (size, _), spread in zip(parts, spreads, strict=True)])

    return asked.from_parts(stage, [part for _, part in parts], weighted)


def variance(asked: Asked) -> Steps:
    is_one_name = asked.subject.is_Symbol
    is_new = is_one_name and asked.is_about_the_future and not has_cases(asked)
    moments = [given_its_causes(asked, kind) for kind in ("mean", "var")] if is_new else [None]
    if step := from_a_named_law(asked):
        yield step
    elif None not in moments:
        yield from _total_variance(asked, *moments)
    elif not is_one_name and (slopes := linear_terms(asked.inference, asked.subject)):
        yield from _linear_variance(asked, slopes)
    else:
        parts = [asked.about("mean", formula) for formula in (asked.subject**2, asked.subject)]
        yield from asked.from_parts("variance-by-squares", parts, lambda s, m: written("s - m^2", s=s, m=m))


def standard_deviation(asked: Asked) -> Steps:
    spread = asked.with_kind("var")
    yield from spread.working()
    yield asked.result("sd", op("sqrt", spread.answer))


def _are_jointly_normal(asked: Asked) -> bool:
    try:
        return isinstance(asked.with_kind("posterior").answer, Dist)
    except NoAnswer:
        return False


def covariance(asked: Asked) -> Steps:
    first, second = map(asked.inference.expr, children(asked.query.subject))
    if first.is_Symbol and second.is_Symbol and not asked.is_about_the_future and _are_jointly_normal(asked):
        yield asked.result("cov-from-matrix")
        return
    if steps := covariance_over_the_spread(asked, first, second):
        yield from steps
        return
    parts = [asked.about("mean", formula) for formula in (first * second, first, second)]
    yield from asked.from_parts("cov", parts, lambda p, a, b: written("p - a*b", p=p, a=a, b=b))
