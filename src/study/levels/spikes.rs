//! Which waves cost far more than those around them.

use super::Stretch;
use crate::study::Confidence;

/// How many waves on either side a wave is compared with.
const NEIGHBOURS: usize = 3;
/// A wave that costs less than this share of the hero's health is no spike, however easy the others are.
const LEAST_SHARE: f64 = 0.25;

/// How a wave compares with those around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spike {
    /// The median of the health that they cost.
    pub baseline: f64,
    /// It is a spike. The chance that any wave of the study is wrongly called one is at most 5%.
    pub clear: bool,
}

/// The intervals are widened until all hold at once, and a spike is one at the worst ends of them.
pub(super) fn judge(waves: &mut [Stretch], factor: f64, full_health: i32) {
    let confidence = Confidence::USUAL.among(waves.iter().filter(|wave| wave.is_sound()).count());
    for route in waves.chunk_by_mut(|a, b| (&a.difficulty, a.player) == (&b.difficulty, b.player)) {
        let mut sound: Vec<_> = route.iter_mut().filter(|wave| wave.is_sound()).collect();
        let costs = sound.iter().filter_map(|wave| Some(wave.figures?.lost.estimate(full_health.into(), confidence)));
        let costs: Vec<_> = costs.collect();
        for (index, wave) in sound.iter_mut().enumerate() {
            let around =
                || costs[..index].iter().rev().take(NEIGHBOURS).chain(costs[index + 1..].iter().take(NEIGHBOURS));
            let medians =
                median(around().map(|it| it.value).collect()).zip(median(around().map(|it| it.high).collect()));
            wave.spike = medians.map(|(baseline, at_most)| Spike {
                baseline,
                clear: costs[index].low > (factor * at_most).max(LEAST_SHARE * f64::from(full_health)),
            });
        }
    }
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    Some((values.get(values.len() / 2)? + values[(values.len() - 1) / 2]) / 2.0)
}
