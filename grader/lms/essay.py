"""Items asked in one text box, which an LMS does not mark."""

from collections.abc import Sequence
from html import escape

from grader.course.issued import Item
from grader.lms.quiz import Drawn


def _part(drawn: Drawn, item: Item) -> str:
    options = "".join(f'<div style="margin-left: 1.5em">{text}</div>' for _, text in drawn.choices(item))
    return f'<div style="margin-bottom: 1em">{drawn.asking(item)}{options}</div>'


def wording(drawn: Drawn, items: Sequence[Item]) -> str:
    """What follows the problem's stem: each part with its options, and how to type the answers."""
    parts = (_part(drawn, item) for item in items)
    has_value = any(not (item.part.is_long or item.part.choices) for item in items)
    has_proof = any(item.part.is_proof for item in items)
    advice = drawn.advice(*["own-numbers", "rounding"] * has_value, "typing", *["proofs"] * has_proof)
    labels = drawn.words["sheet"]["labelled"].format(example=f"{items[0].label}: …")
    return "".join(parts) + advice + f"<p>{escape(labels)}</p>" * (len(items) > 1)


def template(items: Sequence[Item]) -> list[str]:
    """The lines that the box starts with. One item needs no label."""
    return [f"{item.label}: " for item in items] if len(items) > 1 else []
