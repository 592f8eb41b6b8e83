"""Each function gives what the command of that name prints."""

import json
import subprocess
import sys
import tomllib

import numpy as np
import pytest

import guardbreak as gb


def assert_same_tables(result, printed):
    names = [name for name in result.tables if name in printed]
    assert names
    for name in [*names, "notes"]:
        assert list(getattr(result, name)) == printed[name], name


def test_keywords_are_the_flags(printed, tollgate):
    result = gb.run(
        sources=[tollgate],
        teams=["Wren:55@expert", "Mauler+2*Cutpurse"],
        set={"Mauler.health*": 1.5, "*.hurt": True},
        sweep={"Mauler.speed": range(5, 7), ("Cutpurse.health", "Mauler.attack1.damage"): np.array([10.0, 20.0])},
        fights=2e1,
        seed=np.int64(7),
        sides="fixed",
        time_limit=30,
        engine=3.0,
        threads=1,
        simd="scalar",
    )
    flags = """--team Wren:55@expert --team Mauler+2*Cutpurse --set Mauler.health*=1.5 --set *.hurt=1
        --sweep Mauler.speed=5..6 --sweep Cutpurse.health,Mauler.attack1.damage=10,20
        --fights 20 --seed 7 --sides fixed --time-limit 30 --engine 3.0"""
    expected = printed("run", tollgate, *flags.split())
    assert_same_tables(result, expected)
    assert (result.hash, result.findings) == (expected["run"]["hash"], expected["findings"])


def test_keywords_override_a_file(printed, tollgate):
    file = tollgate / "tollgate.toml"
    result = gb.run(file, fights=10, set=["Warden.attack1.damage=9"], budget={"flashes": 1})
    flags = ["--fights", 10, "--set", "Warden.attack1.damage=9", "--budget", "flashes=1"]
    assert_same_tables(result, printed("run", file, *flags))


def test_tables_of_a_scenario_file_are_dictionaries(tmp_path, tollgate):
    (tmp_path / "s.toml").write_text("""
        fights = 20
        arena = { width = 400, starts = [50, 300] }
        team = [{ name = "us", members = [{ model = "Wren", reaction = 0.1 }] }, { members = ["Mauler", "Fletcher"] }]
        trigger = [{ model = "Mauler", on = "time", seconds = 2, do = [{ set = "health", value = 5 }] }]
    """)
    given = gb.run(
        tollgate,
        fights=20,
        arena={"width": 400, "starts": (50, np.int32(300))},
        teams=[{"name": "us", "members": [{"model": "Wren", "reaction": 0.1}]}, ["Mauler", "Fletcher"]],
        triggers=[{"model": "Mauler", "on": "time", "seconds": 2, "do": [{"set": "health", "value": 5}]}],
    )
    assert given.about["scenario"] == gb.run("s.toml", sources=tollgate).about["scenario"]


@pytest.mark.parametrize(
    ("call", "line"),
    [
        (lambda: gb.run(fights=10), "run --fights 10"),
        (lambda: gb.run(example="flights"), "run --example flights"),
        (lambda: gb.run(example="parry", precision=10), "run --example parry --precision 10"),
        (
            lambda: gb.run(example="rooftop", vary={"Anvil.health": (900, 1200)}, design="sobol", points=4, fights=2),
            "run --example rooftop --vary Anvil.health=900..1200 --design sobol --points 4 --fights 2",
        ),
        (lambda: gb.matrix(example="rooftop", fights=10), "matrix --example rooftop --fights 10"),
        (
            lambda: gb.matrix(example="emberline", budget=1500, fights=2, time_limit=5),
            "matrix --example emberline --budget 1500 --fights 2 --time-limit 5",
        ),
        (
            lambda: gb.sensitivity(example="rooftop", only=["Anvil.health"], measure="lead", step=20, fights=20),
            "sensitivity --example rooftop --only Anvil.health --measure lead --step 20 --fights 20",
        ),
        (
            lambda: gb.tune(
                example="rooftop", vary={"Anvil.health": (900, 1400)}, target={"win_share": 0.6}, fights=50
            ),
            "tune --example rooftop --vary Anvil.health=900..1400 --target win_share=0.6 --fights 50",
        ),
        (
            lambda: gb.exploits(example="rooftop", fighters="Ember", against=["Anvil"], lock=0.5, fights=4),
            "exploits --example rooftop --fighters Ember --against Anvil --lock 0.5 --fights 4",
        ),
        (
            lambda: gb.levels(example="tollgate", hero="Wren:200", player=["masher"], fights=4, seed=2),
            "levels --example tollgate --hero Wren:200 --player masher --fights 4 --seed 2",
        ),
        (
            lambda: gb.levels(example="tollgate", hero="Wren:200", fights=2).trace(
                1, level="#1", wave=2, difficulty="Hard"
            ),
            "trace --example tollgate --hero Wren:200 --level #1 --wave 2 --fight 1 --difficulty Hard",
        ),
        (lambda: gb.check(example="tollgate"), "check --example tollgate"),
        (
            lambda: gb.moves(example="rooftop", fighter="Ember", against="Anvil"),
            "moves Ember --example rooftop --against Anvil",
        ),
        (
            lambda: gb.hit("Mauler.attack1", example="tollgate", on="Warden", state="blocking", guard=1),
            "hit Mauler.attack1 --example tollgate --on Warden --state blocking --guard 1",
        ),
        (lambda: gb.trace(example="parry", fight=3, draws="zero"), "trace --example parry --fight 3 --draws zero"),
        (lambda: gb.run(fights=4).trace(fight=3, point=2), "trace --example tollgate --fight 3 --point 2"),
    ],
)
def test_a_function_is_its_command(printed, call, line):
    assert_same_tables(call(), printed(*line.split()))


