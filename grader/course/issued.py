"""issued.json: what was handed out, frozen."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from string import ascii_lowercase
from typing import Any

from pydantic import BaseModel

from grader.bank.classmates import Classmates
from grader.bank.instance import Instance, Variant
from grader.bank.problem import Part, Problem, ToleranceSetting
from grader.course import format_1, stored
from grader.course.folder import Folder
from grader.course.students import Directory, Student
from grader.errors import GraderError, suggestion
from grader.language import remedy, tr
from grader.marking.numbers import Tolerance, read_tolerance
from grader.yaml_files import Amount


class Question(BaseModel):
    source: str  # as assignment.yaml names it
    problem: Problem
    textbook: bool = False
    points: list[Amount]  # by part
    tolerances: list[ToleranceSetting]
    variants: dict[str, Variant] = {}  # by code
    pool: list[str] = []  # the codes that were exported to an LMS quiz

    def instance(self, code: str) -> Instance:
        return Instance(self.problem, self.variants[code])

    @cached_property
    def digest(self) -> str:
        """Of all but its variants."""
        return hashlib.sha256(self.model_dump_json(exclude={"variants", "pool"}).encode()).hexdigest()

    @property
    def rules(self) -> list[Tolerance]:
        return [read_tolerance(setting) for setting in self.tolerances]


@dataclass(frozen=True)
class Item:
    label: str
    question: int  # counted from 0, as is `place`
    place: int
    part: Part
    points: Fraction


def labels_of(number: int, problem: Problem) -> list[str]:
    """For the problem at this position, counted from 0."""
    letters = ascii_lowercase[: len(problem.parts)] if len(problem.parts) > 1 else [""]
    return [f"{number + 1}{letter}" for letter in letters]


class Issued(stored.Stored):
    id: str  # names the assignment in answer files; it says nothing of the seed
    title: str
    former_titles: list[str] = []  # which sheets in students' hands may still bear
    folder_name: str = ""  # when sheets were last issued
    language: str
    seed: str
    restarts: int = 0  # each deals other numbers from the seed
    instructions: str = ""
    on_paper: bool = False
    versions: dict[str, list[str]] = {}  # by name, a code for each problem; with none, each student has their own
    questions: list[Question]
    students: list[Student] = []

    def changed(self, **fields: Any) -> Issued:
        """A copy. Unlike `model_copy`, it does not carry over the items and directory worked out from the old one."""
        return Issued(**{name: getattr(self, name) for name in Issued.model_fields} | fields)

    @property
    def titles(self) -> list[str]:
        """The first one first."""
        return [*self.former_titles, self.title]

    def retitled(self, title: str) -> Issued:
        return self if title == self.title else self.changed(title=title, former_titles=self.titles)

    @cached_property
    def items(self) -> dict[str, Item]:
        return {
            label: Item(label, number, place, question.problem.parts[place], question.points[place])
            for number, question in enumerate(self.questions)
            for place, label in enumerate(labels_of(number, question.problem))
        }

    @cached_property
    def classmates(self) -> dict[str, Classmates]:
        """For each derivation from a model, the variants that students hold or a quiz may deal."""
        found = {}
        for label, item in self.items.items():
            question = self.questions[item.question]
            if item.part.is_proof and item.part.ask:
                codes = dict.fromkeys([*(student.variants[item.question] for student in self.students), *question.pool])
                with suppress(GraderError):  # the engine has come to refuse its model
                    variants = (question.variants[code] for code in codes)
                    found[label] = Classmates(question.problem, item.place, variants)
        return found

    def item(self, label: str) -> Item:
        plain = "".join(filter(str.isalnum, label.lower()))
        if plain not in self.items:
            raise GraderError(tr("there is no item '{item}'. {hint}", item=label, hint=suggestion("", self.items)))
        return self.items[plain]

    def items_of(self, question: int) -> list[Item]:
        return [item for item in self.items.values() if item.question == question]

    @property
    def enrolled(self) -> list[Student]:
        return [student for student in self.students if student.enrolled]

    @cached_property
    def directory(self) -> Directory:
        return Directory(self.students)

    def version_key(self, version: str, label: str) -> str:
        item = self.items[label]
        return self.questions[item.question].variants[self.versions[version][item.question]].keys[item.place]

    def holder_of(self, version: str) -> Student:
        """Nobody in particular, with that version's numbers."""
        return Student(id="", version=version, variants=self.versions[version])

    def instances(self, student: Student) -> list[Instance]:
        return [question.instance(code) for question, code in zip(self.questions, student.variants, strict=True)]


def load_issued(folder: Folder) -> Issued:
    if not folder.issued.is_file():
        advice = remedy(
            command=tr("nothing has been issued here. Run `grader generate` on this folder first."),
            page=tr("nothing has been issued here. Issue the sheets under Set up first."),
        )
        raise GraderError(f"{folder.root}: {advice}")
    issued = stored.checked(folder.issued, stored.read(folder.issued), Issued)
    if issued.format == 1:
        issued.former_titles = sorted(format_1.titles_on_sheets(folder.sheets) - {issued.title})
    return issued
