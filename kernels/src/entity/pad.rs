//! A player's keys, and the history of presses that special moves are read from.

use super::Entity;
use crate::buffers::Mark;
use crate::model::{Keys, Role};

/// The history is wiped after this many ticks without a press.
const MEMORY: i32 = 50;
const STEPS: usize = 32;

/// A jump that waits for `jumpdelay` to play.
#[derive(Clone, Copy)]
pub(crate) struct TakeOff {
    pub velocity: [f32; 3],
    pub role: Role,
}

/// The new presses of each tick that had any.
#[derive(Clone, Copy, Default)]
pub(crate) struct History {
    /// Newest first.
    steps: [Keys; STEPS],
    /// When the newest two were.
    pressed_at: [i32; 2],
}

impl History {
    /// Whether the newest presses hold these steps, oldest first.
    pub fn ends_with(&self, steps: &[Keys], now: i32) -> bool {
        let recent = now - self.pressed_at[0] <= MEMORY && (1..=STEPS).contains(&steps.len());
        recent && steps.iter().rev().zip(&self.steps).all(|(step, pressed)| pressed.contains(*step))
    }

    /// The ticks between the newest two steps.
    pub fn last_gap(&self) -> i32 {
        self.pressed_at[0] - self.pressed_at[1]
    }

    pub fn without_newest(mut self) -> Self {
        self.steps.copy_within(1.., 0);
        self.steps[STEPS - 1] = Keys::empty();
        self
    }

    fn with(mut self, pressed: Keys, now: i32) -> Self {
        if now - self.pressed_at[0] > MEMORY {
            self.steps = Default::default();
        }
        if now != self.pressed_at[0] || self.steps[0].is_empty() {
            self.steps.copy_within(..STEPS - 1, 1);
            self.steps[0] = Keys::empty();
            self.pressed_at = [now, self.pressed_at[0]];
        }
        self.steps[0] |= pressed;
        self
    }
}

impl Entity<'_, '_> {
    pub fn holds(&self, keys: Keys) -> bool {
        self.held().contains(keys)
    }

    pub fn is_fresh(&self, keys: Keys) -> bool {
        self.fresh().contains(keys)
    }

    /// Uses up keys if they are fresh.
    pub fn take_key(&self, keys: Keys) -> bool {
        let fresh = self.is_fresh(keys);
        if fresh {
            self.set_fresh(self.fresh() - keys);
        }
        fresh
    }

    pub fn has_typed(&self, steps: &[Keys]) -> bool {
        self.history().ends_with(steps, self.now())
    }

    /// The keys for forwards and backwards.
    pub fn forward_and_back(&self) -> [Keys; 2] {
        if self.is(Mark::Right) { [Keys::RIGHT, Keys::LEFT] } else { [Keys::LEFT, Keys::RIGHT] }
    }

    /// Holds these keys down and lets go of the rest. Those in `again` are let go and pressed anew.
    pub fn hold_keys(&self, keys: Keys, again: Keys) {
        let ([forward, back], kept) = (self.forward_and_back(), self.held() & (keys - again));
        let mut pressed = keys - kept;
        self.set_attack_released(self.attack_released() || (self.held() - kept).contains(Keys::ATTACK));
        self.set_fresh(self.fresh() & kept | pressed);
        self.set_held(keys);
        if !pressed.is_empty() {
            pressed.set(Keys::FORWARD, pressed.contains(forward));
            pressed.set(Keys::BACK, pressed.contains(back));
            self.set_history(self.history().with(pressed, self.now()));
        }
    }
}
