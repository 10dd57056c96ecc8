"""A draft becomes a problem file only once lint accepts it, and never at the cost of an edit made to that file."""

from dataclasses import dataclass
from pathlib import Path

from grader import files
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
from grader.yaml_rewriting import rewritten


class Clash(Exception):
    """The file has been edited since the draft was opened, in a place that the draft changes too."""


@dataclass(frozen=True)
class Saved:
    source: str
    has_other_edits: bool  # which were made to the file meanwhile, and have been kept


def _is_same(key: str, one: object, other: object) -> bool:
    """The order of parameters counts, since each may use those above it."""
    return repr(one) == repr(other) if key == "params" else one == other


def _merged(opened: Content, own: Content, theirs: Content) -> Content:
    """Section by section. Parts may have moved, so two edits of them are never joined."""
    merged = {}
    for key in theirs | own:
        was, mine, other = opened.get(key), own.get(key), theirs.get(key)
        is_untouched = _is_same(key, mine, was)
        if not (is_untouched or _is_same(key, other, was) or _is_same(key, other, mine)):
            raise Clash
        if (value := other if is_untouched else mine) is not None:
            merged[key] = value
    return merged


def new_text(draft: Draft, current: str) -> str:
    """`current` is the file as it now stands. Its comments, and the lines of all that has not changed, stay."""
    try:
        theirs = drafts.content_of(current)
    except GraderError:
        raise Clash from None
    content = _merged(drafts.content_of(draft.opened), draft.content(), theirs)
    return current if repr(content) == repr(theirs) else rewritten(current, content)


def _refuse_a_taken_name(course: CourseFolder, name: str) -> None:
    if drafts.is_taken(course, name):
        raise found(["id"], tr("The course already has a problem file called '{name}'. Choose another name.", name=name))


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
