"""Cut typed text into prose and formulas, by the same layout that the marker reads."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from grader.expr.letters import LETTERS
from grader.reading.macros import expand_macros
from grader.reading.markup import REFERENCE, without_hidden, without_markup
from grader.reading.regions import Region, regions
from grader.reading.spelling import Spelling
from grader.render.own_work.notation import WORDS

Kind = Literal["prose", "plain", "inline", "display"]  # "plain" is a formula with no dollars around it

_LAYOUT = r"align|aligned|alignat|alignedat|flalign|equation|eqnarray|gather|gathered|multline|split|displaymath|math"
_ROW_MARK = re.compile(
    rf"""(?P<layout>\\begin\s*\{{(?:alignat|alignedat)\*?\}}\{{\d\}}|\\(?:begin|end)\s*\{{(?:{_LAYOUT})\*?\}})
    |(?P<row>\\\\(?![{{}}])\\{{0,2}}(?![A-Za-z])\*?(?:\[\s*-?[\d.]+\s*[a-z]{{2}}\s*\])?|\\\\|\\(?:cr|newline)\b)
    |(?P<opens>\{{|\\(?:begin|left)\b)|(?P<closes>\}}|\\(?:end|right)\b)|\\.""",
    re.VERBOSE | re.DOTALL,
)
_TEXT_COMMAND = re.compile(
    r"""(?P<opening>\\(?:text(?:bf|it)|emph|underline|(?:sub)*section\*?|paragraph)\{)(?P<words>[^{}$\n]*)\}
    |\\(?:item|noindent|par|pagebreak|newpage)\b|\\(?:begin|end)\{(?:itemize|enumerate|proof|center|document)\}
    |\\\\(?=[ \t\r]*$)|</?br\s*/?>""",
    re.VERBOSE | re.MULTILINE,
)
_TAG_OR_ADDRESS = re.compile(r"</?[A-Za-z][^<>]*>|\]\([^ ]*\)")
_CHUNK = re.compile(r"[가-힣]+[.,:;!?]*|(?:\\text[a-z]*\{[^{}]*\}|[^\s가-힣])+")
_WORD = re.compile(
    r"""[("“']*([A-Za-z]{2,}(?:[-/][A-Za-z]{2,})*(?:['’][a-z]*)?|[IA]['’][a-z]+|(?:[a-z]\.){2})[)"”.,:;!?]*"""
)
_SHORT_WORDS = re.findall(r"\w+", "an as at be by do if in is it no of on or so to up us we")  # others are products
_PRICES = re.compile(r"\$\d[\w .,]* \$\d")  # "$5 and $6"
_NAMES_A_FAMILY = re.compile("distrib|density|prior|posterior|function|kernel|family|분포|함수")
_ACCENTED = re.compile(".(?:bar|hat)(?<![tTwW]hat)")
_SHOWS_MATHEMATICS = re.compile(rf"[=<>∝≈~^_\\α-ω∑∏∫√]|\b(?:{'|'.join(LETTERS)}|propto|sqrt)\b|[A-Za-z]\([^()]*[,|]")


@dataclass(frozen=True)
class Piece:
    kind: Kind
    text: str  # with the writer's own macros expanded
    start: int  # in the typed text
    end: int


def _rows(text: str, region: Region) -> Iterator[tuple[int, int]]:
    """Without the environments that only line them up. A matrix or a set of cases stays whole."""
    depth, start = 0, region.start
    for mark in _ROW_MARK.finditer(text, region.start, region.end):
        depth += bool(mark["opens"]) - bool(mark["closes"])
        if (mark["layout"] or mark["row"]) and depth <= 0:
            yield start, mark.start()
            start = mark.end()
    yield start, region.end


def _is_a_family(chunk: str) -> bool:
    """One that shares its name with a Greek letter."""
    return bool(re.fullmatch(r"(?i:beta|gamma)(?:\([^()]*,.*|[.,]?)", chunk))


def _is_prose(chunk: str, following: str) -> bool:
    if chunk in ("a", "A", "I"):
        is_called = re.match(r"[A-Z][A-Za-z]*\([^()]*,", following)
        return bool(is_called or _is_a_family(following) or (len(following) > 1 and _is_prose(following, "")))
    word = _WORD.fullmatch(chunk)
    if word is None:
        return "가" <= chunk[0] <= "힣" or bool(
            re.fullmatch(r"[A-Za-z]{6,}\(", chunk) and "가" <= following[:1] <= "힣"
        )
    letters = word[1]
    if len(letters) == 2:
        return letters.lower() in _SHORT_WORDS
    if _is_a_family(letters) and (_NAMES_A_FAMILY.match(following) or (letters == "Gamma" and following[:1] != "(")):
        return True
    return not any(part in WORDS or _ACCENTED.fullmatch(part) for part in re.split("[-/]", letters))


def _plain_formulas(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The stretches of one line that stand between its words. A word inside a formula's brackets belongs to it."""
    chunks, depth = list(_CHUNK.finditer(text, start, end)), 0
    are_prose: list[bool] = []
    for place, chunk in enumerate(chunks):
        following = chunks[place + 1][0] if place + 1 < len(chunks) else ""
        is_after_a_formula = bool(are_prose) and not are_prose[-1] and chunk[0] in ("a", "A", "I")
        are_prose.append(not depth and not is_after_a_formula and _is_prose(chunk[0], following))
        if not are_prose[-1]:
            depth = max(depth + sum(map(chunk[0].count, "([{")) - sum(map(chunk[0].count, ")]}")), 0)
    for is_prose, group in groupby(zip(are_prose, chunks, strict=True), lambda pair: pair[0]):
        run = [chunk for _, chunk in group]
        if not is_prose and _SHOWS_MATHEMATICS.search(text, run[0].start(), run[-1].end()):
            yield run[0].start(), run[-1].end()


def _form_as_shown(typed: str) -> str:
    """What the marker passed over is put back if it says something: `Step 1`, or that a dash was no minus."""
    if typed in ("-", "+", "•"):
        return "•"
    typed = _TAG_OR_ADDRESS.sub("", typed)
    return re.sub(r"[*#`]", "", typed) if any(map(str.isalnum, typed)) else ""


class _Cutter:
    def __init__(self, typed: str, *, is_page: bool) -> None:
        spelling = Spelling.of(without_hidden(typed) if is_page else typed)
        expand_macros(spelling)
        self.typed, self.origin, self.regions = typed, spelling.origin, list(regions(spelling.text))
        self.text = without_markup(spelling.text, self.regions) if is_page else spelling.text

    def piece(self, kind: Kind, start: int, end: int, text: str | None = None) -> Piece:
        return Piece(kind, self.text[start:end] if text is None else text, self.origin[start], self.origin[end - 1] + 1)

    def maths(self, region: Region) -> Iterator[Piece]:
        rows = [re.compile(r"\S(?:.*\S)?", re.DOTALL).search(self.text, *row) for row in _rows(self.text, region)]
        before = self.text[: region.start]
        if _PRICES.fullmatch(self.text, region.start - 1, region.end + 2):
            yield self.piece("prose", region.start - 1, region.end + 1)
            return
        is_inline = len(rows) == 1 and before.endswith(("$", "\\(")) and not before.endswith("$$")
        for row in filter(None, rows):
            yield self.piece("inline" if is_inline else "display", *row.span())

    def prose(self, start: int, end: int) -> Iterator[Piece]:
        shown = []
        for is_form, group in groupby(range(start, end), self.is_form):
            places = list(group)
            if is_form:
                shown.append(_form_as_shown("".join(self.typed[self.origin[place]] for place in places)))
            else:
                shown.append(self.text[places[0] : places[-1] + 1])
        if start < end:
            yield self.piece("prose", start, end, "".join(shown).replace("\\$", "$").replace("\\%", "%"))

    def is_form(self, place: int) -> bool:
        return self.text[place] in (" ", REFERENCE) and self.text[place] != self.typed[self.origin[place]]

    def outside_maths(self, region: Region) -> Iterator[Piece]:
        for line in re.compile(r"[^\r\n]+").finditer(self.text, region.start, region.end):
            done = line.start()
            for start, end in _plain_formulas(self.text, *line.span()):
                yield from self.prose(done, start)
                yield self.piece("plain", start, end, self.text[start:end].replace(REFERENCE, " "))
                done = end
            yield from self.prose(done, line.end())

    def pieces(self) -> Iterator[Piece]:
        for region in self.regions:
            yield from self.maths(region) if region.is_maths else self.outside_maths(region)


def _without_text_commands(typed: str) -> str:
    """Outside mathematics they only set the look of words. Spaces stand in, so that all else keeps its place."""

    def blanked(match: re.Match[str]) -> str:
        return (" " * len(match["opening"] or "") + (match["words"] or "")).ljust(len(match[0]))

    for region in list(regions(typed)):
        if not region.is_maths:
            inside = _TEXT_COMMAND.sub(blanked, typed[region.start : region.end])
            typed = typed[: region.start] + inside + typed[region.end :]
    return typed


def pieces_of(typed: str, *, is_page: bool) -> list[Piece]:
    """`is_page` is for text of many lines, which may be marked up. Raises `Unreadable` past the limits."""
    return list(_Cutter(_without_text_commands(typed), is_page=is_page).pieces())
