"""YAML files that people write, checked against a schema, with errors that give the line."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar

import yaml
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    ValidationError,
    WithJsonSchema,
    model_validator,
)

from grader import files
from grader.errors import GraderError, at, suggestion

MAX_YAML_BYTES = 1_000_000
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # every scalar is text, so 10.10 and `no` survive
_NUMBER_OR_TEXT = WithJsonSchema({"type": ["string", "number"]})


def _amount(value: Any) -> Fraction:
    text = str(value).strip()
    try:
        if len(text) > 20 or "e" in text.lower():
            raise ValueError
        amount = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        raise ValueError("write a number, such as 2 or 0.5") from None
    if amount < 0:
        raise ValueError("write a number that is not negative")
    return amount


Scalar = Annotated[str, _NUMBER_OR_TEXT]
Amount = Annotated[Fraction, BeforeValidator(_amount), PlainSerializer(str), _NUMBER_OR_TEXT]


class Fault(Exception):
    """Something is wrong at one place in a file: the keys that lead there, and what to do."""

    def __init__(self, place: Sequence[str | int], message: str) -> None:
        super().__init__(message)
        self.place = place


@contextmanager
def under(*place: str | int) -> Iterator[None]:
    """Errors raised inside belong to this key of the file."""
    try:
        yield
    except GraderError as error:
        raise Fault(place, str(error)) from None
    except Fault as fault:
        raise Fault((*place, *fault.place), str(fault)) from None


class Schema(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    may_be_empty: ClassVar[tuple[str, ...]] = ()  # any other key that is left empty takes its default

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        for key in data.keys() - cls.model_fields.keys():
            raise ValueError(Fault([key], f"there is no setting '{key}'. {suggestion(key, cls.model_fields)}"))
        return {key: value for key, value in data.items() if value != "" or key in cls.may_be_empty}


Document = TypeVar("Document", bound=Schema)


def _line(node: yaml.Node | None, place: Sequence[str | int]) -> int:
    line = 0
    for step in place:
        if isinstance(node, yaml.MappingNode):
            key, node = next(((key, value) for key, value in node.value if key.value == step), (None, node))
            line = key.start_mark.line if key else line
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            node = node.value[step]
            line = node.start_mark.line if node else line
    return line + 1


def _refuse_repeats(node: yaml.Node | None) -> None:
    if isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise GraderError(f"line {key.start_mark.line + 1}: put quotes around text that starts with a brace.")
            if key.value in seen:
                raise GraderError(f"line {key.start_mark.line + 1}: '{key.value}' is given twice. Keep one.")
            seen.add(key.value)
            _refuse_repeats(value)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _refuse_repeats(item)


def _parsed(text: str) -> tuple[Any, yaml.Node | None]:
    try:
        depth = 0
        for event in yaml.parse(text, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if (isinstance(event, yaml.AliasEvent) or depth > 20) and event.start_mark:
                raise GraderError(
                    f"line {event.start_mark.line + 1}: write this out in full, with no *alias or deep nesting."
                )
        root = yaml.compose(text, _Loader)
        _refuse_repeats(root)
        return yaml.load(text, _Loader), root
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "a control character")
        raise GraderError(
            f"line {mark.line + 1 if mark else 1}: this is not valid YAML ({problem}). "
            "Indent with spaces, and put straight quotes around text that holds ': ' or starts with a bracket."
        ) from None


def _fault(error: ValidationError) -> Fault:
    first = max(error.errors(), key=lambda detail: len(detail["loc"]))
    cause = first.get("ctx", {}).get("error")
    if cause and cause.args and isinstance(inner := cause.args[0], Fault):
        return Fault([*first["loc"], *inner.place], str(inner))
    name = next((step for step in reversed(first["loc"]) if isinstance(step, str) and "[" not in step), "the file")
    if first["type"] == "missing":
        return Fault(first["loc"], f"'{name}' is missing. Add it.")
    return Fault(first["loc"], f"{name}: {cause or first['msg'].lower()}.")


def plain(path: Path) -> Any:
    """One of the product's own files, unchecked."""
    return yaml.load(path.read_text("utf-8"), _Loader)


def load(path: Path, schema: type[Document]) -> Document:
    data = files.read_bytes(path, MAX_YAML_BYTES)
    with at(path):
        content, root = _parsed(files.decode(data).replace("\xa0", " "))  # as pasted from a web page
        if not isinstance(content, dict):
            raise GraderError("line 1: write the file as lines of `name: value`.")
        try:
            try:
                return schema.model_validate(content)
            except ValidationError as error:
                raise _fault(error) from None
        except Fault as fault:
            raise GraderError(f"line {_line(root, fault.place)}: {fault}") from None
