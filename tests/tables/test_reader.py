"""Files as people save them give the frame of their clean twin, or a message that helps."""

import io
import sys
import zipfile
from datetime import date, datetime
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from helpers import read_table
from helpers.tables import files

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = "town,area,price\nOrléans,120,1250.5\nLyon,85,-310.25\nNice,1200,99\n"
TWIN = pd.DataFrame(
    {"town": ["Orléans", "Lyon", "Nice"], "area": [120, 85, 1200], "price": [1250.5, -310.25, 99]}
)
HEAD, BODY = CLEAN.split("\n", 1)
NAN = float("nan")


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
        return read_table(path, **options)

    return read


def said(frame):
    return "\n".join(frame.attrs["notes"])


def column(cells, separator="\t"):
    return f"id{separator}v\n" + "".join(f"{i}{separator}{c}\n" for i, c in enumerate(cells))


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


ROWS = [list(TWIN), *TWIN.to_numpy().tolist()]
FORMS = {
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", " | "),
    "markdown": "```\n" + TWIN.to_csv(sep="|", index=False).replace("e\n", "e\n---|---|---\n", 1),
    "aligned": TWIN.to_string(index=False),
    "single spaces": CLEAN.replace(",", " "),
    "aligned with decimal commas": TWIN.to_string(index=False).replace(".", ","),
    "aligned under a title": "Prices by town\n\n" + TWIN.to_string(index=False),
    "savetxt": "# " + CLEAN.replace(",", " "),
    "sep line": "\ufeffsep=;\n" + CLEAN.replace(",", ";"),
    **{name: CLEAN.encode(name) for name in ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"]},
    **{repr(end): CLEAN.replace("\n", end) for end in ["\r", "\r\n", "\r\r\n", "\n\n"]},
    "title": "Prices\n\n" + CLEAN,
    "padded title": "Prices,,\n,,\n" + CLEAN,
    "title with commas": "Prices, by town, 2021\n\n" + CLEAN,
    "title with a comma": "Prices, by town\n" + CLEAN,
    "title with a year": "Prices, 2021\n" + CLEAN,
    "metadata": "Exported:,2021-03-04\nRows,3\n\n" + CLEAN,
    "comments": "# one, two, three\n" * 400 + CLEAN,
    "empty rows and columns": "".join(f",{line},,\n,,,,,\n" for line in CLEAN.splitlines()),
    "notes": CLEAN + "\nAsking prices\nEuros, before tax\n",
    "notes with no gap": CLEAN + "Source: land registry, 2021\n",
    "row count": CLEAN + "(3 rows)\n",
    "separator after data rows": HEAD + "\n" + BODY.replace("\n", ",\n"),
    "spaces": CLEAN.replace(",", " , "),
    "spaces around quotes": CLEAN.replace("Lyon,", ' "Lyon" ,'),
    "a tab after a quote": CLEAN.replace("Lyon,", '"Lyon"\t,'),
    "repeated names": CLEAN.replace("Nice", f"\nThe south\n{HEAD}\nNice"),
    "subtotals": CLEAN.replace("Nice", "Subtotal,205,940.25\nNice") + "Total,1405,1039.25\n",
    "tabs among prose": "A report\nMade by Ann\n\n"
    + CLEAN.replace(",", "\t")
    + "\nNotes\n1. Rough",
    "total": CLEAN + "Total,1405,1039.25\n",
    "total and mean": CLEAN + "\nTotal,1405,\nAverage,468.3,346.42\n",
    "workbook": workbook(Prices=ROWS),
    "notes on another sheet": workbook(About=[["Asking prices"]], Prices=ROWS),
    "no last line feed": CLEAN.rstrip(),
    "end-of-file mark": CLEAN + "\x1a",
    "accents as two characters": CLEAN.replace("é", "e\u0301"),
    "untidy workbook": workbook(P=[["Prices"], [], *([None, *r] for r in ROWS), [], ["A note"]]),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_twin(read, form):
    assert_frame_equal(read(FORMS[form]), TWIN, check_exact=True)


def test_a_clean_file_is_read_in_silence(read, capsys):
    assert read(CLEAN).attrs["notes"] == []
    assert capsys.readouterr() == ("", "")


def test_notes_are_printed_on_any_console(read, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    assert said(read("Été\n" + CLEAN)) == "Skipped the text above the table (line 1): `Été`."
    sys.stdout.seek(0)
    assert sys.stdout.read() == "Skipped the text above the table (line 1): `?t?`.\n"


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$1,250.00", "-$3.10", "($4.50)", "$(2)"], [1250, -3.1, -4.5, -2]),
        (["$1,250", "$900"], [1250, 900]),
        (["1.250,50 €", "2.000 €"], [1250.5, 2000]),
        (["12%", "7.3 %", "0"], [0.12, 0.073, 0]),
        (["1 200", "1\u00a0300", "1'400", "1,00,000"], [1200, 1300, 1400, 100000]),
        (["\u22125", "(6)", "7-", "+8", "\uff19"], [-5, -6, -7, 8, 9]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "0,5", "1,5E-3"], [1.234, 0.5, 0.0015]),
        (["1.234", "2.500"], [1.234, 2.5]),
        (["1.5", "2,5"], [1.5, 2.5]),
        (["01", "12"], [1, 12]),
        (["1", "", "?", "NA", "n/a", "#DIV/0!", "#N/A", "-"], [1, *[NAN] * 7]),
        (["0.30000000000000004", "5e-324"], [0.1 + 0.2, 5e-324]),
        (["9007199254740993", "1"], [2**53 + 1, 1]),
    ],
)
def test_numbers(read, cells, values):
    np.testing.assert_array_equal(read(column(cells)).v, values, strict=True)


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (["02134", "75001"], "leading zeros"),
        (["02134", "75 001"], "leading zeros"),
        (["123456789012345678901", "2"], "last digits"),
        (["9007199254740993", "NA"], "last digits"),
        (["$5", "€6"], "units differ"),
        (["5%", "6"], "units differ"),
        (["1", "2", "about 3", "4"], "`about 3` in row 2"),
        (["unknown", "2", "3"], "`unknown` in row 0"),
        (["1", "2", "broken"], "`broken` in row 2"),
        (["2021-02-30", "2021-03-01"], "`2021-02-30` is no date"),
        (["None", "NA", "Some"], ""),
        (["1.2.3", "1.10.2"], ""),
        (["18.00.00", "10.00.00"], ""),
    ],
)
def test_cells_that_stay_text(read, cells, reason):
    frame = read(column(cells))
    assert frame.v.tolist() == cells
    assert reason in said(frame)


