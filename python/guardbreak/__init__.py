"""A combat balance simulator that plays millions of fights from a game's own files.

Each command of the `guardbreak` program is a function here, and each of its flags a keyword.

>>> import guardbreak as gb
>>> result = gb.run(gb.load(example="tollgate"), teams=["Wren@expert", "Mauler"], fights=200)
>>> result.findings
['Wren beats Mauler, winning ...']
"""

from typing import TYPE_CHECKING, Any

from ._commands import (
    bench,
    check,
    compare,
    exploits,
    export,
    hit,
    init,
    levels,
    matrix,
    merge,
    moves,
    open,
    report,
    roster_schema,
    run,
    sensitivity,
    trace,
    tune,
)
from ._error import CheckFailed, InputError
from ._native import VERSION as __version__
from ._result import Plot, Result
from ._roster import Roster, Value, load
from ._table import Column, Table

if TYPE_CHECKING:
    from ._world import Key, Member, World
else:

    def __getattr__(name: str) -> Any:
        # Only these need numpy, which takes longer to import than most commands take to run.
        if name not in ("Key", "Member", "World"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _world

        return getattr(_world, name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "CheckFailed",
    "Column",
    "InputError",
    "Key",
    "Member",
    "Plot",
    "Result",
    "Roster",
    "Table",
    "Value",
    "World",
    "__version__",
    "bench",
    "check",
    "compare",
    "exploits",
    "export",
    "hit",
    "init",
    "levels",
    "load",
    "matrix",
    "merge",
    "moves",
    "open",
    "report",
    "roster_schema",
    "run",
    "sensitivity",
    "trace",
    "tune",
]
