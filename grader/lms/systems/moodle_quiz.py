"""A Moodle quiz: questions out as Moodle XML, and its Responses report in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from math import lcm

from grader.course.columns import Columns
from grader.course.events import Answer, Work
from grader.course.gradebook import points_text
from grader.course.issued import Issued, Item
from grader.course.tables import Table, heading
from grader.errors import GraderError
from grader.lms import quiz
from grader.lms.quiz import Drawn, decimal
from grader.lms.system import Export, Reading, Request, System
from grader.lms.upload import Upload
from grader.marking.numbers import unit
from grader.render.explain import reason_text

_IN_A_GAP = str.maketrans({"&": "&amp;", "}": r"\}", "#": r"\#", "~": "&#126;"})
_RESPONSE = re.compile(r"(response|응답|답안)\d+")


def in_gap(text: str) -> str:
    """As Moodle's cloze parser needs it."""
    ends = {"=": "&#61;", "%": "&#37;", "\\": "&#92;"}
    return re.sub(r"^[=%]|\\$", lambda match: ends[match[0]], text.translate(_IN_A_GAP))


def _gap(drawn: Drawn, item: Item, weight: int) -> str:
    if item.part.choices:
        options = ("=" * (letter == drawn.key(item)) + in_gap(text) for letter, text in drawn.choices(item))
        return f"{{{weight}:MULTICHOICE_V:{'~'.join(options)}}}"
    number = drawn.number(item)
    if number is None:
        spellings = dict.fromkeys([drawn.key(item), drawn.key(item).replace(" ", "")])
        options = ("=" + in_gap(text.replace("*", r"\*")) for text in spellings)
        return f"{{{weight}:SHORTANSWER:{'~'.join(options)}~%0%{'_' * 40}}}"  # the last widens the box
    slips = {
        f"%0%{decimal(value)}:{decimal(unit(value, 3) if value else value)}": code
        for code, _, tree in reversed(drawn.instance.mistakes(item.place))
        if (value := quiz.value_of(tree)) is not None and abs(value - number.value) > number.margin
    }
    feedback = "".join(
        f"~{slip}#{in_gap(escape(reason_text(code, {}, drawn.issued.language), quote=False))}"
        for slip, code in reversed(slips.items())
    )
    return f"{{{weight}:NUMERICAL:={decimal(number.value)}:{decimal(number.margin)}{feedback}}}"


@dataclass(frozen=True)
class _Category:
    name: str
    points: Fraction
    questions: list[dict[str, str]]


def _categories(variants: list[Drawn]) -> Iterator[_Category]:
    """The short parts make one cloze. A proof cannot be a gap, so each is a question of its own."""
    items = variants[0].items
    if short := [item for item in items if not item.part.is_long]:
        scale = lcm(*(item.points.denominator for item in short))  # a gap's weight is a whole number
        questions = []
        for drawn in variants:
            gaps = (f"{drawn.asking(i)}<p>{_gap(drawn, i, int(i.points * scale))}</p>" for i in short)
            text = drawn.stem() + "".join(gaps) + drawn.advice("decimals")
            questions.append({"type": "cloze", "name": drawn.name, "text": text})
        yield _Category(f"Q{short[0].question + 1}", sum((i.points for i in short), Fraction(0)), questions)
    for item in (item for item in items if item.part.is_long):
        questions = [
            {
                "type": "essay",
                "name": f"{drawn.name}-{item.label}",
                "text": drawn.stem(item.label) + drawn.asking(item) + drawn.advice("proofs") * item.part.is_proof,
                "key": drawn.key(item),
            }
            for drawn in variants
        ]
        yield _Category(f"Q{item.label}", item.points, questions)


def export(request: Request) -> Export:
    issued = request.issued
    problems = quiz.draw(issued, request.variants or quiz.DEFAULT_VARIANTS)
    categories = [category for variants in problems for category in _categories(variants)]
    marks = ", ".join(f"{category.name} = {points_text(category.points)}" for category in categories)
    return Export(
        quiz.xml("moodle.xml", title=issued.title.replace("/", "//"), categories=categories).encode(),
        [
            "Question bank > Import > Moodle XML, with 'Get category from file' ticked.",
            f"Make a quiz, add one random question from each category, and set the marks: {marks}.",
            "When it closes: Results > Responses, tick 'question text', and download it as an HTML table.",
            "Give that file to `grader grade`. Moodle's own marks are provisional: it reads 9/14 as 9.",
        ],
    )


