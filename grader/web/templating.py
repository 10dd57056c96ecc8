"""What the desk's templates can call."""

import re
from datetime import datetime, tzinfo
from pathlib import Path

from babel.dates import format_skeleton
from flask import Flask
from jinja2 import StrictUndefined
from markupsafe import Markup, escape

from grader.course.course_folder import name_of
from grader.course.folder import Folder
from grader.course.settings import load_settings
from grader.errors import GraderError
from grader.language import reader, tr, tr_n
from grader.render.markup import inline
from grader.render.pages import environment
from grader.render.words import messages
from grader.resources import LANGUAGES
from grader.web.access import may_use
from grader.web.desk import course_settings, desk
from grader.web.replies import for_the_page


def course_title() -> str:
    return course_settings().title or name_of(desk().course.root)


def assignment_title(root: Path) -> str:
    try:
        return load_settings(Folder(root)).title
    except GraderError:
        return name_of(root)


def moment(when: datetime | str) -> str:
    """A time of the log, which is text in UTC, is given on this computer's clock."""
    time = datetime.fromisoformat(when).astimezone() if isinstance(when, str) else when
    return f"{format_skeleton('yMMMd', time, locale=reader().language)} {time:%H:%M}"


def zoned(when: datetime, zone: tzinfo | None, seconds: bool = False) -> str:
    """With the zone's name. None is this computer's."""
    time = when.astimezone(zone)
    return f"{moment(time)}{f':{time:%S}' if seconds else ''} {time.tzname()}"


def sentence(message: str) -> Markup:
    """A notice or an error, with `quoted` names set as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(for_the_page(message)))))


def _in_the_readers_language() -> dict[str, object]:
    """Marked items share their macros with the feedback page, whose "Your answer" would be wrong here."""
    words = messages(reader().language)
    return {"language": reader().language, "words": words | {"feedback": words["feedback"] | {"yours": tr("Answer")}}}


def equip(app: Flask) -> None:
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True, "autoescape": True}
    app.jinja_env.filters.update(environment().filters, moment=moment, zoned=zoned, sentence=sentence, inline=inline)
    app.jinja_env.globals.update(
        tr=tr,
        tr_n=tr_n,
        may_use=may_use,
        course_title=course_title,
        assignment_title=assignment_title,
        is_issued=lambda root: Folder(root).issued.is_file(),
        language_names={code: messages(code)["language-name"] for code in LANGUAGES},
    )
    app.context_processor(_in_the_readers_language)
