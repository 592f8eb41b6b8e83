//! The terminal's lines on a design.

use std::io::{self, Write};

use crate::cli::print::{mark, paragraph};
use crate::output::terminal::{Grid, bar, clipped, percent};
use crate::scenario::Design;
use crate::study::{Results, trends};

const TRENDS_SHOWN: usize = 20;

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
