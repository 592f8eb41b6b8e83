//! What happens to one entity when a vector pass finds that something does.
//!
//! Starting a move, choosing a goal or taking a hit befalls about one entity in fifty each tick, and each reads
//! another row of the tables. So the passes queue the lanes, and these rules run on them one by one, calling the
//! one-lane build of the functions in [`crate::rules`] for their arithmetic.

mod action;
mod animate;
mod blow;
mod body;
mod cosmetics;
mod equip;
mod form;
mod goal;
mod grab;
mod gunner;
mod hurt;
mod input;
mod luck;
mod missile;
mod nerves;
mod notes;
mod pad;
mod particles;
mod person;
mod projectile;
mod shell;
mod spawn;
mod status;
mod tactics;
mod trigger;
mod wound;

pub(crate) use blow::Contact;
pub(crate) use gunner::Footing;
pub(crate) use pad::{History, TakeOff};
pub(crate) use shell::Shell;
pub(crate) use status::Affliction;

use crate::buffers::{At, Block, Bout, Event, LANES, LaneSet, Mark, Places, Ref, RollCall, Slot, State};
use crate::lanes::{Lanes, One};
use crate::model::{Globals, Range, Ticks};
use crate::rules::draw::{self, Purpose};
use crate::rules::overlap::{Extent, Span, Stance};
use crate::tables::Seat;
use crate::{Arena, Matchup};

/// One place of one fight.
#[derive(Clone, Copy)]
pub(crate) struct Entity<'b, 't> {
    pub block: &'b Block<'t>,
    pub slot: &'b Slot<'t>,
    pub lane: usize,
}

impl<'b, 't> Entity<'b, 't> {
    #[inline(always)]
    pub fn bit(&self) -> LaneSet {
        1 << (self.lane % LANES)
    }

    #[inline(always)]
    pub fn state(&self) -> &'b State<'t> {
        &self.slot.states[self.lane % LANES]
    }

    #[inline(always)]
    pub fn is(&self, mark: Mark) -> bool {
        self.slot.get(mark) & self.bit() != 0
    }

    #[inline(always)]
    pub fn mark(&self, mark: Mark, on: bool) {
        self.slot.put(mark, self.bit(), LaneSet::from(on).wrapping_neg());
    }

    #[inline(always)]
    pub fn set<const N: usize>(&self, marks: [Mark; N]) {
        for mark in marks {
            self.mark(mark, true);
        }
    }

    #[inline(always)]
    pub fn clear<const N: usize>(&self, marks: [Mark; N]) {
        for mark in marks {
            self.mark(mark, false);
        }
    }

    #[inline(always)]
    pub fn now(&self) -> i32 {
        self.block.now()
    }

    /// The clock's reading after a time that a file gives.
    pub fn after(&self, ticks: Ticks) -> i32 {
        self.now() + ticks.clamp(-crate::MAX_TICKS, crate::MAX_TICKS)
    }

    /// The tick of its own fight.
    pub fn tick(&self) -> Ticks {
        self.now() - self.start()
    }

    #[inline(always)]
    pub fn fight(&self) -> usize {
        self.block.fight_of(self.lane)
    }

    pub fn bout(&self) -> &'b Bout<'t> {
        &self.block.bouts[self.fight()]
    }

