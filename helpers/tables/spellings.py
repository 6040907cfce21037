"""Finding a column's distinct cells, so that each spelling is read only once."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

PROBE = 4000
# Odd, so that unequal words stay unequal. Mixing their bits halves the time to hash them.
SCATTER = np.uint64(0x9E3779B97F4A7C15)


class Cells(NamedTuple):
    """A column as its spellings, and which of them each row has."""

    spellings: list[str]
    codes: NDArray[Any]


def distinct(cells: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The cells with fewer repeats, if they have many; and where each row's cell went."""
    return alike(cells) if _repeats(cells) else (cells, np.arange(len(cells)))


def alike(cells: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Group cells by their bytes, a machine word at a time, which is far faster than as text.

    The bytes of a string are its address, and pandas gives most equal cells the same one.
    """
    stored = cells.tobytes() if cells.dtype == object else np.ascontiguousarray(cells)
    codes, count = np.zeros(len(cells), np.intp), 1
    for word in np.frombuffer(stored, np.uint64).reshape(len(cells), -1).T:
        if (word != word[0]).any():
            found, values = pd.factorize(word * SCATTER, size_hint=PROBE)
            if count > 1:
                found, values = pd.factorize(codes * len(values) + found, size_hint=PROBE)
            codes, count = found, len(values)
    rows = np.empty(count, np.intp)
    rows[codes] = np.arange(len(cells))
    return cells[rows], codes


def as_strings(cells: NDArray[Any]) -> list[str]:
    texts = cells.tolist() if cells.dtype == object else map(bytes.decode, cells.tolist())
    return list(map(str.strip, texts))


def spelled(cells: NDArray[Any], codes: NDArray[Any]) -> Cells:
    """What `distinct` found, as strings without spaces at their ends."""
    spellings = as_strings(cells)
    if len(cells) < len(codes) or _repeats(spellings):
        merged, strings = pd.factorize(np.array(spellings, object))
        return Cells(strings.tolist(), merged.take(codes))
    return Cells(spellings, codes)


def _repeats(cells: Any) -> bool:
    """Whether equal cells are common enough to be worth finding."""
    return len(set(cells[:PROBE])) < 0.975 * PROBE
