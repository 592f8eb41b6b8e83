//! `levels`: the hero against a mod's real waves.

mod cast;
mod figures;
mod findings;
mod play;
mod replay;
mod route;
mod rows;
mod spikes;
mod tables;

use std::ops::RangeInclusive;
use std::time::Instant;

pub use figures::Figures;
pub use replay::{WaveQuery, trace_wave};
pub use rows::{LeftOut, Spawned, Stretch};
pub use spikes::Spike;

use self::cast::Cast;
use super::{Answer, Options, RunFacts};
use crate::roster::{Note, Roster};
use crate::scenario::{Control, Scenario};
use crate::{Error, Result, import};

/// How many runs through the levels each player may be given.
const RUNS: RangeInclusive<u64> = 2..=1_000_000;
/// The runs that each player has by default, by the most waves that all players play together. Each takes seconds.
const USUAL_RUNS: [(usize, u64); 4] = [(40, 1_024), (80, 512), (160, 256), (320, 128)];
const FEWEST_USUAL_RUNS: u64 = 64;

/// Who plays which levels.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelsQuery {
    /// As `NAME[:HEALTH][@CONTROL]`. Unset, it is the scenario's first member if that is a player, or else the game's
    /// first.
    pub hero: Option<String>,
    /// Who plays him. Empty means his own control, or else masher, casual and expert.
    pub players: Vec<Control>,
    /// The sets of `levels.txt`, by name. Empty means all.
    pub difficulties: Vec<String>,
    /// The levels, each by its name, its path, or `#` and its number in its set. Empty means all.
    pub levels: Vec<String>,
    /// A spike costs over this many times the health that the waves around it do.
    pub spike: f64,
}

impl Default for LevelsQuery {
    fn default() -> Self {
        Self { hero: None, players: Vec::new(), difficulties: Vec::new(), levels: Vec::new(), spike: 2.0 }
    }
}

/// What a mod's levels cost a hero.
#[derive(Clone, Debug)]
pub struct Levels {
    /// The hero's name.
    pub hero: String,
    /// His full health.
    pub health: i32,
    /// Who played him.
    pub players: Vec<Control>,
    /// How often each played through the levels.
    pub runs: u64,
    /// By difficulty, player, level and wave.
    pub waves: Vec<Stretch>,
    /// By difficulty, player and level.
    pub levels: Vec<Stretch>,
    /// By difficulty and player: all of its levels that were asked for, together.
    pub difficulties: Vec<Stretch>,
    /// Each fighter and useful item of each of `waves`.
    pub spawns: Vec<Spawned>,
    /// All that the levels have and the fights do not.
    pub left_out: Vec<LeftOut>,
    /// What the figures must be read with.
    pub notes: Vec<Note>,
    /// How it was played. Each try at a wave is a fight.
    pub run: RunFacts,
    query: LevelsQuery,
    scenario: Scenario,
    roster: Roster,
    hashes: Vec<String>,
}

/// Plays the hero through the levels of the scenario's game, `fights` times for each player and difficulty.
///
/// ```
/// use guardbreak::study::LevelsQuery;
/// let game = guardbreak::Scenario { fights: Some(64), ..guardbreak::Scenario::example("tollgate")?.unswept() };
/// let query = LevelsQuery { hero: Some("Wren@casual".into()), difficulties: vec!["Normal".into()], ..Default::default() };
/// let levels = guardbreak::levels(&game, &query, &Default::default())?;
/// assert_eq!(levels.spikes()[0].level, "yard");
/// # Ok::<(), guardbreak::Error>(())
/// ```
pub fn levels(scenario: &Scenario, query: &LevelsQuery, options: &Options) -> Result<Levels> {
    if !(1.0..=100.0).contains(&query.spike) {
        let error = Error::new(format!("a spike cannot be {} times the waves around it", query.spike));
        return Err(error.help("give a factor from 1 to 100"));
    } else if scenario.fights.is_some_and(|runs| !RUNS.contains(&runs)) {
        let error = Error::new(format!("the number of runs must be from {} to {}", RUNS.start(), RUNS.end()));
        return Err(error.help("each is a whole walk through the levels"));
    } else if scenario.precision.is_some() || options.shard.is_some() || options.resume {
        return Err(
            Error::new("levels are played whole, a fixed number of times").help("give only the number of `fights`")
        );
    }
    options.check_folder(&scenario.sources)?;
    let roster = scenario.load()?;
    let campaigns = import::levels(&scenario.sources, &roster, &query.levels)?;
    let (routes, mut notes) = route::choose(&campaigns, query)?;
    let cast = Cast::new(roster, scenario, query, &campaigns, &routes)?;
    let cells = cast.players.len() * routes.iter().map(|route| route.parts().count()).sum::<usize>();
    let usual = USUAL_RUNS.iter().find(|(most, _)| cells <= *most).map_or(FEWEST_USUAL_RUNS, |(_, runs)| *runs);
    let runs = scenario.fights.unwrap_or(usual);

    let started = Instant::now();
    let totals = play::all(&routes, &cast, scenario.seed, runs, options)?;
    let hash = totals.iter().fold(0u64, |hash, it| hash.wrapping_add(it.hash));
    let run = RunFacts {
        fights: cells as u64 * runs,
        entity_ticks: totals.iter().map(|it| it.entity_ticks).sum(),
        ..RunFacts::new(&cast.roster, scenario.seed, options.machine, started, hash)
    };
    notes.extend(cast.notes.iter().cloned());
    let mut levels = Levels {
        hero: cast.roster.name(cast.hero).to_owned(),
        health: cast.health,
        players: cast.players.clone(),
        runs,
        waves: Vec::new(),
        levels: Vec::new(),
        difficulties: Vec::new(),
        spawns: Vec::new(),
        left_out: routes.iter().flat_map(rows::left_out).collect(),
        notes,
        run,
        query: query.clone(),
        scenario: Scenario { teams: vec![cast.team.clone()], fights: Some(runs), question: None, ..scenario.clone() },
        roster: cast.roster.clone(),
        hashes: campaigns.hashes.clone(),
    };
    totals.iter().for_each(|totals| levels.add_rows(&routes[totals.route], &cast, totals));
    spikes::judge(&mut levels.waves, query.spike, levels.health);
    levels.answer().save(options)?;
    Ok(levels)
}

impl Levels {
    /// The waves that are spikes, the costliest first.
    pub fn spikes(&self) -> Vec<&Stretch> {
        let mut spikes: Vec<_> = self.waves.iter().filter(|wave| wave.spike.is_some_and(|it| it.clear)).collect();
        spikes.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        spikes
    }

    /// Its findings, and the tables `waves`, `levels`, `difficulties`, `spawns` and `left_out`.
    pub fn answer(&self) -> Answer {
        Answer::new("levels", self.findings(), &self.notes)
            .with_table("waves", &tables::waves(self))
            .with_table("levels", &tables::levels(self))
            .with_table("difficulties", &tables::difficulties(self))
            .with_table("spawns", &tables::spawns(self))
            .with_table("left_out", &tables::left_out(self))
            .played(&self.scenario, &self.roster, &self.run)
            .with("hero", &self.hero)
            .with("health", self.health)
            .with("players", &self.players)
            .with("difficulties", &self.query.difficulties)
            .with("levels", &self.query.levels)
            .with("spike", self.query.spike)
            .with("level_hashes", &self.hashes)
    }
}
