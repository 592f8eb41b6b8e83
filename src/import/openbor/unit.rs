//! From a number as a file writes it to a number as the kernels hold it, and back.

use std::ops::RangeInclusive;

use super::text;
use crate::kernels::model::{
    AirCancel, AutoLand, BlockConfig, ChipRoute, Corpse, CounterWhen, DamageOverTime, Direction, FallDie, FollowWhen,
    Ground, NoDrop, Payment, Placement, SpecialKey, SummonKill, TICKS_PER_SECOND, WeaponLoss,
};

/// About a month, which leaves room to add two times.
const MAX_TICKS: f64 = 5e8;
/// Mods put a box millions of pixels away to turn it off.
const MAX_PIXELS: f64 = 1e8;
const MAX_SIZE: f64 = 1e6;

/// What a number measures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Int,
    Pixels,
    Ticks,
    /// Whole hundredths of a second.
    Centis,
    Seconds,
    WholeSeconds,
    Float,
    /// A fraction that may start at its point, as may the next three.
    Loose,
    Tenths,
    /// Tenths, kept within 0.5 and 30.
    Speed,
    Hundredths,
    /// A frame's number, or `this` for the next frame to be added.
    Frame,
    /// 0 or 1.
    Switch,
    /// One of the modes from the first to the second.
    Mode(i8, i8),
}

impl Unit {
    pub fn is_whole(self) -> bool {
        !matches!(self, Self::Seconds | Self::Float | Self::Loose | Self::Tenths | Self::Speed | Self::Hundredths)
    }

    pub fn is_choice(self) -> bool {
        matches!(self, Self::Switch | Self::Mode(..))
    }

    pub fn range(self) -> RangeInclusive<f64> {
        let most = match self {
            Self::Switch => return 0.0..=1.0,
            Self::Mode(first, last) => return first.into()..=last.into(),
            Self::Int => i32::MAX.into(),
            Self::Pixels => MAX_PIXELS,
            Self::Ticks | Self::Centis | Self::Seconds | Self::WholeSeconds => MAX_TICKS / self.scale(),
            _ => MAX_SIZE,
        };
        -most..=most
    }

    pub fn parse(self, word: &str) -> Option<f64> {
        match self {
            Self::Loose | Self::Tenths | Self::Speed | Self::Hundredths => text::loose_fraction(word),
            Self::Seconds | Self::Float => text::fraction(word),
            _ => text::whole(word),
        }
    }

    /// The engine works in 32-bit floats, and the rounding shows in a fight.
    pub fn to_model(self, value: f64) -> f64 {
        match self {
            Self::Tenths => f64::from(value as f32 / 10.0),
            Self::Speed => f64::from((value as f32 / 10.0).clamp(0.5, 30.0)),
            Self::Hundredths => f64::from(value as f32 / 100.0),
            Self::Seconds => f64::from(value as f32 * TICKS_PER_SECOND as f32),
            _ => value * self.scale(),
        }
    }

    pub fn to_game(self, value: f64) -> f64 {
        let value = value / self.scale();
        // By way of its shortest digits, so that a 32-bit 1.2 is 1.2.
        if self.is_whole() { value } else { (value as f32).to_string().parse().unwrap_or(value) }
    }

    fn scale(self) -> f64 {
        match self {
            Self::Centis => 2.0,
            Self::Seconds | Self::WholeSeconds => TICKS_PER_SECOND.into(),
            Self::Tenths | Self::Speed => 0.1,
            Self::Hundredths => 0.01,
            _ => 1.0,
        }
    }
}

/// Something that holds one number.
pub trait Cell {
    fn load(&self) -> f64;
    fn store(&mut self, value: f64);
}

impl Cell for i32 {
    fn load(&self) -> f64 {
        match *self {
            Self::MIN => f64::NEG_INFINITY,
            Self::MAX => f64::INFINITY,
            other => other.into(),
        }
    }
    fn store(&mut self, value: f64) {
        *self = value as Self;
    }
}

macro_rules! plain {
    ($($kind:ty)*) => {$(
        impl Cell for $kind {
            fn load(&self) -> f64 {
                (*self).into()
            }
            fn store(&mut self, value: f64) {
                *self = value as Self;
            }
        }
    )*};
}
plain!(f32 u16 u8);

impl Cell for bool {
    fn load(&self) -> f64 {
        (*self).into()
    }
    fn store(&mut self, value: f64) {
        *self = value != 0.0;
    }
}

/// A frame. One below 0 is never reached.
impl Cell for Option<u16> {
    fn load(&self) -> f64 {
        self.map_or(-1.0, f64::from)
    }
    fn store(&mut self, value: f64) {
        *self = (value >= 0.0).then_some(value as u16);
    }
}

/// A setting that may be unset, and what it then amounts to.
pub struct Or<'a, T>(pub &'a mut Option<T>, pub T);

