"""What the form's help lists, taken from the engine's own families, queries and mistakes."""

from grader.bayes.families import FAMILIES
from grader.bayes.mistakes import MISTAKES
from grader.bayes.query import EVENTS, INTERVALS, KINDS
from grader.language import reader, to_translate, tr
from grader.render.words import messages

_ARGUMENTS = {"quantile": "p, 0.05", "cov": "p, q", **dict.fromkeys(INTERVALS, "p, 0.95")} | dict.fromkeys(
    EVENTS, "p > 0.5"
)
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
        vector = family.sized(3).parameters if family.sized else ()
        arguments = ", ".join(vector or family.parameters) or "sick: 0.01, well: 0.99"
        found[f"{family.name}({arguments})"] = conventions.get(family.name, "")
    return found


def mistakes() -> dict[str, str]:
    names = messages(reader().language)["names"]
    return {code: f"{names.get(code, code)} ({code})" for code in MISTAKES}
