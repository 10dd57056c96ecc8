"""Refuse a model in which a name would be taken for something that its author did not mean.

The engine gives every name one value, and it has names of its own for a symbolic sample: y_1 ... y_n, indexed by i.
"""

import re

from grader.bayes.model import Bounds, Model, Observation, Variable
from grader.errors import GraderError
from grader.expr.indices import INDEX_LETTERS
from grader.expr.printer import to_text
from grader.expr.tree import Node, Reduction, Sym, is_op, symbols, walk
from grader.language import to_translate, tr

# As the reader spells `x[i]`, `x_j`, `x_{ij}`, `x_{Ai}`, `x_{i1}`, `x_(i)` and `x_{i-1}`.
_VARIES_BY_INDEX = re.compile(r"_\(?[A-Z\dk]*[ij][ijk\d]*([+-]\d+)?\)?'*(_|$)")
# The reader would take `x[k]` or `x[i + 1]` for a product.
_UNREAD_INDEX = re.compile(r"(?<![\w.])[^\W\d]\w*\[(?!(?:[ij]|\d+)\])[^\]]*\]")


def check_indices(text: str) -> None:
    if found := _UNREAD_INDEX.search(text):
        raise GraderError(
            tr(
                "the index in '{text}' is not understood. Write y[i] for a sample, theta[1] for a component, {{a: 1, "
                "b: 2}}[H] to pick a value, or * for a product.",
                text=found[0],
            )
        )


def check_reductions(formula: Node, model: Model) -> None:
    """A sum is kept as one opaque number, so a variable inside it would be lost."""
    for node in walk(formula):
        is_opaque = isinstance(node, Reduction) or (is_op(node, "max", "min") and len(getattr(node, "args", ())) == 1)
        if is_opaque and (hidden := symbols(node) & model.variable_names):
            raise GraderError(
                tr(
                    "'{formula}' runs over '{variable}', which is beyond the engine. Write it out.",
                    formula=to_text(node),
                    variable=min(hidden),
                )
            )


def check_names(model: Model) -> None:
    _check_components(model)
    check_covariates(model)
    for variable in model.variables:
        _check_labels(model, variable)
        for other in model.variables:
            _check_use(model, variable, other)
        for arg in variable.args:
            check_reductions(arg, model)
    for seen in model.data:
        _check_observation(model, seen)
    for sample in model.symbolic_samples:
        _check_invented_names(model, sample)


def _check_components(model: Model) -> None:
    for vector in (variable for variable in model.variables if variable.family.size):
        for name in sorted(set(vector.components) & set(model.names)):
            raise GraderError(
                tr(
                    "'{name}' is a variable, and a component of {vector} too. Rename one.",
                    name=name,
                    vector=vector.name,
                )
            )


def check_covariates(model: Model) -> None:
    """One is written `x[i]`. No other way to vary a name along a sample must pass for one fixed number."""
    for sample in (variable for variable in model.variables if variable.indexed or variable.name in model.samples):
        members = {covariate.member for covariate in model.covariates if sample.indexed}
        for name in sorted(sample.mentions - model.variable_names - members):
            if _varies(name, sample, model):
                raise GraderError(
                    tr(
                        "'{name}' changes from one {sample} to the next. Write the sample and each such covariate "
                        "with [i], as in y[i] ~ Poisson(x[i]*t). "
                        "If it is one fixed number, give it a name with no index.",
                        name=name,
                        sample=sample.name,
                    )
                )
    for covariate in model.covariates:
        for variable in model.variables:
            if covariate.name in variable.mentions or (covariate.member in variable.mentions and not variable.indexed):
                raise GraderError(
                    tr(
                        "{name} needs one number, and the covariate {covariate} has one for each member of a sample. "
                        "Put the number itself there, or give it another name.",
                        name=variable.name,
                        covariate=covariate.name,
                    )
                )


def _varies(name: str, sample: Variable, model: Model) -> bool:
    if _VARIES_BY_INDEX.search(name) or (name == "i" and sample.indexed):
        return True
    # `y_t` and `x_t` share an index, unless a `y_c` shows that the letter names a group.
    stem, _, letter = sample.name.rpartition("_")
    has_siblings = sum(other.startswith(f"{stem}_") for other in model.names) > 1
    return bool(stem) and letter in INDEX_LETTERS and name.endswith(f"_{letter}") and not has_siblings


