"""Synced copies, lost files, the cache, and changes after issue."""

import os
import pickle
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from grader.course import verdicts
from tests.support import DOUBLING, ROSTER, A, B, C, Homework, read_csv, refusal, run, snapshot, write_csv

WRONG = {"1a": "1", "1b": "2"}


def log_files(hw):
    return sorted((hw.root / "submissions" / "log").iterdir())


def copy_of(hw):
    return Homework(shutil.copytree(hw.root, hw.beside / "copy"))


def sync(one, other):
    for source, target in ((one, other), (other, one)):
        shutil.copytree(source.root / "submissions", target.root / "submissions", dirs_exist_ok=True)


def test_marks_and_work_from_two_copies_all_count_in_both(small):
    small.grade({A: WRONG, B: WRONG})
    copy = copy_of(small)
    run("override", small.root, A, "1a", "1")
    run("override", copy.root, B, "1b", "0.5")
    copy.grade({C: small.key[C]}, name="more.csv")
    sync(small, copy)
    shutil.copy(log_files(small)[1], log_files(small)[1].with_name("renamed (conflicted copy).json"))
    for one in (small, copy):
        run("grade", one.root)
        assert [one.totals[who] for who in (A, B, C)] == [1, 0.5, 2]


def test_the_answer_taken_in_last_counts_whichever_copy_was_busier(small, monkeypatch):
    copy = copy_of(small)
    run("override", small.root, B, "1a", "1")
    small.grade({A: WRONG})
    an_hour_on = datetime.now(UTC) + timedelta(hours=1)
    monkeypatch.setattr("grader.course.log.datetime", SimpleNamespace(now=lambda zone: an_hour_on))
    copy.grade({A: small.key[A]}, name="later.csv")
    sync(small, copy)
    run("grade", small.root)
    assert small.totals[A] == 2


def test_work_that_two_copies_gave_to_different_students_is_held_again(small):
    code = re.search(r"assign DIR (\w+)", small.inbox({"stray.txt": "1a: 1"}).stderr)[1]
    copy = copy_of(small)
    run("assign", small.root, code, A)
    run("assign", copy.root, code, B)
    sync(small, copy)
    assert code in run("grade", small.root).stderr


def test_two_copies_that_mark_one_answer_differently_ask_again(small):
    small.grade({A: WRONG})
    copy = copy_of(small)
    for one, first, second in ((small, "1", "1"), (copy, "0.5", "1")):
        run("override", one.root, A, "1a", first)
        run("override", one.root, A, "1b", second)
    sync(small, copy)
    run("grade", small.root)
    assert (small.answer(A, "1a")["reason"], small.grades[A]["1b"]) == ("marks-differ", "1")
    run("review", small.root, typed="z\n")
    assert (small.totals[A], small.grades[A]["pending"]) == (1, "0")


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_missing_log_file_is_refused_by_name_until_its_loss_is_accepted(small, place):
    students = [A, B, C]
    for student in students:
        small.grade({student: small.key[student]}, name=f"batch-{students.index(student)}.csv")
    lost = log_files(small)[place]
    lost.unlink()
    before = snapshot(small.root)
    for command in (["grade"], ["generate"], ["override", A, "1a", "1"], ["show", A]):
        assert lost.name in refusal(command[0], small.root, *command[1:])
    assert snapshot(small.root) == before
    run("grade", small.root, "--accept-loss")
    run("grade", small.root)
    assert [small.totals[student] for student in students] == [0 if n == place else 2 for n in range(3)]


@pytest.mark.parametrize("gone", [["submissions"], ["submissions/log"], ["submissions/log", ".latest"]])
def test_a_missing_log_is_refused(small, gone):
    small.grade({A: small.key[A]})
    for name in gone:
        shutil.rmtree(small.root / name)
    assert "is missing" in refusal("grade", small.root)
    assert small.totals[A] == 2


def test_new_numbers_are_dealt_over_old_sheets_only_when_asked_for(small):
    old_file, key, sheets = small.answer_file(A), small.key, snapshot(small.root / "sheets")
    small.grade({B: small.key[B]})
    (small.root / "issued.json").rename(small.beside / "issued.json")
    assert "--start-again" in small.enrol(ROSTER, status=1).stderr
    assert "--start-again" in refusal("export", small.root, "--to", "moodle", "--out", small.beside / "quiz.xml")
    (small.beside / "issued.json").rename(small.root / "issued.json")
    run("generate", small.root, "--start-again", "--format", "html")
    assert snapshot(small.root / "earlier-issue-1" / "sheets") == sheets and small.key != key
    assert f"{B}  Sample Student 2  2 / 2" in run("show", small.root / "earlier-issue-1", B).stdout
    small.inbox({"answers.json": old_file})
    assert (small.answer(A, "1a")["reason"], small.totals[B]) == ("other-assignment", 0)