@pytest.mark.parametrize(
    "cells",
    [
        ["2021-03-04", "2021-12-25"],
        ["04/03/2021", "25/12/2021"],
        ["03-04-2021", "12/25/2021"],
        ["04.03.21", "25.12.21"],
        ["4-Mar-21", "Saturday, December 25th, 2021"],
        ["3/4/2021 12:00 AM", "12/25/2021 0:00"],
        ["2021-03-04T01:00:00+01:00", "2021-12-25T00:00:00Z"],
    ],
)
def test_dates(read, cells):
    dates = read(column([*cells, ""])).v
    assert dates.tolist() == [datetime(2021, 3, 4), datetime(2021, 12, 25), pd.NaT]


@pytest.mark.parametrize(
    ("content", "options", "value"),
    [
        (column(["1,234"]), {"decimal": "."}, 1234),
        (column(['"1,234"'], ","), {"decimal": ","}, 1.234),
        (column(["1.234"], ";"), {"decimal": ","}, 1234),
        (column(["1.200", "950"]), {"decimal": ","}, 1200),
        (workbook(S=[["v"], ["1,234"], [2.5]]), {"decimal": "."}, 1234),
        (column(["03/04/2021"]), {"day_first": True}, datetime(2021, 4, 3)),
        (column(["03/04/2021"]), {"day_first": False}, datetime(2021, 3, 4)),
        (column(["13/04/2021", "04/13/2021"]), {"text": "v"}, "13/04/2021"),
        (workbook(u=ROWS, v=[["v"], [7]]), {"sheet": "v"}, 7),
    ],
    ids=range(9),
)
def test_ambiguity_names_the_argument_that_settles_it(read, content, options, value):
    with pytest.raises(ValueError, match=f"`v`.*{next(iter(options))}="):
        read(content)
    assert read(content, **options).v[0] == value


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("price\n1\n2\n", {"price": [1, 2]}),
        ("price\n1,5\n2,25\n", {"price": [1.5, 2.25]}),
        ("price\n1 200\n3 400\n", {"price": [1200, 3400]}),
        ("A report\n\nprice\n1\n2\n", {"price": [1, 2]}),
        ("full name\nAnn Lee\nBo Diaz\n", {"full name": ["Ann Lee", "Bo Diaz"]}),
        ("street\n12 Oak\n14 Elm\n", {"street": ["12 Oak", "14 Elm"]}),
        ('\ufeff"a,b",1\n,\nc,2\n', {"column_1": ["a,b", "c"], "column_2": [1, 2]}),
        ("k,n\nNone,1\nNone,2\n", {"k": ["None"] * 2, "n": [1, 2]}),
        ("k,x,y\n" + "a,1,2\n" * 4 + ",4,8\n", {"k": ["a"] * 4, "x": [1] * 4, "y": [2] * 4}),
        ("k,x,y\na,1,2\nb,1,2\n,4,8\n", {"k": ["a", "b", None], "x": [1, 1, 4], "y": [2, 2, 8]}),
        ("a,b\n1,2,\n3,1e+05,\n", {"a": [1, 3], "b": [2, 1e5]}),
        (',"x,",y\n0,1,2\n1,3,4\n', {"column_1": [0, 1], "x,": [1, 3], "y": [2, 4]}),
        ('id, "City,", n\n1,2,3\n4,5,6\n', {"id": [1, 4], "City,": [2, 5], "n": [3, 6]}),
        ('a,b\n1,"x\ny" \n2,z\n', {"a": [1, 2], "b": ["x\ny", "z"]}),
        ("d,x\n2021-03-04 13:30 PM,1\n", {"d": [datetime(2021, 3, 4, 13, 30)], "x": [1]}),
        (" \n5\n6\n", {"column_1": [5, 6]}),
        ("a,b\n1.000,\n2.000,\n", {"a": [1.0, 2.0], "b": [NAN, NAN]}),
        ("5\n6\n", {"column_1": [5, 6]}),
        ("1,2\n3,4\n", {"column_1": [1, 3], "column_2": [2, 4]}),
        ("1,5;2\n3,5;4\n", {"column_1": [1.5, 3.5], "column_2": [2, 4]}),
        ("a,1\nb,2\n", {"column_1": ["a", "b"], "column_2": [1, 2]}),
        ("a,2019\nb,2020\n", {"column_1": ["a", "b"], "column_2": [2019, 2020]}),
        ("a,2000\nb,850\nc,920\n", {"column_1": list("abc"), "column_2": [2000, 850, 920]}),
        ("a,x\nb,x\n", {"column_1": ["a", "b"], "column_2": ["x", "x"]}),
        ("Name\nLee, A\nDiaz, B\n", {"Name": ["Lee, A", "Diaz, B"]}),
        ("# of rooms,Source\n3,a\n4,b\n", {"# of rooms": [3, 4], "Source": ["a", "b"]}),
        (
            '1  2\t"a b"\n3  4\t"c"\n',
            {"column_1": [1, 3], "column_2": [2, 4], "column_3": ["a b", "c"]},
        ),
        ("a,b,c\nx,1,p\n\ny,,q\n", {"a": ["x", "y"], "b": [1, NAN], "c": ["p", "q"]}),
        ("a,b\nx,1\n*B,\ny,2\n", {"a": ["x", "*B", "y"], "b": [1, NAN, 2]}),
        (
            "a,b,c\nx,old,tall\ny,1,2\nz,3,4\n",
            {"a": list("xyz"), "b": ["old", "1", "3"], "c": ["tall", "2", "4"]},
        ),
        ("a,b\nx,y\n", {"a": ["x"], "b": ["y"]}),
        ("land,2019,2020\nChad,1500,1600\n", {"land": ["Chad"], "2019": [1500], "2020": [1600]}),
        ("land,2020\nChad,1.5\n", {"land": ["Chad"], "2020": [1.5]}),
        ("2019,2020\n1,2\n", {"2019": [1], "2020": [2]}),
        ("land,1/22/20\nChad,4\nPeru,5\n", {"land": ["Chad", "Peru"], "1/22/20": [4, 5]}),
        ("x,x,x_2\n1,2,3\n", {"x": [1], "x_3": [2], "x_2": [3]}),
        (",x\n0,5\n1,6\n", {"column_1": [0, 1], "x": [5, 6]}),
        ("x y\n1 5 7\n2 6 8\n", {"column_1": [1, 2], "x": [5, 6], "y": [7, 8]}),
        ("Size,CO2\n(L),(g/km)\n2,199\n", {"Size (L)": [2], "CO2 (g/km)": [199]}),
        ("n,mass\n-,kg\n1,2\n3,4\n", {"n": [1, 3], "mass kg": [2, 4]}),
        ('a,b\n"x\ny, ""z""",1\nw,2\n', {"a": ['x\ny, "z"', "w"], "b": [1, 2]}),
        ("a,b\nx,1\ny\n", {"a": ["x", "y"], "b": [1, NAN]}),
        ("a,b\nx,1\ny,\n", {"a": ["x", "y"], "b": [1, NAN]}),
        ("a,b\nx,1\nNote 9,\ny,2\n", {"a": ["x", "Note 9", "y"], "b": [1, NAN, 2]}),
        ("a,b\nx,1\nUp: A Film,\n", {"a": ["x", "Up: A Film"], "b": [1, NAN]}),
        (
            "a,b\nA Day Out,1\nAll About a Day at Sea,\n",
            {"a": ["A Day Out", "All About a Day at Sea"], "b": [1, NAN]},
        ),
        ("a,b\nx,\ny,\nz,1\n", {"a": list("xyz"), "b": [NAN, NAN, 1]}),
        ("a,b\nBP,5\nEni,7\nTotal,3\n", {"a": ["BP", "Eni", "Total"], "b": [5, 7, 3]}),
        (
            "a,b\nlow,5\nhigh,7\nAverage Joe,6\n",
            {"a": ["low", "high", "Average Joe"], "b": [5, 7, 6]},
        ),
        ('a,b\n"1,200",$2.50\n', {"a": [1200], "b": [2.5]}),
        ("a;b\n1.234;0,5\n", {"a": [1234], "b": [0.5]}),
        ("e\u0301,n\né,1\ne\u0301,1\n", {"é": ["é", "é"], "n": [1, 1]}),
        ("k,n\nflat,1\nflat.,1\n", {"k": ["flat"] * 2, "n": [1] * 2}),
        ("ok\nTRUE\nfalse\n", {"ok": [True, False]}),
        ("k,n\nHotfix,1\nhotfix,1\nhotfix ,1\n", {"k": ["hotfix"] * 3, "n": [1] * 3}),
        (
            "home town   x   y\nNew York        2\nRome       30   4\nOslo       50   6\n",
            {"home town": ["New York", "Rome", "Oslo"], "x": [NAN, 30, 50], "y": [2, 4, 6]},
        ),
    ],
)
def test_layouts(read, content, expected):
    assert_frame_equal(read(content), pd.DataFrame(expected))


