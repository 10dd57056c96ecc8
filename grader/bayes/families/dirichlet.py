"""Dirichlet(alpha_1, ..., alpha_K), on vectors of K shares that sum to 1."""

from dataclasses import replace
from functools import cache

from grader.bayes.family import Family


@cache
def _sized(size: int) -> Family:
    places = range(1, size + 1)
    alphas = tuple(f"alpha_{k}" for k in places)
    total = " + ".join(alphas)
    return replace(
        FAMILY,
        size=size,
        parameters=alphas,
        density=" * ".join(f"(x_{k}^(alpha_{k} - 1)/gamma(alpha_{k}))" for k in places) + f" * gamma({total})",
        requires=tuple(f"{alpha} > 0" for alpha in alphas),
        statistics=tuple(f"log(x_{k})" for k in places),
        component=lambda k: ("Beta", (f"alpha_{k}", f"{total} - alpha_{k}")),
        mode={
            "; ".join([*(f"{alpha} >= 1" for alpha in alphas), f"{total} > {size}"]): (
                "[" + ", ".join(f"({alpha} - 1)/({total} - {size})" for alpha in alphas) + "]"
            )
        },
    )


FAMILY = Family(name="Dirichlet", spellings=("dir", "디리클레"), parameters=(), support=("0", "1"), sized=_sized)
