//! The match-ups that were recorded in the real OpenBOR engine, and how far our fights are from them.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use guardbreak::import::Source;
use guardbreak::scenario::Sides;
use guardbreak::sim::Totals;
use guardbreak::{Options, Scenario};

/// The tallies that were recorded for each side.
pub const TALLIES: [&str; 6] = ["hits", "blocks", "knockdowns", "damage", "grabs", "guardbreaks"];
/// How far a win rate may be off, in points, and a mean length, in per cent.
pub const LIMITS: [f64; 2] = [2.5, 3.0];

/// One row of `tests/data/fights.csv`.
pub struct Recorded(HashMap<String, String>);

/// One of our figures beside the recorded one.
pub struct Gap {
    pub ours: f64,
    pub recorded: f64,
    /// The difference in combined standard errors.
    pub errors: f64,
}

/// How our fights of a match-up compare with its recording.
pub struct Comparison {
    pub win_rate: Gap,
    pub length: Gap,
    /// By column name.
    pub tallies: Vec<(String, Gap)>,
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every match-up whose game is here.
pub fn matchups() -> Vec<Recorded> {
    let rows = csv::Reader::from_path(in_repository("tests/data/fights.csv")).unwrap().into_deserialize();
    let (here, absent): (_, Vec<_>) = rows.map(|row| Recorded(row.unwrap())).partition(|row| row.game().is_dir());
    if !absent.is_empty() {
        writeln!(io::stderr(), "skipped: {} match-ups need ../shared/corpus/openbor/beats-of-rage", absent.len()).ok();
    }
    here
}

impl Recorded {
    pub fn text(&self, column: &str) -> &str {
        &self.0[column]
    }

    pub fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap()
    }

    pub fn game(&self) -> PathBuf {
        in_repository(match self.text("mod") {
            "models" => "tests/data/fighters",
            _ => "../shared/corpus/openbor/beats-of-rage",
        })
    }

    /// As `--team` takes them.
    pub fn teams(&self) -> [String; 2] {
        ["a", "b"].map(|side| {
            let [names, healths] = ["side", "health"].map(|column| self.text(&format!("{column}_{side}")).split('+'));
            names.zip(healths).map(|(name, health)| format!("{name}:{health}@ai")).collect::<Vec<_>>().join("+")
        })
    }

    pub fn title(&self) -> String {
        format!("{} {} v {}", self.text("id"), self.text("side_a"), self.text("side_b"))
    }

    pub fn fighters(&self) -> usize {
        self.teams().join("+").split('+').count()
    }

    /// The computer ran a player's model in it, in a way that is not known.
    pub fn is_advice(&self) -> bool {
        ["f19", "f20", "f21", "f22"].contains(&self.text("id"))
    }

    pub fn scenario(&self, fights: u64) -> Scenario {
        let mut scenario = Scenario { fights: Some(fights), ..Scenario::default() };
        scenario.sources = vec![Source::path(self.game())];
        scenario.teams = self.teams().map(|team| team.parse().unwrap()).into();
        scenario.arena.sides = Sides::Fixed;
        scenario
    }

    pub fn compare(&self, fights: u64) -> Comparison {
        let ours: Totals = guardbreak::run(&self.scenario(fights), &Options::default()).unwrap().totals[0];
        let recorded_fights = self.number("fights");
        let gap = |sum: f64, recorded: f64, deviation: f64| {
            let ours = sum / fights as f64;
            // A count that never varied in the recording varies at least this much in our fights.
            let variance = if deviation > 0.0 { deviation.powi(2) } else { (ours - recorded).abs() };
            let error = (variance * (1.0 / recorded_fights + 1.0 / fights as f64)).sqrt();
            Gap { ours, recorded, errors: if error > 0.0 { (ours - recorded) / error } else { 0.0 } }
        };
        let tallies = ours.teams.iter().zip(["a", "b"]).flat_map(|(team, side)| {
            let sums = [team.hits, team.blocks, team.knockdowns, team.damage as u64, team.grabs, team.guardbreaks];
            TALLIES.into_iter().zip(sums).map(move |(tally, sum)| {
                let column = format!("{tally}_{side}");
                let gap = gap(sum as f64, self.number(&column), self.number(&format!("{column}_sd")));
                (column, gap)
            })
        });
        let wins = self.number("wins_a") / recorded_fights;
        Comparison {
            win_rate: gap(ours.teams[0].wins as f64, wins, (wins * (1.0 - wins)).sqrt()),
            length: gap(ours.ticks as f64, self.number("ticks_mean"), self.number("ticks_sd")),
            tallies: tallies.collect(),
        }
    }
}

impl Comparison {
    /// How far off the win rate is, in points, and the mean length, in per cent.
    pub fn distances(&self) -> [f64; 2] {
        [self.win_rate.ours - self.win_rate.recorded, self.length.ours / self.length.recorded - 1.0]
            .map(|it| it * 100.0)
    }

    pub fn is_close(&self) -> bool {
        self.distances().iter().zip(LIMITS).all(|(distance, limit)| distance.abs() <= limit)
    }

    /// The tallies that are over four combined standard errors off, in words.
    pub fn stray_tallies(&self) -> Vec<String> {
        let strays = self.tallies.iter().filter(|(_, gap)| gap.errors.abs() > 4.0);
        strays.map(|(column, gap)| format!("`{column}` {:.3} for {:.3}", gap.ours, gap.recorded)).collect()
    }
}
