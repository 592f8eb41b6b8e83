//! The terminal's lines on the mechanisms in use and on the effects budget.

use std::io::{self, Write};

use crate::cli::print::{self, interval};

use crate::output::terminal::{Grid, grouped, percent};
use crate::output::{Formula, Measure, measures};
use crate::study::wording::duration;
use crate::study::{Results, demands};

/// Kinds of effect that the terminal leaves to the row of the kind that they are part of, unless they have a budget.
const DETAILS: [&str; 4] = ["white_numbers", "red_numbers", "green_numbers", "moving_gibs"];

/// Prints what there is for the most even point, each part with an empty line after it.
pub(super) fn print(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    [statistics(results), budget(results)].into_iter().flatten().try_for_each(|grid| writeln!(out, "{grid}"))
}

/// The statistics that are above 0 for either team, in two halves side by side.
fn statistics(results: &Results) -> Option<Grid> {
    let point = &results.closest;
    let ledgers = [0, 1].map(|team| point.team_ledger(team));
    let lines = measures(results.watch.mechanisms).filter(|it| !it.label.is_empty()).filter_map(|measure| {
        let values = ledgers.each_ref().map(|ledger| measure.value(ledger, &point.totals));
        let [a, b] = values.map(|value| value.map_or("-".to_owned(), |value| figure(measure, value)));
        values.iter().flatten().any(|value| *value > 0.0).then(|| [measure.label.to_owned(), a, b])
    });
    let lines: Vec<_> = lines.collect();
    let (left, right) = lines.split_at(lines.len().div_ceil(2));
    let [a, b] = results.plan.teams_at(point.point).map(|team| print::team(team, 10));
    let half = ["<", &a, &b];
    let mut grid = Grid::new(half.iter().chain(if right.is_empty() { &[][..] } else { &half }));
    for (index, line) in left.iter().enumerate() {
        let beside = right.get(index).map(|[label, a, b]| [format!("  {label}"), a.clone(), b.clone()]);
        grid.row(line.iter().cloned().chain(beside.into_iter().flatten()));
    }
    (!lines.is_empty()).then_some(grid)
}

fn figure(measure: &Measure, value: f64) -> String {
    match measure.formula {
        Formula::Share(..) => percent(value),
        Formula::Duration(..) | Formula::Ticks(_) => duration(value, 2),
        _ => print::mean(value, 2),
    }
}

fn budget(results: &Results) -> Option<Grid> {
    let demands = demands(&results.plan, &results.closest);
    let limits = if results.plan.scenario().budget.is_empty() { 0 } else { 3 };
    let headings = ["<alive at once", "mean", "99% of ticks", "peak", "budget", "fights over", "95% interval"];
    let mut grid = Grid::new(&headings[..4 + limits]);
    for it in demands.iter().filter(|it| it.budget.is_some() || !DETAILS.contains(&it.kind)) {
        let load =
            [it.kind.to_owned(), print::mean(it.alive.mean(), 2), grouped(it.alive.p99()), grouped(it.alive.peak())];
        let over = it.budget.map(|(limit, over)| [grouped(limit.into()), percent(over.value), interval(over)]);
        grid.row(load.into_iter().chain(over.into_iter().flatten()));
    }
    (!demands.is_empty()).then_some(grid)
}
