"""A variant's wording, as Markdown with LaTeX."""

from dataclasses import dataclass

from grader.bank.filling import Filler
from grader.bank.filling import shown as shown
from grader.bank.instance import Instance
from grader.errors import at
from grader.expr.printer import to_latex
from grader.render.korean import particle
from grader.render.words import in_language, messages

_FILLER = Filler(particle)


@dataclass(frozen=True)
class PartText:
    text: str
    choices: tuple[str, ...]  # in the order shown
    solution: str
    digits: int | None = None  # where this variant needs more than the usual three


@dataclass(frozen=True)
class Statement:
    title: str
    text: str
    parts: tuple[PartText, ...]
    families: tuple[str, ...]  # whose conventions a sheet must print

    def texts(self) -> list[str]:
        return [self.text, *(text for part in self.parts for text in (part.text, part.solution, *part.choices))]


def statement(instance: Instance, language: str) -> Statement:
    problem = instance.problem
    with at(f"problem '{problem.id}', {language} text"):
        context = _FILLER.context(instance, language)
        parts = []
        for place, part in enumerate(problem.parts):
            own = (
                context | {"target": to_latex(instance.solve(place))}
                if part.ask and part.is_proof and "target" in in_language(part.text, language)
                else context
            )
            parts.append(
                PartText(
                    _FILLER.filled(part.text, language, own),
                    _FILLER.choices(instance, place, language, own),
                    _FILLER.filled(part.solution, language, own),
                    instance.variant.digits.get(place),
                )
            )
        used = (
            variable.family.name for part in problem.parts if part.ask for variable in problem.model_of(part).variables
        )
        families = tuple(name for name in dict.fromkeys(used) if name in messages(language)["conventions"])
        return Statement(
            in_language(problem.title, language),
            _FILLER.filled(context["text"], language, context),
            tuple(parts),
            families,
        )


def wordings(instance: Instance, place: int) -> tuple[tuple[str, ...], ...]:
    """Each choice as shown, in every language that the problem has: a student may answer in any."""
    return tuple(zip(*_FILLER.choices_by_language(instance, place), strict=True))
