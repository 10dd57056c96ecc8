"""Find a problem: in the bank by id or alias, or in a file of the instructor's."""

import re
from functools import cache
from pathlib import Path

from grader import files, yaml_files
from grader.bank.problem import Problem
from grader.errors import GraderError, suggestion
from grader.resources import PROBLEMS

_ALIASES = re.compile(r"^aliases: \[(.*)\]", re.MULTILINE)


@cache
def _index() -> dict[str, Path]:
    """A bank file is named after its id. Only the aliases are read here, to keep a look-up quick."""
    found: dict[str, Path] = {}
    for path in sorted(PROBLEMS.glob("*.yaml")):
        aliases = _ALIASES.search(files.read_bytes(path).decode("utf-8"))
        found |= dict.fromkeys([path.stem, *re.findall(r"[\w.-]+", aliases[1] if aliases else "")], path)
    return found


def bank_paths() -> list[Path]:
    return list(dict.fromkeys(_index().values()))


def is_file_name(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def locate(name: str, folder: Path = Path()) -> Path:
    if is_file_name(name):
        path = folder / name.replace("\\", "/")
        return path.resolve() if ".." in path.parts else path  # `init` looks before the folder exists
    if name not in _index():
        raise GraderError(
            f"the bank has no problem '{name}'. {suggestion(name, _index())} `grader problems` lists them."
        )
    return _index()[name]


def load(name: str, folder: Path = Path()) -> Problem:
    return yaml_files.load(locate(name, folder), Problem)


def bank() -> list[Problem]:
    return [yaml_files.load(path, Problem) for path in bank_paths()]
