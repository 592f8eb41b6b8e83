//! `moves`: frame data, found by playing each move.

mod findings;
mod guns;
mod measure;
mod rehearsal;
mod tables;

pub use guns::Gunnery;
use rayon::prelude::*;

use super::entrants::{no_fighters, sift};
use super::sparring::Sparring;
use crate::Result;
use crate::kernels::model::{Anim, Cost, ModelId, TICKS_PER_SECOND, Ticks};
use crate::kernels::rules::block::Refusal;
use crate::output::Table;
use crate::roster::{Coverage, Note, Roster};
use crate::scenario::Scenario;

/// The frame data of some fighters.
#[derive(Clone, Debug)]
pub struct Moves {
    /// What was asked.
    pub scenario: Scenario,
    /// The game, after the scenario's changes.
    pub roster: Roster,
    /// In the game's order.
    pub fighters: Vec<FighterMoves>,
    /// A row for each move.
    pub table: Table,
    /// The greatest distance that was tried.
    pub farthest: i32,
    /// What the figures must be read with.
    pub notes: Vec<Note>,
}

/// One fighter's moves against one defender.
#[derive(Clone, Debug, PartialEq)]
pub struct FighterMoves {
    /// Whose moves.
    pub fighter: ModelId,
    /// Whom they were played against.
    pub defender: ModelId,
    /// The frames in a second, if its game counts times in frames.
    pub frame_rate: Option<f64>,
    /// Those from the floor, then from a jump, then from a hold, and then its guns.
    pub moves: Vec<MoveData>,
}

/// What one move does.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveData {
    /// Which.
    pub anim: Anim,
    /// How long it takes when it misses.
    pub timing: Timing,
    /// Its `energycost`.
    pub cost: Cost,
    /// What it does unblocked, if it connects.
    pub hit: Option<Contact>,
    /// What it does to a defender that blocks. Nobody blocks in a hold.
    pub guarded: Option<Guarded>,
    /// What it does if it is a gun, which has none of the figures above.
    pub gun: Option<Gunnery>,
    /// What is unusual about it.
    pub remarks: Vec<Remark>,
    /// How much of it is simulated.
    pub coverage: Coverage,
}

/// The parts of a move, in ticks. What it lacks, or never gets to the end of, is unset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timing {
    /// Before its first box, projectile or throw.
    pub startup: Option<Ticks>,
    /// From then to the end of its own last box.
    pub active: Option<Ticks>,
    /// From then until it can act.
    pub recovery: Option<Ticks>,
    /// From its start until it can act.
    pub total: Option<Ticks>,
}

/// A move's times in a game's own frames. What it lacks is unset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "as in ticks")]
pub struct Frames {
    pub timing: Timing,
    pub on_hit: Option<i32>,
    pub on_block: Option<i32>,
}

impl MoveData {
    /// Its times at this many frames a second. Each moment is rounded from the start of the move, so the parts add up.
    pub fn in_frames(&self, rate: f64) -> Frames {
        let frames = |ticks: Ticks| (f64::from(ticks) * rate / f64::from(TICKS_PER_SECOND)).round() as i32;
        let Timing { startup, active, recovery, total } = self.timing;
        let lasting = |from: Option<Ticks>, length: Option<Ticks>| Some(frames(from? + length?) - frames(from?));
        let withdrawn = startup.map(|startup| startup + active.unwrap_or(0));
        let (active, recovery) = (lasting(startup, active), lasting(withdrawn, recovery));
        Frames {
            timing: Timing { startup: startup.map(frames), active, recovery, total: total.map(frames) },
            on_hit: self.hit.and_then(|hit| hit.advantage).map(frames),
            on_block: self.guarded.and_then(|guarded| guarded.advantage).map(frames),
        }
    }
}

