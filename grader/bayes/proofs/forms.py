"""Whether the FORMULA of `derive(Q = FORMULA)` is the answer to Q."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from grader.bayes.factors import density_of
from grader.bayes.model import Draws, Model, Summary
from grader.bayes.query import Query
from grader.bayes.symbolic import NoAnswer
from grader.expr.arithmetic import Value
from grader.expr.evaluate import Point, evaluate
from grader.expr.indices import bind
from grader.expr.limits import NoValue
from grader.expr.printer import significant, to_text
from grader.expr.sampling import Between, Domain, Samples, Wholes, points
from grader.expr.shapes import folded
from grader.expr.tree import TWO, Dist, Node, Num, Sum, Sym, children, indexed, is_op, joined, op, rewrite, symbols
from grader.language import tr

_SIZE = 4  # of a sample
_TRIES, _ENOUGH = 200, 6


def with_data(form: Node, model: Model) -> Node:
    """With what the data say of each observation, total and mean that it mentions."""
    known: dict[Node, Node] = {}
    for seen in model.data:
        one = Sym(f"{seen.name}_i")
        if isinstance(seen, Draws) and seen.name not in model.samples:
            known |= dict(zip(map(Sym, model[seen.name].components), seen.values, strict=True))
            continue
        size, total = Num(len(seen.formulas)), joined("+", seen.formulas)
        squares = folded(joined("+", [op("^", value, TWO) for value in seen.formulas]))
        stated: dict[Node, Node | None]
        if isinstance(seen, Summary):
            stated = {bind(Sum, one): seen.total, bind(Sum, op("^", one, TWO)): seen.squares}
            mean = seen.total and op("/", seen.total, seen.size)
        else:
            stated = {bind(Sum, one): folded(total), Sym("n"): size, bind(Sum, op("^", one, TWO)): squares}
            mean = op("/", folded(total), size)
        stated |= {Sym(f"{seen.name}{mark}"): mean for mark in ("bar", "_bar")}
        known |= {
            name: value
            for name, value in stated.items()
            if value and not (isinstance(name, Sym) and name.name in model.free_symbols)
        }
    return rewrite(form, known.get)


def _points(trees: list[Node]) -> Iterator[Point]:
    whole = op("[]", *trees)
    samples = indexed(whole)
    for numbers in (Between(1, 5), Between(0, 1), Wholes(1, 9)):
        domains: dict[str, Domain] = dict.fromkeys(symbols(whole), numbers)
        domains |= dict.fromkeys(samples, Samples(numbers, _SIZE)) | {
            "n": Wholes(_SIZE, _SIZE) if samples else Wholes(6, 12)
        }
        yield from islice(points(domains), _TRIES // 3)


def _values(trees: list[Node], free: str) -> Iterator[tuple[Point, list[Value]]]:
    """With `free`, each is divided by its value where that name has another."""
    for point in _points(trees):
        with suppress(NoValue, ZeroDivisionError):
            values = [evaluate(tree, point) for tree in trees]
            if free:
                moved = {**point, free: point.get(free, 1) * 7 / 11}
                values = [
                    float(value) / float(evaluate(tree, moved)) for value, tree in zip(values, trees, strict=True)
                ]
            yield point, values


def _pairs(form: Node, answer: Node, name: str) -> list[tuple[Node, Node]]:
    if (
        isinstance(form, Dist)
        and isinstance(answer, Dist)
        and (form.family, len(form.args)) == (answer.family, len(answer.args))
    ):
        return list(zip(form.args, answer.args, strict=True))
    if is_op(answer, "[]") and len(children(form)) == len(children(answer)):
        return list(zip(children(form), children(answer), strict=True))
    with suppress(ValueError):
        first, second = (density_of(own, [Sym(name)]) if isinstance(own, Dist) else own for own in (form, answer))
        return [(first, second)]
    return [(form, answer)]


def _not_equal(answer: str, point: str) -> NoAnswer:
    if point:
        return NoAnswer(
            tr(
                "the formula is not equal to what is asked for, which is {answer}. They differ at {point}. "
                "Correct the formula.",
                answer=answer,
                point=point,
            )
        )
    return NoAnswer(
        tr("the formula is not equal to what is asked for, which is {answer}. Correct the formula.", answer=answer)
    )


def check_form(form: Node, answer: Node, query: Query, model: Model) -> None:
    """Raises `NoAnswer`, with numbers that show the difference."""
    is_a_kernel = (
        query.is_about_a_function
        and not query.letter
        and not (isinstance(form, Dist) and isinstance(answer, Dist) and form.family == answer.family)
    )
    allowed = (
        symbols(answer)
        | model.free_symbols
        | {query.letter, *[query.name] * (query.is_about_a_function or query.kind == "fisher")}
    )
    for name in sorted(symbols(form) - allowed - {one.name for one in query.given if isinstance(one, Sym)}):
        raise NoAnswer(
            tr("the formula has '{name}', which is no symbol of the model. Write it in the model's own.", name=name)
        )
    for pair in _pairs(form, answer, query.name):
        tried = list(islice(_values(list(pair), query.name * is_a_kernel), _ENOUGH))
        if not tried:
            raise NoAnswer(
                tr(
                    "the formula cannot be compared with the answer, {answer}. Write it like that.",
                    answer=to_text(answer),
                )
            )
        for point, (ours, theirs) in tried:
            if abs(float(ours) - float(theirs)) > 1e-9 * abs(float(theirs)) + 1e-300:
                shown = (
                    f"{name} = {significant(point[name], 3)}"
                    for name in sorted(symbols(op("[]", *pair)) - indexed(op("[]", *pair)))
                )
                raise _not_equal(to_text(answer), ", ".join(shown))
