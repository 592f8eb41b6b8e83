//! Blows in a battle: found for everyone at once, then dealt in the order of places.

use super::grid::Grid;
use super::{Field, STEP};
use crate::buffers::{At, Block, Mark};
use crate::entity::Entity;
use crate::lanes::{Lanes, One, Portable};
use crate::model::Role;
use crate::step::Pass;

/// The places of an attacker and of a body that its boxes may touch.
pub(super) type Pair = [u32; 2];

impl<L: Lanes> Pass<'_, '_, L> {
    /// Lists what each attack box is near, given the bodies' margins. Writes to no slot.
    #[inline(always)]
    pub(super) fn find_contacts(self, grids: &[Grid; 3], margins: [f32; 2], pairs: &mut Vec<Pair>) {
        use Mark::*;
        for me in self.each(self.get(Swinging) & self.striking(self.active())) {
            let reach = me.slot.strike.extent(At::holding(One, me.lane)).placed(me.stance());
            let (team, first) = (usize::from(me.is(SecondTeam)), pairs.len());
            let in_danger = [1 - team, 2, team].into_iter().take(2 + usize::from(me.is(Reckless) || me.is(Blasted)));
            for grid in in_danger {
                grids[grid].touching(self.lanes, [reach.x, reach.z], margins, |place| {
                    let body = |it: &Entity| it.slot.body.extent(At::holding(One, it.lane)).placed(it.stance());
                    let open = |it: &Entity| it.showed_a_body() & (it.last_attack_id() != me.attack_id());
                    let touched = |it: Entity| open(&it) & reach.overlaps(body(&it)).get();
                    if self.block.at(place).is_some_and(touched) {
                        pairs.push([me.place(), place]);
                    }
                });
            }
            pairs[first..].sort_unstable();
        }
    }
}

impl Field {
    /// Whether a blow that could hurt the entity is within the range of its `block`.
    #[inline(never)]
    pub fn threatens(&self, me: &Entity) -> bool {
        let Some(range) = me.model().role(Role::Block).map(|block| &block.range) else { return false };
        let around = |at: f32, ends: [i32; 2]| {
            let reach = (ends[0] as f32).abs().max((ends[1] as f32).abs()) + STEP;
            [at - reach, at + reach]
        };
        let menaces = |other| !me.same_as(&other) && me.in_range(&other, range) && other.may_damage(me, false);
        let mut threatened = false;
        self.threats.borrow().0.within(Portable, around(me.x(), range.x), around(me.z(), range.z), |place| {
            threatened = threatened || me.follow(Some(place)).is_some_and(menaces);
        });
        threatened
    }
}

impl Block<'_> {
    /// Every blow is chosen before any lands, so two can kill each other. A body takes the first that reaches it.
    pub(super) fn deal_blows(&self, pairs: impl Iterator<Item = Pair>) {
        let mut sated = None;
        let choose = |[attacker, target]: Pair| {
            let (me, target) = (self.at(attacker)?, self.at(target)?);
            let open = target.immune_until() < self.now() && sated != Some(attacker);
            let contact = open.then(|| me.contact_with(&target)?.with_luck())??;
            target.set_immune_until(self.now());
            sated = me.animation().attack_one.then_some(attacker);
            Some((contact, contact.credit()))
        };
        let chosen: Vec<_> = pairs.filter_map(choose).collect();
        for (contact, credit) in &chosen {
            if contact.attacker.is(Mark::Present) && contact.target.is(Mark::Present) && !contact.is_juggled_out() {
                let blow = contact.blow();
                contact.apply_as(*credit, &blow, &blow.judge());
            }
        }
        for (contact, _) in chosen.iter().filter(|(contact, _)| contact.attacker.is(Mark::Swift)) {
            contact.attacker.after_touching();
        }
    }
}