/// A move against a defender that stands and takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    /// How far apart the two started. Below 0, the defender was behind.
    pub distance: i32,
    /// The greatest distance at which it connects. A hold has none.
    pub reach: Option<i32>,
    /// Health lost, with that on landing and over time.
    pub damage: i64,
    /// Blows that connected.
    pub hits: u32,
    /// The greatest raw damage of one of them, which a threshold tests.
    pub force: Option<i32>,
    /// Their greatest penetration.
    pub penetration: Option<i32>,
    /// The sum of their guard costs.
    pub guard_cost: i64,
    /// The defender fell.
    pub knocks_down: bool,
    /// How many ticks sooner than the defender the attacker can act.
    pub advantage: Option<Ticks>,
}

/// A move against a defender that blocks. All but `rate` is for one that does whenever it can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guarded {
    /// The share of plays whose first blow the defender blocks by itself. For a player, with its guard up.
    pub rate: Option<f64>,
    /// The plays behind `rate`.
    pub trials: u64,
    /// Blows that were blocked.
    pub blocks: u32,
    /// Why the first blow that was not got through.
    pub refusal: Option<Refusal>,
    /// Health lost to blocked blows.
    pub chip: i64,
    /// MP lost to them.
    pub chip_mp: i64,
    /// Guard points lost to them.
    pub guard_lost: i64,
    /// Blocked uses that empty a full gauge, if it does not recover in between.
    pub uses_to_empty: Option<u64>,
    /// How many ticks sooner than the defender the attacker can act, if the first blow is blocked.
    pub advantage: Option<Ticks>,
}

/// Something that a move's figures must be read with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "`meaning` says what each is")]
pub enum Remark {
    Jump,
    Leap,
    Hold,
    Brings,
    Behind,
    Harmless,
    Misses,
    Endless,
    Fatal,
    Lingers,
    Lucky,
    Heals,
    Unaimed,
    Outlasted,
}

impl Remark {
    /// Its word in a table.
    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// What it means.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Jump => "played from the take-off of a standing jump",
            Self::Leap => "played from the take-off of a forward jump",
            Self::Heals => "heals its own side, and is not fired at an enemy",
            Self::Unaimed => "cannot be aimed at this defender (try --against NAME)",
            Self::Outlasted => "does not always kill this defender within 10 minutes",
            Self::Hold => "played in a hold",
            Self::Brings => "throws or summons something",
            Self::Behind => "connects only behind its owner",
            Self::Harmless => "shows no attack box and throws nothing",
            Self::Misses => "does nothing to this defender as it stands",
            Self::Endless => "does not end within 10 seconds",
            Self::Fatal => "is the end of its owner",
            Self::Lucky => "varies by chance; shown with its least damage, no miss and no critical hit",
            Self::Lingers => "its effects outlast the 10 seconds that are counted",
        }
    }
}

/// Plays each move of a fighter, or of every fighter, in the scenario's game with its changes and triggers.
///
/// Without a defender to play them `against`, each fighter meets its own kind.
pub fn moves(scenario: &Scenario, fighter: Option<&str>, against: Option<&str>) -> Result<Moves> {
    let roster = scenario.load()?;
    let against = against.map(|name| roster.find(name)).transpose()?;
    let (ids, left_out) = match fighter {
        Some(name) => (vec![roster.find(name)?], Vec::new()),
        None => sift(&roster, "left out", |id| roster.require(id)),
    };
    let first = *ids.first().ok_or_else(no_fighters)?;
    let sparring = Sparring::new(roster, scenario, &[&ids[..], &[against.unwrap_or(first)]].concat())?;
    let measure = |&fighter: &ModelId| {
        let defender = against.unwrap_or(fighter);
        // A lower rate is a way to give times in seconds.
        let frame_rate = sparring.roster.frame_rate(fighter).filter(|rate| *rate >= 10.0);
        FighterMoves { fighter, defender, frame_rate, moves: measure::measure_all(&sparring, fighter, defender) }
    };
    let fighters: Vec<_> = ids.par_iter().map(measure).collect();
    let (farthest, Sparring { roster, mut notes, .. }) = (farthest(&sparring), sparring);
    notes.extend(left_out);
    Ok(Moves {
        scenario: scenario.clone(),
        table: tables::table(&roster, &fighters),
        roster,
        fighters,
        farthest,
        notes,
    })
}

fn farthest(sparring: &Sparring) -> i32 {
    sparring.arena.width * 3 / 4
}
