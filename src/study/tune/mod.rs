//! `tune`: which values hit the target, and on which lines do they go?
//!
//! A [`search`] races candidates along each [`axis`] on draws of its own. The winner is then played on the scenario's
//! seed, which had no say in choosing it, and written into a [`Patch`].

mod aim;
mod axis;
mod edits;
mod findings;
mod folder;
mod problem;
mod search;
mod slopes;
mod tables;
mod trials;

pub use aim::{Aim, Goal, Metric};
pub use folder::{TUNED_PATCH, TUNED_SCENARIO};
use serde::Serialize;

use self::problem::Levels;
use self::trials::Trials;
use super::play::Rounds;

use super::{Answer, Estimate, Options, RunFacts};
use crate::output::Table;
use crate::patch::{Edit, Patch};
use crate::roster::{Level, Note};
use crate::scenario::{Change, Plan, Scenario, Vary};
use crate::sim::{Lot, Totals};
use crate::{Error, Result};

/// What [`tune`] may change, and what it is to reach.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct TuneQuery {
    /// `each.PATH` stands for one of these for each fighter. With none, the scenario's sweeps serve.
    pub vary: Vec<Vary>,
    /// With none, two teams are to be even within 1 point, and more within 5.
    pub targets: Vec<Aim>,
}

/// How fresh fights bear out a goal, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reached {
    /// The whole interval is within the aim.
    Met,
    /// The figure is within the aim, and some of its interval is not.
    Likely,
    /// The figure is outside.
    Missed,
}

/// One goal, as fresh fights show it.
#[derive(Clone, Debug)]
pub struct Confirmed {
    /// The target, and the match-up that it is for.
    pub goal: Goal,
    /// Its figure in the game as it is.
    pub before: Option<Estimate>,
    /// Its figure in the tuned game.
    pub after: Option<Estimate>,
    /// The fights of the tuned game.
    pub totals: Totals,
}

/// What a search found.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// The scenario as it was before, with a point for each match-up.
    pub plan: Plan,
    /// What was asked, with its defaults filled in.
    pub query: TuneQuery,
    /// The values or factors that were chosen, as `--set` takes them. A path that stays as it is has none.
    pub changes: Vec<Change>,
    /// Each line or cell that they touch.
    pub edits: Vec<Edit>,
    /// Those changes that the game's files can hold.
    pub patch: Patch,
    /// Each goal, before and after.
    pub goals: Vec<Confirmed>,
    /// Each candidate that was tried.
    pub candidates: Table,
    /// The paths that ended at an end of their range, or within a tenth of it.
    pub at_their_ends: Vec<String>,
    /// Whether any two candidates gave different fights.
    pub changes_fights: bool,
    /// If one path misses one goal: two neighbouring values on either side of it, each with its figure.
    pub jump: Option<[(f64, f64); 2]>,
    /// What the figures must be read with.
    pub notes: Vec<Note>,
    /// How it was played. The fights and the hash are those of the search and the confirmation together.
    pub run: RunFacts,
}

