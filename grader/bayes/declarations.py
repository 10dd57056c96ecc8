"""A model's statements: `p ~ Beta(2, 2); k ~ Binomial(10, p)`."""

import re
from collections.abc import Set

from grader.bayes.families import FAMILIES, SPELLINGS
from grader.bayes.family import VALUE, Family
from grader.bayes.model import Variable
from grader.bayes.names import check_indices
from grader.bayes.notation import FULL_NAMES, as_distribution, parameter_name, positional, read_authored, statements_in
from grader.bayes.textbook_names import PI, own_names, squared_name
from grader.errors import GraderError, at, suggestion
from grader.expr.printer import to_text
from grader.expr.tree import (
    CONSTANTS,
    LISTS,
    ONE,
    ZERO,
    Dist,
    Node,
    Op,
    Sym,
    children,
    decimals,
    is_op,
    names_in,
    op,
    substitute,
    uses,
    walk,
)
from grader.language import tr

MAX_VARIABLES = 30
MAX_VECTOR = 20
LINE = (op("neg", Sym("oo")), Sym("oo"))
JEFFREYS = Dist("Jeffreys", ())
_WITHOUT_ARGUMENTS = re.compile(r"(.*~)\s*(flat|jeffreys)\s*(?:\(\s*\))?", re.IGNORECASE | re.DOTALL)
_SUMMARIES = frozenset({"mean", "mode", "median", "variance", "sd"})
_DECLARABLE = [JEFFREYS.family, *(name for name, family in FAMILIES.items() if not family.is_only_a_result)]


def _flattened(arg: Node, earlier: list[Variable]) -> tuple[Node, ...]:
    """A vector argument as its components."""
    match arg:
        case Op("[]" | "()", items):
            return items
        case Sym(name):
            return tuple(map(Sym, next((v.components for v in earlier if v.name == name), (name,))))
        case Op("pick", (chooser, *pairs)):
            rows = [(pair.args[0], _flattened(pair.args[1], earlier)) for pair in pairs if isinstance(pair, Op)]
            size = min(len(row) for _, row in rows)
            return tuple(op("pick", chooser, *(op(":", label, row[k]) for label, row in rows)) for k in range(size))
    return (arg,)


def _name(left: Node) -> str:
    match left:
        case Sym("pi"):
            return PI
        case Sym("e"):
            raise GraderError(
                tr("'e' is a constant, the number 2.71828..., so it cannot name a variable. Use a name such as p.")
            )
        case Sym("oo"):
            raise GraderError(tr("'oo' is a constant, infinity, so it cannot name a variable. Use a name such as p."))
        case Sym(name):
            return name
    if (name := squared_name(left) or "") and not names_in(left) & CONSTANTS and not name.endswith("_i^2"):
        return name
    raise GraderError(
        tr(
            "'{formula}' is a formula, and only a name, or a square such as sigma^2, can stand before the ~. "
            "Give it a name of its own, and use that throughout.",
            formula=to_text(left),
        )
    )


def _declared(statement: str) -> tuple[str, Dist]:
    """The two sides of the `~`."""
    check_indices(statement)
    if bare := _WITHOUT_ARGUMENTS.fullmatch(statement):
        law = JEFFREYS if bare[2].lower() == "jeffreys" else Dist("Flat", LINE)
        return _declared(f"{bare[1]} Flat(0, 1)")[0], law
    written = re.search(r"~\s*(\w+)", statement)
    if written and written[1].lower() == "jeffreys":
        raise GraderError(tr("write Jeffreys() with no arguments. Its range comes from the likelihood."))
    if written and FULL_NAMES.get(written[1].lower()) not in _DECLARABLE and written[1].lower() != "exp":
        known = SPELLINGS.get(written[1].lower(), written[1])
        if known in FAMILIES.keys() - _DECLARABLE:
            raise GraderError(
                tr("{family} is only for results. {remedy}", family=known, remedy=tr(FAMILIES[known].to_declare))
            )
        raise GraderError(
            tr("there is no family '{name}'. {suggestion}", name=written[1], suggestion=suggestion(known, _DECLARABLE))
        )
    match read_authored(statement):
        case Op("~", (left, right)):
            if not isinstance(stated := as_distribution(right), Dist):
                raise GraderError(tr("give the family all its arguments in brackets, such as Beta(2, 2)."))
            return _name(left), stated
    raise GraderError(tr("write each statement as name ~ Family(arguments), such as p ~ Beta(2, 2)."))


