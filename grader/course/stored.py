"""The JSON files that the product keeps, each with a format version."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from grader import files
from grader.errors import GraderError
from grader.yaml_files import Fault

FORMAT = 1


class Stored(BaseModel):
    format: int = FORMAT


Record = TypeVar("Record", bound=Stored)


def load(path: Path, kind: type[Record]) -> Record:
    try:
        content = json.loads(files.read_bytes(path))
        if content["format"] > FORMAT:
            raise GraderError(
                f"{path}: this is in format {content['format']}, from a newer bayes-grader; this one reads up to "
                f"format {FORMAT}. Upgrade bayes-grader."
            )
        return kind.model_validate(content)
    except (ValueError, ValidationError, Fault, KeyError, TypeError):
        raise GraderError(
            f"{path}: this file is damaged. Restore it from a backup; it is not meant to be edited."
        ) from None


def as_json(record: Stored) -> str:
    content = {"format": FORMAT, **record.model_dump(mode="json", exclude_defaults=True)}
    return json.dumps(content, ensure_ascii=False, indent=1) + "\n"


def save(path: Path, record: Stored) -> None:
    files.write(path, as_json(record), durable=True)
