"""The goal for a target that an author states."""

from __future__ import annotations

from grader import problem_sections
from grader.derivations.goal import Form, Goal, Milestone, Shape, UpTo
from grader.derivations.goals.identities import identity_goal
from grader.derivations.goals.identity_settings import setting_under, symbol_setting
from grader.derivations.goals.stated_settings import partition_setting, vector_setting
from grader.derivations.goals.stated_target import StatedTarget
from grader.derivations.recognition import is_on_log_scale
from grader.derivations.resolve.resolver import Resolver
from grader.errors import GraderError, at
from grader.expr.limits import NoValue
from grader.expr.tree import Node, uses
from grader.language import tr


def _form(written: Node, resolver: Resolver, *, is_exact: bool) -> Form:
    try:
        term = resolver.terms(written)[0]
        term.values.row(0)
    except NoValue:
        raise GraderError(
            tr(
                "its line uses something that the givens do not define. Define it under {givens}.",
                givens=problem_sections.givens(),
            )
        ) from None
    is_log = uses(written, "log") or is_on_log_scale(term.values) or not (term.has_names or uses(written, "exp"))
    return Form(term.tree, UpTo.EQUALITY if is_exact else UpTo.SHIFT if is_log else UpTo.FACTOR, Shape.ALIKE, written)


def stated_goal(target: StatedTarget) -> Goal:
    if not (target.partition or target.parameter):
        return identity_goal(target, setting_under(target.model, target) if target.model else symbol_setting(target))
    setting = partition_setting(target) if target.partition else vector_setting(target)
    resolver, milestones = Resolver(setting), list[Milestone]()
    for stated, line in zip(target.milestones, target.relations(), strict=True):
        with at(tr("milestone '{name}'", name=stated.name)):
            forms = [
                _form(tree, resolver, is_exact=bool(target.partition))
                for tree in (line.args[1], *map(target.read, stated.also))
            ]
        needs = (milestones[0].name,) if milestones else ()
        milestones.append(Milestone(stated.name, stated.weight, tuple((form,) for form in forms), needs))
    return Goal(setting, tuple(milestones), one_way=True)
