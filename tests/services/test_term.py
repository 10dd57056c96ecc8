import json
from fractions import Fraction
from itertools import combinations

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from grader.course.term.scores import Score, Scored, State
from grader.course.term.weighing import Group, Subtotal
from tests.support import ROSTER, A, B, C, D, refusal, run, write_workbook

LETTERS = "letters: {A: 90, B: 80%, F: 0}\n"
WEIGHTS = """categories:
  homework: {weight: 40%, assignments: [hw1, hw2, hw3], drop_lowest: 1}
  midterm: {weight: 60%, assignments: [midterm]}
"""
PROJECT = """categories:
  homework: {weight: 50%, assignments: [hw1]}
  project: {weight: 50%, assignments: [project]}
outside:
  project: {file: scores.csv, max: 20}
"""
EVERYONE = dict.fromkeys((A, B, C, D), 10)


@pytest.fixture
def course(term_course):
    return term_course


def one_category(names, more=""):
    return f"categories:\n  all: {{weight: 100%, assignments: [{names}], {more}}}\n{LETTERS}"


def test_a_half_entered_paper_exam_gives_no_letter(course):
    exam = course.start("exam")
    settings = exam.root / "assignment.yaml"
    settings.write_text(settings.read_text("utf-8").replace("1b: 0", "1b: 10"), "utf-8")
    exam.enrol(ROSTER)
    run("override", exam.root, "--table", exam.table({A: {"1a": "10", "1b": "0"}, B: {"1a": "10"}}))
    course.set(one_category("exam"))
    rows = course.term()
    assert [(rows[own]["percent"], rows[own]["letter"]) for own in (A, B)] == [(50, "F"), (50, None)]
    assert "so they count as 0 for now: 1b." in run("term", course.root, "--student", B).stdout


def test_weights_drops_and_every_step(course):
    course.add("hw1", {A: 10, B: 4, C: 5})
    course.add("hw2", {A: 6, B: 8}, settings=f"excused: [{C}]")
    course.add("hw3", {A: 9, C: 7})
    course.add("midterm", {A: 45, B: 25, D: 50}, out_of=50, settings=f"excused: [{C}]")
    course.set(WEIGHTS + LETTERS)
    rows = course.term()
    assert list(rows[A]) == [
        "student_id", "name", "hw1", "hw2", "hw3", "midterm", "homework %", "midterm %", "percent", "letter", "pending",
        "note",
    ]  # fmt: skip
    assert {own: (row["percent"], row["letter"]) for own, row in rows.items()} == {
        A: (92, "A"),
        B: (54, "F"),  # the missing one is dropped
        C: (70, "F"),  # an excusal uses up no drop, and the midterm's weight passes to the homework
        D: (60, "F"),
    }
    steps = [(row["step"], row["percent"], row["adds"]) for row in course.sheet("steps") if row["student_id"] == A]
    assert steps == [
        ("hw1", 100, None), ("hw2", 60, None), ("hw3", 90, None), ("subtotal", 95, 38),
        ("midterm", 90, None), ("subtotal", 90, 54), ("term", 92, None),
    ]  # fmt: skip
    assert [(row["letter"], row["students"]) for row in course.sheet("letters")] == [("A", 1), ("B", 0), ("F", 3)]
    said = run("term", course.root, "--student", "sample1@example.com").stdout
    assert "(10 + 9) ÷ (10 + 10) = 95%" in said and "40% × 95% + 60% × 90% = 92%" in said
    assert "(40% × 70%) ÷ 40% = 70%" in run("term", course.root, "--student", C).stdout
    schema = json.loads(run("schema", "course").stdout)
    jsonschema.validate(yaml.safe_load(WEIGHTS + LETTERS), schema)
    jsonschema.validate(yaml.safe_load(PROJECT), schema)


@pytest.mark.parametrize("settings", [None, "# nothing yet\n", "title: Sample course\n"])
def test_a_course_without_categories_is_added_up_as_its_assignments_are(course, settings):
    roots = [course.add("hw2", {A: 1}, out_of=22).root, course.add("hw10", {B: 3}, roster=ROSTER[:2]).root]
    course.start("hw11")
    if settings:
        course.set(settings)
    run("term", *roots, "--out", course.out)
    named = course.sheet("term")
    assert list(course.term().values()) == named
    assert list(named[0].values())[2:] == [1, None, 1, 32, 3.12, 0]


