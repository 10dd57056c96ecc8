"""A right number under the name of something else in the model goes to a person."""

import pytest

from grader import check

COIN = {"model": "p ~ Beta(2, 2); k ~ Binomial(10, p); next ~ Bernoulli(p)", "data": "k = 7"}
SIGNAL = {"model": "mu ~ Normal(0, 1); x ~ Normal(mu, 1); y ~ Normal(mu, 1)", "data": "x = 2"}
BULBS = {"model": "lambda ~ Gamma(2, 10); y ~ Exponential(lambda)", "data": "y = {n: 5, sum: 40}"}


@pytest.mark.parametrize(
    ("question", "ask", "answer"),
    [
        (COIN, "mean(p)", "The failure probability is 9/14"),
        (COIN, "mean(p)", "9/14 chance of tails"),
        (COIN, "mean(p)", "실패할 확률은 9/14"),
        (COIN, "P(next = 1)", "P(tails) = 9/14"),
        (COIN, "P(next = 0)", "The probability of success is 5/14"),
        (COIN, "mean(p)", "P(next = 0) = 9/14"),
        (COIN, "mean(p)", "1 - p = 9/14"),
        (COIN, "mean(p)", "the mean of 1 - p is 9/14"),
        (COIN, "mean(p)", "The mean of k is 9/14"),
        (COIN, "mean(p)", "alpha = 9/14"),
        (COIN, "mean(p)", "The Bayes factor is 9/14"),
        (SIGNAL, "var(y)", "Var(mu) = 1.5"),
        (SIGNAL, "var(mu)", "the predictive variance is 0.5"),
        (SIGNAL, "P(mu > 0)", "P(y > 0) = 0.921"),
        (SIGNAL, "posterior(mu)", "x ~ N(1, 0.5)"),
        (BULBS, "mean(1/lambda)", "E[lambda] = 25/3"),
    ],
)
def test_another_quantitys_name(question, ask, answer):
    result = check(answer, **question, ask=ask)
    assert (result.status, result.reason) == ("review", "other-quantity")


@pytest.mark.parametrize(
    ("question", "ask", "answer"),
    [
        (COIN, "mean(p)", "The success probability is 9/14"),
        (COIN, "mean(p)", "After 7 successes and 3 failures the mean is 9/14"),
        (COIN, "mean(p)", "P(success | 3 failures) = 9/14"),
        (COIN, "mean(p)", "P(next = 1) = 9/14"),
        (COIN, "P(next = 1)", "E[p] = 9/14"),
        (COIN, "P(next = 0)", "p = 5/14"),
        (COIN, "P(next = 0)", "The failure probability is 5/14"),
        (SIGNAL, "var(y)", "Var(x) = 1.5"),
        (SIGNAL, "mean(y)", "E[mu | x] = 1"),
        (BULBS, "mean(lambda)", "The failure rate is 0.14"),
        (BULBS, "mean(1/lambda)", "E[1/lambda] = 25/3"),
    ],
)
def test_a_name_that_the_model_gives_the_same_value(question, ask, answer):
    assert check(answer, **question, ask=ask).status == "correct"
