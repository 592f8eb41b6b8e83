//! `matrix`: everyone against everyone.

mod cycles;
mod division;
mod findings;
mod linear;
mod mix;
mod strength;
mod tables;
mod tournament;

use std::cell::Cell;

pub use division::{Division, Standing};
pub use mix::Pick;
pub use strength::{Counter, Fit, Strength};
pub use tournament::{Meeting, Tournament};

use super::entrants::{entrants, usual_for_each_pair};
use super::{Answer, Options, Results, Share, batch, win_share};
use crate::kernels::Control;
use crate::kernels::model::ModelId;
use crate::output::Table;
use crate::roster::{Grade, Level, Note};
use crate::scenario::{Plan, Scenario};
use crate::sim::Record;
use crate::{Error, Result};

/// Every pair's fights, and the ranking that follows from them.
#[derive(Clone, Debug)]
pub struct Matrix {
    /// Each pair is a point.
    pub results: Results,
    /// The strongest first, and those without a rank last.
    pub ranking: Vec<Rating>,
    /// The ranking as a table.
    pub ratings: Table,
    /// The computer fighters, then the players at the keys. Each is rated apart, if it has two ranked teams.
    pub divisions: Vec<Division>,
    /// The credits that each army had to spend.
    pub budget: Option<u32>,
    /// With a budget, the fighters that have no army. A note says why of each.
    pub unbought: Vec<ModelId>,
}

/// How one fighter did against the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    /// Its place in [`Plan::lineups`].
    pub team: usize,
    /// How many fighters the team has.
    pub size: usize,
    /// What they cost together, if the game has costs.
    pub cost: Option<i64>,
    /// Counts from 1. A fighter of coverage `none` has no rank, nor has one whose fights were mostly undecided.
    pub rank: Option<u64>,
    /// The mean of its win shares against the other ranked fighters.
    pub share: Option<Share>,
    /// The worst coverage among it and those opponents.
    pub coverage: Grade,
    /// Its win share against each team, by place in [`Plan::lineups`].
    pub against: Vec<Option<Share>>,
    /// The opponent that it does best against.
    pub best: Option<usize>,
    /// The opponent that it does worst against.
    pub worst: Option<usize>,
    /// The share of its fights that nobody won.
    pub undecided: f64,
    /// Whether any of its members is played at the keys.
    pub at_keys: bool,
    /// The mean of its win shares against the ranked teams of the other division.
    pub across: Option<Share>,
}

/// Plays each of the scenario's teams against each other. With no teams, each fighter of the game is one.
pub fn matrix(scenario: &Scenario, options: &Options) -> Result<Matrix> {
    play(scenario, None, options)
}

/// A [`matrix`] of armies of equal cost: each team is taken as many times as the credits pay for in full.
pub fn matrix_on_budget(scenario: &Scenario, credits: u32, options: &Options) -> Result<Matrix> {
    play(scenario, Some(credits), options)
}

fn play(scenario: &Scenario, budget: Option<u32>, options: &Options) -> Result<Matrix> {
    if let Some(place) = scenario.sweeps.first().map(|it| &it.place).or(scenario.design.as_ref().map(|it| it.place())) {
        return Err(Error { place: place.clone(), ..Error::new("a matrix cannot have a sweep") });
    }
    let asked = batch::Entrants { everyone: scenario.teams.is_empty(), credits: budget };
    let roster = scenario.load()?;
    let (teams, left_out) = entrants(&roster, scenario, budget)?;
    let fights = scenario.fights.or(Some(usual_for_each_pair(&teams, budget.is_some())));
    let scenario = Scenario { teams, fights, ..scenario.clone() };
    let options = Options { record: Record { groups: true, ..options.record }, ..options.clone() };
    let (mut results, store) = batch::play(Plan::on(roster, &scenario)?, &options, &tables::NAMES)?;
    let unbought = left_out.iter().filter_map(|note| note.model).collect();
    results.notes.splice(..0, left_out);
    let ranking = rank(&results);
    // A stop that comes now should not cost the fights.
    let cut_short = Cell::new(false);
    let stopped = || options.unless_stopped().inspect_err(|_| cut_short.set(true)).is_err();
    let divisions = division::divisions(&results, &ranking, &stopped);
    if cut_short.get() {
        let message = "it was stopped before the best mix was resampled, so the picks' ranges are from 0 to 100%";
        results.notes.push(Note::new(Level::Warning, message));
    }
    let ratings = tables::ratings(&results.plan, &ranking, &divisions);
    let matrix = Matrix { results, ranking, ratings, divisions, budget, unbought };
    store.finish(&matrix.results, &options, || matrix.answer().with("entrants", asked))?;
    Ok(matrix)
}