def test_cells_that_slid_left_are_not_taken_for_another_columns(read):
    frame = read("a,b,c,k\n1,2,3,x\n4,5.5 6,y\n7,9,z\n1,2,3,x\n1,2,3,x\n")
    assert frame.iloc[1].dropna().to_dict() == {"a": 4}
    assert frame.iloc[2].isna().all()
    assert "line 3 (from `5.5 6` on), line 4" in said(frame)


def test_aligned_names_with_spaces_between_a_title_and_notes(read):
    rows = "Rome      1\nOslo      2\nNew York  3\n" * 2
    frame = read(f"My towns\n\ntown      x\n{rows}\nSource: me\nRough figures\n")
    assert frame.to_dict("list") == {"town": ["Rome", "Oslo", "New York"] * 2, "x": [1, 2, 3] * 2}


def test_aligned_numbers_that_widen_far_down(read):
    frame = read("x    y\n" + "1    2\n" * 300 + "1 2000\n" * 5)
    assert frame.y.tolist() == [2] * 300 + [2000] * 5


def test_an_empty_first_row_is_not_skipped_in_silence(read):
    assert said(read("a,b\n,\n1,2\n")) == "Skipped 1 empty row."


@pytest.mark.parametrize("rows", ['",2\n",3', 'p,"\nq,"', '"p,2\nq,3\nr",4'])
def test_stray_quotes_that_swallow_a_row_are_named(read, rows):
    assert "may be rows, on line 3" in said(read(f"a,b\nx,1\n{rows}\ny,4\nz,5\n"))


