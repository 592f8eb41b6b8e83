"""Each command as a function. The extension module reads the keywords."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, Unpack

from . import _keywords, _native
from ._error import CheckFailed
from ._keywords import Sources
from ._progress import listener
from ._result import Result


def ask(command: str, keywords: Mapping[str, Any], **arguments: object) -> Result:
    given = {**keywords, **{name: value for name, value in arguments.items() if value is not None}}
    with listener(given.pop("progress", None)) as show:
        return Result(_native.ask(command, given, show))


def run(scenario: Sources | None = None, **keywords: Unpack[_keywords.RunKeywords]) -> Result:
    """Who wins, how often, and how sure is that? With no argument, it plays the built-in example.

    Args:
        scenario: A scenario file, which the keywords override; a result or its folder; or a game, as for `sources`.
        sources: The game: a path, a data frame of fighters or moves, what `load` gave, or a list of these in layers.
        example: A built-in game and scenario, such as `"tollgate"`.
        engine: Which OpenBOR's reading of the files: 3.0 or 4.0.
        teams: Two teams, each like `"Hero@expert"` or `"Boss+2*Thug:80"`, or like a scenario file's `[[team]]`.
        set: Changes, such as `{"Ralf.attack1.damage": 12}`. A path that ends in `*` scales the game's value.
        sweep: The axes of a grid, such as `{"Ralf.speed": range(5, 13)}`; or a data frame with a row for each point.
        vary: Ranges to spread points over, such as `{"Ralf.health": (50, 150)}`.
        design: How to spread them: `"lhs"`, `"sobol"` or `"grid"`; or a data frame or a file of rows.
        points, design_seed: How many to spread, and what decides where they fall.
        independent: Gives each point its own random draws.
        fights: Fights for each point.
        precision: In place of `fights`: plays each point until its interval is within this many percentage points.
        seed: Decides every random draw.
        time_limit: The seconds of game time after which a fight is a time-out.
        sides, order, formation, spacing: How the teams are placed and act.
        arena, scenery, triggers: As in a scenario file, whose own they replace.
        budget: The most effects that should be alive at once, such as `{"particles": 200}`.
        record: Tables to make now, and to keep in memory or in the folder, such as `["events"]`.
        out, tables: A result folder to write, and its format: `"parquet"` or `"ipc"`.
        shard: Plays only one part, such as `(2, 10)`, for `merge` to join.
        resume, checkpoint: Keeps the fights that the folder has of this run; the seconds between its checkpoints.
        client: A Dask `distributed.Client` whose workers play the fights. They need none of the game's files.
        threads, simd: Change the speed and nothing else.
        progress: `True`, `False`, or a function of the fights done and of all. Unset, terminals and notebooks show it.

    >>> result = gb.run(example="tollgate", sweep={"Warden.attack1.damage": [12, 40]}, fights=200)
    >>> weak, _, strong, _ = result.summary["win_share"]
    >>> weak > 0.5 > strong
    True
    """
    return ask("run", keywords, scenario=scenario)


def matrix(source: Sources | None = None, **keywords: Unpack[_keywords.MatrixKeywords]) -> Result:
    """Everyone against everyone: win shares, ratings and counters. Its other keywords are those of `run`.

    Args:
        fighters: Only these, each written as a team.
        budget: Sets armies of this cost against each other.

    >>> len(gb.matrix(example="rooftop", fights=20).ratings)
    4
    """
    return ask("matrix", keywords, scenario=source)


def compare(
    old: Sources | None = None, new: Sources | None = None, **keywords: Unpack[_keywords.CompareKeywords]
) -> Result:
    """What did an edit change? Plays the same fights on both sides. Its other keywords are those of `run`.

    Args:
        old, new: Each a scenario, a game or a result. A game takes the other's scenario. `new` is by default the old game.
        old_set, new_set, old_sources, new_sources: As `set` and `sources`, for one side alone.
        max_shift: Raises `CheckFailed` if a win share surely changed, and by more than this many percentage points.
        all: Plays every match-up of two games, even those that no edit can touch.
        point, fight: The pair of fights that is followed until they part.

    >>> duel = {"teams": ["Anvil", "Heron"], "fights": 200}
    >>> gb.compare(gb.load(example="rooftop"), new_set={"Anvil.health*": 2}, **duel).shifts["changed"]
    [True]
    """
    result = ask("compare", keywords, old=old, new=new)
    if result.about["failure"]:
        failure = CheckFailed(result.about["failure"])
        failure.result = result
        raise failure
    return result


def sensitivity(scenario: Sources | None = None, **keywords: Unpack[_keywords.SensitivityKeywords]) -> Result:
    """Which numbers matter most? Ranks them all, or gives Sobol indices of a few. Other keywords are those of `run`.

    Args:
        measure: The figure to watch: `"win_share"`, `"length"` or `"lead"`.
        only: Ranks only these numbers, such as `["Ralf", "*.damage"]`.
        step: How far each number is moved down and up, in percent.
        top: How many leaders get all of `fights`.
        vary: Gives Sobol indices over these ranges, in place of a ranking.
        points: Their base points.

    >>> ranked = gb.sensitivity(example="rooftop", only=["Anvil.health", "Anvil.stomp.damage"], fights=200)
    >>> ranked.sensitivity["path"][0]
    'Anvil.health'
    """
    return ask("sensitivity", keywords, scenario=scenario)


def tune(scenario: Sources | None = None, **keywords: Unpack[_keywords.TuneKeywords]) -> Result:
    """Finds the smallest change that reaches some targets. `about["set"]` has it as `set` takes it.

    Args:
        scenario: As for `run`, and so are the other keywords. `out` also gets a patch, and edited copies of the files.
        teams, fighters: Two teams or more. With none, every fighter meets every other.
        vary: The numbers that may change, such as `{"Ralf.health": (50, 150)}`. `each.health` is every fighter's own.
        target: What to reach, such as `{"win_share": 0.5}` or `{"seconds": (18, 22)}`.

    >>> vary = {"Anvil.health": range(600, 1700, 100)}
    >>> tuned = gb.tune(example="rooftop", vary=vary, target={"win_share": (0.7, 0.9)}, fights=200)
    >>> tuned.about["set"]["Anvil.health"] > 1150
    True
    """
    return ask("tune", keywords, scenario=scenario)


def exploits(scenario: Sources | None = None, **keywords: Unpack[_keywords.ExploitsKeywords]) -> Result:
    """Searches for infinites, stun-locks, stalemates, and moves that win alone or are never used.

    `result.trace(finding=1)` replays the first row of the table `exploits`.

    Args:
        scenario: A game, or a scenario whose arena, changes and triggers hold too.
        fighters, against: Only these fighters' faults, and only these opponents.
        lock: The seconds without control that make a stun-lock.
        fights: Ordinary fights for each pair.

    >>> broken = {"Sparrow.jab.on_hit": 30}
    >>> found = gb.exploits(example="rooftop", set=broken, fighters="Sparrow", against="Anvil", fights=8)
    >>> found.exploits["kind"][0]
    'infinite'
    """
    return ask("exploits", keywords, scenario=scenario)


def levels(source: Sources | None = None, **keywords: Unpack[_keywords.LevelsKeywords]) -> Result:
    """Plays the hero through an OpenBOR mod's real waves: where is the difficulty spike?

    `result.trace(level="#1", wave=2, fight=0)` replays one wave.

    Args:
        hero: Written as a member of a team. Unset, it is the game's first player.
        player: Who plays the hero: any of `"masher"`, `"casual"`, `"expert"` and `"ai"`.
        difficulty, level: Only these sets of levels, and only these levels.
        spike: A spike costs over this many times the health that the waves around it do.
        fights: Runs through the levels for each player.

    >>> set(gb.levels(example="tollgate", player="casual", fights=8).waves["player"])
    {'casual'}
    """
    return ask("levels", keywords, scenario=source)


def merge(folders: Iterable[_keywords.Path], out: _keywords.Path, *, progress: _keywords.Progress = None) -> Result:
    """Joins the folders of all shards into one result, as if it had been played unbroken.

    >>> parts = [gb.run(fights=100, shard=(part, 2), out=f"part{part}") for part in (1, 2)]
    >>> gb.merge(parts, out="whole").hash == gb.run(fights=100).hash
    True
    """
    return ask("merge", {"progress": progress}, folders=folders, out=out)


def check(source: Sources | None = None, **keywords: Unpack[_keywords.CheckKeywords]) -> Result:
    """What was read, what was ignored and what cannot be simulated: the table `models`, and the `notes`.

    Args:
        model: Looks only at this model, and at what it throws or spawns.

    >>> gb.check(example="tollgate", model="Warden").models["coverage"][0]
    'full'
    """
    return ask("check", keywords, scenario=source)


def moves(
    source: Sources | None = None, fighter: str | None = None, **keywords: Unpack[_keywords.MovesKeywords]
) -> Result:
    """Frame data, found by playing: start-up, active, recovery, damage, reach, and advantage on hit and on block.

    Args:
        fighter: Only this fighter's moves.
        against: The defender. Unset, it is another of the fighter's kind.

    >>> gb.moves(example="rooftop", fighter="Anvil").moves["move"]
    ['elbow', 'haymaker', 'stomp']
    """
    return ask("moves", keywords, scenario=source, fighter=fighter)


def hit(attack: str | None = None, **keywords: Unpack[_keywords.HitKeywords]) -> Result:
    """One blow, step by step, with each value's file and line. The outcome is in `about`.

    Args:
        attack: A model and one of its moves, such as `"Ralf.attack1"`.
        on: The defender. Unset, it is another of the attacker's kind.
        state, facing_away, health, mp, guard: How the blow finds the defender.
        roll: The random bits that meet its `blockodds`. 0 passes any odds.
        frame, box: Which of the move's attack boxes.
        table: In place of all else but `simd`: a CSV file with a blow in each row.

    >>> gb.hit("Anvil.haymaker", example="rooftop", on="Heron", facing_away=True).about["health_after"]
    850
    """
    return ask("hit", keywords, attack=attack)


def trace(scenario: Sources | None = None, **keywords: Unpack[_keywords.TraceKeywords]) -> Result:
    """Any one fight again, tick by tick: the tables `timeline`, `blows`, `incidents` and `locks`.

    Args:
        scenario: As for `run`, and so are the other keywords.
        fight, point: Which fight of which point, both from 0.
        scene: Plays the scripted scene of this name, from the file given as `scenario`.
        finding, drill: Plays a finding, from 1, of the result of `exploits` given as `scenario`; or a routine of one.
        level, wave, difficulty, hero, player: Plays a wave, from 1, as `levels` does.
        unswept: Leaves out the scenario's sweeps and design.
        draws: `"zero"` makes every random draw 0.

    >>> gb.trace(example="rooftop", fight=17).timeline["entity"][:2]
    ['Sparrow', 'Anvil']
    """
    return ask("trace", keywords, scenario=scenario)


def bench(*, threads: int | None = None, scale: float | None = None) -> Result:
    """This machine's speed at each vector width and thread count: the table `speeds`.

    Args:
        threads: The most threads to try.
        scale: Multiplies the work.

    >>> gb.bench(threads=1, scale=0.01).speeds["work"][0]
    'duel'
    """
    return ask("bench", {"threads": threads, "scale": scale})


def export(source: Sources | None = None, **keywords: Unpack[_keywords.Game]) -> str:
    """Any game as the text of a roster in TOML, which plays the same fights.

    >>> "[fighter.Warden]" in gb.export(example="tollgate")
    True
    """
    return _native.export({"scenario": source, **keywords})


def init(
    *sources: _keywords.Path, into: _keywords.Path = ".", as_: Literal["toml", "csv", "xlsx"] | None = None
) -> list[Path]:
    """Writes a commented scenario for a game, and with no source a small roster too. It never writes over a file.

    Args:
        into: The folder for them.
        as_: The kind of file for that roster.

    >>> [path.name for path in gb.init(into="game", as_="csv")]
    ['roster.csv', 'scenario.toml']
    """
    return _native.init(sources, into, {"as_": as_})


def roster_schema() -> dict[str, Any]:
    """The JSON Schema of a roster in TOML, which `guardbreak init --schema` prints.

    >>> "fighter" in gb.roster_schema()["properties"]
    True
    """
    return dict(json.loads(_native.roster_schema()))


def open(folder: _keywords.Path) -> Result:
    """Reads a result folder. Tables with a row for each fight stay on disk until they are read.

    >>> played = gb.run(fights=10, out="results")
    >>> gb.open("results").hash == played.hash
    True
    """
    return Result(_native.open(folder))


def report(folder: _keywords.Path) -> Path:
    """Makes a result folder's HTML page again, and gives its path.

    >>> gb.report(gb.run(fights=10, out="results")).name
    'report.html'
    """
    return _native.report(folder)
