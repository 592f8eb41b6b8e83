//! Finds the smallest change to the Warden's spear that gives Wren an even fight, and the line on which it goes.

use guardbreak::study::TuneQuery;
use guardbreak::{Options, Scenario};

fn main() -> guardbreak::Result<()> {
    let scenario = Scenario { fights: Some(1000), ..Scenario::example("tollgate")? };
    let query = TuneQuery {
        vary: vec!["Warden.attack1.damage=12..40:2".parse()?],
        targets: vec!["win_share=45..55%".parse()?],
    };
    let answer = guardbreak::tune(&scenario, &query, &Options::default())?.answer();

    println!("{}", answer.findings[0]);
    let changes = answer.table("changes").expect("a tuning has this table");
    guardbreak::output::write_csv(changes, &mut std::io::stdout()).expect("standard output is open");
    Ok(())
}
