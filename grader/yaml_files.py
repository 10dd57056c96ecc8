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
from grader.language import tr
from grader.library_faults import of_pydantic, of_yaml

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
        raise ValueError(tr("write a number, such as 2 or 0.5")) from None
    if amount < 0:
        raise ValueError(tr("write a number that is not negative"))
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
            raise ValueError(
                Fault(
                    [key],
                    tr(
                        "there is no setting '{key}'. {suggestion}",
                        key=key,
                        suggestion=suggestion(key, cls.model_fields),
                    ),
                )
            )
        return {key: value for key, value in data.items() if value != "" or key in cls.may_be_empty}


Document = TypeVar("Document", bound=Schema)
Place = tuple[str | int, ...]


class _NodeLoader(yaml.composer.Composer, _Loader):  # type: ignore[misc, valid-type]
    """Nests in Python, where too deep a file is an error. In C it would crash the program."""

    def __init__(self, text: str) -> None:
        _Loader.__init__(self, text)
        yaml.composer.Composer.__init__(self)


class Content:
    """A file's text, lists and mappings, with the line of each place in them."""

    def __init__(self, text: str) -> None:
        self.lines: dict[Place, int] = {(): 1}
        self._seen: set[yaml.Node] = set()
        try:
            self.root = root = yaml.compose(text, _NodeLoader)
            self.data: Any = root and self._plain(root, ())
        except RecursionError:
            raise GraderError(tr("this is nested too deeply. Check its brackets.")) from None
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            raise GraderError(
                tr(
                    "line {line}: this is not valid YAML ({problem}). Indent with spaces, and put straight quotes "
                    "around text that holds ': ' or starts with a bracket.",
                    line=mark.line + 1 if mark else 1,
                    problem=of_yaml(error),
                )
            ) from None

    def _plain(self, node: yaml.Node, place: Place) -> Any:
        line = self.lines.setdefault(place, node.start_mark.line + 1)
        if node in self._seen:
            raise GraderError(tr("line {line}: write this out in full, with no *alias.", line=line))
        self._seen.add(node)
        if isinstance(node, yaml.ScalarNode):
            return node.value
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*place, number)) for number, item in enumerate(node.value)]
        mapping = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise GraderError(tr("line {line}: put quotes around text that starts with a brace.", line=line))
            if key.value in mapping:
                raise GraderError(tr("line {line}: '{key}' is given twice. Keep one.", line=line, key=key.value))
            self.lines[*place, key.value] = line
            mapping[key.value] = self._plain(value, (*place, key.value))
        return mapping

    def line_of(self, steps: Sequence[str | int]) -> int:
        """A schema's steps include some that the file does not have, such as the name of a type."""
        place: Place = ()
        for step in steps:
            if (*place, step) in self.lines:
                place = (*place, step)
        return self.lines[place]


def _fault(error: ValidationError) -> Fault:
    first = max(error.errors(), key=lambda detail: len(detail["loc"]))
    cause = first.get("ctx", {}).get("error")
    if cause and cause.args and isinstance(inner := cause.args[0], Fault):
        return Fault([*first["loc"], *inner.place], str(inner))
    name = next((step for step in reversed(first["loc"]) if isinstance(step, str) and "[" not in step), tr("the file"))
    if first["type"] == "missing":
        return Fault(first["loc"], tr("'{name}' is missing. Add it.", name=name))
    return Fault(first["loc"], f"{name}: {cause or of_pydantic(first)}.")


def plain(path: Path) -> Any:
    """One of the product's own files, unchecked."""
    return yaml.load(path.read_text("utf-8"), _Loader)


def decoded(data: bytes) -> str:
    return files.decode(data).replace("\xa0", " ")  # as pasted from a web page


def _content_of(data: bytes) -> Content:
    content = Content(decoded(data))
    if not isinstance(content.data, dict):
        raise GraderError(tr("line 1: write the file as lines of `name: value`."))
    return content


def unchecked(data: bytes) -> dict[str, Any]:
    """What a person's file holds, whether or not it fits a schema."""
    found: dict[str, Any] = _content_of(data).data
    return found


def validated(content: Any, schema: type[Document], context: str | None = None) -> Document:
    """Raises a `Fault`, which has the place."""
    try:
        return schema.model_validate(content, context=context)
    except ValidationError as error:
        raise _fault(error) from None


def load(path: Path, schema: type[Document], context: str | None = None) -> Document:
    data = files.read_bytes(path, MAX_YAML_BYTES)
    with at(path):
        content = _content_of(data)
        try:
            return validated(content.data, schema, context)
        except Fault as fault:
            raise GraderError(tr("line {line}: {fault}", line=content.line_of(fault.place), fault=fault)) from None
