"""The table in a file: its header, under any titles, and the rows below."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from grader.course.table_files import MAX_CELLS, Rows
from grader.errors import GraderError
from grader.language import tr

Numbered = list[tuple[str, list[str]]]  # each row with its number in the file: "3", or "3 of sheet 2"
HEADER_WITHIN = 30


def row_number(number: str) -> str:
    """For a message. A row's number is stored and compared in English, and translated only here."""
    row, _, sheet = number.partition(" of sheet ")
    return tr("{row} of sheet {sheet}", row=row, sheet=sheet) if sheet else row


def row_name(number: str) -> str:
    return tr("row {row}", row=row_number(number))


def place_in_words(place: str) -> str:
    """A work's place, which may end in a row."""
    found = re.fullmatch(r"(.* |)row (\d+(?: of sheet \d+)?)", place)
    return found[1] + row_name(found[2]) if found else place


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
        raise GraderError(tr("several sheets hold students, under different headers. Put them on one sheet."))
    return Table(filled[0].header, [table.rows for table in filled]) if filled else None


def _under(rows: Rows, top: int, of_sheet: str) -> Table:
    header, body = rows[top], []
    if len(header) * len(rows) > MAX_CELLS:
        raise GraderError(
            tr("a table may have {cells:,} cells. Delete the rows and columns that are not needed.", cells=MAX_CELLS)
        )
    for number, row in enumerate(rows[top + 1 :], top + 2):
        if any(map(str.strip, row[len(header) :])):
            raise GraderError(
                tr(
                    "{row} has more cells than the header. Put quotes around any cell that holds a comma.",
                    row=row_name(f"{number}{of_sheet}"),
                )
            )
        if any(map(str.strip, row)) and row != header:
            body.append((f"{number}{of_sheet}", (row + [""] * len(header))[: len(header)]))
    return Table([text.strip() for text in header], [body])
