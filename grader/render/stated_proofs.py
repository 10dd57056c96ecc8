"""The words of a proof that an author states."""

from collections.abc import Iterator

from grader.bank.instance import Instance
from grader.bank.problem import Stage
from grader.render.statement import authored
from grader.render.words import messages


def _without_words(instance: Instance, stage: Stage, position: str, language: str) -> str:
    """Its name as a heading. One with no name either is only placed in the proof."""
    if name := authored(instance, stage.name, language):
        return f"{name[0].upper()}{name[1:]}:"
    return "" if stage.line.lstrip().startswith(("=", "∝")) else str(messages(language)["stages"][f"proof-{position}"])


def proof_sentences(instance: Instance, place: int, language: str) -> Iterator[str]:
    """One for each line of the worked solution: a milestone's working, and then the milestone."""
    proof = instance.problem.parts[place].prove
    assert proof is not None
    for stage in proof.milestones:
        yield from (authored(instance, own.words, language) for own in stage.working)
        position = "result" if stage is proof.milestones[-1] else "first" if stage is proof.milestones[0] else "next"
        yield authored(instance, stage.words, language) or _without_words(instance, stage, position, language)
