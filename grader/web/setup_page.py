"""What the Set up tab shows, before and after the sheets are issued."""

from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any
from zoneinfo import available_timezones

from flask import render_template

from grader.course.course_folder import name_of
from grader.course.folder import Folder
from grader.course.issued import labels_of, load_issued
from grader.course.settings import MAX_INSTRUCTIONS, Settings, load_settings
from grader.course.students import Student
from grader.course.versions import VERSION_NAMES
from grader.errors import GraderError
from grader.render.catalogue import kind_of
from grader.resources import in_language
from grader.services import drafting, handouts, mending, shelf, starting
from grader.services.edits import notices_of_edits
from grader.services.online.lti import rosters
from grader.web.desk import desk
from grader.web.settings_form import fields_of


@cache
def _time_zones() -> list[str]:
    return sorted(available_timezones())


def _shared(root: Path, settings: Settings) -> dict[str, Any]:
    chosen = drafting.chosen(root, settings)
    return {
        "root": root,
        "chosen": chosen,
        "fields": fields_of(settings, chosen),
        "kind_of": kind_of,
        "labels_of": labels_of,
        "in_language": in_language,
        "time_zones": _time_zones(),
        "most_instructions": MAX_INSTRUCTIONS,
        "has_an_lms_roster": rosters.is_offered(desk().course),
    }


def _roster(root: Path) -> tuple[list[Student], str]:
    try:
        return drafting.listed(root), ""
    except GraderError as error:
        return [], str(error)


def _signs_of_a_lost_issue(root: Path) -> list[str]:
    try:
        starting.refuse_if_its_issue_is_lost(Folder(root))
    except GraderError as error:
        return [str(error)]
    return []


def _draft(root: Path, settings: Settings) -> str:
    course, shared = desk().course, _shared(root, settings)
    offered, (students, roster_fault) = shelf.offered(course), _roster(root)
    topics = {code: name for one in offered for code, name in one.topics.items()}
    points = (Fraction(text) for name, text in shared["fields"].items() if name.startswith("points-"))
    return render_template(
        "desk/setup/draft.html",
        **shared,
        total=sum(points, Fraction(0)),
        offered=offered,
        sources={one.use_in(root): one.source for one in offered}
        | {name: one.source for one in shelf.bank() for name in one.problem.aliases},
        topics=topics,
        students=students,
        roster_fault=roster_fault,
        faults=_signs_of_a_lost_issue(root),
        others=drafting.issued_elsewhere(course, root),
        version_names=VERSION_NAMES,
        name_of=name_of,
        can_be_removed=root != course.root,
    )


def _issued(root: Path, settings: Settings) -> str:
    folder = Folder(root)
    issued = load_issued(folder)
    return render_template(
        "desk/setup/issued.html",
        **_shared(root, settings),
        issued=issued,
        total=sum((item.points for item in issued.items.values()), Fraction(0)),
        folder=folder,
        is_complete=handouts.is_complete(folder, issued),
        edits=notices_of_edits(issued, folder, settings),
    )


def _broken(root: Path, fault: str) -> str:
    return render_template(
        "desk/setup/broken.html",
        root=root,
        fault=fault,
        fields=mending.deadline_to_ask_for(root),
        time_zones=_time_zones(),
    )


def page(root: Path) -> str:
    folder = Folder(root)
    if fault := mending.fault_in_settings(root):
        return _broken(root, fault)
    settings = load_settings(folder)
    return _issued(root, settings) if folder.issued.exists() else _draft(root, settings)
