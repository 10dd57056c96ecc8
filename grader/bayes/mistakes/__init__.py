"""Known mistakes. Each is a change to the model, the posterior or the query, solved by the same engine.

A module here defines `MISTAKES`: a code for each, with a function that yields what a student who made it would have
worked from (a model, an inference, a query or a law for the query's subject) or arrived at (a value).
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules

from grader.bayes.class_laws import class_law, is_one_of_a_pair
from grader.bayes.effort import is_searched_for, is_slow
from grader.bayes.inference import Inference
from grader.bayes.law import Law
from grader.bayes.model import Model
from grader.bayes.query import Query, part
from grader.bayes.sameness import is_same_answer
from grader.bayes.subject import subject_of
from grader.bayes.symbolic import LEADS_NOWHERE, Expr, NoAnswer, to_sympy
from grader.bayes.textbook_names import as_written
from grader.bayes.usual_forms import result_tree
from grader.expr.tree import Node
from grader.language import tr

Change = Model | Inference | Query | Law | Node | Expr
Mistake = Callable[[Inference, Query], Iterator[Change]]
Outcome = tuple[str, int, Node]  # a mistake's code, which form of it this is, and the answer that it leads to

_MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
# Where two mistakes give one value, the commoner is named. Codes not listed come last.
_COMMONEST = [
    *("inverse-probability", "mean-for-mode", "mode-for-mean", "ignored-prior", "sd-for-variance", "complement"),
    *("odds-for-bayes-factor", "prior-weights", "ignored-data", "normal-for-t", "plug-in", "ignored-exposure"),
    *("wrong-jacobian", "information-for-root", "censored-as-exact", "censored-dropped", "n-for-n-minus-1"),
    *("equal-priors", "not-normalised", "exponent-for-parameter", "swapped-counts", "n-for-failures"),
]
MISTAKES: dict[str, Mistake] = dict(
    sorted(
        (entry for module in _MODULES for entry in module.MISTAKES.items()),
        key=lambda entry: _COMMONEST.index(entry[0]) if entry[0] in _COMMONEST else len(_COMMONEST),
    )
)
# These often move a number very little, and are seldom its lesson. They then stand aside, and ask for no more digits.
_SLIGHT = ("conditional-for-marginal", "information-for-root", "squared-scale")
_SLIGHTLY = 0.01
# Where each solve is slow, a class is screened only against those that come near the key most often.
_SCREENED_IF_SLOW = ("ignored-prior", "complement", "inverted-ratio")
_PLAINLY = 0.06  # apart, by more than a rounding to two digits


def _quick_law(changed: Inference, inference: Inference, query: Query) -> Law | None:
    subject = subject_of(inference, query) if inference.values and changed.assumed is None else None
    if subject and subject.formula.is_Symbol and is_one_of_a_pair(inference.model, name := subject.formula.name):
        return class_law(changed, name)
    return None


def _answer_after(change: Change, inference: Inference, query: Query) -> Node:
    if isinstance(change, Model | Inference):
        changed = inference.under(change) if isinstance(change, Model) else change
        change = _quick_law(changed, inference, query) or changed.answer(query)
    if isinstance(change, Query):
        return inference.answer(change)
    if isinstance(change, Law):
        if (subject := subject_of(inference, query)) is None:
            raise NoAnswer(tr("this query is not about one law."))
        return subject.answer_under(change)
    return change if isinstance(change, Node) else as_written(result_tree(change))


def _in_arithmetic(inference: Inference, query: Query, codes: Iterable[str]) -> Iterator[Outcome]:
    """Each mistake is made in all the parts in which it can be."""
    right = {to_sympy(part(place)): inference.value(one) for place, one in enumerate(query.parts)}
    wrong: dict[tuple[str, int], dict[Expr, Expr]] = defaultdict(dict)
    for name, one in zip(right, query.parts, strict=True):
        for code, form, value in _outcomes(inference, one, codes):
            wrong[code, form][name] = to_sympy(inference.model.in_own_names(value))
    for code, form in sorted(wrong, key=lambda pair: list(MISTAKES).index(pair[0])):
        with suppress(*LEADS_NOWHERE):
            value = inference.expr(query.subject).xreplace(right | wrong[code, form])
            yield code, form, as_written(result_tree(value))


def _outcomes(inference: Inference, query: Query, codes: Iterable[str]) -> Iterator[Outcome]:
    if query.kind == "arithmetic":
        yield from _in_arithmetic(inference, query, codes)
        return
    inference, query = inference.conditioned(query)
    for code in codes if query.name or query.kind == "evidence" else ():
        with suppress(*LEADS_NOWHERE):
            for form, change in enumerate(MISTAKES[code](inference, query)):
                with suppress(*LEADS_NOWHERE):
                    yield code, form, _answer_after(change, inference, query)


def _screened_codes(inference: Inference, query: Query, key: Node) -> Collection[str]:
    if query.kind == "density" and query.argument is None:
        return ()  # each change of variable is slow, and a formula has no digits to ask for
    if not is_slow(inference, query, key):
        return MISTAKES
    return () if is_searched_for(query) else _SCREENED_IF_SLOW


def screened_mistakes(inference: Inference, query: Query, key: Node) -> Iterator[Outcome]:
    """Those that a variant is screened against. One that comes to the right answer is given as `key` itself."""
    for code, form, value in _outcomes(inference, query, _screened_codes(inference, query, key)):
        is_slight = code in _SLIGHT and not query.is_about_a_function and is_same_answer(value, key, query, _SLIGHTLY)
        if not is_slight:
            yield code, form, key if is_same_answer(value, key, query) else value


def mistaken_answers(inference: Inference, query: Query) -> Iterator[Outcome]:
    """The outcomes that are wrong. One that no variant was screened against counts only if it is far from the key."""
    if query.proof:
        return
    key = inference.answer(query)
    yield from (outcome for outcome in screened_mistakes(inference, query, key) if outcome[2] is not key)
    screened = _screened_codes(inference, query, key)
    if rest := [code for code in MISTAKES if code not in screened]:
        others = _outcomes(inference, query, rest)
        within = _SLIGHTLY if query.is_about_a_function else _PLAINLY
        yield from (outcome for outcome in others if not is_same_answer(outcome[2], key, query, within))
