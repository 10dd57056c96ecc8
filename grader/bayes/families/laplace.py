"""Laplace(location, scale)."""

from grader.bayes.family import Family

FAMILY = Family(
    name="Laplace",
    spellings=("lap", "라플라스"),
    parameters=("location", "scale"),
    letters=("m", "b"),
    density="exp(-abs(x - location)/scale) / (2*scale)",
    requires=("scale > 0",),
    mean={"": "location"},
    variance={"": "2*scale^2"},
    mode={"": "location"},
    median={"": "location"},
    synonyms={"mu": ("location", "x"), "mean": ("location", "x"), "b": ("scale", "x")},
    information={"location": "1/scale^2", "scale": "1/scale^2"},
    scipy=lambda location, scale: ("laplace", (location, scale)),
)
