"""A model that the engine does not understand, or a query with no answer, is refused with its cause.

Each is tried in English and in Korean.
"""

import pytest

from grader import GraderError, solve
from tests.translations import is_korean

RATE = "t ~ Gamma(2, 1); "
COIN = "t ~ Beta(2, 2); y ~ Bernoulli(t)"
TAXI = "t ~ Pareto(2, 1); y ~ Uniform(0, t)"
POLL = "t ~ Dirichlet(1, 2, 3); "


def assert_refused(model, data, ask, why):
    with pytest.raises(GraderError, match=why):
        solve(model, data, ask)
    with pytest.raises(GraderError) as in_korean:
        solve(model, data, ask, lang="ko")
    assert is_korean(str(in_korean.value)), in_korean.value


@pytest.mark.parametrize("data", ["y", "y = [1, 2]", "y = {n: 2, sum: 3}", "x = [1, 2]; y = [1, 2]"])
@pytest.mark.parametrize("law", ["Poisson(x_j*t)", "Poisson(i*t)", "Exponential(t*x_{i1})", "Poisson(t*x_{i-1})"])
def test_a_covariate_that_is_not_written_with_i(law, data):
    assert_refused(f"{RATE}y[i] ~ {law}", data, "mean(t)", "covariate")


@pytest.mark.parametrize(
    ("model", "data", "why"),
    [
        (RATE + "y ~ Poisson(x[i]*t)", "y = [1, 2]", "covariate"),
        (RATE + "y_k ~ Poisson(x_k*t)", "y_k = [1, 2]", "covariate"),
        (RATE + "y[i] ~ Poisson(x[i + 1]*t)", "y", "index"),
        (RATE + "y[i] ~ Poisson([1, 2]*t)", "y", "a list"),
        (RATE + "y ~ Poisson(sum(x[i]*t))", "y = 1", "runs over 't'"),
        (RATE + "x ~ Poisson(3); y ~ Poisson(x*t)", "x = [1, 2]; y = [3, 4]", "several values"),
        ("t ~ Beta(a, b); y[i] ~ Binomial(n, t)", "y", "'n' stands for the size"),
        ("t ~ Gamma(n, 1); y[i] ~ Poisson(t)", "y", "'n' stands for the size"),
        (RATE + "n[i] ~ Poisson(t)", "n", "'n' stands for the size"),
        (RATE + "y[i] ~ Poisson(t); k ~ Poisson(t)", "y; k = n", "'n' stands for the size"),
        ("t ~ Gamma(i, 1); y[i] ~ Poisson(t)", "y", "'i' stands for the index"),
        ("s_i ~ Gamma(2, 1); y ~ Poisson(s_i)", "y = 3", "does not end in _i"),
        ("e ~ Beta(2, 2)", "", "the number 2.71"),
        ("1/v ~ Gamma(2, 2)", "", "is a formula"),
        ("s^2 ~ Gamma(2, 2); s ~ Gamma(2, 2)", "", "both declared"),
        (RATE + "y[i] ~ Poisson(x[i]*t)", "y = [1, 2]", "needs as many"),
        (RATE + "y[i] ~ Poisson(x[i]*t)", "x = [1, 2, 3]; y = [1, 2]", "needs as many"),
        (RATE + "y[i] ~ Poisson(x[i]*t)", "x = [1, 2]; y = {n: 2, sum: 3}", "List y"),
        (RATE + "y[i] ~ Poisson(x[i]*t); z ~ Poisson(x*t)", "y", "needs one number"),
        (COIN, "y = {n: n, sum: t}", "a variable of the model"),
        (COIN, "y = 1; y = 0", "twice"),
        (RATE + "y ~ Discrete(t: 0.5, 0: 0.5)", "y = 0", "a label"),
        (POLL + "y ~ Bernoulli(t[4])", "y = 1", "one component"),
        (POLL + "y ~ Bernoulli(t)", "y = 1", "one component"),
    ],
)
def test_a_name_that_would_be_misread(model, data, why):
    assert_refused(model, data, (), why)


def test_a_total_named_after_its_sample_is_refused_only_in_a_proof():
    model, data = "p ~ Beta(a, b); y[i] ~ Bernoulli(p)", "y = {n: n, sum: y}"
    assert solve(model, data).answers[0].exact == "Beta(a + y, b + n - y)"
    assert_refused(model, data, "derive(p)", "'y' is the whole sample")


