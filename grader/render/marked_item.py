"""One item as a feedback page shows it: the student's answer, what was made of it, and what it lost."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup, escape

from grader.course.gradebook import Mark, points_text
from grader.errors import GraderError
from grader.expr.latex import to_latex
from grader.expr.limits import Unreadable
from grader.expr.printer import to_text
from grader.marking.key_text import read_frozen_key
from grader.marking.verdict import SEVERITY, Line
from grader.render.explain import Explainer, caret, faults_in
from grader.render.losses import Loss, appeal_in_words, faults_stand, losses, remark_on, verdict_stands, who_typed_it
from grader.render.maths import can_typeset, maths
from grader.render.own_work.formulas import as_latex
from grader.render.own_work.passages import Passage, as_code, as_typed, passages

_HAS_LATEX = re.compile(r"\\[A-Za-z(\[]|\$.+\$|[_^]\{", re.DOTALL)
_A_NUMERAL = re.compile(r"-?[\d.]+")


class PageExplainer(Explainer):
    """The same words as HTML, with their formulas typeset."""

    def prose(self, text: str) -> str:
        return escape(text)

    def formula(self, text: str) -> str:
        latex = as_latex(text, in_maths=False)
        return maths(latex) if latex and can_typeset(latex) else as_code(text)


def _as_read(text: str) -> Markup:
    """The marker's own printing of a value. It is typeset only if it reads back as the same."""
    try:
        tree = read_frozen_key(text)
    except (GraderError, Unreadable):
        return as_code(text)
    latex = to_latex(tree)
    return maths(rf"\displaystyle {latex}") if to_text(tree) == text and can_typeset(latex) else as_code(text)


@dataclass(frozen=True)
class Row:
    """A passage of a long answer, with what was found in its lines."""

    numbers: str
    html: Markup
    status: str  # empty where there is nothing to say
    reasons: Sequence[str]


@dataclass(frozen=True)
class MarkedItem:
    mark: Mark
    explainer: PageExplainer
    is_excused: bool
    may_typeset: bool  # a long answer, which takes many more bytes so

    @property
    def status(self) -> str:
        return "excused" if self.is_excused else self.mark.status

    @property
    def score(self) -> str:
        if self.is_excused or self.mark.voided == "void":
            return ""
        return f"{points_text(self.mark.points) or '–'} / {points_text(self.mark.out_of)}"

    @property
    def is_waiting(self) -> bool:
        return self.mark.points is None and not self.is_excused

    @property
    def _shows_the_verdict(self) -> bool:
        return not self.is_excused and verdict_stands(self.mark)

    @property
    def answer(self) -> str:
        return "" if self.mark.path and self.mark.entry and self.mark.entry.answer.held else self.mark.answer

    @property
    def is_long(self) -> bool:
        return self.mark.item.part.is_long and bool(self.answer.strip())

    @property
    def typeset_answer(self) -> list[Markup]:
        """A short answer in LaTeX. Any other is plain enough as it was typed."""
        found = passages(self.answer, is_page=False) if _HAS_LATEX.search(self.answer) else []
        return [own.html for own in found] if all("<code" not in own.html for own in found) else []

    @property
    def read_as(self) -> Markup:
        text = self.mark.verdict.read_as
        says_nothing_new = text == self.answer.strip() and (self.mark.item.part.choices or _A_NUMERAL.fullmatch(text))
        if not text or says_nothing_new or not self._shows_the_verdict:
            return Markup()
        return escape(text) if self.mark.item.part.choices else Markup("; ").join(map(_as_read, text.split("; ")))

    @property
    def caret(self) -> str:
        position = self.mark.verdict.position
        return caret(self.answer, position) if self.is_waiting and position is not None else ""

    @cached_property
    def _lines(self) -> Sequence[Line]:
        """What the marker found, less all that a person's mark may contradict."""
        if self._shows_the_verdict:
            return self.mark.verdict.lines
        return faults_in(self.mark.verdict) if faults_stand(self.mark) and not self.is_excused else ()

    def _passages(self) -> Iterator[Passage]:
        """A line with a fault is shown even if it seemed to be only layout."""
        found = passages(self.answer) if self.may_typeset else as_typed(self.answer)
        shown = {number for own in found for number in range(own.first, own.last + 1)}
        left_out = (line for line in self._lines if line.reason and line.number not in shown)
        found += [Passage(line.number, line.number, as_code(line.text)) for line in left_out]
        return iter(sorted(found, key=lambda own: own.first))

    def _row(self, passage: Passage) -> Row:
        lines = [line for line in self._lines if passage.first <= line.number <= passage.last]
        status: str = max((line.status for line in lines), key=SEVERITY.index, default="prose")
        if status in ("valid", "follows") and any(line.reason for line in lines):
            status = "slip"
        reasons = dict.fromkeys(self.explainer.reason(line.reason, line.details) for line in lines if line.reason)
        numbers = "–".join(map(str, dict.fromkeys((passage.first, passage.last))))
        return Row(numbers, passage.html, "" if status == "prose" else status, list(reasons))

    @property
    def rows(self) -> list[Row]:
        return list(map(self._row, self._passages()))

    @property
    def remark(self) -> str:
        answer = self.mark.entry.answer if self.mark.entry else None
        if self.is_excused:
            return ""
        if self.is_waiting and answer and (answer.held or answer.doubt):  # whose reasons tell the instructor what to do
            words = self.explainer.words
            return str(words["feedback"].get(f"held-{answer.held}", words["statuses"]["review"]))
        said = remark_on(self.mark, self.explainer, by_line=False)
        return self.explainer.joined([who_typed_it(self.mark, self.explainer), said])

    @property
    def appeal(self) -> list[tuple[str, str]]:
        return [] if self.is_excused else appeal_in_words(self.mark, self.explainer)

    def losses(self, *, by_line: bool) -> list[Loss]:
        return [] if self.is_excused else losses(self.mark, self.explainer, by_line=by_line)
