"""Change settings in a YAML file that a person also edits: checked before it is written, and all or nothing."""

import copy
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic

from grader import files, yaml_files
from grader.errors import GraderError, at
from grader.language import tr
from grader.yaml_files import MAX_YAML_BYTES, Content, Document, Fault
from grader.yaml_rewriting import Flag, rewritten

# By key, or by the keys that lead to a nested one. None removes the key.
Changes = Mapping[Any, Any]


@dataclass(frozen=True)
class Edit(Generic[Document]):
    """A file as it would be. Whoever saves it has held the file's lock since it was read."""

    path: Path
    text: str
    document: Document
    is_a_change: bool

    def save(self) -> None:
        if self.is_a_change:
            files.write(self.path, self.text, durable=True)


def _as_read(value: Any) -> Any:
    """What loading the file will give for this value."""
    if isinstance(value, Mapping):
        return {_as_read(key): _as_read(own) for key, own in value.items() if own is not None}
    if isinstance(value, list | tuple):
        return [_as_read(one) for one in value]
    if isinstance(value, bool):
        return Flag(str(value).lower())
    return unicodedata.normalize("NFC", str(value)).replace("\xa0", " ").replace("\r\n", "\n")


def _change(data: dict[str, Any], place: list[str], value: Any) -> None:
    """A mapping that loses its last key goes too."""
    key, *below = place
    if below:
        inner = data[key] if isinstance(data.get(key), dict) else {}
        _change(inner, below, value)
        value = inner or None
    if value is None:
        data.pop(key, None)
    else:
        data[key] = _as_read(value)


def _read(path: Path) -> tuple[str, dict[str, Any]]:
    saved = files.read_bytes(path, MAX_YAML_BYTES) if path.exists() else b""
    with at(path):
        text = yaml_files.decoded(saved)
        return text, yaml_files.unchecked(saved) if Content(text).data else {}


def written(path: Path) -> dict[str, Any]:
    """The file's settings as they were typed, unchecked: text, lists and mappings. A missing file has none."""
    return _read(path)[1]


def edit(path: Path, schema: type[Document], changes: Changes) -> Edit[Document]:
    """Writes nothing. The file need not exist, nor fit the schema until it is changed."""
    text, before = _read(path)
    data = copy.deepcopy(before)
    places = [_as_read(key if isinstance(key, tuple) else [key]) for key in changes]
    for place, value in zip(places, changes.values(), strict=True):
        _change(data, place, value)
    try:
        document = yaml_files.validated(data, schema)
    except Fault as fault:
        raise GraderError(str(fault)) from None
    text = rewritten(text, data)
    if len(text.encode("utf-8", "replace")) > MAX_YAML_BYTES:
        raise GraderError(tr("These settings are too long to be saved. Shorten the longest text."))
    return Edit(path, text, document, repr(data) != repr(before))


def change(path: Path, schema: type[Document], changes: Changes) -> Document:
    """The caller holds the lock of the file's folder."""
    edited = edit(path, schema, changes)
    edited.save()
    return edited.document
