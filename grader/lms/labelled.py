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
    rf"(?P<lead>[\s<‹>*_#•-]*?)[\[(]?{LABEL}|(?P<alone>[a-z])(?=[).:]))[*_]*"
    r"(?P<mark> ?(?::|->|→)|[)\]>›]:?|\.(?!\d)| ?=|(?<=\))|\s*$|\s+(?=[^-+*/^=×÷]|-\d))[*_]*",
    re.IGNORECASE,
)
_INLINE = r"[,;]?\s+(?=(?:\d\d?[a-z][:)]|(?<=[,;] )(?:\d\d?:|\d\d?[a-z] ?[=.]))\s)"
# Parts that are counted instead of lettered: `1-2.`, `1.2`, `1(2)`, and under a problem's heading `(2)`, `②` or `(나)`.
_COUNTED = re.compile(r"\s*(\d\d?)번? ?(?:[-.] ?(\d)[.):]?\s|[-.]? ?\((\d)\)[.:]?)(?=\s*[^-+*/^=\s]|\s*-\d)")
_COUNTED_ALONE = re.compile(r"\s*(?:\(?([1-9가나다라마])\)|([①-⑤]))")
_COUNTS = {
    mark: letter
    for marks in ("123456789", "가나다라마", "①②③④⑤")
    for mark, letter in zip(marks, "abcdefghi", strict=False)
}
_DATE = re.compile(r"(?i)\s*\d\d?\.? (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[.,]* \d{4}\b")
_TABLE_ROW = re.compile(r"\s*\|\s*(\d\d?[a-z]?)\s*\|(.*)\|\s*")
_MATHEMATICS = re.compile(r"[=∝~]|^\W*\w\) *\S|\d/\d|\d\.\d|^\W*\d{1,3}\W*$")
# These keep the time of reading in proportion to the length of the text.
MAX_LINES = 20_000
_LABEL_WITHIN = 200  # characters from the start of a line
_LONG_GAP = re.compile(r"([^\S\n]{12})[^\S\n]+")
_WIDE = {code: unicodedata.normalize("NFKC", chr(code)) for code in (0x3000, *range(0xFF01, 0xFF5F))}


@dataclass
class Labelled:
    answers: dict[str, str] = field(default_factory=dict)
    unclear: set[str] = field(default_factory=set)  # items whose text a person must pick out
    heading: str = ""  # what stands above the first label
    labels: set[str] = field(default_factory=set)  # all that were met, with an answer or without
    under_no_part: str = ""  # what stands under a problem's number, before the label of any of its parts


class _Reader:
    def __init__(self, items: Sequence[Item]) -> None:
        self.items = {item.label: item for item in items}
        self.lines: dict[str, list[str]] = {"": []}  # by label; a problem's own number holds what is under no part
        self.filled: set[str] = set()  # the labels that have text
        self.unclear: set[str] = set()
        self.parts: dict[str, list[str]] = {}  # by their problem's number
        for item in items:
            self.parts.setdefault(str(item.question + 1), []).append(item.label)
        self.current = self.style = ""
        self.problem = str(items[0].question + 1)
        self.counts = False  # the parts are counted, not lettered
        self.step, self.step_style = 0, ""  # the last numbered line of the proof being read

    def has_text(self, label: str) -> bool:
        return label in self.filled

    def add(self, line: str) -> None:
        self.lines[self.current].append(line)
        if line.strip():
            self.filled.add(self.current)

    def parts_of(self, number: str) -> list[str]:
        return self.parts.get(number, [])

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

    def with_letter(self, line: str) -> str:
        """The line with a counted part's label, or a table row's, written in the usual way."""
        item = self.items.get(self.current)
        if row := _TABLE_ROW.fullmatch(line):
            return f"{row[1]}: {row[2]}"
        if item and (item.part.is_long or not self.has_text(self.current)):
            return line
        if counted := _COUNTED.match(line):
            label = counted[1] + _COUNTS.get(counted[2] or counted[3], "")
            if label in self.items and label not in self.lines:
                return f"{label}: {line[counted.end() :]}"
        counted = _COUNTED_ALONE.match(line)
        if counted and self.current and (item is None or self.counts):
            label = self.problem + _COUNTS[counted[1] or counted[2]]
            if label == next((part for part in self.parts_of(self.problem) if part not in self.lines), ""):
                self.counts = True
                return f"{label}: {line[counted.end() :]}"
        return line

    def split_off(self, rest: str) -> list[str]:
        """An answer, and what follows it on the line from the next label on."""
        parts = self.parts_of(self.problem)
        later = parts[parts.index(self.current) + 1 :] if self.current in parts else []
        next_part = rf"|[,;]?\s+(?=\({later[0][-1]}\)\s|(?<![,+*/=-] ){later[0][-1]}\)\s)" if later else ""
        return re.split(_INLINE + next_part, rest, maxsplit=1, flags=re.IGNORECASE)

    def read_to_next_label(self, line: str) -> str | None:
        """Returns the rest of the line, if another label stands in it."""
        line = self.with_letter(line)
        match = _LINE.match(line[:_LABEL_WITHIN].translate(_WIDE))
        label = self.label(match) if match and not _DATE.match(line) else None
        if not (match and label):
            self.add(line)
            return None
        if self.has_text(label):
            self.unclear.add(label)
        self.current, rest = label, line[match.end() :].strip()
        self.lines.setdefault(label, [])
        if label not in self.items and (_LINE.match(rest[:_LABEL_WITHIN]) or _COUNTED_ALONE.match(rest)):
            return rest
        answer, *more = self.split_off(rest)
        self.add(answer)
        return more[0] if more else None

    def read(self, line: str) -> None:
        for _ in range(len(self.items) + len(self.parts)):
            rest = self.read_to_next_label(line)
            if rest is None:
                return
            line = rest
        self.unclear |= self.items.keys()  # the line has more labels than there are items


def read_labelled(text: str, items: Sequence[Item]) -> Labelled:
    reader, every_line = _Reader(items), _LONG_GAP.sub(r"\1", text).splitlines()
    if len(every_line) > MAX_LINES:
        return Labelled(unclear=set(reader.items))
    for line in every_line:
        if not re.fullmatch(r"```\w*|[-=_*]{3,}", line.strip()):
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
    may_run_on = False  # a short answer on several lines may hold the next ones, under labels that were not seen
    for label, item in reader.items.items():
        if label in answers:
            may_run_on = label in unclear or ("\n" in answers[label] and not item.part.is_long)
        elif may_run_on and label not in reader.lines:
            unclear.add(label)
    under_no_part = "\n".join(text for label, text in texts.items() if label and label not in reader.items)
    return Labelled(answers, unclear, texts[""], set(texts), under_no_part)
