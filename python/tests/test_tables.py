"""Tables go out to any Arrow reader as they are, and data frames come in."""

import math

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.dataset
import pytest

import guardbreak as gb


def from_duckdb(relation):
    return [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]


def from_pandas(frame):
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


LIVE = {
    "polars": lambda table: pl.DataFrame(table).to_dicts(),
    "pyarrow": lambda table: pa.table(table).to_pylist(),
    "pandas": lambda table: from_pandas(table.to_pandas()),
    "duckdb": lambda table: from_duckdb(duckdb.sql('select * from "table"')),
}
STORED = {
    "polars": lambda path: pl.read_parquet(path).to_dicts(),
    "pyarrow": lambda path: pyarrow.dataset.dataset(path).to_table().to_pylist(),
    "pandas": lambda path: from_pandas(pd.read_parquet(path)),
    "duckdb": lambda path: from_duckdb(duckdb.read_parquet(str(path / "*.parquet" if path.is_dir() else path))),
}
FRAMES = {
    "polars": pl.DataFrame,
    "pyarrow": pa.table,
    "pandas": pd.DataFrame,
    "duckdb": lambda columns: duckdb.from_arrow(pa.table(columns)),
}


@pytest.mark.parametrize("reader", LIVE)
def test_live_and_stored_tables_have_the_same_values(reader, tmp_path):
    # The short time limit leaves some fights without a winner, so that there are nulls.
    live = gb.run(fights=12, time_limit=15, out="results", record=["fighters", "events"])
    stored = gb.open("results")
    assert None in live.fights["winner"]
    for path in ["summary.parquet", "moves.parquet", "fights", "fighters", "events"]:
        name = path.removesuffix(".parquet")
        expected = list(live.tables[name])
        assert expected
        assert LIVE[reader](live.tables[name]) == expected, name
        assert LIVE[reader](stored.tables[name]) == expected, name
        assert STORED[reader](tmp_path / "results" / path) == expected, name


def test_a_table_is_not_copied():
    summary = gb.run(fights=2).summary
    first, second = (pa.table(summary)["win_rate"].chunk(0).buffers()[1] for _ in range(2))
    assert first.address == second.address


def test_a_reader_owns_its_rows():
    result = gb.run(fights=4)
    result.fights.__arrow_c_stream__()
    reader, summary = pa.RecordBatchReader.from_stream(result.fights), pa.table(result.summary)
    del result
    assert (reader.read_all()["fight"].to_pylist(), summary["fights"].to_pylist()) == ([0, 1, 2, 3] * 8, [4] * 16)


@pytest.mark.parametrize("tables", ["parquet", "ipc"])
def test_stored_columns_suit_every_reader(tables):
    """No fight ends in time, so whole columns are null; and pandas refuses a dictionary with a name twice."""
    gb.matrix(example="rooftop", fighters=["Anvil", "Anvil"], fights=2, time_limit=0.05, out="results", tables=tables)
    stored = gb.open("results")
    assert set(stored.fights["winner"]) == set(stored.summary["win_share"]) == {None}
    for name, table in stored.tables.items():
        arrow = pa.table(table)
        arrow.validate(full=True)
        assert table.to_pandas().shape == table.to_polars().shape == arrow.shape, name
        assert not any(pa.types.is_unsigned_integer(field.type) for field in arrow.schema), name
        assert not any(isinstance(value, float) and math.isnan(value) for row in table for value in row.values()), name
        assert all(column.meaning for column in table.schema.values()), name


def test_columns_carry_unit_and_meaning():
    result = gb.run(fights=2)
    assert pa.schema(result.fights).field("ticks").metadata[b"unit"] == b"ticks"
    for table in result.tables.values():
        assert all(field.metadata[b"meaning"] for field in pa.table(table).schema)


def test_fights_add_up_to_the_summary():
    result = gb.run(example="parry", precision=5)
    fights = result.fights
    counted = duckdb.sql("select count(*), count_if(winner = 'Wren') from fights group by point order by point")
    assert counted.fetchall() == [(row["fights"], row["wins"]) for row in result.summary if row["team"] == "Wren"]
    assert len(fights) == sum(map(len, fights.batches()))


def test_rows_come_in_batches_and_a_reader_may_stop_early():
    result = gb.run(example="rooftop", set={"Anvil.haymaker.startup": 12}, time_limit=0.05, fights=100_000)
    batches = pa.RecordBatchReader.from_stream(result.fights)
    assert 0 < batches.read_next_batch().num_rows < 100_000
    batches.close()
    assert result.fights["fight"] == list(range(100_000))


def test_a_table_without_rows_has_its_columns():
    events = gb.run(fights=2, time_limit=0.01).events
    assert pl.DataFrame(events).shape == (0, len(events.columns))
    assert "damage" in events.columns


