"""Markdown with LaTeX, to Typst or HTML, in one call to pandoc however many variants there are."""

import re
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from html import unescape
from importlib.util import find_spec
from pathlib import Path

from grader.errors import GraderError, cause_of
from grader.language import to_translate, tr
from grader.render.maths import ENDING, typeset
from grader.render.statement import Statement
from grader.render.words import messages
from grader.resources import TEMPLATES

_READER = "markdown_strict+tex_math_dollars+pipe_tables+smart+intraword_underscores-raw_html"
_WRITERS = {"typst": ["typst"], "mathjax": ["html", "--mathjax"], "mathml": ["html", "--mathml"]}
# Pandoc stretches a table across the page if a row of its source is longer than --columns, as rows of stand-ins are.
_OPTIONS = ["--sandbox", "--fail-if-warnings", "--wrap=none", "--columns=10000", "-L", str(TEMPLATES / "inert.lua")]
FORMULA = re.compile(r'<span class="math (?P<kind>\w+)">\\[(\[](?P<latex>.*?)\\[)\]]</span>', re.DOTALL)  # in "mathjax"
_SEPARATOR = "BAYESGRADERBREAK"
# Numbers that can be swapped for others without changing how the text is laid out; not the 12 of \frac12.
_NUMBER = re.compile(r"(?<![\dA-Za-z^_&#\\])(?<!frac )(?<!sqrt )(?<!\n)(?<!^)\d+(?![\d])")
_STAND_IN = re.compile(r"9081726(\d{3})")
_FOR_TYPST = {r"\!": "", r"\|": r"\Vert "}
_RENAMED_IN_TYPST = {"times.circle": "times.o", "dot.circle": "dot.o", "plus.circle": "plus.o"}
_BAD_CPU_TYPE = 86  # macOS's EBADARCH, which the errno module has only there
_PANDOCS_OWN_STATUSES = range(100)
_REINSTALL = to_translate(
    "To install it again, run `pip uninstall pypandoc pypandoc_binary`, then install bayes-grader again."
)
_MOST_KEPT = 10_000
_kept: dict[tuple[str, str], dict[str, str]] = {}  # by target and extensions. Threads share it, so none is changed


def _shipped_pandoc() -> Path:
    """The one in pypandoc_binary. pypandoc itself prefers any newer one that it finds, whose output may differ."""
    package = find_spec("pypandoc")
    if package is None or package.origin is None:
        raise GraderError(tr("pandoc, which typesets the problems, is not installed. {advice}", advice=tr(_REINSTALL)))
    return Path(package.origin).parent / "files" / ("pandoc.exe" if sys.platform == "win32" else "pandoc")


def _run_pandoc(options: list[str], text: str) -> subprocess.CompletedProcess[bytes]:
    program = _shipped_pandoc()
    try:
        run = subprocess.run(
            [program, *options], input=text.encode("utf-8", "replace"), capture_output=True, check=False
        )
    except OSError as error:
        if error.errno == _BAD_CPU_TYPE:
            raise GraderError(
                tr(
                    "pandoc, which typesets the problems, is an Intel program, and this Mac needs Rosetta to run it. "
                    "Run `softwareupdate --install-rosetta`, and try again."
                )
            ) from None
        raise GraderError(
            tr(
                "{program} cannot be started: {cause}. {advice}",
                program=program,
                cause=cause_of(error),
                advice=tr(_REINSTALL),
            )
        ) from None
    if run.returncode not in _PANDOCS_OWN_STATUSES:
        raise GraderError(
            tr(
                "{program} was stopped by the system, with status {status}. Check that security software lets it "
                "run. {advice}",
                program=program,
                status=run.returncode,
                advice=tr(_REINSTALL),
            )
        )
    return run


@cache
def working_pandoc() -> Path:
    """For those who run it themselves. It is tried once, so that its own fault is not taken for a document's."""
    _run_pandoc(["--version"], "")
    return _shipped_pandoc()


