"""One answer as the person who marks it sees it. The problem is in the assignment's language, the rest in theirs."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from urllib.parse import unquote

from markupsafe import Markup

from grader.bank.instance import Instance
from grader.course.cache import key_of
from grader.course.gradebook import Gradebook, Mark, Record
from grader.errors import GraderError
from grader.expr.latex import to_latex
from grader.language import reader, tr
from grader.render.decimals import rounded
from grader.render.feedback import typeset_key
from grader.render.feedback_text import labels_beside
from grader.render.marked_item import MarkedItem, PageExplainer
from grader.render.markup import convert
from grader.render.maths import maths
from grader.render.naming import naming_of
from grader.render.sheet import Content, problem_with_notes
from grader.render.solution import Worked, solution
from grader.render.statement import statement

_MOST_KEPT = 3000  # variants; going by item comes back to each once for every part
_TARGET_DIGITS = 4
_problems: dict[str, Content] = {}


def _key(instance: Instance, place: int, part: Content, language: str) -> Markup:
    """Of a derivation, what it is to arrive at. A stated proof and a part that a person marks have none."""
    own = instance.problem.parts[place]
    if own.manual or own.prove:
        return Markup()
    if not own.is_proof:
        return typeset_key(instance, place, part, language)
    target = rounded(naming_of(instance, language).shown(instance.target(place)), _TARGET_DIGITS)
    return maths(rf"\displaystyle {to_latex(target)}")


def _solved(book: Gradebook, mark: Mark) -> Content:
    instance, language = book.instance(mark), book.issued.language
    worded = statement(instance, language)
    html = convert(worded.texts(), "html")
    problem = problem_with_notes(book.issued, mark.item.question, worded, html.__getitem__)
    steps: list[list[Worked]] = [[] for _ in worded.parts]
    with suppress(GraderError):  # the engine has come to refuse its model since it was issued
        steps = solution(instance, language)
    for place, (part, own) in enumerate(zip(problem["parts"], worded.parts, strict=True)):
        part |= {"approach": html[own.approach], "comment": html[own.solution], "steps": steps[place], "key": ""}
        with suppress(GraderError):
            part["key"] = _key(instance, place, part, language)
    return problem


def solved_problem(book: Gradebook, mark: Mark) -> Content:
    """With this student's numbers. Each part has its key and its worked solution."""
    question = book.issued.questions[mark.item.question]
    name = key_of(question.digest, question.variants[mark.variant], mark.item.question, book.issued.language)
    if name not in _problems:
        if len(_problems) >= _MOST_KEPT:
            del _problems[next(iter(_problems))]
        _problems[name] = _solved(book, mark)
    return _problems[name]


def file_name(path: str) -> str:
    return unquote(PurePosixPath(path).name)


@dataclass(frozen=True)
class CheckedItem(MarkedItem):
    """An answer with all that the automatic check found, whatever a person has made of it since."""

    @classmethod
    def of(cls, book: Gradebook, mark: Mark) -> "CheckedItem":
        score = mark.verdict.score
        points = None if score is None else round(mark.item.points * score, 4)
        as_checked = replace(mark, decided=None, voided="", points=points, out_of=mark.item.points)
        as_checked = replace(as_checked, appeal=None, points_in_question=None)
        explainer = PageExplainer(reader().language, mark.item.part, labels_beside(book, mark))
        return cls(as_checked, explainer, is_excused=False, may_typeset=True)

    @property
    def remark(self) -> str:
        """The sentences are written for the student, and one would mislead a marker."""
        verdict = self.mark.verdict
        if verdict.reason == "waits":
            return tr("It may follow from an earlier part that could not be read. Type that in, or give a mark.")
        names = ", ".join(map(file_name, self.mark.files))
        return self.explainer.remark(replace(verdict, details={**verdict.details, "path": names}), by_line=False)


def earlier_parts(book: Gradebook, record: Record, mark: Mark) -> list[tuple[Mark, CheckedItem]]:
    """The typed answers that this one may follow from."""
    marks = (record.marks[item.label] for item in book.issued.items_of(mark.item.question)[: mark.item.place])
    checked = ((one, CheckedItem.of(book, one)) for one in marks if one.variant == mark.variant)
    return [(one, item) for one, item in checked if item.answer.strip()]
