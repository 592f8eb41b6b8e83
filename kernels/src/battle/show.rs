//! What each entity of a battle shows to the others as a tick begins.

use super::Field;
use super::grid::{Points, pack};
use crate::buffers::{Column, LANES, LaneSet, Mark, Slot, lanes_in, vectors};
use crate::entity::Entity;
use crate::lanes::{Float, Int, Lanes, Mask, One, Record, record};
use crate::step::Pass;

/// The marks that others can see. A glimpse has a bit for each, in this order, and then the four below.
pub(super) const SHOWN: [Mark; 14] = {
    use Mark::*;
    [
        Exposed, Invincible, Down, Rising, Attacking, Blocking, Jumping, Right, Raised, SecondTeam, IsFighter, IsNpc,
        Flies, Infantry,
    ]
};
pub(super) const MOVING: i32 = 1 << SHOWN.len();
pub(super) const WOUNDED: i32 = MOVING << 1;
const FACTIONAL: i32 = MOVING << 2;
/// It is alive, and above ground.
pub(super) const ABOUT: i32 = MOVING << 3;

pub(super) const fn bit(mark: Mark) -> i32 {
    let mut place = 0;
    while SHOWN[place] as usize != mark as usize {
        place += 1;
    }
    1 << place
}

/// Whether a glimpse is of a fighter of the other team, with no factions to think of.
#[inline(always)]
pub(super) fn is_plain_foe<L: Lanes>(own: Int<L>, theirs: Int<L>) -> Mask<L> {
    let foe = (own ^ theirs).has(const { bit(Mark::SecondTeam) });
    foe & theirs.has(const { bit(Mark::IsFighter) }) & !(own | theirs).has(FACTIONAL)
}

/// A packed span whose least end is the greater.
const NOWHERE: i32 = i32::MIN | 0x7fff;

#[derive(Default)]
pub(super) struct Shown {
    pub glimpse: Column<i32>,
    /// Its body on X, packed. It is empty unless an attack can reach it.
    pub body: Column<i32>,
    /// Its X and Z in the grids.
    mapped: [Column<f32>; 2],
}

record! {
    /// How far the bodies lie from their points in the grids, at the most.
    pub struct Margins {
        /// On X, of those that can be struck.
        along: Float,
        /// The same on Z.
        across: Float,
        /// The top of the highest.
        top: Float,
        /// On either axis, of anyone who stands or reaches.
        spread: Float,
    }
}

impl<L: Lanes> Margins<L> {
    #[inline(always)]
    pub(super) fn none(lanes: L) -> Self {
        let zero = lanes.float(0.0);
        Self { along: zero, across: zero, top: zero, spread: zero }
    }

    /// Those that hold for all its lanes.
    #[inline(always)]
    pub(super) fn widest(self) -> Margins<One> {
        (0..L::WIDTH).map(|lane| self.lane(lane)).fold(Margins::default(), Margins::join)
    }
}

impl Margins<One> {
    #[inline(always)]
    pub(super) fn join(self, other: Self) -> Self {
        Self {
            along: self.along.max(other.along),
            across: self.across.max(other.across),
            top: self.top.max(other.top),
            spread: self.spread.max(other.spread),
        }
    }
}

impl Default for Margins<One> {
    fn default() -> Self {
        Self::none(One)
    }
}

impl<L: Lanes> Pass<'_, '_, L> {
    /// Writes its glimpses, and with `remap` its points. Widens the margins. Touches no other slot.
    #[inline(always)]
    pub(super) fn show_itself(self, remap: bool, margins: &mut Margins<L>) {
        use Mark::*;
        let (me, shown) = (self.slot, &self.slot.sight.shown);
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
            shown.glimpse.set(at, glimpse.replace(at.mask(self.get(Factional)), glimpse | FACTIONAL));

            let (x, z, mapped) = (me.x.get(at), me.z.get(at), at.mask(self.get(Mapped)));
            if remap {
                shown.mapped[0].put(at, mapped, x);
                shown.mapped[1].put(at, mapped, z);
            }
            let body = me.body.extent(at).placed(me.stance(at));
            let open = at.mask(exposed) & me.immune_until.get(at).lt(self.now());
            shown.body.set(at, pack(body.x).replace(!open, NOWHERE));
            let (point_x, point_z) = (shown.mapped[0].get(at), shown.mapped[1].get(at));
            let along = (body.x.most.to_float() - point_x).max(point_x - body.x.least.to_float());
            let across = (body.z.most.to_float() - point_z).max(point_z - body.z.least.to_float());
            let drift = (x - point_x).abs().max((z - point_z).abs());
            let Margins { along: widest, across: deepest, top, spread } = *margins;
            *margins = Margins {
                along: widest.replace(open, widest.max(along)),
                across: deepest.replace(open, deepest.max(across)),
                top: top.replace(at.mask(exposed), top.max(body.y.most.to_float())),
                spread: spread
                    .replace(mapped, spread.max(drift.replace(at.mask(exposed), drift.max(along).max(across)))),
            };
        }
    }
}

#[inline(always)]
pub(super) fn add_points(points: &mut Points, slot: &Slot, set: LaneSet) {
    for lane in lanes_in(set) {
        points.push([slot.x.lane(lane).get(), slot.z.lane(lane).get()], (slot.index * LANES + lane) as u32);
    }
}

impl Field {
    /// Sorts the points into a grid for each team's fighters, and one for all else that has a body.
    pub(super) fn list_points<'s, 't: 's>(&self, slots: impl Iterator<Item = &'s Slot<'t>>) {
        use Mark::*;
        let mut points = self.points.borrow_mut();
        points.iter_mut().for_each(Points::clear);
        for slot in slots {
            let creatures = slot.get(IsFighter) | slot.get(IsNpc) | slot.get(Waiting);
            let sets = [creatures & !slot.get(SecondTeam), creatures & slot.get(SecondTeam), !creatures];
            for (points, set) in points.iter_mut().zip(sets) {
                add_points(points, slot, set & slot.get(Mapped));
            }
        }
    }
}

impl Entity<'_, '_> {
    #[inline(always)]
    pub(super) fn glimpse(&self) -> i32 {
        self.slot.sight.shown.glimpse.lane(self.lane).get()
    }

    #[inline(always)]
    pub(super) fn mapped(&self) -> [f32; 2] {
        self.slot.sight.shown.mapped.each_ref().map(|axis| axis.lane(self.lane).get())
    }

    /// Whether an attack could reach it as the tick began.
    #[inline(always)]
    pub(super) fn showed_a_body(&self) -> bool {
        self.slot.sight.shown.body.lane(self.lane).get() != NOWHERE
    }
}
