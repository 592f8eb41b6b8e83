//! The summary: a row for each point and team.

use crate::output::{Columns, Names, Table};
use crate::sim::{Ledger, PointResult, Spread, TeamTotals, Totals};

use crate::study::{win_rate, win_share};

const PERCENTILES: [u64; 3] = [5, 50, 95];

struct Row<'t> {
    point: u64,
    team: u8,
    totals: &'t Totals,
    spread: &'t Spread,
    /// Set if the plan has mechanisms.
    ledger: Option<Ledger>,
}

impl Row<'_> {
    fn own(&self) -> &TeamTotals {
        &self.totals.teams[usize::from(self.team)]
    }
}

pub(crate) fn summary(names: &mut Names, points: &[PointResult]) -> Table {
    let used = names.watch.mechanisms;
    let rows = points.iter().flat_map(|it| {
        let ledger = |team| (!used.is_empty()).then(|| it.team_ledger(team));
        [0, 1].map(|team| Row { point: it.point, team, totals: &it.totals, spread: &it.spread, ledger: ledger(team) })
    });
    let rows: Vec<_> = rows.collect();
    let rate = |row: &Row| win_rate(row.totals, row.team.into()).expect("a point has fights");
    let share = |row: &Row| win_share(row.totals, row.team.into());
    let mean = |sum: fn(&TeamTotals) -> i128| move |row: &Row| row.totals.mean(sum(row.own()));
    let mut columns = Columns::of(&rows)
        .point(|row| row.point)
        .swept(names.plan, |row| row.point)
        .team("team", "The team that the row is about", names, |row| Some((row.point, row.team)))
        .add("fights", "count", "Fights played", |row| row.totals.fights)
        .add("wins", "count", "Fights that it won", |row| row.own().wins)
        .add("losses", "count", "Fights that the other team won", |row| row.totals.decided() - row.own().wins)
        .add("draws", "count", "Fights in which both teams died at once", |row| row.totals.draws)
        .add("timeouts", "count", "Fights that reached the time limit", |row| row.totals.timeouts)
        .add("win_rate", "share", "Wins over all fights", |row| rate(row).value)
        .add("win_low", "share", "Lower end of win_rate's 95% Wilson interval", |row| rate(row).low)
        .add("win_high", "share", "Upper end of win_rate's 95% Wilson interval", |row| rate(row).high)
        .add("win_share", "share", "Wins over wins and losses", |row| share(row).map(|it| it.value))
        .add("share_low", "share", "Lower end of win_share's 95% Wilson interval", |row| share(row).map(|it| it.low))
        .add("share_high", "share", "Upper end of win_share's 95% Wilson interval", |row| share(row).map(|it| it.high))
        .add("ticks_mean", "ticks", "Mean length, time-outs included", |row| row.totals.mean(row.totals.ticks))
        .add("ticks_sd", "ticks", "Sample standard deviation of the length", |row| row.totals.ticks_sd())
        .add("hits", "per fight", "Unblocked hits that the other side took", mean(|it| it.hits.into()))
        .add("blocks", "per fight", "Blows that it blocked", mean(|it| it.blocks.into()))
        .add("knockdowns", "per fight", "Launches and throws of the other side", mean(|it| it.knockdowns.into()))
        .add("damage", "health per fight", "Health that the other side lost, without overkill", mean(|it| it.damage))
        .add("grabs", "per fight", "Grabs that it made", mean(|it| it.grabs.into()))
        .add("guardbreaks", "per fight", "Guards of the other side that broke", mean(|it| it.guardbreaks.into()))
        .add("health_left", "health per fight", "Its health at the end; the dead have 0", mean(|it| it.health_left))
        .measures(used, |row| Some((row.ledger.as_ref()?, row.totals)));
    if !names.plan.scenario().budget.is_empty() {
        let over = |row: &Row| row.totals.mean(row.totals.over_budget);
        columns = columns.add("over_budget", "share", "Fights that went over any budget for effects", over);
    }
    let columns = columns
        .team("opponent", "The other team", names, |row| Some((row.point, 1 - row.team)))
        .add("coverage", "", "How much of the two teams is simulated: full, partial or none", |row| {
            names.plan.coverage_at(row.point).to_string()
        })
        .add("order", "", "How the fighters acted: spawn or simultaneous", |row| names.plan.order_at(row.point).name());
    let columns = PERCENTILES.into_iter().fold(columns, |columns, percent| {
        let meaning = format!("The length that {percent}% of the fights do not exceed, time-outs included");
        let ticks = |row: &Row| row.spread.ticks.percentile(percent).unwrap_or(0) as i32;
        columns.add(&format!("ticks_p{percent:02}"), "ticks", &meaning, ticks)
    });
    let columns = PERCENTILES.into_iter().fold(columns, |columns, percent| {
        let meaning = format!("Its health at the end that {percent}% of the fights do not exceed");
        let health = |row: &Row| row.spread.health_left[usize::from(row.team)].percentile(percent).unwrap_or(0);
        columns.add(&format!("health_left_p{percent:02}"), "health", &meaning, health)
    });
    columns.finish()
}
