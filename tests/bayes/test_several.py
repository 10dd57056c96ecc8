"""Several unknowns, against textbook formulas and plain integration."""

import math
import random

import numpy as np
import pytest
from scipy import integrate, special, stats

from grader import GraderError, solve

BOTH = "v ~ InverseGamma(2, 3); mu ~ Normal(0, v/4); y[i] ~ Normal(mu, v); next ~ Normal(mu, v)"
REFERENCE = "mu ~ Flat(); v ~ Jeffreys(); y[i] ~ Normal(mu, v)"
LINE = "a ~ Normal(0, 1); b ~ Normal(0, 1); y[i] ~ Normal(a + b*x[i], 1)"
MIXED = "Z ~ Discrete(lo: 0.5, hi: 0.5); t ~ Beta({lo: 1, hi: 3}[Z], {lo: 3, hi: 1}[Z]); y ~ Binomial(2, t)"
GROUPS = "p1 ~ Beta(1, 1); p2 ~ Beta(1, 1); y1 ~ Binomial(10, p1); y2 ~ Binomial(12, p2)"
HIDDEN_POLE = "v ~ Density(1/v, 0, oo); t1 ~ Normal(0, v); t2 ~ Normal(0, v); y1 ~ Normal(t1, 1); y2 ~ Normal(t2, 1)"


def exact(model, data, ask):
    return solve(model, data, ask).answers[0].exact


def value(model, data, ask):
    return solve(model, data, ask).answers[0].value


@pytest.mark.parametrize(
    ("model", "data", "ask", "expected"),
    [
        (BOTH, "y = [1, 2, 3, 6]", "posterior(v)", "InverseGamma(4, 19)"),
        (BOTH, "y = [1, 2, 3, 6]", "posterior(mu)", "StudentT(8, 3/2, sqrt(38)/8)"),
        (BOTH, "y = [1, 2, 3, 6]", "posterior(next)", "StudentT(8, 3/2, 3*sqrt(38)/8)"),
        (BOTH, "y = [1, 2, 3, 6]", "posterior(1/v)", "Gamma(4, 19)"),
        (BOTH, "y = [1, 2, 3, 6]", "posterior(mu | v = 2)", "Normal(3/2, 1/4)"),
        (BOTH, "y = [1, 2, 3, 6]", "posterior(v | mu = 3/2)", "InverseGamma(9/2, 19)"),
        (BOTH, "y = [1, 2, 3, 6]", "prior(mu)", "StudentT(4, 0, sqrt(6)/4)"),
        (BOTH, "y = [1, 2, 3, 6]", "cov(mu, next)", "19/24"),
        (BOTH, "y = [1, 2, 3, 6]", "mle(v)", "7/2"),
        (REFERENCE, "y = {n: n, mean: ybar, sd: s}", "posterior(v)", "InverseGamma((n - 1)/2, s^2*(n - 1)/2)"),
        (REFERENCE, "y", "prior(mu, v)", "1/v"),
        (REFERENCE, "y", "posterior(v | mu)", "InverseGamma(n/2, sum((y_i - mu)^2)/2)"),
        (LINE, "x = [0, 1, 2]; y = [1, 3, 4]", "posterior(a + 3*b)", "Normal(5, 8/5)"),
        (LINE, "x = [0, 1, 2]; y = [1, 3, 4]", "cov(a, b)", "-1/5"),
        (MIXED, "y = 2", "posterior(t)", "Mixture(1/7: Beta(3, 3), 6/7: Beta(5, 1))"),
        (MIXED, "y = 2", "bayes_factor(Z = hi)", "6"),
        (MIXED, "y = 2", "evidence", "7/20"),
        (MIXED, "y = 1", "mle(t)", "1/2"),
        (MIXED, "y = 2", "mean(t | Z = lo)", "1/2"),
        ("p1 ~ Beta(2, 1); p2 ~ Beta(1, 1)", "", "P(p1 > p2)", "2/3"),
        ("t ~ Gamma(a, b); y ~ Poisson(t)", "", "cov(y, t)", "a/b^2"),
        ("b ~ Exponential(1); t ~ Gamma(2, b); y ~ Poisson(t)", "y = 3", "posterior(b | t)", "Gamma(3, t + 1)"),
        ("p ~ Beta(1, 1); y1 ~ Bernoulli(p); y2 ~ Bernoulli(p)", "", "P(y2 = 1 | y1 = 1)", "2/3"),
        ("p ~ Beta(1, 1); y1 ~ Bernoulli(p); y2 ~ Bernoulli(p)", "", "P(y1 + y2 = 1)", "1/3"),
    ],
)
def test_a_closed_form(model, data, ask, expected):
    assert exact(model, data, ask) == expected


