"""A column of dates, however they are spelled.

A million dates have few shapes, such as `11/11/1111 11:11`. Each shape is matched once, and NumPy
reads the digits of all its dates from the places that the match gives.
"""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.tables.cells import MISSING, date_match
from helpers.tables.notes import missing, quoted
from helpers.tables.spellings import alike, as_strings

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MOST_TICKS = 2**63 - 10**9


def to_dates(
    name: str, cells: NDArray[Any], day_first: bool | None, said: list[str]
) -> NDArray[Any] | None:
    """The dates that these bytes spell. None if one is no date, with the reason if it seems one."""
    letters = np.ascontiguousarray(cells).view(np.uint8).reshape(len(cells), -1)
    digits = letters - ord("0")
    shapes, codes = alike((letters - (digits - 1) * (digits < 10)).view(cells.dtype).ravel())
    order = np.argsort(codes.astype(np.min_scalar_type(len(shapes))), kind="stable")
    groups, markers = [], set()
    for shape, rows in zip(shapes, np.split(order, np.bincount(codes).cumsum()[:-1]), strict=True):
        if match := date_match(text := shape.decode().strip()):
            own = digits.take(rows, axis=0)[:, shape.find(text.encode()) :]
            groups.append((rows, match.groupdict(""), _numbers(match, own)))
            continue
        markers.update(as_strings(alike(cells[rows])[0]))
        if not all(map(MISSING.fullmatch, markers)):
            return None
    notes = []
    if unordered := [(rows, n["left"], n["right"]) for rows, _, n in groups if "left" in n]:
        rows, left, right = map(np.concatenate, zip(*unordered, strict=True))
        if not np.isin(np.minimum(left, right), range(1, 13)).all():
            return None
        if day_first is None:
            day_first = _is_day_first(name, left, right, cells, rows)
        notes.append(f"read dates with the {'day' if day_first else 'month'} first")
    if any(len(texts["year"]) == 2 for _, texts, _ in groups):
        notes.append("read two-digit years as 1969 to 2068")
    if any(texts["sign"] for _, texts, _ in groups):
        notes.append("converted times to UTC")
    unit = "ns" if any(len(texts["fraction"]) > 6 for _, texts, _ in groups) else "us"
    dates, unreal = np.full(len(cells), "NaT", f"M8[{unit}]"), np.zeros(len(cells), bool)
    for rows, texts, numbers in groups:
        dates[rows], unreal[rows] = _moments(texts, numbers, day_first, unit)
    if unreal.any():
        said.append(f"kept as text, because {quoted(as_strings(cells[unreal][:1])[0])} is no date")
        return None
    said += notes + missing(markers)
    return dates


def _numbers(match: re.Match[str], digits: NDArray[Any]) -> dict[str, Any]:
    """For each part of the shape that is written in digits, its value in every row."""
    numbers = {}
    for part, text in match.groupdict("").items():
        if text.isdigit():
            numbers[part] = digits[:, match.start(part)].astype(np.int32)
            for place in range(*match.span(part))[1:9]:
                numbers[part] = numbers[part] * 10 + digits[:, place]
    return numbers


def _is_day_first(name: str, left: Any, right: Any, cells: NDArray[Any], rows: Any) -> bool:
    days_first, months_first = left.max() > 12, right.max() > 12
    if days_first and months_first:
        raise ValueError(
            f"In {quoted(name)}, some dates put the day first and some the month. "
            f"Correct the file, or keep them as they are with text=[{name!r}]."
        )
    if not (days_first or months_first) and len(doubts := rows[left != right]):
        raise ValueError(
            f"In {quoted(name)}, {quoted(cells[doubts.min()].decode().strip())} could have the "
            "day or the month first. Add day_first=True or day_first=False."
        )
    return not months_first


def _moments(
    texts: dict[str, str], numbers: dict[str, Any], day_first: bool | None, unit: str
) -> tuple[Any, Any]:
    """The dates of one shape, and which of them the calendar or the clock does not have."""
    if "left" in numbers:
        day, month = (numbers["left"], numbers["right"])[:: 1 if day_first else -1]
    elif "month" in numbers:
        day, month = numbers["day"], numbers["month"]
    else:
        day, month = numbers["day"], MONTHS.index(texts["month"][:3].lower()) + 1
    year, hour, minute, second, fraction, east_hours, east_minutes = (
        numbers.get(part, np.int32(0))
        for part in ["year", "hour", "minute", "second", "fraction", "east_hours", "east_minutes"]
    )
    if len(texts["year"]) == 2:
        year = year + np.where(year < 69, 2000, 1900)  # as in the C library
    months = (year - 1970) * 12 + month - 1
    firsts = np.arange(months.min(), months.max() + 2).astype("M8[M]").astype("M8[D]").astype(int)
    months -= months.min()
    unreal = (year < 1) | (month < 1) | (month > 12) | (day < 1) | (day > np.diff(firsts)[months])
    half = texts["half"].lower()
    unreal |= (hour > (12 if half == "am" else 23)) | (minute > 59) | (second > 59)
    unreal |= (east_hours > 23) | (east_minutes > 59)
    if half:
        hour = hour % 12 + 12 * (half == "pm")
    east = (east_hours * 60 + east_minutes) * (-1 if texts["sign"] == "-" else 1)
    seconds = (firsts[months] + day - 1) * 86400 + ((hour * 60 + minute - east) * 60 + second)
    places = 9 if unit == "ns" else 6
    unreal |= np.abs(seconds) > MOST_TICKS // 10**places
    ticks = seconds * 10**places + fraction * 10 ** max(0, places - len(texts["fraction"]))
    return ticks.view(f"M8[{unit}]"), unreal
