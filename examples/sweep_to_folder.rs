//! Reads a game from its files, sweeps one number, writes the folder `results`, and reads each fight back from it.

use guardbreak::import::Source;
use guardbreak::{Options, Scenario};

fn main() -> guardbreak::Result<()> {
    let scenario = Scenario {
        sources: vec![Source::path("datasets/emberline/rules.ini")],
        teams: vec!["2*LANCER".parse()?, "4*JACKAL".parse()?],
        sweeps: vec!["LANCER.Strength=560..800:60".parse()?],
        fights: Some(200),
        ..Scenario::default()
    };
    guardbreak::run(&scenario, &Options { out: Some("results".into()), ..Options::default() })?;

    let stored = guardbreak::open("results")?;
    let mut fights = 0;
    for batch in stored.stream("fights")? {
        fights += batch?.num_rows();
    }
    println!("{}\n{fights} fights are stored, and results/report.html charts them.", stored.findings[0]);
    Ok(())
}