/// Finds the smallest change that brings the scenario's figures to their targets. With no teams, each fighter of the
/// game is one. The options' folder gets the tables, a patch and edited copies; the game's own files never change.
///
/// ```
/// use guardbreak::study::{Reached, TuneQuery};
/// let mut scenario = guardbreak::Scenario::example("rooftop")?;
/// scenario.fights = Some(600);
/// let query = TuneQuery { vary: vec!["Anvil.health=600..1600:50".parse()?], targets: vec!["win_share=60..80%".parse()?] };
/// let tuning = guardbreak::tune(&scenario, &query, &Default::default())?;
/// assert!(tuning.reached() < Reached::Missed);
/// # Ok::<(), guardbreak::Error>(())
/// ```
pub fn tune(scenario: &Scenario, query: &TuneQuery, options: &Options) -> Result<Tuning> {
    let mut rounds = Rounds::new(options);
    let (problem, query, mut notes) = problem::pose(scenario, query)?;
    let folder = folder::claim(scenario, options)?;

    rounds.expected = (search::EFFORT + 1) * problem.fights * problem.pairs().len() as u64;
    let mut trials = Trials::new(&problem, rounds, !scenario.seed);
    let winner = search::search(&mut trials)?;
    let levels = trials.candidates[winner].levels.clone();
    let goals = confirm(&mut trials, &levels)?;
    let jump = if goals[0].reached() == Reached::Missed { search::jump(&mut trials)? } else { None };
    if let Some(Error { cause, .. }) = &trials.refusal {
        let count = trials.candidates.iter().filter(|candidate| candidate.refused).count();
        notes.push(Note::new(
            Level::Info,
            format!("the game refuses {count} of the candidates, the first because {cause}"),
        ));
    }

    let chosen = problem.axes.iter().zip(&levels).map(|(axis, level)| (axis, *level, &axis.levels[*level]));
    let chosen = Vec::from_iter(
        chosen.filter_map(|(axis, index, level)| Some((axis, index, level.given.as_ref()?, level.number))),
    );
    let at_an_end = chosen.iter().filter(|(axis, index, ..)| axis.is_near_an_end(*index));
    let dials =
        chosen.iter().flat_map(|(axis, _, given, number)| axis.dials.iter().map(|dial| (dial, *given, *number)));
    let changes =
        dials.clone().map(|(dial, given, _)| Change { target: dial.target.clone(), value: given.clone(), place: None });
    let turned = Vec::from_iter(dials.clone().map(|(dial, _, number)| (dial, number)));
    let (patch, edits) = edits::write(&problem, &turned, &mut notes)?;
    let tuning = Tuning {
        changes: changes.collect(),
        at_their_ends: at_an_end.map(|it| it.0.name.clone()).collect(),
        changes_fights: trials.changes_fights,
        candidates: tables::candidates(&trials, winner),
        run: trials.rounds.facts(&problem.plan),
        plan: problem.plan.clone(),
        query,
        edits,
        patch,
        goals,
        jump,
        notes,
    };
    folder.map_or(Ok(()), |folder| folder::fill(folder, &tuning))?;
    Ok(tuning)
}

/// Plays the winner, and with fewer fights the game as it is, on the scenario's own seed.
fn confirm(trials: &mut Trials, levels: &Levels) -> Result<Vec<Confirmed>> {
    let problem = trials.problem;
    let plan = problem.plan_of(&[None, Some(levels)], problem.plan.scenario().seed)?;
    let pairs = Vec::from_iter(problem.pairs());
    let stays = problem.axes.iter().zip(levels).all(|(axis, level)| axis.levels[*level].given.is_none());
    let fights = [if stays { 0 } else { problem.fights.div_ceil(8) * 2 }, problem.fights];
    let lots =
        pairs.iter().flat_map(|pair| [0, 1].map(|row| Lot { point: 2 * pair + row, numbers: 0..fights[row as usize] }));
    let totals = trials.sample(&plan, lots)?;
    let confirmed = problem.goals.iter().map(|goal| {
        let place = 2 * pairs.partition_point(|pair| *pair < goal.pair);
        let [before, after] = [place + usize::from(stays), place + 1].map(|at| goal.estimate(&totals[at]));
        Confirmed { goal: goal.clone(), before, after, totals: totals[place + 1] }
    });
    Ok(confirmed.collect())
}

impl Confirmed {
    /// Whether the tuned game is within the aim.
    pub fn reached(&self) -> Reached {
        let within = |value: f64| (self.goal.aim.low..=self.goal.aim.high).contains(&value.max(0.0));
        match self.after {
            Some(after) if within(after.low) && within(after.high) => Reached::Met,
            Some(after) if within(after.value) => Reached::Likely,
            _ => Reached::Missed,
        }
    }
}

impl Reached {
    /// Its name in a table.
    pub fn name(self) -> &'static str {
        ["met", "likely", "missed"][self as usize]
    }
}

impl Tuning {
    /// How the worst goal is borne out.
    pub fn reached(&self) -> Reached {
        self.goals.iter().map(Confirmed::reached).max().unwrap_or(Reached::Met)
    }

    /// Its findings, and the tables `changes`, `targets` and `candidates`.
    pub fn answer(&self) -> Answer {
        let [changes, targets, candidates] = tables::NAMES;
        Answer::new("tune", self.findings(), &self.notes)
            .with_table(changes, &tables::changes(self))
            .with_table(targets, &tables::targets(self))
            .with_table(candidates, &self.candidates)
            .with("query", &self.query)
            .with("reached", self.reached())
            .played(self.plan.scenario(), self.plan.roster(), &self.run)
    }
}
