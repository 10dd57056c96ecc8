"""Equal answers are settled once."""

import hashlib

import pytest

from grader.course.events import Answer, Intake, Work
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.kept_open import current_book
from tests.support import ROSTER, A, B, C, D, Homework, read_csv, run, write_csv

UNREAD = "it is 14 or else 15"
SAME_FOR_ALL = """id: same
text: Take 7.
parts:
  - {key: "14", text: Double it.}
  - {manual: true, text: Say why.}
"""
CHOICE = """id: choice
params: {k: 100..400}
text: Take {{ k }}.
parts:
  - text: Double it.
    choices: [{text: "{{ 2*k }}", correct: true}, {text: "{{ 3*k }}"}]
"""


def issue(root, problem, use="own.yaml"):
    root.mkdir()
    (root / "own.yaml").write_text(problem)
    (root / "assignment.yaml").write_text(f"seed: a-test-seed\nproblems: [{use}]\n")
    Homework(root).enrol(ROSTER)
    return Homework(root)


@pytest.fixture
def same(tmp_path):
    """Everyone has the same numbers."""
    return issue(tmp_path / "hw", SAME_FOR_ALL)


@pytest.fixture
def textbook(tmp_path):
    """The posterior is Beta(9, 5), and 1c is its mean."""
    return issue(tmp_path / "hw", "", "{use: '10.1', variant: textbook}")


def points(hw, item="1a"):
    return [hw.grades[student][item] for student in (A, B, C, D)]


def test_an_equal_answer_that_comes_later_has_the_same_mark(same):
    same.grade({A: {"1a": UNREAD}, B: {"1a": UNREAD.replace(" ", "  ")}})
    run("rubric", "add", same.root, "1a", "Too vague.", "0.5")
    assert "[1 of 1]" in run("review", same.root, typed="c\n1\n\n").stdout
    same.grade({C: {"1a": UNREAD}, D: {"1a": UNREAD + " I think"}}, name="later.csv")
    assert points(same) == ["0.5", "0.5", "0.5", ""]
    assert "Too vague." in same.page(C)
    assert "For an equal answer" in run("show", same.root, C).stdout
    run("undo", same.root)
    assert points(same) == [""] * 4


def test_an_override_is_one_students_and_a_correction_is_everyones(same):
    same.grade({student: {"1a": UNREAD} for student in (A, B, C)})
    run("review", same.root, typed="h\n")
    assert f"keeps its earlier mark for {B}, {C}" in run("override", same.root, A, "1a", "1").stderr
    run("override", same.root, B, "1a", "0.25", "--equal-too")
    same.grade({D: {"1a": UNREAD}}, name="later.csv")
    assert points(same) == ["1", "0.25", "0.25", "0.25"]
    run("override", same.root, D, "1a", "--take-back")
    assert points(same) == ["1", "0.5", "0.5", "0.5"]


def test_only_a_reviewed_answer_is_corrected_with_its_equals(same):
    same.grade({A: {"1a": "15"}, B: {"1a": "15"}})
    assert "never waited" in run("override", same.root, A, "1a", "1", "--equal-too", status=1).stderr


def test_a_later_equal_answer_bears_its_own_lateness(same):
    same.settle("due: 2025-04-04\ntimezone: UTC\nlate_penalty: {flat: 50%}")
    same.grade({A: {"1a": UNREAD}})
    run("review", same.root, typed="f\n")
    same.grade({B: {"1a": UNREAD}}, "--submitted", "2025-04-05 10:00", name="late.csv")
    assert points(same)[:2] == ["1", "0.5"]


def test_the_same_words_to_another_key_are_another_case(small):
    small.grade({A: {"1a": UNREAD}})
    run("review", small.root, typed="f\n")
    small.grade({B: {"1a": UNREAD}}, name="later.csv")
    assert points(small)[:2] == ["1", ""]


@pytest.mark.parametrize(
    "answer", ["see overleaf", "사진 참고", "on the back", "my notes, page 2 or 3", "뒤에 2번", "->", "#2 or #3"]
)
def test_a_later_answer_that_may_point_elsewhere_is_shown_to_a_person(same, answer):
    same.grade({A: {"1a": answer}})
    run("review", same.root, typed="f\n")
    same.grade({B: {"1a": answer}}, name="later.csv")
    assert points(same)[:2] == ["1", ""]


