"""Pareto(shape, minimum), on x >= minimum."""

from grader.bayes.family import Family

FAMILY = Family(
    name="Pareto",
    spellings=("파레토",),
    parameters=("shape", "minimum"),
    letters=("a", "m"),
    density="x^(-shape - 1) * shape * minimum^shape",
    support=("minimum", "oo"),
    requires=("shape > 0", "minimum > 0"),
    statistics=("log(x)",),
    mean={"shape > 1": "shape*minimum/(shape - 1)"},
    variance={"shape > 2": "shape*minimum^2/((shape - 1)^2 * (shape - 2))"},
    mode={"": "minimum"},
    median={"": "minimum * 2^(1/shape)"},
    synonyms={"alpha": ("shape", "x"), "scale": ("minimum", "x"), "x_m": ("minimum", "x")},
    above="(minimum/x)^shape",
    quantile={"": "minimum*(1/(1 - x))^(1/shape)"},
    scipy=lambda shape, minimum: ("pareto", (shape, 0, minimum)),
)
