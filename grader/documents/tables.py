"""A table in a document holds the answers, each by its label, or is itself an answer."""

import re

from grader.documents.signs import NO_LABEL, UNSURE, without_signs

_WORD = r"(?:q(?:uestion)?|problem|exercise|item|part|문제|문항)"
LABEL = rf"(?:{_WORD}\.? ?)?(?:\d\d?번?(?:[ .-]?\(?[a-z]\)?)?|\(?[a-z]\))[.:)]?"
_PLAINLY_A_LABEL = re.compile(rf"(?i){_WORD}|\d[ .-]?\(?[a-z]|[a-z]\)|번")  # unlike the 1, 2, 3 of a table of data
_HEADS_LABELS = re.compile(rf"(?i){_WORD}s?|no\.?|#|번호")
_HEADS_QUESTION_AND_ANSWER = re.compile(
    r"(?i)(?:question|problem|문제|질문)\|(?:(?:my )?answer|solution|정?답안?|풀이)"
)


def _is_a_label(cell: str) -> bool:
    return bool(re.fullmatch(LABEL, without_signs(cell).strip(), re.IGNORECASE))


def _are_labels(cells: list[str], *, stands_alone: bool) -> bool:
    """The first of them may be a heading."""
    labels = list(filter(_is_a_label, cells))
    is_plain = stands_alone or _HEADS_LABELS.fullmatch(cells[0]) or any(map(_PLAINLY_A_LABEL.search, labels))
    return bool(labels and is_plain) and 2 * len(labels) >= len(list(filter(None, cells)))


def _answer_lines(rows: list[list[str]]) -> list[str]:
    lines: list[str] = []
    is_plain = _HEADS_QUESTION_AND_ANSWER.fullmatch("|".join(rows[0][1:]))
    for label, *cells in rows:
        if not _is_a_label(label):
            is_a_header = not lines and not re.search(r"\d", "".join([label, *cells]))
            lines += [] if is_a_header else [" ".join([label, *cells]).strip()]
            continue
        lines.append(label.rstrip(".:") + ":")
        for place, cell in enumerate(cells):
            is_the_next_label = place % 2 == 1 and _is_a_label(cell) and _PLAINLY_A_LABEL.search(cell)
            lines.append(cell.rstrip(".:") + ":" if is_the_next_label else cell)
            if place and cell and len(cells) % 2 == 0 and not is_plain:
                lines.append(UNSURE)  # it may be the points, or a remark
    return "\n".join(lines).splitlines()


def table_lines(rows: list[list[str]], *, stands_alone: bool) -> list[str]:
    """`stands_alone` says that no label comes before the table."""
    rows = [row for row in rows if any(row)]
    if all(len(row) == 1 for row in rows):  # a frame around text
        return [line for row in rows for line in row[0].splitlines()]
    is_even = len(set(map(len, rows))) == 1
    across, down = rows[0], [row[0] for row in rows]
    has_labels_across = all(map(_is_a_label, across[1:])) and _are_labels(across, stands_alone=False)
    if is_even and has_labels_across and not any(map(_PLAINLY_A_LABEL.search, filter(_is_a_label, down[1:]))):
        return _answer_lines([list(column) for column in zip(*rows, strict=True)])
    if _are_labels(down, stands_alone=stands_alone):
        unsure = [UNSURE] * (stands_alone and not _are_labels(down, stands_alone=False) and len(across) > 2)
        return _answer_lines([[*row[:-1], row[-1] + "".join(unsure)] for row in rows])
    return [f"{NO_LABEL}| {' | '.join(' '.join(cell.split()) for cell in row)} |" for row in rows]
