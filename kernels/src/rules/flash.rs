//! Where a flash goes.

use crate::lanes::{Float, Int, Lanes};

/// The depth that a sum of sources picks. `usual` is what 0 picks.
#[inline(always)]
fn pick<L: Lanes>(source: Int<L>, attacker: Float<L>, target: Float<L>, usual: Float<L>) -> Float<L> {
    usual
        .replace(source.lt(0), attacker)
        .replace(source.le(-255), attacker.min(target))
        .replace(source.gt(0), target)
        .replace(source.ge(255), attacker.max(target))
}

/// The flash's own depth, from those of the attacker, the target and the contact point.
#[inline(always)]
pub fn depth<L: Lanes>(z_source: Int<L>, attacker: Float<L>, target: Float<L>, contact: Int<L>) -> Float<L> {
    pick(z_source, attacker, target, contact.to_float())
}

/// Its drawing layer.
#[inline(always)]
pub fn layer<L: Lanes>(source: Int<L>, adjust: Int<L>, attacker: Float<L>, target: Float<L>, own: Float<L>) -> Int<L> {
    pick(source, attacker, target, own).trunc() + adjust
}
