"""assignment.yaml as the fields of a form, and a sent form as changes to it.

A form also sends what its fields held when it was opened. Only what was changed since is saved, so that a page that
has been open for a while does not undo what was set in a terminal.
"""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from flask import abort, request

from grader.course.gradebook import points_text
from grader.course.issued import labels_of
from grader.course.settings import Settings, Use
from grader.errors import GraderError, at
from grader.language import tr
from grader.marking.numbers import read_tolerance
from grader.services import drafting
from grader.services.starting import one_line
from grader.yaml_editing import Changes

Fields = dict[str, str]
_NUMBER = re.compile(r"(?=\.?\d)\d{0,6}(\.\d{0,12})?", re.ASCII)


def _decimal(number: Fraction | Decimal) -> str:
    return f"{Decimal(str(float(number))).normalize():f}"


def _tolerance_field(setting: Any) -> str:
    """Its two controls share a name: the kind, then the size."""
    rule = read_tolerance(setting)
    if setting is None or rule.kind == "exact":
        return setting or ""
    return f"{rule.kind} {_decimal(rule.size * (100 if rule.kind == 'rel' else 1))}"


def _default_points(chosen: list[drafting.Chosen]) -> dict[str, Fraction]:
    return {
        label: part.default_points
        for number, one in enumerate(chosen)
        if one.problem
        for label, part in zip(labels_of(number, one.problem), one.problem.parts, strict=True)
    }


def fields_of(settings: Settings, chosen: list[drafting.Chosen]) -> Fields:
    deadline, penalty = settings.deadline, settings.late_penalty
    fields = {
        "problems": json.dumps([entry.use for entry in settings.problems]),
        "title": settings.title.strip(),
        "language": settings.language,
        "instructions": settings.instructions.strip(),
        "versions": str(settings.versions or ""),
        "on_paper": "yes" if settings.is_on_paper else "",
        "due": f"{deadline.astimezone(settings.zone or deadline.tzinfo):%Y-%m-%dT%H:%M}" if deadline else "",
        "timezone": settings.timezone or "",
        "flat": points_text(penalty.flat * 100 or None),
        "per_day": points_text(penalty.per_day * 100 or None),
        "tolerance": _tolerance_field(settings.tolerance),
    }
    fields |= {f"numbers-{place}": entry.variant for place, entry in enumerate(settings.problems)}
    for label, usual in _default_points(chosen).items():
        fields[f"points-{label}"] = points_text(settings.points.get(label, usual))
        fields[f"tolerance-{label}"] = _tolerance_field(settings.item_tolerance.get(label))
    return fields


def _number(text: str) -> Decimal:
    if not _NUMBER.fullmatch(text):
        raise GraderError(tr("write a number that is not negative, such as 2 or 0.5."))
    return Decimal(text)


def _tolerance(field: str) -> str | dict[str, str] | None:
    kind, _, size = field.partition(" ")
    if kind in ("", "exact"):
        return kind or None
    if kind == "digits" and _number(size) not in range(1, 11):
        raise GraderError(tr("ask for 1 to 10 significant digits."))
    return {kind: _decimal(_number(size) / (100 if kind == "rel" else 1))}


def _penalty(field: str) -> str | None:
    with at(tr("Late penalty")):
        share = _number(field.removesuffix("%") or "0")
        if share > 100:
            raise GraderError(tr("write a percent from 0 to 100."))
    return f"{_decimal(share)}%" if share else None


class Sent:
    """The form of this request."""

    def __init__(self, root: Path) -> None:
        self.root = root
        try:
            self.opened: Fields = dict(json.loads(request.form["opened"]))
        except (ValueError, TypeError):
            abort(400)
        self.fields = {
            name: " ".join(request.form.getlist(name)).replace("\r\n", "\n").strip()
            for name in self.opened
            if name in request.form
        }
        self.changed = {name: text for name, text in self.fields.items() if text != self.opened[name]}

    def refuse_another_list(self, settings: Settings) -> None:
        """Items are known by their places, so a form about one list of problems cannot be applied to another."""
        if self.opened.get("problems") != fields_of(settings, [])["problems"]:
            raise GraderError(tr("The list of problems was changed elsewhere meanwhile. Reload the page."))

    def _of_the_sheet(self, settings: Settings) -> Iterator[tuple[Any, Any]]:
        if "title" in self.changed:
            if not (title := one_line(self.changed["title"])):
                raise GraderError(tr("An assignment needs a title. Give it one."))
            yield "title", title
        for name in ("language", "instructions", "versions"):
            if name in self.changed:
                yield name, self.changed[name] or None
        if "on_paper" in self.fields and self.changed.keys() & {"on_paper", "versions"}:
            is_on_paper, usual = bool(self.fields["on_paper"]), bool(self.changed.get("versions", settings.versions))
            yield "on_paper", None if is_on_paper == usual else is_on_paper

    def _of_the_deadline(self, now: Fields) -> Iterator[tuple[Any, Any]]:
        if self.changed.keys() & {"due", "timezone"}:  # together, since a due date in the file may have its own offset
            yield "due", (now | self.changed)["due"].replace("T", " ") or None
            yield "timezone", (now | self.changed)["timezone"] or None
        for name in self.changed.keys() & {"flat", "per_day"}:
            yield ("late_penalty", name), _penalty(self.changed[name])

    def _of_the_items(self, settings: Settings, usual: dict[str, Fraction]) -> Iterator[tuple[Any, Any]]:
        if "tolerance" in self.changed:
            with at(tr("Tolerance")):
                yield "tolerance", _tolerance(self.changed["tolerance"])
        for label in usual:
            with at(tr("Item {item}", item=label)):
                if (text := self.changed.get(f"points-{label}")) is not None:
                    points = _number(text) if text else None
                    yield ("points", label), None if points is None or points == usual[label] else _decimal(points)
                if (text := self.changed.get(f"tolerance-{label}")) is not None:
                    yield ("item_tolerance", label), _tolerance(text)
        entries = [
            Use(use=entry.use, variant="textbook" if numbers == "textbook" else "random")
            for place, entry in enumerate(settings.problems)
            for numbers in [self.changed.get(f"numbers-{place}", entry.variant)]
        ]
        if entries != settings.problems:
            yield "problems", [entry.as_written for entry in entries]

    def revision(self, settings: Settings) -> Changes:
        chosen = drafting.chosen(self.root, settings)
        now = fields_of(settings, chosen)
        if any("-" in name for name in self.changed):
            self.refuse_another_list(settings)
        if any(now.get(name) not in (self.opened[name], text) for name, text in self.changed.items()):
            raise GraderError(
                tr("A setting that you changed was also changed elsewhere meanwhile. Reload the page to see it.")
            )
        items = self._of_the_items(settings, _default_points(chosen))
        return dict([*self._of_the_sheet(settings), *self._of_the_deadline(now), *items])
