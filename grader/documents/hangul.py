"""HWPX, as HTML with its equations, powers and pictures, which python-hwpx's own export leaves out."""

import re
from typing import Any

from grader.documents.limits import DAMAGED, Unreadable
from grader.documents.packages import opened, repacked, xml_of
from grader.documents.signs import LOST, LOWERED, OUT_OF_PLACE, RAISED, UNREAD, UNSURE

_DRAWN = ("pic", "ole", "chart", "line", "rect", "ellipse", "arc", "polygon", "curve", "container", "textart", "video")
_STYLES = "Contents/header.xml"
_NOTES = ("footNote", "endNote", "hiddenComment")
# What Hangul's equation editor writes, and the library leaves as words.
_SYMBOLS = {"PROPTO": "∝", "propto": "∝", "SIM": "∼", "sim": "∼", "APPROX": "≈", "approx": "≈", "THEREFORE": "∴"}
_FACES = re.compile(r"(?<![A-Za-z])(?:rm|it|bold)(?![a-z])")
# Without braces, the library and Hangul may disagree on how far a fraction, a root or a power reaches.
_UNBRACED = re.compile(
    r"(?i)[^}\s]\s*(?:over|atop|choose)|(?:over|atop|choose|sqrt|root)\s*[^{\s]|[_^]\s*[^{\s](?![\s}]|$)"
)
_TWO_NUMBERS = re.compile(r"\s*[\d.]+\s*over\s*[\d.]+\s*")


def equation_text(script: str) -> str:
    """The library's reading of an equation has not been compared with Hangul's own, so it never costs marks."""
    from hwpx.equation import EquationConversionError, eqedit_to_latex

    script = _FACES.sub(" ", re.sub("[`~]", " ", script))
    if _UNBRACED.search(script) and not _TWO_NUMBERS.fullmatch(script):
        return f"{script}{LOST}"
    try:
        latex = eqedit_to_latex(script)
    except EquationConversionError:
        return f"{script}{LOST}"
    latex = re.sub(r"(?<!\\)\b[A-Za-z]+", lambda word: _SYMBOLS.get(word[0], word[0]), latex)
    return f" ${' '.join(latex.split())}$ {UNSURE}"


def _as_text(element: Any, text: str) -> None:
    element.clear()
    element.tag, element.text = re.sub(r"\w+$", "t", element.tag), text


def _looks(header: Any) -> dict[str, tuple[str, str] | None]:
    """What goes around text in each of the styles that change its meaning; None for text that is struck out."""
    found: dict[str, tuple[str, str] | None] = {}
    for style in header.iter("{*}charPr"):
        if any(line.get("shape", "NONE") not in ("NONE", "3D") for line in style.iter("{*}strikeout")):
            found[style.get("id")] = None
        elif style.find("{*}supscript") is not None:
            found[style.get("id")] = RAISED
        elif style.find("{*}subscript") is not None:
            found[style.get("id")] = LOWERED
        elif any(abs(int(offset.get("latin", "0"))) > 15 for offset in style.iter("{*}offset")):
            found[style.get("id")] = ("", LOST)
    return found


def _prepare(section: Any, looks: dict[str, tuple[str, str] | None]) -> None:
    if next(section.iter("{*}deleteBegin"), None) is not None:  # a tracked deletion may run over many paragraphs
        for text in section.iter("{*}t"):
            text.text = (text.text or "") + LOST
    for run in list(section.iter("{*}run")):
        around = looks.get(run.get("charPrIDRef"), ("", ""))
        for text in run.findall("{*}t") if around != ("", "") else ():
            own = "".join(text.itertext())
            _as_text(text, own.join(around) if around and own.strip() else "")
        for equation in run.findall("{*}equation"):
            _as_text(equation, equation_text(equation.findtext("{*}script") or "") + ("" if around else LOST))
        for shape in list(run.iterchildren(*(f"{{*}}{name}" for name in _DRAWN))):
            if shape.find(".//{*}drawText") is None:
                _as_text(shape, UNREAD)
            else:
                shape.addprevious(sign := shape.makeelement(shape.tag))
                _as_text(sign, OUT_OF_PLACE)
        for control in run.findall("{*}ctrl"):
            if any(part.tag.endswith(_NOTES) or part.get("type") in ("MEMO", "HYPERLINK") for part in control):
                _as_text(control, UNREAD)


def as_html(data: bytes) -> str:
    from hwpx.tools.exporter import export_html

    package = opened(data)
    looks = _looks(xml_of(package, _STYLES)) if _STYLES in package.namelist() else {}
    sections = {name: xml_of(package, name) for name in package.namelist() if re.search(r"/section\d+\.xml$", name)}
    if not sections:
        raise Unreadable(DAMAGED)
    for section in sections.values():
        _prepare(section, looks)
    page = export_html(repacked(package, sections), full_document=False, list_labels=True)
    return re.sub(r"(?<!>)\n", "<br>", page)
