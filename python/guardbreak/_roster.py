"""A game that has been read."""

from __future__ import annotations

from typing import NamedTuple, Unpack

from . import _native
from ._keywords import Game, Sources


class Value(NamedTuple):
    """One of a game's numbers. A default has no file or line."""

    value: float
    file: str | None
    line: int | None


class Roster(_native.Game):
    """A game that `load` has read. It stands wherever its files would, and they are not read again."""

    @property
    def fighters(self) -> list[str]:
        """The names of the models that can be in a team."""
        return self._fighters()

    def paths(self, model: str | None = None) -> list[str]:
        """The parameter paths that a model's own game gives it, or with no model those of the whole game.

        >>> "Anvil.haymaker.startup" in gb.load(example="rooftop").paths("Anvil")
        True
        """
        return self._paths(model)

    def values(self, path: str) -> list[Value]:
        """The numbers that a parameter path names: one for each line that gives it.

        >>> gb.load(example="rooftop").values("Anvil.haymaker.startup")
        [Value(value=12.0, file='rooftop/moves.csv', line=8)]
        """
        return [Value(*value) for value in self._values(path)]

    def __repr__(self) -> str:
        fighters = self.fighters
        return f"<Roster of {len(fighters)} fighters: {fighters[:8]}{' and more' if fighters[8:] else ''}>"


def load(source: Sources | None = None, **keywords: Unpack[Game]) -> Roster:
    """Reads a game once, for any number of calls. Later changes to its files do not reach it.

    >>> roster = gb.load(example="rooftop")
    >>> roster.fighters
    ['Sparrow', 'Anvil', 'Heron', 'Ember']
    >>> gb.run(roster, teams=["Anvil", "Ember"], fights=100).summary["fights"]
    [100, 100]
    """
    return Roster({"scenario": source, **keywords})
