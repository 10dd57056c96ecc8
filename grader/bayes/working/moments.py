"""Means, variances, standard deviations and covariances."""

from itertools import combinations

import sympy

from grader.bayes.inference import entangled
from grader.bayes.member import FamilyMember
from grader.bayes.subject import linear_terms
from grader.bayes.symbolic import Expr, NoAnswer, applicable, filled, to_tree
from grader.bayes.unnamed import Unnamed
from grader.bayes.working.areas import as_kernels, by_the_area_rule, integral
from grader.bayes.working.cases import by_cases, has_cases, listed_cases, over_the_table
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.rules import Rule, law_tree, signed_sum, times
from grader.bayes.working.stating import causes_of
from grader.bayes.writing import WorkedStep, chain, plain, written
from grader.expr.tree import Density, Dist, Expectation, Node, Sym, children, joined, op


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


def _from_a_named_law(asked: Asked) -> WorkedStep | None:
    """A new observation's law, or a formula's, is used only if the solution has already found it."""
    is_derived = asked.is_about_the_future or not asked.subject.is_Symbol
    if is_derived and law_key(asked) not in asked.lesson.shown:
        return None
    return by_its_family(asked, law) if (law := asked.law.named) else None


def are_independent(asked: Asked, names: list[str]) -> bool:
    groups = [{variable.name for variable in entangled(asked.inference.model, name)} for name in names]
    return all(first.isdisjoint(second) for first, second in combinations(groups, 2))


def _moment(asked: Asked, kind: str, formula: Expr) -> tuple[list[WorkedStep], Node, Node]:
    """The steps to the mean or variance of a formula, its name and its value. A known number needs no steps."""
    if not formula.free_symbols & set(map(sympy.Symbol, asked.inference.model.variable_names)):
        value = plain(formula if kind == "mean" else sympy.S.Zero)
        return [], value, value
    other = asked.about(kind, formula)
    return other.working(), other.head, other.answer


def _given_its_causes(asked: Asked, kind: str) -> Expr | None:
    variable = asked.inference.model[asked.query.name]
    family, args = variable.family, asked.inference.args(variable)
    text = applicable(family, family.mean if kind == "mean" else family.variance, args)
    return filled(family, text, args) if text and not family.size else None


def _if_known(asked: Asked, summary: str, value: Expr) -> list[WorkedStep]:
    """A new observation's own mean or variance."""
    causes = causes_of(asked.inference, asked.inference.model[asked.query.name])
    head, stage = Expectation(summary, Sym(asked.query.name), causes), {"E": "mean", "Var": "variance"}[summary]
    return asked.lesson.once(
        (head, value),
        [WorkedStep(f"{stage}-given-causes", head, "=", plain(value) if value.is_number else to_tree(value))],
    )


def _iterated_mean(asked: Asked, inner: Expr) -> Steps:
    yield from _if_known(asked, "E", inner)
    steps, head, _ = _moment(asked, "mean", inner)
    yield from steps
    yield asked.result("total-expectation", head)


def _linear_mean(asked: Asked, slopes: dict[str, Expr]) -> Steps:
    parts = [(slope, asked.about("mean", sympy.Symbol(name))) for name, slope in slopes.items()]
    for _, part in parts:
        yield from part.working()
    constant = asked.subject.xreplace({sympy.Symbol(name): 0 for name in slopes})
    rest = [plain(constant)] * (constant != 0)
    names = joined("+", [signed_sum([(slope, part.head) for slope, part in parts]), *rest])
    numbers = joined("+", [signed_sum([(slope, part.answer) for slope, part in parts]), *rest])
    yield asked.result("linear-mean", names, numbers)


def _factors_apart(asked: Asked) -> list[Expr]:
    """A product of formulas in one unknown each, if the unknowns are independent."""
    rest, found = asked.subject, []
    for name in asked.unknowns[:-1]:
        rest, own = rest.as_independent(sympy.Symbol(name), as_Add=False)
        found.append(own)
    is_apart = all(len(factor.free_symbols & set(map(sympy.Symbol, asked.unknowns))) == 1 for factor in (*found, rest))
    return [*found, rest] if found and is_apart and are_independent(asked, asked.unknowns) else []


def _mean_of_a_product(asked: Asked, factors: list[Expr]) -> Steps:
    parts = [asked.about("mean", factor) for factor in factors]
    for part in parts:
        yield from part.working()
    names, numbers = op("*", *(part.head for part in parts)), op("*", *(part.answer for part in parts))
    yield asked.result("independent-product", names, numbers)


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


