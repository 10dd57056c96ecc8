"""Means, and what variances share with them."""

from functools import partial
from itertools import combinations

import sympy

from grader.bayes.inference import entangled
from grader.bayes.member import FamilyMember
from grader.bayes.subject import linear_terms
from grader.bayes.symbolic import Expr, applicable, filled, to_tree
from grader.bayes.unnamed import Unnamed
from grader.bayes.working.areas import as_kernels, by_the_area_rule, integral
from grader.bayes.working.cases import by_cases, has_cases, listed_cases, over_the_table
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.rules import Rule, fresh, law_tree, signed_sum, times
from grader.bayes.working.stating import causes_of
from grader.bayes.writing import WorkedStep, chain, plain, written
from grader.expr.tree import Density, Expectation, Node, Sym, joined, op


def law_key(asked: Asked) -> object:
    """Under which a lesson notes that it has named the law of what is asked about."""
    return asked.inference.model, "law", asked.subject


def by_its_family(asked: Asked, law: FamilyMember) -> WorkedStep | None:
    """A summary for which the family has a formula."""
    family, kind = law.family, asked.query.kind
    formulas = {"mean": family.mean, "var": family.variance, "mode": family.mode}[kind]
    if not (text := applicable(family, formulas, law.args)):
        return None
    rule = Rule.of(asked.inference, family)
    stated = rule.formula(text)
    stage = "mode-at-an-end" if kind == "mode" and text in family.support else f"family-{kind}"
    return asked.result(stage, rule.filled(stated, law.args), rule=rule.law, formula=stated, law=law_tree(law))


def from_a_named_law(asked: Asked) -> WorkedStep | None:
    """A new observation's law, or a formula's, is used only if the solution has already found it."""
    if asked.stated_law:
        return by_its_family(asked, asked.stated_law)
    is_derived = asked.is_about_the_future or not asked.subject.is_Symbol
    if is_derived and law_key(asked) not in asked.lesson.shown:
        return None
    return by_its_family(asked, law) if (law := asked.law.named) else None


def are_independent(asked: Asked, names: list[str]) -> bool:
    groups = [{variable.name for variable in entangled(asked.inference.model, name)} for name in names]
    return all(first.isdisjoint(second) for first, second in combinations(groups, 2))


def varies(asked: Asked, formula: Expr) -> bool:
    return bool(formula.free_symbols & set(map(sympy.Symbol, asked.inference.model.variable_names)))


def given_its_causes(asked: Asked, kind: str) -> Expr | None:
    variable = asked.inference.model[asked.query.name]
    family, args = variable.family, asked.inference.args(variable)
    text = applicable(family, family.mean if kind == "mean" else family.variance, args)
    return filled(family, text, args) if text and not family.size else None


def if_known(asked: Asked, summary: str, value: Expr) -> list[WorkedStep]:
    """A new observation's own mean or variance."""
    causes = causes_of(asked.inference, asked.inference.model[asked.query.name])
    head, stage = Expectation(summary, Sym(asked.query.name), causes), {"E": "mean", "Var": "variance"}[summary]
    return asked.lesson.once(
        (head, value),
        [WorkedStep(f"{stage}-given-causes", head, "=", plain(value) if value.is_number else to_tree(value))],
    )


def _iterated_mean(asked: Asked, inner: Expr) -> Steps:
    yield from if_known(asked, "E", inner)
    if varies(asked, inner):
        yield from asked.from_parts("total-expectation", [asked.about("mean", inner)], lambda mean: mean)
    else:
        yield asked.result("so")


def _linear_mean(asked: Asked, slopes: dict[str, Expr]) -> Steps:
    constant = asked.subject.xreplace({sympy.Symbol(name): 0 for name in slopes})

    def line(*means: Node) -> Node:
        return joined(
            "+", [signed_sum(list(zip(slopes.values(), means, strict=True))), *[plain(constant)] * (constant != 0)]
        )

    return asked.from_parts("linear-mean", [asked.about("mean", sympy.Symbol(name)) for name in slopes], line)


