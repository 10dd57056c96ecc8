"""Bayes' rule over a few hypotheses, some of which may have an unknown of their own."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from grader.bayes.inference import Inference
from grader.bayes.model import Variable
from grader.bayes.proofs import written
from grader.bayes.proofs.averages import nested
from grader.bayes.proofs.task import MAX_CASES, Proof, Task, exactly, on_topic
from grader.bayes.query import Query
from grader.bayes.symbolic import NoAnswer, to_sympy
from grader.bayes.writing import WorkedStep, short
from grader.expr.tree import ZERO, Density, Node, Op, Product, Sym, children, contains, is_op, joined, op, symbols
from grader.language import tr


def finite_unknowns(task: Task, *names: str) -> list[Variable]:
    """Those among these and the unknowns tied to them that have only a few values."""
    tied = {*names, *(own.name for own in task.tied_to(*names)[0])}
    return [own for own in task.model.variables if own.name in tied and task.cases(own)]


def rows_of(task: Task, finite: list[Variable]) -> list[written.Row]:
    rows = [dict(zip((own.name for own in finite), cases, strict=True)) for cases in product(*map(task.cases, finite))]
    if len(rows) > MAX_CASES:
        raise NoAnswer(
            tr(
                "a proof can go through at most {max_cases} hypotheses. Ask for this without derive().",
                max_cases=MAX_CASES,
            )
        )
    return list(rows)


def events_of(row: written.Row) -> tuple[Node, ...]:
    return tuple(op("=", Sym(name), value) for name, value in row.items())


def _holds(event: Node, row: written.Row) -> bool:
    if is_op(event, "and"):
        return all(_holds(link, row) for link in children(event))
    settled = written.in_row(event, row)
    assert isinstance(settled, Op)
    if settled.name in ("=", "!=") and symbols(settled):  # words
        return (settled.args[0] == settled.args[1]) == (settled.name == "=")
    return bool(to_sympy(settled) == True)  # noqa: E712  SymPy's truth is not Python's


def _plain(value: Node) -> Node:
    return value if symbols(value) else short(to_sympy(value))


class Table:
    """Each hypothesis's probability jointly with the data."""

    def __init__(self, task: Task, *names: str) -> None:
        self.task, self.finite = task, finite_unknowns(task, *names)
        hidden, self.holding = task.tied_to(*(own.name for own in self.finite))
        self.hidden, self.rows = hidden, rows_of(task, self.finite)
        self.data = tuple(own for own in task.data if symbols(own) & {own.name for own in self.holding})

    def name(self, row: written.Row) -> Density:
        return Density("P", (*events_of(row), *self.data), self.task.given)

    def _others(self, row: written.Row) -> tuple[list[Variable], list[Variable]]:
        """The unknowns that the data depend on under this hypothesis, and all the variables that it then has."""
        rest = [own for own in self.holding if own not in self.finite]
        used = symbols(written.product(self.task, [own for own in rest if own not in self.hidden], row))
        used |= {own.name for own in self.task.model.unknowns_behind(*used - self.task.model.observed)}
        unknowns = [own for own in self.hidden if own in rest and own.name in used]
        return unknowns, [own for own in rest if own not in self.hidden or own in unknowns]

    def prior(self, row: written.Row) -> Node:
        return written.product(self.task, [own for own in self.holding if own in self.finite], row)

    def likelihood(self, row: written.Row) -> Node:
        """With any unknown that the hypothesis has integrated out."""
        unknowns, variables = self._others(row)
        is_ruled_out = self.data and self.chance(row) == ZERO != self.prior(row)
        return ZERO if is_ruled_out else nested(unknowns, written.product(self.task, variables, row))

    def likelihood_value(self, row: written.Row) -> Node:
        unknowns, variables = self._others(row)
        if not unknowns and not contains(formula := self.likelihood(row), Product):
            return formula if symbols(formula) else _plain(formula)
        if not unknowns:
            together = op("*", self.chance(row), self.evidence_value)
            return _plain(written.tidied(op("/", together, self.prior(row))))
        settled = tuple(replace(own, args=written.law_in(own, row).args, written=None) for own in variables)
        data = tuple(seen for seen in self.task.model.data if seen.name in (own.name for own in settled))
        alone = Task(Inference(replace(self.task.model, variables=settled, data=data)))
        return _plain(exactly(alone.answer(Query("evidence"))))

    def formula(self, row: written.Row) -> Node:
        return written.times(self.prior(row), self.likelihood(row))

    def chance(self, row: written.Row) -> Node:
        event = joined("and", events_of(row))
        return exactly(self.task.answer(Query("P", self.finite[-1].name, event)))

    def value(self, row: written.Row) -> Node:
        both = written.times(self.prior(row), self.likelihood_value(row))
        return both if symbols(both) else _plain(both)

    @property
    def evidence_value(self) -> Node:
        return exactly(self.task.answer(Query("evidence")))

    @property
    def evidence(self) -> Density:
        return Density("P", self.data, self.task.given)

    def weighing(self) -> list[WorkedStep]:
        return on_topic("weighing", self.task, (own.name for own in self.finite), self._weights())

    def _weights(self) -> Iterator[WorkedStep]:
        for place, row in enumerate(self.rows):
            formula, value = self.formula(row), self.value(row)
            stage = "" if place else "weigh" if self.data else "before"
            yield WorkedStep(stage, self.name(row), "=", written.chain(formula, value))
        if self.data:
            names, values = (joined("+", list(map(part, self.rows))) for part in (self.name, self.value))
            yield WorkedStep("evidence", self.evidence, "=", written.chain(names, values, _plain(self.evidence_value)))

    def normalising(self, event: Node, answer: Node, stage: str = "normalise") -> WorkedStep:
        rows = [row for row in self.rows if _holds(event, row)]
        names, values = (joined("+", list(map(part, rows))) for part in (self.name, self.value))
        if self.data:
            names, values = op("/", names, self.evidence), op("/", values, _plain(self.evidence_value))
        return WorkedStep(stage, self.task.chance(event), "=", written.chain(names, values, answer))

    def ways_to(self, event: Node) -> tuple[tuple[Node, ...], ...]:
        inside = [self.name(row) for row in self.rows if _holds(event, row)]
        every = tuple(map(self.name, self.rows))
        integrated = [self.likelihoods] * any(own not in self.finite for own in self.hidden)  # not there to be copied
        return ((joined("+", inside), self.evidence), every, *integrated) if self.data else (tuple(inside),)

    @property
    def likelihoods(self) -> tuple[Node, ...]:
        return tuple(Density("P", self.data, (*events_of(row), *self.task.given)) for row in self.rows)

    def detours(self, event: Node) -> tuple[tuple[Node, ...], ...]:
        """With equal priors cancelled; or by the odds, as the prior odds times the likelihood ratio."""
        if not (self.data and is_op(event, "=")):
            return ()
        after, before = self.task.chance(event), Density("P", (event,), self.task.given)
        likelihoods = (Density("P", self.data, (op(sign, *children(event)), *self.task.given)) for sign in ("=", "!="))
        return (after, *self.likelihoods), (written.odds(after), written.odds(before), op("/", *likelihoods))

    def averaged(self, function: Node) -> Node:
        """Over the posterior, in numbers."""
        terms = (written.times(written.in_row(function, row), self.chance(row)) for row in self.rows)
        return joined("+", list(terms))

    def posterior_steps(self) -> Iterator[WorkedStep]:
        yield from self.weighing()
        for place, row in enumerate(self.rows if self.data else ()):
            yield self.normalising(joined("and", events_of(row)), self.chance(row), "" if place else "normalise")


