"""Whose each piece of work is. The LMS's record outranks what a file says."""

import math
from collections import Counter, defaultdict

from grader.course.issued import Issued
from grader.course.log import Intake, Log, Participant, Work
from grader.course.students import Student

_GIVE_RECORDS = "Give `grader grade` Moodle's grading worksheet too, or use Canvas's gradebook as the roster."


class Owners:
    def __init__(self, issued: Issued, log: Log, notices: list[str]) -> None:
        self._directory, self._notices = issued.directory, notices
        self._assigned = log.assigned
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

    def student(self, intake: Intake, place: int) -> Student | None:
        work, code = intake.works[place], intake.code(place)
        if code in self._assigned:
            return self._directory.find(self._assigned[code])
        where = f"{intake.name}, {work.place}" if work.place else intake.name
        owner, doubt = self._owner(work)
        others = {named.id for claim in work.claims if (named := self._directory.find(claim)) and named is not owner}
        if owner and others and not work.account and (work.own_file or work.disputed):
            doubt = f"this names both {owner.id} and {min(others)}."
            owner = None
        if owner is None:
            remedy = f"The work is kept, but not marked. To say whose it is: grader assign DIR {code} STUDENT"
            self._notices.append(f"{where}: {doubt} {remedy}")
        elif others:
            self._notices.append(
                f"{where}: this names {min(others)}, but came from {owner.id}. It counts for {owner.id}."
            )
        return owner

    def _owner(self, work: Work) -> tuple[Student | None, str]:
        """The student, and what to say if there is none."""
        listings = self._listings[work.account]
        if work.account and not listings and not self._directory.find(work.account):
            return self._undisputed(work), f"nothing says whose this is. {_GIVE_RECORDS}"
        trusted = listings[-1][1].claims if listings else [work.account] if work.account else work.claims
        who = " or ".join(f"'{claim}'" for claim in trusted[:2])
        return self._directory.find(*trusted), f"{who} is not on the roster." if who else "no student id is given."

    def _undisputed(self, work: Work) -> Student | None:
        """For an account that nothing ties to the roster, its files' word is taken if nobody disputes it."""
        claimed = list(self._claimed[work.account])
        if len(claimed) != 1 or self._claimants[claimed[0]] != 1:
            return None
        self._notices.append(f"Some students were matched by what their files say, unchecked. {_GIVE_RECORDS}")
        return self._directory[claimed[0]]
