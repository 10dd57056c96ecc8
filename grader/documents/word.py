"""Put a sign wherever pandoc would silently drop or misread part of a Word or ODT file."""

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
_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_IN_ODT = {name: f"{_ODF}:{name}:1.0" for name in ("office", "text", "style")} | {"draw": f"{_ODF}:drawing:1.0"}
_ADDRESS = "{http://www.w3.org/1999/xlink}href"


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


def _replace(element: Any, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = f"{{{_IN_ODT['text']}}}span", text


def _sign_if_a_formula(package: ZipFile, frame: Any) -> bool:
    for formula in frame.iterfind("draw:object", _IN_ODT):
        folder = formula.get(_ADDRESS, "").removeprefix("./").rstrip("/")
        if f"{folder}/content.xml" in package.namelist() and xml_of(package, f"{folder}/content.xml").tag.endswith(
            "math"
        ):
            formula.set(_ADDRESS, f"./{folder}")  # the one spelling that pandoc follows
            frame[:] = [formula]
            frame.addprevious(sign := frame.makeelement("sign"))
            _replace(sign, FORMULA)
            return True
    return False


def _mend_styles(content: Any) -> None:
    """Pandoc knows a raised text only as `super`, and a line through it only when solid."""
    position, line = (f"{{{_IN_ODT['style']}}}text-{name}" for name in ("position", "line-through-style"))
    for style in content.iterfind(".//style:text-properties", _IN_ODT):
        if shift := re.match(r"(-?[\d.]+)%", style.get(position, "")):
            style.set(position, "super" if float(shift[1]) > 0 else "sub" if float(shift[1]) else "0%")
        if style.get(line, "none") != "none":
            style.set(line, "solid")


def prepared_odt(data: bytes) -> bytes:
    package = opened(data)
    content = xml_of(package, "content.xml")
    _mend_styles(content)
    for box in content.xpath("//draw:*[text:p][not(ancestor::text:tracked-changes)]", namespaces=_IN_ODT):
        anchor = next(box.iterancestors("{*}p", "{*}h"), box.getparent())
        for block in reversed(box.xpath("text:*[normalize-space() or *]", namespaces=_IN_ODT)):
            block.text = OUT_OF_PLACE + (block.text or "")
            anchor.addnext(block)
    for element in content.xpath("//office:text//*[self::draw:* or self::office:annotation]", namespaces=_IN_ODT):
        parent = element.getparent()
        if parent is None or parent.tag.startswith(f"{{{_IN_ODT['draw']}}}") or _sign_if_a_formula(package, element):
            continue
        _replace(element, LOST if element.xpath("draw:object-ole", namespaces=_IN_ODT) else UNREAD)
        if parent.tag == f"{{{_IN_ODT['office']}}}text":  # it is tied to a page, and not to a paragraph
            element.tag = f"{{{_IN_ODT['text']}}}p"
    return repacked(package, {"content.xml": content})