fn rank(results: &Results) -> Vec<Rating> {
    let teams = results.plan.lineups();
    let mut against = vec![vec![None; teams.len()]; teams.len()];
    let (mut undecided, mut played) = (vec![0.0; teams.len()], vec![0; teams.len()]);
    for (point, totals) in (0..).zip(&results.totals).filter(|(_, totals)| totals.fights > 0) {
        let pair = results.plan.pair_at(point);
        for side in [0, 1] {
            against[pair[side]][pair[1 - side]] = win_share(totals, side);
            undecided[pair[side]] += totals.mean(totals.fights - totals.decided());
            played[pair[side]] += 1;
        }
    }
    undecided.iter_mut().zip(played).for_each(|(sum, pairs)| *sum /= f64::from(pairs.max(1)));
    let at_keys = Vec::from_iter(teams.iter().map(|team| team.members.iter().any(|it| it.control != Control::Ai)));
    // What cannot be hurt wins its few decided fights, and would come first.
    let rated = |team: usize| teams[team].coverage != Grade::None && undecided[team] <= 0.5;
    let rate = |(team, against): (usize, Vec<Option<Share>>)| {
        let counts = |other: &usize| rated(team) && rated(*other);
        let met: Vec<_> = (0..teams.len()).filter(counts).filter_map(|other| Some((other, against[other]?))).collect();
        let by_share = |a: &&(usize, Share), b: &&(usize, Share)| a.1.value.total_cmp(&b.1.value);
        let across = met.iter().filter(|it| at_keys[it.0] != at_keys[team]).map(|it| it.1);
        Rating {
            team,
            size: teams[team].members.len(),
            cost: teams[team].members.iter().map(|it| results.plan.roster().cost(it.model).map(i64::from)).sum(),
            rank: None,
            share: Share::mean(&met.iter().map(|it| it.1).collect::<Vec<_>>()),
            coverage: met.iter().map(|it| teams[it.0].coverage).fold(teams[team].coverage, Grade::max),
            best: met.iter().max_by(by_share).map(|it| it.0),
            worst: met.iter().min_by(by_share).map(|it| it.0),
            undecided: undecided[team],
            at_keys: at_keys[team],
            across: Share::mean(&across.collect::<Vec<_>>()),
            against,
        }
    };
    let mut ranking: Vec<_> = against.into_iter().enumerate().map(rate).collect();
    let strength = |rating: &Rating| rating.share.map_or(-1.0, |share| share.value);
    ranking.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
    (1..).zip(&mut ranking).for_each(|(rank, rating)| rating.rank = rating.share.map(|_| rank));
    ranking
}

impl Matrix {
    /// Its findings, and the tables `ratings`, `counters`, `cycles` and `heroes` after those of a run.
    pub fn answer(&self) -> Answer {
        let tables = [self.ratings.clone(), self.counters(), self.cycles(), self.heroes()];
        let answer = self.results.answer_to("matrix", self.findings());
        tables::NAMES.iter().zip(&tables).fold(answer, |answer, (name, table)| answer.with_table(name, table))
    }

    /// The name of the team at a place in [`Plan::lineups`].
    pub fn name(&self, team: usize) -> &str {
        &self.results.plan.lineups()[team].name
    }
}
