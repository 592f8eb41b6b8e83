//! One number in the race: its fights so far, and what they show.

use super::probe::Probe;
use super::yardstick::Pairs;
use super::{Evidence, Influence, Yardstick};
use crate::kernels::Outcome;
use crate::kernels::rules::draw::Stream;
use crate::study::{Confidence, Difference};

/// A number and its fights so far.
pub(super) struct Runner {
    pub probe: Probe,
    pub score: Score,
    pub leader: bool,
    pub same_as: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Score {
    pub fights: u64,
    pub changed: u64,
    pub effect: Pairs,
    sides: [Pairs; 2],
    /// Of the outcomes of each side.
    digests: [u64; 2],
}

impl Score {
    pub fn new(measure: Yardstick) -> Self {
        Self { fights: 0, changed: 0, effect: Pairs::new(measure), sides: [Pairs::new(measure); 2], digests: [0; 2] }
    }

    pub fn count(&mut self, base: &[Outcome], down: &[Outcome], up: &[Outcome]) {
        for ((base, down), up) in base.iter().zip(down).zip(up) {
            self.fights += 1;
            self.changed += u64::from(down != base || up != base);
            self.effect.count(down, up);
            self.sides.iter_mut().zip([down, up]).for_each(|(side, moved)| side.count(base, moved));
            for (digest, Outcome { ticks, teams, .. }) in self.digests.iter_mut().zip([down, up]) {
                let facts = [(*ticks).into(), teams[0].health_left, teams[1].health_left];
                *digest = facts.iter().fold(Stream(*digest), |digest, fact| digest.child(fact.cast_unsigned())).0;
            }
        }
    }

    /// The same for two numbers whose moves gave the same fights, whichever way round.
    pub fn fingerprint(&self) -> [u64; 2] {
        let [down, up] = self.digests;
        [down.min(up), down.max(up)]
    }

    /// How large its effect may yet prove to be. A side alone counts too, for a number that sits on a peak.
    pub fn promise(&self) -> f64 {
        let hopeful = Confidence::new(0.7);
        let sizes = [self.effect, self.sides[0], self.sides[1]].map(|pairs| Some(pairs.difference(hopeful)?.at_most()));
        match sizes {
            _ if self.changed == 0 => -1.0,
            [Some(effect), Some(down), Some(up)] => effect.max(down).max(up),
            [_, None, None] => 0.0,
            _ => f64::INFINITY,
        }
    }
}

impl Runner {
    /// How many of its sides need playing.
    pub fn sides(&self) -> usize {
        self.probe.variants().iter().flatten().count()
    }

    pub fn judge(self, confidence: Confidence, base: Option<f64>) -> Influence {
        let (plays, Self { probe, score, leader, same_as }) = (self.probe.variants().map(|it| it.is_some()), self);
        let nothing = base.map(|base| Difference { old: base, new: base, value: 0.0, low: 0.0, high: 0.0 });
        let is_tried = probe.sides.iter().any(Option::is_some);
        let effect = if score.fights > 0 { score.effect.difference(confidence) } else { nothing.filter(|_| is_tried) };
        let sides = [0, 1].map(|side| match plays[side] {
            true => score.sides[side].difference(confidence),
            false => probe.sides[side].as_ref().and(nothing),
        });
        let evidence = match (effect, sides) {
            _ if !is_tried => Evidence::Untried,
            _ if score.fights == 0 => Evidence::Inert,
            _ if score.changed == 0 => Evidence::Unseen,
            (Some(effect), _) if effect.is_clear() => Evidence::Clear,
            (None, _) if base.is_some() && leader => Evidence::Uneven,
            (_, [Some(down), Some(up)]) if down.is_clear() && up.is_clear() => Evidence::Uneven,
            _ => Evidence::TooSmall,
        };
        let Probe { path, kind, values, place, sides: moves } = probe;
        let [down, up] = moves.each_ref().map(|side| side.as_ref().map_or(&values, |side| &side.values).clone());
        let (changes, Score { fights, changed, .. }) = (moves.map(|side| Some(side?.change)), score);
        Influence {
            path,
            kind,
            values: [down, values, up],
            changes,
            place,
            evidence,
            leader,
            same_as,
            fights,
            changed,
            effect,
            sides,
        }
    }
}
