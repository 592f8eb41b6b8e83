//! What each entity shows to the others as a tick begins, and what it sees of its target.

use std::cell::Cell;

use super::grid::{Grid, Nearest, Point, pack};
use super::{Field, SCREEN};
use crate::buffers::{Column, LANES, LaneSet, Mark, Ref, Slot, lanes_in, vectors};
use crate::entity::Entity;
use crate::lanes::{Float, Lanes};
use crate::model::{Range, TICKS_PER_FRAME};
use crate::step::Pass;

/// A target is kept for a tick for each four pixels that it is away, within these limits. Then the nearest is sought.
const LOOK_TICKS: [i32; 2] = [20, 200];

/// The marks that others can see. A glimpse has a bit for each, in this order, and then the four below.
const SHOWN: [Mark; 14] = {
    use Mark::*;
    [
        Exposed, Invincible, Down, Rising, Attacking, Blocking, Jumping, Right, Raised, SecondTeam, IsFighter, IsNpc,
        Flies, Infantry,
    ]
};
const MOVING: i32 = 1 << SHOWN.len();
const WOUNDED: i32 = MOVING << 1;
const FACTIONAL: i32 = MOVING << 2;
/// It is alive, and above ground.
const ABOUT: i32 = MOVING << 3;

const fn bit(mark: Mark) -> i32 {
    let mut place = 0;
    while SHOWN[place] as usize != mark as usize {
        place += 1;
    }
    1 << place
}

/// The columns that only a battle needs.
#[derive(Default)]
pub(crate) struct Sight {
    glimpse: Column<i32>,
    /// Its body on X and on Z, packed. It is empty unless an attack can reach it.
    body: [Column<i32>; 2],
    /// Its X and Z in the grids.
    mapped: [Column<f32>; 2],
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
    /// Passes each lane's target through `change`.
    pub fn renumber(&self, change: impl Fn(u32) -> Ref) {
        for focus in (0..LANES).map(|lane| self.focus.lane(lane)) {
            focus.set(u32::try_from(focus.get()).ok().and_then(&change).map_or(-1, u32::cast_signed));
        }
    }
}

/// A packed span whose least end is the greater.
const NOWHERE: i32 = i32::MIN | 0x7fff;

impl<L: Lanes> Pass<'_, '_, L> {
    /// Writes its glimpses, and with `remap` its points. Widens the [`super::Margins`]. Touches no other slot.
    #[inline(always)]
    pub(super) fn show_itself(self, remap: bool, margins: &mut [Float<L>; 4]) {
        use Mark::*;
        let (me, sight) = (self.slot, self.slot.sight());
        let about = self.get(Present) & !(self.get(Dead) | self.get(Waiting) | self.get(Buried));
        if remap {
            let solid = self.get(IsFighter) | self.get(IsNpc) | self.get(Exposed) | self.get(Waiting);
            me.put(Mapped, LaneSet::MAX, solid & !self.get(Dead) & !self.get(Missile));
        }
        let exposed = about & self.get(Mapped) & self.get(Exposed) & !self.get(Invincible);
        for at in vectors(self.lanes, LaneSet::MAX) {
            let mut glimpse = self.lanes.int(0).replace(at.mask(about), ABOUT);
            for (place, mark) in SHOWN.into_iter().enumerate() {
                glimpse = glimpse.replace(at.mask(self.get(mark)), glimpse | 1 << place);
            }
            glimpse = glimpse.replace((me.vx.get(at).abs() + me.vz.get(at).abs()).gt(0.0), glimpse | MOVING);
            if self.block.extras.get() {
                glimpse = glimpse.replace(me.health.get(at).lt(me.max_health.get(at)), glimpse | WOUNDED);
            }
            sight.glimpse.set(at, glimpse.replace(at.mask(self.get(Factional)), glimpse | FACTIONAL));

            let (x, z, mapped) = (me.x.get(at), me.z.get(at), at.mask(self.get(Mapped)));
            if remap {
                sight.mapped[0].put(at, mapped, x);
                sight.mapped[1].put(at, mapped, z);
            }
            let body = me.body.extent(at).placed(me.stance(at));
            let open = at.mask(exposed) & me.immune_until.get(at).lt(self.now());
            sight.body[0].set(at, pack(body.x).replace(!open, NOWHERE));
            sight.body[1].set(at, pack(body.z));
            let (point_x, point_z) = (sight.mapped[0].get(at), sight.mapped[1].get(at));
            let along = (body.x.most.to_float() - point_x).max(point_x - body.x.least.to_float());
            let across = (body.z.most.to_float() - point_z).max(point_z - body.z.least.to_float());
            let drift = (x - point_x).abs().max((z - point_z).abs());
            margins[0] = margins[0].replace(open, margins[0].max(along));
            margins[1] = margins[1].replace(open, margins[1].max(across));
            margins[2] = margins[2].replace(at.mask(exposed), margins[2].max(body.y.most.to_float()));
            margins[3] = margins[3]
                .replace(mapped, margins[3].max(drift.replace(at.mask(exposed), drift.max(along).max(across))));
        }
    }

