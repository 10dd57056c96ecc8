"""A chart as a small SVG, laid out for a phone. templates/plot.svg holds the markup, and this the geometry."""

import math
import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from grader.expr.letters import LETTERS
from grader.render.pages import environment
from grader.render.plot.chart import Chart, top_of
from grader.render.words import messages

# In half pixels of a phone, so that whole numbers are exact enough.
WIDTH, LEFT, RIGHT = 680, 84, 660
_HEIGHT, _LINE, _LETTER = 260, 38, 14  # of the curves' frame; of a line of text; the width of a Latin letter
_SMOOTH = 0.4  # how far a drawn curve may stray
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

Drawn = dict[str, Any]


@dataclass(frozen=True)
class Pointer:
    """A value or an interval to mark on the axis."""

    label: str
    ends: tuple[float, ...]
    is_right: bool


def _variable(name: str) -> str:
    """`lambda_1` as λ₁, and `sigma^2` as σ²."""
    name = re.sub(r"(?<=[A-Za-z])[_\[]?(\d+)\]?", lambda match: match[1].translate(_SUBSCRIPTS), name)
    return re.sub("[A-Za-z]+", lambda match: LETTERS.get(match[0], match[0]), name).replace("^2", "²")


def _text_width(text: str) -> int:
    return sum(24 if letter > "\u2fff" else _LETTER for letter in text)


def _ticks(low: float, high: float, most: int, *, whole: bool = False) -> list[tuple[float, str]]:
    """Round values, 1, 2 or 5 times a power of ten apart."""
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = max(next(size * power for size in (1, 2, 5, 10) if size * power * most >= high - low), whole)
    values = (step * count for count in range(math.ceil(low / step - 1e-3), math.floor(high / step + 1e-3) + 1))
    ticks = [(value, f"{value:.10g}".replace("-", "−")) for value in values]
    is_crowded = most > 3 and sum(_text_width(text) + 20 for _, text in ticks) > RIGHT - LEFT
    return _ticks(low, high, most - 1, whole=whole) if is_crowded else ticks


def _corners(points: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    """The few points that give the same curve (Douglas and Peucker's method)."""
    (x0, y0), (x1, y1) = points[0], points[-1]
    strays = [abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) for x, y in points]
    worst = strays.index(max(strays))
    if strays[worst] <= _SMOOTH * math.hypot(x1 - x0, y1 - y0):
        return [points[0], points[-1]]
    return _corners(points[: worst + 1])[:-1] + _corners(points[worst:])


def _path(points: Sequence[tuple[float, float]]) -> str:
    corners = [(round(x), round(y)) for x, y in _corners(points)]
    moves = " ".join(f"{x1 - x0} {y1 - y0}" for (x0, y0), (x1, y1) in pairwise(corners))
    return f"M{corners[0][0]} {corners[0][1]}l{moves}".replace(" -", "-")


class _Frame:
    """Turns a chart's values into places in the picture. Heights are counted down from the top of the frame."""

    def __init__(self, chart: Chart) -> None:
        self.chart, spare = chart, 0.5 * bool(chart.values)
        self.low, self.high = float(chart.places[0]) - spare, float(chart.places[-1]) + spare
        self.top = top_of(chart) * (1.16 if chart.values else 1.06)

    def x(self, place: float) -> float:
        return LEFT + (place - self.low) / (self.high - self.low) * (RIGHT - LEFT)

    def y(self, height: float) -> float:
        return max(_HEIGHT * (1 - height / self.top), -_HEIGHT)

    def place_of(self, value: float) -> float | None:
        """Bars stand in a row whatever their values, so a value between two of them has no place."""
        if not self.chart.values:
            return value
        matches = (one.is_number and math.isclose(one, value, rel_tol=1e-2) for one in self.chart.values)
        return next((place for place, is_match in enumerate(matches) if is_match), None)

    def curves(self) -> Iterator[Drawn]:
        for kind, heights in self.chart.series.items() if not self.chart.values else ():
            points = [(self.x(x), self.y(y)) for x, y in zip(self.chart.places, heights, strict=True)]
            if self.chart.is_discrete and np.ptp(self.chart.places) < len(points):  # a step for each whole number
                half = (self.x(1) - self.x(0)) / 2
                points = [(min(max(x + side, LEFT), RIGHT), y) for x, y in points for side in (-half, half)]
            yield {"kind": kind, "path": _path(points)}

    def bars(self) -> Iterator[Drawn]:
        series = self.chart.series
        width = min(0.8 * (self.x(1) - self.x(0)) / len(series), 76)
        for order, (kind, heights) in enumerate(series.items() if self.chart.values else ()):
            tops = [
                (
                    round(self.x(place) + (order - len(series) / 2) * width),
                    min(round(self.y(height)), _HEIGHT - bool(height) * 2),
                )
                for place, height in enumerate(heights)
            ]
            has_figures = width > 48 and kind != "likelihood"
            figures = [
                (round(x + width / 2), y - 8, _share(h, 3 if width > 60 else 2))
                for (x, y), h in zip(tops, heights, strict=True)
            ]
            path = "".join(f"M{x} {_HEIGHT}V{y}h{max(round(width) - 3, 1)}V{_HEIGHT}" for x, y in tops)
            yield {"kind": kind, "path": path, "figures": figures * has_figures}

    def ticks(self, label: Callable[[str], str]) -> list[tuple[int, list[str]]]:
        """Each with its lines of text."""
        if not self.chart.values:
            ticks = _ticks(self.low, self.high, 7, whole=self.chart.is_discrete)
            # A number that ran off the picture would read as a smaller one.
            return [(round(self.x(at)), [text] * (self.x(at) + _text_width(text) / 2 < WIDTH)) for at, text in ticks]
        texts = [label(str(value)) for value in self.chart.values]
        letter = max(_text_width(text) / len(text) for text in texts)
        room = max(int((self.x(1) - self.x(0) - 8) / letter), 3)
        return [
            (round(self.x(place)), textwrap.wrap(text, room, max_lines=4, placeholder="…"))
            for place, text in enumerate(texts)
        ]


