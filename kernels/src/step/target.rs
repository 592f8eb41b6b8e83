//! Finding a target.

use super::Pass;
use crate::battle::Field;
use crate::buffers::{Aim, At, LaneSet, Mark, Slot, lanes_in, sparse_vectors, vectors};
use crate::entity::Entity;
use crate::lanes::{Lanes, Mask, apart};
use crate::rules::overlap::Span;

/// The target of each lane that found one.
#[derive(Clone, Copy)]
pub(crate) struct Target<'b, 't> {
    pub found: LaneSet,
    /// The targets' own slot if they all share one, else a copy of their place, velocity and [`SEEN`] marks.
    pub slot: &'b Slot<'t>,
}

/// The marks of a target that a decision may read.
const SEEN: [Mark; 9] = {
    use Mark::*;
    [Exposed, Invincible, Down, Rising, Attacking, Blocking, Jumping, Right, Raised]
};

impl<'b, 't> Target<'b, 't> {
    #[inline(always)]
    pub fn get(self, mark: Mark) -> LaneSet {
        self.slot.get(mark) & self.found
    }

    /// It cannot be hit just now, and is not simply between frames.
    #[inline(always)]
    pub fn untouchable(self) -> LaneSet {
        !self.get(Mark::Exposed) & (self.get(Mark::Down) | self.get(Mark::Attacking))
    }

    #[inline(always)]
    pub fn of(self, seeker: &Entity<'b, 't>) -> Entity<'b, 't> {
        Entity { slot: self.slot, ..*seeker }
    }
}

/// The lanes of a set in which the entity of `seeker` is hostile to that of `other`.
#[inline(always)]
pub(super) fn hostile<'t>(seeker: &Slot<'t>, other: &Slot<'t>, set: LaneSet) -> LaneSet {
    use Mark::*;
    let foes = seeker.get(SecondTeam) ^ other.get(SecondTeam);
    let seeks = |foe: Mark, friend: Mark| foes & seeker.get(foe) | !foes & seeker.get(friend);
    let fighters = other.get(IsFighter) & seeks(SeeksFoes, SeeksFriends);
    let mut hostile = set & (fighters | other.get(IsNpc) & seeks(SeeksFoeNpcs, SeeksFriendNpcs));
    // A copy in a battle is not `Present`, and was chosen for being hostile.
    for lane in lanes_in(hostile & (seeker.get(Factional) | other.get(Factional)) & other.get(Present)) {
        let [own, theirs] = [seeker, other].map(|slot| slot.states[lane].factions());
        hostile ^= LaneSet::from(own.hostile_groups & theirs.groups == 0) << lane;
    }
    hostile
}

impl<'b, 't, L: Lanes> Pass<'b, 't, L> {
    /// Goes through the living hostiles in spawn order. A later one takes the place of the choice so far if that is
    /// not exposed or is invincible, or if the later one is ahead and nearer.
    #[inline(always)]
    pub fn find_target(self, seekers: LaneSet, aim: Option<Aim>) -> Target<'b, 't> {
        if let Some((field, aim)) = self.block.field.as_ref().zip(aim) {
            return apart!(self.lanes, self.find_in_battle(field, seekers, aim));
        }
        let mut target = Target { found: 0, slot: self.slot };
        for other in self.others() {
            let candidates = hostile(self.slot, other, seekers) & !other.get(Mark::Dead);
            if candidates == 0 {
                continue;
            }
            let mut eligible = 0;
            for at in vectors(self.lanes, candidates) {
                let apart = self.slot.x.get(at).ne(other.x.get(at)) | self.slot.z.get(at).ne(other.z.get(at));
                eligible |= at.set(match aim {
                    Some(aim) => apart & self.in_range(at, aim, other),
                    None => apart,
                });
            }
            eligible &= candidates;
            if target.found == 0 {
                target = Target { found: eligible, slot: other };
            } else if eligible != 0 {
                let copy = &*self.block.targets[usize::from(aim.is_some())];
                if !std::ptr::eq(target.slot, copy) {
                    self.prefer(Target { found: 0, slot: copy }, target.slot, target.found);
                    target.slot = copy;
                }
                self.prefer(target, other, eligible);
                target.found |= eligible;
            }
        }
        target
    }

    /// The nearest enemy in a range, for those whose nearest of all is not beyond it. Only its X and marks are copied.
    #[inline(always)]
    fn find_in_battle(self, field: &Field, seekers: LaneSet, aim: Aim) -> Target<'b, 't> {
        let (me, [copy, nearest], mut close) = (self.slot, &self.block.targets, 0);
        for at in sparse_vectors(self.lanes, seekers) {
            let range = me.range(aim).extent(at);
            let reach = |span: Span<L>| span.least.to_float().abs().max(span.most.to_float().abs());
            close |= at.set((nearest.x.get(at) - me.x.get(at)).abs().le(reach(range.x) + reach(range.z)));
        }
        let found = self.those(seekers & close & (nearest.get(Mark::IsFighter) | nearest.get(Mark::IsNpc)), |entity| {
            let target = entity.nearest_in_range(field, &me.range(aim).read(entity.lane));
            target.inspect(|target| target.show_to(&Entity { slot: copy, ..*entity })).is_some()
        });
        Target { found, slot: copy }
    }

    /// Copies `other` over the choice so far, in the eligible lanes where it is the better.
    #[inline(always)]
    fn prefer(self, choice: Target, other: &Slot, eligible: LaneSet) {
        apart!(self.lanes, self.copy_if_better(choice, other, eligible));
    }

    #[inline(always)]
    fn copy_if_better(self, choice: Target, other: &Slot, eligible: LaneSet) {
        let (me, copy) = (self.slot, choice.slot);
        let (firm, mut taken) = (choice.get(Mark::Exposed) & !choice.get(Mark::Invincible), 0);
        for at in vectors(self.lanes, eligible) {
            let (dx, dz) = (other.x.get(at) - me.x.get(at), other.z.get(at) - me.z.get(at));
            let distance = dx.abs() + dz.abs();
            let ahead = !(dx.gt(0.0) ^ at.mask(me.get(Mark::Right)));
            let takes = at.mask(eligible) & (at.mask(!firm) | ahead & distance.lt(copy.distance.get(at)));
            copy.distance.put(at, takes, distance);
            copy.x.put(at, takes, other.x.get(at));
            copy.y.put(at, takes, other.y.get(at));
            copy.z.put(at, takes, other.z.get(at));
            copy.base.put(at, takes, other.base.get(at));
            copy.vx.put(at, takes, other.vx.get(at));
            copy.vz.put(at, takes, other.vz.get(at));
            taken |= at.set(takes);
        }
        for mark in SEEN {
            copy.put(mark, taken, other.get(mark));
        }
    }

    #[inline(always)]
    pub(super) fn in_range(self, at: At<L>, aim: Aim, other: &Slot) -> Mask<L> {
        let (me, range) = (self.slot, self.slot.range(aim));
        let within = range.extent(at).reaches(me.stance(at), other.stance(at));
        if me.get(Mark::Raised) | other.get(Mark::Raised) == 0 {
            return within;
        }
        within & !range.floor(at).excludes(other.base.get(at).trunc() - me.base.get(at).trunc())
    }

    /// The lanes of a set that have `other` in range.
    #[inline(always)]
    pub(super) fn reaching(self, set: LaneSet, aim: Aim, other: &Slot) -> LaneSet {
        if set == 0 {
            return 0;
        }
        let mut within = 0;
        for at in vectors(self.lanes, set) {
            within |= at.set(self.in_range(at, aim, other));
        }
        within & set
    }
}
