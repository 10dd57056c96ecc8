"""Cauchy(location, scale), which has no mean."""

from grader.bayes.family import Family

FAMILY = Family(
    name="Cauchy",
    spellings=("코시",),
    parameters=("location", "scale"),
    letters=("m", "s"),
    density="1/(pi*scale*(1 + (x - location)^2/scale^2))",
    requires=("scale > 0",),
    mode={"": "location"},
    median={"": "location"},
    information={"location": "1/(2*scale^2)", "scale": "1/(2*scale^2)"},
    synonyms={
        **dict.fromkeys(["loc", "mu", "x"], ("location", "x")),
        **dict.fromkeys(["sigma", "gamma"], ("scale", "x")),
    },
    scipy=lambda location, scale: ("cauchy", (location, scale)),
)
