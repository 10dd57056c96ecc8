"""LaTeX as structure. What only arranges the page is dropped, and the rest is spelt plainly.

In mathematics a line break is a space, and only `\\\\` ends a row.
"""

import re
from collections.abc import Iterator

from grader.expr.limits import MAX_NESTING, Unreadable
from grader.reading import commands
from grader.reading.commands import ROW_END, WIDE_GAP
from grader.reading.macros import Argument, argument
from grader.reading.spelling import INDICATOR, Spelling

# Marks in the plain text: where mathematics starts and stops, and where prose inside it does.
MATHS_ON, MATHS_OFF, TEXT_ON, TEXT_OFF = "\x02", "\x03", "\x0e", "\x0f"
TIE = "\x01"  # a `~` typed in mathematics, which TeX shows as a space

_SPECIAL = re.compile(r"\\([A-Za-z]+|.)|\{,\}|[{&%$~\n\r\x01\x02\x03\x0e\x0f]", re.DOTALL)
_CELL_MARKS = re.compile(r"\\\\(?:\\\\?)?|\\cr\b|\\newline\b|\\begin|\\end|\\.|[{}&]", re.DOTALL)
_CELL_PIECE = re.compile(r"(?P<filler>\\[,;: ]|\\q?quad|[\s,.;])|\\.|.", re.DOTALL)
_OPTION = re.compile(r"\*?(?:\[[^][\n]{0,30}\])?")
_ROW_SPACING = re.compile(r"\\{0,2}(?![A-Za-z])\*?(?:\[\s*-?[\d.]+\s*[a-z]{2}\s*\])?")
_NO_BRACKET = re.compile(r"\s*\.")
_SCRIPT = re.compile(r"\s*[_^]")
_CASES_AHEAD = re.compile(r"\s*\\(?:\{|lbrace)\s*\\begin\s*\{(\w+\*?)\}")
_ONE_NAME = re.compile(
    r"(?:\\(?:math[a-z]+|text[a-z]*|bf|rm|cal|it|boldsymbol|bm)\b|[\s{}])*(\\?[A-Za-z]+|[α-ω])[\s{}]*"
)
_SIZED = r"(?:\\(?:left|right|[bB]igg?[lr]?)\s*)?"
_BRACKETED = re.compile(rf"\s*{_SIZED}(?:\([^()]*\)|\[[^][]*\]|\\\{{(?:(?!\\[{{}}]).)*\\\}})\s*", re.DOTALL)
_CLOSES = re.compile(rf"\s*{_SIZED}(?:[)\]]|\\\}})")
_OPERATOR = re.compile(r"\s*(?:[-+|*]|\\cdot|\\times|\\(?:sum|prod|int)(?:\\limits|[_^]\w?)*)\s*")
_RELATION = re.compile(r"[=&]|\\(?:propto|sim|approx|\\)")
_STATES = re.compile(r"(?<![_{]\w)=|\\sim|\\propto")
_HAS_WORDS = re.compile(r"\b(?:if|for|otherwise|else)\b")
_OTHERWISE = re.compile(r"\b(?:otherwise|else|elsewhere|o\.w)\b|그 ?외")
_INNERMOST = re.compile(r"\{[^{}]*\}")


def is_only_for_tex(group: str) -> bool:
    """Whether braces that are no command's argument leave the reading of their content unchanged."""
    if _ONE_NAME.fullmatch(group) or _BRACKETED.fullmatch(group) or not group.strip():
        return True
    outer, removed = group, 1
    while removed:
        outer, removed = _INNERMOST.subn("", outer)
    is_unbalanced = outer.count("(") + outer.count("[") != outer.count(")") + outer.count("]")
    return is_unbalanced or bool(_RELATION.search(outer)) or bool(_OPERATOR.fullmatch(outer))


