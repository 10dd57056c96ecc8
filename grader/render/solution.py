"""Worked solutions: the steps of a derivation, with words."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from grader.bank.digits import USUAL
from grader.bank.instance import Instance
from grader.bayes.writing import WorkedStep
from grader.expr.latex import LATEX_RELATIONS, to_latex
from grader.expr.printer import to_text
from grader.expr.tree import Node, Op, Sym, names_in, op, walk
from grader.marking.choice import LETTERS
from grader.render.decimals import readable, rounded
from grader.render.korean import particle
from grader.render.naming import Naming, naming_of
from grader.render.stated_proofs import proof_sentences
from grader.render.words import messages

_PLACE = re.compile(r"\{(\w+)(?::(\w+))?\}")  # `{law}`, or `{law:을}` with a Korean particle
_A_LETTER = re.compile(r"\$([A-Za-z])\$")  # which needs no dollars in plain text
_BEFORE = Sym("#before")  # the line that a step carries on


@dataclass(frozen=True)
class Worked:
    sentence: str  # with a place for each of the terms
    formula: Node | None = None
    continues: str = ""  # the relation that it starts with, if it carries on the line before
    terms: Mapping[str, Node | str] = field(default_factory=dict, hash=False)

    def _filled(self, show: Callable[[Node], str]) -> str:
        def filling(place: re.Match[str]) -> str:
            term = self.terms.get(place[1])
            if term is None:
                return place[0]
            ending = particle(term if isinstance(term, str) else to_text(term), place[2]) if place[2] else ""
            return (term if isinstance(term, str) else show(term)) + ending

        return _PLACE.sub(filling, self.sentence)

    @property
    def words(self) -> str:
        return _A_LETTER.sub(r"\1", self._filled(to_text))

    @property
    def words_with_latex(self) -> str:
        return self._filled(lambda term: f"${to_latex(term)}$")

    @property
    def text(self) -> str:
        return f"{self.continues} {to_text(self.formula)}".strip() if self.formula else ""

    @property
    def latex(self) -> str:
        sign = LATEX_RELATIONS.get(self.continues, self.continues)
        return f"{sign} {to_latex(self.formula)}".strip() if self.formula else ""


def _without_its_start(line: Node) -> tuple[str, Node]:
    """The sign after the first form of a chain, and all that follows it."""
    assert isinstance(line, Op)
    left, right = line.args
    if left == _BEFORE:
        return line.name, right
    sign, rest = _without_its_start(left)
    return sign, op(line.name, rest, right)


def _worked(step: WorkedStep, naming: Naming, digits: int) -> Worked:
    sentence = messages(naming.language)["stages"][step.stage] if step.stage else ""
    terms = {name: rounded(naming.shown(term), digits) for name, term in step.terms.items()}
    if step.right is None:
        return Worked(sentence, terms=terms)
    if not step.relation:
        return Worked(sentence, readable(naming.shown(step.right), digits), terms=terms)
    line = readable(op(step.relation, naming.shown(step.left or _BEFORE), naming.shown(step.right)), digits)
    continues, line = ("", line) if step.left else _without_its_start(line)
    return Worked(sentence, line, continues, terms)


def _definition(step: WorkedStep, naming: Naming) -> Worked | None:
    """What a variable stands for: in the author's words, or else by its role in the model."""
    words, variable = messages(naming.language), step.terms["variable"]
    meaning = naming.authored.get(to_text(variable)) or words["roles"].get(step.stage.removeprefix("define-"))
    symbol = naming.shown(step.terms.get("symbol", variable))
    whole = naming.shown(variable)
    sentence = words["stages"]["define" if symbol == whole else "define-sample"]
    return Worked(sentence, terms={"symbol": symbol, "whole": whole, "meaning": meaning}) if meaning else None


def _names_shown(steps: Sequence[WorkedStep], naming: Naming) -> set[str]:
    used = (step for step in steps if not step.stage.startswith("define-"))
    trees = (tree for step in used for tree in (step.left, step.right, *step.terms.values()) if tree)
    return {node.name for tree in trees for node in walk(naming.shown(tree)) if isinstance(node, Sym)}


def worded(steps: Sequence[WorkedStep], naming: Naming, digits: int = USUAL) -> list[Worked]:
    """A variable whose every value has words of its own never shows, and so is not defined."""
    shown = {name.partition("_")[0] for name in _names_shown(steps, naming)}
    lines: list[Worked | None] = []
    for step in steps:
        if not step.stage.startswith("define-"):
            lines.append(_worked(step, naming, digits))
        elif {name.partition("_")[0] for name in names_in(naming.shown(step.terms["variable"]))} & shown:
            lines.append(_definition(step, naming))
    return list(filter(None, lines))


def _stated_proof(instance: Instance, place: int, lines: list[Worked], naming: Naming) -> list[Worked]:
    """What it starts from, and then each line under the author's words."""
    opening = messages(naming.language)["stages"]["proof-premises"]
    premises = [Worked("" if n else opening, naming.shown(own)) for n, own in enumerate(instance.premises(place))]
    sentences = proof_sentences(instance, place, naming.language)
    return [*premises, *(replace(line, sentence=words) for line, words in zip(lines, sentences, strict=True))]


def solution(instance: Instance, language: str) -> list[list[Worked]]:
    """For each part. An author's own solution text is part of the statement."""
    steps, naming = instance.steps(), naming_of(instance, language)
    answer = messages(language)["sheet"]["answer"]
    parts = []
    for place, part in enumerate(instance.problem.parts):
        digits = instance.variant.digits.get(place, USUAL)
        if part.choices:
            parts.append([Worked(f"{answer}: {LETTERS[instance.correct_choice(place)]}")])
        elif part.prove:
            parts.append(_stated_proof(instance, place, worded(steps[place], naming, digits), naming))
        else:
            parts.append(worded(steps.get(place, []), naming, digits))
    return parts
