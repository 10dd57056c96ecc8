"""Students' text is read and marked in other processes, so that a heavy answer delays nobody else."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from queue import LifoQueue
from threading import Lock
from typing import Protocol, TypeVar

from grader import parallel, process_family
from grader.language import tr
from grader.services.online.refusal import Refusal, TryLater
from grader.side_process import OverTheLimit, SideProcess

Result = TypeVar("Result")

READING_SECONDS = 15
MARKING_SECONDS = 30
MOST_WAITING = 80  # in one lane, so that the server always has threads left for drafts and hand-ins


class TooHeavy(Refusal):
    pass


class Lane(Protocol):
    def run(self, who: str, work: Callable[[], Result]) -> Result:
        """`work` is a module's function, or a `partial` of one. It may raise `TryLater` or `TooHeavy`."""


class Pool:
    """Each person has one process at a time, so it takes as many heavy people as processes to hold up anyone."""

    def __init__(self, size: int, seconds: float, prepare: Callable[[], object]) -> None:
        self._seconds = seconds
        self._processes = [SideProcess(prepare) for _ in range(size)]
        self._idle: LifoQueue[SideProcess] = LifoQueue()  # the one last used has the warmest caches
        self._inside: set[str] = set()
        self._door = Lock()
        for process in self._processes:
            self._idle.put(process)

    @contextmanager
    def _place_for(self, who: str) -> Iterator[None]:
        with self._door:
            if who in self._inside or len(self._inside) >= MOST_WAITING:
                raise TryLater(tr("The server is busy. Try again in a moment."))
            self._inside.add(who)
        try:
            yield
        finally:
            self._inside.discard(who)

    def run(self, who: str, work: Callable[[], Result]) -> Result:
        with self._place_for(who):
            process = self._idle.get()
            try:
                return process.run(work, self._seconds)
            except OverTheLimit:
                raise TooHeavy(tr("This took too long to work through. Write it more simply.")) from None
            finally:
                self._idle.put(process)

    def start(self) -> None:
        """So that the first student does not wait for the engine to load."""
        with ThreadPoolExecutor() as threads:
            list(threads.map(SideProcess.start, self._processes))

    def stop(self) -> None:
        for process in self._processes:
            process.stop()


def _prepare_to_read() -> None:
    from grader.services.online import own_sheet, read_back  # noqa: F401

    read_back.read_back("N(1/2, 3)", read_back.Asked("short"))  # which compiles the grammar


def _prepare_to_mark() -> None:
    process_family.give_way_to_others()
    from grader.bank import grading  # noqa: F401


@contextmanager
def lanes() -> Iterator[tuple[Lane, Lane]]:
    """One for reading back, which takes milliseconds, and one at a lower priority for marking."""
    size = max(parallel.workers(), 2) + 1
    pools = Pool(size, READING_SECONDS, _prepare_to_read), Pool(size, MARKING_SECONDS, _prepare_to_mark)
    try:
        for pool in pools:
            pool.start()
        yield pools
    finally:
        for pool in pools:
            pool.stop()
