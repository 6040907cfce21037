"""Picking out the rows that need a close look: the first, the last, and the irregular ones.

NumPy measures every line. The rest are plain rows of data, which only pandas reads.
"""

import os
from codecs import BOM_UTF8
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers.tables.heading import Heading
from helpers.tables.layout import could_be_a_row, is_prose
from helpers.tables.lines import SAMPLE, Row, lines_of, sample_size, split
from helpers.tables.measures import Lines, Plain, measure

BLOCK = 3_000_000  # bytes
FAR = 10_000  # lines
OPENERS = [BOM_UTF8, b"# ", b"---", b"subt", b"sub-t", b"sub t"]


class Survey(NamedTuple):
    """The text, where its lines begin, the rows read closely, and which lines those take up.

    `unread` counts the other rows, and `empty` the lines with nothing in them.
    """

    data: memoryview
    separator: str
    width: int
    starts: NDArray[Any]
    rows: list[Row]
    taken: NDArray[Any]
    unread: int
    empty: int


def survey(data: memoryview, separator: str, heading: Heading, width: int, used: int) -> Survey:
    """Look over the lines below the names. A plain row has `width` cells, none past `used`."""
    tail = bytes(data[-1000:])
    data = data[: len(data) - len(tail) + len(tail.rstrip(b"\r\n"))]
    above = heading.rows[-1].end if heading.rows else heading.data[0].line - 1
    head = list(islice(lines_of(data), above))
    names = head[heading.rows[0].line - 1 :] if heading.rows else []
    names = [line.removeprefix(BOM_UTF8).strip().removeprefix(b'"') for line in names]
    openers = OPENERS + [line[: max(8, line.find(ord(separator)))] for line in names if line]
    tall = any(row.end > row.line for row in heading.data)
    plain = Plain(ord(separator), width, used, openers, tall)
    lines = _measure_all(data, plain, sum(map(len, head)))
    starts, empty, inner, odd, *_ = lines
    taken = np.zeros(len(empty), bool)
    taken[:above], empty[:above], odd[:above] = True, False, False
    _settle_doubts(data, separator, heading, lines, above)

    regular = ~(odd | empty | taken)
    heads, count = regular & ~inner, sample_size(width)
    odd[np.flatnonzero(heads[1:] > regular[:-1])[:FAR] + 1] = True  # another table may start
    odd[np.flatnonzero(heads[: above + FAR])[:count]] = True
    odd[-FAR:][np.flatnonzero(heads[-FAR:])[-count:]] = True
    rows, end = [], -1
    for i in np.flatnonzero(odd > empty).tolist():
        if i > end:
            reader = split(data, separator, starts[i], i + 1)
        if i >= end:
            line, end, cells, _ = next(reader)
            taken[i:end], empty[i:end] = True, not cells
            if cells:
                rows.append(Row(line, end, cells, bool(i and empty[i - 1])))
    starts[0] = len(BOM_UTF8) if data[:3] == BOM_UTF8 else 0
    unread = len(empty) - int(np.count_nonzero(taken | empty | inner))
    gaps = int(np.count_nonzero(empty))
    return Survey(data, separator, max(width, used), starts, rows, taken, unread, gaps)


def _settle_doubts(
    data: memoryview, separator: str, heading: Heading, lines: Lines, above: int
) -> None:
    """Mark as irregular what only its words can show: a swallowed row, or a remark."""
    full = np.flatnonzero(lines.full[above:]) + above
    firsts = np.flatnonzero(~lines.inner) if len(full) else full
    for i in full.tolist():
        line = str(data[lines.starts[i] : lines.starts[i + 1]], "utf-8").replace('"', "")
        if could_be_a_row(line.split(separator), heading):
            lines.odd[firsts[firsts.searchsorted(i, "right") - 1]] = True
    # Rows with one cell are gaps in the data if they are many, and none of a sample is a remark.
    lone = np.flatnonzero(lines.lone[above:] > lines.odd[above:]) + above
    starts = lines.starts[lone[:: 1 + len(lone) // SAMPLE]]
    sample = (next(split(data, separator, start)) for start in starts)
    if len(lone) < 5 * SAMPLE or any(not row.cells or is_prose(row, heading) for row in sample):
        lines.odd[lone] = True


def _measure_all(data: memoryview, plain: Plain, first: int) -> Lines:
    """The blocks' lines as one, with the end of the text as a last start."""

    def measured(span: tuple[int, int]) -> tuple[Any, ...]:
        starts, *rest = measure(np.asarray(data[slice(*span)]), plain)
        return np.add(starts, span[0], dtype=np.int32, casting="unsafe"), *rest

    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        starts, *rest = zip(*pool.map(measured, _blocks(data, first, plain.tall)), strict=True)
        return Lines(*pool.map(np.concatenate, [[*starts, np.array([len(data)], np.int32)], *rest]))


def _blocks(data: memoryview, end: int, tall: bool) -> Iterator[tuple[int, int]]:
    """The text up to `end`, then stretches of whole lines, ending outside quotes if `tall`."""
    if end:
        yield 0, end
    while (start := end) < len(data):
        end += BLOCK
        quotes = np.count_nonzero(np.asarray(data[start:end]) == ord('"')) if tall else 0
        for line in islice(lines_of(data, end), FAR if tall else 1):
            end += len(line)
            if (quotes := quotes + line.count(b'"')) % 2 == 0:
                break
        yield start, end
