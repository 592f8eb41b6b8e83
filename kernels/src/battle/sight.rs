//! Each entity's target in a battle, and what it sees of it.

use std::cell::Cell;

use super::grid::{Grid, Nearest};
use super::show::{ABOUT, MOVING, SHOWN, Shown, WOUNDED, bit, is_plain_foe};
use super::{Field, SCREEN};
use crate::buffers::{Aim, Column, LANES, LaneSet, Mark, Ref, Slot, vectors};
use crate::entity::Entity;
use crate::lanes::{Lanes, One, Portable};
use crate::model::TICKS_PER_FRAME;
use crate::step::Pass;

/// A target is kept for a tick for each four pixels that it is away, within these limits. Then the nearest is sought.
const LOOK_TICKS: [i32; 2] = [20, 200];

/// The columns that only a battle needs.
#[derive(Default)]
pub(crate) struct Sight {
    pub(super) shown: Shown,
    /// Its target's place, and when it looks for another.
    focus: Column<i32>,
    look_at: Column<i32>,
    /// The lanes whose target is near enough to be watched at every think.
    watching: Cell<LaneSet>,
    /// The target's X, Y, Z and floor, and its glimpse.
    seen: [Column<f32>; 4],
    seen_glimpse: Column<i32>,
}

impl Sight {
    #[inline(always)]
    fn see(&self, lane: usize, target: &Entity) {
        let place = [target.x(), target.y(), target.z(), target.base()];
        self.seen_glimpse.lane(lane).set(target.glimpse());
        self.seen.iter().zip(place).for_each(|(column, value)| column.lane(lane).set(value));
    }

    /// Passes each lane's target through `change`.
    pub fn renumber(&self, change: impl Fn(u32) -> Ref) {
        for focus in (0..LANES).map(|lane| self.focus.lane(lane)) {
            focus.set(u32::try_from(focus.get()).ok().and_then(&change).map_or(-1, u32::cast_signed));
        }
    }
}

impl<L: Lanes> Pass<'_, '_, L> {
    /// Lets those who may decide something in this tick see their targets. Writes to nothing but its own sight.
    #[inline(always)]
    pub(super) fn look_round(self, grids: &[Grid; 3]) {
        use Mark::*;
        let (me, sight) = (self.slot, &self.slot.sight);
        let alert = self.get(Idle) | self.get(WindingUp) | self.get(AwaitsJump) | self.get(Lying);
        let thinking = self.due(self.get(Computer), &me.think_at);
        let gunners = if self.now() % TICKS_PER_FRAME == 0 { self.get(Gunned) } else { 0 };
        let deciding = thinking & alert | self.due(thinking & !alert, &me.wake_at) | gunners | self.get(Player);
        let deciding = deciding & !self.get(Dead) & !self.get(Waiting);
        let stale = self.due(deciding, &sight.look_at);
        let watching = deciding & sight.watching.get() & !stale;
        let content = self.watch(watching & self.get(SeeksFoes) & !self.get(Gunned));
        for entity in self.each(stale | watching & !content | self.get(Homes)) {
            let target = entity.keep_or_look(self.lanes, grids, stale & entity.bit() == 0);
            sight.seen_glimpse.lane(entity.lane).set(0);
            target.inspect(|target| sight.see(entity.lane, target));
        }
    }

    /// Has some lanes see the targets that they have. Gives those whose target is plainly still an enemy to go for.
    #[inline(always)]
    fn watch(self, set: LaneSet) -> LaneSet {
        if set == 0 {
            return 0;
        }
        let (sight, mut content) = (&self.slot.sight, 0);
        for entity in self.each(set) {
            sight.see(entity.lane, &entity.focus().unwrap_or(entity));
        }
        for at in vectors(self.lanes, set) {
            let (own, theirs) = (sight.shown.glimpse.get(at), sight.seen_glimpse.get(at));
            content |= at.set(is_plain_foe(own, theirs) & theirs.has(ABOUT));
        }
        content & set
    }

    /// Fills a slot with what its lanes have seen, so that each meets its target as in a duel.
    #[inline(always)]
    pub(super) fn unpack_sight(self, view: &Slot) {
        let (sight, mut sets) = (&self.slot.sight, [0; SHOWN.len()]);
        for at in vectors(self.lanes, LaneSet::MAX) {
            let (glimpse, all, zero) = (sight.seen_glimpse.get(at), at.mask(LaneSet::MAX), self.lanes.float(0.0));
            for (place, set) in sets.iter_mut().enumerate() {
                *set |= at.set(glimpse.has(1 << place));
            }
            for (column, seen) in [&view.x, &view.y, &view.z, &view.base].into_iter().zip(&sight.seen) {
                column.put(at, all, seen.get(at));
            }
            view.vx.put(at, all, zero.replace(glimpse.has(MOVING), 1.0));
            if self.block.extras.get() {
                view.max_health.set(at, glimpse & WOUNDED);
                view.identity.set(at, self.slot.quarry.get(at));
            }
        }
        for (mark, set) in SHOWN.into_iter().zip(sets) {
            view.put(mark, LaneSet::MAX, set);
        }
    }
}

impl Entity<'_, '_> {
    #[inline(always)]
    pub(super) fn focus(&self) -> Option<Self> {
        self.block.at(u32::try_from(self.slot.sight.focus.lane(self.lane).get()).ok()?)
    }

