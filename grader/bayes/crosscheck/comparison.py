"""One number from the engine, held against brute force at finer and finer levels."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from grader.bayes.crosscheck.floats import Beyond
from grader.bayes.crosscheck.grid import LEVELS
from grader.language import tr

_LOOSEST = 1e-3  # brute force that is less sure than this, as a share of the size, has no opinion
_SAFETY = 10  # a gap must be so many times the error of brute force to be a fault


class Disagreement(Exception):
    """The engine is wrong. The arguments are what was compared, what brute force found, and what the key claims."""

    def described(self, numbers: str) -> str:
        """`numbers` are those that were put in for the symbols, if any."""
        what, found, claimed = self.args
        if numbers:
            return tr(
                "for {what}, brute force gives {found:.7g} and the key {claimed:.7g}, with {numbers}. "
                "Do not set this part as it is: restate the model, or give the key yourself under `key`.",
                what=what,
                found=found,
                claimed=claimed,
                numbers=numbers,
            )
        return tr(
            "for {what}, brute force gives {found:.7g} and the key {claimed:.7g}. "
            "Do not set this part as it is: restate the model, or give the key yourself under `key`.",
            what=what,
            found=found,
            claimed=claimed,
        )


@dataclass(frozen=True)
class Comparison:
    what: str  # the name of the number, in the reader's language
    claimed: float
    found: Callable[[int], float]  # at a level
    size: float  # that a gap is measured against

    def settle(self, tolerance: float) -> None:
        """Raises `Disagreement`, or `Beyond` if brute force is too unsure to tell."""
        allowed = tolerance * self.size
        coarsest = found = self.found(LEVELS[0])
        for level in LEVELS[1:]:
            before, found = found, self.found(level)
            gap, error = _distance(found, self.claimed), _distance(found, before)
            if gap <= allowed and error <= _SAFETY * allowed:
                return
        size = max(self.size, abs(found)) if np.isfinite(found) and self.size != 1 else self.size
        creep = min(2 * _distance(found, coarsest), 3 * _SAFETY * error)  # levels that close in slowly have far to go
        if gap > allowed + _SAFETY * error + creep and error <= _LOOSEST * size:
            raise Disagreement(self.what, found, self.claimed)
        if not (gap <= _LOOSEST * self.size and error <= _SAFETY * _LOOSEST * self.size):
            raise Beyond


def _distance(first: float, second: float) -> float:
    return 0.0 if first == second else abs(first - second)
