"""The plumbing of lesson 15: checking its settings against a table, and mending the table."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from helpers.numerics.checks import counted
from helpers.tables.cells import kind
from helpers.tables.columns import Options, convert
from helpers.tables.notes import listed, quoted

FEWEST_ROWS = 30
_WHERE_OPTIONS_GO = 'Put it in the settings: decimal="." becomes READ_OPTIONS = {"decimal": "."}.'
_DATE_PARTS = ["year", "month", "weekday", "hour"]
_TOTAL = r"(?i)\s*(grand |sub-? ?)?(totals?|sum):?\s*"
_IDENTIFIER = re.compile(
    r"(.* )?(id|uuid|guid)|(id|unnamed) .*|#|index|nr|rank|row|(row|serial) (no|number)"
)


def check_settings(
    table: pd.DataFrame, target: str, leave_out: list[str], placeholders: list[float], time: Any
) -> None:
    """The lists are lists, and every name is one of the table's columns."""
    if not isinstance(leave_out, list | tuple):
        raise ValueError('LEAVE_OUT is a list of names in square brackets, such as ["notes"].')
    if not isinstance(placeholders, list | tuple) or any(isinstance(p, str) for p in placeholders):
        raise ValueError("PLACEHOLDERS is a list of numbers with no quotes, such as [-200].")
    _require_column(table, "TARGET", target)
    made = [f"{name} ({part})" for name in table.select_dtypes("datetime") for part in _DATE_PARTS]
    for name in leave_out:
        if name not in made:
            _require_column(table, "LEAVE_OUT", name)
    if time is not None:
        _require_column(table, "TIME_COLUMN", time)


def _require_column(table: pd.DataFrame, setting: str, name: object) -> None:
    if name not in list(table.columns):
        columns = {column.casefold(): column for column in table.columns}
        close = get_close_matches(str(name).casefold(), columns, 1)
        guess = f" Did you mean {columns[close[0]]!r}?" if close else ""
        raise ValueError(
            f"{setting} names {name!r}, and the table has no such column.{guess} "
            f"Its columns are {_all_of(table.columns)}."
        )


def require_target(table: pd.DataFrame, target: str) -> None:
    """The target is a quantity, and enough rows have one."""
    values = table[target].dropna()
    if len(values) < FEWEST_ROWS:
        raise ValueError(
            f"Only {counted(len(values), 'row')} can be used to predict {quoted(target)}, and it "
            f"takes {FEWEST_ROWS} to train, validate and test. Set PATH to a larger table, or "
            "TARGET to a column with fewer gaps."
        )
    distinct = values.unique()
    shown = listed(quoted(str(value)) for value in distinct)
    if len(distinct) == 1:
        fault = f"is always {shown}, so there is nothing to predict"
    elif len(distinct) == 2:
        fault = (
            f"has only two values ({shown}). That is a yes-or-no question, for lesson 11's "
            "logistic regression, and this project predicts a quantity"
        )
    elif values.dtype.kind not in "iuf":
        fault = f"holds {'dates' if values.dtype.kind == 'M' else 'text'} ({shown}), not numbers"
    else:
        return
    choices = [name for name in table.select_dtypes("number") if table[name].nunique() > 2]
    advice = f"Set TARGET to one of {_all_of(choices)}."
    if not choices:
        advice = "Set PATH to a table with a column of plain numbers, or edit the file to make one."
    raise ValueError(f"{quoted(target)} {fault}. {advice}")


def require_times(table: pd.DataFrame, name: str) -> None:
    """Text sorts by the alphabet, which would put April before January."""
    if table[name].dtype.kind not in "iufM":
        raise ValueError(
            f"{quoted(name)} holds text, which has no order in time. Set TIME_COLUMN to a column "
            "of numbers or of full dates, such as 2021-03-25."
        )


def require_rows(*parts: pd.DataFrame) -> None:
    """Where most rows were dropped, chance may leave one part of the split nearly empty."""
    if (fewest := min(map(len, parts))) < FEWEST_ROWS // 6:
        raise ValueError(
            f"One part of the split has only {counted(fewest, 'row')} left. Set PATH to a larger "
            "table, or TARGET to a column with fewer gaps."
        )


def require_something_to_fit(features: list[str], target: pd.Series) -> None:
    if not features:
        raise ValueError(
            "No column is left to predict from, for the reasons printed above. Take one out of "
            "LEAVE_OUT, or set PATH to a table with more columns."
        )
    if target.nunique() < 2:
        raise ValueError(
            f"{quoted(str(target.name))} is the same in every training row, so there is nothing "
            "to learn. Set TARGET to a column that varies more."
        )


