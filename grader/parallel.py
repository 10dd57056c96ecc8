"""Long work on every core, with its progress shown. Results keep their order."""

import io
import logging
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING, TypeVar

from grader import language, process_family, progress

if TYPE_CHECKING:
    from concurrent.futures import Executor

Job = TypeVar("Job")
Result = TypeVar("Result")

_WORTH_WORKERS = 100  # jobs; a worker takes about a second to start
_MAX_WORKERS = 8
_BATCH = 20  # jobs sent to a worker at once
_may_use_workers = False
_is_in_the_background = False


def workers() -> int:
    setting = os.environ.get("GRADER_WORKERS", "")
    return int(setting) if setting.isdecimal() else min(os.cpu_count() or 1, _MAX_WORKERS)


def _begin(gives_way: bool) -> None:
    end_with_parent()
    if gives_way:
        process_family.give_way_to_others()


def new_workers(count: int, *, give_way: bool = False) -> "Executor":
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(count, get_context("spawn"), initializer=_begin, initargs=(give_way,))


@cache
def _pool() -> "Executor":
    return new_workers(workers(), give_way=_is_in_the_background)


def stop_workers() -> None:
    """This frees their memory. They start again when next needed."""
    if _pool.cache_info().currsize:
        _pool().shutdown(cancel_futures=True)
        _pool.cache_clear()


@contextmanager
def all_cores() -> Iterator[None]:
    """Inside this, `each` may use worker processes. A program that imports the package gets none."""
    global _may_use_workers
    _may_use_workers = True
    try:
        yield
    finally:
        _may_use_workers = False
        stop_workers()


@contextmanager
def in_the_background() -> Iterator[None]:
    """For a server whose threads students wait on: even one job goes to a worker, and that at a low priority."""
    global _is_in_the_background
    _is_in_the_background = True
    try:
        yield
    finally:
        _is_in_the_background = False


def end_with_parent() -> None:
    """A worker would otherwise wait for ever after its parent is killed. Only what it logs reaches the terminal."""
    from multiprocessing import parent_process
    from threading import Thread

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    logging.getLogger("grader").addHandler(logging.StreamHandler(sys.stderr))
    sys.stderr = io.StringIO()
    Thread(target=watch, daemon=True).start()


def _for_the_reader(reader: language.Reader, work: Callable[[Job], Result], job: Job) -> Result:
    with language.speaking_to(reader):
        return work(job)


def each(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    doing: str = "",
    *,
    worth_workers: int = _WORTH_WORKERS,
    batch: int = _BATCH,
) -> Iterator[Result]:
    """`doing` labels the progress bar."""
    is_worth_it = bool(jobs) if _is_in_the_background else workers() > 1 and len(jobs) >= worth_workers
    if _may_use_workers and is_worth_it:
        work = partial(_for_the_reader, language.reader(), work)
        results = _pool().map(work, jobs, chunksize=min(max(len(jobs) // (8 * workers()), 1), batch))
    else:
        results = map(work, jobs)
    return progress.shown(results, doing, len(jobs)) if doing and len(jobs) > 1 else results
