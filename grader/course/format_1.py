"""The log of format 1, read as today's events, and the titles on its sheets. Its files stay as they are."""

import hashlib
import html
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from grader import files
from grader.course import stored
from grader.course.events import (
    Answer,
    Attribution,
    Change,
    Decision,
    Event,
    Intake,
    MarksChanged,
    Participant,
    Release,
    Voiding,
    Withdrawal,
    Work,
)

_TITLE_ON_SHEET = re.compile(rb'<form data-assignment="\w*" data-title="([^"]*)"')


def titles_on_sheets(sheets: Path) -> set[str]:
    """Format 1 kept only the latest title, but the sheets and their answer files have the one of their day."""
    found = (_TITLE_ON_SHEET.search(files.read_bytes(path)) for path in sheets.glob("*.html"))
    return {html.unescape(match[1].decode("utf-8", "replace")) for match in found if match}


class _Work(BaseModel):
    claims: list[str] = []  # the most trusted first
    account: str = ""
    place: str = ""
    time: str = ""
    own_file: bool = False
    late: bool | None = None
    answers: dict[str, Answer] = {}
    attachment: Answer | None = None


class _Intake(BaseModel):
    name: str
    digest: str
    path: str = ""
    works: list[_Work] = []
    participants: dict[str, Participant] = {}
    submitted: str = ""  # it outranked every other time

    @property
    def identity(self) -> tuple[str, ...]:
        only = self.works[0] if len(self.works) == 1 else _Work()
        return self.digest, only.account, *only.claims[:1]

    def code(self, place: int) -> str:
        return "w" + hashlib.sha256(repr((self.identity, place)).encode()).hexdigest()[:6]


class _Event(BaseModel):
    at: str
    by: str = ""
    intakes: list[_Intake] = []
    withdrawn: list[tuple[str, ...]] = []
    decisions: list[Decision] = []
    voided: dict[str, Literal["void", "full", ""]] = {}
    assigned: dict[str, str] = {}
    released: bool | None = None
    marks: dict[str, dict[str, str]] = {}


def _work(old: _Work, intake: _Intake) -> Work:
    work = Work(account=old.account, place=old.place, time=old.time, late=old.late)
    work.answers, work.attachment = old.answers, old.attachment
    if old.own_file or old.attachment:  # its ids and the guesses at them were kept as one list
        work.guesses = old.claims
        work.file = old.place or "/".join([*old.claims[:1], intake.name])
    else:
        work.claims = old.claims
        if old.time and old.claims and "@" in old.claims[0]:  # a form put the signed-in email first
            work.account = old.claims[0]
    return work


class _Converter:
    """Events refer to earlier ones by identities and codes, which are now worked out differently."""

    def __init__(self) -> None:
        self.intakes: dict[tuple[str, ...], Intake] = {}  # those not withdrawn
        self.codes: dict[str, str] = {}

    def taken_in(self, old: _Intake) -> Iterator[Intake]:
        """A file that was held already was only being given a time."""
        if old.identity not in self.intakes:
            works = [_work(work, old) for work in old.works]
            new = Intake(name=old.name, digest=old.digest, path=old.path, works=works, participants=old.participants)
            self.codes |= {old.code(place): work.code for place, work in enumerate(works)}
            self.intakes[old.identity] = new
            yield new
        intake = self.intakes[old.identity]
        intake.submitted, intake.overrules = old.submitted, bool(old.submitted)

    def changes(self, old: _Event) -> Iterator[Change]:
        for identity in old.withdrawn:
            if identity in self.intakes:
                yield Withdrawal(intake=self.intakes.pop(identity).identity)
        for intake in old.intakes:
            yield from self.taken_in(intake)
        yield from old.decisions
        yield from (Voiding(item=item, state=state) for item, state in old.voided.items())
        yield from (Attribution(work=self.codes.get(code, code), student=who) for code, who in old.assigned.items())
        if old.released is not None:
            yield Release(released=old.released)
        if old.marks:
            yield MarksChanged(marks=old.marks)


def events(contents: Mapping[Path, dict[str, Any]]) -> list[Event]:
    """Files were numbered in turn. Where two copies chose one number, syncing has added to the name of one file."""
    numbered = sorted(
        (int(digits[0]), not path.stem.isdecimal(), path)
        for path in contents
        if (digits := re.match(r"\d+", path.stem))
    )
    converter, found, seen = _Converter(), [], set()
    for number, is_conflicted, path in numbered:
        old = stored.checked(path, contents[path], _Event)
        digest = hashlib.sha256(old.model_dump_json().encode()).hexdigest()[:12]
        if (number, digest) not in seen:
            seen.add((number, digest))
            name = f"{number:06}-{digest}" if is_conflicted else f"{number:06}"
            after = [f"{number - 1:06}"] if number > 1 else []
            changes = list(converter.changes(old))
            found.append(Event(format=1, name=name, after=after, at=old.at, by=old.by, changes=changes))
    return found
