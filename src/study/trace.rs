//! `trace`: one fight or scene again, tick by tick.

use std::collections::BTreeMap;

use super::film::{Camera, Film};
use super::lock::{Lock, LockWatch};
use super::sparring::Sparring;
use super::{Answer, Options};
use crate::kernels::model::{Anim, ModelId, Ticks};
use crate::kernels::{BlowRecord, Compiler, Ending, Fight, Matchup, Member, MemberId, Outcome, Simd, Snapshot, World};
use crate::output::{self, Table};
use crate::roster::{Note, Roster};
use crate::scenario::{Order, Plan, Scenario, Scene};
use crate::sim::usable;
use crate::{Error, Result};

/// A trace is held in memory, and a large battle fills that within seconds.
const MAX_ROWS: usize = 5_000_000;
/// Long enough to see the loser fall.
const AFTERMATH: Ticks = 300;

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
    /// A row for each spell in which a fighter could not act.
    pub locks: Table,
    /// How a fight ended. A scene has no outcome.
    pub outcome: Option<Outcome>,
    /// The same in a sentence.
    pub ending: Option<String>,
    /// What the trace must be read with.
    pub notes: Vec<Note>,
    /// What a replay draws.
    pub film: Film,
    /// The rows of `locks`.
    pub(crate) spells: Vec<(MemberId, Lock)>,
}

impl Trace {
    /// Its tables and its film, with its ending as the finding.
    pub fn answer(&self) -> Answer {
        Answer::new("trace", self.ending.clone(), &self.notes)
            .with_table("timeline", &self.timeline)
            .with_table("blows", &self.blows)
            .with_table("incidents", &self.incidents)
            .with_table("locks", &self.locks)
            .with_films(vec![self.captioned()])
    }

    /// Its film, with its ending for a caption.
    pub fn captioned(&self) -> Film {
        Film { caption: self.ending.clone(), ..self.film.clone() }
    }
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
    pub locks: Vec<(MemberId, Lock)>,
    /// The serial number of each member.
    pub members: BTreeMap<MemberId, u32>,
    watches: BTreeMap<MemberId, LockWatch>,
    present: BTreeMap<u32, Pose>,
    camera: Camera,
}

/// Plays one fight of one point of a plan, exactly as a run plays it.
pub fn trace(plan: &Plan, point: u64, number: u64, replay: Replay) -> Result<Trace> {
    play_again(plan, point, number, replay, |recording, world| {
        while world.outcome(0).is_none() {
            recording.step(world)?;
        }
        Ok(())
    })
}

/// Only the film of that fight, with a moment after its end. No battle is too large for it.
pub fn film(plan: &Plan, point: u64, number: u64, replay: Replay, options: &Options) -> Result<Film> {
    let trace = play_again(plan, point, number, replay, |recording, world| {
        while world.outcome(0).is_none_or(|it| it.ending != Ending::TimeOut && world.tick() < it.ticks + AFTERMATH) {
            options.unless_stopped()?;
            recording.step_for_film(world);
        }
        Ok(())
    });
    Ok(trace?.captioned())
}

fn play_again(
    plan: &Plan,
    point: u64,
    number: u64,
    replay: Replay,
    play: impl FnOnce(&mut Recording, &mut World) -> Result<()>,
) -> Result<Trace> {
    check_point(plan, point)?;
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
    play(&mut recording, &mut world)?;
    let ending = world.outcome(0).map(|Outcome { ending, ticks, .. }| match ending {
        Ending::Won(team) => format!("{} wins after {ticks} ticks.", plan.teams_at(point)[usize::from(team)].name),
        Ending::Draw => format!("A draw after {ticks} ticks."),
        _ => format!("A time-out after {ticks} ticks."),
    });
    let trace = recording.finish(&world, plan.order_at(point), plan.notes().to_vec())?;
    let teams = plan.teams_at(point).map(|team| team.name.clone());
    let film = Film { fight: Some((point, number)), teams, ..trace.film };
    Ok(Trace { outcome: world.outcome(0), ending, film, ..trace })
}

pub(super) fn check_point(plan: &Plan, point: u64) -> Result<()> {
    let missing =
        || Error::new(format!("there is no point {point}")).help(format!("the last is {}", plan.points() - 1));
    (point < plan.points()).then_some(()).ok_or_else(missing)
}

/// Makes a scenario's changes to the game of a scene.
pub fn change_scene(scene: &mut Scene, scenario: &Scenario) -> Result<()> {
    if !scenario.changes.is_empty() && !scene.cast.is_empty() {
        let models = Vec::from_iter(scene.cast.iter().chain(&scene.cast[..1]).map(|(_, actor)| actor.member.model));
        scene.roster = Sparring::new(scene.roster.clone(), scenario, &models)?.roster;
    }
    Ok(())
}

/// Plays a scripted scene.
pub fn trace_scene(scene: &Scene, seed: u64, replay: Replay) -> Result<Trace> {
    let (names, actors): (_, Vec<_>) = scene.cast.iter().cloned().unzip();
    let matchup = Compiler::default().compile_scene(scene.roster.rules(), scene.arena, &actors);
    let fight = Fight { matchup: &matchup, seed, number: scene.fight, swapped: false, ticket: 0 };
    let mut world = World::new(usable(replay.simd)?, &[fight], replay.zero_draws);
    let mut recording = Recording::new(&scene.roster, &matchup, &world, names);
    let serials = member_serials(&world, 0);
    let mut cues = scene.cues.iter().peekable();
    for tick in 0..scene.ticks {
        while let Some(cue) = cues.next_if(|cue| cue.tick == tick) {
            world.entity(0, serials[cue.entity]).inspect(|puppet| cue.order.give(puppet));
        }
        recording.step(&mut world)?;
    }
    let models: Vec<_> = actors.iter().map(|actor| actor.member.model).collect();
    recording.finish(&world, Order::Spawn, scene.roster.notes_for(&models))
}

