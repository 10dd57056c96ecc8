"""A verdict in words."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from grader.marking.verdict import UNCHECKED, Deduction, Line, Verdict
from grader.render.words import messages
from grader.resources import in_language

if TYPE_CHECKING:
    from grader.bank.problem import Part

_AROUND = 40
_MOST_LINES = 5  # whose faults are spelt out in one text
_FORMULAS = ("base", "term", "amount", "parameter", "at", "first_at", "symbols")  # among a reason's details


@dataclass(frozen=True)
class Explainer:
    """Words for the verdicts on one item, as plain text."""

    language: str
    part: "Part | None" = None
    labels: Sequence[str] = ()  # of the parts of its problem
    may_tell_key: bool = True

    @property
    def words(self) -> dict[str, Any]:
        return messages(self.language)

    def prose(self, text: str) -> str:
        return text

    def formula(self, text: str) -> str:
        return text

    def joined(self, pieces: Iterable[str], between: str = " ") -> str:
        return self.prose(between).join(filter(None, pieces))

    def sentence(self, template: str, **details: object) -> str:
        return self.prose(template).format_map(defaultdict(str, details))

    def _detail(self, name: str, text: str) -> str:
        if name != "pieces":
            return self.formula(text) if name in _FORMULAS else text
        names = self.words["pieces"]
        return ", ".join(
            names["numbered"].format(place=piece) if piece.isdecimal() else names.get(piece, piece)
            for piece in text.split(", ")
        )

    def reason(self, code: str | None, details: Mapping[str, str], **more: str) -> str:
        """A code with no sentence of its own, such as a new mistake's, falls back on a general one."""
        if not code:
            return ""
        reasons = self.words["reasons"]
        template = (not self.may_tell_key and self.words["guarded"].get(code)) or reasons.get(code)
        shown = {name: self._detail(name, text) for name, text in details.items()}
        return self.sentence(template or reasons["known-mistake"], **shown, **more)

    def _stage(self, name: str) -> str:
        """A stage that its author left unnamed is known by its line, which is a part of the key."""
        if not (self.part and self.part.prove and name.isdecimal()):
            return self.prose(self.words["milestones"][name])
        stage = self.part.prove.milestones[int(name) - 1]
        if stage.name:
            return self.prose(in_language(stage.name, self.language))
        return self.formula(stage.line) if self.may_tell_key else self.sentence(self.words["proof"]["step"], step=name)

    def _items(self, places: Iterable[int]) -> str:
        return ", ".join(self.labels[place] for place in places)

    def faulty_lines(self, lines: Sequence[Line]) -> str:
        told = dict.fromkeys(
            self.sentence(self.words["proof"]["line"], line=line.number, text=self.reason(line.reason, line.details))
            for line in lines
        )
        more = self.sentence(self.words["proof"]["more"], count=len(told) - _MOST_LINES)
        return self.joined([*list(told)[:_MOST_LINES], more if len(told) > _MOST_LINES else ""])

    def _deduction(self, deduction: Deduction) -> str:
        if deduction.reason == "blank":
            return self.prose(self.words["statuses"]["blank"])
        return self.reason(
            deduction.reason,
            deduction.details,
            stages=self.joined(map(self._stage, deduction.milestones), "; "),
            items=self._items(deduction.parts),
            lines=", ".join(dict.fromkeys(str(line.number) for line in deduction.lines)),
        )

    def deductions(self, verdict: Verdict, *, by_line: bool = True) -> list[str]:
        """A text for each. `by_line` adds what is wrong in a proof's lines, where that does not stand beside them."""
        slips = [line for own in verdict.deductions if own.reason == "slip" for line in own.lines]
        errors = [line for line in faults_in(verdict) if line.status == "wrong" and line not in slips]
        texts = []
        for place, deduction in enumerate(verdict.deductions):
            lines = slips if deduction.reason == "slip" else errors if place == 0 and by_line else []
            texts.append(self.joined([self.faulty_lines(lines), self._deduction(deduction)]))
        return texts

    def stages_not_reached(self, verdict: Verdict) -> str:
        stages = self.joined(map(self._stage, verdict.missing), "; ")
        return self.sentence(self.words["proof"]["missing"], stages=stages) if stages else ""

    def _waiting(self, verdict: Verdict, *, by_line: bool) -> str:
        is_told_by_a_line = any(line.reason == verdict.reason for line in verdict.lines)
        doubts = [line for line in verdict.lines if line.reason not in (None, UNCHECKED)]
        why = self.reason("proof-review" if is_told_by_a_line else verdict.reason, verdict.details)
        return self.joined([self.faulty_lines(doubts if by_line else []), why])

    def remark(self, verdict: Verdict, *, by_line: bool = True) -> str:
        """What is to be said apart from the deductions."""
        if verdict.score is None:
            return self._waiting(verdict, by_line=by_line)
        if verdict.follows_from:
            return self.reason(verdict.reason, {}, items=self._items(verdict.follows_from))
        if verdict.lines and verdict.score == 1:
            has_asides = any(line.status == "unread" for line in verdict.lines)
            return self.prose(self.words["proof"]["complete-with-asides" if has_asides else "complete"])
        return ""

    def explain(self, verdict: Verdict, answer: str) -> str:
        text = self.joined([self.remark(verdict), *self.deductions(verdict)]) or self.words["statuses"][verdict.status]
        return with_caret(text, verdict, answer)


def faults_in(verdict: Verdict) -> list[Line]:
    """The lines of a proof that are wrong, or hold but for a slip of the pen."""
    return [line for line in verdict.lines if line.reason and line.status != "unread"]


def reason_text(reason: str | None, details: Mapping[str, str], language: str) -> str:
    return Explainer(language).reason(reason, details)


def line_text(line: Line, language: str) -> str:
    return reason_text(line.reason, line.details, language)


def milestone_names(part: "Part", language: str) -> dict[str, str]:
    stages = part.prove.milestones if part.prove else []
    return {
        str(number): in_language(stage.name or {"": stage.line}, language) for number, stage in enumerate(stages, 1)
    }


def caret(answer: str, position: int) -> str:
    """The student's own line, with a mark under one place in it."""
    start = max(answer.rfind("\n", 0, position) + 1, position - _AROUND)
    shown = answer[start : position + _AROUND].split("\n")[0].replace("\t", " ")
    widths = (
        0 if unicodedata.category(c) in ("Mn", "Cf") else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in shown[: position - start]
    )
    return f"{shown}\n{' ' * sum(widths)}^"


def with_caret(text: str, verdict: Verdict, answer: str) -> str:
    return text if verdict.position is None else f"{text}\n{caret(answer, verdict.position)}"
