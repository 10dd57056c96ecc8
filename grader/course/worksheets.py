"""What Moodle's grading worksheets say of each account: whose it is, and when its work was submitted."""

import math
from collections import defaultdict
from dataclasses import dataclass

from grader.course.events import Intake, Participant
from grader.course.log import Log


@dataclass(frozen=True)
class Listing:
    run: int
    worksheet: Intake
    participant: Participant


class Worksheets:
    def __init__(self, log: Log) -> None:
        self._listings: dict[str, list[Listing]] = defaultdict(list)  # by account
        self._uploads: dict[str, set[int]] = defaultdict(set)  # the runs in which each account's work came
        for run, intake in log.intakes:
            for account, participant in intake.participants.items():
                self._listings[account].append(Listing(run, intake, participant))
            for work in intake.works:
                self._uploads[work.account].add(run)

    def claims(self, account: str) -> list[str]:
        listings = self._listings[account]
        return listings[-1].participant.claims if listings else []

    def _about(self, run: int, account: str) -> list[Listing]:
        """A worksheet describes an account's latest upload only, so it must have come next to this one."""
        if not self._listings[account]:
            return []
        before = max((other for other in self._uploads[account] if other < run), default=-1)
        after = min((other for other in self._uploads[account] if other > run), default=math.inf)
        near = [one for one in self._listings[account] if before < one.run < after and one.participant.time]
        return sorted(near, key=lambda one: (one.run < run, abs(one.run - run)))

    def dating(self, run: int, account: str) -> Listing | None:
        """The row that gives the time of the account's upload in this run."""
        return next((one for one in self._about(run, account) if not one.participant.is_draft), None)

    def is_draft(self, run: int, account: str) -> bool:
        if self._about(run, account):
            return self.dating(run, account) is None
        return self.is_still_a_draft(account)

    def is_still_a_draft(self, account: str) -> bool:
        return any(listing.participant.is_draft for listing in self._listings[account][-1:])

    @property
    def latest(self) -> list[Participant]:
        return [listings[-1].participant for listings in self._listings.values() if listings]
