//! What a tuning is to reach.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::kernels::model::TICKS_PER_SECOND;
use crate::output::terminal::percent;
use crate::scenario::Plan;
use crate::sim::Totals;
use crate::study::{Confidence, Estimate, Share, win_rate, win_share};
use crate::words::{Words, choose};
use crate::{Error, Result};

/// How far a share may be from a target that is one value.
pub(super) const USUAL_POINTS: f64 = 0.01;
/// The same for a length, as a part of it.
const USUAL_PART: f64 = 0.02;

/// A figure of a match-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// A team's wins over its wins and losses.
    WinShare,
    /// A team's wins over all fights.
    WinRate,
    /// The share of fights that reach the time limit.
    Timeouts,
    /// The mean length in seconds of game time.
    Seconds,
    /// The mean length in ticks.
    Ticks,
}

/// A figure, and the values that it should take.
#[derive(Clone, Debug, PartialEq)]
pub struct Aim {
    /// The team whose match-ups are meant. Unset, all are, each as its first team sees it.
    pub team: Option<String>,
    /// The figure.
    pub metric: Metric,
    /// The least value that will do.
    pub low: f64,
    /// The greatest.
    pub high: f64,
}

/// An aim at one match-up.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    /// The match-up, as a point of a plan with no sweeps.
    pub pair: u64,
    /// Which of its two teams is meant.
    pub side: usize,
    /// What it should reach.
    pub aim: Aim,
}

impl Metric {
    const WORDS: Words<Self> = &[
        ("win_share", Self::WinShare),
        ("win_rate", Self::WinRate),
        ("timeouts", Self::Timeouts),
        ("seconds", Self::Seconds),
        ("ticks_mean", Self::Ticks),
        ("ticks", Self::Ticks),
        ("length", Self::Seconds),
    ];

    /// Its name in a target.
    pub fn name(self) -> &'static str {
        Self::WORDS[self as usize].0
    }

    /// Whether it runs from 0 to 1.
    pub fn is_share(self) -> bool {
        !matches!(self, Self::Seconds | Self::Ticks)
    }

    /// A value for a person to read.
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Seconds => format!("{value:.1} s"),
            Self::Ticks => format!("{value:.0} ticks"),
            _ => percent(value),
        }
    }

    /// A scale on which the figure follows a parameter more nearly in a straight line.
    pub(super) fn straightened(self, value: f64) -> f64 {
        let share = value.clamp(0.002, 0.998);
        libm::log(if self.is_share() { share / (1.0 - share) } else { value.max(1e-3) })
    }
}

impl Aim {
    /// Any win share within these points of even.
    pub(super) fn even(points: f64) -> Self {
        Self { team: None, metric: Metric::WinShare, low: 0.5 - points, high: 0.5 + points }
    }

