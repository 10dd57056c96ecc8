"""assignment.yaml: the instructor's own file."""

import re
from datetime import datetime, tzinfo
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BeforeValidator, Field, model_validator

from grader import yaml_files
from grader.bank.problem import Texts, ToleranceSetting
from grader.course.folder import Folder
from grader.course.times import read_deadline
from grader.errors import GraderError, nearest, suggestion
from grader.marking.numbers import read_tolerance
from grader.resources import LANGUAGES
from grader.yaml_files import Amount, Fault, Scalar, Schema, under

MAX_PROBLEMS = 60


class Use(Schema):
    use: Scalar = Field(description="a bank id, or the path of a problem file")
    variant: Literal["random", "textbook"] = "random"


class LatePenalty(Schema):
    flat: Amount = Field(Fraction(0), description="the share lost by any late answer")
    per_day: Amount = Field(Fraction(0), description="the further share lost for each day begun")

    @model_validator(mode="before")
    @classmethod
    def _as_shares(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError("write it as {flat: 10%} or {per_day: 10%}")
        if any(re.fullmatch(r"[1-9][\d.]*", str(value)) for value in data.values()):
            raise ValueError("write a share of the marks, such as 10%, not a number of points")
        return data


def _in_full(value: Any) -> Any:
    return {"use": value} if isinstance(value, str) else value


class Settings(Schema):
    title: Scalar = "Homework"
    language: str = "en"
    seed: Scalar
    problems: list[Annotated[Use, BeforeValidator(_in_full, json_schema_input_type=Use | Scalar)]] = Field(
        min_length=1, max_length=MAX_PROBLEMS
    )
    points: dict[str, Amount] = Field({}, description="by item")
    tolerance: ToleranceSetting = None
    item_tolerance: dict[str, ToleranceSetting] = {}
    due: Scalar | None = None
    timezone: str | None = None
    late_penalty: LatePenalty = LatePenalty()
    extensions: dict[str, Scalar] = Field({}, description="a later due date, by student id")
    excused: Texts = []

    @cached_property
    def zone(self) -> tzinfo | None:
        if self.timezone is None:
            return None
        try:
            return ZoneInfo(self.timezone)
        except (KeyError, ValueError, OSError):
            near = nearest(self.timezone, available_timezones()) if "/" in self.timezone else None
            hint = f"Did you mean '{near}'?" if near else "Write one such as Asia/Seoul or Europe/London."
            raise Fault(["timezone"], f"there is no time zone '{self.timezone}'. {hint}") from None

    @cached_property
    def deadline(self) -> datetime | None:
        with under("due"):
            return read_deadline(self.due, self.zone) if self.due else None

    def read_moment(self, text: str) -> datetime:
        """In the assignment's time zone, unless it names its own."""
        return read_deadline(text, self.zone or (self.deadline.tzinfo if self.deadline else None))

    @cached_property
    def extended(self) -> dict[str, datetime]:
        found = {}
        for student, text in self.extensions.items():
            with under("extensions", student):
                found[student] = self.read_moment(text)
        return found

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.language not in LANGUAGES:
            raise Fault(["language"], f"there is no language '{self.language}'. {suggestion(self.language, LANGUAGES)}")
        with under("tolerance"):
            read_tolerance(self.tolerance)
        for item, setting in self.item_tolerance.items():
            with under("item_tolerance", item):
                read_tolerance(setting)
        if max(self.late_penalty.flat, self.late_penalty.per_day) > 1:
            raise Fault(["late_penalty"], "write a penalty as a share, such as 10% or 0.1.")
        _ = self.zone, self.deadline  # each raises if it cannot be read
        if self.extended and not self.deadline:
            raise Fault(["extensions"], "an extension needs a due date. Add `due`.")
        if (self.late_penalty.flat or self.late_penalty.per_day) and not self.deadline:
            raise Fault(["late_penalty"], "a penalty needs a due date. Add `due`.")
        return self


def load_settings(folder: Folder) -> Settings:
    if not folder.settings.is_file():
        raise GraderError(f"{folder.settings}: there is no such file. Start an assignment with `grader init`.")
    return yaml_files.load(folder.settings, Settings)