def test_unequal_maxima(course):
    for name, points, out_of in (("a", 1, 2), ("b", 60, 100), ("c", 10, 10)):
        course.add(name, {A: points}, out_of, ROSTER[:1])
    for more, percent in [
        ("", 63.39),
        ("combine: equally", 70),
        ("drop_lowest: 1", 91.67),  # without the 60%, which costs more than the 50%
        ("drop_lowest: 1, combine: equally", 80),
        ("drop_lowest: 7", 100),
    ]:
        course.set(one_category("a, b, c", more))
        assert course.column("percent") == {A: percent}


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(1, 12)), min_size=1, max_size=6), st.integers(0, 6))
def test_no_other_choice_of_drops_is_better(pairs, drops):
    scores = {Scored(str(n)): Score(State.MARKED, Fraction(a), Fraction(b)) for n, (a, b) in enumerate(pairs)}
    choices = combinations(pairs, max(len(pairs) - drops, 1))
    best = max(Fraction(sum(a for a, _ in kept), sum(b for _, b in kept)) for kept in choices)
    assert Subtotal(Group("all", list(scores), drops=drops), scores).share == best


def test_the_number_shown_decides_the_letter(course):
    course.add("exam", {A: "899.95", B: "899.9499", C: 900, D: "799.85"}, out_of=1000)
    course.set(one_category("exam"))
    shown = [(row["percent"], row["letter"]) for row in course.term().values()]
    assert shown == [(90, "A"), (89.99, "B"), (90, "A"), (79.99, "F")]
    assert "= 89.9949…%" in run("term", course.root, "--student", B).stdout


def test_one_who_joins_late_is_graded_and_one_who_leaves_is_not(course):
    course.add("hw1", {A: 10, B: 10, C: 10}, roster=ROSTER[:3])
    course.add("hw2", {A: 5, B: 5, D: 9}, roster=[*ROSTER[:2], ROSTER[3]])
    course.add("makeup", {A: 0}, roster=ROSTER[:1])
    course.set(one_category("hw1, hw2, makeup"))
    assert course.column("percent") == {A: 50, B: 75, C: None, D: 90}
    assert f"taken to have left: {C}." in course.said
    course.set(one_category("hw1, hw2, makeup") + f"grade_anyway: [{C}]\nleft: [sample2@example.com, 999]")
    assert course.column("letter") == {A: "F", B: None, C: "A", D: "A"}
    assert "on no roster: 999." in course.said


def test_a_category_that_a_late_joiner_never_had_is_not_passed_over_unasked(course):
    course.add("quiz", {A: 5}, roster=ROSTER[:3], settings="due: 2020-03-01")
    course.add("exam", EVERYONE, settings="due: 2020-06-01")
    course.set("categories: {q: {weight: 0.3, assignments: quiz}, e: {weight: 70, assignments: exam}}\n" + LETTERS)
    rows = course.term()
    assert (rows[A]["letter"], rows[D]["percent"], rows[D]["letter"]) == ("B", 100, None)


def test_what_is_still_to_come_is_no_zero_and_gives_no_letter(course):
    course.add("hw1", {A: 9, B: 8, C: 7}, settings=f"due: 2020-01-01\nextensions: {{{D}: 2999-01-01}}")
    course.add("hw2", {A: 10}, settings="due: 2999-01-01")
    course.add("hw3", {})
    course.start("hw4")
    course.set(one_category("hw1, hw2, hw3, hw4, final"))
    rows = course.term()
    assert [row["percent"] for row in rows.values()] == [95, 80, 70, None]
    assert [row["letter"] for row in rows.values()] == [None] * 4
    assert list(rows[B].values())[2:7] == [8, "not due", "no scores yet", "not issued", "not issued"]
    course.set(one_category("hw1") + "not_counted: [hw2, hw3]")
    assert course.column("letter") == {A: "A", B: "B", C: "F", D: None}


def test_review_and_held_work_leave_no_grade_even_where_they_might_be_dropped(course):
    course.add("hw1", EVERYONE)
    hw = course.add("hw2", {})
    hw.grade({A: {"1a": "see overleaf"}, D: hw.key[D]})
    hw.inbox({f"{B}_{C}.txt": "1a: 5"})
    course.set(one_category("hw1, hw2", "drop_lowest: 1"))
    assert [(row["percent"], row["pending"]) for row in course.term().values()] == [*[(None, 1)] * 3, (100, 0)]
    assert f"{A}, {B}, {C}." in course.said


def test_an_assignment_in_no_category_is_named_and_keeps_letters_back(course):
    course.add("hw1", EVERYONE)
    course.add("practice", {A: 1})
    course.set(one_category("hw1"))
    assert (course.term()[A]["percent"], course.term()[A]["letter"]) == (100, None)
    assert "In no category: practice." in course.said


