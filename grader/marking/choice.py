"""Mark a choice given by letter, number or text."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile

from grader.bayes.families import SPELLINGS
from grader.expr.limits import MAX_ANSWER_LENGTH, Unreadable
from grader.marking.options import say_the_same
from grader.marking.verdict import BLANK, Verdict, review, status_of
from grader.reading.answer import is_blank
from grader.reading.claims import COMPARING
from grader.reading.lexer import scan
from grader.reading.scope import Scope
from grader.reading.tokens import Token

LETTERS = "ABCDEFGH"
_SCOPE = Scope(families=SPELLINGS)
_IDLE = frozenset({"grammar", "it", "which", "answer", "maybe", "is", "distribution", "prior", "so"})
_CHANGING = COMPARING | {"not", "or", "change", "log", "number"}
_LABEL = re.compile(
    r"(?:\(([a-h1-8])\)|(?<![\w.'/-])([a-h1-8])(?:번|\)|[.:](?!\d)|\s*$|(?=[가-힣]|\s+[-(]|\s*,|\s+(?:or|and|또는)\b)))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Choice:
    options: tuple[tuple[str, ...], ...]  # in the order shown: each one's wordings, in every language
    correct: int


@lru_cache(maxsize=1024)
def _tokens(text: str) -> tuple[Token, ...]:
    tokens = scan(re.sub(r"(?i)\b(?:an?)\s+(?=\w)", "", text), _SCOPE)
    return tuple(token for token in tokens if token.kind in ("WORD", "NAME", "NUM"))


def _words(text: str) -> frozenset[str]:
    """The words that carry meaning, with each family under one name."""
    kept = (token.text for token in _tokens(text) if token.role not in _IDLE)
    return frozenset(SPELLINGS.get(word.lower(), word.lower()) if len(word) > 1 else word for word in kept)


def _harmless_words(text: str, choice: Choice) -> frozenset[str]:
    """The words that do not change the meaning, and that no option uses."""
    plain = {t.text.lower() for t in _tokens(text) if t.kind == "WORD" and t.role not in _CHANGING} - SPELLINGS.keys()
    return frozenset(plain.difference(*(_words(wording) for wordings in choice.options for wording in wordings)))


def _squeezed(text: str) -> str:
    return re.sub(r"\\(?:[()]|mathrm|text|operatorname)|[\s$*_.{}]", "", unicodedata.normalize("NFKC", text)).casefold()


def _by_text(text: str, choice: Choice) -> set[int]:
    whole = {n for n, wordings in enumerate(choice.options) if _squeezed(text) in map(_squeezed, wordings)}
    if whole or not (typed := _words(text)):
        return whole
    found = set()
    known = typed - _harmless_words(text, choice)
    for place, wordings in enumerate(choice.options):
        elsewhere = {
            word for n, others in enumerate(choice.options) if n != place for other in others for word in _words(other)
        }
        for words in map(_words, wordings):
            own = words - elsewhere
            names_family = bool(typed & own & set(SPELLINGS.values())) and len(words) <= 4
            is_named = names_family or own <= typed  # so surely that other words do not matter
            is_quoted = typed <= words and 2 * len(typed & own) > len(own)
            if own and ((is_named and known <= words) or is_quoted):
                found.add(place)
    return found


def _may_be_no_answer(label: re.Match[str]) -> bool:
    """A label among unknown words may be something else, as in "see page 2", or be talked about: "B is out"."""
    before, after = _tokens(label.string[: label.start()]), _tokens(label.string[label.end() :])
    is_bare_number = label[0].strip(" .").isdecimal()
    own_clause = takewhile(lambda token: token.role not in ("since", "so"), after)
    return (is_bare_number and bool(before) and before[-1].role != "is") or any(t.role == "is" for t in own_clause)


def _chosen(text: str, choice: Choice) -> set[int] | None:
    """Every option that the text points to; None if some of it points to none."""
    by_text = _by_text(text, choice)
    text = re.sub("[①-⑧ⓐ-ⓗⒶ-Ⓗ]", lambda match: f"({match[0]})", text)
    text = unicodedata.normalize("NFKC", text)
    text = re.sub(r"^\s*([B-H1-8b-h])\s+(?=\w)", r"(\1) ", text)
    label = _LABEL.search(text)
    if label is None or (by_text and len(text.strip()) > 3 and not label[1]):
        return by_text or None
    name = (label[1] or label[2]).upper()
    by_label = int(name) - 1 if name.isdigit() else LETTERS.index(name)
    rest = text[: label.start()] + " " + text[label.end() :]
    also = _by_text(rest, choice)
    if by_label >= len(choice.options):
        return by_text or None
    quoted = frozenset().union(*map(_words, choice.options[by_label]))
    unexplained = _words(rest) - quoted
    if unexplained and not also and (unexplained - _harmless_words(rest, choice) or _may_be_no_answer(label)):
        return by_text or None
    return {by_label} | also | by_text


def mark_choice(answer: str, choice: Choice) -> Verdict:
    if is_blank(answer):
        return BLANK
    try:
        chosen = _chosen(answer.strip(), choice) if len(answer) <= MAX_ANSWER_LENGTH else None
    except Unreadable:
        chosen = None
    if chosen is None or len(chosen) > 1:
        return review("several-answers" if chosen else "no-such-option")
    (place,) = chosen
    right = place == choice.correct
    if not right and any(map(say_the_same, choice.options[place], choice.options[choice.correct])):
        return review("undecided", LETTERS[place])  # dealing prevents this, but an older sheet may show such a pair
    return Verdict(status_of(Fraction(right)), Fraction(right), None if right else "wrong-choice", LETTERS[place])
