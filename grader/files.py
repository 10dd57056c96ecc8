"""Reading what people save, and writing so that an interrupted run loses nothing."""

import os
import re
import secrets
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

from grader.errors import GraderError, cause_of
from grader.language import remedy, tr

MAX_FILE_BYTES = 200_000_000
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp949", "cp1252"]
_IN_LANGUAGE = {"ko": _ENCODINGS[:-1]}  # formulas with little Hangul would pass for Western text
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise GraderError(
                tr(
                    "{path}: this is over the limit of {size} MB. Split it, or leave it out.",
                    path=path,
                    size=limit // 1000000,
                )
            )
        return path.read_bytes()
    except OSError as error:
        raise GraderError(
            tr("{path}: cannot be read ({cause}). Check the name and the folder.", path=path, cause=cause_of(error))
        ) from None


def stamp(path: Path | str) -> tuple[int, ...]:
    """Its inode, time and size, which change when the file does."""
    try:
        found = os.stat(path)  # noqa: PTH116  (a server asks this many times a request)
    except OSError:
        return ()
    return found.st_ino, found.st_mtime_ns, found.st_size


def decode(data: bytes, language: str = "") -> str:
    import chardet

    encoding = chardet.detect(data, include_encodings=_IN_LANGUAGE.get(language, _ENCODINGS))["encoding"]
    try:
        return unicodedata.normalize("NFC", data.decode(encoding or "utf-8").removeprefix("\ufeff"))
    except UnicodeDecodeError:
        raise GraderError(tr("this is not text in an encoding that can be read. Save it again as UTF-8.")) from None


def write(
    path: Path, content: str | bytes, *, durable: bool = False, by_way_of: Path | None = None, private: bool = False
) -> None:
    with writing(path, durable=durable, by_way_of=by_way_of, private=private) as file:
        file.write(content.encode("utf-8", "replace") if isinstance(content, str) else content)


def _flush_folder(folder: Path) -> None:
    """A new name outlasts a power cut only once its folder is on the disk. Windows and some shares cannot be asked."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def writing(
    path: Path, *, durable: bool = False, by_way_of: Path | None = None, private: bool = False
) -> Iterator[BinaryIO]:
    """All or nothing. `durable` is for what cannot be rebuilt: it is on the disk before this returns.

    Until it is whole, it lies beside its place, or in the folder `by_way_of`. A `private` file is its owner's alone.
    """
    draft = (by_way_of or path.parent) / f".{secrets.token_hex(6)}.part"
    try:
        new_folders = list(takewhile(lambda folder: not folder.is_dir(), path.parents))
        for folder in {path.parent, draft.parent}:
            folder.mkdir(parents=True, exist_ok=True)
        if private:
            draft.touch(mode=0o600)
        with draft.open("wb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
        for new in (path, *new_folders) if durable else ():
            _flush_folder(new.parent)
    except OSError as error:
        raise GraderError(
            remedy(
                command=tr(
                    "{path}: cannot be written ({cause}). If it is open in Excel or another program, close it; if the "
                    "disk is full, make room. Then run the command again: nothing was lost.",
                    path=path,
                    cause=cause_of(error),
                ),
                page=tr(
                    "{path}: cannot be written ({cause}). If it is open in Excel or another program, close it; if the "
                    "disk is full, make room. Then try again: nothing was lost.",
                    path=path,
                    cause=cause_of(error),
                ),
            )
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def safe_name(text: str) -> str:
    """Text as a file name on any system. Different texts give different names."""
    name = re.sub(r"[^\w@+.-]|^[.-]|\.$", lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode()), text)
    return f"%{name}" if _RESERVED_ON_WINDOWS.fullmatch(name) or name.lower() == "all" else name
