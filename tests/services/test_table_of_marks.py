"""`grader override --table`."""

import pytest

from tests.support import A, B, C, D, read_csv, refusal, run, snapshot, write_csv, write_workbook


def given_by_a_person(hw):
    rows = read_csv(hw.root / "results" / "answers.csv")
    return {(row["student_id"], row["item"]): row["points"] for row in rows if row["reason"] == "marked-by-person"}


def grades_with(hw, edits):
    rows = [row | edits.get(student, {}) for student, row in hw.grades.items()]
    return write_csv(hw.beside / "grades.csv", [list(rows[0]), *(row.values() for row in rows)])


def test_a_paper_exam_with_blank_cells_and_zeros(small):
    table = small.table({A: {"1a": "0.5", "1b": "1"}, B: {"1b": "0"}, C: {}})
    before = snapshot(small.root)
    assert "Marks would change for 2 students" in run("override", small.root, "--table", table, "--dry-run").stdout
    assert snapshot(small.root) == before
    run("override", small.root, "--table", table, "--note", "From the paper.")
    assert given_by_a_person(small) == {(A, "1a"): "0.5", (A, "1b"): "1", (B, "1b"): "0"}
    assert "From the paper." in small.page(A)


def test_a_half_entered_paper_exam_is_not_exported(small):
    def exported():
        said = run("export", small.root, "--to", "moodle-grades", "--out", small.beside / "out.csv").stderr
        return said, {row["ID number"] for row in read_csv(small.beside / "out.csv")}

    run("override", small.root, "--table", small.table({A: {"1a": "1", "1b": "1"}, B: {"1a": "1"}}))
    run("type-in", small.root, C, "1a", small.key[C]["1a"])
    said, students = exported()
    assert f"enter 0 where nothing was written: {B}, {C}" in said
    assert students & {A, B, C} == {A}
    run("override", small.root, B, "1b", "0")
    run("type-in", small.root, C, "1b", "--nothing")
    said, students = exported()
    assert "enter 0" not in said
    assert students >= {A, B, C}


def test_only_the_edited_cells_of_grades_csv_become_overrides(small):
    small.settle("due: 2025-04-04\ntimezone: UTC\nlate_penalty: {flat: 1/3}")
    small.grade({A: small.key[A], B: {"1a": "about that", "1b": "1"}}, "--submitted", "2025-04-05 10:00")
    run("override", small.root, "--table", grades_with(small, {B: {"1b": "0.5"}, D: {"1a": "1"}}))
    assert given_by_a_person(small) == {(B, "1b"): "0.5", (D, "1a"): "1"}


def test_an_old_grades_csv_does_not_undo_newer_marks(small):
    small.grade({A: small.key[A], B: small.key[B]})
    table = grades_with(small, {B: {"1b": "0.5"}})
    small.grade({C: small.key[C]}, name="later.csv")
    run("override", small.root, A, "1a", "0.25")
    assert f"stay as they now are: {A} (1a), {C} (1a)" in run("override", small.root, "--table", table).stderr
    assert small.totals == {A: 1.25, B: 1.5, C: 2, D: 0}


def test_a_cell_that_was_edited_in_both_places_is_refused(small):
    small.grade({A: small.key[A]})
    table = grades_with(small, {A: {"1a": "0.5"}})
    run("override", small.root, A, "1a", "0.25")
    assert "row 2, column 1a: the marks have changed" in refusal("override", small.root, "--table", table)


def test_a_new_grades_csv_can_put_a_mark_back(small):
    small.grade({A: small.key[A]})
    run("override", small.root, A, "1a", "0.25")
    run("override", small.root, "--table", grades_with(small, {A: {"1a": "1"}}))
    assert small.totals[A] == 2


