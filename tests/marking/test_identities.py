"""Identities that an author states in a problem file."""

import pytest

from grader.bank.instance import Instance, Variant
from grader.bank.problem import Problem
from grader.errors import GraderError
from grader.marking.proof import mark_proof


def stated(*lines, model=None, data=None, **settings):
    milestones = [line if isinstance(line, dict) else {"line": line} for line in lines]
    part = {"prove": {"milestones": milestones, **settings}, **({"model": model, "data": data} if model else {})}
    return Instance(Problem.model_validate({"id": "own", "text": "Show it.", "parts": [part]}), Variant("", {}))


def marked(instance, proof):
    return mark_proof(proof, instance.proof(0))


SQUARES = stated(
    "sum((y_i - mu)^2) = sum(((y_i - ybar) + (ybar - mu))^2)",
    "= S + 2*(ybar - mu)*sum(y_i - ybar) + n*(ybar - mu)^2",
    {"line": "sum(y_i - ybar) = 0", "weight": 0},
    "sum((y_i - mu)^2) = S + n*(ybar - mu)^2",
    givens=["S = sum((y_i - ybar)^2)"],
)
BETA = stated(
    "B(a + 1, b) = Gamma(a + 1)*Gamma(b)/Gamma(a + b + 1)",
    "= a*Gamma(a)*Gamma(b)/((a + b)*Gamma(a + b))",
    "= a/(a + b)*B(a, b)",
)
LOSS = stated(
    "E[(t - c)^2 | y] = E[t^2 | y] - 2*c*E[t | y] + c^2",
    "= Var(t | y) + (E[t | y] - c)^2",
    model="t ~ Gamma(a, b); y ~ Poisson(t)",
    data="y",
)
IN_TURN = stated(
    "p(p | x, z) ∝ p(z | p) * p(x | p) * p(p)",
    "∝ p(z | p) * p(p | x)",
    model="p ~ Beta(a, b); x ~ Bernoulli(p); z ~ Bernoulli(p)",
    data="x; z",
)
SQUARE = stated("exp(-(x - mu)^2/2)*exp(-mu^2/2) ∝ exp(-mu^2 + x*mu)", "∝ exp(-(mu - x/2)^2)", variable="mu")
BINOMIAL_MEAN = stated(
    "sum_{k=0}^{n}(k*binomial(n, k)*p^k*(1 - p)^(n - k))"
    " = n*p*sum_{k=1}^{n}(binomial(n - 1, k - 1)*p^(k - 1)*(1 - p)^(n - k))",
    "= n*p",
    assume=["0 < p < 1"],
)
GAMMA_INTEGRAL = stated("∫_0^oo t^(a - 1)*exp(-b*t) dt = ∫_0^oo (u/b)^(a - 1)*exp(-u)/b du", "= Gamma(a)/b^a")


@pytest.mark.parametrize("instance", [SQUARES, BETA, LOSS, IN_TURN, SQUARE, BINOMIAL_MEAN, GAMMA_INTEGRAL])
def test_the_authors_lines_earn_full_marks(instance):
    assert marked(instance, instance.full_marks_answer(0)).score == 1


@pytest.mark.parametrize(
    ("instance", "proof"),
    [
        (
            SQUARES,
            r"$\sum (y_i-\mu)^2 = \sum y_i^2 - 2\mu n \bar y + n\mu^2 = \sum y_i^2 - n\bar y^2 + n(\mu-\bar y)^2"
            r" = \sum_{i=1}^n (y_i-\bar y)^2 + n(\mu - \bar y)^2$",
        ),
        (BETA, "a B(a,b)/(a+b) = aΓ(a)Γ(b)/((a+b)Γ(a+b)) = Γ(a+1)Γ(b)/Γ(a+b+1) = B(a+1,b)"),
        (LOSS, "Let m = E[t|y].\nE[(t-c)^2|y] = E[(t-m)^2|y] + 2(m-c)E[t-m|y] + (m-c)^2\n= Var(t|y) + (m-c)^2"),
        (
            SQUARES,
            "LHS = sum(y_i^2) - 2 mu n ybar + n mu^2\n"
            "RHS = sum(y_i^2) - n ybar^2 + n (ybar^2 - 2 ybar mu + mu^2)\nSo LHS = RHS.",
        ),
        (IN_TURN, "p(p|x,z) ∝ p(x,z|p) p(p) ∝ p(z|p) p(p|x)"),
    ],
)
def test_another_route_earns_full_marks(instance, proof):
    assert marked(instance, proof).score == 1


@pytest.mark.parametrize(
    ("instance", "proof"),
    [
        (SQUARES, "sum((y_i - mu)^2) = S + n*(ybar - mu)^2"),
        (SQUARES, "sum((y_i - mu)^2) = sum((mu - y_i)^2) + 0 = 2*(S + n*(ybar - mu)^2)/2 = S + n*(ybar - mu)^2"),
        (LOSS, "E[(t-c)^2|y] = Var(t|y) + (E[t|y]-c)^2"),
        (LOSS, "LHS = E[(t-c)^2|y]\nRHS = Var(t|y) + (E[t|y]-c)^2\nLHS = RHS"),
    ],
)
def test_the_target_restated_or_padded_earns_nothing(instance, proof):
    assert marked(instance, proof).score == 0


def test_a_false_step_is_found():
    verdict = marked(SQUARES, "sum((y_i - mu)^2) = sum(((y_i - ybar) + (ybar - mu))^2)\n= S + (ybar - mu)^2")
    assert (verdict.status, verdict.first_error) == ("partial", 2)


def test_true_work_in_other_notation_goes_to_a_person():
    proof = "All is given y.\nE[(t-c)^2] = E[t^2] - 2c E[t] + c^2 = Var(t) + (E[t] - c)^2"
    assert marked(LOSS, proof).status == "review"


def test_a_true_proof_with_fewer_steps_goes_to_a_person():
    assert marked(BETA, "B(a+1,b) = Γ(a+1)Γ(b)/Γ(a+b+1) = a/(a+b) B(a,b)").status == "review"


@pytest.mark.parametrize(
    ("instance", "reason"),
    [
        (stated("(a + b)^2 = a^2 + a*b + b^2", "= a^2 + b^2 + b*a"), "milestone '1': its line does not hold at a ="),
        (stated("(a + b)^2 = a^2 + 2*a*b + b^2"), "at least one step"),
        (stated("exp(a*x)*b ∝ exp(x)^a", "∝ exp(a*x)"), "say under `variable`"),
        (stated("a + a = 2*a", "= a*2", assume=["a < 0", "a > 1"]), "no values of the symbols meet"),
        (stated("E[t] = t", "= t*1"), "Give the problem a `model`"),
    ],
)
def test_a_faulty_statement_is_refused_with_the_reason(instance, reason):
    with pytest.raises(GraderError, match=reason):
        instance.proof(0)


@pytest.mark.parametrize("step", ["(a + 17)*(a + 17)", "a^2 + 17*a + 17*a + 17^2"])
def test_a_product_is_not_taken_for_the_sum_that_it_multiplies_out_to(step):
    square = stated(f"(a + 17)^2 = {step}", "= a^2 + 34*a + 289")
    product = "(a+17)^2 = (a+17)*(a+17)"
    assert marked(square, f"{product}\n= a^2 + 34a + 289").score == 1
    assert marked(square, product).score != 1
    assert (marked(square, f"{product}\n= a^2 + 17").score or 0) <= 0.5
