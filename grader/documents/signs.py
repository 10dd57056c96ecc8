"""Signs that stand in a document's text for what the text does not say. Unicode keeps these codes for such use."""

import re

UNREAD = "\ufdd0"  # a picture, drawing, comment or link, which may hold an answer or change one
CODE = "\ufdd1"  # a program, whose output may or may not be the answer
UNSURE = "\ufdd2"  # this line may differ from what is on the page
LOST = "\ufdd3"  # part of this line is missing, so what is left must not be marked
NO_LABEL = "\ufdd4"  # at the start of a line whose first number is data, and no item's label
TYPED_OVER = "\ufdd5"  # at the start of a line that was typed onto a finished PDF
OUT_OF_PLACE = "\ufdd6"  # anywhere in a document whose text may not stand under the labels that it seems to
OWN_LABEL = "\ufdd7"  # at the start of a list's item that has its own label in place of a number
FORMULA = "\ufdd8"  # before each equation, so that one which pandoc drops is missed
IN_A_MARGIN = "\ufdd9"  # at the start of a line from a page's header or footer
_SCRIPT = "\ufdda"  # on each side of raised or lowered text

ANY = re.compile("[\ufdd0-\ufdda]")
RAISED, LOWERED = (f"{_SCRIPT}^(", f"){_SCRIPT}"), (f"{_SCRIPT}_{{", f"}}{_SCRIPT}")  # what goes around such text


def with_scripts_joined(text: str) -> str:
    """An editor may store a power of 14 as a raised 1 and a raised 4."""
    for start, end in (RAISED, LOWERED):
        text = re.sub(f"{re.escape(end)}( *){re.escape(start)}", r"\1", text)
    return text.replace(_SCRIPT, "")


def without_signs(text: str) -> str:
    return ANY.sub("", text)


def for_reading(text: str) -> str:
    """As a person is shown it, with a mark where something is left out."""
    lines = without_signs(re.sub(f"[{UNREAD}{LOST}]+", " […]", text)).splitlines()
    return "\n".join(line.strip() for line in lines if line.strip())
