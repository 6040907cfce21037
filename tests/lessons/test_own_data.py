"""Lesson 15 with other settings, on small tables that have the faults of real ones."""

import re

import numpy as np
import pandas as pd
import pytest

from helpers.course.lessons import lessons, tagged
from helpers.plots import Chart

pytestmark = pytest.mark.filterwarnings("error")

(LESSON,) = (lesson for lesson in lessons() if lesson.number == 15)
CELLS = [cell for cell in LESSON.read().cells if cell.cell_type == "code"]
ROWS = 120


def run_lesson(**settings):
    """The notebook's variables after a run in which only these lines of the settings differ."""
    notebook = {"display": lambda *_: None}
    for cell in CELLS:
        source = cell.source
        for name, value in settings.items() if tagged(cell, "settings") else []:
            line = f"{name} = {value!r}"
            source, found = re.subn(rf"(?m)^{name} = .*", lambda _, line=line: line, source)
            assert found == 1
        if not (tagged(cell, "exercise") or tagged(cell, "help") or tagged(cell, "payoff")):
            exec(source, notebook)
    return notebook


@pytest.fixture
def run(tmp_path):
    def on_table(table, TARGET="rent", **settings):
        path = tmp_path / "my table.csv"
        table.to_csv(path, index=False, sep=";", decimal=",")
        return run_lesson(PATH=str(path), TARGET=TARGET, **settings)

    return on_table


@pytest.fixture
def unrendered(monkeypatch):
    """Figures are built but not turned into pixels, which is most of a run's time."""
    monkeypatch.setattr(Chart, "show", lambda chart, caption: None)


@pytest.fixture
def flats():
    rng = np.random.default_rng(0)
    area, district = rng.uniform(30, 120, ROWS).round(1), rng.choice(["north", "south"], ROWS)
    rent = 200 + 8 * area + 100 * (district == "south") + rng.normal(0, 20, ROWS)
    return pd.DataFrame({"area": area, "district": district, "rent": rent.round(2)})


def held_out(rows=ROWS):
    return np.random.default_rng(0).permutation(rows)[int(0.6 * rows) :]


def test_a_messy_table_runs_to_the_end_and_says_what_was_done(run, flats, capsys):
    rng = np.random.default_rng(1)
    table = flats.assign(
        FlatID=range(ROWS),
        address=[f"{number} High Street" for number in range(ROWS)],
        city="Leeds",
        floor=rng.integers(0, 9, ROWS).astype(object),
        twice=2 * flats.area,
        listed=pd.Timestamp("2021-01-01") + pd.to_timedelta(rng.integers(0, 700, ROWS), "D"),
        remarks=["damp", "sunny", *[None] * (ROWS - 2)],
        **{"fee ($) ^ $": rng.uniform(0, 50, ROWS).round(2)},
    )
    table.loc[[3, 4], "floor"] = ["ask", None]
    table.loc[5, "listed"] = pd.NaT
    table.loc[6, "district"] = None
    table.loc[7, "district"] = "docks"
    table.loc[[8, 9], "rent"] = [np.nan, -999]
    notebook = run(table, PLACEHOLDERS=[-999])
    said = capsys.readouterr().out
    for name in ["FlatID", "address", "city", "twice", "remarks"]:
        assert f"{name}: left out" in said
    assert "`floor`: read `ask` as missing, in 1 row." in said
    assert "118 rows kept, and 2 dropped" in said
    assert {"area", "floor", "listed (year)"} <= set(notebook["numbers"])
    assert notebook["plain"].coef_[0] == pytest.approx(8, abs=0.4)
    assert notebook["test_error"] < notebook["test_baseline"] / 4


def test_nothing_is_learned_from_held_out_rows(run, flats, unrendered, capsys):
    flats.loc[::7, "area"] = np.nan
    before = run(flats)
    flats.loc[held_out(), ["area", "rent"]] *= 3
    flats.loc[held_out()[::2], "district"] = "new town"
    after = run(flats)
    assert after["train"].equals(before["train"])
    for name, model in before["models"].items():
        rows = before["validation"][before["inputs"][name]]
        np.testing.assert_allclose(after["models"][name].predict(rows), model.predict(rows))
    assert "district: new categories count as" in capsys.readouterr().out


