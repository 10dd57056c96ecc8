"""Photos and PDFs in a draft. Each is opened once as it comes, so that the student learns at once if it is damaged."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from threading import Lock

from grader import files
from grader.course.online.drafts import Attached, kept_at
from grader.documents import pictures
from grader.documents.limits import LOCKED, OVERSIZED, Unreadable
from grader.language import tr
from grader.services.online.homework import Homework
from grader.services.online.refusal import Refusal

MOST_BYTES = 20_000_000  # of one file
MOST_FILES = 20
MOST_BYTES_IN_ALL = 100_000_000
_LONGEST_STEM = 60
_keeping = Lock()  # or one student's removing could take the bytes that another is attaching


def look_over(path: Path, name: str) -> tuple[str, int, bytes]:
    """In a worker. Gives the ending that it should have, its number of pages, and a small picture of the first."""
    data = path.read_bytes()
    try:
        suffix = pictures.suffix_of(data)
        return suffix, pictures.count_pages(data, suffix), pictures.thumbnail(data, suffix)
    except Exception as error:  # a decoder can raise nearly anything
        reason = error.reason if isinstance(error, Unreadable) else ""
    sentences = {
        LOCKED: tr("{name} has a password. Save it without one, and attach it again.", name=name),
        OVERSIZED: tr("{name} has too many pixels. Take the photo at a smaller size.", name=name),
    }
    other = tr(
        "{name} is not a photo or a PDF that can be opened. Save it as a PDF, or take the photo again.", name=name
    )
    raise Refusal(sentences.get(reason, other))


def _plain(name: str) -> str:
    last = re.split(r"[/\\]", unicodedata.normalize("NFC", name))[-1]
    return "".join(filter(str.isprintable, last))


def _named(name: str, suffix: str) -> str:
    """A phone may give a photo the ending of a PDF, or none."""
    path = PurePosixPath(name)
    is_right = path.suffix.lower() in ((".pdf",) if suffix == ".pdf" else pictures.PHOTOS)
    return f"{path.stem[:_LONGEST_STEM].strip('. ') or 'file'}{path.suffix.lower() if is_right else suffix}"


def thumbnail_of(path: Path) -> Path:
    return path.with_suffix(".jpg")


def _refuse_too_much(homework: Homework, size: int) -> None:
    attached = homework.drafts.current().files
    if size > MOST_BYTES:
        raise Refusal(tr("That is over the limit of {size:g} MB. Send something smaller.", size=MOST_BYTES / 10**6))
    if len(attached) >= MOST_FILES or size + sum(file.size for file in attached) > MOST_BYTES_IN_ALL:
        raise Refusal(
            tr(
                "You can attach {count} files, of {size} MB in all. Remove one first.",
                count=MOST_FILES,
                size=MOST_BYTES_IN_ALL // 10**6,
            )
        )


def attach(
    homework: Homework,
    name: str,
    data: bytes,
    in_a_worker: Callable[[Callable[[], tuple[str, int, bytes]]], tuple[str, int, bytes]],
) -> None:
    homework.refuse_if_closed()
    _refuse_too_much(homework, len(data))
    digest, name = hashlib.sha256(data).hexdigest(), _plain(name)
    path = kept_at(homework.course, digest)
    unchecked = path.with_name(f".{secrets.token_hex(6)}.part")
    files.write(unchecked, data, durable=True)
    try:
        suffix, pages, thumbnail = in_a_worker(partial(look_over, unchecked, name[:_LONGEST_STEM]))
        with _keeping:
            unchecked.replace(path)
            files.write(thumbnail_of(path), thumbnail)
            homework.drafts.attach(Attached(digest, _named(name, suffix), len(data), pages), homework.now)
    finally:
        unchecked.unlink(missing_ok=True)


def detach(homework: Homework, digest: str) -> None:
    """A hand-in has its own copy."""
    homework.refuse_if_closed()
    with _keeping:
        if homework.drafts.detach(digest):
            path = kept_at(homework.course, digest)
            for own in (path, thumbnail_of(path)):
                own.unlink(missing_ok=True)
