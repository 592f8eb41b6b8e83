//! The terminal's chart of how a mean fight went.

use std::io::{self, Write};

use crate::cli::print;
use crate::kernels::model::TICKS_PER_SECOND;
use crate::output::terminal::{Grid, bar};
use crate::study::Results;

const STEPS: usize = 10;

/// Prints the most even point's timeline, if there is one, with an empty line after it.
pub(super) fn print(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let moments = results.closest.moments(&results.plan);
    let Some(end) = moments.last() else { return Ok(()) };
    // A few stragglers can keep a fight going long after it is decided.
    let settled = |team: usize| moments.iter().position(|it| it.damage[team] >= 0.99 * end.damage[team]).unwrap_or(0);
    let (last, busy) = (moments.len() - 1, settled(0).max(settled(1)).max(1));
    let step = busy.div_ceil(STEPS);
    let shown = moments[..last.min(busy + step)].iter().step_by(step).chain([end]);

    let [first, second] = results.plan.teams_at(results.closest.point).map(|team| print::team(team, 16));
    let [first, second] = [first, second].map(|name| format!("<{name}"));
    let mut grid = Grid::new(["after", &first, "left", "damage", &second, "left", "damage", "live effects"]);
    let figure = |value| print::mean(value, 1);
    for moment in shown {
        let team = |team: usize| {
            let left = moment.survivors[team];
            [bar(left / moments[0].survivors[team], 16), figure(left), figure(moment.damage[team])]
        };
        let time = format!("{} s", moment.tick / TICKS_PER_SECOND);
        grid.row([time].into_iter().chain(team(0)).chain(team(1)).chain([figure(moment.effects.iter().sum())]));
    }
    if moments.iter().all(|moment| moment.effects == [0.0; 2]) {
        grid.hide(7);
    }
    writeln!(out, "{grid}")
}
