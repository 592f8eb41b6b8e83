"""The exceptions."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._result import Result

# The flags whose keywords are not just their names with `_` for `-`.
RENAMED = {"source": "sources", "team": "teams", "as": "as_", "old-source": "old_sources", "new-source": "new_sources"}


def keyword(flag: str) -> str:
    """The keyword of a flag, which is given without its dashes."""
    return RENAMED.get(flag, flag.replace("-", "_"))


def in_keywords(advice: str) -> str:
    """Advice for the command line, with keywords for its flags. Whole commands and names in backticks stay."""
    pieces = r"`--([a-z-]+)`|`[^`]*`|(?<![^\s(])--([a-z-]+)"
    return re.sub(pieces, lambda it: f"`{keyword(it[it.lastindex])}`" if it.lastindex else it[0], advice)


class InputError(ValueError):
    """Bad input: what is wrong, where, and the way out.

    Attributes:
        cause: What is wrong.
        help: The way out, if one is known.
        file: The file that it is about, if any.
        line: The line of that file, from 1.

    >>> try:
    ...     gb.run(example="tollgate", teams=["Wren", "Mawler"])
    ... except gb.InputError as error:
    ...     print(error.help)
    the nearest are `Mauler`, ...
    """

    __module__ = "guardbreak"

    def __init__(self, message: str, cause: str, help: str | None, file: str | None, line: int | None) -> None:
        if help:
            start, label, advice = message.rpartition("\nhelp: ")
            message, help = start + label + in_keywords(advice), in_keywords(help)
        super().__init__(message, cause, help, file, line)
        self.cause, self.help, self.file, self.line = cause, help, file, line

    def __str__(self) -> str:
        return str(self.args[0])


class CheckFailed(AssertionError):
    """A check that was asked for, such as `max_shift`, has failed. `result` is the whole answer."""

    __module__ = "guardbreak"
    result: Result

    def __reduce__(self) -> tuple[object, ...]:
        # A result cannot be pickled, and a worker process must still be able to raise this.
        return type(self), self.args
