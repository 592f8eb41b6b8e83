"""Times guardbreak beside its peers, and writes the table and the chart. `run` starts it."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import rivals

CORES = sorted(os.sched_getaffinity(0))
TICKS_PER_SECOND = 200
ROUNDS = 3


@dataclass
class Run:
    """What guardbreak said of one run, and the most memory that it held."""

    facts: dict[str, Any]
    ticks: float
    megabytes: float

    @property
    def speed(self) -> float:
        return self.facts["entity_ticks"] / self.facts["seconds"]


def play(fighters: int, flags: str, threads: int = 1) -> Run:
    teams = "--source datasets/tollgate" + 2 * f" --team {fighters // 2}*Cutpurse"
    command = f"target/release/guardbreak run {teams} {flags} --threads {threads} --format json"
    print(command, file=sys.stderr)
    os.sched_setaffinity(0, CORES[:threads])
    with subprocess.Popen(command.split(), stdout=subprocess.PIPE) as child:
        assert child.stdout
        printed = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, f"failed: {command}"
    result = json.loads(printed)
    return Run(result["run"], result["summary"][0]["ticks_mean"], usage.ru_maxrss * 1024 / 1e6)


def apart(work: Callable[..., Any], *args: Any) -> Any:
    """Works on one core, in another process: this one's memory would count towards the peak of those that it starts."""
    os.sched_setaffinity(0, CORES[:1])
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(work, *args).result()


def peer_speed(prepare: Callable[..., Callable[[], float]], *args: int) -> float:
    once = prepare(*args)
    return max(once() for _ in range(5 * ROUNDS))


def death_ticks(folder: Path) -> list[int]:
    from pyarrow import parquet

    return sorted(parquet.read_table(folder, columns=["tick"], filters=[("killed", "=", True)])["tick"].to_pylist())


def until_half_are_dead(fighters: int) -> str:
    """The flags for one battle that stops there."""
    for seconds in [25 << doublings for doublings in range(8)]:
        with tempfile.TemporaryDirectory(dir="target") as scratch:
            folder = Path("target", Path(scratch).name)
            play(fighters, f"--fights 1 --time-limit {seconds} --record events --out {folder}", 2)
            deaths = apart(death_ticks, folder / "events")
        if len(deaths) >= fighters // 2:
            return f"--fights 1 --time-limit {(deaths[fighters // 2 - 1] + 1) / TICKS_PER_SECOND}"
    sys.exit(f"half of {fighters} fighters never died")


def quickest(fighters: int, flags: str, *threads: int, times: int = ROUNDS) -> list[Run]:
    rounds = [[play(fighters, flags, count) for count in threads] for _ in range(times)]
    assert len({run.facts["hash"] for runs in rounds for run in runs}) == 1, "the hashes differ"
    return [max(runs, key=lambda run: run.speed) for runs in zip(*rounds)]


def chart(bars: list[tuple[str, str, float]]) -> str:
    """A bar for each piece of work, program and speed."""
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 {70 + 26 * len(bars)}" '
    svg += 'font-family="sans-serif" font-size="13">\n<rect width="100%" height="100%" fill="white"/>\n'
    svg += '<text x="10" y="22" font-weight="bold">Million entity-ticks a second on one core</text>\n'
    svg += '<text x="10" y="40" fill="#555">An entity-tick is different work in each program.</text>\n'
    for row, (work, program, speed) in enumerate(bars):
        y, width = 56 + 26 * row, 420 * speed / max(bar[2] for bar in bars)
        colour = "#1f6fb2" if program == "guardbreak" else "#999"
        svg += f'<text x="10" y="{y + 15}">{work}</text><text x="140" y="{y + 15}">{program}</text>'
        svg += f'<rect x="230" y="{y}" width="{width:.1f}" height="20" fill="{colour}"/>'
        svg += f'<text x="{236 + width:.1f}" y="{y + 15}">{speed / 1e6:.1f}</text>\n'
    return svg + "</svg>\n"


def main() -> None:
    if len(CORES) < 2:
        sys.exit("this needs two cores")
    os.environ.update(JAX_PLATFORMS="cpu", OMP_NUM_THREADS="1")
    small, middle, large = map(until_half_are_dead, [1152, 12_800, 100_000])
    against = [
        ("Three a side", "SMAX", 20, apart(peer_speed, rivals.smax), quickest(6, "--fights 20000", 1)[0]),
        ("Battle of 1,152", "MAgent2", 4, apart(peer_speed, rivals.magent2, 120, 1152), quickest(1152, small, 1)[0]),
    ]
    theirs, (one, two) = apart(peer_speed, rivals.magent2, 400, 12_800), quickest(12_800, middle, 1, 2)
    against.append(("Battle of 12,800", "MAgent2", 4, theirs, one))
    huge, huge_two = quickest(100_000, large, 1, 2, times=1)

    def row(work: str, run: Run, measure: str, value: float, unit: str, bound: str, target: float) -> str:
        met = "met" if (value >= target if bound == "at least" else value <= target) else "**missed**"
        ours = f"{run.ticks:,.0f} | {run.facts['seconds']:.3f} | {run.speed / 1e6:.1f}"
        result = f"**{value:.2f}{unit}** | {bound} {target}{unit}: {met}"
        return f"| {work} | {ours} | {measure} | {result} | {run.facts['hash']} |\n"

    rows, bars = [], []
    for work, peer, target, speed, run in against:
        rows.append(
            row(work, run, f"Speed over {peer}'s {speed / 1e6:.1f}", run.speed / speed, "x", "at least", target)
        )
        bars += [(work, "guardbreak", run.speed), ("", peer, speed)]
    work, real_time = "Battle of 100,000", huge.ticks / TICKS_PER_SECOND / huge.facts["seconds"]
    rows += [
        row(work, huge, "Cost per entity over that of 12,800", one.speed / huge.speed, "x", "at most", 1.5),
        row(work, huge, "Speed over real time", real_time, "x", "at least", 1),
        row(work, huge, "Peak memory", huge.megabytes, " MB", "at most", 200),
        row("12,800 on two threads", two, "Speed over one thread", two.speed / one.speed, "x", "at least", 1.7),
        row(
            "100,000 on two threads",
            huge_two,
            "Speed over one thread",
            huge_two.speed / huge.speed,
            "x",
            "at least",
            1.7,
        ),
    ]
    cpu = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or ["one CPU"]
    page = f"""# Peers

`benches/peers/run` writes this page, from a default release build. [Benchmarks](../docs/bench.md#peers) has the method.
The machine: {cpu[0]}, `{one.facts["simd"]}`, one core unless a row says two. guardbreak plays Tollgate's
Cutpurses against each other, and each battle runs until half are dead. Each peer was checked to have changed its state.

**An entity-tick is different work in each program**, so a ratio compares the workloads as well as the code.

![Million entity-ticks a second, by program](peers.svg)

| Work | Ticks a fight | Seconds | Million entity-ticks a second | Measure | Result | Target | Hash |
|---|--:|--:|--:|---|--:|---|---|
{"".join(rows)}"""
    print(page)
    Path("reports").mkdir(exist_ok=True)
    Path("reports/peers.md").write_text(page)
    Path("reports/peers.svg").write_text(chart([*bars, (work, "guardbreak", huge.speed)]))


if __name__ == "__main__":
    main()
