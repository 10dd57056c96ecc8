"""Markdown with LaTeX, to Typst or HTML, in one call to pandoc however many variants there are."""

import re
import subprocess
from collections.abc import Iterable

from grader.errors import GraderError
from grader.render.statement import Statement
from grader.render.words import messages

_READER = "markdown_strict+tex_math_dollars+pipe_tables+smart+intraword_underscores-raw_html"
_WRITERS = {"typst": ["typst"], "html": ["html", "--mathjax"], "mathml": ["html", "--mathml"]}
_SEPARATOR = "BAYESGRADERBREAK"
# Numbers that can be swapped for others without changing how the text is laid out; not the 12 of \frac12.
_NUMBER = re.compile(r"(?<![\dA-Za-z^_&#\\])(?<!frac )(?<!sqrt )(?<!\n)(?<!^)\d+(?![\d])")
_STAND_IN = re.compile(r"9081726(\d{3})")
_FOR_TYPST = {r"\!": "", r"\|": r"\Vert "}
_RENAMED_IN_TYPST = {"times.circle": "times.o", "dot.circle": "dot.o", "plus.circle": "plus.o"}


def _pandoc(text: str, target: str) -> str:
    import pypandoc

    command = [
        pypandoc.get_pandoc_path(),
        "-f",
        _READER,
        "-t",
        *_WRITERS[target],
        "--sandbox",
        "--fail-if-warnings",
        "--wrap=none",
    ]
    run = subprocess.run(command, input=text.encode("utf-8", "replace"), capture_output=True, check=False)
    if run.returncode:
        detail = " ".join(run.stderr.decode("utf-8", "replace").split("\n")[:4])
        raise GraderError(f"a formula cannot be typeset: {_STAND_IN.sub('…', detail)[:300]} Correct its LaTeX.")
    return run.stdout.decode("utf-8").replace("\r\n", "\n")


def _shape(text: str) -> tuple[str, list[str]]:
    """The text with stand-ins for its numbers, which variants then share."""
    numbers: list[str] = []

    def stand_in(match: re.Match[str]) -> str:
        numbers.append(match[0])
        return f"9081726{len(numbers) - 1:03}"

    return _NUMBER.sub(stand_in, text, count=999), numbers


def convert(texts: Iterable[str], target: str) -> dict[str, str]:
    """Each text in the target, "typst", "html" (with LaTeX left for the browser) or "mathml"."""
    shapes = {text: _shape(text) for text in dict.fromkeys(texts)}
    distinct = list(dict.fromkeys(shape for shape, _ in shapes.values()))
    source = "".join(f"{_SEPARATOR}\n\n{shape}\n\n" for shape in distinct)
    for old, new in _FOR_TYPST.items() if target == "typst" else ():
        source = source.replace(old, new)
    output = _pandoc(source, target) if distinct else ""
    for old, new in _RENAMED_IN_TYPST.items() if target == "typst" else ():
        output = output.replace(old, new)
    pieces = re.split(rf"(?:<p>)?{_SEPARATOR}(?:</p>)?", output)[1:]
    if len(pieces) != len(distinct):
        raise GraderError(f"a problem's text holds the word {_SEPARATOR}. Remove it.")
    converted = dict(zip(distinct, pieces, strict=True))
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
