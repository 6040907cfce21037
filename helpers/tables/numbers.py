"""A column of numbers, however they are spelled."""

import re
from collections.abc import Iterable
from itertools import filterfalse
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.tables.cells import EXACT_IN_FLOAT, MISSING, PLAIN, Options, number
from helpers.tables.notes import listed, quoted

AS_ONES = str.maketrans("23456789", "1" * 8)
PADDED = re.compile(r"0\d+")
CODE = re.compile(r"0\d\d+")
KEPT_AS_CODES = "kept as text, because codes lose their leading zeros as numbers"


def clear_marks(cells: Iterable[str], separator: str) -> set[str]:
    """The decimal marks that cells such as `2,5` or `1,234,567` leave no doubt about."""
    shapes = set("\n".join(cells).translate(AS_ONES).split("\n"))
    # A workbook's stored numbers say nothing of how its text cells were typed.
    found = (number(cell) for cell in shapes if separator or not PLAIN.fullmatch(cell))
    return {min(one[0]) for one in found if one and len(one[0]) == 1}


def are_codes(cells: list[str]) -> bool:
    """A quick way to know what `to_numbers` would find in a column of digits such as 02134."""
    others = filterfalse(str.isdigit, cells)
    return all(map(MISSING.fullmatch, others)) and any(map(CODE.fullmatch, cells))


def to_numbers(
    name: str, cells: list[str], gaps: bool, options: Options, said: list[str]
) -> NDArray[Any] | None:
    """The numbers; or None, with the reason, if that would lose something."""
    found = list(filter(None, map(number, cells)))
    units = {
        unit for cell, (_, unit) in zip(cells, found, strict=True) if unit or cell.strip("0.,")
    }
    if len(units - {""}) > 1 or units == {"%", ""}:
        shown = listed(quoted(unit) if unit else "none" for unit in sorted(units))
        said.append(f"kept as text, because the units differ ({shown})")
        return None
    unit, own = max(units, default=""), clear_marks(cells, options.separator)
    mark = options.decimal or (
        min(own) if len(own) == 1 else _mark(name, cells, unit, own, options)
    )
    plain = [readings.get(mark) or min(readings.values()) for readings, _ in found]
    whole = all(cell.lstrip("+-").isdigit() for cell in plain)
    if whole and any(map(CODE.fullmatch, plain)):
        said.append(KEPT_AS_CODES)
        return None
    limit = EXACT_IN_FLOAT if gaps else 2**63 - 1
    if whole and any(len(cell) > 20 or abs(int(cell)) > limit for cell in plain):
        said.append("kept as text, because numbers this long would lose their last digits")
        return None
    changed = next(((old, new) for old, new in zip(cells, plain, strict=True) if old != new), None)
    if len(own) > 1:
        said.append("read both points and commas as decimal marks")
    elif "," in (own or {mark}) and "," in "".join(cells):
        said.append("read decimal commas")
    elif changed and not unit:
        said.append(f"read {quoted(changed[0])} as {changed[1]}, and so on")
    if unit:
        said.append("read 12% as 0.12, and so on" if unit == "%" else f"dropped the {unit}")
    if padded := next(filter(PADDED.fullmatch, plain), None):
        said.append(f"read {quoted(padded)} as {padded.lstrip('0') or 0}, and so on")
    return np.array(plain, dtype=np.int64 if whole else float)


def _mark(name: str, cells: list[str], unit: str, own: set[str], options: Options) -> str:
    """Where the column's own cells do not tell: by the other columns, or the format's habit."""
    pairs = ((cell, one[0]) for cell in cells if (one := number(cell)))
    cell, readings = next((pair for pair in pairs if len(set(pair[1].values())) > 1), ("", {}))
    marks = own | options.marks
    if not cell or marks == {"."}:
        return "."
    if marks == {","} and (options.separator != "," or "," in cell):
        return ","
    # Points are decimal in most files, but not beside semicolons or euros, or in `950`, `1.200`.
    bare = any(one.isdigit() and len(one) == 3 for one in cells)
    grouped = bare and any("." in one and one.endswith("0") for one in cells)
    if "." in cell and not (marks or grouped or options.separator == ";" or unit in ("€", "EUR")):
        return "."
    raise ValueError(
        f"In {quoted(name)}, {quoted(cell)} could be {readings['.']} or {readings[',']}. "
        'Add decimal="." for the first or decimal="," for the second.'
    )
