//! What an unblocked blow does to its target.

use super::blow::Blow;
use super::damage::bounded;
use crate::lanes::{Float, Int, Lanes, Mask, record};
use crate::model::NoDrop;

record! {
    /// A target's state after a hit.
    pub struct Hit {
        /// Its guard was spent, so it takes no damage and no effects.
        spent: Mask,
        /// The hit counts towards a knockdown.
        counted: Mask,
        /// Its knockdown count afterwards, if counted.
        knockdown_count: Float,
        /// It is knocked down.
        down: Mask,
        /// It is frozen.
        frozen: Mask,
        /// The force gets past `nopain`, `noreflect` and the pain threshold.
        flinches: Mask,
        /// The force after offense and defense.
        damage: Int,
        /// Its health afterwards.
        health: Int,
    }
}

/// Applies the knockdown count, the effects that decide a fall, and the damage.
#[inline(always)]
pub fn take<L: Lanes>(blow: &Blow<L>) -> Hit<L> {
    let spent = blow.guard_spent();
    let counted = !(blow.down | blow.painless);
    let knockdown_count = blow.knockdown_count - blow.knockdown.replace(spent, 0).to_float() * blow.knockdown_factor;
    let toppled = blow.down | (counted & knockdown_count.lt(0.0));

    // A freeze holds its target up, and any hit on a frozen one shatters the ice and floors it.
    let frozen = blow.freezes & !blow.frozen;
    let floored = ((toppled & !frozen) | blow.frozen) & blow.no_drop.eq(NoDrop::Drops as i32);
    let swatted = blow.airborne & !frozen & blow.no_drop.ne(NoDrop::NeverDrops as i32);
    let down = (floored | swatted) & !blow.painless;

    let damage = blow.defense.apply(blow.offense.apply(blow.force)).replace(spent, 0);
    let health = bounded(blow.health - damage).min(blow.max_health);
    let shrugs = blow.pain_threshold.ne(0) & blow.force.lt(blow.pain_threshold);
    Hit {
        spent,
        counted,
        knockdown_count,
        down: (spent & toppled) | (!spent & down),
        frozen: (spent & blow.frozen) | (!spent & frozen),
        flinches: !(blow.no_pain | blow.painless | shrugs),
        damage,
        health: health.replace(blow.merciful, health.max(1)),
    }
}
