//! The candidates of a search, and the fights that each has had.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::aim::Goal;
use super::problem::{Levels, Problem};
use crate::scenario::Plan;
use crate::sim::{Lot, Totals};
use crate::study::play::Rounds;
use crate::study::{Confidence, Estimate};
use crate::{Error, Result};

/// How far off a win share counts when nobody wins: further than any share.
const NO_SHARE: f64 = 1.0;

pub(super) struct Candidate {
    pub levels: Levels,
    /// The sum of its changes, each as a part of the old value.
    pub size: f64,
    /// For each goal, the place of its match-up's totals.
    cells: Vec<usize>,
    /// The game refuses these values.
    pub refused: bool,
}

/// Every candidate plays the same fight numbers, from 0, and so the same draws.
pub(super) struct Trials<'p> {
    pub problem: &'p Problem,
    pub rounds: Rounds<'p>,
    seed: u64,
    pub candidates: Vec<Candidate>,
    places: HashMap<Levels, usize>,
    /// Candidates that differ only in the fighters of other match-ups share a match-up's fights.
    cells: Vec<Totals>,
    cell_places: HashMap<(u64, Levels), usize>,

    /// What the first candidate to play them made of a match-up's fights, and whether another has made anything else.
    firsts: HashMap<(u64, Range<u64>), Totals>,
    pub changes_fights: bool,
    /// Why the first candidate was refused.
    pub refusal: Option<Error>,
}

impl<'p> Trials<'p> {
    pub fn new(problem: &'p Problem, rounds: Rounds<'p>, seed: u64) -> Self {
        let (candidates, places, cells, cell_places, firsts) = Default::default();
        Self {
            problem,
            rounds,
            seed,
            candidates,
            places,
            cells,
            cell_places,
            firsts,
            changes_fights: false,
            refusal: None,
        }
    }

    /// The candidate with these levels, which is added if it is new.
    pub fn enter(&mut self, levels: Levels) -> usize {
        *self.places.entry(levels).or_insert_with_key(|levels| {
            let Problem { plan, axes, goals, .. } = self.problem;
            let cell = |goal: &Goal| {
                let own = axes.iter().zip(levels).filter(|(axis, _)| axis.moves(plan.pair_at(goal.pair)));
                *self.cell_places.entry((goal.pair, own.map(|it| *it.1).collect())).or_insert_with(|| {
                    self.cells.push(Totals::default());
                    self.cells.len() - 1
                })
            };
            let size = axes.iter().zip(levels).map(|(axis, level)| axis.levels[*level].size).sum();
            let cells = goals.iter().map(cell).collect();
            self.candidates.push(Candidate { levels: levels.clone(), size, cells, refused: false });
            self.candidates.len() - 1
        })
    }

    pub fn find(&self, levels: &[usize]) -> Option<usize> {
        self.places.get(levels).copied()
    }

    /// The fewest fights of any of a candidate's match-ups.
    pub fn fights(&self, candidate: usize) -> u64 {
        self.candidates[candidate].cells.iter().map(|cell| self.cells[*cell].fights).min().unwrap_or(0)
    }

    pub fn estimate(&self, candidate: usize, goal: usize) -> Option<Estimate> {
        let totals = &self.cells[self.candidates[candidate].cells[goal]];
        self.problem.goals[goal].estimate(totals).filter(|_| !self.candidates[candidate].refused)
    }

    /// How far inside its aim a figure must be for fresh fights to show that it is inside.
    pub fn margin(&self, candidate: usize, goal: usize) -> f64 {
        let played = self.cells[self.candidates[candidate].cells[goal]].fights as f64;
        let error = self.estimate(candidate, goal).map_or(0.0, Estimate::error);
        let at_the_end = error * (played / self.problem.fights as f64).sqrt();
        (2.0 * Confidence::USUAL.z() * at_the_end).min(0.6 * self.problem.goals[goal].aim.reach())
    }

    /// How far a candidate is from one goal, in halves of the aim's width, if luck was against it by so many errors.
    pub fn gap(&self, candidate: usize, goal: usize, errors: f64) -> f64 {
        let aim = &self.problem.goals[goal].aim;
        let [low, high] = aim.narrowed(self.margin(candidate, goal));
        let gap = |it: Estimate| (low - it.value).max(it.value - high) - errors * it.error();
        self.estimate(candidate, goal).map_or(NO_SHARE, gap).max(0.0) / aim.reach()
    }

    /// The same for all goals together.
    pub fn miss(&self, candidate: usize, errors: f64) -> f64 {
        let gaps = (0..self.problem.goals.len()).map(|goal| self.gap(candidate, goal, errors));
        gaps.map(|gap| gap * gap).sum::<f64>().sqrt()
    }

    /// Brings each candidate up to its number of fights, all at once.
    pub fn play(&mut self, wanted: &[(usize, u64)]) -> Result<()> {
        match self.try_to_play(wanted) {
            Err(error) if !error.is_stopped() => {
                for (candidate, _) in wanted {
                    let Candidate { levels, refused, .. } = &mut self.candidates[*candidate];
                    let check = |plan: Plan| self.problem.pairs().iter().try_for_each(|it| plan.point(*it).map(drop));
                    if let Err(error) = self.problem.plan_of(&[Some(levels)], self.seed).and_then(check) {
                        *refused = true;
                        self.refusal.get_or_insert(error);
                    }
                }
                self.try_to_play(wanted)
            }
            done => done,
        }
    }

    fn try_to_play(&mut self, wanted: &[(usize, u64)]) -> Result<()> {
        let sound = Vec::from_iter(wanted.iter().filter(|(candidate, _)| !self.candidates[*candidate].refused));
        let mut lots = BTreeMap::<usize, Lot>::new();
        for (row, (candidate, fights)) in (0..).zip(&sound) {
            for (goal, cell) in self.problem.goals.iter().zip(&self.candidates[*candidate].cells) {
                let (point, played) = (goal.pair * sound.len() as u64 + row, self.cells[*cell].fights);
                let lot = lots.entry(*cell).or_insert(Lot { point, numbers: played..played });
                lot.numbers.end = lot.numbers.end.max(*fights);
            }
        }
        lots.retain(|_, lot| lot.fights() > 0);
        if lots.is_empty() {
            return Ok(());
        }
        let rows = Vec::from_iter(sound.iter().map(|(candidate, _)| Some(&self.candidates[*candidate].levels)));
        let plan = self.problem.plan_of(&rows, self.seed)?;
        let totals = self.sample(&plan, lots.values().cloned())?;
        for ((cell, lot), totals) in lots.into_iter().zip(totals) {
            self.cells[cell].merge(&totals);
            // The hash covers the point's number.
            let (fights, totals) = ((lot.point / sound.len() as u64, lot.numbers), Totals { hash: 0, ..totals });
            self.changes_fights |= *self.firsts.entry(fights).or_insert(totals) != totals;
        }
        Ok(())
    }

    /// The totals of each lot.
    pub fn sample(&mut self, plan: &Plan, lots: impl IntoIterator<Item = Lot>) -> Result<Vec<Totals>> {
        let mut totals = Vec::new();
        self.rounds.play(plan, lots, false, |sample| totals.push(sample.sums.totals))?;
        Ok(totals)
    }
}