    /// Lets those who may decide something in this tick see their targets. Writes to nothing but its own sight.
    #[inline(always)]
    pub(super) fn look_round(self, grids: &[Grid; 3]) {
        use Mark::*;
        let (me, sight) = (self.slot, self.slot.sight());
        let alert = self.get(Idle) | self.get(WindingUp) | self.get(AwaitsJump) | self.get(Lying);
        let thinking = self.due(self.get(Computer), &me.think_at);
        let gunners = if self.now() % TICKS_PER_FRAME == 0 { self.get(Gunned) } else { 0 };
        let deciding = thinking & alert | self.due(thinking & !alert, &me.wake_at) | gunners | self.get(Player);
        let deciding = deciding & !self.get(Dead) & !self.get(Waiting);
        let stale = self.due(deciding, &sight.look_at);
        for entity in self.each(stale | deciding & sight.watching.get() | self.get(Homes)) {
            let kept = entity.focus().filter(|target| stale & entity.bit() == 0 && entity.wants(target));
            let target = if kept.is_some() || entity.is(Missile) { kept } else { entity.look(self.lanes, grids) };
            sight.seen_glimpse.lane(entity.lane).set(target.map_or(0, |target| target.glimpse()));
            if let Some(target) = target {
                let place = [target.x(), target.y(), target.z(), target.base()];
                sight.seen.iter().zip(place).for_each(|(column, value)| column.lane(entity.lane).set(value));
            }
        }
    }

    /// Fills a slot with what its lanes have seen, so that each meets its target as in a duel.
    #[inline(always)]
    pub(super) fn unpack_sight(self, view: &Slot) {
        let (sight, mut sets) = (self.slot.sight(), [0; SHOWN.len()]);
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

pub(super) fn points_of(slot: &Slot, set: LaneSet) -> impl Iterator<Item = Point> {
    lanes_in(set).map(|lane| ([&slot.x, &slot.z].map(|it| it.lane(lane).get()), (slot.index * LANES + lane) as u32))
}

impl Field {
    /// Sorts the points into a grid for each team's fighters, and one for all else that has a body.
    pub(super) fn list_points<'s, 't: 's>(&self, slots: impl Iterator<Item = &'s Slot<'t>>) {
        use Mark::*;
        let mut points = self.points.borrow_mut();
        points.iter_mut().for_each(Vec::clear);
        for slot in slots {
            let creatures = slot.get(IsFighter) | slot.get(IsNpc) | slot.get(Waiting);
            let sets = [creatures & !slot.get(SecondTeam), creatures & slot.get(SecondTeam), !creatures];
            for (points, set) in points.iter_mut().zip(sets) {
                points.extend(points_of(slot, set & slot.get(Mapped)));
            }
        }
    }
}

impl Entity<'_, '_> {
    #[inline(always)]
    fn glimpse(&self) -> i32 {
        self.slot.sight().glimpse.lane(self.lane).get()
    }

    #[inline(always)]
    pub(super) fn shown_body(&self) -> [i32; 2] {
        self.slot.sight().body.each_ref().map(|column| column.lane(self.lane).get())
    }

    #[inline(always)]
    fn focus(&self) -> Option<Self> {
        self.block.at(u32::try_from(self.slot.sight().focus.lane(self.lane).get()).ok()?)
    }

    /// Starts it off with the target of whoever brought it out, or with none.
    pub fn open_eyes(&self, parent: Option<&Self>) {
        let (sight, lane) = (self.slot.sight(), self.lane);
        sight.focus.lane(lane).set(parent.map_or(-1, |parent| parent.slot.sight().focus.lane(parent.lane).get()));
        sight.look_at.lane(lane).set(if parent.is_some_and(|_| self.model().flight.is_some()) { i32::MAX } else { 0 });
        sight.glimpse.lane(lane).set(0);
        sight.seen_glimpse.lane(lane).set(0);
    }