def table_proof(task: Task, name: str) -> Proof:
    """For the whole posterior of one variable."""
    table = Table(task, name)
    steps = table.weighing()
    for place, case in enumerate(task.cases(task.model[name])):
        event = op("=", Sym(name), case)
        chance = exactly(task.answer(Query("P", name, event)))
        steps.append(table.normalising(event, chance, "" if place else "normalise"))
    return Proof(steps, task.answer(Query("posterior", name)))


def factor_steps(task: Task, event: Node, name: Node, answer: Node) -> list[WorkedStep]:
    """Between two hypotheses a Bayes factor is the ratio of their likelihoods. Nothing where there are more."""
    names = [own.name for own in task.model.variables if own.name in symbols(event) and task.cases(own)]
    table = Table(task, *names) if names else None
    if table is None or [_holds(event, row) for row in table.rows] not in ([True, False], [False, True]):
        return []
    order = sorted(range(2), key=lambda place: not _holds(event, table.rows[place]))
    each, values = [table.likelihoods[n] for n in order], [table.likelihood_value(table.rows[n]) for n in order]
    chains = [written.chain(table.likelihood(table.rows[n]), value) for n, value in zip(order, values, strict=True)]
    steps = [
        WorkedStep("likelihoods", each[0], "=", chains[0]),
        WorkedStep("likelihood-of-the-other", each[1], "=", chains[1]),
    ]
    return [*steps, WorkedStep("likelihood-ratio", name, "=", written.chain(op("/", *each), op("/", *values), answer))]
