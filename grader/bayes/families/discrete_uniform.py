"""DiscreteUniform(a, b): each whole number from a to b."""

from grader.bayes.family import Family

FAMILY = Family(
    name="DiscreteUniform",
    spellings=("이산균등",),
    parameters=("a", "b"),
    density="1/(b - a + 1)",
    support=("a", "b"),
    requires=("b >= a",),
    discrete=True,
    counts=("a", "b"),
    mean={"": "(a + b)/2"},
    variance={"": "((b - a + 1)^2 - 1)/12"},
    scipy=lambda a, b: ("randint", (a, b + 1)),
)
