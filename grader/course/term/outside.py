"""Scores that were given elsewhere, such as attendance or a paper exam, from a table in the course's folder."""

import re
import unicodedata
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from grader.course.columns import Columns, read_table
from grader.course.gradebook import points_text
from grader.course.roster import without_footer
from grader.course.students import Student, is_a_respelling, names_differ
from grader.course.tables import Table, heading, row_number
from grader.course.term.people import People
from grader.course.term.rules import Outside
from grader.course.term.scores import Person, Score, State
from grader.errors import GraderError, suggestion
from grader.language import tr

_EXCUSED = frozenset({"excused", "ex", "exempt", "면제", "공결"})
_ABSENT = frozenset({"absent", "missing", "결시", "결석", "미제출", "미응시"})
_NUMBER = r"\d{1,9}(?:\.\d{0,20}|,\d{1,2})?|\.\d{1,20}"  # 1,234 could be either of two numbers
_SCORE = re.compile(rf"({_NUMBER})(?:(%)|/({_NUMBER})|점|pts?\.?|points?)?")
_ROW_NUMBERS = frozenset({"no", "번호", "순번", "연번"})


@dataclass(frozen=True)
class _Row:
    number: str
    student: Student
    cells: list[str]


@dataclass
class Reading:
    """One column, for the people of a term."""

    scores: dict[Person, Score] = field(default_factory=dict)
    matched: int = 0  # people who have a row
    unknown: list[str] = field(default_factory=list)  # rows that are about nobody on a roster
    other_names: list[str] = field(default_factory=list)  # rows whose name is not the roster's for that id


def _number(text: str) -> Fraction:
    return Fraction(text.replace(",", "."))


def _points(cell: str, out_of: Fraction) -> Fraction | None:
    found = _SCORE.fullmatch("".join(unicodedata.normalize("NFKC", cell).casefold().split()).lstrip("'"))
    if not found or (found[3] and _number(found[3]) != out_of):
        return None
    return _number(found[1]) * (out_of / 100 if found[2] else 1)


def _unclear(rule: Outside, remark: str) -> Score:
    return Score(State.UNCLEAR, out_of=rule.max, pending=1, remark=remark)


def _score(cell: str, row: str, rule: Outside) -> Score:
    if heading(cell) in _EXCUSED:
        return Score(State.EXCUSED)
    if heading(cell) in _ABSENT or (not cell and rule.blank == "zero"):
        return Score(State.MISSING, out_of=rule.max)
    if not cell:
        return _unclear(rule, tr("The table has no score for this student. Write one, or 0, or `excused`."))
    points, about = _points(cell, rule.max), {"row": row, "cell": cell[:40], "max": points_text(rule.max)}
    if points is None:
        return _unclear(rule, tr("Row {row} has '{cell}'. Write a number from 0 to {max}, or `excused`.", **about))
    if points > rule.max and not rule.extra_credit:
        remark = tr("Row {row} has {cell}, above the maximum of {max}. Correct it, or allow extra credit.", **about)
        return _unclear(rule, remark)
    return Score(State.MARKED, points, rule.max)


def _refuse_shares(scores: list[Score], rule: Outside) -> None:
    """A spreadsheet keeps 85% as 0.85, and a reader is not told how the cell is shown."""
    points = [score.points for score in scores if score.state is State.MARKED]
    if rule.max >= 5 and any(0 < one < 1 for one in points) and max(points) <= 1:
        raise GraderError(
            tr(
                "no score is above 1, though the maximum is {max}. If the cells are percents, give 1 as the maximum.",
                max=points_text(rule.max),
            )
        )


class ScoreTable:
    def __init__(self, name: str, data: bytes) -> None:
        table = read_table(name, data)
        if table is None:
            raise GraderError(
                tr("no column is headed student_id, 학번 or Email. Add one: scores are never matched by name.")
            )
        self._table: Table = table
        self._who = who = Columns(table)
        rows = (row for sheet in table.sheets for row in without_footer(sheet, who))
        self._rows = [_Row(number, own, cells) for number, cells in rows if (own := who.student(number, cells))]

    @cached_property
    def columns(self) -> dict[str, Fraction | None]:
        """The headings of those that may hold scores, each with its highest number."""
        who = self._who
        taken = {who.id, who.login, who.email, who.canvas, who.name, who.first, who.last}
        others = [(place, text) for place, text in enumerate(self._table.header) if place not in taken and text]
        return {
            text: highest
            for place, text in others
            if heading(text) not in _ROW_NUMBERS
            and ((highest := self._highest(place)) is not None or not any(self._cells(place)))
        }

    def _cells(self, place: int) -> list[str]:
        return [row.cells[place].strip() for row in self._rows]

    def _highest(self, place: int) -> Fraction | None:
        found = (_SCORE.fullmatch("".join(cell.split())) for cell in self._cells(place))
        return max((_number(one[1]) for one in found if one), default=None)

    def place_of(self, column: str, name: str = "") -> int:
        """With no `column`, the one that is headed by the score's name, or else the only one."""
        header, offered = self._table.header, list(self.columns)
        if not column and heading(name) not in map(heading, header):
            if len(offered) != 1:
                raise GraderError(
                    tr(
                        "say which `column` holds the scores. The table has: {columns}.",
                        columns=", ".join(filter(None, header)),
                    )
                )
            column = offered[0]
        wanted = column or name
        places = [place for place, text in enumerate(header) if text == wanted]
        places = places or [place for place, text in enumerate(header) if heading(text) == heading(wanted)]
        if len(places) > 1:
            raise GraderError(tr("two columns are headed '{column}'. Give each its own heading.", column=wanted))
        if not places:
            fault = tr("no column is headed '{column}'.", column=wanted)
            raise GraderError(f"{fault} {suggestion(wanted, offered or header)}")
        return places[0]

    def read(self, name: str, rule: Outside, people: People) -> Reading:
        place, reading = self.place_of(rule.column, name), Reading()
        if not any(self._cells(place)):
            return Reading(dict.fromkeys(people, Score(State.NO_SCORES)))
        first_rows: dict[Person, str] = {}
        for row in self._rows:
            own = row.student
            found = list(dict.fromkeys(filter(None, map(people.find, (own.id, own.email, own.login)))))
            who = f"{own.id} {own.name}".strip()[:60]
            number = row_number(row.number)
            label = tr("row {row} ({who})", row=number, who=who)
            if not found and (own.id or own.name):
                reading.unknown.append(label)
            for person in found:
                score = _score(row.cells[place].strip(), number, rule)
                if len(found) > 1:
                    remark = tr("Row {row} has one student's id and another's email. Correct it.", row=number)
                    score = _unclear(rule, remark)
                elif reading.scores.get(person, score) != score:
                    rows = {"first": first_rows[person], "second": number}
                    score = _unclear(rule, tr("Rows {first} and {second} give different scores. Keep one.", **rows))
                elif names_differ(own, person.student) and not is_a_respelling(own, person.student):
                    reading.other_names.append(label)
                reading.scores[person] = score
                first_rows.setdefault(person, number)
        if len(people) and not reading.scores:
            raise GraderError(tr("none of its ids or emails is on a roster. Check that this is the right table."))
        _refuse_shares(list(reading.scores.values()), rule)
        reading.matched = len(reading.scores)
        reading.scores = {person: reading.scores.get(person) or _score("", "", rule) for person in people}
        return reading
