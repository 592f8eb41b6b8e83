//! The effects budget: how much is alive at once, and how often that is too much.

use crate::output::terminal::{grouped, percent};
use crate::output::{Columns, Names, Table};
use crate::scenario::{EFFECT_KINDS, Plan};
use crate::sim::{Alive, PointResult};
use crate::study::wording::sentences;
use crate::study::{Results, Share, share_of};

/// One kind of effect at one point.
#[derive(Clone, Copy, Debug)]
pub struct Demand<'p> {
    /// One of [`EFFECT_KINDS`].
    pub kind: &'static str,
    /// How many were alive.
    pub alive: &'p Alive,
    /// The most that the scenario allows, and the share of fights that had more.
    pub budget: Option<(u32, Share)>,
}

/// The kinds that were seen or have a budget, and last the total. It is empty if no effects were counted.
pub fn demands<'p>(plan: &Plan, point: &'p PointResult) -> Vec<Demand<'p>> {
    let all = EFFECT_KINDS.into_iter().zip(&point.alive).map(|(kind, alive)| {
        let over = share_of(&point.totals, alive.fights_over);
        Demand { kind, alive, budget: plan.scenario().budget.get(kind).copied().zip(over) }
    });
    all.filter(|it| it.alive.peak() > 0 || it.budget.is_some() || it.kind == "total").collect()
}

/// A row for each point and kind.
pub(crate) fn budget(names: &mut Names, points: &[PointResult]) -> Table {
    let plan = names.plan;
    let rows: Vec<_> =
        points.iter().flat_map(|it| demands(plan, it).into_iter().map(|demand| (it.point, demand))).collect();
    let over = |part: fn(Share) -> f64| move |row: &(u64, Demand)| row.1.budget.map(|(_, share)| part(share));
    Columns::of(&rows)
        .point(|row| row.0)
        .swept(plan, |row| row.0)
        .add("kind", "", "The kind of effect", |row| row.1.kind)
        .add("mean", "count", "Alive at once, as a mean over the ticks of all fights", |row| row.1.alive.mean())
        .add("p99", "count", "The least count that 99% of those ticks do not exceed", |row| row.1.alive.p99())
        .add("peak", "count", "The most that were alive at once in any fight", |row| row.1.alive.peak())
        .add("budget", "count", "The most that the scenario allows", |row| row.1.budget.map(|it| i64::from(it.0)))
        .add("over_share", "share", "Fights that had more than the budget at some tick", over(|it| it.value))
        .add("over_low", "share", "Lower end of over_share's 95% Wilson interval", over(|it| it.low))
        .add("over_high", "share", "Upper end of over_share's 95% Wilson interval", over(|it| it.high))
        .add("coverage", "", "The worse coverage of the point's teams", |row| plan.coverage_at(row.0).to_string())
        .finish()
}

/// What the effects of the most even point come to, in plain sentences, if they were counted.
pub fn budget_verdict(results: &Results) -> Option<String> {
    let (demands, totals) = (demands(&results.plan, &results.closest), &results.closest.totals);
    let [usual, peak] = [Alive::p99, Alive::peak].map(|figure| Some(grouped(figure(demands.last()?.alive))));
    let load = format!("Effects alive at once peak at {}, and are at most {} for 99% of the time.", peak?, usual?);
    let budgeted = demands.iter().filter_map(|it| Some((it, it.budget?.0)));
    let Some((worst, limit)) = budgeted.max_by_key(|(it, _)| it.alive.fights_over) else { return Some(load) };
    let share = share_of(totals, totals.over_budget)?;
    let finding = match totals.over_budget {
        0 => "No fight goes over the budget.".to_owned(),
        _ => format!("{share} of fights go over the budget, most often that of {limit} for {}.", worst.kind),
    };
    let shares = results.totals.iter().filter(|totals| totals.fights > 0).map(|totals| totals.mean(totals.over_budget));
    let (least, most) = (shares.clone().fold(1.0, f64::min), shares.fold(0.0, f64::max));
    let sweep = (least < most).then(|| format!("Across the sweep that is {} to {}.", percent(least), percent(most)));
    Some(sentences([Some(load), Some(finding), sweep]))
}
