//! The rolls that a wound brings. `draw` is from 0 to 4095, and a chance is a number out of 4096.

use crate::Response;

/// Whether a survived hit hurts: the chance is `gain` times the damage over the health before it.
pub fn hurts(draw: u32, gain: i32, damage: i32, health_before: i32) -> bool {
    i64::from(draw) * i64::from(health_before) < i64::from(gain) * i64::from(damage)
}

/// Whether it hurts critically: the chance is `most` times the share of health that is gone.
pub fn hurts_critically(draw: u32, most: i32, health: i32, full: i32) -> bool {
    i64::from(draw) * i64::from(full) < i64::from(most) * (i64::from(full) - i64::from(health))
}

/// The responses of an intelligence, with their weights in sixteenths.
pub fn responses(intelligence: u8) -> [(Response, u32); 4] {
    let weights = [[0, 0, 16, 0], [10, 0, 6, 0], [6, 5, 3, 2], [4, 4, 1, 7]][usize::from(intelligence.min(3))];
    let kinds = [Response::Crawl, Response::HoldLimb, Response::Confusion, Response::Beg];
    std::array::from_fn(|kind| (kinds[kind], weights[kind]))
}
