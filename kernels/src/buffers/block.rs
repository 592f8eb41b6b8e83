//! A block of fights that step together.

use std::cell::{Cell, OnceCell, RefCell};

use super::log::Log;
use super::{LANES, LaneSet, Mark, Slot, lanes_in};
use crate::entity::{Entity, Shell};
use crate::lanes::{Int, Lanes, One};
use crate::rules::blow::Blow;
use crate::rules::draw::{self, Purpose};
use crate::{BlowEvent, MAX_ENTITIES, Matchup, MoveId};

/// What belongs to a whole fight.
#[derive(Default)]
pub(crate) struct Bout<'t> {
    pub matchup: Cell<Option<&'t Matchup>>,
    /// The game's `blockratio` and `mpblock`, which a trigger may change.
    pub block_ratio: Cell<bool>,
    pub mp_block: Cell<bool>,
    pub spawned: Cell<u32>,
    pub log: RefCell<Log>,
    pub shells: RefCell<Vec<Shell<'t>>>,
    /// If set, it stands in for the draw that meets `blockodds`.
    pub roll: Cell<Option<u32>>,
}

/// Something that the fight's tallies or its referee want to know. `seat` and `target` are seats of the match-up.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    MoveUsed(MoveId),
    /// `by` is the serial number of the attacker, if it is still there.
    /// `judged` is set if an attack box dealt it.
    Blow {
        blow: BlowEvent,
        seat: Option<u16>,
        by: Option<u32>,
        on: u32,
        judged: bool,
    },
    Knockdown {
        by: MoveId,
        target: u16,
    },
    Grab {
        seat: u16,
    },
    Died,
    /// A member has been taken out.
    Removed,
    Overcrowded,
}

/// How closely a block is watched. It changes no outcome.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    Tallies,
    /// Also the moves used, and flashes and sounds.
    Moves,
    /// Also what each blow was judged on, and every frame. Otherwise a run of like frames counts as its first.
    Frames,
}

pub(crate) struct Block<'t> {
    pub detail: Detail,
    /// Counts ticks for all lanes. A fight starts on a multiple of 8, so it has the same phase in any lane.
    pub clock: Cell<i32>,
    /// The slots that some lane uses.
    depth: Cell<usize>,
    /// Every draw is masked with this.
    pub draw_mask: i32,
    /// Some fight has used a mechanism beyond OpenBOR's.
    pub extras: Cell<bool>,
    /// The lanes that have a gun's shot in flight.
    pub shelled: Cell<LaneSet>,
    /// How many triggers the outermost running one has set off.
    pub nesting: Cell<u8>,
    pub events: RefCell<Vec<(usize, Event)>>,
    /// What each blow that connects was judged on, in the order of their events.
    pub evidence: RefCell<Vec<Blow<One>>>,
    /// Copies of the targets found by a search with no range, and by one with a range.
    pub targets: [Box<Slot<'t>>; 2],
    pub bouts: [Bout<'t>; LANES],
    slots: [OnceCell<Box<Slot<'t>>>; MAX_ENTITIES],
}

impl<'t> Block<'t> {
    pub fn new(detail: Detail, zero_draws: bool) -> Box<Self> {
        Box::new(Self {
            detail,
            clock: Cell::new(0),
            depth: Cell::new(0),
            draw_mask: if zero_draws { 0 } else { -1 },
            extras: Cell::new(false),
            shelled: Cell::new(0),
            nesting: Cell::new(0),
            events: RefCell::default(),
            evidence: RefCell::default(),
            targets: [Slot::new(MAX_ENTITIES), Slot::new(MAX_ENTITIES)],
            bouts: std::array::from_fn(|_| Bout::default()),
            slots: std::array::from_fn(|_| OnceCell::new()),
        })
    }

    #[inline(always)]
    pub fn now(&self) -> i32 {
        self.clock.get()
    }

    /// Which of a frame's strides it takes.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        usize::from(self.detail != Detail::Frames)
    }

    /// The slots in use, in spawn order. One that comes into use on the way is met too, as it would be if another lane
    /// had it in use already.
    #[inline(always)]
    pub fn slots(&self) -> impl Iterator<Item = &Slot<'t>> {
        (0..).map_while(|index| self.slot(index))
    }

    #[inline(always)]
    pub fn slot(&self, index: usize) -> Option<&Slot<'t>> {
        self.slots[index % MAX_ENTITIES].get().filter(|_| index < self.depth.get()).map(Box::as_ref)
    }

    #[inline(always)]
    pub fn entity<'b>(&'b self, slot: &'b Slot<'t>, lane: usize) -> Entity<'b, 't> {
        Entity { block: self, slot, lane }
    }

    /// The entities of one fight, in spawn order.
    pub fn entities(&self, lane: usize) -> impl Iterator<Item = Entity<'_, 't>> {
        self.slots().map(move |slot| self.entity(slot, lane)).filter(|entity| entity.is(Mark::Present))
    }

    /// The first empty place of a fight, unless the fight is full.
    pub fn vacancy(&self, lane: usize) -> Option<Entity<'_, 't>> {
        let taken = self.slots().take_while(|slot| slot.get(Mark::Present) >> lane & 1 != 0).count();
        let slot = self.slots.get(taken)?.get_or_init(|| Slot::new(taken));
        self.depth.set(self.depth.get().max(taken + 1));
        Some(self.entity(slot, lane))
    }

    /// Takes every entity out of a fight.
    pub fn empty(&self, lane: usize) {
        for slot in self.slots() {
            slot.clear_all_marks(1 << lane);
        }
        self.bouts[lane].shells.borrow_mut().clear();
        self.shrink();
    }

    /// Moves entities up into the places that removals have left.
    #[cold]
    pub fn close_up(&self, lanes: LaneSet) {
        for lane in lanes_in(lanes) {
            let mut places = self.slots();
            for (entity, place) in self.entities(lane).zip(&mut places) {
                let (from, to) = (entity.slot.index as u16, place.index as u16);
                if from != to {
                    place.take(entity.slot, lane);
                    for other in self.entities(lane) {
                        other.state().renumber(|index| Some(if index == from { to } else { index }));
                    }
                }
            }
        }
        for slot in self.slots() {
            slot.clear(Mark::Vacated, lanes);
        }
        self.shrink();
    }

    fn shrink(&self) {
        self.depth.set(self.slots().filter(|slot| slot.get(Mark::Present) != 0).last().map_or(0, |it| it.index + 1));
    }

    /// 32 random bits in each lane.
    #[inline(always)]
    pub fn draw<L: Lanes>(&self, keys: [Int<L>; 2], purpose: Purpose) -> Int<L> {
        draw::bits(keys, self.now(), purpose) & self.draw_mask
    }
}
