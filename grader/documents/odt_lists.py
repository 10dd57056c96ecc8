"""Write out the numbers of an ODT file's lists. Pandoc starts again at 1 wherever a list is taken up after a break."""

from typing import Any

from grader.documents.signs import NO_LABEL, OWN_LABEL

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_ID = "{http://www.w3.org/XML/1998/namespace}id"

Levels = dict[int, Any]  # the style of each numbered level, from 1
Counts = dict[int, int]


def _numeral(count: int, level: Any) -> str:
    form = "1" if level is None else level.get(f"{_STYLE}num-format", "1")
    if form in ("a", "A"):
        return chr(ord(form) + (count - 1) % 26)
    return str(count) if form == "1" else NO_LABEL


def _label(counts: Counts, levels: Levels, depth: int) -> str:
    level = levels[depth]
    first = max(depth - int(level.get(f"{_TEXT}display-levels", "1")), 0) + 1
    numerals = ".".join(_numeral(counts.get(one, 1), levels.get(one)) for one in range(first, depth + 1))
    if depth > 1 and numerals.isdecimal():  # or it would pass for a problem's number
        return f"({numerals})"
    return f"{level.get(f'{_STYLE}num-prefix', '')}{numerals}{level.get(f'{_STYLE}num-suffix', '')}"


def _number(listing: Any, levels: Levels, counts: Counts, depth: int) -> None:
    for item in listing.iterchildren(f"{_TEXT}list-item"):
        if depth in levels:
            start = int(levels[depth].get(f"{_TEXT}start-value", "1"))
            first = next(iter(item), None)
            if first is not None and first.tag != f"{_TEXT}list":
                counts[depth] = int(item.get(f"{_TEXT}start-value", counts.get(depth, start - 1) + 1))
                for deeper in [one for one in counts if one > depth]:
                    del counts[deeper]
                first.text = f"{OWN_LABEL}{_label(counts, levels, depth)} {first.text or ''}"
            counts.setdefault(depth, start)
        for inner in item.iterchildren(f"{_TEXT}list"):
            _number(inner, levels, counts, depth + 1)


def write_numbers(content: Any, styles: Any) -> None:
    numbered = {
        style.get(f"{_STYLE}name"): {
            int(level.get(f"{_TEXT}level")): level for level in style.iter(f"{_TEXT}list-level-style-number")
        }
        for tree in (styles, content)
        for style in tree.iter(f"{_TEXT}list-style")
    }
    earlier: dict[str, Counts] = {}  # by a list's id, and by its style for the latest
    for listing in content.iter(f"{_TEXT}list"):
        if listing.getparent().tag != f"{_TEXT}list-item":
            style = listing.get(f"{_TEXT}style-name", "")
            goes_on_from = style if listing.get(f"{_TEXT}continue-numbering") == "true" else ""
            counts = earlier.get(listing.get(f"{_TEXT}continue-list", goes_on_from), {})
            earlier[style or "-"] = earlier[listing.get(_ID, "-")] = counts
            _number(listing, numbered.get(style, {}), counts, 1)
