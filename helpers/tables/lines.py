"""Text into rows of cells, and cells back into a line of text."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

SAMPLE = 200
SMALLEST_SAMPLE = 20
SAMPLE_CELLS = 20_000
LINE = re.compile(rb".+\n?|\n")
BREAK = "\v"  # stands for a line break inside a cell, so that a row is always one line
RULER = re.compile(r"(?=[-=+|: ]+$).*(?:---|===).*|```\w*")


class Row(NamedTuple):
    """The lines it starts and ends on, its cells, and whether the line above is empty."""

    line: int
    end: int
    cells: list[str]
    gap: bool


def sample_size(cells: int) -> int:
    """How many rows to judge a table by: fewer, if each has many cells."""
    return min(SAMPLE, max(SMALLEST_SAMPLE, SAMPLE_CELLS // max(1, cells)))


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
