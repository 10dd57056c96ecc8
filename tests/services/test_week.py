"""A whole week through the command line. Answers are worked out here, from each student's numbers."""

import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import openpyxl

from grader.services.online.classroom import classroom
from tests.bank.test_problems import OWN
from tests.practising import Practising
from tests.support import ROSTER, A, B, C, D, Homework, read_csv, refusal, run, write_csv

E = "05001"


def numbers(hw, student, problem):
    issued = hw.issued
    code = next(one for one in issued["students"] if one["id"] == student)["variants"][problem]
    return {name: int(value) for name, value in issued["questions"][problem]["variants"][code]["values"].items()}


def right(hw, student):
    first, second, third = (numbers(hw, student, problem) for problem in range(3))
    alpha, beta = first["a"] + first["successes"], first["b"] + first["n"] - first["successes"]
    return {
        "1a": alpha,
        "1b": beta,
        "1c": Fraction(alpha, alpha + beta),
        "2": Fraction(second["successes"] + 1, second["n"] + 2),
        "3": Fraction(third["heads"] + 2, third["n"] + 4),
    }


def fill_in(path, points):
    book = openpyxl.load_workbook(path)
    header = [cell.value for cell in book.active[1]]
    book.active.cell(2, header.index("points") + 1, points)
    book.save(path)


def test_a_week(tmp_path):
    own = tmp_path / "own.yaml"
    own.write_text(OWN.replace("mean(p)", "mode(p)"))  # the text asks for the mean
    hw = Homework.issue(tmp_path / "hw", "--problems", f"10.1,10.3,{own}")
    hw.settle("due: 2027-03-14\ntimezone: Asia/Seoul\nlate_penalty: {per_day: 10%}")
    hw.enrol([*ROSTER, [E, "Sample Student 5", "sample5@example.com"]])

    b = right(hw, B)
    slipped = {"1b": b["1b"] + 100, "1c": Fraction(b["1a"], b["1a"] + b["1b"] + 100), "2": "on paper"}
    first = {A: right(hw, A), B: b | slipped, C: right(hw, C) | {"1a": "999", "2": "see overleaf"}, D: right(hw, D)}
    hw.grade(first, "--submitted", "2027-03-14 20:00", name="first.csv")
    assert hw.totals == {A: 4, B: 2, C: 2, D: 4, E: 0}
    hw.grade({E: right(hw, E)}, "--submitted", "2027-03-16 08:00", name="second.csv")
    assert hw.totals[E] == 4 * 0.8

    path, result = hw.export("moodle-grades", "early.csv")
    assert [row["ID number"] for row in read_csv(path)] == [A, D, E]
    assert f"{B}, {C}" in result.stderr

    run("review", hw.root, "--split", 2)
    sheets = sorted((hw.root / "review").iterdir())
    fill_in(sheets[0], "0.5")
    fill_in(sheets[1], 1)
    run("review", hw.root, "--import", sheets[0], "--by", "first assistant")
    run("review", hw.root, "--import", sheets[1], "--by", "second assistant")
    assert (hw.totals[B], hw.totals[C]) == (2.5, 3)

    run("override", hw.root, C, "1a", "0.25", "--note", "a copying slip")
    assert "second assistant gave 1" in run("show", hw.root, C).stdout

    own.write_text(OWN)
    hw.settle("points: {3: 2}")
    assert "for 5 students" in run("grade", hw.root, "--rekey", "--dry-run").stdout
    assert hw.totals[A] == 4
    assert "Marks changed for 5 students" in run("grade", hw.root, "--rekey").stdout

    hw.enrol([*ROSTER[:3], [E, "Sample Student 5", "sample5@example.com"]])
    rows = read_csv(hw.export("moodle-grades", "final.csv")[0])
    expected = {A: 6, B: 4.5, C: 5.25, E: 4.8}
    assert {row["ID number"]: float(row["Bayesian inference homework"]) for row in rows} == expected

    other = Homework.issue(tmp_path / "hw2", "--problems", "10.2", roster=ROSTER[:2])
    other.grade({A: other.key[A]})
    run("term", hw.root, other.root, "--out", tmp_path / "term.xlsx")
    table = list(openpyxl.load_workbook(tmp_path / "term.xlsx").active.values)
    assert {row[0]: row[4:6] for row in table[1:]} == {A: (7, 7), B: (4.5, 7), C: (5.25, 6), E: (4.8, 6)}


def test_a_student_is_shown_by_name_unless_two_have_it(small):
    assert run("show", small.root, "sample student 2").stdout.startswith(f"{B}  Sample Student 2")
    small.enrol([*ROSTER, ["05001", "Sample Student 2", "sample5@example.com"]])
    assert f"{B}, 05001" in refusal("show", small.root, "Sample Student 2")


def test_the_demo_ends_by_offering_the_desk_and_leaves_a_course_to_serve(tmp_path, monkeypatch, open_class):
    monkeypatch.chdir(tmp_path)
    assert run("demo", "my demo").stdout.replace('"', "'").endswith("grader open 'my demo'\n")
    assert "grader serve" in run("demo", "my demo").stdout
    served = open_class(tmp_path / "my demo")
    room = classroom(served.course)
    sheets = room.sheets_of(room.members.find("20270001"))
    published = {offer.name: offer.is_published_to(student) for offer, student in sheets}
    assert published == {"last-week": True, "this-week": False}
    assert Practising(served, "20270001", "gamma-poisson-proof").begin()["html"]
    closed = Practising(served, "20270001", "likelihood-not-distribution").send("begin", 422)
    assert "This week's homework" in closed["error"]


def test_workers_run_no_python_file_from_the_current_folder(small):
    (small.beside / "signal.py").write_text("open('ran', 'w')")
    command = [Path(sys.executable).with_name("grader"), "generate", small.root, "--start-again", "--format", "html"]
    roster = write_csv(small.beside / "large.csv", [["student_id"], *([f"2027{n:04}"] for n in range(100))])
    subprocess.run(
        [*command, "--roster", roster], cwd=small.beside, env=os.environ | {"GRADER_WORKERS": "2"}, check=True
    )
    assert not (small.beside / "ran").exists()
