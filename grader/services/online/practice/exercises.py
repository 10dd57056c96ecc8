"""The problems that are open for practice, from `practice` in course.yaml."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from grader import yaml_files
from grader.bank import library
from grader.bank.kinship import Traits
from grader.bank.problem import AS_STORED, Problem
from grader.bank.sets import every_set, named_set
from grader.course.course_folder import CourseFolder
from grader.course.course_settings import load_course_settings
from grader.errors import GraderError, at
from grader.files import stamp
from grader.language import tr
from grader.services import course_setup, shelf

_LIKE_A_SET = re.compile(r"week[-_ ]?\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Exercise(shelf.Offered):
    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.problem.model_dump_json().encode()).hexdigest()

    @cached_property
    def traits(self) -> Traits:
        return Traits.of(self.problem)


@lru_cache(maxsize=512)
def _exercise(source: str, path: Path, _stamp: object) -> Exercise:
    is_own = library.is_file_name(source)
    exercise = Exercise(
        source, path, yaml_files.load(path, Problem, AS_STORED) if is_own else shelf.shipped(path).problem
    )
    with at(path):
        _ = exercise.traits  # raises if its parameters cannot be read
    return exercise


def _named(course: CourseFolder, name: str) -> list[Exercise]:
    """Each has one source, however it was named."""
    if library.is_file_name(name):
        path = library.locate(name, course.root)
        if not (course.holds(path) and path.is_file()):
            raise GraderError(tr("there is no problem file '{name}' in the course's folder.", name=name))
        return [_exercise(shelf.source_of(course, path), path, stamp(path))]
    names = named_set(name).problems if name in every_set() or _LIKE_A_SET.fullmatch(name) else [name]
    return [_exercise(path.stem, path, ()) for path in map(library.locate, names)]


@dataclass(frozen=True)
class Opened:
    exercises: dict[str, Exercise]  # by source
    faults: dict[str, str]  # by the entry that has it. The other entries still count


def opened(course: CourseFolder, entries: Iterable[str]) -> Opened:
    found = Opened({}, {})
    for name in entries:
        try:
            with at("course.yaml: practice"):
                found.exercises.update({one.source: one for one in _named(course, name)})
        except GraderError as error:
            found.faults[name] = str(error)
    return found


def _plain_name(course: CourseFolder, entry: str) -> str:
    """As the Practice page names it: by its id, where the file has an alias."""
    found = list(opened(course, [entry]).exercises)
    return found[0] if found and entry not in every_set() else entry


def ticked(course: CourseFolder, entries: Iterable[str]) -> list[str]:
    return [_plain_name(course, entry) for entry in entries]


def open_for_practice(course: CourseFolder, version: str, entries: list[str]) -> None:
    """The entries that stay keep their spelling and their order."""
    for name in entries:
        for exercise in _named(course, name):
            if exercise.is_own:
                library.load(exercise.source, course.root)  # with every check, so that no student meets its fault
    before = load_course_settings(course).practice
    staying = {plain: entry for plain, entry in zip(ticked(course, before), before, strict=True) if plain in entries}
    added = [name for name in dict.fromkeys(entries) if name not in staying]
    course_setup.set_practice(course, version, [*staying.values(), *added])
