"""Picking out the lines that need a close look: the first, the last, and the irregular ones.

NumPy measures every line. The rest are plain rows of data, which only pandas reads.
"""

import csv
import os
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers.tables.measures import Plain, measure

SAMPLE = 200
SAMPLE_CELLS = 20_000
FAR = 10_000  # lines
BLOCK = 3_000_000
LINE = re.compile(rb".+\n?|\n")
BREAK = "\v"  # stands for a line break inside a cell, so that a row is always one line
RULER = re.compile(r"(?=[-=+|: ]+$).*(?:---|===).*|```\w*")
OPENERS = [BOM_UTF8, b"# ", b"---", b"subt", b"sub-t", b"sub t"]


class Row(NamedTuple):
    """The lines it starts and ends on, its cells, and whether the line above is empty."""

    line: int
    end: int
    cells: list[str]
    gap: bool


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


def sample_size(cells: int) -> int:
    """How many rows to judge a table by: fewer, if each has many cells."""
    return min(SAMPLE, max(20, SAMPLE_CELLS // max(1, cells)))


def lines_of(data: memoryview, start: int = 0) -> Iterator[bytes]:
    return (line[0] for line in LINE.finditer(data, start))


def as_line(cells: Iterable[str], separator: str) -> bytes:
    safe = ('"' + c.replace('"', '""') + '"' if separator in c or '"' in c else c for c in cells)
    return separator.join(safe).replace("\r", "").replace("\n", BREAK).encode() + b"\n"


def split(data: memoryview, separator: str, start: int = 0, line: int = 1) -> Iterator[Row]:
    """The rows from byte `start` on. An empty row has no cells."""
    # Strict, because a quote that never closes would swallow the rows below it. Spaces after a
    # closing quote are harmless, so they go first.
    space = " " if separator == "\t" else "[ \t]"
    padded = r'((?:^|{0}) *"(?:[^"]|"")*"){1}+(?={0}|\r?$)'.format(re.escape(separator), space)

    def unpadded(raw: bytes) -> str:
        text = raw.decode().removeprefix("\ufeff")
        if '"' not in text or not re.search(f'"{space}', text):
            return text
        opening = '"' * (above + reader.line_num >= line)  # a cell is open from the line above
        return re.sub(padded, r"\1", opening + text).removeprefix(opening)

    texts = map(unpadded, lines_of(data, start))
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    above, gap = line - 1, False
    try:
        for cells in reader:
            cells = list(map(str.strip, cells))
            empty = all(map(RULER.fullmatch, filter(None, cells)))
            yield Row(line, above + reader.line_num, [] if empty else cells, gap)
            line, gap = above + reader.line_num + 1, empty
    except csv.Error:
        raise ValueError(
            f'Line {line} has a quote (") that does not close at the end of its cell, or a cell '
            f"of over {csv.field_size_limit():,} characters. Remove the quote, or close it."
        ) from None


def survey(
    data: memoryview,
    separator: str,
    top: list[Row],
    body: list[Row],
    shape: tuple[int, int],
    is_prose: Callable[[Row], bool],
) -> Survey:
    """Look over the lines below the names, `top`. The first rows of data are in `body`.

    `shape` is how many cells a plain row has, and how many of those may be filled.
    """
    tail = bytes(data[-1000:])
    data = data[: len(data) - len(tail) + len(tail.rstrip(b"\r\n"))]
    above = top[-1].end if top else body[0].line - 1
    head = list(islice(lines_of(data), above))
    names = [line.removeprefix(BOM_UTF8).strip().removeprefix(b'"') for line in head]
    names = names[top[0].line - 1 :] if top else []
    openers = OPENERS + [line[: max(8, line.find(ord(separator)))] for line in names if line]
    tall = any(row.end > row.line for row in body)
    plain = Plain(ord(separator), *shape, openers, tall)
    starts, empty, inner, odd, lone = _measure_all(data, plain, sum(map(len, head)))
    taken = np.zeros(len(starts), bool)
    taken[:above], empty[:above] = True, False
    # Rows with one cell are gaps in the data if they are many, and none of a sample is a remark.
    lines = np.flatnonzero(lone & ~(odd | taken))
    probe = (next(split(data, separator, starts[i])) for i in lines[:: 1 + len(lines) // SAMPLE])
    if len(lines) < 5 * SAMPLE or any(not row.cells or is_prose(row) for row in probe):
        odd[lines] = True
    regular, count = ~(odd | empty | taken), sample_size(plain.width)
    heads = regular & ~inner
    odd[np.flatnonzero(heads[1:] & ~regular[:-1])[:FAR] + 1] = True
    odd[np.flatnonzero(heads[: above + FAR])[:count]] = True
    odd[-FAR:][np.flatnonzero(heads[-FAR:])[-count:]] = True
    rows, end = [], -1
    for i in np.flatnonzero(odd & ~empty & ~taken).tolist():
        if i > end:
            reader = split(data, separator, starts[i], i + 1)
        if i >= end:
            line, end, cells, _ = next(reader)
            taken[i:end], empty[i:end] = True, not cells
            if cells:
                rows.append(Row(line, end, cells, bool(i and empty[i - 1])))
    starts = np.append(starts, np.int32(len(data)))
    starts[0] = len(BOM_UTF8) if data[:3] == BOM_UTF8 else 0
    unread, gaps = (int(np.count_nonzero(part)) for part in (~(taken | empty | inner), empty))
    return Survey(data, separator, max(shape), starts, rows, taken, unread, gaps)


def _measure_all(data: memoryview, plain: Plain, first: int) -> Iterator[NDArray[Any]]:
    def measured(span: tuple[int, int]) -> tuple[Any, ...]:
        starts, *rest = measure(np.asarray(data[slice(*span)]), plain)
        return np.add(starts, span[0], dtype=np.int32, casting="unsafe"), *rest

    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        blocks = pool.map(measured, _blocks(data, first, plain.tall))
        return map(np.concatenate, zip(*blocks, strict=True))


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
