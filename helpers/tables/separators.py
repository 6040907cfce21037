"""Finding the separator, and giving one to text that is aligned with spaces."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from itertools import chain, islice, pairwise

from helpers.tables.cells import VALUES, kind
from helpers.tables.lines import RULER, SAMPLE, as_line, lines_of
from helpers.tables.notes import quoted

DELIMITERS = ["\t", ";", "|", ","]
ONE_COLUMN = "\x1f"
EVEN = 2
Cutter = Callable[[str], list[str]]


def delimited(data: memoryview, separator: str | None) -> tuple[memoryview, str]:
    """The text with one character between its cells, and that character."""
    if declared := re.match(rb'(?:\xef\xbb\xbf)?"?sep=([\t -~])"?[,;\t]*(?=[\r\n])', data, re.I):
        data, separator = data[declared.end() :], separator or declared[1].decode()
    lines = (line.decode().removeprefix("\ufeff").rstrip("\r\n") for line in lines_of(data))
    top = list(islice(lines, 5 * SAMPLE))
    written = [line for line in top if line.strip() and not RULER.fullmatch(line.strip())]
    plain = [line for line in written if not line.startswith("#")]
    sample = (plain if len(plain) > 2 else written)[:SAMPLE]
    way = _at_spaces if separator == " " else separator or _find(sample)
    if isinstance(way, str):
        return data, way
    return memoryview(b"".join(as_line(way(line), "\t") for line in chain(top, lines))), "\t"


def _find(lines: list[str]) -> str | Cutter:
    """What cuts the lines most evenly. The earlier way wins a tie."""
    if not lines or _is_one_column_of_values([line.strip() for line in lines]):
        return ONE_COLUMN
    scores: dict[str | Cutter, float] = {ONE_COLUMN: 0}
    scores |= {mark: _score(lines, mark) for mark in DELIMITERS if mark in "".join(lines)}
    best = max(scores, key=scores.__getitem__)
    padded = sum(bool(re.search(r"\d  +[-\d]", line)) for line in lines) > len(lines) / 2
    if best == "\t" and (padded or "\t" not in lines[0]) and _score(lines, _at_spaces) == EVEN:
        return _at_spaces
    commas = sum(bool(re.search(r"\D,|,\D", line)) or " " not in line for line in lines)
    if best == ONE_COLUMN or (best == "," and commas < len(lines) / 4):
        wide = [line for line in lines if "  " in line]
        if len(wide) > len(lines) / 2 and _score(wide, _at_gaps) == EVEN > _score(wide, _at_spaces):
            return _at_gaps  # single spaces lie inside cells
        scores |= {way: _score(lines, way) for way in (_at_gaps, _at_spaces, _at_positions(lines))}
        if scores[_at_gaps] == scores[_at_spaces] == EVEN:  # wider values may close the gaps
            width = len(_at_gaps(lines[0]))
            return lambda line: cells if len(cells := _at_gaps(line)) >= width else _at_spaces(line)
    return max(scores, key=scores.__getitem__)


def _at_gaps(line: str) -> list[str]:
    return re.split(r"\s{2,}|\t", line.strip())


def _at_spaces(line: str) -> list[str]:
    return [
        b or a.replace('""', '"') for a, b in re.findall(r'"((?:[^"]|"")*)"(?!\S)|([^ \t]+)', line)
    ]


def _at_positions(lines: list[str]) -> Cutter:
    """Cut at the positions that are blank all the way down, so that cells may be empty."""
    names, *rows = [line for line in lines if "  " in line] or [""]
    used = sorted({i for line in rows for i, letter in enumerate(line) if letter != " "})
    cuts = []
    for left, right in pairwise(used):
        if gaps := list(re.finditer(" +", names.ljust(right)[left + 1 : right])):
            cuts.append(left + 1 + max(gaps, key=lambda gap: len(gap[0])).start())

    def cut(line: str) -> list[str]:
        fits = not any(line[at : at + 1].strip() for at in cuts)
        return [line[a:b] for a, b in pairwise([0, *cuts, None])] if fits else _at_gaps(line)

    return cut


def _is_one_column_of_values(lines: list[str]) -> bool:
    """A lone name above the likes of `1,5` or `1 200`."""
    name, *cells = lines
    if not cells or any(mark in name for mark in DELIMITERS) or kind(name) != "word":
        return False
    if " " in name and all(" " in cell for cell in cells):
        if len(name.split()) == 2 and all(re.fullmatch(r"[1-9]\d{,2} \d{3}", c) for c in cells):
            raise ValueError(
                f"Under {quoted(name)}, {quoted(cells[0])} could be one number or two. "
                'Add separator=";" for one or separator=" " for two.'
            )
        return all(kind(cell) == "date" for cell in cells)
    return sum(kind(cell) != "word" for cell in cells) > 0.8 * len(cells)


def _score(lines: list[str], way: str | Cutter) -> float:
    """The share of rows that are cut at all, plus the share that have the usual width."""
    try:
        text = isinstance(way, str) and csv.reader(lines, delimiter=way, skipinitialspace=True)
        rows = list(map(way, lines) if callable(way) else text or [])
    except csv.Error:
        return 0
    cut = [row for row in rows if len(row) > 1]
    if len(cut) < max(min(2, len(rows)), len(rows) / 4):
        return 0
    width, usual = Counter(map(len, cut)).most_common(1)[0]
    titled = len(rows[0]) == 1
    if way is _at_spaces:  # names and addresses have spaces too, but no heading for each part
        even = [row for row in cut if len(row) == width]
        if usual < len(rows) / 2 or not _has_values(even) or (titled and _has_values(even[:1])):
            return 0
    spoken = way == "," and all(line.count(",") == line.count(", ") for line in lines)
    if titled and (spoken or len(cut) < len(rows) / 2) and not _has_values(cut):
        return 0  # one column of words, with punctuation
    return (len(cut) + usual) / len(rows)


def _has_values(rows: list[list[str]]) -> bool:
    return sum(any(kind(cell.strip()) in VALUES for cell in row) for row in rows) >= len(rows) / 2
