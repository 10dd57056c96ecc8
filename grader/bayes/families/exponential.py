"""Exponential(rate), on x > 0."""

from grader.bayes.family import Family

FAMILY = Family(
    name="Exponential",
    spellings=("expo", "expon", "지수분포"),
    parameters=("rate",),
    letters=("lambda",),
    density="rate * exp(-rate*x)",
    support=("0", "oo"),
    requires=("rate > 0",),
    mean={"": "1/rate"},
    variance={"": "1/rate^2"},
    mode={"": "0"},
    median={"": "log(2)/rate"},
    synonyms={"lambda": ("rate", "x"), "scale": ("rate", "1/x"), "mean": ("rate", "1/x")},
    above="exp(-rate*x)",
    quantile={"": "-log(1 - x)/rate"},
    scipy=lambda rate: ("expon", (0, 1 / rate)),
)