@pytest.mark.parametrize("seed", range(4))
def test_a_regression_is_least_squares_under_the_reference_prior(seed):
    dice = random.Random(seed)
    g, x, y = ([dice.randint(-20, 40) for _ in range(9)] for _ in range(3))
    model = "a ~ Flat(); b ~ Flat(); c ~ Flat(); v ~ Jeffreys(); y[i] ~ Normal(a + b*g[i] + c*x[i], v)"
    design = np.column_stack([np.ones(9), g, x])
    estimates, (residual,), *_ = np.linalg.lstsq(design, y)
    spread = np.linalg.inv(design.T @ design) * residual / 6
    found = solve(model, f"g = {g}; x = {x}; y = {y}", ["interval(c, 0.9)", "cov(a, b)", "mean(v)"]).answers
    assert found[0].value == pytest.approx(stats.t.interval(0.9, 6, estimates[2], math.sqrt(spread[2, 2])))
    assert [one.value for one in found[1:]] == pytest.approx([spread[0, 1] * 6 / 4, residual / 4])


def on_a_grid(log_height, first, second):
    """Each pair of values, and its share."""
    a, b = np.meshgrid(first, second, indexing="ij")
    heights = np.exp(log_height(a, b))
    return a, b, heights / heights.sum()


def test_two_unknowns_that_are_not_conjugate():
    doses, deaths = [-0.86, -0.3, -0.05, 0.73], [0, 1, 3, 5]

    def log_height(a, b):
        chances = (stats.binom.logpmf(y, 5, special.expit(a + b * x)) for x, y in zip(doses, deaths, strict=True))
        return sum(chances) - (a**2 + b**2) / 200

    model = "a ~ Normal(0, 100); b ~ Normal(0, 100); y[i] ~ Binomial(5, 1/(1 + exp(-(a + b*x[i]))))"
    asks = ["mean(b)", "cov(a, b)", "quantile(b, 0.9)"]
    mean, covariance, quantile = (one.value for one in solve(model, f"x = {doses}; y = {deaths}", asks).answers)
    a, b, shares = on_a_grid(log_height, np.arange(-12, 20, 0.1), quantile + np.arange(-19.99, 50, 0.02))
    assert mean == pytest.approx((b * shares).sum(), rel=1e-6)
    assert covariance == pytest.approx((a * (b - mean) * shares).sum(), rel=1e-6)
    assert shares[b < quantile].sum() == pytest.approx(0.9, rel=1e-6)


def test_a_semi_conjugate_normal():
    def log_height(mu, log_v):
        sample = sum(stats.norm.logpdf(y, mu, np.exp(log_v / 2)) for y in (12, 10, 11))
        return (
            sample + stats.norm.logpdf(mu, 8, math.sqrt(2)) + stats.invgamma.logpdf(np.exp(log_v), 3, scale=4) + log_v
        )

    mu, log_v, shares = on_a_grid(log_height, np.arange(-2, 18, 0.05), np.arange(-4, 9, 0.05))
    model = "mu ~ Normal(8, 2); v ~ InverseGamma(3, 4); y[i] ~ Normal(mu, v); z ~ Normal(mu, v)"
    expected = [mu, np.exp(log_v), stats.norm.sf(12, mu, np.exp(log_v / 2))]
    found = solve(model, "y = [12, 10, 11]", ["mean(mu)", "mean(v)", "P(z > 12)"]).answers
    assert [one.value for one in found] == pytest.approx([(one * shares).sum() for one in expected], rel=1e-6)


def test_the_difference_of_two_proportions():
    low, high = value(GROUPS, "y1 = 3; y2 = 7", "interval(p1 - p2, 0.9)")

    def below(gap):
        return integrate.quad(lambda p2: stats.beta.pdf(p2, 8, 6) * stats.beta.cdf(p2 + gap, 4, 8), 0, 1)[0]

    assert [below(low), below(high)] == pytest.approx([0.05, 0.95], rel=1e-6)
    assert value(GROUPS, "y1 = 3; y2 = 7", "P(|p1 - p2| < 0.001)") == pytest.approx(
        below(0.001) - below(-0.001), rel=1e-5
    )


@pytest.mark.parametrize("formula", ["log(p/q)", "log(p/q) + (q - 1)^3"])
def test_a_formula_whose_level_lies_beyond_all_the_values_of_one_unknown(formula):
    model = "p ~ Uniform(0.1, 0.9); q ~ Beta(1, 1); x ~ Binomial(500, p); y ~ Binomial(500, q)"
    below = integrate.quad(lambda q: stats.beta.pdf(q, 501, 1) * stats.beta.cdf(q / math.e, 167, 335), 0.9, 1)[0]
    assert value(model, "x = 166; y = 500", f"P({formula} < -1)") == pytest.approx(below, rel=1e-6)


def test_a_future_count_takes_no_dimension_of_its_own():
    def log_height(a, b):
        return stats.poisson.logpmf(2, np.exp(a)) + stats.poisson.logpmf(6, np.exp(a + b)) - (a**2 + b**2) / 2

    a, b, shares = on_a_grid(log_height, np.arange(-6, 5, 0.04), np.arange(-6, 7, 0.04))
    model = "a ~ Normal(0, 1); b ~ Normal(0, 1); y[i] ~ Poisson(exp(a + b*x[i])); z ~ Poisson(exp(a + b/2))"
    expected = (stats.poisson.sf(4, np.exp(a + b / 2)) * shares).sum()
    assert value(model, "x = [0, 1]; y = [2, 6]", "P(z > 4)") == pytest.approx(expected, rel=1e-6)


