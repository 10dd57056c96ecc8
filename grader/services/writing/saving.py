"""A draft becomes a problem file only once lint accepts it, and never at the cost of an edit made to that file."""

from dataclasses import dataclass
from pathlib import Path

from grader import files, yaml_files
from grader.bank.problem import AS_STORED, Problem
from grader.course.course_folder import CourseFolder
from grader.course.folder import Folder
from grader.errors import GraderError
from grader.language import tr
from grader.progress import Watcher
from grader.services import shelf
from grader.services.findings import found
from grader.services.writing import drafts, trying
from grader.services.writing.drafts import Draft, Version
from grader.services.writing.fields import Content
from grader.yaml_files import MAX_YAML_BYTES, Fault
from grader.yaml_rewriting import rewritten


class Clash(Exception):
    """The file has been edited since the draft was opened, in a place that the draft changes too."""


@dataclass(frozen=True)
class Saved:
    source: str
    has_other_edits: bool  # which were made to the file meanwhile, and have been kept


def _meaning(content: Content) -> Content:
    """The same however the file spells it. The order of parameters counts, since each may use those above it."""
    try:
        meaning = yaml_files.validated(content, Problem, AS_STORED).model_dump()
    except Fault as fault:
        raise found(fault.place, str(fault)) from None
    return meaning | {"params": list(meaning["params"].items())}


def _with_old_parts(own: Content, opened: Content) -> Content:
    """A part that has not changed keeps its spelling, and so its lines in the file."""
    old = list(zip(_meaning(opened)["parts"], opened["parts"], strict=True))
    new = zip(_meaning(own)["parts"], own["parts"], strict=True)
    return own | {"parts": [next((was for one, was in old if one == meaning), part) for meaning, part in new]}


def _merged(opened: Content, own: Content, theirs: Content) -> Content:
    """Section by section. Parts may have moved, so two edits of them are never joined."""
    was, mine = _meaning(opened), _meaning(own)
    try:
        other = _meaning(theirs)
    except GraderError:
        raise Clash from None
    changed = [key for key in mine if mine[key] not in (was[key], other[key])]
    if any(other[key] != was[key] for key in changed):
        raise Clash
    merged = theirs | {key: own.get(key) for key in changed}
    return {key: value for key, value in merged.items() if value is not None}


def new_text(draft: Draft, current: str) -> str:
    """`current` is the file as it now stands. Its comments, and the lines of all that has not changed, stay."""
    try:
        theirs = drafts.content_of(current)
    except GraderError:
        raise Clash from None
    opened = drafts.content_of(draft.opened)
    content = _merged(opened, _with_old_parts(draft.content(), opened), theirs)
    text = current if repr(content) == repr(theirs) else rewritten(current, content)
    if len(text.encode("utf-8", "replace")) > MAX_YAML_BYTES:
        raise GraderError(tr("This problem is too long to be saved. Shorten its longest text."))
    return text


def _refuse_a_taken_name(course: CourseFolder, name: str) -> None:
    if drafts.is_taken(course, name):
        raise found(
            ["id"], tr("The course already has a problem file called '{name}'. Choose another name.", name=name)
        )


def save(course: CourseFolder, draft: Draft, watcher: Watcher | None = None) -> Saved:
    """Raises `trying.Unready` or `Clash`. The draft is then kept."""
    drafts.keep(course, draft)
    existing, name = shelf.own_files(course).get(draft.source), draft.form.id.strip()
    with trying.at_its_field(draft):
        if not existing:
            _refuse_a_taken_name(course, name)
        current = drafts.text_in(existing) if existing else draft.opened
        text = new_text(draft, current)
        trying.lint_to_the_end(drafts.content_of(text), watcher)  # outside the lock, since it can take minutes
        with drafts.locked(course):
            if not existing:
                _refuse_a_taken_name(course, name)
            elif drafts.text_in(existing) != current:
                raise GraderError(tr("The file was changed while it was being checked. Save again."))
            path = existing or drafts.file_for(course, name)
            if text != current or not existing:
                files.write(path, text, durable=True)
            drafts.drop(course, [Version(id=draft.id, revision=draft.revision)])
    return Saved(shelf.source_of(course, path), has_other_edits=current != draft.opened)


def as_another_problem(course: CourseFolder, draft: Draft) -> Draft:
    """The way out of a `Clash` that keeps both."""
    form = draft.form.model_copy(update={"id": drafts.free_name(course, f"{draft.form.id[:50]}-copy")})
    return draft.model_copy(update={"source": "", "form": form})


def issued_with(course: CourseFolder, path: Path) -> list[Path]:
    """The assignments whose sheets and keys were made from this file."""
    roots = course.assignments().values()
    return [root for root in roots if Folder(root).issued.is_file() and path in shelf.files_named_by(root)]
