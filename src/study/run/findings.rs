//! What a run found, in plain sentences.

use super::trend;
use crate::output::terminal::{counted, percent};
use crate::roster::Grade;
use crate::study::wording::{PARTLY_SIMULATED, no_verdict, sentences};
use crate::study::{Confidence, Results, Share, undecided_caveat, win_share, win_share_at};

/// With fewer fights, an interval that holds 50% is too wide to say that the teams are close.
const FEW_FIGHTS: u64 = 100;

/// What a run found, in plain sentences.
pub fn verdict(results: &Results) -> String {
    let (plan, closest) = (&results.plan, &results.closest);
    if let Some(refusal) = no_verdict(plan, closest.point) {
        return refusal;
    }
    let Some(share) = win_share(&closest.totals, 0) else {
        let all = results.overall();
        return format!("Nobody won: {} and {}.", counted(all.timeouts, "time-out"), counted(all.draws, "draw"));
    };
    let finding = if plan.points() == 1 { one_point(results, share) } else { sweep(results, share) };
    let partial = plan.coverage_at(closest.point) == Grade::Partial;
    let partial = partial.then(|| PARTLY_SIMULATED.to_owned());
    sentences([Some(finding), undecided_caveat(&closest.totals), partial])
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
    let confidence = Confidence::USUAL.among(results.totals.len());
    let shares = results.totals.iter().filter_map(|totals| win_share_at(totals, 0, confidence));
    let least = shares.clone().min_by(|a, b| a.value.total_cmp(&b.value)).unwrap_or(closest);
    let most = shares.max_by(|a, b| a.value.total_cmp(&b.value)).unwrap_or(closest);
    let what = if results.plan.scenario().design.is_some() { "design" } else { "sweep" };
    let spread = if most.low <= least.high {
        match trend::overall(results) {
            Some(trend) => format!("Each point has too few fights for {name}'s wins to tell alone.{trend}"),
            None => format!("No two points of the {what} differ by enough for these fights to show."),
        }
    } else {
        let trend = trend::steepest(results).unwrap_or_default();
        format!("Across the {what}, {name} wins from {} to {}.{trend}", percent(least.value), percent(most.value))
    };
    format!("{spread} It is most even at {values}, where {name} wins {closest}.")
}
