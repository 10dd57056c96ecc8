"""Start an assignment, or start it again."""

import json
import re
import secrets
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from grader import files
from grader.bank import library
from grader.bank.sets import named_set
from grader.course import issuing
from grader.course.course_folder import CourseFolder, name_of
from grader.course.folder import Folder
from grader.course.identity import in_this_folder
from grader.course.issued import Issued, load_issued
from grader.course.settings import MAX_PROBLEMS, Settings
from grader.errors import GraderError
from grader.language import remedy, tr
from grader.render.words import messages
from grader.resources import TEMPLATES, in_language

DEFAULT_PROBLEMS = ("10.1", "10.2", "10.3", "10.4", "10.5")
MAX_TITLE = 200
_LONGEST_NAME = 40  # characters, of a folder
# The course's own folders, and those of an assignment that is opened alone.
_KEPT_NAMES = {"problems", "removed", "scores", "sheets", "key", "review", "submissions", "results"}


def too_many_problems(count: int) -> str:
    return tr(
        "an assignment takes up to {most} problems, not {count}. Split it in two.", most=MAX_PROBLEMS, count=count
    )


def init(
    root: Path,
    problems: Sequence[str] = (),
    language: str = "en",
    seed: str | None = None,
    set_name: str | None = None,
    *,
    title: str = "",
    may_be_blank: bool = False,
) -> Folder:
    """A ready-made set gives the title and the first problems, and any other `problems` follow those."""
    folder = Folder(root)
    if set_name is not None:
        ready = named_set(set_name)
        title = title or in_language(ready.title, language)
        in_set = set(map(library.locate, ready.problems))
        problems = [*ready.problems, *(name for name in problems if library.locate(name) not in in_set)]
    if len(problems) > MAX_PROBLEMS:
        raise GraderError(too_many_problems(len(problems)))
    if folder.settings.exists():
        raise GraderError(tr("{path}: this already exists. Edit it, or choose another folder.", path=folder.settings))
    lines = []
    for name in (_from_folder(name, root) for name in (problems if problems or may_be_blank else DEFAULT_PROBLEMS)):
        heading = " ".join(library.load(name, root).title.get(language, "").split())
        lines.append(f"  - {_quoted(name)}  # {heading}".removesuffix("  # "))
    template = (TEMPLATES / "assignment.yaml").read_text("utf-8")
    seed = _quoted(seed or secrets.token_hex(16))
    title = _quoted(title) if title else messages(language)["homework"]
    listing = "\n".join(["", *lines]) if lines else " []"
    files.write(
        folder.settings, template.format(title=title, language=language, seed=seed, problems=listing), durable=True
    )
    return folder


def _new_folder(course: CourseFolder, title: str) -> Path:
    """Named after the title, in a way that every system allows."""
    words = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).lower()))
    stem = words[:_LONGEST_NAME].rstrip("-")
    if not stem or files.safe_name(stem) != stem or stem.startswith("earlier-issue"):
        stem = f"assignment-{stem}".rstrip("-")
    taken = {*_KEPT_NAMES, *(name_of(path).casefold() for path in (course.root, *course.root.iterdir()))}
    for name in chain([stem], (f"{stem}-{number}" for number in count(2))):
        if name.casefold() not in taken:
            with suppress(FileExistsError):  # made by someone else just now
                (course.root / name).mkdir()
                break
    return course.root / name


def start_in(course: CourseFolder, title: str, language: str, set_name: str | None = None) -> Folder:
    """A new assignment in a folder of its own: blank, or with a ready-made set's problems."""
    usual = in_language(named_set(set_name).title, language) if set_name else messages(language)["homework"]
    title = one_line(title) or usual
    return init(_new_folder(course, title), (), language, None, set_name, title=title, may_be_blank=True)


def one_line(title: str) -> str:
    tidy = "".join(filter(str.isprintable, " ".join(title.split())))
    if len(tidy) > MAX_TITLE:
        raise GraderError(tr("A title may have up to {most} characters. Shorten it.", most=MAX_TITLE))
    return tidy


def _from_folder(name: str, root: Path) -> str:
    """assignment.yaml names a problem file from its own folder, not from where the command was run."""
    if not library.is_file_name(name) or not Path(name).is_file():
        return name
    return Folder(root).way_to(Path(name))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def refuse_if_its_issue_is_lost(folder: Folder) -> None:
    """A folder with no issued.json looks like a draft, though it may have been handed out and marked."""
    for place in (folder.sheets, folder.key, folder.submissions, folder.results):
        if any(path.is_file() for path in place.rglob("[!.]*")):
            cause = tr(
                "{issued}: this is missing, but {place} holds sheets or work that depend on it. Restore it from a "
                "backup.",
                issued=folder.issued,
                place=place,
            )
            otherwise = remedy(
                command=tr("If nothing was handed out: grader generate {root} --start-again", root=folder.root),
                page=tr("If nothing was handed out, make a new assignment."),
            )
            raise GraderError(f"{cause} {otherwise}")


def issued_or_frozen(folder: Folder, settings: Settings) -> Issued:
    """New numbers are never dealt over sheets or work that exist."""
    if folder.issued.exists():
        return in_this_folder(load_issued(folder), folder, settings.title)
    refuse_if_its_issue_is_lost(folder)
    return in_this_folder(issuing.freeze(folder, settings), folder, settings.title)


def set_aside(folder: Folder) -> Path | None:
    """Move all that was issued or handed in to a folder of its own, which opens as an assignment."""
    made = (folder.sheets, folder.key, folder.entry, folder.submissions, folder.latest, folder.results, folder.review)
    present = [path for path in (*made, folder.exports, folder.issued) if path.exists()]
    if not present:
        return None
    aside = next(path for number in count(1) if not (path := folder.root / f"earlier-issue-{number}").exists())
    files.write(aside / folder.settings.name, files.read_bytes(folder.settings))
    for path in present:
        path.rename(aside / path.name)
    return aside
