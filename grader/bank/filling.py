"""Fill a problem's texts with a variant's numbers. Problem files get passed around, so templates run in a sandbox."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateAssertionError, TemplateError, TemplateSyntaxError, nodes
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from grader import problem_sections
from grader.bank.instance import Instance
from grader.bank.placing import CLOSE, NUMBER, OPEN, placed
from grader.errors import GraderError, at, suggestion
from grader.expr.latex import to_latex
from grader.expr.tree import number
from grader.language import tr
from grader.resources import in_language

_MAX_EXPONENT = 64
_FILTERS = ("abs", "capitalize", "float", "int", "lower", "round", "upper")
_STATEMENTS = (nodes.For, nodes.Macro, nodes.Assign, nodes.AssignBlock, nodes.Call, nodes.CallBlock, nodes.With)


def shown(value: Any) -> str:
    """A decimal where that is exact and short, and otherwise a fraction."""
    if isinstance(value, tuple):
        return ", ".join(map(shown, value))
    if isinstance(value, float):
        return f"{Decimal(f'{value:.10g}'):f}"  # never 1e-05, which a formula would print as a difference
    if isinstance(value, Fraction) and 10**9 % value.denominator == 0:
        return f"{Decimal(value.numerator) / Decimal(value.denominator):f}"
    return str(value)


def _marked(value: Any) -> Any:
    """A number is marked, to be written once the text on both sides of it is known."""
    if isinstance(value, StrictUndefined):
        return value
    if isinstance(value, tuple):
        return ", ".join(map(_marked, value))
    text = shown(value)
    return f"{OPEN}{text}{CLOSE}" if NUMBER.fullmatch(text) else text


def _row(values: Any) -> str:
    """A list as the cells of a table's row."""
    if not isinstance(values, tuple):
        raise GraderError(
            tr(
                "the filter `row` is for a list. Use it on a list that is declared under {params}.",
                params=problem_sections.params(),
            )
        )
    return " | ".join(map(_marked, values))


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**", "%"})

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        numbers = all(isinstance(side, int | float | Fraction) for side in (left, right))
        if not numbers or (operator == "**" and (abs(right) > _MAX_EXPONENT or len(str(left)) > 30)):
            raise GraderError(
                tr(
                    "{operator} is for small numbers only. Put other arithmetic under {params}.",
                    operator=operator,
                    params=problem_sections.params(),
                )
            )
        return super().call_binop(context, operator, left, right)


class Filler:
    """`particle(word, written)` gives the form of a Korean particle that agrees with the word before it."""

    def __init__(self, particle: Callable[[str, str], str]) -> None:
        self._templates: dict[str, Template] = {}
        self._sandbox = _Sandbox(undefined=StrictUndefined, finalize=_marked)
        self._sandbox.globals.clear()
        self._sandbox.filters = {name: self._sandbox.filters[name] for name in _FILTERS} | {
            "percent": lambda value: shown(value * 100 if isinstance(value, float) else Fraction(value) * 100) + "%",
            "frac": lambda value: to_latex(number(Fraction(value))),
            "signed": lambda value: f"{'-' if value < 0 else '+'} {shown(abs(value))}",
            "josa": lambda value, written: particle(shown(value).rpartition(", ")[2], written),
            "row": _row,
        }

    def _template(self, text: str) -> Template:
        if text not in self._templates:
            if next(self._sandbox.parse(text).find_all(_STATEMENTS), None):
                raise GraderError(
                    tr(
                        "a text may use {{{{ values }}}}, filters and {{% if %}} only. "
                        "Put other arithmetic under {params}.",
                        params=problem_sections.params(),
                    )
                )
            self._templates[text] = self._sandbox.from_string(text)
        return self._templates[text]

    def filled(self, texts: dict[str, str], language: str, context: dict[str, Any]) -> str:
        """The text of this language, or of the first that there is."""
        text = in_language(texts, language)
        if "{" not in text:
            return text
        try:
            with at(f"'{text[:50]}…'"):
                return placed(self._template(text).render(context)).strip()
        except (TemplateError, ArithmeticError, TypeError, ValueError) as error:
            raise GraderError(self._why_unfilled(text, context, error)) from None

    def _why_unfilled(self, text: str, context: dict[str, Any], error: Exception) -> str:
        """Jinja's own messages are in English, and for programmers."""
        if isinstance(error, TemplateSyntaxError) and not isinstance(error, TemplateAssertionError):
            line = text.splitlines()[: error.lineno][-1].strip()
            return tr(
                "cannot read the braces in '{line}'. Close each {{{{ value }}}} and {{% if %}}. "
                "Where LaTeX has {{{{ or {{#, put a space between the two characters.",
                line=line[:200],
            )
        parsed, start = self._sandbox.parse(text), text[:50]
        for name in (node.name for node in parsed.find_all(nodes.Filter) if node.name not in self._sandbox.filters):
            return tr(
                "'{start}…' uses '{name}', which is not a filter. {suggestion}",
                start=start,
                name=name,
                suggestion=suggestion(name, self._sandbox.filters),
            )
        undefined = [node.name for node in parsed.find_all(nodes.Name) if node.name not in context]
        if undefined and not isinstance(error, ZeroDivisionError):
            return tr(
                "'{name}' is undefined in '{start}…'. Check it against the names under {params}.",
                name=undefined[0],
                start=start,
                params=problem_sections.params(),
            )
        if isinstance(error, SecurityError):
            return tr(
                "'{start}…' reaches inside a value, which is unsafe. Use its name alone, or a filter.", start=start
            )
        if isinstance(error, ZeroDivisionError):
            return tr(
                "'{start}…' divides by 0. Rule these numbers out under {where}.",
                start=start,
                where=problem_sections.where(),
            )
        return tr(
            "a value in '{start}…' cannot be worked out. Check that each filter, index and operator suits its value.",
            start=start,
        )

    def context(self, instance: Instance, language: str) -> dict[str, Any]:
        """What a text may name: the numbers, the story's words, and under `text` the statement to fill."""
        stories = instance.problem.stories
        story = stories[instance.variant.story] if stories else {}
        context: dict[str, Any] = instance.values | instance.problem.parameters.lists.values_in(instance.values)
        for name, words in story.items():
            context |= {name: self.filled(words, language, context)} if name != "text" else {}
        return context | {"text": story.get("text", instance.problem.text)}

    def choices(self, instance: Instance, place: int, language: str, context: dict[str, Any]) -> tuple[str, ...]:
        """In the order shown."""
        options = instance.problem.parts[place].choices
        order = instance.variant.orders.get(place, ())
        return tuple(self.filled(options[index].text, language, context) for index in order)

    def choices_by_language(self, instance: Instance, place: int) -> list[tuple[str, ...]]:
        """In each language of the options, or of a story whose words they may use."""
        problem = instance.problem
        story = problem.stories[instance.variant.story] if problem.stories else {}
        texts = [*(option.text for option in problem.parts[place].choices), *story.values()]
        languages = dict.fromkeys(language for text in texts for language in text)
        return [self.choices(instance, place, language, self.context(instance, language)) for language in languages]
