"""A problem as its author sees it: typeset variants, each with its keys and worked solution."""

from dataclasses import dataclass
from pathlib import Path

from grader import yaml_files
from grader.bank.problem import Problem
from grader.render.markup import typeset_all
from grader.render.solved import Entry, SolvedPart
from grader.services.authoring import entry_of, example


@dataclass(frozen=True)
class Shown:
    entry: Entry
    parts: list[SolvedPart]
    html: dict[str, str]  # of each of the author's texts


def example_in(path: Path, language: str) -> Shown:
    entry = entry_of("", example(yaml_files.load(path, Problem)), language)
    return Shown(entry, entry.parts(language), typeset_all([entry.statement], language, "html"))
