"""What a sheet says about the form of an answer, where the question's own words may leave that open."""

import re
from collections.abc import Mapping

from grader.bank.instance import Instance
from grader.errors import GraderError
from grader.expr.printer import to_text
from grader.expr.tree import Sym
from grader.marking.key import MOST_LISTED, Key
from grader.render.words import messages
from grader.resources import in_language

_HELD_TO_CONVENTION = ("Gamma", "Normal", "Exponential")
_UNAMBIGUOUS = ("Beta", "Dirichlet", "Bernoulli", "Binomial", "Poisson", "Uniform")
_LAW_TO_FILL_IN = re.compile(r"`[^`]*[A-Z]\w*\([^`]*,[^`]*`")  # as in: Write it as `w1*Beta(a1, b1) + ...`


def _form(key: Key) -> str:
    """A note must not give the answer away, so none names the key's family."""
    if key.table:
        return "table" if len(key.table) <= MOST_LISTED else "long-table"
    if key.query is None or not (key.is_odds or key.query.is_about_a_function):
        return ""
    if key.is_odds or key.query.kind in ("density", "likelihood"):
        return "odds" if key.is_odds else key.query.kind
    if key.family == "MultivariateNormal":
        return "joint"
    if key.is_curve or key.family == "Mixture" or key.stage == "prior":
        return "kernel"
    is_on_the_sheet = key.facts is not None and key.family in key.facts.families
    return "" if is_on_the_sheet or key.family in (*_HELD_TO_CONVENTION, *_UNAMBIGUOUS) else "named"


def _key(instance: Instance, place: int) -> Key | None:
    part = instance.problem.parts[place]
    if not (part.ask or part.key) or part.is_proof or part.manual:
        return None
    try:
        return instance.key(place) if instance.variant.keys else instance.key_for(place, instance.solve(place))
    except GraderError:
        return None  # an issued problem must still be shown if the engine has since come to refuse its model


def form_note(instance: Instance, place: int, language: str, names: Mapping[str, str]) -> str:
    """Plain text, or nothing where the sheet's general advice is enough. `names` are the author's."""
    key = _key(instance, place)
    if key is None or not (form := _form(key)):
        return ""
    if form == "kernel" and _LAW_TO_FILL_IN.search(in_language(instance.problem.parts[place].text, language)):
        return ""
    variable = key.query.name if key.query else ""
    words = (names.get(f"{variable} = {label.name}") if isinstance(label, Sym) else None for label in key.table or ())
    labels = ", ".join(f"{word or to_text(label)}: …" for word, label in zip(words, key.table or (), strict=True))
    return str(messages(language)["forms"][form].format(labels=labels, variables=", ".join(key.joint_names)))


def families_held_to_convention(instance: Instance) -> list[str]:
    """Of the keys. The other convention for one of these is marked as a mistake, so the sheet must print ours."""
    keys = (_key(instance, place) for place in range(len(instance.problem.parts)))
    return [key.family for key in keys if key and key.query and key.family in _HELD_TO_CONVENTION]
