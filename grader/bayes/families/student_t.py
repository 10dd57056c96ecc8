"""StudentT(df, location, scale). The scale is not squared."""

from grader.bayes.family import Family

FAMILY = Family(
    name="StudentT",
    spellings=("student", "스튜던트"),
    parameters=("df", "location", "scale"),
    letters=("nu", "m", "s"),
    density=(
        "(1 + (x - location)^2/(df*scale^2))^(-(df + 1)/2) * gamma((df + 1)/2) / (gamma(df/2) * sqrt(df*pi) * scale)"
    ),
    requires=("df > 0", "scale > 0"),
    mean={"df > 1": "location"},
    variance={"df > 2": "scale^2*df/(df - 2)"},
    mode={"": "location"},
    median={"": "location"},
    information={"location": "(df + 1)/((df + 3)*scale^2)", "scale": "2*df/((df + 3)*scale^2)"},
    synonyms={
        "nu": ("df", "x"),
        **dict.fromkeys(["loc", "mu", "m", "mean"], ("location", "x")),
        **dict.fromkeys(["sigma", "s"], ("scale", "x")),
        **dict.fromkeys(["scale2", "scale^2", "sigma^2", "s^2"], ("scale", "sqrt(x)")),
        "precision": ("scale", "1/sqrt(x)"),
    },
    scipy=lambda df, location, scale: ("t", (df, location, scale)),
)
