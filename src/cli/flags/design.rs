//! The flags of a design.

use std::path::Path;

use super::count;
use crate::scenario::{Design, Scenario, Vary};

#[derive(clap::Args)]
#[command(next_help_heading = "Designs")]
pub(in crate::cli) struct Designs {
    /// Spreads points over this range; PATH*= for factors, LOW..HIGH:STEP or 1,3,7 for those values only. Repeat it
    #[arg(long, value_name = "PATH=LOW..HIGH")]
    vary: Vec<Vary>,
    /// How the points are placed; or a CSV file or workbook with a column for each path [default: lhs]
    #[arg(long, value_name = "grid|lhs|sobol|FILE")]
    design: Option<String>,
    /// How many points; a grid has the most that fit [default: 128]
    #[arg(long, value_name = "N", value_parser = count)]
    points: Option<u64>,
    /// Decides where the points fall [default: 1]
    #[arg(long, value_name = "N")]
    design_seed: Option<u64>,
    /// Gives each point its own random draws, for fitting models that take points as independent
    #[arg(long)]
    independent: bool,
}

impl Designs {
    pub fn overlay(self, scenario: &mut Scenario) -> crate::Result<()> {
        scenario.independent |= self.independent;
        let (file, method) = self.design.map_or((None, None), |it| match it.contains('.') {
            true => (Some(it), None),
            false => (None, Some(it)),
        });
        if let Some(file) = file {
            scenario.redesign(Design::open(Path::new(&file))?);
        }
        scenario.spread(self.vary, method.map(|word| word.parse()).transpose()?, self.points, self.design_seed)
    }
}