def is_named_like_an_identifier(name: str) -> bool:
    """As `house_id`, `PassengerId` and `Row No.` are, and `humid` and `body mass index` are not."""
    words = re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return bool(_IDENTIFIER.fullmatch(" ".join(words)))


def without_stray_words(table: pd.DataFrame, read_options: Mapping[str, Any]) -> pd.DataFrame:
    """A copy in which stray words among numbers or dates are gaps. It prints what it changed."""
    table, kept = table.copy(), read_options.get("text") or []
    options = Options(read_options.get("decimal"), read_options.get("day_first"), [], "")
    for name in table.select_dtypes("str").columns.difference(np.atleast_1d(kept), sort=False):
        cells = table[name].fillna("")
        if strays := _strays(cells.value_counts()):
            is_stray = cells.isin(strays)
            mended = cells.mask(is_stray, "").to_numpy(object)
            try:
                table[name] = convert({name: mended}, options, [])[name].array
            except ValueError as error:
                raise ValueError(f"{error} {_WHERE_OPTIONS_GO}") from None
            words, count = listed(map(quoted, strays)), counted(is_stray.sum(), "row")
            print(f"{quoted(name)}: read {words} as missing, in {count}.")
    return table


def without_rows(table: pd.DataFrame, drop_rows: list[int], target: str) -> pd.DataFrame:
    """A copy without the listed rows and a spreadsheet's totals. It prints what it dropped."""
    if not isinstance(drop_rows, list | tuple) or not pd.Index(drop_rows).isin(table.index).all():
        raise ValueError(
            f"DROP_ROWS is a list of row numbers from {table.index.min()} to {table.index.max()}, "
            "such as [17, 204]."
        )
    asked, totals = table.index.isin(drop_rows), _totals(table, target)
    for rows, why in [(asked, "as you asked"), (totals & ~asked, "as a total of other rows")]:
        if rows.any():
            print(f"Dropped {counted(rows.sum(), 'row')} ({listed(table.index[rows])}), {why}.")
    return table[~(asked | totals)]


def _totals(table: pd.DataFrame, target: str) -> pd.Series:
    """A firm may be called Total, so the row must also be half empty or dwarf the others."""
    labeled = pd.Series(False, table.index)
    for _, words in table.select_dtypes("str").items():
        labeled |= words.str.fullmatch(_TOTAL)
    size = pd.to_numeric(table[target], errors="coerce").abs()
    bare = table.isna().mean(axis=1) >= 0.5
    return labeled & (bare | (size > size[~labeled].sum() / 2))


def changed_row(train: pd.DataFrame, changes: Mapping[str, Any]) -> pd.DataFrame:
    """The first row with other values in it. It prints any that lie outside the table's range."""
    row = train.head(1).copy()
    for name, value in changes.items():
        _require_column(train, "`changes`", name)
        column = train[name]
        holds_numbers, holds_dates = column.dtype.kind in "iuf", column.dtype.kind == "M"
        try:
            if holds_dates and isinstance(value, str):  # pandas would guess at 05/10/2024
                value = datetime.fromisoformat(value)
            row[name] = pd.Series([value], row.index, float if holds_numbers else column.dtype)
        except (TypeError, ValueError):
            example = 'a date such as "2021-03-25"' if holds_dates else "a plain number"
            raise ValueError(f"{quoted(name)} needs {example}, and {value!r} is not one.") from None
        if (holds_numbers or holds_dates) and row[name].notna().all():
            low, high = column.min(), column.max()
            if not row[name].between(low, high).all():
                print(f"{quoted(name)} ran from {low} to {high} in training, so this extrapolates.")
    return row


def _strays(counts: pd.Series) -> list[str]:
    """The odd spellings among numbers or dates. Categories such as 1, 2, 3, "more" have none."""
    kinds = counts.index.map(kind)
    present = counts[kinds != "missing"].sum()
    for due in ["number", "date"]:
        usual = counts[kinds == due]
        if usual.sum() > (0.5 if len(usual) > 20 else 0.9) * present:
            return sorted(counts.index[~kinds.isin([due, "missing"])])
    return []


def _all_of(names: Iterable[str]) -> str:
    names = list(names)
    return ", ".join(map(repr, names[:40])) + (" and more" if len(names) > 40 else "")
