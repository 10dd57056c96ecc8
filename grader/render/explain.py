"""A verdict in words."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING

from grader.marking.verdict import Line, Verdict
from grader.render.words import in_language, messages

if TYPE_CHECKING:
    from grader.bank.problem import Part

_AROUND = 40


def reason_text(reason: str | None, details: Mapping[str, str], language: str) -> str:
    """A code with no sentence of its own, such as a new mistake's, falls back on a general one."""
    reasons = messages(language)["reasons"]
    return str(reasons.get(reason, reasons["known-mistake"]).format_map(defaultdict(str, details))) if reason else ""


def line_text(line: Line, language: str) -> str:
    return reason_text(line.reason, line.details, language)


def milestone_names(part: "Part", language: str) -> dict[str, str]:
    stages = part.prove.milestones if part.prove else []
    return {str(number): in_language(stage.name, language) for number, stage in enumerate(stages, 1)}


def caret(answer: str, position: int) -> str:
    """The student's own line, with a mark under one place in it."""
    start = max(answer.rfind("\n", 0, position) + 1, position - _AROUND)
    shown = answer[start : position + _AROUND].split("\n")[0].replace("\t", " ")
    widths = (
        0 if unicodedata.category(c) in ("Mn", "Cf") else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in shown[: position - start]
    )
    return f"{shown}\n{' ' * sum(widths)}^"


def explain(
    verdict: Verdict, answer: str, language: str, milestones: Mapping[str, str], *, by_line: bool = True
) -> str:
    """`milestones` gives the names that an author chose for a proof's stages. `by_line` adds its first faulty lines."""
    words = messages(language)
    if not verdict.lines:
        text = reason_text(verdict.reason, verdict.details, language) or words["statuses"][verdict.status]
        return text if verdict.position is None else f"{text}\n{caret(answer, verdict.position)}"
    faults = [line for line in verdict.lines if line.reason]
    faults.sort(key=lambda line: line.status not in ("wrong", "unread"))
    first = {line.status in ("wrong", "unread"): line for line in reversed(faults)}
    sentences = [
        words["proof"]["line"].format(line=line.number, text=line_text(line, language))
        for line in faults
        if by_line and line in first.values()
    ]
    if verdict.status == "review":
        sentences.append(reason_text("proof-review" if faults else verdict.reason, {}, language))
    elif verdict.reason == "no-derivation":
        sentences.append(reason_text(verdict.reason, {}, language))
    elif verdict.missing:
        names = {**words["milestones"], **milestones}
        sentences.append(words["proof"]["missing"].format(stages="; ".join(names[name] for name in verdict.missing)))
    return " ".join(sentences) if sentences or faults else str(words["proof"]["complete"])
