"""The notebooks in docs/ run, and a notebook shows a long call's progress."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[2] / "docs").glob("*.ipynb"))


def outputs(notebook):
    NotebookClient(notebook, timeout=600, kernel_name="python3").execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_shows_tables_and_charts(path):
    shown = outputs(nbformat.read(path, as_version=4))
    html = "".join(output.get("data", {}).get("text/html", "") for output in shown)
    assert "<table" in html
    assert "<iframe" in html


def test_progress_is_shown_and_then_cleared():
    code = """
import _thread, guardbreak as gb, IPython
publisher = IPython.get_ipython().display_pub
lines, publish = [], publisher.publish

def watch(data, **rest):
    lines.append(data["text/plain"])
    publish(data, **rest)
    if len(lines) == 2:
        _thread.interrupt_main()

publisher.publish = watch
try:
    gb.run(fights=10**11, threads=1)
except KeyboardInterrupt:
    print(lines[0])
"""
    bar, printed = outputs(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]))
    assert bar["data"]["text/plain"] == ""
    assert "0% of 800,000,000,000 fights" in printed["text"]
