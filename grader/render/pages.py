"""Self-contained HTML pages: styles, KaTeX and its fonts are inside each."""

import base64
import hashlib
import re
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.course.gradebook import points_text
from grader.render.words import messages
from grader.resources import TEMPLATES

_KATEX = TEMPLATES / "katex"
_FACES = re.compile(r"Main-(Regular|Bold)|Math-Italic|Size\d|Caligraphic-Regular|AMS")


def _font_face(match: re.Match[str]) -> str:
    name = re.search(r"fonts/([\w-]+\.woff2)", match[0])
    if not name or not _FACES.search(name[1]):
        return ""
    data = base64.b64encode((_KATEX / "fonts" / name[1]).read_bytes()).decode()
    return re.sub(r"src:[^;}]*", f"src:url(data:font/woff2;base64,{data})", match[0])


@cache
def styles(*, maths: bool) -> str:
    own = (TEMPLATES / "page.css").read_text("utf-8")
    return (
        re.sub(r"@font-face\{[^}]*\}", _font_face, (_KATEX / "katex.min.css").read_text("utf-8")) + own
        if maths
        else own
    )


@cache
def scripts(*own: str) -> str:
    licence = f"/*\n{(_KATEX / 'LICENSE').read_text('utf-8')}*/\n"
    paths = [_KATEX / "katex.min.js", TEMPLATES / "typeset.js", *(TEMPLATES / name for name in own)]
    return licence + "\n".join(path.read_text("utf-8") for path in paths)


@cache
def _fingerprint(script: str) -> str:
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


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
    found.filters["points"] = points_text
    return found


def page(
    template: str, language: str, *, maths: bool = True, script: str = "", shared: bool = False, **context: Any
) -> str:
    """With `shared`, the page loads page.css and page.js from its own folder instead."""
    code = scripts(*filter(None, [script])) if maths else ""
    return (
        environment()
        .get_template(template)
        .render(
            language=language,
            words=messages(language),
            shared=shared,
            styles=Markup(styles(maths=maths)),
            script=Markup(code),
            fingerprint=_fingerprint(code),
            **context,
        )
    )
