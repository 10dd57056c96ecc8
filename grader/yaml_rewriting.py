"""A YAML file's text with other content. Only the lines of what differs are written again, so comments stay.

A round trip through a YAML library would drop the comments that follow a removed value, and read 007 as a number.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import indent
from typing import Any

import yaml

from grader.errors import GraderError
from grader.yaml_files import Content

_MOST_ON_ONE_LINE = 6
_LONG = 90  # characters; a longer text is folded over several lines
_WIDTH = 110
_GAP = re.compile(r"(?:[ \t]*(?:#.*)?\n)*")  # blank lines and lines of comment
_PLAIN_NUMBER = re.compile(r"(0|[1-9]\d{0,3})(\.\d*[1-9])?")


class Flag(str):
    """`true` or `false`, meant as such and so written with no quotes."""


def _as_node(value: Any, *, may_span_lines: bool, is_inside: bool = True) -> yaml.Node:
    """Text that another program would read as something else, such as 10.10 or `no`, gets quotes."""
    if isinstance(value, Flag):
        return yaml.ScalarNode("tag:yaml.org,2002:bool", value)
    if isinstance(value, str):
        if _PLAIN_NUMBER.fullmatch(value):
            return yaml.ScalarNode(f"tag:yaml.org,2002:{'float' if '.' in value else 'int'}", value)
        style = ("|" if may_span_lines else '"') if len(f"{value}.".splitlines()) > 1 else None
        is_folded = may_span_lines and not style and len(value) > _LONG
        return yaml.ScalarNode("tag:yaml.org,2002:str", value, style=">" if is_folded else style)
    inner = list(value.values() if isinstance(value, dict) else value)
    is_short = len(inner) <= _MOST_ON_ONE_LINE and all(isinstance(one, str) and "\n" not in one for one in inner)
    is_short = is_short and len(str(value)) <= _LONG
    nodes = [_as_node(one, may_span_lines=may_span_lines) for one in inner]
    if isinstance(value, list):
        return yaml.SequenceNode("tag:yaml.org,2002:seq", nodes, flow_style=is_inside and is_short)
    keys = [_as_node(key, may_span_lines=False) for key in value]
    pairs = list(zip(keys, nodes, strict=True))
    return yaml.MappingNode("tag:yaml.org,2002:map", pairs, flow_style=is_inside and is_short)


def _dumped(value: Any, *, may_span_lines: bool = True) -> str:
    node = _as_node(value, may_span_lines=may_span_lines, is_inside=False)
    width = _WIDTH if may_span_lines else math.inf
    text: str = yaml.serialize(node, Dumper=yaml.SafeDumper, allow_unicode=True, width=width)
    return text.removesuffix("...\n") if text.endswith("\n...\n") else text


def _is_same(one: Any, other: Any) -> bool:
    """The order of keys counts."""
    return repr(one) == repr(other)


def _first_text(value: Any) -> Any:
    """What a list's item is known by, so that `10.1` keeps its comment on becoming `{use: 10.1, ...}`."""
    inner = value.values() if isinstance(value, dict) else value
    return value if isinstance(value, str) else _first_text(next(iter(inner), ""))


def _children(node: yaml.Node) -> list[yaml.Node]:
    return [one for pair in node.value for one in pair] if isinstance(node, yaml.MappingNode) else node.value


def _scalars(node: yaml.Node) -> Iterator[yaml.Node]:
    if isinstance(node, yaml.ScalarNode):
        yield node
    else:
        for child in _children(node):
            yield from _scalars(child)


def _end_of(node: yaml.Node) -> int:
    """An indented block's own end mark lies past the comments that follow it."""
    is_a_block = isinstance(node, yaml.CollectionNode) and not node.flow_style
    return _end_of(_children(node)[-1]) if is_a_block else int(node.end_mark.index)


@dataclass(frozen=True)
class _Entry:
    """A key with its value, or an item of a list."""

    key: str | None
    node: yaml.Node
    data: Any
    above: str  # the comments and blank lines
    start: int
    end: int


