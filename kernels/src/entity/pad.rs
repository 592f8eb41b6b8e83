//! A player's keys, and the history of presses that special moves are read from.

use std::cell::RefMut;

use super::Entity;
use crate::buffers::Mark;
use crate::model::{Keys, Role};

/// The history is wiped after this many ticks without a press.
const MEMORY: i32 = 50;
const HISTORY: usize = 32;

/// A jump that waits for `jumpdelay` to play.
#[derive(Clone, Copy)]
pub(super) struct TakeOff {
    pub velocity: [f32; 3],
    pub role: Role,
}

#[derive(Default)]
pub(crate) struct Pad {
    pub held: Keys,
    /// Pressed, and neither used nor released since.
    pub fresh: Keys,
    /// Attack has been let go since the last think.
    pub(super) attack_released: bool,
    /// When the Attack that is still held was used.
    pub(super) charging_since: Option<i32>,
    /// When `turndelay` is over.
    pub(super) turn_at: Option<i32>,
    pub(super) take_off: Option<TakeOff>,
    /// The new presses of each tick that had any, newest first.
    history: [Keys; HISTORY],
    /// When the newest two were.
    pressed_at: [i32; 2],
}

impl Pad {
    /// Whether the newest presses hold these steps, oldest first.
    pub(super) fn matches(&self, steps: &[Keys], now: i32) -> bool {
        let recent = now - self.pressed_at[0] <= MEMORY && (1..=HISTORY).contains(&steps.len());
        recent && steps.iter().rev().zip(&self.history).all(|(step, pressed)| pressed.contains(*step))
    }

    /// The ticks between the newest two steps.
    pub(super) fn last_gap(&self) -> i32 {
        self.pressed_at[0] - self.pressed_at[1]
    }

    /// Uses up a key if it is fresh.
    pub(super) fn take(&mut self, keys: Keys) -> bool {
        let fresh = self.fresh.contains(keys);
        if fresh {
            self.fresh -= keys;
        }
        fresh
    }

    /// Uses up the newest step, so that a third tap does not count as a second again.
    pub(super) fn forget_newest(&mut self) {
        self.history.rotate_left(1);
        self.history[HISTORY - 1] = Keys::empty();
    }
}

impl<'b> Entity<'b, '_> {
    pub fn pad(&self) -> RefMut<'b, Pad> {
        RefMut::map(self.state().extras.borrow_mut(), |extras| &mut extras.pad)
    }

    /// The keys for forwards and backwards.
    pub fn forward_and_back(&self) -> [Keys; 2] {
        if self.is(Mark::Right) { [Keys::RIGHT, Keys::LEFT] } else { [Keys::LEFT, Keys::RIGHT] }
    }

    /// Holds these keys down and lets go of the rest. Those in `again` are let go and pressed anew.
    pub fn hold_keys(&self, keys: Keys, again: Keys) {
        let ([forward, back], now) = (self.forward_and_back(), self.now());
        let mut pad = self.pad();
        let kept = pad.held & (keys - again);
        let mut pressed = keys - kept;
        pad.attack_released |= (pad.held - kept).contains(Keys::ATTACK);
        pad.fresh = pad.fresh & kept | pressed;
        pad.held = keys;
        if !pressed.is_empty() {
            pressed.set(Keys::FORWARD, pressed.contains(forward));
            pressed.set(Keys::BACK, pressed.contains(back));
            if now - pad.pressed_at[0] > MEMORY {
                pad.history = Default::default();
            }
            if now != pad.pressed_at[0] || pad.history[0].is_empty() {
                pad.history.rotate_right(1);
                pad.history[0] = Keys::empty();
                pad.pressed_at = [now, pad.pressed_at[0]];
            }
            pad.history[0] |= pressed;
        }
    }
}