def test_an_old_copy_of_issued_json_does_not_deal_a_latecomer_twice(small):
    old, roster = (small.root / "issued.json").read_bytes(), [*ROSTER, ["05001", "Sample Student 5", ""]]
    small.enrol(roster)
    (small.root / "issued.json").write_bytes(old)
    assert "05001.html" in small.enrol(roster, status=1).stderr


def test_a_corrected_wording_is_noticed_and_applied_with_the_same_numbers(small):
    key, sheet = small.key, small.root / "sheets" / f"{A}.html"
    small.grade({A: key[A]})
    (small.root / "own.yaml").write_text(DOUBLING.replace("Treble it.", "Multiply it by three."))
    assert "--reword" in small.enrol(ROSTER).stderr and "--reword" in run("grade", small.root).stderr
    assert "Treble" in sheet.read_text("utf-8")
    small.enrol(ROSTER, "html", "--reword")
    assert run("grade", small.root).stderr == ""
    assert "by three" in sheet.read_text("utf-8") and "by three" in small.page(A)
    assert (small.key, small.totals[A]) == (key, 2)


def test_edited_numbers_are_noticed(small):
    (small.root / "own.yaml").write_text(DOUBLING.replace("100..400", "1..9"))
    assert "numbers differ" in small.enrol(ROSTER).stderr


def test_options_that_moved_in_the_file_keep_their_truth_and_parts_that_moved_are_refused(tmp_path):
    options = ["{text: even, correct: true}", "{text: odd}"]
    parts = ["{text: Which is it, choices: [%s]}", "{text: Halve it., key: 1}"]

    def write(options, parts):
        (tmp_path / "own.yaml").write_text(f"id: two\ntext: Take 2.\nparts: [{', '.join(parts) % ', '.join(options)}]")

    write(options, parts)
    hw = Homework.issue(tmp_path / "hw", "--problems", tmp_path / "own.yaml")
    hw.grade(hw.key)
    write(options[::-1], parts)
    run("grade", hw.root, "--rekey")
    assert set(hw.totals.values()) == {2}
    write(options, parts[::-1])
    assert "number or order" in refusal("grade", hw.root, "--rekey")


@pytest.fixture
def marked_again(monkeypatch):
    calls, mark = [], verdicts.mark_problem
    monkeypatch.setattr(verdicts, "mark_problem", lambda *arguments: calls.append(arguments) or mark(*arguments))
    return calls


def test_an_override_marks_and_writes_for_one_student_only(small, marked_again):
    small.grade(dict.fromkeys(small.key, WRONG))
    pages = sorted((small.root / "results" / "feedback").iterdir())
    for page in pages:
        os.utime(page, (0, 0))
    marked_again.clear()
    run("grade", small.root)
    run("override", small.root, A, "1a", "1")
    assert len(marked_again) == 1
    assert [page.stem for page in pages if page.stat().st_mtime] == [A]


def test_cached_verdicts_give_the_same_results_as_fresh_ones(hw):
    hw.grade({A: hw.key[A], B: hw.key[A], C: {"1c": "see overleaf", "3": "0.5 or 0.6"}})
    fresh = snapshot(hw.root / "results")
    shutil.rmtree(hw.root / "results")
    run("grade", hw.root)
    assert snapshot(hw.root / "results") == fresh


def test_another_marker_does_not_use_the_cache(small, marked_again, monkeypatch):
    small.grade({A: WRONG})
    monkeypatch.setattr("grader.course.cache.marker_version", lambda: "another")
    run("grade", small.root)
    assert len(marked_again) == 2


class MakesAFolder:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_a_damaged_cache_changes_no_mark_and_runs_no_code(small):
    small.grade({A: small.key[A]})
    with closing(sqlite3.connect(small.root / ".cache.sqlite")) as database, database:
        database.execute("UPDATE results SET value = ?", [pickle.dumps(MakesAFolder(small.beside / "ran"))])
    run("grade", small.root)
    (small.root / ".cache.sqlite").write_text("not a database")
    run("grade", small.root)
    assert small.totals[A] == 2 and not (small.beside / "ran").exists()


@pytest.mark.parametrize(("column", "value"), [("student_id", B), ("item", "1b")])
def test_a_review_row_that_disagrees_with_its_case_is_refused(small, column, value):
    small.grade({A: {"1a": "see overleaf"}, B: {"1a": "on paper"}})
    row = read_csv(small.root / "results" / "review.csv")[0] | {column: value, "points": "1"}
    assert "mixed up" in refusal(
        "review", small.root, "--import", write_csv(small.beside / "r.csv", [row, row.values()])
    )
