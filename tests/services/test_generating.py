import os
import re
import shutil
import subprocess
import sys

import pikepdf
import pytest

from tests.bank.test_problems import OWN
from tests.support import ROSTER, A, D, Homework, refusal, run, snapshot

LATE = ["00001", "Sample Latecomer", ""]


def test_a_copy_of_the_key_earns_full_marks_and_the_key_itself_stores_nothing(hw):
    before = snapshot(hw.root)
    assert "4 of 4 have full marks" in run("grade", hw.root, hw.root / "key" / "key.csv").stdout
    assert snapshot(hw.root) == before
    hw.grade(hw.key)
    assert set(hw.totals.values()) == {11}


def test_the_rosters_order_decides_nothing(hw, tmp_path):
    assert Homework.issue(tmp_path / "again", roster=ROSTER[::-1]).key == hw.key


def test_joining_leaving_and_returning_change_nobodys_sheet(hw):
    key, sheets = hw.key, snapshot(hw.root / "sheets")
    assert D in hw.enrol([LATE, *ROSTER[:3]]).stderr
    hw.enrol([*ROSTER, LATE])
    assert key.items() <= hw.key.items()
    assert sheets.items() <= snapshot(hw.root / "sheets").items()
    assert len({student["variants"][0] for student in hw.issued["students"]}) == 5


def test_editing_a_problem_changes_nothing_until_a_rekey(tmp_path):
    path = tmp_path / "own.yaml"
    path.write_text(OWN)
    hw = Homework.issue(tmp_path / "hw", "--problems", path)
    key = hw.key
    path.write_text(OWN.replace("mean(p)", "mode(p)").replace("You see", "Changed"))
    assert "--rekey" in hw.enrol([*ROSTER, LATE]).stderr
    assert "You see" in (hw.root / "sheets" / "00001.html").read_text("utf-8")
    hw.grade(key)
    assert hw.totals[A] == 1
    assert f"{A}  1: 1 -> 0" in run("grade", hw.root, "--rekey").stdout
    assert hw.key[A] != key[A]


def test_sheets_hold_no_seed_key_or_other_student(hw):
    sheet = (hw.root / "sheets" / f"{A}.html").read_text("utf-8")
    sheet = re.sub(r"base64,[\w+/=]+", "", sheet)  # the font, in which any short text stands by chance
    assert not any(text in sheet for text in ("a-test-seed", hw.key[A]["1c"], hw.key[A]["2"], "Sample Student 2"))


def test_each_student_starts_on_a_fresh_leaf_and_odd_names_are_text(tmp_path):
    roster = [["a/../b", '#panic("x") $ \\', ""], ["all", "예시 학생", ""], ["CON", "", ""]]
    hw = Homework.issue(tmp_path / "hw", "--problems", "10.2", "--lang", "ko", roster=roster, formats="pdf")
    assert len(list((hw.root / "sheets").glob("*.pdf"))) == 4
    with pikepdf.open(hw.root / "sheets" / "all.pdf") as whole:
        assert len(whole.pages) == 6


def test_the_same_bytes_whatever_the_number_of_workers(tmp_path):
    made = []
    for workers in ("1", "2"):
        root = tmp_path / "hw"  # an assignment's id depends on its place
        shutil.rmtree(root, ignore_errors=True)
        run("init", root, "--seed", "1", "--problems", "10.4")
        environment = os.environ | {"GRADER_WORKERS": workers, "PYTHONHASHSEED": workers, "LC_ALL": "C"}
        command = [sys.executable, "-m", "grader"]
        subprocess.run([*command, "generate", root, "--count", "100"], env=environment, check=True)
        (root / "work.csv").write_bytes((root / "key" / "key.csv").read_bytes())
        subprocess.run([*command, "grade", root, root / "work.csv"], env=environment, check=True)
        made.append(
            {name: hash(data) for name, data in snapshot(root).items() if "/log/" not in name and ".latest" not in name}
        )
    assert made[0] == made[1]


def test_a_problem_that_cannot_be_typeset_freezes_nothing(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN.replace("Find the mean.", r"Find $\nosuch{x}$."))
    run("init", tmp_path / "hw", "--problems", tmp_path / "own.yaml")
    assert "cannot be typeset" in refusal("generate", tmp_path / "hw", "--count", 2)
    assert list(snapshot(tmp_path / "hw")) == ["assignment.yaml"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("pionts: {1a: 2}", "Did you mean 'points'"),
        ("due: 2027-03-14", "time zone"),
        ("timezone: Asia/Seol", "Asia/Seoul"),
        ("timezone: KST", "such as Asia/Seoul"),
        ("late_penalty: {per_day: 1}", "not a number of points"),
        ("late_penalty: {per_day: 10%}", "needs a due date"),
        ("tolerance: loose", "write the tolerance"),
    ],
)
def test_a_faulty_setting_is_named_with_its_line(hw, line, why):
    hw.settle(line)
    said = refusal("grade", hw.root)
    assert "assignment.yaml: line" in said and why in said


def test_init_and_demo_overwrite_nothing(hw):
    before = snapshot(hw.root)
    assert "already exists" in refusal("init", hw.root)
    assert "already in use" in refusal("demo", hw.root)
    assert snapshot(hw.root) == before