@pytest.mark.parametrize(
    ("model", "data", "why"),
    [
        (COIN, "y = {n: 5, sum: 6}", "these totals"),
        (COIN, "y = {n: 5, sum: 3, sumsq: 4}", "these totals"),
        (COIN, "y = {n: 5, n: 6, sum: 3}", "each total once"),
        (TAXI, "y = {n: 3, max: -1}", "these totals"),
        (TAXI, "y = {n: 3, max: 5, sum: 4}", "these totals"),
        (TAXI, "y = {n: 3, max: 2, min: 3}", "these totals"),
        (TAXI, "y = {n: 1, max: 3, min: 2}", "these totals"),
        (RATE + "y ~ Normal(0, 1/t)", "y = {n: 5, sumsq: -1}", "these totals"),
        (RATE + "y ~ Poisson(t)", "y = {n: 2, sum: 3, sumsq: 6}", "these totals"),
        (RATE + "y ~ Gamma(3, t)", "y = 0", "never exactly 0"),
        (RATE + "y ~ Laplace(t, 1)", "y = {n: 5, sum: 7}", "do not tell enough"),
        ("t ~ DiscreteUniform(1, 9); y ~ DiscreteUniform(1, t)", "y = {n: 3, sum: 12}", "max"),
        ("t ~ Beta(1, 1); y ~ Discrete(a: t, b: 1 - t, c: 0)", "y = [a, c]", "impossible"),
        ("t ~ Beta(1, 1); y ~ Discrete(a: t, b: t)", "y = a", "add up to"),
        ("t ~ Beta(1, 1); y ~ Multinomial(3, [t, t, 1 - t])", "y = [1, 1, 1]", "add up to"),
        ("t ~ Beta(1, 1); y ~ Binomial(10*t, 0.5)", "y = 2", "whole number"),
        ("t ~ Beta(2, 2); y ~ Bernoulli(5*t*(1 - t))", "y = 1", "right range"),
        ("t ~ Poisson(6); y ~ Bernoulli(t/10)", "y = 1", "right range"),
        (POLL + "y ~ Bernoulli(2*t[1])", "y = 1", "right range"),
        ("t ~ Gamma(1/2, 1); y ~ Normal(0, t)", "y = 0", "cannot be normalised"),
        ("t ~ Normal(1, 1); y ~ Normal(0, t^2)", "y = 0", "infinite at t = 0"),
    ],
)
def test_data_or_arguments_that_make_no_sense(model, data, why):
    assert_refused(model, data, "mean(t)", why)


@pytest.mark.parametrize(
    ("model", "data", "ask", "why"),
    [
        ("t ~ Beta(0.5, 0.5); y ~ Binomial(10, 0.25 + 0.5*t)", "y = 9", "mode(t)", "infinite at both"),
        ("t ~ Beta(0.5, 0.5); y ~ Binomial(10, 0.25 + 0.5*t)", "y = 9", "hpd(t, 0.9)", "infinite at both"),
        ("t ~ Normal(0.1, 4); y ~ Normal(t^2, 1)", "y = 4", "hpd(t, 0.9)", "not one interval"),
        ("t ~ Normal(0, 4); y ~ Normal(t^2, 1)", "y = 4", "mode(t)", "no unique mode"),
        ("t ~ Normal(0, 1); y ~ Laplace(t, 1)", "y = [0, 0.001]", "mle(t)", "no unique MLE"),
        ("t ~ Normal(0, 1); y ~ Bernoulli(1/(1 + exp(-t)))", "y = [1, 1]", "mle(t)", "goes on rising"),
        (RATE + "y ~ Exponential(t)", "y = 0", "mle(t)", "goes on rising"),
        (RATE + "y ~ Normal(0, t)", "y = 0", "mle(t)", "infinite"),
        ("t ~ Uniform(0, 1/2); y ~ Binomial(10, t)", "y = 8", "mle(t)", "outside the prior's range"),
        ("a ~ Bernoulli(0.5); b ~ Bernoulli(0.1); y ~ Poisson(1 + a + 2*b)", "y = 2", "mle(a)", "other unknowns"),
        ("t ~ Normal(100, 1)", "", "mean(1/t)", "diverges at t = 0"),
        ("t ~ Normal(100, 1)", "", "mean(log(t))", "not a real number"),
        ("t ~ Normal(0, 0.01)", "", "mean(exp(t^3))", "diverges"),
        ("t ~ Beta(3, 9)", "", "mean(1/(t - 0.3)^2)", "diverges at t = 0.3"),
        ("t ~ Beta(2, 2); z ~ Pareto(t, 1)", "", "mean(z)", "does not exist"),
        ("t ~ Normal(0, 1); z ~ Poisson(t)", "", "mean(z)", "right range"),
        (RATE + "z ~ Beta(t, 1)", "", "mode(z)", "beyond the engine"),
        ("t ~ Normal(0, 1)", "", "P(t > 50)", "too small"),
        ("t ~ Poisson(200); y ~ Binomial(t, 1/2)", "y = 90", "P(t = 900)", "too far in a tail"),
        ("t ~ Normal(0, 1)", "", "interval(t, -1/2)", "between 0 and 1"),
        (POLL + "z ~ Multinomial(4, t)", "", "mode(z[1])", "future vector"),
        (POLL + "z ~ Multinomial(4, t)", "", "mean(z[1]*z[2])", "several components"),
    ],
)
def test_a_query_with_no_answer(model, data, ask, why):
    assert_refused(model, data, ask, why)
