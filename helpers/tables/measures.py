"""Measuring every line of a block of text at once, to find the few that are not plain rows.

A set of places in the text is held as one bit for each byte, so a step of NumPy's handles 64.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[Any]
LOWER_CASE = 32
LONGEST_PADDING = 200
EVERY_LINE: Any = slice(None)


class Plain(NamedTuple):
    """A plain row has `width` cells and none past `used`, and starts with no opener.

    If `tall`, its quoted cells may hold line breaks, and no block may start inside one.
    """

    separator: int
    width: int
    used: int
    openers: list[bytes]
    tall: bool


class Lines(NamedTuple):
    """Where they start, and which are empty, continue a row, are irregular, or have one cell.

    A `full` line is part of a row, and has enough quoted separators to be a row of its own.
    """

    starts: NDArray[Any]
    empty: NDArray[Any]
    inner: NDArray[Any]
    odd: NDArray[Any]
    lone: NDArray[Any]
    full: NDArray[Any]


def measure(block: NDArray[Any], plain: Plain) -> Lines:
    if block[-1] != ord("\n"):
        block = np.append(block, np.uint8(ord("\n")))
    flags = np.zeros(-(-len(block) // 64) * 64, bool)  # reused, as fresh memory is slow

    def where(compare: np.ufunc, letter: int) -> Bits:
        compare(block, letter, out=flags[: len(block)])
        return np.packbits(flags, bitorder="little").view("<u8")

    feeds = where(np.equal, ord("\n"))
    ends = np.flatnonzero(flags)
    edges = np.zeros(len(ends) + 1, np.intp)
    np.add(ends, 1, out=edges[1:])
    starts, edges[-1] = edges[:-1], ends[-1]
    cuts = where(np.equal, plain.separator)
    after_a_gap = _previous(cuts | where(np.less_equal, ord('"')))
    if trailing := (feeds & after_a_gap).any():  # if not, every line ends on a filled cell
        ends -= block.take(ends - 1) == ord("\r")
    odd, inner, lone, full = np.zeros((4, len(ends)), bool)
    firsts = lasts = EVERY_LINE
    if (quotes := where(np.equal, ord('"'))).any():
        letters = where(np.greater, ord("\r")) | where(np.equal, ord("\t"))
        inside = _between(quotes)
        odd, inner, full = _quoted_lines(edges, ends, cuts, letters, quotes, inside, plain)
        cuts &= ~inside
    if inner.any():
        firsts, lasts = np.flatnonzero(~inner), np.flatnonzero(np.append(~inner[1:], True))
    begins, stops = starts[firsts], ends[lasts]
    counts = _count_before(cuts, edges if firsts is EVERY_LINE else np.append(begins, edges[-1]))
    wrong, single = np.full(len(begins), plain.used < plain.width), np.zeros(len(begins), bool)
    if trailing:
        wrong, single = _tails(block, begins, stops, plain)
    wrong |= odd[firsts] | (np.diff(counts) != plain.width - 1)
    wrong[_opened_by(block, begins, plain.openers)] = True

    # For each column, the first plain row in which a number such as 007 would lose its zeros.
    more = where(np.greater_equal, ord("0")) & ~cuts
    zeros = _places(where(np.equal, ord("0")) & after_a_gap & _next(more))
    rows = np.searchsorted(stops, zeros)
    usable = np.flatnonzero(~(wrong[rows] | single[rows]))[::-1]
    examples = np.full(plain.width, -1)
    examples[(_count_before(cuts, zeros) - counts[rows])[usable]] = rows[usable]
    wrong[examples[examples >= 0]] = True

    odd[firsts], lone[firsts] = wrong, single
    return Lines(starts, (starts == ends) > inner, inner, odd, lone, full)


def _quoted_lines(
    edges: Any, ends: Any, cuts: Bits, letters: Bits, quotes: Bits, inside: Bits, plain: Plain
) -> tuple[Any, Any, Any]:
    """Which lines have doubtful quotes, which surely continue a row, and which are full."""
    opened = _at(inside, ends)
    inner = np.append(False, opened[:-1])
    letters = letters & ~(cuts | quotes | inside)
    stray = _places(letters & _next(quotes) | quotes & _next(letters))
    odd, none = opened | inner, np.zeros_like(inner)
    if not plain.tall or len(stray) or opened[-1]:
        odd[np.searchsorted(ends, stray)] = True
        return odd, none, none
    every, own = (np.diff(_count_before(some, edges)) for some in (cuts, cuts & ~inside))
    return none, inner, odd & (every >= plain.width - 1) & (own < plain.width - 1)


def _tails(block: NDArray[Any], starts: Any, ends: Any, plain: Plain) -> tuple[Any, Any]:
    """Which rows have a cell too far right or none at all, and which have only their first."""

    def blank(places: NDArray[Any]) -> NDArray[Any]:
        letters = block.take(places)
        return np.any([letters == letter for letter in (plain.separator, *b' \t"')], axis=0)

    rows = np.flatnonzero(blank(ends - 1))
    places, gaps, odd = ends[rows] - 1, np.zeros(len(ends), np.int32), np.zeros(len(ends), bool)
    for _ in range(4 * plain.width + LONGEST_PADDING):
        if not len(rows):
            break
        gaps[rows] += block.take(places) == plain.separator
        odd[rows] = places == starts[rows]
        more = blank(places - 1)
        rows, places = rows[more], places[more] - 1
    odd[rows] = True
    return odd | (gaps < plain.width - plain.used), gaps >= max(1, plain.width - 1)


def _opened_by(block: NDArray[Any], starts: NDArray[Any], openers: list[bytes]) -> NDArray[Any]:
    """The rows that start so in any case of letters, perhaps after a space or a quote."""
    firsts, found = block.take(starts) | LOWER_CASE, []
    if (late := (firsts == ord(" ")) | (firsts == ord('"'))).any():
        starts = starts + late
        firsts = block.take(starts) | LOWER_CASE
    for opener in openers:
        lines = np.flatnonzero(firsts == opener[0] | LOWER_CASE)
        for i, letter in enumerate(opener[1:], 1):
            if len(lines):
                seen = block.take(starts[lines] + i, mode="clip")
                lines = lines[seen | LOWER_CASE == letter | LOWER_CASE]
        found.append(lines)
    return np.concatenate(found)


def _places(words: Bits) -> NDArray[Any]:
    used = np.flatnonzero(words)
    bits = np.flatnonzero(np.unpackbits(words[used].view(np.uint8), bitorder="little").view(bool))
    return used[bits >> 6] << 6 | bits & 63


def _at(words: Bits, places: NDArray[Any]) -> NDArray[Any]:
    return (words[places >> 6] >> (places & 63).astype(np.uint8) & 1).astype(bool)


def _next(words: Bits) -> Bits:
    """Where the following bit is set."""
    shifted = words >> 1
    shifted[:-1] |= words[1:] << 63
    return shifted


def _previous(words: Bits) -> Bits:
    """Where the bit before is set, or there is none."""
    shifted = words << 1
    shifted[0] |= 1
    shifted[1:] |= words[:-1] >> 63
    return shifted


def _count_before(words: Bits, places: NDArray[Any]) -> NDArray[Any]:
    if not (len(places) and words.any()):
        return np.zeros(len(places), np.int32)
    totals, word = np.bitwise_count(words).cumsum(dtype=np.int32), places >> 6
    later = words.take(word)
    later >>= (places & 63).view(np.uint64)
    return totals.take(word) - np.bitwise_count(later)


def _between(quotes: Bits) -> Bits:
    """Where the quotes so far are odd in number: a running exclusive or."""
    words = quotes.copy()
    for shift in (1, 2, 4, 8, 16, 32):
        words ^= words << shift
    words[1:] ^= -np.bitwise_xor.accumulate(words[:-1] >> 63)
    return words