def mean(asked: Asked) -> Steps:
    is_one_name = asked.subject.is_Symbol
    if step := _from_a_named_law(asked):
        yield step
    elif not asked.is_about_the_future and (cases := listed_cases(asked)):
        yield from over_the_table(asked, cases)
    elif has_cases(asked):
        yield from by_cases(asked)
    elif is_one_name and asked.is_about_the_future and (inner := _given_its_causes(asked, "mean")) is not None:
        yield from _iterated_mean(asked, inner)
    elif not is_one_name and (slopes := linear_terms(asked.inference, asked.subject)):
        yield from _linear_mean(asked, slopes)
    elif factors := _factors_apart(asked):
        yield from _mean_of_a_product(asked, factors)
    elif _is_a_square_of_a_named_law(asked):
        yield from _second_moment(asked)
    else:
        yield from _by_integrating(asked)


def _is_a_square_of_a_named_law(asked: Asked) -> bool:
    base, power = asked.subject.as_base_exp()
    return bool(power == 2 and base.is_Symbol and not asked.is_about_the_future and asked.about("mean", base).law.named)


def _second_moment(asked: Asked) -> Steps:
    centre, spread = (asked.about(kind, asked.subject.base) for kind in ("mean", "var"))
    yield from centre.working()
    yield from spread.working()
    names, numbers = (
        written("v + m^2", v=spread.head, m=centre.head),
        written("v + m^2", v=spread.answer, m=centre.answer),
    )
    yield asked.result("mean-of-square", names, numbers)


def _total_variance(asked: Asked, centre: Expr, noise: Expr) -> Steps:
    yield from _if_known(asked, "E", centre)
    yield from _if_known(asked, "Var", noise)
    parts = [_moment(asked, "mean", noise), _moment(asked, "var", centre)]
    yield from (step for steps, _, _ in parts for step in steps)
    names, numbers = op("+", *(head for _, head, _ in parts)), op("+", *(value for _, _, value in parts))
    yield asked.result("total-variance", names, numbers)


def _linear_variance(asked: Asked, slopes: dict[str, Expr]) -> Steps:
    sizes = {sympy.Symbol(name): slope for name, slope in slopes.items()}
    is_independent = are_independent(asked, list(slopes))
    parts = [(size**2, asked.about("var", name)) for name, size in sizes.items()]
    pairs = () if is_independent else combinations(sizes, 2)
    parts += [(2 * sizes[one] * sizes[other], asked.about("cov", one, other)) for one, other in pairs]
    for _, part in parts:
        yield from part.working()
    stage = "scaled-variance" if len(sizes) == 1 else "independent-variances" if is_independent else "linear-variance"
    names = signed_sum([(size, part.head) for size, part in parts])
    yield asked.result(stage, names, signed_sum([(size, part.answer) for size, part in parts]))


def _by_the_second_moment(asked: Asked) -> Steps:
    centre, square = asked.about("mean", asked.subject), asked.about("mean", asked.subject**2)
    yield from centre.working()
    yield from square.working()
    names, numbers = (
        written("s - m^2", s=square.head, m=centre.head),
        written("s - m^2", s=square.answer, m=centre.answer),
    )
    yield asked.result("variance-by-squares", names, numbers)


def variance(asked: Asked) -> Steps:
    is_one_name = asked.subject.is_Symbol
    is_new = is_one_name and asked.is_about_the_future and not has_cases(asked)
    moments = [_given_its_causes(asked, kind) for kind in ("mean", "var")] if is_new else [None]
    if step := _from_a_named_law(asked):
        yield step
    elif None not in moments:
        yield from _total_variance(asked, *moments)
    elif not is_one_name and (slopes := linear_terms(asked.inference, asked.subject)):
        yield from _linear_variance(asked, slopes)
    else:
        yield from _by_the_second_moment(asked)


def standard_deviation(asked: Asked) -> Steps:
    spread = asked.with_kind("var")
    yield from spread.working()
    root = op("sqrt", spread.answer)
    is_a_surd = asked.value.is_number and not asked.value.is_Rational  # whose other forms are no simpler
    yield WorkedStep("sd", asked.head, "=", root) if is_a_surd else asked.result("sd", root)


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
    parts = [asked.about("mean", formula) for formula in (first * second, first, second)]
    for part in parts:
        yield from part.working()
    names, numbers = ([part.head for part in parts], [part.answer for part in parts])
    yield asked.result("cov", *(written("p - a*b", p=p, a=a, b=b) for p, a, b in (names, numbers)))
