"""course.yaml: the course's title and language, how its assignments add up, and its mail server."""

from collections.abc import Callable
from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from grader import yaml_editing, yaml_files
from grader.bank.problem import Texts
from grader.course.course_folder import CourseFolder
from grader.course.mail_settings import MailSettings
from grader.course.term.rules import Category, Letters, Outside
from grader.errors import suggestion
from grader.language import tr
from grader.resources import LANGUAGES
from grader.yaml_files import Fault, Scalar, Schema, under


class CourseSettings(Schema):
    title: Scalar = ""
    language: str | None = Field(None, description="of the instructor's pages")
    categories: dict[str, Category] = Field({}, description="by name; their weights add up to 100%")
    not_counted: Texts = Field([], description="assignments that are no part of the term's grade")
    outside: dict[str, Outside] = Field({}, description="scores from elsewhere, by the name that a category uses")
    letters: Letters = Field({}, description="the least percent that earns each; the lowest has 0")
    left: Texts = Field([], description="ids or emails of students who get no grade, though a roster has them")
    grade_anyway: Texts = Field([], description="ids or emails of students who are graded on what was issued to them")
    practice: Texts = Field([], description="open for practice: bank ids, weekly sets, or the course's problem files")
    mail: MailSettings = MailSettings()

    @field_validator("mail", mode="wrap")
    @classmethod
    def _places_faults_under_mail(cls, value: Any, validate: Callable[[Any], MailSettings]) -> MailSettings:
        with under("mail"):
            return validate(value)

    @model_validator(mode="after")
    def _has_a_known_language(self) -> Self:
        if self.language and self.language not in LANGUAGES:
            hint = suggestion(self.language, LANGUAGES)
            fault = tr("there is no language '{language}'. {suggestion}", language=self.language, suggestion=hint)
            raise Fault(["language"], fault)
        return self


def load_course_settings(course: CourseFolder) -> CourseSettings:
    """A file that is missing, or holds only comments, sets nothing."""
    is_set = yaml_editing.written(course.settings)
    return yaml_files.load(course.settings, CourseSettings) if is_set else CourseSettings()
