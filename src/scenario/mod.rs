//! What to play: teams, arena, changes and sweeps. A [`Scenario`] says it by name, and a [`Plan`] has checked it.

mod arena;
mod axes;
mod design;
mod design_sheet;
mod dial;
mod example;
mod file;
mod formation;
mod knob;
mod lineup;
mod plan;
mod points_file;
pub mod property;
pub(crate) mod sampling;
mod scene;
mod stored;
mod sweep;
mod swept;
mod team;
pub mod trigger;
mod variant;
mod vary;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub use arena::{Arena, Order, Scenery, Sides};
pub(crate) use axes::Axes;
pub use design::{Design, DesignRows, Method, Spread};
pub(crate) use dial::Dial;
pub use example::{EXAMPLES, Example};
pub use formation::Formation;
pub use lineup::Lineup;
pub use plan::Plan;
pub(crate) use plan::usual_fights;
pub use sampling::{MAX_DESIGN_VALUES, MAX_SOBOL_PATHS, MAX_SOBOL_POINTS};
pub use scene::{Cue, Direction, KEYS, Scene};
use serde::{Serialize, Serializer};
pub use sweep::{Change, Given, Sweep, Target, Values};
pub use swept::SweptPath;
pub use team::{Control, Member, SkillSetting, Team};
pub(crate) use variant::Variant;
pub use vary::{Span, Vary};

pub use crate::import::FORMAT_VERSION;
use crate::import::{self, Engine, Source};
use crate::kernels::model::{TICKS_PER_SECOND, Ticks};
pub use crate::roster::MAX_PIXELS;
use crate::roster::Roster;
use crate::{Error, Place, Result};

/// The most fighters in one fight in spawn order, both teams together.
pub const MAX_FIGHTERS: usize = 256;
/// The most fighters in one team.
pub const MAX_TEAM: usize = 60_000;
/// The most fighters in all the teams of a scenario or a matrix.
const MAX_ENTRANTS: u64 = 2_000_000;
/// A fight of more fighters than this is a battle: by default, its order is simultaneous and its arena grows.
pub const LARGEST_BRAWL: usize = 64;
/// The most points in one run.
pub const MAX_POINTS: u64 = 1_000_000;
/// How many fights a point may have.
pub const FIGHTS: RangeInclusive<u64> = 1..=1_000_000_000_000;
/// To how many percentage points a share may be asked for.
pub const PRECISIONS: RangeInclusive<f64> = 0.001..=25.0;
/// How many seconds of game time a fight may be given.
pub const TIME_LIMITS: RangeInclusive<f64> = 0.005..=*MOMENTS.end();
/// The seconds at which something can happen in a fight.
pub const MOMENTS: RangeInclusive<f64> = 0.0..=36_000.0;

/// What an effects budget can limit. `total` is everything alive, each thing counted once.
pub const EFFECT_KINDS: [&str; 17] = [
    "flashes",
    "sparks",
    "smoke",
    "missiles",
    "sounds",
    "blinks",
    "numbers",
    "white_numbers",
    "red_numbers",
    "green_numbers",
    "particles",
    "gibs",
    "moving_gibs",
    "dissolves",
    "corpses",
    "decals",
    "total",
];

/// The most of each of some [`EFFECT_KINDS`] that should be alive at once.
pub type Budget = BTreeMap<&'static str, u32>;

