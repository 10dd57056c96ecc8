"""Worked solutions: each line is true, each rule comes before its use, and a later part builds on the earlier ones."""

import pytest

from grader import solve
from grader.bank import dealing, library
from grader.bank.instance import Instance
from grader.bayes.inference import Inference
from grader.bayes.model_reading import read_model
from grader.bayes.query_reading import read_query
from grader.bayes.stages import steps
from grader.bayes.symbolic import NoAnswer
from grader.bayes.working import lesson
from grader.render.solution import solution
from tests.true_working import Reader

COIN = "t ~ Beta(2, 3); k ~ Binomial(8, t); z ~ Binomial(4, t)", "k = 5"
MEAN = "t ~ Normal(60, 40); y ~ Normal(t, 100); z ~ Normal(t, 100)", "y = {n: 10, mean: 68}"
WAITS = "t ~ Gamma(3, scale=2); y ~ Exponential(t); z ~ Exponential(t)", "y = [1.5, 2, 0.3]"
TABLE = "t ~ Discrete(0.2: 0.5, 0.5: 0.3, 0.9: 0.2); y ~ Bernoulli(t); z ~ Binomial(3, t)", "y = [1, 1, 0]"
MODELS = [
    COIN,
    MEAN,
    WAITS,
    TABLE,
    ("t ~ Pareto(5, 0.2); y ~ Uniform(0, t); z ~ Uniform(0, t)", "y = [0.1, 0.4]"),
    ("t ~ InverseGamma(3, 2); y ~ Normal(1, t); z ~ Normal(1, t)", "y = [0, 2.5, 3]"),
    ("t ~ Beta(2, 2); y ~ Geometric(t); z ~ Bernoulli(t)", "y > 3"),
    ("t ~ Laplace(0, 0.5); y ~ Normal(t, 1); z ~ Normal(t, 1)", "y = 0.7"),
]
QUERIES = [
    "posterior(t)", "likelihood(t)", "mean(t)", "sd(t)", "mode(t)", "mle(t)", "quantile(t, 0.9)", "interval(t, 0.9)",
    "P(0.3 < t < 0.6)", "P(t > 0.5 | t > 0.3)", "bayes_factor(t > 0.5)", "evidence", "var(3*t - 1)", "mean(t^3)",
    "mean(z)", "var(z)", "P(z >= 1)",
]  # fmt: skip


@pytest.fixture
def no_falling_back(monkeypatch):
    """A step that cannot be worked out then fails the test, where a user would get the bare answer."""
    monkeypatch.setattr(lesson, "_GIVING_UP", ())


def checked_links(inference, query, worked):
    found = Reader(inference.conditioned(query)[0], worked).checked()
    return [(text, is_true) for text, is_true in found if is_true is not None]


def lines(model, data, ask):
    return [text for step in solve(model, data, ask).steps for text in (step.words, step.text) if text]


def in_order(shown, *pieces):
    rest = "\n".join(shown)
    for piece in pieces:
        assert piece in rest, piece
        rest = rest.partition(piece)[2]


def drawn(problem):
    """Without the screening that a sheet's numbers get, which is slow."""
    return Instance(problem, dealing.dressed(problem, next(dealing.settings(problem, "a test")), "a test"))


def of_the_bank(name, language="en"):
    problem = library.load(name)
    instance = drawn(problem)
    return [
        [text for line in part for text in (line.words, line.text) if text] for part in solution(instance, language)
    ]


@pytest.mark.parametrize(("model", "data"), MODELS)
def test_each_line_is_true(model, data, no_falling_back):
    inference, checked = Inference(read_model(model, data)), []
    for ask in QUERIES:
        query = read_query(ask, inference.model)
        try:
            inference.answer(query)
        except NoAnswer:
            continue
        checked += checked_links(inference, query, steps(inference, [query])[0])
    assert len(checked) > len(QUERIES)
    assert [text for text, is_true in checked if not is_true] == []


def test_each_line_of_the_bank_is_true(no_falling_back):
    checked = []
    for problem in (problem for problem in library.bank() if problem.kind == "calculation"):
        instance = drawn(problem)
        for place, own in instance.steps().items():
            assert own, (problem.id, place)
            if (part := problem.parts[place]).ask:
                checked += checked_links(instance.inference(place), problem.query_of(part), own)
    assert len(checked) > 500
    assert [text for text, is_true in checked if not is_true] == []


def test_the_prior_and_the_likelihood_stand_apart_and_the_parameter_is_one_more_than_its_exponent():
    in_order(
        lines(*COIN, "mean(t)"),
        "p(t) ∝ t^(2 - 1)*(1 - t)^(3 - 1)",
        "binomial(n, k)*p^k*(1 - p)^(n - k)",
        "P(k = 5 | t) = binomial(8, 5)*t^5*(1 - t)^(8 - 5) ∝ t^5*(1 - t)^3",
        "t^(5 + 1)*(1 - t)^(3 + 2)",
        "alpha - 1 = 6 ⇒ alpha = 6 + 1 = 7",
        "alpha/(alpha + beta)",
        "E(t | k) = 7/(7 + 6) = 7/13 ≈ 0.5385",
    )


def test_squares_are_multiplied_out_and_an_interval_is_its_centre_plus_or_minus():
    in_order(
        lines(*MEAN, "interval(t, 0.95)"),
        "(t^2 - 2*68*t)/10 + (t^2 - 2*60*t)/40",
        "A = 1/10 + 1/40 = 0.125",
        "B = 68/10 + 60/40 = 8.3",
        "B/A = 8.3/0.125 = 66.4",
        "66.4 ± 1.96*sqrt(8) ≈ 66.4 ± 1.96*2.8284 ≈ [60.856, 71.944]",
    )