def test_answers_that_point_to_their_own_photos_are_separate_cases(same):
    photos = {f"{student}.jpg": b"\xff\xd8\xff" + student.encode() for student in (A, B)}
    same.inbox(photos | {f"{student}.txt": "1a: in my notebook\n1b: Because." for student in (A, B)})
    run("review", same.root, "--item", "1a", typed="f\nz\n")
    assert points(same)[:2] == ["1", "0"]


def test_equal_explanations_are_one_case_after_equal_earlier_answers(same):
    same.grade({student: {"1a": answer, "1b": "It is the sum."} for student, answer in {A: 14, B: 14, C: 15}.items()})
    run("review", same.root, typed="f\ns\n")
    assert points(same, "1b")[:3] == ["1", "1", ""]


@pytest.mark.parametrize(("second", "later"), [("0.5", "0.5"), ("1", "")])
def test_a_review_sheet_settles_later_answers_only_if_it_gave_one_mark(same, second, later):
    same.grade({A: {"1a": UNREAD}, B: {"1a": UNREAD}})
    rows = read_csv(same.root / "results" / "review.csv")
    filled = [[row["case"], row["student_id"], given] for row, given in zip(rows, ["0.5", second], strict=True)]
    sheet = write_csv(same.beside / "filled.csv", [["case", "student_id", "points"], *filled])
    run("review", same.root, "--import", sheet)
    same.grade({C: {"1a": UNREAD}}, name="later.csv")
    assert points(same)[:3] == ["0.5", second, later]


def test_answers_that_may_follow_from_different_earlier_ones_are_separate_cases(textbook):
    hedged = {"1c": "0.5 or 9/14"}
    textbook.grade({A: {"1a": "9", "1b": "5"} | hedged, B: hedged, C: {"1a": "5", "1b": "5"} | hedged})
    run("review", textbook.root, typed="z\ns\n")
    textbook.grade({D: {"1a": "6", "1b": "6"} | hedged}, name="later.csv")
    assert points(textbook, "1c") == ["0", "0", "", ""]


def test_a_mark_for_a_doubtful_copy_does_not_overrule_the_marker_on_a_sound_one(textbook):
    def hand_in(student, answer):
        with Assignment.locked(textbook.root) as assignment:
            intake = Intake(name=student, digest=student, works=[Work(claims=[student], answers={"1a": answer})])
            assignment.record(assignment.event(Actor("a test"), [intake]))

    hand_in(A, Answer(text="92", doubt="unreadable"))
    run("review", textbook.root, typed="f\n")
    hand_in(B, Answer(text="92"))
    assert points(textbook)[:2] == ["1", "0"]


def test_a_choice_with_the_same_letter_for_its_key_is_another_case_with_other_options(tmp_path):
    hw = issue(tmp_path / "hw", CHOICE)
    hw.grade({student: {"1": "A or B"} for student in (A, B, C, D)})
    assert "[1 of 4]" in run("review", hw.root, typed="q\n").stdout


def test_a_mark_with_a_note_is_not_handed_on(same):
    same.grade({A: {"1a": UNREAD}})
    run("review", same.root, typed="n\nAs we agreed when you were ill.\nf\n")
    same.grade({B: {"1a": UNREAD}}, name="later.csv")
    assert points(same)[:2] == ["1", ""]
    assert "were ill" not in same.page(B)


def test_a_mark_that_was_corrected_for_everyone_who_got_it_is_not_handed_on(same):
    same.grade({A: {"1a": UNREAD}})
    run("review", same.root, typed="f\n")
    same.grade({B: {"1a": UNREAD}}, name="later.csv")
    assert current_book(same.root).records[1].total == 1
    assert "keeps its earlier mark" not in run("override", same.root, A, "1a", "0").stderr
    assert current_book(same.root).records[1].pending
    same.grade({C: {"1a": UNREAD}}, name="last.csv")
    assert points(same)[:3] == ["0", "", ""]


def test_a_review_sheet_of_the_first_release_is_still_taken(textbook):
    textbook.grade({A: {"1a": "5", "1c": UNREAD}, B: {"1a": "6", "1c": UNREAD}})
    as_released = "\x1f".join([textbook.issued["id"], "1c", "9/14", UNREAD, ""])
    row = ["c" + hashlib.sha256(as_released.encode()).hexdigest()[:9], f"{A}, {B}", "0.5"]
    sheet = write_csv(textbook.beside / "filled.csv", [["case", "student_id", "points"], row])
    run("review", textbook.root, "--import", sheet)
    assert points(textbook, "1c")[:2] == ["0.5", "0.5"]
