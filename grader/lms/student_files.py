"""One student's own file: the answer file that a sheet saves, typed text, or something for a person to read."""

import json
import re

from grader import files
from grader.course.issued import Issued
from grader.course.log import Answer, Work
from grader.errors import GraderError
from grader.lms.labelled import read_labelled
from grader.lms.upload import Upload

MAX_TEXT_BYTES = 1_000_000
_TEXT = (".txt", ".md", ".markdown", ".rmd", ".qmd", ".text", ".json", ".html", ".htm", "")
_BLOCKS = ("p", "div", "li", "br", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6")


def plain_text(page: str) -> str:
    """What was typed into an LMS's editor, with its line breaks, powers and formulas."""
    from lxml import etree, html

    try:
        root = html.document_fromstring(page.encode(), parser=html.HTMLParser(encoding="utf-8"))
    except etree.ParserError:
        return ""
    etree.strip_elements(root, "head", "script", "style", "s", "del", "strike", with_tail=False)
    for element in root.iter(*_BLOCKS, "sup", "sub", "img"):
        if element.tag == "img":
            element.text = (
                f" ${element.get('data-equation-content')}$ " if element.get("data-equation-content") else " [picture] "
            )
            continue
        before, after = {"sup": ("^(", ")"), "sub": ("_{", "}")}.get(element.tag, ("\n", "\n"))
        if element.tag == "li" and element.getparent().tag == "ol":
            before = f"\n{element.getparent().index(element) + 1}. "
        element.text, element.tail = before + (element.text or ""), after + (element.tail or "")
    return re.sub(r"\n\s*\n", "\n", root.text_content().replace("\xa0", " ")).strip()


def named_by(upload: Upload, issued: Issued) -> list[str]:
    """Whom the file's name, or else its folder's, says that it is from."""
    stem = re.sub(r"-answers.*| ?\(\d+\)$", "", upload.path.stem)
    for name in (stem, upload.path.parent.name):
        pieces = [
            piece for piece in re.findall(r"[A-Za-z\d@.]+", name) if len(piece) > 2 and re.search(r"[\d@]", piece)
        ]
        if known := [
            piece for piece in dict.fromkeys([name, *pieces]) if len(piece) > 2 and issued.directory.find(piece)
        ]:
            return known
    return []


def saved_by_sheet(upload: Upload, issued: Issued) -> Work | None:
    try:
        content = json.loads(upload.data) if len(upload.data) <= MAX_TEXT_BYTES else None
    except (ValueError, RecursionError):
        return None
    if not isinstance(content, dict) or not isinstance(content.get("answers"), dict):
        return None
    claims = [_storable(content.get("student_id") or upload.path.stem)]
    typed = {label: _storable(text) for label, text in content["answers"].items() if text is not None}
    if content.get("assignment", issued.id) != issued.id or typed.keys() - issued.items.keys():
        return Work(claims=claims, own_file=True, attachment=upload.for_a_person("other-assignment"))
    return Work(
        claims=claims,
        own_file=True,
        answers={label: Answer(text=text) for label, text in typed.items() if text.strip()},
    )


def _storable(value: object) -> str:
    """JSON can hold half of a surrogate pair; UTF-8 cannot."""
    return str(value).encode("utf-8", "replace").decode()


def _typed(upload: Upload, language: str) -> str | None:
    if upload.suffix not in _TEXT or len(upload.data) > MAX_TEXT_BYTES:
        return None
    try:
        text = files.decode(upload.data, language)
    except GraderError:
        return None
    if upload.suffix not in (".html", ".htm"):
        return text
    return None if "<form" in text or "<a " in text else plain_text(text)  # the sheet itself, or a link to the work


def read_work(upload: Upload, issued: Issued) -> Work:
    if work := saved_by_sheet(upload, issued):
        return work
    named, text = named_by(upload, issued), _typed(upload, issued.language)
    # For a student who is not on the roster yet.
    guesses = [*re.findall(r"\d{5,}", upload.path.stem), upload.path.stem]
    if text is None:
        return Work(claims=named or guesses, own_file=True, attachment=upload.for_a_person("attachment"))
    found = read_labelled(text, list(issued.items.values()))
    unlabelled = upload.for_a_person("unlabelled")
    answers = {label: Answer(text=answer) for label, answer in found.answers.items()}
    return Work(
        claims=found.ids + named or found.numbers + guesses,
        own_file=True,
        answers=answers | dict.fromkeys(sorted(found.unclear), unlabelled),
        attachment=unlabelled if text.strip() and not answers else None,
    )
