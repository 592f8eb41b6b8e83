"""What the tests and the docstrings' examples share."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy
import pytest

import guardbreak

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(autouse=True)
def _in_an_empty_folder(doctest_namespace, monkeypatch, tmp_path):
    doctest_namespace.update(gb=guardbreak, numpy=numpy)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def tollgate():
    return ROOT / "datasets" / "tollgate"


@pytest.fixture
def rooftop():
    return ROOT / "datasets" / "rooftop"


@pytest.fixture
def program():
    """Runs the Rust program, or else the package's command, and gives what it prints."""
    start = [os.environ["GUARDBREAK"]] if "GUARDBREAK" in os.environ else [sys.executable, "-m", "guardbreak"]
    return lambda *words: subprocess.check_output([*start, *map(str, words)], encoding="utf-8")


@pytest.fixture
def printed(program):
    """What a command prints as JSON."""
    return lambda *words: json.loads(program(*words, "--format", "json"))
