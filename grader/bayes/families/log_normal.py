"""LogNormal(mean, variance), on x > 0. Both parameters are those of the logarithm."""

import math

from grader.bayes.family import Family

FAMILY = Family(
    name="LogNormal",
    spellings=("lognorm", "로그정규"),
    parameters=("mean", "variance"),
    letters=("m", "v"),
    density="exp(-(log(x) - mean)^2/(2*variance)) / (x*sqrt(2*pi*variance))",
    support=("0", "oo"),
    requires=("variance > 0",),
    statistics=("log(x)^2", "log(x)"),
    mean={"": "exp(mean + variance/2)"},
    variance={"": "(exp(variance) - 1)*exp(2*mean + variance)"},
    mode={"": "exp(mean - variance)"},
    median={"": "exp(mean)"},
    information={"mean": "1/variance", "variance": "1/(2*variance^2)"},
    above="Phi((mean - log(x))/sqrt(variance))",
    synonyms={
        **dict.fromkeys(["mu", "meanlog"], ("mean", "x")),
        "sigma^2": ("variance", "x"),
        **dict.fromkeys(["sd", "sigma", "sdlog"], ("variance", "x^2")),
        "precision": ("variance", "1/x"),
    },
    scipy=lambda mean, variance: ("lognorm", (variance**0.5, 0, math.e**mean)),
)
