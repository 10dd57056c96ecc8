"""Multinomial(n, p): the counts in K categories over n trials."""

from dataclasses import replace
from functools import cache

from grader.bayes.family import Family


@cache
def _sized(arguments: int) -> Family:
    places = range(1, arguments)
    return replace(
        FAMILY,
        size=len(places),
        parameters=("n", *(f"p_{k}" for k in places)),
        density="n! * " + " * ".join(f"(p_{k}^x_{k}/x_{k}!)" for k in places),
        requires=tuple(f"p_{k} >= 0" for k in places),
        component=lambda k: ("Binomial", ("n", f"p_{k}")),
    )


FAMILY = Family(
    name="Multinomial",
    spellings=("mult", "다항"),
    parameters=(),
    support=("0", "n"),
    discrete=True,
    counts=("n",),
    sized=_sized,
)
