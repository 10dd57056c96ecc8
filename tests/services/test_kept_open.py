"""An assignment that is kept open must always agree with one that is read afresh."""

import time
from datetime import UTC, datetime
from fractions import Fraction

import pytest

from grader.course import queue
from grader.course.awards import Award
from grader.course.course_folder import CourseFolder
from grader.errors import GraderError
from grader.language import reader
from grader.services import catching_up, results_folder
from grader.services.actor import Actor
from grader.services.assignment import Assignment
from grader.services.kept_open import current_book, ensure_results, kept_open, marked_at
from tests.support import ROSTER, A, B, C, run, snapshot

MARKER = Actor("sample marker")


@pytest.fixture
def graded(small):
    small.grade({A: {"1a": "see overleaf", "1b": "1"}, B: small.key[B]})
    return small


def give(root, student, item, points):
    opened = kept_open(root)
    with opened.locked() as book:
        record = next(record for record in book.records if record.student.id == student)
        opened.store(MARKER, [queue.decision(record, record.marks[item], Award(Fraction(points)))])


def agrees(root):
    return current_book(root).records == Assignment.load(root).book().records


def test_it_notices_each_kind_of_change_that_the_command_line_makes(graded):
    root = graded.root
    for change in (
        lambda: run("override", root, A, "1b", "0.5"),
        lambda: graded.grade({B: {"1a": "7"}}, name="later.csv"),
        lambda: run("void", root, "1b"),
        lambda: graded.settle(f"excused: ['{B}']"),
        lambda: graded.enrol([["09999", *ROSTER[0][1:]], *ROSTER[1:]]),
        lambda: run("override", root, "09999", "1a", "1"),
    ):
        before = current_book(root).records
        change()
        assert current_book(root).records != before
        assert agrees(root)


def test_a_mark_marks_only_its_student_again_and_leaves_the_results_for_later(graded):
    before, results = current_book(graded.root).records, snapshot(graded.root / "results")
    give(graded.root, A, "1a", 1)
    after = current_book(graded.root).records
    assert [old is new for old, new in zip(before, after, strict=True)] == [False, True, True, True]
    assert agrees(graded.root)
    assert snapshot(graded.root / "results") == results
    assert "would change for 0 students" in run("grade", graded.root, "--dry-run").output


def test_taking_back_a_mark_from_paper_lets_the_later_photo_count(graded):
    run("override", graded.root, C, "1a", "1")
    graded.inbox({f"{C}.png": b"a photo"})
    assert current_book(graded.root).records[2].marks["1a"].points == 1
    run("undo", graded.root)
    assert current_book(graded.root).records[2].marks["1a"].files
    assert agrees(graded.root)


def test_a_lost_file_of_the_log_is_noticed(graded):
    current_book(graded.root)
    max((graded.root / "submissions" / "log").iterdir()).unlink()
    with pytest.raises(GraderError, match="is missing"):
        current_book(graded.root)


def test_solutions_open_when_the_deadline_passes(graded, monkeypatch):
    class Later(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(2100, 1, 1, tzinfo=UTC)

    graded.settle("due: 2099-01-01\ntimezone: Asia/Seoul")
    run("release", graded.root)
    assert not current_book(graded.root).records[0].sees_solutions
    for module in ("services.kept_open", "course.publication"):
        monkeypatch.setattr(f"grader.{module}.datetime", Later)
    assert current_book(graded.root).records[0].sees_solutions


def test_results_are_written_only_when_they_are_behind(graded):
    grades = graded.root / "results" / "grades.csv"
    written = grades.stat().st_ino, grades.stat().st_mtime_ns
    ensure_results(graded.root, MARKER)
    assert (grades.stat().st_ino, grades.stat().st_mtime_ns) == written
    give(graded.root, A, "1a", 1)
    ensure_results(graded.root, MARKER)
    assert graded.totals[A] == 1
    grades.unlink()
    ensure_results(graded.root, MARKER)
    assert graded.totals[A] == 1


def test_writing_in_a_pause_never_puts_old_results_over_newer_ones(graded, monkeypatch):
    def overtaken(book):
        monkeypatch.undo()
        run("override", graded.root, A, "1a", "0.5")
        return b"out of date"

    give(graded.root, A, "1a", 1)
    monkeypatch.setitem(results_folder._CLASS_FILES, "grades.csv", overtaken)
    assert not catching_up.write_between_changes(graded.root, reader())
    assert graded.totals[A] == 0.5


def test_results_catch_up_in_a_pause_and_at_the_end(graded, monkeypatch):
    root = graded.root.resolve()
    with catching_up.results_kept_current(CourseFolder(graded.beside), MARKER):
        monkeypatch.setattr(catching_up, "PAUSE_SECONDS", 0)
        give(root, A, "1a", 1)
        while graded.totals[A] != 1:
            assert time.monotonic() - marked_at[root] < 120, "the worker never wrote"
            time.sleep(0.1)
        monkeypatch.setattr(catching_up, "PAUSE_SECONDS", 1000)
        give(root, A, "1a", 0.5)
    assert graded.totals[A] == 0.5
    assert "0.5 / 2" in graded.page(A)