    pub fn matchup(&self) -> &'t Matchup {
        self.bout().matchup.get().expect("an entity is in a fight")
    }

    pub fn globals(&self) -> &'t Globals {
        &self.matchup().globals
    }

    pub fn arena(&self) -> &'t Arena {
        &self.matchup().arena
    }

    /// The member that it is, or that it came from.
    pub fn origin(&self) -> &'t Seat {
        &self.matchup().seats[self.seat() as usize]
    }

    pub fn report(&self, event: Event) {
        self.block.events.borrow_mut().push((self.fight(), event));
    }

    pub fn serial(&self) -> u32 {
        self.identity() as u32
    }

    pub fn place(&self) -> u32 {
        (self.slot.index * LANES + self.lane) as u32
    }

    pub fn reference(&self) -> Ref {
        Some(self.place())
    }

    pub fn same_as(&self, other: &Self) -> bool {
        self.place() == other.place()
    }

    pub fn follow(&self, reference: Ref) -> Option<Self> {
        self.block.at(reference?).filter(|other| other.is(Mark::Present))
    }

    /// Those that it chooses its target from: all others, or in a battle its nearest enemy.
    #[inline]
    pub fn rivals(&self) -> RollCall<'b, 't> {
        let places = match &self.block.field {
            Some(field) => Places::Only(self.rival(field).map(|rival| rival.place())),
            None => Places::From(self.fight() as u32),
        };
        RollCall { block: self.block, places, except: self.reference() }
    }

    /// The others whose bodies may be within `reach` of it, in order.
    #[inline]
    pub fn others_within(&self, reach: f32) -> RollCall<'b, 't> {
        RollCall { except: self.reference(), ..self.block.near(self.fight(), [self.x(), self.z()], reach) }
    }

    /// Those that it shares its screen with: all others, or in a battle those within half a screen.
    pub fn company(&self) -> impl Iterator<Item = Self> + use<'b, 't> {
        let (me, [along, across]) = (*self, crate::battle::SCREEN.map(|size| size as f32 / 2.0));
        let close = move |other: &Self| (other.x() - me.x()).abs() <= along && (other.z() - me.z()).abs() <= across;
        self.others_within(along).filter(move |other| me.block.field.is_none() || close(other))
    }

    /// Makes its attack boxes a new blow, which can reach each target once.
    pub fn start_swing(&self) {
        self.set_attack_id(self.bout().swings.replace((self.bout().swings.get() + 1) & i32::MAX));
    }

    /// Its thrower's root, or itself.
    pub fn source(&self) -> Self {
        self.follow(self.root()).unwrap_or(*self)
    }

    /// 1 facing right, -1 facing left.
    pub fn ahead(&self) -> f32 {
        if self.is(Mark::Right) { 1.0 } else { -1.0 }
    }

    #[inline(always)]
    pub fn stance(&self) -> Stance<One> {
        self.slot.stance(At::holding(One, self.lane))
    }

    #[inline(always)]
    pub fn in_range(&self, target: &Self, range: &Range) -> bool {
        self.ranging(target)(range)
    }

    /// Tests many ranges against where a target is now.
    #[inline(always)]
    pub fn ranging(&self, target: &Self) -> impl Fn(&Range) -> bool + Copy + use<> {
        let floors = One.float(target.base()).trunc() - One.float(self.base()).trunc();
        let (own, theirs) = (self.stance(), target.stance());
        #[inline(always)]
        move |range| {
            let extent = Extent { x: range.x.into(), y: range.y.into(), z: range.z.into() };
            (extent.reaches(own, theirs) & !Span::from(range.base).excludes(floors)).get()
        }
    }

    /// The sum of the distances in x and in z.
    pub fn distance_to(&self, other: &Self) -> f32 {
        (other.x() - self.x()).abs() + (other.z() - self.z()).abs()
    }

    /// 32 random bits.
    #[inline(always)]
    pub fn roll(&self, purpose: Purpose) -> u32 {
        self.block.draw(self.slot.keys(At::holding(One, self.lane)), purpose).get() as u32
    }

    /// From 0 up to but not including 1.
    #[inline(always)]
    pub fn uniform(&self, purpose: Purpose) -> f32 {
        draw::uniform(One.int(self.roll(purpose) as i32)).get()
    }

    /// One of the choices, with chances in proportion to their weights.
    #[inline(always)]
    pub fn pick<T>(&self, purpose: Purpose, choices: impl Iterator<Item = (T, u32)> + Clone) -> Option<T> {
        let total: u32 = choices.clone().map(|(_, weight)| weight).sum();
        weighted(((u64::from(self.roll(purpose)) * u64::from(total)) >> 32) as u32, choices)
    }
}

/// The choice that a number below the sum of the weights falls on.
fn weighted<T>(mut left: u32, mut choices: impl Iterator<Item = (T, u32)>) -> Option<T> {
    choices.find(|&(_, weight)| left.checked_sub(weight).map(|rest| left = rest).is_none()).map(|(choice, _)| choice)
}
