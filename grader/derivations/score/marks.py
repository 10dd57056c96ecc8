"""From what was verified to a mark: the milestones reached, less what the errors cost."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from grader.derivations.findings import Finding, Record, Truth
from grader.derivations.goal import Form, Goal, Shape, UpTo
from grader.derivations.resolve.resolver import Resolver
from grader.derivations.score.costs import Cost, costs_of, to_the_percent
from grader.derivations.score.forms import Evidence
from grader.derivations.score.routes import Progress, forms_of
from grader.expr.tree import Node
from grader.reading.statements import Page


@dataclass(frozen=True)
class Score:
    share: Fraction | None  # None if a person must decide
    reason: str | None
    missing: tuple[str, ...] = ()
    needs_a_person: Sequence[Finding] = ()
    wrong_kernels: tuple[Node, ...] = ()
    costs: Sequence[Cost] = ()


def _concerns(finding: Finding, forms: list[Form], evidence: Evidence) -> bool:
    loose = {UpTo.KERNEL: UpTo.EXPONENT, UpTo.FACTOR: UpTo.EXPONENT}
    wanted = {
        Form(form.value, loose.get(form.up_to, form.up_to), Shape.WRITTEN, view=form.view)
        for form in forms
        if form.shape is not Shape.FAMILY
    }
    # Every constant is a multiple of a flat prior.
    wanted = {form for form in wanted if form.up_to is UpTo.EQUALITY or not evidence.is_flat(form)}
    return any(evidence.agrees(own, form) for own in finding.about for form in wanted)


def _doubts(progress: Progress, findings: list[Finding]) -> list[Finding]:
    """What was not checked stands in the way if it is about the target, seems false, or may be a missing step."""
    unknown = [finding for finding in findings if finding.result is Truth.UNKNOWN]
    goal, own = progress.goal, forms_of(progress.target)
    posterior = [Form(goal.setting.landmarks["posterior"], UpTo.KERNEL, Shape.WRITTEN)]
    own, every = own + posterior * goal.is_of_a_posterior, own + posterior + forms_of(*goal.milestones)
    doubts = [one for one in unknown if _concerns(one, every if one.is_suspect else own, progress.evidence)]
    return doubts or (unknown if len(progress.earned) < len(progress.goal.milestones) else [])


def _may_be_misread(progress: Progress, errors: list[Finding]) -> bool:
    """Not if the result is wrong too, or an error on the route itself looks like a slip."""
    if any(error.is_explained for error in errors):
        return False
    if progress.goal.is_of_a_posterior:
        return True
    every = forms_of(*progress.goal.milestones)
    on_the_route = (error for error in errors if _concerns(error, every, progress.evidence))
    return progress.has_route(progress.target, Truth.HOLDS) and not any(
        error.is_nearly_right() for error in on_the_route
    )


def _score(progress: Progress, findings: list[Finding]) -> Score:
    goal = progress.goal
    if doubts := _doubts(progress, findings):
        return Score(
            None, "unknown-route" if doubts[0].reason == "unchecked" else doubts[0].reason, needs_a_person=doubts
        )
    if not findings and not progress.earned:
        return Score(None, "no-mathematics")
    every = forms_of(*goal.milestones)
    refuted = (finding for finding in findings if finding.result is Truth.REFUTED)
    errors = [
        finding for finding in refuted if not finding.in_a_constant or _concerns(finding, every, progress.evidence)
    ]
    missing = tuple(milestone.name for milestone in goal.milestones if milestone.name not in progress.earned)
    if errors and not missing and _may_be_misread(progress, errors):
        return Score(None, "stray-error")  # beside a whole and sound route, a misreading is as likely as a slip
    if not errors and progress.is_circular():
        return Score(None, "circular")
    has_unread_work = progress.page.has_a_loose_end or progress.page.has_a_table or progress.page.has_a_picture
    if missing and (has_unread_work or (not errors and progress.may_be_complete())):
        return Score(None, "unknown-route")
    slips = [
        finding
        for finding in findings
        if finding.reason and finding.result is not Truth.UNKNOWN and finding not in errors
    ]
    costs = costs_of(progress, errors, slips)
    share = to_the_percent(costs[-1].share_left) if costs else Fraction(1)
    faults = {"wrong-step": errors, "no-derivation": not share, "incomplete": missing}
    reason = next((name for name, found in faults.items() if found), slips[0].reason if slips else None)
    return Score(share, reason, missing, costs=costs)


def score(goal: Goal, resolvers: Mapping[str, Resolver], record: Record, page: Page) -> Score:
    progress = Progress(goal, Evidence(resolvers, record, page), record)
    return replace(_score(progress, record.findings), wrong_kernels=progress.wrong_kernels() + progress.wrong_results())
