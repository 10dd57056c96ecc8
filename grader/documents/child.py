"""Call a function in a child process, so that a decoder's crash, hang or hunger costs only that one file.

The limits are kept by watching the child, since Windows and macOS do not enforce Unix's resource limits.
"""

import atexit
import faulthandler
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from grader import parallel, process_family
from grader.documents import limits
from grader.documents.limits import DAMAGED, OVERSIZED, Unreadable

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

AT_ONCE = max(parallel.workers(), 1)
_WATCH_EVERY = 0.1  # seconds
_START = "import sys; sys.path.insert(0, sys.argv[1]); from grader.documents.child import serve; serve()"


class _Child:
    """It serves one call after another, since starting takes longer than most files do."""

    def __init__(self) -> None:
        # -P keeps the current folder, which may hold students' .py files, off the import path.
        command = [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2])]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.is_over_a_limit = False

    def _kill(self) -> None:
        process_family.kill(self.process.pid)

    def _watch(self, finished: threading.Event) -> None:
        deadline = time.monotonic() + limits.MAX_SECONDS
        while not finished.wait(_WATCH_EVERY):
            if process_family.memory(self.process.pid) > limits.MAX_MEMORY_BYTES or time.monotonic() > deadline:
                self.is_over_a_limit = True
                self._kill()
                return

    def call(self, work: Callable[[], object]) -> Any:
        """A fault comes back as an `Unreadable`."""
        assert self.process.stdin and self.process.stdout
        finished = threading.Event()
        watcher = threading.Thread(target=self._watch, args=[finished], daemon=True)
        watcher.start()
        try:
            pickle.dump(work, self.process.stdin)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._kill()
            self.process.wait()
            return Unreadable(OVERSIZED if self.is_over_a_limit else DAMAGED)
        finally:
            finished.set()
            watcher.join()

    @property
    def is_alive(self) -> bool:
        return not self.is_over_a_limit and self.process.poll() is None

    def stop(self) -> None:
        if self.process.poll() is None:
            self._kill()
        with suppress(OSError), self.process:  # closes its pipes, and waits
            pass


_idle: list[_Child] = []
_turns = threading.Semaphore(AT_ONCE)


def _take() -> _Child:
    with suppress(IndexError):
        while not (child := _idle.pop()).is_alive:
            child.stop()
        return child
    return _Child()


def apart(work: Callable[Arguments, Result], *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
    """Raises `Unreadable` if the call fails, or goes over a limit. Any thread may call this."""
    with _turns:
        child = _take()
        try:
            outcome: Result | Unreadable = child.call(partial(work, *arguments, **named))
        except BaseException:  # such as Ctrl-C, after which its answer would be taken for the next call's
            child.stop()
            raise
        _idle.append(child)
    if isinstance(outcome, Unreadable):
        raise outcome
    return outcome


@atexit.register
def stop_children() -> None:
    """This frees their memory. They start again when next needed."""
    with suppress(IndexError):
        while True:
            _idle.pop().stop()


def _outcome(work: Callable[[], object]) -> object:
    try:
        return work()
    except Unreadable as fault:
        return Unreadable(fault.reason)
    except (MemoryError, RecursionError):
        return Unreadable(OVERSIZED)
    except Exception:  # damaged bytes can make a library raise nearly anything
        return Unreadable(DAMAGED)


def serve() -> None:
    """The child's whole life. It ends when its parent closes the pipe."""
    with os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)  # so that nothing which a library prints is taken for a reply
        while True:
            work = pickle.load(sys.stdin.buffer)
            faulthandler.dump_traceback_later(2 * limits.MAX_SECONDS, exit=True)  # in case its parent was killed
            pickle.dump(_outcome(work), replies)
            replies.flush()
            faulthandler.cancel_dump_traceback_later()
