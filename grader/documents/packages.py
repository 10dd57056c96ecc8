"""Word, ODT and HWPX files, which are zips of XML and pictures."""

import io
import zipfile
from collections.abc import Mapping
from typing import Any

from grader.documents.limits import LOCKED, MAX_UNPACKED_BYTES, OVERSIZED, Unreadable

PACKAGES = (".docx", ".odt", ".hwpx")
LOCKED_BY_WORD = "EncryptedPackage".encode("utf-16-le")
_MANIFEST = "META-INF/manifest.xml"


def opened(data: bytes) -> zipfile.ZipFile:
    if not data.startswith(b"PK") and LOCKED_BY_WORD in data:
        raise Unreadable(LOCKED)
    package = zipfile.ZipFile(io.BytesIO(data))
    if sum(entry.file_size for entry in package.infolist()) > MAX_UNPACKED_BYTES:
        raise Unreadable(OVERSIZED)
    has_locked_parts = _MANIFEST in package.namelist() and b"encryption-data" in package.read(_MANIFEST)
    if has_locked_parts or any(entry.flag_bits & 1 for entry in package.infolist()):
        raise Unreadable(LOCKED)
    return package


def xml_of(package: zipfile.ZipFile, name: str) -> Any:
    from lxml import etree

    return etree.fromstring(package.read(name), etree.XMLParser(resolve_entities=False, remove_comments=True))


def repacked(package: zipfile.ZipFile, changed: Mapping[str, Any]) -> bytes:
    """With these parts' XML in place of their own."""
    from lxml import etree

    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as copy:
        for name in package.namelist():
            copy.writestr(
                name, etree.tostring(changed[name], encoding="utf-8") if name in changed else package.read(name)
            )
    return output.getvalue()
