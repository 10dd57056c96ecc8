"""A problem file. It declares a model and what to ask; it holds no answer that can be derived."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from grader.bank.parameters import Parameters
from grader.bayes.model import Model
from grader.bayes.model_reading import read_model
from grader.bayes.notation import read_authored
from grader.bayes.query import Query
from grader.bayes.query_reading import read_query
from grader.errors import GraderError, suggestion
from grader.expr.printer import to_text
from grader.language import remedy, tr
from grader.marking.choice import LETTERS
from grader.marking.numbers import read_tolerance
from grader.yaml_files import Amount, Fault, Scalar, Schema, under

PROOF_POINTS = Fraction(4)
MAX_PARTS = 26
AS_STORED = "as stored"  # the context in which an issued problem is read
KINDS = ("calculation", "concept", "proof")


def _in_any_language(value: Any) -> Any:
    return {"": value} if isinstance(value, str) else value


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


# By language code. One plain text serves every language.
Text = Annotated[
    dict[str, Scalar], BeforeValidator(_in_any_language, json_schema_input_type=dict[str, Scalar] | Scalar)
]
Texts = Annotated[list[Scalar], BeforeValidator(_as_list, json_schema_input_type=list[Scalar] | Scalar)]
ToleranceSetting = str | dict[str, Scalar] | None


class Option(Schema):
    text: Text
    correct: Annotated[str, Field(json_schema_extra={"type": ["string", "boolean"]})] = Field(
        "false", description="true, or a condition on the parameters"
    )


class Working(Schema):
    words: Text = Field({}, description="what is done to reach the line, and by which rule")
    line: str = Field(description="one relation, or = and a right side")


class Stage(Schema):
    name: Text = Field({}, description="for feedback; without one, the line is shown")
    working: list[Working] = Field([], description="for the worked solution only: lines that lead up to this one")
    words: Text = Field({}, description="for the worked solution: what is done, and by which rule; else the name")
    line: str = Field(description="one relation, or = and a right side; a proof must reach its right side")
    also: Texts = Field([], description="other forms that show the same")
    weight: Amount = Fraction(1)


class Proof(Schema):
    parameter: str = Field("", description="the vector that the proof is about")
    partition: str = Field("", description="the letter of a partition's cells, for a proof about events")
    event: str = ""
    givens: Texts = Field([], description="definitions, each as name = formula")
    assume: Texts = Field([], description="conditions on the symbols of an identity, such as 0 < p < 1")
    whole: Texts = Field([], description="the symbols of an identity that are whole numbers")
    variable: str = Field("", description="in an identity with ∝, the symbol that the constant is free of")
    milestones: list[Stage] = Field(min_length=1, description="in order; the last is the target")


class Part(Schema):
    may_be_empty = ("data",)

    text: Text = {}
    ask: str | None = Field(None, description="a query; the key is derived")
    key: Scalar | None = Field(None, description="a formula in the parameters, where nothing is to be derived")
    choices: list[Option] = Field([], max_length=len(LETTERS))
    prove: Proof | None = None
    manual: bool = Field(False, description="a person marks it")
    model: str | None = Field(None, description="in place of the problem's")
    data: str | None = Field(None, description="in place of the problem's")
    points: Amount | None = None
    tolerance: ToleranceSetting = None
    positive: Texts = Field([], description="symbols of a `key` that are positive")
    weights: dict[str, Amount] = Field({}, description="of a derived proof's milestones")
    allow_mistakes: Texts = Field([], description="mistakes that may lie close to the key")
    approach: Text = Field({}, description="shown before the derived steps")
    solution: Text = Field({}, description="shown after the derived steps; or, where there are none, before the answer")

    @property
    def is_proof(self) -> bool:
        return self.prove is not None or (self.ask or "").lstrip().startswith("derive")

    @property
    def is_long(self) -> bool:
        return self.is_proof or self.manual

    @property
    def default_points(self) -> Fraction:
        return self.points if self.points is not None else PROOF_POINTS if self.is_proof else Fraction(1)


class Problem(Schema):
    id: Scalar = Field(pattern=r"^[\w.-]{1,60}$")
    aliases: Texts = []
    title: Text = {}
    topics: Texts = []
    params: dict[str, Scalar | list[Scalar]] = Field({}, description="1..6, 10..50 step 5, a list, or a formula")
    where: Texts = Field([], description="conditions that every variant meets")
    textbook: dict[str, Scalar] = {}
    model: str = ""
    data: str = ""
    text: Text = {}
    stories: list[dict[str, Text]] = Field([], description="each gives its own `text`, or words for the text to use")
    names: dict[str, Text] = Field({}, description="for solutions: what a variable stands for, or words for `H = sick`")
    parts: list[Part] = Field(min_length=1, max_length=MAX_PARTS)
    follow_through: bool = True

    def __hash__(self) -> int:
        return hash(self.id)

    @cached_property
    def parameters(self) -> Parameters:
        return Parameters(self.params, self.where)

    @property
    def kind(self) -> str:
        if any(part.is_proof for part in self.parts):
            return "proof"
        return "concept" if self.parts[0].choices or self.parts[0].manual else "calculation"

    def model_of(self, part: Part) -> Model:
        data = self.data if part.data is None else part.data
        return read_model(part.model or self.model, self.parameters.lists.written_out_in(data))

    def query_of(self, part: Part) -> Query:
        return read_query(part.ask or "", self.model_of(part))

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Problem) and self.model_dump() == other.model_dump())

    @model_validator(mode="after")
    def _makes_sense(self, info: ValidationInfo) -> Self:
        if info.context == AS_STORED:  # it passed the checks of its day, and must open whatever today's say
            return self
        names = self.parameters.names
        for name in self.textbook.keys() - set(names):
            raise Fault(
                ["textbook", name],
                tr("there is no parameter '{name}'. {suggestion}", name=name, suggestion=suggestion(name, names)),
            )
        if self.model:
            with under("model"):
                read_model(self.model)
            with under("data"):
                model = read_model(self.model, self.parameters.lists.written_out_in(self.data))
            for name in {*names, *self.parameters.lists.members} & set(model.names):
                raise Fault(
                    ["params", name],
                    tr("'{name}' is a variable of the model too. Give the number another name.", name=name),
                )
        if not self.text and not (self.stories and all("text" in story for story in self.stories)):
            raise Fault(
                [],
                remedy(
                    command=tr("'text' is missing. Add the problem's statement."),
                    page=tr("the problem has no statement. Write one."),
                ),
            )
        for place, part in enumerate(self.parts):
            with under("parts", place):
                self._check(part)
        for name in self.names:
            with under("names", name):
                self._check_name(name)
        return self

    def _check_name(self, name: str) -> None:
        models = [self.model_of(part) for part in self.parts if part.model or self.model]
        variables = {variable.name: variable for model in models for variable in model.variables}
        subject, is_an_event, value = (side.strip() for side in name.partition("="))
        if subject not in variables:
            raise GraderError(
                tr(
                    "the model has no variable '{name}'. {suggestion}",
                    name=subject,
                    suggestion=suggestion(subject, variables),
                )
            )
        labels = [to_text(label) for label in variables[subject].labels]
        if is_an_event and not (value in labels if labels else value.isdecimal()):
            raise GraderError(
                tr(
                    "{subject} does not take the value '{value}'. {suggestion}",
                    subject=subject,
                    value=value,
                    suggestion=suggestion(value, labels),
                )
            )

    def _check(self, part: Part) -> None:
        if sum(map(bool, (part.ask, part.key, part.choices, part.prove, part.manual))) != 1:
            raise GraderError(tr("give a part exactly one of ask, key, choices, prove and manual."))
        with under("tolerance"):
            read_tolerance(part.tolerance)
        if part.ask:
            with under("ask"):
                self.query_of(part)
        if part.key:
            with under("key"):
                read_authored(part.key)
        if part.choices and (len(part.choices) < 2 or all(option.correct == "false" for option in part.choices)):
            raise Fault(
                ["choices"],
                remedy(
                    command=tr("give at least two choices, and mark one with `correct: true`."),
                    page=tr("give at least two options, and set one as right."),
                ),
            )
        if part.prove and bool(part.prove.partition) != bool(part.prove.event):
            raise Fault(["prove"], tr("give a `partition` and an `event` together, or neither."))