/// In the order of spawning. What an `idle` throws is spawned between them.
pub(super) fn member_serials(world: &World, fight: usize) -> Vec<u32> {
    world.entities(fight).map(|puppet| puppet.snapshot()).filter(|it| it.member.is_some()).map(|it| it.serial).collect()
}

impl<'r> Recording<'r> {
    /// The members' names are in the order of spawning.
    pub fn new(roster: &'r Roster, matchup: &'r Matchup, world: &World, member_names: Vec<String>) -> Self {
        let members = world.entities(0).map(|puppet| puppet.snapshot()).filter_map(|it| Some((it.member?, it.serial)));
        let mut names = Vec::new();
        for (serial, name) in member_serials(world, 0).into_iter().zip(member_names) {
            names.resize(serial as usize, String::new());
            names.push(name);
        }
        let (changes, blows, locks, watches, present) = Default::default();
        Self {
            roster,
            matchup,
            members: members.collect(),
            names,
            changes,
            blows,
            locks,
            watches,
            present,
            camera: Camera::new(world),
        }
    }

    fn watch_control(&mut self, world: &World, tick: Ticks) {
        let mut helpless = Vec::from_iter(self.watches.keys().map(|member| (*member, false)));
        helpless.extend(
            world.entities(0).filter(|it| it.is_helpless()).filter_map(|it| Some((it.snapshot().member?, true))),
        );
        for (member, helpless) in BTreeMap::from_iter(helpless) {
            self.locks.extend(self.watches.entry(member).or_default().set(helpless, tick).map(|lock| (member, lock)));
        }
        for blow in world.blows() {
            if let Some(watch) = blow.event.target.and_then(|member| self.watches.get_mut(&member)) {
                watch.record(blow, self.matchup);
            }
        }
        self.watches.retain(|_, watch| watch.current().is_some());
    }

    pub fn step(&mut self, world: &mut World) -> Result<()> {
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
        self.watch_control(world, tick);
        self.camera.watch(world);
        if self.changes.len() > MAX_ROWS {
            let help = "give a shorter --time-limit, or list the blows of a run with --record events";
            return Err(Error::new(format!("the trace has over {MAX_ROWS} rows by tick {tick}")).help(help));
        }
        Ok(())
    }

    /// Keeps no timeline and no locks, and of a battle nothing but the film.
    fn step_for_film(&mut self, world: &mut World) {
        world.step();
        self.camera.watch(world);
        if !self.camera.shows_dots() {
            world.entities(0).for_each(|puppet| self.meet(&puppet.snapshot()));
            self.blows.extend(world.blows());
        }
    }

    fn pose(&mut self, entity: Snapshot) -> (u32, Pose) {
        let Snapshot { serial, position, right, model, anim, frame, health, mp, guard, .. } = entity;
        self.meet(&entity);
        (serial, Pose { position, right, model, anim, frame, gauges: [health, mp, guard] })
    }

    /// Names an entity, if it is new.
    fn meet(&mut self, &Snapshot { serial, model, member, .. }: &Snapshot) {
        self.members.extend(member.map(|member| (member, serial)));
        let place = serial as usize;
        if place >= self.names.len() {
            self.names.resize(place + 1, String::new());
        }
        if self.names[place].is_empty() {
            let members_before = self.members.values().filter(|member| **member < serial).count();
            self.names[place] = format!("{}#{}", self.roster.name(model), place + 1 - members_before);
        }
    }

    pub fn finish(mut self, world: &World, order: Order, notes: Vec<Note>) -> Result<Trace> {
        if world.outcome(0).is_some_and(|outcome| outcome.ending == Ending::Overcrowded) {
            let limit = order.most_entities();
            return Err(Error::new(format!("more than {limit} entities were present at once")));
        }
        let log = world.incidents(0);
        let incidents = output::incident_log(&log, |member| &self.names[self.members[&member] as usize]);
        let open = self.watches.iter_mut().filter_map(|(member, watch)| Some((*member, watch.close(world.tick())?)));
        self.locks.extend(open);
        self.locks.sort_by_key(|(member, lock)| (lock.from, *member));
        let (timeline, blows, locks) = (output::timeline(&self), output::blows(&self), output::locks(&self));
        let Self { roster, matchup, names, members, mut camera, .. } = self;
        camera.take_poses(world);
        let team_name = |team| {
            let mut own = members.iter().filter(|it| it.0.team == team).map(|it| &names[*it.1 as usize]);
            own.next().cloned().unwrap_or_default() + own.next().map_or("", |_| " and others")
        };
        let (teams, (arena, scenery)) = ([0, 1].map(team_name), matchup.stage());
        let film = Film {
            title: "This fight".to_owned(),
            caption: None,
            fight: None,
            teams,
            notes: notes.clone(),
            incidents: log.iter().filter(|_| !camera.shows_dots()).map(|it| (members[&it.who], *it)).collect(),
            cut: None,
            camera,
            roster: roster.clone(),
            arena,
            scenery: scenery.to_vec(),
            names,
            blows: blows.clone(),
        };
        Ok(Trace { timeline, blows, incidents, locks, outcome: None, ending: None, notes, film, spells: self.locks })
    }
}
