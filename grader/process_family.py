"""A child process with those that it has started, such as pandoc. Any of them may end at any moment."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

Result = TypeVar("Result")
_LOW_ON_UNIX = 10


def _for_each(pid: int | None, action: Callable[[Any], Result]) -> list[Result]:
    import psutil

    results = []
    with suppress(psutil.Error):
        if pid is not None:  # psutil would take that for this process
            head = psutil.Process(pid)
            for process in (head, *head.children(recursive=True)):
                with suppress(psutil.Error):
                    results.append(action(process))
    return results


def memory(pid: int | None) -> int:
    """In bytes."""
    return sum(_for_each(pid, lambda process: int(process.memory_info().rss)))


def give_way_to_others() -> None:
    """Lower this process's priority, so that it slows nothing that a person is waiting for."""
    import psutil

    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", _LOW_ON_UNIX))


def kill(pid: int | None) -> None:
    _for_each(pid, lambda process: process.kill())
