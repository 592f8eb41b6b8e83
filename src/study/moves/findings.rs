//! What stands out in frame data.

use std::cmp::Reverse;

use super::{MoveData, Moves};
use crate::output::terminal::counted;
use crate::roster::Grade;
use crate::study::Answer;

impl Moves {
    /// Its findings and its table.
    pub fn answer(&self) -> Answer {
        Answer::new("moves", self.findings(), &self.notes)
            .with_table("moves", &self.table)
            .on(&self.scenario, &self.roster)
    }

    fn findings(&self) -> Vec<String> {
        let count = self.fighters.iter().map(|of| of.moves.len() as u64).sum();
        let all =
            format!("We played {} of {}.", counted(count, "move"), counted(self.fighters.len() as u64, "fighter"));
        // A hold or a jump starts elsewhere, so its start-up is no rival to that of a blow from the floor.
        let quickest = self.least(|it| it.hit.and(it.timing.startup).filter(|_| it.remarks.is_empty()));
        let hardest = self.least(|it| Some(Reverse(it.hit?.damage)));
        let safest = self.least(|it| Some(Reverse(it.guarded?.advantage?)).filter(|ticks| ticks.0 > 0));
        let deadliest = self.least(|it| Some((1000.0 * it.gun?.seconds_to_kill?) as i64));
        let moves = self.fighters.iter().flat_map(|of| &of.moves);
        let partial = moves.filter(|it| it.coverage.grade != Grade::Full).count() as u64;
        let sentences = [
            hardest.map(|(name, Reverse(damage))| format!("{name} hits hardest, for {damage}.")),
            quickest.map(|(name, ticks)| format!("{name} is the quickest plain blow, out in {ticks} ticks.")),
            safest.map(|(name, Reverse(ticks))| format!("{name} gains most when it is blocked: {ticks} ticks.")),
            deadliest.map(|(name, ms)| format!("{name} kills its target soonest, in {:.1} s.", ms as f64 / 1000.0)),
            Some(all),
            (partial > 0)
                .then(|| format!("Only partly simulated, and marked in the table: {}.", counted(partial, "move"))),
        ];
        sentences.into_iter().flatten().collect()
    }

    /// The move with the least of a figure, by name.
    fn least<T: Ord + Copy>(&self, figure: impl Fn(&MoveData) -> Option<T>) -> Option<(String, T)> {
        let all = self.fighters.iter().flat_map(|of| of.moves.iter().map(|it| (of.fighter, it)));
        let (fighter, anim, least) =
            all.filter_map(|(fighter, it)| Some((fighter, it.anim, figure(it)?))).min_by_key(|it| it.2)?;
        Some((format!("{}'s `{}`", self.roster.name(fighter), self.roster.anim_name(fighter, anim)), least))
    }
}
