"""Change course.yaml for someone who does not edit YAML."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from grader import files, yaml_editing
from grader.course.course_folder import CourseFolder
from grader.course.course_settings import CourseSettings, load_course_settings
from grader.course.tables import heading
from grader.course.term.table import Term
from grader.errors import GraderError
from grader.language import tr
from grader.services import term
from grader.yaml_editing import Changes

# The keys that are saved together.
PARTS = {
    "about": ("title", "language"),
    "categories": ("categories", "not_counted"),
    "outside": ("outside",),
    "letters": ("letters",),
    "mail": ("mail",),
    "practice": ("practice",),
}
_SCORES = "scores"  # the folder for tables that are dropped on the page


@dataclass(frozen=True)
class TypedCategory:
    name: str
    weight: str  # a percent
    assignments: Sequence[str]
    drop_lowest: str = "0"
    combine: str = "points"


@dataclass(frozen=True)
class TypedColumn:
    column: str
    name: str
    max: str
    category: str = ""


def version_of(course: CourseFolder, part: str) -> str:
    """A form gives this back, so that it cannot write over what was saved after it was opened."""
    written = yaml_editing.written(course.settings)
    return hashlib.sha256(ascii([written.get(key) for key in PARTS[part]]).encode()).hexdigest()[:16]


@contextmanager
def _locked(course: CourseFolder, part: str = "", version: str = "") -> Iterator[CourseSettings]:
    with course.locked():
        if part and version_of(course, part) != version:
            raise GraderError(tr("These settings were changed after this page was opened. Reload it, and try again."))
        yield load_course_settings(course)


def _change(course: CourseFolder, changes: Changes) -> None:
    yaml_editing.change(course.settings, CourseSettings, changes)


def set_about(course: CourseFolder, version: str, title: str, language: str) -> None:
    with _locked(course, "about", version):
        _change(course, {"title": title.strip() or None, "language": language or None})


def set_mail(course: CourseFolder, version: str, typed: Mapping[str, str]) -> None:
    with _locked(course, "mail", version):
        _change(course, {("mail", key): text.strip() or None for key, text in typed.items()})


def set_practice(course: CourseFolder, version: str, entries: Sequence[str]) -> None:
    with _locked(course, "practice", version):
        _change(course, {"practice": list(entries) or None})


def _refuse_repeats(names: Sequence[str]) -> None:
    for place, name in enumerate(names):
        if not name:
            raise GraderError(tr("A row has no name. Give it one, or empty the row."))
        if name in names[:place]:
            raise GraderError(tr("'{name}' is there twice. Give each row its own name.", name=name))


def _as_written(typed: TypedCategory, order: Sequence[str]) -> dict[str, Any]:
    """What was listed before keeps its order."""
    if not typed.weight.strip():
        raise GraderError(tr("{name}: give this category a weight.", name=typed.name))
    return {
        "weight": f"{typed.weight.strip().removesuffix('%').strip()}%",
        "assignments": sorted(typed.assignments, key=[*order, *typed.assignments].index),
        "drop_lowest": typed.drop_lowest.strip().lstrip("0") or None,
        "combine": None if typed.combine == "points" else typed.combine,
    }


def set_categories(
    course: CourseFolder, version: str, typed: Sequence[TypedCategory], not_counted: Sequence[str]
) -> None:
    filled = [one for one in typed if one.name or one.weight.strip() or one.assignments]
    _refuse_repeats([one.name for one in filled])
    with _locked(course, "categories", version) as settings:
        before = {name: category.assignments for name, category in settings.categories.items()}
        categories = {one.name: _as_written(one, before.get(one.name, [])) for one in filled}
        changes = {"categories": categories or None, "not_counted": list(not_counted) or None}
        edit = yaml_editing.edit(course.settings, CourseSettings, changes)
        term.checked_plan(course, edit.document)
        edit.save()


def set_letters(course: CourseFolder, version: str, typed: Sequence[tuple[str, str]]) -> None:
    filled = [(letter.strip(), bound.strip()) for letter, bound in typed if letter.strip() or bound.strip()]
    _refuse_repeats([letter for letter, _ in filled])
    with _locked(course, "letters", version):
        _change(course, {"letters": dict(filled) or None})


def set_status(course: CourseFolder, student: str, status: str) -> None:
    """`status` is "left", "grade_anyway", or empty to go by the rosters."""
    with _locked(course) as settings:
        found = term.worked_out(course, settings)
        person = found.standing_of(student).person
        changes = {}
        for key, listed in (("left", settings.left), ("grade_anyway", settings.grade_anyway)):
            others = [one for one in listed if found.people.find(one) is not person]
            changes[key] = (others + [student] * (key == status)) or None
        _change(course, changes)


def set_outside_rules(course: CourseFolder, version: str, rules: Mapping[str, Mapping[str, object]]) -> None:
    with _locked(course, "outside", version):
        _change(course, {("outside", name, key): value for name, own in rules.items() for key, value in own.items()})


def _placing(settings: CourseSettings, homes: Mapping[str, str]) -> dict[Any, Any]:
    """The changes that move each name to its category, or out of all of them."""
    changes: dict[Any, Any] = {"not_counted": [name for name in settings.not_counted if name not in homes] or None}
    for category, own in settings.categories.items():
        staying = [name for name in own.assignments if homes.get(name, category) == category]
        coming = [name for name, home in homes.items() if home == category and name not in staying]
        if staying + coming != own.assignments:
            changes["categories", category, "assignments"] = staying + coming
    return changes


def forget(course: CourseFolder, name: str) -> None:
    """An assignment that is going, which the term would otherwise wait for."""
    with _locked(course) as settings:
        _change(course, _placing(settings, {name: ""}))


def remove_outside(course: CourseFolder, name: str) -> None:
    """Its table stays in the folder."""
    with _locked(course) as settings:
        if name in settings.outside:
            _change(course, {("outside", name): None} | _placing(settings, {name: ""}))


def _place_for(course: CourseFolder, settings: CourseSettings, table: Path, names: set[str]) -> str:
    """Two tables may have one name, so a file is written over only if all that was read from it is being replaced."""
    folders = (f"{_SCORES}/{number}" if number > 1 else _SCORES for number in count(1))
    for file in (f"{folder}/{table.name}" for folder in folders):
        path = term.path_of(course, file)
        users = {name for name, rule in settings.outside.items() if course.root / rule.file == path}
        if not path.exists() or (users and users <= names) or files.read_bytes(path) == files.read_bytes(table):
            break
    return file


def scores_from(course: CourseFolder, table: Path, columns: Iterable[str]) -> dict[str, str]:
    """By column, the name of the score that an earlier version of this table gave."""
    rules = {
        name: rule for name, rule in load_course_settings(course).outside.items() if Path(rule.file).name == table.name
    }
    found = {
        column: [name for name, rule in rules.items() if heading(rule.column or name) == heading(column)]
        for column in columns
    }
    return {column: names[0] for column, names in found.items() if len(names) == 1}


def add_outside(course: CourseFolder, table: Path, columns: Sequence[TypedColumn], *, dry_run: bool = False) -> Term:
    """The table is copied into the course. Returns the term as it then stands."""
    if not columns:
        raise GraderError(tr("Tick at least one column of scores."))
    _refuse_repeats([one.name for one in columns])
    data = files.read_bytes(table)
    with _locked(course) as settings:
        file = _place_for(course, settings, table, {one.name for one in columns})
        path = term.path_of(course, file)
        changes = _placing(settings, {one.name: one.category for one in columns})
        for one in columns:
            if not one.max.strip():
                raise GraderError(tr("{name}: say what full marks are.", name=one.name))
            if settings.categories and one.category not in settings.categories:
                raise GraderError(tr("{name}: choose its category.", name=one.name))
            rule = {"file": file, "column": one.column, "max": one.max.strip()}
            changes |= {("outside", one.name, key): value for key, value in rule.items()}
        edit = yaml_editing.edit(course.settings, CourseSettings, changes)
        found = term.worked_out(course, edit.document, {path: data})
        if not dry_run:
            files.write(path, data, durable=True)
            edit.save()
        return found
