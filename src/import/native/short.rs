//! From frame data to models and animations.

use std::collections::BTreeMap;

use super::draft::Figures;
use super::keys::{Key, Unit};
use super::section::Address;
use crate::kernels::model::{
    Anim, Animation, Area, Attack, Body, Frame, Kind, Launch, Loop, Luck, Model, ModelId, MoveStyles, Range, Reaction,
    Role, Strike, TICKS_PER_SECOND, Ticks, Velocity,
};
use crate::roster::Edits;
use crate::{Error, Result};

/// Every fighter's body. A reach is measured between two fighters' middles.
const BODY: Area = Area { x: -12, y: -80, width: 24, height: 80, back: 0, front: 0 };
const HALF_BODY: i32 = BODY.width / 2;
/// How far to either side in depth a blow reaches.
const DEPTH: i32 = 10;
/// The least reach, in pixels, that walking fighters can be relied on to get within.
const MIN_REACH: i32 = 16;
/// A projectile's front starts this far ahead, so that at close quarters it takes no time to arrive.
const MUZZLE: i32 = 24;
/// A knockdown's toss.
const DROP: Velocity = Velocity { x: 1.2, y: 1.5, z: 0.0 };
const RISE: Ticks = 19;
/// The ticks from a knockdown until its target can act, if it rises as soon as it lands.
const SHORTEST_KNOCKDOWN: Ticks = 84;

/// The roster's units.
#[derive(Clone, Copy)]
pub struct Units {
    pub frame_rate: f64,
    pub pixels: f64,
    /// The arena's width in pixels.
    pub width: i32,
}

impl Units {
    /// A rate too low to be a screen's is a way to give times in seconds.
    pub fn counts_frames(self) -> bool {
        self.frame_rate >= 10.0
    }
}

/// The figures of a fighter or of a move, with the edits made and the defaults behind them.
pub struct FrameData {
    given: BTreeMap<Key, f64>,
    units: Units,
}

impl FrameData {
    pub fn new(figures: &Figures, units: Units, address: Address, edits: &Edits) -> Self {
        let mut given: BTreeMap<_, _> = figures.0.iter().map(|(key, given)| (*key, given.amount.value)).collect();
        if address.is_edited(edits) {
            let edited = |key: Key| address.edit(key.name(), edits);
            for (stun, advantage) in [(Key::Hitstun, Key::OnHit), (Key::Blockstun, Key::OnBlock)] {
                given.retain(|key, _| *key != advantage || edited(stun).is_none());
            }
            given.extend(Key::ALL.iter().filter_map(|key| Some((*key, edited(*key)?))));
        }
        Self { given, units }
    }

    /// A figure, in the roster's units.
    pub fn get(&self, key: Key) -> f64 {
        let (given, Units { frame_rate, pixels, width }) = (|key| self.given.get(&key).copied(), self.units);
        let frames = |seconds: f64| {
            if self.units.counts_frames() { (seconds * frame_rate).round() } else { seconds * frame_rate }
        };
        // The frame of the blow is the first active one, and is not part of the stun.
        let busy = || self.get(Key::Active) + self.get(Key::Recovery) - self.one_frame();
        match (key, given(key)) {
            (Key::Hitstun, _) if let Some(advantage) = given(Key::OnHit) => advantage + busy(),
            (Key::Blockstun, _) if let Some(advantage) = given(Key::OnBlock) => advantage + busy(),
            (_, Some(value)) => value,
            (Key::OnHit, _) => self.get(Key::Hitstun) - busy(),
            (Key::OnBlock, _) => self.get(Key::Blockstun) - busy(),
            (Key::Hitstun, _) => frames(if self.is(Key::Knockdown) { 1.0 } else { 0.3 }),
            (Key::Blockstun, _) => frames(0.2),
            (Key::GuardBreak, _) => frames(1.0),
            (Key::Hesitation, _) => frames(0.25),
            (Key::Active, _) if !self.is(Key::Projectile) => frames(0.05),
            (Key::Projectile, _) => given(Key::ProjectileSpeed).is_some_and(|speed| speed > 0.0).into(),
            (Key::Reach, _) if self.is(Key::Projectile) => f64::from(width) / pixels,
            (Key::Reach, _) => 60.0 / pixels,
            (Key::Speed, _) => 100.0 / pixels,
            (Key::ProjectileSpeed, _) => 300.0 / pixels,
            (Key::DamageMax, _) => self.get(Key::Damage),
            (Key::FrameRate, _) => frame_rate,
            (Key::GuardRate | Key::CriticalFactor, _) => 2.0,
            (Key::Weight, _) => 1.0,
            _ => 0.0,
        }
    }

    pub fn is(&self, key: Key) -> bool {
        self.get(key) != 0.0
    }

    fn one_frame(&self) -> f64 {
        self.units.counts_frames().into()
    }

