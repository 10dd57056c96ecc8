"""One file that was handed in, and zips of them."""

import hashlib
import io
import unicodedata
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from grader.course.events import Answer
from grader.documents.reading import Document, read_document
from grader.errors import GraderError
from grader.files import ZIP_FAULTS, safe_name
from grader.language import tr

MAX_ENTRIES = 20_000
MAX_UNPACKED_BYTES = 500_000_000
_MAX_NAME = 40  # characters of a kept file's stem
_LITTER = ("__MACOSX", "thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Upload:
    name: str  # with the folders that it was in, joined by "/"
    data: bytes
    read_ahead: Mapping[str, Document] = field(default_factory=dict, compare=False, repr=False)  # by `document_key`

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def document_key(self) -> str:
        return self.digest + self.suffix

    def document(self, language: str) -> Document:
        return self.read_ahead.get(self.document_key) or read_document(self.data, self.suffix, language)

    @property
    def kept_at(self) -> str:
        """From the assignment folder. Nothing in the given name can lead out of it."""
        stem = safe_name(self.path.stem[-_MAX_NAME:])[:120]
        ending = safe_name(self.suffix[1:10])
        return f"{folder_for(self.digest)}/{stem}.{ending}".removesuffix(".")

    def for_a_person(self, reason: str) -> Answer:
        """Its text stays the same when the same file comes again, so that a person's mark for it stands."""
        return Answer(text=f"[file {self.digest[:12]}{self.suffix[:10]}]", held=reason, path=self.kept_at)


def folder_for(digest: str) -> str:
    """Where a file with these bytes is kept, from the assignment folder."""
    return f"submissions/files/{digest[:12]}"


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_litter(name: str) -> bool:
    """What operating systems and open editors leave in folders."""
    parts = [part for part in name.split("/") if part not in (".", "..")]
    return any(part.startswith((".", "~$")) or part in _LITTER or part.lower() in _LITTER for part in parts)


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS writes Hangul as separate letters."""
    return unicodedata.normalize("NFC", entry.filename.replace("\\", "/"))


def unzipped(upload: Upload, faults: list[str]) -> Iterator[Upload]:
    """An entry that cannot be unpacked is named in `faults`."""
    try:
        with zipfile.ZipFile(io.BytesIO(upload.data)) as archive:
            entries = archive.infolist()
            if len(entries) > MAX_ENTRIES or sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
                raise GraderError(
                    tr(
                        "a zip may hold {files} files and {size} MB. Unpack it, and grade the folder.",
                        files=MAX_ENTRIES,
                        size=MAX_UNPACKED_BYTES // 10**6,
                    )
                )
            for entry in entries:
                name = _name_of(entry)
                if name.endswith("/") or is_litter(name):
                    continue
                try:
                    with archive.open(entry) as file:
                        yield Upload(name, file.read(entry.file_size + 1), upload.read_ahead)
                except ZIP_FAULTS:
                    faults.append(tr("{name}: this is damaged or has a password. Download the zip again.", name=name))
    except ZIP_FAULTS:
        raise GraderError(tr("this zip is damaged or has a password. Download it again.")) from None


def zipped(entries: Mapping[str, str | bytes]) -> bytes:
    """The same entries give the same bytes. Scripts can be run once unpacked."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in entries.items():
            entry = zipfile.ZipInfo(name, (2000, 1, 1, 0, 0, 0))
            is_script = isinstance(content, str) and content.startswith("#!")
            entry.create_system, entry.external_attr = 3, (0o100755 if is_script else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return output.getvalue()
