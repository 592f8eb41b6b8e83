//! `run` on a table of projectiles alone: how long does each fly, and whom does it hit?

mod findings;
mod gallery;
mod grid;
mod tables;

use std::fmt;

use rayon::prelude::*;

use self::gallery::Gallery;
use self::grid::Grid;
use super::wording::seconds;
use super::{Answer, Options, Share};
use crate::import::dragon_age;
use crate::kernels::FlightEnd;
use crate::kernels::model::{ModelId, Ticks};
use crate::output::Table;
use crate::output::terminal::counted;
use crate::roster::{Level, Note, Roster};
use crate::scenario::Scenario;
use crate::{Error, Result};

/// What the flights of a game's projectiles gave.
#[derive(Clone, Debug)]
pub struct Flights {
    /// What was asked.
    pub scenario: Scenario,
    /// The game, after the scenario's changes.
    pub roster: Roster,
    /// The swept paths, as their columns are named.
    pub swept: Vec<String>,
    /// By projectile, point, distance and course, the last varying fastest.
    pub volleys: Vec<Volley>,
    /// A row for each volley.
    pub summary: Table,
    /// What the figures must be read with.
    pub notes: Vec<Note>,
}

/// What the target does from the moment of release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// Nothing.
    Standing,
    /// It runs straight away from the shooter.
    Away,
    /// It runs at a right angle to the first line of fire.
    Crossing,
}

/// The shots of one projectile at one target.
#[derive(Clone, Debug, PartialEq)]
pub struct Volley {
    /// The projectile.
    pub model: ModelId,
    /// The combination of swept values, from 0.
    pub point: u64,
    /// The values of [`Flights::swept`]. NaN is a blank of a design, which leaves the game's value.
    pub swept: Vec<f64>,
    /// It is simulated, where otherwise it homes.
    pub simulated: bool,
    /// In metres, at the release.
    pub distance: f64,
    /// What the target does.
    pub course: Course,
    /// How fast, in metres a second.
    pub target_speed: f64,
    /// One, where nothing is left to chance.
    pub shots: u64,
    /// The share that hit. Where nothing is left to chance its interval has no width.
    pub hit_rate: Share,
    /// How a shot that is aimed true ends.
    pub end: FlightEnd,
    /// How long that shot flies.
    pub flight: Ticks,
    /// How long it then stays, with its fade.
    pub linger: Ticks,
}

impl Course {
    /// Each, in the order of the results.
    pub const ALL: [Self; 3] = [Self::Standing, Self::Away, Self::Crossing];
}

impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["standing", "running away", "crossing"][*self as usize])
    }
}

impl Volley {
    /// The seconds from the release to a hit, if there is one.
    pub fn seconds(&self) -> Option<f64> {
        (self.end == FlightEnd::Hit).then(|| seconds(self.flight))
    }

    /// The seconds for which the spent projectile stays.
    pub fn linger_seconds(&self) -> f64 {
        seconds(self.linger)
    }

    /// How a shot that is aimed true ends, in a word.
    pub fn ending(&self) -> &'static str {
        match self.end {
            FlightEnd::Hit => "hit",
            FlightEnd::Blocked => "blocked",
            FlightEnd::Scenery => "wall",
            FlightEnd::Ground => "ground",
            FlightEnd::Spent => "spent",
            FlightEnd::Unfinished => "timeout",
        }
    }
}

/// Whether a scenario has tables of projectiles and nothing that could fight, so that [`flights`] is its answer.
pub fn is_flight_study(scenario: &Scenario) -> bool {
    let only_flies = |roster: Roster| {
        roster.fighters().is_empty() && roster.models().any(|entry| roster.model(entry.id).flight.is_some())
    };
    let tables = || scenario.sources.iter().all(dragon_age::recognizes) || scenario.load().is_ok_and(only_flies);
    scenario.teams.is_empty() && !scenario.sources.is_empty() && tables()
}

/// Fires each projectile at a target that stands, runs away and crosses, from several distances.
///
/// Besides the game's paths, the scenario can set, sweep and vary `flight.distance`, `flight.target_speed` and
/// `flight.miss_chance`. A sweep of some rows' numbers leaves the other rows out.
///
/// ```
/// use guardbreak::{Options, Scenario, import::Source};
/// let sources = vec![Source::file("PRJ_mod.csv", "ID,Label,InitialSpeed\n7,Dart,20\n")];
/// let flights = guardbreak::flights(&Scenario { sources, ..Scenario::default() }, &Options::default())?;
/// assert!(flights.volleys.iter().all(|volley| volley.hit_rate.value == 1.0));
/// # Ok::<(), guardbreak::Error>(())
/// ```
pub fn flights(scenario: &Scenario, options: &Options) -> Result<Flights> {
    require_no_fight(scenario, options)?;
    options.check_folder(&scenario.sources)?;
    let grid = Grid::new(scenario)?;
    let cells: Vec<_> = grid.rows.iter().flat_map(|row| (0..grid.points).map(|point| (*row, point))).collect();
    let play = |&(row, point): &(ModelId, u64)| {
        options.unless_stopped()?;
        let (roster, settings) = grid.point(point, row)?;
        Gallery { scenario, options, seed: scenario.seed_at(point), missile: roster.model(row), settings }.volleys(
            row,
            point,
            &grid.values(point),
        )
    };
    let played: Vec<Result<_>> = options.machine.pool()?.install(|| cells.par_iter().map(play).collect());
    let volleys = played.into_iter().collect::<Result<Vec<_>>>()?.concat();
    let (swept, roster) = (grid.names(), grid.roster);
    let (summary, notes) = (tables::summary(&roster, &swept, &volleys), notes(&roster, &grid.rows));
    let flights = Flights { scenario: scenario.clone(), roster, swept, volleys, summary, notes };
    flights.answer().save(options)?;
    Ok(flights)
}

/// Refuses what means something only in a fight.
fn require_no_fight(scenario: &Scenario, options: &Options) -> Result<()> {
    let asked = [
        (!scenario.triggers.is_empty() || !scenario.scenery.is_empty(), "triggers or scenery"),
        (!scenario.budget.is_empty(), "budget for effects"),
        (scenario.precision.is_some(), "precision"),
        (options.shard.is_some() || options.resume, "shards, and cannot be resumed"),
        (options.record.has_rows() || options.record.timeline, "fights to record"),
    ];
    asked.into_iter().find(|it| it.0).map_or(Ok(()), |(_, what)| {
        Err(Error::new(format!("a study of flights has no {what}"))
            .help("leave that out, or give --team twice for a fight"))
    })
}

impl Flights {
    /// Its findings and its table, as the answer of `run`.
    pub fn answer(&self) -> Answer {
        let answer = Answer::new("run", [self.verdict()], &self.notes);
        answer.with_table("summary", &self.summary).on(&self.scenario, &self.roster)
    }
}

/// The notes on the tables and on these rows, each row that is broken, and a count of what is wrong with abilities.
fn notes(roster: &Roster, rows: &[ModelId]) -> Vec<Note> {
    let mut notes = roster.notes_for(rows);
    let faults =
        roster.models().filter_map(|entry| Some(Note { model: Some(entry.id), ..entry.fault.clone()?.into() }));
    notes.splice(..0, faults);
    let troubles = |notes: &[Note]| notes.iter().filter(|it| it.level > Level::Info && it.model.is_none()).count();
    let more = troubles(roster.notes()).saturating_sub(troubles(&notes)) as u64;
    if more > 0 {
        notes.push(Note::new(Level::Warning, format!("`check` lists {} among the abilities", counted(more, "fault"))));
    }
    notes
}
