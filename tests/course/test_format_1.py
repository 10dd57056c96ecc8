"""Folders that the first release wrote."""

import json
import shutil

import pytest

from tests.support import PROJECT, Homework, read_csv, refusal, run, snapshot

FIXTURES = PROJECT / "tests" / "fixtures"


@pytest.fixture
def stored(tmp_path):
    return Homework(shutil.copytree(FIXTURES / "format-1", tmp_path / "hw"))


@pytest.fixture
def from_moodle(tmp_path):
    """With a worksheet, a form, a corrected id, stray work, a file given a time, a void and a release."""
    return Homework(shutil.copytree(FIXTURES / "format-1-moodle", tmp_path / "hw"))


def test_it_opens_and_regrades(stored):
    assert "changed" not in run("grade", stored.root).stdout
    assert stored.totals == {"S001": 10.5, "S002": 6.3, "S003": 0}
    assert stored.grades["S003"]["pending"] == "7"
    assert "the instructor gave 0.5. Choose one answer." in run("show", stored.root, "S001").stdout


def test_every_kind_of_event_gives_the_marks_that_it_gave(from_moodle):
    said = run("grade", from_moodle.root)
    assert list(from_moodle.grades.values()) == read_csv(from_moodle.root / "grades-as-released.csv")
    assert "changed" not in said.stdout and "assign" not in said.stderr
    assert "Worked solution<" in from_moodle.page("20270001")
    rows = read_csv(from_moodle.export("moodle-worksheet", "filled.csv")[0])
    assert [row["Grade"] for row in rows] == ["2.5", "2.4"]


def test_new_events_join_the_old_files_which_stay_as_they_were(from_moodle):
    before = snapshot(from_moodle.root / "submissions")
    run("grade", from_moodle.root, from_moodle.root / "20270006-answers.json")
    run("override", from_moodle.root, "20270001", "1c", "1")
    run("withdraw", from_moodle.root, "form.csv")
    assert [from_moodle.totals[f"2027000{n}"] for n in (1, 3, 6)] == [3, 1, 3]
    assert before.items() <= snapshot(from_moodle.root / "submissions").items()
    assert from_moodle.issued["format"] == 2  # so that the release, which would miss the new events, refuses it


def test_a_model_that_is_now_refused_opens_and_its_answers_wait(tmp_path):
    hw = Homework(shutil.copytree(FIXTURES / "format-1-refused-model", tmp_path / "hw"))
    run("grade", hw.root)
    assert [hw.grades["S002"][item] for item in ("1a", "1b", "1c", "1d")] == ["", "3", "", "1"]
    assert {hw.answer("S001", "1a")["reason"], hw.answer("S002", "1c")["reason"]} == {"key-refused"}
    assert "Counts with exposures" in hw.page("S001")


def taken_in_by_the_release(stored, work, submitted):
    intake = {"name": "more", "digest": "0" * 64, "works": [work], "submitted": submitted}
    event = {"format": 1, "at": "2026-12-31T10:05:00+00:00", "intakes": [intake]}
    (stored.root / "submissions" / "log" / "000008.json").write_text(json.dumps(event))
    run("grade", stored.root)


def test_a_total_stays_final_though_a_late_photo_was_passed_over(stored):
    photo = {"text": "[file 000000000000.jpg]", "held": "attachment", "path": "submissions/files/000000000000/S001.jpg"}
    taken_in_by_the_release(stored, {"claims": ["S001"], "attachment": photo}, "2027-03-16T10:00:00+09:00")
    assert (stored.totals["S001"], stored.grades["S001"]["pending"]) == (10.5, "0")
    stored.inbox({"S001.png": b"a new photo"})
    assert stored.grades["S001"]["pending"] == "1"


def test_a_reviewed_mark_is_not_handed_to_an_equal_answer(stored):
    path = stored.root / "submissions" / "log" / "000006.json"
    event = json.loads(path.read_text("utf-8"))
    (given,) = event["decisions"]
    given |= {"final": False, "note": ""}
    path.write_text(json.dumps(event))
    equal = {"3": {"text": given["answer"], "variant": given["variant"]}}
    taken_in_by_the_release(stored, {"claims": ["S003"], "answers": equal}, "2027-03-14T12:00:00+09:00")
    assert (stored.answer("S003", "3")["answer"], stored.grades["S003"]["3"]) == (given["answer"], "")
    assert stored.grades["S001"]["3"] == "0.5"


def test_a_conflicted_copy_of_a_numbered_file_counts(stored):
    log = stored.root / "submissions" / "log"
    event = json.loads((log / "000007.json").read_text("utf-8"))
    event["decisions"][0] |= {"item": "1b", "points": "1"}
    (log / "000007 (a conflicted copy).json").write_text(json.dumps(event))
    run("grade", stored.root)
    assert [stored.grades["S003"][item] for item in ("1a", "1b")] == ["0", "1"]


@pytest.mark.parametrize("name", ["000003.json", "000007.json"])
def test_a_missing_file_is_refused(stored, name):
    run("grade", stored.root)
    (stored.root / "submissions" / "log" / name).unlink()
    assert f"{name} is missing" in refusal("grade", stored.root)


@pytest.mark.parametrize("name", ["issued.json", "submissions/log/000001.json"])
def test_a_folder_from_a_newer_version_is_refused(stored, name):
    path = stored.root / name
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | {"format": 3}))
    assert "newer bayes-grader" in refusal("grade", stored.root)
