import numpy as np
import pandas as pd
import pytest

from helpers.tables import project


def mended(cells, **options):
    return project.without_stray_words(pd.DataFrame({"x": cells}), options)["x"]


def test_numbers_keep_their_meaning_once_a_stray_word_is_gone(capsys):
    column = mended(["ask", None, *["$1,250.50"] * 20])
    np.testing.assert_array_equal(column, [np.nan, np.nan, *[1250.5] * 20])
    assert capsys.readouterr().out == "`x`: read `ask` as missing, in 1 row.\n"


def test_dates_are_mended_too():
    column = mended(["soon", *["03/04/2021"] * 20], day_first=True)
    assert pd.isna(column[0]) and column[1] == pd.Timestamp("2021-04-03")


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        (["1", "2", "3", "more"] * 5, {}),
        (["02134", "10001"] * 10, {}),
        (["red", "NA", "7"] * 5, {}),
        (["ask", *["5"] * 20], {"text": "x"}),
    ],
)
def test_categories_stay_as_they_are(cells, options, capsys):
    assert list(mended(cells, **options)) == cells
    assert not capsys.readouterr().out


def test_an_ambiguous_column_says_where_its_argument_goes():
    with pytest.raises(ValueError, match="decimal=.*READ_OPTIONS"):
        mended(["ask", *["1,250"] * 20])


def test_identifiers_by_name():
    labels = ["id", "house_id", "PassengerId", "Row No.", "#", "Rank", "Unnamed: 0"]
    measures = ["humid", "body mass index", "No. of rooms", "NO", "width", "x"]
    assert list(filter(project.is_named_like_an_identifier, labels + measures)) == labels


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([4.0] * 40, "is always `4.0`"),
        (pd.date_range("2020-01-01", periods=40), "holds dates"),
        ([f"{n} kg" for n in range(40)], "`0 kg`.*edit the file"),
        ([np.nan] * 39 + [1], "Only 1 row can"),
    ],
)
def test_a_target_that_is_no_quantity(values, message):
    with pytest.raises(ValueError, match=message):
        project.require_target(pd.DataFrame({"y": values}), "y")


def test_a_part_of_the_split_that_is_nearly_empty():
    table = pd.DataFrame({"y": range(30)})
    with pytest.raises(ValueError, match="only 1 row left"):
        project.require_rows(table[:23], table[23:24], table[24:])


def test_a_target_that_varies_only_outside_the_training_rows():
    with pytest.raises(ValueError, match="same in every training row"):
        project.require_something_to_fit(["x"], pd.Series([0, 0, 0], name="y"))


@pytest.mark.parametrize(
    ("last", "kept"),
    [
        (["Grand total", None, None, 5], 40),
        (["TOTAL:", 3, 3, 400], 40),
        (["Total", 3, 3, 12], 41),
        (["Total Fitness", None, None, 5], 41),
    ],
)
def test_a_total_is_dropped_and_a_namesake_kept(last, kept):
    table = pd.DataFrame([["firm", 1, 2, 10]] * 40 + [last], columns=["name", "a", "b", "y"])
    assert len(project.without_rows(table, [], "y")) == kept


def test_a_changed_row_keeps_its_kinds_and_reports_extrapolation(capsys):
    train = pd.DataFrame({"n": [1, 5], "day": pd.date_range("2020", periods=2), "w": ["a", "b"]})
    row = project.changed_row(train, {"n": 2.5, "day": "2021-03-25", "w": "c"})
    assert list(row.iloc[0]) == [2.5, pd.Timestamp("2021-03-25"), "c"]
    assert capsys.readouterr().out.startswith("`day` ran from 2020-01-01")
    for changes, message in [
        ({"n": "many"}, "plain number"),
        ({"N": 1}, "Did you mean 'n'"),
        ({"day": "05/10/2024"}, "a date such as"),
    ]:
        with pytest.raises(ValueError, match=message):
            project.changed_row(train, changes)
