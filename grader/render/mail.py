"""The message that carries a student's own sheet, feedback or link, in the assignment's language."""

import base64
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from email.charset import BASE64, Charset
from email.header import Header
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from email.mime.text import MIMEText
from email.policy import compat32
from email.utils import formataddr, formatdate, make_msgid
from pathlib import Path, PurePath

from grader.course.gradebook import Record, points_text
from grader.course.issued import Issued
from grader.course.mail_settings import MailSettings
from grader.course.students import Student
from grader.render.words import messages

_TITLE_IN_NAME = 30  # characters
_MEDIA_TYPES = {".pdf": ("application", "pdf"), ".html": ("text", "html")}
_UTF8 = Charset("utf-8")
_UTF8.header_encoding = BASE64


@dataclass(frozen=True)
class Message:
    subject: str
    body: str
    attachments: dict[str, Path]  # by the name that the student sees


def _on_one_line(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def _file_name(issued: Issued, student: Student, what: str, path: Path) -> str:
    pieces = (issued.title[:_TITLE_IN_NAME], messages(issued.language)["mail"][what], student.id)
    return "-".join(re.findall(r"[^\W_]+", " ".join(pieces))) + path.suffix


def _text(
    title: str, language: str, student: Student, what: str, paragraphs: list[str], facts: list[str], note: str,
    *, is_an_update: bool,
) -> tuple[str, str]:  # fmt: skip
    """The subject and the body."""
    words, name = messages(language)["mail"], _on_one_line(student.name)
    subject = words[f"{what}-subject"].format(title=_on_one_line(title))
    whole = [
        words["greeting"].format(name=name) if name else words["greeting-no-name"],
        *paragraphs,
        "\n".join([words["id"].format(id=_on_one_line(student.id)), *facts]),
        "\n".join(note.strip().splitlines()),
    ]
    body = "\n\n".join(filter(None, whole)) + "\n"
    return words["update-subject"].format(subject=subject) if is_an_update else subject, body


def _message(
    issued: Issued,
    student: Student,
    what: str,
    paths: list[Path],
    said: list[str],
    facts: list[str],
    note: str,
    *,
    is_an_update: bool,
) -> Message:
    words, title = messages(issued.language)["mail"], _on_one_line(issued.title)
    opening = " ".join([words[f"{what}-attached"].format(title=title), *said, *[words["update"]] * is_an_update])
    subject, body = _text(title, issued.language, student, what, [opening], facts, note, is_an_update=is_an_update)
    return Message(subject, body, {_file_name(issued, student, what, path): path for path in paths})


def with_a_sheet(
    issued: Issued, student: Student, paths: list[Path], due: datetime | None, note: str, *, is_an_update: bool
) -> Message:
    words = messages(issued.language)["mail"]
    said = [words["sheet-page"] for path in paths if path.suffix == ".html"]
    facts = [words["due"].format(due=f"{due:%Y-%m-%d %H:%M %Z}".strip())] if due else []
    return _message(issued, student, "sheet", paths, said, facts, note, is_an_update=is_an_update)


def with_feedback(issued: Issued, record: Record, path: Path, note: str, *, is_an_update: bool) -> Message:
    words = messages(issued.language)
    said = [words["mail"]["solutions"]] * record.sees_solutions
    if record.excused or record.missing:
        fact = words["feedback"]["excused" if record.excused else "missing"]
    else:
        fact = words["mail"]["total"].format(total=f"{points_text(record.total)} / {points_text(record.out_of)}")
    return _message(issued, record.student, "feedback", [path], said, [fact], note, is_an_update=is_an_update)


def with_a_link(title: str, language: str, student: Student, url: str, note: str, *, is_an_update: bool) -> Message:
    """The link has a line to itself, so that no mail program takes a full stop for a part of it."""
    words = messages(language)["mail"]
    opening = " ".join([words["link"].format(title=_on_one_line(title)), *[words["link-update"]] * is_an_update])
    paragraphs = [opening, url, words["link-keep"]]
    return Message(*_text(title, language, student, "link", paragraphs, [], note, is_an_update=is_an_update), {})


def as_a_test(message: Message, language: str) -> Message:
    subject = messages(language)["mail"]["test-subject"].format(subject=message.subject)
    return Message(subject, message.body, message.attachments)


def _attachment(name: str, data: bytes) -> MIMENonMultipart:
    """The name is given in both of the ways that mail programs read."""
    part = MIMENonMultipart(*_MEDIA_TYPES[PurePath(name).suffix])
    if part.get_content_maintype() == "text":
        part.set_param("charset", "utf-8")
    part.set_param("name", name if name.isascii() else _UTF8.header_encode(name))
    part.add_header("Content-Disposition", "attachment", filename=name if name.isascii() else ("utf-8", "", name))
    part["Content-Transfer-Encoding"] = "base64"
    part.set_payload(base64.encodebytes(data).decode())
    return part


def as_bytes(message: Message, contents: Mapping[Path, bytes], settings: MailSettings, address: str) -> bytes:
    """The one thing of the roster's in a header is an address that `is_one_address`.

    These are the email package's older classes, since its newer ones lose spaces when they fold a long Korean subject.
    """
    whole = MIMEMultipart()
    is_plain = message.subject.isascii() and "=?" not in message.subject
    whole["From"] = formataddr((settings.sender_name, settings.sender_address), _UTF8)
    whole["To"] = address
    whole["Subject"] = Header(message.subject, None if is_plain else _UTF8, header_name="Subject")  # type: ignore[assignment]
    whole["Date"] = formatdate(localtime=True)
    whole["Message-ID"] = make_msgid(domain=settings.sender_address.rpartition("@")[2])
    whole.attach(MIMEText(message.body.encode("utf-8", "replace").decode().replace("\n", "\r\n"), "plain", "utf-8"))
    for name, path in message.attachments.items():
        whole.attach(_attachment(name, contents[path]))
    return whole.as_bytes(policy=compat32.clone(linesep="\r\n"))
