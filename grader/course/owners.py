"""Whose each piece of work is. The LMS's record outranks what a file says."""

import math
from collections import Counter, defaultdict

from grader.course.issued import Issued
from grader.course.log import Intake, Log, Participant, Work
from grader.course.students import Student


class Owners:
    def __init__(self, issued: Issued, log: Log, notices: list[str]) -> None:
        self._directory, self._notices = issued.directory, notices
        self._listings: dict[str, list[tuple[int, Participant]]] = defaultdict(list)  # by account
        self._runs: dict[str, set[int]] = defaultdict(set)  # in which each account's work came
        self._claimed: dict[str, set[str]] = defaultdict(set)  # the students that its files name
        for run, intake in log.intakes:
            for account, participant in intake.participants.items():
                self._listings[account].append((run, participant))
            for work in (work for work in intake.works if work.account):
                self._runs[work.account].add(run)
                if student := self._directory.find(*work.claims):
                    self._claimed[work.account].add(student.id)
        self._claimants = Counter(student for named in self._claimed.values() for student in named)

    def time(self, run: int, work: Work) -> str:
        """A worksheet dates an account's latest upload only, so it must have come next to this one."""
        runs, listings = self._runs[work.account], self._listings[work.account]
        before = max((other for other in runs if other < run), default=-1)
        after = min((other for other in runs if other > run), default=math.inf)
        near = [
            (other < run, abs(other - run), participant.time)
            for other, participant in listings
            if before < other < after and participant.time
        ]
        return work.time or min(near, default=(False, 0, ""))[2]

    def student(self, intake: Intake, work: Work) -> Student | None:
        where = f"{intake.name}, {work.place}" if work.place else intake.name
        listings = self._listings[work.account]
        recorded = listings[-1][1].claims if listings else [work.account]
        if work.account and not listings and not self._directory.find(work.account):
            return self._unrecorded(work, where)
        trusted = recorded if work.account else work.claims
        owner = self._directory.find(*trusted)
        if owner is None:
            who = f"'{trusted[0]}' is not on the roster" if trusted else "no student id is given"
            remedy = "counts once that id or email is on the roster" if trusted else "not marked"
            self._notices.append(f"{where}: {who}. The work is kept, and {remedy}.")
            return None
        others = {named.id for claim in work.claims if (named := self._directory.find(claim))} - {owner.id}
        if others and work.own_file and not work.account:
            self._notices.append(
                f"{where}: this names both {owner.id} and {min(others)}, so it is not marked. "
                "Correct the file or its name, grade that, and withdraw this one."
            )
            return None
        if others:
            self._notices.append(
                f"{where}: this names {min(others)}, but came from {owner.id}. It counts for {owner.id}."
            )
        return owner

    def _unrecorded(self, work: Work, where: str) -> Student | None:
        """An account that nothing ties to the roster: its files' word is taken if nobody disputes it."""
        remedy = "Give `grader grade` Moodle's grading worksheet too, or use Canvas's gradebook as the roster."
        claimed = list(self._claimed[work.account])
        if len(claimed) == 1 and self._claimants[claimed[0]] == 1:
            self._notices.append(f"Some students were matched by what their files say, unchecked. {remedy}")
            return self._directory[claimed[0]]
        self._notices.append(f"{where}: cannot tell whose this is, so it is kept but not marked. {remedy}")
        return None
