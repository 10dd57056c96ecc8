"""A marginal posterior, by integrating out one unknown after another; or honest words where that cannot be done."""

from dataclasses import replace
from functools import partial

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.joint import Joint
from grader.bayes.member import FamilyMember, recognise
from grader.bayes.proofs.written import logarithm
from grader.bayes.symbolic import Expr, tidy, to_sympy, to_tree
from grader.bayes.unnamed import Unnamed, formula_of
from grader.bayes.working.areas import KernelSum, integral
from grader.bayes.working.lesson import Steps
from grader.bayes.working.matching import matching
from grader.bayes.working.polynomials import polynomial
from grader.bayes.working.priors import kernel_shown
from grader.bayes.working.rules import Rule, distance, fresh, law_tree, multiplied, quotient, times
from grader.bayes.working.several.factors import Product
from grader.bayes.writing import WorkedStep, plain, varying_part, written
from grader.expr.shapes import factors, folded
from grader.expr.tree import TWO, Node, children, is_op, joined, op, rewrite, substitute, symbols, walk

_MOST_NODES = 120  # of a formula that still helps a reader
_WITH_A_RULE = ("Beta", "Gamma", "InverseGamma")


def _with_its_square(value: Expr) -> Node:
    """A quadratic in another unknown, as the data gave it: 46 + 3.5*(mu - 20)^2."""
    value = sympy.cancel(value)
    quadratic = value.as_poly(*value.free_symbols) if len(value.free_symbols) == 1 else None
    if quadratic is None or quadratic.degree() != 2:
        return plain(tidy(value))
    square, linear, constant = quadratic.all_coeffs()
    centre = -linear / (2 * square)
    gap = op("^", distance(to_tree(quadratic.gen), centre), TWO)
    return op("+", plain(constant - square * centre**2), times(plain(square), gap))


def _sum_as_it_stands(value: Expr) -> Node:
    """n/v + 1/w, and not one fraction."""
    return joined("+", list(map(plain, sympy.expand(value).as_ordered_terms())))


def _a_normal_integral(
    product: Product, law: FamilyMember, kernel: kernels.Kernel
) -> tuple[Node, list[WorkedStep], Node]:
    """The integrand in letters, the steps that define them and state the rule, and the integral's value."""
    unknown = law.unknown
    letters = {"x": to_tree(unknown), "a": fresh(product.inference, "A"), "b": fresh(product.inference, "B")}
    values = {
        "a": _sum_as_it_stands(-2 * kernel[unknown**2]),
        "b": _sum_as_it_stands(kernel.get(unknown, sympy.S.Zero)),
    }
    body, area = written("exp(-(a*x^2 - 2*b*x)/2)", **letters), "sqrt(2*pi/a)*exp(b^2/(2*a))"
    terms = {
        "square": written("a*x^2 - 2*b*x = a*(x - b/a)^2 - b^2/a", **letters),
        "variance": written("1/a", **letters),
    }
    steps = [
        WorkedStep("joint-where", letters["a"], "=", values["a"]),
        WorkedStep("", letters["b"], "=", values["b"]),
        WorkedStep("joint-normal-rule", integral(body, unknown, law.support), "=", written(area, **letters), terms),
    ]
    return body, steps, written("exp(b^2/(2*a))/sqrt(a)", **values)


def _a_kernels_integral(product: Product, law: FamilyMember) -> tuple[Node, list[WorkedStep], Node]:
    """The same, for a family whose kernel is powers and an exponential."""
    rule = Rule.of(product.inference, law.family)
    values = {letter.name: _with_its_square(arg) for letter, arg in zip(rule.letters, law.args, strict=True)}
    steps = [
        WorkedStep("" if place else "joint-kernel-of", letter, "=", values[letter.name])
        for place, letter in enumerate(rule.letters)
    ]
    steps += KernelSum([(sympy.S.One, law)], rule).stating(product.lesson)
    kernel = rule.kernel([to_tree(law.unknown)])
    steps[0] = replace(steps[0], terms={"rule": rule.law, "kernel": kernel})
    return folded(substitute(kernel, values)), steps, substitute(rule.area, values)


def _multiplied_out(unknown: Expr, node: Node) -> Node | None:
    if not is_op(node, "exp"):
        return None
    return op("exp", polynomial(to_sympy(children(node)[0]), (unknown,), with_constant=True))


def _free_of(unknown: Expr, log: Expr, others: tuple[Expr, ...]) -> Node:
    return multiplied(kernels.split(kernels.split(log, (unknown,))[1], others)[0])


