"""What each fault of a derivation costs. The mark is what they leave."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from grader.derivations.findings import Finding
from grader.derivations.goal import Milestone
from grader.derivations.score.routes import Progress

SLIP_COST = Fraction(1, 10)
ERROR_COST = Fraction(1, 5)
MOST_AFTER_WRONG_SET_UP = Fraction(1, 2)
LEAST_AFTER_ONE_ERROR = Fraction(3, 10)


@dataclass(frozen=True)
class Cost:
    reason: str
    share_left: Fraction  # of the full mark, after this fault and those before it
    milestones: tuple[str, ...] = ()
    findings: Sequence[Finding] = ()


def to_the_percent(share: Fraction) -> Fraction:
    return Fraction(round(share * 100), 100)


def _why_unearned(progress: Progress, milestone: Milestone, errors: list[Finding]) -> str:
    if milestone.name in progress.seen:
        return "stage-unsupported"
    return "stage-wrong" if errors else "stage-missing"


def _of_milestones(progress: Progress, errors: list[Finding]) -> Iterator[Cost]:
    milestones = progress.goal.milestones
    total, left = sum(own.weight for own in milestones), Fraction(1)
    for milestone in milestones:
        if milestone.name not in progress.earned:
            left -= milestone.weight / total
            yield Cost(_why_unearned(progress, milestone, errors), left, (milestone.name,))


def _is_otherwise_complete(progress: Progress) -> bool:
    return progress.target.name in progress.seen and len(progress.seen) + 1 >= len(progress.goal.milestones)


def costs_of(progress: Progress, errors: list[Finding], slips: list[Finding]) -> list[Cost]:
    """In the order in which they are taken off. A limit that the mark is already under costs nothing more."""
    costs = list(_of_milestones(progress, errors))
    left = costs[-1].share_left if costs else Fraction(1)
    if left < LEAST_AFTER_ONE_ERROR and len(errors) == 1 and _is_otherwise_complete(progress):
        left = LEAST_AFTER_ONE_ERROR
        costs = [Cost("stages-after-one-error", left, tuple(cost.milestones[0] for cost in costs))]
    if progress.wrong_set_up and left > MOST_AFTER_WRONG_SET_UP:
        left = MOST_AFTER_WRONG_SET_UP
        costs.append(Cost("wrong-set-up", left))
    if (most := max(1 - ERROR_COST * len(errors), ERROR_COST)) < left:
        left = most
        costs.append(Cost("wrong-lines", left, findings=errors))
    if slips and left:
        costs.append(Cost("slip", left * (1 - SLIP_COST), findings=slips))
    return costs
