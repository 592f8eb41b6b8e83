//! A model as its lines have left it so far.

use super::fields::{Field, Scope};
use super::names::{self, BLOCK_SOUND, HIT_SOUND, INDIRECT_SOUND};
use super::unit::Or;
use crate::kernels::model::{
    Anim, Animation, Area, Attack, Body, Counter, CounterWhen, DamageOverTime, DamageType, Defense, FollowUp,
    FollowWhen, Frame, Globals, GrabIn, Launch, Loop, Model, ModelId, Placement, Stage, SummonKill, Ticks, Velocity,
    WeaponChange,
};

/// The game's settings, with those that only give models their defaults.
#[derive(Clone, Copy)]
pub struct Settings {
    pub globals: Globals,
    pub jump_height: f32,
    /// Below 0, it is not set.
    pub jump_speed: f32,
    pub grab_distance: f32,
    pub shyness: f32,
    pub throttle_time: Ticks,
    /// `typemp`: MP comes with time (0), from hits (1), or from neither.
    pub mp_type: i32,
    pub max_attacks: i32,
    pub max_follows: i32,
    pub max_attack_types: i32,
}

impl Default for Settings {
    fn default() -> Self {
        let Model { motion, grappling, brain, .. } = Model::default();
        let (block_sound, indirect_sound) = (Some(names::effect(BLOCK_SOUND)), Some(names::effect(INDIRECT_SOUND)));
        Self {
            globals: Globals { block_sound, indirect_sound, ..Globals::default() },
            jump_height: motion.jump_height,
            jump_speed: -1.0,
            grab_distance: grappling.distance,
            shyness: brain.offscreen_shyness,
            throttle_time: brain.throttle_time,
            mp_type: 0,
            max_attacks: 4,
            max_follows: 4,
            max_attack_types: 10,
        }
    }
}

/// The projectiles that a model names.
#[derive(Clone, Copy, Default)]
pub struct Arsenal {
    pub knife: Option<ModelId>,
    pub fleeting: Option<ModelId>,
    pub star: Option<ModelId>,
    pub bomb: Option<ModelId>,
}

/// What a model's header says that [`Model`] holds in another form, or not at all.
#[derive(Default)]
pub struct Header {
    pub type_name: &'static str,
    pub ungrabbable: bool,
    pub mp_mode: i32,
    pub mp_stable: i32,
    pub combo_style: i32,
    pub arsenal: Arsenal,
    pub loads: Vec<ModelId>,
}

/// A `spawnframe` or a `summonframe`.
#[derive(Clone, Copy, Default)]
pub struct Arrival {
    pub frame: Option<u16>,
    pub position: [f32; 3],
    pub placement: Placement,
}

/// An animation, with the settings that may turn out to be unused.
pub struct Move {
    pub animation: Animation,
    pub loops: bool,
    pub repeat: Loop,
    /// DISABLE of `energycost`.
    pub barred: i32,
    pub jump_frame: Option<u16>,
    pub jump: Velocity,
    pub follow_up: FollowUp,
    pub counter_first: Option<u16>,
    pub counter_last: Option<u16>,
    pub counter: Counter,
    pub launch: Launch,
    pub arsenal: Arsenal,
    pub entity: Option<ModelId>,
    pub spawn: Arrival,
    pub summon: Arrival,
    pub weapon_frame: Option<u16>,
    pub weapon: WeaponChange,
}

impl Move {
    pub fn new(id: Anim) -> Self {
        Self {
            animation: Animation::new(id),
            loops: false,
            repeat: Loop::default(),
            barred: 0,
            jump_frame: None,
            jump: Velocity::default(),
            follow_up: FollowUp { number: 0, when: FollowWhen::Always },
            counter_first: None,
            counter_last: None,
            counter: Counter { frames: [0; 2], when: CounterWhen::Survivable, damaged: false },
            launch: Launch::default(),
            arsenal: Arsenal::default(),
            entity: None,
            spawn: Arrival::default(),
            summon: Arrival::default(),
            weapon_frame: None,
            weapon: WeaponChange { frame: 0, weapon: 0, carry_on: false },
        }
    }
}

/// An attack box, with the settings that may turn out to be unused.
#[derive(Clone, Copy, Default)]
pub struct Blow {
    pub area: Area,
    pub attack: Attack,
    pub freezes: bool,
    pub freeze_time: Ticks,
    pub seal_time: Ticks,
    pub seal_cost: i32,
    pub grab_mode: i32,
    pub grab_distance: f32,
    pub over_time: DamageOverTime,
}

impl Blow {
    pub fn settled(&self) -> Attack {
        let over_time = DamageOverTime { slot: self.over_time.slot.min(15), ..self.over_time };
        Attack {
            immunity: if self.attack.immunity == 0 { Attack::default().immunity } else { self.attack.immunity },
            freeze: self.freezes.then_some(self.freeze_time),
            seal: (self.seal_time != 0).then_some((self.seal_time, self.seal_cost)),
            grab_in: (self.grab_mode != 0)
                .then_some(GrabIn { meet: self.grab_mode == 2, distance: self.grab_distance }),
            over_time: (over_time.health || over_time.mp).then_some(over_time),
            ..self.attack
        }
    }
}

