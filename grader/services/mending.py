"""Ways out of a folder that does not open: settings at fault, and files of the log that are gone for good."""

import secrets
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from grader import files
from grader.course import log_files
from grader.course.course_folder import CourseFolder
from grader.course.course_settings import CourseSettings, load_course_settings
from grader.course.folder import Folder
from grader.course.issued import Issued, load_issued
from grader.course.settings import Settings, Use, load_settings
from grader.course.times import read_deadline
from grader.errors import GraderError
from grader.services.assignment import Assignment
from grader.services.marked import Marked
from grader.yaml_files import Fault, under
from grader.yaml_mending import Keys, Mending, mended

_BY_ENTRY = ("extensions", "excused", "points", "item_tolerance")
_COURSE_BY_ENTRY = ("categories", "not_counted", "outside", "left", "grade_anyway", "mail")
_DEADLINE = {("due",), ("timezone",)}


@dataclass(frozen=True)
class Mended:
    switched_off: list[Keys]
    marked: Marked | None = None  # for an assignment that was issued


def _issued(folder: Folder) -> Issued | None:
    return load_issued(folder) if folder.issued.exists() else None


def _needed(issued: Issued | None) -> dict[str, Any]:
    """What no assignment can do without."""
    if issued is None:
        return {"seed": secrets.token_hex(16), "problems": []}
    uses = (Use(use=one.source, variant="textbook" if one.textbook else "random") for one in issued.questions)
    problems = [use.as_written for use in uses]
    return {"title": issued.title, "language": issued.language, "seed": issued.seed, "problems": problems}


def _check_students(issued: Issued | None, settings: Settings) -> None:
    if issued is None:
        return
    for key in settings.extensions:
        with under("extensions", key):
            _ = issued.directory[key]
    for number, key in enumerate(settings.excused):
        with under("excused", number):
            _ = issued.directory[key]


def fault_in_settings(root: Path) -> str:
    """What `mend` would put right, if anything."""
    folder = Folder(root)
    issued = _issued(folder)
    try:
        _check_students(issued, load_settings(folder))
    except GraderError as error:
        return str(error)
    except Fault as fault:
        return f"{folder.settings}: {fault.place[0]}: {fault}"
    return ""


def _mending(folder: Folder, given: dict[str, str] | None = None) -> Mending[Settings]:
    issued = _issued(folder)
    check, needed = partial(_check_students, issued), _needed(issued)
    return mended(folder.settings, Settings, by_entry=_BY_ENTRY.__contains__, needed=needed, given=given, check=check)


def deadline_to_ask_for(root: Path) -> dict[str, str] | None:
    """What is left of one that cannot be read. Without it, the late penalty and every extension would go too."""
    mending = _mending(Folder(root))
    rests_on_it = {("late_penalty",), ("extensions",)} & {keys[:1] for keys in mending.switched_off}
    if mending.document.deadline or not (rests_on_it or _DEADLINE & set(mending.switched_off)):
        return None
    return {"due": "", "timezone": mending.document.timezone or ""}


def _deadline(due: str, timezone: str) -> dict[str, str]:
    try:
        read_deadline(due, Settings(seed="-", problems=[], timezone=timezone or None).zone)
    except Fault as fault:
        raise GraderError(str(fault)) from None
    return {"due": due.replace("T", " "), "timezone": timezone}


def mend(root: Path, due: str = "", timezone: str = "", *, dry_run: bool = False) -> Mended:
    """`due` and `timezone` count only if there is a `deadline_to_ask_for`."""
    folder = Folder(root)
    with folder.locked():
        mending = _mending(folder, _deadline(due, timezone) if deadline_to_ask_for(root) else None)
        if not dry_run:
            files.write(folder.settings, mending.text, durable=True)
        if (issued := _issued(folder)) is None:
            return Mended(mending.switched_off)
        log = log_files.read_log(folder, skips_damage=True)  # a gap in the log must not stand in the way of this
        book = Assignment(folder, issued, mending.document, log).book()
        return Mended(mending.switched_off, Marked.of(folder, book))


def fault_in_the_course(course: CourseFolder) -> str:
    try:
        load_course_settings(course)
    except GraderError as error:
        return str(error)
    return ""


def mend_the_course(course: CourseFolder, *, dry_run: bool = False) -> Mended:
    with course.locked():
        mending = mended(course.settings, CourseSettings, by_entry=_COURSE_BY_ENTRY.__contains__)
        if not dry_run:
            files.write(course.settings, mending.text, durable=True)
        return Mended(mending.switched_off)


def has_a_gap_in_its_log(root: Path) -> bool:
    folder = Folder(root)
    log = log_files.read_log(folder, skips_damage=True)
    return bool(log_files.missing_from(folder, log) or log_files.damaged_in(folder))
