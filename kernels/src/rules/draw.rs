//! Random draws, keyed by what they decide.
//!
//! A draw is a hash of an entity's stream, the tick and the purpose. Nothing advances, so a draw that is skipped or
//! added moves no other, and two variants of a fight stay paired for as long as they can.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::lanes::{Float, Int, Lanes};

/// What a draw decides. Its place in this list keys the draw, so a new one goes last.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each names the decision")]
pub enum Purpose {
    BlockOdds,
    Anticipation,
    Grab,
    Hold,
    RiseAttack,
    JumpCoin,
    AntiAirNerve,
    AttackNerve,
    JumpNerve,
    Hesitation,
    WindUp,
    Special,
    Choice,
    BackOff,
    Style,
    SampleMove,
    Sidestep,
    SidestepX,
    SidestepZ,
    Entrance,
    Mistake,
    Plan,
    Guard,
    Timing,
    Luck,
    Reload,
    Sparks,
    SparkSystem,
    Smoke,
    Nerves,
    Wander,
    Cosmetics,
    Denial,
}

/// The 64 bits that key all of one entity's draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stream(pub u64);

impl Stream {
    /// The stream of one member in one fight.
    pub fn of_member(seed: u64, fight: u64, team: u8, index: u16) -> Self {
        Self(0).child(seed).child(fight).child(u64::from(team) << 16 | u64::from(index))
    }

    /// The stream of the `nth` thing that this one's entity spawns.
    pub fn child(self, nth: u64) -> Self {
        Self(SplitMix64::seed_from_u64(self.0 ^ nth).next_u64())
    }

    /// The halves that [`bits`] takes, for a fight that began at `start` on the clock.
    pub fn keys(self, start: i32) -> [i32; 2] {
        [(self.0 as i32).wrapping_sub(start.wrapping_mul(TICK_STEP)), (self.0 >> 32) as i32]
    }
}

const TICK_STEP: i32 = 0x9e37_79b9_u32 as i32;
const PURPOSE_STEP: i32 = 0x85eb_ca6b_u32 as i32;

/// 32 random bits.
#[inline(always)]
pub fn bits<L: Lanes>(keys: [Int<L>; 2], clock: i32, purpose: Purpose) -> Int<L> {
    let moment = scramble(keys[0] + clock.wrapping_mul(TICK_STEP));
    scramble(moment + keys[1] + (purpose as i32).wrapping_mul(PURPOSE_STEP))
}

/// From 0 up to but not including 1.
#[inline(always)]
pub fn uniform<L: Lanes>(bits: Int<L>) -> Float<L> {
    bits.shr_unsigned(8).to_float() * (1.0 / 16_777_216.0)
}

/// A one-to-one mix, with the constants of Chris Wellons's `lowbias32`.
#[inline(always)]
fn scramble<L: Lanes>(x: Int<L>) -> Int<L> {
    let x = (x ^ x.shr_unsigned(16)) * 0x7feb_352d;
    let x = (x ^ x.shr_unsigned(15)) * 0x846c_a68b_u32 as i32;
    x ^ x.shr_unsigned(16)
}
