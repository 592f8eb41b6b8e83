//! `matrix`: everyone against everyone.

use super::entrants::entrants;
use super::{Answer, Options, Results, Share, batch, undecided_caveat, win_share};
use crate::kernels::model::ModelId;
use crate::output::terminal::percent;
use crate::output::{Columns, Table};
use crate::roster::Grade;
use crate::scenario::{Plan, Scenario, Team, usual_fights};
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
    let roster = scenario.load()?;
    let (teams, left_out) = entrants(&roster, scenario, budget)?;
    let size = |team: &Team| team.members.iter().map(|member| member.count as usize).sum::<usize>();
    let usual = if teams.len() <= 64 && budget.is_none() { 1000 } else { 100 };
    let fights = scenario.fights.or(Some(usual_fights(2 * teams.iter().map(size).max().unwrap_or(0)).min(usual)));
    let scenario = Scenario { teams, fights, ..scenario.clone() };
    let mut played = batch::play(Plan::on(roster, &scenario)?, options, &["ratings"])?;
    let unbought = left_out.iter().filter_map(|note| note.model).collect();
    played.results.notes.splice(..0, left_out);
    let ranking = rank(&played.results);
    let ratings = table(&played.results.plan, &ranking);
    let matrix = Matrix { results: played.results.clone(), ranking, ratings, budget, unbought };
    played.finish(|_| matrix.answer())?;
    Ok(matrix)
}

fn rank(results: &Results) -> Vec<Rating> {
    let teams = results.plan.lineups();
    let mut against = vec![vec![None; teams.len()]; teams.len()];
    let mut undecided = vec![0.0; teams.len()];
    for (point, totals) in (0..).zip(&results.totals) {
        let pair = results.plan.pair_at(point);
        for side in [0, 1] {
            against[pair[side]][pair[1 - side]] = win_share(totals, side);
            undecided[pair[side]] += totals.mean(totals.fights - totals.decided()) / (teams.len() - 1) as f64;
        }
    }
    // What cannot be hurt wins its few decided fights, and would come first.
    let rated = |team: usize| teams[team].coverage != Grade::None && undecided[team] <= 0.5;
    let rate = |(team, against): (usize, Vec<Option<Share>>)| {
        let counts = |other: &usize| rated(team) && rated(*other);
        let met: Vec<_> = (0..teams.len()).filter(counts).filter_map(|other| Some((other, against[other]?))).collect();
        let by_share = |a: &&(usize, Share), b: &&(usize, Share)| a.1.value.total_cmp(&b.1.value);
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
            against,
        }
    };
    let mut ranking: Vec<_> = against.into_iter().enumerate().map(rate).collect();
    let strength = |rating: &Rating| rating.share.map_or(-1.0, |share| share.value);
    ranking.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
    (1..).zip(&mut ranking).for_each(|(rank, rating)| rating.rank = rating.share.map(|_| rank));
    ranking
}

fn table(plan: &Plan, ranking: &[Rating]) -> Table {
    let name = |team: usize| plan.lineups()[team].name.as_str();
    Columns::of(ranking)
        .add("rank", "", "1 is the strongest; empty if coverage is none or most fights were undecided", |it| {
            it.rank.map(u64::cast_signed)
        })
        .add("team", "", "The fighter", |it| name(it.team))
        .add("win_share", "share", "Mean of its win shares against the others", |it| it.share.map(|it| it.value))
        .add("share_low", "share", "Mean of those shares' lower 95% bounds", |it| it.share.map(|it| it.low))
        .add("share_high", "share", "Mean of those shares' upper 95% bounds", |it| it.share.map(|it| it.high))
        .add("undecided", "share", "Its fights that nobody won", |it| it.undecided)
        .add("best_against", "", "The opponent that it does best against", |it| it.best.map(name))
        .add("worst_against", "", "The opponent that it does worst against", |it| it.worst.map(name))
        .add("coverage", "", "The worst coverage among it and its rated opponents", |it| it.coverage.to_string())
        .add("own_coverage", "", "Its own coverage", |it| plan.lineups()[it.team].coverage.to_string())
        .add("size", "count", "Its fighters", |it| it.size as u64)
        .add("cost", "credits", "What they cost together; empty if the game has no costs", |it| it.cost)
        .finish()
}

impl Matrix {
    /// Its findings and tables.
    pub fn answer(&self) -> Answer {
        self.results.answer_to("matrix", [self.verdict()]).with_table("ratings", &self.ratings)
    }

    /// What the matrix found, in plain sentences.
    pub fn verdict(&self) -> String {
        let name = |rating: &Rating| &self.results.plan.lineups()[rating.team].name;
        let ranked: Vec<_> = self.ranking.iter().filter_map(|rating| Some((rating, rating.share?))).collect();
        let [(first, best), .., (last, worst)] = ranked[..] else {
            return "Nobody has a rank, because too few fights between simulated fighters were decided.".to_owned();
        };
        let finding = if best.low <= worst.high {
            "These fights are too few to tell the fighters apart.".to_owned()
        } else {
            let (best, worst) = (percent(best.value), percent(worst.value));
            format!(
                "{} does best, with a mean win share of {best}, and {} worst, with {worst}.",
                name(first),
                name(last)
            )
        };
        let partial = ranked.iter().any(|(rating, _)| rating.coverage != Grade::Full);
        let partial = partial.then(|| "The ranking rests on fighters that are only partly simulated.".to_owned());
        let sentences = [Some(finding), undecided_caveat(&self.results.overall()), partial];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
