//! Gravity.

use crate::lanes::{Float, Lanes, Mask};

/// What a tick adds to the Y velocity of a model with no antigravity.
pub const GRAVITY: f32 = -0.05;

/// Whether a height is off the floor.
#[inline(always)]
pub fn airborne<L: Lanes>(y: Float<L>, base: Float<L>) -> Mask<L> {
    (y - base).abs().ge(0.1)
}

/// One tick of rising or falling.
pub struct Fall<L: Lanes> {
    /// The new height.
    pub y: Float<L>,
    /// The new Y velocity.
    pub vy: Float<L>,
    /// It is off the floor.
    pub airborne: Mask<L>,
    /// It has come down on the floor.
    pub lands: Mask<L>,
}

/// Moves by half the velocity, then applies gravity.
#[inline(always)]
pub fn fall<L: Lanes>(y: Float<L>, vy: Float<L>, base: Float<L>, gravity: Float<L>) -> Fall<L> {
    let y = y + vy * 0.5;
    let vy = (vy + gravity).max(-6.0).min(100.0);
    let airborne = airborne(y, base);
    Fall { y, vy, airborne, lands: vy.le(0.0) & (y.le(base) | !airborne) }
}
