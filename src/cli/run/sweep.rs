//! The terminal's table of a run's points.

use std::io::{self, Write};

use super::table::{figure, length};
use crate::cli::print::{interval, paragraph};
use crate::output::terminal::{Grid, WIDTH, bar, clipped, percent};
use crate::scenario::SweptPath;
use crate::sim::Totals;
use crate::study::{Results, by_evenness, win_rate};

/// A longer sweep shows only its most even points.
const POINTS_SHOWN: usize = 50;
const MOST_EVEN_SHOWN: usize = 20;

fn value(path: &SweptPath, point: u64) -> String {
    let chance = path.block_chance(point).map(|chance| format!(" (1 in {})", chance.recip()));
    format!("{}{}", path.given(point), chance.unwrap_or_default())
}

/// Prints the points, and then names the most even one.
pub(super) fn print(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut shown: Vec<_> = (0..).zip(&results.totals).filter(|(_, totals)| totals.fights > 0).collect();
    if shown.len() > POINTS_SHOWN {
        shown.sort_by(|a, b| by_evenness(a.1, b.1));
        shown.truncate(MOST_EVEN_SHOWN);
        shown.sort_by_key(|(point, _)| *point);
        writeln!(out, "These are the {MOST_EVEN_SHOWN} most even points; --format csv has them all.")?;
    }
    let room = WIDTH.saturating_sub(points(results, &shown, 0).width() + 2);
    let mut grid = points(results, &shown, if room < 5 { 0 } else { room.min(30) });
    // Where the swept values leave no room, the length goes first, and then what the other columns imply.
    for column in [LENGTH_COLUMN, SECOND_TEAM_COLUMN] {
        if grid.width() > WIDTH {
            grid.hide(results.plan.swept().len() + column);
        }
    }
    // The line that follows the table has every value of the most even point.
    for column in (1..results.plan.swept().len()).rev() {
        if grid.width() > WIDTH {
            grid.hide(column);
        }
    }
    writeln!(out, "\n{grid}")?;
    let values = results
        .plan
        .swept()
        .iter()
        .map(|path| format!("{}={}", path.target.name(), value(path, results.closest.point)));
    paragraph(&format!("At {}:", values.collect::<Vec<_>>().join(", ")), out)
}

/// Places among the columns that follow the swept values in [`points`].
const SECOND_TEAM_COLUMN: usize = 3;
const LENGTH_COLUMN: usize = 6;

fn points(results: &Results, shown: &[(u64, &Totals)], bar_width: usize) -> Grid {
    let (plan, all) = (&results.plan, results.overall());
    let paths = plan.swept().iter().map(|path| {
        let name = path.target.name();
        let (owner, number) = name.split_once('.').unwrap_or(("", &name));
        [clipped(owner, 14), clipped(number, 20)]
    });
    let [first, second] = [0, 1].map(|team| clipped(&plan.lineups()[team].name, 12));
    let undecided = |name, count| ["", if count > 0 { name } else { "" }];
    let budgeted = !plan.scenario().budget.is_empty();
    let rest = [
        ["<", ""],
        [&first, "wins"],
        ["", "95% interval"],
        [&second, "wins"],
        undecided("draws", all.draws),
        undecided("time-outs", all.timeouts),
        ["mean", "length"],
        if budgeted { ["over", "budget"] } else { ["", ""] },
        ["<", ""],
    ];
    let (upper, lower): (Vec<_>, Vec<_>) =
        paths.chain(rest.map(|it| it.map(str::to_owned))).map(<(_, _)>::from).unzip();
    let mut grid = Grid::new(upper);
    grid.row(lower);
    for &(point, totals) in shown {
        let [Some(first), Some(second)] = [0, 1].map(|team| win_rate(totals, team)) else { continue };
        let share = |count, anywhere| if anywhere > 0 { percent(totals.mean(count)) } else { String::new() };
        let cells = [
            bar(first.value, bar_width),
            figure(plan, first.value),
            interval(first),
            figure(plan, second.value),
            share(totals.draws, all.draws),
            share(totals.timeouts, all.timeouts),
            length(totals),
            share(totals.over_budget, budgeted.into()),
            if point == results.closest.point { "<" } else { "" }.to_owned(),
        ];
        grid.row(plan.swept().iter().map(|path| value(path, point)).chain(cells));
    }
    grid
}
