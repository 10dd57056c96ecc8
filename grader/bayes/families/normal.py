"""Normal(mean, variance)."""

from grader.bayes.family import Family

FAMILY = Family(
    name="Normal",
    spellings=("n", "norm", "gaussian", "gauss", "normally", "정규", "가우시안", "가우스", "노말"),
    parameters=("mean", "variance"),
    letters=("m", "v"),
    density="exp(-(x - mean)^2/(2*variance)) / sqrt(2*pi*variance)",
    requires=("variance > 0",),
    statistics=("x^2", "x"),
    mean={"": "mean"},
    variance={"": "variance"},
    mode={"": "mean"},
    median={"": "mean"},
    synonyms={
        **dict.fromkeys(["mu", "m", "location"], ("mean", "x")),
        **dict.fromkeys(["v", "sigma^2", "tau^2", "s^2"], ("variance", "x")),
        **dict.fromkeys(["sd", "sigma", "scale"], ("variance", "x^2")),
        "precision": ("variance", "1/x"),
    },
    above="Phi((mean - x)/sqrt(variance))",
    scipy=lambda mean, variance: ("norm", (mean, variance**0.5)),
)
