"""What a worker does for an attempt: it marks, solves and typesets, in the reader's language."""

from dataclasses import dataclass
from functools import lru_cache

from pydantic import TypeAdapter

from grader.bank.grading import mark_problem
from grader.bank.instance import Instance, Variant
from grader.bank.problem import Problem
from grader.course.issued import Issued, Question, labels_of
from grader.course.online.practice import Attempt
from grader.language import reader
from grader.marking.numbers import read_tolerance
from grader.marking.verdict import BLANK, Verdict
from grader.render.marked_item import PageExplainer
from grader.render.markup import typeset_all
from grader.render.practice import hints, verdicts
from grader.render.practice.solutions import worked_solutions
from grader.render.sheet import Content, problem_content
from grader.render.statement import statement, wordings
from grader.render.words import messages

_VARIANT = TypeAdapter(Variant)


@lru_cache(maxsize=64)
def _kept(problem: Problem, variant: bytes) -> Instance:
    return Instance(problem, _VARIANT.validate_json(variant))


def _instance(problem: Problem, attempt: Attempt) -> Instance:
    """Kept with all that has been derived for it, since the student's next line is seconds away."""
    return _kept(problem, _VARIANT.dump_json(attempt.variant))


def _verdicts(problem: Problem, attempt: Attempt, answers: dict[int, str]) -> list[Verdict]:
    typed = [answers.get(place) or BLANK for place in range(len(problem.parts))]
    tolerances = [read_tolerance(part.tolerance) for part in problem.parts]
    return mark_problem(_instance(problem, attempt), typed, tolerances, wordings)


def _explainer(problem: Problem, attempt: Attempt, place: int) -> PageExplainer:
    return PageExplainer(reader().language, problem.parts[place], labels_of(0, problem), attempt.saw_the_solution)


@dataclass(frozen=True)
class Marked:
    parts: list[verdicts.Told]
    mistakes: list[str]  # those that have names
    is_solved: bool


def _marked(problem: Problem, attempt: Attempt, answers: dict[int, str]) -> Marked:
    found = _verdicts(problem, attempt, answers)
    told = [
        verdicts.told(verdict, answers.get(place, ""), _explainer(problem, attempt, place))
        for place, verdict in enumerate(found)
    ]
    scores = [verdict.score for verdict, part in zip(found, problem.parts, strict=True) if not part.manual]
    mistakes = dict.fromkeys(code for verdict in found for code in verdicts.named_mistakes(verdict))
    return Marked(told, list(mistakes), bool(scores) and all(score == 1 for score in scores))


def marked(problem: Problem, attempt: Attempt) -> Marked:
    return _marked(problem, attempt, attempt.answers)


def lines(problem: Problem, attempt: Attempt, place: int, writing: int | None) -> str:
    if not problem.parts[place].is_proof:
        return ""
    text = attempt.answers.get(place, "")
    verdict = _verdicts(problem, attempt, {place: text})[place]
    return verdicts.lines_so_far(verdict, text, _explainer(problem, attempt, place), writing)


def one_more_hint(problem: Problem, attempt: Attempt, place: int) -> tuple[list[str], str]:
    """The names of the hints that the student then has, and how they read."""
    instance, given = _instance(problem, attempt), attempt.hints.get(place, [])
    following = hints.next_hint(instance, place, attempt.answers.get(place, ""), given)
    names = [*given, following] if following else given
    return names, hints.as_html(instance, place, names, has_run_out=not following)


def solution(problem: Problem, attempt: Attempt) -> list[str]:
    return worked_solutions(_instance(problem, attempt), reader().language)


@dataclass(frozen=True)
class Page:
    """Only what the student has been shown of an attempt so far. Each list is by part, or else empty."""

    content: Content
    conventions: list[str]
    verdicts: list[verdicts.Told | None]
    hints: list[str]
    solution: list[str]


def _as_a_sheet(problem: Problem, language: str) -> Issued:
    points, tolerances = [part.default_points for part in problem.parts], [part.tolerance for part in problem.parts]
    question = Question.model_construct(source=problem.id, problem=problem, points=points, tolerances=tolerances)
    return Issued(id="", title="", language=language, seed="", questions=[question])


def page(problem: Problem, attempt: Attempt) -> Page:
    instance, language, places = _instance(problem, attempt), reader().language, range(len(problem.parts))
    worded, words = statement(instance, language), messages(language)
    typeset = typeset_all([worded], language, "html").__getitem__
    is_as_checked = [attempt.answers.get(place) == attempt.checked.get(place) for place in places]
    told = _marked(problem, attempt, attempt.checked).parts if attempt.checked else []
    rounding = [words["sheet"]["rounding"]] if any(not (part.is_long or part.choices) for part in problem.parts) else []
    return Page(
        problem_content(_as_a_sheet(problem, language), 0, worded, typeset),
        list(map(typeset, [*rounding, *(words["conventions"][family] for family in worded.families)])),
        [own if is_as_checked[place] else None for place, own in enumerate(told)],
        [hints.as_html(instance, place, attempt.hints.get(place, [])) for place in places],
        solution(problem, attempt) if attempt.saw_the_solution else [],
    )
