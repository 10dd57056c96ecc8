"""Unnamed mistakes, grouped by their relation to each student's own key."""

import random

import pytest

from grader.course.answer_numbers import numbers_in
from grader.course.mistakes import Pattern
from grader.course.patterns import patterns
from grader.course.relations import WrongAnswer
from grader.marking.key_text import read_key_tree
from grader.render.mistake_names import pattern_name


def sheets(count, seed=0):
    chance = random.Random(seed)
    for _ in range(count):
        k, n = chance.randint(3, 40), chance.randint(41, 90)
        yield {"k": k, "n": n, "p": k / n, "chance": chance}


def wrong_answer(sheet, key, typed):
    """`key` and `typed` are formats, or functions of the sheet."""
    texts = (text(**sheet) if callable(text) else text.format(**sheet) for text in (typed, key))
    return WrongAnswer(*(numbers_in(read_key_tree(text)) for text in texts), {}, {"n": sheet["n"]})


def groups(answers, language="en"):
    return {pattern_name(Pattern(relation, "…"), language): places for relation, places in patterns(answers)}


def at_random(p, chance, **_):
    return f"{p * chance.uniform(1.1, 9):#.3g}"


@pytest.mark.parametrize(
    ("key", "typed", "name"),
    [
        ("{k}/{n}", lambda p, **_: f"{2 * p:#.2g}", "Gave twice the key"),
        ("{k}/{n}", lambda p, **_: f"{2 * float(f'{p:.3g}'):.4f}", "Gave twice the key"),
        ("{k}/{n}", lambda p, **_: f"{50 * p:#.3g}%", "Gave half the key"),
        ("{k}/{n}", "3*{k}/{n}", "Gave 3 times the key"),
        ("{k}/{n}", "2*{k}/(3*{n})", "Gave 2/3 times the key"),
        ("{k}/{n}", lambda p, **_: f"{p * 2**0.5:.5f}", "Gave about 1.41 times the key"),
        ("{k}/{n}", lambda p, **_: f"{p / 100:.6f}", "Gave the key divided by 100"),
        ("{k}/{n}", lambda p, **_: f"{p * 1000:.3g}", "Gave 1000 times the key"),
        ("{k}/{n}", lambda p, **_: f"{p + 0.05:#.3g}", "Gave the key plus 0.05"),
        ("{k}", lambda k, **_: str(k - 2), "Gave the key minus 2"),
        ("{k}", "{k} + {n}", "Gave the key plus the sheet's n"),
        ("{k}/{n}", "-{p:.4f}", "Gave the key with the opposite sign"),
        ("{k}/{n}", lambda p, **_: f"{1 / p:#.3g}", "Gave the reciprocal of the key"),
        ("{k}/{n}", lambda p, **_: f"{p * p:#.3g}", "Gave the square of the key"),
        ("{k}/{n}", "sqrt({k}/{n})", "Gave the square root of the key"),
        ("{k}/{n}", "1 - {k}/{n}", "Gave one minus the key"),
        ("{k}/{n}", lambda k, **_: "0.9999" if k % 2 else "9999/10000", "Gave …, whatever the sheet"),
        ("Beta({k}, {n})", "Beta({k}, {n} - 1)", "Only the parameter β is wrong: the key minus 1"),
        ("Beta({k}, {n})", "Beta({k} + 1, {n} + 1)", "Every number: the key plus 1"),
        ("Beta({k}, {n})", "Beta({n}, {k})", "Every number: as in the key, but swapped"),
        (
            "Normal({k}/{n}, {n})",
            "Normal({p:.4f}, sqrt({n}))",
            "Only the variance is wrong: the square root of the key",
        ),
        ("[{k}, {n}]", "[{k}, 10*{n}]", "Only the upper end is wrong: 10 times the key"),
        ("[{n} - {k}, {n} + {k}]", "[{n} - {k}/2, {n} + {k}/2]", "The right centre, but the width is half the key"),
        ("x/({k} + x)", "2*x/({k} + x)", "Gave twice the key"),
    ],
)
def test_a_relation_is_found_among_other_wrong_answers(key, typed, name):
    answers = [wrong_answer(sheet, key, typed if n < 10 else at_random) for n, sheet in enumerate(sheets(20))]
    assert groups(answers) == {name: list(range(10))}
    assert "{" not in next(iter(groups(answers, "ko")))


def test_two_students_are_enough_where_chance_cannot_explain_them():
    answers = [wrong_answer(sheet, "{k}/{n}", lambda p, **_: f"{2 * p:#.3g}") for sheet in sheets(2)]
    assert (groups(answers), groups(answers[:1])) == ({"Gave twice the key": [0, 1]}, {})


def test_a_factor_that_holds_the_variable_is_no_constant():
    assert groups([wrong_answer(sheet, "x^{k}*(1 - x)", "x^({k} + 1)*(1 - x)") for sheet in sheets(12)]) == {}


def test_where_all_have_one_key_the_relation_is_named_and_not_the_value():
    assert list(groups([wrong_answer(sheet, "9/14", "1.29") for sheet in sheets(9)])) == ["Gave twice the key"]


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("{k}/{n}", at_random),
        ("{k}/{n}", lambda chance, **_: f"{chance.random():.2f}"),
        ("{k}/{n}", lambda p, chance, **_: f"{p * chance.uniform(1.02, 1.2):#.3g}"),
        ("{k}", lambda k, chance, **_: str(chance.choice([other for other in range(60) if other != k]))),
        ("{k}", lambda k, chance, **_: str(k + chance.choice([-1, 1]) * chance.randint(1, 9))),
    ],
)
@pytest.mark.parametrize("size", [4, 40, 200])
def test_random_answers_make_no_group(key, typed, size):
    assert groups([wrong_answer(sheet, key, typed) for sheet in sheets(size)]) == {}


@pytest.mark.parametrize("typed", ["0", "10^400", "1/10^400", "1/0", "sqrt(-1)", "oo", "[1, 2, 3]", "sum(y_i)"])
def test_an_awkward_value_is_at_most_the_same_as_itself(typed):
    found = groups([wrong_answer(sheet, "{k}/{n}", typed) for sheet in sheets(12)])
    assert list(found) == ["Gave …, whatever the sheet"]
