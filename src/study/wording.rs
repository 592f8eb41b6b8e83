//! What the findings of several studies say alike.

use crate::kernels::model::TICKS_PER_SECOND;
use crate::roster::Grade;
use crate::scenario::Plan;

pub(super) const PARTLY_SIMULATED: &str = "This rests on fighters that are only partly simulated.";

/// What stands in place of a verdict on a point, if one of its teams cannot be judged.
pub(super) fn no_verdict(plan: &Plan, point: u64) -> Option<String> {
    let team = plan.teams_at(point).into_iter().find(|team| team.coverage == Grade::None)?;
    Some(format!("No verdict: the damage of {} may all come from what is not simulated.", team.name))
}

/// Those that there are, as one paragraph.
pub(crate) fn sentences(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

/// Ticks as seconds of game time.
pub(crate) fn seconds(ticks: impl Into<f64>) -> f64 {
    ticks.into() / f64::from(TICKS_PER_SECOND)
}

/// The same in a sentence, to so many decimal places.
pub(crate) fn duration(ticks: impl Into<f64>, places: usize) -> String {
    format!("{:.places$} s", seconds(ticks))
}

/// Names in a sentence: a few, and how many more there are.
pub(crate) fn some_of(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    crate::output::terminal::listed(names, 6)
}
