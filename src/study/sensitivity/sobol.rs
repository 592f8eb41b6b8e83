//! Moves a chosen few numbers together, and apportions the variance of the measure among them.

use super::SensitivityQuery;
use super::indices::{GROUPS, Groups, SobolIndices, SobolSample, ratio};
use crate::kernels::Outcome;
use crate::roster::{Note, Roster};
use crate::scenario::sampling::Scale;
use crate::scenario::{Design, DesignRows, Given, MAX_POINTS, Plan, Scenario, Vary, usual_fights};
use crate::sim::Lot;
use crate::study::play::Rounds;
use crate::study::{Confidence, Estimate};
use crate::{Error, Place, Result};

/// Beyond this, rank the numbers first.
const MAX_PATHS: usize = 16;
const USUAL_POINTS: u64 = 1024;
/// The most fights at a point, whose outcomes are held in memory.
const MAX_FIGHTS: u64 = 1_000_000;
/// The most slices of a range in which the mean is given.
const SLICES: u64 = 8;

/// How a chosen few numbers, moved together, make the measure vary.
#[derive(Clone, Debug, PartialEq)]
pub struct Variance {
    /// The base points. Each is played in two variants for each number, and two more.
    pub points: u64,
    /// The fights of each variant.
    pub fights: u64,
    /// The measure's mean over the ranges.
    pub mean: f64,
    /// Its variance, without that of the fights' luck.
    pub variance: Estimate,
    /// In the order of the query. Unset if the measure does not clearly vary.
    pub indices: Option<SobolIndices>,
    /// Each number's first line.
    pub places: Vec<Option<Place>>,
    /// For each number, the mean in each slice of its range, while the others vary.
    pub response: Vec<Vec<Slice>>,
    /// The share of half-points at which no fight was decided. They count as even.
    pub undecided: f64,
}

/// The mean of the measure in a part of one number's range.
#[derive(Clone, Debug, PartialEq)]
pub struct Slice {
    /// The value in its middle.
    pub value: Given,
    /// The mean, with a 95% interval of its own.
    pub mean: Estimate,
}

/// `fights` are those of each of the design's sets of points. The notes are those of the design's plan.
pub(super) fn apportion(
    game: Roster,
    base: &Plan,
    fights: Option<u64>,
    query: &SensitivityQuery,
    rounds: &mut Rounds,
) -> Result<(Variance, Vec<Note>)> {
    let (inputs, width) = (query.vary.len(), 2 * query.vary.len() as u64 + 2);
    let in_all = fights.unwrap_or_else(|| 6 * usual_fights(base.most_fighters()));
    let points = size(query, in_all)?;
    // Two halves, each from both sides.
    let fights = in_all.div_ceil(points).next_multiple_of(4);
    if fights > MAX_FIGHTS {
        return Err(Error::new(format!("{in_all} fights are too many for {points} points")).help("give fewer"));
    }
    let scales = query.vary.iter().map(|vary| base.scale_of(vary)).collect::<Result<Vec<_>>>()?;
    let positions: Vec<_> = SobolSample::positions(inputs, points, base.scenario().seed).collect();
    let design = Some(design(&query.vary, &scales, &positions));
    let plan = Plan::on(game, &Scenario { design, ..base.scenario().clone() })?;

    // The variants of a base point share their fight numbers, and so their draws. No other base point has them.
    let lots =
        (0..plan.points()).map(|point| Lot { point, numbers: point / width * fights..(point / width + 1) * fights });
    let (mut figures, mut undecided) = (Vec::with_capacity(positions.len()), 0.0);
    let mut mean = |half: &[Outcome]| {
        let counted = half.iter().filter_map(|outcome| query.measure.read(outcome));
        let (sum, count) = counted.fold((0.0, 0.0), |(sum, count), figure| (sum + figure as f64, count + 1.0));
        undecided += f64::from(count == 0.0);
        if count > 0.0 { sum / count } else { 0.5 }
    };
    rounds.play(&plan, lots, true, |sample| {
        let outcomes = sample.rows.outcomes;
        figures.push(<[_; 2]>::from(outcomes.split_at(outcomes.len() / 2)).map(&mut mean));
    })?;

    let sample = SobolSample { inputs, figures };
    let place = |vary: &Vary| {
        let parameter = base.roster().parameter(&vary.targets.first()?.path).ok()?.within(&base.cast());
        base.values_of(&parameter).into_iter().find_map(|(_, place)| place)
    };
    let variance = Variance {
        points,
        fights,
        mean: sample.mean(),
        variance: sample.variance(),
        indices: sample.indices(),
        places: query.vary.iter().map(place).collect(),
        response: scales.iter().enumerate().map(|(input, scale)| slices(input, scale, &positions, &sample)).collect(),
        undecided: undecided / (2 * positions.len()) as f64,
    };
    Ok((variance, plan.notes().to_vec()))
}

/// The base points: a multiple of the groups.
fn size(query: &SensitivityQuery, fights: u64) -> Result<u64> {
    let (paths, fewest) = (query.vary.len(), 2 * GROUPS);
    let most = MAX_POINTS / (2 * paths as u64 + 2) / GROUPS * GROUPS;
    match query.points.unwrap_or((fights / 8).clamp(fewest, USUAL_POINTS)) {
        _ if paths > MAX_PATHS => {
            Err(Error::new(format!("Sobol indices are for up to {MAX_PATHS} numbers, not {paths}"))
                .help("leave out --vary to rank them all, and choose from the top"))
        }
        points if (fewest..=most).contains(&points) => Ok(points.next_multiple_of(GROUPS)),
        _ => Err(Error::new(format!("Sobol indices of these numbers take from {fewest} to {most} points"))),
    }
}

fn design(vary: &[Vary], scales: &[Scale], positions: &[Vec<f64>]) -> Design {
    let row = |position: &Vec<f64>| {
        let values = vary.iter().zip(scales).zip(position).map(|((vary, scale), at)| (vary, scale.at(*at)));
        values.flat_map(|(vary, value)| std::iter::repeat_n(Some(value), vary.targets.len())).collect()
    };
    let targets = vary.iter().flat_map(|vary| vary.targets.clone()).collect();
    Design::Rows(DesignRows { targets, rows: positions.iter().map(row).collect(), place: None })
}

fn slices(input: usize, scale: &Scale, positions: &[Vec<f64>], sample: &SobolSample) -> Vec<Slice> {
    let count = scale.most_levels().min(SLICES) as usize;
    let mut sums = vec![[Groups::default(); 2]; count];
    for (point, (position, [first, second])) in positions.iter().zip(&sample.figures).enumerate() {
        let [figures, points] = &mut sums[(position[input] * count as f64) as usize];
        let group = point / (2 * sample.inputs + 2) % figures.len();
        figures[group] += (first + second) / 2.0;
        points[group] += 1.0;
    }
    let slice = |(index, [figures, points]): (usize, &[Groups; 2])| Slice {
        value: scale.among((index as f64 + 0.5) / count as f64, SLICES),
        mean: ratio(figures, points, Confidence::USUAL),
    };
    sums.iter().enumerate().map(slice).filter(|slice| slice.mean.low.is_finite()).collect()
}
