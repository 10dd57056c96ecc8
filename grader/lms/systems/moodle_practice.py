"""A Moodle quiz that marks itself and shows its keys, for practice. `moodle_quiz` reads its Responses report."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from math import lcm

from grader.course.issued import Item
from grader.language import remedy, tr
from grader.lms import moodle_xml, quiz
from grader.lms.decimal_box import decimal_key
from grader.lms.moodle_xml import Category, Question
from grader.lms.quiz import Drawn, Number, decimal
from grader.lms.system import Export, Request, System
from grader.marking.numbers import unit
from grader.render.explain import reason_text

_IN_A_GAP = str.maketrans({"&": "&amp;", "}": r"\}", "#": r"\#", "~": "&#126;"})


def in_gap(text: str) -> str:
    """As Moodle's cloze parser needs it."""
    ends = {"=": "&#61;", "%": "&#37;", "\\": "&#92;"}
    return re.sub(r"^[=%]|\\$", lambda match: ends[match[0]], text.translate(_IN_A_GAP))


def _wrong_numbers(drawn: Drawn, item: Item, number: Number) -> dict[str, str]:
    """Feedback by `value:margin`. Moodle takes the first that matches."""
    found: dict[str, str] = {}
    for code, _, tree in drawn.instance.mistakes(item.place):
        if (value := quiz.value_of(tree)) is not None and abs(value - number.value) > number.margin:
            feedback = escape(reason_text(code, {}, drawn.issued.language), quote=False)
            found.setdefault(f"{decimal(value)}:{decimal(unit(value, 3) if value else value)}", feedback)
    if fraction := re.fullmatch(r"(-?\d+)/\d+", drawn.key(item)):  # Moodle reads 9/14 as 9
        found.setdefault(f"{fraction[1]}:0", drawn.inline(drawn.words["sheet"]["decimals"]))
    return found


def _gap(drawn: Drawn, item: Item, weight: int) -> str:
    number = decimal_key(drawn, item)
    if number is None:
        options = ("=" * (letter == drawn.key(item)) + in_gap(text) for letter, text in drawn.choices(item))
        return f"{{{weight}:MULTICHOICE_V:{'~'.join(options)}}}"
    wrong = "".join(f"~%0%{value}#{in_gap(text)}" for value, text in _wrong_numbers(drawn, item, number).items())
    return f"{{{weight}:NUMERICAL:={decimal(number.value)}:{decimal(number.margin)}{wrong}}}"


def _cloze(drawn: Drawn, items: Sequence[Item]) -> Question:
    scale = lcm(*(item.points.denominator for item in items))  # a gap's weight is a whole number
    advice = drawn.advice("decimals") if any(not item.part.choices for item in items) else ""
    gaps = (f"{drawn.asking(item)}<p>{_gap(drawn, item, int(item.points * scale))}</p>" for item in items)
    return moodle_xml.cloze_question(drawn, items, advice + "".join(gaps))


def _essay(drawn: Drawn, item: Item) -> Question:
    """A proof's key is the same for every student, so it is not given away."""
    question, key = moodle_xml.essay_question(drawn, [item]), f"<pre>{escape(drawn.key(item))}</pre>"
    if item.part.is_long:
        return replace(question, key_for_teacher=key)
    return replace(question, key_for_student=f"<p>{escape(drawn.words['sheet']['answer'])}</p>{key}")


def _categories(variants: list[Drawn]) -> Iterator[Category]:
    """Numbers and choices make one cloze. Moodle could only compare the rest letter by letter, so each is an essay."""
    items = variants[0].items
    gaps = [item for item in items if item.part.choices or all(decimal_key(drawn, item) for drawn in variants)]
    for item in items:
        if item not in gaps:
            yield Category(f"Q{item.label}", [item], [_essay(drawn, item) for drawn in variants])
        elif item is gaps[0]:
            name = "Q" + ",".join(gap.label for gap in gaps)
            yield Category(name, gaps, [_cloze(drawn, gaps) for drawn in variants])


def export(request: Request) -> Export:
    problems = quiz.draw(request.issued, request.variants or quiz.DEFAULT_VARIANTS)
    categories = [category for variants in problems for category in _categories(variants)]
    return Export(
        moodle_xml.document(f"{request.issued.title} (practice)", categories),
        [
            tr(moodle_xml.IMPORT_STEP),
            moodle_xml.quiz_step(categories),
            remedy(
                command=tr(
                    "Use it for practice only: students see the key of every short answer as soon as they submit. For "
                    "marks, use --to moodle, from another assignment folder."
                ),
                page=tr(
                    "Use it for practice only: students see the key of every short answer as soon as they submit. For "
                    "marks, export a Moodle quiz from another assignment."
                ),
            ),
            tr(
                "Moodle marks numbers and choices. It needs decimals, so it calls a right 9/14 incorrect, and it "
                "has no follow-through. It leaves distributions, intervals, formulas and proofs unmarked."
            ),
        ],
    )


SYSTEM = System({"moodle-practice": export})
