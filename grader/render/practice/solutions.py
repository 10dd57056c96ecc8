"""A worked solution, part by part."""

from collections.abc import Sequence

from markupsafe import Markup

from grader.bank.instance import Instance
from grader.render.markup import typeset_all
from grader.render.pages import environment
from grader.render.solution import Worked, solution
from grader.render.statement import statement


def typeset_steps(steps: Sequence[Worked]) -> Markup:
    return Markup(environment().get_template("parts.html").module.steps(steps))  # type: ignore[attr-defined]


def worked_solutions(instance: Instance, language: str) -> list[str]:
    worded = statement(instance, language)
    html = typeset_all([worded], language, "html")
    return [
        f"{html[part.approach]}{typeset_steps(steps)}{html[part.solution]}"
        for part, steps in zip(worded.parts, solution(instance, language), strict=True)
    ]
