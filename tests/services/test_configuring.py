import pytest

from grader.errors import GraderError
from grader.services import configuring
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from tests.support import A, B, snapshot

ME = Actor("instructor")


def changes_of(marked):
    return {(change.student, change.item, change.after) for change in marked.changes}


@pytest.fixture
def late(small):
    small.settle("due: 2027-03-14\ntimezone: UTC\nlate_penalty: {flat: 50%}")
    small.grade({A: small.key[A]}, "--submitted", "2027-03-15 09:00")
    return small


def test_a_dry_run_says_whose_marks_would_change_and_writes_nothing(late):
    before = snapshot(late.root)
    marked = configuring.configure(late.root, ME, {("points", "1a"): "4"}, rekey=True, dry_run=True)
    assert (changes_of(marked), snapshot(late.root)) == ({(A, "1a", "2")}, before)


def test_new_points_and_a_new_deadline_reach_the_results(late):
    configuring.configure(late.root, ME, {("points", "1a"): "4"}, rekey=True)
    assert late.totals[A] == 2.5
    configuring.configure(late.root, ME, {"due": "2027-03-16"})
    assert late.totals[A] == 5


def test_an_extension_replaces_one_given_under_the_students_email(late):
    late.settle("extensions: {sample1@example.com: 2027-03-20}")
    configuring.extend(late.root, ME, A, "2027-03-15 10:00")
    assert (Assignment.load(late.root).settings.extensions, late.totals[A]) == ({A: "2027-03-15 10:00"}, 2)
    configuring.extend(late.root, ME, A, None)
    assert late.totals[A] == 1


def test_excusing_one_student_leaves_the_others(small):
    small.settle("excused: sample2@example.com")
    configuring.excuse(small.root, ME, A)
    configuring.excuse(small.root, ME, B, excused=False)
    assert Assignment.load(small.root).settings.excused == [A]


@pytest.mark.parametrize("changes", [{"excused": ["nobody"]}, {("points", "9z"): "1"}, {"due": "soon"}])
def test_a_refused_change_writes_nothing(late, changes):
    before = snapshot(late.root)
    with pytest.raises(GraderError):
        configuring.configure(late.root, ME, changes, rekey=True)
    assert snapshot(late.root) == before
