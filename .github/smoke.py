"""Tries a program and the installed Python package in an empty folder, and prints the hashes that both give."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import guardbreak as gb

DATASETS = Path(__file__).resolve().parent.parent / "datasets"
SCENARIOS = ["tollgate", "emberline", "rooftop", "crossroads"]


def main(home: str | None = None) -> None:
    """`home` is the program's folder, unless it is on the path."""
    program = os.path.abspath(shutil.which("guardbreak", path=home) or sys.exit("The program is not there."))
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name in SCENARIOS:
            expected = gb.run(example=name, fights=100).hash
            for scenario in (["--example", name], [str(DATASETS / name / f"{name}.toml")]):
                words = [program, "run", *scenario, "--fights", "100", "--out", "results"]
                subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
                if gb.open("results").hash != expected:
                    sys.exit(f"The program and the package differ on {scenario}.")
            print(name, expected)


if __name__ == "__main__":
    main(*sys.argv[1:])
