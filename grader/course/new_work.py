"""The same answers come again and again, in a folder or a table that has grown. This finds what is new in them."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from grader.course.dating import When
from grader.course.events import Answer, Intake, Work


@dataclass(eq=False)
class HandIn:
    """One student's work in one file."""

    run: int  # the place in the log of the event that took it in
    taken_in: datetime
    intake: Intake
    work: Work
    when: When
    is_alone: bool  # the file holds nobody else's work
    new_answers: dict[str, Answer] = field(default_factory=dict)
    not_before: When = field(default_factory=When)  # for work with no time: that of its file's earlier version

    @property
    def series(self) -> str:
        """The same for each version of its file, in whatever folder."""
        return self.work.account or self.work.file.rpartition("/")[2] or self.intake.version_of or self.intake.name

    @property
    def is_singled_out(self) -> bool:
        return self.intake.was_named and self.is_alone

    @property
    def is_a_plain_row(self) -> bool:
        return not (self.work.file or self.work.time)


class History:
    """One student's hand-ins, given to `add` oldest first."""

    def __init__(self) -> None:
        self.seen: list[HandIn] = []
        self.new: list[HandIn] = []
        self.outdated: list[HandIn] = []  # repeats of answers that later ones have replaced
        self._by_content: dict[tuple[object, ...], list[HandIn]] = defaultdict(list)  # of the new ones
        self._versions: dict[str, list[HandIn]] = defaultdict(list)  # by series

    def add(self, hand_in: HandIn) -> None:
        same = self._by_content[hand_in.work.content]
        if hand_in.is_a_plain_row:
            unseen = self._changed_cells(hand_in)
            is_new = bool(unseen)
        else:
            unseen, is_new = hand_in.work.answers, not same
        if is_new:
            self._keep(hand_in, unseen)
        elif same and self._is_handed_in_again(hand_in, same):
            self._keep(hand_in, hand_in.work.answers)
        elif same:
            self._date(same[-1], hand_in)
            self.outdated += [hand_in] if self._since(same[-1]) else []
        self.seen.append(hand_in)
        self._versions[hand_in.series].append(hand_in)

    def _keep(self, hand_in: HandIn, answers: dict[str, Answer]) -> None:
        earlier = (one for one in reversed(self.new) if one.series == hand_in.series and one.run < hand_in.run)
        if hand_in.when.is_blank and (last := next(earlier, None)):
            hand_in.not_before = last.not_before if last.when.is_blank else last.when
        hand_in.new_answers = answers
        self.new.append(hand_in)
        self._by_content[hand_in.work.content].append(hand_in)

    def _earlier_versions(self, hand_in: HandIn, *, in_place: bool) -> list[HandIn]:
        """Of its file; `in_place` keeps to those that were read from the same path."""
        versions = [one for one in self._versions[hand_in.series] if one.run < hand_in.run]
        return [one for one in versions if one.intake.origin == hand_in.intake.origin] if in_place else versions

    def _changed_cells(self, hand_in: HandIn) -> dict[str, Answer]:
        """Correcting one cell of a table does not hand in the others again."""
        versions = self._earlier_versions(hand_in, in_place=True) or self._earlier_versions(hand_in, in_place=False)
        before = {label: answer for one in versions for label, answer in one.work.answers.items()}
        return {label: answer for label, answer in hand_in.work.answers.items() if before.get(label) != answer}

    def _since(self, earlier: HandIn) -> list[HandIn]:
        """The other work that has replaced any of its answers."""
        given = {label: answer.text for label, answer in earlier.work.answers.items()}

        def differs(later: HandIn) -> bool:
            if earlier.work.attachment or later.work.attachment:
                return later.run != earlier.run
            return any(given.get(label, answer.text) != answer.text for label, answer in later.new_answers.items())

        place = self.new.index(earlier)
        has_old_cells = earlier.new_answers != earlier.work.answers  # which may have been replaced before it came
        rivals = [one for one in self.new[:place] if has_old_cells and one.series != earlier.series]
        return [one for one in (*rivals, *self.new[place + 1 :]) if differs(one)]

    def _was_changed_back(self, hand_in: HandIn, *, in_place: bool) -> bool:
        versions = self._earlier_versions(hand_in, in_place=in_place)
        last_run = [one.work.content for one in versions if one.run == versions[-1].run]
        return bool(versions) and hand_in.work.content not in last_run

    def _is_handed_in_again(self, hand_in: HandIn, same: list[HandIn]) -> bool:
        """Answers that were seen before are new only if something shows that they came after the others."""
        when, since = hand_in.when, self._since(same[-1])
        if when.is_recorded:
            is_a_new_time = all(when.moment != one.when.moment for one in same)
            return is_a_new_time and bool(same[-1].when.moment or since)
        is_later = bool(since) and all(when.moment and when.moment > (one.when.moment or one.taken_in) for one in since)
        if hand_in.is_a_plain_row:  # a table with no time is only being given one
            return is_later and hand_in.is_singled_out and bool(same[-1].when.moment)
        if is_later:
            is_under_a_new_name = not self._earlier_versions(hand_in, in_place=False)
            return hand_in.is_singled_out or is_under_a_new_name or self._was_changed_back(hand_in, in_place=False)
        return bool(since) and self._was_changed_back(hand_in, in_place=True)

    def _date(self, first: HandIn, again: HandIn) -> None:
        """Work keeps the first time that it was given."""
        if first.when.moment or again.when.is_blank:
            return
        is_meant_for_it = again.is_singled_out or again.intake.dates_old_work or not first.when.is_blank
        if again.when.is_recorded or (again.when.moment and is_meant_for_it):
            first.when = again.when
        elif first.when.is_blank:
            first.when = When(unreadable=again.when.unreadable, flagged_late=again.when.flagged_late)
