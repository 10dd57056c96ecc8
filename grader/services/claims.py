"""Who has which case on their marking screen, so that nobody else is handed it.

Claims are kept in memory, and only steer people apart. What keeps two marks from colliding is `Shown.refuse_unless`.
"""

from dataclasses import dataclass, field
from functools import cache
from itertools import count
from pathlib import Path
from threading import Lock
from time import monotonic

from grader.course.online.sign_ins import Visitor
from grader.services.marking_route import Others, Stop

LAPSES_AFTER_SECONDS = 90  # of silence. A browser lets a tab in the background speak only once a minute
_MOST_WINDOWS = 20  # of one person
_arrivals = count()


@dataclass(frozen=True)
class Window:
    person: Visitor
    name: str


@dataclass
class _Claim:
    answers: frozenset[Stop]  # all the equal ones
    upcoming: Stop | None
    heard_at: float
    arrival: int = field(default_factory=_arrivals.__next__)

    @property
    def has_lapsed(self) -> bool:
        return monotonic() - self.heard_at > LAPSES_AFTER_SECONDS


class Claims:
    """Of one assignment."""

    def __init__(self) -> None:
        self._claims: dict[Window, _Claim] = {}
        self._turn = Lock()

    def _of_others(self, person: Visitor) -> list[tuple[Visitor, _Claim]]:
        """The earliest first."""
        found = [(window.person, claim) for window, claim in self._claims.items() if window.person != person]
        return sorted((pair for pair in found if not pair[1].has_lapsed), key=lambda pair: pair[1].arrival)

    def _own(self, person: Visitor) -> list[Window]:
        return [window for window in self._claims if window.person == person]

    def _holder_before(self, person: Visitor, answers: frozenset[Stop]) -> Visitor | None:
        """Whoever has had the case longest, if that is someone else."""
        on_it = (pair for pair in self._claims.items() if pair[1].answers & answers and not pair[1].has_lapsed)
        first, _ = min(on_it, key=lambda pair: pair[1].arrival, default=(None, None))
        return first.person if first and first.person != person else None

    def others(self, person: Visitor) -> Others:
        with self._turn:
            found = self._of_others(person)
        holders = {stop: other.name for other, claim in reversed(found) for stop in claim.answers}
        return Others(holders, frozenset(claim.upcoming for _, claim in found if claim.upcoming))

    def take(self, window: Window, answers: frozenset[Stop], upcoming: Stop | None) -> Visitor | None:
        """In place of what this window had. Returns whoever has the case already."""
        with self._turn:
            claim, earlier = _Claim(answers, upcoming, monotonic()), self._claims.pop(window, None)
            if earlier and earlier.answers & answers and not earlier.has_lapsed:
                claim.arrival = earlier.arrival
            self._claims[window] = claim
            for oldest in self._own(window.person)[:-_MOST_WINDOWS]:
                del self._claims[oldest]
            return self._holder_before(window.person, answers)

    def renew(self, window: Window) -> Visitor | None:
        """Someone who comes back from a silence is after anyone who has been handed the case meanwhile."""
        with self._turn:
            if (claim := self._claims.get(window)) is None:
                return None
            if claim.has_lapsed:
                claim.arrival = next(_arrivals)
            claim.heard_at = monotonic()
            return self._holder_before(window.person, claim.answers)

    def leave(self, window: Window) -> None:
        with self._turn:
            self._claims.pop(window, None)

    def leave_all(self, person: Visitor) -> None:
        with self._turn:
            for window in self._own(person):
                del self._claims[window]


@cache
def claims_on(root: Path) -> Claims:
    return Claims()