    /// Whether the other will do as its target: an enemy that it can aim at, or a patient.
    #[inline(always)]
    fn wants(&self, other: &Self) -> bool {
        use Mark::*;
        let (own, theirs) = (self.glimpse(), other.glimpse());
        let foe = (own ^ theirs) & const { bit(SecondTeam) } != 0;
        let plain = foe && theirs & const { bit(IsFighter) } != 0 && (own | theirs) & FACTIONAL == 0;
        if theirs & ABOUT == 0 || self.is(Missile) {
            return theirs & ABOUT != 0;
        }
        let hostile = if plain { self.is(SeeksFoes) } else { self.seeks(other) };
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
        let (sight, team, screen) = (self.slot.sight(), usize::from(self.is(SecondTeam)), SCREEN[0] as f32);
        let (at, mut best) = ([self.x(), self.z()], Nearest { square: f32::INFINITY, id: None });
        let wanted = |place| self.block.at(place).is_some_and(|other| !self.same_as(&other) && self.wants(&other));
        if !self.is(Gunned) || self.is(AimsAtAir) || self.is(AimsAtGround) {
            grids[1 - team].nearest(lanes, at, &mut best, wanted);
        }
        let hunts_friends = self.is(SeeksFriends) || self.is(SeeksFriendNpcs);
        if hunts_friends || self.is(Mends) {
            let mut friend = if hunts_friends || best.square < screen * screen {
                best
            } else {
                Nearest { square: screen * screen, id: None }
            };
            grids[team].nearest(crate::lanes::Portable, at, &mut friend, wanted);
            best = if friend.id.is_some() { friend } else { best };
        }
        let beyond =
            best.square.sqrt() - screen - self.model().melee_range.map_or(0.0, |range| range.x[1].max(0) as f32);
        let watching = best.id.is_some() && (beyond < 0.0 || !self.is(Computer));
        let [least, most] = LOOK_TICKS;
        let wait = if self.is(Mends) { least } else { ((best.square.sqrt() / 4.0) as i32).clamp(least, most) };
        sight.focus.lane(self.lane).set(best.id.map_or(-1, u32::cast_signed));
        sight.look_at.lane(self.lane).set(self.now() + wait);
        sight.watching.update(|lanes| lanes & !self.bit() | LaneSet::from(watching) << self.lane);
        self.focus()
    }

    /// Its target in a battle. It looks for one if it has none that will do, unless it is a missile.
    #[inline(never)]
    pub fn rival(&self, field: &Field) -> Option<Self> {
        let fresh = self.slot.sight().look_at.lane(self.lane).get() > self.now();
        let kept = self.focus().filter(|target| fresh && self.wants(target));
        let look = || self.look(crate::lanes::Portable, &field.grids.borrow());
        let target = if kept.is_some() || self.is(Mark::Missile) { kept } else { look() };
        target.filter(|target| target.is(Mark::Present))
    }

    /// The nearest enemy within a range. It must have been within 8 pixels of that at the last logic frame.
    #[inline(never)]
    pub fn nearest_in_range(&self, field: &Field, range: &Range) -> Option<Self> {
        let around = |at: f32, [a, b]: [f32; 2]| [at + a.min(b) - 8.0, at + a.max(b) + 8.0];
        let x = around(self.x(), range.x.map(|end| end as f32 * self.ahead()));
        let z = around(self.z(), range.z.map(|end| end as f32));
        let (team, mut best) = (usize::from(self.is(Mark::SecondTeam)), None::<(f32, u32)>);
        let hunts_friends = self.is(Mark::SeeksFriends) || self.is(Mark::SeeksFriendNpcs);
        for grid in [1 - team, team].into_iter().take(1 + usize::from(hunts_friends)) {
            field.grids.borrow()[grid].within(crate::lanes::Portable, x, z, |place| {
                let Some(other) = self.block.at(place).filter(|other| !self.same_as(other)) else { return };
                let key = (self.distance_to(&other), place);
                if best.is_none_or(|best| key < best) && self.wants(&other) && self.in_range(&other, range) {
                    best = Some(key);
                }
            });
        }
        self.follow(best.map(|(_, place)| place))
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
