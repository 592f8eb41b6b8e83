//! What a blast does to one victim. Distances are leptons.

use crate::model::{Armor, Warfare, Warhead};

/// The leptons in a cell.
pub const CELL: f32 = 256.0;
/// How far a blast reaches.
pub const RADIUS: i32 = 384;

/// The damage of a blast of `damage`, which is above 0, at a distance.
///
/// The products are 64-bit, as in the game, where lanes hold 32 bits. A blast is rare enough to do without them.
pub fn damage(damage: i32, warhead: &Warhead, armor: Armor, prone: bool, distance: i32, warfare: &Warfare) -> i32 {
    let scaled = |damage: i32, factor: f64| (f64::from(damage) * factor) as i32;
    let damage = if prone { scaled(damage, warhead.prone).max(1) } else { damage };
    // So 0% is not immunity.
    let damage = scaled(damage, warhead.verses[armor as usize].into()).max(1);
    let falloff = (distance / warhead.spread.saturating_mul(3).max(2)).min(16);
    let damage = damage / falloff.max(1);
    if falloff < 4 { damage.max(warfare.min_damage) } else { damage }.min(warfare.max_damage)
}
