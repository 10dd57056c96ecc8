"""A remark as a sentence, with the place that it is about."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from grader.expr.tree import Node
from grader.language import to_translate
from grader.marking.unkeyed.remarks import About, Remark
from grader.render.read_back.values import formula, worded

_AROUND = 18  # characters that are quoted on each side of a place
_AT_A_PLACE = re.compile(r"\(\s*\)|\\?[^\W_]{1,20}(?:\.\d{1,20})?|[<>!]=|\S")

# An unfinished answer looks calm for as long as it is being typed, and an aside always does.
_UNFINISHED = {
    About.NO_VALUE: to_translate("No number or formula yet."),
    About.OPEN_BRACKET: to_translate("A bracket is still open."),
    About.EMPTY_BRACKETS: to_translate("These brackets are still empty."),
    About.UNFINISHED: to_translate("Something should follow the marked sign."),
    About.NO_TABLE: to_translate(
        "This is not yet read as a probability for each entry. Write it as the question shows."
    ),
}
_WARNINGS = {
    About.UNREADABLE: to_translate("This cannot be read at the marked place."),
    About.STRAY_BRACKET: to_translate("The marked bracket closes nothing."),
    About.TOO_LONG: to_translate("This is over {limit} characters, so it cannot be marked automatically."),
    About.TOO_LARGE: to_translate(
        "This is too large or too deeply nested to be read, so it cannot be marked automatically."
    ),
    About.CUT: to_translate("The marker does not know this function, so the formula is read in pieces."),
    About.NEGATION: to_translate(
        "An answer with a negation cannot be marked automatically. Say only what the value is."
    ),
    About.CHOICE: to_translate("A choice between answers cannot be marked automatically. Give one."),
    About.BOUND: to_translate("A bound cannot be marked automatically. Give the value itself."),
    About.HEDGED: to_translate(
        "This may change the meaning, so it cannot be marked automatically. Give the value as a formula."
    ),
    About.UNEQUAL: to_translate("These are given as equal, but they differ. Check them, or give only one."),
    About.PARAMETERS: to_translate(
        "These parameters do not fit this family. Check how many there are, and their names."
    ),
    About.UNDEFINED: to_translate(
        "This has no value. Look for a division by 0, or a root or logarithm of a negative number."
    ),
    About.OTHER_FORM: to_translate("This is not read as a final value, so it may not be marked automatically."),
}
_ASIDES = {
    About.UNREAD_WORK: to_translate("Working in a table or a picture is not read. Write its steps as formulas."),
    About.SEVERAL: to_translate(
        "There is more than one value. Unless your words show which is the answer, it cannot be marked automatically."
    ),
    About.ONE_NUMBER: to_translate("If one number is asked for, give only one."),
    About.PART_OF_A_TABLE: to_translate("Some entries are left out. That will do only where the probability is 0."),
    About.RATIO: to_translate(
        "If this is a probability, give it as a fraction. As a ratio it cannot be marked automatically."
    ),
    About.DESCENDING: to_translate("If this is an interval, write its lower end first."),
    About.OWN_LETTERS: to_translate("Not a letter of the question: {letters}"),
}
_LOOKS = {"unfinished": _UNFINISHED, "warning": _WARNINGS, "aside": _ASIDES}


def line(look: str, html: Markup) -> Markup:
    return Markup('<div class="{}">{}</div>').format(look, html)


def _quoted(text: str, position: int) -> Markup:
    """The place, marked in a little of its line."""
    found = _AT_A_PLACE.search(text, position)
    if found is None:
        return Markup()
    before, after = text[: found.start()].rpartition("\n")[2], text[found.end() :].partition("\n")[0]
    before = "…" * (len(before) > _AROUND) + before[-_AROUND:].lstrip()
    after = after[:_AROUND] + "…" * (len(after) > _AROUND)
    return Markup(' <code data-at="{}">{}<mark>{}</mark>{}</code>').format(found.start(), before, found[0], after)


def remarked(remark: Remark, text: str, limit: int) -> Markup:
    look = next(look for look, sentences in _LOOKS.items() if remark.about in sentences)
    letters = Markup(", ").join(map(formula, remark.trees))
    sentence = worded(_LOOKS[look][remark.about], limit=f"{limit:,}", letters=letters)
    return line(look, sentence + (_quoted(text, remark.position) if remark.position is not None else ""))


def either_way(options: Sequence[Node]) -> Markup:
    """For one piece of a formula. It is empty if the readings look the same."""
    shown = list(dict.fromkeys(map(formula, options)))
    if len(shown) < 2:
        return Markup()
    listed = worded(to_translate(" or ")).join(shown)
    return line("aside", worded(to_translate("One piece may be {readings}. Brackets make it plain."), readings=listed))
