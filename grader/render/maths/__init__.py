"""LaTeX as MathML that needs no script and fits a phone. What cannot be typeset is shown as it was written."""

import re
from functools import lru_cache

from markupsafe import Markup, escape

from grader.render.maths.breaking import LINE, Group, Piece, break_up
from grader.render.maths.converter import NotTypeset
from grader.render.maths.mathml import parse

# As in pandoc: no space just inside single dollars and no digit after them, so "$5 and $6" is not mathematics.
_DOLLARS = re.compile(r"(?<!\\)\$\$(?P<display>[^$]+)\$\$|(?<!\\)\$(?P<inline>[^\s$](?:[^$]*[^\s$\\])?)\$(?!\d)")
# Punctuation, or a Korean particle, that must stay on the line of the formula before it.
ENDING = r"(?P<ending>[가-힣]{0,6}[.,;:?!)]*)"
_IN_TEXT = re.compile(f"(?:{_DOLLARS.pattern}){ENDING}")
_MARGIN = 1.04  # for what the estimate of a width misses


def _nested(part: Piece | Group, ending: str = "") -> str:
    if isinstance(part, Piece):
        math = f"<math>{''.join(map(str, part.row))}</math>"
        return f'<span class="tied">{math}{ending}</span>' if ending else math
    return f"<span>{_contents(part, ending)}</span>"


def _contents(part: Piece | Group, ending: str) -> str:
    *first, last = part.parts if isinstance(part, Group) else [part]
    return "".join(map(_nested, first)) + _nested(last, ending)


@lru_cache(maxsize=4096)
def typeset(latex: str, *, display: bool, ending: str = "") -> Markup:
    """`ending` is plain text that follows the formula with no break between them."""
    ending = str(escape(ending))
    try:
        lines = break_up(parse(latex, display=display), display=display)
    except NotTypeset:
        return Markup(f'<code class="latex{" equation" * display}">{escape(latex)}</code>{ending}')
    widest = max((line.width for line in lines), default=0)
    if len(lines) == 1 and isinstance(lines[0], Piece) and widest <= LINE:
        whole = _nested(lines[0], "" if display else ending)
        return Markup(whole.replace("<math>", '<math display="block">', 1) + ending if display else whole)
    kind = "equation" if display else "formula"
    html = "".join(f'<span class="{kind}">{_contents(line, ending * (line is lines[-1]))}</span>' for line in lines)
    if widest > LINE:
        html = f'<span class="scrolls" style="--width:{widest * _MARGIN:.1f}"><span>{html}</span></span>'
    return Markup(html)


def maths(latex: str) -> Markup:
    """A formula in a line of text."""
    return typeset(str(latex), display=False)


def equation(latex: str) -> Markup:
    """A formula or a chain of them, on lines of its own."""
    return typeset(str(latex), display=True)


def with_maths(text: str) -> Markup:
    """Plain text in which `$...$` and `$$...$$` are LaTeX."""
    parts, done = [], 0
    for match in _IN_TEXT.finditer(text):
        formula = typeset(match["display"] or match["inline"], display=bool(match["display"]), ending=match["ending"])
        parts += [text[done : match.start()], formula]
        done = match.end()
    return Markup("").join([*parts, text[done:]])


@lru_cache(maxsize=8192)
def can_typeset(latex: str) -> bool:
    try:
        parse(latex)
    except NotTypeset:
        return False
    return True
