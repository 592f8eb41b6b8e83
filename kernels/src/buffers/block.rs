//! A block of fights that step together.

use std::cell::{Cell, RefCell};

use super::log::Log;
use super::shelves::{MAX_SLOTS, Shelves};
use super::{LANES, LaneSet, Mark, Places, RollCall, Slot, lanes_in};
use crate::battle::Field;
use crate::entity::{Entity, Shell};
use crate::lanes::{Int, Lanes, One};
use crate::rules::blow::Blow;
use crate::rules::draw::{self, Purpose};
use crate::{BlowEvent, MAX_ENTITIES, Matchup, MemberId, MoveId, Order};

/// What belongs to a whole fight.
#[derive(Default)]
pub(crate) struct Bout<'t> {
    pub matchup: Cell<Option<&'t Matchup>>,
    /// The game's `blockratio` and `mpblock`, which a trigger may change.
    pub block_ratio: Cell<bool>,
    pub mp_block: Cell<bool>,
    pub spawned: Cell<u32>,
    /// Counts attack ids.
    pub swings: Cell<i32>,
    pub log: RefCell<Log>,
    /// How many more particles and gibs it may make.
    pub particles_left: Cell<u64>,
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
        seat: Option<u32>,
        by: Option<u32>,
        on: u32,
        judged: bool,
    },
    Knockdown {
        by: MoveId,
        target: u32,
    },
    Grab {
        seat: u32,
    },
    /// It names the entity if that is a member.
    Died(Option<MemberId>),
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
    /// Set if all its lanes are one fight, in simultaneous order. That fight is then called lane 0.
    pub field: Option<Box<Field>>,
    /// Counts ticks for all lanes. A fight starts on a multiple of 8, so it has the same phase in any lane.
    pub clock: Cell<i32>,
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
    slots: Shelves<'t>,
}

impl<'t> Block<'t> {
    pub fn new(order: Order, detail: Detail, zero_draws: bool) -> Box<Self> {
        Box::new(Self {
            detail,
            field: (order == Order::Simultaneous).then(Box::default),
            clock: Cell::new(0),
            draw_mask: if zero_draws { 0 } else { -1 },
            extras: Cell::new(false),
            shelled: Cell::new(0),
            nesting: Cell::new(0),
            events: RefCell::default(),
            evidence: RefCell::default(),
            targets: [(); 2].map(|()| Box::new(Slot::new(MAX_SLOTS))),
            bouts: std::array::from_fn(|_| Bout::default()),
            slots: Shelves::new(),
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
        self.slots.get(index)
    }

    #[inline(always)]
    pub fn entity<'b>(&'b self, slot: &'b Slot<'t>, lane: usize) -> Entity<'b, 't> {
        Entity { block: self, slot, lane }
    }

    /// Whoever is, or was, in a place.
    #[inline(always)]
    pub fn at(&self, place: u32) -> Option<Entity<'_, 't>> {
        Some(self.entity(self.slot(place as usize / LANES)?, place as usize % LANES))
    }

    pub fn depth(&self) -> usize {
        self.slots.depth()
    }

    pub fn order(&self) -> Order {
        if self.field.is_some() { Order::Simultaneous } else { Order::Spawn }
    }

    /// In a battle, the slot that holds copies of the targets of the slot whose turn it is.
    #[inline(always)]
    pub fn view(&self) -> Option<&Slot<'t>> {
        self.field.as_ref().map(|_| &*self.targets[1])
    }

    /// The fight that a lane belongs to.
    #[inline(always)]
    pub fn fight_of(&self, lane: usize) -> usize {
        if self.field.is_some() { 0 } else { lane % LANES }
    }

    /// The lanes that a fight takes up.
    #[inline(always)]
    pub fn lanes_of(&self, fight: usize) -> LaneSet {
        if self.field.is_some() { LaneSet::MAX } else { 1 << fight }
    }

    /// The entities of one fight, in order.
    pub fn entities(&self, fight: usize) -> impl Iterator<Item = Entity<'_, 't>> {
        let lanes = self.lanes_of(fight);
        self.slots()
            .flat_map(move |slot| lanes_in(slot.get(Mark::Present) & lanes).map(move |lane| self.entity(slot, lane)))
    }

    /// Those of a fight that may have a body within `reach` of a point on the ground, in order.
    #[inline]
    pub fn near(&self, fight: usize, at: [f32; 2], reach: f32) -> RollCall<'_, 't> {
        let listed = |field: &Field| Places::Listed(field.places_near(at, reach).into_iter());
        RollCall { block: self, places: self.field.as_deref().map_or(Places::From(fight as u32), listed), except: None }
    }

    /// The entity with a serial number, if it is still there. `was` is where it was, and in a battle nobody moves.
    #[inline]
    pub fn find(&self, fight: usize, serial: u32, was: u32) -> Option<Entity<'_, 't>> {
        let among = |places| RollCall { block: self, places, except: None }.find(|entity| entity.serial() == serial);
        among(Places::Only(Some(was))).or_else(|| self.field.is_none().then(|| among(Places::From(fight as u32)))?)
    }

    /// An empty place in a fight, unless the fight is full.
    pub fn vacancy(&self, fight: usize) -> Option<Entity<'_, 't>> {
        let first_free =
            || self.slots().take(MAX_ENTITIES).take_while(|slot| slot.get(Mark::Present) >> fight & 1 != 0).count();
        let (index, lane) = match self.field.as_ref().map(|field| field.admit() as usize) {
            Some(place) => (place / LANES, place % LANES),
            None => (Some(first_free()).filter(|&taken| taken < MAX_ENTITIES)?, fight),
        };
        Some(self.entity(self.slots.reach(index)?, lane))
    }

    /// Takes every entity out of a fight.
    pub fn empty(&self, fight: usize) {
        for slot in self.slots() {
            slot.clear_all_marks(self.lanes_of(fight));
        }
        self.bouts[fight].shells.borrow_mut().clear();
        self.field.iter().for_each(|field| field.clear());
        self.shrink();
    }

    /// Moves entities up into the places that removals have left.
    #[cold]
    pub fn close_up(&self, lanes: LaneSet) {
        for lane in lanes_in(lanes) {
            let mut closed = 0;
            for (entity, place) in self.entities(lane).zip(self.slots()) {
                let (from, to) = (entity.place() - closed, self.entity(place, lane).place());
                if from != to {
                    closed += from - to;
                    for other in self.entities(lane) {
                        other.state().renumber(|place| Some(if place >= from { place - (from - to) } else { place }));
                    }
                }
                if closed != 0 {
                    place.take(entity.slot, lane);
                }
            }
        }
        for slot in self.slots() {
            slot.clear(Mark::Vacated, lanes);
        }
        self.shrink();
    }

    fn shrink(&self) {
        self.slots
            .shorten(self.slots().filter(|slot| slot.get(Mark::Present) != 0).last().map_or(0, |it| it.index + 1));
    }

    /// 32 random bits in each lane.
    #[inline(always)]
    pub fn draw<L: Lanes>(&self, keys: [Int<L>; 2], purpose: Purpose) -> Int<L> {
        draw::bits(keys, self.now(), purpose) & self.draw_mask
    }
}
