//! The wins of every pair, in the form that ratings, cycles and mixes are worked out from.

use crate::sim::{GROUPS, Totals, group_of};
use crate::study::{Confidence, Share, win_share, win_share_at};

/// The fights of one pair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meeting {
    /// The two entrants, counting from 0.
    pub pair: [usize; 2],
    /// Their sums. Pairs may differ in how many fights they have.
    pub totals: Totals,
    /// The wins of each, in each [group](group_of) of fight numbers.
    pub wins: [[u64; 2]; GROUPS],
}

impl Meeting {
    /// A pair that has not fought yet.
    pub fn new(pair: [usize; 2]) -> Self {
        Self { pair, totals: Totals::default(), wins: [[0; 2]; GROUPS] }
    }

    /// Counts the next fight, which side 0 or 1 won, or nobody.
    pub fn count(&mut self, winner: Option<usize>) {
        if let Some(side) = winner {
            self.wins[group_of(self.totals.fights)][side] += 1;
            self.totals.teams[side].wins += 1;
        }
        self.totals.fights += 1;
    }
}

/// A pair with its sums taken.
pub(super) struct Link {
    pub pair: [usize; 2],
    pub fights: f64,
    pub wins: [f64; 2],
    /// The first entrant's win share.
    pub share: Share,
    /// The same with an interval that holds for all pairs at once.
    pub sure: Share,
    /// How far each group pulls the share. Groups share no draws, so the squares add up to its variance.
    pub pulls: [f64; GROUPS],
}

impl Link {
    pub fn decided(&self) -> f64 {
        self.wins[0] + self.wins[1]
    }
}

/// Everyone against everyone.
pub struct Tournament {
    pub(super) size: usize,
    /// The pairs that have a decided fight.
    pub(super) links: Vec<Link>,
    /// How many groups have a decided fight.
    pub(super) groups: usize,
    /// What each pair's `sure` interval has.
    pub(super) confidence: Confidence,
    /// The place in `links` of each ordered pair.
    places: Vec<Option<u32>>,
}

impl Tournament {
    /// Of so many entrants. A pair that is missing, or that nobody won, says nothing of either.
    pub fn new(size: usize, meetings: impl IntoIterator<Item = Meeting>) -> Self {
        Self::among(size, meetings, size * size.saturating_sub(1) / 2)
    }

    /// One of several whose findings must all hold at once, and which have so many `pairs` between them.
    pub(super) fn among(size: usize, meetings: impl IntoIterator<Item = Meeting>, pairs: usize) -> Self {
        let confidence = Confidence::USUAL.among(pairs);
        let mut used = [false; GROUPS];
        let link = |Meeting { pair, totals, wins }| {
            let ([won, lost], fights) = (totals.teams.map(|team| team.wins), totals.fights);
            let (share, sure) = (win_share(&totals, 0)?, win_share_at(&totals, 0, confidence)?);
            used.iter_mut().zip(wins).for_each(|(used, wins)| *used |= wins != [0; 2]);
            let pulls = wins.map(|[a, b]| (a as f64 - share.value * (a + b) as f64) / (won + lost) as f64);
            Some(Link { pair, fights: fights as f64, wins: [won as f64, lost as f64], share, sure, pulls })
        };
        let links: Vec<_> = meetings.into_iter().filter_map(link).collect();
        let mut places = vec![None; size * size];
        for (place, Link { pair: [a, b], .. }) in (0..).zip(&links) {
            (places[a * size + b], places[b * size + a]) = (Some(place), Some(place));
        }
        Self { size, links, groups: used.into_iter().filter(|used| *used).count(), confidence, places }
    }

    /// The win share of one entrant against another.
    pub fn share(&self, own: usize, other: usize) -> Option<Share> {
        self.link(own, other).map(|link| facing(link.share, link.pair[0] == own))
    }

    /// The same, with an interval that holds for all pairs at once.
    pub(super) fn sure(&self, own: usize, other: usize) -> Option<Share> {
        self.link(own, other).map(|link| facing(link.sure, link.pair[0] == own))
    }

    fn link(&self, own: usize, other: usize) -> Option<&Link> {
        self.places[own * self.size + other].map(|place| &self.links[place as usize])
    }

    /// The variance of a figure, from how far each group pulls it. One group says nothing of it.
    pub(super) fn variance(&self, pulls: impl Iterator<Item = f64>) -> Option<f64> {
        let groups = self.groups as f64;
        (self.groups > 1).then(|| pulls.map(|pull| pull * pull).sum::<f64>() * groups / (groups - 1.0))
    }
}

/// A share as it is, or as the other side has it.
pub(super) fn facing(share: Share, own: bool) -> Share {
    if own { share } else { Share { value: 1.0 - share.value, low: 1.0 - share.high, high: 1.0 - share.low } }
}
