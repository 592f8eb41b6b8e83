"""The functions, their declared keywords and the program's flags keep in step, and bad input is named."""

import inspect
import os
import pickle
import re
import shutil
import sys
import typing

import pytest

import guardbreak as gb
from guardbreak._error import in_keywords, keyword

# These choose what a terminal shows, or its exit status. A result has all of it.
TERMINAL_ONLY = {"help", "format", "all", "blows", "incidents", "locks", "schema"}


def keywords(function):
    names = set(inspect.signature(function).parameters) - {"keywords"}
    declared = typing.get_type_hints(function).get("keywords")
    return names | set(typing.get_args(declared)[0].__annotations__ if declared else ())


def test_each_command_and_flag_is_there(program):
    commands = set(re.findall(r"^  ([a-z]+)  ", program("--help"), re.MULTILINE)) - {"help", "completions"}
    assert "run" in commands
    for command in commands:
        flags = re.findall(r"^ +(?:-\w, )?--([a-z-]+)", program(command, "--help"), re.MULTILINE)
        wanted = {keyword(flag) for flag in flags} - TERMINAL_ONLY
        # Every study's help lists --record, but only these have rows to record.
        wanted -= set() if command in ("run", "matrix") else {"record"}
        assert wanted - keywords(getattr(gb, command)) == set(), command


@pytest.mark.parametrize(
    "name",
    [
        "run",
        "matrix",
        "compare",
        "sensitivity",
        "tune",
        "exploits",
        "levels",
        "check",
        "moves",
        "trace",
        "export",
        "load",
    ],
)
def test_each_declared_keyword_is_taken(name):
    function = getattr(gb, name)
    unset = dict.fromkeys(keywords(function) - set(inspect.signature(function).parameters))
    with pytest.raises(TypeError, match="no keyword `stray`"):
        function(**unset | {"example": "tollgate", "stray": 1})


def test_an_error_has_its_file_and_line(tmp_path, tollgate):
    (tmp_path / "s.toml").write_text('[[team]]\nmembers = ["Wren"]\n[[team]]\nmembers = ["Mawler"]\n')
    with pytest.raises(gb.InputError, match=r"^s\.toml:4: .*Mawler") as caught:
        gb.run("s.toml", sources=tollgate)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line) == ("s.toml", 4)
    assert "Mawler" in error.cause
    assert "Mauler" in error.help


def test_an_error_s_help_names_keywords_and_not_flags():
    with pytest.raises(gb.InputError, match="help: .*`vary`") as caught:
        gb.run(example="rooftop", design="sobol")
    assert "--" not in str(caught.value) + caught.value.help
    advice = "give `--source`, or --time-limit (--as), to `run --out` for a--b"
    assert in_keywords(advice) == "give `sources`, or `time_limit` (`as_`), to `run --out` for a--b"


def test_a_failed_check_can_leave_a_worker_process():
    with pytest.raises(gb.CheckFailed) as caught:
        gb.compare(
            gb.load(example="rooftop"), teams=["Anvil", "Heron"], new_set="Anvil.health=3", fights=50, max_shift=1
        )
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_path_need_not_be_utf_8(tollgate):
    game, duel = shutil.copytree(tollgate, os.fsdecode(b"caf\xe9")), {"teams": ["Wren", "Mauler"], "fights": 2}
    assert gb.open(gb.run(game, **duel, out=game + " out").folder).hash == gb.run(tollgate, **duel).hash


@pytest.mark.parametrize("given", [{"precision": 1}, {"shard": (1, 2)}, {"resume": True}, {"budget": {"total": 5}}])
def test_a_study_of_flights_refuses_what_needs_a_fight(given):
    with pytest.raises(gb.InputError, match="fight"):
        gb.run(example="flights", out="results", **given)


def test_an_unknown_keyword_gets_the_nearest():
    with pytest.raises(TypeError, match="nearest are `fights`"):
        gb.run(fihgts=10)


def test_a_result_without_fights_has_none_to_trace():
    with pytest.raises(gb.InputError, match="result of `check` has no one scenario"):
        gb.check(source=gb.load(example="rooftop")).trace()


ITSELF = []
ITSELF.append(ITSELF)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"fights": -1}, "`fights` cannot be -1"),
        ({"fights": 2.5}, "`fights` cannot be 2.5"),
        ({"fights": "many"}, "`fights` cannot be 'many'"),
        ({"fights": 0}, "must be from 1"),
        ({"fights": 10, "precision": 1}, "not both"),
        ({"precision": float("nan")}, "precision"),
        ({"time_limit": float("inf")}, "time limit"),
        ({"threads": 0}, "threads"),
        ({"sides": "left"}, "alternate"),
        ({"tables": "csv"}, "parquet, ipc"),
        ({"record": "blows"}, "events"),
        ({"teams": "Wren"}, "two teams"),
        ({"teams": ["Wren", []]}, "at least one fighter"),
        ({"teams": ["Wren", {"members": [{"model": "Mauler", "helth": 3}]}]}, "`health`"),
        ({"teams": ["Wren", ITSELF]}, "nested too deeply"),
        ({"set": {"Wren.health": float("nan")}}, "not a number"),
        ({"set": {"Wren.health": [1, 2]}}, "not a number"),
        ({"set": {"Wren.helth": 1}}, "health"),
        ({"sweep": {"Wren.health": []}}, "not a number"),
        ({"sweep": {"Wren.health": range(10**12)}}, "at most 1000000"),
        ({"design": "sobol"}, "`vary`"),
        ({"sources": 5}, "not a game"),
        ({"sources": "nowhere"}, "nowhere"),
        ({"budget": {"sparkles": 1}}, "`sparks`"),
    ],
)
def test_bad_input_is_named(given, message):
    with pytest.raises(gb.InputError, match=message) as caught:
        gb.run(example="tollgate", **given)
    assert caught.value.line is None
