//! One fight in simultaneous order, which fills a whole block: a lane is an entity.
//!
//! A tick begins with all of them showing themselves, then looking for their targets and for what their attack boxes
//! touch. That part is shared among threads. Then the blows land, and each slot takes its turn with the same passes as
//! in spawn order, each lane facing a copy of its target.

mod contacts;
mod grid;
mod ranges;
mod show;
mod sight;

use std::cell::{Cell, RefCell};

pub use grid::{Grid, Nearest, Points, pack};
use rayon::prelude::*;
use show::Margins;
pub(crate) use sight::Sight;

use crate::buffers::{Block, LANES, LaneSet, Mark, Slot, lanes_in};
use crate::entity::Entity;
use crate::lanes::{Lanes, One, Portable, apart};
use crate::model::{TICKS_PER_FRAME, TICKS_PER_SECOND};
use crate::step::Pass;

/// The screen whose distances the computer fighter keeps, however large the arena.
pub(crate) const SCREEN: [i32; 2] = [320, 240];
/// The slots that a thread takes at once.
const STINT: usize = 8;
/// With fewer slots, waking another thread costs more than it saves.
const SHARED_FROM: usize = 400;
/// How far an entity is taken to have moved within a tick.
const STEP: f32 = 32.0;

/// What a block has besides, when it holds a battle.
#[derive(Default)]
pub(crate) struct Field {
    /// The fighters of each team, and all else that has a body, as of the last logic frame.
    grids: RefCell<[Grid; 3]>,
    points: RefCell<[Points; 3]>,
    /// The packed body of each place.
    bodies: RefCell<Vec<i32>>,
    margins: Cell<Margins<One>>,
    /// Those with a blockable blow out as the tick began, if anyone watches for such.
    threats: RefCell<(Grid, Points)>,
    /// The places that have ever been taken, and those of them that can be taken again.
    taken: Cell<u32>,
    free: RefCell<Vec<u32>>,
}

/// A block that several threads work on.
struct Shared<'b, 't>(&'b Block<'t>);

// SAFETY: it is used for two passes. In `show_itself`, a thread reads and writes its own slots alone. In `look_round`
// and `find_contacts`, it writes only its own slots' targets, timers and copies in `Sight`, which no other thread reads.
// Neither borrows a `RefCell` or makes a slot.
unsafe impl Sync for Shared<'_, '_> {}

impl<'b, 't> Shared<'b, 't> {
    fn block(&self) -> &'b Block<'t> {
        self.0
    }
}

impl Field {
    pub fn clear(&self) {
        self.grids.take();
        self.margins.take();
        self.taken.set(0);
        self.free.borrow_mut().clear();
    }

    /// A place for a new entity.
    pub fn admit(&self) -> u32 {
        self.free.borrow_mut().pop().unwrap_or_else(|| self.taken.replace(self.taken.get() + 1))
    }

    /// The height above which nobody has a body.
    pub fn ceiling(&self) -> f32 {
        self.margins.get().top.get() + 2.0
    }

    /// How many fighters stood within half a screen of a point at the last logic frame.
    pub fn crowd_around(&self, at: [f32; 2]) -> usize {
        let [x, z] = [0, 1].map(|axis| [-0.5, 0.5].map(|side| at[axis] + side * SCREEN[axis] as f32));
        let mut count = 0;
        self.grids.borrow()[..2].iter().for_each(|grid| grid.within(Portable, x, z, |_| count += 1));
        count
    }

    /// The places of those who may have a body within `reach` of a point, in order.
    #[inline(never)]
    pub fn places_near(&self, [x, z]: [f32; 2], reach: f32) -> Vec<u32> {
        let (reach, mut places) = (reach + self.margins.get().spread.get() + STEP, Vec::new());
        for grid in self.grids.borrow().iter() {
            grid.within(Portable, [x - reach, x + reach], [z - reach, z + reach], |place| places.push(place));
        }
        places.sort_unstable();
        places
    }
}

impl<'t> Block<'t> {
    #[inline(always)]
    pub fn tick_battle<L: Lanes>(&self, lanes: L, field: &Field) {
        if self.now() % TICKS_PER_SECOND == 0 {
            self.free_places(field);
        }
        self.survey(lanes, field);
        let (grids, Margins { along, across, .. }) = (field.grids.borrow(), field.margins.get());
        let margins = [along.get() + 1.0, across.get() + 1.0];
        let pairs = self.in_stints({
            let grids = &*grids;
            move |block, slots| apart!(lanes, block.search(lanes, slots, grids, margins))
        });
        self.deal_blows(pairs.into_iter().flatten());
        if self.extras.get() {
            apart!(lanes, self.run_extras(lanes));
        }
        for slot in self.slots().filter(|slot| slot.get(Mark::Present) != slot.get(Mark::Slow)) {
            let pass = Pass::new(lanes, self, slot);
            pass.face_targets(pass.due(pass.get(Mark::Computer), &slot.think_at) | pass.get(Mark::Player));
            pass.take_turn_and_travel();
        }
        self.slots().for_each(|slot| slot.clear(Mark::Fresh, LaneSet::MAX));
        self.clock.update(|clock| clock + 1);
    }