@pytest.mark.parametrize(
    ("settings", "fault"),
    [
        ("categories: {a: {weight: 40%, assignments: [midterm]}, b: {weight: 50}}", "add up to 90% (a 40%, b 50%)"),
        ("categories: {a: {weight: 40%, assignments: midterm}, b: {weight: 60%, assignments: midterm}}", "twice"),
        (one_category("midterm, midterm"), "twice"),
        (one_category("midterm") + "not_counted: midterm", "twice"),
        (one_category("Midtrem"), "'midterm' is in no category"),
        (one_category("midterm, weeks/one"), "directly in the course's folder"),
        (one_category("midterm", "drop_lowest: -1"), "line 2"),
        (one_category("midterm", "drop: 1"), "line 2"),
        ("letters: {A: 90, B: 80}", "must start at 0"),
        ("letters: {A: 90, B: 90, F: 0}", "both start at 90"),
        ("letters: {A: 0.9, F: 0}", "as a percent"),
        ("letters: {A: 89.995, F: 0}", "two decimals"),
        ("outside: {p: {file: s.csv}}", "'max' is missing"),
        ("outside: {p: {file: s.csv, max: 0}}", "above 0"),
        ("outside: {p: {file: s.csv, max: 5}}", "s.csv: cannot be read"),
        ("outside: {p: {file: ../s.csv, max: 5}}", "outside the course's folder"),
        ("outside: {midterm: {file: s.csv, max: 5}}", "names an assignment too"),
    ],
)
def test_settings_that_cannot_be_meant_are_refused(course, settings, fault):
    course.add("midterm", {})
    course.set(settings)
    assert fault in course.refusal()


@pytest.mark.parametrize(
    ("cell", "percent"),
    [
        ("15", 87.5), (" 15.0 ", 87.5), ("15,5", 88.75), ("15점", 87.5), ("15 / 20", 87.5), ("75%", 87.5),
        ("１５", 87.5), ("0", 50), ("결시", 50), ("Excused", 100), ("면제", 100),
        ("", None), ("-", None), ("-3", None), ("21", None), ("1,234", None), ("7/10", None), ("A+", None),
        ("#N/A", None), ("2027-01-15", None),
    ],
)  # fmt: skip
def test_an_outside_cell_counts_or_is_named(course, cell, percent):
    course.add("hw1", {A: 10, B: 10}, roster=ROSTER[:2])
    course.scores([["학번", "점수"], [A, cell], [B, "20"]], encoding="cp949")
    course.set(PROJECT)
    assert course.column("percent") == {A: percent, B: 100}
    assert (f"project, {A}: " in course.said) == (percent is None)


def test_outside_rows_are_matched_by_id_or_email_and_never_by_name(course):
    course.add("hw1", EVERYONE)
    course.set(PROJECT.replace("scores.csv", "scores.xlsx"))
    rows = [
        ["Project marks"],
        ["No", "Student ID", "Name", "Email", "Project", "Attendance"],
        [1, int(A), "", "", 10, 1],
        [2, "", "", "SAMPLE2@example.com", 20, 1],
        [3, "", "Sample Student 3", "", 20, 1],
        [4, "777", "Sample Visitor", "", 20, 1],
        [5, D, "", "", 4, 1],
        [6, D, "", "", 5, 1],
        ["", "", "Average", "", 13.2, 1],
    ]
    write_workbook(course.root / "scores.xlsx", rows)
    assert course.column("percent") == {A: 75, B: 100, C: None, D: None}
    assert "not counted: row 5 (Sample Student 3), row 6 (777 Sample Visitor)." in course.said
    assert "Rows 7 and 8 give different scores" in course.said
    assert "are read from this file" in refusal("term", course.root, "--out", course.root / "scores.xlsx")


def test_blanks_as_zero_extra_credit_and_crossed_rows(course):
    course.add("hw1", EVERYONE)
    course.scores([["student_id", "email", "marks"], [A, "", "22"], [C, "sample4@example.com", "5"]])
    course.set(PROJECT.replace("max: 20", "max: 20, blank: zero, extra_credit: true"))
    assert course.column("percent") == {A: 105, B: 50, C: None, D: None}


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ([["name", "marks"], ["Sample Student 1", "5"]], "never matched by name"),
        ([["student_id", "x", "y"], [A, "5", "6"]], "say which `column`"),
        ([["student_id", "project", "Project "], [A, "5", "6"]], None),
        ([["student_id", "project", "project"], [A, "5", "6"]], "two columns"),
        ([["student_id", "marks"], ["777", "5"]], "none of its ids"),
        ([["student_id", "marks"], [A, "0.85"], [B, "1"]], "If the cells are percents"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(course, rows, fault):
    course.add("hw1", {A: 10})
    course.scores(rows)
    course.set(PROJECT)
    assert fault in course.refusal() if fault else course.term()[A]["project"] == 5
