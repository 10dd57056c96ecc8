"""The one kind of error that an instructor sees, and help in wording messages."""

import errno
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches

from grader.language import to_translate, tr

_SYSTEM_CAUSES = {
    errno.ENOENT: to_translate("No such file or directory"),
    errno.EACCES: to_translate("Permission denied"),
    errno.EPERM: to_translate("Operation not permitted"),
    errno.EISDIR: to_translate("Is a directory"),
    errno.ENOTDIR: to_translate("Not a directory"),
    errno.EEXIST: to_translate("File exists"),
    errno.ENOTEMPTY: to_translate("Directory not empty"),
    errno.ENOSPC: to_translate("No space left on device"),
    errno.EDQUOT: to_translate("Disk quota exceeded"),
    errno.EFBIG: to_translate("File too large"),
    errno.EROFS: to_translate("Read-only file system"),
    errno.ENAMETOOLONG: to_translate("File name too long"),
    errno.EBUSY: to_translate("Device or resource busy"),
    errno.EIO: to_translate("Input/output error"),
}


class GraderError(Exception):
    """A file or model is at fault. The message names the place and the remedy."""


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put `place` in front of any error raised inside."""
    try:
        yield
    except GraderError as error:
        raise GraderError(f"{place}: {error}") from None


def cause_of(error: OSError) -> str:
    """What the operating system said, in the reader's language. A rare cause keeps the system's own words."""
    known = _SYSTEM_CAUSES.get(error.errno or 0)
    return tr(known) if known else tr("the system says: {words}", words=error.strerror or error)


def nearest(name: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(name, list(known), n=1)), None)


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or lists them all."""
    names = list(known)
    near = nearest(name, names)
    return tr("Did you mean '{near}'?", near=near) if near else tr("Choose from: {names}.", names=", ".join(names))


def some_of(names: Iterable[str], most: int = 3) -> str:
    """The first few different ones, and how many more there are."""
    distinct = list(dict.fromkeys(names))
    first, others = ", ".join(distinct[:most]), len(distinct) - most
    return tr("{names} and {count} more", names=first, count=others) if others > 0 else first


def naming(notice: str, names: Sequence[str]) -> list[str]:
    """The notice, already translated, with the names after it, if there are any."""
    return [f"{notice}: {', '.join(names)}."] if names else []
