//! The estimators of Sobol indices, against closed forms and SALib.

use std::f64::consts::PI;

use guardbreak::study::{Estimate, SobolIndices, SobolSample};

use crate::paired::Dice;

fn sample(inputs: usize, rows: u64, seed: u64, mut figure: impl FnMut(&[f64]) -> [f64; 2]) -> SobolSample {
    SobolSample { inputs, figures: SobolSample::positions(inputs, rows, seed).map(|at| figure(&at)).collect() }
}

/// First order, total and pairs.
fn lists(indices: &SobolIndices) -> [Vec<Estimate>; 3] {
    [indices.first.clone(), indices.total.clone(), indices.pairs.iter().map(|pair| pair.1).collect()]
}

#[track_caller]
fn assert_near(sample: &SobolSample, expected: [[f64; 3]; 3], tolerance: f64) {
    for (found, expected) in lists(&sample.indices().unwrap()).concat().iter().zip(expected.as_flattened()) {
        let holds = (found.low..=found.high).contains(expected);
        assert!(holds && (found.value - expected).abs() < tolerance, "{found:?} against {expected}");
    }
}

#[test]
fn the_ishigami_function_has_its_known_indices() {
    let (a, b) = (7.0, 0.1);
    let sample = sample(3, 16_384, 1, |at| {
        let [x, y, z] = [0, 1, 2].map(|input| PI * (2.0 * at[input] - 1.0));
        [x.sin() + a * y.sin().powi(2) + b * z.powi(4) * x.sin(); 2]
    });
    let parts = [(1.0 + b * PI.powi(4) / 5.0).powi(2) / 2.0, a * a / 8.0, 8.0 * b * b * PI.powi(8) / 225.0];
    let variance: f64 = parts.iter().sum();
    let [x, y, xz] = parts.map(|part| part / variance);
    assert!((sample.variance().value / variance - 1.0).abs() < 0.02);
    assert_near(&sample, [[x, y, 0.0], [x + xz, y, xz], [0.0, xz, 0.0]], 0.015);
}

/// The values are `S1`, `ST` and `S2` of `SALib.analyze.sobol.analyze` on `SALib.sample.sobol.sample(problem, 2**17)`.
#[test]
fn a_stepped_win_curve_has_salib_s_indices() {
    let curve = |at: &[f64]| [1.0 / (1.0 + (1.0 + 3.0 * f64::from(at[2] > 0.5) - 8.0 * at[0] * at[1]).exp()); 2];
    let expected = [[0.2321, 0.2322, 0.4117], [0.3443, 0.3443, 0.4645], [0.0713, 0.0119, 0.0118]];
    assert_near(&sample(3, 16_384, 1, curve), expected, 0.005);
}

/// Three even inputs multiplied have a variance of 37/1728, of which one has 9, a pair 3 and all three together 1.
#[test]
fn a_pair_s_share_leaves_out_what_takes_three() {
    let expected = [[9.0 / 37.0; 3], [16.0 / 37.0; 3], [3.0 / 37.0; 3]];
    assert_near(&sample(3, 16_384, 1, |at| [at[0] * at[1] * at[2]; 2]), expected, 0.007);
}

#[test]
fn an_input_that_is_not_read_has_exactly_no_share() {
    let indices = sample(3, 64, 1, |at| [at[0] * at[2]; 2]).indices().unwrap();
    let nothing = Estimate { value: 0.0, low: 0.0, high: 0.0 };
    assert_eq!([indices.first[1], indices.total[1], indices.pairs[0].1, indices.pairs[2].1], [nothing; 4]);
}

/// Each half is one toss of a coin of chance xy, whose luck is three times the variance that is to be shared out. The
/// third input decides which coin is tossed, and nothing else.
#[test]
fn intervals_hold_where_luck_is_most_of_the_variance() {
    const REPEATS: u64 = 200;
    let expected = [[3.0, 3.0, 0.0], [4.0, 4.0, 0.0], [1.0, 0.0, 0.0]].map(|list| list.map(|part| part / 7.0));
    let (mut dice, mut held, mut totals) = (Dice(5), [0; 3], [0.0; 3]);
    for seed in 0..REPEATS {
        let (mut coins, mut point) = ([[0.0; 2]; 2], 0);
        let sample = sample(3, 512, seed, |at| {
            if point % 8 == 0 {
                coins = coins.map(|halves| halves.map(|_| dice.roll()));
            }
            point += 1;
            coins[usize::from(at[2] > 0.5)].map(|coin| f64::from(coin < at[0] * at[1]))
        });
        let found = lists(&sample.indices().unwrap());
        for list in 0..3 {
            let holds = |(found, truth): (&Estimate, f64)| (found.low..=found.high).contains(&truth);
            held[list] += u64::from(found[list].iter().zip(expected[list]).all(holds));
            totals[list] += found[1][list].value / REPEATS as f64;
        }
    }
    assert!(held.iter().all(|held| *held >= REPEATS * 9 / 10), "{held:?}");
    assert!(totals.iter().zip(expected[1]).all(|(mean, truth)| (mean - truth).abs() < 0.04), "{totals:?}");
}

#[test]
fn luck_alone_has_no_indices() {
    let mut dice = Dice(2);
    let shown = (0..40).filter(|seed| sample(2, 128, *seed, |_| [dice.roll(), dice.roll()]).indices().is_some());
    assert!(shown.count() <= 3);
    assert_eq!(sample(2, 64, 1, |_| [0.3; 2]).indices(), None);
}
