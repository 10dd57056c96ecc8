"""QTI 2.1, for systems other than Moodle and Canvas."""

import re
from typing import Any

from grader.course.issued import Item
from grader.language import remedy, tr
from grader.lms import quiz
from grader.lms.decimal_box import decimal_key
from grader.lms.quiz import Drawn
from grader.lms.system import Export, Request, System
from grader.lms.upload import zipped


def _as_xhtml(html: str) -> str:
    """QTI's XHTML has no styling or list types."""
    return re.sub(r"<[a-z][^>]*>", lambda tag: re.sub(r' (?:style|type|start)="[^"]*"', "", tag[0]), html)


def _part(drawn: Drawn, item: Item) -> dict[str, Any]:
    def option(letter: str) -> str:
        return f"CHOICE_{item.label}_{letter}"  # unique in the whole item, which may have several sets of options

    return {
        "name": f"RESPONSE_{item.label}",
        "points": item.points,
        "text": _as_xhtml(drawn.asking(item)),
        "choices": [(option(letter), _as_xhtml(text)) for letter, text in drawn.choices(item)],
        "number": decimal_key(drawn, item),
        "key": option(drawn.key(item)) if item.part.choices else drawn.key(item),
        "lines": 12 if item.part.is_long else 2,
    }


def _item(drawn: Drawn) -> str:
    parts = [_part(drawn, item) for item in drawn.items]
    advice = drawn.advice("decimals") if any(part["number"] for part in parts) else ""
    title, stem = drawn.statement.title or drawn.name, _as_xhtml(drawn.stem() + advice)
    return quiz.xml("qti21-item.xml", name=drawn.name, title=title, stem=stem, parts=parts)


def export(request: Request) -> Export:
    problems = quiz.draw(request.issued, request.variants or quiz.DEFAULT_VARIANTS, "mathml")
    context = {"name": f"a{request.issued.id}", "title": request.issued.title, "problems": problems}
    entries = {
        "imsmanifest.xml": quiz.xml("qti21-manifest.xml", **context),
        "test.xml": quiz.xml("qti21-test.xml", **context),
    }
    return Export(
        zipped(entries | {f"{drawn.name}.xml": _item(drawn) for variants in problems for drawn in variants}),
        [
            remedy(
                command=tr(
                    "Import the zip as a QTI 2.1 test. It draws one variant of each problem. (For Canvas, use --to "
                    "canvas.)"
                ),
                page=tr(
                    "Import the zip as a QTI 2.1 test. "
                    "It draws one variant of each problem. (Canvas has its own export.)"
                ),
            ),
            tr(
                "The LMS marks choices, and numbers, which students are told to type as decimals. The rest, exact "
                "fractions included, are marked there by hand."
            ),
        ],
    )


SYSTEM = System({"qti21": export})
