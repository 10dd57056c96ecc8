"""submissions/log: a file for each event, never rewritten. The files of two copies can simply be put together."""

from grader import files
from grader.course import format_1, stored
from grader.course.events import Event, Loss
from grader.course.folder import Folder
from grader.course.log import Log
from grader.errors import GraderError

_WHOLE_LOG = "the whole log"
_SHOWN = 5


def read_log(folder: Folder) -> Log:
    """Whatever is there. A file's name counts for nothing, since syncing may change it or copy the file."""
    paths = sorted(path for path in folder.log.glob("*.json") if not path.name.startswith("."))
    contents = {path: stored.read(path) for path in paths}
    events = format_1.events({path: content for path, content in contents.items() if content["format"] == 1})
    events += [stored.checked(path, content, Event) for path, content in contents.items() if content["format"] > 1]
    return Log({event.name: event for event in events}.values())


def _latest(folder: Folder) -> set[str]:
    return {path.name for path in folder.latest.glob("[0-9]*") if path.name.replace("-", "").isalnum()}


def missing_from(folder: Folder, log: Log) -> list[str]:
    """Each event names those before it, and the last is named outside the log."""
    named = _latest(folder).union(*(event.after for event in log.events))
    if not named and folder.originals.is_dir() and not folder.log.is_dir():
        return [_WHOLE_LOG]
    given_up = {name for loss in log.changes(Loss) for name in loss.events}
    return sorted(named - {event.name for event in log.events} - given_up)


def load_log(folder: Folder) -> Log:
    log = read_log(folder)
    if missing_from(folder, log):
        log = read_log(folder)  # another run may have added an event meanwhile
    if missing := missing_from(folder, log):
        names = [name if name == _WHOLE_LOG else f"{name}.json" for name in missing[:_SHOWN]]
        raise GraderError(
            f"{folder.log}: {', '.join(names)} {'is' if len(names) == 1 else 'are'} missing, so work or marks would "
            "be lost. Wait until the folder has synced, or restore it from a backup. If it is gone for good: "
            f"grader grade {folder.root} --accept-loss"
        )
    return log


def note_latest(folder: Folder, log: Log) -> None:
    """The caller holds the folder's lock, as it does to append."""
    noted = _latest(folder)
    for name in set(log.latest) - noted:
        files.write(folder.latest / name, "", durable=True)
    for name in noted & {name for event in log.events for name in event.after}:
        (folder.latest / name).unlink(missing_ok=True)


def append(folder: Folder, log: Log, event: Event) -> Log:
    stored.save(folder.log / f"{event.name}.json", event)
    log = log.after(event)
    note_latest(folder, log)
    return log
