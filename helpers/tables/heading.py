"""The top of a table: its title, its names, and what its columns hold."""

import re
from collections import Counter
from itertools import pairwise, zip_longest
from typing import Literal, NamedTuple
from unicodedata import normalize

from helpers.tables.cells import VALUES, Kind, kind
from helpers.tables.lines import Row
from helpers.tables.notes import shown, skipped

Header = int | Literal[False] | None

REMARK = re.compile(
    r"#\s|[*†©].* |[^:]*:$|\(\d+ rows?\b"
    r"|(?:data )?(?:sources?|notes?|exported|generated|downloaded|updated)(?: \w+)?:",
    re.I,
)
UNIT = re.compile(
    r"[(\[].*[)\]]|[$€£¥%]|°[CF]?|[kcm]?[mg][23²³]?|m?[sl]|km/h|m/s|kWh?|lbs?|ft|mph|sec|min|years"
    r"|USD|EUR"
)
YEAR = re.compile(r"(?:1[89]|20)\d\d")


class Heading(NamedTuple):
    """The names, the columns' kinds, the rows that hold the names, and the first rows of data.

    `label_words` is the most words that those rows have in their first cell.
    """

    names: list[str]
    kinds: list[Kind]
    rows: list[Row]
    data: list[Row]
    label_words: int


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def reach(row: Row) -> int:
    return max(i for i, cell in enumerate(row.cells, 1) if cell)


def is_remark(row: Row) -> bool:
    return bool(REMARK.match(filled(row)[0]))


def match(row: Row, kinds: list[Kind]) -> tuple[list[str], list[str]]:
    """In the columns of numbers and dates: the cells that belong, and those that do not."""
    found = [(c, kind(c), due) for c, due in zip(row.cells, kinds, strict=False) if due in VALUES]
    values = [cell for cell, actual, due in found if actual == due]
    return values, [cell for cell, actual, due in found if actual not in (due, "missing")]


def find_heading(rows: list[Row], header: Header, notes: list[str]) -> Heading:
    if not rows:
        raise ValueError("The file is empty.")
    sentences = sum(len(row.cells) == 1 and len(row.cells[0].split()) > 5 for row in rows)
    if sentences > len(rows) / 2 and len(rows[0].cells[0].split()) > 2:
        raise ValueError("This looks like prose, not a table. If it is one, add separator=.")
    if header:
        first = next((i for i, row in enumerate(rows) if row.line == header), -1)
        if first < 0:
            raise ValueError(f"header={header} is not a line with names on it.")
        kinds, end = _kinds(rows[first + 1 :]), first + 1
    else:
        wide = _wide_rows(rows)
        kinds = _kinds([rows[i] for i in wide[1:] or wide])
        first, end = _name_rows(rows, wide, kinds) if header is None else (0, 0)
    if end == len(rows):
        raise ValueError(f"There are no rows of data below {shown(rows[-1])}.")
    line = rows[first].line
    if first:
        notes.append(skipped(rows[:first], "the text above the table"))
    if header is None and first == end:
        notes.append(f"Kept line {line} as data. If it holds the names, add header={line}.")
    elif header is None and all(kind(cell) == "number" for cell in filled(rows[first])):
        notes.append(f"Took line {line} for names. If it is data, add header=False.")
    if end - first > 1:
        notes.append(f"Joined the names on lines {line} to {rows[end - 1].line}.")
    parts = zip_longest(*(row.cells for row in rows[first:end]), fillvalue="")
    names = [" ".join(" ".join(cell for cell in part if cell != "-").split()) for part in parts]
    names = [normalize("NFC", name) for name in names]  # accents as a keyboard types them
    if names[:1] == ["#"] and len(names) > len(rows[end].cells):  # as numpy.savetxt writes
        del names[0]
    labels = (len(row.cells[0].split()) for row in rows[end:] if any(row.cells[1:]))
    return Heading(names, kinds, rows[first:end], rows[end:], max(labels, default=5))


def _wide_rows(rows: list[Row]) -> list[int]:
    """The rows that spread over the table, as a title does not, and are no remarks."""
    plain = [i for i, row in enumerate(rows) if not is_remark(row)] or range(len(rows))
    reaches = {i: reach(rows[i]) for i in plain}
    counts = Counter([size for size in reaches.values() if size > 1] or [1])
    usual = max(counts, key=lambda size: (counts[size], size))
    if counts[usual] == 1 and len(plain) - counts.total() > 3 and len(rows[0].cells) == 1:
        usual = 1
    return [i for i in plain if reaches[i] >= usual or len(filled(rows[i])) > max(1, usual / 2)]


