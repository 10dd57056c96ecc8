"""Which columns of a table say who each row is about."""

import re
from collections.abc import Iterable

from grader.course.students import Student, tidy_id
from grader.course.table_files import read_sheets
from grader.course.tables import HEADER_WITHIN, Table, find_table, heading
from grader.errors import GraderError
from grader.language import tr

# In order of preference. An LMS's own row number, headed ID, comes last.
IDS = (
    "studentid", "학번", "studentnumber", "studentno", "학생번호", "학생id", "idnumber", "id번호", "sisuserid", "sisid",
    "sid", "수험번호", "matriculationnumber", "학번studentid", "studentid학번", "학번id", "studentidnumber",
    "orgdefinedid", "matricno", "matricnumber", "sis사용자id",
)  # fmt: skip
LOGINS = (
    "sisloginid",
    "sis로그인id",
    "username",
    "userid",
    "loginid",
    "login",
    "netid",
    "아이디",
    "사용자id",
    "사용자이름",
)
EMAILS = ("email", "emailaddress", "이메일", "이메일주소", "전자메일", "메일", "mail", "studentemail")
_NAMES = (
    "name",
    "이름",
    "성명",
    "fullname",
    "studentname",
    "학생명",
    "학생이름",
    "student",
    "학생",
    "성함",
    "전체이름",
    "이름name",
)
_FIRST, _LAST = ("firstname", "givenname", "이름"), ("lastname", "surname", "familyname", "성")
IDENTIFYING = (*IDS, *LOGINS, *EMAILS, "id")
_CANVAS = ("sisuserid", "sisloginid", "sectionid", "student", "sis사용자id", "sis로그인id", "섹션id", "학생")
_NOT_STUDENTS = frozenset(
    {"pointspossible", "studenttest", "teststudent", "muted", "manualposting", "테스트학생", "학생테스트"}
)
_ASKS_FOR_ID = re.compile(r"학번|student(id|number|no$)")
_NOT_OWN_ID = re.compile(
    "score|feedback|points|점수|partner|collab|with|other|friend|team|advis|tutor|peer|같이|함께|파트너|팀원|조원|동료|지도"
)
_NOT_HANDING_IN = re.compile("due|deadline|start|birth|마감|기한|시작|생년")
_AN_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_PARTICIPANT = re.compile(r"[^\W\d][^\d]{2,20}\d+")
_TIMES = ("timestamp", "타임스탬프", "completiontime", "완료시간", "submitted", "submittedat", "제출됨")
_SAYS_WHEN = re.compile(r"(submi|hand|receiv).*(time|date|at$|on$)|^(time|date)(submitted|received)?$|제출(시|일|날)")
_A_DATE = re.compile(
    r"\d{1,4}([-/.]|년) ?\d\d?(?:\1|월) ?\d{1,4}(?!\d)|\d\d? \w{3,9} \d{4}|[A-Z][a-z]{2,8}\.? \d\d?,.*\d[:\d]\d\d"
)
_A_TIME = re.compile(r"(?=.*\d{4}|.*\d/\d+/\d).*\d[:시] ?\d.*")


def is_like_a_time(text: str) -> bool:
    return len(text) < 80 and bool(_A_TIME.fullmatch(text))


def _filled_cells(table: Table, place: int) -> list[str]:
    return [cell for _, row in table.rows if (cell := row[place].strip())]


def _holds_times(cells: list[str]) -> bool:
    return 2 * sum(is_like_a_time(cell) or bool(_A_DATE.match(cell)) for cell in cells) > len(cells)


def time_column(table: Table, answers: Iterable[int]) -> int | None:
    """Of handing in. It is known by its cells too, since a time that is passed over would count as on time."""
    if (place := table.column(*_TIMES)) is not None:
        return place
    others = sorted(set(range(len(table.header))).difference(answers))
    others = [place for place in others if not _NOT_HANDING_IN.search(heading(table.header[place]))]
    named = [place for place in others if _SAYS_WHEN.search(heading(table.header[place]))]
    alike = [place for place in others if _holds_times(_filled_cells(table, place))]
    if len(named) > 1:  # such as a date and a clock time
        raise GraderError(tr("two columns say when the work was handed in. Put the date and the time in one."))
    return named[0] if named else max(alike, default=None)  # a form gives the start before the end


