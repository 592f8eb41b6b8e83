//! `sensitivity`: which numbers matter most?

mod findings;
mod indices;
mod probe;
mod race;
mod ranking;
mod runner;
mod sobol;
mod tables;
mod yardstick;

use std::ops::RangeInclusive;

pub use indices::{SobolIndices, SobolSample};
pub use probe::NumberKind;
pub use ranking::{Evidence, Influence, Ranking};
use serde::Serialize;
pub use sobol::{Slice, Variance};
pub use yardstick::Yardstick;

use super::play::Rounds;
use super::{Answer, Options, Precision, RunFacts};
use crate::roster::{Level, Note};
use crate::scenario::{Plan, Scenario, Vary};
use crate::{Error, Result};

const STEPS: RangeInclusive<f64> = 0.1..=90.0;
const MAX_TOP: usize = 1000;

/// What [`sensitivity`] is asked.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SensitivityQuery {
    /// The figure whose changes are measured.
    pub measure: Yardstick,
    /// The numbers to rank: paths, in which `*` stands for anything, or models' names. Empty means all.
    pub only: Vec<String>,
    /// By how many percent each number is moved down and up.
    pub step: f64,
    /// How many leaders are measured in full.
    pub top: usize,
    /// If there are any, the answer is their Sobol indices over these ranges, in place of a ranking.
    pub vary: Vec<Vary>,
    /// The base points of the Sobol indices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<u64>,
}

impl Default for SensitivityQuery {
    fn default() -> Self {
        Self { measure: Yardstick::default(), only: Vec::new(), step: 10.0, top: 15, vary: Vec::new(), points: None }
    }
}

/// What [`sensitivity`] found.
#[derive(Clone, Debug)]
pub struct Sensitivity {
    /// The match-up as it stands.
    pub plan: Plan,
    /// What was asked.
    pub query: SensitivityQuery,
    /// The figures.
    pub found: Sensitivities,
    /// What they must be read with.
    pub notes: Vec<Note>,
    /// How it was played.
    pub run: RunFacts,
}

/// The figures of a [`Sensitivity`].
#[derive(Clone, Debug, PartialEq)]
pub enum Sensitivities {
    /// Of many numbers, each moved alone.
    Ranking(Ranking),
    /// Of a chosen few, moved together.
    Variance(Variance),
}

/// Ranks the numbers of a scenario's fighters by their effect, or gives the Sobol indices of a chosen few.
///
/// ```
/// use guardbreak::study::SensitivityQuery;
/// let mut scenario = guardbreak::Scenario::example("tollgate")?;
/// scenario.fights = Some(200);
/// let query = SensitivityQuery { only: vec!["*.health".into()], ..SensitivityQuery::default() };
/// let found = guardbreak::sensitivity(&scenario, &query, &guardbreak::Options::default())?;
/// assert!(found.findings()[0].contains(".health"));
/// # Ok::<(), guardbreak::Error>(())
/// ```
pub fn sensitivity(scenario: &Scenario, query: &SensitivityQuery, options: &Options) -> Result<Sensitivity> {
    check(query)?;
    scenario.precision.map(Precision::new).transpose()?;
    options.check_folder(&scenario.sources)?;
    let mut rounds = Rounds::new(options);
    let (game, plain) = (scenario.load()?, Scenario { budget: Default::default(), ..scenario.unswept() });
    let plan = Plan::of_two(game.clone(), &plain)?;
    let (found, notes) = if query.vary.is_empty() {
        (Sensitivities::Ranking(race::rank(&plan, query, &mut rounds)?), plan.notes().to_vec())
    } else {
        let (variance, notes) = sobol::apportion(game, &plan, scenario.fights, query, &mut rounds)?;
        (Sensitivities::Variance(variance), notes)
    };
    let notes = remarks(scenario, &plan, query).chain(notes).collect();
    let result = Sensitivity { run: rounds.facts(&plan), plan, query: query.clone(), found, notes };
    if options.out.is_some() {
        result.answer().save(options)?;
    }
    Ok(result)
}

impl Sensitivity {
    /// What was found, in plain sentences, the most important first.
    pub fn findings(&self) -> Vec<String> {
        findings::findings(self)
    }

    /// The table `sensitivity` of a ranking; or `indices`, `interactions` and `response`.
    pub fn answer(&self) -> Answer {
        let answer = Answer::new("sensitivity", self.findings(), &self.notes).with("query", &self.query);
        let answer = tables::tables(self).iter().fold(answer, |answer, (name, table)| answer.with_table(name, table));
        answer.played(self.plan.scenario(), self.plan.roster(), &self.run)
    }

    /// The figure that is measured, such as `Ralf's win share`.
    pub fn subject(&self) -> String {
        self.query.measure.subject(&self.plan.lineups()[0].name)
    }
}

fn check(SensitivityQuery { only, step, top, vary, points, .. }: &SensitivityQuery) -> Result<()> {
    if !STEPS.contains(step) {
        Err(Error::new(format!("the step must be from {} to {} percent", STEPS.start(), STEPS.end())))
    } else if !(1..=MAX_TOP).contains(top) {
        Err(Error::new(format!("the number of leaders must be from 1 to {MAX_TOP}")))
    } else if !vary.is_empty() && !only.is_empty() {
        Err(Error::new("`only` narrows a ranking, and `vary` asks for Sobol indices in its place").help("give one"))
    } else if vary.is_empty() && points.is_some() {
        Err(Error::new("`points` are those of Sobol indices").help("add --vary PATH=LOW..HIGH for each number"))
    } else {
        Ok(())
    }
}

/// What the scenario asks for in vain.
fn remarks(scenario: &Scenario, plan: &Plan, query: &SensitivityQuery) -> impl Iterator<Item = Note> {
    let swept = scenario.is_swept().then(|| {
        Note::new(
            Level::Info,
            "the scenario's sweeps and design are left out; use --set to start from one of their points",
        )
    });
    let takes_precision = query.vary.is_empty() && query.measure == Yardstick::WinShare;
    let precision = (scenario.precision.is_some() && !takes_precision).then(|| {
        Note::new(Level::Warning, "a precision serves only a ranking by win share; use --fights for narrower intervals")
    });
    let [first, second] = plan.teams_at(0);
    let shared = first.models.iter().filter(|id| second.models.contains(id)).map(|id| plan.roster().name(*id));
    let shared = Some(shared.collect::<Vec<_>>().join(", ")).filter(|names| !names.is_empty()).map(|names| {
        Note::new(Level::Warning, format!("both teams have {names}, so a change to those numbers helps or hurts both"))
    });
    [swept, precision, shared].into_iter().flatten()
}
