//! The tables that a matrix adds to those of a run.

use super::cycles::links;
use super::{Division, Matrix, Rating};
use crate::output::{Columns, Table};
use crate::scenario::Plan;
use crate::study::{Share, win_share};

pub(super) const NAMES: [&str; 4] = ["ratings", "counters", "cycles", "heroes"];
const DIVISION: &str = "keys if a person plays any of its members, and otherwise computer";

fn division(at_keys: bool) -> &'static str {
    if at_keys { "keys" } else { "computer" }
}

pub(super) fn ratings(plan: &Plan, ranking: &[Rating], divisions: &[Division]) -> Table {
    let name = |team: usize| plan.lineups()[team].name.as_str();
    let mut standings = vec![None; plan.lineups().len()];
    divisions.iter().flat_map(|it| (1..).zip(&it.standings)).for_each(|it| standings[it.1.team] = Some(it));
    let standing = |rating: &Rating| standings[rating.team].map(|it| it.1);
    let (strength, pick) = (|it| standing(it).map(|it| it.strength), |it| standing(it).map(|it| it.pick));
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
        .add("division", "", DIVISION, |it| division(it.at_keys))
        .add("division_rank", "", "Its rank by rating in its division", |it| standings[it.team].map(|it| it.0 as i64))
        .add("division_share", "share", "Mean of its win shares in its division", |it| Some(standing(it)?.share.value))
        .add("rating", "Elo points", "Bradley-Terry strength in its division; 400 more is odds of 10 to 1", |it| {
            Some(strength(it)?.value)
        })
        .add("rating_low", "Elo points", "Lower end of its 95% interval; empty if it never won", |it| strength(it)?.low)
        .add("rating_high", "Elo points", "Upper end; empty if it never lost", |it| strength(it)?.high)
        .add("pick", "share", "Its part in its division's best mix of picks", |it| Some(pick(it)?.share.value))
        .add("pick_low", "share", "Lower end of that part's range over resamples", |it| Some(pick(it)?.share.low))
        .add("pick_high", "share", "Upper end of that range", |it| Some(pick(it)?.share.high))
        .add("against_mix", "share", "Its win share against the best mix", |it| Some(pick(it)?.against_mix))
        .add("never_worth", "", "It surely loses to the best mix, and no resample picks it", |it| {
            Some(pick(it)?.never_worth)
        })
        .add("outclassed_by", "", "If so, one that did at least as well against each opponent", |it| {
            pick(it)?.outclassed_by.map(name)
        })
        .add("across_share", "share", "Mean of its win shares against the other division", |it| Some(it.across?.value))
        .add("across_low", "share", "Mean of those shares' lower 95% bounds", |it| Some(it.across?.low))
        .add("across_high", "share", "Mean of those shares' upper 95% bounds", |it| Some(it.across?.high))
        .finish()
}

impl Matrix {
    /// A row for each team that does surely better against another than their ratings predict.
    pub fn counters(&self) -> Table {
        let rows = self.divisions.iter().flat_map(|it| it.counters.iter().map(|counter| (it.at_keys, counter)));
        let rows = Vec::from_iter(rows);
        let columns = Columns::of(&rows).add("division", "", DIVISION, |row| division(row.0));
        self.pair(columns, |row| (row.1.pair, Some(row.1.share)))
            .add("predicted", "share", "The win share that the ratings predict", |row| row.1.predicted)
            .add("surprise", "share", "The win share less the predicted one", |row| row.1.surprise())
            .finish()
    }

    /// A row for each link of each cycle: the team surely beats the opponent.
    pub fn cycles(&self) -> Table {
        let cycles = self.divisions.iter().flat_map(|it| it.cycles.iter().map(|cycle| (it.at_keys, cycle)));
        let rows = (0..).zip(cycles).flat_map(|(number, (keys, it))| links(it).map(move |pair| (number, keys, pair)));
        let rows: Vec<(u64, _, _)> = rows.collect();
        let mut by_team = Vec::from_iter(&self.ranking);
        by_team.sort_by_key(|rating| rating.team);
        let columns = Columns::of(&rows)
            .add("cycle", "", "Counts from 0; the shortest and clearest of a division come first", |row| row.0)
            .add("division", "", DIVISION, |row| division(row.1));
        self.pair(columns, |&(.., [own, next])| ([own, next], by_team[own].against[next])).finish()
    }

    /// A row for each team at the keys against each computer team.
    pub fn heroes(&self) -> Table {
        let (plan, mut at_keys) = (&self.results.plan, vec![false; self.ranking.len()]);
        self.ranking.iter().for_each(|rating| at_keys[rating.team] = rating.at_keys);
        let rows = (0..).zip(&self.results.totals).filter_map(|(point, totals)| {
            let [a, b] = plan.pair_at(point);
            let (side, pair) = if at_keys[a] { (0, [a, b]) } else { (1, [b, a]) };
            (at_keys[a] != at_keys[b] && totals.fights > 0).then_some((pair, point, totals, side))
        });
        let mut rows = Vec::from_iter(rows);
        rows.sort_by_key(|row| row.0);
        self.pair(Columns::of(&rows).point(|row| row.1), |row| (row.0, win_share(row.2, row.3)))
            .add("fights", "count", "Fights played", |row| row.2.fights)
            .add("undecided", "share", "Those that nobody won", |row| row.2.mean(row.2.fights - row.2.decided()))
            .add("ticks_mean", "ticks", "Mean length, time-outs included", |row| row.2.mean(row.2.ticks))
            .add("damage_taken", "health per fight", "Health that the team lost", |row| {
                row.2.mean(row.2.teams[1 - row.3].damage)
            })
            .finish()
    }

    fn pair<'r, Row>(
        &self,
        columns: Columns<'r, Row>,
        of: impl Fn(&Row) -> ([usize; 2], Option<Share>),
    ) -> Columns<'r, Row> {
        let [own, other] = [0, 1].map(|side| {
            let of = &of;
            move |row: &Row| &self.results.plan.lineups()[of(row).0[side]]
        });
        columns
            .add("team", "", "The team that the row is about", |row| own(row).name.as_str())
            .add("opponent", "", "The other team", |row| other(row).name.as_str())
            .add("win_share", "share", "Wins over wins and losses", |row| Some(of(row).1?.value))
            .add("share_low", "share", "Lower end of its 95% interval", |row| Some(of(row).1?.low))
            .add("share_high", "share", "Upper end of its 95% interval", |row| Some(of(row).1?.high))
            .add("coverage", "", "The worse of the two teams' coverage", |row| {
                own(row).coverage.max(other(row).coverage).to_string()
            })
    }
}
