"""Reads the manual's pages into what they ask of a reader. docs/extending.md has the conventions."""

import os
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PATHS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

COMMAND = re.compile(r"guardbreak [a-z-]+( |$)|(cargo|pip|python3?|py|rustup) ")
COPY = re.compile(r"[Cc]opy\s(?:the\sfolder\s|what\sis\sin\s)`([^`]+)`\s(?:to|into)\s`([^`]+)`")


@dataclass(frozen=True)
class Step:
    """A `command`, a `copy` of `text` to `file`, or a block whose kind is its language."""

    kind: str
    text: str
    line: int
    file: str = ""


class Page:
    def __init__(self, path):
        self.path, self.name = path, path.name
        self.text = path.read_text("utf-8")
        self.tokens = MarkdownIt("commonmark").enable("table").parse(self.text)
        self.steps = [step for token in self.tokens for step in steps_in(token)]
        self.commands = [step.text for step in self.steps if step.kind == "command"]

    def links(self):
        spans = (span for token in self.tokens for span in token.children or [])
        return [span.attrs.get("href") or span.attrs["src"] for span in spans if span.type in ("link_open", "image")]

    def anchors(self):
        """As GitHub makes them from the headings."""
        titles = (self.tokens[at + 1] for at, token in enumerate(self.tokens) if token.type == "heading_open")
        return {re.sub(r"[^\w -]", "", title.content.lower()).replace(" ", "-") for title in titles}


def steps_in(token):
    line = token.map[0] + 1 if token.map else 0
    if token.type == "inline":
        spans = [span.content for span in token.children if span.type == "code_inline"]
        copies = [Step("copy", source, line, target) for source, target in COPY.findall(token.content)]
        return copies + [Step("command", span, line) for span in spans if COMMAND.match(span)]
    if token.type == "code_block" or token.info == "sh":
        return [Step("command", text, line + at) for at, text in enumerate(token.content.splitlines()) if text]
    if token.type == "fence":
        language, _, file = token.info.partition(" ")
        return [Step(language, token.content, line, file)]
    return []


read = cache(Page)


@pytest.fixture(params=PATHS, ids=lambda path: path.stem)
def page(request):
    return read(request.param)


@pytest.fixture
def pages():
    return [read(path) for path in PATHS]


@pytest.fixture
def page_at():
    return read


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def program():
    return Path(os.environ.get("GUARDBREAK", ROOT / "target/debug/guardbreak")).absolute()
