//! The flags for long runs, which `run` and `matrix` share.

use std::time::Duration;

use crate::study::{Precision, Shard};
use crate::{Error, Options, Result, Scenario};

#[derive(clap::Args)]
#[command(next_help_heading = "Precision and long runs")]
pub(super) struct LongRun {
    /// In place of --fights: plays each point or pair until its 95% intervals reach this many points to each side
    #[arg(long, value_name = "POINTS", conflicts_with = "fights", value_parser = points)]
    precision: Option<f64>,
    /// Plays only part K of N, counting from 1. `guardbreak merge` joins the parts' folders
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Keeps the fights that the folder has of this run and plays the rest: after Ctrl-C or a crash, or to add more
    #[arg(long, requires = "out")]
    resume: bool,
    /// The time between the folder's checkpoints [default: 3, growing to 300]
    #[arg(long, value_name = "SECONDS", requires = "out", value_parser = seconds)]
    checkpoint: Option<Duration>,
}

fn points(text: &str) -> Result<f64> {
    let points = text.trim_end_matches('%').parse().unwrap_or(f64::NAN);
    Precision::new(points).map(|_| points)
}

fn seconds(text: &str) -> Result<Duration> {
    let wait = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    wait.ok_or_else(|| Error::new("give a number of seconds, 0 or more"))
}

impl LongRun {
    pub fn overlay(&self, scenario: &mut Scenario) {
        scenario.precision = self.precision.or(scenario.precision);
    }

    /// The options with these flags added.
    pub fn options<'o>(&self, options: &Options<'o>) -> Options<'o> {
        Options { shard: self.shard, resume: self.resume, checkpoint: self.checkpoint, ..options.clone() }
    }
}