impl<T: Cell + Copy> Cell for Or<'_, T> {
    fn load(&self) -> f64 {
        self.0.unwrap_or(self.1).load()
    }
    fn store(&mut self, value: f64) {
        self.0.insert(self.1).store(value);
    }
}

/// A switch that the kernels hold the other way round.
pub struct Not<'a>(pub &'a mut bool);

impl Cell for Not<'_> {
    fn load(&self) -> f64 {
        (!*self.0).load()
    }
    fn store(&mut self, value: f64) {
        *self.0 = value == 0.0;
    }
}

impl Cell for BlockConfig {
    fn load(&self) -> f64 {
        self.bits().into()
    }
    fn store(&mut self, value: f64) {
        *self = Self::from_bits_truncate(value as u8);
    }
}

/// Some block flags, of which the value N sets the first N.
pub struct Flags<'a>(pub &'a mut BlockConfig, pub BlockConfig);

impl Cell for Flags<'_> {
    fn load(&self) -> f64 {
        (*self.0 & self.1).bits().count_ones().into()
    }
    fn store(&mut self, value: f64) {
        let count = self.1.bits().count_ones();
        let on = if count == 1 {
            u32::from(value != 0.0)
        } else {
            Some(value as u32).filter(|on| *on <= count).unwrap_or(0)
        };
        self.1.iter().zip(0..).for_each(|(flag, index)| self.0.set(flag, index < on));
    }
}

/// MODE of `dot`, as its three flags: health, MP, non-lethal.
const DOT_MODES: [[bool; 3]; 6] = [
    [false, false, false],
    [true, false, true],
    [false, true, false],
    [true, true, true],
    [true, false, false],
    [true, true, false],
];

impl Cell for DamageOverTime {
    fn load(&self) -> f64 {
        DOT_MODES.iter().position(|mode| *mode == [self.health, self.mp, self.non_lethal]).unwrap_or(0) as f64
    }
    fn store(&mut self, value: f64) {
        [self.health, self.mp, self.non_lethal] = *DOT_MODES.get(value as usize).unwrap_or(&DOT_MODES[0]);
    }
}

/// Modes by number. Any other number means the first listed.
macro_rules! modes {
    ($($kind:ty { $($number:literal => $mode:expr),* })*) => {$(
        impl Cell for $kind {
            fn load(&self) -> f64 {
                [$(($number, $mode)),*].into_iter().find(|row| row.1 == *self).map_or(0, |row| row.0).into()
            }
            fn store(&mut self, value: f64) {
                let rows = [$(($number, $mode)),*];
                *self = rows.into_iter().find(|row| row.0 == value as i32).unwrap_or(rows[0]).1;
            }
        }
    )*};
}

modes! {
    AirCancel { 0 => Self::Always, 1 => Self::WhenFinished, 2 => Self::Never }
    AutoLand { 0 => Self::ByKeys, 1 => Self::Always, 2 => Self::Never }
    SpecialKey {
        0 => Self::Special, 1 => Self::AttackAndJump, 2 => Self::Attack2, 3 => Self::Attack3, 4 => Self::Attack4
    }
    NoDrop { 0 => Self::Drops, 1 => Self::DropsInAir, 2 => Self::NeverDrops }
    FallDie { 0 => Self::Falls, 1 => Self::Dies, 2 => Self::FallsThenDies }
    Corpse { 0 => Self::Blinks, 1 => Self::BlinksLate, 2 => Self::Vanishes, 3 => Self::Stays }
    SummonKill { 0 => Self::Nobody, 1 => Self::Summoned, 2 => Self::AllSpawned }
    WeaponLoss { 0 => Self::OnHit, 1 => Self::OnFall, 2 => Self::Never, 3 => Self::Never }
    ChipRoute { 0 => Self::Global, -1 => Self::Health, 1 => Self::MpFirst, 2 => Self::MpOnly, 3 => Self::Both }
    Payment { 0 => Self::MpThenHealth, 1 => Self::Mp, 2 => Self::Health }
    FollowWhen { 1 => Self::Always, 2 => Self::Hostile, 3 => Self::Hit, 4 => Self::Grabbable, 5 => Self::Blocked }
    CounterWhen { 1 => Self::Survivable, 3 => Self::Blockable, 4 => Self::Always }
    Placement { 2 => Self::Absolute, 0 => Self::Parent, 1 => Self::Screen }
    Ground { 0 => Self::Standing, 1 => Self::Either, 2 => Self::Lying }
    Direction {
        0 => Self::Usual, 1 => Self::Same, -1 => Self::Opposite, 2 => Self::Right, -2 => Self::Left,
        3 => Self::Facing, 4 => Self::Averted
    }
    // `facing`. A stage that does not scroll counts as one that scrolls to the right.
    Option<bool> { 0 => None, 1 => Some(true), 2 => Some(false), 3 => Some(true) }
}
