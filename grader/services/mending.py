"""Make a broken assignment.yaml load again, by turning the settings at fault into comments."""

import re
import secrets
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent
from typing import Any

from grader import files, yaml_files
from grader.course.folder import Folder
from grader.course.issued import load_issued
from grader.course.settings import Settings, Use
from grader.errors import GraderError, at
from grader.yaml_files import MAX_YAML_BYTES, Content, Fault
from grader.yaml_rewriting import rewritten

_SETTING_STARTS = re.compile(r"(?m)^(?=[^\s#\]}-])")


@dataclass(frozen=True)
class Mending:
    text: str
    switched_off: list[str]  # the names of settings, and never their values: one may be the seed


def _read(piece: str) -> dict[str, Any] | None:
    try:
        data = Content(piece).data or {}
    except GraderError:
        return None
    return data if isinstance(data, dict) else None


def _needed(folder: Folder) -> dict[str, Any]:
    """What no assignment can do without."""
    if not folder.issued.exists():
        return {"seed": secrets.token_hex(16), "problems": []}
    issued = load_issued(folder)
    uses = (Use(use=one.source, variant="textbook" if one.textbook else "random") for one in issued.questions)
    problems = [use.as_written for use in uses]
    return {"title": issued.title, "language": issued.language, "seed": issued.seed, "problems": problems}


def _mending(folder: Folder) -> Mending:
    saved = files.read_bytes(folder.settings, MAX_YAML_BYTES)
    with at(folder.settings):
        pieces = _SETTING_STARTS.split("\n".join([*yaml_files.decoded(saved).splitlines(), ""]))
    sound: dict[int, dict[str, Any]] = {}
    for place, piece in enumerate(pieces):
        if (own := _read(piece)) is not None and not any(own.keys() & other.keys() for other in sound.values()):
            sound[place] = own
    needed = _needed(folder)
    while True:
        data = needed | {key: value for own in sound.values() for key, value in own.items() if value != ""}
        try:
            yaml_files.validated(data, Settings)
            break
        except Fault as fault:
            if (place := next((n for n, own in sound.items() if fault.place[0] in own), -1)) < 0:
                raise GraderError(str(fault)) from None
            del sound[place]
    text = "".join(piece if place in sound else indent(piece, "# ") for place, piece in enumerate(pieces))
    names = (re.search(r"(?m)^[^#\w\n]*(\w{1,20})\s*[:=\s]", piece) for n, piece in enumerate(pieces) if n not in sound)
    return Mending(rewritten(text, data), [name[1] for name in names if name])


def mend(root: Path, *, dry_run: bool = False) -> list[str]:
    """Returns the names of the settings that no longer count."""
    folder = Folder(root)
    if dry_run:
        return _mending(folder).switched_off
    with folder.locked():
        mending = _mending(folder)
        files.write(folder.settings, mending.text, durable=True)
        return mending.switched_off
