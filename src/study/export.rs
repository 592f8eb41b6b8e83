//! `export`: any game as a roster in TOML.

use crate::Result;
use crate::output::inert::defused;
use crate::scenario::Scenario;

/// The scenario's game, without its changes, as the text of a roster that plays the same fights.
pub fn export(scenario: &Scenario) -> Result<String> {
    Ok(defused(&crate::import::to_toml(&scenario.load()?)).into_owned())
}
