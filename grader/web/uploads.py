"""Files that were dropped on a page. They lie in a temporary folder until the request ends."""

import re
import tempfile
import unicodedata
from pathlib import Path

from flask import g, request

_UNFIT = re.compile(r'[\x00-\x1f<>:"|?*]|[. ]$')  # for a file's name on some system
_MOST_BYTES = 240  # of one name
_DEEPEST = 8  # folders


def _fit(name: str) -> str:
    """The end is kept, since it says what kind of file this is."""
    return _UNFIT.sub("_", name).encode("utf-8", "replace")[-_MOST_BYTES:].decode("utf-8", "ignore")


def folders() -> list[Path]:
    return list(g.get("upload_folders", []))


def _new_folder() -> Path:
    folder = Path(g.until_the_end.enter_context(tempfile.TemporaryDirectory(prefix="grader-"))) / "upload"
    g.upload_folders = [*folders(), folder]
    return folder


def as_if_dropped(name: str, content: bytes) -> Path:
    path = _new_folder() / name
    path.parent.mkdir()
    path.write_bytes(content)
    return path


def saved(field: str) -> list[Path]:
    """Each file or folder that was dropped, under its own name: that may say whose it is."""
    dropped: list[Path] = []
    for file in request.files.getlist(field):
        steps = re.split(r"[/\\]", unicodedata.normalize("NFC", file.filename or ""))
        if not (names := [_fit(step) for step in steps if step.strip(".")][-_DEEPEST:]):
            continue
        folder = next((one for one in folders() if not one.joinpath(*names).exists()), None) or _new_folder()
        path = folder.joinpath(*names)
        path.parent.mkdir(parents=True, exist_ok=True)
        file.save(path)
        dropped.append(folder / names[0])
    return list(dict.fromkeys(dropped))
