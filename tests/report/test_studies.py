"""The charts of the studies draw what their tables hold, and every menu and key of every kind of page works."""

import pytest
from pytest import approx

DUEL = "datasets/tollgate --team Wren --team Warden"
COMPARE = "compare datasets/tollgate datasets/tollgate --new-set Warden.health=50 --fights 40"
RANKING = f"sensitivity {DUEL} --only *.health --only *.speed --fights 200"
SOBOL = f"sensitivity {DUEL} --vary Wren.health=10..90 --vary Warden.armor=none,heavy --points 64 --fights 2"
TUNE = f"tune {DUEL} --vary Wren.health=10..90 --target win_share=40..60% --fights 200"
EXPLOITS = "exploits --example tollgate --fighters Wren,Mauler --against Cutpurse --set Cutpurse.pain.delay=200"
LEVELS = "levels --example tollgate --fights 6"


def ends(row, name):
    return [row[f"{name}_low"], row[f"{name}_high"]]


def test_a_comparison_shows_before_after_and_the_edit(report):
    page = report(COMPARE)
    chart, shifts = page.chart("shifts"), {f"{it['team']} against {it['opponent']}": it for it in page.rows("shifts")}
    rows = [shifts[label] for label in chart.labels()]
    assert len(rows) == len(shifts)
    assert chart.middles("ring") == approx([row["old_share"] for row in rows], abs=1e-3)
    assert chart.middles("dot") == approx([row["new_share"] for row in rows], abs=1e-3)
    assert chart.spans("whisker", 1) == [[approx(ends(row, "shift"), abs=1e-3)] for row in rows]
    assert "Warden.health" in page.chart("changes").node.locator("td").first.text_content()


def test_a_sensitivity_has_a_bar_each_way_in_order_of_rank(report):
    page = report(RANKING)
    chart = page.chart("sensitivity")
    rows = [row for row in page.rows("sensitivity") if row["leader"] and row["group"] == "nudge"]
    assert rows and chart.labels() == [row["path"] for row in rows]
    assert chart.spans("whisker") == [[approx(ends(row, way), abs=1e-3) for way in ["down", "up"]] for row in rows]


def test_sobol_indices_are_drawn_within_what_a_share_can_be(report):
    page = report(SOBOL)
    top = max(page.rows("indices"), key=lambda row: row["total"])
    clamped = [approx([0, min(1, max(0, top[name]))], abs=1e-3) for name in ["first", "total"]]
    assert page.chart("indices").spans("bar")[0] == clamped
    rows = [row for row in page.rows("response") if row["path"] == "Wren.health"]
    assert page.chart("response").corners("line") == [approx([row["value"], row["mean"]], abs=0.01) for row in rows]


def test_a_tuning_shows_its_target_and_the_line_to_edit(report):
    page = report(TUNE)
    chart, [target], [change] = page.chart("targets"), page.rows("targets"), page.rows("changes")
    assert chart.spans("band") == [[approx([0.4, 0.6], abs=0.005)]]
    assert chart.spans("whisker") == [[approx(ends(target, when), abs=1e-3) for when in ["before", "after"]]]
    cells = page.chart("edits").node.locator("td").all_text_contents()
    assert cells == ["Wren.health", "90", f"{change['new']:g}", f"{change['file']}:{change['line']}"]
    assert len(page.chart("candidates").corners("spots")) == len(page.rows("candidates"))


def test_each_exploit_has_its_command(report):
    page = report(EXPLOITS)
    commands = [row["command"] for row in page.rows("exploits")]
    assert commands and page.chart("exploits").node.locator("pre").all_text_contents() == commands
    worst = sorted((row["lock_worst"] for row in page.rows("fighters")), reverse=True)
    assert [bar[0][1] for bar in page.chart("locks").spans("faint")] == approx(worst, abs=1)


def test_the_difficulty_curve_has_each_wave_of_each_player(report):
    page = report(LEVELS)
    chart, waves = page.chart("waves"), page.rows("waves")
    chart.choose("Difficulty", waves[-1]["difficulty"])
    for series, player in enumerate(["masher", "casual", "expert"]):
        rows = [row for row in waves if (row["difficulty"], row["player"]) == (waves[-1]["difficulty"], player)]
        assert [y for _, y in chart.corners("line", series)] == approx([row["health_lost"] for row in rows], abs=0.1)


# Takes the first few options of each menu in turn. After each, it walks every drawing from its start to its end.
EXERCISE = """() => {
  const faults = [];
  const look = (figure) => {
    for (const plot of figure.querySelectorAll(".plot")) {
      for (const key of ["Home", "ArrowDown", "End", "Enter"]) {
        plot.dispatchEvent(new KeyboardEvent("keydown", { key }));
        const shown = figure.innerHTML + document.querySelector(".tip").innerHTML;
        faults.push(...(shown.match(/.{0,60}\\b(NaN|undefined|null|Infinity)\\b/g) ?? []));
      }
    }
  };
  for (const figure of document.querySelectorAll("figure:not(#chart-replay)")) {
    look(figure);
    const menu = (place) => figure.querySelectorAll("select")[place];
    for (let place = 0; menu(place); place++) {
      for (let option = Math.min(3, menu(place).length - 1); option >= 0; option--) {
        menu(place).selectedIndex = option;
        menu(place).dispatchEvent(new Event("change"));
        look(figure);
      }
    }
  }
  return faults;
}"""


@pytest.mark.parametrize(
    "command",
    [
        *[COMPARE, RANKING, SOBOL, TUNE, EXPLOITS, LEVELS],
        "matrix --example tollgate --fights 20",
        "moves --example crossroads",
        "run --example longshot --fights 4",
        "run --example flights --sweep flight.miss_chance=0,0.5 --fights 10",
        f"run {DUEL} --sweep Warden.armor=none,heavy --sweep Warden.blockodds=0,3 --sweep Wren.speed*=1,2 --fights 2",
        f"run {DUEL} --sweep Wren.health=5,5,9 --fights 1 --time-limit 0.1",
        f"run {DUEL} --sweep Wren.health=5,9,20 --fights 2 --shard 2/5",
        "matrix --example tollgate --fighters Wren,Warden --fights 1 --time-limit 0.1",
    ],
)
def test_every_menu_and_key_works_on_a_narrow_screen(report, page, command):
    page.set_viewport_size({"width": 360, "height": 700})
    assert report(command).charts()
    assert page.evaluate(EXERCISE) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
