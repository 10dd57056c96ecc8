"""One variant of a problem, with what each of its parts is marked against."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from grader.bank.parameters import exact, formula_in
from grader.bank.problem import Problem
from grader.bayes.inference import Inference
from grader.bayes.mistakes import mistaken_answers, screened_mistakes
from grader.bayes.model import Model
from grader.bayes.notation import read_authored
from grader.bayes.proofs import model_proof, proof_steps
from grader.bayes.stages import explained
from grader.bayes.symbolic import to_sympy
from grader.bayes.usual_forms import result_tree
from grader.bayes.working.lesson import Lesson
from grader.bayes.writing import WorkedStep, chain, plain
from grader.derivations.goal import Goal
from grader.derivations.goals.derived import derived_goal, stages_named_in
from grader.derivations.goals.stated import stated_goal
from grader.derivations.goals.stated_target import StatedMilestone, StatedTarget
from grader.errors import GraderError, at
from grader.expr.printer import to_text
from grader.expr.shapes import folded
from grader.expr.tree import Dist, Node, children, is_op, number, op, substitute, with_children
from grader.language import tr
from grader.marking.choice import LETTERS
from grader.marking.conventions import standard
from grader.marking.key import Key, derived_key
from grader.marking.key_text import read_frozen_key

TEXTBOOK = "textbook"


@dataclass(frozen=True)
class Variant:
    """What is frozen of a variant."""

    code: str
    values: dict[str, str]  # exact, such as "1/100"
    story: int = 0
    orders: dict[int, list[int]] = field(default_factory=dict)  # by part: its choices in the order shown
    keys: tuple[str, ...] = ()  # by part: an answer that earns full marks
    digits: dict[int, int] = field(default_factory=dict)  # by part: those that the sheet asks for, if more than three


def _worked_out(tree: Node) -> Node:
    """A key that the author wrote, with the arithmetic done in each of its parts."""
    if isinstance(tree, Dist) or is_op(tree, ":"):
        return with_children(tree, list(map(_worked_out, children(tree))))
    if is_op(tree, "()", "[]"):
        return op("[]", *map(_worked_out, children(tree)))
    return result_tree(to_sympy(tree))


class Instance:
    """Parts are counted from 0."""

    def __init__(self, problem: Problem, variant: Variant) -> None:
        self.problem, self.variant = problem, variant
        self.values = {name: Fraction(value) for name, value in variant.values.items()}
        self._inferences: dict[Model, Inference] = {}
        self._goals: dict[int, Goal] = {}
        self._solved: dict[int, Node] = {}
        self._mistakes: dict[int, list[tuple[str, int, Node]]] = {}
        self._mistaken: dict[int, list[tuple[str, Node]]] = {}

    def __reduce__(self) -> tuple[type[Instance], tuple[Problem, Variant]]:
        """A worker gets it without what has been derived so far."""
        return Instance, (self.problem, self.variant)

    @cached_property
    def trees(self) -> dict[str, Node]:
        return {name: number(value) for name, value in self.values.items()}

    def inference(self, place: int) -> Inference:
        model = self.problem.model_of(self.problem.parts[place])
        if model not in self._inferences:
            self._inferences[model] = Inference(model, self.values)
        return self._inferences[model]

    def solve(self, place: int) -> Node:
        """The key of a part with `ask` or `key`, worked out from the problem and not read from the frozen text."""
        if place not in self._solved:
            self._solved[place] = self._solve(place)
        return self._solved[place]

    def _solve(self, place: int) -> Node:
        part = self.problem.parts[place]
        if part.key is None:
            return self.inference(place).answer(self.problem.query_of(part))
        tree = substitute(read_authored(part.key), self.trees)
        law = standard(tree) if isinstance(tree, Dist) else None
        return _worked_out(law or tree)

    def key_for(self, place: int, tree: Node) -> Key:
        part = self.problem.parts[place]
        if part.key is not None:
            return Key(tree, positive=frozenset(part.positive))
        model, query = self.problem.model_of(part), self.problem.query_of(part)
        return derived_key(tree, model, query, frozenset(self.values), self.inference(place))

    def key(self, place: int) -> Key:
        """From the frozen text, so that an upgrade cannot change it."""
        return self.key_for(place, read_frozen_key(self.variant.keys[place]))

    def mistakes(self, place: int) -> list[tuple[str, int, Node]]:
        """Those that a variant is screened against, with any that happen to give the key."""
        part = self.problem.parts[place]
        if part.ask and not part.is_proof and place not in self._mistakes:
            query = self.problem.query_of(part)
            self._mistakes[place] = list(screened_mistakes(self.inference(place), query, self.solve(place)))
        return self._mistakes.get(place, [])

    def mistaken_values(self, place: int) -> list[tuple[str, Node]]:
        """Those that an answer is held against."""
        part = self.problem.parts[place]
        if part.ask and place not in self._mistaken:
            found = mistaken_answers(self.inference(place), self.problem.query_of(part))
            self._mistaken[place] = [(code, value) for code, _, value in found]
        return self._mistaken.get(place, [])

    def correct_choice(self, place: int) -> int:
        """Its place among the choices as shown."""
        options = [self.problem.parts[place].choices[index] for index in self.variant.orders[place]]
        truths = [
            option.correct.lower() in ("true", "yes")
            if option.correct.lower() in ("true", "yes", "false", "no")
            else exact(formula_in(option.correct, list(self.values)), self.values)
            for option in options
        ]
        if (count := sum(map(bool, truths))) != 1:
            raise GraderError(tr("{count} of the choices are correct. Make it exactly one.", count=count))
        return next(shown for shown, truth in enumerate(truths) if truth)

    def _stated(self, place: int, *, with_working: bool = False) -> StatedTarget | None:
        """The working is for a reader, and marking never sees it."""
        part = self.problem.parts[place]
        target = part.prove
        if target is None:
            return None
        milestones = []
        for count, stage in enumerate(target.milestones, 1):
            milestones += [StatedMilestone(str(count), own.line) for own in stage.working if with_working]
            milestones.append(StatedMilestone(str(count), stage.line, stage.also, stage.weight))
        model = self.problem.model_of(part).given(self.trees) if part.model or self.problem.model else None
        about = target.parameter, target.partition, target.event
        return StatedTarget(
            milestones, target.givens, *about, self.trees, model, target.assume, target.whole, target.variable
        )

    def target(self, place: int) -> Node:
        """What a derivation is to arrive at, as its question may print it."""
        query = self.problem.query_of(self.problem.parts[place])
        return folded(substitute(query.form, self.trees)) if query.form else self.solve(place)

    def proof(self, place: int) -> Goal:
        if place not in self._goals:
            self._goals[place] = self._goal(place)
        return self._goals[place]

    def _goal(self, place: int) -> Goal:
        if target := self._stated(place):
            return stated_goal(target)
        part = self.problem.parts[place]
        asked = set(part.weights).union(*map(stages_named_in, part.text.values()))
        return derived_goal(self.inference(place), self.problem.query_of(part), part.weights, asked)

    def _key_worked_out(self, place: int, key: str) -> WorkedStep:
        """The author's formula with the numbers put in, and then its value."""
        numbers = {name: plain(to_sympy(tree)) for name, tree in self.trees.items()}
        value = self.key(place).tree if self.variant.keys else self.solve(place)
        return WorkedStep("answer", None, "", chain(substitute(read_authored(key), numbers), value))

    def steps(self) -> dict[int, list[WorkedStep]]:
        """The worked steps of each part that has any, without repeating an earlier part's."""
        lesson, found = Lesson(), {}
        for place, part in enumerate(self.problem.parts):
            if part.ask:
                found[place] = explained(lesson, self.inference(place), self.problem.query_of(part))
            elif part.key:
                found[place] = [self._key_worked_out(place, part.key)]
            elif part.prove:
                found[place] = self.stated_steps(place)
        return found

    def stated_steps(self, place: int) -> list[WorkedStep]:
        """A stated proof's milestones, each after its working."""
        target = self._stated(place, with_working=True)
        return target.steps(self.proof(place).setting.scope) if target else []

    def premises(self, place: int) -> list[Node]:
        """What a stated proof starts from."""
        target = self._stated(place)
        return target.premises(self.proof(place).setting.scope) if target else []

    def full_marks_answer(self, place: int) -> str:
        part = self.problem.parts[place]
        with at(tr("problem '{problem}', part {part}", problem=self.problem.id, part=place + 1)):
            if part.manual:
                return ""
            if part.choices:
                return LETTERS[self.correct_choice(place)]
            if target := self._stated(place):
                return model_proof(target.steps(self.proof(place).setting.scope))
            if part.is_proof:
                return model_proof(proof_steps(self.inference(place), self.problem.query_of(part)))
            return to_text(self.solve(place))

    def with_keys(self) -> Variant:
        keys = tuple(map(self.full_marks_answer, range(len(self.problem.parts))))
        return replace(self.variant, keys=keys)
