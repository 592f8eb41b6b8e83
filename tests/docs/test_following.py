"""A reader who does what a page says, from top to bottom in a fresh clone, sees what it shows."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pyarrow import parquet

# Every other command is run. Each of these stands for the commands that start with it.
NOT_RUN = {
    "cargo install ": "it makes a release build, and writes outside the checkout",
    "pip ": "it makes a release build, or writes outside the checkout",
    "python3 tests/run.py": "it runs this test",
    "py tests/run.py": "it runs this test",
    ".ci/run": "it runs this test",
    "cargo test ": "tests/run.py runs those tests, and test_text.py sees that they exist",
    "cargo doc ": ".ci/run runs it",
    "cargo bench ": "it is a benchmark",
    "cargo run --release --manifest-path benches/": "it is a benchmark",
    "python benches/": "it is a benchmark",
    "dask ": "it serves until it is stopped; python/tests/test_dask.py starts a cluster",
}

# The same for whole blocks, by page and language.
NOT_FOLLOWED = {
    ("rust.md", "rust"): "they are doctests",
    ("long-runs.md", "bash"): "it needs Slurm",
    **{("install.md", shell): "it is a line of a start-up file" for shell in ("bash", "zsh", "fish", "powershell")},
}

# The pages say that these fail a check.
EXIT_WITH_1 = ["--max-shift 3"]


class Reader:
    """Takes a page's steps in the current folder."""

    def __init__(self, program):
        self.program = program
        self.printed = None
        self.names = {}

    def command(self, step):
        if step.text.startswith(tuple(NOT_RUN)):
            self.printed = None
            return
        line, _, target = step.text.partition(" > ")
        done = subprocess.run(self.words(line), capture_output=True, check=False)
        self.printed = (done.stderr + done.stdout).decode()
        assert done.returncode == any(flag in line for flag in EXIT_WITH_1), self.printed
        if target:
            assert Path(target).resolve().is_relative_to(Path.cwd())
            Path(target).write_bytes(done.stdout)

    def words(self, line):
        """With what is built already in place of cargo's build."""
        match shlex.split(line):
            case ["guardbreak", *rest] | ["cargo", "run", "--release", "--", *rest]:
                return [self.program, *rest]
            case ["python", "-m", "guardbreak"]:
                return [sys.executable, "-m", "guardbreak", "--help"]
            case ["cargo", "run", "--example", name]:
                return [self.program.parent / "examples" / name]
        pytest.fail(f"cannot run `{line}`; if it must not be run, add it to NOT_RUN")

    def text(self, step):
        """The last command printed this, however its lines broke. `...` stands for anything."""
        assert self.printed is not None, "no command that is run comes before this output"
        rest = " ".join(self.printed.split())
        for quoted in " ".join(step.text.split()).split("..."):
            assert quoted.strip() in rest, f"this was not printed:\n{quoted}\n\nThis was:\n{self.printed}"
            rest = rest[rest.index(quoted.strip()) + len(quoted.strip()) :]

    def toml(self, step):
        """Saves a file, or with `+` before its name adds to one."""
        with open(step.file.removeprefix("+"), "a" if step.file.startswith("+") else "w", encoding="utf-8") as file:
            file.write(step.text)

    csv = toml

    def diff(self, step):
        lines = step.text.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != other).encode() for other in "+-")
        file = Path(step.file)
        assert file.read_bytes().count(old) == 1
        file.write_bytes(file.read_bytes().replace(old, new))

    def copy(self, step):
        shutil.copytree(step.text, step.file, dirs_exist_ok=True)

    def python(self, step):
        exec(step.text, self.names)  # noqa: S102


def columns_written(folder):
    """Less the swept paths and the replays' own, and with no ending for a team or for an end of an interval."""
    files = (path for path in folder.rglob("*.parquet") if not path.name.startswith("replay"))
    names = (name for path in files for name in parquet.read_schema(path).names if "." not in name)
    return {re.sub("_(a|b|low|high)$", "", name) for name in names}


def test_a_page_works_as_typed(page, pages, program, root, tmp_path, monkeypatch):
    for folder in ("datasets", "tests/data"):
        shutil.copytree(root / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    reader = Reader(program)
    for step in page.steps:
        if (page.name, step.kind) not in NOT_FOLLOWED:
            print(f"{page.name}:{step.line}: {step.text.splitlines()[0]}")
            getattr(reader, step.kind)(step)

    shutil.rmtree("tests")
    manual = "".join(it.text for it in pages)
    assert [name for name in columns_written(tmp_path) if not re.search(f"`{name}(_low)?`", manual)] == []


def test_each_file_shown_is_named_and_then_read(page):
    for at, step in enumerate(page.steps):
        if step.kind in ("toml", "csv"):
            name = step.file.removeprefix("+")
            assert name and f"`{name}`" in page.text, f"line {step.line} does not say what to call the file"
            later = page.steps[at + 1 :]
            assert any(re.search(rf"[ \"]{re.escape(name)}\b", it.text) for it in later), f"nothing reads {name}"


def test_nothing_is_excused_that_is_not_shown(pages):
    commands = [command for page in pages for command in page.commands]
    assert [start for start in NOT_RUN if not any(it.startswith(start) for it in commands)] == []
    assert [flag for flag in EXIT_WITH_1 if not any(flag in it for it in commands)] == []
    assert set(NOT_FOLLOWED) <= {(page.name, step.kind) for page in pages for step in page.steps}


def test_the_rust_page_is_a_doctest_and_shows_every_example(page_at, root):
    assert 'include_str!("../docs/rust.md")' in (root / "src/lib.rs").read_text("utf-8")
    shown = page_at(root / "docs/rust.md").commands
    assert {f"cargo run --example {path.stem}" for path in (root / "examples").glob("*.rs")} <= set(shown)
