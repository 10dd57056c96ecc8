"""Plain text with a label before each answer, such as `1a: 9/14`."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.course.issued import Item

# `1a`, `Q1(a)`, `1-a`, `문제 1a`, `2번`
LABEL = (
    r"(?P<word>(?:q(?:uestion)?|problem|exercise|item|part|ans(?:wer)?|문제|문항|답안?)[._]? ?)?"
    r"(?:(?P<number>\d\d?)번?(?:[ .-]?\((?P<bracketed>[a-z])\)|[.-]?(?P<letter>[a-z])(?![a-z]))?번?"
)
_LINE = re.compile(
    rf"(?P<lead>[\s>*_#•-]*?)[\[(]?{LABEL}|(?P<alone>[a-z])(?=[).:]))[*_]*"
    r"(?P<mark> ?:|[)\]]:?|\.(?!\d)| ?=|(?<=\))|\s*$|\s+(?=[^-+*/^=×÷]|-\d))[*_]*",
    re.IGNORECASE,
)
_INLINE = re.compile(r"[,;]?\s+(?=(?:\d\d?[a-z][:)]|(?<=[,;] )(?:\d\d?:|\d\d?[a-z] ?[=.]))\s)", re.IGNORECASE)
_ID = re.compile(r"(?i)(?:student[ _]?(?:id|number|no\.?)|학번|\bid|e-?mail)[*_]*\s*[:=]?[*_\s]*([\w.@+-]+)")
_MATHEMATICS = re.compile(r"[=∝~]|\d/\d|\d\.\d|^\W*\d{1,3}\W*$")
_WIDE = {code: unicodedata.normalize("NFKC", chr(code)) for code in (0x3000, *range(0xFF01, 0xFF5F))}


@dataclass
class Labelled:
    answers: dict[str, str] = field(default_factory=dict)
    unclear: set[str] = field(default_factory=set)  # items whose text a person must pick out
    ids: list[str] = field(default_factory=list)  # that the heading labels as such
    numbers: list[str] = field(default_factory=list)  # other long numbers there


class _Reader:
    def __init__(self, items: Sequence[Item]) -> None:
        self.items = {item.label: item for item in items}
        self.lines: dict[str, list[str]] = {"": []}  # by label; a problem's own number holds what is under no part
        self.unclear: set[str] = set()
        self.current = self.style = ""
        self.problem = str(items[0].question + 1)
        self.step, self.step_style = 0, ""  # the last numbered line of the proof being read

    def has_text(self, label: str) -> bool:
        return any(map(str.strip, self.lines.get(label, [])))

    def parts_of(self, number: str) -> list[str]:
        return [label for label, item in self.items.items() if str(item.question + 1) == number]

    def label(self, match: re.Match[str]) -> str | None:
        """The item or problem that a line starts, if what looks like a label is one."""
        number = (match["number"] or "").lstrip("0") or self.problem
        letter = (match["bracketed"] or match["letter"] or match["alone"] or "").lower()
        mark = match["mark"].strip()
        if number + letter not in self.items:
            if not self.parts_of(number) or (letter and (mark != ":" or match["alone"])):
                return None
            letter = ""
        if match["word"] or "#" in match["lead"] or "번" in match[0]:
            style = "heading"
        else:
            style = ("*" if "**" in match["lead"] else "") + mark
            if not self.ends_answer(number + letter, letter, style, alone=bool(match["alone"])):
                return None
        self.problem, self.style, self.step = number, style, 0
        return number + letter

    def ends_answer(self, label: str, letter: str, style: str, *, alone: bool) -> bool:
        item = self.items.get(self.current)
        if item and item.part.is_long:
            return self.ends_proof(label, letter, style)
        awaits_answer = bool(self.current) and not self.has_text(self.current)
        if style in ("", "="):  # weak marks: `3` alone, or `2 = ...`, may be the answer itself
            return label not in self.lines and bool(letter or (not awaits_answer and style in ("", self.style)))
        return not (alone and awaits_answer and item and item.part.choices)

    def ends_proof(self, label: str, letter: str, style: str) -> bool:
        """A proof may number its own lines, and `2a = ...` may be one of them."""
        if not letter and int(label) == self.step + 1 and (self.step_style == style or not self.step):
            if style != self.style or label in self.lines or not self.has_text(self.current):
                self.step, self.step_style = self.step + 1, style
                return False
            self.unclear |= {self.current, label}
            return True
        return ":" in style or (label not in self.lines and style not in ("", "=")) or (style == self.style == "")

    def read(self, line: str) -> None:
        match = _LINE.match(line.translate(_WIDE))
        label = match and self.label(match)
        if not (match and label):
            self.lines[self.current].append(line)
            return
        if self.has_text(label):
            self.unclear.add(label)
        self.current = label
        rest, *more = _INLINE.split(line[match.end() :].strip(), maxsplit=1)
        self.lines.setdefault(label, [])
        if label in self.items or not _LINE.match(rest):
            self.lines[label].append(rest)
        else:
            more.insert(0, rest)
        for piece in more:
            self.read(piece)


def read_labelled(text: str, items: Sequence[Item]) -> Labelled:
    reader = _Reader(items)
    for line in text.splitlines():
        if not re.fullmatch(r"\s*(```\w*|[-=_*]{3,})\s*", line):
            reader.read(line)
    texts = {label: "\n".join(lines).strip() for label, lines in reader.lines.items()}
    answers = {label: text for label, text in texts.items() if text and label in reader.items}
    unclear = reader.unclear & reader.items.keys()
    for label, stray in texts.items():
        if label not in reader.items and any(map(_MATHEMATICS.search, stray.splitlines())):
            unclear |= set(reader.parts_of(label) if label else reader.items) - answers.keys()
    for label in reader.items.keys() - answers.keys():  # its label may be buried in another answer
        if re.search(rf"(?i)(?:^|[\s,;]){label}\s?(?:[:=]|(?<=[a-z])[).])", "\n".join(answers.values())):
            unclear.add(label)
    return Labelled(answers, unclear, _ID.findall(texts[""]), re.findall(r"\b\d{5,}\b", texts[""]))
