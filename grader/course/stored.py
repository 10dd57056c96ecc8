"""The JSON files that the product keeps, each with a format version."""

import json
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from grader import files
from grader.bank.problem import AS_STORED
from grader.errors import GraderError
from grader.language import tr
from grader.yaml_files import Fault

FORMAT = 2


class Stored(BaseModel):
    format: int = FORMAT


Record = TypeVar("Record", bound=BaseModel)


class Damaged(GraderError):
    """Unlike a file from a newer version, it will never be readable."""


def _damaged(path: Path) -> Damaged:
    return Damaged(
        tr("{path}: this file is damaged. Restore it from a backup; it is not meant to be edited.", path=path)
    )


def read(path: Path) -> dict[str, Any]:
    try:
        content: dict[str, Any] = json.loads(files.read_bytes(path))
        refuse_if_newer(path, content["format"])
    except (ValueError, KeyError, TypeError):
        raise _damaged(path) from None
    return content


def refuse_if_newer(path: Path, found: int) -> None:
    if found > FORMAT:
        raise GraderError(
            tr(
                "{path}: this is in format {found}, from a newer bayes-grader; this one reads up to format "
                "{most}. Upgrade bayes-grader.",
                path=path,
                found=found,
                most=FORMAT,
            )
        )


def checked(path: Path, content: dict[str, Any], kind: type[Record]) -> Record:
    try:
        return kind.model_validate(content, context=AS_STORED)
    except (ValidationError, Fault):
        raise _damaged(path) from None


def as_json(record: Stored) -> str:
    content = {"format": FORMAT, **record.model_dump(mode="json", exclude_defaults=True, exclude={"format"})}
    return json.dumps(content, ensure_ascii=False, indent=1) + "\n"


def save(path: Path, record: Stored) -> None:
    files.write(path, as_json(record), durable=True)
