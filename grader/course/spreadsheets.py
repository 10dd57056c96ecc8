"""Write tables that a spreadsheet will neither run as formulas nor turn into dates."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

_GUARDED = re.compile(r"'*\s*[-+=@]|'*[\t\r]")
_PLAIN_NUMBER = re.compile(r"-|-?[\d.]+(/\d+)?")


def guarded(cell: str) -> str:
    """With the apostrophe that makes a spreadsheet show it as text. Reading takes that off again."""
    return f"'{cell}" if _GUARDED.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _GUARDED.match(cell[1:]) else cell


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([guarded(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def as_xlsx(
    sheets: Mapping[str, Sequence[Sequence[str | float]]], widths: Sequence[int] = (), wide: Sequence[str] = ()
) -> bytes:
    """Every column is formatted as text, so that `9/14` typed into it stays `9/14`.

    `wide` has the headings of columns that hold sentences.
    """
    import xlsxwriter

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        bold, number = book.add_format({"num_format": "@", "bold": True, "bottom": 1}), book.add_format()
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            sheet.freeze_panes(1, 0)
            for column, heading in enumerate(rows[0]):
                usual = 100 if heading in wide else 16
                sheet.set_column(column, column, widths[column] if column < len(widths) else usual, text)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if not isinstance(cell, str):
                        sheet.write_number(row, column, cell, number)
                    else:
                        (sheet.write_string if cell else sheet.write_blank)(row, column, cell, text if row else bold)
    return output.getvalue()
