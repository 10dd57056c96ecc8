"""The distribution of a new observation, of one component of a vector, or of a formula in the unknowns."""

from dataclasses import replace

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.member import FamilyMember
from grader.bayes.query import Query
from grader.bayes.subject import linear_terms
from grader.bayes.symbolic import NoAnswer, to_tree
from grader.bayes.transformed import Transformed
from grader.bayes.working.areas import PURE_KERNELS, as_kernels, density_written_out
from grader.bayes.working.cases import listed_cases, normalising
from grader.bayes.working.heads import law_of
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.matching import matching
from grader.bayes.working.moments import law_key
from grader.bayes.working.rules import Rule, density_at, fresh, law_tree, multiplied, quotient, total
from grader.bayes.working.several import law_among_several
from grader.bayes.working.stating import causes_of
from grader.bayes.writing import WorkedStep, chain, plain
from grader.expr.shapes import factors
from grader.expr.tree import ONE, Density, Derivative, Dist, Integral, Node, Sum, Sym, is_op, op, substitute


def _by_its_moments(asked: Asked, law: FamilyMember) -> Steps:
    yield WorkedStep("normal-again" if asked.is_about_the_future else "linear-normal")
    for kind in ("mean", "var"):
        yield from asked.about(kind, asked.subject).working()
    yield WorkedStep("so", asked.law_head, "~", law_tree(law))


def _regrouped(found: Node, density: Node) -> Steps:
    """Gamma functions that make a binomial coefficient, and the powers that are left."""
    sides = [
        [
            quotient([pair for pair in factors(form) if is_op(pair[0], *names) == is_a_count])
            for is_a_count in (True, False)
        ]
        for form, names in ((found, ("gamma", "factorial")), (density, ("binomial",)))
    ]
    if ONE not in (*sides[0], *sides[1]):
        for stage, left, right in zip(("regroup", ""), *sides, strict=True):
            yield WorkedStep(stage, left, "=", right)


def _averaging(asked: Asked) -> Steps:
    """What a predictive distribution is, and its integral where that is a family's normalising constant."""
    inference, name = asked.inference, Sym(asked.query.name)
    variable = inference.model[name.name]
    causes, head = causes_of(inference, variable), Density("p", (name,), asked.known)
    average: Node = op("*", Density("p", (name,), causes), Density("p", causes, asked.known))
    for cause in causes:
        average = (Sum if inference.model[str(inference.expr(cause))].family.discrete else Integral)(average, cause)
    yield WorkedStep("predict", head, "=", average)
    posterior = inference.posterior(name.name).named if len(causes) == 1 else None
    if (
        posterior is None
        or posterior.family.size
        or variable.labels
        or variable.family.has_a_bound > variable.family.discrete
    ):
        return
    log = kernels.log_density(variable.family, inference.args(variable), (sympy.Symbol(name.name),))
    own, constant = kernels.split(log, posterior.unknowns)
    top, bottom = (
        as_kernels(inference, sympy.S.One, kernel, posterior.unknown, posterior.support)
        for kernel in (kernels.combined(own, posterior.kernel), posterior.kernel)
    )
    if top and bottom:
        outside = quotient([*factors(to_tree(kernels.exp_of(constant))), *factors(bottom.area(), up=False)])
        yield from top.stating(asked.lesson)
        divided = quotient([(multiplied(posterior.kernel), True), *factors(bottom.area(), up=False)])
        yield WorkedStep("whole-density", Density("p", causes, asked.known), "=", divided)
        yield WorkedStep("take-out-constants", head, "=", op("*", outside, top.integral), {"unknown": causes[0]})
        yield WorkedStep("use-area-rule", None, "=", op("*", outside, top.area()), {"rule": top.rule.law})
        if law := asked.law.named:
            yield from _regrouped(op("*", outside, top.area()), density_at(law_tree(law), [name]))


def _predicting(asked: Asked, law: FamilyMember | None) -> Steps:
    yield from _averaging(asked)
    if law:
        rule, name = Rule.of(asked.inference, law.family), Sym(asked.query.name)
        terms = {"rule": rule.law, "density": density_at(rule.law, [name])}
        head = Density("p", (name,), asked.known)
        yield WorkedStep("name-predictive", head, "=", density_at(law_tree(law), [name]), terms)
        yield WorkedStep("so", asked.law_head, "~", law_tree(law))


