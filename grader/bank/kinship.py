"""Whether two problems are the same at heart, though one is a copy under another id, in other words or letters."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from grader.bank import dealing
from grader.bank.instance import Instance
from grader.bank.problem import Part, Problem
from grader.errors import GraderError

_PROBES = 12
_WORD = re.compile(r"\d+(?:\.\d+)?|\w+|\S")
_VARIABLE = re.compile(r"(\w+)\s*(?:\[[^\]]*\]\s*)?~")


def _plainly(text: str, values: Mapping[str, str]) -> list[str]:
    """Its words, with the values put in, and the model's variables numbered."""
    variables = {name: f"<{place}>" for place, name in enumerate(dict.fromkeys(_VARIABLE.findall(text)))}
    return [variables.get(word) or values.get(word, word) for word in _WORD.findall(text.strip().replace("\n", ";"))]


def _outline(problem: Problem, text: str) -> str:
    """With every number and parameter blanked out."""
    blanks = dict.fromkeys([*problem.parameters.names, *problem.parameters.lists.members], "#")
    return " ".join("#" if word[0].isdecimal() else word for word in _plainly(text, blanks))


def _model_and_data(problem: Problem, part: Part) -> str:
    data = problem.parameters.lists.written_out_in(problem.data if part.data is None else part.data)
    return f"{(part.model or problem.model).strip()} : {data.strip()}"


def _questions(problem: Problem, part: Part) -> Iterator[str]:
    if part.ask:
        yield _outline(problem, f"{_model_and_data(problem, part)} : {part.ask}")
    elif part.prove:
        yield _outline(problem, part.prove.milestones[-1].line)
    elif part.key:
        yield _outline(problem, f"{_model_and_data(problem, part)} : {part.key}")
    elif part.choices:
        for language in part.choices[0].text:
            yield "\n".join(sorted(" ".join(option.text.get(language, "").split()) for option in part.choices))
    else:
        yield from (" ".join(text.split()) for text in (part.text or problem.text).values())


@dataclass(frozen=True)
class Traits:
    id: str
    models: frozenset[str]
    questions: tuple[frozenset[str], ...]  # by part

    @classmethod
    def of(cls, problem: Problem) -> "Traits":
        modelled = (part for part in problem.parts if part.model or problem.model)
        models = frozenset(_outline(problem, _model_and_data(problem, part)) for part in modelled)
        return cls(problem.id, models, tuple(frozenset(_questions(problem, part)) for part in problem.parts))

    def parts_also_in(self, other: "Traits") -> set[int]:
        """Under one id, a part may have been edited past recognition."""
        theirs = frozenset[str]().union(*other.questions)
        return {place for place, own in enumerate(self.questions) if self.id == other.id or own & theirs}

    def is_akin_to(self, other: "Traits") -> bool:
        return bool(self.models & other.models or self.parts_also_in(other))


def givens(problem: Problem, values: Mapping[str, str]) -> frozenset[str]:
    """Its models and data with the numbers put in. Two problems that share one have the same posterior."""
    texts = (_model_and_data(problem, part) for part in problem.parts if part.model or problem.model)
    return frozenset(" ".join(_plainly(text, values)) for text in texts)


def _answer(instance: Instance, place: int) -> str | int:
    """The right choice is known by its place in the file, since its letter is shuffled."""
    if instance.problem.parts[place].choices:
        return instance.variant.orders[place][instance.correct_choice(place)]
    return instance.full_marks_answer(place)


def constant_parts(problem: Problem) -> frozenset[int]:
    """Those whose answer is the same for a dozen sets of numbers, and so may be for all."""
    answers: list[set[str | int]] = [set() for _ in problem.parts]
    for values in islice(dealing.settings(problem, "probe"), _PROBES):
        instance = Instance(problem, dealing.dressed(problem, values, ""))
        for place, seen in enumerate(answers):
            with suppress(GraderError):
                seen.update([_answer(instance, place)] if len(seen) < 2 else [])
    return frozenset(place for place, seen in enumerate(answers) if len(seen) < 2)
