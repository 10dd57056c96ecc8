"""Find a problem: in the bank by id or alias, or in a file of the instructor's."""

from functools import cache
from pathlib import Path

from grader import yaml_files
from grader.bank.problem import Problem
from grader.errors import GraderError, suggestion
from grader.language import remedy, tr
from grader.resources import PROBLEMS


@cache
def _index() -> dict[str, Path]:
    """A bank file is named after its id. None is checked here, to keep a look-up quick."""
    found: dict[str, Path] = {}
    for path in sorted(PROBLEMS.glob("*.yaml")):
        found |= dict.fromkeys([path.stem, *yaml_files.plain(path).get("aliases", [])], path)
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
            remedy(
                command=tr(
                    "the bank has no problem '{name}'. {suggestion} `grader problems` lists them.",
                    name=name,
                    suggestion=suggestion(name, _index()),
                ),
                page=tr(
                    "the bank has no problem '{name}'. {suggestion} The Problems tab lists them.",
                    name=name,
                    suggestion=suggestion(name, _index()),
                ),
            )
        )
    return _index()[name]


def load(name: str, folder: Path = Path()) -> Problem:
    return yaml_files.load(locate(name, folder), Problem)


def bank() -> list[Problem]:
    return [yaml_files.load(path, Problem) for path in bank_paths()]
