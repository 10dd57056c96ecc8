"""Modes and maximum likelihood estimates."""

import sympy

from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.kernel import Kernel, as_log
from grader.bayes.symbolic import Expr, to_tree
from grader.bayes.unnamed import Unnamed
from grader.bayes.update import Update
from grader.bayes.working.cases import listed_cases, normalising
from grader.bayes.working.laws import law_steps
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.likelihoods import likelihood_steps, likelihoods
from grader.bayes.working.moments import by_its_family
from grader.bayes.working.rules import quotient, signed_sum
from grader.bayes.writing import WorkedStep, chain, is_negative, plain
from grader.expr.tree import ZERO, Density, Derivative, Node, Sym, joined, op

_MOST_TERMS = 3  # of a derivative whose fractions are cleared


def _in_order(kernel: Kernel) -> list[tuple[Expr, Expr]]:
    return sorted(kernel.items(), key=lambda pair: (not isinstance(pair[0], sympy.log), pair[0].count_ops(), str(pair)))


def _slopes(kernel: Kernel, unknown: Expr) -> list[tuple[Expr, Expr, Expr]]:
    """Each term of the derivative, as its coefficient, the rest of its top, and its bottom."""
    found = []
    for statistic, size in _in_order(kernel):
        top, bottom = sympy.fraction(statistic.diff(unknown))
        scale, top = top.as_independent(unknown, as_Add=False)
        found.append((size * scale, top, bottom))
    return found


def _sum_of(terms: list[tuple[Expr, Expr, Expr]]) -> Node:
    shown = []
    for size, top, bottom in terms:
        factors = [(plain(-size if is_negative(size) else size), True), (to_tree(top), True), (to_tree(bottom), False)]
        shown.append(op("neg", quotient(factors)) if is_negative(size) else quotient(factors))
    return joined("+", shown)


def _slope(kernel: Kernel, unknown: Expr) -> Node:
    return _sum_of(_slopes(kernel, unknown))


def _without_fractions(kernel: Kernel, unknown: Expr) -> Node | None:
    terms = _slopes(kernel, unknown)
    whole = sympy.Mul(*{bottom for _, _, bottom in terms})
    if whole == 1 or len(terms) > _MOST_TERMS:
        return None
    cleared = [(size, top * whole / bottom, sympy.S.One) for size, top, bottom in terms]
    return chain(_sum_of(cleared), to_tree(sympy.expand(sum(size * top for size, top, _ in cleared))))


def _on_each_side(kernel: Kernel, unknown: Expr, derivative: Node, corner: Expr) -> Steps:
    """Of the corner of one absolute value."""
    (size,) = as_log(kernel).atoms(sympy.Abs)
    for relation, sign in ((">", 1), ("<", -1)):
        opened = size.args[0] * sign * sympy.sign(size.args[0].diff(unknown))
        terms = [
            term for pair in _in_order(kernel) for term in _slopes({pair[0].xreplace({size: opened}): pair[1]}, unknown)
        ]
        slope = as_log(kernel).xreplace({size: opened}).diff(unknown)
        side = {"side": op(relation, to_tree(unknown), plain(corner)), "size": op("=", to_tree(size), to_tree(opened))}
        roots = sympy.solve(slope, unknown) if slope.is_polynomial(unknown) else []
        solved = op("⇒", ZERO, op("=", to_tree(unknown), plain(roots[0]))) if len(roots) == 1 else ZERO
        yield WorkedStep("one-side", derivative, "=", op("=", _sum_of(terms), solved), side)
        if len(roots) == 1 and roots[0].is_number:
            yield WorkedStep("on-its-side" if sign * (roots[0] - corner) > 0 else "not-on-its-side", terms=side)


def _corner(kernel: Kernel, unknown: Expr) -> Expr | None:
    sizes = as_log(kernel).atoms(sympy.Abs)
    roots = sympy.solve(next(iter(sizes)).args[0], unknown) if len(sizes) == 1 else []
    return roots[0] if len(roots) == 1 and next(iter(sizes)).args[0].diff(unknown).is_number else None


def _by_calculus(asked: Asked, kernel: Kernel, unknown: Expr, curve: Density, stage: str) -> Steps:
    has_no_formula = as_log(kernel).diff(unknown).has(sympy.Derivative) and not as_log(kernel).has(sympy.Abs)
    if has_no_formula:  # as with the probability of a range
        yield asked.result(f"{asked.query.kind}-in-general")
        return
    name, log = to_tree(unknown), op("log", curve)
    level = signed_sum([(size, to_tree(statistic)) for statistic, size in _in_order(kernel)])
    yield WorkedStep(stage, log, "=", op("+", level, Sym("const")))
    derivative, peak = Derivative(log, name), asked.value
    if as_log(kernel).has(sympy.Abs):
        if (corner := _corner(kernel, unknown)) is not None:
            yield from _on_each_side(kernel, unknown, derivative, corner)
        yield asked.result("at-the-corner" if peak == corner else "highest")
        return
    slope = as_log(kernel).diff(unknown)
    at_the_peak = slope.xreplace({unknown: peak})
    is_level = abs(at_the_peak.evalf()) < 1e-6 if at_the_peak.is_finite else sympy.cancel(at_the_peak) == 0
    if not is_level:
        yield WorkedStep("differentiate-once", derivative, "=", _slope(kernel, unknown))
        yield asked.result("highest-at-an-end")
        return
    yield WorkedStep("level-at-the-peak", derivative, "=", op("=", _slope(kernel, unknown), ZERO))
    if cleared := _without_fractions(kernel, unknown):
        yield WorkedStep("clear-fractions", cleared, "=", ZERO)
    yield asked.result("solve-numerically" if peak.has(sympy.Float) else "solve-for-peak")


def mode(asked: Asked) -> Steps:
    if not asked.is_about_the_future and (cases := listed_cases(asked)):
        yield from normalising(asked, cases)
        yield asked.result("likeliest-value")
        return
    yield from law_steps(asked)
    law = asked.law
    if law.named and (step := by_its_family(asked, law.named)):
        yield step
    elif isinstance(law, Unnamed):
        curve = Density("p", (to_tree(law.unknown),), asked.known)
        yield from _by_calculus(asked, law.kernel, law.unknown, curve, "log-posterior")
    else:
        yield asked.result("likeliest-value" if law.discrete else "mode-in-general")


def mle(asked: Asked) -> Steps:
    source, inference = asked.source, asked.inference
    if not asked.subject.is_Symbol:
        parts = {name: asked.about("mle", sympy.Symbol(name)) for name in asked.unknowns}
        yield from (step for part in parts.values() for step in part.working())
        yield asked.result("mle-of-a-formula")
        return
    data = likelihoods(inference, inference.model[asked.query.name]) if isinstance(source, Update) else []
    for likelihood in data:
        yield from likelihood_steps(asked.lesson, likelihood)
    if isinstance(source, Update) and not (source.prior.family.size or source.prior.discrete):
        curve = data[0].head if len(data) == 1 else Density("p", asked.known, (to_tree(source.prior.unknown),))
        yield from _by_calculus(asked, source.likelihood, source.prior.unknown, curve, "log-of-likelihood")
    else:
        yield asked.result("likeliest-hypothesis" if isinstance(source, HypothesisTable) else "mle-in-general")
