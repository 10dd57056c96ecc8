"""The files of an issued assignment, ready to be handed out or kept."""

import io
import zipfile
from collections.abc import Iterable
from pathlib import Path

from grader.course.folder import Folder
from grader.course.issued import Issued, load_issued
from grader.services.publishing import FORMATS, solution_path


def _sheets(folder: Folder, issued: Issued) -> list[Path]:
    return [folder.sheet(student.id, form) for student in issued.enrolled for form in FORMATS]


def _keys(folder: Folder, issued: Issued) -> list[Path]:
    by_version = sorted(folder.key_by_version.glob("[!.]*"))
    return [folder.key_table, *by_version, *(solution_path(folder, student) for student in issued.enrolled)]


def is_complete(folder: Folder, issued: Issued) -> bool:
    """False after a run that was interrupted, or that wrote one format alone."""
    return all(map(Path.is_file, [*_sheets(folder, issued), *_keys(folder, issued), folder.all_sheets, folder.entry]))


def _zipped(folder: Folder, base: Path, paths: Iterable[Path]) -> bytes:
    packed, root = io.BytesIO(), folder.root.resolve()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in paths:
            if path.is_file() and path.resolve().is_relative_to(root):
                archive.write(path, path.relative_to(base))
    return packed.getvalue()


def sheets_zip(root: Path) -> bytes:
    """Of the students on the roster, and nothing that they may not see."""
    folder = Folder(root)
    with folder.locked():
        return _zipped(folder, folder.sheets, _sheets(folder, load_issued(folder)))


def key_zip(root: Path) -> bytes:
    folder = Folder(root)
    with folder.locked():
        return _zipped(folder, folder.key, _keys(folder, load_issued(folder)))
