"""Read a class's documents on every core, before their files are taken in one by one."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import suppress
from contextvars import copy_context
from pathlib import Path

from grader import files, progress
from grader.course.cache import Cache, key_of
from grader.course.columns import read_table
from grader.documents.child import AT_ONCE
from grader.documents.reading import DOCUMENTS, WEB_PAGES, Document
from grader.language import tr
from grader.lms.student_files import is_a_document
from grader.lms.upload import Upload, unzipped


def _is_a_table_of_the_class(upload: Upload) -> bool:
    """Moodle gives a quiz's responses as a page."""
    return upload.suffix in WEB_PAGES and b"<table" in upload.data and bool(read_table(upload.name, upload.data))


def _documents(paths: Sequence[Path]) -> Iterator[Upload]:
    for path in (path for path in paths if path.suffix.lower() in (".zip", *DOCUMENTS)):
        with suppress(Exception):  # a file at fault is named when its turn comes to be taken in
            upload = Upload(path.name, files.read_bytes(path))
            if upload.suffix == ".zip":
                yield from filter(is_a_document, unzipped(upload, []))
            elif is_a_document(upload) and not _is_a_table_of_the_class(upload):
                yield upload


def _read(paths: Sequence[Path], wanted: set[str], language: str) -> Iterator[tuple[str, Document]]:
    """Each thread waits for a child process. Only a few files are in memory at a time."""
    running: dict[Future[Document], str] = {}
    with ThreadPoolExecutor(AT_ONCE) as threads:
        for upload in (one for one in _documents(paths) if one.document_key in wanted):
            wanted = wanted - {upload.document_key}
            running[threads.submit(copy_context().run, upload.document, language)] = upload.document_key
            if len(running) >= 2 * AT_ONCE:
                done = next(as_completed(running))
                yield running.pop(done), done.result()
        yield from ((running[done], done.result()) for done in as_completed(running))


def read_ahead(paths: Sequence[Path], language: str, cache: Cache) -> dict[str, Document]:
    """By `Upload.document_key`. Texts are cached, since a folder or a download is graded again as it grows."""
    found, wanted = {}, set()
    for key in (upload.document_key for upload in _documents(paths)):
        try:
            found[key] = Document(cache[key_of("document", key, language)])
        except KeyError:
            wanted.add(key)
    if wanted:
        for key, document in progress.shown(_read(paths, wanted, language), tr("Reading documents"), len(wanted)):
            found[key] = document
            if not document.fault:  # a limit of time may have been met only because the computer was busy
                cache[key_of("document", key, language)] = document.text
    return found
