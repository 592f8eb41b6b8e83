//! Writing to the fight's log, and runs of random draws.

use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::Entity;
use crate::buffers::{Detail, Mark};
use crate::lanes::{Lanes, One};
use crate::model::Ticks;
use crate::rules::draw::{self, Purpose};
use crate::{Incident, MAX_TICKS, What};

/// As many draws as one event needs, keyed as a single draw is.
pub(super) struct Dice {
    generator: Xoshiro128PlusPlus,
    mask: u32,
}

impl Dice {
    fn bits(&mut self) -> u32 {
        self.generator.next_u32() & self.mask
    }

    /// From 0 up to but not including `count`, or 0.
    pub fn below(&mut self, count: i32) -> i32 {
        ((u64::from(self.bits()) * count.max(0) as u64) >> 32) as i32
    }

    pub fn between(&mut self, [least, most]: [f32; 2]) -> f32 {
        least + (most - least) * draw::uniform(One.int(self.bits() as i32)).get()
    }

    pub fn passes(&mut self, chance: f32) -> bool {
        self.between([0.0, 1.0]) < chance
    }

    pub fn choose<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len() as i32) as usize)
    }

    /// A unit vector on the ground.
    pub fn direction(&mut self) -> [f32; 2] {
        let points = std::iter::repeat_with(|| [self.between([-1.0, 1.0]), self.between([-1.0, 1.0])]);
        let lengths = points.take(32).map(|[x, z]| (x, z, (x * x + z * z).sqrt()));
        let inside = lengths.into_iter().find(|&(.., length)| length > 0.0 && length <= 1.0);
        inside.map_or([1.0, 0.0], |(x, z, length)| [x / length, z / length])
    }
}

impl Entity<'_, '_> {
    /// `nth` tells apart the events of one purpose in one tick.
    pub(super) fn dice(&self, purpose: Purpose, nth: u32) -> Dice {
        let key = self.stream().child(u64::from(self.roll(purpose)) << 32 | u64::from(nth));
        Dice { generator: Xoshiro128PlusPlus::seed_from_u64(key.0), mask: self.block.draw_mask as u32 }
    }

    pub fn position(&self) -> [f32; 3] {
        [self.x(), self.y(), self.z()]
    }

    /// Whether anyone reads the log.
    pub fn is_watched(&self) -> bool {
        self.block.detail >= Detail::Moves
    }

    pub(super) fn incident(&self, what: What, ticks: Ticks) -> Incident {
        let (from, summoned) = (self.tick(), !self.is(Mark::Member));
        Incident {
            what,
            who: self.origin().id,
            summoned,
            from,
            until: from + ticks.clamp(0, MAX_TICKS),
            at: self.position(),
        }
    }

    pub fn note(&self, what: What, ticks: Ticks) {
        self.note_later(what, 0, ticks);
    }

    pub(super) fn note_later(&self, what: What, delay: Ticks, ticks: Ticks) {
        if self.is_watched() {
            let (incident, delay) = (self.incident(what, ticks), delay.clamp(0, MAX_TICKS));
            let incident = Incident { from: incident.from + delay, until: incident.until + delay, ..incident };
            self.bout().log.borrow_mut().add(incident);
        }
    }

    /// Notes something that may be cut short, as the last of its kind is by this.
    pub(super) fn note_lasting(&self, what: What, ticks: Ticks) {
        if self.is_watched() {
            self.cut(|other| std::mem::discriminant(other) == std::mem::discriminant(&what));
            self.bout().log.borrow_mut().add_lasting(self.serial(), self.incident(what, ticks));
        }
    }

    /// Ends the lasting incidents that `pick` chooses.
    pub fn cut(&self, pick: impl Fn(&What) -> bool) {
        self.conclude(|what| pick(&what).then_some(what));
    }

    /// Ends the lasting incidents for which `ending` gives a final form.
    pub fn conclude(&self, ending: impl Fn(What) -> Option<What>) {
        self.bout().log.borrow_mut().cut(self.serial(), self.tick(), ending);
    }
}
