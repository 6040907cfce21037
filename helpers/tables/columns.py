"""Turning columns of text into numbers, dates or words. Each spelling is read only once."""

from collections import defaultdict
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers.numerics.checks import counted
from helpers.tables.cells import VALUES, Options, kind
from helpers.tables.dates import to_dates
from helpers.tables.notes import listed, missing, quoted
from helpers.tables.numbers import KEPT_AS_CODES, are_codes, to_numbers
from helpers.tables.parsing import Parsed
from helpers.tables.spellings import Cells, as_strings, distinct, spelled

MAX_CATEGORIES = 1000


def convert(
    columns: dict[str, NDArray[Any] | Parsed], options: Options, notes: list[str]
) -> pd.DataFrame:
    """The finished table. Columns that were changed in the same way share a note."""
    result, changes = {}, defaultdict(list)
    for name, column in columns.items():
        if isinstance(column, Parsed):
            result[name], said = column
        else:
            result[name] = _column(name, column, options, said := [])
        for change in said:
            changes[change].append(quoted(name))
    notes.extend(f"{listed(names)}: {change}." for change, names in changes.items())
    return pd.DataFrame(result, copy=False)


def _column(name: str, column: NDArray[Any], options: Options, said: list[str]) -> Any:
    written, codes = distinct(column)
    votes = list(map(kind, as_strings(column[:: 1 + len(column) // 30])))
    if set(votes) == {"missing"}:
        votes = list(map(kind, as_strings(written[:30])))
    value = max(VALUES, key=votes.count)
    due: str = "word" if votes.count(value) < max(1, votes.count("word")) else value
    if name in options.text:
        due = "text"
    if due == "date" and written.dtype != object:
        dates = to_dates(name, written, options.day_first, said)
        if dates is not None:
            return dates.take(codes)
    cells, values = spelled(written, codes), None
    if due == "word":
        values = _words(cells, said)
    elif due == "number" and are_codes(cells.spellings):
        said.append(KEPT_AS_CODES)
    elif due in VALUES and not said:
        values = _values(name, cells, due, options, said)
    return (_as_text(cells.spellings) if values is None else values).take(cells.codes)


def _values(name: str, cells: Cells, due: str, options: Options, said: list[str]) -> Any:
    """Numbers or dates, with a gap for each spelling that means missing; or None."""
    spellings = np.array(cells.spellings, dtype=object)
    kinds = np.array(list(map(kind, cells.spellings)), dtype=object)
    gaps = kinds == "missing"
    if len(rows := np.flatnonzero((~gaps & (kinds != due))[cells.codes])):
        where = ", ".join(f"{quoted(spellings[cells.codes[i]])} in row {i}" for i in rows[:4])
        more = f", among {counted(len(rows), 'such cell')}" if len(rows) > 4 else ""
        said.append(f"kept as text, because of {where}{more} (the first row is 0)")
        return None
    present = spellings[~gaps].tolist()
    if due == "number":
        values = to_numbers(name, present, gaps.any(), options, said)
    else:
        width = (max(map(len, present)) + 7) // 8 * 8
        values = to_dates(name, np.array(present, f"S{width}"), options.day_first, said)
    if values is None:
        return None
    said += missing(set(spellings[gaps]))
    return pd.Series(values, np.flatnonzero(~gaps)).reindex(range(len(gaps))).to_numpy()


def _as_text(spellings: list[str]) -> Any:
    cells = spellings if all(spellings) else [cell or None for cell in spellings]
    return pd.array(np.array(cells, dtype=object), dtype="str", copy=False)


def _words(cells: Cells, said: list[str]) -> Any:
    """Categories that differ only in capitals, spaces, a period or Unicode form become one."""
    spellings, codes = cells
    keys = [normalize("NFKC", cell).casefold() for cell in spellings[:MAX_CATEGORIES]]
    if set(keys) <= {"true", "false"}:
        return np.array(keys) == "true"
    if totals := [i for i, key in enumerate(keys) if key in ("total", "totals", "grand total")]:
        said.append(f"kept row {np.argmax(codes == totals[0])}, which may be a total")
    if len(spellings) > min(MAX_CATEGORIES, max(20, len(codes) // 2)):
        return None
    keys = [" ".join(key.removesuffix(".").split()) or key for key in keys]
    spellings = [normalize("NFC", cell) for cell in spellings]
    usual: dict[str, str] = {}
    for i in np.argsort(-np.bincount(codes), kind="stable") if len(set(keys)) < len(keys) else []:
        usual.setdefault(keys[i], spellings[i])
    pairs = [(cell, usual.get(key, cell)) for key, cell in zip(keys, spellings, strict=True)]
    if changes := [f"{quoted(old)} as {quoted(new)}" for old, new in pairs if old != new]:
        said.append(f"read {listed(changes)}")
    return _as_text([new for _, new in pairs])
