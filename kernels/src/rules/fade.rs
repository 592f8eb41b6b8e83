//! How an effect looks `age` ticks after it began. Only a picture of a fight needs these.

use super::flight::GRAVITY;
use crate::model::Ticks;

/// How strongly a blink shows, from 256 at the hit to 0 at its end.
pub fn blink_strength(age: Ticks, length: Ticks) -> i32 {
    256 - progress(age, length)
}

/// How much of a dissolving body can be seen, from 256 to 0.
pub fn visible_share(age: Ticks, length: Ticks) -> i32 {
    256 - progress(age, length)
}

/// A damage number's height above where it began. It is thrown so as to come back down as it ends.
pub fn number_height(age: Ticks, length: Ticks) -> f32 {
    let pull = -GRAVITY / 4.0;
    pull * age as f32 * (length - age) as f32 / 2.0
}

/// A damage number's size and opacity, from 1 to 0.
pub fn number_presence(age: Ticks, length: Ticks) -> f32 {
    (256 - progress(age, length)) as f32 / 256.0
}

fn progress(age: Ticks, length: Ticks) -> i32 {
    (256 * i64::from(age.max(0))).checked_div(length.into()).map_or(256, |part| part.clamp(0, 256) as i32)
}
