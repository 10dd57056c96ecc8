"""A derivation's verdict: its mark, and what was made of each line."""

from collections.abc import Iterator
from fractions import Fraction

from grader.derivations.assess import Assessment, assess
from grader.derivations.findings import Finding, Truth
from grader.derivations.goal import Goal
from grader.derivations.score.costs import to_the_percent
from grader.expr.limits import Unreadable
from grader.marking.verdict import BLANK, SEVERITY, UNCHECKED, Deduction, Line, LineStatus, Verdict, review, status_of
from grader.reading.answer import is_blank

_STATUSES: dict[Truth, LineStatus] = {
    Truth.HOLDS: "valid",
    Truth.FOLLOWS: "follows",
    Truth.UNKNOWN: "unread",
    Truth.REFUTED: "wrong",
}


def _reason(finding: Finding, assessment: Assessment) -> str | None:
    if finding.result is not Truth.UNKNOWN:
        return finding.reason
    if finding not in assessment.score.needs_a_person:
        return UNCHECKED
    return "unknown-route" if finding.reason == UNCHECKED else finding.reason


def _lines(assessment: Assessment) -> tuple[Line, ...]:
    """A line takes the worst of what was found in it. A formula's reason stands on its first line."""
    lines = [Line(number, text, "prose") for number, text in enumerate(assessment.page.lines, 1)]
    for finding in assessment.findings:
        status = _STATUSES[finding.result]
        for place, number in enumerate(assessment.page.lines_of(finding.segment)):
            line, reason = lines[number - 1], None if place else _reason(finding, assessment)
            is_worse = SEVERITY.index(status) > SEVERITY.index(line.status)
            says_more = status == line.status and reason and line.reason in (None, UNCHECKED)
            if is_worse or says_more:
                lines[number - 1] = Line(number, line.text, status, reason, finding.details)
    return tuple(lines)


def _first_line(finding: Finding, assessment: Assessment) -> Line:
    number = min(assessment.page.lines_of(finding.segment), default=1)
    return Line(number, assessment.page.lines[number - 1], _STATUSES[finding.result], finding.reason, finding.details)


def _deductions(assessment: Assessment) -> Iterator[Deduction]:
    """What is left is rounded, and not each cost, so that they add up."""
    before = Fraction(1)
    for cost in assessment.score.costs:
        left, lines = to_the_percent(cost.share_left), (_first_line(own, assessment) for own in cost.findings)
        yield Deduction(cost.reason, before - left, milestones=cost.milestones, lines=tuple(lines))
        before = left


def mark_proof(answer: str, goal: Goal) -> Verdict:
    if is_blank(answer):
        return BLANK
    try:
        assessment = assess(answer, goal)
    except Unreadable as error:
        return review(error.reason)
    score = assessment.score
    return Verdict(
        "review" if score.share is None else status_of(score.share),
        score.share,
        score.reason,
        lines=_lines(assessment),
        missing=score.missing,
        wrong_kernels=score.wrong_kernels,
        itemised=() if score.reason == "no-derivation" else tuple(_deductions(assessment)),
    )
