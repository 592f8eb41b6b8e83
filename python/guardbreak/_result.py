"""What a command found."""

from __future__ import annotations

import json
import os
from functools import cached_property
from pathlib import Path
from typing import Any, Unpack

from . import _keywords, _native
from ._table import Table, as_html

NOTES_SHOWN = 5


class Result:
    """Any command's answer: findings in plain sentences, tables, and notes. Each table is also an attribute.

    >>> result = gb.run(example="rooftop", fights=100)
    >>> result.findings
    ['Across the sweep, Anvil wins from ...']
    >>> len(result.summary), len(result.fights)
    (16, 800)

    A run or a matrix has `fights`, `fighters`, `events`, `incidents`, `moves`, `effects` and `timeline` too. They cost
    nothing until they are read, which plays the same fights again. Those named in `record` are kept in memory instead.

    A result can stand for its scenario in any later call, as in `gb.sensitivity(result)`.
    """

    def __init__(self, answer: _native.Answer) -> None:
        self._answer = answer

    @property
    def command(self) -> str:
        """The name of the command that gave it."""
        return self._answer.command

    @property
    def findings(self) -> list[str]:
        """The answer in plain sentences, the most important first."""
        return self._answer.findings

    @cached_property
    def tables(self) -> dict[str, Table]:
        """Every table by its name. The first is the main one."""
        # A replay's tables are only for its chart.
        return {name: Table(table) for name, table in self._answer.tables() if not name.startswith("replay")}

    @property
    def notes(self) -> Table:
        """What the figures must be read with, by file and line."""
        return Table(self._answer.notes())

    @cached_property
    def about(self) -> dict[str, Any]:
        """The facts that repeat it, as in a manifest: the `run`, the `scenario`, the `sources` and its own settings."""
        return dict(json.loads(self._answer.about()))

    @property
    def hash(self) -> str | None:
        """Covers every fight's outcome and tallies. It is the same on any CPU, thread count or cluster."""
        return self.about.get("run", {}).get("hash")

    @property
    def folder(self) -> Path | None:
        """The result folder that holds it, if one does."""
        return self._answer.folder

    def __getattr__(self, name: str) -> Table:
        if name.startswith("_") or hasattr(type(self), name):
            raise AttributeError(name)
        if name not in self.tables:
            raise AttributeError(f"this result has no table `{name}`; it has {', '.join(self.tables)}")
        return self.tables[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __fspath__(self) -> str:
        if self.folder is None:
            raise TypeError(f"this result of `{self.command}` is in no folder; give `out` to store one")
        return str(self.folder)

    @property
    def charts(self) -> list[str]:
        """The names of its charts. The first is the main one."""
        return self._answer.charts()

    def plot(self, chart: str | None = None) -> Plot:
        """One of its `charts`, or else the one that suits it: a curve with its band, a heat map, a ranking, a level.

        >>> result = gb.run(fights=20)
        >>> result.charts[0], result.plot().html[:7]
        ('sweep', '<iframe')
        """
        return Plot(self._answer.plot(chart))

    def page(self) -> str:
        """The whole report, as the text of one HTML file that works offline."""
        return self._answer.page()

    def trace(self, fight: int | None = None, **keywords: Unpack[_keywords.ReplayKeywords]) -> Result:
        """Plays one of its fights again, tick by tick. The keywords are those of the function `trace`.

        >>> gb.run(fights=20).trace(fight=17, point=2).findings
        ['... wins after ... ticks.']
        """
        return Result(_native.ask("trace", {"scenario": self, "fight": fight, **keywords}, None))

    def _remarks(self) -> list[str]:
        """The warnings and errors, which no figure should be shown without."""
        notes = [note for note in self.notes if note["level"] != "info"]
        places = (":".join(str(part) for part in (note["file"], note["line"]) if part) for note in notes)
        lines = [
            f"{place and place + ': '}{it['level']}: {it['message']}" for place, it in zip(places, notes, strict=True)
        ]
        more = [f"... and {len(lines) - NOTES_SHOWN:,} more in .notes"] if lines[NOTES_SHOWN:] else []
        return lines[:NOTES_SHOWN] + more

    def __repr__(self) -> str:
        main = map(repr, list(self.tables.values())[:1])
        lines = [*self.findings, *self._remarks(), f"Tables: {', '.join(self.tables)}"]
        return "\n".join([*main, *map(_native.printable, lines)])

    def _repr_html_(self) -> str:
        findings = (f"<p><b>{as_html(finding)}</b></p>" for finding in self.findings)
        main = (table._repr_html_() for table in list(self.tables.values())[:1])
        small = "<br>".join(map(as_html, [*self._remarks(), f"Tables: {', '.join(self.tables)}"]))
        return "".join([*findings, *main, f"<p><small>{small}</small></p>"])


class Plot:
    """A chart, which a notebook shows. Its `html` needs nothing outside itself."""

    def __init__(self, html: str) -> None:
        self.html = html

    def save(self, path: _keywords.Path) -> None:
        """Writes it as an HTML file. An earlier one stays whole until this one is."""
        draft = Path(f"{os.fspath(path)}.{os.getpid()}.partial")
        try:
            draft.write_text(f'<!doctype html><meta charset="utf-8">{self.html}', encoding="utf-8")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def __repr__(self) -> str:
        return "<Plot: show it in a notebook, or .save('chart.html')>"

    def _repr_html_(self) -> str:
        return self.html
