"""Problems with their worked solutions, for the instructor: a page that stands alone, or text for the terminal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from textwrap import indent

from grader.bank.instance import Instance
from grader.course.issued import labels_of
from grader.course.students import Student
from grader.marking.choice import LETTERS
from grader.render.markup import inline
from grader.render.pages import environment, page
from grader.render.sheet import worth
from grader.render.solution import Worked, solution
from grader.render.statement import PartText, Statement
from grader.render.words import messages


@dataclass(frozen=True)
class SolvedPart:
    label: str
    points: Fraction
    wording: PartText
    steps: list[Worked]

    @property
    def choices(self) -> list[tuple[str, str]]:
        return list(zip(LETTERS, self.wording.choices, strict=False))

    def unsolved(self) -> "SolvedPart":
        return replace(self, wording=replace(self.wording, approach="", solution=""), steps=[])


@dataclass(frozen=True)
class Entry:
    """One variant of a problem."""

    heading: str
    instance: Instance
    statement: Statement
    number: int = 0  # its position on the sheet
    issued_points: Sequence[Fraction] = ()  # by part; an assignment may differ from the problem's own

    @property
    def points(self) -> Sequence[Fraction]:
        return self.issued_points or [part.default_points for part in self.instance.problem.parts]

    def parts(self, language: str) -> list[SolvedPart]:
        labels = labels_of(self.number, self.instance.problem)
        columns = zip(labels, self.points, self.statement.parts, solution(self.instance, language), strict=True)
        return [SolvedPart(*part) for part in columns]


def with_digit_notes(statement: Statement, language: str) -> Statement:
    """So that an author sees where a sheet will ask for more digits."""
    note = messages(language)["tolerances"]["digits"]
    parts = (replace(p, text=f"{p.text} {note.format(size=p.digits)}") if p.digits else p for p in statement.parts)
    return replace(statement, parts=tuple(parts))


def as_html(
    title: str, entries: Sequence[Entry], language: str, typeset: Callable[[str], str], student: Student | None = None
) -> str:
    """With no `student`, the numbers are examples."""
    return page(
        "solved.html",
        language,
        title=title,
        entries=entries,
        student=student,
        total=sum(points for entry in entries for points in entry.points),
        typeset=typeset,
        inline=inline,
        worth=worth,
    )


def as_fragment(entry: Entry, parts: Sequence[SolvedPart], language: str, typeset: Callable[[str], str]) -> str:
    """For a page that has the shared styles."""
    template = environment().get_template("solved_problem.html")
    return template.render(
        entry=entry, parts=parts, language=language, typeset=typeset, inline=inline, worth=worth, folded=False
    )


def as_text(entry: Entry, language: str) -> str:
    lines = [f"{entry.heading}  {entry.statement.title}", "", entry.statement.text]
    for part in entry.parts(language):
        lines += ["", f"{part.label}. {part.wording.text} ({worth(part.points, language)})"]
        lines += [f"    {letter}. {text}" for letter, text in part.choices]
        lines += indent(part.wording.approach, "  ").splitlines()
        for step in part.steps:
            lines += filter(str.strip, [f"  {step.words}", f"      {step.text}"])
        lines += indent(part.wording.solution, "  ").splitlines()
    return "\n".join(lines)
