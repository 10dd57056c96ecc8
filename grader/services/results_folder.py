"""results/: the tables, the report and each student's feedback. All of it can be rebuilt from the log."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from grader import files, parallel
from grader.course import queue
from grader.course.folder import Folder
from grader.course.gradebook import Gradebook
from grader.course.spreadsheets import as_csv
from grader.errors import GraderError
from grader.language import remedy, tr
from grader.lms.upload import Upload
from grader.render import feedback, report, results

Turn = Callable[[], AbstractContextManager[object]]
_MADE_FROM = "what results/ was made from"
_CLASS_FILES: dict[str, Callable[[Gradebook], bytes]] = {
    "grades.csv": lambda book: as_csv(results.grades(book)),
    "answers.csv": lambda book: as_csv(results.answers(book)),
    "review.csv": lambda book: as_csv(results.review_rows(book, queue.cases(book), each_student=True)),
    "report.html": lambda book: report.as_html(book).encode("utf-8", "replace"),
}


def _page_name(student: str) -> str:
    return f"{files.safe_name(student)}.html"


def are_current(folder: Folder, book: Gradebook, source: str) -> bool:
    """Whether they were all made from this source, and are all still there."""
    return (
        book.cache.has_note(_MADE_FROM, source)
        and all((folder.results / name).is_file() for name in _CLASS_FILES)
        and len(list(folder.feedback.glob("*.html"))) == len(book.records)
    )


def _ends_with(path: Path, seal: str) -> bool:
    try:
        with path.open("rb") as file:
            file.seek(-len(seal), os.SEEK_END)
            return file.read() == seal.encode()
    except OSError:
        return False


def _write_pages(folder: Folder, book: Gradebook, turn: Turn) -> None:
    """One override changes one page, so the others are left."""
    records = {folder.feedback / _page_name(record.student.id): record for record in book.records}
    with turn():
        for path in set(folder.feedback.glob("*.html")) - records.keys():
            path.unlink()
    stale = {path: record for path, record in records.items() if not _ends_with(path, feedback.seal_of(book, record))}
    pages = feedback.prepare(book, list(stale.values())) if stale else []
    for path, html in zip(stale, parallel.each(feedback.as_html, pages, tr("Writing feedback")), strict=True):
        with turn():
            files.write(path, html)


def _rescue_marks(folder: Folder, book: Gradebook) -> list[str]:
    """review.csv is about to be written again, and someone may have typed marks into it."""
    path, waiting = folder.results / "review.csv", {case.id for case in queue.cases(book)}
    try:
        is_filled = bool(waiting) and any(cells["case"] in waiting for _, cells in queue.filled_rows(path))
    except GraderError:
        return []
    if not is_filled:
        return []
    upload = Upload(path.name, files.read_bytes(path))
    copy = folder.review / f"review-{upload.digest[:6]}.csv"
    if not copy.exists():
        files.write(copy, upload.data, durable=True)
    command = tr(
        "{path} held marks that were not imported. To use them: grader review {root} --import {copy}",
        path=path,
        root=folder.root,
        copy=copy,
    )
    page = tr(
        "{path} held marks that were not imported. They are kept in {copy}; give them on the Marking tab.",
        path=path,
        copy=copy,
    )
    return [remedy(command=command, page=page)]


def write_results(folder: Folder, book: Gradebook, source: str, turn: Turn = nullcontext) -> list[str]:
    """Returns notices. The caller holds the folder's lock, or else `turn` takes it for each file.

    A table that is open in Excel does not stop the others from being written.
    """
    with turn():
        book.cache.note(_MADE_FROM, "")
        notices = _rescue_marks(folder, book)
    failures = []
    for name, content_of in _CLASS_FILES.items():
        content = content_of(book)
        with turn():
            try:
                files.write(folder.results / name, content)
            except GraderError as error:
                failures.append(str(error))
    _write_pages(folder, book, turn)
    if failures:
        raise GraderError("\n".join(failures))
    with turn():
        book.cache.note(_MADE_FROM, source)
    return notices