@pytest.mark.parametrize("rows", ['2,"Big nut,<1\n3,bolt,4\n4,pipe 5",5', '2,"\n3,bolt,4\n4,",5'])
@pytest.mark.parametrize("above", [1, 300])
def test_swallowed_rows_are_named_even_if_one_is_flawed(read, rows, above):
    others = '1,"hex\nnut",3\n' * above
    frame = read(f"id,item,qty\n{others}{rows}\n{others}5,nut,6\n")
    assert f"may be rows, on line {2 + 2 * above}." in said(frame)


def test_a_cell_on_two_lines_is_not_taken_for_swallowed_rows(read):
    assert said(read('n,text,stars\n1,"Big, bright, new\nbut far, loud",4\n2,Small,3\n')) == ""
    assert said(read('comment\nok\n"p\n\nq"\nfine\n')) == ""


def test_an_old_excel_workbook():
    frame = read_table(Path(__file__).with_name("prices.xls"))
    assert_frame_equal(frame, TWIN.assign(sold=pd.date_range("2021-03-01", periods=3)))


def test_arguments_overrule_the_guesses(read):
    assert list(read("1,2\n3,4\n", header=1)) == ["1", "2"]
    assert len(read("a,b\nx,y\n", header=False)) == 2
    assert list(read("a:b\n1:2\n", separator=":")) == ["a", "b"]
    assert list(read("цена\n1\n".encode("cp1251"), encoding="cp1251")) == ["цена"]
    assert read("g\nAa\naa\n", text="g").g.tolist() == ["Aa", "aa"]