def test_every_fault_is_named_and_nothing_is_saved(small):
    run("void", small.root, "1b")
    rows = [
        ["student_id", "name", "1a", "1b"],
        [A, "", "0.5", "1"],
        [B, "", "absent", ""],
        [C, "Sample Student 4", "1", ""],
        [D, "", "-1", ""],
        [A, "", "1", ""],
        ["404", "", "1", ""],
        ["", "Average", "0.5", ""],
    ]
    before = snapshot(small.root)
    said = refusal("override", small.root, "--table", write_csv(small.beside / "marks.csv", rows))
    for fault in (
        "row 2, column 1b: item 1b is void",
        "row 3, column 1a: 'absent' is not a mark from 0 to 1",
        f"row 4: the id is that of {C}, but the name or email is that of {D}",
        "row 5, column 1a: '-1'",
        f"row 6: {A} is in row 2 too",
        "row 7: no student has the id '404'",
        "row 8: this row has points, but no student id",
    ):
        assert fault in said
    assert snapshot(small.root) == before


@pytest.mark.parametrize("kind", ["workbook", "semicolons", "korean"])
def test_tables_as_people_save_them(small, kind):
    path = small.beside / "marks.csv"
    if kind == "workbook":
        path = write_workbook(path.with_suffix(".xlsx"), [["Exam"], [], ["ID", "Q1a (1 pt)", "1(b)"], [1001, 1 / 3, 1]])
    elif kind == "semicolons":
        write_csv(path, [["student_id", "1a", "1b"], [A, "0,3333", " 1,00E+00 "]], delimiter=";")
    else:
        write_csv(path, [["학번", "1a번", "1b번"], [A, "0.3333점", "１"]], encoding="cp949")
    run("override", small.root, "--table", path)
    assert given_by_a_person(small) == {(A, "1a"): "0.3333", (A, "1b"): "1"}


def test_points_out_of_a_total_are_not_read_as_a_fraction(small):
    small.settle("points: {1a: 5}")
    run("grade", small.root, "--rekey")
    assert "Give one number" in refusal("override", small.root, "--table", small.table({A: {"1a": "3/5"}}))


def test_a_column_that_is_not_read_is_named(small):
    table = write_csv(small.beside / "marks.csv", [["student_id", "1a", "second part"], [A, "1", "0.5"]])
    assert "were not read: second part" in run("override", small.root, "--table", table).stderr


def test_a_table_with_no_points_is_refused(small):
    assert "no points in it" in refusal("override", small.root, "--table", small.table({A: {}}))


def test_a_table_and_one_mark_cannot_be_given_together(small):
    run("override", small.root, A, "1a", "1", "--table", small.table({}), status=2)
    run("override", small.root, A, "1a", status=2)


def test_an_old_table_does_not_undo_changes_that_left_the_total_as_it_was(small):
    small.grade({A: small.key[A] | {"1b": "1"}, B: small.key[B]})
    table = grades_with(small, {B: {"1b": "0.5"}})
    run("override", small.root, A, "1a", "0.5")
    run("override", small.root, A, "1b", "0.5")
    run("override", small.root, "--table", table)
    assert (small.grades[A]["1a"], small.grades[A]["1b"], small.totals[B]) == ("0.5", "0.5", 1.5)


def test_a_cell_that_waited_does_not_replace_the_zero_that_a_colleague_has_given(small):
    small.grade({A: {"1a": "3 or 4"}})
    table = grades_with(small, {A: {"1a": "0.5"}})
    run("review", small.root, typed="z\n")
    assert "the marks have changed" in refusal("override", small.root, "--table", table)


def test_an_old_table_whose_total_was_worked_out_again_undoes_nothing(small):
    small.grade({A: small.key[A]})
    table = grades_with(small, {A: {"1b": "0.5", "total": "1.5"}})
    run("override", small.root, A, "1a", "0.25")
    run("override", small.root, "--table", table)
    assert (small.grades[A]["1a"], small.grades[A]["1b"]) == ("0.25", "0.5")


def test_a_total_that_was_worked_out_again_does_not_hide_an_edit(small):
    small.grade({A: small.key[A], B: small.key[B]})
    run("override", small.root, "--table", grades_with(small, {A: {"1b": "0", "total": "1"}}))
    assert small.totals[A] == 1
