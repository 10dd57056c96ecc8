"""Tables as people save them."""

import csv
import io
import json
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from pathlib import PurePath

from grader import files
from grader.course.spreadsheets import unguarded
from grader.errors import GraderError

Rows = list[list[str]]
Numbered = list[tuple[str, list[str]]]  # each row with its number in the file: "3", or "3 of sheet 2"
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_WORKBOOK_BYTES = 100_000_000  # unpacked
HEADER_WITHIN = 30


def _cleaned(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime | date):
        return str(cell)
    text = unicodedata.normalize("NFC", str(cell)).replace("\xa0", " ").replace("\r\n", "\n").replace("_x000D_", "")
    text = unguarded(text)
    return held[1] if (held := re.fullmatch(r'="([^"]*)"', text)) else text


def _workbook(data: bytes) -> list[Sequence[Sequence[object]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > MAX_WORKBOOK_BYTES:
                    raise GraderError("this workbook is too large to read. Save the one sheet as CSV.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        return [sheet.to_python(skip_empty_area=False) for sheet in sheets if sheet.height]
    except (CalamineError, zipfile.BadZipFile):
        raise GraderError(
            "this is not a workbook that can be opened. Save it again as .xlsx, with no password."
        ) from None


def _delimited(text: str) -> Rows:
    import clevercsv

    if hint := re.match(r'"?sep=(.)"?\r?\n', text):
        text, delimiters = "\n" + text[hint.end() :], [hint[1]]
    else:
        delimiters = [",", ";", "\t"]
    # Answers are full of commas and brackets, so the lines that hold them say little; the header says most.
    top = [re.sub(r'"[^"]*"', "x", line) for line in text.splitlines()[:HEADER_WITHIN]]
    headers = [
        line
        for line in top
        if line.strip(" ,;\t") and any(mark in line for mark in delimiters) and not re.search(r"\d{3}|[/(@]", line)
    ]
    sample = "\n".join(headers[-1:] or top)
    dialect = clevercsv.Detector().detect(sample + "\n", delimiters=delimiters) if sample.strip() else None
    csv.field_size_limit(files.MAX_FILE_BYTES)
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=(dialect and dialect.delimiter) or delimiters[0],
        skipinitialspace=True,
        strict=True,
    )
    rows: Rows = []
    try:
        rows.extend(reader)
    except csv.Error:
        raise GraderError(
            f"row {len(rows) + 1}: a quotation mark is not closed, or is not doubled inside a cell. Correct it."
        ) from None
    return rows


def _html(text: str) -> list[Rows]:
    from lxml import html

    tables = html.fromstring(text.encode(), parser=html.HTMLParser(encoding="utf-8")).iter("table")
    return [[[cell.text_content() for cell in row.iter("th", "td")] for row in table.iter("tr")] for table in tables]


def _json(text: str) -> list[Rows]:
    """A list of records, in one more list as Moodle has it."""
    try:
        records = json.loads(text)
        records = records[0] if isinstance(records[0], list) else records
        return [
            [
                list(records[0]),
                *(["" if record[key] is None else record[key] for key in records[0]] for record in records),
            ]
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise GraderError("this is not a table of records. Download it again, as HTML or CSV.") from None


def read_sheets(name: str, data: bytes) -> list[Rows]:
    suffix = PurePath(name).suffix.lower()
    sheets: Sequence[Sequence[Sequence[object]]]
    if suffix == ".xls" and b"<table" in data[:100_000].lower():  # as some portals save their lists
        sheets = _html(files.decode(data))
    elif suffix in WORKBOOKS or data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        sheets = _workbook(data)
    elif not (text := files.decode(data)).strip():
        raise GraderError("this file is empty. Check that it is the right one.")
    else:
        sheets = (
            _html(text) if suffix in (".html", ".htm") else _json(text) if suffix == ".json" else [_delimited(text)]
        )
    return [[[_cleaned(cell) for cell in row] for row in rows] for rows in sheets]


def heading(text: str) -> str:
    """A header with its case, spaces and punctuation taken out."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold().replace("#", "no"))


@dataclass(frozen=True)
class Table:
    header: list[str]
    sheets: list[Numbered]  # such as one for each section; no row is empty, and all are as wide as the header

    @cached_property
    def rows(self) -> Numbered:
        return [row for sheet in self.sheets for row in sheet]

    def column(self, *names: str) -> int | None:
        """The column with the first of these headings that the table has."""
        headings = [heading(text) for text in self.header]
        return next((headings.index(name) for name in names if name in headings), None)


def find_table(sheets: list[Rows], headings: Iterable[str], usual: Iterable[str] = ()) -> Table | None:
    """The table whose header has one of these headings, under any title rows. `usual` ones help to tell which row."""
    wanted, found = set(headings), []
    known = wanted.union(usual)

    def likeness(row: list[str]) -> tuple[int, int]:
        own = {heading(cell) for cell in row}
        return (len(own & known), sum(map(bool, row))) if own & wanted else (0, 0)

    for sheet, rows in enumerate(sheets, 1):
        scores = list(map(likeness, rows[:HEADER_WITHIN]))
        if any(map(any, scores)):
            top = scores.index(max(scores))
            found.append(_under(rows, top, f" of sheet {sheet}" if len(sheets) > 1 else ""))
    filled = [table for table in found if table.rows] or found[:1]
    if any(table.header != filled[0].header for table in filled):
        raise GraderError("several sheets hold students, under different headers. Put them on one sheet.")
    return Table(filled[0].header, [table.rows for table in filled]) if filled else None


def _under(rows: Rows, top: int, of_sheet: str) -> Table:
    header, body = rows[top], []
    for number, row in enumerate(rows[top + 1 :], top + 2):
        if any(map(str.strip, row[len(header) :])):
            raise GraderError(
                f"row {number}{of_sheet} has more cells than the header. Put quotes around any cell that holds a comma."
            )
        if any(map(str.strip, row)) and row != header:
            body.append((f"{number}{of_sheet}", (row + [""] * len(header))[: len(header)]))
    return Table([text.strip() for text in header], [body])
