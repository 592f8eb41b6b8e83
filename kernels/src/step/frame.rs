//! A logic frame, which comes once in ten ticks: sparks, guns, marching and smoke.

use super::Pass;
use super::target::hostile;
use crate::buffers::{LaneSet, Mark, Slot, vectors};
use crate::entity::Footing;
use crate::lanes::Lanes;
use crate::model::LEPTONS_PER_PIXEL;
use crate::rules::draw::{self, Purpose};
use crate::rules::sparks::{self, Lines};

impl<'b, 't, L: Lanes> Pass<'b, 't, L> {
    #[inline(always)]
    pub(super) fn take_frame(self) {
        use Mark::*;
        let me = self.slot;
        let living = self.get(Present) & !(self.get(Dead) | self.get(Waiting) | self.get(Frozen));
        for entity in self.each(self.due(living & self.get(Prone), &me.stands_at)) {
            entity.stand_up();
        }
        for entity in self.each(self.at_most_yellow(living & self.get(SelfHeals))) {
            entity.heal_itself();
        }
        let surfaced = living & !self.get(Buried);
        self.roll_sparks(self.due(surfaced & self.get(Sparks), &me.sparks_until));
        if surfaced & self.get(Gunned) != 0 {
            self.face_targets(LaneSet::MAX);
            self.man_guns(surfaced & self.get(Gunned) & self.get(Idle));
        }
    }

    #[inline(always)]
    pub(super) fn give_off_smoke(self) {
        for entity in self.each(self.due(self.get(Mark::Smoking), &self.slot.puff_at)) {
            entity.puff();
        }
    }

    #[inline(always)]
    fn at_most_yellow(self, set: LaneSet) -> LaneSet {
        if set == 0 {
            return 0;
        }
        let mut near = 0;
        for at in vectors(self.lanes, set) {
            near |= at.set(self.slot.health.get(at).le(self.slot.yellow_top.get(at)));
        }
        set & near
    }

    #[inline(always)]
    fn roll_sparks(self, free: LaneSet) {
        if free == 0 {
            return;
        }
        let (me, mut sparking) = (self.slot, 0);
        for at in vectors(self.lanes, free) {
            let lines = Lines {
                yellow: me.yellow_line.get(at),
                red: me.red_line.get(at),
                yellow_chance: me.yellow_chance.get(at),
                red_chance: me.red_chance.get(at),
            };
            let draw = draw::uniform(self.block.draw(me.keys(at), Purpose::Sparks));
            sparking |= at.set(sparks::roll(me.health.get(at), lines, draw));
        }
        for entity in self.each(sparking & free) {
            entity.start_sparks();
        }
    }

    /// Copies the place of the nearest that its weapons can aim at. Gives the lanes that found one.
    #[inline(always)]
    fn find_quarry(self, gunners: LaneSet, quarry: &Slot) -> LaneSet {
        use Mark::*;
        let (me, mut found) = (self.slot, 0);
        for at in vectors(self.lanes, gunners) {
            quarry.distance.put(at, at.mask(LaneSet::MAX), self.lanes.float(f32::INFINITY));
        }
        for other in self.others() {
            let aims = other.get(Flies) & me.get(AimsAtAir) | !other.get(Flies) & me.get(AimsAtGround);
            let reachable = gunners & !other.get(Dead) & !other.get(Buried);
            let mut wanted = hostile(me, other, reachable & aims);
            if reachable & me.get(Mends) != 0 {
                let kin = !(me.get(SecondTeam) ^ other.get(SecondTeam) | me.get(Infantry) ^ other.get(Infantry));
                let patients = reachable & me.get(Mends) & kin & other.get(IsFighter);
                for at in vectors(self.lanes, patients) {
                    wanted |= patients & at.set(other.health.get(at).lt(other.max_health.get(at)));
                }
            }
            if wanted == 0 {
                continue;
            }
            for at in vectors(self.lanes, wanted) {
                let (x, z) = (other.x.get(at), other.z.get(at));
                let (dx, dz) = (x - me.x.get(at), z - me.z.get(at));
                let square = (dx * dx + dz * dz).min(f32::MAX);
                let takes = at.mask(wanted) & square.lt(quarry.distance.get(at));
                quarry.distance.put(at, takes, square);
                quarry.x.put(at, takes, x);
                quarry.z.put(at, takes, z);
                quarry.quarry.put(at, takes, self.lanes.int(other.index as i32));
            }
            found |= wanted;
        }
        found
    }