def _factors_apart(asked: Asked) -> list[Expr]:
    """A product of formulas in one unknown each, if the unknowns are independent."""
    rest, found = asked.subject, []
    for name in asked.unknowns[:-1]:
        rest, own = rest.as_independent(sympy.Symbol(name), as_Add=False)
        found.append(own)
    is_apart = all(len(factor.free_symbols & set(map(sympy.Symbol, asked.unknowns))) == 1 for factor in (*found, rest))
    return [*found, rest] if found and is_apart and are_independent(asked, asked.unknowns) else []


def _by_integrating(asked: Asked) -> Steps:
    name, formula = asked.unknowns[-1], to_tree(asked.subject)
    law = asked.inference.law(name) if len(asked.unknowns) == 1 else None
    if law is None or law.discrete:
        yield asked.result("mean-numeric" if asked.value.has(sympy.Float) else "mean-in-general")
        return
    average = integral(times(formula, Density("p", (Sym(name),), asked.known)), law.unknown, law.support)
    top = bottom = None
    if isinstance(law, FamilyMember | Unnamed):
        top, bottom = (
            as_kernels(asked.inference, factor, law.kernel, law.unknown, law.support)
            for factor in (asked.subject, sympy.S.One)
        )
    if top is None or bottom is None:
        yield asked.result("mean-numeric" if asked.value.has(sympy.Float) else "mean-in-general", average)
        return
    forms = chain(average, op("/", top.integral, bottom.integral))
    yield WorkedStep("mean-as-integral", asked.head, "=", forms, {"formula": formula})
    if top.is_a_polynomial and bottom.is_a_polynomial:
        power = integral(written("x^c", x=Sym(name)), law.unknown, law.support)
        rule = op("=", power, written("1/(c + 1)"))
        yield asked.result("power-rule", op("/", top.area(by_powers=True), bottom.area(by_powers=True)), formula=rule)
    else:
        yield from by_the_area_rule(asked, top, op("/", top.area(), bottom.area()))


def _of_a_normal_exponent(asked: Asked) -> WorkedStep | None:
    """The mean of exp(c*mu)."""
    if not isinstance(asked.subject, sympy.exp) or len(asked.unknowns) > 1 or asked.is_about_the_future:
        return None
    law = asked.inference.law(asked.query.name).named
    if law is None or law.family.name != "Normal" or (size := asked.subject.exp / law.unknown).has(law.unknown):
        return None
    rule, letter, text = Rule.of(asked.inference, law.family), fresh(asked.inference, "c"), "exp(c*m + c^2*v/2)"
    stated = written(text, c=letter, m=rule.letters[0], v=rule.letters[1])
    head = Expectation("E", written("exp(c*x)", c=letter, x=to_tree(law.unknown)))
    filled_in = written(text, c=plain(size), m=plain(law.args[0]), v=plain(law.args[1]))
    return asked.result("normal-exponent", filled_in, rule=rule.law, formula=op("=", head, stated), law=law_tree(law))


def mean(asked: Asked) -> Steps:
    is_one_name = asked.subject.is_Symbol
    if step := from_a_named_law(asked):
        yield step
    elif not asked.is_about_the_future and (cases := listed_cases(asked)):
        yield from over_the_table(asked, cases)
    elif has_cases(asked):
        yield from by_cases(asked)
    elif is_one_name and asked.is_about_the_future and (inner := given_its_causes(asked, "mean")) is not None:
        yield from _iterated_mean(asked, inner)
    elif not is_one_name and (slopes := linear_terms(asked.inference, asked.subject)):
        yield from _linear_mean(asked, slopes)
    elif factors := _factors_apart(asked):
        parts = [asked.about("mean", factor) for factor in factors]
        yield from asked.from_parts("independent-product", parts, partial(op, "*"))
    elif step := _of_a_normal_exponent(asked):
        yield step
    elif _is_a_square_of_a_named_law(asked):
        parts = [asked.about(kind, asked.subject.base) for kind in ("var", "mean")]
        yield from asked.from_parts("mean-of-square", parts, lambda v, m: written("v + m^2", v=v, m=m))
    else:
        yield from _by_integrating(asked)


def _is_a_square_of_a_named_law(asked: Asked) -> bool:
    base, power = asked.subject.as_base_exp()
    return bool(power == 2 and base.is_Symbol and not asked.is_about_the_future and asked.about("mean", base).law.named)
