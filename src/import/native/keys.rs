//! The words of the short form, which TOML files, spreadsheets and parameter paths share.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

/// What a key describes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Fighter,
    Move,
}

/// What a key's number counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Frames,
    /// Frames, which may be below 0.
    Advantage,
    Points,
    /// The roster's own unit of distance.
    Distance,
    /// That unit each second.
    Speed,
    Share,
    Factor,
    Weight,
    /// Frames a second.
    Rate,
    Switch,
}

impl Unit {
    pub fn range(self) -> RangeInclusive<f64> {
        match self {
            Self::Frames => 0.0..=100_000.0,
            Self::Advantage => -100_000.0..=100_000.0,
            Self::Points => 0.0..=1e9,
            Self::Distance | Self::Speed => 0.0..=1e6,
            Self::Share | Self::Switch => 0.0..=1.0,
            Self::Factor => 0.0..=20.0,
            Self::Weight => 0.0..=600.0,
            Self::Rate => 1.0..=1000.0,
        }
    }

    pub fn is_time(self) -> bool {
        matches!(self, Self::Frames | Self::Advantage)
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Points | Self::Switch)
    }
}

pub struct Spec {
    pub name: &'static str,
    pub scope: Scope,
    pub unit: Unit,
    /// Other headings of its column, as [`squeezed`] leaves them.
    synonyms: &'static str,
    pub about: &'static str,
}

macro_rules! keys {
    ($($scope:ident { $($key:ident $name:literal $unit:ident $synonyms:literal $about:literal)* })*) => {
        /// One figure of a fighter or of a move.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Key { $($($key,)*)* }

        impl Key {
            pub const ALL: &[Self] = &[$($(Self::$key,)*)*];

            pub fn spec(self) -> &'static Spec {
                static SPECS: &[Spec] = &[$($(Spec {
                    name: $name, scope: Scope::$scope, unit: Unit::$unit, synonyms: $synonyms, about: $about,
                },)*)*];
                &SPECS[self as usize]
            }
        }
    };
}

keys! {
    Fighter {
        Health "health" Points "hp life hitpoints maxhp maxhealth healthpoints vitality" "Its full health."
        Speed "speed" Speed "walkspeed movespeed movementspeed walkingspeed" "The distance that it walks in a second."
        BlockChance "block_chance" Share "blockrate guardchance blockprobability"
            "The chance that it blocks a blow, unless it is in a move or in hitstun."
        GuardPoints "guard_points" Points "guardgauge guardmeter guardbar guardhp"
            "Its guard gauge. Once that is empty, the next blow breaks the guard. 0 means no gauge."
        GuardRate "guard_rate" Points "guardregen guardrecovery" "The guard points that it regains each second."
        GuardBreak "guard_break" Frames "guardbreakstun guardcrush" "How long a broken guard stuns it."
        Chip "chip" Share "chipratio chiprate" "The share of a blocked blow that it still takes, rounded down."
        Hesitation "hesitation" Frames "" "The longest that the computer waits, once in range, before it attacks."
        FrameRate "frame_rate" Rate "fps framespersecond" "The frames in a second."
    }
    Move {
        Startup "startup" Frames "start windup" "The frames before the first active one."
        Active "active" Frames "" "The frames in which it can connect."
        Recovery "recovery" Frames "recover endlag rec" "The frames from then until the fighter can act."
        Damage "damage" Points "dmg damagemin mindamage mindmg dmgmin basedamage" "The health that it takes."
        DamageMax "damage_max" Points "maxdamage maxdmg dmgmax" "The top of its damage range."
        Reach "reach" Distance "range maxrange maxreach" "The greatest distance between the two at which it connects."
        MinReach "min_reach" Distance "minrange" "The computer does not use it from closer than this."
        GuardCost "guard_cost" Points "guarddamage guarddmg" "The guard points that it costs to block."
        Hitstun "hitstun" Frames "" "The frames after that of the hit in which the target cannot act."
        Blockstun "blockstun" Frames "guardstun" "The same after a block."
        OnHit "on_hit" Advantage "hitadvantage hitadv advantageonhit advonhit frameadvantageonhit"
            "How many frames sooner than the target the fighter can act. It stands in for `hitstun`."
        OnBlock "on_block" Advantage "blockadvantage blockadv advantageonblock advonblock onguard frameadvantageonblock"
            "The same after a block. It stands in for `blockstun`."
        Cooldown "cooldown" Frames "cd" "The frames from its start until it can be used again."
        CriticalChance "critical_chance" Share "crit critical critchance critrate criticalrate"
            "The chance of a critical hit."
        CriticalFactor "critical_factor" Factor "critfactor critmultiplier critmult criticalmultiplier"
            "What a critical hit multiplies the damage by."
        MissChance "miss_chance" Share "miss missrate" "The chance that a blow which touches does nothing."
        Weight "weight" Weight "usage usageweight frequency" "How often it is picked among the moves in range."
        Knockdown "knockdown" Switch "kd knocksdown" "A hit knocks the target down."
        Projectile "projectile" Switch "ranged isprojectile" "It throws something, which flies as far as its reach."
        ProjectileSpeed "projectile_speed" Speed "shotspeed" "The distance that its projectile flies in a second."
    }
}

impl Key {
    pub fn of(scope: Scope) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |key| key.spec().scope == scope)
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    pub fn unit(self) -> Unit {
        self.spec().unit
    }

    /// The key that a [`squeezed`] heading stands for.
    pub fn headed(heading: &str) -> Option<Self> {
        static HEADINGS: LazyLock<HashMap<String, Key>> = LazyLock::new(|| {
            let headings = |key: Key| key.spec().synonyms.split_whitespace().chain([key.name()]);
            Key::ALL.iter().flat_map(|&key| headings(key).map(move |heading| (squeezed(heading), key))).collect()
        });
        HEADINGS.get(heading).copied()
    }
}

/// The letters and digits of a heading, in lower case.
pub fn squeezed(heading: &str) -> String {
    heading.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
