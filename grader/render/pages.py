"""HTML pages that stand alone: each holds its styles, its scripts and the glyphs of its mathematics."""

import base64
import hashlib
import re
from collections.abc import Sequence
from functools import cache
from pathlib import PurePath
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.course.gradebook import points_text
from grader.render.maths import equation, maths, with_maths
from grader.render.maths.font import font_face
from grader.render.maths.packing import packed
from grader.render.words import messages
from grader.resources import TEMPLATES

MOST_BYTES = 149_000  # with room for the seal that ends a feedback page


def _names(names: str | Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


@cache
def _styles(names: tuple[str, ...]) -> str:
    """Without comments and needless spaces."""
    text = "".join((TEMPLATES / name).read_text("utf-8") for name in names)
    return re.sub(r"\s*([{};])\s*|([:,]) ", r"\1\2", re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL))


@cache
def _script(names: tuple[str, ...]) -> tuple[str, str]:
    """The code, and the hash by which the page allows it and no other."""
    code = "\n".join((TEMPLATES / name).read_text("utf-8") for name in names)
    return code, base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()


@cache
def environment() -> Environment:
    loader = FileSystemLoader(TEMPLATES)
    found = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    found.filters.update(points=points_text, maths=maths, equation=equation, with_maths=with_maths)
    return found


def _with_font(html: str, code: str) -> str:
    return html.replace("</style>", font_face(html, for_typing="MathML" in code) + "</style>", 1)


def page(
    template: str, language: str, *, script: str | Sequence[str] = (), style: str | Sequence[str] = (), **context: Any
) -> str:
    """It gets the shared styles, those named in `style`, and the template's own: sheet.css for sheet.html."""
    own = PurePath(template).with_suffix(".css").name
    styles = ("page.css", "maths.css", *_names(style), *[own] * (TEMPLATES / own).exists())
    code, fingerprint = _script(_names(script))
    html = (
        environment()
        .get_template(template)
        .render(
            language=language,
            words=messages(language),
            styles=Markup(_styles(styles)),
            script=Markup(code),
            fingerprint=fingerprint,
            **context,
        )
    )
    whole = _with_font(html, code)
    could_be_made_to_fit = MOST_BYTES <= len(whole.encode("utf-8", "replace")) < 2 * MOST_BYTES
    return _with_font(packed(html), code) if could_be_made_to_fit else whole
