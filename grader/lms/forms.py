"""A table with a row for each student and a column for each item: typed by hand, or saved by a form."""

import re
import unicodedata

from grader.course.columns import Columns, time_column
from grader.course.events import Answer, Work
from grader.course.issued import Issued
from grader.course.students import Student
from grader.course.tables import Table, row_name
from grader.errors import GraderError
from grader.language import remedy, tr
from grader.lms.labelled import LABEL
from grader.lms.system import Reading

_HEADER = re.compile(rf"[\[(]?{LABEL})(?:[ _]?(?:답안?|ans(?:wer)?))?(?!\d)(?P<rest>.*)", re.IGNORECASE | re.DOTALL)
_FORM_EXTRAS = re.compile(r"(?i)\[(score|feedback|점수|의견|피드백)\]\s*$")
_NO_ANSWERS = re.compile(
    r"(?i)score|point|feedback|total|time|date|submitted|점수|총점|의견|피드백|시간|시각|일시|타임"
)
_LIKE_AN_ANSWER = re.compile(r"^\s*-?\d*[./]\d+\s*$|[=∝]|\w\(\d")
_NOTHING = ("", "-", "n/a")
_FILE = re.compile(r"\[file \w{12}\b.*\]")
_LINK = re.compile(r"https?://\S+(?: +https?://\S+)*")
_ERROR_CELL = re.compile(r"#(?:[A-Z_]+[!?]|N/A|DIV/0!|GETTING_DATA|#+)|Err:\d+")


def item_columns(table: Table, issued: Issued) -> dict[str, int]:
    found: dict[str, int] = {}
    for place, header in enumerate(table.header):
        match = _HEADER.match(unicodedata.normalize("NFKC", header))
        if not match or _FORM_EXTRAS.search(header) or match["rest"][:1].isalpha():
            continue
        label = match["number"].lstrip("0") + (match["bracketed"] or match["letter"] or "").lower()
        if label not in issued.items:
            if any(row[place].strip() for _, row in table.rows):
                raise GraderError(
                    tr(
                        "the column '{header}' is no item of this assignment, whose items are {items}. "
                        "Rename the column, "
                        "or check that this is the right file.",
                        header=header[:40],
                        items=", ".join(issued.items),
                    )
                )
        elif found.setdefault(label, place) != place:
            raise GraderError(tr("two columns are headed {label}. Rename or delete one.", label=label))
    return found


def _unread_columns(
    table: Table, columns: Columns, issued: Issued, places: dict[str, int], time_at: int | None
) -> list[str]:
    """Where items have no column, one that was passed over may hold their answers. Returns what to say."""
    absent = ", ".join(label for label in issued.items if label not in places)
    used = {*places.values(), time_at, *vars(columns).values()}
    for place, header in enumerate(table.header if absent else ()):
        cells = [row[place] for _, row in table.rows if row[place].strip()]
        if place in used or not cells or _NO_ANSWERS.search(header):
            continue
        if re.search(r"(?<!\d)\d\d?(?!\d)", header) or any(_LIKE_AN_ANSWER.search(cell[:200]) for cell in cells):
            raise GraderError(
                tr(
                    "no column is headed {absent}, and the column '{header}' may hold answers. Start its header with "
                    "its item's label, or delete it.",
                    absent=absent,
                    header=header[:40],
                )
            )
    return [tr("A table has no column for {absent}.", absent=absent)] if absent else []


def _answer(text: str) -> Answer:
    if _ERROR_CELL.fullmatch(text.strip()):
        return Answer(text=text, held="error-cell")
    is_elsewhere = _LINK.fullmatch(text.strip()) or _FILE.fullmatch(text)
    return Answer(text=text, held="attachment", path=text) if is_elsewhere else Answer(text=text)


def _row_an_answer(table: Table, issued: Issued, label_at: int, answer_at: int) -> list[Work]:
    """The shape of results/answers.csv."""
    columns, works = Columns(table), []
    for number, row in table.rows:
        student = columns.student(number, row)
        if student and row[answer_at].strip():
            answers = {issued.item(row[label_at].strip()).label: _answer(row[answer_at])}
            works.append(Work(claims=student.claims, place=f"row {number}", answers=answers))
    return works


def _signed(student: Student, time: str, issued: Issued) -> Work:
    """A form that records the time records who was signed in; the id is only typed."""
    account = (student.login if "@" in student.login else student.email) if time else ""
    return Work(
        account=account,
        claims=[claim for claim in student.claims if claim != account],
        namesakes=[namesake.id for namesake in issued.directory.namesakes(student.name)],
        time=time,
    )


def read_form(table: Table, issued: Issued) -> Reading:
    if table.column("total") is not None and table.column("pending") is not None:
        raise GraderError(tr("this is a table of marks, not of answers. Leave it out."))
    if table.column("case") is not None and table.column("points") is not None:
        raise GraderError(
            remedy(
                command=tr("this is a review sheet. Bring it in with `grader review --import`."),
                page=tr(
                    "this is a review sheet, not students' work. Leave it out, and give its marks on the Marking tab."
                ),
            )
        )
    label_at, answer_at = table.column("item"), table.column("answer")
    if label_at is not None and answer_at is not None:
        return Reading(_row_an_answer(table, issued, label_at, answer_at))
    places, columns = item_columns(table, issued), Columns(table)
    if not places:
        raise GraderError(
            tr("no column is headed with an item. Head the answers {items}.", items=", ".join(issued.items))
        )
    works, rows, time_at = [], dict[str, str](), time_column(table, places.values())
    for number, row in table.rows:
        student = columns.student(number, row)
        answers = {
            label: _answer(row[place]) for label, place in places.items() if row[place].strip().lower() not in _NOTHING
        }
        if student is None or not answers:
            continue
        work = _signed(student, "" if time_at is None else row[time_at].strip("- "), issued)
        who = (issued.directory.find(*student.claims) or student).id
        if (
            issued.directory.find(who)
            and not work.time
            and (first := rows.setdefault(who.casefold(), number)) != number
        ):
            raise GraderError(
                tr(
                    "the id {key} is in {first} and in {second}. Give each student one row.",
                    key=who,
                    first=row_name(first),
                    second=row_name(number),
                )
            )
        works.append(work.model_copy(update={"place": f"row {number}", "answers": answers}))
    return Reading(works, notes=_unread_columns(table, columns, issued, places, time_at))
