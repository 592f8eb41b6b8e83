//! Plays a built-in scenario, and reads its summary as an Arrow table.

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int64Type};
use guardbreak::{Options, Scenario};

fn main() -> guardbreak::Result<()> {
    let scenario = Scenario { fights: Some(500), ..Scenario::example("tollgate")? };
    let results = guardbreak::run(&scenario, &Options::default())?;

    let damages = results.summary["Warden.attack1.damage"].as_primitive::<Int64Type>();
    let shares = results.summary["win_share"].as_primitive::<Float64Type>();
    // Each point has a row for each team, and Wren's is the first.
    for row in (0..results.summary.num_rows()).step_by(2) {
        println!("at {} damage, Wren wins {:.0}%", damages.value(row), 100.0 * shares.value(row));
    }
    println!("{}", results.answer().findings[0]);
    Ok(())
}
