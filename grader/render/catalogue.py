"""The catalogue: problems by topic, to search and to choose an assignment from."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from grader.bank.problem import Part, Problem
from grader.bank.sets import ProblemSet
from grader.course.settings import MAX_PROBLEMS
from grader.render.markup import inline
from grader.render.pages import page
from grader.render.sheet import worth
from grader.render.solved import Entry, SolvedPart
from grader.render.statement import Statement
from grader.render.words import messages
from grader.resources import LANGUAGES, in_language

KINDS = ("short", "choice", "derivation", "manual")
# What sh, PowerShell and cmd all leave alone between double quotes. A comma would split the list of problems.
_SAFE_IN_ANY_SHELL = re.compile(r"[\w .:/+()-]+")


def topic_name(topic: str, language: str) -> str:
    """An author's own topic is shown as they wrote it."""
    words = messages(language)
    return str(words["topics"].get(topic, topic) or words["catalogue"]["no-topic"])


def main_topic(problem: Problem) -> str:
    return problem.topics[0] if problem.topics else ""


def teaching_order(topic: str) -> tuple[int, bool, str]:
    """As the messages list them, then an author's own, then none."""
    known = list(messages("en")["topics"])
    return known.index(topic) if topic in known else len(known), not topic, topic


def kind_of(part: Part) -> str:
    return "manual" if part.manual else "derivation" if part.is_proof else "choice" if part.choices else "short"


def kinds_of(problem: Problem) -> dict[str, int]:
    """How many parts are of each kind."""
    own = list(map(kind_of, problem.parts))
    return {kind: own.count(kind) for kind in KINDS if kind in own}


def search_text(problem: Problem, wording: Iterable[str]) -> str:
    """With its names, topics and kinds of answer in every language."""
    texts = [problem.id, *problem.aliases, *problem.topics]
    for language in LANGUAGES:
        texts += [topic_name(topic, language) for topic in problem.topics]
        texts += [messages(language)["kinds"][kind] for kind in kinds_of(problem)]
    return " | ".join(" ".join(text.split()) for text in dict.fromkeys([*texts, *wording]))


def place_in_the_bank(problem: Problem, name: str, sets: Mapping[str, ProblemSet]) -> tuple[object, ...]:
    """By topic, and within one as the weekly sets have them, with derivations last."""
    weekly = [one for ready in sets.values() for one in ready.problems]
    week = weekly.index(name) if name in weekly else len(weekly)
    return teaching_order(main_topic(problem)), "derivation" in kinds_of(problem), week


@dataclass(frozen=True)
class Listed:
    name: str  # as `init --problems` takes it: an id, or a file's path
    entry: Entry
    parts: list[SolvedPart]
    translations: Sequence[Statement]  # in every language, for searching

    @property
    def problem(self) -> Problem:
        return self.entry.instance.problem

    @property
    def points(self) -> Fraction:
        return sum(self.entry.points, Fraction(0))

    @property
    def kinds(self) -> dict[str, int]:
        return kinds_of(self.problem)

    @property
    def can_be_pasted(self) -> bool:
        return bool(_SAFE_IN_ANY_SHELL.fullmatch(self.name))

    @property
    def searchable(self) -> str:
        """All but the solutions, which would make nearly every word match nearly every problem."""
        texts = []
        for one in self.translations:
            texts += [one.title, one.text, *(text for part in one.parts for text in (part.text, *part.choices))]
        return search_text(self.problem, texts)


@dataclass(frozen=True)
class Week:
    name: str
    title: str
    problems: list[Listed]


def _by_topic(listed: Sequence[Listed], sets: Mapping[str, ProblemSet]) -> dict[str, list[Listed]]:
    groups: dict[str, list[Listed]] = {}
    for one in sorted(listed, key=lambda one: place_in_the_bank(one.problem, one.name, sets)):
        groups.setdefault(main_topic(one.problem), []).append(one)
    return groups


def _weeks(sets: Mapping[str, ProblemSet], listed: Sequence[Listed], language: str) -> list[Week]:
    """Those whose problems are all on this page."""
    by_name = {one.name: one for one in listed}
    return [
        Week(name, in_language(ready.title, language), [by_name[problem] for problem in ready.problems])
        for name, ready in sets.items()
        if by_name.keys() >= set(ready.problems)
    ]


def as_html(
    title: str, listed: Sequence[Listed], sets: Mapping[str, ProblemSet], language: str, typeset: Callable[[str], str]
) -> str:
    topics = sorted({topic for one in listed for topic in one.problem.topics} | {""}, key=teaching_order)
    return page(
        "catalogue.html",
        language,
        script="catalogue.js",
        style="solved.css",
        title=title,
        listed=listed,
        groups=_by_topic(listed, sets),
        topics={topic: topic_name(topic, language) for topic in topics},
        kinds=[kind for kind in KINDS if any(kind in one.kinds for one in listed)],
        weeks=_weeks(sets, listed, language),
        languages={code: messages(code)["catalogue"]["own-language"] for code in LANGUAGES},
        limit=MAX_PROBLEMS,
        typeset=typeset,
        inline=inline,
        worth=worth,
    )
