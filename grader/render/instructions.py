"""The instructor's own words at the top of a sheet."""

from functools import lru_cache

from grader.errors import at
from grader.language import tr
from grader.render.markup import convert

_AS_TYPED = "+hard_line_breaks+lists_without_preceding_blankline"  # rules are typed one to a line


@lru_cache(maxsize=8)
def typeset_instructions(text: str, target: str) -> str:
    """As "html" or "typst". They are converted alone, so that nothing in them can run on into a problem."""
    with at(tr("Instructions")):
        return convert([text], target, _AS_TYPED)[text] if text.strip() else ""
