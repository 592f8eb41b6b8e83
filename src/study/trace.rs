//! `trace`: one fight or scene again, tick by tick.

use std::collections::BTreeMap;

use crate::kernels::model::{Anim, ModelId, Ticks};
use crate::kernels::{
    Arena, BlowRecord, Compiler, Ending, Fight, Matchup, Member, MemberId, Outcome, Puppet, Simd, Snapshot, World,
};
use crate::output::{self, Table};
use crate::roster::{Note, Roster};
use crate::scenario::{Direction, Order, Plan, Scene};
use crate::sim::usable;
use crate::{Error, Result};

/// A trace is held in memory, and a large battle fills that within seconds.
const MAX_ROWS: usize = 5_000_000;

/// How a trace is played.
#[derive(Clone, Copy, Debug)]
pub struct Replay {
    /// Makes every random draw 0.
    pub zero_draws: bool,
    /// Changes nothing in the result.
    pub simd: Simd,
}

impl Default for Replay {
    fn default() -> Self {
        Self { zero_draws: false, simd: Simd::best() }
    }
}

/// All that happened in one fight or scene.
pub struct Trace {
    /// A row for an entity at the end of each tick in which it changed.
    pub timeline: Table,
    /// A row for each blow, with its flash and sound.
    pub blows: Table,
    /// A row for each thing that guns, missiles, nerves and cosmetic effects did.
    pub incidents: Table,
    /// How a fight ended. A scene has no outcome.
    pub outcome: Option<Outcome>,
    /// What the trace must be read with.
    pub notes: Vec<Note>,
}

/// What a trace shows of an entity.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    pub position: [f32; 3],
    pub right: bool,
    pub model: ModelId,
    pub anim: Anim,
    pub frame: u16,
    pub gauges: [i32; 3],
}

/// What is kept as the ticks go by. Entities go by their serial numbers.
pub(crate) struct Recording<'r> {
    pub roster: &'r Roster,
    pub matchup: &'r Matchup,
    pub names: Vec<String>,
    /// No pose means a removal.
    pub changes: Vec<(Ticks, u32, Option<Pose>)>,
    pub blows: Vec<BlowRecord>,
    /// The serial number of each member.
    members: BTreeMap<MemberId, u32>,
    present: BTreeMap<u32, Pose>,
}

/// Plays one fight of one point of a plan, exactly as a run plays it.
pub fn trace(plan: &Plan, point: u64, number: u64, replay: Replay) -> Result<Trace> {
    if point >= plan.points() {
        return Err(Error::new(format!("there is no point {point}")).help(format!("the last is {}", plan.points() - 1)));
    }
    let (roster, setup) = plan.point(point)?;
    let matchup = Compiler::default().compile(roster.rules(), &setup);
    let fight =
        Fight { matchup: &matchup, seed: plan.seed_at(point), number, swapped: plan.swapped(number), ticket: 0 };
    let mut world = World::new(usable(replay.simd)?, &[fight], replay.zero_draws);

    let mut counts = BTreeMap::new();
    let numbered = setup.teams.each_ref().map(|team| {
        let number = |member: &Member| (member.model, *counts.entry(member.model).and_modify(|n| *n += 1).or_insert(1));
        team.iter().map(number).collect::<Vec<_>>()
    });
    let names = world.entities(0).filter_map(|puppet| puppet.snapshot().member).map(|member| {
        let (model, number) = numbered[usize::from(member.team)][usize::from(member.index)];
        if counts[&model] == 1 { roster.name(model).to_owned() } else { format!("{} ({number})", roster.name(model)) }
    });
    let mut recording = Recording::new(&roster, &matchup, &world, names.collect());
    while world.outcome(0).is_none() {
        recording.step(&mut world)?;
    }
    recording.finish(&world, plan.order_at(point), world.outcome(0), plan.notes().to_vec())
}

