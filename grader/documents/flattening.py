"""Pandoc's tree of a document, as the lines that a student would have typed into a text file."""

import re
from collections.abc import Iterator
from typing import Any

from grader.documents.markdown import with_signs
from grader.documents.signs import (
    CODE,
    FORMULA,
    LOST,
    LOWERED,
    NO_LABEL,
    OWN_LABEL,
    RAISED,
    UNREAD,
    UNSURE,
    with_scripts_joined,
    without_signs,
)
from grader.documents.tables import LABEL, table_lines

Node = dict[str, Any]

_STYLED = ("Emph", "Strong", "Underline", "SmallCaps")
_FIXED = {"Space": " ", "SoftBreak": "\r", "LineBreak": "\n", "Strikeout": "", "Image": UNREAD, "Note": UNREAD}
_WRAP = re.compile(r"\r(?!\d\d?(?:[a-z][:.)]|:)\s)")
_TEX_LAYOUT = re.compile(
    r"\\(?:[hv](?:space|skip|rule)|(?:no)?pagebreak"
    r"|noalign|maketitle|ragged\w+|(?:this)?pagestyle|setlength|setcounter|label|linebreak|q?quad|qed|par|rule"
    r"|(?:normal|footnote|script)size|small|[lL]arge|[hH]uge|tableofcontents|[lcr](?:head|foot)|fancy\w+)\b|\\[,;:! ]"
)
_LABEL_IN_A_COMMENT = re.compile(rf"\s*#+\s*({LABEL})[\s#-]*", re.IGNORECASE)
_LABEL_IN_A_FORMULA = re.compile(r"(?m)^ *\$(\d\d?[a-z][:)])(?:\\ | )*+(?!\$)")
_FROM_R = re.compile(r"(?:##|#>) ?")
_R_VALUE = re.compile(r'\s*\[1\] +(?:"(.*)"|(.*?))\s*')
_STARTS_WITH_A_LABEL = re.compile(r"(?i)\s*(?:q(?:uestion)?|problem|문제)? ?\d\d?(?:[a-z]\b|\([a-z]\)|:\s)")


def _is_layout(command: str) -> bool:
    """One that ends in a number may have swallowed an answer."""
    return bool(_TEX_LAYOUT.match(command)) and not command.rstrip()[-1].isdigit()


def _text(inlines: list[Node]) -> str:
    """Lines of the source run together on the page, but one that starts with a label is still an answer of its own."""
    return _WRAP.sub(" ", "".join(map(_inline, inlines))).replace("\r", "\n")


def _inline(node: Node) -> str:
    content: Any = node.get("c")
    match node["t"]:
        case "Str":
            return str(content)
        case kind if kind in _FIXED:
            return _FIXED[kind]
        case kind if kind in _STYLED:
            return _text(content)
        case "Superscript" | "Subscript":
            script = _text(content)
            return script if not script.strip() else script.join(RAISED if node["t"] == "Superscript" else LOWERED)
        case "Math":
            formula = " ".join(re.sub(r"(?<!\\)%.*", "", content[1]).split())
            return f" ${formula}$ " if formula else ""
        case "Code":
            return str(content[1])
        case "RawInline":
            return "" if _is_layout(content[1]) else f"{content[1]}{UNSURE}"
        case "Link":
            return _text(content[1]) + ("" if content[2][0].startswith(("#", "mailto:")) else UNREAD)
        case _:  # a span, a quotation or a citation
            return _text(content[1])


def _output_line(line: str) -> str:
    if value := _R_VALUE.fullmatch(line):
        line = value[1] or value[2] or ""
    return (line if _STARTS_WITH_A_LABEL.match(line) else NO_LABEL + line) + CODE


def code_lines(code: str) -> list[str]:
    """Of a program, only the labels in its comments are kept."""
    comments = map(_LABEL_IN_A_COMMENT.fullmatch, code.splitlines())
    return [*(f"# {comment[1]}" for comment in comments if comment), CODE]


def _verbatim(classes: list[str], text: str, *, is_output: bool) -> list[str]:
    """Text in a typewriter's face is a program, a program's output, or just text."""
    lines = [line for line in text.splitlines() if line.strip()]
    if is_output:
        return list(map(_output_line, lines))
    if all(map(_FROM_R.match, lines)):
        return [_output_line(_FROM_R.sub("", line, count=1)) for line in lines]
    is_a_program = bool(classes) or any(re.search(r"<-|^\s*(?:import|library|print)\b", line) for line in lines)
    if is_a_program:
        return code_lines(text) + [_output_line(line[2:]) for line in lines if re.match(r"(?:##|#>) \[1\]", line)]
    return [line + CODE for line in lines]


