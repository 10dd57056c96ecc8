"""Mixture priors and rival models: each case is a problem of its own, and its evidence gives it its weight."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import sympy

from grader.bayes.hypotheses import chances
from grader.bayes.inference import Inference, entangled
from grader.bayes.joint_posterior import Branch, JointPosterior
from grader.bayes.model import Draws, Model, Observation, Summary, Variable
from grader.bayes.proofs.written import in_row
from grader.bayes.query import Query
from grader.bayes.symbolic import Expr, NoAnswer, tidy, to_tree
from grader.bayes.working.heads import evidence_head, given
from grader.bayes.working.lesson import Asked, Lesson, Steps
from grader.bayes.working.rules import density_at, fresh, law_tree
from grader.bayes.working.samples import size_of
from grader.bayes.working.stating import defining, stated_law
from grader.bayes.working.tables import MAX_ROWS_SHOWN, events_of
from grader.bayes.writing import WorkedStep, chain, plain
from grader.expr.indices import bind
from grader.expr.tree import Density, Dist, Expectation, Node, Product, Sum, Sym, children, joined, op, rewrite, symbols
from grader.language import tr

# The steps to the posterior of some unknowns that are tied together.
Updating = Callable[[Lesson, Inference, tuple[Variable, ...], list[str]], Steps]


@dataclass(frozen=True)
class Case:
    whole: Inference
    branch: Branch

    @property
    def events(self) -> tuple[Node, ...]:
        return events_of(self.branch.row)

    @cached_property
    def inference(self) -> Inference:
        """The model as it is in this case, with no finite unknown left."""
        model, row = self.whole.model, {str(name): to_tree(value) for name, value in self.branch.row.items()}
        rest = (variable for variable in model.variables if variable.name not in row)
        settled = (replace(one, args=tuple(in_row(arg, row) for arg in one.args), written=None) for one in rest)
        limits = tuple(limit for limit in model.limits if limit.name not in row)
        return self.whole.under(replace(model, variables=tuple(settled), limits=limits))

    @property
    def prior(self) -> Expr:
        found, row = sympy.S.One, self.branch.row
        for name, value in row.items():
            variable = self.whole.model[str(name)]
            args = tuple(arg.xreplace(row) for arg in self.whole.args(variable))
            found *= sum(chance for own, chance in chances(variable, args, self.whole.row) if own == value)
        return found

    @property
    def evidence(self) -> Expr:
        return tidy(self.inference.value(Query("evidence")))


def in_the_case(model: Model, events: tuple[Node, ...], steps: Iterable[WorkedStep]) -> Steps:
    """Under a sentence that names the case, and with it after each bar, but for a likelihood that all share."""
    labels = {name for event in events for name in symbols(children(event)[0])}

    def with_events(node: Node) -> Node | None:
        if not isinstance(node, Density | Expectation):
            return None
        of = symbols(op("[]", *node.of)) if isinstance(node, Density) else set()
        is_shared = of and of <= model.observed and node.given and not any(model[name].mentions & labels for name in of)
        return node if is_shared else replace(node, given=tuple(dict.fromkeys((*events, *node.given))))

    yield WorkedStep("case-start", terms={"case": joined("()", events)})
    for step in (step for step in steps if not step.stage.startswith("define-")):
        left, right = (side and rewrite(side, with_events) for side in (step.left, step.right))
        yield replace(step, left=left, right=right)


def cases_of(inference: Inference, source: JointPosterior) -> list[Case]:
    """None, if they are too many to go through, or if their own probabilities depend on another unknown."""
    finite = set(map(str, source.branches[0].row))
    behind = {variable.name for variable in inference.model.unknowns_behind(*finite)}
    is_plain = len(source.branches) <= MAX_ROWS_SHOWN and behind <= finite
    return [Case(inference, branch) for branch in source.branches] if is_plain else []


def _summary_of(inference: Inference, source: JointPosterior, seen: Observation) -> tuple[Sym, Node, Expr] | None:
    """One number that says all that a sample does: its name, its meaning, and what it multiplies the total by."""
    model, variable = inference.model, inference.model[seen.name]
    if seen.name not in model.samples or model.covariates_of(variable):
        return None
    size = size_of(inference, seen)
    total = bind(Sum, Sym(f"{seen.name}_i"))
    if variable.family.name == "Normal" and not symbols(variable.args[1]) & {one.name for one in source.unknowns}:
        return Sym(f"{seen.name}_bar"), op("/", total, plain(size)), size
    return (fresh(inference, f"S_{seen.name}"), total, size) if variable.family.name == "Poisson" else None


def with_summaries(inference: Inference, source: JointPosterior) -> tuple[Inference, list[WorkedStep]]:
    """A Normal sample as its mean, and a Poisson sample as its total. The rest is the same in every case."""
    model, steps = inference.model, []
    variables, data = {one.name: one for one in model.variables}, {seen.name: seen for seen in model.data}
    for seen in model.data:
        total = seen.total if isinstance(seen, Summary) else joined("+", seen.formulas)
        if total is None or not (summary := _summary_of(inference, source, seen)):
            continue
        (name, meaning, size), variable = summary, variables[seen.name]
        is_normal, first = variable.family.name == "Normal", variable.args[0]
        args = (first, op("/", variable.args[1], to_tree(size))) if is_normal else (op("*", to_tree(size), first),)
        value = inference.expr(total) / (size if is_normal else 1)
        variables[seen.name] = Variable(name.name, variable.family, args)
        data[seen.name] = Draws(name.name, (to_tree(value),))
        stage, terms = "case-mean" if is_normal else "case-total", {"size": plain(size), "name": Sym(f"{seen.name}_i")}
        steps.append(WorkedStep(stage, name, "=", chain(meaning, plain(value)), terms))
    return inference.under(replace(model, variables=tuple(variables.values()), data=tuple(data.values()))), steps


def _with_no_unknown(inference: Inference, seen: Observation, value: Expr) -> WorkedStep:
    variable, formula = inference.model[seen.name], None
    if isinstance(seen, Draws) and not variable.labels and seen.name not in inference.model.samples:
        formula = density_at(stated_law(inference, variable), [plain(inference.expr(one)) for one in seen.values])
    elif seen.name in inference.model.samples and not variable.labels:
        formula = bind(Product, density_at(stated_law(inference, variable), [Sym(f"{seen.name}_i")]), "i")
    return WorkedStep("case-no-unknown", evidence_head(inference), "=", chain(formula, plain(value)))


def _pieces(model: Model) -> dict[object, tuple[Observation, ...]]:
    """The data, in groups that share no unknown."""
    found: dict[object, tuple[Observation, ...]] = {}
    for seen in model.data:
        behind = model.unknowns_behind(seen.name)
        key = entangled(model, behind[0].name) if behind else seen
        found[key] = (*found.get(key, ()), seen)
    return found


def _working(lesson: Lesson, inference: Inference, updating: Updating) -> Steps:
    """The posterior and the evidence in one case."""
    model, values = inference.model, []
    for unknowns, data in _pieces(model).items():
        # With no other variable, it is known for the same model if an earlier part has worked it.
        used = {*(seen.name for seen in data), *(one.name for seen in data for one in model.unknowns_behind(seen.name))}
        variables = tuple(
            one for one in model.variables if one.name in used or one.name in model.causes & model.observed
        )
        own = inference.under(replace(model, variables=variables, data=data))
        asked = Asked(lesson, own, Query("evidence"))
        values.append(tidy(asked.value))
        if isinstance(unknowns, tuple):
            yield from updating(lesson, own, unknowns, [])
            yield from asked.working() or [asked.result("found-above")]
        else:
            yield _with_no_unknown(own, data[0], asked.value)
    if len(values) > 1:
        product = chain(op("*", *map(plain, values)), plain(sympy.Mul(*values)))
        yield WorkedStep("case-product", evidence_head(inference), "=", product)


def _number(value: Expr) -> Node:
    """An evidence is seldom worth seeing with its roots and exponentials."""
    return plain(value if value.is_Rational or not value.is_number else value.evalf(20))


def weights(inference: Inference, source: JointPosterior) -> Steps:
    """From each case's evidence to its posterior probability."""
    inference = with_summaries(inference, source)[0]
    cases = cases_of(inference, source)
    known, data = given(inference), evidence_head(inference)
    evidences = [case.evidence for case in cases]
    products = [case.prior * evidence for case, evidence in zip(cases, evidences, strict=True)]
    for place, (case, evidence, weight) in enumerate(zip(cases, evidences, products, strict=True)):
        names = op("*", Density("P", case.events), replace(data, given=case.events))
        forms = chain(op("*", plain(case.prior), _number(evidence)), _number(weight))
        yield WorkedStep("" if place else "case-weigh", names, "=", forms)
    total = sympy.Add(*products)
    yield WorkedStep("case-total-evidence", data, "=", chain(joined("+", list(map(_number, products))), _number(total)))
    for place, (case, weight) in enumerate(zip(cases, products, strict=True)):
        share = chain(op("/", _number(weight), _number(total)), _number(weight / total))
        yield WorkedStep("" if place else "case-normalise", Density("P", case.events, known), "=", share)


