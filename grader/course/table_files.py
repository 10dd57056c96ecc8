"""The cells of a table's file, as people save it. Sizes are checked before anything is parsed."""

import csv
import io
import json
import re
import unicodedata
import zipfile
from collections.abc import Sequence
from datetime import date, datetime
from pathlib import PurePath

from grader import files
from grader.course.spreadsheets import unguarded
from grader.errors import GraderError
from grader.language import tr

Rows = list[list[str]]
Sheets = Sequence[Sequence[Sequence[object]]]
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_NO_TABLES = (".pdf", ".hwp", ".hwpx", ".doc", ".docx", ".odt", ".zip", ".numbers", ".jpg", ".jpeg", ".png", ".heic")
MAX_TABLE_BYTES = 50_000_000  # unpacked
MAX_CELLS = 2_000_000
MAX_LINES = 500_000
MAX_COLUMNS = 5_000
MAX_CELL_LENGTH = 1_000_000
_DIALECT_SAMPLE = 2000  # characters; detection takes quadratic time
_QUOTED = re.compile(r'"[^"]*"?')
_ODS_PIECE = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^<>]{0,2000})?>")
_FILLED_CELL = re.compile(rb"<(?:\w{1,9}:)?c\s[^<>]{0,200}?\br=[\"']([A-Z]{1,3})(\d{1,9})[\"'][^<>]{0,200}(?<!/)>")


def _too_large() -> GraderError:
    return GraderError(
        tr(
            "a table may have {size} MB, {lines:,} lines and {cells:,} cells. Split it, or delete what is not needed.",
            size=MAX_TABLE_BYTES // 10**6,
            lines=MAX_LINES,
            cells=MAX_CELLS,
        )
    )


def _cleaned(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime | date):
        return str(cell)
    text = str(getattr(cell, "value", cell))  # an error cell's value is such as #NAME?
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\r\n", "\n").replace("_x000D_", "")
    text = unguarded(text)
    return held[1] if (held := re.fullmatch(r'="([^"]*)"', text)) else text


def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - ord("A") + 1) for place, letter in enumerate(reversed(letters)))


def _xlsx_extent(sheet: bytes) -> tuple[int, int]:
    cells = _FILLED_CELL.findall(sheet)
    columns = max(map(_column_number, {letters for letters, _ in cells}), default=0)
    return max((int(number) for _, number in cells), default=0), columns


def _ods_extent(content: bytes) -> tuple[int, int]:
    """Its empty rows and cells are written once, with a count."""
    row = column = rows = columns = 0
    for kind, attributes in _ODS_PIECE.findall(content):
        repeats = re.search(rb'-repeated="(\d{1,9})"', attributes)
        times = int(repeats[1]) if repeats else 1
        if kind == b"table":
            row = 0
        elif kind == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value-type" in attributes:
                rows, columns = max(rows, row), max(columns, column)
    return rows, columns


def _check_extent(archive: zipfile.ZipFile) -> None:
    """A sheet is read as a full grid, so one far cell in a tiny file would take gigabytes."""
    if sum(entry.file_size for entry in archive.infolist()) > MAX_TABLE_BYTES:
        raise _too_large()
    area = 0
    for name in (name for name in archive.namelist() if name.endswith(".xml")):
        rows, columns = (_ods_extent if name == "content.xml" else _xlsx_extent)(archive.read(name))
        area += rows * columns
        if area > MAX_CELLS or rows > MAX_LINES:
            raise GraderError(
                tr(
                    "a sheet has cells as far out as row {rows} and column {columns}, which is too far to read. "
                    "Delete the stray cells, or copy the table to a new workbook.",
                    rows=rows,
                    columns=columns,
                )
            )


