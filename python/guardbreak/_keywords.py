"""The keywords that several functions share. Each is the flag of that name, and `None` counts as not given."""

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Any, Literal, Protocol, TypedDict

from . import _native


class Frame(Protocol):
    """A data frame or table of polars, pandas, pyarrow, DuckDB or any other that speaks Arrow."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


Path = str | PathLike[str]
Source = Path | Frame | _native.Game
Sources = Source | Iterable[Source]
Table = Mapping[str, Any]
"""A table of a scenario file."""
Team = str | Iterable[str | Table] | Table
Assignments = Mapping[Any, Any] | Iterable[str]
"""Parameter paths with their values, or texts such as `"Ralf.speed=5..12"`. A path that ends in `*` scales."""
Progress = bool | Callable[[float, int], object] | None


class Reading(TypedDict, total=False):
    example: str | None
    engine: str | float | None


class Game(Reading, total=False):
    sources: Sources | None


class Changes(TypedDict, total=False):
    set: Assignments | None


class Draws(Changes, total=False):
    seed: int | None
    time_limit: float | None


class Rules(Draws, total=False):
    sides: Literal["alternate", "fixed"] | None
    order: Literal["spawn", "simultaneous"] | None
    formation: str | int | None
    spacing: int | None
    arena: Table | None
    scenery: Iterable[Table] | None
    triggers: Iterable[Table] | None


class Contest(Rules, total=False):
    teams: Iterable[Team] | None


class Points(TypedDict, total=False):
    sweep: Assignments | Frame | None
    design: Literal["grid", "lhs", "sobol"] | Path | Frame | None
    vary: Assignments | None
    points: int | None
    design_seed: int | None
    independent: bool | None


class Count(TypedDict, total=False):
    fights: float | None
    precision: float | None


class Vectors(TypedDict, total=False):
    simd: Literal["auto", "avx512", "avx2", "portable", "scalar"] | None


class Folder(TypedDict, total=False):
    out: Path | None
    tables: Literal["parquet", "ipc"] | None


class Playing(Folder, Vectors, total=False):
    threads: int | None
    progress: Progress


class Batch(Game, Count, Playing, total=False):
    record: Iterable[str] | None
    shard: tuple[int, int] | str | None
    resume: bool | None
    checkpoint: float | None
    client: Any


class WorldKeywords(Game, Contest, Points, Vectors, total=False):
    pass


class RunKeywords(Contest, Points, Batch, total=False):
    budget: Mapping[str, int] | None


class MatrixKeywords(Rules, Batch, total=False):
    fighters: Iterable[Team] | None
    budget: int | None


class CompareKeywords(Reading, Contest, Points, Count, Playing, total=False):
    old_set: Assignments | None
    new_set: Assignments | None
    old_sources: Sources | None
    new_sources: Sources | None
    max_shift: float | None
    all: bool | None
    point: int | None
    fight: int | None


class SensitivityKeywords(Game, Contest, Count, Playing, total=False):
    measure: Literal["win_share", "length", "lead"] | None
    only: Iterable[str] | None
    step: float | None
    top: int | None
    vary: Assignments | None
    points: int | None


class TuneKeywords(Game, Contest, Count, Playing, total=False):
    fighters: Iterable[Team] | None
    vary: Assignments | None
    target: Assignments | None


class ExploitsKeywords(Game, Draws, Playing, total=False):
    fights: float | None
    fighters: Iterable[str] | None
    against: Iterable[str] | None
    lock: float | None


class LevelsKeywords(Game, Draws, Playing, total=False):
    fights: float | None
    hero: str | None
    player: Iterable[str] | None
    difficulty: Iterable[str] | None
    level: Iterable[str] | None
    spike: float | None


class CheckKeywords(Game, total=False):
    model: str | None


class MovesKeywords(Game, Changes, Folder, total=False):
    against: str | None


class HitKeywords(Game, Changes, Vectors, total=False):
    on: str | None
    state: Literal["idle", "blocking", "airborne", "lying"] | None
    facing_away: bool | None
    health: int | None
    mp: int | None
    guard: int | None
    roll: int | None
    frame: int | None
    box: int | None
    table: Path | None


class ReplayKeywords(Game, Contest, Points, Count, Vectors, total=False):
    point: int | None
    draws: Literal["random", "zero"] | None
    unswept: bool | None
    finding: int | None
    drill: str | None
    level: str | None
    wave: int | None
    difficulty: str | None
    hero: str | None
    player: str | None


class TraceKeywords(ReplayKeywords, total=False):
    fight: int | None
    scene: str | None
