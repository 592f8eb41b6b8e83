//! The figures of one match-up, and which of them surely changed.

use std::cmp::Ordering;

use super::pairing::Match;
use super::side::Side;
use super::sums::{Sums, TALLIES};
use crate::roster::Grade;
use crate::study::{Confidence, Difference, PairedMeans, PairedShares};

/// The figures of a match-up besides its win share: undecided fights, length, and both teams' tallies.
const OTHER_FIGURES: usize = 2 + 2 * TALLIES.len();

/// What changed in one match-up.
#[derive(Clone, Debug, PartialEq)]
pub struct Shift {
    /// The old side's point.
    pub point: u64,
    /// The teams, by their old names.
    pub teams: [String; 2],
    /// Its swept values, as `PATH=VALUE`.
    pub swept: Vec<String>,
    /// The worst coverage of either team on either side.
    pub coverage: Grade,
    /// Pairs of fights.
    pub fights: u64,
    /// Those that differ in winner, length or any tally.
    pub fights_changed: u64,
    /// Those that differ in winner.
    pub winners_changed: u64,
    /// The first fight with another winner, or else the first that differs.
    pub telling: Option<u64>,
    /// The win share if both sides have one, then the undecided fights, the length and each team's tallies.
    pub figures: Vec<PairedFigure>,
}

/// One figure of a match-up, before and after.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PairedFigure {
    /// `win_share`, `undecided`, `ticks`, or a tally's name.
    pub measure: &'static str,
    /// What the figure is counted in, as in the summary's metadata.
    pub unit: &'static str,
    /// The team whose it is, unless it is the fight's.
    pub team: Option<usize>,
    /// With its own 95% interval.
    pub difference: Difference,
    /// With an interval that holds for all figures of the comparison at once, 95 times in 100.
    pub joint: Difference,
    /// The joint interval leaves out zero.
    pub changed: bool,
    /// How many times as many unpaired fights would be as precise. Unset if the pairs do not vary.
    pub pairing_gain: Option<f64>,
}

impl Shift {
    /// The first team's win share, unless a side has no decided fight.
    pub fn share(&self) -> Option<&PairedFigure> {
        self.figure("win_share")
    }

    /// The first figure of this measure.
    pub fn figure(&self, measure: &str) -> Option<&PairedFigure> {
        self.figures.iter().find(|figure| figure.measure == measure)
    }

    /// Whether any figure surely changed.
    pub fn changed(&self) -> bool {
        self.figures.iter().any(|figure| figure.changed)
    }

    /// Orders match-ups with the largest sure shift of a simulated win share first.
    pub fn by_interest(&self, other: &Self) -> Ordering {
        let key = |shift: &Self| {
            let (changed, size) = shift.share().map_or((false, 0.0), |it| (it.changed, it.difference.value.abs()));
            let flags = (shift.fights_changed > 0, shift.coverage != Grade::None, changed, shift.changed());
            // Floats above zero sort as their bits do.
            (flags, size.to_bits(), shift.fights_changed)
        };
        key(other).cmp(&key(self))
    }

    /// Such as `Wren against Mauler at Wren.speed=7`.
    pub fn title(&self) -> String {
        let at = if self.swept.is_empty() { String::new() } else { format!(" at {}", self.swept.join(", ")) };
        format!("{} against {}{at}", self.teams[0], self.teams[1])
    }
}

/// Half the risk of a false finding goes to the win shares, and half to all the other figures.
pub(super) fn shifts(sides: &[Side; 2], matches: &[Match], own: Confidence) -> Vec<Shift> {
    let joint = [1, OTHER_FIGURES].map(|figures| own.among(2 * figures * matches.len()));
    let fields = sides[0].swept.schema_ref().fields();
    let shift = |Match { places, sums, .. }: &Match| {
        let [old, new] = [0, 1].map(|side| &sides[side].points[places[side]]);
        let axes = fields.iter().enumerate().skip(1).filter(|(_, field)| !field.name().ends_with(".chance"));
        Shift {
            point: old.number,
            teams: old.teams.clone(),
            swept: axes
                .map(|(column, field)| format!("{}={}", field.name(), sides[0].value(column, places[0])))
                .collect(),
            coverage: old.coverage.max(new.coverage),
            fights: sums.shares.pairs(),
            fights_changed: sums.changed,
            winners_changed: sums.shares.changed(),
            telling: sums.telling(),
            figures: figures(sums, own, joint),
        }
    };
    matches.iter().map(shift).collect()
}

fn figures(sums: &Sums, own: Confidence, [for_shares, for_others]: [Confidence; 2]) -> Vec<PairedFigure> {
    let figure = |(measure, unit), team, [difference, joint]: [Option<Difference>; 2], pairing_gain| {
        Some(PairedFigure {
            measure,
            unit,
            team,
            difference: difference?,
            joint: joint?,
            changed: joint?.is_clear(),
            pairing_gain,
        })
    };
    let share = |measure, team, sums: &PairedShares, joint| {
        figure((measure, "share"), team, [own, joint].map(|it| sums.difference(it)), sums.pairing_gain())
    };
    let mean = |name, team, sums: &PairedMeans| {
        figure(name, team, [own, for_others].map(|it| sums.difference(it)), sums.pairing_gain())
    };
    let outcomes = [
        share("win_share", Some(0), &sums.shares, for_shares),
        share("undecided", None, &sums.undecided, for_others),
        mean(("ticks", "ticks"), None, &sums.ticks),
    ];
    let tallies =
        (0..).zip(&sums.tallies).flat_map(|(team, all)| TALLIES.into_iter().zip(all).map(move |it| (team, it)));
    outcomes.into_iter().chain(tallies.map(|(team, (name, sums))| mean(name, Some(team), sums))).flatten().collect()
}
