"""course.yaml: the course's title and language, and how its assignments add up."""

from typing import Self

from pydantic import model_validator

from grader import yaml_files
from grader.course.course_folder import CourseFolder
from grader.errors import suggestion
from grader.resources import LANGUAGES
from grader.yaml_files import Fault, Scalar, Schema


class CourseSettings(Schema):
    title: Scalar = ""
    language: str | None = None

    @model_validator(mode="after")
    def _has_a_known_language(self) -> Self:
        if self.language and self.language not in LANGUAGES:
            raise Fault(["language"], f"there is no language '{self.language}'. {suggestion(self.language, LANGUAGES)}")
        return self


def load_course_settings(course: CourseFolder) -> CourseSettings:
    return yaml_files.load(course.settings, CourseSettings) if course.settings.is_file() else CourseSettings()