/// Plays a scripted scene.
pub fn trace_scene(scene: &Scene, seed: u64, replay: Replay) -> Result<Trace> {
    let (names, actors): (_, Vec<_>) = scene.cast.iter().cloned().unzip();
    let matchup = Compiler::default().compile_scene(scene.roster.rules(), Arena::default(), &actors);
    let fight = Fight { matchup: &matchup, seed, number: 0, swapped: false, ticket: 0 };
    let mut world = World::new(usable(replay.simd)?, &[fight], replay.zero_draws);
    let mut recording = Recording::new(&scene.roster, &matchup, &world, names);
    let mut cues = scene.cues.iter().peekable();
    for tick in 0..scene.ticks {
        while let Some(cue) = cues.next_if(|cue| cue.tick == tick) {
            world.entity(0, cue.entity as u32).inspect(|puppet| direct(puppet, cue.order));
        }
        recording.step(&mut world)?;
    }
    let models: Vec<_> = actors.iter().map(|actor| actor.member.model).collect();
    recording.finish(&world, Order::Spawn, None, scene.roster.notes_for(&models))
}

fn direct(puppet: &Puppet, order: Direction) {
    match order {
        Direction::Play(anim) => puppet.play(anim),
        Direction::Press(keys) => puppet.hold(puppet.held() | keys),
        Direction::Release(keys) => puppet.hold(puppet.held() - keys),
        Direction::Set(property, value) => puppet.set(property, value),
    }
}

impl<'r> Recording<'r> {
    fn new(roster: &'r Roster, matchup: &'r Matchup, world: &World, names: Vec<String>) -> Self {
        let members = world.entities(0).map(|puppet| puppet.snapshot()).filter_map(|it| Some((it.member?, it.serial)));
        let (changes, blows, present) = Default::default();
        Self { roster, matchup, members: members.collect(), names, changes, blows, present }
    }

    fn step(&mut self, world: &mut World) -> Result<()> {
        let tick = world.tick();
        world.step();
        let arrived = world.entities(0).map(|puppet| puppet.snapshot()).filter(|entity| !entity.waiting);
        let now: Vec<_> = arrived.map(|entity| self.pose(entity)).collect();
        let before = std::mem::replace(&mut self.present, now.iter().copied().collect());
        let gone = before.keys().filter(|serial| !self.present.contains_key(serial));
        self.changes.extend(gone.map(|&serial| (tick, serial, None)));
        let changed = now.iter().filter(|(serial, pose)| before.get(serial) != Some(pose));
        self.changes.extend(changed.map(|&(serial, pose)| (tick, serial, Some(pose))));
        self.blows.extend(world.blows());
        if self.changes.len() > MAX_ROWS {
            let help = "give a shorter --time-limit, or list the blows of a run with --record events";
            return Err(Error::new(format!("the trace has over {MAX_ROWS} rows by tick {tick}")).help(help));
        }
        Ok(())
    }

    fn pose(&mut self, entity: Snapshot) -> (u32, Pose) {
        let Snapshot { serial, position, right, model, anim, frame, health, mp, guard, .. } = entity;
        let place = serial as usize;
        if place >= self.names.len() {
            self.names.resize(place + 1, String::new());
        }
        if self.names[place].is_empty() {
            self.names[place] = format!("{}#{}", self.roster.name(model), place + 1 - self.members.len());
        }
        (serial, Pose { position, right, model, anim, frame, gauges: [health, mp, guard] })
    }

    fn finish(self, world: &World, order: Order, outcome: Option<Outcome>, notes: Vec<Note>) -> Result<Trace> {
        if world.outcome(0).is_some_and(|outcome| outcome.ending == Ending::Overcrowded) {
            let limit = order.most_entities();
            return Err(Error::new(format!("more than {limit} entities were present at once")));
        }
        let incidents = output::incident_log(&world.incidents(0), |member| &self.names[self.members[&member] as usize]);
        Ok(Trace { timeline: output::timeline(&self), blows: output::blows(&self), incidents, outcome, notes })
    }
}