def in_general(inference: Inference, source: JointPosterior) -> Steps:
    """The rule, and the weights if they are few."""
    yield WorkedStep("case-in-general")
    for branch, weight in (
        zip(source.branches, source.weights, strict=True) if len(source.branches) <= MAX_ROWS_SHOWN else ()
    ):
        yield WorkedStep("", Density("P", events_of(branch.row), given(inference)), "=", _number(weight))


def each_case(lesson: Lesson, inference: Inference, source: JointPosterior, updating: Updating) -> Steps:
    """Raises `NoAnswer` where a case has no evidence of its own, as under an improper prior."""
    if inference.model.limits or not cases_of(inference, source):
        raise NoAnswer(tr("its cases are not problems of their own."))
    for seen in inference.model.data:
        yield from defining(lesson, inference, inference.model[seen.name])
    inference, summaries = with_summaries(inference, source)
    cases = cases_of(inference, source)
    for place, case in enumerate(cases):
        stage = "" if place else "case-plan" if inference.model.data else "priors"
        yield WorkedStep(stage, Density("P", case.events), "=", plain(case.prior))
    if not inference.model.data:
        return
    yield from summaries
    for case in cases:
        yield from in_the_case(inference.model, case.events, _working(lesson, case.inference, updating))
    lesson.shown[source, "evidences"] = lesson.part


