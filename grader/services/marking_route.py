"""The order in which a person goes through the answers. Equal answers are one stop."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.course import queue
from grader.course.events import Look
from grader.course.gradebook import Gradebook, Mark, Record

LATER_FILE = ""  # in place of an item, for a file that came after a student's answers


class Stop(NamedTuple):
    student: str
    item: str


@dataclass(frozen=True)
class Way:
    by_student: bool = False
    shows_all: bool = False  # or only what waits
    since: int = 0  # the count of the log when the person began. What was settled after it keeps its place


@dataclass(frozen=True)
class Others:
    """Where the other people who are marking are."""

    holders: Mapping[Stop, str] = field(default_factory=dict)  # their names
    upcoming: frozenset[Stop] = frozenset()  # what their screens have fetched ahead


def latest_count(book: Gradebook) -> int:
    return max((event.count for event in book.log.events), default=0)


def waits(record: Record, item: str) -> bool:
    has_no_mark = record.unseen if item == LATER_FILE else record.marks[item].points is None
    return bool(has_no_mark) and not record.excused


def _was_settled_since(mark: Mark, count: int) -> bool:
    if mark.appeal and mark.appeal.reply and mark.appeal.reply.event.count > count:
        return True
    made = mark.decided or (mark.typed_in.typing if mark.typed_in else None)
    return made is not None and made.event.count > count


def _in_order(book: Gradebook, way: Way) -> Iterator[tuple[Record, str]]:
    items = [*book.issued.items, LATER_FILE]
    if way.by_student:
        return ((record, item) for record in book.records for item in items)
    return ((record, item) for item in items for record in book.records)


class Route:
    """It always passes through `here`, even if that answer would not be on it otherwise."""

    def __init__(self, book: Gradebook, way: Way, here: Stop | None = None, others: Others | None = None) -> None:
        self.book, self.way, self.here, others = book, way, here, others or Others()
        recent = (event for event in book.log.events if event.count > way.since)
        self._looked_at = {change.student for event in recent for change in event.changes if isinstance(change, Look)}
        groups: dict[Hashable, list[Stop]] = {}
        self._waiting: set[Stop] = set()
        for record, item in _in_order(book, way):
            stop = Stop(record.student.id, item)
            if waits(record, item):
                self._waiting.add(stop)
            elif stop != here and not self._is_wanted_though_settled(record, item):
                continue
            groups.setdefault(self._group(record, item), []).append(stop)
        self.stops = [here if here and here in equal else equal[0] for equal in groups.values()]
        self._holders: dict[Stop, str] = {}
        self._upcoming: set[Stop] = set()
        for stop, equal in zip(self.stops, groups.values(), strict=True) if others.holders else ():
            if names := [others.holders[one] for one in equal if one in others.holders]:
                self._holders[stop] = names[0]
            if not others.upcoming.isdisjoint(equal):
                self._upcoming.add(stop)

    def _is_wanted_though_settled(self, record: Record, item: str) -> bool:
        if item == LATER_FILE:
            return record.student.id in self._looked_at
        return self.way.shows_all or _was_settled_since(record.marks[item], self.way.since)

    def _group(self, record: Record, item: str) -> Hashable:
        """Someone who reads through each student's whole work is shown every answer in it."""
        if item == LATER_FILE or (self.way.shows_all and self.way.by_student):
            return record.student.id, item
        return queue.group_of(record, record.marks[item])

    @property
    def place(self) -> int:
        """Counted from 0. With no `here`, it is past the end."""
        return self.stops.index(self.here) if self.here else len(self.stops)

    def go_on(self) -> None:
        self.here = next(iter(self.to_mark_next), None)

    @property
    def is_taken(self) -> bool:
        """Whether someone else has the case that is `here`."""
        return self.here in self._holders

    def begin(self, student: str = "", item: str = "") -> None:
        """Leaves the first stop if that is someone else's, for a free one of this student or item, if one is named."""
        if self.here not in self._holders.keys() | self._upcoming:
            return
        free = self._free([*filter(None, [self.here]), *self.to_mark_next])
        fitting = (stop for stop in free if student in ("", stop.student) and item in ("", stop.item))
        self.here = next(fitting, self.here if student or item else None)

    def pass_what_is_taken(self) -> None:
        if self.is_taken:
            self.here = next(iter(self.following), None)

    def _free(self, stops: list[Stop]) -> list[Stop]:
        """What waits and is fetched ahead for someone else comes last, so that their screen seldom fetches in vain."""
        if not self._holders:
            return stops
        free = [stop for stop in stops if stop not in self._holders]
        return free if self.way.shows_all else sorted(free, key=self._upcoming.__contains__)

    @property
    def holders_of_all_that_waits(self) -> list[str]:
        """Empty if any of it is free."""
        names = [self._holders.get(stop) for stop in self.waiting]
        return [] if None in names else sorted({name or "" for name in names})

    @property
    def waiting(self) -> list[Stop]:
        return [stop for stop in self.stops if stop in self._waiting]

    @property
    def waiting_by_item(self) -> Counter[str]:
        """Answers, with equal ones each counted."""
        return Counter(stop.item for stop in self._waiting)

    @property
    def previous(self) -> Stop | None:
        return self.stops[self.place - 1] if self.place else None

    @property
    def following(self) -> list[Stop]:
        return [stop for stop in self.stops[self.place + 1 :] if stop not in self._holders]

    @property
    def to_mark_next(self) -> list[Stop]:
        """Going through what waits, that ends with what was passed over."""
        if self.way.shows_all:
            return self.following
        return self._free([stop for stop in (*self.following, *self.stops[: self.place]) if stop in self._waiting])


def first_stop(book: Gradebook, way: Way, student: str = "", item: str = "") -> Stop | None:
    """Of this student, or of this item, or of all. Where one is named, an answer that waits comes first."""
    item = item and book.issued.item(item).label
    named = [
        (Stop(record.student.id, label), waits(record, label))
        for record, label in _in_order(book, way)
        if student in ("", record.student.id) and item in ("", label) and (label or waits(record, label))
    ]
    if not way.shows_all and (waiting := next((stop for stop, is_waiting in named if is_waiting), None)):
        return waiting
    return named[0][0] if named and (student or item or way.shows_all) else None
