"""The same work often comes in two forms at once, such as a Word file and the PDF that was made from it."""

import re
from pathlib import PurePosixPath

from grader.course.events import Answer
from grader.course.new_work import HandIn

_TYPESETTING = re.compile(r"[\s$`]|\*\*|\\left|\\right|\.$")
_FRACTION = re.compile(r"\\[dt]?frac\{([\w.]+)\}\{([\w.]+)\}")


def say_the_same(first: Answer, second: Answer) -> bool:
    one, other = (_FRACTION.sub(r"\1/\2", _TYPESETTING.sub("", answer.text)) for answer in (first, second))
    return one.replace("−", "-") == other.replace("−", "-")


def _rank(hand_in: HandIn, label: str) -> tuple[int, bool, str]:
    """Plain text is surer than a document, unless it is in doubt: R Markdown lacks the results of its code."""
    work, answer = hand_in.work, hand_in.new_answers[label]
    suffix = PurePosixPath(work.path).suffix
    if answer.held or answer.doubt:
        return (2 if work.path else 3), suffix == ".pdf", suffix
    return (1 if work.path else 0), False, suffix


def _stem(hand_in: HandIn) -> str:
    return PurePosixPath(hand_in.work.file).name.partition(".")[0].casefold()


def surest(hand_in: HandIn, label: str, together: list[HandIn]) -> Answer | None:
    """Its answer, unless another of the files that came with it is read more surely.

    If a file of another name says something else, the answer can earn full marks but lose none.
    """
    answer = hand_in.new_answers[label]
    files = [one for one in together if one.work.file and label in one.new_answers and one.when == hand_in.when]
    if not hand_in.work.file or not any(one.work.path for one in files):
        return answer
    if any(_rank(one, label) < _rank(hand_in, label) for one in files):
        return None
    others = [one for one in files if _rank(one, label) > _rank(hand_in, label) and _stem(one) != _stem(hand_in)]
    differing = [one.work.path for one in others if not say_the_same(one.new_answers[label], answer)]
    if not differing or answer.held or answer.doubt:
        return answer
    paths = "; ".join(filter(None, [hand_in.work.path, *differing]))
    return answer.model_copy(update={"doubt": "files-differ", "path": paths})