    fn exact_ticks(&self, frames: f64) -> f64 {
        frames * f64::from(TICKS_PER_SECOND) / self.units.frame_rate
    }

    fn ticks(&self, key: Key) -> Ticks {
        self.exact_ticks(self.get(key)).round() as Ticks
    }

    /// A distance in pixels, or a speed in pixels a second.
    pub fn pixels(&self, key: Key) -> f64 {
        (self.get(key) * self.units.pixels).min(*Unit::Distance.range().end())
    }

    /// A fighter, with no animations yet.
    pub fn fighter(&self) -> Model {
        let mut model = Model { kind: Kind::Enemy, health: self.get(Key::Health) as i32, ..Model::default() };
        model.guard.block_chance = Some(self.get(Key::BlockChance) as f32);
        // Two fighters in range do nothing but hesitate and attack, so otherwise they would never block.
        model.guard.vigilant = true;
        model.guard.points = self.get(Key::GuardPoints) as i32;
        model.guard.rate = self.get(Key::GuardRate) as i32;
        model.defense.all.block_ratio = Some(self.get(Key::Chip) as f32);
        model.motion.speed = Some((2.0 * self.pixels(Key::Speed) / f64::from(TICKS_PER_SECOND)) as f32);
        model.motion.stays = !self.is(Key::Speed);
        model.motion.bounces = false;
        model.motion.on_screen = Some(true);
        model.brain.styles = MoveStyles::CHASE_X | MoveStyles::CHASE_Z;
        model.brain.aggression = 150 - self.ticks(Key::Hesitation);
        // So that it lies only for as long as the blow says.
        model.rise_time = TICKS_PER_SECOND;
        model
    }

    /// One of a fighter's [`POSES`].
    pub fn pose(&self, id: Anim) -> Animation {
        let (frame, repeat) = match id {
            Anim::Role(Role::Idle | Role::Walk) => (exposed(TICKS_PER_SECOND), Some(Loop::default())),
            Anim::Role(Role::GuardBreak) => (exposed(self.ticks(Key::GuardBreak).max(1)), None),
            Anim::Reaction { reaction: Reaction::Fall | Reaction::Rise, .. } => {
                (Frame { duration: RISE, ..Frame::default() }, None)
            }
            _ => (exposed(TICKS_PER_SECOND / 5), None),
        };
        Animation { frames: vec![frame], repeat, ..Animation::new(id) }
    }

    /// Fails if a move's figures do not fit together, and says which is at fault.
    pub fn check(&self) -> Result<(), (Key, Error)> {
        let fail = |key: Key, cause: String, help: &str| Err((key, Error::new(cause).help(help)));
        let (damage, reach) = (self.get(Key::Damage), self.pixels(Key::Reach));
        if self.get(Key::DamageMax) < damage {
            let cause = format!("its damage runs from {damage} down to {}", self.get(Key::DamageMax));
            return fail(Key::Damage, cause, "give the lesser first");
        } else if reach.round() < MIN_REACH.into() {
            let help = format!("give at least {MIN_REACH}, or set `pixels_per_unit`: a fighter is 80 pixels tall");
            return fail(Key::Reach, format!("its reach is only {reach} pixels"), &help);
        } else if self.get(Key::MinReach) > self.get(Key::Reach) {
            return fail(Key::MinReach, "its `min_reach` is beyond its `reach`".into(), "lower it");
        } else if !self.is(Key::Active) && !self.is(Key::Projectile) {
            return fail(Key::Active, "it has no active frames".into(), "give at least 1, or make it a projectile");
        } else if self.is(Key::Projectile) && self.pixels(Key::ProjectileSpeed) < 20.0 {
            return fail(Key::ProjectileSpeed, "its projectile hardly moves".into(), "give the distance in a second");
        }
        for (stun, advantage) in [(Key::Hitstun, Key::OnHit), (Key::Blockstun, Key::OnBlock)] {
            if self.get(stun) < -self.one_frame() {
                let cause = format!(
                    "with `{}` at {}, its target is free before the blow",
                    advantage.name(),
                    self.get(advantage)
                );
                return fail(advantage, cause, "raise that, or lengthen the recovery");
            }
        }
        Ok(())
    }

    /// When a move's blow comes out, when it is withdrawn, and when the fighter is free. Each is rounded from the start
    /// of the move, so that errors do not add up.
    fn moments(&self) -> [Ticks; 3] {
        let [startup, active, recovery] =
            [Key::Startup, Key::Active, Key::Recovery].map(|it| self.exact_ticks(self.get(it)));
        let out = startup.round() as Ticks;
        let withdrawn = ((startup + active).round() as Ticks).max(out + 1);
        [out, withdrawn, at_a_think(startup + active + recovery).max((out + 3) & !1)]
    }

