"""Taking work in, a student's page, the overview, the report and exports."""

import csv
import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.lms.systems import EXPORTS
from grader.web.screens.exports import OFFERS
from tests.support import ROSTER, A, B, C, D, run, snapshot, typed

HW = "/assignments/hw"


@pytest.fixture
def desk(open_desk, small):
    return open_desk(small.beside)


def file_of(homework, student, name=None):
    return name or f"{student}.txt", typed(homework.key[student]).encode()


def totals(desk):
    rows = csv.DictReader(io.StringIO(desk.get(f"{HW}/report/grades.csv").data.decode("utf-8-sig")))
    return {row["student_id"]: row["total"] for row in rows}


def test_files_folders_and_tables_are_marked_and_listed(desk, small):
    dropped = [file_of(small, A), file_of(small, B, f"class/{B}/answers.txt"), small.table({C: small.key[C]})]
    assert desk.post(f"{HW}/work", {"files": dropped})["done"] == "New work was marked for 3 students."
    assert totals(desk) == {A: "2", B: "2", C: "2", D: "0"}
    listed = desk.page(f"{HW}/work").xpath("//*[@id='taken-in']//tbody/tr/td[position() < 3]")
    assert [cell.text_content().strip() for cell in listed] == [
        *("work.csv", "Sample Student 3", "answers.txt", "Sample Student 2", f"{A}.txt", "Sample Student 1")
    ]


def test_a_file_at_fault_is_named_as_it_was_dropped_and_the_rest_is_taken(desk, small):
    reply = desk.post(f"{HW}/work", {"files": [file_of(small, A), ("marks.csv", b"no,header\n1,2")]})
    assert reply["faults"][0].startswith("marks.csv: no column is headed")
    assert totals(desk)[A] == "2"


def test_a_table_that_is_changed_back_counts_as_it_does_on_the_command_line(desk, small):
    for answer, total in ((small.key[A]["1a"], "1"), ("1", "0"), (small.key[A]["1a"], "1")):
        reply = desk.post(f"{HW}/work", {"files": small.table({A: {"1a": answer}})})
        assert totals(desk)[A] == total
    assert "Earlier marks changed: Sample Student 1 1a: 0 → 1." in reply["notes"]


def test_two_tables_dropped_together_have_no_order(desk, small):
    tables = [small.table({A: {"1a": answer}}, f"{answer}.csv") for answer in ("1", small.key[A]["1a"])]
    desk.post(f"{HW}/work", {"files": tables})
    assert small.answer(A, "1a")["reason"] == "several-answers"


def test_late_work_is_dated_on_the_page_and_an_extension_is_shown_first(desk, small):
    small.settle("due: 2020-03-14 23:59\ntimezone: Asia/Seoul\nlate_penalty: {per_day: 25%}")
    desk.post(f"{HW}/work", {"files": file_of(small, A), "submitted": "2020-03-16T09:30"})
    assert totals(desk)[A] == "1"
    assert "2 days late" in desk.text(f"{HW}/students")
    asked, _ = desk.confirm(f"{HW}/student/extend?student={A}", {"until": "2020-03-17T00:00"})
    assert "0.5 → <b>1</b>" in asked
    assert totals(desk)[A] == "2"
    desk.confirm(f"{HW}/student/extend?student={A}", {"take-back": "yes"})
    assert totals(desk)[A] == "1"


def test_a_stray_file_is_held_then_given_to_a_student_and_to_another(desk, small):
    desk.post(f"{HW}/work", {"files": file_of(small, B, "homework.txt")})
    page = desk.page(f"{HW}/work")
    assert small.key[B]["1a"] in page.get_element_by_id("held").text_content()
    (code,) = page.xpath("//input[@name='code']/@value")
    assert "pick them from the list" in desk.refusal(f"{HW}/work/assign", {"code": code, "student": " "})
    desk.confirm(f"{HW}/work/assign", {"code": code, "student": A})
    assert "Sample Student 1" in desk.page(f"{HW}/work").get_element_by_id("settled").text_content()
    desk.confirm(f"{HW}/work/assign", {"code": code, "student": B})
    assert (totals(desk)[B], small.answer(A, "1a")["status"]) == ("2", "blank")


def test_a_stray_file_puts_zeros_in_doubt_until_it_is_given_to_a_student_by_name(desk, small):
    desk.post(f"{HW}/work", {"files": [file_of(small, A), file_of(small, B, "homework.txt")]})
    export = run("export", small.root, "--to", "moodle-grades", "--missing", "zero", "--out", small.beside / "out.csv")
    assert f"may be theirs; assign it first: {B}, {C}, {D}." in export.stderr
    (code,) = desk.page(f"{HW}/work").xpath("//input[@name='code']/@value")
    assert "pick them from the list" in desk.refusal(f"{HW}/work/assign", {"code": code, "student": "Sample"})
    desk.confirm(f"{HW}/work/assign", {"code": code, "student": "Sample Student 2"})
    assert totals(desk)[B] == "2"


def test_a_withdrawn_file_counts_again_when_it_is_dropped_alone(desk, small):
    desk.post(f"{HW}/work", {"files": file_of(small, A)})
    (intake,) = desk.page(f"{HW}/work").xpath("//button[@name='intake']/@value")
    asked, _ = desk.confirm(f"{HW}/work/withdraw", {"intake": intake})
    assert ("Sample Student 1" in asked, totals(desk)[A]) == (True, "0")
    assert "withdrawn already" in desk.refusal(f"{HW}/work/withdraw", {"intake": intake})
    desk.post(f"{HW}/work", {"files": file_of(small, A)})
    assert totals(desk)[A] == "2"


