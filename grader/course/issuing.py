"""Freeze an assignment, and draw its variants."""

from functools import partial

from grader import parallel
from grader.bank import dealing, library
from grader.course.folder import Folder
from grader.course.identity import assignment_id
from grader.course.issued import Issued, Question, labels_of
from grader.course.settings import Settings
from grader.course.versions import VERSION_NAMES
from grader.errors import GraderError, at, suggestion
from grader.language import remedy, tr


def questions_of(folder: Folder, settings: Settings) -> list[Question]:
    """As assignment.yaml and the problem files now stand."""
    if not settings.problems:
        raise GraderError(
            remedy(
                command=tr("{path}: there are no problems yet. List some under `problems`.", path=folder.settings),
                page=tr("There are no problems yet. Add some under Set up."),
            )
        )
    questions, labels = [], []
    for number, entry in enumerate(settings.problems):
        with at(folder.settings), at(tr("problem {number}", number=number + 1)):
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
            with at(folder.settings), at(setting):
                raise GraderError(tr("there is no item '{item}'. {hint}", item=label, hint=suggestion("", labels)))
    return questions


def freeze(folder: Folder, settings: Settings) -> Issued:
    questions = questions_of(folder, settings)
    issued = Issued(
        id=assignment_id(folder, settings, questions),
        title=settings.title,
        language=settings.language,
        seed=settings.seed,
        restarts=len(folder.earlier_issues()),
        instructions=settings.instructions,
        on_paper=settings.is_on_paper,
        questions=questions,
    )
    if settings.versions:  # all at once, so that none depends on who enrols
        codes = [more_variants(issued, number, settings.versions) for number in range(len(questions))]
        issued.versions = dict(zip(VERSION_NAMES, map(list, zip(*codes, strict=True)), strict=False))
    return issued


def more_variants(issued: Issued, number: int, wanted: int) -> list[str]:
    """Add unused variants of one problem, and return their codes."""
    question = issued.questions[number]
    if question.textbook:
        variants = [question.variants.get("textbook") or dealing.textbook(question.problem, question.rules)] * wanted
    else:
        mapper = partial(parallel.each, doing=tr("Drawing problem {number}", number=number + 1))
        seed = f"{issued.seed}/{number}" + "/again" * issued.restarts
        variants = dealing.deal(
            question.problem, seed, wanted, list(question.variants.values()), question.rules, mapper
        )
    question.variants = question.variants | {variant.code: variant for variant in variants}
    return [variant.code for variant in variants]
