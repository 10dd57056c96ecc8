"""submissions/log: a file for each event, never rewritten. The files of two copies can simply be put together."""

import os
import re
import time
from collections.abc import Iterable
from threading import Lock

from grader import files
from grader.course import format_1, stored
from grader.course.events import Change, Event, Loss
from grader.course.folder import Folder
from grader.course.log import Log, new_event
from grader.errors import GraderError
from grader.language import remedy, tr, tr_n

_WHOLE_LOG = "the whole log"
_SHOWN = 5
_COARSEST_CLOCK_NS = 3 * 10**9  # some file systems keep times to two seconds


def file_name(event: Event) -> str:
    return f"{event.name}.json"


def file_names(folder: Folder) -> set[str]:
    """No file is ever rewritten, so these tell whether the log has changed."""
    names = os.listdir(folder.log) if folder.log.is_dir() else []  # noqa: PTH208  (paths take five times as long)
    return {name for name in names if name.endswith(".json") and not name.startswith(".")}


def events_in(folder: Folder, names: Iterable[str]) -> dict[str, Event]:
    """By their own names. A file's name counts for nothing, since syncing may change it or copy the file."""
    contents = {folder.log / name: stored.read(folder.log / name) for name in sorted(names)}
    events = format_1.events({path: content for path, content in contents.items() if content["format"] == 1})
    events += [stored.checked(path, content, Event) for path, content in contents.items() if content["format"] > 1]
    return {event.name: event for event in events}


def damaged_in(folder: Folder, among: Iterable[str] | None = None) -> set[str]:
    found = set()
    for name in file_names(folder) if among is None else among:
        try:
            if (content := stored.read(folder.log / name))["format"] > 1:
                stored.checked(folder.log / name, content, Event)
        except stored.Damaged:
            found.add(name)
    return found


def set_damaged_aside(folder: Folder) -> None:
    """They are then missing like any other. The caller holds the folder's lock."""
    for name in damaged_in(folder):
        (folder.log / name).replace(folder.log / f"{name}.damaged")


def read_log(folder: Folder, *, skips_damage: bool = False) -> Log:
    """Whatever is there."""
    names = file_names(folder) - (damaged_in(folder) if skips_damage else set())
    return Log(events_in(folder, names).values())


def _latest(folder: Folder) -> set[str]:
    return {path.name for path in folder.latest.glob("[0-9]*") if path.name.replace("-", "").isalnum()}


def missing_from(folder: Folder, log: Log) -> list[str]:
    """Each event names those before it, and the last is named outside the log."""
    named = _latest(folder).union(*(event.after for event in log.events))
    if not named and folder.originals.is_dir() and not folder.log.is_dir():
        return [_WHOLE_LOG]
    given_up = {name for loss in log.changes(Loss) for name in loss.events}
    return sorted(named - {event.name for event in log.events} - given_up)


def _of_the_loss(folder: Folder, missing: list[str]) -> str:
    if missing == [_WHOLE_LOG]:
        what = tr("{path}: the whole log is missing, so work or marks would be lost.", path=folder.log)
    else:
        what = tr_n(
            "{path}: {names} is missing, so work or marks would be lost.",
            "{path}: {names} are missing, so work or marks would be lost.",
            len(missing),
            path=folder.log,
            names=", ".join(f"{name}.json" for name in missing[:_SHOWN]),
        )
    last_resort = remedy(
        command=tr("If it is gone for good: grader grade {root} --accept-loss", root=folder.root),
        page=tr("If it is gone for good, the assignment's Overview lets you go on without it."),
    )
    return " ".join([what, tr("Wait until the folder has synced, or restore it from a backup."), last_resort])


def load_log(folder: Folder) -> Log:
    follower = Follower(folder)
    log = follower.log()
    while missing := missing_from(folder, log):
        earlier, log = log, follower.log()  # another run, or a student, may have added an event meanwhile
        if log is earlier:
            raise GraderError(_of_the_loss(folder, missing))
    return log


class Follower:
    """The log as it grows, for a server. Only new files are read, and missing ones are not asked after."""

    def __init__(self, folder: Folder, *, skips_damage: bool = False) -> None:
        self._folder, self._skips_damage = folder, skips_damage
        self._turn = Lock()
        self._names: set[str] = set()
        self._log = Log()
        self._settled: tuple[int, ...] | None = None  # the folder's stamp, once any later change must give another

    def log(self) -> Log:
        if (stamp := files.stamp(self._folder.log)) == self._settled:
            return self._log
        with self._turn:
            is_settled = bool(stamp) and time.time_ns() - stamp[1] > _COARSEST_CLOCK_NS
            names = file_names(self._folder)
            if not names >= self._names:  # the assignment was started again
                self._names, self._log = set(), Log()
            if self._skips_damage:
                names -= damaged_in(self._folder, names - self._names)
            if new := names - self._names:
                self._log = Log((events_in(self._folder, new) | self._log.by_name).values())
                self._names = names
            self._settled = stamp if is_settled else None
            return self._log


def note_latest(folder: Folder, log: Log) -> None:
    """The caller holds the folder's lock, as it does to append."""
    noted = _latest(folder)
    for name in set(log.latest) - noted:
        files.write(folder.latest / name, "", durable=True)
    for name in noted & {name for event in log.events for name in event.after}:
        (folder.latest / name).unlink(missing_ok=True)


def append(folder: Folder, log: Log, event: Event) -> Log:
    stored.save(folder.log / file_name(event), event)
    log = log.after(event)
    note_latest(folder, log)
    return log


def append_unlocked(folder: Folder, by: str, changes: Iterable[Change]) -> Event:
    """For a student, who must not wait for a run that holds the lock. It is on the disk when this returns.

    The event is like one made in another copy of the folder, so it is safe beside any other writer.
    """
    followed = _latest(folder)
    counts = (int(digits[0]) for name in followed | file_names(folder) if (digits := re.match(r"[0-9]+", name)))
    event = new_event(max(counts, default=0) + 1, sorted(followed), by, changes)
    files.write(folder.log / file_name(event), stored.as_json(event), durable=True, by_way_of=folder.incoming)
    files.write(folder.latest / event.name, "", by_way_of=folder.incoming)
    for name in followed:
        (folder.latest / name).unlink(missing_ok=True)
    return event