def test_a_mean_that_is_an_integral_is_done_by_its_kernel():
    in_order(lines(*WAITS, "mean(1/t)"), "Gamma(a)/b^a", "(Gamma(5)/4.3^5)/(Gamma(6)/4.3^6) = 4!/5!", "= 0.86")


@pytest.mark.parametrize("prior", ["Beta(1, 1)", "Uniform(0, 1)"])
def test_the_rule_of_succession_is_named_only_for_a_flat_prior(prior):
    trials = "k ~ Binomial(8, t); z ~ Bernoulli(t)"
    in_order(lines(f"t ~ {prior}; {trials}", "k = 5", "P(z = 1)"), "(s + 1)/(n + 2)", "(5 + 1)/(8 + 2) = 0.6")
    assert "(s + 1)/(n + 2)" not in "".join(lines(f"t ~ Beta(2, 2); {trials}", "k = 5", "P(z = 1)"))


@pytest.mark.parametrize(("seen", "peak"), [("3", "1"), ("-2.5", "-1/2"), ("1.5", "0")])
def test_a_lasso_estimate_is_exact_and_found_side_by_side(seen, peak):
    found = solve("w ~ Laplace(0, 0.5); y ~ Normal(w, 1)", f"y = {seen}", "mode(w)")
    assert found.answers[0].exact == peak
    assert "numeric" not in repr(found)
    in_order([repr(found)], "w > 0", "w < 0")


def test_a_new_observation_s_probability_is_found_given_the_unknown_and_then_averaged():
    in_order(lines(*WAITS, "P(z > 2)"), "P(z > 2 | t) = exp(-2*t)", "E(exp(-2*t) | y)", "4.3^6/6.3^6")
    in_order(lines(*TABLE, "P(z >= 1)"), "P(z >= 1 | t = 0.2) = 1 - binomial(3, 0)*0.2^0*(1 - 0.2)^(3 - 0) = 0.488")
    in_order(lines(*TABLE, "mean(z)"), "n*p", "E(z | t = 0.9) = 3*0.9 = 2.7")


def test_a_normal_s_events_and_exponentials_are_done_by_hand():
    model = "mu ~ Normal(0, 4); y ~ Normal(mu, 1)", "y = -2"
    in_order(
        lines(*model, "P(abs(mu) < 1)"), "between -1 and 1", "Phi((1 + 1.6)/sqrt(0.8)) - Phi((-1 + 1.6)/sqrt(0.8))"
    )
    in_order(lines(*model, "mean(exp(2*mu))"), "exp(c*m + c^2*v/2)", "exp(2*(-1.6) + 2^2*0.8/2)")


@pytest.mark.parametrize("event", ["a < b", "b > a", "a - b < 1", "-1 < b - a < 2", "1 - a - b > 0", "b - 2*a > 1"])
def test_an_event_in_two_unknowns_keeps_its_direction(event, no_falling_back):
    inference = Inference(read_model("a ~ Normal(0, 1); b ~ Normal(1, 2); y ~ Normal(a, 1)", "y = 1"))
    query = read_query(f"P({event})", inference.model)
    checked = checked_links(inference, query, steps(inference, [query])[0])
    assert any("Phi" in text for text, _ in checked)
    assert [text for text, is_true in checked if not is_true] == []


def test_a_far_tail_is_not_shown_as_a_difference_of_rounded_areas():
    assert "1 - Phi(5) ≈ 0.00000028665" in lines("t ~ Normal(0, 1)", "", "P(t > 5)")[-1]


TWO_COINS = "a ~ Beta(1, 1); b ~ Beta(1, 1); j ~ Binomial(17, a); k ~ Binomial(14, b)"


@pytest.mark.parametrize(("event", "order"), [("a > b", "db da"), ("b < a", "db da"), ("a - b < 0", "da db")])
def test_one_unknown_above_another_is_a_double_integral(event, order, no_falling_back):
    assert f"{order} = " in lines(TWO_COINS, "j = 11; k = 5", f"P({event})")[-1]


def test_a_normal_approximation_uses_earlier_parts_and_is_shown_only_where_it_is_close(no_falling_back):
    asks = ["mean(a - b)", "sd(a - b)", "P(a > b)"]
    in_order(lines(TWO_COINS, "j = 11; k = 5", asks), "1 - Phi((0 - 0.2565", "≈ 0.946", "≈ 0.9409")
    assert "Phi" not in "".join(lines(TWO_COINS, "j = 11; k = 5", asks[2]))
    assert "Phi" not in "".join(lines(TWO_COINS, "j = 0; k = 0", [*asks[:2], "P(a - b > 0.03)"]))


def test_a_range_is_cut_by_the_data_and_by_the_prior():
    shown = lines("t ~ Pareto(3, 30); y ~ Uniform(0, t)", "y = [12, 27]", "posterior(t)")
    in_order(shown, "t >= max(12, 27) = 27", "t >= max(27, 30) = 30", "Pareto(5, 30)")


def test_a_second_round_starts_from_the_first_posterior():
    first, second, _ = of_the_bank("sequential-update")
    posterior = first[-1].partition("~ ")[2]
    assert posterior in second[0]
    assert not any(line.startswith("P(k1") for line in second)


def test_a_later_part_does_not_sum_again_over_what_an_earlier_one_did():
    predicted, evidence, _ = of_the_bank("pomdp-belief")
    value = predicted[-1].rpartition("= ")[2]
    assert any(line.endswith(f") = {value}") and "+" not in line for line in evidence)


def test_the_answer_is_given_where_its_working_cannot_be(monkeypatch):
    def failing(*_):
        raise NotImplementedError

    monkeypatch.setattr("grader.bayes.working.moments.by_its_family", failing)
    assert lines(*COIN, "mean(t)")[-1] == "E(t | k) = 7/13 ≈ 0.5385"