    /// Starts it off with the target of whoever brought it out, or with none.
    pub fn open_eyes(&self, parent: Option<&Self>) {
        let (sight, lane) = (&self.slot.sight, self.lane);
        sight.focus.lane(lane).set(parent.map_or(-1, |parent| parent.slot.sight.focus.lane(parent.lane).get()));
        sight.look_at.lane(lane).set(if parent.is_some_and(|_| self.model().flight.is_some()) { i32::MAX } else { 0 });
        sight.shown.glimpse.lane(lane).set(0);
        sight.seen_glimpse.lane(lane).set(0);
    }

    /// Whether the other will do as its target: an enemy that it can aim at, or a patient.
    #[inline(always)]
    pub(super) fn wants(&self, other: &Self) -> bool {
        use Mark::*;
        let (own, theirs) = (self.glimpse(), other.glimpse());
        let foe = (own ^ theirs) & const { bit(SecondTeam) } != 0;
        if theirs & ABOUT == 0 || self.is(Missile) {
            return theirs & ABOUT != 0;
        }
        let hostile =
            if is_plain_foe::<One>(own.into(), theirs.into()).get() { self.is(SeeksFoes) } else { self.seeks(other) };
        if !self.is(Gunned) {
            return hostile;
        }
        let kin = !foe && (own ^ theirs) & const { bit(Infantry) } == 0 && !self.same_as(other);
        hostile && self.is(if other.is(Flies) { AimsAtAir } else { AimsAtGround })
            || self.is(Mends) && kin && theirs & WOUNDED != 0 && other.is(IsFighter)
    }

    /// Takes the nearest that it wants for its target.
    #[inline(always)]
    fn look<L: Lanes>(&self, lanes: L, grids: &[Grid; 3]) -> Option<Self> {
        use Mark::*;
        let (sight, team, screen) = (&self.slot.sight, usize::from(self.is(SecondTeam)), SCREEN[0] as f32);
        let (at, mut best) = ([self.x(), self.z()], Nearest { square: f32::INFINITY, id: None });
        let wanted = |place| self.block.at(place).is_some_and(|other| !self.same_as(&other) && self.wants(&other));
        if !self.is(Gunned) || self.is(AimsAtAir) || self.is(AimsAtGround) {
            let quick = match self.focus() {
                Some(last) => grids[1 - team].nearest_by(lanes, at, last.mapped()),
                None => None,
            };
            match quick.filter(|nearest| nearest.id.is_some_and(wanted)) {
                Some(nearest) => best = nearest,
                None => grids[1 - team].nearest(lanes, at, &mut best, wanted),
            }
        }
        if self.hunts_friends() || self.is(Mends) {
            let mut friend = if self.hunts_friends() || best.square < screen * screen {
                best
            } else {
                Nearest { square: screen * screen, id: None }
            };
            grids[team].nearest(Portable, at, &mut friend, wanted);
            best = if friend.id.is_some() { friend } else { best };
        }
        let beyond = best.square.sqrt() - screen;
        let reach = || if self.is(HasMelee) { self.slot.range(Aim::Melee).ahead(self.lane) } else { 0 };
        let watching = best.id.is_some() && (beyond < 0.0 || beyond < reach() as f32 || !self.is(Computer));
        let [least, most] = LOOK_TICKS;
        let wait = if self.is(Mends) { least } else { ((best.square.sqrt() / 4.0) as i32).clamp(least, most) };
        sight.focus.lane(self.lane).set(best.id.map_or(-1, u32::cast_signed));
        sight.look_at.lane(self.lane).set(self.now() + wait);
        sight.watching.update(|lanes| lanes & !self.bit() | LaneSet::from(watching) << self.lane);
        self.focus()
    }

    pub(super) fn hunts_friends(&self) -> bool {
        self.is(Mark::SeeksFriends) || self.is(Mark::SeeksFriendNpcs)
    }

    /// Its target, if that is `fresh` and will still do. Otherwise it looks for one, unless it is a missile.
    #[inline(always)]
    fn keep_or_look<L: Lanes>(&self, lanes: L, grids: &[Grid; 3], fresh: bool) -> Option<Self> {
        let kept = self.focus().filter(|target| fresh && self.wants(target));
        if kept.is_some() || self.is(Mark::Missile) { kept } else { self.look(lanes, grids) }
    }

    /// Its target in a battle.
    #[inline(never)]
    pub fn rival(&self, field: &Field) -> Option<Self> {
        let fresh = self.slot.sight.look_at.lane(self.lane).get() > self.now();
        self.keep_or_look(Portable, &field.grids.borrow(), fresh).and_then(|_| self.seen_one())
    }

    /// Gives a copy its X, and its marks as the tick began.
    pub fn show_to(&self, copy: &Self) {
        let glimpse = self.glimpse();
        copy.set_x(self.x());
        SHOWN.into_iter().enumerate().for_each(|(place, mark)| copy.mark(mark, glimpse >> place & 1 != 0));
    }

    /// The one whose copy it has seen.
    pub fn seen_one(&self) -> Option<Self> {
        self.focus().filter(|target| target.is(Mark::Present))
    }
}
