"""What course.yaml says about adding up a term."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from grader.bank.problem import Texts
from grader.course.gradebook import points_text
from grader.language import tr
from grader.yaml_files import Amount, Scalar, Schema


def _as_a_share(value: Any) -> Any:
    """40%, 40 and 0.4 are one weight."""
    text = str(value).strip()
    whole, _, decimals = text.partition(".")
    is_over_one = whole.isdecimal() and (whole.lstrip("0") not in ("", "1") or (int(whole) and decimals.strip("0")))
    return f"{text}%" if is_over_one and not text.endswith("%") else text


def _without_its_sign(value: Any) -> Any:
    return str(value).strip().removesuffix("%")


def _more_than_nothing(amount: Fraction) -> Fraction:
    if not amount:
        raise ValueError(tr("write a number above 0"))
    return amount


def _from_the_top(bounds: dict[str, Fraction]) -> dict[str, Fraction]:
    by_bound: dict[Fraction, str] = {}
    for letter, bound in bounds.items():
        if bound > 100 or (100 * bound).denominator > 1 or 0 < max(bounds.values()) <= 1:
            raise ValueError(tr("write each bound as a percent from 0 to 100, with two decimals at most"))
        if (first := by_bound.setdefault(bound, letter)) != letter:
            fault = tr(
                "{first} and {second} both start at {bound}; give each its own bound",
                first=first,
                second=letter,
                bound=points_text(bound),
            )
            raise ValueError(fault)
    if bounds and 0 not in by_bound:
        raise ValueError(tr("the lowest letter must start at 0, so that every percent has one"))
    return {by_bound[bound]: bound for bound in sorted(by_bound, reverse=True)}


Bound = Annotated[Amount, BeforeValidator(_without_its_sign), WithJsonSchema({"type": ["string", "number"]})]
Letters = Annotated[dict[str, Bound], AfterValidator(_from_the_top)]

# Offered on the page as starting points.
SCALES = {
    "korean": {"A+": 95, "A0": 90, "B+": 85, "B0": 80, "C+": 75, "C0": 70, "D+": 65, "D0": 60, "F": 0},
    "korean-minus": {
        "A+": 97, "A0": 94, "A-": 90, "B+": 87, "B0": 84, "B-": 80, "C+": 77, "C0": 74, "C-": 70,
        "D+": 67, "D0": 64, "D-": 60, "F": 0,
    },
    "us": {"A": 90, "B": 80, "C": 70, "D": 60, "F": 0},
    "us-signs": {
        "A+": 97, "A": 93, "A-": 90, "B+": 87, "B": 83, "B-": 80, "C+": 77, "C": 73, "C-": 70,
        "D+": 67, "D": 63, "D-": 60, "F": 0,
    },
}  # fmt: skip


class Category(Schema):
    weight: Annotated[Amount, BeforeValidator(_as_a_share), WithJsonSchema({"type": ["string", "number"]})] = Field(
        description="its share of the term, such as 40%"
    )
    assignments: Texts = Field([], description="folders' names and outside scores, the earliest first")
    drop_lowest: int = Field(0, ge=0, description="how many scores are left out, to each student's best advantage")
    combine: Literal["points", "equally"] = Field("points", description="add up the points, or average the percents")


class Outside(Schema):
    file: Scalar = Field(description="a table in the course's folder, with a column of ids or emails")
    column: Scalar = Field("", description="its heading; needed if the table has several columns of scores")
    max: Annotated[Amount, AfterValidator(_more_than_nothing)] = Field(description="full marks")
    blank: Literal["wait", "zero"] = Field("wait", description="what an empty cell, or having no row, means")
    extra_credit: bool = Field(False, description="a score may be above the maximum")