def _pandoc(text: str, target: str, extensions: str) -> str:
    run = _run_pandoc(["-f", _READER + extensions, "-t", *_WRITERS[target], *_OPTIONS], text)
    if run.returncode:
        detail = " ".join(run.stderr.decode("utf-8", "replace").split("\n")[:4])
        raise GraderError(
            tr("a formula cannot be typeset: {detail} Correct its LaTeX.", detail=_STAND_IN.sub("…", detail)[:300])
        )
    return run.stdout.decode("utf-8").replace("\r\n", "\n")


def _shape(text: str) -> tuple[str, list[str]]:
    """The text with stand-ins for its numbers, which variants then share."""
    numbers: list[str] = []

    def stand_in(match: re.Match[str]) -> str:
        numbers.append(match[0])
        return f"9081726{len(numbers) - 1:03}"

    return _NUMBER.sub(stand_in, text, count=999), numbers


def _for_a_page(html: str) -> str:
    def formula(match: re.Match[str]) -> str:
        return typeset(unescape(match["latex"]), display=match["kind"] == "display", ending=match["ending"])

    html = re.sub(FORMULA.pattern + ENDING, formula, html, flags=re.DOTALL)
    return html.replace("<table>", '<div class="scrolls"><div><table>').replace("</table>", "</table></div></div>")


def _through_pandoc(distinct: list[str], target: str, extensions: str) -> dict[str, str]:
    source = "".join(f"{_SEPARATOR}\n\n{shape}\n\n" for shape in distinct)
    for old, new in _FOR_TYPST.items() if target == "typst" else ():
        source = source.replace(old, new)
    output = _pandoc(source, target, extensions)
    for old, new in _RENAMED_IN_TYPST.items() if target == "typst" else ():
        output = output.replace(old, new)
    pieces = re.split(rf"(?:<p>)?{_SEPARATOR}(?:</p>)?", output)[1:]
    if len(pieces) != len(distinct):
        raise GraderError(tr("a problem's text holds the word {word}. Remove it.", word=_SEPARATOR))
    return dict(zip(distinct, pieces, strict=True))


def _converted(distinct: list[str], target: str, extensions: str) -> dict[str, str]:
    """Each shape is kept by itself, since the next student has mostly the same ones in another mix."""
    kept = _kept.get((target, extensions), {})
    found = {shape: kept[shape] for shape in distinct if shape in kept}
    if new := [shape for shape in distinct if shape not in found]:
        found |= _through_pandoc(new, target, extensions)
        _kept[target, extensions] = (kept if len(kept) < _MOST_KEPT else {}) | found
    return found


def convert(texts: Iterable[str], target: str, extensions: str = "") -> dict[str, str]:
    """Each text as "typst", as "html" for our own pages, or as HTML for an LMS: "mathjax" or "mathml"."""
    if target == "html":
        return {text: _for_a_page(html) for text, html in convert(texts, "mathjax", extensions).items()}
    shapes = {text: _shape(text) for text in dict.fromkeys(texts)}
    distinct = list(dict.fromkeys(shape for shape, _ in shapes.values()))
    converted = _converted(distinct, target, extensions)
    return {
        text: _STAND_IN.sub(lambda match: numbers[int(match[1])], converted[shape]).strip()  # noqa: B023
        for text, (shape, numbers) in shapes.items()
    }


def typeset_all(statements: Iterable[Statement], language: str, target: str) -> dict[str, str]:
    """Everything that a page with these problems may show, converted."""
    words = messages(language)
    texts = [text for statement in statements for text in statement.texts()]
    return convert([*texts, *words["conventions"].values(), *words["sheet"].values()], target)


def inline(html: str) -> str:
    """One paragraph, without its tags."""
    return html[3:-4] if html.startswith("<p>") and html.count("<p>") == 1 and html.endswith("</p>") else html
