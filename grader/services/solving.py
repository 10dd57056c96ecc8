"""`grader solve`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader import files
from grader.bayes.inference import Inference
from grader.bayes.model_reading import read_model
from grader.bayes.query import Query
from grader.bayes.query_reading import default_query, read_query
from grader.bayes.stages import steps
from grader.bayes.symbolic import NoFamily
from grader.errors import GraderError, at
from grader.expr.evaluate import evaluate
from grader.expr.limits import NoValue
from grader.expr.printer import to_text
from grader.expr.tree import LISTS, Dist, Node, Op, decimals
from grader.language import speaking, tr
from grader.render.decimals import with_decimal
from grader.render.naming import Naming, density_letter
from grader.render.solution import Worked, worded
from grader.render.words import messages
from grader.services.one_at_a_time import ENGINE

_NUMERIC_SUMMARY = ("mean({})", "sd({})", "interval({}, 0.95)")


@dataclass(frozen=True)
class Answer:
    ask: str
    exact: str | None  # None where there is no closed form
    value: float | list[float] | None
    text: str  # as shown to a person


@dataclass(frozen=True, repr=False)
class Solution:
    answers: list[Answer]
    steps: list[Worked]
    _inference: Inference = field(compare=False)
    _name: str
    _language: str

    def __repr__(self) -> str:
        lines = [text for step in self.steps for text in (step.words, step.text and f"    {step.text}") if text]
        return "\n".join([*lines, "", *(f"{answer.ask} = {answer.text}" for answer in self.answers)])

    def _repr_markdown_(self) -> str:
        blocks = (text for step in self.steps for text in (step.words_with_latex, step.latex and f"$${step.latex}$$"))
        return "\n\n".join(filter(None, blocks))

    def plot(self, path: str | Path) -> None:
        """Draw the prior, the likelihood and the posterior as PNG, SVG or PDF."""
        from grader.render.plot import FORMATS, plot

        form = Path(path).suffix[1:].lower()
        if form not in FORMATS:
            raise GraderError(
                tr("{path}: end the plot's name in one of {formats}.", path=path, formats=", ".join(FORMATS))
            )
        files.write(Path(path), plot(self._inference, self._name, self._language, form))


def _value(tree: Node) -> float | list[float] | None:
    """None if there is no such float, as for a formula, or a number too small to hold."""
    is_list = isinstance(tree, Op) and tree.name in LISTS
    try:
        values = [evaluate(item, {}) for item in (tree.args if is_list and isinstance(tree, Op) else [tree])]
        floats = [float(value) for value in values]
    except (NoValue, OverflowError):
        return None
    if not all(math.isfinite(near) and bool(near) == bool(value) for near, value in zip(floats, values, strict=True)):
        return None
    return floats if is_list else floats[0]


def _answer(inference: Inference, ask: str, query: Query, lang: str) -> Answer:
    try:
        tree = inference.answer(query)
    except (ArithmeticError, TypeError, ValueError):  # SymPy's and SciPy's ways to give up
        raise GraderError(tr("this is beyond the engine. Restate the model, or ask something simpler.")) from None
    except NoFamily:
        summary = (form.format(query.name) for form in _NUMERIC_SUMMARY)
        with speaking(lang):
            text = tr("of no named family; ask for {queries} or a probability", queries=", ".join(summary))
        return Answer(ask, None, None, text)
    is_numeric = bool(decimals(tree))
    shown = to_text(tree if isinstance(tree, Dist) and not is_numeric else with_decimal(tree))
    if is_numeric:
        with speaking(lang):
            return Answer(ask, None, _value(tree), tr("{answer} (numeric)", answer=shown))
    return Answer(ask, to_text(tree), _value(tree), shown)


def solve(model: str, data: str = "", ask: str | Sequence[str] = (), *, lang: str | None = None) -> Solution:
    """Derive the answer to each query, by default the posterior. Raises GraderError where there is none.

    The solution, and any error, is in the language `lang`. With none, the solution is in English.
    """
    messages(lang or "en")  # refuses a language that there is not
    with ENGINE, speaking(lang):
        return _solution(model, data, ask, lang or "en")


def _solution(model: str, data: str, ask: str | Sequence[str], lang: str) -> Solution:
    inference = Inference(read_model(model, data))
    asks = [ask] if isinstance(ask, str) else list(ask) or [default_query(inference.model)]
    queries = [read_query(text, inference.model) for text in asks]
    answers = []
    for text, query in zip(asks, queries, strict=True):
        with at(text):
            answers.append(_answer(inference, text, query, lang))
    naming = Naming(lang, density=density_letter([inference.model]))
    worked = worded([step for own in steps(inference, queries) for step in own], naming)
    return Solution(answers, worked, inference, queries[0].name or inference.model.variables[0].name, lang)
