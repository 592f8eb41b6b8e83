//! The columns that say what a row is about.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::{ArrayRef, StringArray};

use super::Columns;
use crate::kernels::model::{Anim, ModelId};
use crate::roster::Grade;
use crate::scenario::Plan;
use crate::sim::Watch;

/// A plan's names, worked out once for all its rows.
pub(crate) struct Names<'p> {
    pub plan: &'p Plan,
    pub watch: Watch,
    /// By place in [`Plan::lineups`].
    pub teams: ArrayRef,
    moves: HashMap<(ModelId, Anim), (String, Grade)>,
    pub(super) lines: super::moves::Lines,
}

impl<'p> Names<'p> {
    pub fn new(plan: &'p Plan, watch: Watch) -> Self {
        let teams = labels(plan.lineups().iter().map(|lineup| &lineup.name));
        Self { plan, watch, teams, moves: HashMap::new(), lines: Default::default() }
    }

    /// A move's name and coverage.
    pub fn of_move(&mut self, model: ModelId, anim: Anim) -> (String, Grade) {
        let roster = self.plan.roster();
        let look_up = || (roster.anim_name(model, anim), roster.move_coverage(model, anim).grade);
        self.moves.entry((model, anim)).or_insert_with(look_up).clone()
    }
}

pub(super) fn labels(words: impl IntoIterator<Item = impl AsRef<str>>) -> ArrayRef {
    Arc::new(StringArray::from_iter_values(words))
}

impl<Row> Columns<'_, Row> {
    pub(crate) fn point(self, point: impl Fn(&Row) -> u64) -> Self {
        self.add("point", "", "The match-up and combination of swept values, counting from 0", point)
    }

    /// A column for each swept path, and beside a `blockodds` the chance that it gives.
    pub(crate) fn swept(self, plan: &Plan, point: impl Fn(&Row) -> u64) -> Self {
        plan.swept().iter().fold(self, |columns, path| {
            let (name, value) = (path.target.name(), |row: &Row| path.value(point(row)));
            let columns = match (path.target.scales, path.is_whole()) {
                _ if path.has_words() => {
                    columns.add(&name, "", "The swept value", |row| path.given(point(row)).to_string())
                }
                _ if path.has_blanks() => {
                    let (unit, set) =
                        (if path.target.scales { "factor" } else { "the game's" }, |it: &f64| !it.is_nan());
                    columns
                        .add(&name, unit, "The swept value, if the point gives one", |row| Some(value(row)).filter(set))
                }
                (true, _) => columns.add(&name, "factor", "What the game's value is multiplied by", value),
                (_, true) => columns.add(&name, "the game's", "The swept value", |row| value(row) as i64),
                _ => columns.add(&name, "the game's", "The swept value", value),
            };
            if !path.is_block_odds() {
                return columns;
            }
            let chance = |row: &Row| path.block_chance(point(row));
            columns.add(&format!("{name}.chance"), "share", "The chance to block that this bit mask gives", chance)
        })
    }

    /// The name of a point's team 0 or 1.
    pub(crate) fn team(
        self,
        name: &str,
        meaning: &str,
        names: &Names,
        side: impl Fn(&Row) -> Option<(u64, u8)>,
    ) -> Self {
        let place = |row: &Row| side(row).map(|(point, team)| names.plan.pair_at(point)[usize::from(team)]);
        self.labels(name, meaning, &names.teams, place)
    }
}
