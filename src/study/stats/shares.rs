//! The shares of a point's fights, with their intervals.

use std::cmp::Ordering;

use super::{Confidence, Share};
use crate::output::terminal::percent;
use crate::sim::Totals;

/// Some of a point's fights as a share of all, such as its time-outs.
pub fn share_of(totals: &Totals, count: u64) -> Option<Share> {
    interval(totals)(count, totals.fights, Confidence::USUAL)
}

fn interval(totals: &Totals) -> fn(u64, u64, Confidence) -> Option<Share> {
    if totals.sequential { Share::corrected } else { Share::at }
}

/// A team's wins over all fights.
pub fn win_rate(totals: &Totals, team: usize) -> Option<Share> {
    share_of(totals, totals.teams[team].wins)
}

/// A team's wins over its wins and losses.
pub fn win_share(totals: &Totals, team: usize) -> Option<Share> {
    win_share_at(totals, team, Confidence::USUAL)
}

/// As [`win_share`], at any confidence.
pub fn win_share_at(totals: &Totals, team: usize, confidence: Confidence) -> Option<Share> {
    interval(totals)(totals.teams[team].wins, totals.decided(), confidence)
}

/// Orders points by how far their win shares are from even. A point that nobody won comes last.
pub fn by_evenness(a: &Totals, b: &Totals) -> Ordering {
    let distance = |totals| win_share(totals, 0).map_or(1.0, |share| (share.value - 0.5).abs());
    distance(a).total_cmp(&distance(b))
}

/// The sentence that a verdict on win shares needs when over 5% of its fights were undecided.
pub fn undecided_caveat(totals: &Totals) -> Option<String> {
    let undecided = totals.mean(totals.fights - totals.decided());
    (undecided > 0.05).then(|| format!("That leaves out the {} of fights that nobody won.", percent(undecided)))
}