class Translator:
    def __init__(self, source: Spelling) -> None:
        self.source, self.places = source.text, source.origin
        self.parts: list[str] = []
        self.origin: list[int] = []
        self.depth = 0

    def result(self) -> Spelling:
        return Spelling("".join(self.parts), [*self.origin, self.places[-1]])

    def put(self, text: str, place: int) -> None:
        if text:
            self.parts.append(text)
            self.origin += [self.places[place]] * len(text)

    def copy(self, start: int, end: int) -> None:
        if start < end:
            self.parts.append(self.source[start:end])
            self.origin += self.places[start:end]

    def last_character(self) -> str:
        return next((part.rstrip()[-1] for part in reversed(self.parts[-8:]) if part.strip()), "")

    def translate(self, start: int, end: int, *, maths: bool) -> None:
        self.depth += 1
        if self.depth > 2 * MAX_NESTING:
            raise Unreadable(self.places[start], "too-large")
        while special := _SPECIAL.search(self.source, start, end):
            self.copy(start, special.start())
            start = self.command(special, end, maths) if special[1] else self.mark(special, end, maths)
        self.copy(start, end)
        self.depth -= 1

    def content(self, given: Argument, maths: bool, before: str = "", after: str = "") -> int:
        self.put(before, given.start)
        self.translate(given.start, given.end, maths=maths)
        self.put(after, given.end)
        return given.after

    def group(self, group: Argument) -> int:
        """Its braces are kept where they hold a script or an argument, or keep a formula together."""
        inside, before = self.source[group.start : group.end], self.last_character()
        follows_a_command = bool(self.parts) and self.parts[-1].startswith("\\")
        is_an_argument = follows_a_command and _ONE_NAME.fullmatch(inside)
        has_infix = "\\over" in inside or "\\choose" in inside
        fills_brackets = before in ("(", "[") and _CLOSES.match(self.source, group.after) and not has_infix
        is_idle = fills_brackets or is_only_for_tex(inside) or self.source.startswith("_", group.after)
        if is_idle and not is_an_argument and before not in ("_", "^"):
            return self.content(group, True, " " if follows_a_command else "")
        return self.content(group, True, "{", "}")

    def mark(self, special: re.Match[str], end: int, maths: bool) -> int:
        mark, place = special[0], special.start()
        if mark == "{" and maths:
            return self.group(argument(self.source, place, end))
        if mark == "%" and maths and not self.last_character().isdigit():  # a comment
            line_end = self.source.find("\n", place, end)
            return end if line_end < 0 else line_end
        if mark in "{%" or (mark in "~\r\n" and not maths):
            self.put(mark, place)
        else:
            self.put({"{,}": ",", "&": WIDE_GAP, "$": WIDE_GAP, "~": TIE}.get(mark, " "), place)
        return special.end()

    def command(self, special: re.Match[str], end: int, maths: bool) -> int:
        """Returns the place after the command and its arguments."""
        name, place, after = special[1], special.start(), special.end()
        if name == "\\" and maths and self.source[after : after + 1] in ("{", "}") and "\\\\}" in self.source:
            self.put(commands.SYMBOLS[self.source[after]], place)  # Markdown makes some writers double the backslash
            return after + 1
        if name == "\\":
            self.put(ROW_END, place)
            return self.skipped(_ROW_SPACING, after, end)
        if name in commands.SYMBOLS:
            self.put("\n" if name == "\n" and not maths else commands.SYMBOLS[name], place)
            return after
        if name in commands.FRACTIONS:
            self.put(commands.FRACTIONS[name], place)
            top = argument(self.source, after, end)
            return self.content(argument(self.source, self.content(top, maths, "{", "}"), end), maths, "{", "}")
        if name in commands.SIZES:
            if maths and (cases := _CASES_AHEAD.match(self.source, after, end)):
                return self.environment(cases[1], cases.end(), end, maths, is_cases=True)
            return self.skipped(_NO_BRACKET, after, end)
        return self.with_argument(name, place, after, end, maths)

    def skipped(self, pattern: re.Pattern[str], place: int, end: int) -> int:
        found = pattern.match(self.source, place, end)
        return found.end() if found else place

    def with_argument(self, name: str, place: int, after: int, end: int, maths: bool) -> int:
        is_script = self.last_character() in ("_", "^")
        if name in commands.HIDDEN or name in commands.HEADINGS or name == "operatorname":
            after = self.skipped(_OPTION, after, end)
        first = argument(self.source, after, end)
        inside = self.source[first.start : first.end].strip()
        if name in commands.HIDDEN:
            self.put(WIDE_GAP if name == "hspace" else " " * (not is_script), place)
            return first.after
        if name in commands.HEADINGS:
            return self.content(first, False, ROW_END + TEXT_ON, TEXT_OFF + ROW_END)
        if name in commands.TEXTS or name in commands.LOOKS:
            return self.styled(name, first, maths, is_script=is_script)
        if name in commands.ACCENTS:
            return self.accented(commands.ACCENTS[name], first, maths)
        if name in ("underbrace", "overbrace", "underbracket", "overbracket"):
            after = self.content(first, maths, *(("", "") if is_only_for_tex(inside) else "{}"))
            label = _SCRIPT.match(self.source, after, end)
            return self.after_label(label.end(), end) if label else after
        if name in ("overset", "underset", "stackrel"):
            return self.stacked(name, first, argument(self.source, first.after, end), maths)
        if name in ("begin", "end"):
            return self.environment(inside, first.after, end, maths) if name == "begin" else self.ended(inside, first)
        if name == "sqrt" and inside not in ("[", "("):
            return self.content(first, maths, " sqrt{", "}")
        if not maths and self.source.startswith("{", after) and re.search(r"[A-Za-z]{4}", re.sub(r"\\\w+", "", inside)):
            return self.content(first, maths, " ", " ")  # a writer's own command for emphasis
        self.put(f"\\{name}" if name.isalpha() or not maths else name, place)
        return after

    def after_label(self, place: int, end: int) -> int:
        label = argument(self.source, place, end)
        is_bare_text = self.source[label.start + 1 : label.end] in commands.TEXTS | commands.LOOKS
        return argument(self.source, label.after, end).after if is_bare_text else label.after

    def styled(self, name: str, given: Argument, maths: bool, *, is_script: bool) -> int:
        inside = self.source[given.start : given.end].strip()
        if inside == "1" and name in ("mathbb", "mathbbm", "mathds", "mathbf", "boldsymbol", "bm", "textbf"):
            self.put(INDICATOR, given.start)
            return given.after
        is_prose = name in commands.TEXTS or bool(re.fullmatch(r"[A-Za-z]{3,}(?:[ ~\\,;]+[A-Za-z]+)*", inside))
        before, after = (TEXT_ON, TEXT_OFF) if is_prose else (" " * self.last_character().isalpha(), "")
        return self.content(given, maths, *(("{" + before, after + "}") if is_script else (before, after)))

    def accented(self, accent: str, given: Argument, maths: bool) -> int:
        inside = self.source[given.start : given.end]
        if inside[1:] in commands.LOOKS:  # `\bar\mathbf{x}`
            return self.accented(accent, argument(self.source, given.after, len(self.source)), maths)
        stem, _, subscript = inside.partition("_")
        if _ONE_NAME.fullmatch(stem) and re.fullmatch(r"\w?\s*|\{[^{}]*\}\s*", subscript):
            self.put(" " * self.last_character().isalpha(), given.start)
            self.translate(given.start, given.start + len(stem.rstrip()), maths=True)
            self.put(f"_{{{accent}}}", given.start)
            self.translate(given.start + len(stem), given.end, maths=maths)
            return given.after
        if accent != "bar" and (power := re.fullmatch(r"(\s*\\?[A-Za-z]+)\^.*", inside)):
            name = Argument(given.start, given.start + power.end(1), given.start + power.end(1))
            return self.content(Argument(self.accented(accent, name, maths), given.end, given.after), maths)
        return self.content(given, maths, f"\\{accent}{{", "}")

    def stacked(self, name: str, label: Argument, base: Argument, maths: bool) -> int:
        """The label of a relation is a remark. Under a sum it is a limit."""
        self.content(base, maths, " ")
        if re.search(r"\\(?:sum|prod|Sigma|Pi|int)", self.source[base.start : base.end]):
            self.content(label, maths, "_{" if name == "underset" else "^{", "}")
        return base.after

    def ended(self, name: str, given: Argument) -> int:
        self.put(ROW_END if "matrix" not in name else "]", given.end)
        return given.after

    def environment(self, name: str, start: int, end: int, maths: bool, *, is_cases: bool = False) -> int:
        if name.rstrip("*") in ("array", "alignat", "alignedat", "tabular", "IEEEeqnarray"):
            start = argument(self.source, start, end).after
        closing = self.source.find(f"\\end{{{name}}}", start, end)
        rows = list(self.rows(start, closing)) if closing > 0 else []
        after = closing + len(f"\\end{{{name}}}")
        is_bracketed = "matrix" in name or (name == "array" and self.last_character() == "(")
        if is_bracketed and [len(row) for row in rows] == [1, 1]:
            self.content(rows[0][0], True, "\\binom{", "}")
            self.content(rows[1][0], True, "{", "}")
            return after
        is_a_system = any(
            _STATES.search(self.source, row[0].start, row[0].end)
            and len(row) == 1
            and not _HAS_WORDS.search(self.source, row[0].start, row[0].end)
            for row in rows
        )
        has_working = any(len(row) > 1 and _STATES.search(self.source, row[0].start, row[0].end) for row in rows)
        if rows and (is_cases or name.endswith("cases")) and not (is_a_system or has_working):
            self.cases(rows)
            return after
        self.put("\\matrix[" if "matrix" in name and is_bracketed and name != "matrix" else " ", start)
        return start if maths else self.skipped(_OPTION, start, end)

    def rows(self, start: int, end: int) -> Iterator[list[Argument]]:
        """The cells of each row that are not empty."""
        depth, row = 0, []
        for mark in (*_CELL_MARKS.finditer(self.source, start, end), None):
            text = mark[0] if mark else "\\cr"
            depth += (text in ("{", "\\begin")) - (text in ("}", "\\end"))
            ends_row = text.startswith(("\\\\", "\\cr", "\\newline"))
            if (text == "&" or ends_row) and (not depth or not mark):
                stop = mark.start() if mark else end
                pieces = [piece for piece in _CELL_PIECE.finditer(self.source, start, stop) if not piece["filler"]]
                if pieces:
                    row.append(Argument(start, pieces[-1].end(), stop))
                start = mark.end() if mark else end
                if ends_row and row:
                    yield row
                    row = []

    def cases(self, rows: list[list[Argument]]) -> None:
        """Each value times the indicator of its condition. A value of 0 adds nothing."""
        kept = [row for row in rows if not re.match(r"\s*0(?![\d.])", self.source[row[0].start : row[0].end])]
        self.put("(", rows[0][0].start)
        for place, (value, *condition) in enumerate(kept):
            self.content(value, True, "+(" if place else "(", ")")
            is_the_rest = condition and _OTHERWISE.search(self.source, condition[0].start, condition[-1].end)
            if is_the_rest:
                for _, *other in (row for row in rows if row[0] is not value):
                    self.condition(other, f" (1 - {INDICATOR}(", "))")
            else:
                self.condition(condition, f" {INDICATOR}(", ")")
        self.put(")", rows[-1][-1].end)

    def condition(self, cells: list[Argument], before: str, after: str) -> None:
        if cells:
            self.content(Argument(cells[0].start, cells[-1].end, 0), True, before, after)
