"""Work that may never end, such as solving a model that is still being typed, in a process that can be stopped."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from multiprocessing import get_context
from threading import Lock
from typing import Any, TypeVar

from grader import language, parallel, process_family
from grader.errors import GraderError
from grader.language import tr
from grader.progress import Progress, Watcher

Result = TypeVar("Result")

MOST_BYTES = 2_000_000_000
_LOOK_EVERY = 0.2  # seconds
_GRACE = 2  # seconds for unwanted work to reach its next step; starting a new process takes about as long
_PREPARING = 120  # seconds
_STOP = None
_to_the_parent: Any = None  # in a side process, its end of the pipe


class Superseded(BaseException):
    """Newer work was asked for. This is no `Exception`, so that the work itself does not catch it."""


class OverTheLimit(GraderError):
    pass


@dataclass(frozen=True)
class _Ended:
    result: Any = None
    error: BaseException | None = None


def steps(items: Sequence[Result], doing: str) -> Iterator[Result]:
    """The same items. In a side process, each reports its progress and is a chance to stop."""
    for done, item in enumerate(items):
        if _to_the_parent:
            if _to_the_parent.poll():
                raise Superseded
            _to_the_parent.send(Progress(doing, done, len(items)))
        yield item


def _failure() -> GraderError:
    return GraderError(tr("The program failed on this problem. Undo your last change, or write it in another way."))


def _outcome(work: Callable[[], object]) -> _Ended:
    try:
        return _Ended(work())
    except (GraderError, Superseded) as error:
        return _Ended(error=error)
    except Exception:
        logging.getLogger("grader").exception("Work on a problem failed.")
        return _Ended(error=_failure())


def _serve(pipe: Any) -> None:
    global _to_the_parent
    _to_the_parent = pipe
    parallel.end_with_parent()
    while True:
        if (job := pipe.recv()) is not _STOP:
            reader, work = job
            with language.speaking_to(reader):
                pipe.send(_outcome(work))


class _Child:
    def __init__(self) -> None:
        context = get_context("spawn")
        self.pipe, other_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(other_end,), daemon=True)
        self.process.start()
        other_end.close()

    def kill(self) -> None:
        process_family.kill(self.process.pid)
        self.process.join()
        self.pipe.close()


class SideProcess:
    """It does one thing at a time, and is kept between them, since the engine is slow to load."""

    def __init__(self, prepare: Callable[[], object] | None = None) -> None:
        """`prepare` is run first in each new process, and its time counts against no work."""
        self._prepare = prepare
        self._turn = Lock()
        self._newest = object()
        self._child: _Child | None = None

    def run(
        self, work: Callable[[], Result], seconds: float, *, gives_way: bool = False, watcher: Watcher | None = None
    ) -> Result:
        """Work that `gives_way` raises `Superseded` once any other is asked for, so it never piles up."""
        self._newest = ticket = object()

        def is_unwanted() -> bool:
            return gives_way and self._newest is not ticket

        with self._turn:
            if is_unwanted():
                raise Superseded
            ended = _seen_through(self._running(), work, seconds, is_unwanted, watcher or (lambda _: None))
        if ended.error:
            raise ended.error
        result: Result = ended.result
        return result

    def start(self) -> None:
        with self._turn:
            self._running()

    def stop(self) -> None:
        with self._turn:
            if self._child and self._child.process.is_alive():
                self._child.kill()

    def _running(self) -> _Child:
        if self._child is None or not self._child.process.is_alive():
            self._child = _Child()
            if self._prepare:
                _seen_through(self._child, self._prepare, _PREPARING, lambda: False, lambda _: None)
        return self._child


def _seen_through(
    child: _Child, work: Callable[[], object], seconds: float, is_unwanted: Callable[[], bool], watcher: Watcher
) -> _Ended:
    try:
        child.pipe.send((language.reader(), work))
        return _awaited(child, seconds, is_unwanted, watcher)
    except (OSError, EOFError):  # it has crashed
        child.kill()
        raise _failure() from None
    except BaseException:
        child.kill()
        raise
    finally:
        watcher(None)


def _awaited(child: _Child, seconds: float, is_unwanted: Callable[[], bool], watcher: Watcher) -> _Ended:
    deadline, is_told_to_stop = time.monotonic() + seconds, False
    while time.monotonic() < deadline:
        if is_unwanted() and not is_told_to_stop:
            child.pipe.send(_STOP)
            deadline, is_told_to_stop = time.monotonic() + _GRACE, True
        if child.pipe.poll(_LOOK_EVERY):
            if isinstance(news := child.pipe.recv(), _Ended):
                return news
            watcher(news)
        elif process_family.memory(child.process.pid) > MOST_BYTES:
            raise OverTheLimit(
                tr(
                    "This was stopped at {size} GB of memory. Use smaller numbers or a simpler model.",
                    size=MOST_BYTES // 10**9,
                )
            )
    if is_told_to_stop:
        raise Superseded
    raise OverTheLimit(
        tr("This was stopped after {seconds} seconds. Use smaller numbers or a simpler model.", seconds=seconds)
    )
