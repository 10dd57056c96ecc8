"""Practice must give away nothing of a sheet."""

import pytest

from tests.practising import PracticeCourse, Practising
from tests.support import DOUBLING, ROSTER, A, B, run

FEW = "id: few\nparams: {k: 1..7}\ntext: Take {{ k }}.\nparts: [{key: 2*k, text: Double it.}]\n"
# Many sets of numbers share the first part's answer.
PAIR = "id: pair\nparams: {j: 1..3, k: 11..90}\ntext: T\nparts: [{key: 2*j, text: J}, {key: j*k, text: K}]\n"
MIXED = DOUBLING + "  - {text: Is that even, choices: [{text: Always, correct: true}, {text: Never}]}\n"
PROOF = """id: proof
params: {a: 2..3, cups: 1..6}
model: p ~ Beta(a, 5); k ~ Binomial(10, p)
data: k = 4
text: T
parts: [{ask: derive(p)}, {key: 100*cups, text: C}]
"""
FIXED = "id: fixed\nmodel: q ~ Beta(2, 5); y ~ Binomial(10, q)\ndata: y = 4\ntext: T\nparts: [{ask: mean(q)}]\n"
PAST, TO_COME = "due: 2020-01-01 12:00\ntimezone: UTC", "due: 2999-01-01 12:00\ntimezone: UTC"
STEPS = ("begin", "keep", "lines", "check", "hint", "solution")


@pytest.fixture
def course(tmp_path):
    return PracticeCourse(tmp_path / "course")


def practise(course, open_class, problem, student=A):
    course.write("problems/own.yaml", problem)
    course.open("problems/own.yaml")
    return Practising(open_class(course.root), student, "problems/own.yaml")


def variants(homework):
    return list(homework.issued["questions"][0]["variants"].values())


def dealt(student, times):
    return [student.begin() and student.variant for _ in range(times)]


@pytest.mark.parametrize(
    "on_the_sheets",
    [FEW, "id: copy\nparams: {m: 1..7}\ntext: Here is {{ m }}.\nparts: [{key: 2 * m, text: Twice}]\n"],
    ids=["the same", "a copy with another id and letter"],
)
def test_numbers_are_on_no_sheet_and_come_again_only_when_there_are_no_others(course, open_class, on_the_sheets):
    course.write("exam/copy.yaml", on_the_sheets)
    exam = course.issue("exam", "copy.yaml", settings="")
    exam.enrol(ROSTER[:2])  # two have left
    run("release", exam.root)
    free = set("1234567") - {value for variant in variants(exam) for value in variant["values"].values()}
    numbers = [variant.values["k"] for variant in dealt(practise(course, open_class, FEW), 6)]
    assert set(numbers[:3]) == free
    assert numbers[3:] == numbers[:3]


def test_when_every_set_of_numbers_is_on_a_sheet_both_are_told(course, open_class):
    course.write("problems/own.yaml", FEW)
    exam = course.issue("exam", "../problems/own.yaml", "versions: 6")
    left = set("1234567") - {variant["values"]["k"] for variant in variants(exam)}
    student = practise(course, open_class, FEW + f"textbook: {{k: {left.pop()}}}\n")
    assert "Only 1 set" in open_class(course.root).instructor().text("/practice")
    course.issue("hw", "{use: ../problems/own.yaml, variant: textbook}")
    assert "no numbers to spare" in student.send("begin", 422)["error"]
    assert "Every set of its numbers is on a sheet" in open_class(course.root).instructor().text("/practice")


def test_other_numbers_never_give_an_answer_of_ones_own_open_sheet(course, open_class):
    course.write("problems/own.yaml", PAIR)
    homework = course.issue("hw", "../problems/own.yaml")
    own = set(homework.key[A].values())
    assert not any(own & set(variant.keys) for variant in dealt(practise(course, open_class, PAIR), 12))


def test_a_classmates_answer_is_avoided_where_it_can_be(course, open_class):
    problem = PAIR.replace("1..3", "1..9")
    course.write("problems/own.yaml", problem)
    held = {variant["keys"][0] for variant in variants(course.issue("hw", "../problems/own.yaml"))}
    assert not held & {variant.keys[0] for variant in dealt(practise(course, open_class, problem), 12)}


