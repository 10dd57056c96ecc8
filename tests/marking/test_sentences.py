"""Short answers typed as sentences. The table of cases is model-written and model-labelled."""

import subprocess
import sys

import pytest

from grader import check
from grader.bank import dealing, library
from grader.bank.grading import mark_problem
from grader.bank.instance import Instance
from grader.marking.key import Key
from grader.marking.key_text import read_key_tree
from grader.marking.numbers import DEFAULT
from grader.marking.short import mark_short
from grader.render.statement import wordings
from tests.support import cases

COIN = {"model": "p ~ Beta(2, 2); k ~ Binomial(10, p)", "data": "k = 7", "ask": "mean(p)"}


@pytest.mark.parametrize("case", cases("typed-answers.jsonl"))
def test_a_typed_answer(case):
    expect = case["expect"]
    result = check(**{field: value for field, value in case.items() if field != "expect"})
    assert result.status in expect["status"], (case, result)
    assert result.reason in expect.get("reason", [result.reason]), (case, result)


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("[138.49, 162.98]", "150.73 +- 12.24"),
        ("[66.71, 75.29]", "[66.71 g, 75.29 g]"),
        ("7/50", "0.14/hr"),
        ("11/4", "2와 4분의 3"),
        ("3/2", "3:2"),
        ("Beta(9, 5)", "$p$의 사후분포는 Beta(9, 5)이다"),
        ("[1.922, 4.314]", "[1] 1.92 4.31"),
    ],
)
def test_a_common_way_to_write_the_right_answer(key, answer):
    assert check(answer, key=key).status == "correct"


@pytest.mark.parametrize("word", ["tanks", "cars", "zorbles", "kPa", "마리", "그루"])
@pytest.mark.parametrize("form", ["{value} {word}", "{word}: {value}", "the {word} is {value}"])
def test_an_unknown_word_changes_neither_a_right_mark_nor_a_named_mistake(word, form):
    right, wrong = (check(form.format(value=value, word=word), **COIN) for value in ("9/14", "0.7"))
    assert (right.status, wrong.status, wrong.reason) == ("correct", "incorrect", "ignored-prior")


@pytest.mark.parametrize("answer", ["mode = 9/14", "With a Beta(3, 3) prior the mean is 9/14", "mean 0.7, mode 9/14"])
def test_a_right_value_that_is_not_credited_is_not_shown_as_something_else(answer):
    result = check(answer, **COIN)
    assert (result.status, result.reason, result.read_as) == ("review", "other-quantity", "")


def test_a_long_row_of_numbers_that_never_closes_is_read_in_good_time():
    assert check("[1.9" + " 42" * 200 + " x", key="[1, 2]").status == "review"


def test_a_second_distribution_with_too_many_parameters_is_left_to_a_person():
    assert mark_short("Beta(9, 5), Poisson(9, 5)", Key(read_key_tree("Beta(9, 5)"))).status == "review"


def test_a_bullet_before_a_conditional_is_no_sign():
    assert mark_short("- μ|x ~ N(1, 2)", Key(read_key_tree("Normal(1, 2)"))).status == "correct"


def test_the_caret_allows_for_text_that_was_rewritten():
    *_, line, caret = check("0.(3) + @", key="1/3").feedback.split("\n")
    assert line[len(caret) - 1] == "@"


@pytest.mark.parametrize(
    ("answers", "mark"),
    [
        (("9", "5", "After 7 heads in 10 tosses we have Beta(9, 5), so the mean is 9/14"), (1, None)),
        (("9", "12", "The posterior is Beta(9, 12), so the mean is 9/21"), (1, "follow-through")),
        (("9", "5", "The posterior is Beta(9, 12), so the mean is 9/14"), (None, "other-quantity")),
    ],
)
def test_a_side_statement_on_a_sheet_may_rest_on_the_students_own_earlier_parts(answers, mark):
    problem = library.load("10.1")
    *_, last = mark_problem(Instance(problem, dealing.textbook(problem)), answers, [DEFAULT] * 3, wordings)
    assert (last.score, last.reason) == mark


def test_a_sentence_is_marked_against_a_key_without_sympy():
    code = (
        "import grader, sys; grader.check('prior 0.5, so the mean is 9/14', key='9/14'); print('sympy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "False\n"


@pytest.mark.parametrize("answer", ["Theorem 10.3", "Problem 2", "E[1 - p | k] = 9/14", "E[p^2 | k] = 9/14"])
def test_a_reference_or_another_functions_mean_goes_to_a_person(answer):
    result = check(answer, model="p ~ Beta(2, 2); k ~ Binomial(10, p)", data="k = 7", ask="mean(p)")
    assert result.status == "review"


@pytest.mark.parametrize(
    "answer",
    [
        "p. 2",
        "see fig. 3",
        "on page 3",
        "page 2 of my scan",
        "in the photo, line 3",
        "2쪽 참고",
        "사진 1 참고",
        "2번과 같음",
        "page 3",
        "see pages 2-3",
        "the answer is on page 3",
        "the mean is in exhibit 3",
        "14. See page 2 for the working.",
        "Eq. (3)",
        "3쪽",
        "2-3쪽",
        "풀이는 3쪽에",
        "답은 3페이지",
        "위와 같음 (1)",
    ],
)
def test_a_number_that_may_point_elsewhere_gets_no_zero(answer):
    assert check(answer, key="14").status == "review"


@pytest.mark.parametrize("key", ["3", "14"])
@pytest.mark.parametrize("answer", ["page 3", "사진 3", "hw3.pdf", "과제3.hwp", "hw3 final.docx", "3.JPG"])
def test_a_place_or_a_files_name_is_no_value_even_if_its_number_is_the_key(answer, key):
    assert check(answer, key=key).status == "review"


@pytest.mark.parametrize("answer", ["3 pages", "3장", "3 (see my photo)", "3.Done"])
def test_a_right_amount_keeps_its_marks_beside_a_word_for_a_place(answer):
    assert check(answer, key="3").status == "correct"


@pytest.mark.parametrize("answer", ["3 cars", "it is 3 red cars", "the answer is 2", "Ans. 2", "답은 3개", "3명입니다"])
def test_an_amount_that_is_wrong_gets_its_zero(answer):
    assert check(answer, key="14").status == "incorrect"
