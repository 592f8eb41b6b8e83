"""The peers' work. Each gives a function that plays once, checks that something happened, and gives the speed."""

import time
from collections.abc import Callable
from typing import Any

WORLDS, STEPS = 256, 100
TICKS = 200


def smax() -> Callable[[], float]:
    """`3m` with random actions. Nothing returns the observations, so the compiler drops them."""
    import jax
    from jaxmarl.environments.smax import SMAX, map_name_to_scenario

    env = SMAX(scenario=map_name_to_scenario("3m"))

    def step(state: Any, key: Any) -> tuple[Any, None]:
        choosing, stepping = jax.random.split(key)
        actions = jax.random.randint(choosing, [len(env.agents)], 0, env.num_ally_actions)
        return env.step_env(stepping, state, dict(zip(env.agents, actions)))[1], None

    def world(key: Any) -> tuple[Any, Any]:
        resetting, stepping = jax.random.split(key)
        start = env.reset(resetting)[1]
        end = jax.lax.scan(step, start, jax.random.split(stepping, STEPS))[0]
        return start.unit_health - end.unit_health, start.unit_positions - end.unit_positions

    keys = jax.random.split(jax.random.PRNGKey(0), WORLDS)
    worlds = jax.jit(jax.vmap(world)).lower(keys).compile()

    def play() -> float:
        started = time.perf_counter()
        lost, moved = jax.block_until_ready(worlds(keys))
        seconds = time.perf_counter() - started
        assert (lost > 0).any() and (moved != 0).mean() > 0.5, "SMAX changed nothing"
        return WORLDS * STEPS * env.world_steps_per_env_step * len(env.agents) / seconds

    return play


def magent2(map_size: int, fighters: int) -> Callable[[], float]:
    """`battle_v4` with random actions drawn beforehand, through its C++ core and not the slower PettingZoo wrapper."""
    import numpy as np
    from magent2.environments import battle_v4

    wrapper = battle_v4.parallel_env(map_size=map_size, max_cycles=TICKS, seed=0)
    env, sides = wrapper.env, wrapper.handles
    actions = np.random.default_rng(0).integers(0, 21, (TICKS, 2, fighters // 2), dtype=np.int32)

    def play() -> float:
        started, entity_ticks = time.perf_counter(), 0
        env.reset()
        wrapper.generate_map()
        places = {side.value: env.get_pos(side).copy() for side in sides}
        for tick in actions:
            for side, chosen in zip(sides, tick):
                living = env.get_num(side)
                env.set_action(side, chosen[:living])
                entity_ticks += living
            env.step()
            env.clear_dead()
        seconds = time.perf_counter() - started
        assert sum(map(len, places.values())) == fighters, "MAgent2 has another number of fighters"
        for side in sides:
            starts = places[side.value][env.get_agent_id(side) % (fighters // 2)]
            assert (starts != env.get_pos(side)).mean() > 0.5, "MAgent2 changed nothing"
        return entity_ticks / seconds

    return play
