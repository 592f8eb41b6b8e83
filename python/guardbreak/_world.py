"""Fights that the caller steps, reads and sets, as numpy arrays."""

from __future__ import annotations

import enum
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._keywords import Sources, WorldKeywords
from ._table import Table

Key: Any = enum.IntFlag("Key", {"NONE": 0} | {name.upper(): bit for name, bit in _native.World.key_bits()})  # type: ignore[misc]
Key.__doc__ = "The keys of a member whose control is `keys`. Join them with `|`. `SPECIAL` also blocks."


class Member(NamedTuple):
    """A column of a world's arrays."""

    name: str
    team: int
    takes_keys: bool


class World:
    """A batch of fights that go a tick at a time, 200 ticks to a second of game time.

    Left alone, each is the fight of that number in `run`. Arrays have a row for each fight and a column for each member.

    Args:
        scenario: As for `run`, and so are the keywords.
        fights: How many, up to 65,536.
        first: The number of the first.
        point: Which point of a sweep or design.

    >>> world = gb.World(example="rooftop", teams=["Anvil@keys", "Sparrow"], fights=64)
    >>> while not world.done.all():
    ...     x = world["x"]
    ...     towards = numpy.where(x[:, 0] < x[:, 1], gb.Key.RIGHT, gb.Key.LEFT)
    ...     near = abs(x[:, 0] - x[:, 1]) < 60
    ...     world.step(numpy.where(near, gb.Key.ATTACK * (world.tick // 10 % 2), towards), ticks=10)
    >>> print((world.winner == 0).mean() > 0.9)
    True
    """

    fields: tuple[str, ...] = tuple(_native.World.fields())
    """The names that `get` takes."""

    def __init__(
        self,
        scenario: Sources | None = None,
        *,
        fights: int = 1,
        first: int = 0,
        point: int = 0,
        **keywords: Unpack[WorldKeywords],
    ) -> None:
        self._world = _native.World({"scenario": scenario, **keywords}, fights, first, point)
        self._first = first
        self.members = [Member(*member) for member in self._world.members()]
        """The first team's members, then the second's, whichever side they start on."""
        self.animations = self._world.animations()
        """The names that the values of the field `animation` stand for."""
        self.shape = (fights, len(self.members))
        """That of a field: fights, and members."""
        self._takers = sum(member.takes_keys for member in self.members)

    def __repr__(self) -> str:
        return (
            f"<World of {self.shape[0]} fights of {self.shape[1]} members at tick {self.tick}: {self.done.sum()} done>"
        )

    @property
    def tick(self) -> int:
        """The tick that the next step plays."""
        return self._world.tick()

    def step(self, keys: ArrayLike | None = None, ticks: int = 1) -> None:
        """Plays some ticks of every fight. One that is done goes on, but its outcome and tallies stand.

        Args:
            keys: The `Key`s that are down from now on: one value for all, one for each fight, or a row for each fight
                with a value for each member that takes keys. A key must be let go before it can be pressed again.
            ticks: How many.
        """
        if keys is not None:
            held = np.asarray(keys).astype(np.int64, casting="same_kind")
            held = held[:, np.newaxis] if held.ndim == 1 else held
            self._world.hold(_spread(held, (self.shape[0], self._takers), np.int64))
        self._world.step(ticks)

    def finish(self) -> None:
        """Steps until every fight is done, which the time limit makes sure of."""
        self._world.step(None)

    def reset(self, first: int | None = None) -> None:
        """Starts again at tick 0, with the fights that follow these in number, or with those from `first`."""
        first = self._first + self.shape[0] if first is None else first
        self._world.reset(first)
        self._first = first

    def get(self, field: str) -> NDArray[Any]:
        """One of the `fields` of every member, as a copy that cannot be written to. `world[field]` is the same.

        A member that has left its fight keeps its tallies, and has the animation -1 and 0 for the rest.
        """
        values, kind = self._world.get(field)
        return np.frombuffer(values, kind).reshape(self.shape)

    def set(self, field: str, values: ArrayLike, where: ArrayLike = True) -> None:
        """Sets a position, `vx`, `vz`, `faces_right` or a property. `world[field] = values` sets all.

        Both `values` and `where` are broadcast to the world's shape, so a list has a value for each member.

        >>> world = gb.World(example="rooftop", fights=2)
        >>> world.set("health", [[10], [20]], where=[False, True])
        >>> world["health"].tolist()
        [[1150, 10], [1150, 20]]
        """
        self._world.set(field, _spread(values, self.shape, np.float64), _spread(where, self.shape, bool).view(np.uint8))

    __getitem__ = get
    __setitem__ = set

    def observe(self, *fields: str) -> NDArray[np.float32]:
        """Some fields side by side, along a third axis.

        >>> gb.World(example="rooftop", fights=8).observe("x", "health", "blocking").shape
        (8, 2, 3)
        """
        return np.stack([self.get(field) for field in fields], axis=-1, dtype=np.float32)

    def play(self, animation: str, where: ArrayLike) -> None:
        """Starts an animation at no cost. A pain stuns, a fall knocks down, a block guards, and the rest attack."""
        for fight, member in np.argwhere(_spread(where, self.shape, bool) & self.get("alive")):
            self._world.play(animation, fight, member)

    @property
    def done(self) -> NDArray[np.bool_]:
        """Whether each fight has ended: in a win, a draw or a time-out."""
        return self.ticks >= 0

    @property
    def winner(self) -> NDArray[np.int32]:
        """The team that won each fight, 0 or 1, and -1 where none has."""
        return np.frombuffer(self._world.outcomes(), np.int32)[0::2]

    @property
    def ticks(self) -> NDArray[np.int32]:
        """How long each fight took, and -1 where it goes on."""
        return np.frombuffer(self._world.outcomes(), np.int32)[1::2]

    def entities(self) -> Table:
        """A row for each entity of each fight, projectiles and the summoned too."""
        return Table(self._world.entities())

    def blows(self) -> Table:
        """A row for each blow of the last `step` or `finish`."""
        return Table(self._world.blows())


def _spread(values: ArrayLike, shape: tuple[int, int], kind: type) -> NDArray[Any]:
    return np.ascontiguousarray(np.broadcast_to(values, shape), kind)
