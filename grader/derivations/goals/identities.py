"""The goal for an identity that an author states. Their lines are one route to it, and any other as long will do."""

from collections.abc import Iterator

from grader import problem_sections
from grader.derivations.goal import Form, Goal, Milestone, Setting, Shape, UpTo
from grader.derivations.goals.stated_target import StatedTarget
from grader.derivations.resolve.resolver import Resolver
from grader.derivations.score.forms import matches
from grader.derivations.terms import Term
from grader.derivations.verify.links import best_link
from grader.derivations.verify.witness import witness
from grader.errors import GraderError, at
from grader.expr.limits import NoValue
from grader.expr.tree import Node, Num, Op, Sym, op, symbols
from grader.language import tr


def _terms(resolver: Resolver, side: Node) -> list[Term]:
    try:
        terms = resolver.terms(side)
        terms[0].values.row(0)
    except NoValue:
        raise GraderError(tr("its line uses something that has no value here. Check it against the givens.")) from None
    return terms


def _checked(resolver: Resolver, line: Op) -> tuple[Term, Term]:
    """Its two sides, in the readings under which it holds."""
    lefts, rights = (_terms(resolver, side) for side in line.args)
    if line.name != "=" and not (lefts[0].varies or rights[0].varies):
        raise GraderError(
            tr(
                "say under {section} which symbol the constant of its {relation} is free of.",
                relation=line.name,
                section=problem_sections.variable(),
            )
        )
    found = best_link(lefts, "=" if line.name == "=" else "∝", rights)
    if found is None or found.slip:
        details = witness(resolver, lefts[0], line.name, rights[0])[1]
        if point := details.get("at"):
            raise GraderError(
                tr(
                    "its line does not hold at {point}. Correct it, or add what it needs under {assume}.",
                    point=point,
                    assume=problem_sections.assume(),
                )
            )
        raise GraderError(
            tr(
                "its line does not hold. Correct it, or add what it needs under {assume}.",
                assume=problem_sections.assume(),
            )
        )
    return found.left, found.right


def _up_to(line: Op) -> UpTo:
    return UpTo.SHIFT if "const" in symbols(line) else UpTo.EQUALITY if line.name == "=" else UpTo.FACTOR


def _forms(resolver: Resolver, line: Op, also: list[Node], up_to: UpTo) -> Iterator[Form]:
    """A step that comes to a plain number, as a sum of deviations does, is known by its left side."""
    left, right = _checked(resolver, line)
    for term in (left if isinstance(right.written, Num) else right, *(_terms(resolver, own)[0] for own in also)):
        yield Form(term.tree, up_to, Shape.OUTLINED, term.written)


def identity_goal(target: StatedTarget, setting: Setting) -> Goal:
    resolver, (*lines, last) = Resolver(setting), target.relations(setting.scope)
    *steps, final = target.milestones
    whole, up_to = op(last.name, target.first_side(setting.scope), last.args[1]), _up_to(last)
    forms: list[list[Form]] = []
    for stated, line in zip(target.milestones, (*lines, whole), strict=True):
        with at(tr("milestone '{name}'", name=stated.name)):
            also = [target.read(text, setting.scope) for text in stated.also]
            forms.append(list(_forms(resolver, line, also, up_to if line is whole else _up_to(line))))
    left, right = _checked(resolver, whole)
    weighed = [(stated, own) for stated, own in zip(steps, forms, strict=False) if stated.weight]
    if not weighed:
        raise GraderError(tr("give at least one step with a weight before the target, since stating it earns nothing."))
    in_the_chain = sum(matches(resolver.table.of(own[0].value), right.values, up_to) for _, own in weighed)
    own_route = Form(right.tree, up_to, Shape.STEPS, whole, steps=max(in_the_chain, 1))
    milestones = [
        Milestone(stated.name, stated.weight, (*((form,) for form in own), (own_route,))) for stated, own in weighed
    ]
    start = Form(left.tree, up_to, Shape.OUTLINED, left.written, (Sym("LHS"),))
    ends = (Form(right.tree, up_to, Shape.OUTLINED, right.written, (Sym("RHS"),)), *forms[-1][1:])
    needs = tuple(milestone.name for milestone in milestones)
    milestones.append(Milestone(final.name, final.weight, tuple((end, start) for end in ends), needs))
    return Goal(setting, tuple(milestones), is_of_a_posterior=False)
