"""A draft that was not handed in, and a student who still can: neither is given a grade that leaves the course."""

from datetime import UTC, datetime, timedelta

import pytest

from grader.course.online.drafts import Edit
from grader.services.online.classroom import classroom
from grader.services.online.homework import Homework
from grader.services.online.lti.totals import Why, work_out
from tests.online.sheets import OnlineSheet, configure, hours_from_now
from tests.support import A, B, C, D, read_csv, run, typed

TAB = "/assignments/hw/online"


@pytest.fixture
def closed(small, open_class):
    """An hour ago."""
    configure(small, online=True, due=hours_from_now(-1))
    return open_class(small.beside)


def type_in_time(served, student, answers):
    offer = classroom(served.course).offers["hw"]
    homework = Homework(served.course, offer, offer.issued.directory[student], datetime.now(UTC) - timedelta(hours=3))
    homework.save({item: Edit(text, "earlier.1", [""]) for item, text in answers.items()})


def exported(hw):
    path, result = hw.export("moodle-grades", "grades.csv", "--missing", "zero")
    return [row["ID number"] for row in read_csv(path)], result.stderr


def mail_statuses(hw):
    lines = run("mail", hw.root, "--feedback", "--dry-run").stdout.splitlines()
    return [line.split("  ")[2] for line in lines[:4]]


def test_a_draft_holds_back_its_students_grade_until_it_is_settled(closed, small):
    type_in_time(closed, A, small.key[A])
    type_in_time(closed, B, {"1a": "1"})
    small.inbox({f"{C}.txt": typed(small.key[C])})
    assert f"`grader drafts`: {A}, {B}." in run("release", small.root).stderr
    students, notes = exported(small)
    assert students == [C, D]
    assert f"accept or decline their online draft, with `grader drafts`: {A}, {B}." in notes
    assert mail_statuses(small) == ["draft", "draft", "to send", "to send"]
    assert work_out(closed.course, "hw", True).by_student[A].why is Why.DRAFT
    assert "did not hand in their draft" in run("term", small.beside, "--student", A).stdout

    assert "that you did not hand in" in closed.student(A).text("/me/homework/hw/results")

    assert f"{A}  never handed in" in run("drafts", small.root).stdout
    run("drafts", small.root, "--accept", A, "--decline", B, "--dry-run")
    assert exported(small)[0] == [C, D]
    run("drafts", small.root, "--accept", A, "--decline", B)
    assert exported(small)[0] == [A, B, C, D]
    assert list(small.totals.values()) == [2, 0, 2, 0]


def test_no_grade_or_feedback_goes_to_whoever_can_still_hand_in(closed, small):
    configure(small, late_penalty={"flat": "10%"}, extensions={B: hours_from_now(1)})
    small.inbox({f"{student}.txt": typed(small.key[student]) for student in (A, B)})
    students, notes = exported(small)
    assert students == [A]
    assert f"ends that: {B}, {C}, {D}." in notes
    assert mail_statuses(small) == ["to send", *["still open"] * 3]


def test_a_hand_in_online_does_not_say_that_the_files_and_paper_are_in(small, open_class):
    configure(small, online=True, due=hours_from_now(1))
    OnlineSheet(open_class(small.beside).student(A)).hand_in(small.key[A])
    configure(small, due=hours_from_now(-1))
    assert mail_statuses(small) == ["to send", *["not marked"] * 3]
    run("override", small.root, B, "1a", "1")
    assert "Left out until every item has a mark" in exported(small)[1]


@pytest.mark.parametrize(("address", "total"), [(f"{TAB}/accept", 1), (f"{TAB}/accept?late=yes", 1.5)])
def test_a_draft_is_accepted_as_at_the_deadline_or_as_it_is_now(closed, small, address, total):
    configure(small, late_penalty={"flat": "25%"})
    type_in_time(closed, A, {"1a": small.key[A]["1a"], "1b": "<b>bold</b>"})
    OnlineSheet(closed.student(A)).type({"1b": small.key[A]["1b"]})
    desk = closed.instructor()
    assert "1 student typed work online and did not hand it in" in desk.text("/assignments/hw/")
    assert "At the deadline: <b>bold</b>" in desk.text(TAB)
    assert "no draft" in desk.refusal(address, {"student": B})
    question, _ = desk.confirm(address, {"student": A})
    assert "Sample Student 1" in question
    assert small.totals[A] == total
    assert "Your instructor accepted your draft" in closed.student(A).text("/me/homework/hw")
    assert "a draft that sample marker accepted" in desk.text(TAB)
    assert "did not hand it in" not in desk.text("/assignments/hw/")


def test_typing_that_arrives_after_the_deadline_is_kept_for_the_instructor(closed, small):
    OnlineSheet(closed.student(A)).type({"1a": "held up on the way"})
    assert "typed in after the deadline" in run("drafts", small.root).stdout
    closed.instructor().post(f"{TAB}/decline", {"student": A})
    assert "Declined" in closed.instructor().text(TAB)


def test_accepting_all_leaves_out_a_student_who_has_other_work(closed, small):
    for student in (A, B, C):
        type_in_time(closed, student, {"1a": "1"})
    small.inbox({f"{A}.txt": typed(small.key[A])})
    page = closed.instructor().page(TAB)
    assert page.xpath("//form[contains(@action, 'accept')]/input/@value") == [B, C]
    assert "Has work in a file or on paper" in page.text_content()
