"""What lint has to say about a problem, with the place that it is about; and its checks of the author's text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import unescape

from grader.bank.problem import Problem
from grader.bayes.notation import read_authored
from grader.errors import GraderError
from grader.expr.tree import symbols
from grader.language import tr
from grader.render.markup import FORMULA
from grader.render.maths.converter import NotTypeset
from grader.render.maths.mathml import parse
from grader.yaml_files import Place

_RAW_LATEX = re.compile(r".{0,30}(\\[a-zA-Z]{2}|\$\s?[a-zA-Z\\]).{0,30}")


@dataclass(frozen=True)
class Finding:
    place: Place  # the keys that lead to it in the file; none if it is about the whole
    text: str


class Found(GraderError):
    """An error with its place. The finding's text may leave out what the place already says."""

    def __init__(self, message: str, finding: Finding) -> None:
        super().__init__(message, finding)
        self.finding = finding

    def __str__(self) -> str:
        return str(self.args[0])


def found(place: Sequence[str | int], text: str) -> Found:
    return Found(text, Finding(tuple(place), text))


def finding_of(error: GraderError) -> Finding:
    return error.finding if isinstance(error, Found) else Finding((), str(error))


def stray_symbols(problem: Problem) -> Iterator[Finding]:
    """A mistyped name is read as a symbol, and gives a key that no student could write."""
    texts = [problem.text, *(text for story in problem.stories for text in story.values())]
    texts += [part.text for part in problem.parts]
    mentioned = set(re.findall(r"[A-Za-z]+", " ".join(one for text in texts for one in text.values())))
    known = {*problem.parameters.names, *problem.parameters.lists.members}
    for place, part in enumerate(problem.parts):
        if not (part.ask or part.key):
            continue
        own = symbols(read_authored(part.key)) if part.key else problem.model_of(part).free_symbols
        for name in sorted(own - known):
            if (stem := re.match(r"[A-Za-z]+", name)) and stem[0] not in mentioned:
                yield Finding(
                    ("parts", place, "key") if part.key else ("model",),
                    tr(
                        "'{name}' has no value and the text does not mention it, so it stays a symbol. "
                        "Check its spelling.",
                        name=name,
                    ),
                )


def check_formula(latex: str) -> None:
    try:
        parse(latex)
    except NotTypeset as error:
        raise GraderError(
            tr("the formula {formula} is not sound LaTeX ({cause}). Correct it.", formula=latex, cause=error)
        ) from None


def check_text(html: str) -> None:
    """Of one text, converted to "mathjax"."""
    for formula in FORMULA.finditer(html):
        check_formula(unescape(formula["latex"]))
    words = re.sub(r"<code>.*?</code>", "", FORMULA.sub("", html))
    if stray := _RAW_LATEX.search(words):
        raise GraderError(
            tr(
                "'{text}' would print as raw LaTeX. Put it between $ signs, with no space just inside them.",
                text=unescape(re.sub(r"</?\w*>|^\w*>", "", stray[0])),
            )
        )
    if "![" in words:
        raise GraderError(tr("a sheet cannot show a picture from a file or an address. Use words or a table instead."))
