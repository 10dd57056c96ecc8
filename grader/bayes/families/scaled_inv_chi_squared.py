"""ScaledInvChiSquared(df, s2), which is InverseGamma(df/2, df*s2/2). A posterior is reported as that."""

from grader.bayes.family import Family

FAMILY = Family(
    name="ScaledInvChiSquared",
    spellings=("inv-χ²", "invchisq", "sinvchisq"),
    parameters=("df", "s2"),
    letters=("nu", "s^2"),
    density="x^(-df/2 - 1) * exp(-df*s2/(2*x)) * (df*s2/2)^(df/2) / gamma(df/2)",
    support=("0", "oo"),
    requires=("df > 0", "s2 > 0"),
    mean={"df > 2": "df*s2/(df - 2)"},
    variance={"df > 4": "2*df^2*s2^2/((df - 2)^2 * (df - 4))"},
    mode={"": "df*s2/(df + 2)"},
    limit="x^(-df/2 - 1)",
    synonyms={
        "nu": ("df", "x"),
        **dict.fromkeys(["s^2", "sigma^2", "tau^2", "scale", "scale2", "scale^2"], ("s2", "x")),
        **dict.fromkeys(["s", "sigma", "tau"], ("s2", "x^2")),
    },
    scipy=lambda df, s2: ("invgamma", (df / 2, 0, df * s2 / 2)),
)
