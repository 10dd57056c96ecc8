"""Everything handed in and every decision, in order, and what it adds up to."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Generic, TypeVar

from grader.course.events import (
    WAITING,
    Appeal,
    Attribution,
    Change,
    CommentAdded,
    CommentChanged,
    Decision,
    Event,
    Intake,
    Look,
    MarksChanged,
    OfOneStudent,
    Release,
    Reply,
    Undoing,
    Voiding,
    Withdrawal,
)
from grader.course.rubric import Comment, points_with

Kind = TypeVar("Kind", bound=Change)


@dataclass(frozen=True)
class Made(Generic[Kind]):
    """A change, and where it is in the log."""

    event: Event
    place: int  # among the event's changes
    change: Kind


@dataclass(frozen=True)
class Decided(Made[Decision]):
    comments: tuple[Comment, ...] = ()  # as they stand today

    @cached_property
    def decision(self) -> Decision:
        """With the points that its comments give it today. `change` has those that it was given with."""
        given = self.change
        if not self.comments:
            return given
        return given.model_copy(update={"points": points_with(self.comments, given.adjustment, given.out_of)})


One = TypeVar("One", bound=Made[Any])


def new_event(count: int, after: list[str], by: str, changes: Iterable[Change]) -> Event:
    at = datetime.now(UTC).isoformat(timespec="seconds")
    return Event(name=f"{count:06}-{secrets.token_hex(6)}", after=after, at=at, by=by, changes=list(changes))


class Log:
    def __init__(self, events: Iterable[Event] = ()) -> None:
        """In order of time, but never before an event that its author had: a computer's clock may be wrong."""
        counted = sorted(events, key=lambda event: event.count)
        times: dict[str, str] = {}
        for event in counted:
            times[event.name] = max([event.at, *(times.get(name, "") for name in event.after)])
        self.events = sorted(counted, key=lambda event: (times[event.name], event.count, event.name))
        self._by_kind: dict[object, list[Made[Any]]] = {}

    def _made(self, kind: type[Kind]) -> list[Made[Kind]]:
        """Found once, since a log of a thousand marks is asked for the same kinds many times over."""
        if kind not in self._by_kind:
            self._by_kind[kind] = [
                Made(event, place, change)
                for event in self.events
                for place, change in enumerate(event.changes)
                if isinstance(change, kind)
            ]
        return self._by_kind[kind]

    def changes(self, kind: type[Kind]) -> Iterator[Kind]:
        return (made.change for made in self._made(kind))

    @property
    def latest(self) -> list[str]:
        """The events that none follows. There are several just after two copies have been put together."""
        followed = {name for event in self.events for name in event.after}
        return [event.name for event in self.events if event.name not in followed]

    def next_event(self, by: str, changes: Iterable[Change]) -> Event:
        return new_event(max((event.count for event in self.events), default=0) + 1, self.latest, by, changes)

    def after(self, event: Event) -> Log:
        return Log([*self.events, event])

    @cached_property
    def by_name(self) -> dict[str, Event]:
        return {event.name: event for event in self.events}

    def was_known(self, earlier: Event, later: Event) -> bool:
        """False if they were made in two copies of the folder, each without the other."""
        seen, waiting = {later.name}, [later]
        for event in waiting:
            for name in set(event.after) - seen:
                seen.add(name)
                if name not in self.by_name:  # it was lost, with the record of what came before it
                    return True
                if self.by_name[name].count > earlier.count:
                    waiting.append(self.by_name[name])
        return earlier.name in seen

    @cached_property
    def intakes(self) -> list[tuple[int, Intake]]:
        """Those not withdrawn, oldest first, each with the place in `events` of the run that took it in."""
        taken: list[tuple[int, Intake]] = []
        for run, event in enumerate(self.events):
            if withdrawn := {change.intake for change in event.changes if isinstance(change, Withdrawal)}:
                taken = [(other, intake) for other, intake in taken if intake.identity not in withdrawn]
            taken += [(run, change) for change in event.changes if isinstance(change, Intake)]
        return taken

    @cached_property
    def undone(self) -> set[tuple[str, int]]:
        """The event's name and the place of each change that was taken back."""
        return {(undoing.event, place) for undoing in self.changes(Undoing) for place in undoing.places}

    def standing(self, kind: type[Kind]) -> Iterator[Made[Kind]]:
        """Those that were not taken back, oldest first."""
        undone = self.undone
        return (made for made in self._made(kind) if (made.event.name, made.place) not in undone)

    def last_word(self, said: Sequence[One], gist: Callable[[One], object]) -> list[One]:
        """The latest, after any that differ from it and that nobody has seen and replaced. Several are a dispute."""
        rivals = [
            one
            for place, one in enumerate(said[:-1])
            if gist(one) != gist(said[-1])
            and not any(self.was_known(one.event, later.event) for later in said[place + 1 :])
        ]
        return [*rivals, *said[-1:]]

    def _comment(self, added: CommentAdded, changes: list[Made[CommentChanged]], *, is_dropped: bool) -> Comment:
        texts = [one.change.text for one in changes if one.change.text is not None]
        removals = [one.change.is_removed for one in changes if one.change.is_removed is not None]
        priced = self.last_word([one for one in changes if one.change.share is not None], lambda one: one.change.share)
        shares = [one.change.share for one in priced if one.change.share is not None]
        return Comment(
            added.name,
            added.item,
            text=[added.text, *texts][-1],
            share=[added.share, *shares][-1],
            is_removed=[is_dropped, *removals][-1],
            is_disputed=len(shares) > 1,
        )

    @cached_property
    def comments(self) -> dict[str, Comment]:
        """Every rubric comment that there has been, by name, oldest first.

        One whose adding was taken back counts as removed, unless someone has used it or changed it since.
        """
        changes: dict[str, list[Made[CommentChanged]]] = {}
        for made in self.standing(CommentChanged):
            changes.setdefault(made.change.name, []).append(made)
        used = {name for made in self.standing(Decision) for name in made.change.comments}
        kept = used.union(changes, (made.change.name for made in self.standing(CommentAdded)))
        return {
            added.name: self._comment(added, changes.get(added.name, []), is_dropped=added.name not in kept)
            for added in self.changes(CommentAdded)
        }

    def _decided(self, made: Made[Decision]) -> Decided:
        """If the log has lost one of its comments, a mark keeps the points that it was given with."""
        names = made.change.comments
        comments = tuple(self.comments[name] for name in names) if all(name in self.comments for name in names) else ()
        return Decided(made.event, made.place, made.change, comments)

    @cached_property
    def decisions(self) -> dict[tuple[str, str], list[Decided]]:
        """By student and item, oldest first."""
        found: dict[tuple[str, str], list[Decided]] = {}
        for made in self.standing(Decision):
            found.setdefault((made.change.student, made.change.item), []).append(self._decided(made))
        return found

    @cached_property
    def decisions_on_equal_answers(self) -> dict[str, list[Decided]]:
        """By likeness, oldest first."""
        found: dict[str, list[Decided]] = {}
        for made in self.standing(Decision):
            if made.change.likeness:
                found.setdefault(made.change.likeness, []).append(self._decided(made))
        return found

    @cached_property
    def appeals(self) -> dict[tuple[str, str], Made[Appeal]]:
        """By student and item. Only the first counts."""
        return {(made.change.student, made.change.item): made for made in reversed(self._made(Appeal))}

    @cached_property
    def replies(self) -> dict[tuple[str, str], list[Made[Reply]]]:
        """By student and item, oldest first."""
        found: dict[tuple[str, str], list[Made[Reply]]] = {}
        for made in self.standing(Reply):
            found.setdefault((made.change.student, made.change.item), []).append(made)
        return found

    @cached_property
    def _looks(self) -> set[tuple[str, str]]:
        """Each student and file."""
        return {(made.change.student, path) for made in self.standing(Look) for path in made.change.files}

    @cached_property
    def _left_by_format_1(self) -> tuple[set[str], set[str]]:
        """The files that it took in, and the students whose marks still waited."""
        old = Log(event for event in self.events if event.format == 1)
        paths = {path for intake in old.changes(Intake) for work in intake.works for path in work.paths}
        return paths, {student for (student, _), mark in old.marks.items() if mark == WAITING}

    def was_looked_at(self, student: str, path: str) -> bool:
        """Format 1 asked for no look at a later file, and a total that was final then stays so."""
        old_paths, unfinished = self._left_by_format_1
        return (student, path) in self._looks or (path in old_paths and student not in unfinished)

    @cached_property
    def voided(self) -> dict[str, str]:
        latest = {voiding.item: voiding.state for voiding in self.changes(Voiding)}
        return {item: state for item, state in latest.items() if state}

    @cached_property
    def attributed(self) -> dict[str, str]:
        """A student for each work's code, or "" for nobody. Where two copies disagree, neither counts."""
        said: dict[str, list[tuple[Event, str]]] = {}
        for event in self.events:
            for change in (change for change in event.changes if isinstance(change, Attribution)):
                standing = [pair for pair in said.get(change.work, []) if not self.was_known(pair[0], event)]
                said[change.work] = [*standing, (event, change.student)]
        return {work: pairs[0][1] for work, pairs in said.items() if len({student for _, student in pairs}) == 1}

    @cached_property
    def released(self) -> bool:
        return [False, *(release.released for release in self.changes(Release))][-1]

    @cached_property
    def marks(self) -> dict[tuple[str, str], str]:
        """As the last run left them."""
        return {
            (student, item): mark
            for changed in self.changes(MarksChanged)
            for student, own in changed.marks.items()
            for item, mark in own.items()
        }

    def renamed(self, ids: Mapping[str, str]) -> Log:
        """As it would read had these students always had their present ids."""

        def current(change: Change) -> Change:
            if isinstance(change, OfOneStudent):
                return change.model_copy(update={"student": ids.get(change.student, change.student)})
            if isinstance(change, MarksChanged):
                return MarksChanged(marks={ids.get(student, student): own for student, own in change.marks.items()})
            return change

        if not ids:
            return self
        return Log(event.model_copy(update={"changes": list(map(current, event.changes))}) for event in self.events)
