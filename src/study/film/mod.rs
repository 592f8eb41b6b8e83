//! Fights recorded for the report's replay, which draws them and knows no rule.

mod camera;
mod picks;
mod tables;

pub(crate) use camera::Camera;
pub(super) use picks::highlights;

use super::Answer;
use crate::kernels::model::{Scenery, Ticks};
use crate::kernels::{Arena, Incident};
use crate::output::{Layout, Table};
use crate::roster::{Note, Roster};
use crate::scenario::Scenario;

/// The tables that hold an answer's films. The first has a row for each.
pub(crate) const TABLES: [&str; 8] = [
    "replays",
    "replay_actors",
    "replay_poses",
    "replay_shapes",
    "replay_blows",
    "replay_steps",
    "replay_effects",
    "replay_shots",
];

/// How those lie in a folder.
pub(super) fn layout() -> impl Iterator<Item = (&'static str, Layout)> {
    TABLES.into_iter().map(|table| (table, Layout::File))
}

/// The poses and effects of all the films in one answer, which keeps a page small.
const POSES_IN_ALL: usize = 160_000;
const EFFECTS_IN_ALL: usize = 40_000;

/// All that can be seen of one fight, scene or wave.
#[derive(Clone)]
pub struct Film {
    /// What the replay's menu calls it.
    pub title: String,
    /// What it shows, in a sentence or two.
    pub caption: Option<String>,
    /// The point and the number of its fight, if it is one of a run.
    pub fight: Option<(u64, u64)>,
    /// What the first team and the second are called.
    pub teams: [String; 2],
    /// What it must be read with.
    pub notes: Vec<Note>,
    pub(super) camera: Camera,
    pub(super) roster: Roster,
    pub(super) arena: Arena,
    pub(super) scenery: Vec<Scenery>,
    /// By serial number.
    pub(super) names: Vec<String>,
    /// Each with the serial number of its fighter.
    pub(super) incidents: Vec<(u32, Incident)>,
    /// The tick from which incidents were left out.
    pub(super) cut: Option<Ticks>,
    /// As a trace lists them.
    pub(super) blows: Table,
}

impl Film {
    /// An answer of nothing but this film of a scenario, for [`report::page`](crate::report::page).
    pub fn answer(self, scenario: &Scenario) -> Answer {
        Answer::new("trace", self.caption.clone(), &self.notes).on(scenario, &self.roster).with_films(vec![self])
    }
}

impl Answer {
    /// Adds the tables that the replay plays.
    #[must_use]
    pub fn with_films(mut self, mut films: Vec<Film>) -> Self {
        let count = films.len();
        for film in &mut films {
            film.camera.thin(POSES_IN_ALL / count);
            film.cut = film.incidents.get(EFFECTS_IN_ALL / count).map(|it| it.1.from);
            film.camera.shots.truncate(EFFECTS_IN_ALL / count);
            film.incidents.truncate(EFFECTS_IN_ALL / count);
        }
        if count > 0 {
            self.tables.extend(TABLES.map(str::to_owned).into_iter().zip(tables::of(&films)));
        }
        self
    }
}
