"""From a document's text to its answers. What may have been misread can earn full marks, and otherwise waits."""

import re
from dataclasses import dataclass

from grader.course.events import Answer
from grader.course.issued import Issued
from grader.documents import signs
from grader.documents.markdown import PROGRAM, with_signs
from grader.documents.signs import (
    CODE,
    IN_A_MARGIN,
    LOST,
    NO_LABEL,
    OUT_OF_PLACE,
    TYPED_OVER,
    UNREAD,
    UNSURE,
    without_signs,
)
from grader.lms.copied_questions import passages_of, without_questions
from grader.lms.labelled import Labelled, read_labelled
from grader.render.words import messages

# These are reasons in templates/messages/.
FROM_A_PDF = "from-a-pdf"
NOT_FOUND = "not-found"
_MAY_BE_MISREAD = "may-be-misread"
_DOUBTS = {UNREAD: "beside-a-picture", CODE: "from-code", UNSURE: _MAY_BE_MISREAD}

_BEFORE_A_LABEL = re.compile(f"(?m)^([ \t#]*)([{UNREAD}{CODE}{UNSURE}{LOST}]+)[ \t]*(.+)")
_BARE_LABEL = re.compile(r"(?m)^(\d\d?[a-z])(?= [^-+*/=∝~^−≈<>(])")  # as in a table, whose cells a PDF does not keep
_MARGIN_LINE = re.compile(f"{IN_A_MARGIN}.*\n")
# A sum, which may be given a name and then printed.
_ONE_STATEMENT = re.compile(r"[^\n;]*|([\w.]+) *(?:<-|=)[^\n;]*[\n;] *(?:\1|print\(\1\))")
_HEADING_LINES = 6
_HEADING_LINE_LENGTH = 80


@dataclass(frozen=True)
class Found:
    heading: str
    answers: dict[str, Answer]
    is_all: bool  # nothing in the document is left over, so an item with no answer was left blank
    margins: str = ""  # its page headers and footers


def _plain(text: str) -> str:
    return "\n".join(filter(None, map(str.strip, without_signs(text).splitlines())))


def _is_our_sheet(text: str, issued: Issued) -> bool:
    words = messages(issued.language)["sheet"]
    squeezed = "".join(without_signs(text).split())
    return all("".join(words[key].split())[:20] in squeezed for key in ("how", "rounding"))


def _typed_onto_our_sheet(text: str, issued: Issued) -> str:
    """Its own print is no answer. Each item's first line has the label at one end and the points at the other."""
    words, waiting, lines = messages(issued.language)["sheet"], list(issued.items), []
    worth = "|".join(words[key].format(points=r"[\d.]+") for key in ("point", "points"))
    for line in text.splitlines():
        if line.startswith(TYPED_OVER):
            lines.append(NO_LABEL + line)
        elif waiting and re.fullmatch(rf"{waiting[0]} .* (?:{worth})", without_signs(line)):
            lines.append(f"{waiting.pop(0)}:")
        elif not lines and (own_id := re.search(rf"{words['id']} (\S+)", line)):
            lines.append(f"{words['id']}: {own_id[1]}")
    return "\n".join(lines[:1] if waiting else lines)


def _labels_are_sure(text: str, found: Labelled, issued: Issued) -> bool:
    """With a problem left out, a bare (a) or a list's automatic number may belong to another than it seems."""
    has_every_label = found.labels >= issued.items.keys()
    if (
        OUT_OF_PLACE in text
        or found.unclear & found.answers.keys()
        or (_plain(found.under_no_part) and not has_every_label)
    ):
        return False
    in_full = (rf"(?im)^\W*[^\W\d]*\W*{label[:-1]}[\W번]*{label[-1]}" for label in found.answers if label[-1].isalpha())
    return has_every_label or all(re.search(label, text) for label in in_full)


def _has_nothing_else(text: str, found: Labelled, issued: Issued) -> bool:
    """Nothing but a short heading and answers of one line, with a proof only if no label is missing after it."""
    heading, labels = _plain(found.heading).splitlines(), list(issued.items)
    if signs.ANY.search(text.replace(NO_LABEL, "")) or found.unclear or _plain(found.under_no_part):
        return False
    if len(heading) > _HEADING_LINES or any(len(line) > _HEADING_LINE_LENGTH for line in heading):
        return False
    return all(
        "\n" not in _plain(found.answers.get(label, "")) or (issued.items[label].part.is_long and after in found.labels)
        for label, after in zip(labels, [*labels[1:], labels[-1]], strict=True)
    )


def _doubt(answer: str, whole: str, *, is_long: bool) -> str:
    """The rest of a proof may be in a picture anywhere."""
    own = answer + UNREAD * (is_long and UNREAD in whole)
    return next((reason for sign, reason in _DOUBTS.items() if sign in own), "")


def _labelled(text: str, issued: Issued) -> Labelled:
    text = _BEFORE_A_LABEL.sub(r"\1\3\2", text.replace(OUT_OF_PLACE, ""))
    return read_labelled(text, list(issued.items.values()))


def answers_in(text: str, issued: Issued, path: str, *, is_a_pdf: bool) -> Found:
    """`path` is where a person can find the document."""
    margins, text = "".join(_MARGIN_LINE.findall(text)), _MARGIN_LINE.sub("", text)
    if is_a_pdf and _is_our_sheet(text, issued):
        own = _typed_onto_our_sheet(text, issued)
    else:
        own = without_questions(text.replace(TYPED_OVER, ""), passages_of(issued))
    found = _labelled(_BARE_LABEL.sub(r"\1:", own) if is_a_pdf else own, issued)
    everywhere = FROM_A_PDF if is_a_pdf else "" if _labels_are_sure(own, found, issued) else _MAY_BE_MISREAD
    answers = {}
    for label, answer in found.answers.items():
        if label not in found.unclear and LOST not in answer and _plain(answer):
            doubt = _doubt(answer, own, is_long=issued.items[label].part.is_long)
            doubt = everywhere if is_a_pdf else doubt or everywhere
            answers[label] = Answer(text=_plain(answer), doubt=doubt, path=path if doubt else "")
    is_all = not everywhere and own == text and _has_nothing_else(own, found, issued)
    return Found(_plain(found.heading), answers, is_all, _plain(margins))


def _without_its_program(answer: str) -> str:
    """The code is all that there is to mark if the text beside it gives no number.

    Only running a longer program would tell what it prints, so that gives no answer.
    """
    text = "\n".join(line for line in answer.splitlines() if not line.startswith(PROGRAM))
    if re.search(r"\d", text):
        return without_signs(text).strip()
    program = "\n".join(line.partition("#")[0] for line in answer.splitlines() if line.startswith(PROGRAM))
    return without_signs(answer if _ONE_STATEMENT.fullmatch(_plain(program)) else text).strip()


def answers_in_markdown(text: str, issued: Issued, path: str) -> Found | None:
    """None if it can be read as any text file is: it has no code, picture, comment or copied question."""
    own = without_questions(with_signs(text), passages_of(issued))
    if own == text:
        return None
    found, answers = _labelled(own, issued), {}
    for label, answer in found.answers.items():
        if label not in found.unclear and (typed := _without_its_program(answer)):
            doubt = _doubt(answer, own, is_long=issued.items[label].part.is_long)
            answers[label] = Answer(text=typed, doubt=doubt, path=path if doubt else "")
    is_all = not found.unclear and own == with_signs(text) and not re.search(f"[{UNREAD}{CODE}]", own)
    return Found(without_signs(found.heading), answers, is_all)
