"""Areas under a named density, and the places that cut off a given area: quantiles and intervals."""

from dataclasses import replace

import sympy

from grader.bayes.member import FamilyMember
from grader.bayes.ranges import Range
from grader.bayes.symbolic import Expr, filled, to_sympy, to_tree
from grader.bayes.transformed import inverses
from grader.bayes.working.areas import density_written_out, integral
from grader.bayes.working.heads import subjects_of
from grader.bayes.working.laws import law_steps
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.rules import Rule, density_at, distance, fresh, law_tree
from grader.bayes.writing import WorkedStep, chain, plain, written
from grader.expr.tree import ONE, Density, Node, Sym, minus, op

_STANDARDISED = ("Normal", "StudentT")
_LEAST_DIFFERENCE = 0.001  # a smaller one is lost when the two areas are rounded


def _centre_and_spread(law: FamilyMember) -> tuple[Expr, Expr, Node]:
    """And the spread as it is written, before it is worked out."""
    if law.family.name == "Normal":
        return law.args[0], sympy.sqrt(law.args[1]), op("sqrt", plain(law.args[1]))
    return law.args[1], law.args[2], plain(law.args[2])


def _standard(law: FamilyMember) -> FamilyMember:
    args = (0, 1) if law.family.name == "Normal" else (law.args[0], 0, 1)
    return FamilyMember(law.family, tuple(map(sympy.S, args)), law.unknowns)


def in_decimals(value: Expr) -> Node:
    """As one would look it up in a table."""
    return plain(value if value.free_symbols or (value.is_Rational and 10**4 % value.q == 0) else value.evalf(20))


def difference(low: Node | None, high: Node | None) -> Node:
    """Of a distribution function at two ends, either of which may be missing."""
    return minus(high or ONE, low) if low else high or ONE


def _standardising(asked: Asked, law: FamilyMember, ends: Range) -> WorkedStep:
    centre, spread, spread_written = _centre_and_spread(law)
    letter = fresh(asked.inference, "F")

    def function(at: Node) -> Node:
        return op("Phi", at) if law.family.name == "Normal" else Density(letter.name, (at,))

    filled_in = (
        None if end.is_infinite else function(op("/", distance(plain(end), centre), spread_written)) for end in ends
    )
    scores = [(end - centre) / spread for end in ends]
    worked = (None if end.is_infinite else function(in_decimals(z)) for end, z in zip(ends, scores, strict=True))
    stage, sign = ("standardise", Sym("Phi")) if law.family.name == "Normal" else ("standardise-t", letter)
    areas = None
    is_in_numbers = all(score.is_number for score in scores) and _has_numbers(law, centre)
    if ends[0].is_finite and is_in_numbers and asked.value > _LEAST_DIFFERENCE:
        areas = difference(*(None if z.is_infinite else plain(_standard(law).below(z.evalf(20))) for z in scores))
    return asked.result(stage, difference(*filled_in), difference(*worked), areas, law=law_tree(law), function=sign)


def between(asked: Asked, law: FamilyMember, subject: Node, ends: Range) -> Steps:
    """The probability that a continuous law gives to a range."""
    if law.family.name in _STANDARDISED:
        yield _standardising(asked, law, ends)
        return
    low, high = sympy.Max(ends[0], law.support[0]), sympy.Min(ends[1], law.support[1])
    at = subject if asked.inference.expr(subject).is_Symbol else fresh(asked.inference, "x")
    own = replace(law, unknowns=(asked.inference.expr(at),))
    is_by_hand = not asked.value.has(sympy.Float) and asked.stated_law is None
    steps, density = density_written_out(asked, own, Density("p", (at,), asked.known)) if is_by_hand else ([], None)
    yield from asked.lesson.once(("density", own), steps)
    area = integral(density or density_at(law_tree(law), [at]), own.unknown, (low, high))
    stage = "area-by-software" if asked.value.has(sympy.Float) else "area-exactly"
    yield asked.result(stage, area if (low < high) is not sympy.false else None, law=law_tree(law))


