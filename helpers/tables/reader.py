"""`read_table`: a learner's own file, as people really save it, into a DataFrame."""

import sys
from functools import lru_cache
from itertools import islice, takewhile
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.numerics.checks import counted
from helpers.tables import files, layout
from helpers.tables.cells import Options
from helpers.tables.columns import convert
from helpers.tables.heading import Header, find_heading
from helpers.tables.lines import SMALLEST_SAMPLE, Row, lines_of, sample_size, split
from helpers.tables.notes import listed, quoted, skipped
from helpers.tables.parsing import Parsed, parse
from helpers.tables.separators import delimited
from helpers.tables.survey import Survey, survey


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    header: Header = None,
    separator: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    text: str | list[str] | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, aligned text or Excel file into numbers, dates and words.

    What was skipped or converted is printed, and kept in `frame.attrs["notes"]`. The path is
    usually enough. Where a file can be read in two ways, a ValueError names the argument to add:

    sheet: the name of the workbook's sheet.
    header: the line that holds the names, counting from 1, or False if none does.
    separator: the character between cells, or " " for any run of spaces.
    decimal: "." or ",", for numbers such as 1,234.
    day_first: True or False, for dates such as 03/04/2021.
    text: the columns to keep as they are written.
    encoding: such as "cp1251", for a file not in UTF-8, UTF-16 or Windows-1252.
    """
    _check_arguments(path, header, separator, decimal, day_first, encoding)
    text = [text] if isinstance(text, str) else list(text or [])
    notes: list[str] = []
    try:
        file, stored = files.contents(path)
        if stored[:4] in (files.ZIP, files.OLD_EXCEL):
            data, separator = files.sheet_text(stored, sheet, notes), ""
        else:
            data, separator = delimited(files.as_utf8(stored, encoding), separator)
        options = Options(decimal, day_first, text, separator)
        frame = _read(data, file if data is stored else None, header, options, notes)
    except ValueError as error:
        name = str(path).strip("\"' \n").replace("\\", "/").rstrip("/").rpartition("/")[2]
        cause = _misread(encoding) if isinstance(error, UnicodeError) else error
        raise ValueError(f"{name}: {cause}") from None
    frame.attrs["notes"] = notes
    console = getattr(sys.stdout, "encoding", None) or "utf-8"
    for note in notes:
        print(note.encode(console, "replace").decode(console))
    return frame


def _misread(encoding: str | None) -> str:
    if encoding:
        return f"The file cannot be read with encoding={encoding!r}."
    return "The file is damaged, or mixes encodings. Save it again as UTF-8, or give encoding=."


def _check_arguments(
    path: object,
    header: object,
    separator: object,
    decimal: object,
    day_first: object,
    encoding: str | None,
) -> None:
    if not isinstance(path, str | Path) or not str(path).strip():
        raise ValueError('Give the path of a file, as in read_table("houses.csv").')
    if "://" in str(path):
        raise ValueError("read_table reads files on this computer. Download the file first.")
    if not (header is None or header is False or (type(header) is int and header > 0)):
        raise ValueError("header= is the line of the names, counting from 1, or False for none.")
    if separator is not None and not (
        isinstance(separator, str) and len(separator.encode()) == 1 and separator not in '"\r\n'
    ):
        raise ValueError('separator= is one ASCII character, such as ";".')
    if decimal not in (None, ".", ","):
        raise ValueError('decimal= is "." or ",".')
    if day_first not in (None, True, False):
        raise ValueError("day_first= is True or False.")
    try:
        b"a".decode(encoding or "utf-8", "replace")
    except (LookupError, TypeError):
        raise ValueError('encoding= is the name of an encoding, such as "cp1251".') from None


def _read(
    data: memoryview, file: Path | None, header: Header, options: Options, notes: list[str]
) -> pd.DataFrame:
    """The table in `data`. `file` holds the same bytes, unless it is None."""
    separator = options.separator or "\t"
    top = (row for row in split(data, separator) if row.cells)
    comments = sum(1 for _ in takewhile(lambda line: line[:1] == b"#", lines_of(data)))
    sample = list(islice(top, (header or comments) + SMALLEST_SAMPLE))
    sample += islice(top, sample_size(len(sample[-1].cells) if sample else 0) - SMALLEST_SAMPLE)
    heading = find_heading(sample, header, notes)
    names, width = layout.column_names(heading, separator)
    found = survey(data, separator, heading, width, len(names))
    if len(found.rows) * len(names) > files.MAX_CELLS:
        raise ValueError(f"The table is past the limit of {files.MAX_CELLS:,} cells.")
    rows = layout.find_data(found.rows, heading, notes)
    if found.empty:
        notes.append(f"Skipped {counted(found.empty, 'empty row')}.")
    layout.mend(rows, names, heading, separator, notes)
    table = lru_cache(1)(lambda end: _frame(found, file, rows[:end], names, options))
    # A row is a total only if the rows above bear it out. Its label would spoil a column, so a
    # labeled row is left out of the table that it is compared with.
    end = len(rows) - layout.possible_totals(rows)
    while totals := rows[end:]:
        extra = 0 if any(map(layout.is_labeled_total, totals)) else len(totals)
        frame, places, _ = table(end + extra)
        above = frame.iloc[: len(frame) - extra].set_axis(places, axis="columns")
        if all(layout.sums_up(row, above, heading) for row in totals):
            notes.append(skipped(totals, "a summary of the rows above it"))
            break
        end += 1
    frame, _, said = table(end)
    notes += said
    return frame


def _frame(
    found: Survey, file: Path | None, rows: list[Row], names: list[str], options: Options
) -> tuple[pd.DataFrame, list[int], list[str]]:
    """The table, its columns' places in the file, and what to say about them."""
    unique, notes = _distinct(names), []
    if unknown := [name for name in options.text if name not in unique]:
        raise ValueError(
            f"text= names {quoted(unknown[0])}, but the columns are {listed(map(quoted, unique))}."
        )
    columns, marks = parse(found, file, rows, unique, options)
    used = [j for j, name in enumerate(names) if name or not _is_empty(columns[j])]
    if len(used) < len(names):
        notes.append(f"Skipped {counted(len(names) - len(used), 'empty column')}.")
    if new := [quoted(unique[j]) for j in used if unique[j] != names[j]]:
        notes.append(f"Named the columns whose name was missing or repeated: {listed(new)}.")
    frame = convert({unique[j]: columns[j] for j in used}, options._replace(marks=marks), notes)
    return frame, used, notes


def _is_empty(column: object) -> bool:
    return isinstance(column, Parsed) and bool(np.isnan(column.values).all())


def _distinct(names: list[str]) -> list[str]:
    """Number the nameless columns and the second of two with one name."""
    taken, result = set(names), dict[str, None]()
    for position, name in enumerate(names, 1):
        if not name or name in result:
            stem, suffix = (name, 2) if name else ("column", position)
            while (name := f"{stem}_{suffix}") in taken:
                suffix += 1
            taken.add(name)
        result[name] = None
    return list(result)
