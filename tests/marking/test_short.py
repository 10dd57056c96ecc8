import pytest

from grader import check
from grader.bayes.families import FAMILIES
from grader.bayes.mistakes import MISTAKES
from grader.render.words import messages, own_messages
from grader.resources import LANGUAGES


@pytest.mark.parametrize(
    "answer",
    [
        "not 9/14", "9/14 아님", "9/14 or 0.7", "less than 0.643", "0.643 이상", "0.643 is only an upper bound",
        "half of 9/14", "9/14의 절반", "9/14 = 0.7", "0.7 이므로 9/14 아닌 듯", "it is 0.7 apparently so 9/14",
        "9/14 squared", "1 minus 9/14", "9/14 zillion", "9/14가 아니므로 0.7", "complement probability 9/14",
        "음수 9/14", "로그 9/14", "9/14에서 조금 모자람", "far from 9/14", "9/14, so no",
    ],
)  # fmt: skip
def test_words_that_change_the_meaning_earn_nothing(answer):
    assert not check(answer, key="9/14").score


@pytest.mark.parametrize(
    "answer",
    [
        "9^9^9^9", "10^(10^10)", "1000000!", "(" * 500 + "1" + ")" * 500, "1" * 5000, "1e999999999",
        "exp(exp(exp(9)))", "binom(10^9, 10^8)", "1+" * 1500 + "1", "-" * 1500 + "1",
    ],
    ids=lambda answer: answer[:20],
)  # fmt: skip
def test_input_past_a_limit_goes_to_review(answer):
    assert check(answer, key="9/14").status == "review"


def test_text_is_never_run(tmp_path):
    result = check(f"__import__('pathlib').Path({str(tmp_path / 'ran')!r}).touch()", key="1")
    assert result.status == "review"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("answer", ["14-Sep", "09월 14일", "2026-09-14", "9/14/2026", "46279", "Sep 14"])
def test_a_date_goes_to_review_with_its_fraction(answer):
    result = check(answer, key="9/14")
    assert (result.status, result.reason) == ("review", "spreadsheet-date")
    assert "9/14" in result.feedback


def test_the_caret_is_under_the_students_own_character():
    *_, line, caret = check("평균 = 9/@14", key="9/14").feedback.split("\n")
    assert line == "평균 = 9/@14"
    assert caret == " " * 9 + "^"  # Hangul is two columns wide


@pytest.mark.parametrize(("answer", "status"), [("0.299", "correct"), ("0.301", "correct"), ("0.3011", "incorrect")])
def test_a_tolerance_includes_its_ends(answer, status):
    assert check(answer, key="0.3", tolerance={"abs": 0.001}).status == status


def test_the_same_form_with_other_numbers_is_read_afresh():
    assert [check(f"({n}+7)/14", key="9/14").status for n in (2, 3, 2)] == ["correct", "incorrect", "correct"]


def keys_of(words, path=()):
    if not isinstance(words, dict):
        return {path}
    return {key for name, below in words.items() for key in keys_of(below, (*path, name))}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_every_message(language):
    assert keys_of(own_messages(language)) == keys_of(messages("en"))
    assert {*MISTAKES, "percent-missing"} <= messages(language)["reasons"].keys()
    with_conventions = {name for name, family in FAMILIES.items() if not family.is_free_form} - {"Discrete", "Mixture"}
    assert with_conventions == messages(language)["conventions"].keys()


@pytest.mark.parametrize(
    ("key", "answer", "status"),
    [
        ("1/6", "1 in 6", "correct"),
        ("d/n", "(d)/n", "correct"),
        ("(d + 1)/n", "d/n + 1/n", "correct"),
        ("[-0.3859, 2.3859]", "1 ± 1.39", "correct"),
        ("[171.904, 172.688]", "172.296 ± 1.645*0.1998", "incorrect"),
        ("Normal(0, 1)", "truncated normal with mean 0 and variance 1", "review"),
        ("Normal(1, 1/2)", "Log Normal(1, 0.5)", "incorrect"),
        ("Beta(9, 5)", "Beta(9, 5), 0 < p < 1", "correct"),
    ],
)
def test_an_unusual_form(key, answer, status):
    assert check(answer, key=key).status == status


@pytest.mark.parametrize(("answer", "status"), [("Φ(√2)", "correct"), ("prior 0.921", "review")])
def test_a_derived_probability(answer, status):
    assert check(answer, model="mu ~ Normal(0, 1); x ~ Normal(mu, 1)", data="x = 2", ask="P(mu > 0)").status == status


@pytest.mark.parametrize(
    ("key", "answer"), [("3/7", "3/7 ≈ 0.429"), ("3/8", "3/8 = 0.375"), ("3/7", "6/14 = 3/7"), ("3/7", "0.429 ≈ 3/7")]
)
def test_a_rounding_is_not_read_back_as_an_equality(key, answer):
    assert check(answer, key=key).read_as == answer