/// A box is off only when its corner and its size are all 0.
pub fn is_on(area: &Area) -> bool {
    [area.x, area.y, area.width, area.height] != [0; 4]
}

pub struct Draft {
    pub game: Settings,
    pub model: Model,
    pub header: Header,
    pub moves: Vec<Move>,
    /// The animation being written. Before the first `anim` it is one that is thrown away.
    pub current: Move,
    pub animating: bool,
    /// What the next `frame` takes, with the offset and the boxes below.
    pub frame: Frame,
    pub offset: [i32; 2],
    pub blows: Vec<Blow>,
    pub bodies: Vec<Body>,
    /// `collision.index`.
    pub box_index: usize,
    /// The TYPE of the `defense` or `offense` line being read.
    pub damage_types: Option<DamageType>,
    /// Where the fields of such a line find one type's settings.
    pub defense: Defense,
    pub offense: Stage,
}

impl Draft {
    /// A model that has no lines yet.
    pub fn new(game: Settings) -> Self {
        let mut model = Model { rise_time: -1, summon_kill: SummonKill::Summoned, ..Model::default() };
        let motion = &mut model.motion;
        (motion.jump_height, motion.running.jump_height) = (game.jump_height, game.jump_height);
        motion.jump_speed = Some(game.jump_speed).filter(|speed| *speed >= 0.0);
        // A model gets these from its type.
        (motion.weightless, motion.bounces, motion.back_limit, motion.front_limit) = (true, false, false, false);
        (model.grappling.distance, model.grappling.thrown_speed) = (game.grab_distance, game.jump_height * 0.625);
        (model.brain.offscreen_shyness, model.brain.throttle_time) = (game.shyness, game.throttle_time);
        if game.mp_type == 1 {
            model.magic.rate = 1;
        }
        Self {
            game,
            model,
            header: Header::default(),
            moves: Vec::new(),
            current: Move::new(Anim::Other(0)),
            animating: false,
            frame: Frame::default(),
            offset: [0; 2],
            blows: Vec::new(),
            bodies: Vec::new(),
            box_index: 0,
            damage_types: None,
            defense: Defense::default(),
            offense: Stage::default(),
        }
    }

    pub fn blow(&mut self) -> &mut Blow {
        while self.blows.len() <= self.box_index {
            let mut blow = Blow::default();
            blow.attack.drop = self.game.globals.drop;
            blow.attack.effects.hit_sound = Some(names::effect(HIT_SOUND));
            self.blows.push(blow);
        }
        &mut self.blows[self.box_index]
    }

    pub fn body(&mut self) -> &mut Body {
        self.bodies.resize(self.bodies.len().max(self.box_index + 1), Body::default());
        &mut self.bodies[self.box_index]
    }

    pub fn jump_speed(&mut self) -> Or<'_, f32> {
        let motion = &mut self.model.motion;
        Or(&mut motion.jump_speed, motion.speed.unwrap_or(1.0).max(1.0))
    }

    /// Which box or which types of damage a field of this scope now means.
    pub fn subject(&self, scope: Scope) -> u16 {
        match scope {
            Scope::Attack | Scope::Body => self.box_index as u16,
            Scope::Defense | Scope::Offense => names::damage_types_code(self.damage_types),
            _ => 0,
        }
    }

    pub fn select(&mut self, scope: Scope, subject: u16) {
        match scope {
            Scope::Attack | Scope::Body => self.box_index = subject.into(),
            Scope::Defense | Scope::Offense => self.damage_types = names::damage_types_of(subject),
            _ => {}
        }
    }

    /// A field's value in the game's units.
    pub fn get(&mut self, field: Field) -> f64 {
        let Model { defense, offense, .. } = &self.model;
        self.defense = self.damage_types.map_or(defense.all, |it| defense.get(it));
        self.offense = self.damage_types.map_or(offense.all, |it| offense.get(it));
        field.spec().unit.to_game(field.load(self))
    }

    /// Sets a field to a value in the game's units.
    pub fn set(&mut self, field: Field, value: f64) {
        let value = field.spec().unit.to_model(value);
        macro_rules! by_type {
            ($table:ident) => {{
                let mut table = std::mem::take(&mut self.model.$table);
                table.change(self.damage_types, |setting| {
                    self.$table = *setting;
                    field.store(self, value);
                    *setting = self.$table;
                });
                self.model.$table = table;
            }};
        }
        match field.spec().scope {
            Scope::Defense => by_type!(defense),
            Scope::Offense => by_type!(offense),
            _ => field.store(self, value),
        }
    }
}
