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


def _paired(uploads: list[int], listings: list[Listing]) -> dict[int, Listing]:
    """A row describes its account's latest upload only, so it dates one: that which came with it, or next to it."""
    submitted = [one for one in listings if one.participant.time and not one.participant.is_draft]
    pairs: dict[int, Listing] = {}
    used = -1
    for run, following in zip(uploads, [*uploads[1:], math.inf], strict=False):
        earlier = [one for one in submitted if used < one.run <= run]
        later = [one for one in submitted if run < one.run < following]
        is_a_draft_now = any(one.run == run and one.participant.is_draft for one in listings)
        if near := ([] if is_a_draft_now else earlier[-1:]) or later:
            pairs[run] = near[0]
        used = max(run, near[0].run if near else run)
    return pairs


class Worksheets:
    def __init__(self, log: Log) -> None:
        self._listings: dict[str, list[Listing]] = defaultdict(list)  # by account
        uploads: dict[str, set[int]] = defaultdict(set)  # the runs in which each account's work came
        for run, intake in log.intakes:
            for account, participant in intake.participants.items():
                self._listings[account].append(Listing(run, intake, participant))
            for work in intake.works:
                uploads[work.account].add(run)
        self._pairs = {account: _paired(sorted(uploads[account]), own) for account, own in self._listings.items()}

    def claims(self, account: str) -> list[str]:
        listings = self._listings[account]
        return listings[-1].participant.claims if listings else []

    def dating(self, run: int, account: str) -> Listing | None:
        """The row that gives the time of the account's upload in this run."""
        return self._pairs.get(account, {}).get(run)

    def is_draft(self, run: int, account: str) -> bool:
        listed_as_one = any(one.participant.is_draft and one.run == run for one in self._listings[account])
        return self.dating(run, account) is None and (listed_as_one or self.is_still_a_draft(account))

    def is_still_a_draft(self, account: str) -> bool:
        return any(listing.participant.is_draft for listing in self._listings[account][-1:])

    @property
    def latest(self) -> list[Participant]:
        return [listings[-1].participant for listings in self._listings.values() if listings]

    @property
    def with_newer_work(self) -> list[Participant]:
        """Those whose submission changed after the last of their files that was taken in."""
        found = []
        for account, pairs in self._pairs.items():
            dated, last = pairs[max(pairs)] if pairs else None, self._listings[account][-1]
            if dated and last.run > max(pairs) and last.participant.time not in ("", dated.participant.time):
                found.append(last.participant)
        return found
