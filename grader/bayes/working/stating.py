"""The model in symbols: what each variable stands for, and the distribution that it is given."""

from dataclasses import replace

from grader.bayes.inference import Inference
from grader.bayes.model import Variable
from grader.bayes.notation import parameter_name
from grader.bayes.working.heads import in_numbers
from grader.bayes.working.lesson import Lesson, Steps
from grader.bayes.working.rules import Rule, density_at
from grader.bayes.writing import WorkedStep, chain, plain, written
from grader.expr.tree import Density, Dist, Index, Node, Sym, children, is_op, joined, uses

_ROLES = {"Binomial": "successes", "Bernoulli": "outcome"}


def _role(inference: Inference, variable: Variable) -> str:
    """A parameter has none, since a question that asks about one has named it."""
    model, kind = inference.model, _ROLES.get(variable.family.name)
    if variable.name in model.samples:
        return "sample"
    if variable.name in model.observed - model.held:
        return kind or "observed"
    if variable.name not in model.held | model.causes and inference.is_future(variable.name):
        return f"future-{kind}" if kind else "future"
    return "hypothesis" if variable.labels else "parameter"


def member_of(inference: Inference, variable: Variable) -> Sym:
    return Sym(f"{variable.name}_i" if variable.name in inference.model.samples else variable.name)


def defining(lesson: Lesson, inference: Inference, variable: Variable) -> list[WorkedStep]:
    terms = {"variable": Sym(variable.name), "symbol": member_of(inference, variable)}
    return lesson.once(("define", variable.name), [WorkedStep(f"define-{_role(inference, variable)}", terms=terms)])


def causes_of(inference: Inference, variable: Variable) -> tuple[Node, ...]:
    """The unknowns that it depends on directly."""
    parents = inference.model.parents(variable)
    return tuple(Sym(parent.name) for parent in parents if parent.name not in inference.model.observed)


def stated_law(inference: Inference, variable: Variable) -> Dist:
    """With the problem's numbers, and the values that a conditional holds."""
    return Dist(variable.family.name, tuple(map(plain, inference.args(variable))))


def formula_of_family(lesson: Lesson, inference: Inference, variable: Variable) -> list[WorkedStep]:
    """In letters, before it is first used."""
    if variable.labels or variable.family.is_free_form:
        return []
    rule, name = Rule.of(inference, variable.family), member_of(inference, variable)
    at = [Sym(component) for component in variable.components] if variable.family.size else [name]
    # Binomial(n, p) needs no other letter for an unknown that is itself called p.
    plain_letters = (Sym(letter.name.rstrip("'")) for letter in rule.letters)
    pairs = zip(plain_letters, variable.args, rule.letters, strict=True)
    rule = replace(rule, letters=tuple(own if own == arg else letter for own, arg, letter in pairs))
    terms: dict[str, Node] = {"rule": rule.law, "name": name, "formula": density_at(rule.law, at)}
    stage = "family-mass" if variable.family.discrete else "family-density"
    return lesson.once(("formula", variable.family), [WorkedStep(stage, terms=terms)])


def observing(lesson: Lesson, inference: Inference, variable: Variable) -> Steps:
    """The distribution of some of the data, and that family's formula."""
    if variable.labels or variable.family.is_free_form:
        return
    yield from converting(inference, variable)
    terms: dict[str, Node] = {"name": member_of(inference, variable)}
    if uses(variable.law, "pick"):
        yield WorkedStep("law-by-case", terms=terms | {"rule": Rule.of(inference, variable.family).law})
    else:
        terms |= {"law": stated_law(inference, variable), "unknown": joined("()", causes_of(inference, variable))}
        yield WorkedStep("law-of-data", terms=terms)
    yield from formula_of_family(lesson, inference, variable)


def named_arguments(variable: Variable) -> dict[str, Node]:
    """Those that the author gave by name, as in `Normal(0, sd=2)`."""
    pairs = (children(arg) for arg in (variable.written.args if variable.written else ()) if is_op(arg, "=", ":"))
    return {parameter_name(label): value for label, value in pairs}


def converting(inference: Inference, variable: Variable) -> Steps:
    """From a standard deviation, a precision or a scale, to the parameter that the family is written with."""
    family = variable.family
    for name, value in named_arguments(variable).items():
        parameter, conversion = family.synonyms.get(name, ("", "x"))
        if conversion != "x" and inference.expr(value).is_number:
            rule, place = Rule.of(inference, family), family.parameters.index(parameter)
            given = plain(inference.expr(in_numbers(inference, value)))
            worked = chain(written(conversion, x=given), plain(inference.args(variable)[place]))
            stage = f"convert-to-{parameter}" if parameter in ("variance", "rate") else "convert"
            whose = member_of(inference, variable)
            letter = Index(rule.letters[place], Sym(variable.name))  # since the prior and the data each have one
            yield WorkedStep(stage, letter, "=", worked, {"rule": rule.law, "name": whose})


def foreseeing(lesson: Lesson, inference: Inference, variable: Variable) -> Steps:
    """A new observation. Where its law goes by a label, each case says what it is."""
    yield from defining(lesson, inference, variable)
    if not variable.labels and not variable.family.is_free_form and not uses(variable.law, "pick"):
        head, law = Density("", (Sym(variable.name),), causes_of(inference, variable)), stated_law(inference, variable)
        step = WorkedStep("new-observation", head, "~", law)
        yield from lesson.once((variable, law), [*converting(inference, variable), step])
