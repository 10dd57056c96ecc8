"""The problems that a course can choose from: its own, and the bank's. Nothing here runs a model, so it is quick."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path

from grader import yaml_files
from grader.bank import library
from grader.bank.problem import AS_STORED, Problem
from grader.bank.sets import every_set
from grader.course.course_folder import CourseFolder
from grader.course.folder import Folder
from grader.course.settings import load_settings
from grader.errors import GraderError
from grader.language import reader, tr
from grader.render import catalogue
from grader.resources import in_language

_TEMPLATE_TAG = re.compile(r"\{\{[^{}]*\}\}|\{%[^{}]*%\}")


@dataclass(frozen=True)
class Offered:
    source: str  # a bank id, or a file's path from the course's folder
    path: Path
    problem: Problem  # only its layout has been checked

    @property
    def is_own(self) -> bool:
        return library.is_file_name(self.source)

    @property
    def id(self) -> str:
        return self.problem.id

    @property
    def title(self) -> str:
        return in_language(self.problem.title, reader().language) or self.id

    @property
    def topics(self) -> dict[str, str]:
        """Each with its name for the reader. The first is its main one."""
        return {topic: catalogue.topic_name(topic, reader().language) for topic in self.problem.topics}

    @property
    def kind(self) -> str:
        return self.problem.kind

    @property
    def kinds(self) -> dict[str, int]:
        return catalogue.kinds_of(self.problem)

    @property
    def points(self) -> Fraction:
        return sum((part.default_points for part in self.problem.parts), Fraction(0))

    @property
    def searchable(self) -> str:
        """What a student would read, in every language and every story."""
        problem = self.problem
        texts = [problem.title, problem.text, *(words for story in problem.stories for words in story.values())]
        for part in problem.parts:
            texts += [part.text, *(option.text for option in part.choices)]
        return catalogue.search_text(problem, (_TEMPLATE_TAG.sub("", one) for text in texts for one in text.values()))

    def use_in(self, root: Path) -> str:
        """As this assignment's assignment.yaml names it."""
        return Folder(root).way_to(self.path) if self.is_own else self.source


def shipped(path: Path) -> Offered:
    """From one of the product's own files."""
    return Offered(path.stem, path, yaml_files.validated(yaml_files.plain(path), Problem, AS_STORED))


@cache
def bank() -> list[Offered]:
    """In teaching order."""
    found, sets = list(map(shipped, library.bank_paths())), every_set()
    return sorted(found, key=lambda one: catalogue.place_in_the_bank(one.problem, one.source, sets))


def files_named_by(root: Path) -> list[Path]:
    """The problem files that an assignment uses."""
    try:
        names = [entry.use for entry in load_settings(Folder(root)).problems]
    except GraderError:  # its own page says what is wrong
        return []
    return [library.locate(name, root).resolve() for name in names if library.is_file_name(name)]


def source_of(course: CourseFolder, path: Path) -> str:
    return path.resolve().relative_to(course.root).as_posix()


def own_files(course: CourseFolder) -> dict[str, Path]:
    """By source: those in the course's folder of problems, and any others inside it that an assignment names."""
    paths = sorted(course.problems.glob("[!.]*"))
    paths += [path for root in course.assignments().values() for path in files_named_by(root)]
    inside = [path.resolve() for path in paths if course.holds(path) and path.is_file()]
    return {source_of(course, path): path for path in inside if library.is_file_name(path.name)}


def own_and_unreadable(course: CourseFolder) -> tuple[list[Offered], list[str]]:
    """The course's problems, and what is wrong with each file that is not laid out as one."""
    problems, faults = [], []
    for source, path in own_files(course).items():
        try:
            problems.append(Offered(source, path, yaml_files.load(path, Problem, AS_STORED)))
        except GraderError as error:
            faults.append(str(error))
    return problems, faults


def own(course: CourseFolder) -> list[Offered]:
    return own_and_unreadable(course)[0]


def offered(course: CourseFolder) -> list[Offered]:
    return [*own(course), *bank()]


def located(course: CourseFolder, source: str) -> Path:
    return own_file(course, source) if library.is_file_name(source) else library.locate(source)


def own_file(course: CourseFolder, source: str) -> Path:
    """A source is only looked up, and never joined to a path."""
    if path := own_files(course).get(source):
        return path
    raise GraderError(tr("The course has no problem file '{name}'. Choose one on the Problems page.", name=source))
