"""What every page promises: findings first, tables that hide nothing, names as text, and any screen or paper."""

import csv
import json
import random
import shlex
from itertools import combinations, pairwise, product

import pyarrow
import pytest
from pyarrow import parquet

SWEEP = "run --example tollgate --fights 50"
MATRIX = "matrix --example tollgate --fights 20"
NAME = "</script><b>x"


def shown(page, table="summary"):
    """The rows of a table that are in the page now, each as its cells' text by heading."""
    script = """(fold) => {
      const names = [...fold.querySelectorAll(".sheet th span")].map((it) => it.textContent);
      const named = (row) => Object.fromEntries([...row.cells].map((cell, place) => [names[place], cell.textContent]));
      return [...fold.querySelectorAll(".sheet tbody tr:not(.gap)")].map(named);
    }"""
    return page.locator(f"#table-{table}").evaluate(script)


def manifest(folder):
    return json.loads((folder / "manifest.json").read_text())


def test_the_findings_come_first_and_the_command_repeats_the_run(report, guardbreak):
    page = report(SWEEP)
    stored = manifest(page.folder)
    assert page.findings()[0] == stored["findings"][0]
    assert page.page.locator("main section").first.get_attribute("id") == "findings"
    facts = page.page.locator("#repeat dd").all_text_contents()
    assert {stored["run"][key] for key in ["version", "rules", "hash"]} | {"1"} <= set(facts)
    typed = page.page.locator("#command").text_content()
    assert stored["run"]["hash"] in guardbreak(typed.removeprefix("guardbreak "))


def test_the_saved_scenario_repeats_the_run(report, guardbreak, request, tmp_path):
    game = shlex.quote(str(request.config.rootpath / "datasets/tollgate"))
    page = report(f"run {game} --team Wren:70 --team 2*Cutpurse --set Wren.speed=9 --seed 7 --fights 20")
    page.page.get_by_text("The scenario, as scenario.toml").click()
    with page.page.expect_download() as download:
        page.page.get_by_role("button", name="Save", exact=True).click()
    download.value.save_as(tmp_path / "scenario.toml")
    assert manifest(page.folder)["run"]["hash"] in guardbreak("run scenario.toml", cwd=tmp_path)


def test_a_table_sorts_filters_and_is_saved(report):
    page = report(SWEEP)
    rows, table = page.rows("summary"), page.page.locator("#table-summary")
    assert [row["win_low"] for row in shown(page.page)] == [f"{row['win_low']:.2%}" for row in rows]
    for descending in [False, True]:
        table.get_by_role("button", name="wins count").press("Enter")
        wins = sorted((row["wins"] for row in rows), reverse=descending)
        assert [int(row["wins"]) for row in shown(page.page)] == wins

    table.get_by_role("searchbox").fill('team="the gate" win_share > 40%')
    kept = [row for row in rows if row["team"] == "the gate" and row["win_share"] > 0.4]
    assert 0 < len(kept) == len(shown(page.page)) < 8
    with page.page.expect_download() as download:
        table.get_by_role("button", name="Save as CSV").click()
    saved = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert sorted(float(row["share_high"]) for row in saved) == sorted(row["share_high"] for row in kept)


@pytest.mark.parametrize("command", ["matrix", "moves", f"run --team '{NAME}' --team 'A&amp;\"B'"])
def test_a_name_that_looks_like_markup_shows_as_that_text(report, guardbreak, tmp_path, command):
    move = "moves.'<!--<script>' = { startup = 5, recovery = 9, damage = 30 }"
    fighters = [f"[fighter.'{name}']\nhealth = 60\n{move}\n" for name in [NAME, 'A&amp;"B']]
    (tmp_path / "roster.toml").write_text("version = 1\n" + "".join(fighters))
    guardbreak(f"{command} --source roster.toml --out out{' --fights 10' * (command != 'moves')}", cwd=tmp_path)
    page = report(tmp_path / "out")
    chart = page.chart(page.charts()[0])
    assert NAME in chart.plot.text_content()
    assert "<!--<script>" in " ".join(page.findings())
    assert NAME in shown(page.page, manifest(page.folder)["tables"][0])[0].values()
    assert NAME in chart.press("Home", *["ArrowRight"] * (command == "matrix"))["title"]
    assert page.page.locator("b").count() == 0


def test_a_name_neither_turns_the_text_round_nor_runs_in_a_spreadsheet(report, guardbreak, tmp_path):
    move = "moves.jab = { startup = 5, recovery = 9, damage = 30 }"
    fighters = [f'[fighter."{name}"]\nhealth = 60\n{move}\n' for name in [r"=1\u202e;@2", "-3"]]
    (tmp_path / "roster.toml").write_text("".join(fighters))
    guardbreak("matrix roster.toml --fights 10 --out out", cwd=tmp_path)
    page = report(tmp_path / "out").page
    assert "\u202e" not in page.locator("body").text_content()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as CSV").first.click()
    saved = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert {row["team"] for row in saved} == {"'=1\ufffd;'@2", "-3"}


def test_the_theme_follows_the_system_until_the_reader_chooses_and_paper_is_light(report, page):
    def is_light():
        ink = page.evaluate("getComputedStyle(document.body).color")
        return int(ink.removeprefix("rgb(").split(",")[0]) < 128

    page.emulate_media(color_scheme="dark")
    report(SWEEP)
    assert not is_light()
    page.get_by_role("button", name="Light theme").click()
    assert is_light()
    page.get_by_role("button", name="Dark theme").click()
    page.emulate_media(media="print")
    assert is_light()


