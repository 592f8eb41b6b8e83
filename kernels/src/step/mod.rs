//! One tick of a block of fights, as vector passes over one slot at a time.
//!
//! Slots go in spawn order, so OpenBOR's rules of order hold exactly. Each pass picks its lanes with a few
//! operations on marks, does the common work on vectors, and hands the lanes where something rare happened to
//! [`Entity`].

mod attempts;
mod frame;
mod missiles;
mod motion;
mod strikes;
mod target;
mod think;
mod upkeep;
mod walk;

use crate::buffers::{Block, Column, LaneSet, Mark, Slot, lanes_in, vectors};
use crate::entity::Entity;
use crate::lanes::{Lanes, apart};
use crate::model::{DamageType, TICKS_PER_FRAME};

/// One slot of a block, at one width.
#[derive(Clone, Copy)]
pub(crate) struct Pass<'b, 't, L> {
    pub lanes: L,
    pub block: &'b Block<'t>,
    pub slot: &'b Slot<'t>,
}

impl Block<'_> {
    pub fn tick<L: Lanes>(&self, lanes: L) {
        match &self.field {
            Some(field) => apart!(lanes, self.tick_battle(lanes, field)),
            None => apart!(lanes, self.run_passes(lanes)),
        }
    }

    #[inline(always)]
    fn run_passes<L: Lanes>(&self, lanes: L) {
        if self.extras.get() {
            apart!(lanes, self.run_extras(lanes));
        }
        for slot in self.slots() {
            Pass::new(lanes, self, slot).take_turn();
        }
        // A removal costs everyone after it in the order this tick's motion.
        let mut stalled = 0;
        for slot in self.slots() {
            Pass::new(lanes, self, slot).travel(stalled);
            stalled |= slot.get(Mark::Vacated);
        }
        self.slots().for_each(|slot| slot.clear(Mark::Fresh, LaneSet::MAX));
        self.fill_vacancies();
        self.clock.update(|clock| clock + 1);
    }

    /// The mechanisms beyond OpenBOR's come first in a tick, and what they remove stalls nobody.
    #[inline(always)]
    pub fn run_extras<L: Lanes>(&self, lanes: L) {
        for slot in self.slots() {
            let pass = Pass::new(lanes, self, slot);
            pass.each(pass.due(pass.get(Mark::Alarmed), &slot.alarm_at)).for_each(|entity| entity.ring());
            pass.face_targets(pass.get(Mark::Homes));
            pass.fly_missiles();
        }
        if self.now() % TICKS_PER_FRAME == 0 {
            self.shelled
                .set(lanes_in(self.shelled.get()).map(|lane| LaneSet::from(self.move_shells(lane)) << lane).sum());
            for slot in self.slots() {
                Pass::new(lanes, self, slot).take_frame();
            }
            for slot in self.slots() {
                Pass::new(lanes, self, slot).give_off_smoke();
            }
        }
        self.fill_vacancies();
    }

    /// Moves the clock on to the next logic frame, if no fight has anything to do before it.
    pub fn skip_idle_ticks(&self) {
        if self.slots().all(|slot| slot.get(Mark::Present) == slot.get(Mark::Slow)) {
            self.clock.update(|clock| (clock + TICKS_PER_FRAME - 1) / TICKS_PER_FRAME * TICKS_PER_FRAME);
        }
    }

    #[inline(always)]
    fn fill_vacancies(&self) {
        let vacated = self.slots().fold(0, |vacated, slot| vacated | slot.get(Mark::Vacated));
        if vacated != 0 && self.field.is_none() {
            self.close_up(vacated);
        }
    }
}

impl<'b, 't, L: Lanes> Pass<'b, 't, L> {
    #[inline(always)]
    pub fn new(lanes: L, block: &'b Block<'t>, slot: &'b Slot<'t>) -> Self {
        Self { lanes, block, slot }
    }

    /// In a battle nobody waits for the others' turns to move.
    #[inline(always)]
    pub fn take_turn_and_travel(self) {
        self.take_turn();
        self.travel(0);
    }

    #[inline(always)]
    fn take_turn(self) {
        use Mark::*;
        if self.active() & (self.get(Lost) | self.get(Mortal)) | self.get(Frozen) != 0 {
            apart!(self.lanes, self.expire());
        }
        if self.active() == 0 {
            return;
        }
        self.think(self.active());
        self.lapse(self.active());
        self.animate(self.active());
        self.strike(self.active());
        self.recover(self.active());
        self.slot.put(Owing, LaneSet::MAX, self.active());
    }

    /// The lanes that take part in this turn. An event may remove an entity, so each step asks again.
    #[inline(always)]
    pub fn active(self) -> LaneSet {
        self.get(Mark::Present) & !(self.get(Mark::Fresh) | self.get(Mark::Frozen) | self.get(Mark::Dormant))
    }

    #[inline(always)]
    fn expire(self) {
        for entity in self.each(self.active() & self.get(Mark::Lost)) {
            entity.remove();
        }
        for entity in self.each(self.due(self.active() & self.get(Mark::Mortal), &self.slot.expires_at)) {
            entity.clear([Mark::Mortal]);
            entity.perish(DamageType::Lifespan);
        }
        for entity in self.each(self.get(Mark::Frozen)) {
            entity.stay_frozen();
        }
    }

    #[inline(always)]
    fn animate(self, active: LaneSet) {
        let mut due = 0;
        for at in vectors(self.lanes, active) {
            due |= at.set(self.slot.frame_at.get(at).eq(self.now()));
        }
        for entity in self.each(due & active) {
            entity.advance();
        }
    }

    #[inline(always)]
    pub fn now(self) -> i32 {
        self.block.now()
    }

    #[inline(always)]
    pub fn get(self, mark: Mark) -> LaneSet {
        self.slot.get(mark)
    }

    /// The lanes of a set whose timer is due.
    #[inline(always)]
    pub fn due(self, set: LaneSet, timer: &Column<i32>) -> LaneSet {
        if set == 0 {
            return 0;
        }
        let mut waiting = 0;
        for at in vectors(self.lanes, set) {
            waiting |= at.set(timer.get(at).gt(self.now()));
        }
        set & !waiting
    }

    #[inline(always)]
    pub fn each(self, set: LaneSet) -> impl Iterator<Item = Entity<'b, 't>> {
        lanes_in(set).map(move |lane| self.block.entity(self.slot, lane))
    }

    /// The lanes of a set in which an event says yes.
    #[inline(always)]
    fn those(self, set: LaneSet, mut event: impl FnMut(&Entity<'b, 't>) -> bool) -> LaneSet {
        self.each(set).fold(0, |yes, entity| yes | LaneSet::from(event(&entity)) << entity.lane)
    }

    /// The other slots in spawn order, or in a battle the copies of its targets.
    #[inline(always)]
    fn others(self) -> impl Iterator<Item = &'b Slot<'t>> {
        let nth = move |index| match self.block.view() {
            Some(view) => (index == 0).then_some(view),
            None => self.block.slot(index),
        };
        (0..).map_while(nth).filter(move |other| !std::ptr::eq(*other, self.slot))
    }
}
