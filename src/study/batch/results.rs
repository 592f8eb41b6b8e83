//! What a batch of fights gave.

use std::collections::BTreeMap;
use std::time::Instant;

use serde::Serialize;

use super::Partial;
use crate::output::Table;
use crate::roster::{Note, Roster};
use crate::scenario::{Order, Plan, Scenario};
use crate::sim::{self, GROUPS, Machine, PointResult, Totals, Watch};
use crate::study::{Answer, budget_verdict, verdict};

/// What a batch of fights gave.
#[derive(Clone, Debug)]
pub struct Results {
    /// What was played.
    pub plan: Plan,
    /// A row for each point and team.
    pub summary: Table,
    /// A row for each point, team and model, if the plan uses mechanisms that have statistics.
    pub mechanisms: Option<Table>,
    /// A row for each point and kind of effect, if the plan has a budget or mechanisms that show effects.
    pub budget: Option<Table>,
    /// A row for each point, team and bin of game time, if it was asked for or the run is of a battle.
    pub timeline: Option<Table>,
    /// What the fights were watched for.
    pub watch: Watch,
    /// The integer sums behind the summary, by point.
    pub totals: Vec<Totals>,
    /// By point, each team's wins in each of the [`GROUPS`], if they were recorded.
    pub groups: Vec<[[u64; 2]; GROUPS]>,
    /// `moves`, `effects`, `fights`, `fighters`, `events` and `incidents`, if asked for and no folder took them.
    pub tables: BTreeMap<&'static str, Table>,
    /// The point whose win share is nearest to even. It has its moves if any were collected.
    pub closest: PointResult,
    /// What the figures must be read with.
    pub notes: Vec<Note>,
    /// How it was played.
    pub run: RunFacts,
    /// Set if it is a shard, or was stopped. A point may then have no fights, and so no rows.
    pub partial: Option<Partial>,
    /// How many of its fights were not played now, but resumed or merged. Their time is in [`RunFacts::seconds`].
    pub earlier: u64,
}

/// How a batch was played.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RunFacts {
    /// guardbreak's version.
    pub version: &'static str,
    /// The seed.
    pub seed: u64,
    /// The order in which fighters acted: `spawn`, `simultaneous`, or `mixed` if the points differ.
    pub order: &'static str,
    /// The instruction set.
    pub simd: &'static str,
    /// How many threads.
    pub threads: usize,
    /// Wall time for playing and recording the fights.
    pub seconds: f64,
    /// Fights at all points together.
    pub fights: u64,
    /// The ticks for which each fighter was present, added up.
    pub entity_ticks: u64,
    /// Covers every fight's outcome and tallies, in 16 hexadecimal digits.
    pub hash: String,
    /// Whose reading of the game's files.
    pub engine: String,
    /// The games whose rules were played.
    pub rules: String,
}

impl RunFacts {
    /// Of play in spawn order that was begun at `started` and has just ended. The caller fills in the counts.
    pub(crate) fn new(roster: &Roster, seed: u64, machine: Machine, started: Instant, hash: u64) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION"),
            seed,
            order: "spawn",
            simd: sim::simd_name(machine.simd),
            threads: machine.threads,
            seconds: started.elapsed().as_secs_f64(),
            fights: 0,
            entity_ticks: 0,
            hash: format!("{hash:016x}"),
            engine: roster.engine().to_string(),
            rules: roster.rule_set(),
        }
    }
}

impl Results {
    /// As the answer of `run`.
    pub fn answer(&self) -> Answer {
        self.answer_to("run", [verdict(self)].into_iter().chain(budget_verdict(self)))
    }

    /// As the answer of a command that may add tables of its own.
    pub(in crate::study) fn answer_to(&self, command: &str, findings: impl IntoIterator<Item = String>) -> Answer {
        let answer = Answer::new(command, self.partial.iter().map(Partial::to_string).chain(findings), &self.notes);
        let answer = self.partial.iter().fold(answer, |answer, partial| answer.with("partial", partial));
        let tables = self.overviews().chain(self.tables.iter().map(|(name, table)| (*name, table)));
        let answer = tables.fold(answer, |answer, (name, table)| answer.with_table(name, table));
        let scenario = self.plan.scenario();
        let sought = scenario.precision.map(|_| Scenario { fights: None, ..scenario.clone() });
        answer.played(sought.as_ref().unwrap_or(scenario), self.plan.roster(), &self.run)
    }

    /// The summary, and the tables of mechanisms, the budget and the timeline where there are any, each with its name.
    pub fn overviews(&self) -> impl Iterator<Item = (&str, &Table)> {
        let optional = [("mechanisms", &self.mechanisms), ("budget", &self.budget), ("timeline", &self.timeline)];
        let optional = optional.into_iter().filter_map(|(name, table)| Some((name, table.as_ref()?)));
        [("summary", &self.summary)].into_iter().chain(optional)
    }

    /// The sums over all points.
    pub fn overall(&self) -> Totals {
        overall(&self.totals)
    }
}

fn overall(totals: &[Totals]) -> Totals {
    let mut all = Totals::default();
    totals.iter().for_each(|point| all.merge(point));
    all
}

/// The facts of the fights with these totals, which were begun at `started` and have just ended.
pub(crate) fn facts(plan: &Plan, machine: Machine, totals: &[Totals], started: Instant) -> RunFacts {
    let all = overall(totals);
    let run = RunFacts::new(plan.roster(), plan.scenario().seed, machine, started, all.hash);
    RunFacts {
        order: plan.order().map_or("mixed", Order::name),
        fights: all.fights,
        entity_ticks: all.entity_ticks,
        ..run
    }
}
