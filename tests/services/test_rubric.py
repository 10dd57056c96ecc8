"""Rubric comments, and the marks that are made of them."""

import pytest

from tests.support import A, B, C, D, refusal, run, snapshot, synced

UNREAD = "twice as much, or so"


@pytest.fixture
def marked(small):
    """A has both comments on 1a, and B the first."""
    small.grade({A: {"1a": UNREAD}, B: {"1a": UNREAD}, C: small.key[C]})
    run("rubric", "add", small.root, "1a", "No working", "0.25")
    run("rubric", "add", small.root, "1a", "Wrong <b>sign</b>", "-0.5")
    run("review", small.root, typed="n\nSee me.\nc\n1 2\n\nc\n1\n\n")
    return small


def points(hw, item="1a"):
    return [hw.grades[student][item] for student in (A, B, C, D)]


def test_a_mark_is_full_marks_less_its_comments_and_the_student_sees_each_cost(marked):
    assert points(marked) == ["0.25", "0.75", "1", "0"]
    assert marked.answer(A, "1a")["feedback"] == (
        "Marked by a person. See me. No working (−0.25 points) Wrong <b>sign</b> (−0.5 points)"
    )
    assert "−0.5</span>Wrong &lt;b&gt;sign&lt;/b&gt;" in marked.page(A)
    assert "1a  1  -0.25  No working  (2 marks)" in run("rubric", "list", marked.root).stdout


def test_changing_a_comment_changes_every_mark_that_has_it(marked):
    before = snapshot(marked.root)
    foreseen = run("rubric", "change", marked.root, "1a", "1", "--points", "0.1", "--dry-run").stdout
    assert f"{A}  1a: 0.25 -> 0.4" in foreseen and f"{B}  1a: 0.75 -> 0.9" in foreseen
    assert snapshot(marked.root) == before
    run("rubric", "change", marked.root, "1a", "No working", "--points", "0.1")
    assert points(marked) == ["0.4", "0.9", "1", "0"]
    run("rubric", "change", marked.root, "1a", "1", "--text", "Show your working")
    assert "Show your working" in marked.page(B)
    assert "set a comment to -0.1" in run("show", marked.root, B).stdout
    assert "set a comment" not in run("show", marked.root, C).stdout


def test_a_mark_stays_within_zero_and_the_items_points(marked):
    run("rubric", "change", marked.root, "1a", "2", "--points", "1")
    assert points(marked)[0] == "0"
    assert marked.answer(A, "1a")["feedback"].endswith("A mark does not go below 0. (+0.25 points)")
    run("rubric", "change", marked.root, "1a", "1", "--points", "+0.25")
    assert points(marked)[:2] == ["0.25", "1"]
    assert "+0.25</span>No working" in marked.page(B)


def test_points_beside_a_comment_set_the_adjustment(marked):
    run("override", marked.root, C, "1a", "0.5", "--comment", "1")
    assert marked.answer(C, "1a")["feedback"].endswith("Adjusted by the person who marked it. (−0.25 points)")
    run("rubric", "change", marked.root, "1a", "1", "--points", "0")
    assert points(marked)[2] == "0.75"


def test_removing_a_comment_changes_no_mark(marked):
    run("rubric", "remove", marked.root, "1a", "1")
    assert points(marked) == ["0.25", "0.75", "1", "0"]
    assert "No working" in marked.page(B)
    assert "No working  (2 marks, removed)" in run("rubric", "list", marked.root).stdout
    assert "has no comment" in refusal("override", marked.root, C, "1a", "--comment", "No working")


def test_a_mark_keeps_its_share_after_a_rekey(marked):
    marked.settle("points: {1a: 4}")
    run("grade", marked.root, "--rekey")
    assert points(marked) == ["1", "3", "4", "0"]
    assert "No working (−1 point)" in marked.answer(B, "1a")["feedback"]
    run("rubric", "change", marked.root, "1a", "1", "--points", "2")
    assert points(marked)[:2] == ["0", "2"]


def test_follow_through_follows_a_comments_points(hw):
    hw.grade({A: {"1a": UNREAD, "1b": "30", "1c": "0.123"}})
    run("rubric", "add", hw.root, "1a", "Untidy", "0")
    run("override", hw.root, A, "1a", "--comment", "1")
    assert hw.answer(A, "1c")["status"] == "incorrect"
    run("rubric", "change", hw.root, "1a", "1", "--points", "0.5")
    assert hw.answer(A, "1c")["reason"] == "waits"  # it may now follow from what only a person can read


@pytest.mark.parametrize(
    ("text", "worth", "cause"),
    [("No working", "1", "already"), (" ", "1", "needs a text"), ("New", "2", "from -1 to +1"), ("New", "x", "'x'")],
)
def test_a_faulty_comment_is_refused(marked, text, worth, cause):
    assert cause in refusal("rubric", "add", marked.root, "1a", text, worth)


def test_two_copies_keep_each_others_comments_and_changes(marked):
    with synced(marked) as copy:
        run("rubric", "add", marked.root, "1b", "Here", "0.5")
        run("rubric", "change", marked.root, "1a", "1", "--text", "Reworded")
        run("rubric", "add", copy.root, "1b", "There", "0.25")
        run("override", copy.root, C, "1b", "--comment", "1")
        run("rubric", "change", copy.root, "1a", "1", "--points", "0.5")
    assert (points(marked)[1], marked.grades[C]["1b"]) == ("0.5", "0.75")
    assert "Reworded" in marked.page(B) and "There" in marked.page(C)


def test_two_prices_for_one_comment_wait_for_a_person(marked):
    with synced(marked) as copy:
        run("rubric", "change", marked.root, "1a", "2", "--points", "0.1")
        run("rubric", "change", copy.root, "1a", "2", "--points", "0.2")
    assert (marked.answer(A, "1a")["reason"], points(marked)[:2]) == ("comment-differs", ["", "0.75"])
    assert "Set its points first" in refusal("override", marked.root, C, "1a", "--comment", "2")
    run("rubric", "change", marked.root, "1a", "2", "--points", "0.2")
    assert points(marked)[0] == "0.55"
