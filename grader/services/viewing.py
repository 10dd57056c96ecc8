"""What can be shown of a file that a student handed in. These take no lock, and any thread may call them."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from grader import files
from grader.course.cache import key_of
from grader.course.folder import Folder
from grader.documents import limits, pictures
from grader.documents.child import apart
from grader.documents.kinds import true_suffix
from grader.documents.limits import DAMAGED, LOCKED, OVERSIZED, Unreadable
from grader.documents.reading import DOCUMENTS, read_document
from grader.documents.signs import for_reading
from grader.errors import GraderError
from grader.language import to_translate, tr

_TEXTS = (
    ".txt",
    ".text",
    ".md",
    ".markdown",
    ".rmd",
    ".qmd",
    ".json",
    ".csv",
    ".tsv",
    ".r",
    ".py",
    ".stan",
    ".svg",
    "",
)
_OTHER_KIND, _EMPTY = "other-kind", "empty"
_REASONS = {
    DAMAGED: to_translate(
        "This file is damaged, and cannot be shown. Try the download, or ask the student for it again."
    ),
    LOCKED: to_translate("This file has a password. Ask the student for a copy without one."),
    OVERSIZED: to_translate("This file is too large to show here. Download it, and open it on your computer."),
    _OTHER_KIND: to_translate("This kind of file cannot be shown here. Download it, and open it on your computer."),
    _EMPTY: to_translate("No text or picture was found in this file. Download it to make sure."),
}


@dataclass(frozen=True)
class Preview:
    name: str
    pages: int = 0  # of a PDF or a photo; of any other document, the pictures in it
    text: str = ""  # plain text, with formulas between dollars
    reason: str = ""  # why nothing can be shown


@dataclass(frozen=True)
class Picture:
    data: bytes
    media_type: str = "image/jpeg"


def kept_file(root: Path, path: str) -> Path:
    """`path` is from the assignment's folder, as a mark gives it. Only what was handed in can be named."""
    with suppress(OSError, ValueError):
        file = (root / path).resolve()
        if file.is_relative_to(root.resolve() / Folder(root).originals.relative_to(root)) and file.is_file():
            return file
    raise GraderError(tr("This file is not among the work that was handed in. Take it in again."))


def _remembered(root: Path, file: Path, what: object, make: Callable[[], bytes]) -> bytes:
    """A kept file never changes, and its folder is named for its bytes. Losing what is stored here costs only time."""
    stored = Folder(root).previews / key_of(file.parts[-2:], file.stat().st_size, what)[:32]
    with suppress(OSError):
        return stored.read_bytes()
    made = make()
    with suppress(GraderError):
        files.write(stored, made, durable=True)  # or a power cut could leave it empty for good
    return made


def _text(data: bytes, suffix: str) -> str:
    if suffix in _TEXTS:
        if len(data) > limits.MAX_CHARACTERS:
            raise Unreadable(OVERSIZED)
        try:
            return files.decode(data)
        except GraderError:
            raise Unreadable(_OTHER_KIND) from None
    document = read_document(data, suffix, "")
    if document.fault:
        raise Unreadable(document.fault)
    return for_reading(document.text)


def _survey(file: Path) -> bytes:
    """Its number of pages and its text, as JSON."""
    suffix, pages, text = file.suffix.lower(), 0, ""
    if suffix not in (*pictures.PHOTOS, *DOCUMENTS, *_TEXTS):
        raise Unreadable(_OTHER_KIND)
    data = files.read_bytes(file)
    suffix = true_suffix(data, suffix)
    if suffix == ".doc":
        raise Unreadable(_OTHER_KIND)
    if suffix not in _TEXTS:
        pages = apart(pictures.count_pages, data, suffix)
    if suffix not in (*pictures.PHOTOS, ".pdf"):
        try:
            text = _text(data, suffix)
        except Unreadable:
            if not pages:
                raise
    if not (pages or text.strip()):
        raise Unreadable(_EMPTY)
    return json.dumps([pages, text]).encode()


@lru_cache(maxsize=256)
def _surveyed(root: Path, file: Path) -> tuple[int, str, str]:
    """With the code of a reason. That is not stored, since a busy computer may have been the cause."""
    try:
        pages, text = json.loads(_remembered(root, file, "survey", lambda: _survey(file)))
    except Unreadable as fault:
        return 0, "", fault.reason
    return pages, text, ""


def preview(root: Path, path: str) -> Preview:
    try:
        file = kept_file(root, path)
        pages, text, reason = _surveyed(root, file)
    except GraderError as error:
        return Preview(unquote(path.rpartition("/")[2]), reason=str(error))
    return Preview(unquote(file.name), pages, text, reason and tr(_REASONS[reason]))


def page(root: Path, path: str, number: int) -> Picture:
    """Counted from 1."""
    file = kept_file(root, path)

    def draw() -> bytes:
        shown = preview(root, path)
        if not 1 <= number <= shown.pages:
            raise GraderError(shown.reason or tr("This file has no page {number}. Choose another.", number=number))
        data = files.read_bytes(file)
        try:
            return apart(pictures.draw_page, data, true_suffix(data, file.suffix.lower()), number)
        except Unreadable as fault:
            raise GraderError(tr(_REASONS[fault.reason])) from None

    return Picture(_remembered(root, file, number, draw))
