"""Mistakes inside the tolerance, the ends of intervals, printed tables, and negligible probabilities."""

import random
from datetime import date

import pytest

from grader import check

HEIGHTS = {"model": "mu ~ Normal(170, 25); y ~ Normal(mu, 36)", "data": "y = {n: 9, mean: 172.3}"}  # N(171.98, 3.448)
SIGNAL = {"model": "t ~ Normal(0, 1); y ~ Normal(t, 1); next ~ Normal(t, 1)", "data": "y = 2"}  # N(1, 1/2)
WIDE = {"model": "t ~ Normal(0, 10000)"}


def marked(answer, **question):
    result = check(answer, **question)
    return result.status, result.reason


@pytest.mark.parametrize(
    ("ask", "answer", "mark"),
    [
        ("mean(mu)", "172.3", ("incorrect", "ignored-prior")),
        ("mean(mu)", "The mean is about 172.30 cm", ("incorrect", "ignored-prior")),
        ("mean(mu)", "172", ("correct", None)),
        ("mean(mu)", "171.97", ("correct", None)),
        ("posterior(mu).mean", "172.3", ("incorrect", "ignored-prior")),
        ("posterior(mu)", "N(172.3, 3.45)", ("incorrect", "ignored-prior")),
        ("posterior(mu)", "N(mean=172.3, sd=1.857)", ("incorrect", "ignored-prior")),
        ("posterior(mu)", "N(172.0, 3.45)", ("correct", None)),
        ("posterior(mu)", "N(171.98, sd=1.857)", ("correct", None)),
    ],
)
def test_a_rounding_of_a_mistake_is_that_mistake_inside_the_tolerance(ask, answer, mark):
    assert marked(answer, **HEIGHTS, ask=ask) == mark


@pytest.mark.parametrize("tolerance", [{"abs": 0.5}, {"rel": 0.01}, {"digits": 2}])
def test_so_it_is_inside_a_tolerance_of_the_instructors(tolerance):
    marks = [marked(answer, **HEIGHTS, ask="mean(mu)", tolerance=tolerance)[0] for answer in ("172.3", "171.95")]
    assert marks == ["incorrect", "correct"]


def test_so_it_is_in_a_formula():
    question = {"model": "mu ~ Normal(0, 1100); x ~ Normal(mu, 1)", "data": "x", "ask": "mean(mu)"}
    assert [marked(answer, **question)[0] for answer in ("1.000x", "0.999x")] == ["incorrect", "correct"]


def test_every_right_rounding_of_the_key_is_right_however_close_a_mistake_is():
    draw = random.Random(1)
    for _ in range(10):
        n = draw.randrange(500, 9000)
        k = draw.randrange(n // 4, n - 1)
        question = {"model": f"p ~ Beta(2, 2); k ~ Binomial({n}, p)", "data": f"k = {k}", "ask": "mean(p)"}
        assert {marked(f"{(k + 2) / (n + 4):.{digits}f}", **question)[0] for digits in range(3, 8)} == {"correct"}
        assert marked(f"{k / n:.7f}", **question) == ("incorrect", "ignored-prior")


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("[171.9, 172.7]", "correct"), ("[171.90, 172.69]", "correct"), ("[172, 173]", "correct"),
        ("[171.91, 172.71]", "correct"), ("172.3 ± 0.396", "correct"), ("[171.88, 172.72]", "partial"),
        ("172 ± 0.396", "partial"), ("[172, 172]", "partial"), ("[171.0, 173.6]", "incorrect"),
        ("[170.5, 174.0]", "incorrect"), ("[171.7, 172.7]", "incorrect"), ("[172.3, 172.3]", "incorrect"),
        ("172.3 ± 0.8", "incorrect"), ("[172.7, 171.9]", "review"), ("[173.6, 171.0]", "incorrect"),
    ],
)  # fmt: skip
def test_the_ends_of_a_narrow_interval_are_held_to_its_width(answer, status):
    assert check(answer, key="[171.904, 172.696]").status == status


def test_ends_that_were_rounded_together_are_told_how_many_digits_it_takes():
    assert "at least 4 significant" in check("[172, 172]", key="[172.1, 172.4]").feedback


@pytest.mark.parametrize(("answer", "status"), [("[171.5, 173.1]", "correct"), ("[172.31, 172.29]", "review")])
def test_the_instructors_margin_stands_but_the_ends_keep_their_order(answer, status):
    assert check(answer, key="[171.9, 172.7]", tolerance={"abs": 0.5}).status == status


