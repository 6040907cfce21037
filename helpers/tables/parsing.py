"""The rows of data through pandas' parser, as numbers or as cells still to be read."""

import csv
import io
import re
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers.tables.cells import EXACT_IN_FLOAT, MISSING, PLAIN, USUAL_MISSING, Options, kind
from helpers.tables.lines import BREAK, Row, as_line
from helpers.tables.notes import missing
from helpers.tables.numbers import PADDED, clear_marks
from helpers.tables.survey import Survey

LONGEST_VALUE = 60
SWAP_MARKS = str.maketrans(",.", ".,")
# Before 3.1, pandas' default misses the last digit of some floats.
EXACT = {"float_precision": "round_trip"} if pd.__version__.startswith("3.0.") else {}


class Parsed(NamedTuple):
    """A column that pandas has read as numbers, and what to say about it."""

    values: NDArray[Any]
    said: list[str]


def parse(
    survey: Survey, file: Path | None, rows: list[Row], names: list[str], options: Options
) -> tuple[list[NDArray[Any] | Parsed], frozenset[str]]:
    """The columns, and the decimal marks that `rows` bear out.

    Each column is read in the cheapest form that suits its cells in `rows`: as numbers, as bytes
    of a fixed width, or as strings. If a cell elsewhere does not fit, it is read again as strings.
    """
    samples = [set(cells) for cells in zip(*(row.cells for row in rows), strict=True)]
    samples = [set() if "word" in map(kind, cells) else cells for cells in samples]
    marks = frozenset[str]().union(*(clear_marks(cells, options.separator) for cells in samples))
    mark = "," if marks == {","} and options.separator not in "," else "."
    settled = marks == {mark} and options.decimal in (None, mark)
    pointed, markers, types = {}, {}, {}
    for j, cells in enumerate(samples):
        point, gaps = mark in "".join(cells), set(filter(MISSING.fullmatch, cells))
        sure = settled or not point or clear_marks(cells, survey.separator)
        plain = cells == {""} or _are_plain(cells - gaps, mark)
        if sure and plain and names[j] not in options.text:
            pointed[j], markers[j] = point, gaps
        else:
            types[j] = _text_type(cells)
    source = _source(survey, file, rows)
    gap_words = {j: [*USUAL_MISSING, *found] for j, found in markers.items()}
    frame = _read(source, decimal=mark, dtype=types or None, na_values=gap_words)
    columns: dict[int, Any] = {j: _whole_cells(frame[j].to_numpy()) for j in types}
    thousands = cache(
        lambda: bool(re.search(rb"[%b]000(?<!:\d\d.000)" % mark.encode(), survey.data))
    )
    for j in markers:
        columns[j] = _numbers(frame[j], pointed[j], markers[j], mark, settled, thousands)
    if failed := [j for j, column in columns.items() if column is None]:
        frame = _read(source, usecols=failed, dtype=object)
        columns |= {j: frame[j].to_numpy() for j in failed}
    tall = "".join(cell for row in rows if row.end > row.line for cell in row.cells)
    if not options.separator or "\r" in tall or (tall and source.text != file):
        columns = {j: _with_line_feeds(column) for j, column in columns.items()}
    return [columns[j] for j in range(len(names))], marks


def _are_plain(cells: set[str], mark: str) -> bool:
    plain = (cell.translate(SWAP_MARKS) for cell in cells) if mark == "," else cells
    return (
        bool(cells) and all(map(PLAIN.fullmatch, plain)) and not any(map(PADDED.fullmatch, cells))
    )


def _text_type(cells: set[str]) -> Any:
    """For dates and codes, bytes with some to spare: pandas makes those several times faster."""
    longest = max((len(cell.encode()) for cell in cells), default=0)
    return f"S{(longest + 10) // 8 * 8}" if 0 < longest <= LONGEST_VALUE else object


class _Source(NamedTuple):
    """A file or its mended text, whether its first line holds names, and the shape of its data."""

    text: Path | bytes
    named: bool
    separator: str
    height: int
    width: int


