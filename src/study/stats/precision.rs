//! When a point has had enough fights.
//!
//! A point ends at the first checkpoint at which it is known. That depends on its fights' outcomes in the order of their
//! numbers, and on nothing else.

use super::{Confidence, Estimate, Share};
use crate::output::terminal::counted;
use crate::roster::{Level, Note};
use crate::scenario::PRECISIONS;
use crate::sim::Totals;
use crate::{Error, Result};

/// Checkpoints are the even numbers with this many significant bits, so each is at most a sixteenth above the last.
const CHECKPOINT_BITS: u32 = 5;
/// A win share is waited for only while at least one fight in so many is decided.
const MOST_FIGHTS_FOR_A_DECISION: u64 = 4;

/// How far a 95% interval may reach to each side of its share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precision {
    reach: f64,
}

impl Precision {
    /// So many percentage points.
    pub fn new(points: f64) -> Result<Self> {
        let cause = || format!("the precision must be from {} to {} points", PRECISIONS.start(), PRECISIONS.end());
        let refusal = || Error::new(cause()).help("a precision of 1 gives intervals such as 49% to 51%");
        PRECISIONS.contains(&points).then_some(Self { reach: points / 100.0 }).ok_or_else(refusal)
    }

    /// How many fights a point with these totals should have had at the next look. None once it is known.
    pub fn next(self, totals: &Totals) -> Option<u64> {
        if checkpoint_from(totals.fights) == totals.fights && self.is_known(totals) {
            return None;
        }
        // To pass over checkpoints at which no outcome would do changes nothing, and keeps the lanes full.
        let checkpoints = std::iter::successors(Some(totals.fights), |fights| Some(checkpoint_from(fights + 1)));
        checkpoints.skip(1).find(|fights| self.could_be_known(totals, *fights))
    }

    /// Whether the win share is known to this precision. That of a point with few decided fights may never be.
    fn holds_share(self, totals: &Totals) -> bool {
        self.holds(totals.teams[0].wins, totals.decided())
    }

    /// What to say of the points that ended without it.
    pub(crate) fn caveat(self, points: &[Totals]) -> Option<Note> {
        let vague = points.iter().filter(|totals| !self.holds_share(totals)).count() as u64;
        let points = counted(vague, "point");
        let message = format!(
            "at {points}, under a quarter of the fights were decided, so the win rates reach the precision and the \
             win share does not; a longer --time-limit may decide more"
        );
        (vague > 0).then(|| Note::new(Level::Warning, message))
    }

    /// About how many fights a point with these totals will have had in the end.
    pub(crate) fn expected(self, totals: &Totals) -> u64 {
        let share = (totals.teams[0].wins as f64 + 1.0) / (totals.decided() as f64 + 2.0);
        let usual = (Confidence::USUAL.z() / self.reach).powi(2) * share * (1.0 - share);
        self.next(totals).map_or(totals.fights, |next| next.max(usual as u64))
    }

    fn is_known(self, totals: &Totals) -> bool {
        let is_hopeless = totals.decided() * MOST_FIGHTS_FOR_A_DECISION < totals.fights;
        totals.teams.iter().all(|team| self.holds(team.wins, totals.fights))
            && (is_hopeless || self.holds_share(totals))
    }

    fn holds(self, count: u64, total: u64) -> bool {
        let share = Share::corrected(count, total, Confidence::USUAL);
        share.is_some_and(|it| Estimate::from(it).reach() <= self.reach)
    }

    /// False only if it cannot be known, however the fights until then turn out. An interval is narrowest if they all go
    /// one way, and it reaches at least half its width, and at least as far as that of a share of nothing.
    fn could_be_known(self, totals: &Totals, fights: u64) -> bool {
        let (more, decided) = (fights - totals.fights, totals.decided());
        let could_hold = |count, total| {
            let shares = [count, count + more].map(|count| Share::corrected(count, total, Confidence::USUAL));
            self.holds(0, total) && shares.iter().flatten().any(|it| it.high - it.low <= 2.0 * self.reach)
        };
        let could_be_hopeless = decided * MOST_FIGHTS_FOR_A_DECISION < fights;
        totals.teams.iter().all(|team| could_hold(team.wins, fights))
            && (could_be_hopeless || could_hold(totals.teams[0].wins, decided + more))
    }
}

/// The first checkpoint that is not below `fights`.
fn checkpoint_from(fights: u64) -> u64 {
    let step = 1 << (u64::BITS - fights.leading_zeros()).saturating_sub(CHECKPOINT_BITS).max(1);
    fights.next_multiple_of(step)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernels::rules::draw::Stream;

    #[test]
    fn no_checkpoint_is_passed_over_at_which_a_point_was_known() {
        for case in 0..400 {
            let draw = |what: u64| Stream(case).child(what).0;
            let precision = Precision::new([25.0, 10.0, 5.0, 3.0][case as usize % 4]).unwrap();
            let [first, second, nobody] = [0, 1, 2].map(|which| [0, 1, 10, 30, 100][draw(which) as usize % 5]);
            let (mut totals, mut look) = (Totals::default(), precision.next(&Totals::default()));
            while let Some(due) = look {
                let roll = draw(3 + totals.fights) % (first + second + nobody).max(1);
                totals.fights += 1;
                totals.teams[0].wins += u64::from(roll < first);
                totals.teams[1].wins += u64::from((first..first + second).contains(&roll));
                if totals.fights == due {
                    assert_eq!(due % 2, 0);
                    look = precision.next(&totals);
                } else if checkpoint_from(totals.fights) == totals.fights {
                    assert!(!precision.is_known(&totals), "{precision:?} {totals:?}");
                }
            }
        }
    }
}
