import datetime
import re
import zipfile

import openpyxl
import pytest

from grader.lms import upload
from tests.support import ITEMS, A, B, C, D, Homework, refusal, run, snapshot, write_csv, write_workbook, write_zip


def test_a_table_without_leading_zeros_under_a_title(hw):
    rows = [
        ["Homework 1"],
        [],
        ["학번", "이름", *(f"Q{item}" for item in ITEMS)],
        [A.lstrip("0"), "", *hw.key[A].values()],
    ]
    run("grade", hw.root, write_csv(hw.beside / "work.txt", rows, "utf-16", delimiter="\t"))
    assert hw.totals[A] == 11


def test_a_google_form_takes_each_students_latest_response(hw):
    header = [
        "Timestamp",
        "Username",
        "학번을 입력하세요",
        "1a. Find alpha",
        "1a. Find alpha [Score]",
        "2. A bent coin",
    ]
    rows = [
        ["2027/03/02 9:00:00 AM GMT+9", "sample1@example.com", B, hw.key[A]["1a"], "-- / 0", ""],
        ["2027/03/01 9:00:00 AM GMT+9", "sample1@example.com", A, "999", "-- / 0", hw.key[A]["2"]],
    ]
    said = run("grade", hw.root, write_csv(hw.beside / "form.csv", [header, *rows])).stderr
    assert (hw.totals[A], hw.totals[B]) == (2, 0)
    assert f"names {B}, but came from {A}" in said


def test_a_microsoft_form_and_a_fraction_turned_date(hw):
    book = openpyxl.Workbook()
    book.active.append(["ID", "Start time", "Completion time", "Email", "Name", "1a", "Points - 1a", "1c"])
    moment = datetime.datetime(2027, 3, 1, 9, 30)
    book.active.append(
        [1, moment, moment, "SAMPLE2@example.com", "", int(hw.key[B]["1a"]), 0, datetime.date(2026, 9, 14)]
    )
    book.save(hw.beside / "form.xlsx")
    run("grade", hw.root, hw.beside / "form.xlsx")
    assert hw.totals[B] == 1
    assert hw.answer(B, "1c")["status"] == "review"
    assert "9/14" in hw.answer(B, "1c")["feedback"]


def test_the_entry_sheet_is_text_and_is_not_overwritten_before_it_is_graded(hw):
    book = openpyxl.load_workbook(hw.root / "entry.xlsx")
    assert (book.active["A2"].value, book.active["E2"].number_format) == (A, "@")
    book.active["E2"] = hw.key[A]["1c"]
    book.save(hw.root / "entry.xlsx")
    assert "not graded" in refusal("generate", hw.root)
    run("grade", hw.root, hw.root / "entry.xlsx")
    run("generate", hw.root, "--format", "html")
    assert hw.totals[A] == 1


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ([["student_id", "1a"], [A, "1"], [A, "2"]], f"the id {A} is in row 2 and in row 3"),
        ([["student_id", "1d"], [A, "1"]], "'1d' is no item"),
        ([["student_id", "1a", "1(a)"], [A, "1", "2"]], "two columns"),
        ([["student_id", "name"], [A, "x"]], "no column is headed with an item"),
        ([["student_id", "1a", "the mean"], [A, "1", "0.5"]], "'the mean' may hold answers"),
        ([["who", "1a"], [A, "1"]], "no column is headed student_id"),
        ([["student_id", "1a", "total", "pending"], [A, "1", "1", "0"]], "table of marks"),
    ],
)
def test_a_faulty_table_is_named_and_left_out(hw, rows, why):
    before, bad = snapshot(hw.root), write_csv(hw.beside / "bad.csv", rows)
    assert why in refusal("grade", hw.root, bad)
    assert snapshot(hw.root) == before
    said = refusal("grade", hw.root, bad, hw.table({B: hw.key[B]}))
    assert "bad.csv" in said and why in said
    assert (hw.totals[A], hw.totals[B]) == (0, 11)


def test_a_formula_stays_text_and_answers_csv_reads_back(hw):
    hw.grade({A: hw.key[A] | {"2": "=cmd|' /C calc'!A0"}})
    assert hw.answer(A, "2")["answer"].startswith("'=")
    first = (hw.root / "results" / "answers.csv").read_bytes()
    (hw.beside / "again.csv").write_bytes(first)
    run("withdraw", hw.root, "work.csv")
    run("grade", hw.root, hw.beside / "again.csv")
    assert (hw.root / "results" / "answers.csv").read_bytes() == first


def test_a_folder_of_students_own_files(hw):
    folder = hw.beside / "inbox"
    folder.mkdir()
    (folder / "answers.json").write_text(hw.answer_file(A))
    (folder / f"hw1_{B}.txt").write_bytes(f"1a: {hw.key[B]['1a']}\n2: 답은 {hw.key[B]['2']}".encode("cp949"))
    (folder / f"{C}.jpg").write_bytes(b"\xff\xd8 a photo")
    (folder / ".DS_Store").write_bytes(b"\0")
    assert run("grade", hw.root, folder).stderr == ""
    assert (hw.totals[A], hw.totals[B], hw.grades[C]["pending"]) == (11, 2, "8")
    assert (hw.root / hw.answer(C, "2")["feedback"].rpartition(" ")[2]).read_bytes() == b"\xff\xd8 a photo"


