import openpyxl
import pytest

from grader import GraderError
from grader.course.roster import read_roster
from grader.course.spreadsheets import as_csv
from grader.course.table_files import read_sheets
from tests.support import write_csv, write_workbook

STUDENTS = [["20270001", "예시 학생"], ["20270002", "Sample, Student"]]


def read(path):
    return [[student.id, student.name] for student in read_roster(path)]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(
    "top",
    [[["student_id", "name"]], [["학번", "이름"]], [["2027 수강생 명단"], [], [" Student ID ", "Name"], ["", ""]]],
)
def test_a_roster_as_people_save_it(tmp_path, delimiter, encoding, top):
    assert read(write_csv(tmp_path / "roster.csv", [*top, *STUDENTS, []], encoding, delimiter=delimiter)) == STUDENTS


def test_a_workbook_with_ids_as_numbers(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Class list"], ["No", "학번", "성명"], *([n, int(id), name] for n, (id, name) in enumerate(STUDENTS))]:
        book.active.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert read(tmp_path / "roster.xlsx") == STUDENTS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", '담당,이메일,x@example.com\n"학번\n(Student No.)",성명\n7,가\n총 1명,\n출력일 2027-03-02\n'),
        ("a.csv", "학번/사번,성명\n7,가\n"),
        ("a.csv", "Student #,Name\n7,가\n"),
        ("a.xls", "<html><table><tr><td>학번</td><td>성명</td></tr><tr><td>7</td><td>가</td></tr></table></html>"),
    ],
)
def test_a_registrars_list(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    assert read(tmp_path / name) == [["7", "가"]]


def test_a_canvas_gradebook(tmp_path):
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "HW1 (501)"],
        ["    Points Possible", "", "", "", "", "10"],
        ["Student, Sample", "17", "02000", "sample", "A", ""],
        ["Student, Test", "99", "", "0af3", "A", ""],
    ]
    (student,) = read_roster(write_csv(tmp_path / "roster.csv", rows))
    assert (student.id, student.canvas, student.login) == ("02000", "17", "sample")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("student_id,name\n7,A\n7,B\n", "the id 7 is in row 2 and in row 3"),
        ("student_id,email\n7,a@example.com\n8,A@example.com\n", "the email A@example.com is in row 2 and in row 3"),
        ("student_id,name\n7,A\nSection 2\n8,B\n", "row 3 .Section 2. has no student id"),
        ("name\nA\n", "no column is headed student_id"),
        ("student_id,name\n7,A\n,B\n", "row 3"),
        ("student_id,name\n2.03E+11,A\n", "shortened"),
        ("student_id,name\n7,A\n---\n", "row 3"),
        ("student_id,name,student_id,name\n7,A,8,B\n", "two columns"),
        ("", "empty"),
        ('student_id,name\n7,"A\n', "quotation mark"),
    ],
)
def test_a_faulty_roster_is_refused_with_its_cause(tmp_path, text, why):
    (tmp_path / "roster.csv").write_text(text)
    with pytest.raises(GraderError, match=f"roster.csv: .*{why}"):
        read_roster(tmp_path / "roster.csv")


def test_a_formula_is_written_as_text_and_read_back_unchanged():
    cells = ["=1+1", "@x", "+A1", "-x", "'=2", "-0.5", "plain"]
    written = as_csv([["student_id"] * len(cells), cells])
    assert b"'=1+1,'@x,'+A1,'-x,''=2,-0.5,plain" in written
    assert read_sheets("own.csv", written)[0][1] == cells


@pytest.mark.parametrize(
    "last", [["Sum, Sample", "2"], ["Sum", "20270002"], ["Total", "20270002"], ["Sample", "sum"], ["계", "7"]]
)
def test_nobody_is_dropped_as_a_totals_row(tmp_path, last):
    assert read(write_csv(tmp_path / "roster.csv", [["name", "student_id"], ["A", "1"], last]))[-1] == last[::-1]


@pytest.mark.parametrize(
    "last", [["Total", "1"], ["1", "Total"], ["Total: 1 student", ""], ["", "합계"], ["합계", "1명"]]
)
def test_a_totals_row_is_no_student(tmp_path, last):
    assert read(write_csv(tmp_path / "roster.csv", [["name", "student_id"], ["A", "7"], last])) == [["7", "A"]]


def test_a_hidden_sheet_is_not_read(tmp_path):
    book = openpyxl.Workbook()
    for sheet, student in zip([book.active, book.create_sheet()], STUDENTS, strict=True):
        sheet.append(["학번", "성명"])
        sheet.append(student)
    sheet.sheet_state = "hidden"
    book.save(tmp_path / "roster.xlsx")
    assert read(tmp_path / "roster.xlsx") == STUDENTS[:1]


def test_a_workbook_with_a_sheet_for_each_section(tmp_path):
    sections = [[["학번", "성명"], student, ["총 1명"]] for student in STUDENTS]
    assert read(write_workbook(tmp_path / "roster.xlsx", *sections)) == STUDENTS
    with pytest.raises(GraderError, match="row 2 of sheet 1 and in row 2 of sheet 3"):
        read(write_workbook(tmp_path / "roster.xlsx", *sections, sections[0]))
    with pytest.raises(GraderError, match="different headers"):
        read(write_workbook(tmp_path / "roster.xlsx", sections[0], [["학번", "철회일"], STUDENTS[1]]))
