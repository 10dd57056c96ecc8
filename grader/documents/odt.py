"""Put a sign wherever pandoc would silently drop or misread part of an ODT file."""

import re
from typing import Any
from zipfile import ZipFile

from grader.documents.odt_lists import write_numbers
from grader.documents.packages import opened, repacked, xml_of
from grader.documents.signs import FORMULA, LOST, OUT_OF_PLACE, UNREAD

_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_IN_ODT = {name: f"{_ODF}:{name}:1.0" for name in ("office", "text", "style")} | {"draw": f"{_ODF}:drawing:1.0"}
_ADDRESS = "{http://www.w3.org/1999/xlink}href"


def _replace(element: Any, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = f"{{{_IN_ODT['text']}}}span", text


def _sign_if_a_formula(package: ZipFile, frame: Any) -> bool:
    for inside in frame.iterfind("draw:object", _IN_ODT):
        folder = inside.get(_ADDRESS, "").removeprefix("./").rstrip("/")
        part = f"{folder}/content.xml"
        if part in package.namelist() and (formula := xml_of(package, part)).tag.endswith("math"):
            inside.set(_ADDRESS, f"./{folder}")  # the one spelling that pandoc follows
            frame[:] = [inside]
            # Where its author made a slip, Writer leaves out what it could not parse.
            has_a_gap = formula.xpath("//*[local-name()='merror' or (local-name()='mrow' and not(*))]")
            frame.addprevious(sign := frame.makeelement("sign"))
            _replace(sign, LOST if has_a_gap else FORMULA)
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
    write_numbers(content, xml_of(package, "styles.xml") if "styles.xml" in package.namelist() else content)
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
