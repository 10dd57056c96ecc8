"""Freeze an assignment, give students their variants, and apply a corrected key."""

from dataclasses import replace
from functools import partial

from grader import parallel
from grader.bank import dealing, library
from grader.bank.instance import Instance, Variant
from grader.bank.problem import Part, Problem
from grader.course.folder import Folder
from grader.course.issued import Issued, Question, labels_of
from grader.course.settings import Settings
from grader.course.students import Directory, Student
from grader.errors import GraderError, at, suggestion

_AS_PRINTED = ("params", "where", "textbook", "text", "stories", "title", "id")


def questions_of(folder: Folder, settings: Settings) -> list[Question]:
    """As assignment.yaml and the problem files now stand."""
    questions, labels = [], []
    for number, entry in enumerate(settings.problems):
        with at(f"{folder.settings}: problem {number + 1}"):
            problem = library.load(entry.use, folder.root)
        own = list(zip(labels_of(number, problem), problem.parts, strict=True))
        labels += [label for label, _ in own]
        questions.append(
            Question(
                source=entry.use,
                problem=problem,
                textbook=entry.variant == "textbook",
                points=[settings.points.get(label, part.default_points) for label, part in own],
                tolerances=[
                    settings.item_tolerance.get(label) or part.tolerance or settings.tolerance for label, part in own
                ],
            )
        )
    for setting in ("points", "item_tolerance"):
        for label in sorted(getattr(settings, setting).keys() - set(labels)):
            raise GraderError(f"{folder.settings}: {setting}: there is no item '{label}'. {suggestion('', labels)}")
    return questions


def freeze(folder: Folder, settings: Settings) -> Issued:
    questions = questions_of(folder, settings)
    name = dealing.digest(settings.seed, "assignment", *(question.problem.id for question in questions))
    return Issued(
        id=f"{name:024x}"[:12],
        title=settings.title,
        language=settings.language,
        seed=settings.seed,
        questions=questions,
    )


def more_variants(issued: Issued, number: int, wanted: int) -> list[str]:
    """Add unused variants of one problem, and return their codes."""
    question = issued.questions[number]
    if question.textbook:
        variants = [question.variants.get("textbook") or dealing.textbook(question.problem, question.rules)] * wanted
    else:
        mapper = partial(parallel.each, doing=f"Drawing problem {number + 1}")
        seed = f"{issued.seed}/{number}"
        variants = dealing.deal(
            question.problem, seed, wanted, list(question.variants.values()), question.rules, mapper
        )
    question.variants = question.variants | {variant.code: variant for variant in variants}
    return [variant.code for variant in variants]


def _updated(known: Student, listed: Student) -> Student:
    """A new id is a correction, unless the new roster has no ids or has lost their leading zeros."""
    fresh = {name: value for name in ("name", "email", "login", "canvas") if (value := getattr(listed, name))}
    if listed.has_own_id and listed.id.casefold() not in (known.id.casefold(), known.id.lstrip("0")):
        fresh |= {"id": listed.id, "former": [*known.former, known.id]}
    return known.model_copy(update={**fresh, "enrolled": True})


def enrol(issued: Issued, roster: list[Student]) -> Issued:
    """Make this the current roster. Anyone who has had a sheet keeps it, even after leaving."""
    earlier = Directory(issued.students)
    listed = {student.id.casefold() for student in roster}
    kept: dict[str, Student] = {}
    students, new = [], []
    for student in roster:
        known = earlier.find(student.id, student.email)
        if (
            known
            and known.id not in kept
            and (known.id.casefold() == student.id.casefold() or known.id.casefold() not in listed)
        ):
            student = kept[known.id] = _updated(known, student)
        else:
            new.append(student)
        students.append(student)
    codes = [more_variants(issued, number, len(new)) if new else [] for number in range(len(issued.questions))]
    for place, student in enumerate(sorted(new, key=lambda student: student.id)):  # the roster's order decides nothing
        student.variants = [own[place] for own in codes]
    left = [student.model_copy(update={"enrolled": False}) for student in issued.students if student.id not in kept]
    return issued.changed(students=students + left)


def _as_worded(part: Part, printed: Part) -> Part:
    pairs = zip(part.choices, printed.choices, strict=True)
    choices = [option.model_copy(update={"text": shown.text}) for option, shown in pairs]
    return part.model_copy(update={"text": printed.text, "choices": choices})


def _corrected(old: Problem, new: Problem) -> Problem:
    """The new marking under the old wording, since that is what students saw."""
    if [len(part.choices) for part in old.parts] != [len(part.choices) for part in new.parts]:
        raise GraderError(
            "its parts or choices differ from those issued. Restore them; `grader void` takes an item out."
        )
    parts = [_as_worded(now, was) for was, now in zip(old.parts, new.parts, strict=True)]
    printed = old.model_dump(include=set(_AS_PRINTED))
    printed["params"] |= {name: text for name, text in new.params.items() if name not in old.params}
    return Problem.model_validate(new.model_dump() | printed | {"parts": [part.model_dump() for part in parts]})


def _rekeyed(problem: Problem, variant: Variant) -> Variant:
    values = problem.parameters.completed(Instance(problem, variant).values)
    return Instance(problem, replace(variant, values={name: str(value) for name, value in values.items()})).with_keys()


def rekey(issued: Issued, folder: Folder, settings: Settings) -> Issued:
    current = questions_of(folder, settings)
    if [question.problem.id for question in current] != [question.problem.id for question in issued.questions]:
        sources = ", ".join(question.source for question in issued.questions)
        raise GraderError(
            f"{folder.settings}: the problems are not those that were issued. Restore the list: {sources}."
        )
    for number, (old, new) in enumerate(zip(issued.questions, current, strict=True), 1):
        with at(f"problem {number} ({new.source})"):
            new.problem, new.textbook, new.pool = _corrected(old.problem, new.problem), old.textbook, old.pool
            variants = parallel.each(
                partial(_rekeyed, new.problem), list(old.variants.values()), f"Rekeying problem {number}"
            )
            new.variants = {variant.code: variant for variant in variants}
    return issued.changed(questions=current)


def _marking(question: Question) -> list[object]:
    """All that decides a mark, and none of the wording."""
    problem = question.problem
    parts = [
        (part.model_dump(exclude={"text", "solution", "choices"}), [option.correct for option in part.choices])
        for part in problem.parts
    ]
    return [
        question.points,
        question.tolerances,
        problem.id,
        problem.model,
        problem.data,
        problem.follow_through,
        parts,
    ]


def has_drifted(issued: Issued, folder: Folder, settings: Settings) -> bool:
    """Whether the files would now mark differently from what is frozen."""
    try:
        return list(map(_marking, questions_of(folder, settings))) != list(map(_marking, issued.questions))
    except GraderError:
        return True
