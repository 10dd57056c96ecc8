"""What dealing freezes and refuses, and how a sheet prints its numbers."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest
import yaml

from grader import check
from grader.bank import dealing
from grader.bank.grading import mark_problem
from grader.bank.instance import Instance
from grader.bank.problem import Problem
from grader.course.folder import Folder
from grader.course.issued import load_issued
from grader.errors import GraderError
from grader.lms import quiz
from grader.marking.numbers import DEFAULT
from grader.marking.options import say_the_same
from grader.render.statement import statement, wordings
from tests.support import ROSTER, A, Homework, refusal, run

HEIGHTS = """id: heights
params: {xbar: 172.1..172.9 step 0.1}
textbook: {xbar: 172.3}
model: mu ~ Normal(170, 25); y ~ Normal(mu, 36)
data: "y = {n: 9, mean: xbar}"
text: The sample mean is {{ xbar }}.
parts: [{ask: mean(mu), text: Mean.}, {ask: var(mu), text: Variance.}]
"""
OPTIONS = """id: options
params: {k: 1..9}
text: Choose.
parts:
  - choices: [{text: "{{ k }}/4", correct: true}, {text: {en: "A third", ko: "0.5"}}]
"""
NOTE = "at least 5 significant digits"


def problem_of(text):
    return Problem.model_validate(yaml.load(text, yaml.BaseLoader))


def digits_of(model, data, ask):
    parts = [{"ask": ask}]
    return dealing.textbook(Problem(id="own", text="Text.", model=model, data=data, parts=parts)).digits.get(0, 3)


@pytest.mark.parametrize(
    ("model", "data", "ask", "digits"),
    [
        ("p ~ Beta(2, 2); k ~ Binomial(10, p)", "k = 7", "mean(p)", 3),
        ("p ~ Beta(2, 2); k ~ Binomial(3000, p)", "k = 2100", "mean(p)", 4),  # 0.69973, against 0.69987 and 0.7
        ("p ~ Beta(2, 2); k ~ Binomial(3000, p)", "k = 2100", "posterior(p)", 3),
        ("mu ~ Normal(170, 100)", "", "median(mu)", 3),
        ("mu ~ Normal(170, 99)", "", "median(mu)", 4),
        ("mu ~ Normal(170, 0.04)", "", "interval(mu)", 5),
        ("mu ~ Normal(170, 0.04)", "", "posterior(mu)", 5),
        ("mu ~ Normal(170, 0.04)", "", "var(mu)", 3),
    ],
)
def test_digits_tell_the_key_from_a_mistake_and_resolve_the_posterior(model, data, ask, digits):
    assert digits_of(model, data, ask) == digits


@pytest.fixture
def heights(tmp_path):
    (tmp_path / "heights.yaml").write_text(HEIGHTS.replace("172.1..172.9 step 0.1", "[172.3]"))
    run("init", tmp_path / "hw", "--seed", "a-test-seed", "--problems", tmp_path / "heights.yaml")
    return Homework(tmp_path / "hw")


def sheet_of(homework):
    return (homework.root / "sheets" / f"{A}.html").read_text("utf-8")


def test_the_sheet_the_quiz_and_the_marker_all_hold_to_the_digits(heights):
    heights.enrol(ROSTER[:1])
    issued = load_issued(Folder(heights.root))
    (instance,) = issued.instances(issued.students[0])
    assert instance.variant.digits == instance.with_keys().digits == {0: 5}
    mean = float(Fraction(instance.variant.keys[0]))
    answers = [f"{mean:.2f}", f"{mean:.0f}", f"{mean + 0.8:.2f}"]
    assert [check(text, assignment=heights.root, student=A, item="1a").score for text in answers] == [1, 0.5, 0]
    heights.grade({A: {"1a": answers[1]}}, "--rekey")
    assert heights.totals[A] == 0.5
    assert sheet_of(heights).count(NOTE) == 1 and f"<i>Give {NOTE}.</i>" in heights.page(A)
    ((drawn,),) = quiz.draw(load_issued(Folder(heights.root)), 1)
    assert NOTE in drawn.asking(drawn.items[0]) and drawn.number(drawn.items[0]).margin < 0.01


def test_a_sheet_that_promised_three_digits_keeps_them(heights):
    heights.enrol(ROSTER[:1])
    issued = heights.issued
    (variant,) = issued["questions"][0]["variants"].values()
    del variant["digits"]
    (heights.root / "issued.json").write_text(json.dumps(issued))
    mean = float(Fraction(variant["keys"][0]))
    heights.grade({A: {"1a": f"{mean:.0f}"}}, "--rekey")
    assert heights.totals[A] == 1 and NOTE not in heights.page(A)


@pytest.mark.parametrize("tolerance", ["{digits: 3}", "{abs: 0.1}"])
def test_the_instructors_own_tolerance_is_left_alone(heights, tolerance):
    settings = heights.root / "assignment.yaml"
    content = yaml.safe_load(settings.read_text("utf-8")) | {"tolerance": yaml.safe_load(tolerance)}
    content["problems"] = [{"use": "../heights.yaml", "variant": "textbook"}]
    settings.write_text(yaml.safe_dump(content))
    heights.enrol(ROSTER[:1])
    assert "digits" not in heights.issued["questions"][0]["variants"]["textbook"] and NOTE not in sheet_of(heights)


def test_numbers_that_come_round_again_have_their_digits_too():
    problem = problem_of(HEIGHTS)
    first = dealing.deal(problem, "seed", 12)
    later = dealing.deal(problem, "seed", 3, [replace(variant, digits={}) for variant in first])
    assert all(variant.digits[0] >= 4 for variant in first + later)


def test_a_quizs_box_takes_a_value_from_a_printed_table(tmp_path):
    text = "id: tail\nmodel: t ~ Normal(1, 1/2)\ntext: Text.\nparts: [{ask: P(t < 0), text: Find it.}]\n"
    (tmp_path / "tail.yaml").write_text(text)
    homework = Homework.issue(tmp_path / "hw", "--problems", tmp_path / "tail.yaml", roster=ROSTER[:1])
    ((drawn,),) = quiz.draw(load_issued(Folder(homework.root)), 1)
    number = drawn.number(drawn.items[0])
    assert 0.0793 <= number.value + number.margin < 0.0795


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Beta(3, 4)", "Beta(3,4)", True), (r"$\frac{1}{2}$", "50%", True), ("Beta(1, 1)", "Uniform(0, 1)", True),
        ("The mean is 2/4.", "the mean is $0.5$", True), ("$2(x + 1)$", "$2x + 2$", True), ("1/3", "0.333", False),
        ("The mean is 0.5", "The mode is 0.5", False), ("$p > 0.5$", "$p < 0.5$", False), ("(0, 1)", "[0, 1]", False),
        ("$P(A \\mid B)$", "$P(B \\mid A)$", False), ("N(0, 2)", "N(0, sd=2)", False), ("Yes", "No", False),
        ("A Normal prior", "A Laplace prior", False), ("More than 3", "Less than 3", False), ("5 m", "5 s", False),
    ],
)  # fmt: skip
def test_whether_two_options_say_the_same(first, second, same):
    assert say_the_same(first, second) == say_the_same(second, first) == same


def test_no_variant_has_equal_options_in_any_language():
    assert {variant.values["k"] for variant in dealing.deal(problem_of(OPTIONS), "seed", 20)} == set("13456789")
    with pytest.raises(GraderError, match="two options say the same"):
        dealing.textbook(problem_of(OPTIONS + "textbook: {k: 2}"))


def test_lint_objects_to_equal_options(tmp_path):
    path = tmp_path / "options.yaml"
    path.write_text(OPTIONS)
    assert "1 of 9 not issued: part 1: two options say the same" in run("lint", path).stdout
    path.write_text(OPTIONS.replace("1..9", "[2]"))
    assert "two options say the same" in refusal("lint", path)


def test_the_twin_of_the_right_option_on_an_older_sheet_goes_to_a_person():
    problem = problem_of(OPTIONS)
    variant = Instance(problem, dealing.dressed(problem, {"k": 2}, "")).with_keys()
    other = "AB".replace(variant.keys[0], "")
    assert mark_problem(Instance(problem, variant), [other], [DEFAULT], wordings)[0].status == "review"


@pytest.mark.parametrize(
    ("written", "value", "printed"),
    [
        ("$@^2$", "-3", "$(-3)^2$"), ("${ @ }^2$", "-3", "${ (-3) }^2$"), ("$@!$", "-3", "$(-3)!$"),
        ("$x - @$", "-3", "$x - (-3)$"), ("$x @$", "-3", "$x (-3)$"), (r"$2 \cdot @$", "-3", r"$2 \cdot (-3)$"),
        (r"$\sin @$", "-3", r"$\sin (-3)$"), ("$|x| @$", "-3", "$|x| (-3)$"), ("$|@|$", "-3", "$|-3|$"),
        ("$x = @$", "-3", "$x = -3$"), ("$N(@, @)$", "-3", "$N(-3, -3)$"), (r"$x \le @$", "-3", r"$x \le -3$"),
        ("$@ x$", "-3", "$-3 x$"), ("$x^@$", "-3", "$x^{-3}$"), ("$x_@$", "12", "$x_{12}$"),
        ("$x^{ @ }$", "-3", "$x^{ -3 }$"), (r"$\sqrt@$", "12", r"$\sqrt{12}$"),
        (r"$\frac@@$", "12", r"$\frac{12}{12}$"),
        (r"$\frac{ @ }{ @ }$", "-3", r"$\frac{ -3 }{ -3 }$"), (r"$\frac{ @ }{ @ }$", "2/3", r"$\frac{ 2/3 }{ 2/3 }$"),
        ("$1/@$", "2/3", "$1/(2/3)$"), ("$@^2$", "2/3", "$(2/3)^2$"), ("$@ x$", "2/3", "$(2/3) x$"),
        ("$x + @$", "2/3", "$x + 2/3$"), ("$2@$", "3", r"$2\cdot 3$"), ("$@ @$", "3", r"$3 \cdot 3$"),
        ("$@@$", "-3", "$-3(-3)$"), ("$@ 2^x$", "3", r"$3 \cdot  2^x$"), ("$1/2@$", "3", "$1/2(3)$"),
        ("$0.@$", "3", "$0.3$"), ("$$@^2$$", "-3", "$$(-3)^2$$"), ("$@^2$", "3", "$3^2$"),
        ("${{ m | frac }}^2$", "2/3", r"$\left(\frac{2}{3}\right)^2$"),
        ("$2{{ m | frac }}$", "2/3", r"$2\cdot \frac{2}{3}$"),
        ("$x {{ m | signed }}$", "-3", "$x - 3$"), ("$x {{ m | signed }} y$", "2/3", "$x + (2/3) y$"),
        ("${{ m | percent }}$", "1/4", r"$25\%$"), ("${{ m | float }}$", "1/100000", "$0.00001$"),
        ("It is @, or 1/@, or @^2.", "-3", "It is -3, or 1/(-3), or (-3)^2."), ("In 20@.", "27", "In 2027."),
        ("It costs $@ or $@.", "3", "It costs $3 or $3."), ("Over 1/@.", "2/3", "Over 1/(2/3)."),
    ],
)  # fmt: skip
def test_a_number_never_changes_the_meaning_of_its_formula(written, value, printed):
    problem = Problem(id="own", params={"m": value}, text=written.replace("@", "{{ m }}"), parts=[{"manual": True}])
    assert statement(Instance(problem, dealing.textbook(problem)), "en").text == printed
