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
_ZONES = {"KST": 9 * 3600}


def read_deadline(text: str, zone: tzinfo | None) -> datetime:
    """A date alone means the end of that day. A deadline's last minute counts in full."""
    try:
        moment = (
            datetime.fromisoformat(text) if len(text) > 10 else datetime.combine(date.fromisoformat(text), time(23, 59))
        )
    except ValueError:
        raise GraderError(f"cannot read the time '{text}'. Write it as 2027-03-14 23:59.") from None
    if not (moment.tzinfo or zone):
        raise GraderError("a due date needs a time zone. Add a line such as `timezone: Asia/Seoul`.")
    return moment.replace(second=moment.second or 59, microsecond=999_999, tzinfo=moment.tzinfo or zone)


@lru_cache(maxsize=4096)
def read_time(text: str, due: datetime | None) -> datetime | None:
    """In the due date's zone unless it names its own. Of 3/4 and 4/3, the one nearer the due date is meant."""
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    if not re.search(r"\d{4}|\d+/\d+/\d+", text):
        return None
    orders = (False, True) if due and re.match(r"\s*\d\d?[-/.]", text) else (False,)
    try:
        readings = [
            parser.parse(text, dayfirst=order, tzinfos=_ZONES, default=datetime(2000, 1, 1)) for order in orders
        ]
    except (ValueError, OverflowError):
        return None
    moments: list[datetime] = [
        moment.replace(tzinfo=moment.tzinfo or (due.tzinfo if due else UTC)) for moment in readings
    ]
    return min(moments, key=lambda moment: abs(moment - (due or moment)))