def test_an_answer_file_from_another_assignment_goes_to_review(hw):
    (hw.beside / "old.json").write_text(hw.answer_file(A, assignment="another"))
    run("grade", hw.root, hw.beside / "old.json")
    assert hw.answer(A, "1a")["reason"] == "other-assignment"


def test_a_zip_writes_nothing_outside_the_assignment(hw):
    path = write_zip(hw.beside / "work.zip", {f"../../{A}.pdf": "x", f"/abs/{B}.pdf": "y", f"C:\\x\\{C}.pdf": "z"})
    run("grade", hw.root, path)
    assert len(list((hw.root / "submissions" / "files").rglob("*.pdf"))) == 3
    assert not list(hw.beside.glob("*.pdf")) + list(hw.beside.parent.glob("*.pdf"))


def test_a_zip_past_its_limits_is_refused(hw, monkeypatch):
    monkeypatch.setattr(upload, "MAX_UNPACKED_BYTES", 1000)
    assert "a zip may hold" in refusal("grade", hw.root, write_zip(hw.beside / "big.zip", {"a.txt": "0" * 1001}))


def test_a_damaged_zip_is_refused(hw):
    (hw.beside / "cut.zip").write_bytes(write_zip(hw.beside / "whole.zip", {"a.txt": "0"}).read_bytes()[:30])
    assert not zipfile.is_zipfile(hw.beside / "cut.zip")
    assert "cut.zip: this zip is damaged" in refusal("grade", hw.root, hw.beside / "cut.zip")


def test_two_files_from_one_student_that_differ_go_to_review(hw):
    hw.inbox({f"{A}-answers.json": hw.answer_file(A, answers={"1a": "99"}), f"{A}-answers (1).json": hw.answer_file(A)})
    assert (hw.totals[A], hw.answer(A, "1a")["reason"]) == (10, "several-answers")


def test_a_file_marks_only_its_own_student(hw):
    hw.grade({A: hw.key[A]})
    files = {
        f"{B}.txt": f"I worked with {A}\n2: {hw.key[B]['2']}",
        f"{C}.csv": f"student_id,1a\n{A},99",
        f"{D}.txt": f"Student ID: {A}\n1a: 99",
    }
    said = hw.inbox(files).stderr
    assert f"{D}.txt: this names both {A} and {D}" in said and f"{C}.csv: this names both {A} and {C}" in said
    assert hw.totals == {A: 11, B: 1, C: 0, D: 0}


def test_the_same_file_in_another_folder_is_not_new(hw):
    hw.inbox({f"{A}.txt": "2: 99"}, "dl-0314")
    hw.grade({A: hw.key[A]})
    hw.inbox({f"{A}.txt": "2: 99"}, "dl-0320")
    assert hw.totals[A] == 11


def test_a_dated_table_in_a_zip(hw):
    table = f"student_id,Part 1a,1b답,Ans 2\n{A},{hw.key[A]['1a']},{hw.key[A]['1b']},{hw.key[A]['2']}"
    run("grade", hw.root, write_zip(hw.beside / "form.zip", {"answers_2027_03_14.csv": table}))
    assert hw.totals[A] == 3


def test_a_mistyped_id_takes_nobodys_marks_and_can_be_assigned(hw):
    rows = [["Timestamp", "학번", "이름", "2"]]
    rows += [
        ["2027/03/01 9:00", A, "Sample Student 1", hw.key[A]["2"]],
        ["2027/03/02 9:00", A, "Sample Student 2", hw.key[B]["2"]],
    ]
    said = run("grade", hw.root, write_csv(hw.beside / "form.csv", rows)).stderr
    assert (hw.totals[A], hw.totals[B]) == (1, 0)
    run("assign", hw.root, re.search(r"assign DIR (\w+)", said)[1], B)
    assert (hw.totals[A], hw.totals[B]) == (1, 1)
    assert "assign" not in run("grade", hw.root).stderr


def test_a_table_that_is_edited_and_graded_again(hw):
    for answer, total in ((hw.key[A]["2"], 1), ("99", 0), (hw.key[A]["2"], 1)):
        hw.grade({A: {"2": answer}})
        assert hw.totals[A] == total
    assert f"still counts for {A}" in hw.grade({B: {"2": "99"}}).stderr


def test_korean_notepad_text_that_is_mostly_formulas(tmp_path):
    hw = Homework.issue(tmp_path / "hw", "--lang", "ko", "--problems", "10.5")
    (tmp_path / f"{A}.txt").write_bytes(f"1: {hw.key[A]['1']}".encode("cp949"))
    run("grade", hw.root, tmp_path / f"{A}.txt")
    assert hw.totals[A] == 4


def test_sections_on_their_own_sheets_are_read_but_a_copy_of_a_sheet_is_refused(hw):
    sheets = [[["Timestamp", "student_id", "2"], ["2027-03-02 09:00", who, hw.key[who]["2"]]] for who in (A, B)]
    copied = write_workbook(hw.beside / "copied.xlsx", *sheets, sheets[0])
    assert f"row 2 of sheet 3: {A} is on an earlier sheet" in refusal("grade", hw.root, copied)
    run("grade", hw.root, write_workbook(hw.beside / "sections.xlsx", *sheets))
    assert (hw.totals[A], hw.totals[B]) == (1, 1)
