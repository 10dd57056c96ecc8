"""Page headers and footers, which pandoc drops. They may be all that says whose a document is."""

import re
from typing import Any

from grader.documents.packages import opened, xml_of
from grader.documents.signs import IN_A_MARGIN, without_signs

_PAGE_NUMBER_LENGTH = 3
# The parts of the package that hold them, and their elements.
_PLACES = {
    ".docx": (r"word/(?:header|footer)\d*\.xml", ("hdr", "ftr")),
    ".odt": (r"styles\.xml", ("header", "footer", "header-first", "footer-first")),
    ".hwpx": (r"Contents/section\d+\.xml", ("header", "footer")),
}


def _text(paragraph: Any) -> str:
    for gap in paragraph.iter("{*}tab", "{*}ptab", "{*}s", "{*}br", "{*}line-break"):
        gap.text = " "
    return " ".join(without_signs("".join(paragraph.itertext())).split())


def lines_in_margins(data: bytes, suffix: str) -> list[str]:
    if suffix not in _PLACES:
        return []
    package, (parts, tags) = opened(data), _PLACES[suffix]
    lines = [
        _text(paragraph)
        for name in package.namelist()
        if re.fullmatch(parts, name)
        for margin in xml_of(package, name).iter(*(f"{{*}}{tag}" for tag in tags))
        for paragraph in margin.iter("{*}p")
    ]
    return [IN_A_MARGIN + line for line in dict.fromkeys(lines) if len(line) > _PAGE_NUMBER_LENGTH]
