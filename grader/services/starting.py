"""Start an assignment, or start it again."""

import json
import secrets
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from grader import files
from grader.bank import library
from grader.bank.sets import named_set
from grader.course import issuing
from grader.course.folder import Folder
from grader.course.identity import in_this_folder
from grader.course.issued import Issued, load_issued
from grader.course.settings import MAX_PROBLEMS, Settings
from grader.errors import GraderError
from grader.render.words import messages
from grader.resources import TEMPLATES, in_language

DEFAULT_PROBLEMS = ("10.1", "10.2", "10.3", "10.4", "10.5")


def init(
    root: Path, problems: Sequence[str] = (), language: str = "en", seed: str | None = None, set_name: str | None = None
) -> Folder:
    """A ready-made set gives the title and the first problems, and any other `problems` follow those."""
    folder, title = Folder(root), messages(language)["homework"]
    if set_name is not None:
        ready = named_set(set_name)
        title = _quoted(in_language(ready.title, language))
        in_set = set(map(library.locate, ready.problems))
        problems = [*ready.problems, *(name for name in problems if library.locate(name) not in in_set)]
    if len(problems) > MAX_PROBLEMS:
        raise GraderError(f"an assignment takes up to {MAX_PROBLEMS} problems, not {len(problems)}. Split it in two.")
    if folder.settings.exists():
        raise GraderError(f"{folder.settings}: this already exists. Edit it, or choose another folder.")
    lines = []
    for name in (_from_folder(name, root) for name in problems or DEFAULT_PROBLEMS):
        heading = " ".join(library.load(name, root).title.get(language, "").split())
        lines.append(f"  - {_quoted(name)}  # {heading}".removesuffix("  # "))
    template = (TEMPLATES / "assignment.yaml").read_text("utf-8")
    seed = _quoted(seed or secrets.token_hex(16))
    files.write(
        folder.settings,
        template.format(title=title, language=language, seed=seed, problems="\n".join(lines)),
        durable=True,
    )
    return folder


def _from_folder(name: str, root: Path) -> str:
    """assignment.yaml names a problem file from its own folder, not from where the command was run."""
    if not library.is_file_name(name) or not Path(name).is_file():
        return name
    return Folder(root).way_to(Path(name))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def issued_or_frozen(folder: Folder, settings: Settings) -> Issued:
    """New numbers are never dealt over sheets or work that exist."""
    if folder.issued.exists():
        return in_this_folder(load_issued(folder), folder, settings.title)
    for place in (folder.sheets, folder.key, folder.submissions, folder.results):
        if any(path.is_file() for path in place.rglob("[!.]*")):
            raise GraderError(
                f"{folder.issued}: this is missing, but {place} holds sheets or work that depend on it. Restore it "
                f"from a backup. If nothing was handed out: grader generate {folder.root} --start-again"
            )
    return in_this_folder(issuing.freeze(folder, settings), folder, settings.title)


def set_aside(folder: Folder) -> Path | None:
    """Move all that was issued or handed in to a folder of its own, which opens as an assignment."""
    made = (folder.sheets, folder.key, folder.entry, folder.submissions, folder.latest, folder.results, folder.review)
    present = [path for path in (*made, folder.issued) if path.exists()]
    if not present:
        return None
    aside = next(path for number in count(1) if not (path := folder.root / f"earlier-issue-{number}").exists())
    files.write(aside / folder.settings.name, files.read_bytes(folder.settings))
    for path in present:
        path.rename(aside / path.name)
    return aside