def _source(survey: Survey, file: Path | None, rows: list[Row]) -> _Source:
    """The file itself if pandas will find just the rows of data in it: it reads that fastest."""
    data, starts, separator = survey.data, survey.starts, survey.separator

    def as_pandas_splits(first: int, end: int) -> list[str]:
        text = io.StringIO(str(data[starts[first] : starts[end]], "utf-8"))
        try:
            [cells] = csv.reader(text, delimiter=separator, strict=True)
        except (csv.Error, ValueError):
            return []
        return list(map(str.strip, cells))

    dropped, mended, top = survey.taken.copy(), {}, rows[0].line - 1
    for line, end, cells, _ in rows:
        cells = cells + [""] * (survey.width - len(cells))
        if as_pandas_splits(line - 1, end) == cells:
            dropped[line - 1 : end] = False
        else:
            mended[line - 1] = as_line(cells, separator)
    shape = separator, len(rows) + survey.unread, survey.width
    above = as_pandas_splits(0, top)
    bare = top == 0 or (any(above) and len(above) == survey.width)
    if file and bare and not (mended or dropped[top:].any()):
        return _Source(file, top > 0, *shape)
    parts, line = list[Any](), 0
    for i in np.flatnonzero(dropped).tolist():
        parts += [data[starts[line] : starts[i]], mended.get(i, b"")]
        line = i + 1
    return _Source(b"".join([*parts, data[starts[line] :]]), False, *shape)


def _read(source: _Source, **how: Any) -> pd.DataFrame:
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        frame = pd.read_csv(
            io.BytesIO(source.text) if isinstance(source.text, bytes) else source.text,
            sep=source.separator,
            header=0 if source.named else None,
            names=range(source.width),
            index_col=False,
            compression=None,
            keep_default_na=False,
            **how | EXACT,
        )
    if len(frame) != source.height:
        raise ValueError("The file changed while it was being read. Try again.")
    return frame


def _whole_cells(cells: NDArray[Any]) -> NDArray[Any] | None:
    """None if a cell fills its bytes, and so may have been cut short."""
    if cells.dtype != object and cells[:, None].view(np.uint8)[:, -1].any():
        return None
    return cells


def _numbers(
    column: pd.Series,
    pointed: bool,
    markers: set[str],
    mark: str,
    settled: bool,
    thousands: Callable[[], bool],
) -> Parsed | None:
    """None if a cell is no number, would lose digits, or has a mark that may mean thousands.

    `thousands` tells whether the text has the likes of 2.000, which no float would show.
    """
    if column.dtype.kind not in "if":
        column = column.astype(object)
        cells = column[[type(cell) not in (int, float) for cell in column]].astype("str")
        plain = cells.str.translate(SWAP_MARKS) if mark == "," else cells
        gaps = pd.to_numeric(plain, errors="coerce").isna()
        markers = markers | {cell.strip() for cell in set(cells[gaps])}
        if not (gaps.any() and all(map(MISSING.fullmatch, markers))):
            return None
        column[cells.index] = plain.mask(gaps).to_numpy(float)
        column = column.astype(float)
    values = column.to_numpy()
    values.flags.writeable = True
    if values.dtype.kind == "f" and not pointed:
        if not settled or mark == ",":
            pointed = not np.isnan(values).any() or (np.floor(values) < values).any()
        largest = max(np.fmax.reduce(values), -np.fmin.reduce(values))
        doubtful = not settled and (pointed or (largest > 0 and thousands()))
        if doubtful or largest >= EXACT_IN_FLOAT:
            return None
    return Parsed(
        values, ["read decimal commas"] * bool(pointed and mark == ",") + missing(markers)
    )


def _with_line_feeds(column: Any) -> Any:
    if isinstance(column, Parsed):
        return column
    if column.dtype != object:
        mended = np.strings.replace(column, b"\r\n", b"\n")
        return np.strings.replace(mended, BREAK.encode(), b"\n").astype(column.dtype)
    cells = column.tolist()
    return np.array([cell.replace("\r\n", "\n").replace(BREAK, "\n") for cell in cells], object)
