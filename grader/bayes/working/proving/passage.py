"""Some lines of a model proof that do one thing, with all that is needed to explain them."""

from collections.abc import Callable
from dataclasses import dataclass

from grader.bayes.inference import Inference
from grader.bayes.proofs.task import Task, Topic
from grader.bayes.query import Query
from grader.bayes.working.lesson import Lesson, Steps
from grader.bayes.writing import WorkedStep, chain
from grader.expr.tree import Density, Node, Op, children, is_op, op

LeadingUp = Callable[[Lesson, Inference, Query], Steps]  # the working to the posterior that a query needs


@dataclass(frozen=True)
class Passage:
    lesson: Lesson
    topic: Topic
    lines: list[WorkedStep]
    leading_up: LeadingUp | None

    @property
    def task(self) -> Task:
        return self.topic.task

    @property
    def inference(self) -> Inference:
        return self.topic.task.inference

    @property
    def name(self) -> str:
        return self.topic.names[0]


def _as_bayes_rule(form: Node) -> Node:
    """P(H, D)/P(D) as P(D | H)*P(H)/P(D)."""
    match form:
        case Op("/", (Density("P", both, given), Density("P", data, _) as evidence)):
            events = tuple(event for event in both if event not in data)
            return op("/", op("*", Density("P", data, (*events, *given)), Density("P", events, given)), evidence)
    return form


def worded(line: WorkedStep) -> WorkedStep:
    """Under the sentence that a proof has for its stage."""
    right = (
        line.right and chain(*map(_as_bayes_rule, forms_of(line.right))) if line.stage == "normalise" else line.right
    )
    return WorkedStep(line.stage and f"proof-{line.stage}", line.left, line.relation, right)


def forms_of(right: Node | None) -> list[Node]:
    """Those of a chain `a = b = c`."""
    if right is None:
        return []
    return [form for side in children(right) for form in forms_of(side)] if is_op(right, "=") else [right]