def mixing(inference: Inference, source: JointPosterior, name: str) -> Steps:
    """The law of one unknown or new observation, over all the cases."""
    cases, subject, known = cases_of(inference, source), Sym(name), given(inference)
    laws = [case.inference.law(name).named for case in cases]
    if inference.model.limits or not cases or not all(laws):
        yield WorkedStep("case-mixture-in-words", terms={"name": subject})
        return
    rule = (
        op("*", Density("P", case.events, known), Density("p", (subject,), (*case.events, *known))) for case in cases
    )
    yield WorkedStep("case-mixture", Density("p", (subject,), known), "=", joined("+", list(rule)), {"name": subject})
    parts = (op(":", plain(weight), law_tree(law)) for weight, law in zip(source.weights, laws, strict=True) if law)
    yield WorkedStep("case-put-in", Density("", (subject,), known), "~", Dist("Mixture", tuple(parts)))


def rival_evidences(asked: Asked) -> list[Node]:
    """Where the event is one of two cases that were worked out: the ratio of their evidences, in names and numbers."""
    source, event = asked.source, asked.event
    if not isinstance(source, JointPosterior) or (source, "evidences") not in asked.lesson.shown:
        return []
    inference = with_summaries(asked.inference, source)[0]
    cases = sorted(cases_of(inference, source), key=lambda case: case.events != (event,))
    if len(cases) != 2 or cases[0].events != (event,):
        return []
    names = (replace(evidence_head(inference), given=case.events) for case in cases)
    return [op("/", *names), op("/", *(_number(case.evidence) for case in cases))]
