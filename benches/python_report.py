"""Times the installed package beside the command line and on Dask, and writes reports/python.md.

cargo build --release && pip install ".[dask]" && python benches/python_report.py
"""

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from distributed import Client, LocalCluster

import guardbreak as gb

ROOT = Path(__file__).resolve().parent.parent
GAME, TEAMS = ROOT.parent / "shared" / "corpus" / "openbor" / "beats-of-rage", ["Ralf:55", "Shermie:50"]
FLAGS = ["run", "--source", str(GAME), "--team", TEAMS[0], "--team", TEAMS[1], "--format", "json"]
ROUNDS = 3


def alternate(*ways: Callable[[], str | None]) -> tuple[list[float], str | None]:
    """The median seconds of each way of playing the same fights, taken in turn, and their one hash."""
    seconds: list[list[float]] = [[] for _ in ways]
    hashes = set()
    for _ in range(ROUNDS):
        for times, way in zip(seconds, ways, strict=True):
            started = time.perf_counter()
            hashes.add(way())
            times.append(time.perf_counter() - started)
    if len(hashes) != 1:
        sys.exit(f"The hashes differ: {hashes}")
    return [statistics.median(times) for times in seconds], hashes.pop()


def play(fights: int, **keywords: Any) -> gb.Result:
    return gb.run(GAME, teams=TEAMS, fights=fights, progress=False, **keywords)


def beside_the_command_line(program: Path, fights: int) -> list[str]:
    def command(*start: object) -> Callable[[], str]:
        words = [*map(str, start), *FLAGS, "--fights", str(fights)]
        return lambda: json.loads(subprocess.check_output(words))["run"]["hash"]

    ways = [command(program), lambda: play(fights).hash, command(sys.executable, "-m", "guardbreak")]
    (native, called, installed), hash_ = alternate(*ways)
    return [
        f"| `{what}`, {fights:,} fights | {seconds:.2f} s, against {native:.2f} s for the Rust program"
        f" | **{seconds / native:.2f}x** | at most 1.1x | `{hash_}` |"
        for what, seconds in [("gb.run", called), ("python -m guardbreak", installed)]
    ]


def in_a_loop(threads: int, calls: int) -> str:
    """As an optimiser calls it: with another value each time, reading a figure."""
    roster, times = gb.load(GAME), []
    for call in range(calls):
        started = time.perf_counter()
        result = gb.run(roster, teams=TEAMS, set={"Ralf.aggression": call % 50}, fights=1000, threads=threads)
        result.summary["win_share"]
        times.append(1000 * (time.perf_counter() - started))
    slow = statistics.quantiles(times, n=20)[-1]
    return (
        f"| 1,000 fights on a loaded roster, `threads={threads}` | 95% of {calls} calls within {slow:.1f} ms"
        f" | **{statistics.median(times):.1f} ms** | under 20 ms | `{result.hash}` |"
    )


def on_dask(workers: int, fights: int) -> str:
    with (
        tempfile.TemporaryDirectory() as folder,
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
            local_directory=folder,
        ) as cluster,
        Client(cluster) as client,
    ):
        ways = [lambda: play(fights, threads=workers).hash, lambda: play(fights, client=client).hash]
        (local, remote), hash_ = alternate(*ways)
    return (
        f"| Dask, {workers} worker processes, {fights:,} fights | {remote:.1f} s, against {local:.1f} s on {workers} threads"
        f" | **{remote / local - 1:+.1%}** | under +10% | `{hash_}` |"
    )


def processor() -> str:
    about = Path("/proc/cpuinfo")
    lines = about.read_text().splitlines() if about.exists() else []
    return next((line.split(":")[1].strip() for line in lines if line.startswith("model name")), platform.processor())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--program", type=Path, default=ROOT / "target" / "release" / "guardbreak")
    parser.add_argument("--seconds", type=float, default=30, help="the length of the run that Dask is timed on")
    parser.add_argument("--out", type=Path, default=ROOT / "reports" / "python.md")
    given = parser.parse_args()
    if not GAME.is_dir():
        sys.exit(f"This needs Beats of Rage, in {GAME}")

    run = play(round(10_000 * given.seconds)).about["run"]

    def fights_in(seconds: float) -> int:
        return max(1000, int(round(run["fights"] / run["seconds"] * seconds, -3)))

    rows = [
        *beside_the_command_line(given.program, fights_in(given.seconds / 6)),
        *(in_a_loop(threads, max(20, round(10 * given.seconds))) for threads in sorted({1, run["threads"]})),
        on_dask(min(2, run["threads"]), fights_in(given.seconds * min(2, run["threads"]) / run["threads"])),
    ]
    report = f"""# The speed of the Python package

guardbreak {gb.__version__} from an installed wheel, Python {platform.python_version()}, on {os.cpu_count()} cores of an
{processor()} ({run["simd"]}). The fights are those of `{TEAMS[0]}` against `{TEAMS[1]}`, from Beats of Rage.

| Work | Measured | Result | Target | Hash |
|---|---|---|---|---|
{chr(10).join(rows)}

Each time is wall time, and the median of {ROUNDS} rounds that take the ways in turn; in the loop, it is the median call.
A command's time includes starting its process. Dask's does not include starting the cluster, whose scheduler and client
share the cores with its workers. To repeat it:

    cargo build --release && pip install ".[dask]" && python benches/python_report.py
"""
    given.out.write_text(report, encoding="utf-8")
    print(report)


if __name__ == "__main__":
    main()