def _share(chance: float, decimals: int) -> str:
    """Never rounded to 0 or 1, which would call a hypothesis impossible or certain."""
    if 0 < min(chance, 1 - chance) < 10**-decimals:
        return "≈0" if chance < 0.5 else "≈1"
    return f"{chance:.{decimals}f}".rstrip("0").rstrip(".")


def _mark(frame: _Frame, pointer: Pointer) -> Drawn | None:
    """An end that is off the axis gets an arrow in its label, and no line."""
    places = [place for end in sorted(pointer.ends) if (place := frame.place_of(end)) is not None]
    if len(places) < len(pointer.ends):
        return None
    exact = [frame.x(place) for place in places]
    ends = [round(min(max(x, LEFT), RIGHT)) for x in exact]
    text = "← " * (exact[0] < LEFT - 1) + pointer.label + " →" * (exact[-1] > RIGHT + 1)
    size = _text_width(text)
    # Beside its line and towards the middle, or else wherever it fits.
    faces_right = ends[0] + ends[-1] < LEFT + RIGHT
    x = min(ends[0] + 10, WIDTH - size) if faces_right else max(ends[-1] - 10, size)
    lines = [end for end, wanted in zip(ends, exact, strict=True) if abs(end - wanted) <= 1]
    return {
        "text": text,
        "x": x,
        "faces_right": faces_right,
        "ends": ends,
        "lines": lines,
        "is_right": pointer.is_right,
    }


def _marks(frame: _Frame, pointers: Sequence[Pointer]) -> list[Drawn]:
    """Each has a line of text above the frame. The outermost come first, so that lines pass beside the labels."""
    marks = list(filter(None, (_mark(frame, pointer) for pointer in pointers)))
    marks.sort(key=lambda mark: mark["ends"][0] - LEFT if mark["faces_right"] else RIGHT - mark["ends"][-1])
    return [mark | {"y": (row - len(marks)) * _LINE + 16} for row, mark in enumerate(marks)]


def _legend(kinds: Sequence[str], words: dict[str, str]) -> list[Drawn]:
    """Centred, on a second line if it must be."""
    rows: list[list[tuple[str, int]]] = [[]]
    for kind in kinds:
        size = 62 + _text_width(words[kind]) * 0.93
        if sum(other for _, other in rows[-1]) + size > WIDTH:
            rows.append([])
        rows[-1].append((kind, round(size)))
    entries = []
    for number, row in enumerate(rows):
        x = (WIDTH + 20 - sum(size for _, size in row)) // 2
        for kind, size in row:
            entries.append({"kind": kind, "x": x, "y": number * _LINE})
            x += size
    return entries


def as_svg(chart: Chart, language: str, pointers: Sequence[Pointer] = (), label: Callable[[str], str] = str) -> str:
    """`label` gives the reader's words for a hypothesis."""
    frame, words = _Frame(chart), messages(language)["plot"]
    marks, ticks, legend = _marks(frame, pointers), frame.ticks(label), _legend(list(chart.series), words)
    is_in_words = any(not value.is_number for value in chart.values)
    variable = "" if is_in_words else _variable(chart.variable)
    below = _HEIGHT + 30 * (max(len(lines) for _, lines in ticks) + bool(variable))
    top = -len(marks) * _LINE - 14
    svg = (
        environment()
        .get_template("plot.svg")
        .render(
            words=words,
            box=(top, WIDTH, below + legend[-1]["y"] + 56 - top),
            frame={"left": LEFT, "right": RIGHT, "height": _HEIGHT},
            levels=[(round(frame.y(level)), f"{level:.3g}") for level, _ in _ticks(0, frame.top, 3)],
            ticks=ticks,
            variable=variable,
            below=below,
            curves=list(frame.curves()),
            bars=list(frame.bars()),
            marks=marks,
            legend=legend,
        )
    )
    return svg.replace("\n", "")
