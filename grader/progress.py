"""How far long work has come: a bar on a terminal, or a call to whoever is watching."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True)
class Progress:
    doing: str
    done: int
    total: int


Watcher = Callable[[Progress | None], None]  # None when a stage has ended
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def _reported(results: Iterable[Result], doing: str, total: int, watcher: Watcher) -> Iterator[Result]:
    watcher(Progress(doing, 0, total))
    for done, result in enumerate(results, 1):
        watcher(Progress(doing, done, total) if done < total else None)
        yield result


def shown(results: Iterable[Result], doing: str, total: int) -> Iterator[Result]:
    """The same results. `doing` says what the work is, in the reader's language."""
    if watcher := _watcher.get():
        return _reported(results, doing, total, watcher)
    if not sys.stderr.isatty():
        return iter(results)
    from rich.console import Console
    from rich.progress import track

    return iter(track(results, doing, total=total, console=Console(stderr=True), transient=True))
