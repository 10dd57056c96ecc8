"""What the marking screen's script is sent for one case: its pieces of HTML, and where each key leads."""

from pathlib import Path
from typing import Any

from flask import render_template, url_for

from grader.course import awards
from grader.course.gradebook import Gradebook, Mark
from grader.course.online.sign_ins import Visitor
from grader.course.rubric import Comment
from grader.language import tr
from grader.render.for_marking import CheckedItem, earlier_parts, file_name, solved_problem
from grader.render.markup import inline
from grader.services.claims import Window, claims_on
from grader.services.marking import Shown
from grader.services.marking_route import LATER_FILE, Route, waits

_AHEAD = 3  # cases that are made ready before they are asked for


def _piece(name: str, **context: Any) -> str:
    return render_template(f"desk/marking/{name}.html", inline=inline, waits=waits, **context)


def _files(shown: Shown) -> list[str]:
    """Those that are most likely to hold this answer come first."""
    own = shown.record.unseen if shown.item == LATER_FILE else shown.mark.files
    return list(dict.fromkeys([*own, *shown.record.files]))


def _comments(book: Gradebook, mark: Mark) -> list[tuple[Comment, str]]:
    """The item's list, and any that has left it but is still on this mark. Each has its points."""
    kept = [comment for comment in mark.decided.comments if comment.is_removed] if mark.decided else []
    listed = [*awards.rubric_of(book.log, mark.item.label), *kept]
    return [(comment, awards.signed_text(comment.share * mark.item.points)) for comment in listed]


def question(shown: Shown) -> str:
    if shown.item == LATER_FILE:
        answers = [(mark, CheckedItem.of(shown.book, mark)) for mark in shown.record.marks.values()]
        return _piece("answers", shown=shown, answers=answers)
    book, mark = shown.book, shown.mark
    return _piece("question", book=book, problem=solved_problem(book, mark), place=mark.item.place)


def read_back(shown: Shown) -> str:
    return _piece("read_back", item=CheckedItem.of(shown.book, shown.mark), mark=shown.mark)


def _case(root: Path, shown: Shown) -> str:
    files = [(path, file_name(path)) for path in _files(shown)]
    if shown.item == LATER_FILE:
        return _piece("later_file", root=root, shown=shown, files=files, question=question(shown))
    book, mark = shown.book, shown.mark
    return _piece(
        "case",
        root=root,
        shown=shown,
        files=files,
        question=question(shown),
        item=CheckedItem.of(book, mark),
        earlier=earlier_parts(book, shown.record, mark),
        parts=solved_problem(book, mark)["parts"],
        comments=_comments(book, mark),
    )


def _ahead(book: Gradebook, route: Route) -> list[dict[str, object]]:
    return [{"stop": stop._asdict(), "files": _files(Shown.at(book, stop))} for stop in route.to_mark_next[:_AHEAD]]


def of_the_holder(holder: Visitor | None) -> str:
    if holder is None:
        return ""
    return tr(
        "{person} has this case open. Leave it to them, or agree who marks it.", person=holder.name or tr("someone")
    )


def of(root: Path, route: Route, window: Window, *, is_shown: bool = True) -> dict[str, Any]:
    """A case that `is_shown`, and not only fetched ahead, is claimed for the window."""
    book, way = route.book, route.way
    shown, waiting = Shown.at(book, route.here) if route.here else None, route.waiting_by_item
    how = {"by": "student" if way.by_student else "item", "show": "all" if way.shows_all else "waiting"}
    here = shown.stop._asdict() if shown else {}
    upcoming = next(iter(route.to_mark_next), None) if shown else None
    holder = claims_on(root).take(window, shown.stops if shown else frozenset(), upcoming) if is_shown else None
    return {
        "stop": here,
        "way": how | {"since": way.since, "window": window.name},
        "holder": of_the_holder(holder),
        "seen": shown.fingerprint if shown else "",
        "address": url_for("marking.start", root=root, **here, **how),  # type: ignore[arg-type]
        "previous": route.previous and route.previous._asdict(),
        "next": route.following[0]._asdict() | {"onward": ""} if route.following else shown and {"end": ""},
        "ahead": _ahead(book, route),
        "tools": _piece("tools", book=book, route=route, shown=shown, waiting=waiting),
        "case": _case(root, shown) if shown else _piece("end", root=root, book=book, route=route, waiting=waiting),
    }
