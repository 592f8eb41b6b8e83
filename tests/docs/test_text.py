"""What the pages name exists, and their commands mean the same in cmd.exe as in a POSIX shell."""

import re
import subprocess
from urllib.parse import unquote, urlsplit

import pytest

FLAG = r"(?<![\w-])--[a-z][a-z-]*[a-z]"
# docs/install.md names it apart from its command.
CARGO_FLAGS = {"--git"}
UNIX_TOOLS = {"cat", "cp", "curl", "export", "grep", "head", "ls", "mv", "patch", "printf", "rm", "sed", "source"}


def differs_in_cmd(command):
    line = re.sub(r" > [\w./-]+$", "", command)
    unquoted = re.sub(r'"[^"]*"', "_", line)
    return bool(
        re.search(r"[$`\\!]|%\w*%|%\d", line)
        or re.search(r"""['"#*?\[\]{}()~;^&|<>%]""", unquoted)
        or re.match(r"\w+=", line)
        or line.split()[0] in UNIX_TOOLS
    )


@pytest.mark.parametrize(
    "command",
    [
        "guardbreak run --team 'a b'",
        "guardbreak run --team 2*Thug",
        "guardbreak run \\",
        "guardbreak run  # a remark",
        "guardbreak tune --target win_share=45..55%",
        'guardbreak run --set "%A%=1"',
        "guardbreak run --shard $TASK/2",
        "guardbreak run | more",
        "SEED=1 guardbreak run",
        "cp a b",
    ],
)
def test_a_command_for_one_shell_is_found_out(command):
    assert differs_in_cmd(command)


def test_commands_work_in_cmd(page):
    assert [command for command in page.commands if differs_in_cmd(command)] == []


def test_links_lead_somewhere(page, page_at):
    def is_broken(link):
        target = (page.path.parent / unquote(link.path)).resolve() if link.path else page.path
        return not target.exists() or (link.fragment and link.fragment not in page_at(target).anchors())

    links = map(urlsplit, page.links())
    assert [link.geturl() for link in links if not link.scheme and is_broken(link)] == []


def test_the_readme_lists_every_page(pages):
    readme, *others = pages
    assert {f"docs/{page.name}" for page in others} - set(readme.links()) == set()


def test_paths_in_the_repository_exist(page, root):
    paths = re.findall(r"`((?:benches|datasets|docs|examples|kernels|python|src|tests)/[\w./-]*)`", page.text)
    assert [path for path in paths if not (root / path).exists()] == []


def test_the_tests_that_pages_name_exist(page, root):
    suite = "".join(path.read_text("utf-8") for path in (root / "tests/suite").rglob("*.rs"))
    names = re.findall(r"--test suite (\w+)", page.text)
    assert [name for name in names if not re.search(rf"(fn|mod) \w*{name}", suite)] == []


@pytest.fixture
def help_of(program):
    return lambda *words: subprocess.check_output([program, *words, "--help"], encoding="utf-8")


def test_a_command_takes_the_flags_that_its_page_lists(pages, help_of):
    titled = [(re.match(r"# .*: `(\w+)`", page.text), page.text) for page in pages]
    listed = {title[1]: re.findall(r"^\| `--[^|]*", text, re.MULTILINE) for title, text in titled if title}
    assert len(listed) >= 10
    for command, cells in listed.items():
        assert set(re.findall(FLAG, "".join(cells))) - set(re.findall(FLAG, help_of(command))) == set(), command


def test_the_manual_has_every_command_and_flag_and_no_others(pages, help_of):
    commands = set(re.findall(r"^  ([a-z]+)  ", help_of(), re.MULTILINE)) - {"help"}
    helps = "".join(map(help_of, commands)) + help_of()
    flags = set(re.findall(rf"^ +(?:-\w, )?({FLAG})", helps, re.MULTILINE))
    shown = {line.split()[1] for page in pages for line in page.commands if line.startswith("guardbreak ")}
    assert commands - shown == set()

    manual = "".join(page.text for page in pages)
    of_other_programs = re.findall(r"\b(?:cargo|git|patch|pip|rustup|sbatch) [^`\n]*", manual)
    named = set(re.findall(FLAG, manual))
    assert flags - named == set()
    assert named - flags - set(re.findall(FLAG, " ".join(of_other_programs))) <= CARGO_FLAGS