def _number(count: int, style: str, delimiter: str, depth: int) -> str:
    """As the page shows it. Word, LaTeX and most style sheets put letters on an inner list."""
    if style.endswith("Alpha") or (style == "DefaultStyle" and depth == 1):
        letter = chr(ord("a") + (count - 1) % 26)
        return f"{letter.upper()}." if style == "UpperAlpha" else f"({letter})"
    if style.endswith("Roman") or depth > 1:
        return f"{NO_LABEL}-"
    return f"({count})" if depth or delimiter == "TwoParens" else f"{count}."


class _Page:
    def __init__(self) -> None:
        self.depth = 0  # of numbered lists
        self.is_output = False
        self.has_labels = False  # so far

    def lines(self, blocks: list[Node]) -> list[str]:
        found = []
        for block in blocks:
            own = list(self._block(block["t"], block.get("c")))
            self.has_labels = self.has_labels or any(re.match(rf"(?i)[# ]*{LABEL}(?:\s|$)", line) for line in own)
            found += own
        return found

    def _numbered(self, content: Any) -> Iterator[str]:
        (count, style, delimiter), items = content
        for item in items:
            self.depth += 1
            first, *rest = self.lines(item) or [""]
            self.depth -= 1
            if not first.startswith(OWN_LABEL):
                number = _number(count, style["t"], delimiter["t"], self.depth)
                first = f"{number}\n{first}" if first.startswith(NO_LABEL) else f"{number} {first}"
                count += 1
            yield from (first, *rest)

    def _table(self, content: Any) -> list[str]:
        _, caption, _, head, bodies, foot = content
        rows = [*head[1], *(row for body in bodies for row in (*body[2], *body[3])), *foot[1]]
        stands_alone = not self.has_labels
        cells = [["\n".join(self.lines(cell[4])).strip() for cell in row[1]] for row in rows]
        return [*self.lines(caption[1]), *table_lines(cells, stands_alone=stands_alone)]

    def _division(self, content: Any) -> list[str]:
        (_, classes, _), blocks = content
        if "output" not in classes:
            return self.lines(blocks)
        if {"error", "stderr"} & set(classes):
            return [CODE]
        self.is_output = True
        lines = self.lines(blocks)
        self.is_output = False
        return [*lines, CODE]

    def _raw(self, kind: str, text: str) -> list[str]:
        if kind == "markdown":
            return with_signs(text).splitlines()
        if kind == "latex" and self.is_output:
            return [" ".join(text.split())]
        return [] if _is_layout(text) else [UNREAD]

    def _block(self, kind: str, content: Any) -> Iterator[str] | list[str]:
        match kind:
            case "Para" | "Plain":
                return _text(content).strip().splitlines()
            case "Header":
                title = " ".join(_text(content[2]).split())
                return [f"# {title}"] if without_signs(title) else [title]
            case "CodeBlock":
                return _verbatim(content[0][1], content[1], is_output=self.is_output)
            case "RawBlock":
                return self._raw(*content)
            case "OrderedList":
                return self._numbered(content)
            case "Table":
                return self._table(content)
            case "Div":
                return self._division(content)
            case _:
                return self.lines(_blocks_in(kind, content))


def _blocks_in(kind: str, content: Any) -> list[Node]:
    match kind:
        case "BulletList":
            return [block for item in content for block in item]
        case "BlockQuote":
            return list(content)
        case "LineBlock":
            return [{"t": "Plain", "c": line} for line in content]
        case "DefinitionList":
            return [
                block for term, texts in content for text in ([{"t": "Plain", "c": term}], *texts) for block in text
            ]
        case "Figure":
            return [*content[2], *content[1][1]]
        case _:
            return []


def _title_blocks(value: Node) -> list[Node]:
    match value["t"]:
        case "MetaInlines":
            return [{"t": "Plain", "c": value["c"]}]
        case "MetaList":
            return [block for one in value["c"] for block in _title_blocks(one)]
        case _:
            return list(value["c"]) if value["t"] == "MetaBlocks" else []


def flattened(tree: Node) -> str:
    """The title and the author come first, since they may say whose it is."""
    titles = [tree["meta"][name] for name in ("title", "subtitle", "author", "abstract") if name in tree["meta"]]
    blocks = [*(block for title in titles for block in _title_blocks(title)), *tree["blocks"]]
    text = with_scripts_joined("\n".join(_Page().lines(blocks))).replace(OWN_LABEL, "")
    text = re.sub(rf"{FORMULA}(?=\s*\$)", "", text).replace(FORMULA, LOST)
    return _LABEL_IN_A_FORMULA.sub(r"\1 $", text)
