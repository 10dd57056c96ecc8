"""The class report. It has no script: each count is a link to a list of students further down the page."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean, median
from urllib.parse import quote

from markupsafe import Markup

from grader.course import analysis
from grader.course.analysis import ItemFigures
from grader.course.dating import Deadlines
from grader.course.gradebook import Gradebook, Mark, Record
from grader.course.handed_in import HandedIn, handed_in
from grader.course.mistakes import BY_PERSON, OTHER, Mistake, mistakes_on
from grader.course.students import Student
from grader.course.typed_in import with_typed_in
from grader.files import safe_name
from grader.language import reader, speaking
from grader.marking.choice import LETTERS
from grader.render.keys import key_text
from grader.render.maths import with_maths
from grader.render.mistake_names import mistake_name, wording
from grader.render.pages import page
from grader.render.words import messages
from grader.resources import in_language

_BINS = 10
_HARDEST = 3
_LONGEST_ANSWER = 160  # characters


@dataclass(frozen=True)
class ItemReport:
    figures: ItemFigures
    title: str
    wrong: list[Record]
    question: str
    mistakes: list[tuple[str, Mistake]]  # each with its name

    @property
    def label(self) -> str:
        return self.figures.item.label

    @property
    def commonest(self) -> tuple[str, Mistake] | None:
        return next((one for one in self.mistakes[:1] if one[1].cause not in (OTHER, BY_PERSON)), None)


@dataclass(frozen=True)
class StudentList:
    """The students behind one count."""

    anchor: str
    title: str
    records: list[Record]
    item: ItemReport | None  # if the count is about one

    @property
    def shows_answers(self) -> bool:
        """Only where all are wrong: every answer of a large class would double the page."""
        label = self.item.label if self.item else None
        return label is not None and all(one.marks[label].status in ("partial", "incorrect") for one in self.records)


@dataclass
class StudentLists:
    """Collects the lists while the template writes the counts, so that none can be left out."""

    by_anchor: dict[str, StudentList] = field(default_factory=dict)

    def add(self, anchor: str, title: str, records: Iterable[Record], item: ItemReport | None = None) -> str:
        self.by_anchor[anchor] = StudentList(anchor, title, list(records), item)
        return f"#{anchor}"


def _item_report(book: Gradebook, figures: ItemFigures) -> ItemReport:
    item = figures.item
    wrong = analysis.lost_marks(book, item)
    return ItemReport(
        figures,
        in_language(book.issued.questions[item.question].problem.title, book.issued.language),
        wrong,
        wording(book, wrong[0].marks[item.label])[0].replace("`", "") if wrong and not item.part.is_proof else "",
        [(mistake_name(book, mistake), mistake) for mistake in mistakes_on(book, item)],
    )


def _hardest(items: list[ItemReport]) -> list[ItemReport]:
    lost = [one for one in items if one.figures.difficulty is not None and one.figures.difficulty < 1]
    return sorted(lost, key=lambda one: one.figures.difficulty or 0)[:_HARDEST]


def _explained(items: list[ItemReport]) -> set[tuple[str, str]]:
    mistakes = (mistake for one in items for _, mistake in one.mistakes if mistake.comes_from_own_key)
    return {(record.student.id, mistake.item.label) for mistake in mistakes for record in mistake.records}


def _is_late(record: Record) -> bool:
    return any(mark.entry and mark.entry.days_late for mark in record.marks.values())


def _bins(scored: list[Record]) -> list[list[Record]]:
    bins: list[list[Record]] = [[] for _ in range(_BINS)]
    for record in scored:
        bins[min(int(record.total * _BINS / (record.out_of or 1)), _BINS - 1)].append(record)
    return bins


def _link(student: Student) -> Markup:
    address = f"feedback/{quote(safe_name(student.id))}.html"
    return Markup('<a href="{}">{}</a>').format(address, f"{student.id} {student.name}".strip())


def _state(record: Record) -> str:
    return "excused" if record.excused else "waiting" if record.pending else "missing" if record.missing else "marked"


def _waiting_items(record: Record, language: str) -> str:
    labels = ", ".join(label for label, mark in record.marks.items() if mark.points is None)
    words = messages(language)["report"]
    return ", ".join(
        [words["item-named"].format(item=labels)] * bool(labels) + [words["later-file"]] * bool(record.unseen)
    )


def _as_typed(text: str) -> str:
    text = text.strip()
    return text and Markup("<code>{}</code>").format(text[:_LONGEST_ANSWER] + "…" * (len(text) > _LONGEST_ANSWER))


def _evidence(book: Gradebook, mark: Mark) -> tuple[str, str]:
    """As markup: what a student wrote, or of a proof its first wrong line; and the key, if it is short."""
    if mark.item.part.is_long:
        return _as_typed(next((line.text for line in mark.verdict.lines if line.status == "wrong"), "")), ""
    if mark.item.part.choices:
        options = dict(zip(LETTERS, wording(book, mark)[1], strict=False))
        chosen, right = mark.verdict.read_as, book.key(mark)
        answer = with_maths(f"{chosen}. {options[chosen]}") if chosen in options else _as_typed(mark.answer)
        return answer, with_maths(f"{right}. {options[right]}")
    return _as_typed(mark.answer), _as_typed(key_text(book, mark))


def _in_its_language(book: Gradebook) -> HandedIn:
    """The book's notices were worded for whoever opened it, but the report is in the assignment's language."""
    work, language = book.handed_in, book.issued.language
    if reader().language == language or not (work.held or work.notices):
        return work
    with speaking(language):
        deadlines = Deadlines(book.issued, book.settings, book.log, book.cache)
        return with_typed_in(handed_in(book.issued, book.log, deadlines, book.cache), book.log)


def as_html(book: Gradebook) -> str:
    scored = [record for record in analysis.takers(book) if not record.pending]
    totals = [float(record.total) for record in scored]
    items = [_item_report(book, figures) for figures in analysis.item_figures(book)]
    with_mistakes = sorted((one for one in items if one.wrong), key=lambda one: -len(one.wrong))
    return page(
        "report.html",
        book.issued.language,
        book=book,
        work=_in_its_language(book),
        lists=StudentLists(),
        links={record.student.id: _link(record.student) for record in book.records},
        state_of=_state,
        is_late=_is_late,
        waiting_items=partial(_waiting_items, language=book.issued.language),
        evidence=partial(_evidence, book),
        out_of=book.records[0].out_of if book.records else 0,
        scored=scored,
        mean=fmean(totals) if totals else None,
        median=median(totals) if totals else None,
        bins=_bins(scored),
        items=items,
        hardest=_hardest(items),
        short_answers=[one for one in with_mistakes if not one.figures.item.part.is_proof],
        proofs=[one for one in with_mistakes if one.figures.item.part.is_proof],
        gaps=analysis.harder_variants(book),
        resemblances=analysis.resemblances(book, _explained(items)),
        set_ups=analysis.borrowed_set_ups(book),
    )
