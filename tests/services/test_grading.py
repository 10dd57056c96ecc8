import errno
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.bank.test_problems import OWN
from tests.render.reports import Report
from tests.support import ROSTER, A, B, C, Homework, read_csv, refusal, run, snapshot, write_csv

UNSURE = "see overleaf"


def test_later_work_adds_to_earlier_and_a_repeat_changes_nothing(hw):
    hw.grade({A: hw.key[A] | {"2": "99"}}, name="first.csv")
    assert "2: 0 -> 1" in hw.grade({A: {"2": hw.key[A]["2"]}, B: hw.key[B]}, name="second.csv").stdout
    before = snapshot(hw.root)
    run("grade", hw.root, hw.beside / "first.csv")
    assert snapshot(hw.root) == before
    assert (hw.totals[A], hw.totals[B]) == (11, 11)
    run("withdraw", hw.root, hw.beside / "second.csv")
    assert (hw.totals[A], hw.totals[B]) == (10, 0)


def test_an_unknown_students_row_is_reported_and_counts_once_they_join(hw):
    assert "'777' is not on the roster" in hw.grade({"777": {"1a": "1"}, A: hw.key[A]}).stderr
    hw.enrol([*ROSTER, ["777", "", ""]])
    run("grade", hw.root)
    assert hw.answer("777", "1a")["answer"] == "1"


def test_results_can_be_rebuilt_and_a_dry_run_writes_nothing(hw):
    hw.grade({A: hw.key[A] | {"3": UNSURE}})
    run("override", hw.root, A, "3", "0.5")
    before = snapshot(hw.root)
    assert f"{B}  2: none -> 1" in hw.grade({B: {"2": hw.key[B]["2"]}}, "--dry-run").stdout
    shutil.rmtree(hw.root / "results")
    run("grade", hw.root)
    assert snapshot(hw.root) == before


def test_a_persons_mark_returns_to_review_when_the_answer_changes(hw):
    hw.grade({A: {"2": "99"}})
    run("override", hw.root, A, "2", "1", "--note", "a fair reading", "--by", "the instructor")
    assert "the instructor gave 1. a fair reading" in run("show", hw.root, "sample1@example.com").stdout
    hw.grade({A: {"2": "98"}}, name="again.csv")
    assert hw.answer(A, "2")["reason"] == "answer-changed"


@pytest.mark.parametrize("points", ["2", "-1", "many", "nan"])
def test_a_mark_out_of_range_is_refused(hw, points):
    assert "from 0 to 1" in refusal("override", hw.root, A, "2", points)


def test_review_settles_equal_answers_once_and_can_be_resumed(tmp_path):
    hw = Homework(tmp_path / "hw")
    hw.root.mkdir()
    hw.settle('seed: s\nproblems: [{use: "10.1", variant: textbook}]')
    hw.enrol(ROSTER)
    hw.grade({A: {"1c": UNSURE}, B: {"1c": UNSURE}, C: {"1a": "9", "1b": UNSURE, "1c": "9/21"}})
    shown = run("review", hw.root, "--item", "1c", typed="n\nchoose one\nh\nq\n").stdout
    assert all(text in shown for text in (f"from {A}, {B}", "9/14", "posterior mean", "Settled 2 answers"))
    assert "choose one" in hw.page(B)
    run("review", hw.root, typed="7\nz\nz\n")
    assert hw.totals == {A: 0.5, B: 0.5, C: 1, ROSTER[3][0]: 0}
    assert "Nothing is waiting" in run("review", hw.root).stdout


def test_conflicting_and_impossible_marks_are_named_and_none_is_imported(hw):
    hw.grade({A: {"2": UNSURE, "3": UNSURE}})
    rows = read_csv(hw.root / "results" / "review.csv")

    def sheet(name, *points):
        filled = [(row | {"points": given}).values() for row, given in zip(rows, points, strict=True)]
        return write_csv(hw.beside / name, [rows[0], *filled])

    said = refusal("review", hw.root, "--import", sheet("one.csv", "1", "5"), sheet("two.csv", "0", ""))
    assert "one.csv, row 3: '5' is not a mark" in said and "two.csv, row 2: this conflicts with the 1" in said
    assert hw.grades[A]["pending"] == "2"
    run("review", hw.root, "--import", sheet("one.csv", "1", "0,5"))
    assert hw.totals[A] == 1.5
    assert "conflicts" in refusal("review", hw.root, "--import", hw.beside / "two.csv")