@dataclass(frozen=True)
class Attempt:
    row: str
    claims: list[str]
    completed: str  # empty if it was not submitted
    responses: list[tuple[str, str]]  # each question's text, and what was answered


def attempts(table: Table) -> list[Attempt] | None:
    """Found by the codes in the cells, since the headers are translated."""
    asked = [n for n in range(len(table.header) - 1) if any(quiz.REFERENCE.search(row[n]) for _, row in table.rows)]
    asked = [n for n in asked if n - 1 not in asked]  # a student may type a code into an answer
    if not asked:
        if any(_RESPONSE.fullmatch(heading(text)) for text in table.header):
            raise GraderError(
                "this Responses report does not show which variant each student drew. Download it again with "
                "'question text' ticked, from a quiz made with `grader export --to moodle`."
            )
        return None
    # Completed, Duration and Grade/10.00 stand together in every language.
    grade_at = next((n for n, text in enumerate(table.header) if re.search(r"/\d", text)), asked[0] - 1)
    columns, found = Columns(table), []
    for number, row in table.rows:
        if (student := columns.student(number, row)) and student.id:
            responses = [(row[n], "" if row[n + 1].strip() == "-" else row[n + 1]) for n in asked]
            found.append(Attempt(number, student.claims, row[grade_at - 2].strip("- "), responses))
    return found


def cloze_parts(response: str) -> list[str]:
    """From `part 1: 9/14; part 2: Normal; wide`. Nothing is escaped, so only the next expected label splits."""
    first = re.match(r"([^\d:]*)1([^\d:]*): ?", response)
    if first is None:
        return [response]
    parts = [response[first.end() :]]
    while (label := f"; {first[1]}{len(parts) + 1}{first[2]}:") in parts[-1]:
        parts[-1:] = parts[-1].split(label, 1)
    return [part.strip() for part in parts]


def _answers(issued: Issued, question: str, response: str, *, intact: bool) -> dict[str, Answer]:
    reference = quiz.referred(issued, question)
    if reference is None or not response.strip():
        return {}
    items, code = reference
    if short := [item for item in items if not item.part.is_long]:
        items, texts = short, cloze_parts(response)
    else:
        texts = [response if intact or "\n" in response else response.replace("   ", "\n")]
    answers = dict(quiz.answers_to(items, texts, code))
    if intact:
        return answers
    instance = issued.questions[items[0].question].instance(code)
    for place, item in enumerate(items):
        is_cut = len(texts) - 1 <= place and len(texts) < len(items)
        may_hold_less_than = item.part.is_long or not (item.part.choices or instance.key(item.place).kind == "number")
        if is_cut and item.label not in answers:
            answers[item.label] = Answer(text="[cut]", variant=code, doubt="maybe-cut")
        elif item.label in answers and (is_cut or may_hold_less_than):
            answers[item.label].doubt = "maybe-cut"
    return answers


def read_responses(table: Table, upload: Upload, issued: Issued) -> Reading | None:
    found = None if table.column("case", "item") is not None else attempts(table)
    if found is None:
        return None
    reading, intact = Reading(), upload.suffix in (".html", ".htm")
    for attempt in found:
        if not attempt.completed:
            reading.notes.append(f"{attempt.claims[0]} has an attempt that was not submitted; it does not count.")
            continue
        answers: dict[str, Answer] = {}
        for question, response in attempt.responses:
            answers |= _answers(issued, question, response, intact=intact)
        work = Work(claims=attempt.claims, place=f"row {attempt.row}", time=attempt.completed, answers=answers)
        reading.works.append(work)
    if any(answer.doubt for work in reading.works for answer in work.answers.values()):
        reading.notes.append("This kind of download cuts answers at a '<'. Grade the HTML download to be sure.")
    return reading


SYSTEM = System({"moodle": export}, read_responses)
