//! Takes down what can be seen of a fight, tick by tick.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::kernels::model::{Anim, Area, ModelId, Property, TICKS_PER_FRAME, Ticks};
use crate::kernels::{BlowRecord, Puppet, Snapshot, World};
use crate::scenario::LARGEST_BRAWL;

/// About how many of a battle's fighters are followed.
const DOTS: usize = 1000;
/// With more poses than this, every other tick is dropped.
const MOST_POSES: usize = 120_000;
/// Later blows are not explained or marked.
const MOST_BLOWS: usize = 2000;

/// One entity at the end of a tick.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look {
    /// In the whole pixels that boxes are placed by.
    pub at: [i32; 3],
    pub right: bool,
    /// Its place in [`Camera::shapes`].
    pub shape: usize,
    pub health: i32,
    pub guard: i32,
    pub state: &'static str,
}

/// What does not change of an entity, and the most that its gauges held.
#[derive(Clone, Copy)]
pub(super) struct Actor {
    pub team: u8,
    pub member: bool,
    pub health: i32,
    pub guard: i32,
}

/// A frame of an animation, with each box and whether it is an attack's.
#[derive(Clone)]
pub(super) struct Shape {
    pub model: ModelId,
    pub anim: Anim,
    pub frame: u16,
    pub boxes: Vec<(bool, Area)>,
}

/// A blow, with its attacker after and before that tick, and its target.
#[derive(Clone)]
pub(super) struct Witnessed {
    pub record: BlowRecord,
    pub attacker: [Option<Snapshot>; 2],
    pub target: Option<Snapshot>,
}

/// Entities go by their serial numbers.
#[derive(Clone)]
pub(crate) struct Camera {
    pub(super) fighters: usize,
    /// The last tick that was played, and how many lie between two that are kept.
    pub(super) tick: Ticks,
    pub(super) stride: Ticks,
    pub(super) actors: BTreeMap<u32, Actor>,
    pub(super) shapes: Vec<Shape>,
    /// Only what changed. No look means a removal.
    pub(super) poses: Vec<(Ticks, u32, Option<Look>)>,
    pub(super) blows: Vec<Witnessed>,
    pub(super) blows_in_all: u64,
    /// Guns' shots that are in the air.
    pub(super) shots: Vec<(Ticks, [f32; 3])>,
    shape_of: HashMap<(ModelId, Anim, u16), usize>,
    looks: BTreeMap<u32, Look>,
    snapshots: BTreeMap<u32, Snapshot>,
}

impl Camera {
    pub fn new(world: &World) -> Self {
        let fighters = world.entities(0).filter(|it| it.snapshot().member.is_some()).count();
        let (actors, shapes, poses, blows, shots, shape_of, looks, snapshots) = Default::default();
        Self {
            fighters,
            tick: 0,
            stride: 1,
            actors,
            shapes,
            poses,
            blows,
            blows_in_all: 0,
            shots,
            shape_of,
            looks,
            snapshots,
        }
    }

    /// A battle is only positions, of a sample of its fighters.
    pub fn shows_dots(&self) -> bool {
        self.fighters > LARGEST_BRAWL
    }

    /// Multiples of the golden ratio spread evenly, and fall in step with no formation.
    fn follows(&self, serial: u32) -> bool {
        (f64::from(serial) * 0.618_033_988_749_895).fract() * (self.fighters as f64) < DOTS as f64
    }

    /// Call it after each step.
    pub fn watch(&mut self, world: &World) {
        self.tick = world.tick() - 1;
        self.blows_in_all += world.blows().len() as u64;
        if !self.shows_dots() {
            self.witness(world);
        }
        if self.tick % self.stride == 0 {
            self.take_poses(world);
        }
        self.thin(MOST_POSES);
    }

    fn witness(&mut self, world: &World) {
        let now = world.entities(0).map(|it| it.snapshot()).map(|it| (it.serial, it)).collect();
        let before = std::mem::replace(&mut self.snapshots, now);
        let seen = |serial| [&self.snapshots, &before].map(|all| all.get(&serial).copied());
        let witnessed = world.blows().iter().map(|record| Witnessed {
            record: *record,
            attacker: record.attacker.map(seen).unwrap_or_default(),
            target: seen(record.target).into_iter().flatten().next(),
        });
        self.blows.extend(witnessed.take(MOST_BLOWS - self.blows.len()));
        if self.tick % TICKS_PER_FRAME == 0 && self.shots.len() < MOST_POSES {
            self.shots.extend(world.shots(0).into_iter().map(|at| (self.tick, at)));
        }
    }

    /// Takes down everyone as they stand, whatever the tick.
    pub fn take_poses(&mut self, world: &World) {
        let mut before = std::mem::take(&mut self.looks);
        for puppet in world.entities(0) {
            let entity = puppet.snapshot();
            if !entity.waiting && self.follows(entity.serial) {
                let look = self.look(&puppet, &entity);
                if before.remove(&entity.serial) != Some(look) {
                    self.poses.push((self.tick, entity.serial, Some(look)));
                }
                self.looks.insert(entity.serial, look);
            }
        }
        self.poses.extend(before.into_keys().map(|serial| (self.tick, serial, None)));
    }

    fn look(&mut self, puppet: &Puppet, entity: &Snapshot) -> Look {
        let Snapshot { model, anim, frame, right, health, guard, .. } = *entity;
        let actor = Actor { team: entity.team, member: entity.member.is_some(), health: puppet.max_health(), guard: 0 };
        let actor = self.actors.entry(entity.serial).or_insert(actor);
        actor.health = actor.health.max(health);
        actor.guard = actor.guard.max(puppet.get(Property::MaxGuardPoints));
        let at = entity.position.map(|pixels| pixels as i32);
        if self.shows_dots() {
            let state = if entity.dead { "dead" } else { "free" };
            return Look { at: [at[0], 0, at[2]], right: true, shape: 0, health: health.max(0), guard: 0, state };
        }
        let shape = *self.shape_of.entry((model, anim, frame)).or_insert_with(|| {
            let bodies = puppet.frame().bodies.iter().map(|it| (false, it.area));
            let boxes = bodies.chain(puppet.frame().strikes.iter().map(|it| (true, it.area))).collect();
            self.shapes.push(Shape { model, anim, frame, boxes });
            self.shapes.len() - 1
        });
        let states = [(entity.dead, "dead"), (entity.blocking, "blocking"), (puppet.is_helpless(), "helpless")];
        let state = states.into_iter().find(|it| it.0).map_or("free", |it| it.1);
        Look { at, right, shape, health, guard, state }
    }

    /// Keeps fewer ticks, until there are at most so many poses or only two ticks.
    pub fn thin(&mut self, most: usize) {
        while self.poses.len() > most && self.stride <= self.tick {
            self.stride *= 2;
            let (stride, mut later) = (self.stride, BTreeSet::new());
            self.poses.iter_mut().for_each(|pose| pose.0 = (pose.0 + stride - 1) / stride * stride);
            self.poses.reverse();
            self.poses.retain(|pose| later.insert((pose.0, pose.1)));
            self.poses.reverse();
        }
    }
}
