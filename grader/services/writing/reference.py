"""What the form's help lists, taken from the engine's own families, queries and mistakes."""

from grader.bayes.families import FAMILIES
from grader.bayes.mistakes import MISTAKES
from grader.bayes.query import EVENTS, INTERVALS, KINDS
from grader.language import reader, to_translate, tr
from grader.render.words import messages

_ARGUMENTS = {  # of a query or a family, where one variable or the family's parameters would not do
    **dict.fromkeys(INTERVALS, "p, 0.95"),
    **dict.fromkeys(EVENTS, "p > 0.5"),
    "quantile": "p, 0.05",
    "cov": "p, q",
    "Discrete": "sick: 0.01, well: 0.99",
    "Dirichlet": "alpha_1, alpha_2, …",
    "Multinomial": "n, theta",
    "Density": "t*(1 - t), 0, 1",
}
_WITH_NO_CONVENTION = {
    "Density": to_translate("Proportional to your formula, between two ends."),
    "Discrete": to_translate("Hypotheses by name, each with its probability."),
    "Flat": to_translate("An improper flat prior. Leave out the ends for the whole line."),
}
_MEANINGS = {
    "posterior": to_translate("The posterior distribution; for a future observation, the predictive"),
    "prior": to_translate("The distribution before the data"),
    "likelihood": to_translate("The likelihood, as a formula"),
    "density": to_translate("The normalised density, of a formula such as log(p) too"),
    "mean": to_translate("The posterior mean"),
    "mode": to_translate("The posterior mode, or MAP estimate"),
    "median": to_translate("The posterior median"),
    "var": to_translate("The posterior variance"),
    "sd": to_translate("The posterior standard deviation"),
    "mle": to_translate("The maximum likelihood estimate"),
    "quantile": to_translate("A posterior quantile"),
    "P": to_translate("The posterior probability of an event"),
    "odds": to_translate("The posterior odds of an event"),
    "bayes_factor": to_translate("The Bayes factor for an event"),
    "interval": to_translate("An equal-tailed credible interval"),
    "hpd": to_translate("A highest-density interval"),
    "cov": to_translate("The posterior covariance"),
    "fisher": to_translate("The Fisher information in the data"),
    "evidence": to_translate("The probability, or density, of the data"),
}


def queries() -> dict[str, str]:
    """An example of each kind, with what it gives."""
    return {
        kind if kind == "evidence" else f"{kind}({_ARGUMENTS.get(kind, 'p')})": tr(_MEANINGS[kind]) for kind in KINDS
    }


def families() -> dict[str, str]:
    """How each that a model may declare is written, with the convention that a sheet prints for it."""
    conventions, found = messages(reader().language)["conventions"], {}
    for family in (family for family in FAMILIES.values() if not family.is_only_a_result):
        arguments = _ARGUMENTS.get(family.name, ", ".join(family.parameters))
        found[f"{family.name}({arguments})"] = conventions.get(family.name) or tr(
            _WITH_NO_CONVENTION.get(family.name, "")
        )
    return found


def mistakes() -> dict[str, str]:
    names = messages(reader().language)["names"]
    return {code: f"{names.get(code, code)} ({code})" for code in MISTAKES}