def test_thousands_points_typed_into_a_workbook(read):
    assert read(workbook(S=[["a", "b"], ["1.200", "0,5"], ["85", "2,5"]])).a.tolist() == [1200, 85]


def test_a_workbook_keeps_stored_values(read):
    rows = [["day", "stored", "typed"], [date(2021, 3, 4), 1.234, "1.200"], [None, 7, "2,5"]]
    frame = read(workbook(S=rows))
    assert frame.iloc[0].tolist() == [datetime(2021, 3, 4), 1.234, 1200]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        (workbook(), "empty"),
        ("a,b\n", "no rows"),
        ("%PDF-1.7\n", "not a table"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
        ('{\n "cells": []\n}', "not a table"),
        ("<!DOCTYPE html>", "not a table"),
        ("This is a letter to a friend.\nIt has no table in it at all.\n", "prose"),
        (workbook(S=ROWS)[:500], "damaged"),
        (workbook(S=[["a"], *[[]] * 9999, {"XFD": 1}]), "XFD10001, past the limit"),
        ("sale price\n1 200\n3 400\n", "one number or two.*separator="),
        ("a,b\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells"),
        ("x,y\n1,5,2,5\n2,5,3,5\n", "Line 2 has 4 cells"),
        ("1,2\n3,4,5\n6,7\n", "Line 2 has 3 cells"),
        ("id,price\n1,1,200\n2,3,400\n", "Line 2 has 3 cells"),
        ('a,b\n1,x\n2,"y\n3,z\n', "Line 3 has a quote"),
        ("a,b\n1,2\n3,4\n\nc,d\n5,6\n", "Another table.*line 5"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_refusals_name_the_file_and_the_cause(read, content, cause):
    with pytest.raises(ValueError, match=f"^table.csv: .*{cause}"):
        read(content)


@pytest.mark.parametrize(
    "options",
    [{"header": 0}, {"header": 99}, {"decimal": ";"}, {"separator": ""}, {"day_first": "yes"}]
    + [{"encoding": "nonsense"}, {"text": ["nothing"]}],
)
def test_bad_arguments_are_named(read, options):
    with pytest.raises(ValueError, match=f"{next(iter(options))}="):
        read(CLEAN, **options)


def test_size_limit_counts_what_a_workbook_unpacks_to(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 2000)
    with pytest.raises(ValueError, match="unpacks to .* past the limit"):
        read(packed.getvalue())
    with pytest.raises(ValueError, match="file is .* past the limit"):
        read(CLEAN * 100)


def test_paths_as_typed_or_pasted(tmp_path, monkeypatch):
    (tmp_path / "my é.csv").write_text(CLEAN, encoding="utf-8")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    for path in ("~/my é.csv", f' "{tmp_path / "my é.csv"}"\n'):
        assert_frame_equal(read_table(path), TWIN)
    with pytest.raises(ValueError, match="^my.csv: There is no such file.*`my é.csv`"):
        read_table("~/my.csv")
    with pytest.raises(ValueError, match="folder"):
        read_table(tmp_path)
