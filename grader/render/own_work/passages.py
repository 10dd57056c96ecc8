"""Typed text as HTML, in passages that know which of its lines they show."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field

from markupsafe import Markup, escape

from grader.expr.limits import MAX_PROOF_LENGTH, Unreadable
from grader.render.maths import ENDING, can_typeset, typeset
from grader.render.own_work.formulas import as_latex
from grader.render.own_work.pieces import Piece, pieces_of

Spell = Callable[[Piece], str | None]  # a formula's LaTeX, or None to show it as typed


@dataclass(frozen=True)
class Passage:
    """One typed line, or the few that a formula runs over. Lines are counted from 1."""

    first: int
    last: int
    html: Markup


@dataclass
class _Group:
    first: int
    last: int
    pieces: list[Piece] = field(default_factory=list)


def as_code(text: str) -> Markup:
    return Markup("<code>{}</code>").format(text)


def as_typed(typed: str) -> list[Passage]:
    lines = enumerate(typed.split("\n"), 1)
    return [Passage(number, number, as_code(line.rstrip())) for number, line in lines if line.strip()]


def latex_of(piece: Piece) -> str | None:
    """None if it must be shown as it was typed."""
    text = re.sub(r"\\(\\[{}]|_)", r"\1", piece.text)  # Markdown makes some writers escape these
    latex = as_latex(text, in_maths=piece.kind != "plain")
    return latex if latex is not None and can_typeset(latex) else None


def _html(pieces: list[Piece], spell: Spell) -> Markup:
    """A formula with a line to itself is displayed, without the stop that may follow it."""
    said = [piece for piece in pieces if piece.kind != "prose" or piece.text.strip(" .,")]
    stands_alone = len(said) == 1 and said[0].kind != "prose"
    pieces = said if stands_alone else pieces
    parts, ending = [], ""
    for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
        already_shown, ending = ending, ""
        if piece.kind == "prose":
            parts.append(escape(piece.text.removeprefix(already_shown)))
        elif (latex := spell(piece)) is None:
            parts.append(as_code(" ".join(piece.text.split())))
        elif latex:
            found = re.match(ENDING, following.text) if following and following.kind == "prose" else None
            ending = found[0] if found else ""
            parts.append(typeset(latex, display=stands_alone or piece.kind == "display", ending=ending))
    return Markup("").join(parts).strip()


def _grouped(typed: str, pieces: list[Piece]) -> list[_Group]:
    starts = [0, *(match.end() for match in re.finditer("\n", typed))]
    groups: list[_Group] = []
    for piece in pieces:
        first, last = bisect_right(starts, piece.start), bisect_right(starts, piece.end - 1)
        if not groups or first > groups[-1].last:
            groups.append(_Group(first, last))
        groups[-1].last = max(groups[-1].last, last)
        groups[-1].pieces.append(piece)
    return groups


def passages(typed: str, *, is_page: bool = True, spell: Spell = latex_of) -> list[Passage]:
    """A line that holds nothing but layout, such as `\\end{align}`, is in none of them."""
    try:
        groups = _grouped(typed, pieces_of(typed, is_page=is_page)) if len(typed) <= MAX_PROOF_LENGTH else []
    except Unreadable:
        groups = []
    found = [Passage(group.first, group.last, html) for group in groups if (html := _html(group.pieces, spell))]
    return found or as_typed(typed)
