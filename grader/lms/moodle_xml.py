"""Questions as Moodle XML, each with a hidden note of its kind for whoever reads the Responses report."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from grader.course.gradebook import points_text
from grader.course.issued import Item
from grader.language import to_translate, tr
from grader.lms import essay, quiz
from grader.lms.quiz import Drawn

KIND = re.compile(r"\[(?:(?P<essay>essay)|cloze:(?P<gaps>[\da-z,]+))\]")
IMPORT_STEP = to_translate("Question bank > Import > Moodle XML, with 'Get category from file' ticked.")


@dataclass(frozen=True)
class Question:
    type: str
    name: str
    text: str
    template: Sequence[str] = ()  # the lines in an essay's box at the start
    lines: int = 0  # the height of that box
    key_for_student: str = ""  # shown after the attempt
    key_for_teacher: str = ""


@dataclass(frozen=True)
class Category:
    """The variants of one question, of which a quiz draws one."""

    name: str
    items: Sequence[Item]
    questions: Sequence[Question]

    @property
    def points(self) -> Fraction:
        return sum((item.points for item in self.items), Fraction(0))


def _hidden(kind: str) -> str:
    """It goes first, since some downloads cut the question's text at a `<`."""
    return f'<span style="display: none">[{kind}]</span>'


def essay_question(drawn: Drawn, items: Sequence[Item]) -> Question:
    """For a whole problem, or for one of its items."""
    label = "" if len(items) == len(drawn.items) else items[0].label
    return Question(
        "essay",
        f"{drawn.name}-{label}" if label else drawn.name,
        _hidden("essay") + drawn.stem(label) + essay.wording(drawn, items),
        essay.template(items),
        lines=20 if any(item.part.is_long for item in items) else 5 * (1 + len(items) // 5),  # Moodle offers fives
    )


def cloze_question(drawn: Drawn, items: Sequence[Item], gaps: str) -> Question:
    kind = "cloze:" + ",".join(item.label for item in items)
    return Question("cloze", drawn.name, _hidden(kind) + drawn.stem() + gaps)


def quiz_step(categories: Sequence[Category]) -> str:
    marks = ", ".join(f"{category.name} = {points_text(category.points)}" for category in categories)
    total = points_text(sum((category.points for category in categories), Fraction(0)))
    return tr(
        "Make a quiz with a maximum grade of {total}, add one random question from each category, and set "
        "the marks: {marks}.",
        total=total,
        marks=marks,
    )


def document(title: str, categories: Sequence[Category]) -> bytes:
    return quiz.xml("moodle.xml", title=title.replace("/", "//"), categories=categories).encode()
