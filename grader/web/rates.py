"""How often one person may do something. It is never counted by address, which a whole campus may share."""

import time
from dataclasses import dataclass
from threading import Lock

from grader.language import tr
from grader.services.online.refusal import TryLater


@dataclass(frozen=True, eq=False)
class Rate:
    per_minute: float
    at_once: int


class Allowances:
    def __init__(self) -> None:
        self._left: dict[tuple[Rate, str], tuple[float, float]] = {}  # how many, and as of when
        self._turn = Lock()

    def spend(self, rate: Rate, who: str) -> None:
        """`who` is someone who is known, such as a student, so that a stranger cannot fill the memory."""
        with self._turn:
            now = time.monotonic()
            left, then = self._left.get((rate, who), (rate.at_once, now))
            left = min(left + (now - then) * rate.per_minute / 60, rate.at_once)
            if left < 1:
                raise TryLater(tr("That was too many at once. Wait a moment, and try again."))
            self._left[rate, who] = left - 1, now
