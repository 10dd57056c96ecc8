"""One student's own file: the answer file that a sheet saves, typed text, or something for a person to read."""

import json
import re

from grader import files
from grader.course.events import Answer, Work
from grader.course.identity import sheet_code
from grader.course.issued import Issued
from grader.course.students import Student
from grader.errors import GraderError
from grader.lms.labelled import read_labelled
from grader.lms.signatures import signed
from grader.lms.upload import Upload

MAX_TEXT_BYTES = 1_000_000
_TEXT = (".txt", ".md", ".markdown", ".rmd", ".qmd", ".text", ".json", ".html", ".htm", "")
_BLOCKS = ("p", "div", "li", "br", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6")
_FROM_A_SHEET = re.compile(r"""["'“]answers["'”]\s*:\s*\{""")
_ITS_STUDENT = re.compile(r"""student_id["'”]\s*:\s*["'“]?([^"'”,\s]{1,80})""")


def plain_text(page: str) -> str:
    """What was typed into an LMS's editor, with its line breaks, powers and formulas."""
    from lxml import etree, html

    try:
        root = html.document_fromstring(page.encode(), parser=html.HTMLParser(encoding="utf-8"))
    except etree.ParserError:
        return ""
    etree.strip_elements(root, "head", "script", "style", "s", "del", "strike", with_tail=False)
    numbers = {item: f"{n}. " for listing in root.iter("ol") for n, item in enumerate(listing.iterchildren("li"), 1)}
    for element in root.iter(*_BLOCKS, "sup", "sub", "img"):
        if element.tag == "img":
            element.text = (
                f" ${element.get('data-equation-content')}$ " if element.get("data-equation-content") else " [picture] "
            )
            continue
        before, after = {"sup": ("^(", ")"), "sub": ("_{", "}")}.get(element.tag, ("\n", "\n"))
        before += numbers.get(element, "")
        element.text, element.tail = before + (element.text or ""), after + (element.tail or "")
    return "\n".join(filter(str.strip, root.text_content().replace("\xa0", " ").split("\n"))).strip()


def _storable(value: object) -> str:
    """JSON can hold half of a surrogate pair; UTF-8 cannot."""
    return str(value).encode("utf-8", "replace").decode()


def _text_of(upload: Upload, language: str) -> str | None:
    if len(upload.data) > MAX_TEXT_BYTES:
        return None
    try:
        return files.decode(upload.data, language)
    except GraderError:
        return None


def _is_for(issued: Issued, content: dict[str, object], student: Student | None) -> bool:
    """A file from version 0.1.0 has no sheet code, and its id may be another assignment's too, so its title decides."""
    if content.get("assignment", issued.id) != issued.id:
        return False
    if student and "sheet" in content:
        return content["sheet"] == sheet_code(issued, student)
    is_from_a_sheet = "assignment" in content  # in a program's file, a title is free text
    return not is_from_a_sheet or content.get("title", issued.title) in issued.titles


def saved_by_sheet(upload: Upload, issued: Issued) -> Work | None:
    text = _text_of(upload, issued.language) if upload.suffix in _TEXT else None
    if text is None or not _FROM_A_SHEET.search(text):
        return None
    work = signed(upload.name, "", issued.directory)
    try:
        content = json.loads(text, parse_float=str)
        typed = {label: _storable(answer) for label, answer in content["answers"].items() if answer is not None}
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        work.claims, work.attachment = _ITS_STUDENT.findall(text)[:1], upload.for_a_person("damaged-file")
        return work
    work.claims = [_storable(content["student_id"])] if content.get("student_id") else []
    if not _is_for(issued, content, issued.directory.find(*work.claims)):
        work.attachment = upload.for_a_person("other-assignment")
    elif typed.keys() - issued.items.keys():
        work.attachment = upload.for_a_person("damaged-file" if "assignment" in content else "other-assignment")
    else:
        work.answers = {label: Answer(text=answer) for label, answer in typed.items() if answer.strip()}
    return work


def for_a_person(upload: Upload, issued: Issued, reason: str = "attachment") -> Work:
    return signed(upload.name, "", issued.directory).model_copy(update={"attachment": upload.for_a_person(reason)})


def _typed(upload: Upload, language: str) -> str | None:
    text = _text_of(upload, language) if upload.suffix in _TEXT else None
    if text is None or upload.suffix not in (".html", ".htm"):
        return text
    return None if "<form" in text or "<a " in text else plain_text(text)  # the sheet itself, or a link to the work


def read_work(upload: Upload, issued: Issued) -> Work:
    if upload.suffix in _TEXT and len(upload.data) > MAX_TEXT_BYTES:
        return for_a_person(upload, issued, "too-large")
    if work := saved_by_sheet(upload, issued):
        return work
    text = _typed(upload, issued.language)
    if text is None:
        return for_a_person(upload, issued)
    found, unlabelled = read_labelled(text, list(issued.items.values())), upload.for_a_person("unlabelled")
    work = signed(upload.name, found.heading, issued.directory)
    work.answers = {label: Answer(text=answer) for label, answer in found.answers.items()}
    work.attachment = unlabelled if text.strip() and not work.answers else None
    work.answers |= dict.fromkeys(sorted(found.unclear), unlabelled)
    return work
