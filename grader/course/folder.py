"""An assignment folder: where things are, and the lock that keeps two runs apart."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.errors import GraderError
from grader.files import safe_name
from grader.language import remedy, tr

_WAIT_SECONDS = 900


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.settings = root / "assignment.yaml"
        self.issued = root / "issued.json"
        self.sheets = root / "sheets"
        self.key = root / "key"
        self.key_table = self.key / "key.csv"
        self.key_by_version = self.key / "versions"
        self.roster = root / "roster.csv"  # whom the sheets are first issued to, unless another file is named
        self.all_sheets = self.sheets / "all.pdf"
        self.review = root / "review"
        self.entry = root / "entry.xlsx"
        self.submissions = root / "submissions"
        self.log = self.submissions / "log"
        self.originals = self.submissions / "files"
        self.results = root / "results"
        self.feedback = self.results / "feedback"
        self.mail = root / "mail"
        self.exports = root / "exports"  # those made in the browser
        self.lock = root / ".lock"
        self.printed = root / ".printed.json"
        self.latest = root / ".latest"
        self.cache = root / ".cache.sqlite"
        self.incoming = root / ".incoming"  # what is being written without the lock, where no run sweeps it away
        self.previews = root / ".previews"

    def sheet(self, student: str, form: str) -> Path:
        return self.sheets / f"{safe_name(student)}.{form}"

    def way_to(self, path: Path) -> str:
        """From this folder, so that it is the same in each copy of a shared one."""
        target, root = path.resolve(), self.root.resolve()
        return Path(os.path.relpath(target, root) if target.drive == root.drive else target).as_posix()

    def earlier_issues(self) -> list[Path]:
        """What was set aside each time that the assignment was started again."""
        return sorted(self.root.glob("earlier-issue-*"))

    def _drafts(self) -> list[Path]:
        """Only where the lock keeps writers out. Mail, previews and any assignment inside this one write without it."""
        inside = (self.sheets, self.key, self.submissions, self.results, self.review, self.exports, self.latest)
        return [*self.root.glob(".*.part"), *(draft for place in inside for draft in place.rglob(".*.part"))]

    @contextmanager
    def locked(self, *, sweeps: bool = True) -> Iterator[None]:
        """Sweeping away what a killed run left takes a while in a large folder."""
        from filelock import FileLock, Timeout

        if not self.root.is_dir():
            raise GraderError(
                remedy(
                    command=tr(
                        "{root}: there is no such folder. Name the assignment first, or use `grader init`.",
                        root=self.root,
                    ),
                    page=tr("{root}: there is no such folder. Go back to Assignments, and choose one.", root=self.root),
                )
            )
        lock = FileLock(self.lock, timeout=_WAIT_SECONDS)
        try:
            lock.acquire()
        except Timeout:
            raise GraderError(
                tr("{root}: another run is still using this folder. Wait for it, then try again.", root=self.root)
            ) from None
        try:
            for draft in self._drafts() if sweeps else ():
                draft.unlink(missing_ok=True)
            yield
        finally:
            lock.release()
