"""LaTeX to a small tree of MathML. Only listed elements and attributes get through, so the LaTeX may be anyone's."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from html import escape
from xml.etree import ElementTree

from grader.render.maths.converter import NotTypeset, to_markup

_MAX_DEPTH = 30
_MAX_SPACE = 2.0  # em
_THIN_SPACE = 0.17
_NUMBERED = re.compile(r"(\\(?:begin|end)\{(?:align|gather|equation|multline))\}")
_INVISIBLE = re.compile("[\u2061-\u2064\ufe00-\ufe0f\u202a-\u202e\u2066-\u2069]")

TOKENS = ("mi", "mn", "mo", "mtext")
SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_ROWS = ("mrow", "mtd", "msqrt", "mphantom")
_FIXED = (*SCRIPTED, "mfrac", "mroot", "mtable", "mtr", "mmultiscripts", "mprescripts")
_KEPT = ("mathvariant", "displaystyle", "accent", "accentunder", "linethickness", "movablelimits", "stretchy")
_BRACKET_SIZE = re.compile(r"[0-3](\.\d+)?em")
_CELL_CLASSES = {
    "text-align: left": "left",
    "text-align: right": "right",
    "border-top": "rule-above",
    "border-bottom": "rule-below",
    "border-left": "rule-before",
    "border-right": "rule-after",
}
OPENING, CLOSING = frozenset("([{⟨⌊⌈"), frozenset(")]}⟩⌋⌉")
BARS = frozenset("|‖")
LARGE = frozenset("∑∏∐∫∬∭∮⋃⋂")
_FENCES = OPENING | CLOSING | BARS


@dataclass(frozen=True, slots=True)
class Element:
    tag: str
    text: str = ""
    children: tuple["Element", ...] = ()
    attributes: tuple[tuple[str, str], ...] = ()
    is_bracketed: bool = False  # a row between \left and \right, whose brackets grow with it

    def get(self, name: str) -> str:
        return next((value for key, value in self.attributes if key == name), "")

    @property
    def base(self) -> "Element":
        """Without its scripts and accents."""
        return self.children[0].base if self.tag in SCRIPTED or self.children[1:] == (_NOTHING,) else self

    def __str__(self) -> str:
        start = self.tag + "".join(f' {name}="{escape(value)}"' for name, value in self.attributes)
        content = escape(self.text, quote=False) + "".join(map(str, self.children))
        return f"<{start}>{content}</{self.tag}>" if content else f"<{start}/>"


THIN = Element("mspace")  # the style sheet gives it its width
_NOTHING = Element("mi")
Source = ElementTree.Element


def _ems(length: str | None) -> float:
    match = re.fullmatch(r"([\d.]+)(em)?", length or "")
    return float(match[1]) if match else 0.0


def _space(width: float) -> list[Element]:
    if width > 2 * _THIN_SPACE:
        return [Element("mspace", attributes=(("width", f"{min(width, _MAX_SPACE):.2g}em"),))]
    return [THIN] if width else []


def _attributes(source: Source) -> tuple[tuple[str, str], ...]:
    found = [(name, value) for name, value in source.items() if name in _KEPT and re.fullmatch("[a-z]+|0", value)]
    if source.tag == "mtd":
        classes = " ".join(name for style, name in _CELL_CLASSES.items() if style in source.get("style", ""))
        return (("class", classes),) if classes else ()
    if _BRACKET_SIZE.fullmatch(size := source.get("minsize", "")):
        found += [("minsize", size), ("maxsize", size), ("lspace", "0"), ("rspace", "0")]
    return tuple(found)


def _grows(source: Source) -> bool:
    is_fence = source.tag == "mo" and source.text in _FENCES
    return is_fence and source.get("stretchy") != "false" and not source.get("minsize")


def _operator(source: Source, text: str) -> list[Element]:
    """One with no space around it and no need to grow is written as `mi`, which takes a third of the bytes."""
    if not text:
        return _space(_ems(source.get("lspace")))
    is_tight = source.get("lspace") == source.get("rspace") == "0" or (text == "," and source.get("rspace") == "0")
    if text in BARS and _grows(source):  # browsers differ on a bar's defaults
        return [Element("mo", text, attributes=(("stretchy", "true"), ("lspace", "0"), ("rspace", "0")))]
    may_grow = _grows(source) or source.get("stretchy") == "true" or source.get("minsize") or text in LARGE
    if not may_grow and (is_tight or text == "." or (source.get("stretchy") == "false" and text in _FENCES)):
        return [Element("mi", text)]
    return [Element("mo", text, attributes=_attributes(source))]


def _token(source: Source) -> list[Element]:
    if any(inner.tag == "a" for inner in source.iter()):
        raise NotTypeset("a link")
    text = _INVISIBLE.sub("", "".join(source.itertext()))
    if source.tag == "mo":
        return _operator(source, text)
    return [Element(source.tag, text, attributes=_attributes(source))] if text else []


def _joined(row: Iterable[Element]) -> Iterator[Element]:
    """A run of spaces is one, so that it cannot push anything out of sight. A power has its own thin space."""
    last = None
    for element in row:
        is_a_run = last is not None and element.tag == last.tag == "mspace" and last != THIN
        is_spaced = last is not None and element == THIN and last.tag in ("msup", "mfrac")
        if not (is_a_run or is_spaced):
            yield element
            last = element


def _row(source: Source, depth: int) -> tuple[Element, ...]:
    return tuple(_joined(element for child in source for element in _elements(child, depth + 1)))


def _single(source: Source, depth: int) -> Element:
    found = _elements(source, depth + 1)
    if len(found) == 2 and found[0] == Element("mi", "−") and found[1].tag == "mn":
        return Element("mn", "−" + found[1].text)
    if len(found) == 1 and found[0].get("minsize"):
        found.append(_NOTHING)  # Chromium sizes a bracket only in a row, and not as the base of a power
    return found[0] if len(found) == 1 else Element("mrow", children=tuple(found))


def _elements(source: Source, depth: int) -> list[Element]:
    """What stands for `source` in a row. A group that changes nothing gives way to its contents."""
    if depth > _MAX_DEPTH:
        raise NotTypeset("too deeply nested")
    if source.tag in TOKENS:
        return _token(source)
    if source.tag == "mspace":
        return _space(_ems(source.get("width")))
    if source.tag in _FIXED:
        return [Element(source.tag, "", tuple(_single(child, depth) for child in source), _attributes(source))]
    if source.tag == "menclose":
        kind = "boxed" if "box" in source.get("notation", "") else "cancelled"
        return [Element("mrow", "", _row(source, depth), (("class", kind),))]
    if source.tag not in (*_ROWS, "mpadded", "mstyle"):
        raise NotTypeset(f"the element {source.tag}")
    is_bracketed = source.tag == "mrow" and any(map(_grows, source))
    group = Element(
        source.tag if source.tag in _ROWS else "mrow", "", _row(source, depth), _attributes(source), is_bracketed
    )
    return [group] if group.tag != "mrow" or group.attributes or is_bracketed else list(group.children)


def _without_empty_margins(element: Element) -> Element:
    """An unnumbered `align` or `equation` still has a cell for the number."""
    if element.tag != "mtable":
        return element
    rows = [
        replace(row, children=tuple(cell for cell in row.children if cell.children or cell.attributes))
        for row in element.children
    ]
    return replace(element, children=tuple(rows)) if element.get("displaystyle") == "true" else element


def parse(latex: str, *, display: bool = False) -> tuple[Element, ...]:
    """The formula's top-level row. Raises NotTypeset."""
    markup = to_markup(_NUMBERED.sub(r"\1*}", latex), display=display)
    try:
        root = ElementTree.fromstring(re.sub(r"&(ApplyFunction|Invisible\w+);", "", markup).replace("&nbsp;", "\xa0"))
    except ElementTree.ParseError as error:
        raise NotTypeset(str(error)) from None
    return tuple(map(_without_empty_margins, _row(root, 0)))
