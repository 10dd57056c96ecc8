"""assignment.yaml: the instructor's own file."""

import re
from collections.abc import Callable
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
from grader.course.versions import VERSION_NAMES
from grader.errors import GraderError, nearest, suggestion
from grader.language import remedy, tr
from grader.marking.numbers import read_tolerance
from grader.resources import LANGUAGES
from grader.yaml_editing import Changes
from grader.yaml_files import Amount, Fault, Scalar, Schema, under

MAX_PROBLEMS = 60
MAX_INSTRUCTIONS = 5_000  # characters


class Use(Schema):
    use: Scalar = Field(description="a bank id, or the path of a problem file")
    variant: Literal["random", "textbook"] = "random"

    @property
    def as_written(self) -> str | dict[str, str]:
        return self.use if self.variant == "random" else self.model_dump()


class LatePenalty(Schema):
    flat: Amount = Field(Fraction(0), description="the share lost by any late answer")
    per_day: Amount = Field(Fraction(0), description="the further share lost for each day begun")

    @model_validator(mode="before")
    @classmethod
    def _as_shares(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError(tr("write it as {{flat: 10%}} or {{per_day: 10%}}"))
        if any(re.fullmatch(r"[1-9][\d.]*", str(value)) for value in data.values()):
            raise ValueError(tr("write a share of the marks, such as 10%, not a number of points"))
        return data

    def after(self, days: int) -> Fraction:
        """The share lost by an answer that is so many days late."""
        return min(self.flat + self.per_day * days, Fraction(1)) if days else Fraction(0)


def _in_full(value: Any) -> Any:
    return {"use": value} if isinstance(value, str) else value


def _as_a_count(value: Any) -> int:
    if str(value) not in map(str, range(1, len(VERSION_NAMES) + 1)):
        raise ValueError(tr("write a whole number from 1 to {most}", most=len(VERSION_NAMES)))
    return int(value)


class Settings(Schema):
    title: Scalar = "Homework"
    language: str = "en"
    seed: Scalar
    problems: list[Annotated[Use, BeforeValidator(_in_full, json_schema_input_type=Use | Scalar)]] = Field(
        max_length=MAX_PROBLEMS
    )
    instructions: Scalar = Field("", description="printed on every sheet: Markdown, with mathematics in $...$")
    versions: Annotated[int, BeforeValidator(_as_a_count)] | None = Field(
        None, description="so many sets of numbers, named A, B, ..., in place of one for each student"
    )
    on_paper: bool | None = Field(None, description="print no advice on typing; true by default if there are versions")
    points: dict[str, Amount] = Field({}, description="by item")
    tolerance: ToleranceSetting = None
    item_tolerance: dict[str, ToleranceSetting] = {}
    due: Scalar | None = None
    timezone: str | None = None
    late_penalty: LatePenalty = LatePenalty()
    extensions: dict[str, Scalar] = Field({}, description="a later due date, by student id")
    excused: Texts = []
    online: bool = Field(False, description="students see it, and can hand it in, under `grader serve`")

    @property
    def is_on_paper(self) -> bool:
        return bool(self.versions) if self.on_paper is None else self.on_paper

    @cached_property
    def zone(self) -> tzinfo | None:
        if self.timezone is None:
            return None
        try:
            return ZoneInfo(self.timezone)
        except (KeyError, ValueError, OSError):
            near = nearest(self.timezone, available_timezones()) if "/" in self.timezone else None
            hint = (
                tr("Did you mean '{near}'?", near=near)
                if near
                else tr("Write one such as Asia/Seoul or Europe/London.")
            )
            message = tr("there is no time zone '{zone}'. {hint}", zone=self.timezone, hint=hint)
            raise Fault(["timezone"], message) from None

    @cached_property
    def deadline(self) -> datetime | None:
        with under("due"):
            return read_deadline(self.due, self.zone) if self.due else None

    @property
    def due_on_sheets(self) -> str:
        return f"{self.deadline:%Y-%m-%d %H:%M}" if self.deadline else ""

    @property
    def clock(self) -> tzinfo | None:
        """The assignment's time zone, or failing that its deadline's."""
        return self.zone or (self.deadline.tzinfo if self.deadline else None)

    def read_moment(self, text: str) -> datetime:
        """In the assignment's time zone, unless it names its own."""
        return read_deadline(text, self.clock)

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
            hint = suggestion(self.language, LANGUAGES)
            raise Fault(
                ["language"], tr("there is no language '{language}'. {hint}", language=self.language, hint=hint)
            )
        if len(self.instructions) > MAX_INSTRUCTIONS:
            message = tr("the instructions may have up to {most} characters. Shorten them.", most=MAX_INSTRUCTIONS)
            raise Fault(["instructions"], message)
        with under("tolerance"):
            read_tolerance(self.tolerance)
        for item, setting in self.item_tolerance.items():
            with under("item_tolerance", item):
                read_tolerance(setting)
        if max(self.late_penalty.flat, self.late_penalty.per_day) > 1:
            raise Fault(["late_penalty"], tr("write a penalty as a share of up to 100%, such as 10% or 0.1."))
        _ = self.zone, self.deadline  # each raises if it cannot be read
        if self.extended and not self.deadline:
            message = remedy(
                command=tr("an extension needs a due date. Add `due`."),
                page=tr("an extension needs a deadline. Give one under Set up, or take the extensions back."),
            )
            raise Fault(["extensions"], message)
        if (self.late_penalty.flat or self.late_penalty.per_day) and not self.deadline:
            message = remedy(
                command=tr("a penalty needs a due date. Add `due`."),
                page=tr("a late penalty needs a deadline. Give one, or clear the penalty."),
            )
            raise Fault(["late_penalty"], message)
        return self


# Gives the changes to make, from the settings as they stand once the folder is locked.
Revision = Callable[[Settings], Changes]


def load_settings(folder: Folder) -> Settings:
    if not folder.settings.is_file():
        raise GraderError(
            remedy(
                command=tr(
                    "{path}: there is no such file. Start an assignment with `grader init`.", path=folder.settings
                ),
                page=tr(
                    "{path}: this file is missing. Restore it from a backup, or mend the settings.",
                    path=folder.settings,
                ),
            )
        )
    return yaml_files.load(folder.settings, Settings)
