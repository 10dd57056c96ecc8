"""Equal answers are settled once."""

import pytest

from tests.support import ROSTER, A, B, C, D, Homework, read_csv, run, write_csv

UNREAD = "twice as much, or so"
SAME_FOR_ALL = """id: same
text: Take 7.
parts:
  - {key: "14", text: Double it.}
  - {manual: true, text: Say why.}
"""


@pytest.fixture
def same(tmp_path):
    """Everyone has the same numbers."""
    (root := tmp_path / "hw").mkdir()
    (root / "own.yaml").write_text(SAME_FOR_ALL)
    (root / "assignment.yaml").write_text("seed: a-test-seed\nproblems: [own.yaml]\n")
    Homework(root).enrol(ROSTER)
    return Homework(root)


def points(hw, item="1a"):
    return [hw.grades[student][item] for student in (A, B, C, D)]


def test_an_equal_answer_that_comes_later_has_the_same_mark(same):
    same.grade({A: {"1a": UNREAD}, B: {"1a": UNREAD.replace(" ", "  ")}})
    assert "[1 of 1]" in run("review", same.root, typed="n\nToo vague.\nh\n").stdout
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


@pytest.mark.parametrize("answer", ["see overleaf", "사진 참고"])
def test_a_later_answer_that_points_elsewhere_is_shown_to_a_person(same, answer):
    same.grade({A: {"1a": answer}})
    run("review", same.root, typed="f\n")
    same.grade({B: {"1a": answer}}, name="later.csv")
    assert points(same)[:2] == ["1", ""]


def test_answers_that_point_to_their_own_photos_are_separate_cases(same):
    photos = {f"{student}.jpg": b"\xff\xd8\xff" + student.encode() for student in (A, B)}
    same.inbox(photos | {f"{student}.txt": "1a: see photo\n1b: Because." for student in (A, B)})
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
