"""Dates read by their shape are the ones that Python's `datetime` wrote."""

from datetime import UTC, datetime, timedelta, timezone

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.tables.dates import to_dates

pytestmark = pytest.mark.filterwarnings("error")

SPELLINGS = [
    "{0.year:04}-{0:%m-%d %H:%M:%S}",
    "{0.year:04}/{0.month}/{0.day} {0.hour}:{0:%M:%S} UTC",
    " {0.day}.{0.month}.{0.year:04}, {0:%I:%M:%S %p} ",
    "{0:%a, %d %b} {0.year:04} {0:%H:%M:%S}Z",
    "{0:%B} {0.day}, {0.year:04} {0:%H:%M:%S}.000",
]


def read(cells):
    said = []
    return to_dates("when", np.array(cells, "S48"), True, said), said


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.tuples(st.datetimes(), st.sampled_from(SPELLINGS)), min_size=1))
def test_spellings_mixed_in_one_column(pairs):
    dates, _ = read([spelling.format(moment) for moment, spelling in pairs] + ["#DIV/0!"])
    assert dates.tolist() == [moment.replace(microsecond=0) for moment, _ in pairs] + [None]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.datetimes(datetime(2, 1, 1), datetime(9998, 1, 1)), st.integers(-1439, 1439))
def test_offsets_and_fractions(moment, minutes):
    local = moment.replace(tzinfo=timezone(timedelta(minutes=minutes)))
    dates, _ = read([local.isoformat()])
    assert dates.tolist() == [local.astimezone(UTC).replace(tzinfo=None)]


def test_nanoseconds_are_kept():
    cells = ["2021-03-04 10:00:00.123456789", "1969-03-04 10:00:00.5"]
    assert list(read(cells)[0]) == list(map(pd.Timestamp, cells))


@pytest.mark.parametrize(
    "cell",
    ["1900-02-29", "2021-04-31", "2021-13-01", "2021-00-10", "2021-01-00", "0000-01-01"]
    + [f"2021-01-01 {time}" for time in ["24:00", "10:60", "10:00:60", "13:00 AM", "10:00+25:00"]]
    + ["0001-01-01 00:00:00.0000001"],
)
def test_what_the_calendar_or_the_clock_lacks(cell):
    assert read(["2000-02-29", cell]) == (None, [f"kept as text, because `{cell}` is no date"])