def _has_pi_for_a_chance(law: Dist) -> bool:
    """3.14 cannot be a probability, so there `pi` is a symbol."""
    is_of_chances = law.family in ("Discrete", "Bernoulli", "Binomial", "Geometric", "NegativeBinomial")
    values = [children(arg)[-1] if is_op(arg, ":") else arg for arg in law.args]
    return is_of_chances and Sym("pi") in values


def _arguments(family: Family, args: tuple[Node, ...]) -> tuple[tuple[Node, ...], bool]:
    """In the family's order and convention, and whether they were found from summaries."""
    try:
        return positional(family, args), False
    except ValueError:
        pairs = [children(arg) for arg in args if is_op(arg, "=", ":")]
    stated = {parameter_name(label): value for label, value in pairs}
    if not (len(stated) == len(args) == len(family.parameters) and stated.keys() & _SUMMARIES):
        raise GraderError(
            tr("write {family}({parameters}).", family=family.name, parameters=", ".join(family.parameters))
        )
    from grader.bayes.elicitation import from_summaries  # SymPy is slow to load, and few models need it here

    return from_summaries(family, stated), True


def _free_form(name: str, law: Dist) -> tuple[Family, tuple[Node, ...]]:
    """A `Flat`, `Density` or `Jeffreys`. The height of the last is filled in once the likelihood is known."""
    if law == JEFFREYS:
        return FAMILIES["Density"], (ONE, *LINE)
    if law.family == "Flat":
        if len(law.args) != 2:
            raise GraderError(tr("write Flat(), or Flat(low, high) with oo for an open end."))
        is_bounded = not any("oo" in names_in(end) for end in law.args)
        return FAMILIES["Uniform" if is_bounded else "Flat"], law.args
    if len(law.args) not in (1, 3) or any(is_op(arg, "=", ":") for arg in law.args):
        raise GraderError(tr("write Density(formula, low, high), such as Density(t^2*(1 - t), 0, 1)."))
    height, *ends = law.args
    own = dict.fromkeys((name, name.removesuffix("_i")), VALUE)
    return FAMILIES["Density"], (substitute(height, own), *(ends or LINE))


def _variable(name: str, law: Dist, earlier: list[Variable], *, may_be_indexed: bool) -> Variable:
    indexed = may_be_indexed and name.endswith("_i")
    own = name.removesuffix("_i") if indexed else name
    if law == JEFFREYS or FAMILIES[law.family].is_free_form:
        return Variable(own, *_free_form(name, law), indexed=indexed, written=law)
    family, args = FAMILIES[law.family], law.args
    if not family.density and not family.sized:
        pairs = [arg.args for arg in args if isinstance(arg, Op) and arg.name == ":"]
        if len(pairs) != len(args) or len({label for label, _ in pairs}) != len(args):
            raise GraderError(tr("give each label once, with its probability: Discrete(sick: 0.01, well: 0.99)."))
        labels, args = zip(*pairs, strict=True)
        return Variable(own, family, args, labels, indexed)
    if family.sized:
        args = tuple(part for arg in args for part in _flattened(arg, earlier))
        if not 2 <= len(args) - len(family.counts) <= MAX_VECTOR:
            raise GraderError(
                tr(
                    "{family} needs a vector of 2 to {max_vector} components.",
                    family=family.name,
                    max_vector=MAX_VECTOR,
                )
            )
        family = family.sized(len(args))
    args, is_elicited = _arguments(family, args)
    if family.limit and ZERO in args and not is_elicited:
        ends = (family.formula(end, args) for end in family.support)
        args = (family.formula(family.limit, args, VALUE), *ends)
        return Variable(own, FAMILIES["Density"], args, indexed=indexed, written=law)
    if family.size and not family.discrete and ZERO in args:
        return Variable(own, family, args, indexed=indexed, is_improper=True)
    written = law if args != law.args and not family.size else None
    is_approximate = is_elicited and any(map(decimals, args))
    return Variable(own, family, args, indexed=indexed, written=written, is_approximate=is_approximate)


