"""The dates and times that are asked: the ends of months and years, leap days, and ordinary ones."""

from datetime import date, datetime, time, timedelta
from typing import Any

_DAYS = [
    *(date(2024, month, day) for month, day in ((3, 14), (3, 15), (3, 16), (3, 17), (1, 1), (1, 31), (2, 28), (2, 29))),
    *(date(2024, month, day) for month, day in ((3, 1), (4, 30), (6, 5), (7, 20), (10, 9), (11, 12), (12, 31))),
    *(date(2023, month, day) for month, day in ((2, 28), (3, 1), (3, 15), (5, 6), (8, 31), (9, 18), (12, 31))),
    *(date(2025, 1, 1), date(2025, 2, 28), date(2008, 2, 29), date(2006, 3, 15), date(2000, 2, 29), date(1999, 12, 5)),
]
_TIMES = [time(*pair) for pair in ((8, 15), (0, 0), (0, 30), (7, 5), (11, 59), (12, 0), (12, 30), (17, 45), (23, 59))]

DATES: dict[Any, list[Any]] = {
    date: _DAYS,
    time: _TIMES,
    datetime: [datetime.combine(day, _TIMES[n * step % len(_TIMES)]) for n, day in enumerate(_DAYS) for step in (1, 4)],
    timedelta: [timedelta(days, 60 * minutes) for days in (0, 1, 7, 30, 366) for minutes in (0, 1, 90)],
}