def test_a_forecast_is_tested_on_the_latest_rows(run, flats, unrendered):
    days = pd.date_range("2020-01-01", periods=ROWS)
    table = flats.assign(day=days[::-1], rent=flats.rent - 800)
    notebook = run(table, TIME_COLUMN="day", LEAVE_OUT=["district"])
    assert notebook["raw_train"].day.max() < notebook["raw_validation"].day.min()
    assert list(notebook["raw_test"].day) == list(days[96:])
    assert "district" not in notebook["features"]
    assert "ridge, log" not in notebook["models"]


def test_a_forecast_learns_months_only_from_a_whole_year(run, flats, unrendered):
    def made(step, **settings):
        table = flats.assign(day=pd.date_range("2020-01-01", periods=ROWS, freq=step))
        return {name for name in run(table, TIME_COLUMN="day", **settings)["known"] if "(" in name}

    assert "day (month)" not in made("2D")
    assert made("6D", LEAVE_OUT=["day (weekday)"]) == {"day (year)", "day (month)"}


@pytest.mark.parametrize("lasts", [True, False])
def test_a_forecast_keeps_a_trend_only_if_it_lasts(run, flats, unrendered, lasts):
    rise = 5 * (flats.index if lasts else 60 - abs(flats.index - 60))
    table = flats.assign(day=pd.date_range("2020-01-01", periods=ROWS), rent=flats.rent + rise)
    notebook = run(table, TIME_COLUMN="day")
    assert ("day (year)" in notebook["features"]) == lasts


def test_a_total_row_and_listed_rows_are_dropped(run, flats, unrendered):
    flats.loc[50] = [np.nan, "Total", 98_765]
    notebook = run(flats.assign(floor=flats.area % 7), DROP_ROWS=[3])
    assert set(flats.index) - set(notebook["table"].index) == {3, 50}


def test_dropping_a_row_moves_no_other_into_the_test(unrendered):
    def split(dropped):
        notebook = run_lesson(DROP_ROWS=dropped)
        return set(notebook["raw_train"].index), set(notebook["raw_test"].index)

    train, test = split([])
    assert split([min(train)]) == (train - {min(train)}, test)


def test_a_new_row_is_predicted(run, flats, unrendered):
    notebook = run(flats)
    row = notebook["project"].changed_row(notebook["raw_train"], {"area": 80, "district": "south"})
    assert notebook["predict"](row)[0] == pytest.approx(200 + 8 * 80 + 100, abs=15)


def test_a_column_that_contains_the_answer_is_pointed_out(run, flats, unrendered, capsys):
    run(flats.assign(yearly=12 * flats.rent))
    assert "Does a column contain the answer?" in capsys.readouterr().out


def test_words_alone_can_predict(run, flats, unrendered):
    assert run(flats.head(30), LEAVE_OUT=["area"])["features"] == ["district"]


def test_more_columns_than_rows(run, unrendered, capsys):
    wide = pd.DataFrame(np.random.default_rng(2).normal(size=(30, 32))).add_prefix("v")
    assert len(run(wide, TARGET="v0")["features"]) == 9
    assert "v10: left out, because there are too few rows" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("rows", "settings", "message"),
    [
        (ROWS, {"TARGET": "Rnet"}, "TARGET names 'Rnet'.*Did you mean 'rent'"),
        (ROWS, {"LEAVE_OUT": ["size"]}, "LEAVE_OUT names 'size'.*'area', 'district'"),
        (ROWS, {"TARGET": "agent"}, "holds text.*Set TARGET to one of 'area', 'rent'"),
        (ROWS, {"TARGET": "lift"}, "only two values.*lesson 11"),
        (ROWS, {"TIME_COLUMN": "agent"}, "Set TIME_COLUMN to"),
        (ROWS, {"LEAVE_OUT": ["area", "district", "agent", "lift"]}, "No column is left"),
        (ROWS, {"LEAVE_OUT": "area"}, "LEAVE_OUT is a list"),
        (ROWS, {"PLACEHOLDERS": ["-200"]}, "PLACEHOLDERS is a list of numbers"),
        (ROWS, {"DROP_ROWS": [500]}, "DROP_ROWS is a list of row numbers from 0 to 119"),
        (12, {}, "Only 12 rows.*Set PATH to a larger table"),
    ],
)
def test_it_stops_with_what_to_change(run, flats, rows, settings, message):
    table = flats.assign(agent=["a", "b", "c"] * 40, lift=[0, 1] * 60)
    with pytest.raises(ValueError, match=message):
        run(table.head(rows), **settings)
