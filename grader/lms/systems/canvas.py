"""Canvas: a Classic Quiz out as QTI 1.2, its Student Analysis and submissions zip in, and grades back."""

import re
from fractions import Fraction
from typing import Any

from grader.course.columns import Columns, time_column
from grader.course.events import Answer, Work
from grader.course.gradebook import points_text
from grader.course.issued import Issued
from grader.course.spreadsheets import as_csv
from grader.course.tables import Table
from grader.errors import GraderError
from grader.language import remedy, tr
from grader.lms import essay, quiz
from grader.lms.essay_answers import read_box
from grader.lms.quiz import Drawn
from grader.lms.system import Export, Reading, Request, Sender, System
from grader.lms.upload import Upload, zipped

MAX_QUESTIONS = 100  # past this, Canvas withholds a quiz's statistics
_FINEST = Fraction(1, 20_000)  # the browser rounds a typed number to four decimals
_ENTRY = re.compile(r"[^\W_]*(?!_20\d\d_\d\d?_\d)(_LATE|_late)?_(\d+)_(?:\d+_(.+)|(text\.html|link\.html))", re.DOTALL)
_EQUATION = re.compile(r"\[LaTeX: (.*?)\]\([^)\s]*\)")


def _question(drawn: Drawn) -> dict[str, Any]:
    """Each group draws alone, so a problem's parts must stay in one question."""
    items = drawn.items
    found = {"name": drawn.name.replace("-", "_"), "text": drawn.stem() + drawn.asking(items[0])}
    number = drawn.number(items[0])
    if len(items) == 1 and items[0].part.choices:
        return found | {"type": "multiple_choice", "choices": drawn.choices(items[0]), "key": drawn.key(items[0])}
    if len(items) == 1 and number and (number.margin >= _FINEST or (number.value * 10_000).denominator == 1):
        return found | {"type": "numerical", "text": found["text"] + drawn.advice("decimals"), "number": number}
    return found | {"type": "essay", "text": drawn.stem() + essay.wording(drawn, items)}


def export(request: Request) -> Export:
    issued, name = request.issued, f"a{request.issued.id}"
    most = MAX_QUESTIONS // len(issued.questions)
    if (request.variants or 0) > most:
        raise GraderError(
            remedy(
                command=tr(
                    "Canvas gives no report on over {limit} questions. Use --variants {most} or fewer.",
                    limit=MAX_QUESTIONS,
                    most=most,
                ),
                page=tr(
                    "Canvas gives no report on over {limit} questions. Choose {most} variants or fewer.",
                    limit=MAX_QUESTIONS,
                    most=most,
                ),
            )
        )
    groups = [
        {"points": sum(question.points), "questions": list(map(_question, variants))}
        for question, variants in zip(
            issued.questions, quiz.draw(issued, request.variants or min(most, quiz.DEFAULT_VARIANTS)), strict=True
        )
    ]
    total = sum(item.points for item in issued.items.values())
    paths = {"manifest": "imsmanifest.xml", "quiz": f"{name}/{name}.xml", "meta": f"{name}/assessment_meta.xml"}
    context = {"name": name, "title": issued.title, "groups": groups, "total": total}
    return Export(
        zipped({path: quiz.xml(f"canvas-{part}.xml", **context) for part, path in paths.items()}),
        [
            tr(
                "Settings > Import Course Content > QTI .zip file. Leave 'Convert content to New Quizzes' "
                "unticked: only a Classic Quiz's report can be read. Then publish the quiz."
            ),
            remedy(
                command=tr("When it closes: Quiz Statistics > Student Analysis. Give that file to `grader grade`."),
                page=tr("When it closes: Quiz Statistics > Student Analysis. Drop that file on the Work tab."),
            ),
        ],
    )


def _answers(issued: Issued, question: str, response: str) -> dict[str, Answer]:
    reference = quiz.referred(issued, question)
    if reference is None:
        return {}
    items, code = reference
    text = re.sub(r"\n\s*\n", "\n", _EQUATION.sub(r"$\1$", response))
    if len(items) == 1:
        return dict(quiz.answers_to(items, [re.sub(rf"^\s*{items[0].label}:\s", "", text)], code))
    return read_box(text, items, code)


def read_analysis(table: Table, upload: Upload, issued: Issued) -> Reading | None:
    asked = [place for place, text in enumerate(table.header) if quiz.REFERENCE.search(text)]
    if not asked:
        return None
    columns, time_at, reading = Columns(table), time_column(table, range(asked[0], len(table.header))), Reading()
    for number, row in table.rows:
        if student := columns.student(number, row):
            answers: dict[str, Answer] = {}
            for place in (place for place in asked if row[place].strip()):
                answers |= _answers(issued, table.header[place], row[place])
            time = "" if time_at is None else row[time_at]
            reading.works.append(Work(claims=student.claims, place=f"row {number}", time=time, answers=answers))
    return reading


def sender(name: str) -> Sender | None:
    match = _ENTRY.fullmatch(name.rpartition("/")[2])
    return match and Sender(f"canvas:{match[2]}", match[3] or match[4], late=bool(match[1]), certain=False)


def grades(request: Request) -> Export:
    """A blank would erase a grade, so it is left out. A name goes only beside Canvas's id, or Canvas guesses by it."""
    notes: list[str] = []
    totals = request.totals(notes)
    rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", request.issued.title]]
    rows += [["Points Possible", "", "", "", "", points_text(record.out_of)] for record, _ in totals[:1]]
    for record, total in totals:
        student = record.student
        if total is not None or record.excused:
            number = student.id if student.has_own_id else ""
            grade = "EX" if record.excused else points_text(total)
            rows.append(
                [
                    student.name if student.canvas else "",
                    student.canvas,
                    number,
                    student.login or student.email,
                    "",
                    grade,
                ]
            )
    steps = [
        tr("Grades > Import. The column '{title}' goes to the assignment of that title.", title=request.issued.title)
    ]
    return Export(as_csv(rows), steps, notes)


SYSTEM = System({"canvas": export, "canvas-grades": grades}, read_analysis, sender)