def _check_picks(variable: Variable, earlier: list[Variable]) -> None:
    for node in (below for arg in variable.args for below in walk(arg)):
        if isinstance(node, Op) and node.name == "pick":
            chooser = next((other for other in earlier if Sym(other.name) == node.args[0]), None)
            if chooser is None or not chooser.family.discrete:
                raise GraderError(
                    tr("'{formula}' must be a discrete variable declared earlier.", formula=to_text(node.args[0]))
                )
            listed = {pair.args[0] for pair in node.args[1:] if isinstance(pair, Op)}
            if len(listed) < len(node.args) - 1:
                raise GraderError(tr("give one value for each label of {name}.", name=chooser.name))
            if missing := [to_text(label) for label in chooser.labels if label not in listed]:
                raise GraderError(tr("give a value for {name} = {label} too.", name=chooser.name, label=missing[0]))


def _check_new(variable: Variable, earlier: list[Variable]) -> None:
    if any(variable.name == other.name for other in earlier):
        raise GraderError(tr("'{name}' is declared twice. Rename one.", name=variable.name))
    if any(variable.name in (f"{other.name}^2", other.name.removesuffix("^2")) for other in earlier):
        raise GraderError(tr("'{name}' and its square or root are both declared. Keep one.", name=variable.name))
    if any(set(variable.components) & other.mentions for other in (*earlier, variable)):
        raise GraderError(tr("'{name}' is used before it is declared. Put the prior first.", name=variable.name))
    if variable.name in CONSTANTS:
        raise GraderError(tr("'{name}' is a constant. Choose another name.", name=variable.name))
    if any(uses(arg, *LISTS) for arg in variable.args):
        raise GraderError(tr("a list cannot stand for one number. Write a covariate as x[i], and list it in the data."))
    _check_picks(variable, earlier)


def read_variables(text: str, in_data: Set[str]) -> tuple[Variable, ...]:
    """`in_data` holds the names that the data uses. If `y_i` is one, the model is of one unit, and has no sample."""
    declared = []
    for statement in statements_in(text):
        with at(place := tr("model, in '{statement}'", statement=statement[:80])):
            declared.append((place, *_declared(statement)))
    if not 0 < len(declared) <= MAX_VARIABLES:
        raise GraderError(
            tr(
                "model: give 1 to {max_variables} statements, such as p ~ Beta(2, 2); k ~ Binomial(10, p).",
                max_variables=MAX_VARIABLES,
            )
        )
    names = {name for _, name, _ in declared} | {PI for _, _, law in declared if _has_pi_for_a_chance(law)}
    is_one_unit = any(name.endswith("_i") for name in names & in_data)
    variables: list[Variable] = []
    for place, name, law in declared:
        with at(place):
            law = Dist(law.family, tuple(_renamed(arg, names) for arg in law.args))
            variable = _variable(name, law, variables, may_be_indexed=not is_one_unit)
            _check_new(variable, variables)
            variables.append(variable)
    return tuple(variables)


def _renamed(arg: Node, names: Set[str]) -> Node:
    """The label of a named argument, as in `sigma^2 = 4`, is left as it is."""
    if isinstance(arg, Op) and arg.name == "=":
        return op("=", arg.args[0], own_names(arg.args[1], names))
    return own_names(arg, names)
