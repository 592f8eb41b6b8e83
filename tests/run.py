"""Runs every test, after setting up what those in Python need. It changes nothing outside this checkout.

With arguments it runs only pytest, and passes them on: `python3 tests/run.py -k world`.
"""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("The tests need Python 3.11 or later.")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / "target" / "venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MODULE = ROOT / "python" / "guardbreak" / ("_native.pyd" if os.name == "nt" else "_native.abi3.so")


def run(*words, **settings):
    done = subprocess.run(words, cwd=ROOT, check=False, encoding="utf-8", **settings)
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def set_up_environment():
    """Installs the `test` group of pyproject.toml, unless that has been done for this interpreter."""
    packages = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]["test"]
    stamp, wanted = ENVIRONMENT / "installed.json", json.dumps([sys.version, str(ROOT), packages])
    if not (PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted):
        venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
        run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile", *packages)
        stamp.write_text(wanted)


def build():
    """Puts the extension module in the package, and gives the program's path."""
    # Examples bring in the tests' dependency features, so cargo reuses all that `cargo test` compiles.
    targets = ["--workspace", "--lib", "--bins", "--examples"]
    report = run("cargo", "build", *targets, "--message-format=json-render-diagnostics", stdout=subprocess.PIPE)
    made = [message for message in map(json.loads, report.splitlines()) if message["reason"] == "compiler-artifact"]
    module = next(it for it in made if it["target"]["name"] == "_native")
    # Writing over a library would crash a process that has it loaded.
    MODULE.unlink(missing_ok=True)
    shutil.copy(next(file for file in module["filenames"] if file.endswith((".so", ".dylib", ".dll"))), MODULE)
    return next(it["executable"] for it in made if it["target"]["kind"] == ["bin"])


def main(arguments):
    set_up_environment()
    # The first `python` on the path may be too old to build for.
    os.environ["PYO3_PYTHON"] = str(PYTHON)
    if not arguments:
        run("cargo", "test", "--workspace")
    settings = {"GUARDBREAK": build(), "PYTHONPATH": str(ROOT / "python")}
    run(PYTHON, "-m", "pytest", *arguments, env=os.environ | settings)


if __name__ == "__main__":
    main(sys.argv[1:])
