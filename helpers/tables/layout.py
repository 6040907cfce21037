"""Below the names: telling data from remarks and totals, and mending rows of the wrong length."""

import math
import re
from statistics import median_high

import pandas as pd

from helpers.tables.cells import VALUES, kind, number
from helpers.tables.heading import Heading, filled, is_remark, match
from helpers.tables.lines import SAMPLE, Row
from helpers.tables.notes import listed, quoted, shown, skipped

TOTAL = re.compile(r"(?:grand |sub-?)?totals?\b|(?:sum|average|mean):?$", re.I)
SUBTOTAL = re.compile(r"sub-? ?total\b", re.I)


def column_names(heading: Heading, separator: str) -> tuple[list[str], int]:
    """A name, perhaps empty, for each column; and how many cells a plain line has."""
    names, rows = heading.names, heading.data
    usual = median_high(len(row.cells) for row in rows)
    # R and pandas print a label before each row, with no name above it.
    labels = [row.cells[0] for row in rows if len(row.cells) == len(names) + 1 and row.cells[-1]]
    if names and labels and separator not in ",;" and usual == len(names) + 1:
        distinct = len({row.cells[0] for row in rows}) == len(rows)
        if distinct and (labels[:2] in (["0", "1"], ["1", "2"]) or kind(labels[0]) == "word"):
            names = ["", *names]
    return names or [""] * usual, max(usual, _needed(names))


def _needed(names: list[str]) -> int:
    return max((i for i, name in enumerate(names, 1) if name), default=len(names))


def find_data(rows: list[Row], heading: Heading, notes: list[str]) -> list[Row]:
    """The rows without footnotes, remarks, subtotals, and repeated names with their title."""
    names = [[cell.casefold() for cell in filled(row)] for row in heading.rows]
    kept, others = list[Row](), list[Row]()
    for row in _without_footnotes(rows, heading, notes):
        bare = row.cells[0][:2] == "# " or not any(row.cells[1:])
        if [cell.casefold() for cell in row.cells if cell] in names:
            while kept and len(filled(kept[-1])) == 1 and not _is_data(kept[-1], heading):
                others.append(kept.pop())
            others.append(row)
        elif SUBTOTAL.match(row.cells[0]) or (bare and is_prose(row, heading)):
            others.append(row)
        else:
            values, words = match(row, heading.kinds) if row.gap else ([], [])
            if not values and len(set(words)) > 1:
                raise ValueError(
                    f"Another table seems to start on line {row.line}: {shown(row)}. "
                    "Save each table in a file of its own, or give header= to skip the first."
                )
            kept.append(row)
    if others:
        lines = listed(f"line {row.line} ({shown(row)})" for row in sorted(others))
        notes.append(f"Skipped what is not data inside the table: {lines}.")
    if not kept:
        raise ValueError("There are no rows of data.")
    return kept


def _is_data(row: Row, heading: Heading) -> bool:
    """Whether the row is data beyond doubt."""
    values, words = match(row, heading.kinds)
    full = len(filled(row)) > sum(due != "missing" for due in heading.kinds) / 2
    if not set(heading.kinds) & set(VALUES):
        return full and not any(row.cells[len(heading.kinds) :])
    labeled = is_remark(row) and (bool(words) or not full or ":" in filled(row)[0])
    return bool(values) and len(values) >= len(words) and not labeled


def is_prose(row: Row, heading: Heading) -> bool:
    """Whether the row is a remark beyond doubt: it says so, or cannot be a row's label."""
    words = filled(row)[0].split()
    if _is_data(row, heading) or all(kind(word) == "number" for word in words):
        return False
    misplaced = len(heading.kinds) > 1 and row.cells[0] and match(row, heading.kinds)[1]
    wordy = len(words) > heading.label_words + (1 if len(row.cells) == 1 else 3)
    return is_remark(row) or (len(filled(row)) == 1 and bool(misplaced or wordy))


def _without_footnotes(rows: list[Row], heading: Heading, notes: list[str]) -> list[Row]:
    end = len(rows)
    while end > max(1, len(rows) - SAMPLE) and not _is_data(rows[end - 1], heading):
        end -= 1
    for i, row in enumerate(rows[end:], end):
        shaped = len(row.cells) >= len(heading.kinds) and not match(row, heading.kinds)[1]
        shaped &= len(filled(row)) > 1 and len(row.cells[0].split()) <= heading.label_words
        apart = row.gap and not all(one.gap for one in rows[max(1, end - 2) : end] or [rows[0]])
        if (apart and not shaped) or is_prose(row, heading):
            notes.append(skipped(rows[i:], "the text below the table"))
            return rows[:i]
    return rows