def test_a_vector_of_two_is_no_interval():
    assert marked("[0.500, 0.500]", model="theta ~ Dirichlet(5001, 5002)", ask="mean(theta)")[0] == "correct"


@pytest.mark.parametrize(
    ("question", "ask", "answer"),
    [
        (SIGNAL, "P(t < 0)", "0.0793"),
        (SIGNAL, "P(t < 0)", "1 - 0.9207 = 0.0793"),
        (SIGNAL, "P(t < 0)", "Φ(-1.41)"),
        (SIGNAL, "P(t < 0)", "7.93%"),
        (SIGNAL, "P(0 < t < 1.5)", "0.6818"),
        (SIGNAL, "P(t > 3.2)", "0.0009"),
        (SIGNAL, "P(next > 3)", "0.0516"),
        (WIDE, "interval(t, 0.99)", "[-258, 258]"),
        ({"model": "t ~ Normal(200, 10000)"}, "interval(t, 0.95)", "[4, 396]"),
        ({"model": "t ~ Normal(160, 10000)"}, "interval(t, 0.9)", "[-4.5, 324.5]"),
        ({"model": "t ~ Normal(160, 10000)"}, "interval(t, 0.9)", "[-5, 325]"),
        ({"model": "t ~ Normal(160, 10000)"}, "hpd(t, 0.9)", "160 ± 1.64*100"),
        (SIGNAL, "interval(t, 0.99)", "[-0.824, 2.82]"),
    ],
)
def test_a_value_from_a_printed_table_is_right(question, ask, answer):
    assert marked(answer, **question, ask=ask) == ("correct", None)


def test_a_table_does_not_widen_the_tolerance():
    assert marked("0.0808", **SIGNAL, ask="P(t < 0)")[0] == "incorrect"  # z to one decimal
    assert marked("0.0790", **SIGNAL, ask="P(t < 0)")[0] == "partial"
    assert marked("0.0793", **SIGNAL, ask="P(t < 0)", tolerance={"abs": 0.0001})[0] == "incorrect"


@pytest.mark.parametrize(
    ("ask", "answer", "status"),
    [
        ("P(l > 10)", "≈ 0", "correct"), ("P(l > 10)", "about 0", "correct"), ("P(l > 10)", "약 0", "correct"),
        ("P(l > 10)", "P(l > 10) ≈ 0", "correct"), ("P(l > 10)", "0.0000", "correct"), ("P(l > 10)", "0", "review"),
        ("P(l > 10)", "≈ 1", "incorrect"), ("P(l < 10)", "≈ 1", "correct"), ("P(l < 10)", "≈ 0", "incorrect"),
        ("P(l > 5.8)", "≈ 0", "incorrect"), ("var(l/1000)", "≈ 0", "incorrect"),
    ],
)  # fmt: skip
def test_a_negligible_probability(ask, answer, status):
    assert check(answer, model="l ~ Gamma(400, 80)", ask=ask).status == status


def days(year, month, day=1, zero=date(1899, 12, 30)):
    return str((date(year, month, day) - zero).days)


@pytest.mark.parametrize(
    "answer",
    [
        "21033", "21033.0", "21,033", "Aug-57", "1-Aug-57", "Aug 1957", "Aug 1, 1957", "8/1/1957", "01/08/1957",
        "1/8/57", "01.08.57", "1957-08-01", "1957-08-01 00:00:00", "1957-08", "1957년 8월",
        days(1957, 8, zero=date(1904, 1, 1)),
    ],
)  # fmt: skip
def test_a_fraction_that_became_a_month_goes_to_review(answer):
    result = check(answer, key="8/57")
    assert (result.status, result.reason) == ("review", "spreadsheet-date")
    assert "8/57" in result.feedback


@pytest.mark.parametrize(
    ("key", "answer", "status"),
    [
        ("9/14", days(1961, 7), "review"), ("2/31", days(2031, 2), "review"), ("3/2500", days(2500, 3), "review"),
        ("2000/3", days(2000, 3), "review"), ("9/14", "21034", "incorrect"), ("21033", "21033", "correct"),
        ("21040", "21033", "incorrect"), ("1/456", "1/8/57", "correct"), ("9/14", "9999999", "incorrect"),
    ],
)  # fmt: skip
def test_a_number_is_a_date_only_where_a_fraction_could_have_become_it(key, answer, status):
    assert check(answer, key=key).status == status
