"""How a student's typing is understood, from nothing but what their sheet tells."""

from dataclasses import dataclass

from markupsafe import Markup

from grader.bank.problem import Problem
from grader.render.own_work.passages import passages


@dataclass(frozen=True)
class Asked:
    kind: str  # short, derivation, manual or choice


def asked_by(problem: Problem, place: int) -> Asked:
    part = problem.parts[place]
    return Asked("choice" if part.choices else "manual" if part.manual else "derivation" if part.is_proof else "short")


def read_back(text: str, asked: Asked) -> str:
    """Safe HTML, in the reader's language."""
    if asked.kind in ("choice", "manual") or not text.strip():
        return ""
    lines = passages(text, is_page=asked.kind == "derivation")
    return str(Markup("").join(Markup("<div>{}</div>").format(line.html) for line in lines))