def _share(asked: Asked) -> Expr:
    argument = asked.query.argument
    return sympy.S.Half if argument is None else asked.inference.expr(argument)


def _closed_form(law: FamilyMember) -> str | None:
    cases = law.family.quantile.items()
    return next((text for when, text in cases if not when or filled(law.family, when, law.args) is sympy.true), None)


def _by_inverting(asked: Asked, law: FamilyMember, text: str) -> Steps:
    letter, share, at = fresh(asked.inference, "q"), plain(_share(asked)), to_tree(law.unknown)
    end = asked.inference.expr(letter)
    rule = Rule.of(asked.inference, law.family)
    inverted = map(to_tree, inverses(to_sympy(rule.formula(text)), sympy.Symbol("x"), end))
    below = minus(ONE, rule.formula(law.family.above, letter)) if law.family.above else next(inverted, None)
    area = None
    if ("distribution function", law) not in asked.lesson.shown:
        asked.lesson.shown["distribution function", law] = asked.lesson.part
        steps, density = density_written_out(asked, law, Density("p", (at,), asked.known))
        area = integral(density, law.unknown, (law.support[0], end))
        yield from steps
    equation = chain(area, None if below is None else rule.filled(below, law.args), share)
    chance = Density("P", (op("<=", at, letter),), asked.known)
    yield WorkedStep("quantile-equation", chance, "=", equation, {"share": share, "letter": letter})
    yield asked.result("solve-for-quantile", rule.filled(rule.formula(text, share), law.args), letter=letter)


def _from_a_table(asked: Asked, law: FamilyMember, share: Expr) -> tuple[WorkedStep, Node]:
    letter = fresh(asked.inference, "z" if law.family.name == "Normal" else "t")
    value = plain(_standard(law).quantile(share))
    terms = {"share": plain(share), "df": plain(law.args[0])}
    return WorkedStep("normal-point" if law.family.name == "Normal" else "t-point", letter, "=", value, terms), value


def _has_numbers(law: FamilyMember, share: Expr) -> bool:
    return law.family.name in _STANDARDISED and not share.free_symbols and not _standard(law).args[0].free_symbols


def quantile(asked: Asked) -> Steps:
    """A median too."""
    yield from law_steps(asked)
    law, share = asked.law.named, _share(asked)
    if law and law.family.name in _STANDARDISED and share == sympy.S.Half:
        yield asked.result("symmetric", law=law_tree(law))
    elif law and _has_numbers(law, share):
        centre, _, spread = _centre_and_spread(law)
        step, point = _from_a_table(asked, law, share)
        yield step
        yield asked.result("unstandardise", written("m + z*s", m=plain(centre), z=point, s=spread), law=law_tree(law))
    elif law and asked.subject.is_Symbol and (text := _closed_form(law)):
        yield from _by_inverting(asked, law, text)
    else:
        yield asked.result("quantile-of-a-count" if asked.law.discrete else "quantile-by-software", share=plain(share))


def interval(asked: Asked) -> Steps:
    """With equal tails, or of highest density."""
    yield from law_steps(asked)
    law, level, subject = asked.law.named, _share(asked), subjects_of(asked.inference, asked.query)[0]
    tails = {"level": plain(level), "tail": plain((1 - level) / 2), "upper": plain((1 + level) / 2)}
    if not law or not _has_numbers(law, level):
        stage = "hpd" if asked.query.kind == "hpd" else "interval-by-software"
        yield WorkedStep(stage, subject, "in", asked.answer, tails)
        return
    yield WorkedStep("symmetric-hpd" if asked.query.kind == "hpd" else "equal-tails", terms=tails)
    step, point = _from_a_table(asked, law, (1 + level) / 2)
    yield step
    centre, size, spread = _centre_and_spread(law)
    forms = (op("±", plain(centre), op("*", point, form)) for form in (spread, in_decimals(size)))
    stage = "normal-interval" if law.family.name == "Normal" else "t-interval"
    terms = {"law": law_tree(law), "point": step.left or point}
    yield WorkedStep(stage, subject, "in", chain(*forms, asked.answer), terms)
