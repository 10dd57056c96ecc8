"""The same answers come again and again, in a folder or a table that has grown. This finds what is new in them."""

from dataclasses import dataclass, field
from datetime import datetime

from grader.course.dating import When
from grader.course.events import Answer, Intake, Work


@dataclass
class HandIn:
    """One student's work in one file."""

    run: int
    taken_in: datetime
    intake: Intake
    work: Work
    when: When
    is_alone: bool  # the file holds nobody else's work

    @property
    def name(self) -> str:
        """The same for each version of its file, in whatever folder."""
        return self.work.file.rpartition("/")[2] or self.intake.name

    @property
    def is_singled_out(self) -> bool:
        return self.intake.was_named and self.is_alone

    @property
    def is_a_plain_row(self) -> bool:
        return not (self.work.file or self.work.time)


@dataclass
class NewWork:
    hand_in: HandIn
    answers: dict[str, Answer]  # those that are new in it


@dataclass
class History:
    """One student's hand-ins, given to `add` oldest first."""

    fresh_runs: set[int]  # those that brought answers, from anyone, that had not been seen
    new: list[NewWork] = field(default_factory=list)
    seen: list[HandIn] = field(default_factory=list)
    outdated: list[HandIn] = field(default_factory=list)  # repeats of answers that later ones have replaced

    def add(self, hand_in: HandIn) -> None:
        same = [one for one in self.new if one.hand_in.work.content == hand_in.work.content]
        if not same:
            self.new.append(NewWork(hand_in, self._changed_cells(hand_in)))
        elif self._is_handed_in_again(hand_in, same):
            self.new.append(NewWork(hand_in, self._changed_cells(hand_in) or hand_in.work.answers))
        else:
            self._date(same[-1].hand_in, hand_in)
            self.outdated += [hand_in] if self._since(same[-1]) else []
        self.seen.append(hand_in)

    def _since(self, earlier: NewWork) -> list[HandIn]:
        """The later work that gives another answer to any of its items."""
        work, place = earlier.hand_in.work, next(n for n, one in enumerate(self.new) if one is earlier)

        def differs(later: NewWork) -> bool:
            if work.attachment or later.hand_in.work.attachment:
                return later.hand_in.run != earlier.hand_in.run
            return any(work.answers.get(label, one).text != one.text for label, one in later.answers.items())

        return [later.hand_in for later in self.new[place + 1 :] if differs(later)]

    def _versions(self, hand_in: HandIn) -> list[HandIn]:
        """What earlier runs had under its file's name, for any of the same items."""
        items = hand_in.work.answers.keys()
        return [
            one
            for one in self.seen
            if one.name == hand_in.name and one.run < hand_in.run and (one.work.file or items & one.work.answers.keys())
        ]

    def _is_handed_in_again(self, hand_in: HandIn, same: list[NewWork]) -> bool:
        when, last, since = hand_in.when, same[-1].hand_in, self._since(same[-1])
        if when.is_recorded:
            is_a_new_time = all(when.moment != one.hand_in.when.moment for one in same)
            return is_a_new_time and bool(last.when.moment or since)
        if not since and same[-1].answers == last.work.answers:
            return False
        versions = self._versions(hand_in)
        in_place = [one for one in versions if one.intake.origin == hand_in.intake.origin]
        if in_place and in_place[-1].work.content != hand_in.work.content:
            return True  # the file was changed back
        if not when.moment or any(when.moment <= (one.when.moment or one.taken_in) for one in since):
            return False
        if hand_in.is_singled_out and (hand_in.work.file or last.when.moment):
            return True
        if versions:
            return versions[-1].work.content != hand_in.work.content
        # A table is often saved again under another name.
        return not (hand_in.is_a_plain_row and any(one.hand_in.is_a_plain_row for one in same))

    def _date(self, first: HandIn, again: HandIn) -> None:
        """Work keeps the first time that it was given. One given on the command line is meant for what is new there."""
        if first.when.moment or again.when.is_blank:
            return
        is_meant = again.is_singled_out or again.run not in self.fresh_runs or not first.when.is_blank
        if again.when.is_recorded or (again.when.moment and is_meant):
            first.when = again.when
        elif first.when.is_blank:
            first.when = When(unreadable=again.when.unreadable, flagged_late=again.when.flagged_late)

    def _changed_cells(self, hand_in: HandIn) -> dict[str, Answer]:
        """Correcting one cell of a row does not hand in the others again."""
        if not hand_in.is_a_plain_row:
            return hand_in.work.answers
        rows = [one for one in self.seen if one.is_a_plain_row]
        versions = [one for one in rows if one.name == hand_in.name]
        before = {label: answer for one in versions or rows for label, answer in one.work.answers.items()}
        return {label: answer for label, answer in hand_in.work.answers.items() if before.get(label) != answer}
