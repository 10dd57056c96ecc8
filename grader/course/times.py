"""Due dates, and the times that an LMS or a form records."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache
from typing import Any

from grader.errors import GraderError
from grader.language import remedy, tr

_MAX_LENGTH = 80
# Each has several meanings, so it is read only as the assignment's own zone.
_SHARED_ZONE_NAMES = frozenset(re.findall(r"\w+", "ACT AMT AST BST CDT CST ECT GST IST MST SST WST CT ET MT PT"))
_DAY_AND_MONTH = re.compile(r"(?<![\d/.:-])(\d\d?)([-/.]) ?(\d\d?)\2 ?\d\d")


def read_deadline(text: str, zone: tzinfo | None) -> datetime:
    """A date alone means the end of that day. A deadline's last minute counts in full."""
    text = re.sub(r"^(\d{4})[-./] ?(\d\d?)[-./] ?(\d\d?)\.?", lambda day: f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}", text)
    text = re.sub(r" (\d:)", r" 0\1", text)
    try:
        moment = (
            datetime.fromisoformat(text) if len(text) > 10 else datetime.combine(date.fromisoformat(text), time(23, 59))
        )
    except ValueError:
        raise GraderError(tr("cannot read the time '{text}'. Write it as 2027-03-14 23:59.", text=text)) from None
    if not (moment.tzinfo or zone):
        raise GraderError(
            remedy(
                command=tr("a due date needs a time zone. Add a line such as `timezone: Asia/Seoul`."),
                page=tr("a due date needs a time zone. Choose one on the Set up tab."),
            )
        )
    return moment.replace(second=moment.second or 59, microsecond=999_999, tzinfo=moment.tzinfo or zone)


@dataclass(frozen=True)
class Written:
    """What a recorded time says, before the assignment's zone is known."""

    month_first: str  # in ISO form, with an offset if it names a zone
    day_first: str
    year_first: str  # as in 27. 3. 16.
    zone_name: str
    has_clock: bool


@cache
def _parser(order: str) -> Any:
    from dateparser.date import DateDataParser

    settings = {"PARSERS": ["absolute-time"], "STRICT_PARSING": True, "RETURN_TIME_AS_PERIOD": True}
    return DateDataParser(settings=settings | ({"DATE_ORDER": order} if order else {}))


def parse(text: str) -> Written | None:
    """In any language. It must give a year, a month and a day."""
    if len(text) > _MAX_LENGTH or not re.search(r"\d", text):
        return None
    if _DAY_AND_MONTH.search(text):
        orders = ["MDY", "DMY", "MDY" if re.search(r"(?<![+-])\b\d{4}", text) else "YMD"]
    else:
        orders = ["YMD" if re.match(r"\d{4}", text) else ""] * 3
    read = {order: _parser(order).get_date_data(text) for order in set(orders)}
    found = next((read[order] for order in orders if read[order].date_obj), None)
    if found is None:
        return None
    month_first, day_first, year_first = ((read[order].date_obj or found.date_obj).isoformat() for order in orders)
    return Written(month_first, day_first, year_first, found.date_obj.tzname() or "", found.period == "time")


def _moment(written: Written, reading: str, zone: tzinfo) -> datetime | None:
    moment = datetime.fromisoformat(reading)
    local = moment.replace(tzinfo=zone)
    if moment.tzinfo is None or written.zone_name == local.tzname():
        return local
    if written.zone_name in _SHARED_ZONE_NAMES:
        return None
    try:
        return moment.astimezone(zone)
    except OverflowError:
        return None


@dataclass(frozen=True)
class Times:
    """Those of one file. None stands for one that cannot be read."""

    moments: list[datetime | None]
    is_guessed: bool  # nothing settles whether the day comes first, and it matters


def _settled_order(texts: Sequence[str]) -> bool | None:
    """Whether the day comes first, if a date such as 3/13 shows it."""
    for match in filter(None, map(_DAY_AND_MONTH.search, texts)):
        if max(int(match[1]), int(match[3])) > 12:
            return int(match[1]) > 12
    return None


def _with_a_clock(moment: datetime | None, written: Written, due: datetime | None) -> datetime | None:
    """A date alone does not say on which side of a deadline in mid-day it falls."""
    if moment is None or written.has_clock:
        return moment
    end = moment + timedelta(days=1, seconds=-1)
    return None if due and moment <= due < end else end


def _distance(moments: list[datetime | None], due: datetime) -> float:
    return sum(abs(moment - due).total_seconds() for moment in moments if moment)


def _chosen(readings: list[list[datetime | None]], texts: Sequence[str], due: datetime | None) -> Times:
    month_first, day_first, year_first = readings
    if due and _distance(year_first, due) < min(_distance(month_first, due), _distance(day_first, due)):
        return Times(year_first, is_guessed=False)
    order = _settled_order(texts)
    if order is not None or due is None:
        return Times(day_first if order else month_first, is_guessed=False)
    pairs = zip(month_first, day_first, strict=True)
    matters = any(one and other and one != other and max(one, other) > due for one, other in pairs)
    return Times(min(month_first, day_first, key=lambda moments: _distance(moments, due)), is_guessed=matters)


def _is_misread(text: str, moment: datetime | None, due: datetime | None) -> bool:
    """A year of two digits can be taken for the day."""
    return bool(moment and due and due - moment > timedelta(days=365) and str(moment.year) not in text)


def read_times(texts: Sequence[str], due: datetime | None, parse: Callable[[str], Written | None] = parse) -> Times:
    """In the due date's zone unless they name their own. Day, month and year are in the order nearest the due date."""
    zone = (due and due.tzinfo) or UTC
    readings: list[list[datetime | None]] = [[], [], []]
    for written in (parse(text) if text else None for text in texts):
        spellings = (written.month_first, written.day_first, written.year_first) if written else ("", "", "")
        for moments, reading in zip(readings, spellings, strict=True):
            moments.append(_with_a_clock(_moment(written, reading, zone), written, due) if written else None)
    times = _chosen(readings, texts, due)
    trusted = [
        None if _is_misread(text, moment, due) else moment for text, moment in zip(texts, times.moments, strict=True)
    ]
    return Times(trusted, times.is_guessed and any(trusted))
