//! The figure whose changes are measured.

use std::str::FromStr;

use serde::Serialize;

use crate::kernels::{Ending, Outcome};
use crate::output::terminal::percent;
use crate::study::wording::{duration, seconds};
use crate::study::{Confidence, Difference, PairedMeans, PairedShares};
use crate::words::choose;
use crate::{Error, Result};

/// A figure of a match-up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Yardstick {
    /// The first team's wins over its wins and losses.
    #[default]
    WinShare,
    /// The mean length of a fight, in ticks.
    Length,
    /// The first team's health at the end, less the second's. It still moves when one team always wins.
    Lead,
}

impl FromStr for Yardstick {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("measure", text, &[("win_share", Self::WinShare), ("length", Self::Length), ("lead", Self::Lead)])
    }
}

impl Yardstick {
    /// What one fight adds to the mean, if it counts.
    pub(super) fn read(self, outcome: &Outcome) -> Option<i64> {
        match (self, outcome.ending) {
            (Self::WinShare, Ending::Won(team)) => Some((team == 0).into()),
            (Self::WinShare, _) => None,
            (Self::Length, _) => Some(outcome.ticks.into()),
            (Self::Lead, _) => Some(outcome.teams[0].health_left - outcome.teams[1].health_left),
        }
    }

    pub(super) fn subject(self, team: &str) -> String {
        match self {
            Self::WinShare => format!("{team}'s win share"),
            Self::Length => "the length of a fight".to_owned(),
            Self::Lead => format!("{team}'s lead in health"),
        }
    }

    /// The unit of its columns.
    pub(super) fn unit(self) -> &'static str {
        ["share", "ticks", "health"][self as usize]
    }

    /// A value of it, for a person.
    pub fn level(self, value: f64) -> String {
        match self {
            Self::WinShare => percent(value),
            Self::Length => duration(value, 1),
            Self::Lead => format!("{value:.1}"),
        }
    }

    /// A change in it, for a person, with its sign and in [`Self::change_unit`].
    pub fn change(self, value: f64) -> String {
        match self {
            Self::WinShare => format!("{:+.1}", 100.0 * value),
            Self::Length => format!("{:+.2}", seconds(value)),
            Self::Lead => format!("{value:+.1}"),
        }
    }

    /// What a [`Self::change`] counts.
    pub fn change_unit(self) -> &'static str {
        ["points", "seconds", "health"][self as usize]
    }
}

/// Pairs of fights of two variants.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pairs {
    Shares(PairedShares),
    Means(Yardstick, PairedMeans),
}

impl Pairs {
    pub fn new(measure: Yardstick) -> Self {
        match measure {
            Yardstick::WinShare => Self::Shares(PairedShares::default()),
            _ => Self::Means(measure, PairedMeans::default()),
        }
    }

    pub fn count(&mut self, old: &Outcome, new: &Outcome) {
        let won = |outcome| Yardstick::WinShare.read(outcome).map(|wins| wins == 1);
        match self {
            Self::Shares(shares) => shares.count(won(old), won(new)),
            Self::Means(measure, means) => means.count(measure.read(old).unwrap_or(0), measure.read(new).unwrap_or(0)),
        }
    }

    pub fn difference(&self, confidence: Confidence) -> Option<Difference> {
        match self {
            Self::Shares(shares) => shares.difference(confidence),
            Self::Means(_, means) => means.difference(confidence),
        }
    }
}
