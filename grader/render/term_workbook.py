"""A term as a workbook: the table, and every step for each student. Headings stay in English, for programs."""

from collections.abc import Iterator
from fractions import Fraction

from grader.course.spreadsheets import as_xlsx
from grader.course.term.scores import Score, State
from grader.course.term.table import Term
from grader.course.term.weighing import Standing
from grader.render import term_words

Row = list[str | float]
_WORDS = {
    State.IN_REVIEW: "waiting",
    State.UNCLEAR: "unclear",
    State.EXCUSED: "excused",
    State.NOT_DUE: "not due",
    State.NOT_ISSUED: "not issued",
    State.NO_SCORES: "no scores yet",
}


def _number(number: Fraction | None, times: int = 1) -> str | float:
    return "" if number is None else float(number * times)


def _cell(score: Score) -> str | float:
    return float(score.points) if score.state is State.MARKED else _WORDS.get(score.state, "")


def _row(term: Term, standing: Standing) -> Row:
    person, first = standing.person, standing.subtotals[0]
    row: Row = [person.student.id, person.student.name, *(_cell(person.score(scored)) for scored in term.columns)]
    if term.categories:
        row += [_number(subtotal.share, 100) for subtotal in standing.subtotals]
    else:
        row += ["" if standing.pending else float(first.points), float(first.out_of)]
    row += [_number(standing.percent), *[standing.letter] * bool(term.letters), standing.pending]
    return row + [term_words.why_not_final(standing)] * bool(term.categories or term.letters)


def _table(term: Term) -> list[Row]:
    header: Row = ["student_id", "name", *(scored.name for scored in term.columns)]
    header += [f"{group.name} %" for group in term.categories] or ["total", "max"]
    header += [
        "percent",
        *["letter"] * bool(term.letters),
        "pending",
        *["note"] * bool(term.categories or term.letters),
    ]
    return [header, *(_row(term, standing) for standing in term.standings)]


def _steps(standing: Standing) -> Iterator[Row]:
    who: Row = [standing.person.student.id, standing.person.student.name]
    for subtotal in standing.subtotals:
        group = subtotal.group
        for step in term_words.steps(subtotal):
            amounts = [_number(step.points), _number(step.out_of), _number(step.share, 100)]
            yield [*who, group.name, step.name, *amounts, "", "", step.words]
        is_a_sum = subtotal.share is not None and not group.is_an_average
        amounts = [_number(amount if is_a_sum else None) for amount in (subtotal.points, subtotal.out_of)]
        amounts += [_number(subtotal.share, 100), _number(group.weight, 100), _number(standing.adds(subtotal))]
        yield [*who, group.name, "subtotal", *amounts, "\n".join(term_words.working(subtotal))]
    yield [*who, "", "term", "", "", _number(standing.percent), "", "", "\n".join(term_words.conclusion(standing))]


def as_workbook(term: Term) -> bytes:
    steps: Row = ["student_id", "name", "category", "step", "points", "max", "percent", "weight", "adds", "how"]
    sheets: dict[str, list[Row]] = {
        "term": _table(term),
        "assignments": [["assignment", "title", "max"]],
        "steps": [steps, *(row for standing in term.standings for row in _steps(standing))],
    }
    sheets["assignments"] += [[one.name, one.title, float(one.out_of)] for one in term.columns]
    if term.categories:
        sheets["categories"] = [["category", "weight", "drop_lowest", "combine", "assignments"]]
        for group in term.categories:
            combine, names = "equally" if group.is_an_average else "points", (one.name for one in group.members)
            sheets["categories"].append([group.name, float(100 * group.weight), group.drops, combine, ", ".join(names)])
    if term.letters:
        final, so_far = term.letter_counts(final=True), term.letter_counts(final=False)
        sheets["letters"] = [["letter", "from", "students", "not final"]]
        sheets["letters"] += [[name, float(bound), final[name], so_far[name]] for name, bound in term.letters.items()]
    if notices := term_words.notices(term):
        sheets["notes"] = [[text] for text in ("note", *notices)]
    return as_xlsx(sheets, wide=("note", "how"))
