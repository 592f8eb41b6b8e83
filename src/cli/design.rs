//! The flags of a design, and how its points are shown.

use std::io::{self, Write};
use std::path::Path;

use super::flags::count;
use super::print::{mark, paragraph};
use crate::output::terminal::{Grid, bar, clipped, percent};
use crate::scenario::{Design, Scenario, Vary};
use crate::study::{Results, trends};

const TRENDS_SHOWN: usize = 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Designs")]
pub(super) struct Designs {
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

/// What kind of design was played, and which way each of its paths pushes.
pub(super) fn print(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let (plan, trends) = (&results.plan, trends(results));
    let kind = match &plan.scenario().design {
        Some(Design::Spread(spread)) => Some(format!("The points are those of a {}.", spread.method.title())),
        _ => None,
    };
    let draws = plan.scenario().independent.then(|| "Each point has its own random draws.".to_owned());
    if kind.is_some() || draws.is_some() {
        paragraph(&Vec::from_iter(kind.into_iter().chain(draws)).join(" "), out)?;
    }
    let wins = format!("<{}'s win share by", clipped(&plan.lineups()[0].name, 18));
    let mut grid = Grid::new([&wins, "from", "to", "low third", "high third", "<"]);
    for trend in trends.iter().take(TRENDS_SHOWN) {
        let ends = trend.ends.each_ref().map(|end| clipped(&end.to_string(), 12));
        let shares = trend.shares.map(|it| it.map_or_else(String::new, |it| percent(it) + mark(plan.coverage_at(0))));
        let size = trend.change().filter(|_| trend.is_clear).map_or("unclear".to_owned(), |it| bar(it.abs(), 10));
        grid.row([clipped(&trend.path, 34)].into_iter().chain(ends).chain(shares).chain([size]));
    }
    if trends.is_empty() { Ok(()) } else { writeln!(out, "\n{grid}") }
}
