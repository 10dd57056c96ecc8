"""How a student's typing is understood, from nothing but what their sheet tells."""

import logging

from markupsafe import Markup

from grader.bank.printed import asked_by as asked_by
from grader.language import to_translate
from grader.marking.unkeyed.asked import Asked as Asked
from grader.marking.unkeyed.derivation import follow
from grader.marking.unkeyed.short import understand
from grader.reading.answer import is_blank
from grader.render.read_back import derivation, short
from grader.render.read_back.remarks import line
from grader.render.read_back.values import worded


def _lines(text: str, asked: Asked) -> list[Markup]:
    if asked.kind == "manual":
        return [line("aside", worded(to_translate("A person marks this part, so it is not read here.")))]
    if asked.kind == "choice" or is_blank(text):
        return []
    if asked.kind == "derivation":
        return list(derivation.lines_of(follow(text, asked), text))
    return list(short.lines_of(understand(text, asked), text, asked))


def read_back(text: str, asked: Asked) -> str:
    """Safe HTML, in the reader's language."""
    try:
        return str(Markup().join(_lines(text, asked)))
    except Exception:  # as in marking, no text may do more harm than to go unread
        logging.getLogger("grader").exception("An answer could not be read back.")
        return str(line("aside", worded(to_translate("This cannot be read back. It will still be marked."))))