def mend(rows: list[Row], names: list[str], heading: Heading, mark: str, notes: list[str]) -> None:
    """Refuse long rows. Fill up short ones, and blank the cells that slid into another column."""
    width, needed = len(names), _needed(names)
    slid, cut, swallowed = [], [], []
    for row in rows:
        line, cells = row.line, row.cells
        if any(cells[width:]):
            raise ValueError(
                f"Line {line} has {len(cells)} cells where the table has {width} columns: "
                f"{shown(row)}. Put quotes around a cell that holds {mark!r}, or add the missing "
                "name. If the table was misjudged, give separator= or header=."
            )
        # Two stray quotes, such as ditto marks, make one cell of everything between them.
        if row.end > line and _holds_rows(row, heading, mark):
            swallowed.append(f"line {line}")
        if len(cells) < needed and (start := _slide_start(cells, heading)) is not None:
            slid.append(f"line {line} (from {quoted(cells[start])} on)")
            del cells[start:]
        elif len(cells) < needed:
            cut.append(f"line {line}")
        cells[:] = cells[:width] + [""] * (width - len(cells))
    for lines, note in [
        (swallowed, "A quoted cell runs over what may be rows, on {}."),
        (cut, "Too few cells on {}: the last columns are missing there."),
        (slid, "A separator is lacking on {}. Kept the row, with those cells missing."),
    ]:
        if lines:
            notes.append(note.format(listed(lines)))


def _holds_rows(row: Row, heading: Heading, mark: str) -> bool:
    """Whether a cell has a row's worth of separators, and its lines could be rows of data."""
    cells, lines = row.cells, mark.join(row.cells).split("\n")
    enough = max(1, len(cells) - 1)
    if all(cell.count(mark) < enough for cell in cells):
        return False
    among_values = (
        due in VALUES and "\n" in c for c, due in zip(cells, heading.kinds, strict=False)
    )
    if len(lines) <= row.end - row.line or any(among_values):
        return True  # a quote stands alone, or before a number
    # A cell in the first or last column leaves one line whole, which proves nothing.
    others = lines["\n" in cells[-1] : len(lines) - ("\n" in cells[0])]
    full = (line for line in others if line.count(mark) >= enough)
    return any(could_be_a_row(line.split(mark), heading) for line in full)


def could_be_a_row(cells: list[str], heading: Heading) -> bool:
    return _first_misfit(cells, heading) is None


def _first_misfit(cells: list[str], heading: Heading) -> int | None:
    """The first cell that does not belong in its column of numbers or dates."""
    for i, (cell, due) in enumerate(zip(cells, heading.kinds, strict=False)):
        if due in VALUES and kind(cell.strip()) not in (due, "missing"):
            return i
    return None


def _slide_start(cells: list[str], heading: Heading) -> int | None:
    if (i := _first_misfit(cells, heading)) is None:
        return None
    due, run_together = heading.kinds[i], cells[i][0].isdigit() and kind(cells[i]) == "word"
    while not run_together and i and heading.kinds[i - 1] == due:
        i -= 1
    return i


def is_labeled_total(row: Row) -> bool:
    return any(map(TOTAL.match, row.cells))


def possible_totals(rows: list[Row]) -> int:
    """How many of the last rows are labeled as totals, or have no label."""
    count = 0
    for row in reversed(rows[2:][-3:]):
        if row.cells[0] and not is_labeled_total(row):
            break
        count += 1
    return count


def sums_up(row: Row, above: pd.DataFrame, heading: Heading) -> bool:
    """Whether the row holds the columns' sums or means: a label alone could be a real name."""
    if any(map(TOTAL.match, match(row, heading.kinds)[1])):
        return True
    labeled, agree = is_labeled_total(row), []
    for j, column in above.items():
        if column.dtype.kind in "if" and (found := number(row.cells[j])):
            aims = [column.sum(), column.mean()] if labeled else [column.sum()]
            pairs = [(float(value), aim) for value in found[0].values() for aim in aims if aim]
            agree.append(any(math.isclose(*p, rel_tol=5e-3 if labeled else 1e-9) for p in pairs))
    if labeled:
        return any(agree) and sum(agree) >= len(agree) / 3
    return len(agree) > 1 and all(agree) and len(above) > 3