def test_asking_first_writes_nothing_and_is_asked_again_if_the_marks_have_moved(desk, small):
    small.grade({A: small.key[A]})
    before, address = snapshot(small.root), f"{HW}/void?item=1a"
    question = desk.post(address, {"how": "void"})
    assert "Marks would change for" in question["ask"]
    assert snapshot(small.root) == before
    small.grade({B: small.key[B]}, name="more.csv")
    assert "ask" in desk.post(address, {"how": "void", "confirmed": question["confirmed"]})
    assert totals(desk)[A] == "2"
    for how, expected in (("void", ["1", "0"]), ("full", ["2", "1"]), ("restore", ["2", "0"])):
        desk.confirm(address, {"how": how})
        assert [totals(desk)[student] for student in (A, D)] == expected


def test_an_override_is_in_the_history_and_can_be_taken_back(desk, small):
    small.grade({A: {"1a": "1"}})
    address, fields = f"{HW}/student/override?student={A}", {"item": "1a", "answer": "1", "note": "Right on paper."}
    assert "from 0 to 1" in desk.refusal(address, fields | {"points": "3"})
    desk.confirm(address, fields | {"points": "0,5"})
    assert totals(desk)[A] == "0.5"
    assert "sample marker gave 0.5. Right on paper." in desk.text(f"{HW}/student?student={A}")
    desk.confirm(address, fields | {"take-back": "yes"})
    assert totals(desk)[A] == "0"


def test_an_answer_that_came_after_the_page_was_opened_is_not_overridden(desk, small):
    small.grade({A: small.key[A]})
    fields = {"item": "1a", "answer": "1", "points": "0", "note": ""}
    assert "has changed" in desk.refusal(f"{HW}/student/override?student={A}", fields)


def test_excusing_and_releasing(desk, small):
    small.grade({A: {"1a": "1"}})
    desk.confirm(f"{HW}/student/excuse?student={B}")
    assert totals(desk)[B] == ""
    feedback = f"{HW}/student/feedback?student={A}"
    assert "Add it to itself" not in desk.get(feedback).text
    asked, _ = desk.confirm(f"{HW}/release")
    assert "2 students have handed in nothing" in asked
    assert "Add it to itself" in desk.get(feedback).text
    desk.post(f"{HW}/release", {"withhold": "yes"})
    assert "Add it to itself" not in small.page(A)


def test_the_work_of_a_student_who_left_can_still_be_seen(desk, small):
    answers = small.key[D]
    small.grade({D: answers})
    small.enrol(ROSTER[:3])
    assert "No longer on the roster" in desk.text(f"{HW}/students")
    assert answers["1b"] in desk.text(f"{HW}/student?student={D}")


def test_the_report_leads_to_each_students_feedback(desk, small):
    small.grade({A: small.key[A]})
    (link, *_) = desk.page(f"{HW}/report/page").xpath(f"//a[contains(@href, '{A}.html')]/@href")
    assert desk.get(f"{HW}/report/{link}").text == small.page(A)


def test_every_export_is_offered_and_is_the_command_lines(desk, small):
    assert OFFERS.keys() == EXPORTS.keys()
    small.grade({A: small.key[A]})
    made = desk.post(f"{HW}/export", {"target": "moodle-grades", "missing-is-zero": "on"})["show"]
    path, result = small.export("moodle-grades", "grades.csv", "--missing", "zero")
    assert desk.get(f"{HW}/export/moodle-grades").data == path.read_bytes()
    assert made.count("<li>") == 1 + result.stdout.count("\n  ")
    assert "from 1 to 1000" in desk.refusal(f"{HW}/export", {"target": "moodle", "variants": "many"})
    assert "grader " not in desk.refusal(f"{HW}/export", {"target": "moodle-worksheet"})


def test_the_course_lists_its_assignments_in_order_and_survives_a_broken_one(desk, small):
    for name in ("hw10", "hw2"):
        run("init", small.beside / name)
    (small.beside / "hw2" / "assignment.yaml").write_text("problems: [")
    small.grade({A: {"1a": "see overleaf"}})
    page = desk.page("/")
    assert page.xpath("//a[contains(@class, 'assignment')]/@href") == [f"{HW}{end}/" for end in ("", "2", "10")]
    assert "Its settings cannot be read" in page.text_content()
    assert "1 to mark" in desk.get(f"{HW}/standing").json["show"]


def test_an_assignment_can_be_opened_alone(open_desk, small):
    assert "Sample Student 1" in open_desk(small.root).text(f"{HW}/students")


def test_the_page_and_the_command_line_lose_nothing_when_used_at_once(desk, small):
    def at_a_terminal(student):
        command = [sys.executable, "-m", "grader", "override", small.root, student, "1b", "0.25"]
        return subprocess.run(command, capture_output=True, check=True)

    with ThreadPoolExecutor() as pool:
        terminals = [pool.submit(at_a_terminal, student) for student in (A, B, C, D)]
        answer = 0
        while answer < 3 or not all(terminal.done() for terminal in terminals):
            answer += 1
            desk.post(f"{HW}/work", {"files": small.table({student: {"1a": str(answer)} for student in (A, B)})})
    assert [terminal.result().returncode for terminal in terminals] == [0] * 4
    assert totals(desk) == dict.fromkeys((A, B, C, D), "0.25")
    assert desk.text(f"{HW}/student?student={A}").count("from work.csv") == answer
