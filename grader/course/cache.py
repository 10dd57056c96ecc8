"""Results that are slow to work out, kept in SQLite. Losing them costs only time, so no fault here stops a run."""

import hashlib
import io
import pickle
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from grader.resources import PACKAGE, TEMPLATES

Result = TypeVar("Result")
_PLAIN_CLASSES = {
    "fractions": {"Fraction"},
    "grader.course.times": {"Written"},
    "grader.marking.verdict": {"Verdict", "Line", "Deduction"},
    "grader.expr.tree": {
        "Num", "Sym", "Op", "Dist", "Index", "Sum", "Product", "Integral", "Listing",
        "Derivative", "Indicator", "Density", "Expectation",
    },
}  # fmt: skip


@cache
def marker_version() -> str:
    """Changes with any of the product's code or wording, whether or not its version number does."""
    digest = hashlib.sha256(repr([version(name) for name in ("sympy", "mpmath", "lark", "dateparser")]).encode())
    code = [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.lark")]
    for path in sorted([*code, *TEMPLATES.glob("*.*"), *TEMPLATES.glob("messages/*.yaml")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def key_of(*sources: object) -> str:
    """For a result that depends on these and on the marker alone."""
    return hashlib.sha256(ascii((marker_version(), sources)).encode()).hexdigest()


class _PlainData(pickle.Unpickler):
    """Folders get passed around, so nothing in one may run code."""

    def find_class(self, module: str, name: str) -> Any:
        if name not in _PLAIN_CLASSES.get(module, ()):
            raise pickle.UnpicklingError(f"{module}.{name} is not plain data")
        return super().find_class(module, name)


class Cache:
    def __init__(self, path: Path | None) -> None:
        """With no path, it is kept in memory alone."""
        self._path = path
        self._stored: dict[str, bytes] = {}
        self._new: dict[str, object] = {}
        if path and path.is_file():
            with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as database:
                rows = database.execute("SELECT key, value FROM results WHERE version = ?", [marker_version()])
                self._stored = dict(rows)

    def __getitem__(self, key: str) -> Any:
        if key in self._new:
            return self._new[key]
        data = self._stored[key]
        try:
            return _PlainData(io.BytesIO(data)).load()
        except Exception:  # damaged bytes can raise nearly anything
            raise KeyError(key) from None

    def __setitem__(self, key: str, value: object) -> None:
        self._new[key] = value

    def remembered(self, key: str, work_out: Callable[[], Result]) -> Result:
        try:
            result: Result = self[key]
        except KeyError:
            result = self[key] = work_out()
        return result

    def note(self, key: str, text: str) -> None:
        """Saves it at once, for other runs to see."""
        self[key] = text
        self.save()

    def has_note(self, key: str, text: str) -> bool:
        """On the disk now, whoever wrote it."""
        if self._path and self._path.is_file():
            with suppress(sqlite3.Error), closing(sqlite3.connect(self._path)) as database:
                query = "SELECT 1 FROM results WHERE key = ? AND value = ?"
                return bool(database.execute(query, [key, pickle.dumps(text)]).fetchone())
        return False

    def save(self) -> None:
        """It needs no lock but SQLite's own: at worst, a run that saves at the same moment loses its part."""
        if not (self._new and self._path):
            return
        rows = {key: pickle.dumps(value) for key, value in self._new.items()}
        with suppress(sqlite3.Error, OSError):
            if not self._stored:  # it is damaged, or from another marker
                self._path.unlink(missing_ok=True)
            with closing(sqlite3.connect(self._path)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, version TEXT, value BLOB)")
                database.executemany(
                    "INSERT OR REPLACE INTO results VALUES (?, ?, ?)",
                    [(key, marker_version(), value) for key, value in rows.items()],
                )
        self._stored |= rows
        self._new = {}
