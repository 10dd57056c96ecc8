"""A Moodle quiz: questions out as essays, which Moodle does not mark, and its Responses report in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.course.columns import Columns
from grader.course.events import Answer, Work
from grader.course.issued import Issued, Item
from grader.course.tables import Table, heading
from grader.errors import GraderError
from grader.language import remedy, tr
from grader.lms import moodle_xml, quiz
from grader.lms.essay_answers import labels_in, read_box
from grader.lms.moodle_xml import Category
from grader.lms.system import Export, Reading, Request, System
from grader.lms.upload import Upload

_RESPONSE = re.compile(r"(response|응답|답안)\d+")
_FIRST_GAP = re.compile(r"([^\d:：]*)1((?:[ .][^\d:：]*)?[:：]) ?")  # `part 1: `, in any language
_BARE_VALUE = re.compile(r"(?!0$)[-+.\d][-+.,/%\de]*|[A-H]")  # a lone 0 is what is left of `0<p<1`
_MAYBE_CUT = "maybe-cut"


def export(request: Request) -> Export:
    """Each random question is drawn alone, so a problem's parts stay on one variant only in one question."""
    categories = [
        Category(
            f"Problem {number}", variants[0].items, [moodle_xml.essay_question(one, one.items) for one in variants]
        )
        for number, variants in enumerate(quiz.draw(request.issued, request.variants or quiz.DEFAULT_VARIANTS), 1)
    ]
    return Export(
        moodle_xml.document(request.issued.title, categories),
        [
            tr(moodle_xml.IMPORT_STEP),
            moodle_xml.quiz_step(categories),
            tr("When it closes: Results > Responses, tick 'question text', and download it as an HTML table."),
            remedy(
                command=tr(
                    "Give that file to `grader grade`, and return the marks with --to moodle-grades. Moodle marks "
                    "nothing itself, and holds no key."
                ),
                page=tr(
                    "Drop that file on the Work tab, and return the marks by exporting grades for Moodle. Moodle "
                    "marks nothing itself, and holds no key."
                ),
            ),
        ],
    )


@dataclass(frozen=True)
class Attempt:
    row: str
    claims: list[str]
    completed: str  # empty if it was not submitted
    responses: list[tuple[str, str]]  # each question's text, and what was answered


def _completed_at(header: list[str], first_asked: int) -> int:
    """In every language Completed and Duration come before Grade/10.00, or before Question 1 if there is no grade."""
    places = (n for pattern in (r"/\d", r"\d") for n, text in enumerate(header) if re.search(pattern, text))
    return next(places, first_asked) - 2


def attempts(table: Table) -> list[Attempt] | None:
    """Found by the codes in the cells, since the headers are translated."""
    asked = [n for n in range(len(table.header) - 1) if any(quiz.REFERENCE.search(row[n]) for _, row in table.rows)]
    asked = [n for n in asked if n - 1 not in asked]  # a student may type a code into an answer
    if not asked:
        if any(_RESPONSE.fullmatch(heading(text)) for text in table.header):
            raise GraderError(
                remedy(
                    command=tr(
                        "this Responses report does not show which variant each student drew. Download it again with "
                        "'question text' ticked, from a quiz made with `grader export --to moodle`."
                    ),
                    page=tr(
                        "this Responses report does not show which variant each student drew. Download it again with "
                        "'question text' ticked, from a Moodle quiz made on the Export tab."
                    ),
                )
            )
        return None
    columns, completed_at, found = Columns(table), _completed_at(table.header, asked[0]), []
    for number, row in table.rows:
        if (student := columns.student(number, row)) and student.id:
            responses = [(row[n], "" if row[n + 1].strip() == "-" else row[n + 1]) for n in asked]
            found.append(Attempt(number, student.claims, row[completed_at].strip("- "), responses))
    return found


def cloze_parts(response: str) -> list[str]:
    """From `part 1: 9/14; part 2: Normal; wide`. Nothing is escaped, so only the next expected label splits."""
    first = _FIRST_GAP.match(response)
    if first is None:
        return [response]
    parts = [response[first.end() :]]
    while (label := f"; {first[1]}{len(parts) + 1}{first[2]}") in parts[-1]:
        parts[-1:] = parts[-1].split(label, 1)
    return [part.strip() for part in parts]


def _gaps(items: Sequence[Item], question: str, response: str) -> list[Item]:
    """The items that are gaps of a cloze; none in an essay."""
    if kind := moodle_xml.KIND.search(question):
        return [item for item in items if item.label in (kind["gaps"] or "").split(",")]
    # Version 0.1 noted no kind, and made a gap of every short part.
    return [item for item in items if not item.part.is_long] if _FIRST_GAP.match(response) else []


def _doubt_cuts(
    issued: Issued, items: Sequence[Item], code: str, answers: dict[str, Answer], lost: set[str], *, is_essay: bool
) -> None:
    """Flags what a `<` may have cut. `lost` has the items of which not even the label is left."""
    instance = issued.questions[items[0].question].instance(code)
    for place, item in enumerate(items):
        is_at_a_loss = any(near.label in lost for near in items[place : place + 2])
        if answer := answers.get(item.label):
            is_one_value = not item.part.is_long and (item.part.choices or instance.key(item.place).kind == "number")
            has_working = is_essay and not _BARE_VALUE.fullmatch(answer.text)
            if not is_one_value or has_working or is_at_a_loss or answer.held:
                answer.doubt = _MAYBE_CUT
        elif is_at_a_loss:
            answers[item.label] = Answer(text="[cut]", variant=code, doubt=_MAYBE_CUT)


def _answers(issued: Issued, question: str, response: str, upload: Upload) -> dict[str, Answer]:
    reference = quiz.referred(issued, question)
    if reference is None or not response.strip():
        return {}
    items, code = reference
    is_intact = upload.suffix in (".html", ".htm")
    if gaps := _gaps(items, question, response):
        items, texts = gaps, cloze_parts(response)
        answers, labelled = dict(quiz.answers_to(items, texts, code)), [item.label for item in items[: len(texts)]]
    else:
        text = response if is_intact or "\n" in response else response.replace("   ", "\n")
        answers, labelled = read_box(text, items, code, upload.kept_at), labels_in(text, items)
    if not is_intact:
        lost = {item.label for item in items} - {*answers, *labelled}
        _doubt_cuts(issued, items, code, answers, lost, is_essay=not gaps)
    return answers


def read_responses(table: Table, upload: Upload, issued: Issued) -> Reading | None:
    found = None if table.column("case", "item") is not None else attempts(table)
    if found is None:
        return None
    reading = Reading()
    for attempt in found:
        if not attempt.completed:
            reading.notes.append(
                tr("{student} has an attempt that was not submitted; it does not count.", student=attempt.claims[0])
            )
            continue
        answers: dict[str, Answer] = {}
        for question, response in attempt.responses:
            answers |= _answers(issued, question, response, upload)
        work = Work(claims=attempt.claims, place=f"row {attempt.row}", time=attempt.completed, answers=answers)
        reading.works.append(work)
    if any(answer.doubt == _MAYBE_CUT for work in reading.works for answer in work.answers.values()):
        reading.notes.append(tr("This kind of download cuts answers at a '<'. Grade the HTML download to be sure."))
    return reading


SYSTEM = System({"moodle": export}, read_responses)
