"""Everything handed in and every decision, in order, and what it adds up to."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import TypeVar

from grader.course.events import (
    Attribution,
    Change,
    Decision,
    Event,
    Intake,
    MarksChanged,
    Release,
    Voiding,
    Withdrawal,
)

Kind = TypeVar("Kind", bound=Change)


@dataclass(frozen=True)
class Decided:
    event: Event
    decision: Decision


class Log:
    def __init__(self, events: Iterable[Event] = ()) -> None:
        """In order of time, but never before an event that its author had: a computer's clock may be wrong."""
        counted = sorted(events, key=lambda event: event.count)
        times: dict[str, str] = {}
        for event in counted:
            times[event.name] = max([event.at, *(times.get(name, "") for name in event.after)])
        self.events = sorted(counted, key=lambda event: (times[event.name], event.count, event.name))

    def changes(self, kind: type[Kind]) -> Iterator[Kind]:
        return (change for event in self.events for change in event.changes if isinstance(change, kind))

    @property
    def latest(self) -> list[str]:
        """The events that none follows. There are several just after two copies have been put together."""
        followed = {name for event in self.events for name in event.after}
        return [event.name for event in self.events if event.name not in followed]

    def next_event(self, by: str, changes: Iterable[Change]) -> Event:
        return Event(
            name=f"{max((event.count for event in self.events), default=0) + 1:06}-{secrets.token_hex(6)}",
            after=self.latest,
            at=datetime.now(UTC).isoformat(timespec="seconds"),
            by=by,
            changes=list(changes),
        )

    def after(self, event: Event) -> Log:
        return Log([*self.events, event])

    @cached_property
    def _by_name(self) -> dict[str, Event]:
        return {event.name: event for event in self.events}

    def was_known(self, earlier: Event, later: Event) -> bool:
        """False if they were made in two copies of the folder, each without the other."""
        seen, waiting = {later.name}, [later]
        for event in waiting:
            for name in set(event.after) - seen:
                seen.add(name)
                if name not in self._by_name:  # it was lost, with the record of what came before it
                    return True
                if self._by_name[name].count > earlier.count:
                    waiting.append(self._by_name[name])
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
    def decisions(self) -> dict[tuple[str, str], list[Decided]]:
        """By student and item, oldest first."""
        found: dict[tuple[str, str], list[Decided]] = {}
        for event in self.events:
            for change in event.changes:
                if isinstance(change, Decision):
                    found.setdefault((change.student, change.item), []).append(Decided(event, change))
        return found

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
            if isinstance(change, Decision):
                return change.model_copy(update={"student": ids.get(change.student, change.student)})
            if isinstance(change, MarksChanged):
                return MarksChanged(marks={ids.get(student, student): own for student, own in change.marks.items()})
            return change

        if not ids:
            return self
        return Log(event.model_copy(update={"changes": list(map(current, event.changes))}) for event in self.events)
