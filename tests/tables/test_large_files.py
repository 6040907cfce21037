"""What lies far from both ends of a file is read as it would be at the top."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from helpers import read_table
from helpers.tables import files, reader, survey

pytestmark = pytest.mark.filterwarnings("error")


def saved(folder, text, encoding="utf-8"):
    (path := folder / "large.csv").write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(
    ("cell", "value", "note"),
    [
        ("007", "007", "leading zeros"),
        (' "007"', "007", "leading zeros"),
        ("07", 7, "read `07` as 7"),
        ("?", np.nan, "read `?` as missing"),
        ("many", "many", "`many` in row 30000"),
        ("18446744073709551615", "18446744073709551615", "last digits"),
    ],
)
def test_one_odd_cell_in_a_file_that_pandas_reads_in_pieces(tmp_path, cell, value, note):
    half = "".join(f"{'word ' * 20}{i % 3},{i % 150}\n" for i in range(30_000))
    frame = read_table(saved(tmp_path, f"k,n\n{half}x,{cell}\n{half}"))
    assert frame.n.iloc[30_000:30_001].tolist() == pytest.approx([value], nan_ok=True)
    assert frame.n.drop(30_000).astype(int).tolist() == [i % 150 for i in range(60_000)]
    assert note in frame.attrs["notes"][0]


def amid(row, flaw):
    return f"{row}\n" * 300 + f"{flaw}\n" + f"{row}\n" * 300


def test_round_thousands_among_whole_numbers_with_a_gap(tmp_path):
    path = saved(tmp_path, "a;b\nw;\n" + amid("w;950", "w;2.000"))
    with pytest.raises(ValueError, match="could be 2.000 or 2000"):
        read_table(path)
    assert read_table(path, decimal=",").b[301] == 2000


@pytest.mark.parametrize("remark", ["Generated on 04/03/2021", "Updated: at 08:15,", "# at 08,15"])
def test_zeros_in_a_name_or_a_remark_hide_none_in_the_data(tmp_path, remark):
    rows = amid("10001,1", "02134,1")
    frame = read_table(saved(tmp_path, f"zip 01,x\n10001,1\n{remark}\n{rows}{remark}\n"))
    assert frame["zip 01"][301] == "02134"


@pytest.mark.parametrize("label", ['"Sub-total"', '"Sub total"', " Subtotal"])
def test_a_subtotal_after_a_quote_or_a_space(tmp_path, label):
    assert read_table(saved(tmp_path, "a,b\n" + amid("w,1", f"{label},300"))).b.sum() == 600


def test_a_tab_before_a_quote_is_named_by_its_line(tmp_path):
    with pytest.raises(ValueError, match="Line 302 has 3 cells"):
        read_table(saved(tmp_path, "a,b\n" + amid("1,x", '1,\t"x,y"')))


def test_a_line_break_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["id", "remark"], *([i, "a\nb" if i == 300 else "-"] for i in range(600))]:
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    assert read_table(tmp_path / "book.xlsx").remark[300] == "a\nb"


def test_names_with_more_separators_than_the_rows_have(tmp_path):
    half = "1,2\n" * 300_000
    frame = read_table(saved(tmp_path, f"a,b,,,\n{half}007,4\n3,x\n{half}"))
    assert frame.shape == (600_002, 2)
    assert [frame.a[300_000], frame.b[300_001]] == ["007", "x"]


def test_a_cell_longer_than_those_sampled_is_whole(tmp_path):
    days = ["2021-03-04"] * 500
    frame = read_table(saved(tmp_path, "\n".join(["day", *days, "2021-03-04 10:20:30.25", *days])))
    assert frame.day[500] == pd.Timestamp("2021-03-04 10:20:30.25")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("shift", range(4))
def test_the_encoding_may_first_show_anywhere(tmp_path, monkeypatch, encoding, shift):
    monkeypatch.setattr(files, "STRETCH", 2000 + 2 * shift)
    towns = ["Lyon"] * 3000 + ["Orléans €" if encoding == "cp1252" else "Orléans €𝄞"] * 3000
    path = saved(tmp_path, "town,n\n" + "".join(f"{town},1\n" for town in towns), encoding)
    assert read_table(path).town.tolist() == towns


def test_two_encodings_in_one_file_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "STRETCH", 2000)
    half = "Orléans,1\n".encode() * 1000
    (path := tmp_path / "both.csv").write_bytes(b"town,n\n" + half + b"Orl\xe9ans,2\n" + half)
    with pytest.raises(ValueError, match="mixes encodings"):
        read_table(path)


def test_remarks_are_found_even_if_they_are_many(tmp_path):
    frame = read_table(saved(tmp_path, "k,n\n" + "a,1\nb,2\nc,\nNote: rough,\n" * 2000 + "d,3\n"))
    assert frame.k.tolist() == ["a", "b", "c"] * 2000 + ["d"]


def test_a_file_that_changes_meanwhile_is_refused(tmp_path, monkeypatch):
    path = saved(tmp_path, "x,y\n1,2\n3,4\n")

    def changing(*arguments):
        saved(tmp_path, "x,y\n1,2\n")
        return survey.survey(*arguments)

    monkeypatch.setattr(reader, "survey", changing)
    with pytest.raises(ValueError, match="changed while"):
        read_table(path)


CLEAN = {
    "gaps in the second of two columns": {"town": ["Lyon", "New York"], "y": [1.5, np.nan]},
    "labels that start with #": {"order": ["#1001", "#1002"], "y": [1, 2]},
    "labels that start like their name": {"product_id": ["product_1", "product_2"], "y": [1, 2]},
    "line breaks": {"x": [1, 2], "y": [3, 4], "home": ["1 Oak Way\nBath, UK", "2 Elm Way\n\nYork"]},
    "codes": {"zip": ["02134", "75001"], "y": [1, 2]},
}


@pytest.mark.parametrize("name", CLEAN)
def test_a_clean_file_is_left_to_pandas(tmp_path, monkeypatch, name):
    table = pd.concat([pd.DataFrame(CLEAN[name])] * 5000, ignore_index=True)
    table.to_csv(path := tmp_path / "clean.csv", index=False)
    surveys, sources, read_csv = [], [], pd.read_csv
    monkeypatch.setattr(survey, "BLOCK", 20_000)
    monkeypatch.setattr(
        reader, "survey", lambda *a: surveys.append(survey.survey(*a)) or surveys[0]
    )
    monkeypatch.setattr(pd, "read_csv", lambda s, **how: sources.append(s) or read_csv(s, **how))
    assert_frame_equal(read_table(path), table)
    assert len(surveys[0].rows) < 500
    assert sources == [path]
