"""Put a sign wherever pandoc would silently drop or misread part of a Word file."""

import re
from typing import Any
from zipfile import ZipFile

from grader.documents.packages import opened, repacked, xml_of
from grader.documents.signs import FORMULA, LOST, OUT_OF_PLACE, UNREAD

_W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_IN_WORD = {"w": _W, "m": "http://schemas.openxmlformats.org/officeDocument/2006/math"}
_ON = "[not(@w:val='0' or @w:val='false' or @w:val='off')]"
_DRAWN = (
    "*[local-name()='drawing' or local-name()='pict' or local-name()='AlternateContent' or local-name()='contentPart']"
)
_SIGNS_IN_WORD = {
    f"//w:r[{_DRAWN} or w:commentReference]": UNREAD,
    "//w:r[w:object or w:ruby or w:instrText[starts-with(normalize-space(), 'EQ ')]]": LOST,  # the old equations
    "//w:fldSimple[starts-with(normalize-space(@w:instr), 'EQ ')]": LOST,
    # Raised by hand, which looks like a power. Word also shifts a run by a point or so to line it up.
    "//w:r[normalize-space(w:t) and not(w:rPr/w:vertAlign) and w:rPr/w:position[@w:val > 3 or @w:val < -3]]": LOST,
    f"//m:oMath[.//w:del or .//w:strike{_ON} or .//w:dstrike{_ON} or .//m:strikeH or .//m:strikeBLTR]": LOST,
}


def _run(sign: str) -> Any:
    from lxml import etree

    run = etree.Element(f"{{{_W}}}r")
    etree.SubElement(run, f"{{{_W}}}t").text = sign
    return run


def _has_own_numbers(package: ZipFile, body: Any) -> bool:
    """A list may be numbered 4a, 4b, of which pandoc gives only a, b."""
    if "word/numbering.xml" not in package.namelist():
        return False
    lists = xml_of(package, "word/numbering.xml")
    for used in set(body.xpath("//w:numId/@w:val", namespaces=_IN_WORD)):
        levels = "//w:abstractNum[@w:abstractNumId = //w:num[@w:numId=$used]/w:abstractNumId/@w:val]//w:lvlText/@w:val"
        if any(re.search(r"(?<!%)\d", form) for form in lists.xpath(levels, namespaces=_IN_WORD, used=used)):
            return True
    return False


def _lift_text_boxes(body: Any) -> None:
    """Each one's text goes after the paragraph that it is tied to, which need not be where it is seen."""
    for box in body.xpath(
        "//w:txbxContent[not(ancestor::*[local-name()='Fallback' or local-name()='del'])]", namespaces=_IN_WORD
    ):
        anchor = next(box.iterancestors(f"{{{_W}}}p"))
        anchor.append(_run(OUT_OF_PLACE))
        for block in reversed(box):
            anchor.addnext(block)


def prepared_docx(data: bytes) -> bytes:
    package = opened(data)
    name = next(name for name in package.namelist() if re.fullmatch(r"word/document\d*\.xml", name))
    body = xml_of(package, name)
    _lift_text_boxes(body)
    for run in body.xpath(f"//w:r[w:rPr/w:vanish{_ON} or w:rPr/w:dstrike{_ON}]", namespaces=_IN_WORD):
        run.getparent().remove(run)
    for path, sign in _SIGNS_IN_WORD.items():
        for element in body.xpath(path, namespaces=_IN_WORD):
            next(element.iterancestors("{*}oMathPara"), element).addnext(_run(sign))
    for equation in body.xpath("//m:oMathPara | //m:oMath[normalize-space()][not(parent::m:*)]", namespaces=_IN_WORD):
        if equation.getparent().tag != f"{{{_W}}}body":
            equation.addprevious(_run(FORMULA))
    for drawing in body.xpath(f"//w:r/{_DRAWN} | //w:r/w:object", namespaces=_IN_WORD):
        drawing.getparent().remove(drawing)
    first = next(body.iter(f"{{{_W}}}p"), None)
    if first is not None and (_has_own_numbers(package, body) or body.xpath("//w:altChunk", namespaces=_IN_WORD)):
        first.append(_run(OUT_OF_PLACE))
    return repacked(package, {name: body})
