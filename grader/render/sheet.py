"""A student's sheet: its content, as a PDF and as a page that can be filled in."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from html import escape
from pathlib import Path
from typing import Any, BinaryIO

from grader.course.gradebook import points_text
from grader.course.identity import answer_file_name, sheet_code
from grader.course.issued import Issued, Item
from grader.course.students import Student
from grader.errors import GraderError
from grader.language import remedy, tr
from grader.marking.choice import LETTERS
from grader.marking.numbers import DEFAULT, Tolerance
from grader.render.instructions import typeset_instructions
from grader.render.markup import inline
from grader.render.pages import page
from grader.render.statement import PartText, Statement, shown
from grader.render.words import messages
from grader.resources import TEMPLATES

Content = dict[str, Any]
_SCRIPTS = [
    f"sheet/{name}.js" for name in ("brackets", "tokens", "formula", "preview", "item", "draft", "answer-file", "page")
]
_A4 = (595.276, 841.89)


@dataclass(frozen=True)
class Sheet:
    issued: Issued
    student: Student
    statements: list[Statement]
    due: str = ""

    def identity(self) -> Content:
        """What the page's scripts need to name its draft and its answer file, and to know that file again."""
        issued, student = self.issued, self.student
        return {
            "assignment": issued.id,
            "sheet": sheet_code(issued, student),
            "title": issued.title,
            "titles": issued.titles,
            "student": student.id,
            "ids": [*student.former, student.id],
            "name": student.name,
            "file": answer_file_name(issued, student),
        }

    def content(self, typeset: Callable[[str], str], target: str) -> Content:
        """Plain data, with each piece of Markdown put through `typeset`, which gives `target`. Names stay text."""
        issued, words = self.issued, messages(self.issued.language)
        families = dict.fromkeys(family for statement in self.statements for family in statement.families)
        has_proof = any(item.part.is_proof for item in issued.items.values())
        return {
            "title": issued.title,
            "language": issued.language,
            "name": self.student.name,
            "id": self.student.id,
            "version": self.student.version,
            "identity": self.identity(),
            "due": self.due,
            "total": worth(sum((item.points for item in issued.items.values()), Fraction(0)), issued.language),
            "labels": {
                key: words["sheet"][key] for key in ("name", "id", "version", "due", "answer", "how", "conventions")
            },
            "instructions": typeset_instructions(issued.instructions, target),
            "on_paper": issued.on_paper,
            "rules": [typeset(words["sheet"][key]) for key in (*["own-numbers"] * (not issued.versions), "rounding")],
            "typing": [typeset(words["sheet"][key]) for key in ("typing", *["proofs"] * has_proof)],
            "conventions": [typeset(words["conventions"][family]) for family in families],
            "problems": [
                problem_content(issued, number, statement, typeset) for number, statement in enumerate(self.statements)
            ],
        }


def worth(points: Fraction, language: str) -> str:
    return str(messages(language)["sheet"]["point" if points == 1 else "points"].format(points=points_text(points)))


def _tolerance_note(item: Item, tolerance: Tolerance, language: str) -> str:
    if tolerance == DEFAULT or item.part.is_proof or not (item.part.ask or item.part.key):
        return ""
    size = shown(tolerance.size * (100 if tolerance.kind == "rel" else 1))
    return str(messages(language)["tolerances"][tolerance.kind].format(size=size))


def part_note(item: Item, part: PartText, tolerance: Tolerance, language: str) -> str:
    """How to give the answer, and how exactly."""
    return f"{part.form} {_tolerance_note(item, tolerance.with_digits(part.digits), language)}".strip()


def problem_content(issued: Issued, number: int, statement: Statement, typeset: Callable[[str], str]) -> Content:
    rules = issued.questions[number].rules
    return {
        "number": number + 1,
        "title": statement.title,
        "text": typeset(statement.text),
        "parts": [
            {
                "label": item.label,
                "text": typeset(part.text),
                "note": part_note(item, part, rules[item.place], issued.language),
                "points": worth(item.points, issued.language),
                "long": item.part.is_long,
                "choices": [
                    {"letter": letter, "text": typeset(text)}
                    for letter, text in zip(LETTERS, part.choices, strict=False)
                ],
            }
            for item, part in zip(issued.items_of(number), statement.parts, strict=True)
        ],
    }


def problem_with_notes(issued: Issued, number: int, statement: Statement, typeset: Callable[[str], str]) -> Content:
    """For a page with no place of its own for a part's note. `typeset` gives HTML."""
    problem = problem_content(issued, number, statement, typeset)
    for part in problem["parts"]:
        if part["note"]:
            part["text"] = f"{inline(part['text'])} <i>{escape(part['note'])}</i>"
    return problem


def as_html(content: Content, *, is_a_preview: bool = False) -> str:
    """A preview has no scripts, so nothing can be typed into it."""
    as_json = partial(json.dumps, ensure_ascii=False)
    script = () if is_a_preview else _SCRIPTS
    return page("sheet.html", content["language"], script=script, sheet=content, inline=inline, as_json=as_json)


@cache
def _glyphs() -> frozenset[int]:
    from fontTools.ttLib import TTFont

    with TTFont(TEMPLATES / "fonts" / "Pretendard-Regular.otf") as font:
        return frozenset(font.getBestCmap())


def lacks_glyphs(text: str) -> bool:
    """Whether the text has a character, such as a Hanja, that the shipped font cannot draw."""
    return any(ord(c) not in _glyphs() for c in text if ord(c) > 0x17F and not "가" <= c <= "힣")


@cache
def _compiler(*, system_fonts: bool) -> Any:
    import typst

    fonts = typst.Fonts(include_system_fonts=system_fonts, font_paths=[str(TEMPLATES / "fonts")])
    return typst.Compiler(str(TEMPLATES / "sheet.typ"), root=str(TEMPLATES), font_paths=fonts)


def as_pdf(content: Content) -> bytes:
    import typst

    compiler = _compiler(system_fonts=lacks_glyphs(content["name"] + content["title"] + content["instructions"]))
    try:
        return bytes(compiler.compile(sys_inputs={"sheet": json.dumps(content)}))
    except typst.TypstError as error:
        advice = remedy(
            command=tr("Check the instructions, and run `grader lint` on the problem files."),
            page=tr("Check the instructions, and your own problems on the Problems page."),
        )
        raise GraderError(
            tr("the sheet cannot be typeset ({cause}). {advice}", cause=error.message, advice=advice)
        ) from None


def join_pdfs(paths: Iterable[Path], output: BinaryIO) -> None:
    """Each sheet starts on a fresh leaf when printed on both sides."""
    from pikepdf import Pdf, PdfError

    whole = Pdf.new()
    for path in paths:
        try:
            with Pdf.open(path) as single:
                whole.pages.extend(single.pages)
        except PdfError:
            advice = remedy(
                command=tr("this PDF is damaged. Delete it, and run `grader generate` again."),
                page=tr("this PDF is damaged. Under Set up, use “Write the sheets again”."),
            )
            raise GraderError(f"{path}: {advice}") from None
        if len(whole.pages) % 2:
            whole.add_blank_page(page_size=_A4)
    whole.save(output, deterministic_id=True)
