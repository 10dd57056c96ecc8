"""One student's own file: the answer file that a sheet saves, typed text, or something for a person to read."""

import json
import re

from grader import files
from grader.course.events import Answer, Work
from grader.course.identity import sheet_code
from grader.course.issued import Issued
from grader.course.students import Student
from grader.documents.kinds import true_suffix
from grader.documents.limits import DAMAGED
from grader.documents.reading import DOCUMENTS, WEB_PAGES
from grader.errors import GraderError
from grader.lms.document_answers import NOT_FOUND, Found, answers_in, answers_in_markdown
from grader.lms.labelled import read_labelled
from grader.lms.signatures import signed
from grader.lms.upload import Upload

MAX_TEXT_BYTES = 1_000_000
_MARKDOWN = (".md", ".markdown", ".rmd", ".qmd")
_PLAIN_TEXT = (".txt", ".text", "")
_TEXT = (*_PLAIN_TEXT, ".json", *_MARKDOWN, *WEB_PAGES)
_ONLINE_TEXT = re.compile(r"(?:^|[/_])(?:onlinetext|text|link)\.html$")  # as Moodle and Canvas name it
_SHEETS_FORM = re.compile(rb"<form [^<>]*data-")
_PICTURE = "[picture]"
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
                f" ${element.get('data-equation-content')}$ "
                if element.get("data-equation-content")
                else f" {_PICTURE} "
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


def is_left_blank(upload: Upload) -> bool:
    """Only plain text and an LMS's editor can be. Any other empty file is work that was lost on its way."""
    return not upload.data.strip() and (upload.suffix in _PLAIN_TEXT or bool(_ONLINE_TEXT.search(upload.name)))


def is_a_document(upload: Upload) -> bool:
    """What was typed into an LMS's editor is not, and nor is the HTML sheet, which holds no answers."""
    if upload.suffix not in WEB_PAGES:
        return true_suffix(upload.data, upload.suffix) in DOCUMENTS
    return not _ONLINE_TEXT.search(upload.name) and not _is_the_sheet(upload)


def _is_the_sheet(upload: Upload) -> bool:
    return bool(_SHEETS_FORM.search(upload.data))


def _with_answers(upload: Upload, issued: Issued, found: Found, if_none: str) -> Work:
    work = signed(upload.name, found.heading, issued.directory)
    if found.margins and not (work.claims or issued.directory.ids_of(work.guesses)):
        work = signed(upload.name, f"{found.margins}\n{found.heading}", issued.directory)
    work.answers = found.answers
    if not (found.is_all and found.answers) and found.answers.keys() < issued.items.keys():
        work.attachment = upload.for_a_person(NOT_FOUND if found.answers else if_none)
    return work


def _from_a_document(upload: Upload, issued: Issued) -> Work:
    document = upload.document(issued.language)
    if document.fault:
        return for_a_person(upload, issued, document.fault)
    found = answers_in(
        document.text, issued, upload.kept_at, is_a_pdf=true_suffix(upload.data, upload.suffix) == ".pdf"
    )
    work = _with_answers(upload, issued, found, if_none="attachment")
    work.path = upload.kept_at
    return work


def _typed(upload: Upload, language: str) -> str | None:
    text = _text_of(upload, language) if upload.suffix in _TEXT else None
    if text is None or upload.suffix not in WEB_PAGES:
        return text
    return None if _is_the_sheet(upload) or "<a " in text else plain_text(text)  # a link may lead to the work


def _from_text(upload: Upload, issued: Issued, text: str) -> Work:
    found, unlabelled = read_labelled(text, list(issued.items.values())), upload.for_a_person("unlabelled")
    work = signed(upload.name, found.heading, issued.directory)
    work.answers = {label: Answer(text=answer) for label, answer in found.answers.items()}
    may_hold_more = _PICTURE in text and found.answers.keys() | found.unclear < issued.items.keys()
    work.attachment = unlabelled if may_hold_more or (text.strip() and not work.answers) else None
    work.answers |= dict.fromkeys(sorted(found.unclear), unlabelled)
    return work


def read_work(upload: Upload, issued: Issued) -> Work:
    if not upload.data.strip() and not is_left_blank(upload):
        return for_a_person(upload, issued, DAMAGED)
    if work := saved_by_sheet(upload, issued):
        return work
    if is_a_document(upload):
        return _from_a_document(upload, issued)
    if upload.suffix in _TEXT and len(upload.data) > MAX_TEXT_BYTES:
        return for_a_person(upload, issued, "too-large")
    text = _typed(upload, issued.language)
    if text is None:
        return for_a_person(upload, issued)
    if upload.suffix in _MARKDOWN and (found := answers_in_markdown(text, issued, upload.kept_at)):
        return _with_answers(upload, issued, found, if_none="unlabelled")
    return _from_text(upload, issued, text)
