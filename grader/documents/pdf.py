"""What stands on each page of a PDF: characters, rules, pictures, and what was written over it."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from grader.documents.limits import MAX_PAGES_READ, OVERSIZED, Unreadable
from grader.documents.pdf_lines import Box, Glyph, Line, lines_of
from grader.documents.pictures import open_pdf
from grader.documents.signs import LOST, TYPED_OVER, UNREAD

_THIN = 1.6  # points: the thickest rule
_MAX_SHAPES = 2000  # on a page
_PAGE_NUMBER = re.compile(r"(?i)(?:page )?[-– ]*(\d+)(?: ?(?:/|of) ?\d+)?[-– ]*")
_STYLED_LETTER = re.compile("[\ufb00-\ufb06\u210e\U0001d400-\U0001d7ff]")


def _is_invisible(text: Any, index: int) -> bool:
    """So is the text that a scanner lays under its picture."""
    from pypdfium2 import raw

    owner = raw.FPDFText_GetTextObject(text, index)
    colour = [ctypes.c_uint() for _ in "rgba"]
    is_clear = raw.FPDFText_GetFillColor(text, index, *colour) and colour[3].value == 0
    return bool(is_clear or raw.FPDFTextObj_GetTextRenderMode(owner) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _as_inked(glyph: Glyph, bottom: float, top: float) -> Glyph:
    """A font may have small raised and lowered figures of its own, which a PDF gives as ordinary ones."""
    if not (glyph.text.isascii() and glyph.text.isalnum()):
        return glyph
    if bottom - glyph.baseline > 0.15 * glyph.size:
        return replace(glyph, baseline=bottom, size=0.7 * glyph.size)
    return replace(glyph, text=glyph.text + LOST) if top - glyph.baseline < 0.36 * glyph.size else glyph


def _glyphs(page: Any) -> Iterator[Glyph]:
    from pypdfium2 import raw

    text, matrix, x, y = page.get_textpage(), raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    for index in range(text.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(text, index))
        is_unknown = raw.FPDFText_HasUnicodeMapError(text, index) == 1
        if (character.isspace() and not is_unknown) or raw.FPDFText_IsGenerated(text, index) == 1:
            continue
        raw.FPDFText_GetMatrix(text, index, matrix)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        size = abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
        if is_unknown or abs(matrix.b) > abs(matrix.a) / 20 or _is_invisible(text, index):
            character = LOST
        elif raw.FPDFText_IsHyphen(text, index) == 1:
            character = "-"
        left, _, right, _ = text.get_charbox(index, loose=True)
        _, bottom, _, top = text.get_charbox(index)
        yield _as_inked(Glyph(character, left, right, y.value, size or 1), bottom, top)


def _placed(shape: Any) -> Box:
    """Its own bounds are those within the group that it belongs to."""
    bounds = shape.get_bounds()
    while shape := shape.container:
        bounds = shape.get_matrix().on_rect(*bounds)
    return Box(*bounds)


def _is_a_frame(path: Any) -> bool:
    """Made of upright and level lines alone, as the borders and shading of a table are."""
    from pypdfium2 import raw

    last, x, y = (0.0, 0.0), ctypes.c_float(), ctypes.c_float()
    for index in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        is_slanted = min(abs(x.value - last[0]), abs(y.value - last[1])) > 0.2
        kind, last = raw.FPDFPathSegment_GetType(segment), (x.value, y.value)
        if kind == raw.FPDF_SEGMENT_BEZIERTO or (kind == raw.FPDF_SEGMENT_LINETO and is_slanted):
            return False
    return True


def _shapes(page: Any) -> tuple[list[Box], list[Box]]:
    """The rules, and the pictures and drawings."""
    from pypdfium2 import raw

    rules, drawn = [], []
    for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE]):
        box = _placed(shape)
        is_around_a_passage = box.width > page.get_width() / 2
        if min(box.width, box.height) <= 2 * _THIN:  # the bounds of a stroke are twice its width
            rules.append(box)
        elif shape.type == raw.FPDF_PAGEOBJ_IMAGE or not (is_around_a_passage or _is_a_frame(shape)):
            drawn.append(box)
    if len(rules) + len(drawn) > _MAX_SHAPES:  # a plot or handwriting, stroke by stroke: it is taken as one drawing
        lefts, bottoms, rights, tops = zip(
            *((box.left, box.bottom, box.right, box.top) for box in (*rules, *drawn)), strict=True
        )
        return [], [Box(min(lefts), min(bottoms), max(rights), max(tops))]
    return rules, drawn


def _annotations(page: Any) -> Iterator[tuple[Box, str]]:
    """Each with its text, if it is a box that was typed in."""
    from pypdfium2 import raw

    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note, place = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        kind, size = raw.FPDFAnnot_GetSubtype(note), raw.FPDFAnnot_GetStringValue(note, b"Contents", None, 0)
        contents = ctypes.create_string_buffer(size)
        raw.FPDFAnnot_GetStringValue(note, b"Contents", ctypes.cast(contents, ctypes.POINTER(raw.FPDF_WCHAR)), size)
        raw.FPDFAnnot_GetRect(note, place)
        is_shown = not raw.FPDFAnnot_GetFlags(note) & raw.FPDF_ANNOT_FLAG_HIDDEN
        raw.FPDFPage_CloseAnnot(note)
        if is_shown and kind not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_HIGHLIGHT):
            typed = contents.raw.decode("utf-16-le", "replace").rstrip("\0") if kind == raw.FPDF_ANNOT_FREETEXT else ""
            yield (
                Box(place.left, min(place.bottom, place.top), place.right, max(place.bottom, place.top)),
                typed.strip(),
            )


def _is_a_header_or_footer(line: Line, number: int, page: Any) -> bool:
    """Of the first or the last line. A browser prints the date and the address at the very edge."""
    _, bottom, right, top = page.get_bbox()
    found = _PAGE_NUMBER.fullmatch(line.text)
    is_at_the_edge = line.size < 9 and not bottom + 30 < line.baseline < top - 30
    return is_at_the_edge or bool(found and (int(found[1][:9]) == number or line.box.left > right / 3))


def _page_text(page: Any, number: int) -> list[str]:
    rules, drawn = _shapes(page)
    notes = list(_annotations(page))
    inked = [box for box, typed in notes if not typed]
    lines = lines_of(list(_glyphs(page)), rules)
    for end in (-1, 0):
        if lines and _is_a_header_or_footer(lines[end], number, page):
            del lines[end]
    over = [*drawn, *(box for box, _ in notes)]
    placed = [(line.baseline, line.text + LOST * any(map(line.box.touches, over))) for line in lines]
    placed += [(box.middle, UNREAD) for box in (*drawn, *inked)]
    for box, typed in notes:
        is_spoilt = any(box.touches(other) for other, _ in notes if other is not box)
        placed += [(box.middle, TYPED_OVER + line + LOST * is_spoilt) for line in typed.splitlines()]
    texts = [text for _, text in sorted(placed, key=lambda pair: -pair[0])]
    return [text for text, before in zip(texts, ["", *texts], strict=False) if not text == before == UNREAD]


def text_of(data: bytes) -> str:
    with open_pdf(data) as pdf:
        if len(pdf) > MAX_PAGES_READ:
            raise Unreadable(OVERSIZED)
        text = "\n".join(line for number, page in enumerate(pdf, 1) for line in _page_text(page, number))
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # a rare letter comes in two halves
    return _STYLED_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
