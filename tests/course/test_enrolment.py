"""A new roster over an old one, and one person across assignments."""

import openpyxl
import pytest

from tests.support import ROSTER, A, B, Homework, run, snapshot, write_csv

ONE, TWO, *REST = ROSTER


def without_emails(roster):
    return [[*row[:2], ""] for row in roster]


@pytest.mark.parametrize(
    "roster",
    [
        [[B, *ONE[1:]], [A, *TWO[1:]], *REST],
        without_emails([[B, *ONE[1:]], [A, *TWO[1:]], *REST]),
        [[A, *TWO[1:]], *REST],
        [[A, "Sample Newcomer", "new@example.com"], TWO, *REST],
        [[*ONE[:2], TWO[2]], [*TWO[:2], ONE[2]], *REST],
        [["09009", "Sample Newcomer", ONE[2]], TWO, *REST],
        without_emails([[A, "Another Person", ""], TWO, *REST]),
        without_emails([["09009", *ONE[1:]], TWO, *REST]),
    ],
)
def test_a_roster_whose_ids_seem_to_have_moved_is_refused_with_the_names(small, roster):
    before = snapshot(small.root)
    said = small.enrol(roster, status=1).stderr
    assert "seem to have moved" in said and ONE[1] in said
    assert snapshot(small.root) == before


def test_a_roster_that_matches_nobody_is_refused(small):
    assert "nobody here" in small.enrol([["", "", "other@example.com"]], status=1).stderr


def test_row_numbers_are_not_taken_for_ids(tmp_path):
    hw = Homework.issue(tmp_path / "hw", "--problems", "10.2", roster=[["1", "Sample A", ""], ["2", "Sample B", ""]])
    assert "Sample B" in hw.enrol([["1", "Sample A", ""], ["2", "Sample C", ""]], status=1).stderr


@pytest.mark.parametrize(
    ("row", "options"),
    [
        ([A, "Student 1, Sample", ONE[2]], []),
        ([A, "Sample Renamed", ONE[2]], []),
        ([A, "Sample Studant 1", ""], []),
        ([A, ONE[1], "new@example.com"], []),
        ([A.lstrip("0"), *ONE[1:]], []),
        (["", *ONE[1:]], []),
        (["09009", *ONE[1:]], []),
        (["09009", ONE[1], ""], ["--same-people"]),
        ([A, "Sample Renamed", "new@example.com"], ["--same-people"]),
    ],
)
def test_numbers_and_work_follow_a_person_whose_row_is_corrected(small, row, options):
    key = small.key[A]
    run("grade", small.root, write_csv(small.beside / "paper.csv", [["email", "1a"], [ONE[2], key["1a"]]]))
    small.grade({A: {"1b": key["1b"]}})
    assert "Issued 0 new" in small.enrol([row, TWO, *REST], "html", *options).stdout
    run("grade", small.root)
    assert (next(iter(small.key.values())), next(iter(small.totals.values()))) == (key, 2)


def test_a_corrected_name_that_needs_another_font_is_pointed_out(small):
    assert f"look at their PDFs: {A}." in small.enrol([[A, "金 Sample", ONE[2]], TWO, *REST], "pdf").stderr


def test_a_corrected_id_is_not_given_to_someone_else(small):
    corrected = [["09009", *ONE[1:]], TWO, *REST]
    small.enrol(corrected)
    for options in ([], ["--same-people"]):
        assert ONE[1] in small.enrol([*corrected, [A, "Sample Newcomer", ""]], "html", *options, status=1).stderr


@pytest.mark.parametrize(
    ("first", "second", "rows"),
    [
        (["00123", "Sample A", ""], ["123", "Sample A", ""], 1),
        (["", "Sample A", "a@example.com"], ["00123", "Sample A", "A@example.com"], 1),
        (["1", "Sample A", "a@example.com"], ["1", "Sample B", "b@example.com"], 2),
        (["S01", "Sample A", ""], ["S01", "Sample B", ""], 2),
        (["1", "Sample A", ""], ["2", "Sample A", ""], 1),
    ],
)
def test_a_term_has_one_row_for_each_person(small, first, second, rows):
    roots = [small.beside / name for name in ("first", "second")]
    for root, student in zip(roots, (first, second), strict=True):
        hw = Homework.issue(root, "--problems", small.root / "own.yaml", roster=[student])
        hw.grade(hw.key)
    run("term", *roots, "--out", small.beside / "term.xlsx")
    table = list(openpyxl.load_workbook(small.beside / "term.xlsx").active.values)[1:]
    assert [row[4] for row in table] == ([4] if rows == 1 else [2, 2])
    assert table[0][0] != "123"
