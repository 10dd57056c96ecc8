"""The ready-made homework sets: each is a title and a few of the bank's problems."""

import re
from functools import cache

from grader import yaml_files
from grader.bank.problem import Text
from grader.errors import GraderError
from grader.language import remedy, tr
from grader.resources import PROBLEMS


class ProblemSet(yaml_files.Schema):
    title: Text
    problems: list[str]


@cache
def every_set() -> dict[str, ProblemSet]:
    written = yaml_files.plain(PROBLEMS / "sets" / "weeks.yaml")
    return {name: ProblemSet.model_validate(content) for name, content in written.items()}


def _numbers(name: str) -> list[str]:
    return [digits.lstrip("0") for digits in re.findall(r"[0-9]+", name)]


def _meant(name: str) -> str | None:
    """By its number, or by words of its title. Spelling is no guide: `week-3` is as close to week-13 as to week-03."""
    sets = every_set()
    if _numbers(name):
        found = [known for known in sets if _numbers(known) == _numbers(name)]
    else:
        found = [known for known in sets if name.casefold() in " ".join(sets[known].title.values()).casefold()]
    return found[0] if len(found) == 1 else None


def named_set(name: str) -> ProblemSet:
    sets = every_set()
    if name not in sets:
        first, *_, last = sets
        hint = (
            tr("Did you mean '{near}'?", near=meant)
            if (meant := _meant(name))
            else tr("Choose from {first} to {last}.", first=first, last=last)
        )
        raise GraderError(
            remedy(
                command=tr(
                    "there is no set '{name}'. {suggestion} `grader sets` lists them.", name=name, suggestion=hint
                ),
                page=tr("there is no set '{name}'. {suggestion}", name=name, suggestion=hint),
            )
        )
    return sets[name]
