"""A variant's wording, as Markdown with LaTeX."""

from contextlib import suppress
from dataclasses import dataclass

from grader.bank.filling import Filler
from grader.bank.filling import shown as shown
from grader.bank.instance import Instance
from grader.bank.problem import Problem
from grader.errors import GraderError, at
from grader.expr.latex import to_latex
from grader.language import tr
from grader.render.answer_forms import families_held_to_convention, form_note
from grader.render.korean import particle
from grader.render.words import messages
from grader.resources import in_language

_FILLER = Filler(particle)


@dataclass(frozen=True)
class PartText:
    text: str
    choices: tuple[str, ...]  # in the order shown
    approach: str  # the author's words before the steps of the solution
    solution: str  # and after them
    digits: int | None = None  # where this variant needs more than the usual three
    form: str = ""  # how to give the answer, in plain text


@dataclass(frozen=True)
class Statement:
    title: str
    text: str
    parts: tuple[PartText, ...]
    families: tuple[str, ...]  # whose conventions a sheet must print

    def texts(self) -> list[str]:
        return [
            self.text,
            *(text for part in self.parts for text in (part.text, part.approach, part.solution, *part.choices)),
        ]


def _target(instance: Instance, place: int) -> str:
    """An issued problem must still be shown if the engine has since come to refuse its model."""
    try:
        return to_latex(instance.target(place))
    except GraderError:
        return r"\cdots"


def _families(problem: Problem) -> list[str]:
    names = []
    for part in (part for part in problem.parts if part.ask):
        with suppress(GraderError):
            names += [variable.family.name for variable in problem.model_of(part).variables]
    return names


def _place_of_text(instance: Instance, language: str) -> str:
    return tr("problem '{problem}', {language} text", problem=instance.problem.id, language=language)


def statement(instance: Instance, language: str) -> Statement:
    problem, own_names = instance.problem, names(instance, language)
    with at(_place_of_text(instance, language)):
        context = _FILLER.context(instance, language)
        parts = []
        for place, part in enumerate(problem.parts):
            own = (
                context | {"target": _target(instance, place)}
                if part.ask and part.is_proof and "target" in in_language(part.text, language)
                else context
            )
            approach, comment = (_FILLER.filled(text, language, own) for text in (part.approach, part.solution))
            if not (part.ask or part.prove):  # the author's words are then the working, and lead up to the answer
                approach, comment = f"{approach}\n\n{comment}".strip(), ""
            parts.append(
                PartText(
                    _FILLER.filled(part.text, language, own),
                    _FILLER.choices(instance, place, language, own),
                    approach,
                    comment,
                    instance.variant.digits.get(place),
                    form_note(instance, place, language, own_names),
                )
            )
        named = dict.fromkeys(_families(problem) + families_held_to_convention(instance))
        families = tuple(name for name in named if name in messages(language)["conventions"])
        return Statement(
            in_language(problem.title, language),
            _FILLER.filled(context["text"], language, context),
            tuple(parts),
            families,
        )


def names(instance: Instance, language: str) -> dict[str, str]:
    """The author's words for variables and events, each under its name as in `H = sick`."""
    with at(f"problem '{instance.problem.id}', {language} names"):
        context = _FILLER.context(instance, language)
        return {
            " = ".join(side.strip() for side in name.split("=")): _FILLER.filled(words, language, context)
            for name, words in instance.problem.names.items()
        }


def authored(instance: Instance, text: dict[str, str], language: str) -> str:
    """One more of the author's texts, with the variant's numbers."""
    with at(_place_of_text(instance, language)):
        return _FILLER.filled(text, language, _FILLER.context(instance, language))


def wordings(instance: Instance, place: int) -> tuple[tuple[str, ...], ...]:
    """Each choice as shown, in every language that the problem has: a student may answer in any."""
    return tuple(zip(*_FILLER.choices_by_language(instance, place), strict=True))
