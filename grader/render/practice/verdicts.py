"""A verdict for someone who is practising. Nobody will look at what the marker cannot decide, so it says what to do."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup, escape

from grader.course.gradebook import points_text
from grader.language import to_translate, tr
from grader.marking.verdict import SEVERITY, Line, Verdict
from grader.render.explain import faults_in
from grader.render.marked_item import PageExplainer
from grader.render.own_work.passages import Passage, as_code, passages
from grader.render.pages import environment
from grader.render.words import messages

_ONE_PLAIN_VALUE = to_translate("Write one plain answer, with no words around it, and check again.")
_SMALLER_STEPS = to_translate("Take smaller steps, in the problem's own letters, or compare with the solution.")
_WHAT_TO_DO = {
    "unreadable": to_translate("This could not be read. Look at its brackets and symbols, and check again."),
    "hedged": _ONE_PLAIN_VALUE,
    "several-answers": to_translate("This gives more than one answer. Keep the one that you mean."),
    "other-quantity": to_translate("This seems to be the value of something else. Give only what is asked for."),
    "other-form": to_translate(
        "This is not the kind of answer that is asked for, such as one number or a distribution. Look at the question."
    ),
    "too-large": to_translate("This is too large to work through. Write it more simply."),
    "waits": to_translate("This may follow from an earlier part that could not be checked. Mend that one first."),
    "manual": to_translate("This part is not marked automatically. Compare your answer with the solution."),
    "no-mathematics": to_translate("No mathematics was found to check. Write each step as a formula."),
    "undefined-symbol": to_translate("This uses a symbol that is not defined. Say what it stands for."),
    "circular": to_translate("The result seems to be used in its own proof. Start from what is given."),
    "stray-error": to_translate("The result is reached, but one line could not be confirmed. Look at it again."),
    "unknown-route": _SMALLER_STEPS,
}
_OTHERWISE = to_translate("The marker cannot decide this. Write it in another way, or compare with the solution.")
_LINE_NAMES = {
    "valid": to_translate("holds"),
    "slip": to_translate("has a slip of the pen"),
    "follows": to_translate("carries an earlier error"),
    "wrong": to_translate("does not hold"),
    "unread": to_translate("could not be checked"),
    "writing": to_translate("still being written"),
}
_A_RELATION = re.compile(r"[=∝~≈<>]|\\propto|\\sim")
_UNFINISHED = ("incomplete", "no-derivation")


@dataclass(frozen=True)
class Told:
    status: str  # correct, partial, incorrect, blank, unfinished or undecided
    html: str


@dataclass(frozen=True)
class _Row:
    numbers: str
    html: Markup
    status: str  # empty for prose
    reasons: list[str]

    @property
    def name(self) -> str:
        return tr(_LINE_NAMES[self.status]) if self.status else ""


def _is_in_doubt(verdict: Verdict) -> bool:
    """Beside a whole and sound route, a line that fails is as likely to have been misread."""
    return verdict.reason == "stray-error"


def _status(lines: list[Line], verdict: Verdict) -> str:
    status: str = max((line.status for line in lines), key=SEVERITY.index, default="prose")
    if status == "wrong" and _is_in_doubt(verdict):
        return "unread"
    if status == "valid" and any(line.reason for line in lines):
        return "slip"
    if status == "prose":
        return "unread" if any(_A_RELATION.search(line.text) for line in lines) else ""
    return status


def _reason(line: Line, explainer: PageExplainer) -> str:
    if line.status != "unread":
        return explainer.reason(line.reason, line.details)
    return escape(tr(_WHAT_TO_DO["undefined-symbol"])) if line.reason == "undefined-symbol" else ""


def _rows(verdict: Verdict, answer: str, explainer: PageExplainer, writing: int | None) -> Iterator[_Row]:
    """Half a line is seldom true, so the one that is being written is never called wrong."""
    found = passages(answer) if verdict.lines else []
    shown = {number for own in found for number in range(own.first, own.last + 1)}
    found += [
        Passage(own.number, own.number, as_code(own.text)) for own in faults_in(verdict) if own.number not in shown
    ]
    for passage in sorted(found, key=lambda own: own.first):
        lines = [line for line in verdict.lines if passage.first <= line.number <= passage.last]
        status = _status(lines, verdict)
        reasons = list(filter(None, dict.fromkeys(_reason(line, explainer) for line in lines)))
        if writing and passage.first <= writing <= passage.last and status not in ("", "valid"):
            status, reasons = "writing", []
        yield _Row("–".join(map(str, dict.fromkeys((passage.first, passage.last)))), passage.html, status, reasons)


def _html(rows: list[_Row], heading: str = "", score: str = "", remarks: list[str] | None = None) -> str:
    template = environment().get_template("practice_verdict.html")
    return template.render(rows=rows, heading=heading, score=score, remarks=list(filter(None, remarks or [])))


def lines_so_far(verdict: Verdict, answer: str, explainer: PageExplainer, writing: int | None) -> str:
    """With no mark, since the derivation may not be finished."""
    remark = ""
    if verdict.status == "correct":
        remark = tr("That completes the derivation. Press Check to count it.")
    elif verdict.status == "review" and not verdict.lines:
        remark = tr(_WHAT_TO_DO.get(verdict.reason or "", _OTHERWISE))
    return _html(list(_rows(verdict, answer, explainer, writing)), remarks=[remark])


def told(verdict: Verdict, answer: str, explainer: PageExplainer) -> Told:
    rows = list(_rows(verdict, answer, explainer, None))
    if verdict.score is None:
        advice = tr(_WHAT_TO_DO.get(verdict.reason or "", _OTHERWISE))
        if verdict.reason == "unknown-route" and {row.status for row in rows} - {""} == {"valid"}:
            advice = tr("The lines that were checked hold, but may not reach the result. Carry on, or ask for a hint.")
        return Told("undecided", _html(rows, tr("Not marked"), remarks=[advice]))
    heading = explainer.words["badges"][verdict.status]
    if verdict.status == "blank" or explainer.part is None:
        return Told("blank", _html([], heading))
    points = explainer.part.default_points
    score = f"{points_text(verdict.score * points)} / {points_text(points)}"
    if verdict.reason in _UNFINISHED:
        return Told(
            "unfinished", _html(rows, tr("Not finished yet"), score, explainer.deductions(verdict, by_line=False))
        )
    names = [explainer.words["names"][code] for code in named_mistakes(verdict) if verdict.mistaken]
    remarks = [explainer.remark(verdict, by_line=False), *explainer.deductions(verdict, by_line=False)]
    return Told(verdict.status, _html(rows, " · ".join([heading, *names]), score, remarks))


def named_mistakes(verdict: Verdict) -> list[str]:
    """An answer that was not decided has none, and nor has one that follows rightly from an earlier part."""
    if verdict.score is None:
        return []
    codes = [line.reason for line in faults_in(verdict)] or [own.reason for own in verdict.deductions]
    return [code for code in codes if code and code in messages("en")["names"]]
