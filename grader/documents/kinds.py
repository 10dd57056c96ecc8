"""What a file is by its bytes. A student who is asked for a PDF may only change the ending of the name."""

import re

from grader.documents.packages import LOCKED_BY_WORD, PACKAGES

_BINARY = (*PACKAGES, ".pdf")
_STARTS = {
    rb"%PDF-": ".pdf",
    rb"PK.{,100}application/vnd\.oasis\.opendocument\.text": ".odt",
    rb"PK.{,100}application/hwp\+zip": ".hwpx",
    rb"\xd0\xcf\x11\xe0|\{\\rtf": ".doc",  # or a .hwp, which is not read either
    rb"\xff\xd8\xff|\x89PNG|....ftyp(?:hei|mif1)": ".jpg",  # every kind of photo is opened alike
}


def true_suffix(data: bytes, suffix: str) -> str:
    """The ending that it should have had."""
    if suffix not in _BINARY:
        return suffix
    found = next((own for start, own in _STARTS.items() if re.match(start, data, re.DOTALL)), None)
    if found == ".doc" and LOCKED_BY_WORD in data:
        return ".docx"
    return found or (".docx" if data.startswith(b"PK") and b"word/document" in data else suffix)
