"""A term's grades: of a course, by its course.yaml, or of any assignments, added up."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader import files, progress
from grader.course.course_folder import CourseFolder, is_an_assignment, name_of
from grader.course.course_settings import CourseSettings, load_course_settings
from grader.course.folder import Folder
from grader.course.gradebook import Gradebook
from grader.course.term import table
from grader.course.term.outside import Reading, ScoreTable
from grader.course.term.people import People
from grader.course.term.plan import Plan, plan_of
from grader.course.term.rules import Outside
from grader.course.term.scores import Scored
from grader.course.term.table import Term
from grader.errors import GraderError, at
from grader.language import remedy, tr
from grader.render.term_workbook import as_workbook
from grader.services.kept_open import current_book
from grader.services.starting import refuse_if_its_issue_is_lost


def _in_counting_order(name: str) -> list[str]:
    """hw2 before hw10."""
    return [piece.zfill(20) if piece.isdecimal() else piece for piece in re.split(r"(\d+)", name)]


def assignments_of(course: CourseFolder) -> dict[str, Path]:
    return dict(sorted(course.assignments().items(), key=lambda pair: _in_counting_order(pair[0])))


def issued_in(course: CourseFolder) -> dict[str, Path]:
    return {name: root for name, root in assignments_of(course).items() if Folder(root).issued.is_file()}


def checked_plan(course: CourseFolder, settings: CourseSettings) -> Plan:
    folders = course.assignments()
    plan = plan_of(settings, folders, list(issued_in(course)))
    for name in plan.names:
        is_elsewhere = re.search(r"[/\\]", name) or (course.root / name).is_symlink()
        if is_elsewhere and name not in folders and name not in settings.outside:
            raise GraderError(
                tr("{name}: an assignment must lie directly in the course's folder. Move it there.", name=name)
            )
    return plan


def _book(root: Path) -> Gradebook:
    """A fault says which of the assignments it is in."""
    try:
        return current_book(root)
    except GraderError as error:
        raise error if str(error).startswith(str(root)) else GraderError(f"{root}: {error}") from None


def _marked(roots: Sequence[Path], *, minds_dates: bool) -> tuple[People, list[Scored]]:
    people, columns = People(), []
    for root in progress.shown(roots, tr("Adding up the term"), len(roots)):
        columns.append(table.add_assignment(people, name_of(root.resolve()), _book(root), minds_dates=minds_dates))
    return people, columns


def path_of(course: CourseFolder, file: str) -> Path:
    path = course.root / file.replace("\\", "/")
    if not course.holds(path):
        raise GraderError(tr("{file}: this is outside the course's folder. Copy the table into it.", file=file))
    return path


def _read(course: CourseFolder, name: str, rule: Outside, people: People, unsaved: Mapping[Path, bytes]) -> Reading:
    path = path_of(course, rule.file)
    data = unsaved[path] if path in unsaved else files.read_bytes(path)
    with at(f"{rule.file} ({name})"):
        return ScoreTable(path.name, data).read(name, rule, people)


def worked_out(course: CourseFolder, settings: CourseSettings, unsaved: Mapping[Path, bytes] | None = None) -> Term:
    """`unsaved` has tables of outside scores that are only being tried."""
    with at(course.settings):
        plan = checked_plan(course, settings)
    issued = issued_in(course)
    for name, root in course.assignments().items():
        if name not in issued and name not in settings.not_counted and Folder(root).log.is_dir():
            refuse_if_its_issue_is_lost(Folder(root))
    roots = [issued[name] for name in plan.names if name in issued]
    people, marked = _marked(roots, minds_dates=bool(settings.categories))
    columns, readings = {scored.name: scored for scored in marked}, {}
    for name in plan.names:
        if rule := settings.outside.get(name):
            scored = columns[name] = Scored(name, rule.file, rule.max, is_outside=True)
            readings[scored] = _read(course, name, rule, people, unsaved or {})
            for person, score in readings[scored].scores.items():
                person.scores[scored] = score
        elif name not in columns:
            columns[name] = table.add_unissued(people, name)
    return replace(table.weighed(people, columns, settings, plan.unplaced), readings=readings)


def of_a_course(course: CourseFolder) -> Term:
    return worked_out(course, load_course_settings(course))


def _course_named(roots: Sequence[Path]) -> CourseFolder | None:
    """An assignment that has a course.yaml of its own is a course too."""
    if len(roots) > 1 or not roots[0].is_dir():
        return None
    course = CourseFolder(roots[0])
    return course if course.settings.is_file() or not is_an_assignment(course.root) else None


def _refuse_to_write_over_scores(course: CourseFolder, settings: CourseSettings, out: Path) -> None:
    if any(out.resolve() == path_of(course, rule.file).resolve() for rule in settings.outside.values()):
        raise GraderError(tr("{path}: outside scores are read from this file. Choose another --out.", path=out))


def term(roots: Sequence[Path], out: Path | None = None) -> Term:
    """Of one course, or of any assignments. With `out`, it is written there as a workbook."""
    if out and out.suffix.lower() != ".xlsx":
        raise GraderError(tr("{path}: end the name in .xlsx.", path=out))
    roots = list({root.resolve(): root for root in roots}.values())
    if course := _course_named(roots):
        settings = load_course_settings(course)
        if out:
            _refuse_to_write_over_scores(course, settings, out)
        found = worked_out(course, settings)
        if not found.standings:
            raise GraderError(
                remedy(
                    command=tr(
                        "{path}: nothing that counts has been issued here. Run `grader generate` first.", path=roots[0]
                    ),
                    page=tr("No assignment that counts has been issued yet. Issue one first."),
                )
            )
    else:
        found = table.added_up(*_marked(roots, minds_dates=False))
    if out:
        files.write(out, as_workbook(found))
    return found
