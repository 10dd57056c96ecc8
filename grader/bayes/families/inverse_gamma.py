"""InverseGamma(shape, scale), on x > 0."""

from grader.bayes.family import Family

FAMILY = Family(
    name="InverseGamma",
    spellings=("invgamma", "ig"),
    parameters=("shape", "scale"),
    letters=("a", "b"),
    density="x^(-shape - 1) * exp(-scale/x) * scale^shape / gamma(shape)",
    support=("0", "oo"),
    requires=("shape > 0", "scale > 0"),
    statistics=("log(x)", "1/x"),
    mean={"shape > 1": "scale/(shape - 1)"},
    variance={"shape > 2": "scale^2/((shape - 1)^2 * (shape - 2))"},
    mode={"": "scale/(shape + 1)"},
    synonyms={
        **dict.fromkeys(["alpha", "a"], ("shape", "x")),
        **dict.fromkeys(["beta", "b", "rate"], ("scale", "x")),  # it is the rate of the reciprocal's Gamma
    },
    limit="x^(-shape - 1) * exp(-scale/x)",
    scipy=lambda shape, scale: ("invgamma", (shape, 0, scale)),
)
