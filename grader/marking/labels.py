"""The labels of hypotheses, as students write them: `red`, `빨간`, `H_1`, `not sick`, `theta = 0.2`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from string import ascii_lowercase

from grader.expr.letters import LETTERS
from grader.expr.printer import to_text
from grader.expr.tree import Node
from grader.marking.facts import constant
from grader.reading.spelling import Spelling
from grader.reading.words import language_modules

_NAME = r"(?:[A-Za-z가-힣]+|[α-ω])(?:_\{?\w+\}?)?"
_NUMBER = r"-?(?:\d+/\d+|\d*\.\d+|\d+|\\frac\{\d+\}\{\d+\})%?(?![\d/]|\.\d)"
_CALL = r"(?<![A-Za-z])(?:P|Pr|Prob|prob|p|f|π|pi|post|posterior)\s*[(\[]\s*"
_NEGATED = r"(?:(?:not|non|no)[- ]|[¬~!]\s*)"
_DENIED = r"(?:\s*\^\s*\{?[cC]\}?|\s*[이가]?\s*(?:아닐|아닌|없을|없는))"
_POINTS_ON = r"(?:\s*(?:-+>|=>|→)|\s+-(?=\s))"
# Each place where a number is a label, and no probability.
_NUMERIC = [
    rf"(?P<kept>{_CALL})(?:{_NAME}\s*=\s*|[A-Za-z가-힣]+[ _]?\{{?)?(?P<label>{_NUMBER})\}}?(?=\s*[|¦)\]])",
    rf"(?<![\w./^*:=+-])(?<![:=] )(?:(?P<name>{_NAME})\s*=\s*)?(?P<label>{_NUMBER})"
    rf"(?=['\"]?\s*:(?!{_NUMBER}:)|{_POINTS_ON}|\s*(?:일|인|번|에서|이면|[은는이가] )|[- ]?(?:sided|면체))",
    rf"(?<![\w|¦])(?<![|¦] )(?P<name>{_NAME})\s*=\s*(?P<label>{_NUMBER})",
    r"(?P<kept>(?:^|[,;\n])\s*)[A-Za-z가-힣]+ ?(?P<label>\d+)(?= ?=| is | \d|\s*\()",
    rf"(?P<kept>\b(?:for|at|on)\s+)(?P<label>{_NUMBER})",
    rf"(?<![\w./])(?P<label>{_NUMBER})(?=\s+(?:with|has|w\.p))",
]
_PAIR = re.compile(rf"\(\s*(?P<label>{_NUMBER})\s*,(?P<chance>[^(),]+)\)")


@cache
def words_for(hypothesis: str) -> frozenset[str]:
    """The label, and the words of each language that mean the same."""
    tables: list[dict[str, str]] = [language.HYPOTHESES for language in language_modules("answers")]
    groups = {name for table in tables for name, words in table.items() if hypothesis.lower() in (name, *words.split())}
    return frozenset(
        {hypothesis, *(word for table in tables for name in groups for word in table.get(name, "").split())}
    )


def _pattern(word: str) -> str:
    """`H1` may be typed as `H_{1}`, and `two_headed` with a space. A Korean word takes endings."""
    pieces = [
        rf"(?:\{{{piece}\}}|{piece})" if len(piece) == 1 or piece.isdecimal() else piece
        for piece in re.findall(r"\d+|[^\W\d_]+", word)
    ]
    spelt = r"[-_ ]*".join(f"(?:{piece}|{LETTERS[piece]})" if piece in LETTERS else piece for piece in pieces)
    if not word.isascii():
        return rf"(?<![가-힣]){spelt}"
    return rf"(?<![A-Za-z_\\])(?<!_\{{){spelt if len(word) == 1 else f'(?i:{spelt})'}(?![A-Za-z0-9_])"


def _number(text: str) -> Fraction | None:
    plain = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", text)
    try:
        return Fraction(plain.rstrip("%")) / (100 if plain.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        return None


@dataclass(frozen=True)
class Labels:
    """Any word or number can be a label, so before an answer is read each gives way to a stand-in word."""

    labels: tuple[Node, ...]
    variable: str = ""
    observed: frozenset[str] = frozenset()  # names whose values are data
    authored: Mapping[str, str] = field(default_factory=dict, compare=False)  # the author's words -> their label

    @cached_property
    def by_stand_in(self) -> dict[str, Node]:
        endings = (first + second for first in ascii_lowercase for second in ascii_lowercase)
        return {f"hypothesis{ending}": label for ending, label in zip(endings, self.labels, strict=False)}

    @cached_property
    def _by_number(self) -> dict[Fraction | None, str]:
        values = ((constant(label), name) for name, label in self.by_stand_in.items())
        return {value: name for value, name in values if value is not None}

    @cached_property
    def _names(self) -> dict[str, str]:
        """The stand-in for each label that is no number."""
        return {to_text(label): name for name, label in self.by_stand_in.items() if constant(label) is None}

    @cached_property
    def _by_word(self) -> dict[str, str]:
        """A word that would do for two labels stands for neither."""
        pairs = [(word, name) for label, name in self._names.items() for word in words_for(label)]
        words = [word for word, _ in pairs]
        authored = {word: self._names[label] for word, label in self.authored.items() if label in self._names}
        return {word: name for word, name in pairs if words.count(word) == 1} | authored | self._names

    @cached_property
    def _by_initial(self) -> dict[str, str]:
        initials = {label[0].upper(): name for label, name in self._names.items() if label[0].isascii()}
        return initials if len(initials) == len(self.labels) and "P" not in initials else {}

    def _other(self, name: str) -> str:
        """What "not" makes of a label: where there are two, the other."""
        return next(other for other in self.by_stand_in if other != name) if len(self.labels) == 2 else f"not {name}"

    def _replace_words(self, text: Spelling, by_word: dict[str, str]) -> None:
        words = sorted(by_word, key=len, reverse=True)
        choices = "|".join(f"({_pattern(word)})" for word in words)
        pattern = (
            rf"(?:(?<![A-Za-z]){_NAME}\s*==?\s*)?(?P<negated>(?<![A-Za-z]){_NEGATED})?['\"]?(?:{choices})['\"]?"
            rf"(?P<denied>{_DENIED})?(?P<arrow>{_POINTS_ON})?"
        )

        def stand_in(found: re.Match[str]) -> str:
            name = next(by_word[word] for place, word in enumerate(words, 2) if found[place])
            return f" {self._other(name) if found['negated'] or found['denied'] else name} {':' * bool(found['arrow'])}"

        text.replace(re.compile(pattern), stand_in)

    def _numeric(self, found: re.Match[str]) -> str:
        parts = found.groupdict()
        name = self._by_number.get(_number(parts["label"]))
        is_chance = parts.get("name") in ("P", "p", "probability", "확률") and parts["name"] != self.variable
        if name is None or is_chance or parts.get("name") in self.observed:
            return found[0]
        return f"{parts.get('kept') or ''} {name} " + (f": {parts['chance']}" if "chance" in parts else "")

    def _replace_numbers(self, text: Spelling) -> None:
        if len(_PAIR.findall(text.text)) == len(self.labels):
            text.replace(_PAIR, self._numeric)
        own = rf"(?<![A-Za-z])(?:{re.escape(self.variable or '#')}|d)[_ ]?\{{?(?P<label>\d+)\}}?(?![\d./])"
        for pattern in (*_NUMERIC, own):
            text.replace(re.compile(pattern), self._numeric)
        text.replace(re.compile(rf"(?<=hypothesis[a-z]{{2}} )(?:{_POINTS_ON}|-(?=sided)|['\"])"), lambda _: " ")

    def hide(self, text: Spelling) -> None:
        """Put the stand-ins in."""
        if self._names:
            before = text.text
            self._replace_words(text, self._by_word)
            if text.text == before and self._by_initial:
                self._replace_words(text, self._by_initial)
        if self._by_number:
            self._replace_numbers(text)
        text.replace(re.compile(rf"{_CALL}(?=hypothesis)"), lambda found: "P" + found[0].rstrip()[-1])

    def among(self, words: Iterable[str]) -> list[str]:
        return [word for word in words if word in self.by_stand_in]

    def in_cell(self, cell: str) -> str | None:
        """The stand-in for the one label that a cell of a table holds."""
        if name := self._by_number.get(_number(cell)):
            return name
        text = Spelling.of(cell)
        self.hide(text)
        names = set(self.among(re.findall("[a-z]+", text.text)))
        return names.pop() if len(names) == 1 and not re.search(r"\d[./]\d", text.text) else None
