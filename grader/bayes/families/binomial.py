"""Binomial(n, p): the successes in n trials."""

from grader.bayes.family import Family

FAMILY = Family(
    name="Binomial",
    spellings=("bin", "이항"),
    parameters=("n", "p"),
    density="binomial(n, x) * p^x * (1 - p)^(n - x)",
    support=("0", "n"),
    requires=("n >= 0", "p >= 0", "p <= 1"),
    discrete=True,
    counts=("n",),
    mean={"": "n*p"},
    variance={"": "n*p*(1 - p)"},
    scipy=lambda n, p: ("binom", (n, p)),
)
