//! A tuning's tables.

use super::trials::Trials;
use super::{Confirmed, Metric, Tuning};
use crate::output::{Columns, Table};
use crate::patch::Edit;
use crate::scenario::Plan;
use crate::study::Estimate;

pub(super) const NAMES: [&str; 3] = ["changes", "targets", "candidates"];

/// The unit of some figures, if they have the same.
fn unit(mut metrics: impl Iterator<Item = Metric>) -> &'static str {
    let unit = |metric: Metric| {
        if metric.is_share() {
            "share"
        } else if metric == Metric::Ticks {
            "ticks"
        } else {
            "seconds"
        }
    };
    let first = metrics.next().map_or("", unit);
    if metrics.all(|metric| unit(metric) == first) { first } else { "" }
}

fn team(plan: &Plan, pair: u64, side: usize) -> &str {
    &plan.teams_at(pair)[side].name
}

pub(super) fn changes(tuning: &Tuning) -> Table {
    let finite = |value: f64| Some(value).filter(|it| it.is_finite());
    let set = |edit: &Edit| &tuning.changes[edit.change];
    Columns::of(&tuning.edits)
        .add("path", "", "The number that changes", |it| it.path.as_str())
        .add("old", "", "Its value in the files, in the game's units; empty for no limit", |it| finite(it.old))
        .add("new", "", "Its tuned value", |it| finite(it.new))
        .add("file", "", "The file, with the worksheet in brackets", |it| it.place.as_ref().map(|it| &*it.file))
        .add("line", "", "The line or row; for an added line, the one beside it", |it| {
            it.place.as_ref().and_then(|it| it.line).map(i64::from)
        })
        .add("cell", "", "The cell in a sheet", |it| it.cell.as_deref())
        .add("edit", "", "How it is written: changed, added, layered or unwritten", |it| it.method.name())
        .add("text", "", "What is written", |it| it.text.as_str())
        .add("set", "", "The change as --set takes it", |it| format!("{}={}", set(it).target.name(), set(it).value))
        .finish()
}

pub(super) fn targets(Tuning { plan, goals, .. }: &Tuning) -> Table {
    let unit = unit(goals.iter().map(|it| it.goal.aim.metric));
    let before = |part: fn(Estimate) -> f64| move |it: &Confirmed| it.before.map(part);
    let after = |part: fn(Estimate) -> f64| move |it: &Confirmed| it.after.map(part);
    Columns::of(goals)
        .add("team", "", "The team that the row is about", |it| team(plan, it.goal.pair, it.goal.side))
        .add("opponent", "", "The other team", |it| team(plan, it.goal.pair, 1 - it.goal.side))
        .add("metric", "", "win_share, win_rate, timeouts, seconds or ticks_mean", |it| it.goal.aim.metric.name())
        .add("target_low", unit, "The least value that will do", |it| it.goal.aim.low)
        .add("target_high", unit, "The greatest value that will do", |it| it.goal.aim.high)
        .add("before", unit, "The figure in the game as it is", before(|it| it.value))
        .add("before_low", unit, "Lower end of its 95% interval", before(|it| it.low))
        .add("before_high", unit, "Upper end of its 95% interval", before(|it| it.high))
        .add("after", unit, "The figure in the tuned game, in fights that the search never saw", after(|it| it.value))
        .add("after_low", unit, "Lower end of its 95% interval", after(|it| it.low))
        .add("after_high", unit, "Upper end of its 95% interval", after(|it| it.high))
        .add("reached", "", "met if the interval is within the target, likely if the figure is, else missed", |it| {
            it.reached().name()
        })
        .add("fights", "count", "Fights of the tuned game", |it| it.totals.fights)
        .add("undecided", "share", "Those that nobody won", |it| it.totals.mean(it.totals.fights - it.totals.decided()))
        .add("coverage", "", "How much of the two teams is simulated: full, partial or none", |it| {
            plan.coverage_at(it.goal.pair).to_string()
        })
        .finish()
}

/// A row for each candidate, with the goal that it is furthest from.
pub(super) fn candidates(trials: &Trials, winner: usize) -> Table {
    let (plan, goals) = (&trials.problem.plan, &trials.problem.goals);
    let played = (0..trials.candidates.len()).filter(|it| !trials.candidates[*it].refused && trials.fights(*it) > 0);
    let worst = |candidate| {
        let gap = |goal: &usize| trials.gap(candidate, *goal, 0.0);
        (candidate, (0..goals.len()).rev().max_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0))
    };
    let mut rows = Vec::from_iter(played.map(worst));
    rows.sort_by_key(|(candidate, _)| &trials.candidates[*candidate].levels);
    let mut columns = Columns::of(&rows);
    for (index, axis) in trials.problem.axes.iter().enumerate() {
        let meaning = "The value or factor tried; where the game's own is kept, the mean of those";
        let number = |row: &(usize, usize)| axis.levels[trials.candidates[row.0].levels[index]].number;
        columns = columns.add(&axis.name, "", meaning, |row| Some(number(row)).filter(|it| it.is_finite()));
    }
    let unit = unit(goals.iter().map(|goal| goal.aim.metric));
    let figure = |part: fn(Estimate) -> f64| move |row: &(usize, usize)| trials.estimate(row.0, row.1).map(part);
    columns
        .add("change", "share", "The sum of its changes, each over the old value", |row| trials.candidates[row.0].size)
        .add("fights", "count", "Its fights in each match-up", |row| trials.fights(row.0))
        .add("team", "", "The team of the target that it is furthest from", |row| {
            team(plan, goals[row.1].pair, goals[row.1].side)
        })
        .add("opponent", "", "The other team", |row| team(plan, goals[row.1].pair, 1 - goals[row.1].side))
        .add("metric", "", "The figure of that target", |row| goals[row.1].aim.metric.name())
        .add("value", unit, "That figure in the search, which favours the lucky", figure(|it| it.value))
        .add("low", unit, "Lower end of its 95% interval", figure(|it| it.low))
        .add("high", unit, "Upper end of its 95% interval", figure(|it| it.high))
        .add("chosen", "", "Whether it is the answer", |row| row.0 == winner)
        .finish()
}