def test_a_folder_that_was_written_over_is_not_mistaken_for_the_old_one():
    live = gb.run(fights=2, out="results")
    stored, fights = gb.open("results"), list(live.fights)
    gb.run(fights=2, seed=2, out="results")
    assert list(live.fights) == fights
    with pytest.raises(gb.InputError, match="another result"):
        list(stored.fights)


@pytest.mark.parametrize("library", FRAMES)
def test_a_frame_is_a_design(library):
    game = {"sources": gb.load(example="rooftop"), "teams": ["Anvil", "Heron"], "fights": 20}
    columns = {"Anvil.health": [800, None, 1400], "Heron.poke.damage*": [1.125, 0.5, 2.0]}
    rows = list(gb.run(**game, sweep=FRAMES[library](columns)).summary)[::2]
    for row, values in zip(rows, zip(*columns.values(), strict=True), strict=True):
        changes = {path: value for path, value in zip(columns, values, strict=True) if value is not None}
        assert row["ticks_mean"] == gb.run(**game, set=changes).summary["ticks_mean"][0]


FIGHTERS = {"fighter": ["Ada", "Bo"], "health": [100, 120], "walk speed": [100.125, None]}
MOVES = {
    "fighter": ["Ada", "Ada", "Bo"],
    "move": ["jab", "kick, low", "=slam"],
    "startup": [4, 7, 9],
    "recovery": [8.0, 12.0, 15.0],
    "damage": ["5", "8-12", "14"],
    "on hit": ["+4", "-1", "KD"],
}
SHEET = """fighter,health,walk speed\nAda,100,100.1250\nBo,120,\n
fighter,move,startup,recovery,damage,on hit\nAda,jab,4,8,5,+4\nAda,"kick, low",7,12,8-12,-1\nBo,=slam,9,15,14,KD"""


@pytest.mark.parametrize("library", FRAMES)
def test_frames_are_a_roster(library, tmp_path):
    (tmp_path / "roster.csv").write_text(SHEET)
    frames = [FRAMES[library](FIGHTERS), FRAMES[library](MOVES)]
    assert gb.matrix(frames, fights=20).hash == gb.matrix("roster.csv", fights=20).hash


def test_any_type_of_number_or_text_is_read():
    typed = pl.DataFrame(MOVES).cast({"fighter": pl.Categorical, "startup": pl.UInt8, "recovery": pl.Decimal(6, 3)})
    typed = typed.with_columns(active=None, range=pl.lit(60.1, pl.Float32))
    shuffled = pd.DataFrame(MOVES | {"range": 60.1}, index=[7, 2, 3])
    games = [gb.load([pl.DataFrame(FIGHTERS), moves]) for moves in (typed, shuffled)]
    assert gb.export(games[0]) == gb.export(games[1])
    assert not [note for note in gb.check(games[1]).notes if note["level"] != "info"]


def test_a_column_of_pandas_may_mix_numbers_and_text():
    mixed = pd.DataFrame(MOVES | {"damage": [5, "8-12", 14.0], "range": pd.Series([None, 60, None], dtype=object)})
    plain = pl.DataFrame(MOVES | {"range": [None, 60, None]})
    assert gb.export([pl.DataFrame(FIGHTERS), mixed]) == gb.export([pl.DataFrame(FIGHTERS), plain])


def test_a_slice_of_a_frame_gives_only_its_own_rows():
    rows = pa.table({"Anvil.health": [1, 2, 3, 40, 50]}).slice(3)
    for design in (rows, pl.from_arrow(rows), pa.chunked_array([rows.to_struct_array().chunk(0)])):
        swept = gb.run(gb.load(example="rooftop"), teams=["Anvil", "Heron"], sweep=design, fights=2)
        assert swept.summary["Anvil.health"] == [40, 40, 50, 50]


def test_a_bad_cell_is_found_by_frame_and_line():
    with pytest.raises(gb.InputError, match="soon") as caught:
        gb.load([pl.DataFrame(FIGHTERS), pl.DataFrame(MOVES | {"startup": ["4", "soon", "9"]})])
    assert (caught.value.file, caught.value.line) == ("frame 2.csv", 3)
    with pytest.raises(gb.InputError, match="`Wren.health` holds"):
        gb.run(sweep=pl.DataFrame({"Wren.health": [[1, 2]]}))


def test_names_stay_text_when_shown():
    teams = [{"name": "<b>\x1b[2J", "members": ["Wren"]}, "Mauler"]
    result = gb.run(example="tollgate", teams=teams, fights=2)
    assert "<td>&lt;b&gt;" in result._repr_html_()
    assert "<b>" in repr(result)
    assert "\x1b" not in repr(result) + result._repr_html_()