def _mixing(asked: Asked) -> Steps:
    """Over finite hypotheses, under each of which it has a law of its own."""
    cases = listed_cases(asked)
    yield from normalising(asked, cases)
    for place, case in enumerate(case for case in cases if case.weight != 0):
        own = asked.other(Query("posterior", asked.query.name, given=case.events))
        yield WorkedStep("" if place else "each-case-alone", law_of(asked.law_head.of, case.events), "~", own.answer)
    yield WorkedStep("mix-the-cases")


def changing(asked: Asked, letter: Sym) -> Steps:
    """A change of variable, up to the new density with the old one's formula in it."""
    law = asked.other(replace(asked.query, kind="posterior", argument=None, parameter="")).law
    if not isinstance(law, Transformed) or law.inverse is None:
        return
    old, new = to_tree(law.base.unknown), sympy.Symbol(letter.name)
    inverse = law.inverse.xreplace({law.unknown: new})
    slope = sympy.factor(inverse.diff(new))
    base, before = law.base.named, Density("p", (old,), asked.known)
    steps, height = density_written_out(asked, base, before) if base else ([], None)
    yield from steps
    yield WorkedStep("new-variable", letter, "=", op("⇒", plain(asked.subject), op("=", old, to_tree(inverse))))
    yield WorkedStep("stretch", Derivative(old, letter), "=", to_tree(slope))
    rule = op("*", before, op("abs", Derivative(old, letter)))
    filled = height and op(
        "*", substitute(height, {str(law.base.unknown): to_tree(inverse)}), op("abs", to_tree(slope))
    )
    yield WorkedStep("change-of-variable", Density("p", (letter,), asked.known), "=", chain(rule, filled))


def _of_a_component(asked: Asked, law: FamilyMember) -> WorkedStep:
    vector = asked.inference.posterior(asked.query.name).named
    assert vector is not None
    others = [arg for name, arg in zip(vector.unknowns, vector.args, strict=True) if name != law.unknown]
    summed = Dist(law.family.name, (plain(law.args[0]), total(others)))
    return WorkedStep("component", asked.law_head, "~", chain(summed, law_tree(law)))


def _is_a_new_trial(asked: Asked) -> bool:
    variable = asked.inference.model[asked.query.name]
    return bool(asked.subject.is_Symbol and asked.is_about_the_future and variable.family.name == "Bernoulli")


def _finding(asked: Asked) -> Steps:
    if _is_a_new_trial(asked) and (law := asked.law.named):
        name = Sym(asked.query.name)
        yield from asked.other(Query("P", name.name, op("=", name, ONE))).working()
        yield WorkedStep("one-trial", asked.law_head, "~", law_tree(law))
        return
    if steps := law_among_several(asked, law_steps):
        yield from steps
        return
    try:
        law = asked.law.named
    except NoAnswer:
        return
    is_one_name = asked.subject.is_Symbol
    if is_one_name and not asked.is_about_the_future:
        if law and asked.query.name != asked.inference.model[asked.query.name].name:
            yield _of_a_component(asked, law)
    elif law and law.family.name == "Normal" and (is_one_name or linear_terms(asked.inference, asked.subject)):
        yield from _by_its_moments(asked, law)
    elif is_one_name and not asked.inference.model[asked.query.name].family.discrete and listed_cases(asked):
        yield from _mixing(asked)
    elif is_one_name:
        yield from _predicting(asked, law)
    elif law:
        letter = Sym(asked.query.letter) if asked.query.letter else fresh(asked.inference, "x")
        yield from changing(asked, letter)
        if law.family.name in PURE_KERNELS:
            own = replace(law, unknowns=(sympy.Symbol(letter.name),))
            yield WorkedStep("up-to-a-constant", Density("p", (letter,), asked.known), "∝", multiplied(own.kernel))
            yield from matching(asked.inference, own)
        yield WorkedStep("so" if law.family.name in PURE_KERNELS else "formula-law", asked.law_head, "~", law_tree(law))


def law_steps(asked: Asked) -> list[WorkedStep]:
    """Nothing for a parameter, whose posterior the solution has reached already."""
    return asked.lesson.once(law_key(asked), _finding(asked))
