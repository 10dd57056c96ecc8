"""The prior: finding it, where it is given by its summaries or by Jeffreys' rule, and its kernel."""

from contextlib import suppress
from dataclasses import replace

import sympy

from grader.bayes.inference import Inference
from grader.bayes.kernel import symbols_of
from grader.bayes.member import FamilyMember
from grader.bayes.model import Variable
from grader.bayes.proofs import proof_steps
from grader.bayes.query import Query
from grader.bayes.symbolic import Expr, NoAnswer, to_sympy, to_tree
from grader.bayes.unnamed import formula_of
from grader.bayes.working.heads import in_numbers
from grader.bayes.working.lesson import Lesson, Steps
from grader.bayes.working.rules import Rule, bell, law_tree, multiplied
from grader.bayes.working.stating import converting, named_arguments
from grader.bayes.writing import WorkedStep, chain, plain
from grader.expr.tree import Density, Node, Sym, op


def prior_of(inference: Inference, variable: Variable) -> FamilyMember:
    return FamilyMember(variable.family, inference.args(variable), symbols_of(variable))


def kernel_shown(law: FamilyMember) -> Node:
    if law.family.is_free_form:
        return to_tree(formula_of(law.kernel, {law.unknown: law.support}))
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
    if len(equations) == len(law.args) == 2 and not variable.is_approximate:
        yield from _eliminating(equations, rule.letters, law.args)
    yield WorkedStep("fitted" if variable.is_approximate else "so-the-prior", Sym(variable.name), "~", law_tree(law))


def informing(inference: Inference, name: str) -> Steps:
    """To the Fisher information."""
    query = Query("fisher", name)
    try:
        yield from proof_steps(inference, query)
    except NoAnswer:
        yield WorkedStep("fisher", Density("I", (Sym(name),)), "=", inference.answer(query))


def _by_jeffreys_rule(lesson: Lesson, inference: Inference, variable: Variable) -> Steps:
    name = Sym(variable.name)
    with suppress(NoAnswer):  # with no data there is only one observation's, which the prior shows
        yield from lesson.once((inference.model, Density("I", (name,))), informing(inference, variable.name))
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
    kernel, written = kernel_shown(law), variable.written
    if not law.family.is_free_form and law.family.name != "Uniform":
        rule = Rule.of(inference, law.family)
        stated = rule.kernel(list(map(to_tree, law.unknowns)))
        terms = {"law": law_tree(law), "rule": rule.law, "kernel": stated, "unknown": head.of[0]}
        yield WorkedStep("prior", head, "∝", chain(rule.filled(stated, law.args), kernel), terms)
    elif variable.is_improper and written and written.family not in ("Density", "Flat", "Jeffreys"):
        limit = replace(written, args=tuple(in_numbers(inference, arg) for arg in written.args))
        yield WorkedStep("prior-limit", head, "∝", kernel, {"law": limit})
    elif not variable.is_jeffreys:
        yield WorkedStep("prior-own" if law.kernel else "prior-flat", head, "∝", kernel)
