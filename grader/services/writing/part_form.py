"""One part of a problem as the fields of a form, and back."""

import re
from typing import Self

from pydantic import BaseModel

from grader.services.writing.fields import (
    Chosen,
    Content,
    Named,
    Words,
    filled,
    is_yes,
    lines_of,
    mapping_of,
    names_of,
    one_a_line,
    text_of,
    words_of,
)

_DERIVE = re.compile(r"derive\((.+)\)", re.DOTALL)
_RIGHT = {"true": "yes", "yes": "yes", "false": "no", "no": "no", "": "no"}


class OptionForm(BaseModel):
    text: Words = {}
    right: str = "no"  # or "yes", or "when" its condition holds
    condition: str = ""

    @classmethod
    def of(cls, option: Content) -> Self:
        correct = option.get("correct", "")
        right = _RIGHT.get(correct.lower(), "when")
        return cls(text=words_of(option["text"]), right=right, condition=correct if right == "when" else "")

    def content(self, left_out: set[str]) -> Content:
        correct = {"yes": "true", "when": self.condition.strip()}.get(self.right)
        return filled(text=text_of(self.text, left_out), correct=correct)


class WorkingForm(BaseModel):
    words: Words = {}
    line: str = ""

    def content(self, left_out: set[str]) -> Content:
        return filled(words=text_of(self.words, left_out), line=self.line)


class MilestoneForm(BaseModel):
    name: Words = {}
    working: list[WorkingForm] = []
    words: Words = {}
    line: str = ""
    also: str = ""
    weight: str = ""

    @classmethod
    def of(cls, stage: Content) -> Self:
        return cls(
            name=words_of(stage.get("name")),
            working=[
                WorkingForm(words=words_of(one.get("words")), line=one["line"]) for one in stage.get("working") or []
            ],
            words=words_of(stage.get("words")),
            line=stage["line"],
            also=one_a_line(stage.get("also")),
            weight=stage.get("weight", ""),
        )

    def content(self, left_out: set[str]) -> Content:
        return filled(
            name=text_of(self.name, left_out),
            working=[one.content(left_out) for one in self.working],
            words=text_of(self.words, left_out),
            line=self.line,
            also=lines_of(self.also),
            weight=self.weight.strip(),
        )


class ProofForm(BaseModel):
    parameter: str = ""
    partition: str = ""
    event: str = ""
    givens: str = ""
    assume: str = ""
    whole: str = ""
    variable: str = ""
    milestones: list[MilestoneForm] = [MilestoneForm()]

    @classmethod
    def of(cls, proof: Content) -> Self:
        lists = {key: one_a_line(proof.get(key)) for key in ("givens", "assume", "whole")}
        return cls(**proof | lists | {"milestones": list(map(MilestoneForm.of, proof["milestones"]))})

    def content(self, left_out: set[str]) -> Content:
        return filled(
            parameter=self.parameter.strip(),
            partition=self.partition.strip(),
            event=self.event.strip(),
            givens=lines_of(self.givens),
            assume=lines_of(self.assume),
            whole=lines_of(self.whole),
            variable=self.variable.strip(),
            milestones=[one.content(left_out) for one in self.milestones],
        )


def _kind_of(part: Content) -> str:
    if is_yes(part.get("manual", "")):
        return "manual"
    if _DERIVE.fullmatch(part.get("ask", "")):
        return "derive"
    return next((kind for kind in ("ask", "key", "choices", "prove") if part.get(kind)), "ask")


def _tolerance_of(setting: str | Content) -> tuple[str, str]:
    return (setting, "") if isinstance(setting, str) else next(iter(setting.items()), ("", ""))


class PartForm(BaseModel):
    """It keeps the fields of every kind, so that trying another kind loses nothing. Only its own are saved."""

    kind: str = "ask"  # or derive, key, choices, prove, manual
    text: Words = {}
    ask: str = ""  # for a derivation, without the derive() around it
    key: str = ""
    positive: str = ""
    choices: list[OptionForm] = [OptionForm(right="yes"), OptionForm()]
    prove: ProofForm = ProofForm()
    weights: list[Named] = []
    model: str = ""
    data_kind: str = "same"  # or "none", or "own"
    data: str = ""
    points: str = ""
    tolerance_kind: str = ""
    tolerance: str = ""
    allow_mistakes: list[Chosen] = []
    approach: Words = {}
    solution: Words = {}

    @classmethod
    def of(cls, part: Content) -> Self:
        ask, (tolerance_kind, tolerance) = part.get("ask", ""), _tolerance_of(part.get("tolerance", ""))
        return cls(
            kind=_kind_of(part),
            ask=derived[1] if (derived := _DERIVE.fullmatch(ask)) else ask,
            positive=one_a_line(part.get("positive")),
            weights=Named.rows(part.get("weights")),
            data_kind="same" if "data" not in part else "own" if part["data"] else "none",
            tolerance_kind=tolerance_kind,
            tolerance=tolerance,
            allow_mistakes=Chosen.rows(part.get("allow_mistakes")),
            **{key: part.get(key, "") for key in ("key", "model", "data", "points")},
            **{key: words_of(part.get(key)) for key in ("text", "approach", "solution")},
            **filled(
                choices=list(map(OptionForm.of, part.get("choices") or [])),
                prove=part.get("prove") and ProofForm.of(part["prove"]),
            ),
        )

    @property
    def has_a_model(self) -> bool:
        return self.kind in ("ask", "derive", "prove")

    @property
    def has_a_tolerance(self) -> bool:
        return self.kind in ("ask", "key")

    def _asked(self, left_out: set[str]) -> Content:
        match self.kind:
            case "ask":
                return filled(ask=self.ask, allow_mistakes=names_of(self.allow_mistakes))
            case "derive":
                query = self.ask if _DERIVE.fullmatch(self.ask) else f"derive({self.ask})"
                return filled(ask=query, weights=mapping_of(self.weights, left_out))
            case "key":
                return filled(key=self.key, positive=lines_of(self.positive))
            case "choices":
                return filled(choices=[option.content(left_out) for option in self.choices])
            case "prove":
                return filled(prove=self.prove.content(left_out))
        return {"manual": "true"}

    def tolerance_setting(self) -> str | Content:
        has_a_size = self.tolerance_kind not in ("", "exact")
        return {self.tolerance_kind: self.tolerance.strip()} if has_a_size else self.tolerance_kind

    def content(self, left_out: set[str]) -> Content:
        content = self._asked(left_out)
        if self.has_a_model:
            content |= filled(model=self.model.strip() and self.model)
            content |= {"none": {"data": ""}, "own": {"data": self.data}}.get(self.data_kind, {})
        return content | filled(
            points=self.points.strip(),
            tolerance=self.has_a_tolerance and self.tolerance_setting(),
            text=text_of(self.text, left_out),
            approach=text_of(self.approach, left_out),
            solution=text_of(self.solution, left_out),
        )
