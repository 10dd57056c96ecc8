"""Working from the student's own probabilities of the hypotheses, or their own evidence."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from grader.bayes.follow_through.answers import Answers, Asked, Working, stated_law, value_in, worked
from grader.bayes.hypotheses import HypothesisTable
from grader.bayes.inference import Inference, entangled
from grader.bayes.query import Query
from grader.bayes.reweighting import chances_of, reweighted
from grader.bayes.subject import unknowns_asked
from grader.bayes.symbolic import Expr, NoAnswer
from grader.expr.tree import Node, Op, Sym, symbols
from grader.language import tr


def _value_asked(inference: Inference, earlier: Query) -> Node | None:
    """The `A` of `P(H = A)` or `odds(H = A)`."""
    match earlier.argument:
        case Op("=", (Sym(earlier.name), value)) if earlier.kind in ("P", "odds"):
            return None if symbols(value) & inference.model.variable_names else value
    return None


def gives_chances(inference: Inference, earlier: Asked) -> bool:
    """Whether it asks for the table of one finite unknown, or for one entry of it."""
    asked = earlier.query
    if asked.given or asked.formula or not (earlier.is_whole or _value_asked(inference, asked)):
        return False
    return isinstance(inference.under(earlier.model).law(asked.name), HypothesisTable)


def own_chances(inference: Inference, name: str, own: Answers) -> dict[Expr, Expr]:
    """The values for which the student gave no probability share what is left, in their true proportions."""
    chances, given = chances_of(inference, name), dict[Expr, Expr]()
    for earlier, answer in own:
        if value := _value_asked(inference, earlier.query):
            number = value_in(inference, answer)
            given[inference.expr(value)] = number if earlier.query.kind == "P" else number / (1 + number)
            continue
        table = stated_law(inference, answer, (sympy.Symbol(name),))
        if not isinstance(table, HypothesisTable) or not table.weights.keys() <= chances.keys():
            raise NoAnswer(tr("the earlier answer is about other hypotheses."))
        chances, given = {value: table.mass(value) for value in chances}, {}
    stated, rest = sympy.Add(*given.values()), sympy.Add(*(p for value, p in chances.items() if value not in given))
    if rest == 0 and stated == 0:
        raise NoAnswer(tr("the earlier answers are not probabilities."))
    found = {
        value: given.get(value, p) / stated if rest == 0 else given.get(value, p * (1 - stated) / rest)
        for value, p in chances.items()
    }
    if any(chance.is_number and not chance.evalf(30) >= 0 for chance in found.values()):
        raise NoAnswer(tr("the earlier answers are not probabilities."))
    return found


def uses_chances(inference: Inference, query: Query, earlier: Asked) -> bool:
    """One entry does not settle another, unless there are only two."""
    name, asked = earlier.query.name, unknowns_asked(inference, query)
    if inference.conditioned(query)[0].model != inference.model or not gives_chances(inference, earlier):
        return False
    if asked == [name] and _value_asked(inference, query) and not earlier.is_whole:
        return False  # that is a matter of odds
    return any(inference.model[name] in entangled(inference.model, one) for one in asked)


def from_chances(inference: Inference, query: Query, own: Answers) -> Iterator[Working]:
    for name in reversed(dict.fromkeys(earlier.query.name for earlier, _ in own)):
        used = [pair for pair in own if pair[0].query.name == name]
        yield worked(reweighted(inference, name, own_chances(inference, name, used)), query, used)


def uses_evidence(inference: Inference, query: Query, earlier: Asked) -> bool:
    is_plain = earlier.query.kind == "evidence" and not query.given and query.kind != "odds"
    return is_plain and isinstance(inference.source(query.name), HypothesisTable)


def from_evidence(inference: Inference, query: Query, own: Answers) -> Iterator[Working]:
    table, evidence = inference.source(query.name), value_in(inference, own[-1][1])
    if isinstance(table, HypothesisTable) and evidence != 0:
        yield worked(inference.assuming(replace(table, assumed_evidence=evidence)), query, own)
