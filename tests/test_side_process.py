import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os import getpid
from time import sleep

import pytest

from grader import side_process
from grader.errors import GraderError
from grader.side_process import OverTheLimit, SideProcess, Superseded, steps


@pytest.fixture(scope="module")
def side():
    return SideProcess()


def test_work_that_is_over_a_limit_is_stopped_and_the_next_is_done(side, monkeypatch):
    with pytest.raises(OverTheLimit, match="seconds"):
        side.run(partial(sleep, 600), 0.1)
    with monkeypatch.context() as patch, pytest.raises(OverTheLimit, match="memory"):
        patch.setattr(side_process, "MOST_BYTES", 1)
        side.run(partial(sleep, 600), 60)
    assert side.run(getpid, 60) != getpid()


def test_a_crash_is_a_sentence(side):
    with pytest.raises(GraderError, match="The program failed"):
        side.run(partial(divmod, 1, 0), 60)


def test_newer_work_takes_the_place_of_older(side):
    has_begun = threading.Event()
    endless = partial(sum, StepsWithoutEnd())
    with ThreadPoolExecutor() as threads:
        older = threads.submit(side.run, endless, 600, gives_way=True, watcher=lambda _: has_begun.set())
        assert has_begun.wait(60)
        assert side.run(partial(abs, -2), 60) == 2
        assert isinstance(older.exception(), Superseded)


class StepsWithoutEnd:
    """It becomes `steps(...)` in the side process, which cannot import this file."""

    def __reduce__(self):
        return steps, (range(10**15), "counting")