    fn is_shared(&self) -> bool {
        self.depth() >= SHARED_FROM && rayon::current_num_threads() > 1
    }

    /// Does some work on each run of slots, and gives the results in order.
    fn in_stints<R: Send>(&self, work: impl Fn(&Self, std::ops::Range<usize>) -> R + Sync) -> Vec<R> {
        let (depth, shared) = (self.depth(), Shared(self));
        if !self.is_shared() {
            return vec![work(self, 0..depth)];
        }
        let firsts = (0..depth).into_par_iter().step_by(STINT);
        firsts.map(|first| work(shared.block(), first..depth.min(first + STINT))).collect()
    }

    /// Has everyone show itself, and on a logic frame sorts them into the grids.
    #[inline(always)]
    fn survey<L: Lanes>(&self, lanes: L, field: &Field) {
        let remap = self.now() % TICKS_PER_FRAME == 0;
        let margins = self.in_stints(move |block, slots| apart!(lanes, block.show(lanes, slots, remap)));
        field.margins.set(margins.into_iter().fold(Margins::default(), Margins::join));
        if remap {
            field.list_points(self.slots());
        }
        if self.slots().any(|slot| slot.get(Mark::Anticipates) != 0) {
            let (grid, points) = &mut *field.threats.borrow_mut();
            points.clear();
            self.slots().for_each(|slot| show::add_points(points, slot, slot.looming()));
            grid.fill(Portable, points);
        }
        let (striking, mut bodies) =
            (self.slots().any(|slot| slot.get(Mark::Swinging) != 0), field.bodies.borrow_mut());
        if striking {
            bodies.clear();
            self.slots().for_each(|slot| bodies.extend(slot.sight.shown.body.all()));
        }
        let (mut grids, points, bodies) = (field.grids.borrow_mut(), field.points.borrow(), &bodies[..]);
        let update = |(grid, points): (&mut Grid, &Points)| {
            if remap {
                let grid = &mut *grid;
                apart!(lanes, grid.fill(lanes, points));
            }
            if striking {
                grid.set_spans(bodies);
            }
        };
        match self.is_shared() && (remap || striking) {
            true => grids.par_iter_mut().zip(&*points).for_each(update),
            false => grids.iter_mut().zip(&*points).for_each(update),
        }
    }

    #[inline(always)]
    fn show<L: Lanes>(&self, lanes: L, slots: std::ops::Range<usize>, remap: bool) -> Margins<One> {
        let mut margins = Margins::none(lanes);
        for slot in slots.filter_map(|index| self.slot(index)) {
            Pass::new(lanes, self, slot).show_itself(remap, &mut margins);
        }
        margins.widest()
    }

    #[inline(always)]
    fn search<L: Lanes>(
        &self,
        lanes: L,
        slots: std::ops::Range<usize>,
        grids: &[Grid; 3],
        margins: [f32; 2],
    ) -> Vec<contacts::Pair> {
        let mut pairs = Vec::new();
        for slot in slots.filter_map(|index| self.slot(index)) {
            Pass::new(lanes, self, slot).look_round(grids);
            Pass::new(lanes, self, slot).find_contacts(grids, margins, &mut pairs);
        }
        pairs
    }

    /// Drops every reference to those who have left, so that their places can be taken again.
    #[inline(never)]
    fn free_places(&self, field: &Field) {
        let vacated = |slot: &Slot| {
            let first = slot.index * LANES;
            lanes_in(slot.get(Mark::Vacated)).map(move |lane| (first + lane) as u32)
        };
        let mut free = field.free.borrow_mut();
        let before = free.len();
        free.extend(self.slots().flat_map(vacated));
        if free.len() == before {
            return;
        }
        free.sort_unstable_by(|a, b| b.cmp(a));
        let kept = |place| self.at(place).filter(|it| it.is(Mark::Present)).map(|_| place);
        for slot in self.slots() {
            slot.clear(Mark::Vacated, LaneSet::MAX);
            slot.sight.renumber(kept);
            lanes_in(slot.get(Mark::Present)).for_each(|lane| slot.states[lane].renumber(kept));
        }
    }
}

impl<'b, 't, L: Lanes> Pass<'b, 't, L> {
    /// In a battle, makes the copies of their targets ready if any lane needs them.
    #[inline(always)]
    pub(crate) fn face_targets(self, needing: LaneSet) {
        if let Some(view) = self.block.view().filter(|_| needing != 0) {
            apart!(self.lanes, self.unpack_sight(view));
        }
    }

    /// The entity that `other` holds in a lane, or in a battle the one that it holds a copy of.
    #[inline(always)]
    pub(crate) fn meet(self, me: &Entity<'b, 't>, other: &'b Slot<'t>) -> Option<Entity<'b, 't>> {
        if self.block.field.is_some() { me.seen_one() } else { Some(Entity { slot: other, ..*me }) }
    }
}