/// A question put to a game.
#[derive(Clone, Debug, Serialize)]
pub struct Scenario {
    /// The question in words, shown above the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// The game's files. Later ones are layered on earlier ones.
    #[serde(skip)]
    pub sources: Vec<Source>,
    /// Whose reading of the files. Unset, the files decide.
    #[serde(skip)]
    pub engine: Option<Engine>,
    /// Fights for each point. Unset, the command picks a number.
    pub fights: Option<u64>,
    /// In place of `fights`: plays each point until its 95% intervals reach at most this many points to each side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precision: Option<f64>,
    /// Decides every random draw.
    pub seed: u64,
    /// Seconds of game time after which a fight is a time-out.
    pub time_limit: f64,
    /// The stage.
    pub arena: Arena,
    /// What stops projectiles.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scenery: Vec<Scenery>,
    /// Two for a run; for a matrix, all who take part.
    #[serde(rename = "team")]
    pub teams: Vec<Team>,
    /// Made in order, before any sweep.
    #[serde(rename = "set", serialize_with = "changes_by_path")]
    pub changes: Vec<Change>,
    /// The axes of a grid. The last varies fastest.
    #[serde(rename = "sweep")]
    pub sweeps: Vec<Sweep>,
    /// Points besides those of the sweeps. It varies faster than any sweep.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub design: Option<Design>,
    /// Each point has its own random draws. Otherwise fight 7 of every point has the same ones.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub independent: bool,
    /// What stands in for scripts.
    #[serde(rename = "trigger")]
    pub triggers: Vec<trigger::Trigger>,
    /// Results give the share of fights that go over it. It changes no fight.
    #[serde(rename = "effects", skip_serializing_if = "Budget::is_empty")]
    pub budget: Budget,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            question: None,
            sources: Vec::new(),
            engine: None,
            fights: None,
            precision: None,
            seed: 1,
            time_limit: 180.0,
            arena: Arena::default(),
            scenery: Vec::new(),
            teams: Vec::new(),
            changes: Vec::new(),
            sweeps: Vec::new(),
            design: None,
            independent: false,
            triggers: Vec::new(),
            budget: Budget::new(),
        }
    }
}

impl Scenario {
    /// Reads the game's files.
    pub fn load(&self) -> Result<Roster> {
        if self.sources.is_empty() {
            return Err(Error::new("no game is named").help("give --source FOLDER, or `sources` in the scenario file"));
        }
        import::load(&self.sources, self.engine)
    }

    /// Adds changes and sweeps, in place of the scenario's own for the same paths.
    pub fn overlay(&mut self, changes: Vec<Change>, sweeps: Vec<Sweep>) {
        let set = |old: &Target| changes.iter().any(|new| new.target.same_path(old));
        let swept = |old: &Target| sweeps.iter().flat_map(|new| &new.targets).any(|new| new.same_path(old));
        self.changes.retain(|old| !set(&old.target));
        self.drop_swept(|old| set(old) || swept(old));
        self.changes.extend(changes);
        self.sweeps.extend(sweeps);
    }

    /// Takes the paths that are `gone` out of its sweeps and its design.
    fn drop_swept(&mut self, gone: impl Fn(&Target) -> bool) {
        self.sweeps.retain_mut(|old| {
            old.targets.retain(|old| !gone(old));
            !old.targets.is_empty()
        });
        self.design = self.design.take().and_then(|design| design.without(gone));
    }

    /// Whether it has sweeps or a design.
    pub fn is_swept(&self) -> bool {
        !self.sweeps.is_empty() || self.design.is_some()
    }

    /// The same without its sweeps and its design, so that each pair of teams is one point.
    #[must_use]
    pub fn unswept(&self) -> Self {
        Self { sweeps: Vec::new(), design: None, independent: false, ..self.clone() }
    }
}

fn changes_by_path<S: Serializer>(changes: &[Change], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(changes.iter().map(|change| (&change.target, &change.value)))
}

/// A moment of a fight, from its seconds.
fn moment(seconds: f64) -> Result<Ticks> {
    if !MOMENTS.contains(&seconds) {
        let help = format!("give seconds from {} to {}", MOMENTS.start(), MOMENTS.end());
        return Err(Error::new(format!("{seconds} is not a time in a fight")).help(help));
    }
    Ok((seconds * f64::from(TICKS_PER_SECOND)).round() as Ticks)
}

/// Points an error at the scenario's line, unless it is about a line of the game.
pub(crate) fn at(place: &Option<Place>) -> impl Fn(Error) -> Error {
    |error| Error { place: error.place.or(place.clone()), ..error }
}
