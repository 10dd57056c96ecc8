"""Credit that runs from a student's own prior, and the cap on work that never used the data."""

import pytest
import yaml

from grader.bank import dealing, library
from grader.bank.grading import mark_problem
from grader.bank.instance import Instance
from grader.bank.problem import Problem
from grader.marking.numbers import DEFAULT
from grader.render.statement import wordings

COIN = "model: p ~ Beta(a, b); k ~ Binomial(10, p)\ndata: k = 7\nparams: {a: 3, b: 5}\n"
CALLS = "model: l ~ Gamma(3, 2); y ~ Poisson(l)\ndata: 'y = {n: 5, sum: 30}'\n"
HEIGHTS = "model: mu ~ Normal(170, 25); y ~ Normal(mu, 36)\ndata: 'y = {n: 9, mean: 172.3}'\n"
FROM_PRIOR = COIN + "parts: [{ask: posterior(p), data: ''}, {ask: posterior(p)}, {ask: mean(p)}]"


def scores(problem, *answers):
    if isinstance(problem, str):
        problem = Problem.model_validate(yaml.load("id: own\ntext: Text.\n" + problem, yaml.BaseLoader))
    variant = dealing.textbook(problem)
    return [v.score for v in mark_problem(Instance(problem, variant), answers, [DEFAULT] * len(answers), wordings)]


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (("Beta(2, 4)", "Beta(9, 7)", "9/16"), [0, 1, 1]),  # a known slip in the prior
        (("Beta(2, 4)", "", "9/16"), [0, 0, 1]),
        (("Beta(30, 11)", "Beta(37, 14)", "37/51"), [0, 0.5, 0.5]),  # an invented prior
        (("Beta(2, 4)", "Beta(2, 4)", "1/3"), [0, 0, 0.5]),
        (("Beta(3, 5)", "Beta(3, 5)", "3/8"), [1, 0, 0.5]),
        (("Beta(3, 5)", "Beta(30, 11)", "30/41"), [1, 0, 0.5]),  # a right prior does not vouch for the posterior
        (("Beta(2, 4)", "Beta(10, 8)", "5/9"), [0, 1, 1]),
        (("Gamma(2, 4)", "Beta(9, 6)", ""), [0, 0, 0]),
        (("see the photo", "Beta(9, 6)", ""), [None, None, 0]),
    ],
)
def test_from_the_students_own_prior(answers, expected):
    assert scores(FROM_PRIOR, *answers) == expected


@pytest.mark.parametrize(
    "parts", ["{ask: posterior(p).alpha, data: ''}, {ask: posterior(p).beta, data: ''}", "{key: a}, {key: b}"]
)
def test_from_the_priors_parameters(parts):
    problem = COIN + f"parts: [{parts}, {{ask: posterior(p)}}, {{ask: mode(p)}}]"
    assert scores(problem, "3", "6", "Beta(10, 9)", "9/17") == [1, 0, 1, 1]


def test_from_a_prior_whose_key_is_stated():
    problem = COIN + "parts: [{key: 'Beta(a, b)'}, {ask: posterior(p)}]"
    assert scores(problem, "Beta(4, 6)", "Beta(11, 9)") == [0, 0.5]


def test_yesterdays_posterior_is_todays_prior():
    problem = """model: p ~ Beta(2, 3); k1 ~ Binomial(6, p); k2 ~ Binomial(9, p)
data: k1 = 4; k2 = 2
parts: [{ask: posterior(p), data: k1 = 4}, {ask: posterior(p)}]"""
    assert scores(problem, "Beta(6, 9)", "Beta(8, 16)") == [0, 1]
    assert scores(problem, "Beta(2, 3)", "Beta(4, 10)") == [0, 0.5]


def test_from_the_students_own_chance_of_a_hypothesis():
    numbers = {"belief": "0.5", "stay": "0.9", "enter": "0.3", "hit": "0.8", "alarm": "0.1"}
    problem = library.load("pomdp-belief").model_copy(update={"textbook": numbers})
    assert scores(problem, "0.4", "0.38", "0.32/0.38") == [0, 1, 1]  # the complement, rightly carried on


def test_a_copy_of_the_prior_earns_half_on_later_parts():
    parts = "parts: [{ask: posterior(l)}, {ask: mean(l)}, {ask: mode(l)}]"
    assert scores(CALLS + parts, "Gamma(3, 2)", "3/2", "1") == [0, 0.5, 0.5]
    assert scores(CALLS + parts, "Gamma(33, 3)", "11", "32/3") == [0, 1, 1]


def test_so_does_one_parameter_that_was_never_updated():
    assert scores(library.load("10.1"), "2", "5", "2/7") == [0, 1, 0.5]


def test_a_mistake_does_not_get_back_in_beside_a_rounded_earlier_answer():
    problem = (
        HEIGHTS + "parts: [{ask: posterior(mu), tolerance: &three {digits: 3}}, {ask: mean(mu), tolerance: *three}]"
    )
    assert scores(problem, "N(172.0, 3.45)", "172.3") == [1, 0]


def test_a_table_may_be_used_on_the_students_own_posterior():
    problem = "model: t ~ Normal(0, 1); y ~ Normal(t, 1)\ndata: y = 2\nparts: [{ask: posterior(t)}, {ask: P(t < 0)}]"
    assert scores(problem, "N(2, 1)", "0.0228") == [0, 1]
