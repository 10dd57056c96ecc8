"""What the cases cannot show of the new kinds of answer: reasons, tolerances, and printing."""

import pytest

from grader import check
from grader.expr.latex import to_latex
from grader.expr.printer import to_text
from grader.marking.key_text import read_frozen_key

BOXES = {
    "model": "box ~ Discrete(red: 0.5, green: 0.3, blue: 0.2); w ~ Bernoulli({red: 0.2, green: 0.5, blue: 0.25}[box])",
    "data": "w = 1",
}
COINS = {
    "model": "Z ~ Discrete(lo: 0.5, hi: 0.5); t ~ Beta({lo: 1, hi: 3}[Z], {lo: 3, hi: 1}[Z]); y ~ Binomial(2, t)",
    "data": "y = 2",
}
RATE = {"model": "t ~ Gamma(1, 1); y ~ Poisson(t)", "data": "y = 2"}


@pytest.mark.parametrize(
    ("question", "ask", "answer", "reason"),
    [
        (BOXES, "posterior(box)", "10% for red, 15% for green and 5% for blue", "not-normalised"),
        (BOXES, "posterior(box)", "| blue | green | red |\n|-|-|-|\n| 0.2 | 0.3 | 0.5 |", "ignored-data"),
        (BOXES, "bayes_factor(box = blue)", "1 to 5", "odds-for-bayes-factor"),
        (COINS, "posterior(t)", "Beta(5, 1) and Beta(3, 3), with weights 0.5 and 0.5", "prior-weights"),
        (RATE, "density(log(t))", "f(u) = 4 exp(2u - 2e^u)", "wrong-jacobian"),
        (RATE, "density(log(t))", "7 exp(3x - 2e^x)", "wrong-constant"),
    ],
)
def test_a_mistake_is_named_in_whatever_form_it_is_typed(question, ask, answer, reason):
    result = check(answer, **question, ask=ask)
    assert (result.status, result.reason) == ("incorrect", reason)


@pytest.mark.parametrize(
    ("tolerance", "answer", "score"),
    [
        ("exact", "red 1/3, green 0.5, blue 1/6", 1),
        ("exact", "red 0.333, green 0.5, blue 0.167", 0),
        ({"abs": 0.01}, "red 0.33, green 0.5, blue 0.17", 1),
        ({"digits": 5}, "red 0.333, green 0.5, blue 0.167", 0.5),
    ],
)
def test_a_table_is_held_to_the_instructors_tolerance(tolerance, answer, score):
    assert check(answer, **BOXES, ask="posterior(box)", tolerance=tolerance).score == score


@pytest.mark.parametrize("answer", ["07:03:00", "7:03:00 AM", "오전 7:03:00", "0.29375"])
def test_odds_that_a_spreadsheet_made_a_time_go_to_a_person(answer):
    result = check(answer, **BOXES, ask="bayes_factor(box = green)")
    assert (result.status, result.reason) == ("review", "spreadsheet-date")
    assert "7/3" in result.feedback


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        (
            "Discrete(red: 1/4, 2: 3/4)",
            r"\begin{array}{cc} \text{red} & 2 \\ \hline \frac{1}{4} & \frac{3}{4} \end{array}",
        ),
        ("Mixture(w: Beta(1, 2), 1 - w: Beta(2, 1))", r"w\,\mathrm{Beta}(1, 2) + (1 - w)\,\mathrm{Beta}(2, 1)"),
        (
            "MultivariateNormal([1, 2], [[3, 0], [0, 4]])",
            r"\mathcal{N}\left(\begin{pmatrix} 1 \\ 2 \end{pmatrix}, "
            r"\begin{pmatrix} 3 & 0 \\ 0 & 4 \end{pmatrix}\right)",
        ),
        ("(sum(y_i))^2/n", r"\frac{\left(\sum_i y_{i}\right)^{2}}{n}"),
        ("π^2/pi", r"\frac{\pi^{2}}{\pi}"),
    ],
)
def test_a_key_prints_as_it_was_frozen_and_as_books_set_it(text, latex):
    tree = read_frozen_key(text)
    assert (to_text(tree), to_latex(tree)) == (text, latex)
