"""Discrete(label: probability, ...). Its labels and probabilities come from the model."""

from grader.bayes.family import Family

FAMILY = Family(name="Discrete", spellings=("categorical",), parameters=(), discrete=True)
