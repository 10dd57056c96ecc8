"""The steps to the density of a function of one unknown."""

import sympy

from grader.bayes.proofs import written
from grader.bayes.proofs.averages import is_on_the_line, posterior_written
from grader.bayes.proofs.posteriors import leading_up
from grader.bayes.proofs.task import Proof, Task, exactly, on_topic
from grader.bayes.query import Query
from grader.bayes.symbolic import Expr, NoAnswer, as_fraction, to_sympy
from grader.bayes.textbook_names import as_written
from grader.bayes.writing import WorkedStep
from grader.expr.tree import Density, Derivative, Dist, Node, Sym, joined, substitute
from grader.language import tr

_LETTERS = ("x", "z", "u", "w", "phi", "psi")


def letter_for(task: Task, query: Query) -> str:
    """The query's own, unless a variable of the model has it."""
    taken = task.model.variable_names | task.model.free_symbols
    return next(letter for letter in (query.letter, *_LETTERS) if letter not in taken)


def _somewhere(expr: Expr) -> float:
    """Its value at a place that the range of most functions takes in."""
    return float(expr.xreplace(dict.fromkeys(expr.free_symbols, sympy.Rational(2, 5))).evalf().as_real_imag()[0])


def inverses_of(task: Task, query: Query, letter: str) -> list[Node]:
    """The one that is not negated comes first. Off the whole line, it is the only one."""
    unknown, value = sympy.Symbol(query.name), sympy.Symbol(letter)
    try:
        roots = [root for root in sympy.solve(to_sympy(query.subject) - value, unknown) if not root.has(sympy.I)]
    except NotImplementedError:
        roots = []
    if not 0 < len(roots) <= 2:
        raise NoAnswer(tr("a proof needs a function that can be inverted in closed form. Ask for it without derive()."))
    roots.sort(key=lambda root: -_somewhere(root))
    return list(map(as_fraction, roots if is_on_the_line(task.model[query.name]) else roots[:1]))


def change_proof(task: Task, query: Query) -> Proof:
    variable, letter = task.model[query.name], letter_for(task, query)
    if variable.family.discrete or variable.family.size:
        raise NoAnswer(tr("a proof of a density needs a function of one continuous unknown. Ask without derive()."))
    answer, at = exactly(task.answer(query)), Sym(letter)
    if isinstance(answer, Dist):
        density = written.plain_density(answer, [at])
    else:
        density = substitute(as_written(answer), {query.letter: at})
    inverses, own = inverses_of(task, query, letter), Sym(query.name)
    derivative = sympy.factor(to_sympy(inverses[0]).diff(sympy.Symbol(letter)))
    is_falling = _somewhere(derivative) < 0
    slope, size = as_fraction(derivative), as_fraction(-derivative if is_falling else derivative)
    height = (
        written.factor(task, variable)
        if variable.family.is_free_form and not task.data
        else posterior_written(task, variable)[0]
    )
    heights = joined("+", [written.neat(as_written(substitute(height, {query.name: inverse}))) for inverse in inverses])
    target = Density("p", (at,), task.conditions)
    naming = [WorkedStep("let", at, "=", query.subject), WorkedStep("invert", own, "=", inverses[0])]
    is_a_root = as_written(query.subject) == at  # `sigma` of `sigma^2`, which needs no other name
    stage = "substitute" if len(inverses) == 1 else "substitute-both"
    steps = [
        *leading_up(task, query.name),
        *([] if is_a_root else naming),
        WorkedStep("jacobian", Derivative(own, at), "=", slope),
        *on_topic("density", task, [query.name], [WorkedStep(stage, target, "=", written.times(heights, size))]),
        WorkedStep("simplify", None, "=", density),
    ]
    return Proof(steps, density, target, laws=task.laws(query.name))
