"""Which items a box that takes only decimals can mark fairly."""

from grader.course.issued import Item
from grader.lms.quiz import Drawn, Number


def decimal_key(drawn: Drawn, item: Item) -> Number | None:
    """None too where the question asks for an exact fraction, since a student would rightly type `5/16`."""
    number = drawn.number(item)
    is_exact = drawn.issued.questions[drawn.question].rules[item.place].kind == "exact"
    return None if number and is_exact and number.value.denominator != 1 else number