def _integrating(product: Product, joint: Joint, density: Node, unknown: Expr) -> tuple[list[WorkedStep], Node] | None:
    """The steps, and the density of the others. None if the integrand is no family's kernel."""
    others, support = tuple(name for name in joint.unknowns if name != unknown), joint.ranges[unknown]
    inside = [pair for pair in factors(density) if str(unknown) in symbols(pair[0])]
    log = logarithm(quotient(inside))
    kernel = kernels.split(log, (unknown,))[0]
    law = recognise(kernel, (unknown,), support)
    if law is None or law.family.name not in ("Normal", *_WITH_A_RULE):
        return None
    is_normal = law.family.name == "Normal"
    body, rule, area = _a_normal_integral(product, law, kernel) if is_normal else _a_kernels_integral(product, law)
    free = [pair for pair in factors(density) if pair not in inside]
    outside = [*free, *factors(_free_of(unknown, log, others))]
    head, terms = product.head(*others), {"name": to_tree(unknown)}
    whole = integral(product.head(*joint.unknowns), unknown, support)

    def with_integral(parts: list[tuple[Node, bool]], integrand: Node) -> Node:
        return quotient([(quotient(parts), True), (integral(integrand, unknown, support), True)])

    apart, gathered = with_integral(free, quotient(inside)), with_integral(outside, body)
    steps = [WorkedStep("joint-integrate-out", head, "=", op("∝", whole, apart), terms)]
    if is_normal:
        expanded = with_integral(free, rewrite(quotient(inside), partial(_multiplied_out, unknown)))
        steps += [WorkedStep("joint-expand", None, "=", expanded)] * (expanded != apart)
    if gathered != apart:
        steps.append(
            WorkedStep("joint-gather-squares" if is_normal else "joint-gather-powers", None, "∝", gathered, terms)
        )
    result = quotient([pair for pair in (*outside, *factors(area)) if symbols(pair[0]) & set(map(str, others))])
    return [*steps, *rule, WorkedStep("joint-put-back", head, "∝", result)], result


def _in_one_step(product: Product, joint: Joint, unknown: Expr) -> tuple[list[WorkedStep], Node]:
    rest = joint.without(unknown)
    result = to_tree(formula_of(rest.kernel, rest.ranges))
    whole = integral(product.head(*joint.unknowns), unknown, joint.ranges[unknown])
    right = op("∝", whole, result) if len(walk(result)) <= _MOST_NODES else whole
    return [
        WorkedStep("joint-by-calculus", product.head(*rest.unknowns), "=", right, {"name": to_tree(unknown)})
    ], result


def _naming(product: Product, joint: Joint, density: Node, unknown: Expr) -> Steps:
    law, name = joint.law_of(unknown, unknown), to_tree(unknown)
    if named := law.named:
        yield WorkedStep("joint-gather", product.head(unknown), "∝", kernel_shown(named))
        yield from matching(product.inference, named) if named.family.name in _WITH_A_RULE else ()
        yield WorkedStep("joint-so", product.head(unknown, letter=""), "~", law_tree(named))
    else:
        if len(walk(gathered := to_tree(formula_of(joint.kernel, joint.ranges)))) * 2 < len(walk(density)):
            yield WorkedStep("joint-gather", product.head(unknown), "∝", gathered)
        is_exact = isinstance(law, Unnamed) and law.area is not None
        low, high = map(plain, joint.ranges[unknown])
        terms = {"name": name, "unknown": name, "low": low, "high": high}
        yield WorkedStep("joint-sum" if law.discrete else "no-family" if is_exact else "joint-grid", terms=terms)


def marginalising(product: Product, keep: set[Expr]) -> Steps:
    joint = product.source.branches[0].joint
    marginal, density = joint.marginal(keep), joined("*", [factor.kernel for factor in product.factors])
    if (tied := joint.about(keep)) is not joint:
        density = varying_part(density, set(map(str, tied.unknowns)))
        yield WorkedStep("joint-apart", product.head(*tied.unknowns), "∝", density)
    joint = tied
    for unknown in (name for name in marginal.integrand.integrated if name in tied.unknowns):
        found = _integrating(product, joint, density, unknown) if len(walk(density)) <= _MOST_NODES else None
        steps, density = found or _in_one_step(product, joint, unknown)
        yield from steps
        joint = joint.without(unknown)
    if rest := [name for name in marginal.unknowns if name not in keep]:
        yield WorkedStep("joint-numeric", terms={"others": joined("()", list(map(to_tree, rest)))})
    elif len(keep) == 1:
        yield from _naming(product, marginal, density, *keep)
