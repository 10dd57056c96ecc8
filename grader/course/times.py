"""Due dates, and the times that an LMS or a form records."""

import re
from datetime import UTC, date, datetime, time, tzinfo
from functools import lru_cache

from dateutil import parser

from grader.errors import GraderError

_REWRITES = [
    (r"\s*\(?[월화수목금토일]요일\)?,?|\([월화수목금토일]\)", " "),
    (r"(\d{4})(?:년|\.) ?(\d\d?)(?:월|\.) ?(\d\d?)[일.]?", r"\1-\2-\3 "),
    (r"오전 ?([\d:]+)|([\d:]+) ?오전", r"\1\2 AM"),
    (r"오후 ?([\d:]+)|([\d:]+) ?오후", r"\1\2 PM"),
    (r"(?:GMT|UTC)(?=[-+]\d)", ""),  # dateutil reads GMT+9 with the opposite sign
]
_HOURS = {
    "UTC": 0,
    "GMT": 0,
    "Z": 0,
    "KST": 9,
    "JST": 9,
    "CET": 1,
    "CEST": 2,
    "EST": -5,
    "EDT": -4,
    "PST": -8,
    "PDT": -7,
}


def read_deadline(text: str, zone: tzinfo | None) -> datetime:
    """A date alone means the end of that day. A deadline's last minute counts in full."""
    text = re.sub(r"^(\d{4})[-./] ?(\d\d?)[-./] ?(\d\d?)\.?", lambda day: f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}", text)
    text = re.sub(r" (\d:)", r" 0\1", text)
    try:
        moment = (
            datetime.fromisoformat(text) if len(text) > 10 else datetime.combine(date.fromisoformat(text), time(23, 59))
        )
    except ValueError:
        raise GraderError(f"cannot read the time '{text}'. Write it as 2027-03-14 23:59.") from None
    if not (moment.tzinfo or zone):
        raise GraderError("a due date needs a time zone. Add a line such as `timezone: Asia/Seoul`.")
    return moment.replace(second=moment.second or 59, microsecond=999_999, tzinfo=moment.tzinfo or zone)


def _offset(name: str | None, seconds: int | None) -> int | None:
    """Raises KeyError for a zone's name that is unknown, or has several meanings."""
    return _HOURS[name] * 3600 if name and seconds is None else seconds


@lru_cache(maxsize=4096)
def _readings(text: str, zone: tzinfo) -> tuple[datetime, datetime] | None:
    """With the month first, and with the day first."""
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    if not re.search(r"\d{4}|\d+/\d+/\d+", text):
        return None

    def read(*, dayfirst: bool) -> datetime:
        moment: datetime = parser.parse(text, dayfirst=dayfirst, tzinfos=_offset, default=datetime(2000, 1, 1))
        return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(zone)

    try:
        return read(dayfirst=False), read(dayfirst=bool(re.match(r"\s*\d\d?[-/.]", text)))
    except (ValueError, OverflowError, KeyError):
        return None


def read_times(texts: list[str], due: datetime | None) -> list[datetime | None]:
    """One file's times, in the due date's zone unless they name their own.

    A date such as 3/13 settles whether the day comes first. Failing that, the order nearer the due date is meant.
    """
    pairs = [_readings(text, due.tzinfo or UTC if due else UTC) for text in texts]
    known = [pair for pair in pairs if pair]
    numbers = [
        tuple(map(int, match.groups())) for text in texts if (match := re.match(r"\s*(\d\d?)[-/.](\d\d?)", text))
    ]
    if settling := [first > 12 for first, second in numbers if max(first, second) > 12]:
        day_first = settling[0]
    else:
        day_first = due is not None and sum((abs(b - due) - abs(a - due)).total_seconds() for a, b in known) < 0
    return [pair and pair[day_first] for pair in pairs]
