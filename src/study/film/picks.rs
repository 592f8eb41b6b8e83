//! The fights of a result that are worth watching.

use std::cmp::Reverse;

use super::Film;
use crate::Result;
use crate::output::Stored;
use crate::output::column::{Numbers, Texts};
use crate::scenario::LARGEST_BRAWL;
use crate::sim::{PointResult, Totals};
use crate::study::{Options, Replay, Results, film};

const COLUMNS: &[&str] = &["point", "fight", "winner", "ticks", "health_left_a", "health_left_b"];

/// Why a fight is shown, and a key that is least for the fight which fits that best.
type Pick = (&'static str, fn(&Bout, &Totals) -> Key);
type Key = (Reverse<bool>, i64, i64);

/// A battle takes as long to record as to play, so it has only the first.
const PICKS: [Pick; 4] = [
    ("typical", |it, all| {
        let margin = all.mean(all.teams[0].health_left - all.teams[1].health_left);
        let [length, spread] = [all.mean(all.ticks), all.ticks_sd().unwrap_or(0.0).max(1.0)];
        // Of those near the mean length, the one whose margin is nearest to the mean.
        let off = (10.0 * (it.ticks as f64 - length).abs() / spread) as i64;
        (Reverse(it.winner == likeliest(all)), off, (it.margin as f64 - margin).abs() as i64)
    }),
    ("shortest", |it, _| (Reverse(true), it.ticks, 0)),
    ("longest", |it, _| (Reverse(true), -it.ticks, 0)),
    // The underdog's widest win, or if it has none, the nearest that it came to one.
    ("most surprising", |it, all| {
        let underdog = usize::from(all.teams[1].wins <= all.teams[0].wins);
        (Reverse(it.winner == Some(underdog)), if underdog == 0 { -it.margin } else { it.margin }, it.ticks)
    }),
];

struct Bout {
    winner: Option<usize>,
    ticks: i64,
    /// The first team's health at the end, less the second's.
    margin: i64,
}

/// The commonest ending's winner.
fn likeliest(all: &Totals) -> Option<usize> {
    let endings = [(None, all.fights - all.decided()), (Some(1), all.teams[1].wins), (Some(0), all.teams[0].wins)];
    endings.into_iter().max_by_key(|it| it.1).and_then(|it| it.0)
}

/// The typical, the shortest, the longest and the most surprising fight of the most even point.
pub(in crate::study) fn highlights(results: &Results, stored: &Stored<()>, options: &Options) -> Result<Vec<Film>> {
    let replay = Replay { zero_draws: false, simd: options.machine.simd };
    let (plan, PointResult { point, totals, .. }) = (&results.plan, &results.closest);
    let picks = &PICKS[..if plan.fighters_at(*point) > LARGEST_BRAWL { 1 } else { PICKS.len() }];
    let (first_team, mut best) = (&plan.teams_at(*point)[0].name, vec![None::<(Key, u64)>; picks.len()]);
    for batch in stored.columns("fights", COLUMNS)? {
        let batch = batch?;
        let [points, fight, _, ticks, first, second] = std::array::from_fn(|it| Numbers::of(&batch, COLUMNS[it]));
        let winners = Texts::of(&batch, "winner");
        for row in (0..batch.num_rows()).filter(|&row| points[row] == *point as f64) {
            let winner = winners.at(row).map(|name| usize::from(name != first_team));
            let bout = Bout { winner, ticks: ticks[row] as i64, margin: (first[row] - second[row]) as i64 };
            for (best, (_, key)) in best.iter_mut().zip(picks) {
                let this = (key(&bout, totals), fight[row] as u64);
                *best = Some(best.map_or(this, |best| best.min(this)));
            }
        }
    }
    let numbers = Vec::from_iter(best.into_iter().flatten().map(|(_, number)| number));
    let firsts = (0..numbers.len()).filter(|&pick| !numbers[..pick].contains(&numbers[pick]));
    let titled = |pick: usize| {
        let reasons = picks.iter().zip(&numbers).filter(|it| *it.1 == numbers[pick]).map(|it| it.0.0);
        let title = format!("The {} fight", Vec::from_iter(reasons).join(" and "));
        Ok(Film { title, ..film(plan, *point, numbers[pick], replay, options)? })
    };
    firsts.map(titled).collect()
}