def _workbook(data: bytes) -> Sheets:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                _check_extent(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in shown]
        if sum((sheet.total_height + 1) * (sheet.total_width + 1) for sheet in sheets) > MAX_CELLS:
            raise _too_large()
        return [sheet.to_python(skip_empty_area=False, preserve_errors=True) for sheet in sheets if sheet.height]
    except (CalamineError, *files.ZIP_FAULTS):
        raise GraderError(
            tr("this is not a workbook that can be opened. Save it again as .xlsx, with no password.")
        ) from None


def _delimited(text: str) -> Rows:
    import clevercsv

    if "\0" in text:
        raise GraderError(tr("this holds zero bytes, so it is damaged or is not text. Save it again as CSV."))
    sample = _QUOTED.sub("x", text[:_DIALECT_SAMPLE])  # it may end inside a cell
    dialect = clevercsv.Detector().detect(sample, delimiters=[",", ";", "\t"])
    csv.field_size_limit(MAX_TABLE_BYTES)
    delimiter = (dialect and dialect.delimiter) or ","
    rows: Rows = []
    try:
        rows.extend(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        raise GraderError(
            tr(
                "row {row}: a quotation mark is not closed, or is not doubled inside a cell. Correct it.",
                row=len(rows) + 1,
            )
        ) from None
    return rows


def _html(text: str) -> Sheets:
    """The innermost tables: those around them only lay out the page."""
    from lxml import etree, html

    try:
        root = html.fromstring(text.encode(), parser=html.HTMLParser(encoding="utf-8"))
    except etree.ParserError:
        return []
    tables = (table for table in root.iter("table") if table.find(".//table") is None)
    return [[[cell.text_content() for cell in row.iter("th", "td")] for row in table.iter("tr")] for table in tables]


def _json(text: str) -> Sheets:
    """A list of records, in one more list as Moodle has it."""
    try:
        records = json.loads(text)
        records = records[0] if isinstance(records[0], list) else records
        rows = [["" if record[key] is None else record[key] for key in records[0]] for record in records]
        return [[list(records[0]), *rows]]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise GraderError(tr("this is not a table of records. Download it again, as HTML or CSV.")) from None


def _from_text(data: bytes, suffix: str) -> Sheets:
    lines = max(data.count(b"\n"), data.count(b"\r"))
    if lines > MAX_LINES or sum(map(data.count, (b",", b";", b"\t", b"<t"))) > MAX_CELLS:
        raise _too_large()
    if not (text := files.decode(data)).strip():
        raise GraderError(tr("this file is empty. Check that it is the right one."))
    if suffix in (".html", ".htm", ".xls"):
        return _html(text)
    return _json(text) if suffix == ".json" else [_delimited(text)]


def _check_rows(rows: Sequence[Sequence[object]]) -> None:
    for number, row in enumerate(rows, 1):
        if len(row) > MAX_COLUMNS or any(isinstance(cell, str) and len(cell) > MAX_CELL_LENGTH for cell in row):
            raise GraderError(
                tr(
                    "row {row}: a row may have {cells:,} cells, of {length:,} characters. Shorten it.",
                    row=number,
                    cells=MAX_COLUMNS,
                    length=MAX_CELL_LENGTH,
                )
            )


def read_sheets(name: str, data: bytes) -> list[Rows]:
    """Those of a workbook that are not hidden, or the one of any other file."""
    if len(data) > MAX_TABLE_BYTES:
        raise _too_large()
    suffix = PurePath(name).suffix.lower()
    if suffix in _NO_TABLES:
        raise GraderError(
            tr("a {suffix} file cannot be read as a table. Give the table as an Excel or CSV file.", suffix=suffix)
        )
    is_a_page = suffix == ".xls" and b"<table" in data[:100_000].lower()  # as some portals save their lists
    is_a_workbook = not is_a_page and (suffix in WORKBOOKS or data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")))
    sheets = _workbook(data) if is_a_workbook else _from_text(data, suffix)
    for rows in sheets:
        _check_rows(rows)
    return [[[_cleaned(cell) for cell in row] for row in rows] for rows in sheets]
