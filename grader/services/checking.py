"""Mark one answer. A `key` needs no SymPy, so the engine is imported only where it is used."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from html import escape
from pathlib import Path
from typing import Any

from grader.errors import GraderError
from grader.expr.letters import GREEK
from grader.language import speaking, tr
from grader.marking.key import Key, derived_key
from grader.marking.key_text import read_key_tree
from grader.marking.numbers import Tolerance, read_tolerance
from grader.marking.short import mark_short
from grader.marking.verdict import Verdict, or_review
from grader.render.explain import Explainer
from grader.render.words import messages
from grader.services.one_at_a_time import ENGINE

Marker = Callable[[str, Tolerance], Verdict]


@dataclass(frozen=True)
class Step:
    line: int
    text: str
    status: str  # valid, wrong, follows, prose or unread
    reason: str | None
    feedback: str


@dataclass(frozen=True)
class Result:
    status: str  # correct, partial, incorrect, blank or review
    score: float | None  # from 0 to 1; None for review
    reason: str | None
    feedback: str
    read_as: str
    steps: list[Step] | None = None  # of a proof
    first_error: int | None = None

    def _repr_html_(self) -> str:
        rows = [(str(step.line), step.text, step.status) for step in self.steps or ()] or [("", self.read_as, "")]
        table = "".join(
            f"<tr><td>{n}</td><td><code>{escape(text)}</code></td><td>{status}</td></tr>" for n, text, status in rows
        )
        return f'<b>{self.status}</b><table>{table}</table><p style="white-space: pre-wrap">{escape(self.feedback)}</p>'


@lru_cache(maxsize=1024)
def _given_key(text: str, positive: frozenset[str]) -> Key:
    return Key(read_key_tree(text), positive=frozenset(GREEK.get(name, name) for name in positive))


@lru_cache(maxsize=256)
def _derived(model_text: str, data: str, ask: str | None) -> tuple[Marker, bool]:
    """The marker, and whether it is of proofs."""
    from grader.bayes.inference import Inference
    from grader.bayes.mistakes import mistaken_answers
    from grader.bayes.model_reading import read_model
    from grader.bayes.query_reading import default_query, read_query
    from grader.derivations.goals.derived import derived_goal
    from grader.marking.proof import mark_proof

    model = read_model(model_text, data)
    inference, query = Inference(model), read_query(ask or default_query(model), model)
    if query.proof:
        target = derived_goal(inference, query)
        return lambda answer, _: mark_proof(answer, target), True
    key = derived_key(inference.answer(query), model, query, inference=inference)
    mistakes = cache(lambda: [(code, value) for code, _, value in mistaken_answers(inference, query)])
    return lambda answer, tolerance: mark_short(answer, key, tolerance, mistakes), False


def _result(verdict: Verdict, answer: str, explainer: Explainer, *, is_proof: bool) -> Result:
    steps = [
        Step(line.number, line.text, line.status, line.reason, explainer.reason(line.reason, line.details))
        for line in verdict.lines
    ]
    return Result(
        verdict.status,
        None if verdict.score is None else float(verdict.score),
        verdict.reason,
        explainer.explain(verdict, answer),
        verdict.read_as,
        steps if is_proof else None,
        verdict.first_error,
    )


def _on_a_sheet(answer: str, root: Path, student: str, label: str, tolerance: Any, lang: str | None) -> Result:
    from grader.services.sheet_checking import mark_on_sheet, opened

    folder = opened(root)
    item, language = folder.issued.item(label), lang or folder.issued.language
    verdict = mark_on_sheet(folder, student, item, answer, None if tolerance is None else read_tolerance(tolerance))
    labels = [own.label for own in folder.issued.items_of(item.question)]
    return _result(verdict, answer, Explainer(language, item.part, labels), is_proof=item.part.is_proof)


def check(
    answer: str,
    *,
    key: str | None = None,
    positive: Sequence[str] = (),
    model: str | None = None,
    data: str = "",
    ask: str | None = None,
    assignment: str | Path | None = None,
    student: str = "",
    item: str = "",
    tolerance: str | Mapping[str, float] | None = None,
    lang: str | None = None,
) -> Result:
    """Mark one answer against a key, a model's query, or an item of a student's sheet.

    The feedback, and any error, is in the language `lang`.
    """
    messages(lang or "en")  # refuses a language that there is not
    with ENGINE, speaking(lang):
        if sum(source is not None for source in (key, model, assignment)) != 1:
            raise GraderError(tr("give exactly one of key, model and assignment."))
        if assignment is not None:
            return _on_a_sheet(answer, Path(assignment), student, item, tolerance, lang)
        rule, is_proof = read_tolerance(tolerance), False
        if key is not None:
            verdict = or_review(partial(mark_short, answer, _given_key(key, frozenset(positive)), rule))
        else:
            marker, is_proof = _derived(model or "", data, ask)
            verdict = or_review(partial(marker, answer, rule))
    return _result(verdict, answer, Explainer(lang or "en"), is_proof=is_proof)
