"""Problems with their worked solutions, for the instructor: a page to browse, or text for the terminal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grader.bank.instance import Instance
from grader.course.issued import labels_of
from grader.marking.choice import LETTERS
from grader.render.markup import inline
from grader.render.pages import page
from grader.render.solution import solution
from grader.render.statement import Statement
from grader.render.words import messages


@dataclass(frozen=True)
class Entry:
    heading: str
    instance: Instance
    statement: Statement
    number: int = 0  # its position on the sheet

    @property
    def labels(self) -> list[str]:
        return labels_of(self.number, self.instance.problem)


def with_digit_notes(statement: Statement, language: str) -> Statement:
    """So that an author sees where a sheet will ask for more digits."""
    note = messages(language)["tolerances"]["digits"]
    parts = (replace(p, text=f"{p.text} {note.format(size=p.digits)}") if p.digits else p for p in statement.parts)
    return replace(statement, parts=tuple(parts))


def as_html(
    title: str, entries: Sequence[Entry], language: str, typeset: Callable[[str], str], *, shared: bool = False
) -> str:
    solved = [(one, solution(one.instance, language)) for one in entries]
    return page("catalogue.html", language, shared=shared, title=title, solved=solved, typeset=typeset, inline=inline)


def as_text(one: Entry, language: str) -> str:
    lines = [f"{one.heading}  {one.statement.title}", "", one.statement.text]
    for label, part, worked in zip(one.labels, one.statement.parts, solution(one.instance, language), strict=True):
        lines += [
            "",
            f"{label}. {part.text}",
            *(f"    {letter}. {text}" for letter, text in zip(LETTERS, part.choices, strict=False)),
        ]
        lines += [f"  {part.solution}"] if part.solution else []
        for line in worked:
            lines += filter(str.strip, [f"  {line.words}", f"      {line.text}"])
    return "\n".join(lines)
