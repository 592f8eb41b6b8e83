"""How far a long call has come."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

Listener = Callable[[float, int], object]

# A call that ends sooner shows nothing.
QUIET_SECONDS = 0.5


class _Bar:
    """One line that is written over, in a notebook's cell or else on standard error."""

    def __init__(self) -> None:
        self.started = time.monotonic()
        self.cell: Any = None
        self.width = 0

    def __call__(self, done: float, fights: int) -> None:
        seconds, share = time.monotonic() - self.started, min(done / fights, 1)
        if seconds < QUIET_SECONDS:
            return
        left = f", {timedelta(seconds=round(seconds / share - seconds))} left" if share > 0.001 else ""
        self.show(f"{'█' * int(30 * share):░<30} {share:.0%} of {fights:,} fights{left}")

    def show(self, line: str) -> None:
        if not _in_notebook():
            print(f"\r{line:{self.width}}", end="" if line else "\r", file=sys.stderr, flush=True)
        elif self.cell is None:
            self.cell = sys.modules["IPython"].display.display({"text/plain": line}, raw=True, display_id=True)
        else:
            self.cell.update({"text/plain": line}, raw=True)
        self.width = len(line)


def _in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


@contextmanager
def listener(progress: bool | Listener | None) -> Iterator[Listener | None]:
    """What hears a call's progress, as its `progress` keyword asks."""
    if progress is None:
        progress = _in_notebook() or (sys.stderr is not None and sys.stderr.isatty())
    if callable(progress) or not progress:
        yield progress or None
        return
    bar = _Bar()
    try:
        yield bar
    finally:
        if bar.width:
            bar.show("")
