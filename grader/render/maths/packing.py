"""Denser MathML, for a page that would be too heavy. It looks the same, but tells a screen reader less."""

import re
from itertools import groupby
from xml.etree import ElementTree

from grader.render.maths.font import italic
from grader.render.maths.sizes import RELATIONS

_ROWS = ("math", "mrow", "mtd", "msqrt")
_THIN, _WIDE = "\u2009", "\u2005"


def _as_text(element: ElementTree.Element) -> str | None:
    """With its slant and its spaces written out; None if a browser must lay it out."""
    text = element.text or ""
    if element.attrib or len(element):
        return None
    if element.tag == "mo" and (text in RELATIONS or text in ("+", "−", "⋅", "×")):
        return _WIDE + text + _WIDE
    if element.tag == "mo" and text == ",":
        return text + _THIN
    return {"mi": italic(text) if len(text) == 1 else text, "mn": text, "mspace": _THIN}.get(element.tag)


def _merged(row: list[ElementTree.Element]) -> list[ElementTree.Element]:
    """An operator that starts a row stays one, since it may be a sign."""
    kept = row[:1] if row and row[0].tag == "mo" else []
    for is_text, group in groupby(row[len(kept) :], lambda element: _as_text(element) is not None):
        run = list(group)
        if is_text and len(run) > 1:
            text = "".join(_as_text(element) or "" for element in run)
            run = [ElementTree.Element("mn")]
            run[0].text = text
        kept += run
    return kept


def _packed(match: re.Match[str]) -> str:
    math = ElementTree.fromstring(match[0])
    for element in reversed(list(math.iter())):
        if element.tag in _ROWS:
            element[:] = _merged(list(element))
        element[:] = [one[0] if one.tag == "mrow" and len(one) == 1 and not one.attrib else one for one in element]
    return ElementTree.tostring(math, encoding="unicode").replace(" />", "/>")


def packed(html: str) -> str:
    """Each run of letters, numbers and signs becomes one element. Scripts and styles are left alone."""
    head, start, rest = html.partition("<main>")
    body, end, tail = rest.rpartition("</main>")
    return head + start + re.sub(r"<math[ >].*?</math>", _packed, body, flags=re.DOTALL) + end + tail