class _Rewriter:
    def __init__(self, text: str, root: yaml.Node) -> None:
        self.text, self.root = text, root
        blanked = list(text)
        for scalar in _scalars(root):
            start, end = scalar.start_mark.index, scalar.end_mark.index
            if getattr(scalar, "style", "") in ("|", ">"):  # its first line may end in a comment
                start = text.index("\n", start)
            blanked[start:end] = re.sub(r".", "x", text[start:end])
        self.outside_values = "".join(blanked)

    def comments(self, start: int = 0, end: int | None = None) -> list[str]:
        return re.findall(r"#.*", self.outside_values[start:end])

    def _line_start(self, node: yaml.Node) -> int:
        return self.text.rfind("\n", 0, node.start_mark.index) + 1

    def _margin(self, node: yaml.Node) -> str:
        return self.text[self._line_start(node) : node.start_mark.index]

    def _keeps_its_shape(self, node: yaml.Node, old: Any, new: Any) -> bool:
        """An indented block that stays one is changed entry by entry."""
        is_a_block = isinstance(node, yaml.CollectionNode) and not node.flow_style and not self._margin(node).strip()
        return is_a_block and type(old) is type(new) and bool(new)

    def _entries(self, node: yaml.Node, data: Any, position: int) -> list[_Entry]:
        entries = []
        values = _children(node)[1::2] if isinstance(data, dict) else _children(node)
        pairs = data.items() if isinstance(data, dict) else ((None, one) for one in data)
        for (key, own), value in zip(pairs, values, strict=True):
            gap = _GAP.match(self.text, position)
            above = gap[0] if gap else ""
            end = self.text.index("\n", _end_of(value) - 1) + 1
            entries.append(_Entry(key, value, own, above, position + len(above), end))
            position = end
        return entries

    def _entry(self, entry: _Entry, new: Any, margin: str) -> str:
        if _is_same(entry.data, new):
            return self.text[entry.start : entry.end]
        if self._keeps_its_shape(entry.node, entry.data, new):
            below = self.text.index("\n", entry.start) + 1
            return self.text[entry.start : below] + self._block(entry.node, entry.data, new, below)
        first, _, rest = _dumped([new] if entry.key is None else {entry.key: new}).partition("\n")
        comments = self.comments(entry.start, entry.end)
        beside = f"  {comments.pop(0)}" if comments else ""
        return indent("".join(f"{line}\n" for line in (*comments, first + beside)) + rest, margin)

    def _block(self, node: yaml.Node, old: Any, new: Any, position: int) -> str:
        left, margin, written = self._entries(node, old, position), self._margin(node), []
        for key, value in new.items() if isinstance(new, dict) else ((None, one) for one in new):
            alike = (one for one in left if key is not None or _first_text(one.data) == _first_text(value))
            if entry := next((one for one in alike if one.key == key), None):
                left.remove(entry)
                written.append(entry.above + self._entry(entry, value, margin))
            else:
                written.append(indent(_dumped([value] if key is None else {key: value}), margin))
        return "".join([*written, *(entry.above for entry in left)])

    def document(self, old: dict[str, Any], new: dict[str, Any]) -> str:
        """Keys stay where they are. A new one goes under its commented-out example, or else at the end."""
        start, margin = self._line_start(self.root), self._margin(self.root)
        entries = self._entries(self.root, old, start)
        pieces = self.text[:start].splitlines(keepends=True)
        for entry in entries:
            pieces += entry.above.splitlines(keepends=True)
            pieces += [self._entry(entry, new[entry.key], margin)] if entry.key in new else []
        pieces += self.text[entries[-1].end :].splitlines(keepends=True)
        for key in (key for key in new if key not in old):
            hints = (n + 1 for n, piece in enumerate(pieces) if re.match(rf"# ?{re.escape(key)}:", piece))
            pieces.insert(next(hints, len(pieces)), indent(_dumped({key: new[key]}), margin))
        return "".join(pieces)


def _reads_as(text: str, data: dict[str, Any]) -> bool:
    try:
        return bool(Content(text).data == data)
    except GraderError:
        return False


def rewritten(text: str, data: dict[str, Any]) -> str:
    """`data` is made of text, lists and mappings alone."""
    ending = "\r\n" if "\r\n" in text else "\n"
    return _rewritten(text.replace("\r\n", "\n").replace("\r", "\n"), data).replace("\n", ending)


def _rewritten(text: str, data: dict[str, Any]) -> str:
    text = text if text.endswith("\n") or not text else f"{text}\n"
    content = Content(text)
    if content.root is None:
        comments = text.splitlines()
    else:
        rewriter = _Rewriter(text, content.root)
        comments = rewriter.comments()
        if content.data and _reads_as(neat := rewriter.document(content.data, data), data):
            return neat
    # A layout that has no lines to keep, such as a whole file in braces.
    return "".join(f"{line}\n" for line in comments) + _dumped(data, may_span_lines=content.root is None)
