"""Problem files that were edited after issue: what differs, and how a corrected key or wording is applied."""

from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Any

from grader import parallel
from grader.bank.instance import Instance, Variant
from grader.bank.problem import Part, Problem
from grader.course.folder import Folder
from grader.course.issued import Issued, Question
from grader.course.issuing import questions_of
from grader.course.settings import Settings
from grader.errors import GraderError, at
from grader.language import remedy, tr

_WORDING = {"text", "stories", "title"}
_TEACHING = {"words", "working"}  # of a stated proof's milestone
_UNMARKED: dict[str, Any] = {
    "text": True,
    "approach": True,
    "solution": True,
    "choices": True,
    "prove": {"milestones": {"__all__": _TEACHING}},
}
_NUMBERS = {"params", "where", "textbook"}


class Difference(Enum):
    MARKING = auto()
    WORDING = auto()
    NUMBERS = auto()
    PROBLEMS = auto()  # they are other problems, or cannot be read


def _in_issued_order(new: Part, old: Part) -> Part:
    """An option that has moved in the file is still the one that students saw in its old place."""
    left = list(new.choices)
    same = [next((left.pop(n) for n, one in enumerate(left) if one.text == was.text), None) for was in old.choices]
    return new.model_copy(update={"choices": [option or left.pop(0) for option in same]})


def _aligned(old: Problem, new: Problem) -> Problem:
    texts = [part.text for part in old.parts]
    has_moved = any(part.text != text and part.text in texts for part, text in zip(new.parts, texts, strict=False))
    if has_moved or [len(part.choices) for part in old.parts] != [len(part.choices) for part in new.parts]:
        cause = tr("its parts or choices differ in number or order from those issued.")
        advice = remedy(
            command=tr("Restore them; `grader void` takes an item out."),
            page=tr("Restore them; a faulty item can be voided instead."),
        )
        raise GraderError(f"{cause} {advice}")
    return new.model_copy(update={"parts": list(map(_in_issued_order, new.parts, old.parts))})


def _named(number: int, question: Question) -> str:
    return tr("problem {number} ({source})", number=number, source=question.source)


def _current(issued: Issued, folder: Folder, settings: Settings) -> list[Question]:
    current = questions_of(folder, settings)
    if [question.problem.id for question in current] != [question.problem.id for question in issued.questions]:
        sources = ", ".join(question.source for question in issued.questions)
        raise GraderError(
            tr(
                "{path}: the problems are not those that were issued. Restore the list: {sources}.",
                path=folder.settings,
                sources=sources,
            )
        )
    for number, (old, new) in enumerate(zip(issued.questions, current, strict=True), 1):
        with at(_named(number, new)):
            new.problem = _aligned(old.problem, new.problem)
    return current


def _worded_as(problem: Problem, wording: Problem) -> dict[str, Any]:
    content = problem.model_dump() | wording.model_dump(include=_WORDING)
    for part, worded in zip(content["parts"], wording.parts, strict=True):
        part["text"] = worded.text
        for option, shown in zip(part["choices"], worded.choices, strict=True):
            option["text"] = shown.text
    return content


def _with_new_keys(old: Problem, new: Problem) -> Problem:
    """The new marking under the old wording, since that is what students saw."""
    content = _worded_as(new, old) | old.model_dump(include=_NUMBERS)
    content["params"] |= {name: text for name, text in new.params.items() if name not in old.params}
    return Problem.model_validate(content)


def _teaching(part: Part) -> list[dict[str, Any]]:
    return [stage.model_dump(include=_TEACHING) for stage in (part.prove.milestones if part.prove else ())]


def _with_new_wording(old: Problem, new: Problem) -> Problem:
    if len(new.stories) != len(old.stories):
        raise GraderError(tr("it has another number of stories than was issued. Restore them."))
    content = _worded_as(old, new) | new.model_dump(include={"names"})
    for part, worded in zip(content["parts"], new.parts, strict=True):
        part |= {"approach": worded.approach, "solution": worded.solution}
        stages = part["prove"]["milestones"] if part["prove"] else []
        if len(stages) == len(taught := _teaching(worded)):  # or else they are other milestones, which need new keys
            for stage, teaching in zip(stages, taught, strict=True):
                stage.update(teaching)
    return Problem.model_validate(content)


def _rekeyed(problem: Problem, variant: Variant) -> Variant:
    values = problem.parameters.completed(Instance(problem, variant).values)
    return Instance(problem, replace(variant, values={name: str(value) for name, value in values.items()})).with_keys()


def rekey(issued: Issued, folder: Folder, settings: Settings) -> Issued:
    current = _current(issued, folder, settings)
    for number, (old, new) in enumerate(zip(issued.questions, current, strict=True), 1):
        with at(_named(number, new)):
            new.problem, new.textbook, new.pool = _with_new_keys(old.problem, new.problem), old.textbook, old.pool
            variants = parallel.each(
                partial(_rekeyed, new.problem),
                list(old.variants.values()),
                tr("Rekeying problem {number}", number=number),
            )
            new.variants = {variant.code: variant for variant in variants}
    return issued.changed(questions=current)


def reword(issued: Issued, folder: Folder, settings: Settings) -> Issued:
    """Numbers, keys and the order of options stay."""
    questions = []
    for number, (old, new) in enumerate(zip(issued.questions, _current(issued, folder, settings), strict=True), 1):
        with at(_named(number, new)):
            fields = {name: getattr(old, name) for name in Question.model_fields}
            questions.append(Question(**fields | {"problem": _with_new_wording(old.problem, new.problem)}))
    return issued.changed(
        questions=questions,
        language=settings.language,
        instructions=settings.instructions,
        on_paper=settings.is_on_paper,
    )


def _marking(question: Question) -> list[object]:
    problem = question.problem
    parts = [
        (part.model_dump(exclude=_UNMARKED), [option.correct for option in part.choices]) for part in problem.parts
    ]
    return [question.points, question.tolerances, problem.model, problem.data, problem.follow_through, parts]


def _wording(question: Question) -> list[object]:
    parts = [
        (part.text, part.approach, part.solution, _teaching(part), [option.text for option in part.choices])
        for part in question.problem.parts
    ]
    return [question.problem.model_dump(include=_WORDING | {"names"}), parts]


def _has_other_numbers(old: Question, new: Question) -> bool:
    """A new parameter is no change: a corrected key may need one."""
    was, now = old.problem, new.problem
    is_changed = any(now.params.get(name) != values for name, values in was.params.items())
    return is_changed or (was.where, was.textbook, old.textbook) != (now.where, now.textbook, new.textbook)


def differences(issued: Issued, folder: Folder, settings: Settings) -> list[Difference]:
    """Between the files as they stand and what is frozen."""
    try:
        pairs = list(zip(issued.questions, _current(issued, folder, settings), strict=True))
    except GraderError:
        return [Difference.PROBLEMS]
    found = {
        Difference.MARKING: any(_marking(old) != _marking(new) for old, new in pairs),
        Difference.WORDING: any(_wording(old) != _wording(new) for old, new in pairs)
        or (issued.language, issued.instructions, issued.on_paper)
        != (settings.language, settings.instructions, settings.is_on_paper),
        Difference.NUMBERS: any(_has_other_numbers(old, new) for old, new in pairs)
        or (issued.seed, len(issued.versions)) != (settings.seed, settings.versions or 0),
    }
    return [difference for difference, holds in found.items() if holds]
