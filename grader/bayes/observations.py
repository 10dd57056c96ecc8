"""A model's data: `k = 7`, `y = [3, 5, 2]`, `y = {n: 12, sum: 7}`, `y < 3`, and the values of covariates."""

from dataclasses import replace

from grader.bayes.model import Bounds, Covariate, Draws, Model, Observation, Summary
from grader.errors import GraderError, suggestion
from grader.expr.indices import bind
from grader.expr.printer import to_text
from grader.expr.tree import LISTS, ONE, ORDERINGS, TWO, Node, Op, Sum, Sym, children, is_op, minus, op, symbols, uses
from grader.language import tr

_SUMMARY_KEYS = ("n", "sum", "mean", "sumsq", "sd", "var", "max", "min")


def _summary(name: str, pairs: tuple[Node, ...]) -> Summary:
    stated = {to_text(pair.args[0]): pair.args[1] for pair in pairs if isinstance(pair, Op) and pair.name == ":"}
    for key in stated.keys() - set(_SUMMARY_KEYS):
        raise GraderError(
            tr("a sample has no '{key}'. {suggestion}", key=key, suggestion=suggestion(key, _SUMMARY_KEYS))
        )
    if len(stated) < len(pairs):
        raise GraderError(tr("give each total once, with its name: {{n: 12, sum: 7}}."))
    if "n" not in stated or len(stated) < 2 or {"sum", "mean"} <= stated.keys():
        raise GraderError(tr("give the sample's size and one of its sum and mean: {{n: 12, sum: 7}}."))
    size = stated["n"]
    total = op("*", size, stated["mean"]) if "mean" in stated else stated.get("sum")
    squares = stated.get("sumsq")
    if spreads := stated.keys() & {"sd", "var"}:
        if total is None or squares or len(spreads) > 1 or any(is_op(stated[key], "neg") for key in spreads):
            raise GraderError(tr("give the sample's mean with one positive sd or var: {{n: 9, mean: 1.8, sd: 0.13}}."))
        variance = stated.get("var") or op("^", stated["sd"], TWO)
        squares = op("+", op("*", minus(size, ONE), variance), op("/", op("^", total, TWO), size))
    return Summary(name, size, total, squares, stated.get("max"), stated.get("min"))


def bounds_in(event: Node, model: Model) -> Bounds | None:
    """`y < 3` or `2 < y <= 5`, where only one variable is mentioned and it stands alone."""
    names = symbols(event) & model.variable_names
    links = children(event) if is_op(event, "and") else (event,)
    if len(names) != 1 or not all(is_op(link, *ORDERINGS) for link in links):
        return None
    found = Bounds(names.pop())
    for link in (link for link in links if isinstance(link, Op)):
        smaller, larger = link.args if "<" in link.name else link.args[::-1]
        if larger == Sym(found.name) and found.low is None and found.name not in symbols(smaller):
            found = replace(found, low=smaller, includes_low="=" in link.name)
        elif smaller == Sym(found.name) and found.high is None and found.name not in symbols(larger):
            found = replace(found, high=larger, includes_high="=" in link.name)
        else:
            return None
    return found


def _censored(event: Node, model: Model) -> Bounds:
    bounds = bounds_in(event, model)
    if bounds is None:
        raise GraderError(tr("write the bounds of one variable of the model, such as y < 3 or 2 < y <= 5."))
    variable = model[bounds.name]
    if variable.indexed or variable.family.size:
        raise GraderError(
            tr(
                "bounds are for one observation, and {name} is several. "
                "Give each such observation its own statement, as in c1 ~ Exponential(t) with c1 > 10.",
                name=variable.name,
            )
        )
    return bounds


def _symbolic(name: str, model: Model) -> Observation:
    variable = model[name]
    if name != variable.name:
        raise GraderError(tr("give the whole of {name}, not one component.", name=variable.name))
    if not variable.indexed:
        return Draws(name, tuple(map(Sym, variable.components)))
    if variable.family.size:
        raise GraderError(
            tr("a sample of vectors is beyond the engine. Give their total as one vector, {name}.", name=name)
        )
    if listed := next((covariate.values for covariate in model.covariates_of(variable) if covariate.values), None):
        return Draws(name, tuple(Sym(f"{name}_{place + 1}") for place in range(len(listed))))
    one = Sym(f"{name}_i")
    sums = (bind(Sum, one), bind(Sum, op("^", one, TWO)))
    return Summary(name, Sym("n"), *sums, op("max", one), op("min", one), whole=True)


def _listed(name: str, value: Node) -> tuple[Node, ...]:
    values = children(value) if is_op(value, "[]", "()") else (value,)
    if any(uses(one, *LISTS) for one in values):
        raise GraderError(tr("give {name} as one list of numbers, with no list inside it.", name=name))
    return values


def covariate_in(statement: Node, model: Model) -> Covariate | None:
    """The covariate that a statement of the data is about, if it is about one."""
    names = {covariate.name for covariate in model.covariates}
    match statement:
        case Sym(name) if name in names:
            return Covariate(name)
        case Op("=", (Sym(name), value)) if name in names:
            return Covariate(name, _listed(name, value))
    return None


def observation_in(statement: Node, model: Model) -> Observation:
    match statement:
        case Sym(name):
            return _symbolic(name, model)
        case Op("=", (Sym(name), Op("{}", pairs))) if not model[name].family.size:
            return _summary(name, pairs)
        case Op("=", (Sym(name), value)):
            values, variable = _listed(name, value), model[name]
            if variable.family.size not in (0, len(values)) or name != variable.name:
                raise GraderError(
                    tr("give {name} as a list of {size} counts.", name=variable.name, size=variable.family.size)
                )
            return Draws(name, values)
        case Op(relation, _) if relation in {*ORDERINGS, "and"}:
            return _censored(statement, model)
    raise GraderError(tr("write data as k = 7, x, y = [3, 5, 2], y = {{n: 12, sum: 7}} or y < 3."))


def check_covariate_values(model: Model) -> None:
    for seen in model.data:
        for covariate in model.covariates_of(model[seen.name]):
            if isinstance(seen, Summary) and not seen.whole:
                raise GraderError(
                    tr(
                        "totals do not tell enough beside the covariate {covariate}. List {name}.",
                        covariate=covariate.name,
                        name=seen.name,
                    )
                )
            if isinstance(seen, Draws) and len(covariate.values or ()) != len(seen.values):
                raise GraderError(
                    tr(
                        "{name} has {length} values, so its covariate needs as many. Give them as {covariate} = [...].",
                        name=seen.name,
                        length=len(seen.values),
                        covariate=covariate.name,
                    )
                )