def _kinds(rows: list[Row]) -> list[Kind]:
    """What each column mostly holds, judged on rows from all through the sample."""
    columns = zip_longest(*(row.cells for row in rows[:: 1 + len(rows) // 30]), fillvalue="")
    votes = [Counter(kind(cell) for cell in column if cell) for column in columns]
    options: list[Kind] = ["number", "date", "word"]
    return [max(options, key=v.__getitem__) if v.keys() & options else "missing" for v in votes]


def _name_rows(rows: list[Row], wide: list[int], kinds: list[Kind]) -> tuple[int, int]:
    """Where the names begin and end. With no names, both are where the data begins."""
    first = wide[0]
    if not set(kinds) & set(VALUES):  # among words alone, names are words that do not recur
        top, below = rows[first].cells, [rows[i].cells for i in wide[1:]]
        recur = any(a and a == b for row in below for a, b in zip(top, row, strict=False))
        return first, first + (top in below or not recur)
    named = _holds_names(rows, first, kinds)
    for i in wide[1:20]:
        if _holds_names(rows, i, kinds) and _is_title(rows, first, i, kinds):
            first, named = i, True
        elif named:
            break
    if named:
        return first, first + 1 + _continues_names(rows, first, kinds)
    short = (i for i in range(first) if match(rows[i], kinds)[0] and not is_remark(rows[i]))
    start = next(short, first)
    above = rows[start - 1]
    # Too few names, whose long rows are refused later, or a first name such as `# of rooms`.
    if start and not rows[start].gap and len(filled(above)) > 1:
        fits = reach(above) >= reach(rows[start]) and _holds_names(rows, start - 1, kinds)
        return start - (fits or not is_remark(above)), start
    return start, start


def _holds_names(rows: list[Row], i: int, kinds: list[Kind]) -> bool:
    """Words above numbers are names, and so are years in order above other numbers."""
    values, words = match(rows[i], kinds)
    if len(words) > len(values):
        return True
    if not values or not all(map(YEAR.fullmatch, values)) or i + 1 == len(rows):
        return False
    steps = {int(later) - int(earlier) for earlier, later in pairwise(values)}
    others = [cell for row in rows[i + 1 : i + 11] for cell in match(row, kinds)[0]]
    if steps in ({1}, {5}, {10}, {-1}, {-5}, {-10}) and not all(map(YEAR.fullmatch, others)):
        return True
    in_order = all(0 < step <= 25 for step in steps) or all(-25 <= step < 0 for step in steps)
    return in_order and (bool(words) or not any(re.fullmatch(r"\d{3,5}", c) for c in others))


def _is_title(rows: list[Row], first: int, i: int, kinds: list[Kind]) -> bool:
    """Titles and lines such as `Samples,25` are narrower than the names on row i, or set apart."""
    above, row, words = rows[first:i], rows[i], match(rows[i], kinds)[1]
    if len(above) >= len(rows) - i or filled(above[0]) == filled(row) or _are_units(words):
        return False
    apart = row.gap and not rows[i + 1].gap
    if len(kinds) == 1:
        return apart or len(above[0].cells[0].split()) > 3
    narrow = all(len(filled(one)) == reach(one) < reach(row) for one in above)
    return narrow or (apart and (len(set(words)) > 1 or _are_years(match(row, kinds)[0])))


def _are_units(words: list[str]) -> bool:
    return any(map(UNIT.fullmatch, words))


def _are_years(values: list[str]) -> bool:
    return len(values) > 1 and all(map(YEAR.fullmatch, values))


def _continues_names(rows: list[Row], first: int, kinds: list[Kind]) -> bool:
    """Whether the next row holds units or more names. A stray word or two might be data."""
    if first + 1 == len(rows):
        return False
    upper, lower = rows[first].cells, rows[first + 1].cells
    values, words = match(rows[first + 1], kinds)
    if not values and _are_units(words):
        return True
    years = _are_years(values) and _holds_names(rows, first + 1, kinds)
    gaps = not all(upper[: len(kinds)] + lower[: len(kinds)]) or len(set(upper)) < len(upper)
    more = years or (not values and len(set(words)) > 1)
    return more and upper != lower and first + 2 < len(rows) and (gaps or "word" not in kinds)
