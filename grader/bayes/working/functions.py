"""The answers that are whole functions, and a parameter of one."""

from grader.bayes.model import Bounds
from grader.bayes.query import Query
from grader.bayes.symbolic import to_sympy
from grader.bayes.working.cases import listed_cases, normalising
from grader.bayes.working.heads import in_numbers, subjects_of
from grader.bayes.working.laws import changing, law_steps
from grader.bayes.working.lesson import Asked, Steps
from grader.bayes.working.likelihoods import likelihood_steps, likelihoods
from grader.bayes.working.rules import Rule, density_at, law_tree
from grader.bayes.working.several import joint_marginal
from grader.bayes.writing import WorkedStep, plain
from grader.expr.printer import to_text
from grader.expr.tree import Density, Dist, Node, Sym, children, contains, decimals, is_op, op, rewrite, symbols

_MOST_VALUES = 4  # of a new observation, whose probabilities are each worked out


def likelihood(asked: Asked) -> Steps:
    subjects, inference = subjects_of(asked.inference, asked.query), asked.inference
    data = likelihoods(inference, inference.model[asked.query.name]) if len(subjects) == 1 else []
    data = [one for one in data if one.seen.name not in inference.model.held]
    for one in data:
        yield from likelihood_steps(asked.lesson, one)
    stage = "likelihood-product" if len(data) > 1 else "likelihood-function"
    forms = [data[0].shown] if len(data) == 1 else [asked.answer]
    if len(data) == 1 and isinstance(data[0].seen, Bounds) and to_text(asked.answer) != to_text(forms[0]):
        stage, forms = "likelihood-factored", [op("∝", forms[0], asked.answer)]
    yield WorkedStep(stage, Density("L", subjects), "∝", forms[0])


def density(asked: Asked) -> Steps:
    letter = Sym(asked.query.letter)
    if steps := list(changing(asked, letter)):
        yield from steps
    else:
        yield from law_steps(asked)
    law = None if steps else asked.law.named
    at = in_numbers(asked.inference, asked.query.argument) if asked.query.argument else letter
    stage = "simplify" if steps else "density-of-family" if law else "density-normalised"
    head = Density("p", (at,), asked.known) if asked.query.argument is None else asked.head
    filled = law and density_at(law_tree(law), [at])
    right = op("=", filled, asked.answer) if filled and filled != asked.answer else asked.answer
    yield WorkedStep(stage, head, "=", right, {"law": law_tree(law)} if law else {})


def _as_plain(node: Node) -> Node | None:
    is_a_number = not (isinstance(node, Dist) or is_op(node, ":", "[]") or symbols(node) or decimals(node))
    return plain(to_sympy(node)) if is_a_number and not contains(node, Dist) else None


def _each_value(asked: Asked, table: Dist) -> Steps:
    for value, _ in map(children, table.args if len(table.args) <= _MOST_VALUES else ()):
        yield from asked.other(Query("P", asked.query.name, op("=", Sym(asked.query.name), value))).working()


def distribution(asked: Asked) -> Steps:
    if asked.query.kind == "prior":
        asked = asked.other(asked.query, asked.inference.before_the_data)
    subjects, is_joint = subjects_of(asked.inference, asked.query), is_op(asked.query.formula, "[]")
    is_a_vector = (
        bool(asked.inference.model[asked.query.name].family.size) and asked.query.name in asked.inference.model.names
    )
    if is_joint:
        yield from joint_marginal(asked)
    elif not is_a_vector:
        cases = listed_cases(asked) if isinstance(asked.answer, Dist) and not asked.is_about_the_future else []
        if cases and len(cases[0].row) == 1 and asked.subject.is_Symbol and (shares := normalising(asked, cases)):
            yield from shares  # which are the whole answer
            return
        yield from normalising(asked, cases) if cases else law_steps(asked)
    if not isinstance(asked.answer, Dist):
        if asked.query.letter:
            yield from changing(asked, Sym(asked.query.letter))
        head = Density("p", (Sym(asked.query.letter),) if asked.query.letter else subjects, asked.known)
        yield WorkedStep("up-to-a-constant", head, "∝", asked.answer)
        return
    named = None if is_joint or asked.answer.family in ("Discrete", "Mixture") else asked.law.named
    if asked.answer.family == "Discrete" and asked.is_about_the_future and asked.subject.is_Symbol:
        yield from _each_value(asked, asked.answer)
    yield WorkedStep("so", asked.law_head, "~", law_tree(named) if named else rewrite(asked.answer, _as_plain))


def parameter(asked: Asked) -> Steps:
    yield from law_steps(asked)
    law = asked.law.named
    assert law is not None
    rule, name = Rule.of(asked.inference, law.family), asked.query.parameter
    letter = rule.letters[law.family.parameters.index(law.family.synonyms.get(name, (name,))[0])]
    yield WorkedStep("read-off", letter, "=", asked.answer, {"rule": rule.law, "law": law_tree(law)})
