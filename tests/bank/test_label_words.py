"""An author's own labels and mixtures, from the sheet to the mark."""

import pytest

from grader import check
from grader.bank.grading import mark_part
from grader.bank.instance import Instance, Variant
from grader.bank.problem import Problem
from grader.marking.numbers import DEFAULT
from grader.render.solution import solution
from grader.render.statement import statement, wordings

OVENS = Problem.model_validate({
    "id": "ovens",
    "model": "H ~ Discrete(old: 0.5, new: 0.5); k ~ Binomial(2, {old: 0.4, new: 0.2}[H])",
    "data": "k = 2",
    "text": "Two loaves are burnt.",
    "names": {"H = old": {"en": "worn oven", "ko": "낡은 오븐"}, "H = new": {"en": "fresh oven", "ko": "새 오븐"}},
    "parts": [{"ask": "posterior(H)"}, {"ask": "mode(H)"}, {"ask": "P(H != new)"}],
})  # fmt: skip
ISSUED = Instance(OVENS, Instance(OVENS, Variant("", {})).with_keys())
MIXTURE = "Z ~ Discrete(a: 0.5, b: 0.5); p ~ Beta({a: 3, b: 1}[Z], {a: 1, b: 3}[Z]); k ~ Bernoulli(p); z ~ Bernoulli(p)"


def test_the_sheet_and_the_solution_use_the_authors_words():
    assert "낡은 오븐: …, 새 오븐: …" in statement(ISSUED, "ko").parts[0].form
    assert solution(ISSUED, "ko")[2][-1].text.startswith("P(새 오븐 아님 |")


@pytest.mark.parametrize(
    ("place", "answer", "status"),
    [
        (0, "낡은 오븐: 0.8, 새 오븐: 0.2", "correct"),
        (0, "fresh oven: 0.2, worn oven: 0.8", "correct"),
        (0, "old: 0.8, new: 0.2", "correct"),
        (0, "낡은 오븐: 0.2, 새 오븐: 0.8", "incorrect"),
        (1, "낡은 오븐", "correct"),
        (1, "fresh oven", "incorrect"),
    ],
)
def test_the_marker_takes_them_in_either_language(place, answer, status):
    assert mark_part(ISSUED, place, answer, DEFAULT, wordings).status == status


@pytest.mark.parametrize(("answer", "score"), [("Bernoulli(0.7)", 1), ("0: 0.3, 1: 0.7", 1), ("Bernoulli(0.9)", 0)])
def test_one_trial_under_a_mixture_is_a_bernoulli(answer, score):
    assert check(answer, model=MIXTURE, data="k = 1", ask="posterior(z)").score == score


def test_only_a_share_can_lack_its_percent_sign():
    model = {"model": "p ~ Beta(1, 8); k ~ Binomial(1, p); z ~ Binomial(3, p)", "data": "k = 0"}
    assert check("10", ask="mean(p)", **model).reason == "percent-missing"
    assert check("30", ask="mean(z)", **model).reason != "percent-missing"
