//! Wren holds her guard against the Mauler, whose hammer would soon empty it, and gets it back after each block.

use guardbreak::kernels::BlowResult;
use guardbreak::{Scenario, World};

fn main() -> guardbreak::Result<()> {
    let roster = Scenario::example("tollgate")?.load()?;
    let mut world = World::of_teams(roster, ["Wren@keys".parse()?, "Mauler".parse()?], 0..1)?;
    world.member(0, 0, 0)?.press("special")?;

    while world.tick() < 2000 && !world.is_over() {
        world.step();
        for blow in world.blows().iter().filter(|blow| blow.event.result == BlowResult::Blocked) {
            let wren = world.entity(blow.fight, blow.target)?;
            println!("tick {}: health {}, guard {}", blow.event.tick, wren.get("health")?, wren.get("guard_points")?);
            wren.set("guard_points", wren.get("max_guard_points")?)?;
        }
    }
    Ok(())
}