def _check_labels(model: Model, variable: Variable) -> None:
    has_a_value = model.causes | (set(model.names[: model.variables.index(variable) + 1]) - model.observed)
    for label in variable.labels:
        for name in sorted(symbols(label) & has_a_value):
            raise GraderError(
                tr(
                    "'{name}' is a variable, and a label of {variable} too. Rename one.",
                    name=name,
                    variable=variable.name,
                )
            )


def _check_use(model: Model, variable: Variable, used: Variable) -> None:
    """Only one number can be put where `variable` mentions `used`."""
    free = variable.mentions - model.variable_names
    members = sorted(name for name in free if re.fullmatch(rf"{re.escape(used.name)}_(\d+|i)", name))
    is_mentioned = bool(variable.mentions & {used.name, *used.components})
    if used.family.size and (members or used.name in variable.mentions):
        raise GraderError(
            tr(
                "{name} needs one component of {used}. Write {used}[1] to {used}[{size}].",
                name=variable.name,
                used=used.name,
                size=used.family.size,
            )
        )
    if is_mentioned and any(seen.name == used.name and isinstance(seen, Bounds) for seen in model.data):
        raise GraderError(
            tr(
                "{name} depends on {used}, so the data must give its value, not its bounds.",
                name=variable.name,
                used=used.name,
            )
        )
    if used.indexed and used.name not in model.observed and (is_mentioned or f"{used.name}_i" in members):
        raise GraderError(
            tr(
                "'{used}_i' or '{used}[i]' declares a sample, with a value for each i, and {name} cannot depend on "
                "one. For one parameter, choose a name that does not end in _i.",
                used=used.name,
                name=variable.name,
            )
        )
    is_known_vector = (
        used.family.size and used.name in model.observed and model.free_symbols.isdisjoint(used.components)
    )
    if (used.name in model.samples and (is_mentioned or members)) or (is_known_vector and is_mentioned):
        raise GraderError(
            tr(
                "{name} depends on {used}, which has several values in the data. That is beyond the engine. "
                "Put the number itself in the model, or give each observation its own statement.",
                name=variable.name,
                used=used.name,
            )
        )


def _check_observation(model: Model, seen: Observation) -> None:
    if sum(other.name == seen.name for other in model.data) > 1:
        raise GraderError(
            tr("'{name}' is in the data twice. Give it once, with several draws as a list: [3, 5].", name=seen.name)
        )
    own = {seen.name, *model[seen.name].components}
    mentioned = {name for formula in seen.formulas for name in symbols(formula)} - model.labels
    left_as_symbols = {other.name for other in model.data if other.formulas == (Sym(other.name),)}
    for name in sorted((mentioned & model.variable_names) - own - left_as_symbols):
        raise GraderError(
            tr(
                "the data for {seen} uses '{name}', a variable of the model. Give it another name.",
                seen=seen.name,
                name=name,
            )
        )


def _check_invented_names(model: Model, sample: str) -> None:
    written = {name for variable in model.variables for name in variable.mentions} | model.variable_names | model.labels
    for seen in model.data:
        if seen.name not in model.symbolic_samples:
            # Another sample may be said to have the same size.
            formulas = (formula for formula in seen.formulas if formula is not getattr(seen, "size", None))
            written = written.union(*map(symbols, formulas))
    meanings = {
        "n": to_translate(
            "'n' stands for the size of the symbolic sample {sample}_1 ... {sample}_n, and has another use here."
        ),
        "i": to_translate(
            "'i' stands for the index of the symbolic sample {sample}_1 ... {sample}_n, and has another use here."
        ),
        f"{sample}_i": to_translate(
            "'{sample}_i' stands for the members of the symbolic sample {sample}_1 ... "
            "{sample}_n, and has another use here."
        ),
    }
    for name, meaning in meanings.items():
        if name in written:
            remedy = tr("Rename yours, or name the totals yourself: {sample} = {{n: m, sum: s}}.", sample=sample)
            raise GraderError(f"{tr(meaning, sample=sample)} {remedy}")
