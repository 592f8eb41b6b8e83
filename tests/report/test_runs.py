"""The charts of runs, sweeps, matrices, frame data and flights draw what their tables hold."""

from collections import Counter

import pytest
from pytest import approx

DUEL = "run datasets/tollgate --team Wren --team Warden+Fletcher --fights 200"
SWEEP = "run --example tollgate --fights 50"
GRID = "run --example tollgate --sweep Wren.health=40..160:40 --fights 20"
MATRIX = "matrix --example tollgate --fights 20"
BATTLE = "run datasets/emberline/rules.ini --team 60*PICKET --team 8*LANCER --fights 2 --budget total=5"


def test_outcomes_are_drawn_with_their_intervals(report):
    page = report(DUEL)
    chart, rows = page.chart("outcomes"), page.rows("summary")
    assert page.charts()[0] == "outcomes"
    for row, [bar], [whisker] in zip(rows, chart.spans("bar"), chart.spans("whisker"), strict=True):
        assert [*bar, *whisker] == approx([0, row["win_rate"], row["win_low"], row["win_high"]], abs=1e-4)
    assert chart.press("ArrowDown")["Share"] == f"{rows[1]['win_rate']:.2%}"


def test_lengths_count_every_fight_in_its_bin(report):
    page = report(DUEL)
    drawn = Counter()
    for middle, height in page.chart("lengths").columns():
        drawn[round(middle, 2)] += round(height)
    width = min(b - a for a, b in zip(sorted(drawn), sorted(drawn)[1:], strict=False))
    ticks = round(200 * width)
    assert drawn == Counter(round((fight["ticks"] // ticks + 0.5) * width, 2) for fight in page.rows("fights"))


def test_moves_show_damage_block_rate_and_line(report):
    page = report(DUEL)
    chart = page.chart("moves")
    moves = {f"{row['fighter']} {row['move']}".removeprefix("Wren "): row for row in page.rows("moves")}
    assert sorted(chart.labels()) == sorted(moves)
    for name, [damage], blocked in zip(chart.labels(), chart.spans("bar"), chart.spans("faint", 1), strict=True):
        row = moves[name]
        assert damage[1] == approx(row["damage"] / 200, abs=0.15)
        blows = row["hits"] + row["blocks"]
        assert [end for _, end in blocked] == approx([row["blocks"] / blows] if blows else [], abs=0.005)
    top = moves[chart.labels()[0]]
    assert chart.press("Home")["Written at"] == f"{top['file']}:{top['line']}"
    assert any(f"{top['file']}:{top['line']}" in finding for finding in page.findings())


def test_a_sweep_is_a_curve_in_its_band_and_other_charts_follow_a_choice(report):
    page = report(SWEEP)
    chart, rows = page.chart("sweep"), page.rows("summary")[::2]

    def along(column):
        return [approx([row["Warden.attack1.damage"], row[column]], abs=1e-3) for row in rows]

    assert chart.corners("line") == along("win_share")
    assert chart.corners("band") == along("share_low") + along("share_high")[::-1]
    chart.node.locator(".dot").last.hover(force=True)
    assert chart.tip()["95% interval"] == f"{rows[-1]['share_low']:.2%} to {rows[-1]['share_high']:.2%}"
    chart.press("Home", "ArrowRight", "Enter")
    assert page.chart("outcomes").spans("bar")[0] == [approx([0, rows[1]["win_rate"]], abs=1e-4)]
    chart.choose("Show", "Damage")
    assert chart.corners("line") == along("damage")


def test_two_paths_make_a_map_whose_line_parts_wins_from_losses(report):
    page = report(GRID)
    chart, rows = page.chart("sweep"), page.rows("summary")[::2]
    shares = {(4 - row["Wren.health"] // 40, row["Warden.attack1.damage"] // 4 - 3): row["win_share"] for row in rows}
    assert chart.cells() == {place: f"{share:.0%}" for place, share in shares.items()}

    box = chart.node.locator(".seams").evaluate("(it) => [it.getBBox().width, it.getBBox().height]")
    line = chart.plot.locator(".contour:not(.edge)").get_attribute("d").replace("L", "M").split("M")[1:]
    assert line
    for x, y in (map(float, corner.split()) for corner in line):
        row, column = 4 * y / box[1] - 0.5, 8 * x / box[0] - 0.5
        weights = {it: max(0, 1 - abs(it[0] - row)) * max(0, 1 - abs(it[1] - column)) for it in shares}
        assert sum(weights[it] * shares[it] for it in shares) == approx(0.5, abs=0.002)


def test_a_third_path_is_held_at_the_value_that_the_reader_chooses(report):
    page = report("run --example tollgate --sweep Wren.health=60,120 --sweep Fletcher.health=10,90 --fights 4")
    chart = page.chart("sweep")
    for health in [10, 90]:
        chart.choose("Fletcher.health", str(health))
        rows = [row for row in page.rows("summary")[::2] if row["Fletcher.health"] == health]
        assert sorted(chart.cells().values()) == sorted(f"{row['win_share']:.0%}" for row in rows)


def test_every_point_of_a_hypercube_is_a_spot(report):
    varied = "--vary Wren.health=40..160 --vary Warden.health=40..160 --vary Fletcher.health=10..90"
    page = report(f"{DUEL.replace('200', '4')} {varied} --points 30")
    for plot, path in enumerate(["Wren.health", "Warden.health", "Fletcher.health"]):
        expected = sorted([row[path], row["win_share"]] for row in page.rows("summary")[::2])
        assert sorted(page.chart("sweep").corners("spots", plot=plot)) == [approx(it, abs=0.01) for it in expected]


def test_a_matrix_is_sorted_by_rating_and_keeps_heroes_apart(report):
    page = report(MATRIX)
    shares = {(row["team"], row["opponent"]): row["win_share"] for row in page.rows("summary")}
    enemies = [row for row in page.rows("ratings") if row["division"] == "computer"]
    enemies.sort(key=lambda row: -row["rating"])
    names = [row["team"] for row in enemies]
    for chart, down in [(page.chart("matchups"), names), (page.chart("heroes"), ["Wren"])]:
        assert chart.labels("row-label") == down
        drawn = {(down[row], names[column]): float(text) / 100 for (row, column), text in chart.cells().items()}
        assert drawn == approx({(a, b): shares[a, b] for a in down for b in names if a != b}, abs=0.0051)
    assert page.chart("ratings").middles("dot")[: len(names)] == approx([row["rating"] for row in enemies], abs=0.1)
    assert page.chart("matchups").press("ArrowRight")["Win share"] == f"{shares[names[0], names[1]]:.2%}"


def test_a_battle_is_drawn_over_time_with_its_effects(report):
    page = report(BATTLE)
    for side, team in enumerate(["60*PICKET", "8*LANCER"]):
        rows = [row for row in page.rows("timeline") if row["team"] == team]
        drawn = page.chart("timeline").corners("line", series=side)
        assert drawn == [approx([row["seconds"], row["survivors"]], abs=0.01) for row in rows]
    chart, rows = page.chart("budget"), page.rows("budget")
    assert chart.middles("ring") == approx([row["peak"] for row in rows], abs=0.01)
    assert chart.middles("line") == approx([row["budget"] for row in rows], abs=0.01)


@pytest.mark.parametrize(("example", "suffix"), [("tollgate", ""), ("rooftop", "_frames")])
def test_frame_data_is_in_the_games_own_time(report, example, suffix):
    page = report(f"moves --example {example}")
    for row, active in zip(page.rows("moves"), page.chart("frames").spans("bar"), strict=True):
        start, length = row[f"startup{suffix}"], row[f"active{suffix}"] or 0
        assert active == [approx([start, start + length], abs=0.01)]


def test_guns_are_sorted_by_time_to_kill(report):
    page = report("moves --example emberline")
    times = sorted(row["seconds_to_kill"] for row in page.rows("moves") if row["seconds_to_kill"])
    assert [bar[0][1] for bar in page.chart("guns").spans("bar") if bar] == approx(times, abs=0.02)


def test_a_flights_line_stops_where_the_target_escapes(report):
    page = report("run --example flights")
    for series, target in enumerate(["standing", "running away"]):
        rows = [row for row in page.rows("summary") if (row["label"], row["target"]) == ("Harpoon", target)]
        hits = [approx([row["distance"], row["flight_time"]], abs=0.01) for row in rows if row["flight_time"]]
        assert page.chart("flights").corners("line", series=series, plot=3) == hits
    assert 0 < len(hits) < len(rows)
