"""Whose work is whose."""

import re

import pytest

from tests.support import ROSTER, A, B, C, D, read_csv, run, typed, write_csv, write_zip

NOBODY = dict.fromkeys((A, B, C, D), 0)


@pytest.mark.parametrize(
    "heading",
    [
        f"Student ID: {A}", f"학번: {A} 이름: 예시", f"**Name:** A. Sample, **ID:** {A}", f"{A} Sample Student 1",
        f"Homework 2 ({A})", "Email: sample1@example.com", f"이름: 예시 / 학번 {A}", f"ID: {A}\nI worked with {B}",
        f"Student ID:\n{A}", f"통계학과 {A} Sample Student 1", f"STAT 301 Homework 1, ID: {A}", "학번: 01-001",
        f"ID: {A}\nPartner's ID: {B}",
    ],
)  # fmt: skip
def test_an_id_given_as_ones_own_owns_the_file(small, heading):
    small.inbox({"homework.txt": f"{heading}\n{typed(small.key[A])}"})
    assert small.totals == NOBODY | {A: 2}


@pytest.mark.parametrize(
    "heading",
    [
        f"Discussed with {A}", f"{A}와 함께 풀었습니다", f"Partner's student ID: {A}", f"Worked with:\n{A}",
        f"Thanks to Sample Student 1 ({A})", "Help from sample1@example.com", f"같이 푼 학생 학번: {A}",
        f"## Collaborators\n{A}", f"Worked with:\n\n{A}", f"Study buddy\n{A}", f"Partner\nStudent ID: {A}",
    ],
)  # fmt: skip
def test_an_id_that_is_only_mentioned_holds_the_file(small, heading):
    said = small.inbox({"homework.txt": f"{heading}\n{typed(small.key[B])}"}).stderr
    assert f"homework.txt: this mentions {A}" in said
    assert {row["status"] for row in read_csv(small.root / "results" / "answers.csv")} == {"blank"}
    run("assign", small.root, re.search(r"assign DIR (\w+)", said)[1], B)
    assert small.totals == NOBODY | {B: 2}


@pytest.mark.parametrize(
    ("name", "heading"),
    [
        (f"{B}.txt", f"ID: {A}"), (f"{B}/answers.txt", f"ID: {A}"), (f"{B}/{A}.txt", ""), (f"{A}_{B}.txt", ""),
        (f"{B}/week/answers.txt", A), ("Sample Student 2.txt", f"ID: {A}"), (f"{A}.txt", "Name: Sample Student 2"),
        (f"{A}.txt", "ID: 77777"), (f"hw-answers-{B}.txt", f"ID: {A}"), (f"Sample{B}.txt", f"ID: {A}"),
        ("77777.txt", f"ID: {A}"), ("hw.txt", f"Sample Student 2\nID: {A}"),
    ],
)  # fmt: skip
def test_a_file_whose_name_and_content_disagree_is_held(small, name, heading):
    said = small.inbox({name: f"{heading}\n{typed(small.key[A])}"}).stderr
    assert name.rpartition("/")[2] in said and "grader assign" in said
    assert small.totals == NOBODY


def test_an_answer_file_under_another_students_name_is_held_and_is_not_made_a_zero(small):
    assert f"names both {A} and {B}" in small.inbox({f"{B}-answers.json": small.answer_file(A)}).stderr
    path, result = small.export("moodle-grades", "grades.csv", "--missing", "zero")
    assert [list(row.values())[-1] for row in read_csv(path)] == ["0", "0"]
    assert "is held" in result.stderr


@pytest.mark.parametrize("name", [f"{C}.csv", f"{C}.txt", f"{C}.zip", "Sample Student 3.csv"])
def test_a_table_in_a_students_own_file_answers_for_nobody_else(small, name):
    small.grade({A: small.key[A]})
    table, path = f"student_id,1a\n{C},{small.key[C]['1a']}\n{A},1\n", small.beside / name
    write_zip(path, {"marks.csv": table}) if name.endswith(".zip") else path.write_text(table)
    assert name in run("grade", small.root, path).stderr
    assert small.totals == NOBODY | {A: 2}