    /// What a move's blow does.
    pub fn attack(&self) -> Attack {
        let [out, _, free] = self.moments();
        // A projectile first strikes on the tick after it appears.
        let busy = f64::from(free - out - Ticks::from(self.is(Key::Projectile)));
        let [hitstun, blockstun] = [Key::OnHit, Key::OnBlock].map(|it| busy + self.exact_ticks(self.get(it)));
        let floored = at_a_think(hitstun - busy) + busy as Ticks;
        let (force, knocks_down) = (self.get(Key::Damage) as i32, self.is(Key::Knockdown));
        Attack {
            force,
            knockdown: knocks_down.into(),
            guard_cost: self.get(Key::GuardCost) as i32,
            immunity: 0,
            drop: DROP,
            stay_down: if knocks_down { (floored - SHORTEST_KNOCKDOWN).max(0) } else { 0 },
            hitstun: Some((hitstun.round() as Ticks).max(1)),
            blockstun: Some((blockstun.round() as Ticks).max(1)),
            luck: Luck {
                spread: self.get(Key::DamageMax) as i32 - force,
                critical_chance: self.get(Key::CriticalChance) as f32,
                critical_factor: self.get(Key::CriticalFactor) as f32,
                miss_chance: self.get(Key::MissChance) as f32,
            },
            ..Attack::default()
        }
    }

    /// A move, which deals its `attack` itself or else throws a `projectile`.
    pub fn animation(&self, id: Anim, attack: Attack, projectile: Option<ModelId>) -> Animation {
        let [out, withdrawn, free] = self.moments();
        let reach = self.pixels(Key::Reach).round() as i32;
        // An animation that ends a tick before a think frees its owner at that think.
        let (withdrawn, end) = (withdrawn.min(free - 1), free - 1);
        let strikes = if projectile.is_some() { Vec::new() } else { vec![strike(0, reach - HALF_BODY, -60)] };
        let frames = [exposed(out), Frame { strikes, ..exposed(withdrawn - out) }, exposed(end - withdrawn)];
        let shoot_frame = Some(u16::from(out > 0));
        let x = [self.pixels(Key::MinReach).round() as i32, reach];
        Animation {
            frames: frames.into_iter().filter(|frame| frame.duration > 0).collect(),
            attacks: Vec::from_iter(projectile.is_none().then_some(attack)),
            range: Range { x, z: [-DEPTH, DEPTH], ..Range::default() },
            cooldown: self.ticks(Key::Cooldown),
            weight: Some((100.0 * self.get(Key::Weight)).round().max(self.is(Key::Weight).into()) as u16),
            launch: projectile.map(|it| Launch {
                shoot_frame,
                knife: Some(it),
                fleeting: true,
                y: 50.0,
                ..Launch::default()
            }),
            ..Animation::new(id)
        }
    }

    /// What a move throws. It vanishes as its front gets to the end of the move's reach.
    pub fn projectile(&self, attack: Attack) -> Model {
        let step = self.pixels(Key::ProjectileSpeed) / f64::from(TICKS_PER_SECOND);
        let way = self.pixels(Key::Reach).round() - f64::from(HALF_BODY);
        let steps = ((way - f64::from(MUZZLE)) / step).floor().max(0.0);
        let front = (way - (steps * step).floor()) as i32;
        // Its box reaches back over its last step, so that it passes through nobody.
        let strikes = vec![strike(-(step as i32), front, -10)];
        let frames = vec![Frame { duration: steps as Ticks + 2, strikes, ..Frame::default() }];
        let flight = Animation { frames, attacks: vec![attack], ..Animation::new(Anim::Role(Role::Idle)) };
        let mut model = Model { kind: Kind::Shot, health: 1, animations: vec![flight.into()], ..Model::default() };
        model.motion.speed = Some(step as f32);
        (model.motion.weightless, model.motion.keeps_base) = (true, true);
        model
    }
}

/// What a fighter needs besides its moves.
pub const POSES: [Anim; 8] = [
    Anim::Role(Role::Idle),
    Anim::Role(Role::Walk),
    Anim::Role(Role::Block),
    Anim::Role(Role::GuardBreak),
    Anim::plain(Reaction::Pain),
    Anim::plain(Reaction::BlockPain),
    Anim::plain(Reaction::Fall),
    Anim::plain(Reaction::Rise),
];

/// The nearest tick on which a fighter thinks, counted from one on which it did.
fn at_a_think(ticks: f64) -> Ticks {
    2 * (ticks / 2.0).round() as Ticks
}

fn exposed(duration: Ticks) -> Frame {
    Frame { duration, bodies: vec![Body { area: BODY, ..Body::default() }], ..Frame::default() }
}

fn strike(from: i32, to: i32, top: i32) -> Strike {
    Strike { area: Area { x: from, y: top, width: to - from, height: 20, back: DEPTH, front: DEPTH }, attack: 0 }
}
