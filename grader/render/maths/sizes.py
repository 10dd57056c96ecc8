"""How large a browser will draw some MathML, in em. The font is ours, so this is right to within a few percent."""

import unicodedata
from collections.abc import Iterable
from itertools import zip_longest

from grader.render.maths.font import advances, italic
from grader.render.maths.mathml import CLOSING, LARGE, OPENING, SCRIPTED, TOKENS, Element

RELATIONS = frozenset("=≠≈∼≃≅≡∝<>≤≥≪≫∈∉⊂⊆∣→←↦≔:⊥")
_SCRIPT = 0.7
_CELL_PADDING = 0.8


def _letter_width(letter: str) -> float:
    if letter in advances():
        return advances()[letter]
    return 1.0 if unicodedata.east_asian_width(letter) in "WF" else 0.8


def _token_width(token: Element, display: bool) -> float:
    text = token.text
    glyphs = sum(map(_letter_width, italic(text) if token.tag == "mi" and len(text) == 1 else text))
    if token.tag != "mo" or text in "′″‴!¯ˆ":
        return glyphs
    if text in LARGE:
        return (1.45 if display else 1.05) + 0.33
    if text in OPENING or text in CLOSING or text in "|‖":
        return 0.75
    return glyphs + (0.17 if text in ",;" else 0.56 if text in RELATIONS else 0.45)


def _scripted_width(element: Element, display: bool) -> float:
    base, *scripts = element.children
    own, script = width([base], display), _SCRIPT * max(width([one], False) for one in scripts)
    if element.get("accent") or element.get("accentunder"):
        return own
    is_stacked = element.tag in ("munder", "mover", "munderover") and (display or base.text not in LARGE)
    return max(own, script + 0.33) if is_stacked else own + script + 0.06


def _width(element: Element, display: bool) -> float:
    if element.tag in TOKENS:
        return _token_width(element, display)
    if element.tag in SCRIPTED:
        return _scripted_width(element, display)
    display = {"true": True, "false": False}.get(element.get("displaystyle"), display)
    match element.tag:
        case "mspace":
            return float(element.get("width").removesuffix("em") or 0.17)
        case "mfrac":
            return max(width([part], False) for part in element.children) * (1 if display else _SCRIPT) + 0.25
        case "mtable":
            rows = ([_width(cell, display) for cell in row.children] for row in element.children)
            return sum(max(column) + _CELL_PADDING for column in zip_longest(*rows, fillvalue=0.0))
    return width(element.children, display) + (1.0 if element.tag in ("msqrt", "mroot") else 0.0)


def width(row: Iterable[Element], display: bool) -> float:
    return sum(_width(element, display) for element in row)


def height(row: Iterable[Element], display: bool) -> float:
    """Only as closely as is needed to choose a bracket."""

    def of(element: Element) -> float:
        if element.tag == "mtable":
            return sum(height(line.children, False) + 0.4 for line in element.children)
        if element.tag == "mfrac" or element.text in LARGE:
            return 2.4 if display else 1.2
        return height(element.children[:1] if element.tag in SCRIPTED else element.children, display)

    return max(map(of, row), default=1.0)
