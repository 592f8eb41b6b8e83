//! `run`: who wins, how often, and how sure is that?

mod budget;
mod findings;
mod summary;
mod trend;

pub(super) use budget::budget;
pub use budget::{Demand, budget_verdict, demands};
pub use findings::verdict;
pub(super) use summary::summary;
pub use trend::{Trend, trends};

use super::{Options, Results, batch};
use crate::Result;
use crate::scenario::{LARGEST_BRAWL, Plan, Scenario};

/// Plays a scenario of two teams.
///
/// ```
/// let mut scenario = guardbreak::Scenario::example("tollgate")?;
/// scenario.fights = Some(100);
/// let results = guardbreak::run(&scenario, &guardbreak::Options::default())?;
/// assert_eq!(results.summary.num_rows(), 2 * results.totals.len());
/// # Ok::<(), guardbreak::Error>(())
/// ```
pub fn run(scenario: &Scenario, options: &Options) -> Result<Results> {
    run_plan(Plan::new(scenario)?, options)
}

/// As [`run`], for a plan that may have been made on a game read earlier.
pub fn run_plan(plan: Plan, options: &Options) -> Result<Results> {
    let mut options = options.clone();
    options.record.timeline |= plan.most_fighters() > LARGEST_BRAWL;
    let (results, store) = batch::play(plan, &options, &[])?;
    store.finish(&results, &options, || results.answer())?;
    Ok(results)
}
