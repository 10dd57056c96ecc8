"""The text of a document, with signs for what the text does not say."""

import json
import re
import subprocess
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from grader import files
from grader.documents import hangul, limits, pdf
from grader.documents.child import apart
from grader.documents.flattening import flattened
from grader.documents.kinds import true_suffix
from grader.documents.limits import DAMAGED, OVERSIZED, Unreadable
from grader.documents.margins import lines_in_margins
from grader.documents.odt import prepared_odt
from grader.documents.signs import LOST, without_signs
from grader.documents.tex import prepared_tex
from grader.documents.web_page import prepared_page
from grader.documents.word import prepared_docx

WEB_PAGES = (".html", ".htm")
DOCUMENTS = (".docx", ".odt", ".hwpx", ".ipynb", ".tex", ".pdf", *WEB_PAGES)
_HEAP_IS_FULL = 251  # the status with which pandoc then ends
_NO_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f\ud800-\uf8ff\ufffd-\uffff]")  # a font's own symbol, or damage
# Word and Writer change (c) into ©.
_AUTOCORRECTED_C = re.compile(r"(?<![Cc]opyright )©(?! ?(?:19|20)\d\d\b|.*, (?:19|20)\d\d\b)")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060-\u2064\ufeff]")


@dataclass(frozen=True)
class Document:
    text: str = ""
    fault: str = ""  # why it could not be read


def _for_pandoc(data: bytes, suffix: str, language: str) -> tuple[str, bytes]:
    """Which of its readers to use, and on what."""
    match suffix:
        case ".docx":
            return "docx", prepared_docx(data)
        case ".odt":
            return "odt", prepared_odt(data)
        case ".hwpx":
            return "html", hangul.as_html(data).encode()
        case ".ipynb":
            return "ipynb+raw_markdown", data
        case ".tex":
            return "latex+raw_tex-smart", prepared_tex(without_signs(files.decode(data, language))).encode()
        case _:
            return "html", prepared_page(without_signs(files.decode(data, language))).encode()


def _by_pandoc(pandoc: Path, reader: str, source: bytes) -> str:
    """In its sandbox, pandoc opens no file or address that a document names."""
    memory = ["+RTS", f"-M{limits.MAX_MEMORY_BYTES * 3 // 4}", "-RTS"]
    command = [str(pandoc), *memory, "--sandbox", "--from", reader, "--to", "json"]
    run = subprocess.run(command, input=source, capture_output=True, check=False, timeout=1.5 * limits.MAX_SECONDS)
    if run.returncode:
        raise Unreadable(OVERSIZED if run.returncode == _HEAP_IS_FULL else DAMAGED)
    return flattened(json.loads(run.stdout))


def text_of(data: bytes, suffix: str, language: str, pandoc: Path) -> str:
    """This is what the child process runs."""
    text = pdf.text_of(data) if suffix == ".pdf" else _by_pandoc(pandoc, *_for_pandoc(data, suffix, language))
    text = "\n".join([*lines_in_margins(data, suffix), _AUTOCORRECTED_C.sub("(c)", text)])
    if len(text) > limits.MAX_CHARACTERS:
        raise Unreadable(OVERSIZED)
    return unicodedata.normalize("NFC", _NO_CHARACTER.sub(LOST, _INVISIBLE.sub("", text)).replace("\xa0", " "))


def read_document(data: bytes, suffix: str, language: str) -> Document:
    from grader.render.markup import working_pandoc

    if len(data) > limits.MAX_DOCUMENT_BYTES:
        return Document(fault=OVERSIZED)
    try:
        return Document(apart(text_of, data, true_suffix(data, suffix), language, working_pandoc()))
    except Unreadable as fault:
        return Document(fault=fault.reason)
