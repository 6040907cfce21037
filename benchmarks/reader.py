"""Time `read_table` beside pandas: python -m benchmarks.reader [FOLDER OF REAL TABLES]"""

import contextlib
import io
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers import read_table

LARGE = 100_000_000
BLOCK_ROWS = 20_000
REPEATS = 7


def numeric(rows: int, seed: int) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(50, 20, (rows, 8)).round(4)).add_prefix("x")
    return frame.assign(count=rng.integers(0, 5000, rows), y=rng.normal(size=rows))


def mixed(rows: int, seed: int) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    days = pd.date_range("2015-01-01", periods=3000).strftime("%Y-%m-%d")
    return numeric(rows, seed)[["x0", "x1", "x2", "count"]].assign(
        day=rng.choice(days, rows),
        branch=rng.choice(["feature", "hotfix", "release"], rows),
        city=rng.choice([f"Town {number}, north" for number in range(200)], rows),
        price=np.where(rng.random(rows) < 0.02, np.nan, rng.gamma(2, 900, rows).round(2)),
    )


def timestamped(rows: int, seed: int) -> pd.DataFrame:
    """The hard case: a time and an identifier that differ in every row."""
    numbers = seed * rows + np.arange(rows)
    return numeric(rows, seed)[["x0", "x1", "count", "y"]].assign(
        time=pd.to_datetime(1_600_000_000 + 7 * numbers, unit="s"),
        order=[f"A{number:08}" for number in numbers],
    )


def decimals(rows: int, seed: int) -> pd.DataFrame:
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(rows, 10))).add_prefix("x")


def gaps(rows: int, seed: int) -> pd.DataFrame:
    frame = numeric(rows, seed)
    lost = np.random.default_rng(seed + 1).random(frame.shape) < 0.3
    return frame.mask(lost).assign(x0=frame.x0)


def wide(rows: int, seed: int) -> pd.DataFrame:
    values = np.random.default_rng(seed).normal(size=(rows // 50, 1000))
    return pd.DataFrame(values.round(3)).add_prefix("x")


def two_columns(rows: int, seed: int) -> pd.DataFrame:
    return numeric(rows, seed)[["count", "x0"]]


def one_column(rows: int, seed: int) -> pd.DataFrame:
    return numeric(rows, seed)[["x0"]]


def american_times(rows: int, seed: int) -> pd.DataFrame:
    frame = timestamped(rows, seed)
    return frame.assign(time=frame.time.dt.strftime("%m/%d/%Y %I:%M:%S %p"))


def multiline_text(rows: int, seed: int) -> pd.DataFrame:
    words = ["a", "quiet", "house", "near", "Orléans,", "with", "garden.\nGood", "view"]
    texts = np.random.default_rng(seed).choice(words, (rows, 10))
    return numeric(rows, seed)[["x0", "x1", "count"]].assign(text=list(map(" ".join, texts)))


def zip_codes(rows: int, seed: int) -> pd.DataFrame:
    codes = np.random.default_rng(seed).integers(500, 30_000, rows)
    return numeric(rows, seed).assign(code=[f"{code:05}" for code in codes])


def padded_identifiers(rows: int, seed: int) -> pd.DataFrame:
    return numeric(rows, seed).assign(code=[f"{seed * rows + i:09}" for i in range(rows)])


SHAPES = [numeric, decimals, gaps, wide, two_columns, one_column, mixed, multiline_text]
SHAPES += [timestamped, american_times, zip_codes, padded_identifiers]


def write_large(path: Path, make: Callable[[int, int], pd.DataFrame]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        seed = 0
        while file.tell() < LARGE:
            make(BLOCK_ROWS, seed).to_csv(file, index=False, header=seed == 0)
            seed += 1


def seconds(read: Callable[[], object]) -> float:
    start = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        read()
    return time.perf_counter() - start


def report(label: str, path: Path, **options: Any) -> None:
    """One row of the table: the best of a few runs each, taken in turns."""
    rival = pd.read_excel if path.suffix.startswith(".xls") else pd.read_csv
    ours, theirs, failed = [], [], False
    for _ in range(REPEATS):
        ours.append(seconds(partial(read_table, path)))
        try:
            theirs.append(seconds(partial(rival, path, **options)))
        except ValueError:
            failed = True
    best = min(ours)
    other = "fails | " if failed else f"{1e3 * min(theirs):,.1f} | {best / min(theirs):.2f}"
    print(
        f"| {label} | {path.stat().st_size / 1e6:.3f} | {1e3 * best:,.1f} | {other} |", flush=True
    )


def main() -> None:
    print("| file | MB | `read_table`, ms | pandas, ms | time against pandas |")
    print("|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for make in SHAPES:
            write_large(path, make)
            report(label := make.__name__.replace("_", " "), path)
            if "code" in make(1, 0):
                report(f"{label}, pandas told to keep the zeros", path, dtype={"code": str})
        write_large(path, numeric)
        path.write_bytes(path.read_bytes() + b"\nSource: simulated\n")
        report("numeric, with a footer", path)
        for rows in (100, 10_000):
            mixed(rows, 0).to_csv(path, index=False)
            report(f"mixed, {rows:,} rows", path)
    for given in sys.argv[1:]:
        for path in sorted(Path(given).iterdir()):
            if path.suffix in (".csv", ".tsv", ".xlsx", ".xls"):
                report(path.name, path)


if __name__ == "__main__":
    main()