def test_paper_gets_every_column_and_the_scenario(report, page):
    columns = set(report(SWEEP).rows("summary")[0])
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert columns <= set(page.locator(".on-paper thead th").all_inner_texts())
    assert page.locator("#scenario").is_visible()


def test_tab_reaches_each_chart_and_shows_a_value(report, page):
    opened, reached = report(SWEEP), set()
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.locator(".tip dd").count():
            reached.add(page.evaluate("document.activeElement.closest('figure').id").removeprefix("chart-"))
    assert reached >= {"sweep", "outcomes", "lengths", "moves"} <= set(opened.charts())


def enlarged(small, folder, keys, guardbreak, **tables):
    """Writes a result like `small` with a summary row for each of `keys`, whose figures are noise that packs badly."""
    noise, summary = random.Random(1), parquet.read_table(small / "summary.parquet")

    def column(field):
        if field.name in keys[0]:
            return [row[field.name] for row in keys]
        if pyarrow.types.is_floating(field.type):
            return [noise.random() for _ in keys]
        if pyarrow.types.is_integer(field.type):
            return [noise.randrange(1, 100) for _ in keys]
        return [summary[field.name][0].as_py()] * len(keys)

    tables["summary"] = pyarrow.table([column(field) for field in summary.schema], schema=summary.schema)
    for name, table in tables.items():
        parquet.write_table(table, folder / f"{name}.parquet")
    stored = manifest(small) | {"files": [f"{name}.parquet" for name in tables], "checksums": {}}
    (folder / "manifest.json").write_text(json.dumps(stored))
    guardbreak("report .", cwd=folder)
    assert (folder / "report.html").stat().st_size < 5_000_000


def assert_scrolls_to_its_last_row(page, keys):
    page.locator("#table-summary .sheet").evaluate("(it) => it.scrollTo(0, it.scrollHeight)")
    page.wait_for_selector(f"#table-summary tr[aria-rowindex='{len(keys) + 1}']")
    assert shown(page)[-1].items() >= {name: str(value) for name, value in keys[-1].items()}.items()


def test_a_matrix_of_200_fits_and_hides_no_row(report, result, guardbreak, tmp_path):
    names = [f"fighter {number}" for number in range(200)]
    pairs = enumerate(combinations(names, 2))
    keys = [{"point": point, "team": a, "opponent": b} for point, pair in pairs for a, b in [pair, pair[::-1]]]
    ratings = pyarrow.table({"rank": range(1, 201), "team": names, "win_share": [0.5] * 200})
    enlarged(result(MATRIX), tmp_path, keys, guardbreak, ratings=ratings)
    page = report(tmp_path)
    chart = page.chart("matchups")
    assert sum(path.get_attribute("d").count("M") for path in chart.node.locator(".cells").all()) == 200 * 199
    tip, last = chart.press("End"), page.rows("summary")[2 * 198]
    assert tip["title"] == "fighter 0 against fighter 199"
    assert float(tip["Win share"].strip("%")) == pytest.approx(100 * last["win_share"], abs=0.0051)
    chart.choose("Size", "Every name, scrolling")
    assert chart.labels("row-label") == names
    assert_scrolls_to_its_last_row(page.page, keys)


def test_a_sweep_of_10000_fits_and_hides_no_row(report, result, guardbreak, tmp_path):
    rows = product(range(10_000), [("Wren", "the gate"), ("the gate", "Wren")])
    keys = [{"point": point, "Warden.attack1.damage": point, "team": a, "opponent": b} for point, (a, b) in rows]
    enlarged(result(SWEEP), tmp_path, keys, guardbreak)
    page = report(tmp_path)
    shares = [row["win_share"] for row in page.rows("summary")[::2]]
    assert [y for _, y in page.chart("sweep").corners("line")] == pytest.approx(shares, abs=1e-4)
    assert_scrolls_to_its_last_row(page.page, keys)


def test_a_longer_sweep_is_thinned_and_says_so(report, result, guardbreak, tmp_path):
    small, rows = result(SWEEP), 260_000
    points = [row // 2 for row in range(rows)]
    summary = parquet.read_table(small / "summary.parquet").take([row % 16 for row in range(rows)])
    summary = summary.set_column(0, "point", [points]).set_column(1, "Warden.attack1.damage", [points])
    parquet.write_table(summary, tmp_path / "summary.parquet")
    (tmp_path / "manifest.json").write_text(
        json.dumps(manifest(small) | {"files": ["summary.parquet"], "checksums": {}})
    )
    guardbreak("report .", cwd=tmp_path)
    chart = report(tmp_path).chart("sweep")
    drawn = [x for x, _ in chart.corners("line")]
    assert f"holds {2 * len(drawn):,} of the 260,000 rows" in chart.node.inner_text()
    assert 19_900 < len(drawn) < 20_100 and max(b - a for a, b in pairwise(drawn)) < 20


def test_several_plots_share_a_notebook_and_each_takes_the_height_that_it_needs(page, result, tmp_path):
    answer = pytest.importorskip("guardbreak").open(result(SWEEP))
    names = ["sweep", "outcomes", "sweep"]
    frames = "".join(answer.plot(name)._repr_html_() for name in names)
    (tmp_path / "notebook.html").write_text(f"<!doctype html><meta charset=utf-8>{frames}", "utf-8")
    page.goto((tmp_path / "notebook.html").as_uri())
    for frame, name in zip(page.frames[1:], names, strict=True):
        frame.wait_for_selector(f"#chart-{name} .plot")
        frame.wait_for_function("() => Math.abs(innerHeight - document.body.offsetHeight) <= 2")
