"""The instructor's own words at the top of a sheet."""

import re
from functools import lru_cache

from grader.errors import GraderError, at
from grader.language import tr
from grader.render.markup import convert

_AS_TYPED = "+hard_line_breaks+lists_without_preceding_blankline"  # rules are typed one to a line
_PICTURE_OR_ODD_LINK = re.compile(r'<img\b|<a\s+href="(?!https?://|mailto:)')


@lru_cache(maxsize=8)
def typeset_instructions(text: str, target: str) -> str:
    """As "html" or "typst". They are converted alone, so that nothing in them can run on into a problem."""
    if not text.strip():
        return ""
    with at(tr("Instructions")):
        html = convert([text], "html", _AS_TYPED)[text]
        if _PICTURE_OR_ODD_LINK.search(html):
            raise GraderError(tr("a sheet can hold no picture, and a link must start with https://. Take it out."))
        return html if target == "html" else convert([text], target, _AS_TYPED)[text]
