//! The roll for damage sparks, and how long a particle lives.

use crate::lanes::{Float, Int, Lanes, Mask};

/// When a unit sparks.
#[derive(Clone, Copy)]
pub struct Lines<L: Lanes> {
    /// It rolls while its health is below this.
    pub yellow: Int<L>,
    /// And below this it rolls with the red chance.
    pub red: Int<L>,
    /// The chance in a frame.
    pub yellow_chance: Float<L>,
    /// The chance in a frame.
    pub red_chance: Float<L>,
}

/// Whether a unit whose spark slot is free starts to spark in this frame. `draw` is from 0 to 1.
#[inline(always)]
pub fn roll<L: Lanes>(health: Int<L>, lines: Lines<L>, draw: Float<L>) -> Mask<L> {
    health.lt(lines.yellow) & draw.lt(lines.yellow_chance.replace(health.lt(lines.red), lines.red_chance))
}

/// The least health whose share of `full` is not below `line`.
pub fn least_at(line: f64, full: i32) -> i32 {
    let guess = (line * f64::from(full)).ceil() as i32;
    let reaches = |health: &i32| f64::from(*health) / f64::from(full) >= line;
    [guess.saturating_sub(1), guess].into_iter().find(reaches).unwrap_or(guess.saturating_add(1))
}

/// The first frame on which a spark thrown up from `height` is below the ground, if that is within `life`.
pub fn frames_aloft(height: i32, speed: i32, gravity: i32, life: i32) -> i32 {
    // Gravity counts twice in each step.
    let after = |n: i64| i64::from(height) + n * i64::from(speed) - i64::from(gravity) * (n * (n + 3) / 2);
    (1..life.min(1 << 12)).find(|&frames| after(frames.into()) < 0).unwrap_or(life)
}
