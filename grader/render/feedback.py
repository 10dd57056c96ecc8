"""The page that goes back to one student. It is built from their record alone."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from grader.bank.instance import Instance
from grader.course.cache import key_of
from grader.course.gradebook import Gradebook, Mark, Record, points_text
from grader.errors import GraderError
from grader.render.explain import explain, line_text, milestone_names
from grader.render.figures import figures
from grader.render.markup import inline, typeset_all
from grader.render.pages import page
from grader.render.sheet import Content, problem_with_notes
from grader.render.solution import solution
from grader.render.statement import Statement, shown, statement
from grader.render.words import messages


def feedback_text(mark: Mark, language: str, *, by_line: bool = True) -> str:
    """Why the mark is what it is."""
    words = messages(language)["feedback"]
    if mark.voided:
        return str(words[mark.voided])
    if mark.decided:
        sentences = [words["by-person"], mark.decided.decision.note]
    else:
        sentences = [
            explain(mark.verdict, mark.answer, language, milestone_names(mark.item.part, language), by_line=by_line)
        ]
    late = words["late"].format(share=shown(mark.penalty * 100)) if mark.penalty else ""
    return " ".join(filter(None, [*sentences, late]))


@dataclass(frozen=True)
class Feedback:
    content: Content
    instances: list[Instance]  # one for each problem in the content; none while solutions are withheld
    marks: list[list[Mark]]
    seal: str


def seal_of(book: Gradebook, record: Record) -> str:
    """Ends a page. It changes with anything that the page is made from, so an unchanged one need not be made."""
    issued, student = book.issued, record.student
    marks = [
        (
            issued.questions[mark.item.question].digest,
            issued.questions[mark.item.question].variants[mark.variant],
            mark.entry and mark.entry.answer,
            mark.decided and mark.decided.decision,
            (mark.verdict, mark.points, mark.penalty, mark.voided),
        )
        for mark in record.marks.values()
    ]
    heading = (issued.title, issued.language, student.id, student.name, record.excused, record.sees_solutions)
    return f"\n<!-- {key_of(heading, marks)} -->\n"


def _marked(mark: Mark, language: str) -> Content:
    lines, words = mark.verdict.lines if not mark.voided else (), messages(language)
    is_held = bool(mark.entry and mark.entry.answer.held)
    # On the page, each line's reason stands beside the line.
    why = (
        words["statuses"]["review"] if is_held and mark.points is None else feedback_text(mark, language, by_line=False)
    )
    return {
        "answer": words["feedback"]["file"] if mark.path else mark.answer,
        "read_as": mark.verdict.read_as,
        "status": mark.status,
        "score": f"{points_text(mark.points) or '–'} / {points_text(mark.out_of)}",
        "feedback": why,
        "lines": [
            {
                "number": line.number,
                "text": line.text,
                "status": line.status,
                "why": line_text(line, language),
                "first": line.number == mark.verdict.first_error,
            }
            for line in lines
            if line.text.strip()
        ],
    }


def prepare(book: Gradebook, records: list[Record]) -> list[Feedback]:
    drawn = {(mark.item.question, mark.variant): mark for record in records for mark in record.marks.values()}
    statements = {key: statement(book.instance(mark), book.issued.language) for key, mark in drawn.items()}
    html = typeset_all(statements.values(), book.issued.language, "html")
    return [_prepared(book, record, statements, html.__getitem__) for record in records]


def _prepared(
    book: Gradebook, record: Record, statements: dict[tuple[int, str], Statement], typeset: Callable[[str], str]
) -> Feedback:
    issued = book.issued
    problems, instances, groups = [], [], []
    for number in range(len(issued.questions)):
        marks = [record.marks[item.label] for item in issued.items_of(number)]
        for code in dict.fromkeys(mark.variant for mark in marks):  # attempts at a quiz may have drawn different ones
            instance = issued.questions[number].instance(code)
            worded = statements[number, code]
            problem = problem_with_notes(issued, number, worded, typeset)
            problem["parts"] = [
                part
                | _marked(mark, issued.language)
                | {
                    "place": mark.item.place,
                    "steps": [],
                    "solution": typeset(text.solution) if record.sees_solutions else "",
                }
                for part, mark, text in zip(problem["parts"], marks, worded.parts, strict=True)
                if mark.variant == code
            ]
            problems.append(problem | {"plot": ""})
            instances.append(instance)
            groups.append([mark for mark in marks if mark.variant == code])
    content = {
        "title": issued.title,
        "language": issued.language,
        "name": record.student.name,
        "id": record.student.id,
        "total": f"{points_text(record.total)} / {points_text(record.out_of)}",
        "pending": record.pending,
        "state": "excused" if record.excused else "missing" if record.missing else "",
        "released": record.sees_solutions,
        "problems": problems,
    }
    if not record.sees_solutions:
        instances, groups = [], []
    return Feedback(content, instances, groups, seal_of(book, record))


def as_html(feedback: Feedback) -> str:
    content, seal = feedback.content, feedback.seal
    for problem, instance, marks in zip(content["problems"], feedback.instances, feedback.marks, strict=False):
        with suppress(GraderError):  # the engine has come to refuse its model since it was issued
            worked = solution(instance, content["language"])
            for part in problem["parts"]:
                part["steps"] = worked[part["place"]]
            problem["plot"] = figures(instance, marks, content["language"])
    return page("feedback.html", content["language"], feedback=content, inline=inline) + seal
