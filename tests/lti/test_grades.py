import shutil
import time
from datetime import UTC, datetime, timedelta
from threading import Event
from types import SimpleNamespace

import pytest
from flask import abort

from grader.course.online import database
from grader.services.online.lti import registration, sending, totals
from tests.support import A, B, C, D, run


@pytest.fixture
def marked(lti):
    """A has both items right, B one, C an answer in review, and D nothing. It is not released."""
    key = lti.hw.key
    lti.hw.grade({A: key[A], B: key[B] | {"1b": "1"}, C: key[C] | {"1b": "either 3 or 4 ((("}})
    lti.desk.post("/lms/grades/hw/column")
    return lti


@pytest.fixture
def released(marked):
    run("release", marked.hw.root)
    return marked


@pytest.fixture
def later(monkeypatch):
    def move(seconds):
        monkeypatch.setattr(sending, "time", SimpleNamespace(time=lambda: time.time() + seconds))

    return move


def override(lti, student, item, points):
    run("override", lti.hw.root, student, item, points)


def restart():
    for kept in (sending._sender, registration._connection, database._database):
        kept.cache_clear()


def test_only_final_grades_go_and_only_once(marked):
    assert marked.send() == {} and "not released" in marked.status(A)
    run("release", marked.hw.root)
    assert marked.send() == {"u1": 2, "u2": 1}
    score = marked.lms.posted[1]
    assert (score["scoreMaximum"], score["gradingProgress"]) == (2, "FullyGraded")
    assert score["comment"].startswith("1a: 1/1 Correct") and marked.hw.key[B]["1b"] in score["comment"]
    assert "Sent 1 / 2" in marked.status(B) and "in review" in marked.status(C) and "nothing" in marked.status(D)
    assert "Sent 2 Waiting 1 No grade 1" in marked.desk.text("/lms")
    restart()
    assert marked.send() == {}
    override(marked, C, "1b", "0.5")
    assert marked.send() == {"u3": 1.5}


def test_a_changed_mark_goes_again_within_the_same_second(released):
    released.send()
    for points in (0.25, 0.5, 0.75):
        override(released, B, "1b", points)
        assert released.send() == {"u2": 1 + points}


def test_a_grade_waits_for_its_students_own_deadline(released, monkeypatch):
    extension = datetime.now(UTC) + timedelta(days=1)
    released.hw.settle(f"due: 2020-01-01T00:00+00:00\nextensions: {{'{A}': '{extension:%Y-%m-%dT%H:%M}+00:00'}}")
    assert "u1" not in released.send() and "deadline has not passed" in released.status(A)
    offer = sending.classroom(released.course).offers["hw"]
    assert sending.sender(released.course).totals_of(offer)
    monkeypatch.setattr(totals, "datetime", SimpleNamespace(now=lambda zone: extension + timedelta(minutes=1)))
    assert sending.sender(released.course).totals_of(offer) is None


def test_missing_work_is_zero_only_if_asked_and_nothing_nameless_is_held(released):
    released.hw.inbox({"scan.txt": "1a: 5\n"})
    released.desk.post("/lms/grades/hw", {"missing_is_zero": "on"})
    assert "u4" not in released.send() and "Held work" in released.status(D)
    run("withdraw", released.hw.root, "scan.txt")
    assert released.send() == {"u4": 0}
    released.desk.post("/lms/grades/hw")
    assert released.send() == {"u4": None}


def test_excusing_takes_a_grade_out(released):
    released.send()
    released.hw.settle(f"excused: ['{A}', '{D}']")
    assert released.send() == {"u1": None} and "excused" in released.status(A)
    assert released.send() == {}


def test_a_half_entered_exam_on_paper_waits(lti):
    lti.desk.post("/lms/grades/hw/column")
    override(lti, A, "1a", 1)
    run("release", lti.hw.root)
    assert lti.send() == {} and "no mark yet" in lti.status(A)
    override(lti, A, "1b", 0)
    assert lti.send() == {"u1": 1}


