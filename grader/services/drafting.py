"""An assignment that is not issued yet: its problems, its roster, and a look at a sheet."""

import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader import files, yaml_editing, yaml_files
from grader.bank import library
from grader.bank.problem import AS_STORED, Problem
from grader.course import enrolment, issuing
from grader.course.course_folder import CourseFolder
from grader.course.folder import Folder
from grader.course.issued import load_issued
from grader.course.roster import as_roster, read_roster
from grader.course.settings import MAX_PROBLEMS, Revision, Settings, Use, load_settings
from grader.course.students import Student
from grader.errors import GraderError
from grader.language import tr
from grader.render import sheet
from grader.render.instructions import typeset_instructions
from grader.render.markup import typeset_all
from grader.render.statement import statement
from grader.render.words import messages
from grader.services.publishing import TARGETS
from grader.services.starting import set_aside, too_many_problems
from grader.yaml_editing import Changes
from grader.yaml_files import MAX_YAML_BYTES, Fault

_LABEL = re.compile(r"(\d{1,3})([a-z]?)")
_BY_ITEM = ("points", "item_tolerance")


@dataclass(frozen=True)
class Chosen:
    """One of an assignment's problems, or why its file cannot be read."""

    entry: Use
    problem: Problem | None
    fault: str = ""


def _chosen(entry: Use, root: Path) -> Chosen:
    """No model is run unless the file is at fault, so that a page of many problems is quick."""
    with suppress(GraderError, Fault):
        content = yaml_files.unchecked(files.read_bytes(library.locate(entry.use, root), MAX_YAML_BYTES))
        return Chosen(entry, yaml_files.validated(content, Problem, AS_STORED))
    try:
        return Chosen(entry, library.load(entry.use, root))
    except GraderError as error:
        return Chosen(entry, None, str(error))


def chosen(root: Path, settings: Settings) -> list[Chosen]:
    return [_chosen(entry, root) for entry in settings.problems]


def rearranged(root: Path, settings: Settings, order: Sequence[int], added: Sequence[str] = ()) -> Changes:
    """Keep the problems at these places, in this order. Their points and tolerances follow them to their new labels."""
    entries = [*(settings.problems[place] for place in order), *(Use(use=name) for name in added)]
    if len(entries) > MAX_PROBLEMS:
        raise GraderError(too_many_problems(len(entries)))
    changes: dict[str, object] = {"problems": [entry.as_written for entry in entries]}
    numbers = {old + 1: new + 1 for new, old in enumerate(order)}
    written = yaml_editing.written(Folder(root).settings)
    for key in _BY_ITEM:
        labels = ((_LABEL.fullmatch(label), value) for label, value in (written.get(key) or {}).items())
        moved = {f"{numbers[int(at[1])]}{at[2]}": value for at, value in labels if at and int(at[1]) in numbers}
        changes[key] = moved or None
    return changes


def revise(root: Path, revision: Revision, roster: bytes | None = None) -> None:
    """`roster` is a CSV file, which `generate` will take unless it is given another."""
    folder = Folder(root)
    with folder.locked():
        if folder.issued.exists():
            raise GraderError(tr("This assignment has been issued meanwhile. Reload the page."))
        edit = yaml_editing.edit(folder.settings, Settings, revision(load_settings(folder)))
        typeset_instructions(edit.document.instructions, "typst")  # which refuses faulty mathematics
        edit.save()
        if roster is not None:
            files.write(folder.roster, roster, durable=True)


def check(root: Path) -> None:
    """Refuses an assignment that has no problems, or one that cannot be read."""
    issuing.questions_of(Folder(root), load_settings(Folder(root)))


def roster_in(path: Path) -> bytes:
    """A CSV file is kept as it is: an LMS's worksheet also says which account is whose."""
    students = read_roster(path)
    return files.read_bytes(path) if path.suffix.lower() == ".csv" else as_roster(students)


def roster_of(root: Path) -> bytes:
    """The class of an assignment that was issued."""
    students = load_issued(Folder(root)).enrolled
    if not students:
        raise GraderError(tr("That assignment has no students. Drop in a roster instead."))
    return as_roster(students)


def listed(root: Path) -> list[Student]:
    path = Folder(root).roster
    return read_roster(path) if path.is_file() else []


def issued_elsewhere(course: CourseFolder, root: Path) -> list[Path]:
    """The course's other assignments that were issued, the latest first."""
    others = [other for other in course.assignments().values() if other != root and Folder(other).issued.is_file()]
    return sorted(others, key=lambda other: -Folder(other).issued.stat().st_mtime_ns)


def fingerprint(root: Path) -> str:
    """Of everything that decides the sheets."""
    folder = Folder(root)
    settings = load_settings(folder)
    paths = [folder.roster, *(library.locate(entry.use, root) for entry in settings.problems)]
    contents = [settings.model_dump_json().encode(), *(files.read_bytes(path) for path in paths if path.is_file())]
    return hashlib.sha256(b"\0".join(contents)).hexdigest()


def preview(root: Path, form: str, version: str = "") -> str | bytes:
    """A sheet with the very numbers that its student would get. Nothing is written."""
    folder = Folder(root)
    settings = load_settings(folder)
    issued, language = issuing.freeze(folder, settings), settings.language
    sample = Student(id="0000", name=messages(language)["sheet"]["sample-name"])
    roster = listed(root) or [sample]
    if issued.versions:
        version = version if version in issued.versions else next(iter(issued.versions))
        nobody = sample.model_copy(update={"version": version, "variants": issued.versions[version]})
        student = next((one for one in enrolment.enrol(issued, roster).students if one.version == version), nobody)
    else:  # numbers are dealt in the order of ids, so the first needs nobody else's
        (student,) = enrolment.enrol(issued, [min(roster, key=lambda one: one.id)]).students
    statements = [statement(instance, language) for instance in issued.instances(student)]
    typeset = typeset_all(statements, language, TARGETS[form])
    content = sheet.Sheet(issued, student, statements, settings.due_on_sheets).content(
        typeset.__getitem__, TARGETS[form]
    )
    return sheet.as_pdf(content) if form == "pdf" else sheet.as_html(content, is_a_preview=True)


def reopen(root: Path, issued_id: str) -> Path:
    """Set the sheets and work aside, so that anything can be changed. The class stays. Returns where they went."""
    folder = Folder(root)
    with folder.locked():
        issued = load_issued(folder)
        if issued.id != issued_id:
            raise GraderError(tr("This assignment has been issued meanwhile. Reload the page."))
        aside = set_aside(folder) or root
        if issued.enrolled:
            if folder.roster.is_file():  # the first roster, which may be the instructor's only copy
                folder.roster.rename(aside / folder.roster.name)
            files.write(folder.roster, as_roster(issued.enrolled), durable=True)
        return aside
