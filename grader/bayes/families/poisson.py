"""Poisson(rate)."""

from grader.bayes.family import Family

FAMILY = Family(
    name="Poisson",
    spellings=("pois", "poi", "poiss", "포아송", "푸아송"),
    parameters=("rate",),
    letters=("lambda",),
    density="rate^x * exp(-rate) / x!",
    support=("0", "oo"),
    requires=("rate >= 0",),
    discrete=True,
    mean={"": "rate"},
    variance={"": "rate"},
    synonyms={"lambda": ("rate", "x"), "mean": ("rate", "x")},
    scipy=lambda rate: ("poisson", (rate,)),
)