def test_void(hw):
    hw.grade({A: hw.key[A], B: {"5": "???"}})
    run("void", hw.root, "5")
    assert [hw.grades[B][name] for name in ("total", "max", "pending")] == ["0", "7", "0"]
    run("void", hw.root, "5", "--full-marks")
    assert (hw.totals[A], hw.totals[B]) == (11, 4)
    run("void", hw.root, "5", "--restore")
    assert hw.totals[B] == 0


def test_late_work_does_not_silently_replace_work_on_time(hw):
    hw.settle("due: 2027-03-14 23:59\ntimezone: Asia/Seoul\nlate_penalty: {per_day: 10%}")
    hw.grade({A: {"2": "99"}}, "--submitted", "2027-03-14 23:59")
    said = hw.grade({A: hw.key[A]}, "--submitted", "2027-03-14 15:00Z", name="late.csv").stderr
    assert "late answers to 2 differ" in said
    assert hw.totals[A] == 9
    hw.settle(f"extensions: {{{A}: 2027-03-15}}")
    run("grade", hw.root)
    assert hw.totals[A] == 11


def test_solutions_are_withheld_until_released(hw):
    hw.grade({A: {"1c": "0.99"}, B: hw.key[B]})
    assert "Worked solution<" not in hw.page(A) and 'class="plot"' not in hw.page(A)
    run("release", hw.root)
    assert "Worked solution<" in hw.page(A) and 'class="plot"' in hw.page(A)
    assert "Sample Student 2" not in hw.page(A)
    run("override", hw.root, A, "1c", "1", "--note", "after the release")
    assert "after the release" in hw.page(A)
    run("release", hw.root, "--withhold")
    assert "Worked solution<" not in hw.page(B)


def test_the_report_lists_work_that_fits_another_sheet(hw):
    hw.grade({A: hw.key[B], B: hw.key[B]})
    assert f"are right for the sheet of {B}" in (hw.root / "results" / "report.html").read_text("utf-8")


