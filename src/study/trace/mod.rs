//! `trace`: one fight or scene again, tick by tick.

mod recording;
mod tables;

use std::collections::BTreeMap;

pub(crate) use recording::{Keep, Recording};

use super::film::Film;
use super::lock::Lock;
use super::play::scripted;
use super::sparring::{Sparring, members};
use super::{Answer, Options};
use crate::Result;
use crate::kernels::model::Ticks;
use crate::kernels::{Compiler, Ending, MemberId, Outcome, Simd, World};
use crate::output::Table;
use crate::roster::Note;
use crate::scenario::{Plan, Scenario, Scene};
use crate::sim::usable;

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

/// Plays one fight of one point of a plan, exactly as a run plays it.
pub fn trace(plan: &Plan, point: u64, number: u64, replay: Replay) -> Result<Trace> {
    Recorder::new(replay, Keep::All).fight(plan, point, number)
}

/// Only the film of that fight, with a moment after its end. No battle is too large for it.
pub fn film(plan: &Plan, point: u64, number: u64, replay: Replay, options: &Options) -> Result<Film> {
    let recorder = Recorder { aftermath: AFTERMATH, options: Some(options), ..Recorder::new(replay, Keep::Film) };
    Ok(recorder.fight(plan, point, number)?.captioned())
}

/// Plays a scripted scene.
pub fn trace_scene(scene: &Scene, seed: u64, replay: Replay) -> Result<Trace> {
    Recorder::new(replay, Keep::All).scene(scene, seed)
}

/// Makes a scenario's changes to the game of a scene.
pub fn change_scene(scene: &mut Scene, scenario: &Scenario) -> Result<()> {
    if !scenario.changes.is_empty() && !scene.cast.is_empty() {
        let models = Vec::from_iter(scene.cast.iter().chain(&scene.cast[..1]).map(|(_, actor)| actor.member.model));
        scene.roster = Sparring::new(scene.roster.clone(), scenario, &models)?.roster;
    }
    Ok(())
}

/// Makes traces that have only what it is to keep. `exploits` adds drills to what it can play, and `levels` waves.
#[derive(Clone, Copy)]
pub(crate) struct Recorder<'o> {
    pub replay: Replay,
    pub keep: Keep,
    /// How long a fight goes on once it is decided.
    aftermath: Ticks,
    /// What can stop a fight.
    options: Option<&'o Options<'o>>,
}

impl<'o> Recorder<'o> {
    pub fn new(replay: Replay, keep: Keep) -> Self {
        Self { replay, keep, aftermath: 0, options: None }
    }

    /// One for a study's own replays.
    pub fn of(options: &'o Options, keep: Keep) -> Self {
        Self { options: Some(options), ..Self::new(Replay { zero_draws: false, simd: options.machine.simd }, keep) }
    }

    pub fn fight(self, plan: &Plan, point: u64, number: u64) -> Result<Trace> {
        let ((roster, setup, matchup), Replay { zero_draws, simd }) = (plan.compiled(point)?, self.replay);
        let mut world = World::new(usable(simd)?, &[plan.fight(&matchup, point, number)], zero_draws);

        let (mut counts, mut numbered) = (BTreeMap::new(), Vec::new());
        for (team, members) in (0..).zip(&setup.teams) {
            for (member, index) in members.iter().zip(0..) {
                let count = counts.entry(member.model).and_modify(|count| *count += 1).or_insert(1);
                numbered.push((MemberId { team, index }, member.model, *count));
            }
        }
        let names = numbered.into_iter().map(|(member, model, number)| {
            let name = roster.name(model);
            (member, if counts[&model] == 1 { name.to_owned() } else { format!("{name} ({number})") })
        });
        let mut recording = Recording::new(&roster, &matchup, &world, names.collect(), self.keep);
        let lingers =
            |it: Outcome, tick| self.aftermath > 0 && it.ending != Ending::TimeOut && tick < it.ticks + self.aftermath;
        while world.outcome(0).is_none_or(|it| lingers(it, world.tick())) {
            self.options.map_or(Ok(()), Options::unless_stopped)?;
            recording.step(&mut world)?;
        }

        let teams = plan.teams_at(point).map(|team| team.name.clone());
        let ending = world.outcome(0).map(|Outcome { ending, ticks, .. }| match ending {
            Ending::Won(team) => format!("{} wins after {ticks} ticks.", teams[usize::from(team)]),
            Ending::Draw => format!("A draw after {ticks} ticks."),
            _ => format!("A time-out after {ticks} ticks."),
        });
        let trace = recording.finish(&world, plan.notes().to_vec());
        let film = Film { fight: Some((point, number)), teams, ..trace.film };
        Ok(Trace { outcome: world.outcome(0), ending, film, ..trace })
    }

    pub fn scene(self, scene: &Scene, seed: u64) -> Result<Trace> {
        let (names, actors): (Vec<_>, Vec<_>) = scene.cast.iter().cloned().unzip();
        let matchup = Compiler::default().compile_scene(scene.roster.rules(), scene.arena, &actors);
        let Replay { zero_draws, simd } = self.replay;
        let mut world = World::new(usable(simd)?, &[scripted(&matchup, seed, scene.fight)], zero_draws);
        let (ids, serials): (Vec<_>, Vec<_>) = members(&world, 0).into_iter().unzip();
        let mut recording =
            Recording::new(&scene.roster, &matchup, &world, ids.into_iter().zip(names).collect(), self.keep);
        let mut cues = scene.cues.iter().peekable();
        for tick in 0..scene.ticks {
            while let Some(cue) = cues.next_if(|cue| cue.tick == tick) {
                world.entity(0, serials[cue.entity]).inspect(|puppet| cue.order.give(puppet));
            }
            recording.step(&mut world)?;
        }
        let models: Vec<_> = actors.iter().map(|actor| actor.member.model).collect();
        Ok(recording.finish(&world, scene.roster.notes_for(&models)))
    }
}