    #[inline(always)]
    fn man_guns(self, gunners: LaneSet) {
        let (me, quarry) = (self.slot, &*self.block.targets[0]);
        let found = self.find_quarry(gunners, quarry);
        let (mut far, mut near, mut reloading, mut to_the_right) = (0, 0, 0, 0);
        for at in vectors(self.lanes, found) {
            let distance = quarry.distance.get(at).sqrt();
            let leptons = (distance * LEPTONS_PER_PIXEL).trunc();
            quarry.distance.put(at, at.mask(found), distance);
            far |= at.set(leptons.gt(me.far_reach.get(at)));
            near |= at.set(leptons.lt(me.near_reach.get(at)));
            reloading |= at.set(me.reloaded_at.get(at).gt(self.now()));
            to_the_right |= at.set(quarry.x.get(at).gt(me.x.get(at)));
        }
        let marchers = self.get(Mark::Marches);
        me.put(Mark::Right, found & marchers, to_the_right);
        for entity in self.each(found & !(far | near | reloading)) {
            let (lane, leptons) = (entity.lane, quarry.distance.lane(entity.lane).get() * LEPTONS_PER_PIXEL);
            let other = self.block.view().or(self.block.slot(quarry.quarry.lane(lane).get() as usize));
            let target = other.and_then(|other| self.meet(&entity, other)).filter(|target| !target.is(Mark::Dead));
            let footing = target.map_or(Footing::Stand, |target| entity.engage(&target, leptons as i32));
            far |= LaneSet::from(footing == Footing::Advance) << lane;
            near |= LaneSet::from(footing == Footing::Retreat) << lane;
        }
        self.march(marchers & found & far, marchers & found & near & !far, quarry);
    }

    /// Steps straight towards the quarry, or away from it as far as the arena goes.
    #[inline(always)]
    fn march(self, advancing: LaneSet, retreating: LaneSet, quarry: &Slot) {
        use Mark::*;
        let (me, moving) = (self.slot, advancing | retreating);
        let stepped = self.get(Striding) | moving;
        if stepped == 0 {
            return;
        }
        let limping = self.at_most_yellow(moving & self.get(Drives));
        for at in vectors(self.lanes, stepped) {
            let (x, z, speed) = (me.x.get(at), me.z.get(at), me.march_speed.get(at));
            let speed =
                speed.replace(at.mask(limping), speed * 0.75).replace(at.mask(self.get(Prone)), speed * 2.0 / 3.0);
            // One that stands on its quarry backs off along the stage.
            let distance = quarry.distance.get(at);
            let (dx, distance) =
                ((quarry.x.get(at) - x).replace(distance.eq(0.0), 1.0), distance.replace(distance.eq(0.0), 1.0));
            let step = speed.min(distance).replace(at.mask(retreating), -speed) / distance;
            let to_x = (x + dx * step).max(x.min(0.0)).min(x.max(me.arena_width.get(at)));
            let to_z = (z + (quarry.z.get(at) - z) * step).max(me.z_min.get(at).min(z)).min(me.z_max.get(at).max(z));
            let (to_x, to_z) = (x.replace(at.mask(moving), to_x), z.replace(at.mask(moving), to_z));
            me.stride_x.put(at, at.mask(stepped), to_x - x);
            me.stride_z.put(at, at.mask(stepped), to_z - z);
            me.x.put(at, at.mask(moving), to_x);
            me.z.put(at, at.mask(moving), to_z);
        }
        me.put(Striding, stepped, moving);
    }
}
