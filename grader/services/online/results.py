"""A student's published results, and their question about a mark. `results` and `appeal` run in a worker."""

import re
import unicodedata
from dataclasses import dataclass
from threading import Lock

from grader.course import log_files
from grader.course.events import Appeal
from grader.course.gradebook import Gradebook, Mark, Record, points_text
from grader.language import tr
from grader.render import feedback
from grader.services.online.classroom import Offer
from grader.services.online.own_marks import Whose
from grader.services.online.refusal import Refusal

MAX_QUESTION_LENGTH = 1000
# Controls, half characters, and marks that would turn the text around them backwards.
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_one_at_a_time = Lock()


class NotPublished(Refusal):
    status = 403

    @classmethod
    def yet(cls) -> "NotPublished":
        return cls(tr("Your marks for this assignment are not published yet."))


@dataclass(frozen=True)
class Results:
    html: str  # empty while some of their work is yet to be entered, since it would show as blank
    open_to_question: dict[str, str]  # by item, with its points as they are shown
    awaits_a_look: bool = False  # at a file that came after their answers
    has_a_draft: bool = False  # which the instructor has yet to accept or decline


def _published(whose: Whose) -> tuple[Gradebook, Record]:
    book = whose.book()
    (record,) = book.records
    if not record.sees_solutions:
        raise NotPublished.yet()
    return book, record


def _may_lack_work(book: Gradebook, record: Record) -> bool:
    may_be_held = book.may_have_held_work(record) or book.may_have_nameless_work(record)
    return may_be_held or bool(book.yet_to_enter(record)) or book.has_a_draft_to_settle(record)


def _may_be_questioned(record: Record, mark: Mark) -> bool:
    return not (record.excused or mark.voided or mark.points is None or mark.appeal)


def results(whose: Whose) -> Results:
    book, record = _published(whose)
    if _may_lack_work(book, record):
        return Results("", {}, has_a_draft=book.has_a_draft_to_settle(record))
    (page,) = feedback.prepare(book, [record])
    items = {label: points_text(one.points) for label, one in record.marks.items() if _may_be_questioned(record, one)}
    return Results(feedback.as_part_of_a_page(page), items, bool(record.unseen))


def tidy_question(typed: str) -> str:
    words = typed.replace("\r\n", "\n").strip()
    if len(words) > MAX_QUESTION_LENGTH:
        raise Refusal(tr("A question may have {most} characters. Shorten it.", most=MAX_QUESTION_LENGTH))
    if not (words := unicodedata.normalize("NFC", _NOT_TEXT.sub("", words)).strip()):
        raise Refusal(tr("Say why you think that the mark is wrong."))
    return words


def _refuse_another(first: Appeal, words: str) -> None:
    """The same words again are a double click, or a request whose reply was lost."""
    if first.words != words:
        raise Refusal(tr("You have questioned this mark already. Reload the page to see what came of it."))


def appeal(whose: Whose, item: str, words: str, points_seen: str) -> Appeal | None:
    """None if it has been stored already."""
    book, record = _published(whose)
    mark = record.marks.get(item)
    if mark and mark.appeal:
        _refuse_another(mark.appeal.asked.change, words)
        return None
    if not mark or mark.points is None or not _may_be_questioned(record, mark) or _may_lack_work(book, record):
        raise Refusal(tr("There is no mark to question here. Reload the page."))
    if points_text(mark.points) != points_seen:
        raise Refusal(tr("This mark has changed since you opened the page. Reload it, and look again."))
    return Appeal(student=record.student.id, item=item, words=words, points=mark.points, out_of=mark.out_of)


def store(offer: Offer, asked: Appeal) -> None:
    """Once, though two requests may both have been checked before either was stored."""
    with _one_at_a_time:
        if first := offer.follower.log().appeals.get((asked.student, asked.item)):
            _refuse_another(first.change, asked.words)
        else:
            log_files.append_unlocked(offer.folder, asked.student, [asked])
