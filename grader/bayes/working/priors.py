"""The prior: finding it, where it is given by its summaries or by Jeffreys' rule, and its kernel."""

from contextlib import suppress
from dataclasses import replace

import sympy

from grader.bayes.factors import density_of
from grader.bayes.inference import Inference
from grader.bayes.kernel import symbols_of
from grader.bayes.member import FamilyMember
from grader.bayes.model import Variable
from grader.bayes.query import Query
from grader.bayes.symbolic import Expr, NoAnswer, to_sympy, to_tree
from grader.bayes.unnamed import formula_of
from grader.bayes.working.heads import in_numbers
from grader.bayes.working.lesson import Lesson, Steps
from grader.bayes.working.proving import proof_lesson
from grader.bayes.working.rules import Rule, bell, law_tree, multiplied
from grader.bayes.working.stating import converting, defining, named_arguments, observing
from grader.bayes.writing import WorkedStep, chain, plain, varying_part, written
from grader.expr.tree import Density, Node, Sym, op, substitute


def prior_of(inference: Inference, variable: Variable) -> FamilyMember:
    return FamilyMember(variable.family, inference.args(variable), symbols_of(variable))


def kernel_shown(law: FamilyMember) -> Node:
    if law.family.is_free_form:
        return to_tree(formula_of(law.kernel, {law.unknown: law.support}))
    if law.family.name in ("StudentT", "Cauchy", "Laplace"):  # whose terms are clearer as they stand
        return varying_part(density_of(law_tree(law), [to_tree(law.unknown)]), {str(law.unknown)})
    return bell(law.unknown, *law.args) if law.family.name == "Normal" else multiplied(law.kernel)


def _eliminating(equations: list[tuple[Node, Expr]], letters: tuple[Sym, ...], args: tuple[Expr, ...]) -> Steps:
    """Two equations in two parameters: the first gives one in terms of the other."""
    (first, first_value), (second, second_value) = equations
    one, other = map(to_sympy, letters)
    found = sympy.solve(to_sympy(first) - first_value, one)
    if len(found) == 1 and found[0].has(other):
        yield WorkedStep("first-equation", letters[0], "=", to_tree(found[0]))
        left = to_tree(sympy.cancel(to_sympy(second).xreplace({one: found[0]})))
        solved = op("⇒", plain(second_value), op("=", letters[1], plain(args[1])))
        yield WorkedStep("second-equation", left, "=", solved)
        filled = substitute(to_tree(found[0]), {letters[1].name: plain(args[1])})
        yield WorkedStep("", letters[0], "=", chain(filled, plain(args[0])))


def _through_the_total(rule: Rule, law: FamilyMember) -> Steps:
    """A Beta's variance gives the sum of its parameters, and its mean shares that out."""
    numbers = {"m": plain(law.mean()), "v": plain(law.variance()), "t": plain(sum(law.args))}
    spread, whole = (
        substitute(rule.formula("m*(1 - m)/(alpha + beta + 1)"), {"m": numbers["m"]}),
        rule.formula("alpha + beta"),
    )
    total = chain(written("m*(1 - m)/v - 1", **numbers), numbers["t"])
    yield WorkedStep("mean-in-variance", spread, "=", op("⇒", numbers["v"], op("=", whole, total)))
    for stage, letter, text, arg in zip(("share-out", ""), rule.letters, ("m*t", "(1 - m)*t"), law.args, strict=True):
        yield WorkedStep(stage, letter, "=", chain(written(text, **numbers), plain(arg)))


def _from_summaries(inference: Inference, variable: Variable) -> Steps:
    family, stated, law = variable.family, named_arguments(variable), prior_of(inference, variable)
    if family.is_free_form or not stated.keys() - {*family.parameters, *family.synonyms}:
        return
    rule, equations = Rule.of(inference, family), []
    formulas = {"mean": family.mean, "variance": family.variance, "sd": family.variance, "mode": family.mode}
    for name in sorted(name for name in stated if formulas.get(name)):
        meaning, value = rule.formula(next(iter(formulas[name].values()))), inference.expr(stated[name])
        equations.append((meaning, value**2 if name == "sd" else value))
        forms = chain(op("^", plain(value), plain(sympy.S(2))) if name == "sd" else None, plain(equations[-1][1]))
        yield WorkedStep(f"given-{name}", meaning, "=", forms, {"rule": rule.law})
    if family.name == "Beta" and "mean" in stated and stated.keys() & {"sd", "variance"}:
        yield from _through_the_total(rule, law)
    elif len(equations) == len(law.args) == 2 and not variable.is_approximate:
        yield from _eliminating(equations, rule.letters, law.args)
    yield WorkedStep("fitted" if variable.is_approximate else "so-the-prior", Sym(variable.name), "~", law_tree(law))


def informing(lesson: Lesson, inference: Inference, name: str) -> Steps:
    """To the Fisher information."""
    for variable in (inference.model[seen.name] for seen in inference.model.data):
        if name in variable.mentions:
            yield from defining(lesson, inference, variable)
            yield from observing(lesson, inference, variable)
    query = Query("fisher", name)
    try:
        yield from proof_lesson(Lesson(), inference, query)
    except NoAnswer:
        yield WorkedStep("fisher", Density("I", (Sym(name),)), "=", inference.answer(query))


def _by_jeffreys_rule(lesson: Lesson, inference: Inference, variable: Variable) -> Steps:
    name = Sym(variable.name)
    with suppress(NoAnswer):  # with no data there is only one observation's, which the prior shows
        yield from lesson.once((inference.model, Density("I", (name,))), informing(lesson, inference, variable.name))
    root = op("∝", op("sqrt", Density("I", (name,))), kernel_shown(prior_of(inference, variable)))
    yield WorkedStep("root-of-information", Density("p", (name,)), "∝", root)


def finding_the_prior(lesson: Lesson, inference: Inference, variable: Variable) -> Steps:
    """Nothing, where the model simply states it."""
    if variable.is_jeffreys:
        yield from _by_jeffreys_rule(lesson, inference, variable)
    elif not variable.labels:
        yield from converting(inference, variable)
        yield from _from_summaries(inference, variable)


def prior_kernel(inference: Inference, variable: Variable, law: FamilyMember, head: Density) -> Steps:
    """`law` is the variable's own, or its posterior after earlier data."""
    kernel, own = kernel_shown(law), variable.written
    if not law.family.is_free_form and law.family.name != "Uniform" and not law.kernel:
        yield WorkedStep("prior-uniform", head, "∝", kernel, {"law": law_tree(law), "unknown": head.of[0]})
    elif not law.family.is_free_form and law.family.name != "Uniform":
        rule = Rule.of(inference, law.family)
        stated = rule.kernel(list(map(to_tree, law.unknowns)))
        terms = {"law": law_tree(law), "rule": rule.law, "kernel": stated, "unknown": head.of[0]}
        filled = rule.filled(stated, law.args)
        drops_a_constant = law.family.name == "LogNormal"  # when its square is multiplied out
        yield WorkedStep(
            "prior", head, "∝", op("∝", filled, kernel) if drops_a_constant else chain(filled, kernel), terms
        )
    elif variable.is_improper and own and own.family not in ("Density", "Flat", "Jeffreys"):
        limit = replace(own, args=tuple(in_numbers(inference, arg) for arg in own.args))
        yield WorkedStep("prior-limit", head, "∝", kernel, {"law": limit})
    elif not variable.is_jeffreys:
        yield WorkedStep("prior-own" if law.kernel else "prior-flat", head, "∝", kernel)
