"""Where a t distribution comes from: a Normal law, averaged over the posterior of its unknown variance."""

from itertools import combinations

import sympy

from grader.bayes.families import FAMILIES
from grader.bayes.member import FamilyMember
from grader.bayes.symbolic import Expr, as_fraction, tidy, to_tree
from grader.bayes.working.areas import KernelSum, integral
from grader.bayes.working.lesson import Steps
from grader.bayes.working.polynomials import added, falling, power
from grader.bayes.working.rules import Rule, distance, law_tree, multiplied, times
from grader.bayes.working.several.normal import NormalModel
from grader.bayes.writing import WorkedStep, chain, plain, written
from grader.expr.tree import ONE, TWO, Density, Dist, Expectation, Node, op


def _kernel_in(model: NormalModel, shape: Expr, rate: Node) -> Node:
    """That of the spread's own family, with these parameters."""
    name, is_a_variance = to_tree(model.spread), model.scale == model.spread
    exponent = -shape - 1 if is_a_variance else shape - 1
    return op("*", power(model.spread, exponent), op("exp", op("neg", op("/" if is_a_variance else "*", rate, name))))


def _reading_off(model: NormalModel, subject: Node, shape: Expr, width: Expr) -> Steps:
    """From the kernel (1 + gap^2/width)^-shape."""
    inference = model.product.inference
    df, location, scale = Rule.of(inference, FAMILIES["StudentT"]).letters
    kernel = written("(1 + (x - l)^2/(n*s^2))^(-(n + 1)/2)", x=subject, l=location, n=df, s=scale)
    terms = {"kernel": kernel, "df": df, "location": location, "scale": scale}
    count = tidy(2 * shape - 1)
    found = op("⇒", as_fraction(shape), op("=", df, plain(count)))
    yield WorkedStep("t-degrees", written("(n + 1)/2", n=df), "=", found, terms)
    root = chain(written("sqrt(w/n)", w=plain(width), n=plain(count)), plain(sympy.sqrt(tidy(width / count))))
    yield WorkedStep("t-scale", written("n*s^2", n=df, s=scale), "=", op("⇒", plain(width), op("=", scale, root)))


def averaging_over_the_spread(model: NormalModel, subject: Node, mean: Expr, size: Expr, law: FamilyMember) -> Steps:
    """Given the spread, the subject is Normal with this mean, and `size` times the scale for its variance."""
    product, spread, posterior = model.product, to_tree(model.spread), model.law_of_the_spread
    head, (shape, rate) = Density("p", (subject,), product.known), posterior.args
    gap = op("^", distance(subject, mean), TWO)
    names = op("*", Density("p", (subject,), (spread, *product.known)), product.head(model.spread))
    normal = op("*", power(model.scale, -sympy.S.Half), falling(gap, size * model.scale))
    forms = (
        integral(body, model.spread, posterior.support)
        for body in (names, op("*", normal, multiplied(posterior.kernel)))
    )
    yield WorkedStep("t-average", head, "=", op("∝", *forms), {"spread": spread, "name": subject})
    shape, width = tidy(shape + sympy.S.Half), tidy(2 * size * rate)
    both = op("+", plain(rate), times(plain(1 / (2 * size)), gap))
    yield WorkedStep("t-gather", None, "=", integral(_kernel_in(model, shape, both), model.spread, posterior.support))
    rule = Rule.of(product.inference, posterior.family)
    yield from KernelSum([(sympy.S.One, posterior)], rule).stating(product.lesson)
    area = written("Gamma(a)*b^c", a=as_fraction(shape), b=both, c=as_fraction(-shape))
    terms = {"shape": op("=", rule.letters[0], as_fraction(shape)), "rate": op("=", rule.letters[1], both)}
    yield WorkedStep("t-area", head, "∝", area, terms)
    share = op("/", times(plain(1 / (2 * size)), gap), plain(rate))
    divided = op("^", op("+", ONE, share), as_fraction(-shape))
    kernel = op("^", op("+", ONE, op("/", gap, plain(width))), as_fraction(-shape))
    yield WorkedStep("t-divide", None, "∝", chain(divided, kernel), {"rate": plain(rate)})
    yield from _reading_off(model, subject, shape, width)
    yield WorkedStep("t-law", Density("", (subject,), product.known), "~", law_tree(law), {"location": plain(mean)})


def of_a_formula(model: NormalModel, subject: Node, formula: Expr, noise: Expr, law: FamilyMember) -> Steps:
    """Of a formula that is linear in the unknowns of the mean, plus independent noise of `noise` times the scale."""
    exponent, known = model.exponent, model.given_the_spread(subject).given
    slopes = {unknown: slope for unknown in exponent.unknowns if (slope := formula.diff(unknown)) != 0}
    for unknown in slopes:
        yield from model.product.lesson.once((model.product.source, "given", unknown), [model.one_of_them(unknown)])
    mean, size = model.moments(formula)
    constant = (formula.xreplace(dict.fromkeys(slopes, 0)), ONE)
    means = added([*((slope, plain(model.moments(unknown)[0])) for unknown, slope in slopes.items()), constant])
    terms = {"spread": to_tree(model.spread), "name": subject, "formula": plain(formula)}
    stage = "t-new-mean" if noise != 0 else "t-linear-mean"
    yield WorkedStep(stage, Expectation("E", subject, known), "=", chain(means, plain(mean)), terms)
    names, numbers = [], []
    for one, other in (*zip(slopes, slopes, strict=True), *combinations(slopes, 2)):
        weight = slopes[one] * slopes[other] * (1 if one == other else 2)
        body = to_tree(one) if one == other else op("()", to_tree(one), to_tree(other))
        names.append((weight, Expectation("Var" if one == other else "Cov", body, known)))
        entry = exponent.inverse[exponent.unknowns.index(one), exponent.unknowns.index(other)]
        numbers.append((weight, plain(entry * model.scale)))
    own = (sympy.S(int(noise != 0)), plain(noise * model.scale))
    forms = chain(added([*names, own]), added([*numbers, own]), variance := plain(tidy(size + noise) * model.scale))
    yield WorkedStep(
        "t-new-variance" if noise != 0 else "t-linear-variance", Expectation("Var", subject, known), "=", forms
    )
    yield WorkedStep("", model.given_the_spread(subject), "~", Dist("Normal", (plain(mean), variance)))
    yield from averaging_over_the_spread(model, subject, mean, tidy(size + noise), law)