    /// Half the width of what will do.
    pub(super) fn reach(&self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// Its ends, each moved inwards by a margin, but for an end that no figure can pass.
    pub(super) fn narrowed(&self, margin: f64) -> [f64; 2] {
        let low = if self.low <= 0.0 { f64::NEG_INFINITY } else { self.low + margin };
        [low, if self.metric.is_share() && self.high >= 1.0 { f64::INFINITY } else { self.high - margin }]
    }

    /// One for each match-up that it is about.
    pub(super) fn goals(&self, plan: &Plan) -> Result<Vec<Goal>> {
        let names = || plan.lineups().iter().map(|team| &team.name);
        let find = |name: &String| {
            let is_it = |(own, number): (&String, usize)| {
                [own, &format!("team{number}")].iter().any(|it| it.to_lowercase() == name.to_lowercase())
            };
            names().zip(1..).position(is_it).ok_or_else(|| Error::unknown("team", name, names()))
        };
        let team = self.team.as_ref().map(find).transpose()?;
        let one_sided =
            matches!(self.metric, Metric::WinShare | Metric::WinRate) && (self.low + self.high - 1.0).abs() > 1e-9;
        if team.is_none() && plan.points() > 1 && one_sided {
            let help = format!("name the team, as in \"{}.{self}\"", plan.lineups()[0].name);
            return Err(Error::new(format!("`{self}` cannot hold for both sides of every match-up")).help(help));
        }
        let side = |pair| team.map_or(Some(0), |team| plan.pair_at(pair).iter().position(|it| *it == team));
        Ok((0..plan.points()).filter_map(|pair| Some(Goal { pair, side: side(pair)?, aim: self.clone() })).collect())
    }
}

impl Goal {
    /// The figure in these fights. There is no win share if nobody won.
    pub fn estimate(&self, totals: &Totals) -> Option<Estimate> {
        let length = |unit: f64| {
            let value = totals.mean(totals.ticks) / unit;
            let reach = Confidence::USUAL.z() * totals.ticks_sd()? / unit / (totals.fights as f64).sqrt();
            Some(Estimate { value, low: value - reach, high: value + reach })
        };
        match self.aim.metric {
            Metric::WinShare => win_share(totals, self.side).map(Estimate::from),
            Metric::WinRate => win_rate(totals, self.side).map(Estimate::from),
            Metric::Timeouts => Share::wilson(totals.timeouts, totals.fights).map(Estimate::from),
            Metric::Seconds => length(TICKS_PER_SECOND.into()),
            Metric::Ticks => length(1.0),
        }
    }
}

/// Reads `[TEAM.]FIGURE=VALUE`, `VALUE+-MARGIN` or `LOW..HIGH`. A share may be written in percent.
impl FromStr for Aim {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let form = "write win_share=0.5, win_share=45..55%, Ralf.win_share=0.7+-0.02 or seconds=20..30";
        let refusal = |cause: String| Error::new(cause).help(form);
        let (name, values) = text.rsplit_once('=').ok_or_else(|| refusal(format!("there is no `=` in `{text}`")))?;
        let (team, metric) = name.rsplit_once('.').unwrap_or(("", name));
        let metric = choose("figure", metric.trim(), Metric::WORDS)?;
        let in_percent = metric.is_share() && values.contains('%');
        let number = |text: &str| {
            let digits = if in_percent { text.trim().trim_end_matches('%') } else { text };
            let number = digits.trim().parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
            let number = number.ok_or_else(|| refusal(format!("`{}` cannot be `{text}`", metric.name())))?;
            match if in_percent { number / 100.0 } else { number } {
                large if metric.is_share() && large > 1.0 => {
                    Err(Error::new(format!("`{}` cannot be {text}", metric.name())).help("write 0.5, or 50%"))
                }
                number => Ok(number),
            }
        };
        let around = |value: f64, margin: f64| (value - margin, value + margin);
        let (a, b) = match (values.split_once(".."), values.split_once("+-").or_else(|| values.split_once('±'))) {
            (Some((low, high)), _) => (number(low)?, number(high)?),
            (_, Some((value, margin))) => around(number(value)?, number(margin)?),
            _ if metric.is_share() => around(number(values)?, USUAL_POINTS),
            _ => around(number(values)?, USUAL_PART * number(values)?),
        };
        let most = if metric.is_share() { 1.0 } else { 1e9 };
        let [low, high] = [a.min(b), a.max(b)].map(|end| (end.clamp(0.0, most) * 1e9).round() / 1e9);
        if low == high {
            return Err(refusal(format!("no number of fights can show that `{}` is just {low}", metric.name())));
        }
        let team = Some(team.trim()).filter(|name| !["", "*"].contains(name)).map(str::to_owned);
        Ok(Self { team, metric, low, high })
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.team.iter().try_for_each(|team| write!(f, "{team}."))?;
        write!(f, "{}={}..{}", self.metric.name(), self.low, self.high)
    }
}

impl Serialize for Aim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
