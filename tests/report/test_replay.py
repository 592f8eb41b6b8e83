"""The replay draws what was recorded, and answers to its controls."""

import csv
import io

import pytest
from pytest import approx

DUEL = "--source datasets/tollgate --team Wren --team Warden+Fletcher"
RUN = f"run {DUEL} --fights 200"


class Player:
    def __init__(self, page):
        self.page, self.node = page, page.locator("#chart-replay")
        self.slider = self.node.get_by_label("Tick")

    def tick(self):
        return int(self.slider.input_value())

    def seek(self, tick):
        self.slider.fill(str(tick))

    def press(self, name):
        self.node.get_by_role("button", name=name, exact=True).click()

    def box(self, selector):
        return self.node.locator(selector).first.evaluate(
            "(it) => { const { x, y, width, height } = it.getBBox(); return [x, y, width, height]; }"
        )


def own(page, table):
    return [row for row in page.rows(table) if row["replay"] == 0]


@pytest.fixture
def traced(guardbreak, report, tmp_path):
    """Opens the page that `trace` prints."""

    def open_trace(line):
        (tmp_path / "report.html").write_text(guardbreak(f"trace {line} --format html"), encoding="utf-8")
        return Player(report(tmp_path).page)

    return open_trace


def test_it_plays_pauses_scrubs_and_steps(report):
    player = Player(report(RUN).page)
    player.press("Play")
    player.page.wait_for_function("() => document.querySelector('#chart-replay input').value > 20")
    player.press("Pause")
    paused = player.tick()
    player.page.wait_for_timeout(100)
    assert player.tick() == paused
    player.seek(500)
    player.press("Step on")
    assert player.tick() == 501
    for key in [",", ",", "."]:
        player.page.keyboard.press(key)
    player.slider.press("ArrowLeft")
    assert player.tick() == 499
    player.page.set_viewport_size({"width": 390, "height": 800})
    player.page.wait_for_function("() => document.querySelector('.screen').getAttribute('width') < 390")
    assert player.tick() == 499
    assert player.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_tick_is_drawn_as_the_trace_lists_it(report, guardbreak):
    page = report(RUN)
    player, [replay], blow = Player(page.page), own(page, "replays"), own(page, "replay_blows")[5]
    lines = csv.DictReader(io.StringIO(guardbreak(f"trace {DUEL} --fight {replay['fight']}")))
    state = {row["entity"]: row for row in lines if int(row["tick"]) <= blow["tick"]}
    player.seek(blow["tick"])
    full = {actor["name"]: actor["health"] for actor in own(page, "replay_actors") if actor["member"]}
    for name, line in zip(full, player.node.locator(".roll p").all_text_contents(), strict=True):
        row = state[name]
        assert f"health {row['hp']}" in line and line.endswith(f"{row['animation']}, frame {row['frame']}")
        [bar, trough] = [player.box(f".gauges[data-name={name}] .{part}")[2] for part in ["health", "trough"]]
        assert bar / trough == approx(int(row["hp"]) / full[name], abs=1e-3)

    # The lines on the floor are 40 pixels apart, which gives the scale of a body.
    tiles = player.node.locator(".tiles").get_attribute("d").split("M")[1:3]
    scale = (float(tiles[1].split()[0]) - float(tiles[0].split()[0])) / 40
    player.seek(0)
    [body] = [it for it in own(page, "replay_shapes") if it["shape"] == own(page, "replay_poses")[0]["shape"]]
    first = own(page, "replay_actors")[0]["name"]
    size = [scale * (body["right"] - body["left"]), scale * (body["top"] - body["bottom"])]
    assert player.box(f".actor[data-name={first}] .body .face")[2:] == approx(size, abs=0.5)


def test_a_click_on_a_blow_explains_it(report):
    page = report(RUN)
    player, blows = Player(page.page), own(page, "replay_blows")
    marks = player.node.locator(".strip .blow")
    assert marks.evaluate_all("(all) => all.map((it) => +it.dataset.tick)") == [blow["tick"] for blow in blows]
    assert player.node.locator(".strip .blocked").count() == sum(blow["result"] == "blocked" for blow in blows)
    marks.first.click(force=True)
    assert player.tick() == blows[0]["tick"]
    assert blows[0]["summary"] in player.node.locator(".why h3").text_content()
    steps = [step for step in own(page, "replay_steps") if step["blow"] == 0]
    assert player.node.locator(".why th").all_text_contents() == [step["topic"] for step in steps]
    assert "datasets/tollgate/data/chars/" in player.node.locator(".why").text_content()
    assert player.node.locator(".flash").first.get_attribute("data-layer") == str(blows[0]["flash_layer"])
    player.press("Next blow")
    assert player.tick() == blows[1]["tick"]


def test_the_menu_has_the_four_fights(report):
    page = report(RUN)
    page.chart("replay").choose("Fight", "The longest fight")
    longest = max(page.rows("fights"), key=lambda fight: fight["ticks"])
    assert f"Fight {longest['fight']} of point 0" in page.chart("replay").node.locator("figcaption").text_content()
    titles = " ".join(row["title"] for row in page.rows("replays"))
    assert all(word in titles for word in ["typical", "shortest", "longest", "surprising"])


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        (
            "--example trollford --set *.effects=on --set *.on_death=dissolve",
            {"number", "particles", "splat", "corpse"},
        ),
        ("--source datasets/emberline --team 3*LANCER --team 3*JACKAL", {"shot", "spark", "puff"}),
        ("--example crossroads", {"launch", "lingering"}),
    ],
)
def test_each_recorded_effect_is_drawn_while_it_lives(traced, guardbreak, line, kinds):
    incidents = list(csv.DictReader(io.StringIO(guardbreak(f"trace {line} --incidents"))))
    player = traced(line)
    for kind in kinds:
        own = [it for it in incidents if it["what"] == kind and it["remark"] != "hidden"]
        tick = int(own[0]["from"])
        player.seek(tick - 1)
        assert player.node.locator(f"[data-effect={kind}]").count() == 0
        player.seek(tick)
        assert player.node.locator(f"[data-effect={kind}]").count() == sum(int(it["from"]) == tick for it in own)


def test_a_battle_plays_as_dots(traced):
    player = traced("--source datasets/tollgate --team 900*Cutpurse --team 900*Mauler --time-limit 12")

    def dots(kind):
        return player.node.locator(f".spots.{kind}").get_attribute("d").count("M")

    assert [dots("first"), dots("second"), dots("neither")] == approx([500, 500, 0], abs=5)
    player.slider.press("End")
    assert dots("neither") > 0
    assert f"{dots('first')} of " in player.node.locator(".roll p").first.text_content()


def test_a_name_stays_text(traced, tmp_path):
    name = "</script><b>x"
    roster = tmp_path / "roster.toml"
    roster.write_text(
        f"version = 1\n[fighter.'{name}']\nhealth = 60\nmoves.jab = {{ startup = 5, recovery = 9, damage = 30 }}\n"
    )
    player = traced(f"--source '{roster}' --team '{name}' --team '{name}'")
    player.press("Next blow")
    assert name in player.node.locator(".roll").text_content()
    assert name in player.node.locator(".why h3").text_content()
    assert player.page.locator("b").count() == 0
