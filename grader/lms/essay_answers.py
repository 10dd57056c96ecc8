"""From the text in one box to an answer for each of its items. What cannot be split goes to a person."""

import re
from collections.abc import Sequence

from grader.course.events import Answer
from grader.course.issued import Item
from grader.lms.labelled import Labelled, read_labelled

_UNLABELLED = "unlabelled"
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
_AROUND_OPERATOR = re.compile(r" ?([-+*/^=≈~]) ?")
_VALUE = re.compile(r"\d|^[A-Ha-h]$")


def _labels(items: Sequence[Item]) -> re.Pattern[str]:
    """The template's own labels, each at the start of a line."""
    return re.compile(rf"^[ \t]*({'|'.join(item.label for item in items)})[ \t]*[:：]", re.MULTILINE | re.IGNORECASE)


def labels_in(text: str, items: Sequence[Item]) -> list[str]:
    return [label.lower() for label in _labels(items).findall(text)]


def _without_label(text: str, item: Item) -> str:
    """A lone item needs no label, but may get one. A proof's `1.` is more likely the number of its first line."""
    marks = "[:：]" if item.part.is_long else r"(?:[:：)]|\.\s)"
    return re.sub(rf"(?i)^q?{item.label}{marks}\s*", "", text)


def _without_template(text: str, items: Sequence[Item]) -> str:
    """A student may leave the empty labels alone, and type above or below them."""
    untouched = r"\n\s*".join(rf"{item.label}:[ \t]*" for item in items)
    return re.sub(rf"(?m)^[ \t]*{untouched}$", "", text).strip()


def _holds_several_values(text: str) -> bool:
    """As `9, 5` does, and `Beta(9, 5)` and `2 + 7 = 9` do not."""
    text = _AROUND_OPERATOR.sub(r"\1", _BRACKETED.sub("0", text))
    return "\n" in text or sum(bool(_VALUE.search(piece)) for piece in re.split(r"[\s,;]+", text)) > 1


def _split_at_own_labels(text: str, items: Sequence[Item]) -> Labelled:
    """With every label in place nothing need be guessed, so a proof may number its lines as it likes."""
    above, *pieces = map(str.strip, _labels(items).split(text))
    answers = {label.lower(): answer for label, answer in zip(pieces[::2], pieces[1::2], strict=True) if answer}
    return Labelled(answers, {item.label for item in items} - answers.keys() if above else set())


def read_box(text: str, items: Sequence[Item], variant: str, path: str = "") -> dict[str, Answer]:
    """By item, with none for a blank. `path` is where a person can find the text."""
    labels = [item.label for item in items]
    if len(items) == 1:
        text = _without_label(text.strip(), items[0])
        return {labels[0]: Answer(text=text, variant=variant)} if text else {}
    text = _without_template(text, items)
    if not text:
        return {}
    is_as_given = sorted(labels_in(text, items)) == sorted(labels)
    found = _split_at_own_labels(text, items) if is_as_given else read_labelled(text, items)
    answers = {label: Answer(text=answer, variant=variant) for label, answer in found.answers.items()}
    blank = set(labels) - answers.keys()
    unclear = set(found.unclear) if answers else blank
    for item in (item for item in items if item.label in answers):
        if item.part.is_long and not is_as_given:
            answers[item.label].doubt = _UNLABELLED  # one of its numbered lines may have been taken for a label
        elif not item.part.is_long and blank and _holds_several_values(answers[item.label].text):
            answers[item.label].doubt = _UNLABELLED  # the missing answers may be in this one
            unclear |= blank
    for doubted in (answer for answer in answers.values() if answer.doubt):
        doubted.path = path
    return answers | {
        label: Answer(text=text, variant=variant, held=_UNLABELLED, path=path) for label in sorted(unclear)
    }
