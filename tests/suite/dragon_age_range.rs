//! A shooting range, on which one row of a projectile table is fired in the kernel.

use std::sync::Arc;

use guardbreak::kernels::model::{
    Anim, Animation, Area, Attack, Body, Frame, Kind, Model, ModelId, Reaction, Role, Rules, Scenery, Shot, Ticks,
};
use guardbreak::kernels::{
    Arena, Compiler, Control, Fight, FlightEnd, Incident, Member, Puppet, Setup, Simd, What, World,
};

use crate::dragon_age_tables::load;

pub const METRE: f32 = 40.0;
pub const HEALTH: i32 = 1000;
pub const FORCE: i32 = 20;
/// The height of a chest, and of a shot's start.
pub const CHEST: f32 = 40.0;
pub const SHOOTER: u32 = 0;
pub const TARGET: u32 = 1;
/// Where the shooter stands.
pub const ORIGIN: [f32; 3] = [80.0, 0.0, 200.0];

#[derive(Clone)]
pub struct Range {
    pub missile: Model,
    pub shooter: Model,
    pub target: Model,
    pub shot: Shot,
    /// In metres.
    pub distance: f32,
    /// Foes that step on to the line of fire, at these distances, once the shot is on its way.
    pub bystanders: Vec<f32>,
    pub scenery: Vec<Scenery>,
    /// The right wall, in metres from the shooter.
    pub wall: f32,
    /// The fight's number.
    pub number: u64,
}

/// What one shot did.
#[derive(Debug)]
pub struct Played {
    pub incidents: Vec<Incident>,
    /// Where the missile was after each tick.
    pub path: Vec<[f32; 3]>,
    /// What the shooter, the target and each bystander lost.
    pub damage: Vec<i32>,
}

/// An animation of frames that last 20 ticks, with a body so thin that a shot flies the whole distance.
pub fn animation(id: Anim, frames: usize) -> Animation {
    let area = Area { x: -1, y: -2 * CHEST as i32, width: 2, height: 2 * CHEST as i32, back: 1, front: 1 };
    let frame = Frame { duration: 20, bodies: vec![Body { area, ..Body::default() }], ..Frame::default() };
    Animation { frames: vec![frame; frames], ..Animation::new(id) }
}

/// The place that is this many metres down the range.
pub fn down_range(metres: f32) -> [f32; 3] {
    [ORIGIN[0] + metres * METRE, 0.0, ORIGIN[2]]
}

/// One of the fighters.
pub fn fighter<'w, 't>(world: &'w World<'t>, serial: u32) -> Puppet<'w, 't> {
    world.entity(0, serial).unwrap()
}

impl Range {
    /// Fires the row that has these cells, given as `Column=value` with spaces between.
    pub fn new(cells: &str, distance: f32) -> Self {
        let (columns, values): (Vec<_>, Vec<_>) = cells.split(' ').map(|it| it.split_once('=').unwrap()).unzip();
        let roster = load(&[("PRJ_test.csv", &format!("ID,{}\n1,{}\n", columns.join(","), values.join(",")))]).unwrap();
        let poses = [Anim::Role(Role::Idle), Anim::plain(Reaction::Pain), Anim::plain(Reaction::Fall)];
        let animations = poses.map(|id| Arc::new(animation(id, 1))).into();
        let figure = Model { kind: Kind::Enemy, health: HEALTH, animations, ..Model::default() };
        let attack = Attack { force: FORCE, ..Attack::default() };
        Self {
            missile: roster.model(ModelId(0)).clone(),
            shooter: figure.clone(),
            target: figure,
            shot: Shot {
                missile: ModelId(0),
                launch_frame: 0,
                release_frame: 0,
                height: CHEST,
                attack,
                pierces: false,
            },
            distance,
            bystanders: Vec::new(),
            scenery: Vec::new(),
            wall: distance + 30.0,
            number: 0,
        }
    }

    /// Fires at a target that does nothing.
    pub fn fire(&self) -> Played {
        self.play(|_| ())
    }

    /// Fires at a target that moves away and across at these speeds, in metres a second.
    pub fn fire_at_runner(&self, away: f32, across: f32) -> Played {
        self.play(|world| fighter(world, TARGET).drive(away * METRE / 100.0, across * METRE / 100.0))
    }

    /// Starts the attack, and calls `direct` before each tick until the shot is over and 100 ticks have passed.
    pub fn play(&self, direct: impl Fn(&World)) -> Played {
        self.play_for(100, direct)
    }

    /// The same, for at least this long.
    pub fn play_for(&self, ticks: Ticks, direct: impl Fn(&World)) -> Played {
        let mut shooter = self.shooter.clone();
        shooter.animations.push(Arc::new(Animation { shot: Some(self.shot), ..animation(Anim::Attack(1), 4) }));
        let models = [self.missile.clone(), shooter, self.target.clone()].map(Arc::new).into();
        let member = |model| Member { control: Control::Passive, ..Member::new(ModelId(model)) };
        let arena = Arena { width: down_range(self.wall)[0] as i32, depth: [0, 20_000], ..Arena::default() };
        let teams = [vec![member(1)], vec![member(2); 1 + self.bystanders.len()]];
        let setup = Setup { arena, scenery: self.scenery.clone(), ..Setup::new(teams) };
        let matchup = Compiler::default().compile(&Rules { models, ..Rules::default() }, &setup);
        let fight = Fight { matchup: &matchup, seed: 1, number: self.number, swapped: false, ticket: 0 };
        let mut world = World::new(Simd::best(), &[fight], false);

        let fighters = 2 + self.bystanders.len() as u32;
        fighter(&world, SHOOTER).place(ORIGIN, true);
        fighter(&world, TARGET).place(down_range(self.distance), false);
        (2..fighters).for_each(|serial| fighter(&world, serial).place(down_range(self.distance + 9.0), false));
        fighter(&world, SHOOTER).play(Anim::Attack(1));
        (2..)
            .zip(&self.bystanders)
            .for_each(|(serial, metres)| fighter(&world, serial).place(down_range(*metres), false));

        let missile = |world: &World| world.entities(0).map(|it| it.snapshot()).find(|it| it.model == ModelId(0));
        let mut path = Vec::new();
        while world.tick() < ticks || missile(&world).is_some() {
            assert!(world.tick() < 20_000, "the shot never ends");
            direct(&world);
            world.step();
            path.extend(missile(&world).map(|it| it.position));
        }
        let lost = |serial| HEALTH - world.entity(0, serial).map_or(0, |it| it.snapshot().health);
        Played { incidents: world.incidents(0).to_vec(), path, damage: (0..fighters).map(lost).collect() }
    }
}

impl Played {
    /// How long each incident of a kind lasted.
    pub fn lengths(&self, what: What) -> Vec<Ticks> {
        self.incidents.iter().filter(|it| it.what == what).map(|it| it.until - it.from).collect()
    }

    /// How the one flight ended, and its ticks.
    pub fn flight(&self) -> (FlightEnd, Ticks) {
        let ended =
            |it: &Incident| if let What::Flight { end, .. } = it.what { Some((end, it.until - it.from)) } else { None };
        let flights: Vec<_> = self.incidents.iter().filter_map(ended).collect();
        assert_eq!(flights.len(), 1, "{:?}", self.incidents);
        flights[0]
    }

    /// Asserts that the flight ended so, within two ticks of this many seconds.
    #[track_caller]
    pub fn took(&self, end: FlightEnd, seconds: f32) {
        let flight = self.flight();
        assert!(flight.0 == end && (flight.1 as f32 - seconds * 200.0).abs() <= 2.0, "{flight:?} for {seconds} s");
    }
}