def status_column(table: Table) -> int | None:
    """If this is Moodle's grading worksheet, whose headers are translated. Its first column is no student's id."""
    if not table.rows or not all(_PARTICIPANT.fullmatch(row[0]) for _, row in table.rows):
        return None
    if table.column("maximumgrade", "최대성적") is not None:
        return table.column("status", "상태")
    places = range(len(table.header))
    return next((n for n in places if all(row[n].rstrip().endswith(" -") for _, row in table.rows)), None)


def _email_column(table: Table) -> int | None:
    places = range(len(table.header))
    return next((n for n in places if all(_AN_EMAIL.fullmatch(row[n]) for _, row in table.rows)), None)


def _asking_for_own_id(table: Table) -> list[str]:
    """A form may ask for a partner's id too."""
    asking = [text for text in map(heading, table.header) if _ASKS_FOR_ID.search(text) and not _NOT_OWN_ID.search(text)]
    own = [text for text in asking if re.search("your|본인|자신|나의", text)] or asking
    if len(own) > 1:
        raise GraderError(tr("two columns ask for a student id. Head the student's own `student_id`."))
    return own


class Columns:
    """Where a table says who a row is about."""

    def __init__(self, table: Table) -> None:
        def filled(names: Iterable[str]) -> int | None:
            places = (table.column(name) for name in names)
            return next((n for n in places if n is not None and any(row[n].strip() for _, row in table.rows)), None)

        is_form = table.column("starttime", "시작시간") is not None
        is_canvas = table.column("section", "섹션") is not None and table.column(*_CANVAS) is not None
        own = filled(["id"]) if not is_form else None
        self.canvas = own if is_canvas else filled(["canvasuserid"])
        self.id = filled(IDS)
        if self.id is None:
            self.id = filled(_asking_for_own_id(table))
        self.login, self.email = filled(LOGINS), filled(EMAILS)
        if status_column(table) is not None:
            own, self.email = None, self.email or _email_column(table)
        if self.id is None and not is_canvas:
            self.id = own
        self.first, self.last = table.column(*_FIRST), table.column(*_LAST)
        self.name = table.column(*_NAMES)

    def student(self, number: str, row: list[str]) -> Student | None:
        """None for a row that an LMS adds, such as Points Possible. The id is empty if the row has none."""

        def cell(place: int | None) -> str:
            return "" if place is None else " ".join(row[place].split())

        name = cell(self.name)
        if self.first is not None and self.last is not None:
            first, last = cell(self.first), cell(self.last)
            name = last + first if re.fullmatch("[가-힣]+", last + first) else f"{first} {last}".strip()
        own, login, email, canvas = (tidy_id(cell(place)) for place in (self.id, self.login, self.email, self.canvas))
        if self.canvas is not None and (heading(name) in _NOT_STUDENTS or not (own or login or canvas)):
            return None
        email = email if "@" in email else login if "@" in login else ""
        return Student(id=own or login or email or canvas, name=name, email=email, login=login, canvas=canvas)


def read_table(name: str, data: bytes) -> Table | None:
    sheets = read_sheets(name, data)
    tops = (row for rows in sheets for row in rows[:HEADER_WITHIN] if sum(map(bool, row)) > 1)
    asked = {
        heading(cell)
        for row in tops
        for cell in row
        if _ASKS_FOR_ID.search(heading(cell)) and not re.search(r"\d{4}", cell)
    }
    table = find_table(sheets, {*IDENTIFYING, *asked}, _NAMES)
    if table is None and find_table(sheets, ["maximumgrade", "최대성적"]):
        raise GraderError(
            tr(
                "this grading worksheet does not say who its participants are. In Moodle, turn off anonymous "
                "submissions or reveal the identities, and download it again."
            )
        )
    headings = [heading(text) for text in table.header] if table else []
    if any(headings.count(name) > 1 for name in IDS):
        raise GraderError(tr("two columns hold student ids. Put the students in one list, one under another."))
    return table
