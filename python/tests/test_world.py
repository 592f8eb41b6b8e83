"""A `World` plays the fights of `run`, and its arrays read and change them."""

import numpy as np
import pytest

import guardbreak as gb

DUEL = {"sources": gb.load(example="rooftop"), "teams": ["Anvil@keys", "Sparrow@keys"]}


def test_left_alone_it_plays_the_fights_of_a_run():
    fights = gb.run(example="tollgate", fights=140).fights.to_pandas().query("point == 3")
    world = gb.World(example="tollgate", point=3, fights=70)
    for played in (fights[:70], fights[70:]):
        assert not world.done.any()
        world.finish()
        assert world.ticks.tolist() == played.ticks.tolist()
        assert (world.winner == 0).tolist() == (played.winner == "Wren").tolist()
        assert world["blocks"][:, 1:].sum(axis=1).tolist() == played.blocks_b.tolist()
        world.reset()


def test_columns_are_members_whichever_side_they_start_on():
    world = gb.World(**DUEL, fights=2)
    assert world.members == [("Anvil", 0, True), ("Sparrow", 1, True)]
    assert world["health"].tolist() == [[1150, 900], [1150, 900]]
    assert world["x"][0].tolist() == world["x"][1, ::-1].tolist()
    assert {world.animations[code] for code in world["animation"].flat} == set(world.entities()["animation"])


def test_keys_walk_at_the_roster_s_speed():
    world = gb.World(**DUEL, fights=3)
    world["x"] = [100, 350]
    world.step([[gb.Key.RIGHT, 0], [0, gb.Key.LEFT], [0, 0]], ticks=200)
    assert world["x"] == pytest.approx(np.array([[180, 350], [100, 200], [100, 350]]), abs=3)


def test_a_blow_does_the_roster_s_damage_unless_it_is_blocked():
    world = gb.World(**DUEL, fights=2)
    world["x"], world["faces_right"] = [100, 150], [True, False]
    world.step([[0, 0], [0, gb.Key.SPECIAL]], ticks=10)
    assert world["blocking"].tolist() == [[False, False], [False, True]]
    world.play("elbow", where=[True, False])
    world.step(ticks=100)
    assert [(it["fight"], it["target"], it["result"]) for it in world.blows()] == [(0, 1, "hit"), (1, 1, "blocked")]
    assert world["health"][0].tolist() == [1150, 900 - 62]
    assert world["guard_points"][1, 1] == 60 - 9


def test_a_change_stays_in_its_fight():
    world = gb.World(**DUEL, fights=3)
    world.set("health", 0, where=[[False, True], [False, False], [True, False]])
    world.step(ticks=2000)
    assert world.winner.tolist() == [0, -1, 1]
    assert world["alive"].tolist() == [[True, False], [True, True], [False, True]]


def test_steps_of_any_length_play_the_same():
    keys = np.random.default_rng(1).integers(0, 1024, (40, 8))
    worlds = [gb.World(example="tollgate", teams=["Wren@keys", "Mauler"], fights=8) for _ in range(2)]
    for held in keys:
        worlds[0].step(held, ticks=20)
        for _ in range(20):
            worlds[1].step(held)
    assert worlds[0]["hits"].any()
    assert np.array_equal(*(world.observe(*gb.World.fields) for world in worlds))


@pytest.mark.parametrize("example", ["tollgate", "trollford", "emberline"])
def test_extreme_values_are_played_or_refused(example):
    world, random = gb.World(example=example, fights=4), np.random.default_rng(2)
    for field in random.choice(gb.World.fields, 150):
        before = world[field]
        try:
            world.set(
                field, random.choice([0, 1, -1, 0.5, 1e6, -1e6, 2**31 - 1, -(2**31)]), random.random(world.shape) < 0.3
            )
        except gb.InputError:
            assert np.array_equal(world[field], before)
        world.step(ticks=10)
    assert np.isfinite(world.observe(*gb.World.fields)).all()


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda world: world["helth"], "`health`"),
        (lambda world: world.set("idle", True), "only be read"),
        (lambda world: world.set("x", np.nan), "cannot be NaN"),
        (lambda world: world.set("health", [5, 5.5]), "whole number"),
        (lambda world: world.set("health", [1, 2, 3]), "broadcast"),
        (lambda world: world["health"].fill(1), "read-only"),
        (lambda world: world.step(-1), "not a set of keys"),
        (lambda world: world.step(ticks=2**31), "at most"),
        (lambda world: world.play("elbov", True), "`elbow`"),
        (lambda _: gb.World(example="rooftop").step(0), "Anvil@keys"),
        (lambda _: gb.World(fights=0), "from 1 to"),
    ],
)
def test_bad_input_is_named(act, message):
    world = gb.World(**DUEL, fights=2)
    with pytest.raises(ValueError, match=message):
        act(world)
    assert world["health"].tolist() == [[1150, 900]] * 2


def test_a_step_that_outgrows_a_fight_is_refused(tmp_path):
    idle = 'animations.idle = { frames = [{ duration = 9, bodies = [{}] }], spawn = { frame = 0, model = "seed" } }'
    roster = tmp_path / "roster.toml"
    roster.write_text(f"[fighter.Sower]\nhealth = 9\n{idle}\n[projectile.seed]\n{idle}\n")
    with pytest.raises(gb.InputError, match="over 1024 entities"):
        gb.World(sources=roster, teams=["Sower", "Sower"], fights=1).finish()
