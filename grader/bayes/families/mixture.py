"""Mixture(weight: law, ...), as a result or an answer."""

from grader.bayes.family import Family
from grader.language import to_translate

FAMILY = Family(
    name="Mixture",
    spellings=("mix",),
    parameters=(),
    to_declare=to_translate(
        "Let a label pick the arguments: Z ~ Discrete(a: 0.3, b: 0.7); t ~ Beta({{a: 2, b: 8}}[Z], 4)."
    ),
)