def test_recorded_blows_and_scenes(printed, root):
    data = root / "tests" / "data"
    assert_same_tables(gb.hit(table=data / "hits.csv"), printed("hit", "--table", data / "hits.csv"))
    scenes = data / "timelines" / "scenes.toml"
    name = tomllib.loads(scenes.read_text("utf-8"))["scene"][0]["name"]
    assert_same_tables(gb.trace(scenes, scene=name), printed("trace", scenes, "--scene", name))


def test_compare_takes_files_loaded_games_and_results(printed, rooftop):
    file, edit = rooftop / "rooftop.toml", {"Anvil.health": 2000}
    expected = printed("compare", file, "--new-set", "Anvil.health=2000", "--fights", 40)
    assert_same_tables(gb.compare(file, new_set=edit, fights=40), expected)
    old, new = gb.run(file, fights=40, out="old"), gb.run(file, set=edit, fights=40)
    for sides in [(old, new), ("old", new), (gb.open("old"), new)]:
        assert gb.compare(*sides).shifts["shift"] == [row["shift"] for row in expected["shifts"]]
    assert not any(gb.compare(old, gb.load(rooftop / "roster.toml"), max_shift=0).shifts["changed"])
    with pytest.raises(gb.CheckFailed, match="over the limit of 5") as caught:
        gb.compare(old, new, max_shift=5)
    assert any(caught.value.result.shifts["changed"])


def test_a_finding_is_replayed(printed):
    found = gb.exploits(
        example="rooftop",
        set={"Sparrow.jab.on_hit": 30},
        fighters="Sparrow",
        against="Anvil",
        fights=2,
        time_limit=10,
        out="found",
    )
    expected = printed("trace", "found", "--finding", 1)
    assert_same_tables(found.trace(finding=1), expected)
    assert_same_tables(gb.open("found").trace(finding=1), expected)


def test_shards_and_added_fights_have_their_own_rows():
    whole = gb.run(example="parry", fights=40)
    parts = [gb.run(whole, shard=(part, 2), out=f"part{part}") for part in (1, 2)]
    assert [list(part.fights) for part in parts] == [list(gb.open(part).fights) for part in parts]
    assert list(gb.merge(parts, "merged").fights) == list(whole.fights)
    gb.run(whole, fights=10, out="grown")
    assert list(gb.run(whole, out="grown", resume=True).fights) == list(whole.fights)


def test_export_and_init(program, tollgate):
    assert gb.export(tollgate) == program("export", tollgate)
    assert gb.roster_schema() == json.loads(program("init", "--schema"))
    (scenario,) = gb.init(tollgate, into="start")
    assert gb.run(scenario, fights=2).summary["fights"][0] == 2


def test_a_folder_is_opened_traced_and_played_again(tollgate):
    live = gb.run(tollgate, teams=["Wren", "Mauler"], fights=10, out="results")
    stored = gb.open("results")
    assert (stored.command, stored.findings, stored.about) == ("run", live.findings, live.about)
    expected = list(live.trace(7).blows)
    assert list(stored.trace(7).blows) == list(gb.trace("results", fight=7).blows) == expected
    assert gb.run("results").hash == live.hash


def test_a_loaded_roster_outlives_its_files():
    roster_file, scenario = gb.init(as_="csv")
    expected, roster = gb.run(scenario, fights=20), gb.load(roster_file)
    fights = list(expected.fights)
    roster_file.unlink()
    assert gb.run(scenario, sources=roster, fights=20).hash == expected.hash
    assert list(expected.fights) == fights


def test_the_package_has_the_command():
    command = [sys.executable, "-m", "guardbreak", "run", "--fights", "10", "--format", "json"]
    assert json.loads(subprocess.check_output(command))["run"]["hash"] == gb.run(fights=10).hash
    assert subprocess.run([*command, "--example", "none"], capture_output=True, check=False).returncode == 2


def test_no_other_package_is_imported():
    code = "import sys, guardbreak as gb; r = gb.run(fights=2); r._repr_html_(); list(r.fights); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pyarrow", "polars", "pandas", "duckdb", "distributed"} & set(imported)


def test_a_matrix_takes_a_scenario_s_teams_and_settings(tmp_path):
    game = {"example": "rooftop", "fighters": ["Sparrow", "Heron:700", "Ember"], "fights": 20, "seed": 5}
    tuned = gb.tune(**game, vary={"each.health*": (0.8, 1.2)}, out=tmp_path)
    assert gb.matrix(tmp_path / "tuned.toml").summary["win_share"][::2] == tuned.targets["after"]
