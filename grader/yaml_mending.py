"""Make a broken YAML file load again, by switching off as little of it as will do."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent, indent
from typing import Any, Generic

from grader import files, yaml_files
from grader.errors import GraderError, at
from grader.yaml_files import MAX_YAML_BYTES, Content, Document, Fault
from grader.yaml_rewriting import rewritten

Data = dict[str, Any]
Keys = tuple[str, ...]  # a setting, or one entry of it
_SETTING_STARTS = re.compile(r"(?m)^(?=[^\s#\]}-])")
_ENTRY_STARTS = re.compile(r"(?m)^(?=[^\s#\]}])")
_NAME = re.compile(r"(?m)^[^#\w\n]*([\w@.+-]{1,40})\s*[:=\s]")
_PASSWORD = re.compile(r"(?i)(password\s*:).*")


@dataclass(frozen=True)
class Mending(Generic[Document]):
    text: str
    document: Document
    switched_off: list[Keys]  # names, and never values: one may be the seed


def _read(text: str) -> Any:
    with suppress(GraderError):
        return Content(text).data or {}
    return None


def _name_in(text: str) -> Keys:
    return (found[1],) if (found := _NAME.search(text)) else ()


def _entries(piece: str) -> Iterator[tuple[str, Any]]:
    """The texts under a setting that cannot be read whole, each with what it holds alone."""
    first, _, rest = piece.partition("\n")
    if brackets := re.match(r"[^:]*:\s*[\[{]", first):
        is_a_list, lines = brackets[0].endswith("["), re.sub(r"#.*", "", piece[brackets.end() :])
        for text in filter(None, (one.strip("]} \n") for one in re.split(r"[,\n]", lines))):
            yield f"{text} ", _read(f"[{text}]" if is_a_list else text)
        return
    for entry in _ENTRY_STARTS.split(dedent(rest.expandtabs(2))):
        for text in [entry] if _read(entry) is not None else entry.splitlines(keepends=True):
            yield text, _read(text.strip())


def _add(data: Data, name: str, value: Any) -> list[Keys]:
    """A setting that is given twice keeps all that does not clash. Returns what does."""
    have = data.setdefault(name, value)
    if have is value:
        return []
    if isinstance(have, list) and isinstance(value, list):
        have += [one for one in value if one not in have]
        return []
    if isinstance(have, dict) and isinstance(value, dict):
        return [(name, key) for key, own in value.items() if have.setdefault(key, own) != own]
    return [(name,)]


def _salvage(data: Data, piece: str, name: str) -> list[Keys]:
    lost: list[Keys] = []
    for text, own in _entries(piece):
        if not isinstance(own, dict | list):
            lost.append((name, *_name_in(text)))
        elif own:
            lost += _add(data, name, own)
    return lost if name in data else [(name,)]


def _drop(data: Data, fault: Fault, by_entry: Callable[[str], bool]) -> Keys:
    """The deepest key that leads to the fault."""
    keys: list[str] = []
    holder: Any = None
    inner: Any = data
    for one in fault.place:
        holds = one in inner if isinstance(inner, dict) else isinstance(inner, list) and one in range(len(inner))
        if holds and (not keys or by_entry(keys[0])):
            holder, step, inner = inner, one, inner[one]
            keys.append(one if isinstance(one, str) else inner if isinstance(inner, str) else str(one + 1))
    if holder is None:
        raise GraderError(str(fault))
    del holder[step]
    return tuple(keys)


def _pieces(path: Path) -> list[str]:
    saved = files.read_bytes(path, MAX_YAML_BYTES) if path.exists() else b""
    with at(path):
        return _SETTING_STARTS.split("\n".join([*yaml_files.decoded(saved).splitlines(), ""]))


def _readable(pieces: list[str], by_entry: Callable[[str], bool]) -> tuple[Data, list[Keys]]:
    data: Data = {}
    lost: list[Keys] = []
    for piece in pieces:
        own, name = _read(piece), _name_in(piece)
        if isinstance(own, dict):
            lost += [keys for key, value in own.items() if value != "" for keys in _add(data, key, value)]
        elif name:
            lost += _salvage(data, piece, name[0]) if by_entry(name[0]) else [name]
    return data, lost


def mended(
    path: Path,
    schema: type[Document],
    *,
    by_entry: Callable[[str], bool],
    needed: Data | None = None,
    given: Data | None = None,
    check: Callable[[Document], None] = lambda _: None,
) -> Mending[Document]:
    """Writes nothing. A setting at fault becomes a comment, and what was sound in it is written again.

    `by_entry` says which settings have entries that stand alone. `needed` fills gaps, and `given` replaces what the
    file has. `check` may raise a `Fault` that the schema cannot know of.
    """
    pieces = _pieces(path)
    data, lost = _readable(pieces, by_entry)
    data |= given or {}
    while True:
        whole = data | {key: value for key, value in (needed or {}).items() if key not in data}
        try:
            document = yaml_files.validated(whole, schema)
            check(document)
            break
        except Fault as fault:
            lost.append(_drop(data, fault, by_entry))
    kept: Data = {}
    for place, piece in enumerate(pieces):
        own = _read(piece)
        if isinstance(own, dict) and all(key not in kept and whole.get(key, "") == one for key, one in own.items()):
            kept |= own
        else:
            pieces[place] = indent(_PASSWORD.sub(r"\1", piece), "# ")
    text = rewritten("".join(pieces), whole) if whole else "".join(pieces)
    return Mending(text, document, list(dict.fromkeys(keys for keys in lost if keys[0] not in (given or {}))))
