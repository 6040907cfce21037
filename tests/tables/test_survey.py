"""Reading only some lines closely gives the frame, notes and errors of reading them all so."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from helpers.tables import reader, survey

pytestmark = pytest.mark.filterwarnings("error")

NAMES = ["word", "whole", "real", "day", "last"]
ROWS = [[f"w{i % 5}", str(i), f"{i}.25", f"2021-03-{i % 28 + 1:02}", "7"] for i in range(600)]
CELLS = [
    *["007", "05", "1999-02-30", "2021-03-04 10:00:00.123456+01:00"],
    *["", " ", "NA", "?", "x", "W1", " w1 ", "1.200", "2.5", "1e3", "True", "inf"],
    *[
        "9007199254740993",
        "1" * 25,
        '"a,b"',
        '"a\nb"',
        '"1,5"',
        '"open',
        '5" nail',
        ' "a,b"',
        "$4",
        "Total",
        "Subtotal",
        "é",
    ],
]
LINES = [[], [""] * 5, NAMES, ["w1", "1"], ["# remark"], [*ROWS[0], "9"], [*ROWS[0], ""]]
LINES += [['"Sub-total"', *ROWS[0][1:]], [" Subtotal", *ROWS[0][1:]], ['\t"a,b"', *ROWS[0][1:]]]
LINES += [["Total", "179700", "", "", ""], ["Source: here", "", "", "", ""]]


def outcome(path, sample):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(survey, "sample_size", lambda cells: sample)
        patch.setattr(survey, "BLOCK", 5000)
        try:
            return reader.read_table(path)
        except ValueError as error:
            return str(error)


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    tall=st.booleans(),
    place=st.sampled_from([0, 5, 300, 599]),
    cell=st.none() | st.tuples(st.integers(0, 4), st.sampled_from(CELLS)),
    line=st.none() | st.sampled_from(LINES),
    top=st.sampled_from(
        [[NAMES], [NAMES, []], [["A title"], [], NAMES], [['"Two\nlines"', *NAMES[1:]]], []]
    ),
    separator=st.sampled_from(",;\t"),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_flaw_is_found_wherever_it_lies(
    tmp_path_factory, tall, place, cell, line, top, separator, end, encoding
):
    rows = [list(row) for row in ROWS]
    for row in rows[1::3] if tall else []:
        row[0] = '"\nw, 1\n\nw\n"'
    if cell:
        rows[place][cell[0]] = cell[1]
    if line is not None:
        rows.insert(place + 1, line)
    path = tmp_path_factory.getbasetemp() / "both.csv"
    path.write_bytes(end.join(map(separator.join, top + rows)).encode(encoding))
    fast, careful = outcome(path, 200), outcome(path, 10**6)
    if isinstance(careful, str):
        assert isinstance(fast, str)
        assert fast == careful
    else:
        assert_frame_equal(fast, careful, check_exact=True)
        assert fast.attrs == careful.attrs


def test_a_clean_file_loses_no_digit(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "real": rng.normal(size=3000) * 10.0 ** rng.integers(-30, 30, 3000),
            "whole": rng.integers(0, 2**62, 3000),
            "gaps": rng.choice([1, 2, np.nan], 3000),
            "zip": [f"{code:05}" for code in range(12000, 9000, -1)],
            "town": rng.choice(["Bath, UK", "None", "NA"], 3000),
            "name": [f"n{i}" for i in range(3000)],
            "time": pd.date_range("2021-01-01", periods=3000, freq="min"),
        }
    )
    frame.to_csv(tmp_path / "clean.csv", index=False)
    read = reader.read_table(tmp_path / "clean.csv")
    assert_frame_equal(read, frame, check_exact=True)
    read.iloc[0] = read.iloc[1]
    assert read.name[0] == "n1"


def test_an_untidy_file_has_few_lines_read_closely(tmp_path, monkeypatch):
    half = "".join(f'"a;b";{i};{i},5\r\n' for i in range(5000))
    names = "k;n;x\r\n"
    text = f"Title\r\n{names}{half}\r\n{names}c;?;n/a\r\n{half};;\r\nSource: here\r\n"
    (tmp_path / "untidy.csv").write_bytes(text.encode())
    surveys = []
    monkeypatch.setattr(
        reader, "survey", lambda *a: surveys.append(survey.survey(*a)) or surveys[0]
    )
    frame = reader.read_table(tmp_path / "untidy.csv")
    np.testing.assert_array_equal(frame.n, [*range(5000), np.nan, *range(5000)])
    np.testing.assert_array_equal(frame.x, frame.n + 0.5)
    assert len(surveys[0].rows) < 500


def test_a_code_with_leading_zeros_is_found_in_the_middle(tmp_path):
    codes = ["75001"] * 500 + ["02134"] + ["75002"] * 500
    (tmp_path / "codes.csv").write_text("\n".join(["zip", *codes]), encoding="utf-8")
    assert reader.read_table(tmp_path / "codes.csv").zip.tolist() == codes
