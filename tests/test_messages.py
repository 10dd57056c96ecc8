"""Walks the source, so that no message reaches its reader untranslated, or sends a page's reader to a terminal."""

import ast
import re
from functools import cache

import pytest

from tests.translations import PROJECT

_TRANSLATING = {"tr", "tr_n", "to_translate"}
_ERRORS = {"GraderError", "Fault", "UsageError", "BadParameter"}  # and whatever derives from them
_TELLING = {"naming", "remedy", "at", "go", "confirm", "prompt"}
_PROGRESS = {"each": 2, "shown": 1}  # with the place of the label
_LISTS = re.compile(r"notices|notes|refused|faults")
_ENGLISH = re.compile(r"(?<![\w./\\-])[A-Za-z][a-z]+,? [a-z]{2,}\b")
_FOR_A_TERMINAL = re.compile(r"\bgrader [a-z]{3,}|(?<![\w-])--[a-z]{2,}")
# Words of the messages that only a command causes, or whose remedy no page can offer.
_NO_PAGE_CAN = (
    "`grader open`", "`grader demo", "`grader review --split`", "`grader undo` reaches", "or use `grader override`",
    "worksheet here", "--submitted dates", "another --out", "out --equal-too", "with --port", "Keep --host at",
    "in a terminal", "pip uninstall", "softwareupdate", "Give yours another",
)  # fmt: skip


@cache
def _sources():
    paths = sorted((PROJECT / "grader").rglob("*.py"))
    return {path.relative_to(PROJECT).as_posix(): ast.parse(path.read_text("utf-8")) for path in paths}


def _name(node):
    return getattr(node, "id", None) or getattr(node, "attr", "")


@cache
def _errors():
    classes = [node for tree in _sources().values() for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    found = set(_ERRORS)
    while derived := {node.name for node in classes if found & set(map(_name, node.bases))} - found:
        found |= derived
    return found


def _told(node):
    """The expressions that this node puts before a reader."""
    if isinstance(node, ast.AugAssign) and _LISTS.fullmatch(_name(node.target)):
        return [node.value]
    if not isinstance(node, ast.Call):
        return []
    name, named = _name(node.func), {keyword.arg: keyword.value for keyword in node.keywords}
    is_a_notice = name in ("append", "extend") and _LISTS.fullmatch(_name(getattr(node.func, "value", None)))
    is_telling = name in _TELLING or getattr(node.func, "id", "") == "note"
    if name in _errors() or is_telling or is_a_notice or (name in ("say", "echo") and "err" in named):
        return [*node.args, *named.values()]
    if name in _TRANSLATING:
        return list(named.values())
    label = node.args[_PROGRESS[name] :][:1] if name in _PROGRESS else []
    return [*label, *(value for key, value in named.items() if _LISTS.fullmatch(key or ""))]


def _bare_text(node, assigned, seen=()):
    """The literals in an expression that no `tr` takes, through any names that were given them."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    elif isinstance(node, ast.Name) and node.id not in seen:
        for value in assigned.get(node.id, []):
            yield from _bare_text(value, assigned, (*seen, node.id))
    elif isinstance(node, ast.IfExp):
        for branch in (node.body, node.orelse):
            yield from _bare_text(branch, assigned, seen)
    elif not isinstance(node, ast.Call) or _name(node.func) in ("join", "format"):
        for child in ast.iter_child_nodes(node):
            yield from _bare_text(child, assigned, seen)


def untranslated_in(tree):
    assigned = {}
    for node in ast.walk(tree):
        for target in node.targets if isinstance(node, ast.Assign) else []:
            assigned.setdefault(_name(target), []).append(node.value)
    texts = (text for node in ast.walk(tree) for told in _told(node) for text in _bare_text(told, assigned))
    return sorted({(text.lineno, text.value) for text in texts if _ENGLISH.search(text.value)})


def commands_in(tree):
    """The messages that name a command or an option, and have no form for a page."""
    given_to = tree.arg if isinstance(tree, ast.keyword) else isinstance(tree, ast.Assign) and _name(tree.targets[0])
    if given_to == "command":
        return
    if isinstance(tree, ast.Call) and _name(tree.func) in _TRANSLATING:
        message = getattr(tree.args[0], "value", None)
        if isinstance(message, str) and _FOR_A_TERMINAL.search(message):
            yield message
    for child in ast.iter_child_nodes(tree):
        yield from commands_in(child)


def test_no_message_is_left_in_english():
    assert [(path, *found) for path, tree in _sources().items() for found in untranslated_in(tree)] == []


def test_no_page_names_a_command():
    shared = {path: tree for path, tree in _sources().items() if not path.startswith("grader/cli/")}
    found = [(path, message) for path, tree in shared.items() for message in commands_in(tree)]
    assert [(path, message) for path, message in found if not any(map(message.__contains__, _NO_PAGE_CAN))] == []


@pytest.mark.parametrize(
    ("code", "is_found"),
    [
        ("raise GraderError(f'{path}: this is empty.')", True),
        ("raise NoAnswer('there is none' if x else tr('one'))", True),
        ("WHY = 'it is wrong'\nraise Fault(['a'], WHY)", True),
        ("raise GraderError(tr('{x} is bad', x='the file'))", True),
        ("taken.notices.append('Already taken in.')", True),
        ("parallel.each(work, jobs, 'Writing feedback')", True),
        ("say('Please wait', err=True)", True),
        ("say('Wrote the file.')", False),
        ("raise GraderError(f'{path}: ' + tr('this is empty.'))", False),
    ],
)
def test_the_walk_finds_what_it_should(code, is_found):
    assert bool(untranslated_in(ast.parse(code))) == is_found
