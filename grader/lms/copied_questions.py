"""Students copy each question above its answer. Its numbers and its options must not be taken for theirs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from grader.course.issued import Issued
from grader.documents.signs import ANY, UNREAD, UNSURE
from grader.documents.tables import LABEL
from grader.marking.choice import LETTERS
from grader.render.statement import statement

_WORD = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{2,}|[가-힣]+")
_FORMULA = re.compile(r"\$\$[^$]*\$\$|\$[^$\n]*\$")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_SENTENCE_END = re.compile(r"[?]|[.:](?!\d)")
_POINTS = re.compile(
    r"[ \t]*[(\[]\d+(?:\.\d+)? ?(?:points?|pts?|점)[)\]]|\s*\d+(?:\.\d+)? ?(?:points?|점)[ \t]*$", re.M
)
_LABELS = re.compile(rf"(?i)[#*_> ]*(?:{LABEL}[*_:]* +){{1,2}}")
_MOST = 0.8  # of a question's words are in its copy; another student's numbers may change a few
_MAX_WORDS = 20_000


@dataclass(frozen=True)
class Passage:
    """A problem's title or text, or an item's question."""

    words: tuple[str, ...]
    in_formulas: frozenset[str]  # such as Beta, which a copy has as a word if it lost the formula
    numbers: int  # how many it holds
    starts_with_a_word: bool  # and not with a formula, a number or one letter
    ends_in_words: bool
    sentence_ends: int  # after its last word
    choices: int = 0


def _words_in(text: str) -> list[re.Match[str]]:
    """Formulas are passed over, since each program copies them differently."""
    return list(_WORD.finditer(_FORMULA.sub(lambda formula: " " * len(formula[0]), text)))


def _passage(text: str, choices: int = 0) -> Iterator[Passage]:
    if words := _words_in(text):
        rest = text[words[-1].end() :]
        yield Passage(
            tuple(word[0].lower() for word in words),
            in_formulas=frozenset(map(str.lower, _WORD.findall(" ".join(_FORMULA.findall(text))))),
            numbers=len(_NUMBER.findall(text)),
            starts_with_a_word=not re.search(r"[\w$]", text[: words[0].start()]),
            ends_in_words=not re.search(r"[\w$]", rest),
            sentence_ends=len(_SENTENCE_END.findall(rest)),
            choices=choices,
        )


def passages_of(issued: Issued) -> list[Passage]:
    """In the order of the sheet."""
    found: list[Passage] = []
    for question in issued.questions:
        worded = statement(question.instance(next(iter(question.variants))), issued.language)
        found += [*_passage(worded.title), *_passage(worded.text)]
        for part in worded.parts:
            found += [*_passage(part.text, len(part.choices)), *_passage(part.form)]
    return found


def _place_of(passage: Passage, words: list[re.Match[str]]) -> tuple[int, int] | None:
    """From its first word to its last, in the first copy of it."""
    wanted, passed_over = passage.words, passage.in_formulas - set(passage.words)
    words = [word for word in words if word[0].lower() not in passed_over]
    own = [word[0].lower() for word in words]
    for start in (place for place, word in enumerate(own) if word == wanted[0]):
        window = own[start : start + len(wanted) * 3 // 2 + 2]
        if len(set(window) & set(wanted)) < _MOST * len(set(wanted)):
            continue
        same = SequenceMatcher(None, wanted, window, autojunk=False).get_matching_blocks()[:-1]
        is_whole = same[0].a == same[0].b == 0 and same[-1].a + same[-1].size == len(wanted)
        if is_whole and sum(block.size for block in same) >= _MOST * max(len(wanted), same[-1].b + same[-1].size):
            return words[start].start(), words[start + same[-1].b + same[-1].size - 1].end()
    return None


def _end_of(passage: Passage, text: str, last_word_end: int) -> int | None:
    """None if the words run on into a sentence of the student's own."""
    rest = text[last_word_end:]
    if passage.ends_in_words:
        ending = re.match(r"[)*_]*(?:[.?:][)*_]*|[ \t]*$)", ANY.sub(" ", rest), re.MULTILINE)
        return ending and last_word_end + ending.end()
    ends = list(_SENTENCE_END.finditer(rest[:400]))[: passage.sentence_ends]
    if not ends or len(ends) < passage.sentence_ends or rest[: ends[-1].end()].count("\n") > 2:
        return None
    return None if rest[: ends[-1].end()].count("$") % 2 else last_word_end + ends[-1].end()


def _past_options(passage: Passage, text: str, end: int) -> int:
    if points := _POINTS.match(text, end):
        end = points.end()
    options = "".join(rf"\s*\(?{letter}[.)][^\n]*" for letter in LETTERS[: passage.choices])
    listed = re.compile(options, re.IGNORECASE).match(text, end)
    return listed.end() if listed else end


def without_questions(text: str, passages: list[Passage]) -> str:
    """Where a copy has more numbers than its question, an answer may have gone with it, and a sign says so."""
    words = _words_in(text)
    for passage in passages:
        place = _place_of(passage, words) if len(words) <= _MAX_WORDS else None
        if place is None or (end := _end_of(passage, text, place[1])) is None:
            continue
        line = text.rfind("\n", 0, place[0]) + 1
        label = _LABELS.match(text, line, place[0])
        start = label.end() if label else line
        if _words_in(text[start : place[0]]) or (passage.starts_with_a_word and _NUMBER.search(text, start, place[0])):
            continue  # it stands in a sentence of the student's own
        is_exact = len(_NUMBER.findall(text[start:end])) <= passage.numbers
        end = _past_options(passage, text, end)
        sign = UNSURE if not is_exact or UNREAD in text[start:end] else ""
        colon = ":" if label and label[0].rstrip(" *_")[-1].isalnum() else ""  # or a bare 2 would pass for an answer
        text = f"{text[:start].rstrip(' ')}{colon} {sign}{text[end:]}"
        words = _words_in(text)
    return text
