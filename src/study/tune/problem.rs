//! A question checked against its game: the axes, the goals and the fights that an answer needs.

use std::collections::BTreeSet;

use super::TuneQuery;
use super::aim::{self, Aim, Goal};
use super::axis::{self, Axis};
use crate::roster::{Level, Note, Roster};
use crate::scenario::{Design, DesignRows, MAX_SOBOL_PATHS, Plan, Scenario, Span, Vary, usual_fights};
use crate::study::entrants::entrants;
use crate::study::{Confidence, Precision};
use crate::{Error, Result};

/// The most match-ups that one search serves.
const MAX_PAIRS: u64 = 1000;
/// What the match-ups of a large roster share, unless each would get fewer than [`FEWEST_FIGHTS`].
const SHARED_FIGHTS: u64 = 400_000;
const FEWEST_FIGHTS: u64 = 1600;

/// A level of each axis.
pub(super) type Levels = Vec<usize>;

/// What is asked, checked against the game.
pub(super) struct Problem {
    /// It has no sweeps, so each point is a match-up.
    pub plan: Plan,
    /// As its files give it.
    pub game: Roster,
    pub axes: Vec<Axis>,
    pub goals: Vec<Goal>,
    /// The fights that a match-up needs for an answer.
    pub fights: u64,
}

impl Problem {
    /// The match-ups that have goals.
    pub fn pairs(&self) -> BTreeSet<u64> {
        self.goals.iter().map(|goal| goal.pair).collect()
    }

    /// A plan with these rows, of which an unset one is the game as it is.
    pub fn plan_of(&self, rows: &[Option<&Levels>], seed: u64) -> Result<Plan> {
        let targets = self.axes.iter().flat_map(|axis| &axis.dials).map(|dial| dial.target.clone()).collect();
        let row = |levels: &Option<&Levels>| {
            let cells = self.axes.iter().enumerate().flat_map(|(index, axis)| {
                vec![levels.and_then(|levels| axis.levels[levels[index]].given.clone()); axis.dials.len()]
            });
            cells.collect()
        };
        let design = Design::Rows(DesignRows { targets, rows: rows.iter().map(row).collect(), place: None });
        Plan::on(self.game.clone(), &Scenario { design: Some(design), seed, ..self.plan.scenario().clone() })
    }
}

/// Checks the question, and fills in what it leaves open.
pub(super) fn pose(asked: &Scenario, query: &TuneQuery) -> Result<(Problem, TuneQuery, Vec<Note>)> {
    let (game, mut query) = (asked.load()?, query.clone());
    let (teams, mut notes) = entrants(&game, asked, None)?;
    if query.vary.is_empty() {
        let sweeps = asked.sweeps.iter().cloned();
        query.vary =
            sweeps.map(|it| Vary { targets: it.targets, span: Span::Among(it.values), place: it.place }).collect();
    } else if asked.is_swept() {
        notes.push(Note::new(Level::Info, "the scenario's sweeps are left out, so their paths keep the game's values"));
    }
    if query.vary.is_empty() {
        let help = "give --vary PATH=LOW..HIGH; `guardbreak sensitivity` says which numbers matter most";
        return Err(Error::new("there is nothing to tune").help(help));
    }
    let mut scenario = Scenario { teams, precision: None, ..asked.unswept() };
    let plan = Plan::on(game.clone(), &scenario)?;
    if query.targets.is_empty() {
        query.targets.push(Aim::even(if plan.points() == 1 { aim::USUAL_POINTS } else { 0.05 }));
    }
    let goals = query.targets.iter().map(|aim| aim.goals(&plan)).collect::<Result<Vec<_>>>()?.concat();
    let axes = query.vary.iter().map(|vary| axis::axes(&plan, vary)).collect::<Result<Vec<_>>>()?.concat();
    let mut problem = Problem { plan, game, axes, goals, fights: 0 };
    let pairs = problem.pairs().len() as u64;
    if pairs > MAX_PAIRS || problem.axes.len() > MAX_SOBOL_PATHS {
        let cause = format!("{} paths and {pairs} match-ups are too many", problem.axes.len());
        let help = format!("a search holds {MAX_SOBOL_PATHS} and {MAX_PAIRS}; pick some fighters with --fighters");
        return Err(Error::new(cause).help(help));
    }

    // An interval should take up at most half of an aim, and at most a point on each side.
    let shares = query.targets.iter().filter(|aim| aim.metric.is_share());
    let reach = shares.map(|aim| aim.reach() / 2.0).fold(aim::USUAL_POINTS, f64::min);
    let needed = |reach: f64| ((Confidence::USUAL.z() / 2.0 / reach).powi(2).min(1e9) as u64).next_multiple_of(2000);
    let affordable = (SHARED_FIGHTS / pairs).max(FEWEST_FIGHTS).min(match problem.plan.most_fighters() {
        ..=16 => u64::MAX,
        fighters => usual_fights(fighters),
    });
    asked.precision.map(Precision::new).transpose()?;
    let given = asked.precision.map(|points| needed(points / 100.0)).or(asked.fights);
    problem.fights = given.unwrap_or(needed(reach).min(affordable)).next_multiple_of(2);
    scenario.fights = Some(problem.fights);
    problem.plan = Plan::on(problem.game.clone(), &scenario)?;
    // Whatever is wrong with the paths as a whole shows here, and is not taken for a value that the game refuses.
    problem.plan_of(&[None], scenario.seed)?;
    notes.extend(problem.plan.notes().iter().cloned());
    Ok((problem, query, notes))
}
