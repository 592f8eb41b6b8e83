"""Runs the program, and opens its pages from their files in headless Chromium."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from pyarrow import parquet

ROOT = Path(__file__).parents[2]
PROGRAM = Path(os.environ.get("GUARDBREAK", ROOT / "target/debug/guardbreak")).absolute()
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

# Turns pixels back into values by the grid lines that a reader would use.
AXIS = """
const axis = (parent, name) => {
  const ticks = [...parent.querySelectorAll(`.${name}-axis .tick`)];
  if (ticks.length === 0) return (pixel) => pixel;
  const [[from, least], [to, most]] = [ticks[0], ticks.at(-1)].map((tick) =>
    [+tick.querySelector("line").getAttribute(`${name}1`), +tick.dataset.value]);
  return (pixel) => least + ((pixel - from) * (most - least)) / (to - from);
};
"""


class Chart:
    """One figure of an open page."""

    def __init__(self, page, name):
        self.page = page
        self.node = page.locator(f"#chart-{name}")
        self.plot = self.node.locator(".plot").first

    def choose(self, menu, option):
        self.node.get_by_label(menu, exact=True).select_option(label=option)

    def labels(self, kind="label"):
        return self.node.locator(f"text.{kind}").all_text_contents()

    def spans(self, mark, panel=0):
        """For each line of a bar chart, the values at the two ends of each of its marks of this class."""
        script = """
        const x = axis(panel, "x");
        const ends = (box) => [x(box.x), x(box.x + box.width)];
        const marks = (row) => [...row.querySelectorAll("." + mark)];
        return [...panel.querySelectorAll(".row")].map((row) => marks(row).map((it) => ends(it.getBBox())));"""
        return self.node.locator(".panel").nth(panel).evaluate(f"(panel, mark) => {{ {AXIS} {script} }}", mark)

    def middles(self, mark, panel=0):
        """For each line of a bar chart, the value at its dot or ring."""
        return [sum(marks[0]) / 2 if marks else None for marks in self.spans(mark, panel)]

    def corners(self, mark, series=0, plot=0):
        """The x and y at each corner of a curve's path of this class."""
        script = """
        const [x, y] = [axis(plot, "x"), axis(plot, "y")];
        const path = plot.querySelectorAll(".series")[series].querySelector("." + mark).getAttribute("d");
        return [...path.matchAll(/[ML]([-\\d.]+) ([-\\d.]+)/g)].map((it) => [x(+it[1]), y(+it[2])]);"""
        function = f"(plot, [mark, series]) => {{ {AXIS} {script} }}"
        return self.node.locator(".plot").nth(plot).evaluate(function, [mark, series])

    def columns(self):
        """The middle and the height of each column of a histogram."""
        script = """
        const [x, y] = [axis(plot, "x"), axis(plot, "y")];
        const boxes = [...plot.querySelectorAll(".bar")].map((it) => it.getBBox());
        return boxes.map((box) => [x(box.x + box.width / 2), y(box.y) - y(box.y + box.height)]);"""
        return self.plot.evaluate(f"(plot) => {{ {AXIS} {script} }}")

    def cells(self):
        """The figure in each cell of a heat map, by row and column."""
        script = "(all) => all.map((it) => [+it.dataset.row, +it.dataset.column, it.textContent])"
        return {(row, column): text for row, column, text in self.node.locator(".figure").evaluate_all(script)}

    def press(self, *keys):
        """Moves the keyboard to the drawing, presses keys, and gives the tip."""
        self.plot.focus()
        for key in keys:
            self.page.keyboard.press(key)
        return self.tip()

    def tip(self):
        tip = self.page.locator(".tip")
        lines = zip(tip.locator("dt").all_text_contents(), tip.locator("dd").all_text_contents(), strict=True)
        return {"title": tip.locator("strong").text_content(), **dict(lines)}


class Report:
    """A result folder whose page is open."""

    def __init__(self, page, folder):
        self.page, self.folder = page, folder

    def rows(self, table):
        path = self.folder / table
        return parquet.read_table(path if path.is_dir() else f"{path}.parquet").to_pylist()

    def chart(self, name):
        return Chart(self.page, name)

    def charts(self):
        return self.page.locator("figure").evaluate_all("(all) => all.map((it) => it.id.slice('chart-'.length))")

    def findings(self):
        return self.page.locator("#findings > p").all_text_contents()


@pytest.fixture(scope="session")
def guardbreak():
    """Runs a command line, and gives what it printed."""

    def run(line, cwd=ROOT):
        done = subprocess.run([PROGRAM, *shlex.split(line)], cwd=cwd, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def result(guardbreak, tmp_path_factory):
    """The folder that a command line writes. Each is run once."""
    folders = {}

    def folder_of(line):
        if line not in folders:
            folder = tmp_path_factory.mktemp("result")
            guardbreak(f"{line} --out {shlex.quote(str(folder))}")
            folders[line] = folder
        return folders[line]

    return folder_of


@pytest.fixture(scope="session")
def browser():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if chromium is None:
        pytest.skip("there is no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    """A tab. The test fails if it logs anything, throws, or asks for more than one file."""
    page = browser.new_page(viewport={"width": 1200, "height": 900})
    faults, requests = [], []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    text = page.locator("body").inner_text()
    page.close()
    assert faults == []
    assert len(requests) <= 1
    assert not re.search(r"\b(NaN|undefined|Infinity)\b|\[object", text)


@pytest.fixture
def report(page, result):
    """Opens the page of a folder, or of a command line's result."""

    def open_page(source):
        folder = source if isinstance(source, Path) else result(source)
        page.goto((folder / "report.html").as_uri())
        page.wait_for_selector("html[data-ready]", state="attached")
        return Report(page, folder)

    return open_page
