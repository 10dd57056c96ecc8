"""The probability, or density, of the data."""

from dataclasses import replace

import sympy

from grader.bayes import kernel as kernels
from grader.bayes.hypotheses import HypothesisTable, enumerate_hypotheses
from grader.bayes.inference import Inference, about, entangled
from grader.bayes.joint_posterior import JointPosterior
from grader.bayes.member import FamilyMember, floated, is_large
from grader.bayes.model import Model, Variable
from grader.bayes.symbolic import Expr, NoAnswer
from grader.bayes.unnamed import Unnamed
from grader.bayes.update import Update, full_log_likelihood
from grader.language import tr


def check_proper_priors(unknowns: tuple[Variable, ...], *, is_for_a_bayes_factor: bool = False) -> None:
    for variable in (variable for variable in unknowns if variable.is_improper):
        if is_for_a_bayes_factor:
            raise NoAnswer(
                tr(
                    "the prior of {name} is improper, so a Bayes factor is not defined: it would depend on an "
                    "arbitrary constant. Choose a proper prior.",
                    name=variable.name,
                )
            )
        raise NoAnswer(
            tr(
                "the prior of {name} is improper, so the evidence is not defined: it would depend on an arbitrary "
                "constant. Choose a proper prior.",
                name=variable.name,
            )
        )


def evidence(inference: Inference) -> Expr:
    model = inference.model
    groups = {entangled(model, variable.name) for variable in model.unknowns_behind(*model.observed)}
    if not model.data:
        raise NoAnswer(tr("the evidence is the probability of the data. Give some data."))
    return sympy.Mul(*(_of_a_group(inference, group) for group in groups), inference.unexplained(whole=True))


def _of_a_group(inference: Inference, unknowns: tuple[Variable, ...]) -> Expr:
    check_proper_priors(unknowns)
    source, model = inference.source(unknowns[0].name), about(inference.model, unknowns)
    if isinstance(source, HypothesisTable):
        hypotheses = enumerate_hypotheses(model, list(unknowns), inference.row, whole=True)
        return HypothesisTable(hypotheses, source.unknown).evidence
    if isinstance(source, JointPosterior):
        return source.evidence
    if isinstance(source.posterior, FamilyMember) and source.posterior.family.name == "StudentT":
        return JointPosterior(model, unknowns, inference.row).evidence
    return _of_one_unknown(inference, source, model)


def _of_one_unknown(inference: Inference, source: Update, model: Model) -> Expr:
    posterior = source.posterior
    large = (
        is_large(*source.kernel.values(), *source.prior.args)
        and not inference.model.free_symbols - inference.values.keys()
    )
    row = inference.row
    if large:  # so that no factorial is worked out in full
        with sympy.evaluate(False):
            log = full_log_likelihood(model)
        log = log.xreplace(
            {
                **{n: floated(n) for n in log.atoms(sympy.Integer) if abs(n) > 2},
                **{s: floated(v) for s, v in row.items()},
            }
        )
    else:
        log = full_log_likelihood(model).xreplace(row)
    constant = kernels.split(log, source.prior.unknowns)[1] + source.prior.log_constant(in_floats=large)
    if isinstance(posterior, FamilyMember):
        constant -= posterior.log_constant(in_floats=large)
        return sympy.exp(constant.evalf(30)) if large else kernels.exp_of(constant)
    if isinstance(posterior, HypothesisTable):
        return sympy.exp((constant + posterior.log_scale).evalf(30)) * posterior.evidence
    assert isinstance(posterior, Unnamed)
    area = posterior.whole_area
    return replace(area, log=area.log + constant).value