def test_two_shares_of_one_vector():
    poll = "t ~ Dirichlet(1, 1, 1); y ~ Multinomial(20, t)"
    assert value(poll, "y = [9, 6, 5]", "P(t[1] > t[2])") == pytest.approx(stats.beta.sf(0.5, 10, 7))


def test_a_count_beside_a_continuous_unknown():
    sizes = np.arange(20, 200)
    weights = stats.poisson.pmf(sizes, 25) / (sizes + 1)
    found = solve("N ~ Poisson(25); b ~ Beta(1, 1); y ~ Binomial(N, b)", "y = 20", ["mean(N)", "mean(b)"]).answers
    assert [one.value for one in found] == pytest.approx(
        [np.average(x, weights=weights) for x in (sizes, 21 / (sizes + 2))]
    )


def test_group_means_that_shrink_to_a_common_one():
    model = "tau ~ Uniform(0, 20); " + "; ".join(
        f"t{k} ~ Normal(10, sd=tau); y{k} ~ Normal(t{k}, 25)" for k in range(3)
    )

    def weight(tau):
        return stats.norm.pdf([28, 8, -3], 10, math.sqrt(25 + tau**2)).prod()

    shrunk = integrate.quad(lambda tau: weight(tau) * (10 + 18 * tau**2 / (25 + tau**2)), 0, 20)[0]
    assert value(model, "y0 = 28; y1 = 8; y2 = -3", "mean(t0)") == pytest.approx(
        shrunk / integrate.quad(weight, 0, 20)[0]
    )


@pytest.mark.parametrize(
    ("model", "data", "ask", "why"),
    [
        (REFERENCE, "y = [1]", "mean(mu)", "improper"),
        (REFERENCE, "y = [2, 2, 2]", "posterior(v)", "improper"),
        (REFERENCE, "y = [1, 2]", "mean(mu)", "no mean"),
        (REFERENCE, "y = [1, 2, 4]", "evidence", "prior of mu is improper"),
        (REFERENCE, "y = [1, 2, 4]", "bayes_factor(mu > 0)", "prior of mu is improper"),
        (REFERENCE, "y = {n: 5, mean: 2}", "mean(mu)", "sumsq"),
        ("a ~ Flat(); b ~ Flat(); y[i] ~ Normal(a + b*x[i], 1)", "x = [2, 2]; y = [1, 2]", "mean(b)", "improper"),
        ("Z ~ Discrete(a: 0.5, b: 0.5); m ~ Flat(); y ~ Normal({a: 0, b: m}[Z], 1)", "y = 1", "P(Z = a)", "improper"),
        ("a ~ Gamma(1, 1); b ~ Gamma(1, 1); c ~ Normal(0, 1); y ~ StudentT(a, c, b)", "y = 1", "mean(c)", "2 unknowns"),
        ("a ~ Normal(0, 1); b ~ Normal(0, 1); y ~ Poisson(a + b)", "y = 1", "mean(a)", "right ranges"),
        (HIDDEN_POLE, "y1 = 1; y2 = 40", "median(v)", "improper"),
        (MIXED, "y = 2", "P(Z = low)", "not one of the labels"),
        (MIXED, "y = 2", "mean(2*Z)", "labels"),
        (MIXED, "y = 2", "bayes_factor(t = 1/2)", "label of its own"),
        (BOTH, "y = [1, 2]", "mean(mu | mu = 1)", "both sides"),
    ],
)
def test_what_has_no_answer_is_refused_with_the_reason(model, data, ask, why):
    with pytest.raises(GraderError, match=why):
        solve(model, data, ask)


def test_the_working_finds_each_marginal_once():
    shown = [
        step.text
        for step in solve(BOTH, "y = [1, 2, 3, 6]", ["posterior(v)", "posterior(mu)", "mean(mu)"]).steps
        if step.text
    ]
    for line in (
        "y_bar = (1 + 2 + 3 + 6)/4 = 3",
        "mu | v, y ~ Normal(1.5, v/8)",
        "v | y ~ InverseGamma(4, 19)",
        "mu | y ~ StudentT(8, 1.5, sqrt(38)/8) ≈ StudentT(8, 1.5, 0.7706)",
    ):
        assert shown.count(line) == 1


@pytest.mark.parametrize(
    ("model", "data", "ask"),
    [
        (REFERENCE, "y = [1, 2, 4, 7]", "mean(mu)"),
        (MIXED, "y = 2", "mean(t)"),
        (MIXED, "y = 2", "P(Z = lo)"),
        ("t ~ Jeffreys(); y ~ Poisson(t)", "y = 3", "mean(t)"),
    ],
)
def test_a_plot(model, data, ask, tmp_path):
    solve(model, data, ask).plot(tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
