"""Keys at the edges: boundaries, poles, signs and far tails. Each is set against a value worked out another way."""

import math

import mpmath
import pytest
from scipy import integrate, stats

from grader import check, solve


def value(model, data, ask):
    return solve(model, data, ask).answers[0].value


@pytest.mark.parametrize(
    ("model", "data", "ask", "expected"),
    [
        ("p ~ Beta(2, 2); k ~ Binomial(40, 0.25 + 0.5*p)", "k = 36", "mle(p)", 1),
        ("p ~ Uniform(0, 1); k ~ Binomial(40, 0.25 + 0.5*p)", "k = 2", "mle(p)", 0),
        ("p ~ Beta(2, 2); k ~ Binomial(40, 0.25 + 0.5*p)", "k = 16", "mle(p)", 0.3),
        ("t ~ Gamma(2, 1); y ~ Poisson(t + 3)", "y = 1", "mle(t)", 0),
        ("t ~ Gamma(2, 1); y ~ Normal(t, 1)", "y = -1", "mle(t)", 0),
        ("t ~ Beta(2, 2); y ~ Poisson(t)", "y = 4", "mle(t)", 1),
        ("t ~ Gamma(2, 1); y ~ Normal(0, t^2)", "y = 1.5", "mle(t)", 1.5),
        ("t ~ Pareto(2, 1); y ~ Uniform(0, t)", "y = 5", "mle(t)", 5),
        ("N ~ Geometric(0.1); y ~ DiscreteUniform(1, N)", "y = 7", "mle(N)", 7),
        ("p ~ Beta(1, 1); k ~ Binomial(6, 2*p*(1 - p))", "k = 3", "mode(p)", 0.5),
        ("p ~ Beta(2, 0.5); k ~ Binomial(10, 0.25 + 0.5*p)", "k = 1", "mode(p)", 1),
        ("t ~ Laplace(0, 1); y ~ Normal(t, 1)", "y = 0.5", "mode(t)", 0),
        ("t ~ Laplace(0, 1); y ~ Normal(t, 1)", "y = {n: 1000, mean: 100000}", "sd(t)", math.sqrt(0.001)),
        ("p ~ Beta(0.95, 0.9); z ~ Binomial(150, p)", "", "mode(z)", 150),
        ("p ~ Beta(2, 2); y ~ Bernoulli((p - 1)^2)", "y = 1", "mean(p)", 1 / 3),
        ("N ~ DiscreteUniform(0, 3)", "", "P(N!=1)", 3 / 4),
        ("p ~ Beta(4.5, 6.5); z ~ NegativeBinomial(2, p)", "", "P(z > 1)", stats.betanbinom.sf(1, 2, 4.5, 6.5)),
        ("p ~ Beta(2, 2); y ~ Bernoulli(p)", "y = {n: 5, sum: 3, sumsq: 3, max: 1, min: 0}", "mean(p)", 5 / 9),
        ("p ~ Uniform(0, 1)", "", "mean(log(abs(p - 1/2)))", -1 - math.log(2)),
    ],
)
def test_a_value_at_an_edge(model, data, ask, expected):
    assert value(model, data, ask) == pytest.approx(expected, rel=1e-6, abs=0)


@pytest.mark.parametrize(
    ("model", "ask", "expected"),
    [
        ("t ~ Gamma(9, 4); z ~ Poisson(2.5*t)", "P(z > 60)", stats.nbinom.sf(60, 9, 8 / 13)),
        ("t ~ Gamma(2.5, 1000); z ~ Poisson(t)", "P(z > 30)", stats.nbinom.sf(30, 2.5, 1000 / 1001)),
        ("p ~ Beta(1, 5000); z ~ Binomial(30, p)", "P(z > 25)", stats.betabinom.pmf(range(26, 31), 30, 1, 5000).sum()),
        ("p ~ Beta(5000, 1); z ~ Binomial(30, p)", "P(z < 5)", stats.betabinom.pmf(range(5), 30, 5000, 1).sum()),
        ("H ~ Discrete(1: 0.5, 2: 0.5); z ~ Poisson(H)", "P(z > 39)", stats.poisson.sf(39, [1, 2]).mean()),
        ("t ~ Gamma(30, 2); z ~ Exponential(t)", "P(z > 100)", (2 / 102) ** 30),
        ("t ~ InverseGamma(20, 20); z ~ Normal(0, t)", "P(z < -50)", stats.t.cdf(-50, 40)),
        ("N ~ Poisson(200)", "P(N < 50)", stats.poisson.cdf(49, 200)),
        ("N ~ Poisson(3)", "P(N > 40)", stats.poisson.sf(40, 3)),
        ("p ~ Uniform(0, 0.9); z ~ Bernoulli(p)", "P(z > 1)", 0),
    ],
)
def test_a_far_tail_keeps_its_digits(model, ask, expected):
    assert value(model, "", ask) == pytest.approx(expected, rel=1e-6, abs=0)


def test_a_squared_parameter_keeps_its_negative_values():
    def weight(t):
        return stats.norm.pdf(t, 1) * stats.norm.pdf(1, 0, abs(t))

    below, above = (integrate.quad(weight, *span)[0] for span in ((-12, 0), (0, 14)))
    found = value("t ~ Normal(1, 1); y ~ Normal(0, t^2)", "y = 1", "P(t < 0)")
    assert found == pytest.approx(below / (below + above), rel=1e-6)


def test_the_mass_next_to_a_pole_at_one_is_kept():
    def area(start):
        """The likelihood is linear, so the area is a sum of incomplete Beta functions."""
        return mpmath.betainc(0.2, 0.1, start, 1) + 2 * mpmath.betainc(1.2, 0.1, start, 1)

    found = value("p ~ Beta(0.2, 0.1); y ~ Bernoulli(0.25 + 0.5*p)", "y = 1", "P(p > 0.999)")
    assert found == pytest.approx(float(area(0.999) / area(0)), rel=1e-6)


@pytest.mark.parametrize(
    ("model", "data", "ask", "expected"),
    [
        ("t ~ Uniform(a, b)", "", "sd(t)", "(b - a)/sqrt(12)"),
        ("t ~ Normal(0, 4)", "", "sd(c*t)", "2*abs(c)"),
        ("t ~ Gamma(a, b); y ~ Normal(t, 1)", "y", "mle(t)", "max(0, y)"),
        ("p ~ Beta(a, b); y[i] ~ Binomial(m, p)", "y = {n: n, sum: s}", "mean(p)", "(a + s)/(a + b + m*n)"),
        ("t ~ Gamma(a, b); y1 ~ Poisson(x_1*t); y2 ~ Poisson(x_2*t)", "y1; y2", "mle(t)", "(y1 + y2)/(x_1 + x_2)"),
    ],
)
def test_a_formula_has_the_right_sign_and_range(model, data, ask, expected):
    assert check(solve(model, data, ask).answers[0].exact, key=expected).status == "correct"