def test_a_results_file_that_is_held_open_loses_nothing(hw, monkeypatch):
    replace = Path.replace

    def held(draft, path):
        if path.name == "grades.csv":
            raise PermissionError(13, "Permission denied")
        return replace(draft, path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", held)
        assert "open in Excel" in refusal("grade", hw.root, hw.table({A: hw.key[A]}))
    run("grade", hw.root)
    assert hw.totals[A] == 11
    assert not list(hw.root.rglob("*.part"))


def test_two_runs_at_once_both_count(hw):
    tables = [hw.table({student: hw.key[student]}, f"{student}.csv") for student in (A, B)]
    runs = [subprocess.Popen([sys.executable, "-m", "grader", "grade", hw.root, table]) for table in tables]
    assert [process.wait() for process in runs] == [0, 0]
    assert (hw.totals[A], hw.totals[B]) == (11, 11)


def test_a_corrected_id_keeps_the_students_numbers_work_and_marks(hw):
    key = hw.key[A]
    hw.grade({A: key})
    run("override", hw.root, A, "2", "0")
    assert f"{A} is now 09009" in hw.enrol([["09009", *ROSTER[0][1:]], *ROSTER[1:]]).stderr
    assert "changed" not in run("grade", hw.root).stdout
    assert (hw.key["09009"], hw.totals["09009"]) == (key, 10)


def test_a_dropped_students_work_is_reported(hw):
    key = hw.key[A]
    hw.enrol(ROSTER[1:])
    assert f"{A} is no longer on the roster" in hw.grade({A: key}).stderr


def test_dating_a_file_or_repeating_an_answer_does_not_move_it(hw):
    hw.settle("due: 2027-03-14\ntimezone: UTC\nlate_penalty: {flat: 50%}")
    hw.grade({A: {"2": "99"}}, name="first.csv")
    hw.grade({A: {"2": hw.key[A]["2"]}}, name="second.csv")
    run("grade", hw.root, hw.beside / "first.csv", "--submitted", "2027-03-01 10:00")
    hw.grade({B: hw.key[B]}, "--submitted", "2027-03-15 10:00", name="late.csv")
    run("grade", hw.root, hw.root / "results" / "answers.csv")
    assert (hw.totals[A], hw.totals[B]) == (1, 5.5)


def test_voiding_a_part_leaves_follow_through_alone(hw):
    alpha = int(hw.key[A]["1a"])
    hw.grade({A: {"1a": alpha, "1b": 95, "1c": f"{alpha}/{alpha + 95}"}})
    run("void", hw.root, "1a", "--full-marks")
    assert hw.grades[A]["1c"] == "1"


@pytest.mark.parametrize(("points", "status"), [("0", "review"), ("1", "incorrect")])
def test_a_part_that_may_follow_from_an_unread_one_stays_with_a_person(hw, points, status):
    hw.grade({A: {"1a": hw.key[A]["1a"], "1b": UNSURE, "1c": "0.999"}})
    run("override", hw.root, A, "1b", points)
    assert hw.answer(A, "1c")["status"] == status


def test_marks_typed_into_review_csv_are_not_lost_and_may_be_imported_twice(hw):
    hw.grade({A: {"1b": UNSURE, "1c": "0.999"}})
    path = hw.root / "results" / "review.csv"
    rows = read_csv(path)
    write_csv(path, [rows[0], *((row | {"points": "1"}).values() for row in rows)])
    kept = run("grade", hw.root).stderr.split()[-1]
    run("review", hw.root, "--import", kept)
    run("review", hw.root, "--import", kept)
    assert hw.totals[A] == 2


@pytest.mark.parametrize("room", [0, 1, 2, 4])
def test_a_full_disk_loses_nothing(hw, monkeypatch, room):
    hw.grade({A: hw.key[A]}, name="first.csv")
    second, opened, drafts = hw.table({B: hw.key[B]}), Path.open, []

    def filling(path, *arguments, **options):
        file = opened(path, *arguments, **options)
        drafts.extend([path] * (path.suffix == ".part"))
        if path in drafts[room:]:
            file.close()
            raise OSError(errno.ENOSPC, "No space left on device")
        return file

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", filling)
        assert "No space left" in refusal("grade", hw.root, second)
    run("grade", hw.root, second)
    assert (hw.totals[A], hw.totals[B]) == (11, 11)
    assert not list(hw.root.rglob("*.part"))


def test_a_manual_part_waits_for_a_person(tmp_path):
    (tmp_path / "own.yaml").write_text(f"{OWN}  - manual: true\n    text: Comment.\n    solution: It shrinks.\n")
    hw = Homework.issue(tmp_path / "hw", "--problems", tmp_path / "own.yaml")
    hw.grade({A: hw.key[A] | {"1b": "It is nearer 1/2."}})
    assert (hw.answer(A, "1b")["status"], hw.answer(A, "1b")["reason"]) == ("review", "manual")
    run("override", hw.root, A, "1b", "1")
    assert hw.totals[A] == 2


def test_the_report_names_variants_that_were_harder(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN.replace("8..20", "[10, 30]"))
    roster = [[f"S{n}", "", ""] for n in range(30)]
    hw = Homework.issue(tmp_path / "hw", "--problems", tmp_path / "own.yaml", roster=roster)
    sheets = {who: (hw.root / "sheets" / f"{who}.html").read_text("utf-8") for who in hw.key}
    hw.grade({who: key if "in 10 tosses" in sheets[who] else {"1": "99"} for who, key in hw.key.items()})
    report = (hw.root / "results" / "report.html").read_text("utf-8")
    assert "variants with n &gt; 10 averaged 0%" in report
    assert set(Report(hw).students("harder-1")) == {who for who in sheets if "in 10 tosses" not in sheets[who]}