def test_no_open_sheets_derivation_is_dealt_under_other_numbers(course, open_class):
    course.write("problems/own.yaml", PROOF)
    homework = course.issue("hw", "../problems/own.yaml")
    assert {variant["values"]["a"] for variant in variants(homework)} == {"2", "3"}
    student = practise(course, open_class, PROOF)
    assert "no numbers to spare" in student.send("begin", 422)["error"]
    assert "Nearly every answer" in open_class(course.root).instructor().text("/practice")
    run("release", homework.root)
    assert student.begin()["attempt"]


def test_a_copy_with_its_numbers_written_in_is_a_sheet_too(course, open_class):
    course.write("exam/fixed.yaml", FIXED)
    run("release", course.issue("exam", "fixed.yaml", settings="").root)
    assert {variant.values["a"] for variant in dealt(practise(course, open_class, PROOF), 4)} == {"3"}


def test_a_model_with_no_parameter_in_it_leaves_the_other_numbers_free(course, open_class):
    problem = DOUBLING + "  - {model: 'p ~ Beta(2, 2); y ~ Bernoulli(p)', data: y = 1, ask: 'P(p > k/1000)'}\n"
    course.write("problems/own.yaml", problem)
    course.issue("hw", "../problems/own.yaml")
    assert practise(course, open_class, problem).begin()["attempt"]


def test_an_attempt_ends_when_a_sheet_is_issued_with_its_numbers(course, open_class):
    course.issue("first", "why-approximate")
    student = practise(course, open_class, FEW)
    student.begin()
    before = student.variant.values
    course.write("exam/copy.yaml", FEW + f"textbook: {{k: {before['k']}}}\n")
    course.issue("exam", "{use: copy.yaml, variant: textbook}", settings="")
    for step in STEPS[1:]:
        assert "no longer be practised" in student.send(step, 409, item="1", answers={"1": "2"})["error"]
    student.reload()
    assert student.variant.values != before


def test_an_attempt_ends_when_its_problem_is_edited(course, open_class):
    course.issue("first", "why-approximate")
    student = practise(course, open_class, FEW)
    student.begin()
    course.write("problems/own.yaml", FEW.replace("2*k", "20*k"))
    assert "no longer be practised" in student.send("check", 409, answers={"1": "2"})["error"]


def test_one_constant_part_closes_a_problem_at_every_step_until_the_homework_is_over(course, open_class):
    course.issue("first", "why-approximate")
    student = practise(course, open_class, MIXED)
    student.begin()
    course.write("hw/copy.yaml", MIXED.replace("doubling", "renamed"))
    homework = course.issue("hw", "copy.yaml")
    for step in STEPS:
        assert "is in “Title of hw”" in student.send(step, 422, item="1a", answers={"1a": "2"})["error"]
    assert "is in “Title of hw”" in student.guest.text("/me/practice")
    assert "can still earn marks in Title of hw" in open_class(course.root).instructor().text("/practice")
    run("release", homework.root)
    student.begin()


@pytest.mark.parametrize(
    ("settings", "is_released", "is_closed"),
    [
        ("", False, True),
        ("", True, False),
        (TO_COME, True, True),
        (PAST, False, True),
        (PAST, True, False),
        (f"{PAST}\nextensions: {{'{B}': 2999-01-01 12:00}}", True, True),
        (f"{PAST}\nlate_penalty: {{flat: 50%}}", False, True),
        (f"{PAST}\nlate_penalty: {{per_day: 10%}}", False, False),
        (f"{PAST}\nlate_penalty: {{flat: 100%}}\non_paper: true", False, True),
    ],
)
def test_it_is_open_as_homework_while_anyone_can_earn_marks(course, open_class, settings, is_released, is_closed):
    exam = course.issue("exam", "why-approximate", settings)
    if is_released:
        run("release", exam.root)
    course.open("why-approximate")
    reply = Practising(open_class(course.root), A, "why-approximate").send("begin", 422 if is_closed else 200)
    assert ("kept back for now" in reply.get("error", "")) == is_closed
    assert "exam" not in reply.get("error", "")  # it is not online, and may be still to come


def test_all_practice_stops_while_an_assignment_cannot_be_read(course, open_class):
    course.issue("first", "why-approximate")
    (course.issue("exam", "why-approximate").root / "issued.json").write_text("{")
    student = practise(course, open_class, FEW)
    assert "Practice is paused" in student.send("begin", 422)["error"]
    assert "the sheets of exam cannot be read" in open_class(course.root).instructor().text("/practice")