def test_a_students_own_table_counts_but_cannot_date_itself(small):
    small.settle("due: 2025-04-04\ntimezone: UTC\nlate_penalty: {flat: 50%}")
    table = f"Timestamp,student_id,1a\n2025-04-01 10:00,{A},{small.key[A]['1a']}\n"
    small.inbox({f"{A}.csv": table}, "inbox", "--submitted", "2025-04-06")
    assert small.totals[A] == 0.5


def test_a_row_whose_id_and_email_are_two_students_is_held(small):
    rows = [["student_id", "email", "1a"], [A, ROSTER[1][2], small.key[A]["1a"]]]
    assert "names both" in run("grade", small.root, write_csv(small.beside / "paper.csv", rows)).stderr
    assert small.totals == NOBODY


@pytest.mark.parametrize("header", [["Partner's student ID", "ID"], ["같이 공부한 사람의 학번", "본인 학번"]])
def test_a_column_for_someone_elses_id_is_not_the_students(small, header):
    run("grade", small.root, write_csv(small.beside / "f.csv", [[*header, "1a"], [B, A, small.key[A]["1a"]]]))
    assert small.totals == NOBODY | {A: 1}


def test_a_short_number_in_a_tables_name_is_no_students_id(small):
    small.inbox({"STAT-1001/answers 1001.csv": f"student_id,1a\n{B},{small.key[B]['1a']}"})
    assert small.totals == NOBODY | {B: 1}


def form(hw, *responses):
    rows = [
        [f"2025/04/0{n} 10:00", email, who, *answers.values()] for n, (email, who, answers) in enumerate(responses, 1)
    ]
    path = write_csv(hw.beside / "form.csv", [["Timestamp", "Email Address", "Student ID", "1a", "1b"], *rows])
    return run("grade", hw.root, path).stderr


@pytest.mark.parametrize("order", [1, -1])
def test_an_unknown_account_never_outranks_a_students_own(small, order):
    responses = [(ROSTER[0][2], A, small.key[A] | {"1b": ""}), ("else@example.com", A, small.key[A] | {"1a": "1"})]
    assert "else@example.com, which is not on the roster" in form(small, *responses[::order])
    assert [small.answer(A, item)["status"] for item in ("1a", "1b")] == ["correct", "blank"]


def test_an_unknown_account_counts_while_nothing_disputes_it_and_once_a_person_has_said_so(small):
    own, other = ("home@example.com", A, small.key[A]), ("else@example.com", A, {"1a": "1", "1b": "2"})
    assert f"{A} (home@example.com)" in form(small, own)
    assert small.totals[A] == 2
    said = form(small, own, other)
    assert small.answer(A, "1a")["status"] == "blank"
    run("assign", small.root, re.search(r"home@example.com.*assign DIR (\w+)", said)[1], A)
    assert "home@" not in form(small, own, other, ("home@example.com", A, small.key[A] | {"1b": "3"}))
    assert small.totals[A] == 1


def test_a_name_that_only_looks_like_canvass_is_matched_by_its_id(small):
    run("grade", small.root, write_zip(small.beside / "all.zip", {f"HW_1_{A}_Sample.txt": typed(small.key[A])}))
    assert small.totals[A] == 2


def test_withdrawing_a_file_leaves_a_classmates_with_the_same_bytes(small):
    small.inbox({f"{A}/answers.txt": "1a: 1", f"{B}/answers.txt": "1a: 1"})
    run("withdraw", small.root, small.beside / "inbox" / A / "answers.txt")
    assert [small.answer(who, "1a")["status"] for who in (A, B)] == ["blank", "incorrect"]
    run("grade", small.root, small.beside / "inbox")
    assert small.answer(A, "1a")["status"] == "blank"
