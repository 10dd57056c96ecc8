"""Long work on every core, with a progress bar on a terminal. Results keep their order."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

Job = TypeVar("Job")
Result = TypeVar("Result")

_WORTH_WORKERS = 100  # jobs; a worker takes about a second to start
_MAX_WORKERS = 8
_pools: list["Executor"] = []


def _workers() -> int:
    setting = os.environ.get("GRADER_WORKERS", "")
    return int(setting) if setting.isdecimal() else min(os.cpu_count() or 1, _MAX_WORKERS)


@contextmanager
def all_cores() -> Iterator[None]:
    """Inside this, `each` may use worker processes. They start when first needed."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(max(_workers(), 1), get_context("spawn"), initializer=_end_with_parent) as pool:
        _pools.append(pool)
        try:
            yield
        finally:
            _pools.pop().shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    """A worker would otherwise wait for ever after its parent is killed."""
    from multiprocessing import parent_process
    from threading import Thread

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


def each(
    work: Callable[[Job], Result], jobs: Sequence[Job], doing: str, worth_workers: int = _WORTH_WORKERS
) -> Iterator[Result]:
    if _pools and _workers() > 1 and len(jobs) >= worth_workers:
        results = _pools[-1].map(work, jobs, chunksize=min(max(len(jobs) // (8 * _workers()), 1), 20))
    else:
        results = map(work, jobs)
    if not sys.stderr.isatty() or len(jobs) < 2:
        return results
    from rich.console import Console
    from rich.progress import track

    return iter(track(results, doing, total=len(jobs), console=Console(stderr=True), transient=True))
