//! `run`: who wins, how often, and how sure is that?

use super::{Options, Results, Share, batch, undecided_caveat, win_share};
use crate::Result;
use crate::output::terminal::{counted, percent};
use crate::roster::Grade;
use crate::scenario::{LARGEST_BRAWL, Plan, Scenario};

/// With fewer fights, an interval that holds 50% is too wide to say that the teams are close.
const FEW_FIGHTS: u64 = 100;

/// Plays a scenario of two teams.
///
/// ```
/// let mut scenario = guardbreak::Scenario::example("tollgate")?;
/// scenario.fights = Some(100);
/// let results = guardbreak::run(&scenario, &guardbreak::Options::default())?;
/// assert_eq!(results.summary.num_rows(), 2 * results.totals.len());
/// # Ok::<(), guardbreak::Error>(())
/// ```
pub fn run(scenario: &Scenario, options: &Options) -> Result<Results> {
    run_plan(Plan::new(scenario)?, options)
}

/// As [`run`], for a plan that may have been made on a game read earlier.
pub fn run_plan(plan: Plan, options: &Options) -> Result<Results> {
    let mut options = options.clone();
    options.record.timeline |= plan.most_fighters() > LARGEST_BRAWL;
    let (results, store) = batch::play(plan, &options, &[])?;
    store.finish(&results, &options, || results.answer())?;
    Ok(results)
}

/// What a run found, in plain sentences.
pub fn verdict(results: &Results) -> String {
    let (plan, closest) = (&results.plan, &results.closest);
    let teams = plan.teams_at(closest.point);
    if let Some(team) = teams.iter().find(|team| team.coverage == Grade::None) {
        return format!("No verdict: the damage of {} may all come from what is not simulated.", team.name);
    }
    let Some(share) = win_share(&closest.totals, 0) else {
        let all = results.overall();
        return format!("Nobody won: {} and {}.", counted(all.timeouts, "time-out"), counted(all.draws, "draw"));
    };
    let finding = if plan.points() == 1 { one_point(results, share) } else { sweep(results, share) };
    let partial = plan.coverage_at(closest.point) == Grade::Partial;
    let partial = partial.then(|| "This rests on fighters that are only partly simulated.".to_owned());
    [Some(finding), undecided_caveat(&closest.totals), partial].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn one_point(results: &Results, share: Share) -> String {
    let leader = usize::from(share.value < 0.5);
    let [ahead, behind] = [leader, 1 - leader].map(|team| &results.plan.teams_at(0)[team].name);
    let wins = win_share(&results.closest.totals, leader).unwrap_or(share);
    if share.could_be_even() && results.closest.totals.fights < FEW_FIGHTS {
        format!("Too few fights to call: {ahead} wins {wins} against {behind}. Ask for more with --fights.")
    } else if share.could_be_even() {
        format!("Too close to call: {ahead} wins {wins} against {behind}.")
    } else {
        format!("{ahead} beats {behind}, winning {wins}.")
    }
}

fn sweep(results: &Results, closest: Share) -> String {
    let point = results.closest.point;
    let name = &results.plan.teams_at(point)[0].name;
    let values = results.plan.swept().iter().map(|path| format!("{}={}", path.target.name(), path.given(point)));
    let values = values.collect::<Vec<_>>().join(", ");
    // Among many points, two would differ by luck alone.
    let confidence = super::Confidence::USUAL.among(results.totals.len());
    let shares = results.totals.iter().filter_map(|totals| super::win_share_at(totals, 0, confidence));
    let least = shares.clone().min_by(|a, b| a.value.total_cmp(&b.value)).unwrap_or(closest);
    let most = shares.max_by(|a, b| a.value.total_cmp(&b.value)).unwrap_or(closest);
    let what = if results.plan.scenario().design.is_some() { "design" } else { "sweep" };
    let spread = if most.low <= least.high {
        match super::trend::overall(results) {
            Some(trend) => format!("Each point has too few fights for {name}'s wins to tell alone.{trend}"),
            None => format!("No two points of the {what} differ by enough for these fights to show."),
        }
    } else {
        let trend = super::trend::steepest(results).unwrap_or_default();
        format!("Across the {what}, {name} wins from {} to {}.{trend}", percent(least.value), percent(most.value))
    };
    format!("{spread} It is most even at {values}, where {name} wins {closest}.")
}