def test_one_refusal_holds_up_nobody_and_is_retried_ever_more_slowly(released, later):
    def tries():
        return sum(path.endswith("/scores") for path in released.lms.asked) - 1

    released.lms.refusing["u1"] = 400
    assert released.send() == {"u2": 1}
    assert "Has not arrived The LMS refused (400 BAD REQUEST <b>not gradable</b>). Next try" in released.status(A)
    for seconds, count in ((0, 1), (31, 2), (62, 2), (100, 3), (150, 3)):
        restart()
        later(seconds)
        assert (released.send(), tries()) == ({}, count)
    del released.lms.refusing["u1"]
    later(300)
    assert released.send() == {"u1": 2} and "refused" not in released.status(A)


def test_what_failed_is_not_sent_once_it_is_in_review(released):
    released.lms.is_down = True
    assert released.send() == {} and "fault (503 SERVICE UNAVAILABLE)." in released.status(A)
    released.lms.is_down = False
    released.hw.grade({A: {"1b": "either 3 or 4 ((("}}, name="again.csv")
    released.desk.post("/lms/refresh")
    assert released.send() == {"u2": 1} and "in review" in released.status(A)


def test_a_change_in_the_middle_of_a_round_ends_it(released):
    def send_b_back_into_review(_):
        released.lms.before_answering = lambda _: None
        released.hw.grade({B: {"1b": "either 3 or 4 ((("}}, name="again.csv")

    released.lms.before_answering = send_b_back_into_review
    assert released.send() == {"u1": 2} and released.send() == {}


def test_a_grade_whose_answer_was_lost_is_not_taken_for_the_one_before(released):
    released.send()
    override(released, B, "1b", 1)
    released.lms.before_answering = lambda _: abort(502)
    assert released.send() == {"u2": 2}
    released.lms.before_answering = lambda _: None
    run("undo", released.hw.root)
    assert released.send() == {"u2": 1}


def test_a_token_that_was_ended_early_is_replaced(released):
    released.send()
    released.lms.tokens.clear()
    override(released, B, "1b", 1)
    assert released.send() == {"u2": 2}


def test_a_grade_follows_the_student_to_their_right_account(released):
    released.send()
    assert "taken out" in released.decide("u1", "student", C)
    assert released.send() == {"u1": None} and "No account" in released.status(A)
    released.decide("u3", "student", A)
    released.decide("u2", "dismissed")
    assert released.send() == {"u3": 2, "u2": None}


def test_columns_are_found_on_every_page_and_made_once(released):
    released.desk.post("/lms/grades/hw/column")
    assert [item["scoreMaximum"] for item in released.lms.line_items.values()] == [2]
    released.lms.line_items.clear()
    for name in ("other", "", "hw"):
        url = released.lms.add_line_item({"resourceId": name})
    released.desk.post("/lms/refresh")
    assert released.send() == {"u1": 2, "u2": 1} and all(item in url for item, _ in released.lms.scores)


def test_a_column_that_is_pointed_at_another_assignment_loses_the_earlier_grades(released):
    released.send()
    shutil.copytree(released.hw.root, released.hw.beside / "next", ignore=shutil.ignore_patterns("submissions", ".*"))
    (item,) = released.lms.line_items.values()
    item["resourceId"] = "next"
    released.desk.post("/lms/refresh")
    assert released.send() == {"u1": None, "u2": None}


def test_a_questioned_mark_stands_in_the_lms_and_no_other_goes_meanwhile(released):
    released.send()
    released.served.student(B).send("/me/homework/hw/results/question", {"item": "1b", "words": "Why?", "points": "0"})
    override(released, B, "1a", 0.5)
    assert released.send() == {} and "in review. 1 / 2" in released.status(B)


def test_nothing_goes_to_a_course_that_was_dismissed(released):
    released.desk.confirm("/lms/courses", {"course": "7 stats", "dismiss": ""})
    assert released.send() == {}


def test_a_damaged_log_sends_nothing_and_says_so(released):
    min((released.hw.root / "submissions" / "log").glob("*.json")).unlink()
    assert released.send() == {} and "is missing" in released.desk.text("/lms/grades/hw")


def test_the_running_sender_marks_in_another_process(released, monkeypatch):
    monkeypatch.setattr(totals, "current_book", None)
    arrived = Event()
    released.lms.before_answering = lambda score: score["userId"] == "u2" and arrived.set()
    with sending.grades_sent(released.course):
        assert arrived.wait(120)
    assert released.lms.grades == {"u1": 2, "u2": 1}
