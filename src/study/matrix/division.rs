//! Computer fighters and players at the keys, each rated among their own kind.
//!
//! A modelled person's results say as much of the model as of the fighter, so the two are on no common scale.

use super::{Counter, Meeting, Pick, Rating, Strength, Tournament};
use crate::roster::Grade;
use crate::study::{Results, Share};

/// The best mix of up to this many teams is resampled too quickly for a stop to matter.
const QUICKLY_RESAMPLED: usize = 64;

/// The ranked teams of one kind. Teams go by their places in [`Plan::lineups`](crate::scenario::Plan::lineups).
#[derive(Clone, Debug, PartialEq)]
pub struct Division {
    /// They are played at the keys, where otherwise the computer plays them.
    pub at_keys: bool,
    /// The highest rating first.
    pub standings: Vec<Standing>,
    /// The most surprising first.
    pub counters: Vec<Counter>,
    /// Each team surely beats the next, and the last the first.
    pub cycles: Vec<Vec<usize>>,
    /// The worst coverage among its teams.
    pub coverage: Grade,
}

/// How one team did in its division.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// Its place among the scenario's teams.
    pub team: usize,
    /// The mean of its win shares.
    pub share: Share,
    /// Its rating.
    pub strength: Strength,
    /// Its part in the best mix.
    pub pick: Pick,
    /// The opponent that it does worst against.
    pub worst: usize,
}

/// The best mix of a large one is not resampled once the study is `stopped`.
pub(super) fn divisions(results: &Results, ranking: &[Rating], stopped: &dyn Fn() -> bool) -> Vec<Division> {
    let members = [false, true].map(|at_keys| {
        let kind = Vec::from_iter(ranking.iter().filter(|it| it.rank.is_some() && it.at_keys == at_keys));
        let met = kind.iter().filter(|own| kind.iter().any(|other| own.against[other.team].is_some()));
        let mut teams = Vec::from_iter(met.map(|rating| rating.team));
        teams.sort_unstable();
        (at_keys, teams)
    });
    let pairs = members.iter().map(|(_, teams)| teams.len() * teams.len().saturating_sub(1) / 2).sum();
    let filled = members.iter().filter(|(_, teams)| !teams.is_empty());
    filled.map(|(at_keys, teams)| division(results, *at_keys, teams, pairs, stopped)).collect()
}

fn division(results: &Results, at_keys: bool, teams: &[usize], pairs: usize, stopped: &dyn Fn() -> bool) -> Division {
    let meetings = (0..).zip(results.totals.iter().zip(&results.groups)).filter_map(|(point, (totals, wins))| {
        let [a, b] = results.plan.pair_at(point).map(|team| teams.binary_search(&team).ok());
        Some(Meeting { pair: [a?, b?], totals: *totals, wins: *wins })
    });
    let tournament = Tournament::among(teams.len(), meetings, pairs);
    let fit = tournament.fit();
    let standing = |(own, (strength, pick)): (usize, (Option<Strength>, Pick))| {
        let met = Vec::from_iter((0..teams.len()).filter_map(|other| Some((other, tournament.share(own, other)?))));
        Some(Standing {
            team: teams[own],
            share: Share::mean(&Vec::from_iter(met.iter().map(|it| it.1)))?,
            strength: strength?,
            pick: Pick { outclassed_by: pick.outclassed_by.map(|other| teams[other]), ..pick },
            worst: teams[met.iter().min_by(|a, b| a.1.value.total_cmp(&b.1.value))?.0],
        })
    };
    let picks = tournament.best_mix_unless(|| teams.len() > QUICKLY_RESAMPLED && stopped());
    let mut standings = Vec::from_iter(fit.strengths().into_iter().zip(picks).enumerate().filter_map(standing));
    standings.sort_by(|a, b| b.strength.value.total_cmp(&a.strength.value));
    Division {
        at_keys,
        standings,
        counters: fit.counters().into_iter().map(|it| Counter { pair: it.pair.map(|own| teams[own]), ..it }).collect(),
        cycles: tournament.cycles().iter().map(|cycle| cycle.iter().map(|own| teams[*own]).collect()).collect(),
        coverage: teams.iter().map(|team| results.plan.lineups()[*team].coverage).max().unwrap_or_default(),
    }
}
