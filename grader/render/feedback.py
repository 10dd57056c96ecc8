"""The page that goes back to one student. It is built from their record alone."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import chain

from markupsafe import Markup

from grader.bank.instance import Instance
from grader.course.cache import key_of
from grader.course.gradebook import Gradebook, Mark, Record, points_text
from grader.errors import GraderError
from grader.expr.latex import to_latex
from grader.render.feedback_text import labels_beside, needs_the_right_answer, right_answer
from grader.render.figures import figures
from grader.render.losses import Loss, faults_stand
from grader.render.marked_item import MarkedItem, PageExplainer
from grader.render.markup import inline, typeset_all
from grader.render.maths import maths
from grader.render.naming import naming_of
from grader.render.pages import MOST_BYTES, environment, page
from grader.render.sheet import Content, problem_with_notes
from grader.render.solution import solution
from grader.render.statement import Statement, statement
from grader.render.words import messages


@dataclass(frozen=True)
class Problem:
    """One variant of a problem, with the marks for the parts that were answered on it."""

    content: Content
    marks: list[Mark]
    labels: list[str]
    instance: Instance | None  # None while solutions are withheld


@dataclass(frozen=True)
class Feedback:
    title: str
    language: str
    record: Record
    problems: list[Problem]
    seal: str


@dataclass
class Lost:
    """An entry in the list at the head of the page: one item, or all that were blank, or all that were late."""

    labels: list[str] = field(default_factory=list)
    title: str = ""
    losses: list[Loss] = field(default_factory=list)
    points: Fraction = Fraction(0)


def seal_of(book: Gradebook, record: Record) -> str:
    """Ends a page. It changes with anything that the page is made from, so an unchanged one need not be made."""
    issued, student = book.issued, record.student
    marks = [
        (
            issued.questions[mark.item.question].digest,
            issued.questions[mark.item.question].variants[mark.variant],
            mark.entry and mark.entry.answer,
            mark.decided and (mark.decided.decision, mark.decided.comments),
            mark.typed_in and mark.typed_in.by,
            mark.appeal and (mark.appeal.asked.change, mark.appeal.reply and mark.appeal.reply.change),
            (mark.verdict, mark.standing.points, mark.penalty, mark.voided, mark.has_a_late_rival),
        )
        for mark in record.marks.values()
    ]
    state = (record.excused, record.missing, record.sees_solutions)
    return f"\n<!-- {key_of(issued.title, issued.language, student.id, student.name, state, marks)} -->\n"


def prepare(book: Gradebook, records: list[Record]) -> list[Feedback]:
    """All that needs the whole gradebook, so that a worker can do the rest."""
    issued = book.issued
    drawn = {(mark.item.question, mark.variant): mark for record in records for mark in record.marks.values()}
    statements = {key: statement(book.instance(mark), issued.language) for key, mark in drawn.items()}
    html = typeset_all(statements.values(), issued.language, "html").__getitem__
    return [
        Feedback(issued.title, issued.language, own, list(_problems(book, own, statements, html)), seal_of(book, own))
        for own in map(_as_it_stands, records)
    ]


def _as_it_stands(record: Record) -> Record:
    """A student who questions a mark goes on seeing it, and its reasons."""
    return replace(record, marks={label: mark.standing for label, mark in record.marks.items()})


def _problems(
    book: Gradebook, record: Record, statements: dict[tuple[int, str], Statement], typeset: Callable[[str], str]
) -> Iterator[Problem]:
    """Attempts at a quiz may have drawn different variants for the parts of one problem."""
    groups: dict[tuple[int, str], list[Mark]] = {}
    for mark in record.marks.values():
        groups.setdefault((mark.item.question, mark.variant), []).append(mark)
    for (number, code), marks in groups.items():
        worded = statements[number, code]
        content = problem_with_notes(book.issued, number, worded, typeset)
        content["parts"] = [
            content["parts"][mark.item.place]
            | {"approach": typeset(worded.parts[mark.item.place].approach) if record.sees_solutions else ""}
            | {"comment": typeset(worded.parts[mark.item.place].solution) if record.sees_solutions else ""}
            for mark in marks
        ]
        instance = book.instance(marks[0]) if record.sees_solutions else None
        yield Problem(content, marks, labels_beside(book, marks[0]), instance)


def typeset_key(instance: Instance, place: int, part: Content, language: str) -> Markup:
    """Of a short question or a choice."""
    for choice in part["choices"]:
        if choice["letter"] == instance.variant.keys[place]:
            return Markup("{}. {}").format(choice["letter"], Markup(inline(choice["text"])))
    tree = right_answer(instance, place)
    return maths(rf"\displaystyle {to_latex(naming_of(instance, language).shown(tree))}") if tree else Markup()


def _right_answer(instance: Instance, mark: Mark, part: Content, language: str) -> Markup:
    return typeset_key(instance, mark.item.place, part, language) if needs_the_right_answer(mark) else Markup()


def _for_the_plot(mark: Mark, record: Record) -> Mark:
    """What the marker read is not drawn where it has been overruled, or counts for nothing."""
    is_drawn = faults_stand(mark) and not record.excused
    return mark if is_drawn else replace(mark, verdict=replace(mark.verdict, value=None))


def _solved(problem: Problem, record: Record, language: str) -> Content:
    """Its content, with all that waits for the release of solutions."""
    parts, plot = [part | {"steps": [], "right": ""} for part in problem.content["parts"]], Markup()
    if instance := problem.instance:
        with suppress(GraderError):  # the engine has come to refuse its model since it was issued
            worked = solution(instance, language)
            for part, mark in zip(parts, problem.marks, strict=True):
                part |= {"steps": worked[mark.item.place], "right": _right_answer(instance, mark, part, language)}
            plot = figures(instance, [_for_the_plot(mark, record) for mark in problem.marks], language)
    return problem.content | {"parts": parts, "plot": plot}


def _where_marks_were_lost(problems: list[Content]) -> list[Lost]:
    entries: dict[str, Lost] = {}
    for problem in problems:
        for part in problem["parts"]:
            item: MarkedItem = part["marked"]
            for loss in item.losses(by_line=True):
                is_shared = loss.is_for_lateness or item.status == "blank"
                key, title = (loss.why, "") if is_shared else (part["label"], problem["title"])
                entry = entries.setdefault(key, Lost(title=title))
                entry.labels += [part["label"]] * (part["label"] not in entry.labels)
                entry.losses += [loss] * (not is_shared or not entry.losses)
                entry.points += loss.points
    return sorted((entry for entry in entries.values() if entry.points), key=lambda entry: not entry.title)


def _contents(feedback: Feedback, problems: list[Content], *, may_typeset: bool) -> Content:
    record, items = feedback.record, []
    for problem, content in zip(feedback.problems, problems, strict=True):
        for mark, part in zip(problem.marks, content["parts"], strict=True):
            explainer = PageExplainer(feedback.language, mark.item.part, problem.labels, record.sees_solutions)
            part["marked"] = MarkedItem(mark, explainer, record.excused, may_typeset)
            items.append(part["marked"])
    return {
        "title": feedback.title,
        "record": record,
        "total": f"{points_text(record.total)} / {points_text(record.out_of)}",
        "problems": problems,
        "lost": _where_marks_were_lost(problems),
        "waiting": [item for item in items if item.is_waiting],
        "questioned": [item.mark.item.label for item in items if item.mark.is_questioned and not record.excused],
        "inline": inline,
    }


def _page(feedback: Feedback, problems: list[Content], *, may_typeset: bool) -> str:
    contents = _contents(feedback, problems, may_typeset=may_typeset)
    return page("feedback.html", feedback.language, **contents) + feedback.seal


def as_part_of_a_page(feedback: Feedback) -> str:
    """In full, for a page that is served, and so has the styles and the font already."""
    problems = [_solved(problem, feedback.record, feedback.language) for problem in feedback.problems]
    contents = _contents(feedback, problems, may_typeset=True)
    return environment().get_template("feedback_body.html").render(words=messages(feedback.language), **contents)


def _lighter_and_lighter(feedback: Feedback) -> Iterator[str]:
    """In full; with long answers only as they were typed; and then without the plots too."""
    problems = [_solved(problem, feedback.record, feedback.language) for problem in feedback.problems]
    yield _page(feedback, problems, may_typeset=True)
    yield _page(feedback, problems, may_typeset=False)
    yield _page(feedback, [problem | {"plot": ""} for problem in problems], may_typeset=False)


def as_html(feedback: Feedback) -> str:
    """The fullest page that is light enough. If none is, nothing is left out."""
    pages = _lighter_and_lighter(feedback)
    full = next(pages)
    return next((html for html in chain([full], pages) if len(html.encode("utf-8", "replace")) < MOST_BYTES), full)
