"""Gamma(shape, rate), on x > 0."""

from grader.bayes.family import Family

FAMILY = Family(
    name="Gamma",
    spellings=("ga", "gam", "감마"),
    parameters=("shape", "rate"),
    letters=("a", "b"),
    density="x^(shape - 1) * exp(-rate*x) * rate^shape / gamma(shape)",
    support=("0", "oo"),
    requires=("shape > 0", "rate > 0"),
    statistics=("log(x)", "x"),
    mean={"": "shape/rate"},
    variance={"": "shape/rate^2"},
    mode={"shape > 1": "(shape - 1)/rate", "": "0"},
    synonyms={
        **dict.fromkeys(["alpha", "a", "k"], ("shape", "x")),
        **dict.fromkeys(["beta", "b", "lambda"], ("rate", "x")),
        **dict.fromkeys(["scale", "theta"], ("rate", "1/x")),
    },
    limit="x^(shape - 1) * exp(-rate*x)",
    scipy=lambda shape, rate: ("gamma", (shape, 0, 1 / rate)),
)
