"""Bernoulli(p): 1 with probability p, else 0."""

from grader.bayes.family import Family

FAMILY = Family(
    name="Bernoulli",
    spellings=("bern", "ber", "베르누이"),
    parameters=("p",),
    density="p^x * (1 - p)^(1 - x)",
    support=("0", "1"),
    requires=("p >= 0", "p <= 1"),
    discrete=True,
    mean={"": "p"},
    variance={"": "p*(1 - p)"},
    from_moments=("mean",),
    scipy=lambda p: ("bernoulli", (p,)),
)
